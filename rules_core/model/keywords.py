"""Nodes that particular keyword abilities and card types need (702, 711 to 731)."""

from rules_core.model.node import Amount, Condition, Continuous, Count, Effect, Filter, Modification, Selector, node

DAY_AND_NIGHT = "day and night"  # The tag of a transformation that daybound or nightbound causes.


@node
class Announce(Effect):
    """Something happens to the source that abilities can trigger on: it "becomes crewed"."""

    label: str


@node
class OfferCounters(Effect):
    """The actor may have the source enter with +1/+1 counters. If they agree it is done, with an amount of 1."""


@node
class Remember(Effect):
    """The source keeps the outcome bound to `name`, for its linked abilities (607.2). That is also this outcome."""

    name: str


@node
class Remembered(Amount):
    """How much the source remembers under `name`: the creatures that it devoured."""

    name: str


@node
class HealDamage(Effect):
    permanents: Selector


@node
class OpponentsAttacked(Amount):
    """How many opponents the controller attacked with a creature this combat (702.121a)."""


@node
class Myriad(Effect):
    """Create the tokens of 702.116a. If there are any, bind them to `name` and carry out `then`."""

    name: str
    then: Effect


@node
class AttackInPlaceOf(Effect):
    """The source enters tapped and attacking whatever `returned` was attacking (702.49c)."""

    returned: Selector


@node
class TapForPower(Effect):
    """Tap other creatures with that much power in all, to "crew" or "saddle" the source."""

    power: int
    purpose: str


@node
class TappedFor(Selector):
    """The creatures that were tapped to "crew" or "saddle" the source this turn."""

    purpose: str


@node
class NewSinceLastUpkeep(Condition):
    """The source came under its controller's control since the beginning of their last upkeep (702.30a)."""


@node
class OnBattlefield(Condition):
    """The source hasn't left the battlefield."""


@node
class Pair(Effect):
    """Pair the source with a creature, if both are unpaired creatures that the controller controls (702.95c)."""

    other: Selector


@node
class PairedWith(Selector):
    """The creature that the source is paired with."""


@node
class Chapter(Condition):
    """The event's lore counters take the Saga to this chapter (714.2b)."""

    number: int


@node
class ReadAhead(Effect):
    """Choose the chapter to start on. Its outcome's amount is the number of chapters skipped (702.155b)."""


@node
class ClassLevel(Amount):
    """The source's level (716.2d)."""


@node
class GainClassLevel(Effect):
    level: int


@node
class Speed(Amount):
    """The controller's speed, or 0 if they have none (702.179f)."""


@node
class SpeedUp(Effect):
    pass


@node
class ItIs(Condition):
    """It is "day" or "night", or "" for neither (731.1)."""

    time: str


@node
class ItBecomes(Effect):
    time: str


@node
class EntersTransformed(Modification):
    pass


@node
class CrewsAs(Continuous):
    """The source counts as having this power when it is tapped for one of the `purposes`, "crew" and "saddle"."""

    power: Count
    purposes: tuple[str, ...]


@node
class AsSoonAs(Continuous):
    """The effect happens, without using the stack, whenever its static ability's condition holds."""

    effect: Effect
    state_based: bool = False  # It waits for state-based actions.


@node
class AsItAttacks(Continuous):
    """An optional cost to attack with the source (508.1g). `effect` offers it and says what comes of it."""

    effect: Effect


@node
class CouldHaveAttacked(Filter):
    """It has haste, or has been under its controller's control since the turn began."""


@node
class ChooseProtector(Effect):
    """The actor chooses the opponent who protects the source, a Siege (310.12a)."""


@node
class Haunt(Effect):
    """Exile the source haunting the creature (702.55b)."""

    creature: Selector


@node
class Haunted(Selector):
    """The creature that the source haunts."""


@node
class Devour(Modification):
    """Sacrifices happen as part of the same event as entering (614.13), and give `each` +1/+1 counters apiece."""

    prey: Filter
    each: int


@node
class CanMill(Condition):
    count: Count
