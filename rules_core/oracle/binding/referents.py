"""The things that a text has spoken of so far, and what is known about each."""

from dataclasses import dataclass
from enum import Enum, auto

from rules_core.model.filters import (
    ANYTHING,
    AllOf,
    Among,
    AnyOf,
    ControlledBy,
    HasType,
    InZone,
    IsA,
    IsOpponent,
    IsPlayer,
    OwnedBy,
    conjuncts,
)
from rules_core.model.node import Filter, Selector
from rules_core.model.selectors import THIS, YOU, ControllerOf, ExiledWith, HostOf, OwnerOf
from rules_core.model.terms import Zone
from rules_core.model.type_words import CARD_TYPES, SUPERTYPES, card_type_of

_HOST = Among(HostOf(THIS))


class Unbound(Exception):
    """A pronoun has nothing to stand for, or no rule of Oracle's templating chooses between two things."""


class Origin(Enum):
    THIS = auto()
    HOST = auto()
    EVENT = auto()
    TARGET = auto()
    GROUP = auto()  # Picked out by a description as the instruction is carried out.
    OUTCOME = auto()  # Made, found or acted on by an instruction.
    EACH = auto()  # Each member of a group in turn.
    OTHER = auto()


@dataclass(slots=True)
class Referent:
    selector: Selector | None  # None: it could be meant, but there is no way to refer to it.
    origin: Origin
    description: Filter = ANYTHING
    is_player: bool | None = False  # None: an object or a player.
    plural: bool | None = False
    zone: Zone | None = None  # Where the text has left it.
    moved_from: Zone | None = None
    participle: str = ""  # If set, it answers only to a phrase like "the exiled card".
    is_each: bool = False  # A whole group, of whose members the same clause may speak one by one.
    is_mixed: bool = False  # Cards of any kinds, so that a phrase that names a kind means something else.
    weak: bool = False  # Only implied, or mentioned in passing: it is used if nothing else fits.
    topical: bool = True  # "It" can mean this, as opposed to the object of a trigger condition's verb.
    name: str = ""  # The binding that has to be made if it is used.
    depth: int | None = None  # For a party to an event, how many events enclose it.
    rival: "Referent | None" = None  # Another party to the same event, equally recent.


def describes_players(test: Filter) -> bool | None:
    """Whether only players pass the filter, or None if both players and objects can."""
    if isinstance(test, AnyOf):
        answers = {describes_players(part) for part in test.parts}
        return answers.pop() if len(answers) == 1 else None
    if isinstance(test, AllOf):
        answers = {describes_players(part) for part in test.parts}
        return True if True in answers else None if None in answers else False
    return isinstance(test, IsPlayer | IsOpponent) or test == Among(YOU)


def zone_of(test: Filter) -> Zone | None:
    """The zone that a description implies. A card whose zone isn't given is at any rate not on the battlefield."""
    parts = conjuncts(test)
    for part in parts:
        if isinstance(part, InZone):
            return part.zone
    if any(isinstance(part, Among) and isinstance(part.group, ExiledWith) for part in parts):
        return Zone.EXILE
    if IsA("card") in parts:
        return Zone.LIBRARY
    if any(isinstance(part, IsA) and part.kind.endswith(("spell", "ability")) for part in parts):
        return Zone.STACK
    options = (option for part in parts if isinstance(part, AnyOf) for option in part.parts)
    zones = {
        Zone.BATTLEFIELD if option == _HOST else zone_of(option) for option in options if not describes_players(option)
    }
    return zones.pop() if len(zones) == 1 else None


def type_words(test: Filter) -> set[str]:
    """The types that a description says something has or may have, with the card types that its subtypes imply."""
    if isinstance(test, AllOf | AnyOf):
        return {word for part in test.parts for word in type_words(part)}
    if isinstance(test, HasType) and test.name not in SUPERTYPES:
        return {test.name} if test.name in CARD_TYPES else {test.name, card_type_of(test.name)}
    return set()


def implied_player(thing: Referent) -> Referent | None:
    """ "A creature an opponent controls" gives "that player" something to mean."""
    for part in conjuncts(thing.description):
        if isinstance(part, ControlledBy | OwnedBy) and not isinstance(part.player, Among) and thing.selector:
            role = ControllerOf if isinstance(part, ControlledBy) else OwnerOf
            return Referent(
                role(thing.selector), Origin.OTHER, part.player, is_player=True, name=thing.name, depth=thing.depth
            )
    return None
