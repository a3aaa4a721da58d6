"""The phrases and clauses that a question is made of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeGuard, TypeVar, cast

from rules_core.errors import Unsupported
from rules_core.model.abilities import Keyword
from rules_core.model.cards import PrintedCard
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Step, Zone


@dataclass(frozen=True, slots=True)
class Mention:
    """A card named in the question, at `text[start:end]`. `face` is the face whose name was used."""

    start: int
    end: int
    card: PrintedCard
    face: int = 0


@dataclass(frozen=True, slots=True)
class Person:
    """A name, or "you", "opponent", "both", "each", "nobody", "who", "controller" (of `of`) or "owner"."""

    word: str
    of: "Phrase | None" = None


@dataclass(frozen=True, slots=True)
class Pronoun:
    """ "it", "they", "he", "itself", "themselves", "everything" or "nothing"."""

    word: str


@dataclass(frozen=True, slots=True)
class Thing:
    """Objects, named or described. With neither `card` nor `noun` nor `size`, it is only adjectives."""

    card: int | None = None  # The index of a mention.
    noun: str = ""  # "card", "token", "spell", "permanent", "commander", "copy", "attacker", or a type.
    kinds: tuple[str, ...] = ()  # Types, as on a type line.
    colors: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # "tapped", "face down", "kicked", "other", "only", "nonland".
    size: tuple[int, int] | None = None
    keywords: tuple[Keyword, ...] = ()
    plural: bool = False
    determiner: str = ""  # "a", "the", "another", "no", "all", "each", "any", "of" (some of them), "how many".
    count: int | None = None
    owner: "Phrase | None" = None
    details: tuple["Adjunct", ...] = ()

    @property
    def headed(self) -> bool:
        return self.card is not None or bool(self.noun) or self.size is not None


@dataclass(frozen=True, slots=True)
class Some:
    """ "One of them", "both of their creatures". A count of None is all."""

    count: int | None
    among: "Phrase"


@dataclass(frozen=True, slots=True)
class AbilityOf:
    """ "Its second ability", "the trigger". `which` holds "triggered", "activated", ordinals and keywords."""

    source: "Phrase | None"
    which: tuple[str, ...] = ()
    giver: "Phrase | None" = None  # What grants it.


@dataclass(frozen=True, slots=True)
class Attribute:
    """ "Its power and toughness", "my life total", "its flashback cost"."""

    name: str
    of: "Phrase | None"


@dataclass(frozen=True, slots=True)
class Quantity:
    """So much "life", "damage", "mana", "counter", "time" or "x". `kind` is a colour, a counter's kind or "combat"."""

    unit: str
    count: int | None = None
    kind: str = ""
    asked: str = ""  # "how many", "most" or "least".
    more: bool = False
    article: bool = False  # Its count of one is only "a".
    source: "Phrase | None" = None  # Of damage or mana.
    to: "Phrase | None" = None


@dataclass(frozen=True, slots=True)
class Place:
    zone: Zone
    owner: "Phrase | None" = None
    end: str = ""  # "top", "bottom", or the words "or exile".


@dataclass(frozen=True, slots=True)
class Mode:
    numbers: tuple[int, ...]
    of: "Phrase | None" = None


@dataclass(frozen=True, slots=True)
class Quote:
    index: int


@dataclass(frozen=True, slots=True)
class Group:
    parts: tuple["Phrase", ...]


Phrase = Person | Pronoun | Thing | Some | AbilityOf | Attribute | Quantity | Place | Mode | Quote | ManaCost | Group


@dataclass(frozen=True, slots=True)
class Prep:
    word: str
    phrase: Phrase


@dataclass(frozen=True, slots=True)
class Flag:
    """An adverb: "again", "tapped", "face down", "this turn", "last turn", "in response"."""

    word: str


@dataclass(frozen=True, slots=True)
class Moment:
    """A point in a turn. With no `step`, the turn as a whole."""

    step: Step | None
    whose: Phrase | None = None
    next: bool = False
    extra: bool = False
    over: bool = False  # The step has ended.


@dataclass(frozen=True, slots=True)
class Linked:
    """Clauses that hang on another: by "if", "when", "after", "before", "as", "while", "that", "to" or "by"."""

    word: str
    clauses: tuple["Clause", ...]
    fronted: bool = False


Adjunct = Prep | Flag | Moment | Linked


