"""Finding keyword abilities and keyword actions in text."""

import re
from collections.abc import Mapping

from rulings.search.terms import stem
from rulings.text import words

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
_VARIANTS = (
    (re.compile(r"\b(?:plains|island|swamp|mountain|forest)walk"), "landwalk"),
    (re.compile(r"\b[a-z]+cycling"), "cycling"),
    (re.compile(r"\bmerged?\b"), "mutate"),
    (re.compile(r"\bmegamorph"), "morph"),
    (re.compile(r"\bmultikicker|\bkick(?:ed|s)?\b"), "kicker"),
    (re.compile(r"\bphase[sd]? (?:out|in)\b"), "phasing"),
    (re.compile(r"\b(?:day|night)bound"), "daybound and nightbound"),
    (re.compile(r"\bregenerat\w+"), "regenerate"),
    (re.compile(r"two-headed giant|\b[a-z]+ counters? on\b|\bphases?\b|can't be regenerate|\bprotects?\b"), ""),
)
_LONGEST = 4  # words


class Keywords:
    def __init__(self, numbers: Mapping[str, str]) -> None:
        self.numbers = {name.lower(): number for name, number in numbers.items() if name.lower() not in _BASIC_ACTIONS}
        self._names = {tuple(map(stem, words(name))): name for name in self.numbers}
        self._first_stems = {stems[0] for stems in self._names if stems}

    def within(self, text: str) -> list[str]:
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
        return list(dict.fromkeys(self._names[run] for run in runs if run in self._names))
