"""The tables of situations and the rules that govern them. Each file describes its own format."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from rulings.rules.pins import table_rows
from rulings.search.terms import stem

SITUATIONS, BASICS = Path(__file__).with_name("situations.txt"), Path(__file__).with_name("basics.txt")
PRINCIPLES = Path(__file__).with_name("principles.txt")


@dataclass(frozen=True, slots=True)
class Situation:
    strength: int
    needs: tuple[frozenset[str], ...]  # at least one trait of each
    pairs: tuple[tuple[frozenset[str], frozenset[str]], ...]  # the same, on two different cards
    numbers: tuple[str, ...]

    def holds(self, traits: set[str], cards: Sequence[frozenset[str]]) -> bool:
        if any(map(traits.isdisjoint, self.needs)):
            return False
        return all(_on_different_cards(first, second, cards) for first, second in self.pairs)


def _on_different_cards(first: frozenset[str], second: frozenset[str], cards: Sequence[frozenset[str]]) -> bool:
    return len({at for at, card in enumerate(cards) if card & first or card & second}) > 1


@cache
def situations() -> list[Situation]:
    table = []
    for left, numbers in table_rows(SITUATIONS):
        strength, *conditions = left.split()
        sides = [[frozenset(side.split("|")) for side in part.split("+")] for part in conditions]
        table.append(
            Situation(
                int(strength),
                tuple(side for condition in sides for side in condition),
                tuple((condition[0], condition[1]) for condition in sides if len(condition) == 2),
                tuple(numbers),
            )
        )
    return table


@cache
def _places_by_trait() -> dict[str, list[int]]:
    """Where in the table each trait can meet a situation's first need."""
    places = defaultdict(list)
    for at, situation in enumerate(situations()):
        for trait in situation.needs[0]:
            places[trait].append(at)
    return dict(places)


def matching(cards: Sequence[frozenset[str]], others: Set[str]) -> list[Situation]:
    """The situations that hold, given each card's traits, and the question's traits and keywords."""
    traits, table, places = set(others).union(*cards), situations(), _places_by_trait()
    possible = sorted({at for trait in traits for at in places.get(trait, ())})
    return [table[at] for at in possible if table[at].holds(traits, cards)]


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
def _principles() -> list[tuple[re.Pattern[str], list[str]]]:
    return [(re.compile(phrase), numbers) for phrase, numbers in table_rows(PRINCIPLES)]


@lru_cache(maxsize=4096)
def restated_by(ruling: str) -> list[list[str]]:
    """The rules of each principle that a ruling's text puts in other words."""
    text = ruling.lower().replace("’", "'")
    return [numbers for phrase, numbers in _principles() if phrase.search(text)]
