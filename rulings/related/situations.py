"""Finding the situations that hold in a question. tables/situations/README.md describes them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from operator import itemgetter

from rulings.related.traits import TABLES
from rulings.rules.pins import table_rows

SITUATIONS = sorted((TABLES / "situations").glob("*.txt"))
_CLOSENESS = 0.3  # one trait may be there by chance, and two cards that fit each other seldom are
# How much each trait that is present counts, from 0 to 1.
Weights = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Situation:
    strength: float
    needs: tuple[frozenset[str], ...]  # at least one trait of each
    pairs: tuple[tuple[frozenset[str], frozenset[str]], ...]  # the same, on two different cards
    barred: frozenset[str]
    numbers: tuple[str, ...]

    def weight(self, traits: Weights, cards: Sequence[Weights]) -> float:
        """That of its weakest part."""
        weights = [_best(need, traits) for need in self.needs]
        for first, second in self.pairs:
            each_way = (min(_best(first, one), _best(second, other)) for one, other in permutations(cards, 2))
            weights.append(max(each_way, default=0))
        return min(weights)


def _best(need: frozenset[str], traits: Weights) -> float:
    return max(map(traits.__getitem__, traits.keys() & need), default=0)


@cache
def situations() -> list[Situation]:
    return [_situation(left.split(), numbers) for path in SITUATIONS for left, numbers in table_rows(path)]


def _situation(fields: list[str], numbers: list[str]) -> Situation:
    strength, *conditions = fields
    barred = frozenset(trait for part in conditions if part[0] == "!" for trait in part[1:].split("|"))
    sides = [[frozenset(side.split("|")) for side in part.split("+")] for part in conditions if part[0] != "!"]
    needs = tuple(side for condition in sides for side in condition)
    pairs = tuple((condition[0], condition[1]) for condition in sides if len(condition) == 2)
    closeness = _CLOSENESS * (bool(pairs) - (len(needs) == 1))
    return Situation(float(strength) + closeness, needs, pairs, barred, tuple(numbers))


@cache
def _compounds() -> dict[str, frozenset[str]]:
    used = {trait for situation in situations() for need in (*situation.needs, situation.barred) for trait in need}
    return {trait: frozenset(trait.split("&")) for trait in used if "&" in trait}


def compounds(traits: Set[str]) -> set[str]:
    """The tables' traits of the form "a&b" that an ability with these traits has."""
    return {name for name, parts in _compounds().items() if parts <= traits}


@cache
def _places_by_trait() -> dict[str, list[int]]:
    """Where in the table each trait can meet a situation's first need."""
    places = defaultdict(list)
    for at, situation in enumerate(situations()):
        for trait in situation.needs[0]:
            places[trait].append(at)
    return dict(places)


def matching(cards: Sequence[Weights], question: Weights) -> Iterator[tuple[Situation, float]]:
    """The situations that hold, each with its weight."""
    traits = heaviest((trait, weight) for each in (*cards, question) for trait, weight in each.items())
    table, places = situations(), _places_by_trait()
    lacks = set(traits).isdisjoint
    for at in sorted({at for trait in traits for at in places.get(trait, ())}):
        situation = table[at]
        is_met = not any(map(lacks, situation.needs)) and lacks(situation.barred)
        if is_met and (weight := situation.weight(traits, cards)):
            yield situation, weight


def heaviest(weights: Iterator[tuple[str, float]]) -> dict[str, float]:
    """The greatest weight given for each name."""
    return dict(sorted(weights, key=itemgetter(1)))
