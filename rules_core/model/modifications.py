"""What replacement and prevention effects do to an event (614, 615). EventAmount and EventRole speak of that event."""

from rules_core.model.abilities import Static
from rules_core.model.continuous import Replace
from rules_core.model.effects import Counters, TokenSpec
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among
from rules_core.model.node import Change, Condition, Count, Effect, Filter, Modification, Selector, node
from rules_core.model.selectors import THIS, Ref
from rules_core.model.terms import ON_BATTLEFIELD, Zone


@node
class FromAnEffect(Condition):
    """The event is part of an effect, and not of a cost, a turn-based action or the results of combat (614.16)."""


@node
class PaysForSpellOrAbility(Condition):
    """The event is part of the cost of casting a spell or activating an ability."""

    except_mana: bool = False  # Mana abilities don't count.


@node
class Departing(Condition):
    """The object that the event moves passes the filter: where it is now, unless that describes a permanent."""

    filter: Filter


@node
class ChosenSource(Selector):
    """ "A source of your choice" (609.7a)."""

    filter: Filter


@node
class Onward(Selector):
    """The things, and the permanents that any spells among them become (400.7c)."""

    spells: Selector


@node
class Skip(Modification):
    """The event doesn't happen (614.1b)."""


@node
class Instead(Modification):
    """The effect happens in place of the event (614.1a)."""

    effect: Effect


@node
class Afterwards(Modification):
    """The event happens, changed by `how` if that is given, and then the effect does."""

    effect: Effect
    how: Modification | None = None


@node
class Together(Modification):
    """Several modifications that are one effect: "enters tapped with two counters"."""

    parts: tuple[Modification, ...]


@node
class OneOf(Modification):
    """The effect's controller picks one, by its name."""

    options: tuple[Modification, ...]
    names: tuple[str, ...]


@node
class Provided(Modification):
    """Only if the condition holds once the earlier parts of the same effect have applied (707.9f)."""

    condition: Condition
    how: Modification


@node
class ChangeAmount(Modification):
    """The event's amount becomes this: "twice that many" is Arithmetic("*", 2, EventAmount())."""

    amount: Count


@node
class CreateOthers(Modification):
    """Tokens of each of these descriptions are created: `count` of each, or else as many as the event would create."""

    tokens: tuple[TokenSpec, ...]
    count: Count | None = None
    keeps_originals: bool = False


@node
class Prevent(Modification):
    """Prevent that much of the damage each time, or all of it. In `then`, EventAmount is what was prevented (615.5)."""

    amount: Count | None = None
    then: Effect | None = None
    regardless: bool = False  # In `then` it is all of the damage instead, even if none can be prevented (615.12).


@node
class Shield(Modification):
    """ "The next 3 damage" is prevented (615.7), or dealt to `redirect` instead."""

    amount: Count
    then: Effect | None = None
    redirect: Selector | None = None


@node
class SpendShieldCounter(Modification):
    """The prevention effect of a shield counter (122.1c)."""


@node
class Redirect(Modification):
    """The damage is dealt to something else instead (614.9)."""

    to: Selector


@node
class Regenerate(Modification):
    """Of a DESTROY event. An event tagged "no regeneration" is not replaced."""


@node
class GoesTo(Modification):
    """The object goes to another zone instead, with any counters. `position` is as in Move."""

    zone: Zone
    position: int = 0
    counters: tuple[Counters, ...] = ()
    shuffled: bool = False


@node
class KeepsCounters(Modification):
    """The object has its counters in its new zone too. They aren't put on it."""


@node
class EntersTapped(Modification):
    tapped: bool = True


@node
class EntersWith(Modification):
    counters: tuple[Counters, ...]


@node
class AsItEnters(Modification):
    """The effect is carried out before the permanent enters (614.12a), with THIS as the permanent-to-be.

    If it is done, `then` applies; if not, `otherwise`. Both see what the effect bound.
    """

    effect: Effect
    then: Modification | None = None
    otherwise: Modification | None = None


COPIED = Ref("copied")


@node
class EntersAsCopy(Modification):
    """`also` applies only if something is copied, which it can speak of as COPIED."""

    original: Selector
    exceptions: tuple[Change, ...] = ()
    also: Modification | None = None


@node
class EntersChanged(Modification):
    """It enters with these changes, which last: "enters with flying"."""

    changes: tuple[Change, ...]


@node
class EntersControlledBy(Modification):
    player: Selector


def as_this_enters(how: Modification, condition: Condition | None = None, optional: bool = False) -> Static:
    """A permanent's ability that changes how it enters (614.1c)."""
    entering = EventPattern(Kind.MOVE, subject=Among(THIS), destination=ON_BATTLEFIELD, condition=condition)
    return Static(Replace(entering, how, optional))
