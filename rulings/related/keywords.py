"""Keyword abilities and keyword actions: finding them in text, and their rules."""

import re
from functools import cache, lru_cache

from rulings.records import Rule
from rulings.rules.book import Book
from rulings.search.terms import stem
from rulings.text import word_set, words

# These are plain verbs of the game, and seldom what a question turns on.
_BASIC_ACTIONS = (
    "activate",
    "cast",
    "counter",
    "create",
    "play",
    "tap and untap",
    "enchant",
    "double",
    "triple",
    "planeswalk",
)
# These are on so many cards that their presence alone says little.
COMMONPLACE = frozenset(
    {"attach", "defender", "destroy", "discard", "equip", "exile", "first strike", "flash", "flying", "haste", "menace"}
    | {"mill", "reach", "reveal", "sacrifice", "scry", "search", "shuffle", "trample", "vigilance", "transform"}
    | {"deathtouch", "double strike", "hexproof", "indestructible", "lifelink", "protection", "shroud", "ward"}
    | {"cycling", "investigate", "partner", "surveil", "companion", "prowess", "proliferate"}
)
# In a player's own words these are more often plain English.
EVERYDAY = word_set(
    """abandon adapt assemble assist bargain boast champion convert craft discover endure epic escape explore fear gift
    heal increment learn recover solved support suspect training visit"""
)
_VARIANTS = (
    (re.compile(r"\b(?:plains|island|swamp|mountain|forest)walk"), "landwalk"),
    (re.compile(r"\b[a-z]+cycling"), "cycling"),
    (re.compile(r"\bmerged?\b"), "mutate"),
    (re.compile(r"\bmegamorph"), "morph"),
    (re.compile(r"\bmultikicker|\bkick(?:ed|s)?\b"), "kicker"),
    (re.compile(r"\bphase[sd]?[ -](?:out|in)\b"), "phasing"),
    (re.compile(r"\b(?:day|night)bound"), "daybound and nightbound"),
    (re.compile(r"\bregenerat\w+"), "regenerate"),
    (
        re.compile(
            r"two-headed giant|\b[a-z]+ counters? on\b|\bphases?\b|can't be regenerate|\bprotects?\b"
            r"|\bma(?:de|d)\b|\bstor(?:y|ies)\b"
        ),
        "",
    ),
)
_QUOTED = re.compile(r"“([^”]{30,})”")
_IS_ABILITY = re.compile(r"\babilit(?:y|ies)\b")
_LONGEST = 4  # words


class Keywords:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.names = {number: name.lower() for name, number in book.keywords.items()}
        self._numbers = {name: number for number, name in self.names.items() if name not in _BASIC_ACTIONS}
        self._by_stems = {tuple(map(stem, words(name))): name for name in self._numbers}
        self._first_stems = {stems[0] for stems in self._by_stems if stems}
        self.within = lru_cache(maxsize=64)(self._within)
        self.rules = cache(lambda name: book.substance(self._numbers[name]))

    def stands_for(self, name: str) -> str:
        """The abilities that a keyword ability's first rule spells out, one a line."""
        rules = self.rules(name)
        return "\n".join(_QUOTED.findall(rules[0].text)) if rules and _IS_ABILITY.search(rules[0].text) else ""

    def on_repeats(self, name: str) -> list[Rule]:
        """The subrules on having the keyword more than once."""
        whole = self._book.whole(self._numbers[name])
        return [rule for rule in whole.subrules if "ultiple instances" in rule.text] if whole else []

    def _within(self, text: str) -> list[str]:
        """The keywords in a lower-case text."""
        for pattern, name in _VARIANTS:
            text = pattern.sub(name, text)
        stems = tuple(map(stem, words(text)))
        runs = (
            stems[at : at + size]
            for at, first in enumerate(stems)
            if first in self._first_stems
            for size in range(1, _LONGEST + 1)
        )
        return list(dict.fromkeys(self._by_stems[run] for run in runs if run in self._by_stems))


def keyword_trait(name: str) -> str:
    return f"={name.replace(' ', '_')}"
