"""Continuous effects. A static ability holds one; `Establish` makes the same node last for a duration."""

from rules_core.model.abilities import Triggered
from rules_core.model.events import EventPattern
from rules_core.model.node import (
    Change,
    Condition,
    Continuous,
    Cost,
    Count,
    Duration,
    Effect,
    Modification,
    Selector,
    node,
)


@node
class Modify(Continuous):
    """Changes characteristics or control, through the layers (613)."""

    affected: Selector
    changes: tuple[Change, ...]


@node
class AboutEvents(Continuous):
    """A continuous effect that is looked up by the kind of event that it concerns."""

    pattern: EventPattern


@node
class Replace(AboutEvents):
    """A replacement or prevention effect."""

    how: Modification
    optional: bool = False


@node
class Forbid(AboutEvents):
    """ "Can't" (101.2): of attacking, blocking, casting, targeting, untapping, being destroyed or any other event."""


@node
class Require(AboutEvents):
    """ "Attacks if able", "blocks if able" (508.1d, 509.1c)."""


@node
class Toll(AboutEvents):
    """The event can't happen unless its player pays, once for each such event (508.1h, 509.1d)."""

    costs: tuple[Cost, ...]


@node
class Waive(AboutEvents):
    """ "As though" (609.4): the event ignores a keyword's restriction, "summoning sickness" or "timing"."""

    restriction: str


@node
class Unpreventable(AboutEvents):
    """The damage can't be prevented (615.12)."""


@node
class DealtAsThough(AboutEvents):
    """The damage has the results that it would if its source had the keyword."""

    keyword: str


@node
class HandSize(Continuous):
    """The players' maximum hand size becomes `size`, or changes by it if `relative`. None is no maximum (402.2)."""

    players: Selector
    size: Count | None
    relative: bool = False


@node
class OutsidePlay(Continuous):
    """It concerns only something that no scenario turns on, such as deck construction."""

    concerns: str


@node
class WithoutPrevention(Effect):
    """The damage that the effect deals can't be prevented (615.12)."""

    effect: Effect


@node
class Arriving(Effect):
    """What the effect puts onto the battlefield has these changes as it enters (611.2e)."""

    effect: Effect
    changes: tuple[Change, ...]


@node
class Establish(Effect):
    """Create a continuous effect (611.2) or a delayed triggered ability (603.7)."""

    effect: Continuous | Triggered
    duration: Duration
    uses: int | None = None  # "The next time".


@node
class EndThisEffect(Effect):
    """End the effect that granted the ability that this is part of."""


@node
class ExchangeControl(Effect):
    """Of the two permanents selected, or of nothing unless both are there (701.12)."""

    permanents: Selector


@node
class OutOfSorceryTiming(Condition):
    """The event's player couldn't cast a sorcery, leaving aside the spell that is being cast (307.5)."""


@node
class InALaterTurn(Condition):
    """The turn in which the effect began is over."""


@node
class Indefinitely(Duration):
    pass


@node
class UntilEndOfTurn(Duration):
    pass


@node
class UntilEndOfCombat(Duration):
    pass


@node
class UntilNextTurn(Duration):
    """Until that player's next turn begins, or with `through` until it ends."""

    player: Selector
    through: bool = False


@node
class Until(Duration):
    """Until one of the events happens. `since` is how much of the history is already past."""

    events: tuple[EventPattern, ...]
    since: int = 0


@node
class AsLongAs(Duration):
    condition: Condition


INDEFINITELY = Indefinitely()
END_OF_TURN = UntilEndOfTurn()
