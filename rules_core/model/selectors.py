"""Ways to pick out objects and players."""

from rules_core.model.events import EventPattern
from rules_core.model.node import Count, Filter, Selector, node


@node
class This(Selector):
    """The object that has the ability (201.5)."""


@node
class You(Selector):
    """The ability's controller (109.5)."""


@node
class Actor(Selector):
    """The player carrying out the instruction: "their" in "each opponent sacrifices one of their lands"."""


@node
class Candidate(Selector):
    """The object or player that a filter is testing, or that a continuous effect is being applied to."""


@node
class Each(Selector):
    """Everything that passes the filter: "all creatures", "creatures you control", "each opponent"."""

    filter: Filter


@node
class Chosen(Selector):
    """Chosen by the actor on resolution: "a creature", "up to two lands". A count of None is any number."""

    filter: Filter
    count: Count | None = 1
    up_to: bool = False
    at_random: bool = False


@node
class Target(Selector):
    """One instance of the word "target" (115.3). Binding numbers the slots in the order of the text."""

    filter: Filter
    count: Count | None = 1
    least: int | None = None  # None: exactly `count`. "Up to two" is 0, "one or two" is 1.
    slot: int = -1


@node
class Targeted(Selector):
    """A later mention of the targets in a slot."""

    slot: int


@node
class Ref(Selector):
    """What an earlier part of the ability bound to `name`."""

    name: str


@node
class EventRole(Selector):
    """A party to the event that triggered the ability or is being replaced: "subject", "player" or "source"."""

    role: str


@node
class ControllerOf(Selector):
    objects: Selector


@node
class OwnerOf(Selector):
    objects: Selector


@node
class SourceOf(Selector):
    """The sources of abilities on the stack (113.7)."""

    abilities: Selector


@node
class HostOf(Selector):
    """What something is attached to: "enchanted creature" is HostOf(THIS)."""

    attachment: Selector


@node
class TopOfLibrary(Selector):
    player: Selector
    count: Count = 1


@node
class BottomOfLibrary(Selector):
    player: Selector


@node
class Last(Selector):
    """The latest of the things."""

    things: Selector


@node
class Both(Selector):
    parts: tuple[Selector, ...]


@node
class Now(Selector):
    """Those of the things that still exist, as they are now, and pass the filter: "~ from your graveyard"."""

    things: Selector
    filter: Filter


@node
class Matching(Selector):
    """Those of the things that pass the filter, as last known if need be: "creatures destroyed this way"."""

    things: Selector
    filter: Filter


@node
class EndOfGraveyard(Selector):
    """The top card of a graveyard that passes the filter, or with `bottom` the bottom one."""

    player: Selector
    filter: Filter
    bottom: bool = False


@node
class DefendingPlayer(Selector):
    """The player whom the creature in question is attacking (508.5)."""


@node
class AttackedBy(Selector):
    attacker: Selector


@node
class ActivePlayer(Selector):
    pass


@node
class ChosenPlayer(Selector):
    """The player chosen for the source (607.2d)."""


@node
class ChosenObjects(Selector):
    """The objects chosen for the source (607.2d)."""


@node
class TargetsOf(Selector):
    spells: Selector


@node
class ExiledWith(Selector):
    """The cards in exile that a linked ability of the object put there (607.2a)."""

    exiler: Selector


@node
class SubjectsThisTurn(Selector):
    """What the matching events of this turn happened to, as last known, the earliest first."""

    pattern: EventPattern


THIS = This()
YOU = You()
ACTOR = Actor()
CANDIDATE = Candidate()
SUBJECT = Ref("subject")  # The subject of the sentence, which each of its predicates shares.
