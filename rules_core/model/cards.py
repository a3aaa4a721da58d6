"""Cards: as printed, and as the engine sees them."""

from dataclasses import dataclass

from rules_core.model.abilities import Ability, Keyword
from rules_core.model.mana import ManaCost


@dataclass(frozen=True, slots=True)
class PrintedFace:
    """One face's facts, in Scryfall's terms. `colors` is None where only the mana cost tells."""

    name: str
    type_line: str
    mana_cost: str = ""
    oracle_text: str = ""
    colors: tuple[str, ...] | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None


@dataclass(frozen=True, slots=True)
class PrintedCard:
    """What the core is handed. `layout` is Scryfall's: "normal", "split", "transform", "flip" and so on."""

    name: str
    faces: tuple[PrintedFace, ...]
    layout: str = "normal"
    color_identity: tuple[str, ...] = ()


@dataclass(slots=True)
class Characteristics:
    """An object's characteristics (109.3). They are shared between objects: change only a copy."""

    name: str = ""
    mana_cost: ManaCost | None = None
    colors: frozenset[str] = frozenset()
    supertypes: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    subtypes: frozenset[str] = frozenset()
    abilities: tuple[Ability, ...] = ()
    power: int | None = None
    toughness: int | None = None
    loyalty: int | None = None
    defense: int | None = None
    land_abilities_lost: bool = False  # An effect has removed the mana abilities of its basic land types (305.6).

    base_power: int | None = None  # Its power before layer 7c, once that or 7d has changed it (208.4b).

    @property
    def names(self) -> list[str]:
        """A split card has two names off the stack (709.4a); a face-down object has none."""
        return self.name.split(" // ") if self.name else []

    def has(self, keyword: str) -> bool:
        """Whether it has the keyword ability, named in lower case: "first strike"."""
        return any(type(ability) is Keyword and ability.name == keyword for ability in self.abilities)


@dataclass(slots=True, eq=False)
class Card:
    """A compiled card, or the definition of a token or emblem."""

    name: str
    faces: tuple[Characteristics, ...]
    default: Characteristics  # Off the stack and battlefield: the front face, or both halves of a split card.
    layout: str = "normal"
    unread: tuple[str, ...] = ()  # The lines that hold a hole.
    color_identity: frozenset[str] = frozenset()
    unknown: bool = False  # A card that the question doesn't name: testing its characteristics declines.

    @classmethod
    def of(cls, traits: Characteristics) -> "Card":
        return cls(traits.name, (traits,), traits)
