"""Abilities and modes called by what they do: "its draw trigger", "the tap mode". Each is found in the card's text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.reading.abilities import ABILITY_WORDS, KEYWORDS
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Clauses,
    Mention,
    Mode,
    Phrase,
    Pronoun,
    Thing,
    as_thing,
    phrases_in,
    substituted,
)
from rules_core.model.abilities import Keyword

_CALLED = "~"  # Begins a pattern that the ability's text has.
_MODE = "(mode)"
_KEYWORD_ACTIONS = ("connive", "explore", "surveil", "proliferate", "investigate", "populate", "goad", "manifest")
_WORKING_KEYWORD = re.compile("|".join((*KEYWORDS, *ABILITY_WORDS)))
_ANY_TRIGGER = (
    "whenever it enters or attacks or dies, …."  # Stands for a keyword that might be taken for the one meant.
)
_DOINGS = {
    "draw | card draw | card-draw | drawing": r"\bdraws?\b",
    "damage | ping | pinging | burn": r"\bdeals? [^.]*damage",
    "drain": r"\bloses? [^.]*life",
    "lifegain | life gain | life-gain": r"\bgains? [^.]*life",
    "token | token-making": r"\bcreates?\b",
    "pump | boost | firebreathing | anthem": r"\bgets? \+",
    "search | tutor | fetch": r"\bsearch",
    "shuffle": r"\bshuffle",
    "discard": r"\bdiscard",
    "mill": r"\bmills?\b",
    "scry": r"\bscry\b",
    "copy": r"\bcop(y|ies)\b",
    "exile": r"\bexiles?\b",
    "bounce": r"\breturn [^.]*hands?\b",
    "return | recursion": r"\breturn\b",
    "reanimation": r"graveyard (on)?to the battlefield",
    "destroy | destruction": r"\bdestroy\b",
    "counter": r"\bcounters?\b",
    "fight": r"\bfights?\b",
    "animation": r"\bbecomes? [^.]*creature",
    "tax": r"more to cast|unless [^.]*pays?\b",
    "cost reduction | cost-reduction | discount": r"less to (cast|activate)",
    "prevention": r"\bprevent\b",
    "combat damage": r"combat damage",
    "end step | end-step | end of turn | end-of-turn": r"end step",
    "protection": r"\bprotection\b",
    "sac": r"\bsacrifice\b",
}
english.phrases("Doing", _DOINGS)


def _own_word(token: str) -> str | None:
    """A word that means nothing here may be the card's own name for an ability."""
    is_foreign = token.isalpha() and len(token) > 3 and token not in english.vocabulary
    return rf"\b{token}" if is_foreign or token in _KEYWORD_ACTIONS else None


english.token("Doing", _own_word)


@english.rule("Doing", "<count:Number> damage")
def _dealing(count: int) -> str:
    return rf"\b{count} damage"


@english.rule("Doing", "<keyword>")
def _granting(keyword: Keyword) -> str | None:
    return None if keyword.name in KEYWORDS else rf"\b{keyword.name}\b"


@english.rule("Doing", "<boost:Boost>")
def _boosting(boost: str) -> str:
    return re.escape(boost)


@english.rule("AbilityNoun", "<pattern:Doing> noun=(ability | trigger | effect)", penalty=2)
def _ability_that_does(pattern: str, noun: str) -> AbilityOf:
    return AbilityOf(None, (_CALLED + pattern, *["triggered"] * (noun == "trigger")))


@english.rule("Ability", "<source:Owner> word=(drain | ping | pump | bounce | discount | tax | cost reduction | tutor)")
def _what_it_does(source: Phrase, word: str) -> AbilityOf | None:
    pattern = next(pattern for words, pattern in _DOINGS.items() if word in words.split(" | "))
    return AbilityOf(source, (_CALLED + pattern,)) if as_thing(source).card is not None else None


