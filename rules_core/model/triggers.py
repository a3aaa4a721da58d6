"""Nodes that only triggered abilities, and effects about them, need (603)."""

from rules_core.model.abilities import Triggered
from rules_core.model.events import EventPattern
from rules_core.model.filters import ANYTHING
from rules_core.model.node import Condition, Continuous, Effect, Filter, node


@node
class Reflexive(Effect):
    """ "When you do": the ability triggers now (603.12). It has no events of its own."""

    ability: Triggered


@node
class AboutTriggers(Continuous):
    """Concerns the abilities of sources that pass `source`, when one of `causes`, if any are given, triggers them."""

    source: Filter
    causes: tuple[EventPattern, ...] = ()
    keyword: str = ""  # Only the abilities that are part of this keyword.


@node
class TriggersAgain(AboutTriggers):
    """ "That ability triggers an additional time" (603.2d)."""


@node
class DoesNotTrigger(AboutTriggers):
    """ "Creatures entering don't cause abilities to trigger."""


@node
class Nth(Condition):
    """The event is the `n`th this turn to match `pattern`, among those with the same entity in `role` if any."""

    pattern: EventPattern
    n: int
    role: str | None = "player"
    or_later: bool = False
    this_step: bool = False  # Only those of the current step count.


@node
class CausedBy(Condition):
    """The event comes from `source`'s `keyword`, or else is the effect of a `source` that `player` controls."""

    player: Filter = ANYTHING
    source: Filter = ANYTHING
    keyword: str = ""


@node
class FromSource(Filter):
    """A spell with the quality, or an ability whose source has it (113.7)."""

    quality: Filter


@node
class Reaches(Condition):
    """The counters that the event puts on its subject take their number from below `count` to at least that."""

    count: int


@node
class Expends(Condition):
    """The spell cast takes the mana that its caster has spent on spells this turn to `mana` or more (700.14)."""

    mana: int


@node
class EventIs(Condition):
    """The event that triggered the ability also matches `pattern`."""

    pattern: EventPattern


@node
class OnALaterTurn(Condition):
    """The turn in which the delayed ability was created is over."""


@node
class InThatExtraTurn(Condition):
    """This is the extra turn that was created just before the delayed ability."""


@node
class PaidWithManaFrom(Condition):
    """Some of the mana spent on the spell that is the event's subject came from a source that passes the filter."""

    source: Filter


@node
class PartOf(Filter):
    """An ability on the stack that comes from the keyword."""

    keyword: str


@node
class TriggeredBy(Condition):
    """The event is the triggering of an ability, and one of `causes` is what triggered it."""

    causes: tuple[EventPattern, ...]
