"""The core of a noun phrase: adjectives, types and a head word, as in "red instant or sorcery spell"."""

from typing import NamedTuple

from rules_core.model.amounts import Stat, Variety
from rules_core.model.filters import (
    ANYTHING,
    AllOf,
    AnyOf,
    HasColor,
    HasStatus,
    HasType,
    InZone,
    IsA,
    Measures,
    Not,
    WasPaid,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.node import Filter, Selector
from rules_core.model.selectors import CANDIDATE, Each
from rules_core.model.terms import Zone
from rules_core.model.type_words import CARD_TYPES, SUPERTYPES, card_type_of, plural
from rules_core.oracle.nouns.words import COLOR_WORDS, TYPE_NAMES
from rules_core.oracle.pronouns import Other, PerPlayer
from rules_core.oracle.syntax import oracle

PERMANENT = InZone(Zone.BATTLEFIELD)
COLOR_COUNT = Variety("color", CANDIDATE)
_STATUSES = (
    "tapped", "attacking", "blocking", "blocked", "unblocked", "face-down", "enchanted", "equipped", "modified",
    "suspected", "goaded", "renowned", "monstrous", "saddled", "transformed", "double-faced",
)  # fmt: skip
_OF_CREATURES = tuple(map(HasStatus, ("attacking", "blocking", "equipped")))
_ADJECTIVES: dict[str, Filter] = {
    **{word: HasStatus(word) for word in _STATUSES},
    **{word: HasColor(color) for word, color in COLOR_WORDS.items()},
    **{name.lower(): HasType(name) for name in SUPERTYPES},
    "untapped": Not(HasStatus("tapped")),
    "face-up": Not(HasStatus("face-down")),
    "colorless": Measures(COLOR_COUNT, "==", 0),
    "colored": Measures(COLOR_COUNT, ">=", 1),
    "monocolored": Measures(COLOR_COUNT, "==", 1),
    "multicolored": Measures(COLOR_COUNT, ">=", 2),
    "historic": any_of(HasType("Artifact"), HasType("Legendary"), HasType("Saga")),  # 700.6
    "exiled": InZone(Zone.EXILE),
    "suspended": all_of(InZone(Zone.EXILE), HasStatus("suspended")),
    "kicked": WasPaid("kicker"),
}
_GROUPS: dict[str, Filter] = {
    "outlaw": any_of(*map(HasType, ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock"))),  # 700.12
    "commander": HasStatus("commander"),
    "token": IsA("token"),
}
_HEADS: dict[str, Filter] = {
    "": PERMANENT,  # 109.2
    "permanent": PERMANENT,
    "card": IsA("card"),
    "spell": IsA("spell"),
    "source": ANYTHING,
}


class Term(NamedTuple):
    """One alternative of a noun. `plural` is None for a word like "Merfolk"."""

    adjectives: tuple[Filter, ...] = ()
    types: tuple[Filter, ...] = ()
    head: str = ""
    plural: bool | None = False


class Noun(NamedTuple):
    """A noun without its determiner."""

    options: tuple[Filter, ...]
    plural: bool | None
    head: str
    shared: Filter = ANYTHING  # What the words after the noun say of every option.
    conjoined: bool = False  # "Artifacts and creatures", which "a" or "target" can't introduce.
    open_ended: bool = False  # It ends in another noun phrase, to which further words more likely belong.

    @property
    def filter(self) -> Filter:
        if len(self.options) == 1:
            return all_of(self.options[0], self.shared) if self.shared is not ANYTHING else self.options[0]
        common = [part for part in conjuncts(self.options[0]) if all(part in conjuncts(o) for o in self.options)]
        rest = [all_of(*(part for part in conjuncts(option) if part not in common)) for option in self.options]
        return all_of(*common, any_of(*rest), self.shared)

    @property
    def everything(self) -> Selector:
        """All that fit. Taking all from each player's is the same as taking all from any."""
        return Each(all_of(*(part for part in conjuncts(self.filter) if part != PerPlayer())))


def anywhere(test: Filter) -> Filter:
    """The description without its implied "on the battlefield", for saying what something is."""
    if isinstance(test, AnyOf):
        return any_of(*(part if part == PERMANENT else anywhere(part) for part in test.parts))
    if isinstance(test, AllOf):
        return all_of(*(anywhere(part) for part in test.parts if part != PERMANENT))
    return test


def _adjective(token: str) -> Filter | None:
    if token in _ADJECTIVES:
        return _ADJECTIVES[token]
    word = token.removeprefix("non").removeprefix("-")
    if word == token:
        return None
    negated = _ADJECTIVES.get(word) or _GROUPS.get(word) or (HasType(TYPE_NAMES[word]) if word in TYPE_NAMES else None)
    return negated and Not(negated)


oracle.token("adjective", _adjective)
oracle.phrases("adjective", {"face down": HasStatus("face-down"), "face up": Not(HasStatus("face-down"))})


@oracle.rule("adjectives", "<adjective>")
def _one_adjective(adjective: Filter) -> Filter:
    return adjective


@oracle.rule(
    "adjectives",
    "<first:adjective> (or | and/or) <last:adjective>",
    "<first:adjective> , <second:adjective> , [<third:adjective> ,] (or | and/or) <last:adjective>",
)
def _any_adjective(**adjectives: Filter) -> Filter:
    return any_of(*adjectives.values())


@oracle.rule("adjectives", "<first:adjective> , <second:adjective> [, <third:adjective> [, <fourth:adjective>]]")
def _exclusions(**adjectives: Filter) -> Filter | None:
    return all_of(*adjectives.values()) if isinstance(adjectives["second"], Not) else None


@oracle.rule("adjectives", "<size:size_pair>")
def _of_size(size: tuple[int, int]) -> Filter:
    return all_of(
        *(Measures(Stat(stat, CANDIDATE), "==", n) for stat, n in zip(("power", "toughness"), size, strict=True))
    )


@oracle.rule("type_term", "<type_word>")
def _type(type_word: str) -> Term | None:
    if type_word in SUPERTYPES:
        return None
    return Term(types=(HasType(type_word),), plural=None if plural(type_word) == type_word else False)


@oracle.rule("type_term", "<name:plural_type_word>")
def _types(name: str) -> Term | None:
    return None if plural(name) == name else Term(types=(HasType(name),), plural=True)


for _word, _group in _GROUPS.items():
    oracle.phrases("type_term", {_word: Term(types=(_group,)), f"{_word}s": Term(types=(_group,), plural=True)})
for _word in ("permanent", "card", "spell", "source"):
    oracle.phrases("type_term", {_word: Term(head=_word), f"{_word}s": Term(head=_word, plural=True)})


@oracle.rule("bare_term", "<type_term>")
@oracle.rule("term", "<type_term:bare_term>")
def _term(type_term: Term) -> Term:
    return type_term


@oracle.rule("bare_term", "<first:bare_term> <second:type_term>")
def _compound(first: Term, second: Term) -> Term | None:
    if first.plural or first.head not in ("", "permanent"):
        return None
    if first.head:  # "Permanent card" (110.4a).
        permanent = IsA("permanent card")
        return second._replace(types=(*first.types, permanent)) if second.head in ("card", "spell") else None
    return second._replace(types=first.types + second.types)


@oracle.rule("term", "<adjectives> <term>")
def _described(adjectives: Filter, term: Term) -> Term:
    return term._replace(adjectives=(adjectives, *term.adjectives))


@oracle.rule("term_list", "<term> ,", "<earlier:term_list> <term> ,")
def _term_list(term: Term, earlier: tuple[Term, ...] = ()) -> tuple[Term, ...]:
    return (*earlier, term)


def _is_subtype(test: Filter) -> bool:
    return not isinstance(test, HasType) or test.name not in CARD_TYPES


def _sharing_ending(term: Term, last: Term) -> Term:
    """ "Instant or sorcery card" and "Elf or Goblin creature" say their last words only once."""
    if term.head or term.plural or not (last.types or last.adjectives):
        return term
    ending = last.types[1:]
    if ending and not (len(term.types) == 1 and (_is_subtype(term.types[0]) or _is_subtype(ending[-1]))):
        ending = ()
    if ending and not _is_subtype(last.types[0]) and not _is_subtype(ending[-1]):
        ending = ()
    return term._replace(types=term.types + ending, head=last.head)


def _sharing_adjectives(term: Term, first: Term) -> Term:
    """ "Basic Forest or Plains" says its adjective only once, unlike "basic land or Gate"."""
    if term.adjectives or (HasType("Land") in first.types and HasType("Basic") in first.adjectives):
        return term
    if first.types[1:] == (HasType("Instant"),) and term.types == (HasType("Sorcery"),):
        term = term._replace(types=(first.types[0], *term.types))  # The two share their subtypes (205.3k).
    if set(first.types) < set(term.types):  # "Legendary spells and artifact spells" describes each in its own way.
        return term
    is_creature = any(isinstance(t, HasType) and _is_creature_word(t.name) for t in term.types)
    return term._replace(adjectives=tuple(a for a in first.adjectives if is_creature or a not in _OF_CREATURES))


def _is_creature_word(name: str) -> bool:
    return name == "Creature" or (name not in CARD_TYPES and card_type_of(name) == "Creature")


def _option(term: Term) -> Filter:
    only_commander = term.types == (_GROUPS["commander"],) and not term.head
    return all_of(ANYTHING if only_commander else _HEADS[term.head], *term.types, *term.adjectives)


@oracle.rule("nominal", "<term>")
def _noun(term: Term) -> Noun:
    return Noun((_option(term),), term.plural, term.head)


@oracle.rule("nominal", "(<first:term> | <earlier:term_list>) joint=(or | and/or | and) <last:term>")
def _listed(joint: str, last: Term, first: Term | None = None, earlier: tuple[Term, ...] = ()) -> Noun | None:
    if len(earlier) == 1:
        return None
    terms = [_sharing_ending(term, last) for term in (earlier if first is None else (first,))]
    if any(term.plural for term in terms) and last.plural is False:
        return None
    options = tuple(_option(_sharing_adjectives(term, terms[0])) for term in (*terms, last))
    heads = {term.head or "permanent" for term in (*terms, last)}
    return Noun(options, last.plural, last.head if len(heads) == 1 else "source", conjoined=joint == "and")


def other(noun: Noun) -> Noun:
    return noun._replace(shared=all_of(noun.shared, Other()))


_ACTIVATED, _TRIGGERED = IsA("activated ability"), IsA("triggered ability")
for _words, _options in {
    "activated {}": (_ACTIVATED,),
    "triggered {}": (_TRIGGERED,),
    "activated (or | and) triggered {}": (_ACTIVATED, _TRIGGERED),
    "spell+s (or | and) {}": (IsA("spell"), _ACTIVATED, _TRIGGERED),
    "spell , activated ability , or triggered {}": (IsA("spell"), _ACTIVATED, _TRIGGERED),
}.items():
    oracle.phrases("nominal", {_words.format("ability"): Noun(_options, False, "spell")})
    oracle.phrases("nominal", {_words.format("abilities"): Noun(_options, True, "spell")})


oracle.phrases("object", {"all abilities": Each(any_of(_ACTIVATED, _TRIGGERED))}, penalty=2)