english.phrases("Ability", {"firebreathing": AbilityOf(None, (_CALLED + r": [^.]*gets \+1/\+0",))})


@english.rule("ModeName", "<pattern:Doing> mode")
@english.rule("ModeName", "word=(tap | untap | sacrifice) mode")
def _mode_name(pattern: str = "", word: str = "") -> str:
    return pattern or rf"\b{word}"


@english.rule("NP", "(the | its) <pattern:ModeName> [(of | on) <of:Named>]", "<of:Named> 's <pattern:ModeName>")
def _mode_that_does(pattern: str, of: Phrase | None = None) -> Phrase:
    return AbilityOf(of, (_CALLED + pattern, _MODE))


def looked_up(clauses: Clauses, mentions: Sequence[Mention]) -> Clauses | None:
    """The clauses with each such ability or mode put plainly, or None if the words don't pick out just one."""
    for ability in [each for each in phrases_in(clauses) if isinstance(each, AbilityOf) and _is_nicknamed(each)]:
        card = as_thing(ability.source).card
        faces = [each.card.faces[each.face] for each in mentions]
        cards = set(faces) if card is None else {faces[card]}
        found = [(face, each) for face in cards if (each := _plainly(ability, face.oracle_text.lower()))]
        if len(found) != 1:
            return None
        face, plain = found[0]
        if len(cards) > 1 and isinstance(plain, AbilityOf):  # Without its nickname, it could be another card's.
            if ability.source not in (None, Pronoun("it"), Pronoun("he")):
                return None
            plain = replace(plain, source=Thing(faces.index(face), determiner="the"))
        clauses = substituted(clauses, ability, plain)
    return clauses


def _is_nicknamed(ability: AbilityOf) -> bool:
    return bool(ability.which) and ability.which[0].startswith(_CALLED)


def _plainly(ability: AbilityOf, text: str) -> Phrase | None:
    pattern, lines = ability.which[0][1:], re.sub(r" ?\(.*?\)", "", text).splitlines()
    if _MODE in ability.which:
        modes = [line for line in lines if line.startswith("•")]
        numbers = tuple(at for at, line in enumerate(modes, 1) if re.search(pattern, line))
        return Mode(numbers, ability.source) if len(numbers) == 1 else None
    if heading := next(filter(None, (re.match(rf"({pattern})(?= —| \d| \{{|$)", line) for line in lines)), None):
        return replace(ability, which=(heading[1], *ability.which[1:]))
    if any(_WORKING_KEYWORD.search(line) for line in lines if not line.endswith((".", '"'))):
        lines.append(_ANY_TRIGGER)
    lines = [line for line in lines if line.endswith((".", '"')) and not line.startswith("•")]
    if "triggered" in ability.which:
        lines = [line for line in lines if "triggered" in _kinds(line)]
    meant = [line for line in lines if re.search(pattern, line)]
    if len(meant) != 1:
        return None
    others = {kind for line in lines if line != meant[0] for kind in _kinds(line)}
    if len(lines) == 1 and "triggered" not in ability.which:
        return replace(ability, which=())
    own = next((kind for kind in _kinds(meant[0]) if kind not in others), None)
    return replace(ability, which=tuple(dict.fromkeys((own, *ability.which[1:])))) if own else None


def _kinds(line: str) -> list[str]:
    """The words that the story knows for an ability, the broadest first."""
    if loyalty := re.match(r"[+−]?\d+(?=:)", line):
        return [loyalty[0].replace("−", "-")]
    if trigger := re.match(r"(?:[\w ]+ — )?(when(?:ever)?|at) ([^,]*)", line):
        events = {"enters": "enters", "dies": "leaves", "leaves": "leaves", "attacks": "attack", "upkeep": "upkeep"}
        return ["triggered", *(kind for word, kind in events.items() if word in trigger[2])]
    if re.match(r'[^."]*: add ', line):
        return ["mana"]
    return ["activated"] if re.match(r'[^."]*: ', line) else []