@dataclass(frozen=True, slots=True)
class Clause:
    verb: str
    form: str = "plain"  # "plain", "past" or "ing".
    subject: Phrase | None = None
    objects: tuple[Phrase, ...] = ()
    adjuncts: tuple[Adjunct, ...] = ()
    negated: bool = False
    passive: bool = False
    mood: str = ""  # "can", "must", "want", "try" or "choose".
    asked: bool = False
    singular: bool = False  # Its verb has the ending that a list of subjects can't take.


Clauses = tuple[Clause, ...]
Part = TypeVar("Part")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # With its cards' names, for quoting back.
    readings: tuple[Clauses, ...]  # The likeliest first.
    penalties: tuple[int, ...]
    queried: bool = False  # It ends in a question mark.

    def changed(self, change: Callable[[Clauses], Clauses | None]) -> "Sentence":
        """With each reading changed, or left out where the change gives None."""
        pairs = [(change(each), penalty) for each, penalty in zip(self.readings, self.penalties, strict=True)]
        kept = [(each, penalty) for each, penalty in pairs if each is not None]
        if not kept:
            raise Unsupported(f"I couldn't follow “{self.text}”")
        return replace(self, readings=tuple(each for each, _ in kept), penalties=tuple(each for _, each in kept))


# The fields of each kind of part that can hold other parts.
_BRANCHES: dict[type, tuple[str, ...]] = {
    Person: ("of",),
    Pronoun: (),
    Thing: ("owner", "details"),
    Some: ("among",),
    AbilityOf: ("source", "giver"),
    Attribute: ("of",),
    Quantity: ("source", "to"),
    Place: ("owner",),
    Mode: ("of",),
    Quote: (),
    Group: ("parts",),
    Prep: ("phrase",),
    Flag: (),
    Moment: ("whose",),
    Linked: ("clauses",),
    Clause: ("subject", "objects", "adjuncts"),
}


def members(phrase: Phrase) -> Iterator[Phrase]:
    """The parts of a list, or the phrase itself."""
    if isinstance(phrase, Group):
        yield from phrase.parts
    else:
        yield phrase


def phrases_in(tree: object) -> Iterator[object]:
    """Every part of a phrase, adjunct or clause, at any depth."""
    pending = [tree]
    while pending:
        part = pending.pop()
        if isinstance(part, tuple):
            pending += reversed(part)
        elif (branches := _BRANCHES.get(type(part))) is not None:
            yield part
            pending += [getattr(part, name) for name in reversed(branches)]


def substituted(tree: Part, old: object, new: object) -> Part:
    """The tree with the first occurrence of that very part replaced. Parts that don't hold it stay the same objects."""
    if tree is old:
        return cast(Part, new)
    if isinstance(tree, tuple):
        at = next((at for at, each in enumerate(tree) if any(part is old for part in phrases_in(each))), None)
        return tree if at is None else cast(Part, (*tree[:at], substituted(tree[at], old, new), *tree[at + 1 :]))
    for name in _BRANCHES.get(type(tree), ()):
        if (branch := substituted(getattr(tree, name), old, new)) is not getattr(tree, name):
            return cast(Part, replace(cast(Any, tree), **{name: branch}))
    return tree


def is_quantity(phrase: Phrase | None, *units: str) -> TypeGuard[Quantity]:
    return isinstance(phrase, Quantity) and phrase.unit in units


def is_mana(phrase: Phrase | None) -> TypeGuard[Quantity | ManaCost]:
    return isinstance(phrase, ManaCost) or is_quantity(phrase, "mana")


def is_place(phrase: Phrase | None) -> TypeGuard[Place]:
    return isinstance(phrase, Place)


def is_aimed_at(place: Place) -> bool:
    """Whether "on" it is said of a spell's aim, as nothing lies on it."""
    return place.zone in (Zone.GRAVEYARD, Zone.HAND) and not place.end


def is_pronoun(phrase: Phrase | None) -> bool:
    return isinstance(phrase, Pronoun)


def as_thing(phrase: object) -> Thing:
    """The phrase if it is a Thing, and otherwise one with no features."""
    return phrase if isinstance(phrase, Thing) else Thing()


def source_in(phrase: Phrase) -> Phrase:
    """The object whose ability the phrase is, or else the phrase."""
    return phrase.source or phrase if isinstance(phrase, AbilityOf) else phrase


def word_of(adjunct: Adjunct) -> str:
    return "" if isinstance(adjunct, Moment) else adjunct.word


def is_located(phrase: Phrase) -> bool:
    last = [*members(phrase)][-1]
    return isinstance(last, Thing) and any(isinstance(each, Prep) and each.word == "in" for each in last.details)
