"""Evidence for rules, and adding it up. Strengths are chosen, not fitted."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

# A rule's number with a strength, on the situations' scale: from 1 (background) to 4 (hardly ever anything else).
Evidence = Iterator[tuple[str, float]]
CERTAIN = 12
NEXT_IN_LINE = 0.75  # each rule of a list counts for this much of the one before
_CORROBORATION = 0.3  # and so does each further piece of evidence for one rule


def in_line(numbers: Iterable[str], strength: float) -> Evidence:
    return ((number, strength * NEXT_IN_LINE**at) for at, number in enumerate(numbers))


def combined(evidence: Iterable[tuple[str, float]]) -> dict[str, float]:
    scores: dict[str, float] = {}
    for number, strength in sorted(evidence, key=itemgetter(1)):
        scores[number] = strength + _CORROBORATION * scores.get(number, 0)
    return scores
