"""Binding: numbering a line's targets, and replacing each pronoun with what it stands for."""

from collections.abc import Sequence

from rules_core.model.abilities import Ability
from rules_core.oracle.binding.binder import bind_line
from rules_core.oracle.binding.referents import Unbound

Abilities = tuple[Ability, ...]


def choose_meaning(readings: Sequence[tuple[Abilities, int]]) -> tuple[Abilities, Abilities] | None:
    """Of a line's readings and their penalties, the best that can be bound, before and after binding.

    None if there is none, or if two different meanings are equally good.
    """
    best: tuple[Abilities, Abilities] | None = None
    lowest = 0
    for abilities, penalty in sorted(readings, key=lambda reading: reading[1]):
        if best is not None and penalty > lowest:
            break
        try:
            bound = bind_line(abilities)
        except Unbound:
            continue
        if best is not None and bound != best[1]:
            return None
        best, lowest = (abilities, bound), penalty
    return best


def only_meaning(readings: Sequence[tuple[Abilities, int]]) -> Abilities | None:
    meaning = choose_meaning(readings)
    return meaning and meaning[1]
