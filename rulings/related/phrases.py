"""The rules that a question's own words ask for, and those that a ruling's set phrases restate."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from rulings.related.patterns import Patterns
from rulings.related.traits import TABLES
from rulings.rules.pins import table_rows
from rulings.search.terms import stem

BASICS, PRINCIPLES = TABLES / "basics.txt", TABLES / "principles.txt"
_STRAIGHT_QUOTES = str.maketrans("’“”", '\'""')


@cache
def _basics() -> list[tuple[list[set[str]], list[str]]]:
    return [
        ([set(map(stem, group.split("|"))) for group in left.split()], numbers) for left, numbers in table_rows(BASICS)
    ]


def basics(words: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """The rules of each basic question that the words fit, with how many groups of words it took."""
    stems = set(map(stem, words))
    return ((len(groups), numbers) for groups, numbers in _basics() if not any(map(stems.isdisjoint, groups)))


@cache
def _principles() -> tuple[Patterns, list[list[str]]]:
    rows = dict(table_rows(PRINCIPLES))
    return Patterns(list(rows)), list(rows.values())


@lru_cache(maxsize=4096)
def restated_by(ruling: str) -> list[list[str]]:
    """The rules of each principle that a ruling's text puts in other words."""
    patterns, numbers = _principles()
    return [numbers[at] for at in patterns.found_in(ruling.lower().translate(_STRAIGHT_QUOTES))]
