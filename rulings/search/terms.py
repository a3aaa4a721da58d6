"""The words that passages and queries are made of."""

import re
from functools import lru_cache
from itertools import pairwise

from rulings.text import fold

# A mana symbol, a rule number, a change of power and toughness, or a word.
_TOKEN = r"\{[^\s{}]{1,7}\}|\d{3}\.\d+[a-z]?|[+\-−]?[\dXx*]+/[+\-−]?[\dXx*]+|"
_FOLDED_TOKEN = re.compile(_TOKEN + r"[^\W_]+")
WRITTEN_TOKEN = re.compile(_TOKEN + r"[^\W_]+(?:['’][^\W_]+)*")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ness|(?<![su])s)$")


def tokens(text: str) -> list[str]:
    return _FOLDED_TOKEN.findall(fold(text).replace("−", "-"))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """One form for "copy", "copies" and "copied". It need not be a word."""
    if word in ("dies", "died", "dying"):
        return "die"
    base = _ENDING.sub("", word)
    if len(base) > 3 and base[-1] == base[-2] and base.isalpha():
        base = base[:-1]
    if len(base) > 3:
        base = base.removesuffix("e")
    return base[:-1] + "i" if len(base) > 2 and base.endswith("y") else base


def pairs(stems: list[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(stems)]
