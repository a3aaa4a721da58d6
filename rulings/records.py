"""What the library holds and hands out. Every record is immutable, so it can cross threads freely."""

from dataclasses import dataclass
from typing import Literal

from rulings.text import cited_numbers

Status = Literal["found", "ambiguous", "none"]
Kind = Literal["rule", "glossary", "policy", "ruling", "card"]
# Everything but "card" is an extra: it can be found, but never ahead of a real card of the same name.
CardKind = Literal["card", "token", "art", "playtest", "vanguard", "alchemy"]
# "wotc" is an official ruling, "scryfall" is Scryfall's own note, and "note" is one of the starter set's.
RulingSource = Literal["wotc", "scryfall", "note"]


@dataclass(frozen=True, slots=True)
class Face:
    """One face's printed facts, in Scryfall's terms. `colors` is None where only the mana cost tells."""

    name: str
    type_line: str
    mana_cost: str = ""
    oracle_text: str = ""
    colors: tuple[str, ...] | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    image: str | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """`legalities` pairs a format with legal, not_legal, banned or restricted. An absent format is unknown."""

    oracle_id: str
    name: str
    faces: tuple[Face, ...]
    layout: str = "normal"
    kind: CardKind = "card"
    color_identity: tuple[str, ...] = ()
    legalities: tuple[tuple[str, str], ...] = ()
    prices: tuple[tuple[str, str], ...] = ()
    url: str | None = None

    @property
    def is_playable(self) -> bool:
        """Whether it is known to belong to some format, even as a banned card."""
        return any(status != "not_legal" for _, status in self.legalities)

    @property
    def text(self) -> str:
        return "\n".join(face.oracle_text for face in self.faces if face.oracle_text)


@dataclass(frozen=True, slots=True)
class Listing:
    """A card as a source lists it, with what only the name index needs."""

    card: Card
    other_names: tuple[tuple[str, int], ...] = ()  # printed and flavour names, each with its face
    edhrec_rank: int | None = None


@dataclass(frozen=True, slots=True)
class Match:
    """A card, and the index of the face that was asked for."""

    card: Card
    face: int = 0

    @property
    def face_name(self) -> str:
        return self.card.faces[self.face].name


@dataclass(frozen=True, slots=True)
class CardLookup:
    """Best first. When found, any further matches are other cards of the very same name, such as a token."""

    status: Status
    matches: tuple[Match, ...] = ()

    @property
    def candidates(self) -> tuple[Match, ...]:
        """The one card found, or the choice."""
        return self.matches[:1] if self.status == "found" else self.matches


@dataclass(frozen=True, slots=True)
class Mention:
    """A card named at `text[start:end]`. The span takes in brackets and a plural ending, but not a possessive one.

    Several matches are a choice for the user. None means a bracketed name that the library doesn't have.
    """

    start: int
    end: int
    matches: tuple[Match, ...]
    plural: bool = False


@dataclass(frozen=True, slots=True)
class Ruling:
    """`card` is the name of the card that it is filed under."""

    card: str
    text: str
    date: str
    source: RulingSource


@dataclass(frozen=True, slots=True)
class Rule:
    """A chapter ("7"), section ("702"), rule ("702.19") or subrule ("702.19b"), with everything beneath it.

    `heading` is the nearest title at or above it, such as "Trample".
    """

    number: str
    text: str
    examples: tuple[str, ...] = ()
    heading: str = ""
    subrules: tuple["Rule", ...] = ()

    @property
    def text_with_examples(self) -> str:
        return "\n".join([self.text, *(f"Example: {example}" for example in self.examples)])

    def flattened(self) -> list["Rule"]:
        """This rule and all beneath it, in reading order."""
        return [self, *(rule for subrule in self.subrules for rule in subrule.flattened())]

    @property
    def references(self) -> list[str]:
        """The numbers of other rules that this one or its subrules refer to."""
        rules = self.flattened()
        own = {rule.number for rule in rules}
        return [number for number in cited_numbers(" ".join(rule.text for rule in rules)) if number not in own]


@dataclass(frozen=True, slots=True)
class Term:
    """A glossary entry."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Edition:
    """One edition of the Comprehensive Rules, known by the ISO date on which it takes effect. Its rules are flat."""

    effective: str
    rules: tuple[Rule, ...]
    glossary: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class PolicySection:
    """A section of the "MTR", "IPG" or "JAR". `number` is empty where the document has none."""

    document: str
    number: str
    title: str
    text: str
    penalty: str = ""
    effective: str = ""

    @property
    def label(self) -> str:
        return f"{self.document} {self.number or self.title}"


@dataclass(frozen=True, slots=True)
class RuleLookup:
    """What a number or a term leads to: rules (best first) with any glossary entry, or policy sections.

    `note` is a sentence to show first, such as that a number has moved. Each of `suggestions` is a query that finds
    something: the neighbours of a missing number, or other terms that may have been meant.
    """

    status: Status
    rules: tuple[Rule, ...] = ()
    term: Term | None = None
    policy: tuple[PolicySection, ...] = ()
    note: str = ""
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Revision:
    """A rule as it stood from `edition` on. For "removed", the number and text are its last."""

    edition: str
    change: Literal["earliest", "added", "reworded", "renumbered", "removed"]
    number: str
    text: str
    previous_number: str = ""
    previous_text: str = ""


@dataclass(frozen=True, slots=True)
class Hit:
    """`title` is a rule's number, a term, a policy label or a card's name. `highlights` are spans of `text`."""

    kind: Kind
    title: str
    text: str
    highlights: tuple[tuple[int, int], ...] = ()
    other_cards: int = 0  # how many more cards have this same ruling
    ruling: Ruling | None = None


@dataclass(frozen=True, slots=True)
class References:
    """The rules and rulings that bear on a question, most decisive first."""

    rules: tuple[Rule, ...]
    rulings: tuple[Ruling, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    """Dates are ISO. `edition` is empty for the starter set, and `cards_date` dates the prices."""

    starter: bool
    edition: str
    editions: tuple[str, ...]
    cards_date: str
    cards: int
    rulings: int
    rules: int
    policy: tuple[str, ...]
