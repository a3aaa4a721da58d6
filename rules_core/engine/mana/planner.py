"""Searching for ways to pay mana. This knows nothing of the game: `sources` describes what is available."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules_core.engine.state import Budget, GameObject
from rules_core.errors import TooComplex
from rules_core.model.abilities import Activated
from rules_core.model.costs import Substitution
from rules_core.model.mana import ManaCost
from rules_core.model.producing import MANA_TYPES

ANY_TYPE = "".join(MANA_TYPES)
_MAX_PIPS = 250
_STATES_PER_STEP = 8


class Pip(NamedTuple):
    """One mana to be paid."""

    types: str = ANY_TYPE
    snow: bool = False
    substitutes: tuple[str, ...] = ()  # The names of the substitutions that can pay it.
    generic: bool = True
    feeds: bool = False  # It is part of the cost of a mana ability, not of the cost being paid.


class Unit(NamedTuple):
    """One mana, by what it can pay."""

    type: str
    snow: bool = False
    usable: bool = True
    restricted: bool = False
    notable: bool = False  # Spending it does something, or something asks where it came from.

    def pays(self, pip: Pip) -> bool:
        allowed = not self.restricted if pip.feeds else self.usable
        return allowed and self.type in pip.types and (self.snow or not pip.snow)


class Use(NamedTuple):
    """One way to use a source: a mana ability with one of its results, or standing in for a mana."""

    ability: Activated | None = None
    output: tuple[Unit, ...] = ()
    input: tuple[Pip, ...] = ()
    substitution: Substitution | None = None
    colors: frozenset[str] = frozenset()

    def stands_in_for(self, pip: Pip) -> bool:
        if self.substitution is None or self.substitution.name not in pip.substitutes:
            return False
        return pip.generic or not self.colors.isdisjoint(pip.types)


@dataclass(slots=True, eq=False)
class Source:
    """Interchangeable objects, each of which can be put to one of the uses."""

    objects: list[GameObject]
    uses: list[Use]

    @property
    def most(self) -> int:
        return max(max(len(use.output) - len(use.input), 0) if use.ability else 1 for use in self.uses)


class Spend(NamedTuple):
    unit: Unit
    feeds: bool


class Employ(NamedTuple):
    obj: GameObject
    use: Use


Plan = tuple[Spend | Employ, ...]


def spent_by(plan: Plan) -> tuple[Unit, ...]:
    return tuple(sorted(step.unit for step in plan if isinstance(step, Spend) and not step.feeds))


def pips_of(cost: ManaCost, any_mana: str = "") -> list[Pip]:
    """The cost's mana, the hardest to pay first. Phyrexian and {2/W} symbols have been settled already."""
    specific = [
        Pip(snow=True, generic=False)
        if symbol == "S"
        else Pip(
            ANY_TYPE if any_mana == "type" or (any_mana and symbol != "C") else symbol.replace("/", ""), generic=False
        )
        for symbol in cost.symbols
    ]
    return sorted(specific, key=lambda pip: len(pip.types)) + [Pip()] * cost.generic


def plans(
    pips: Sequence[Pip], pool: Sequence[Unit], sources: Sequence[Source], budget: Budget, exact: bool = False
) -> Iterator[Plan]:
    """Ways to pay that leave different things unspent. The pool is tried first, then the sources in their order.

    With `exact`, ways that spend different mana are different too.
    """
    most = [source.most for source in sources]
    converts = any(use.input for source in sources for use in source.uses)
    snowy = any(pip.snow for pip in pips)
    seen: set[object] = set()

    def search(
        tasks: tuple[Pip | Employ, ...], floating: tuple[Unit, ...], left: tuple[int, ...], spare: int, plan: Plan
    ) -> Iterator[Plan]:
        """An Employ among the tasks is an ability whose cost comes before it. `spare` bounds the mana left over."""
        while tasks and isinstance(paid_for := tasks[0], Employ):
            tasks, floating, plan = tasks[1:], floating + paid_for.use.output, (*plan, paid_for)
        pending = tuple(task.use.output if isinstance(task, Employ) else task for task in tasks) if converts else ()
        state = (len(tasks), pending, tuple(sorted(floating)), left, spent_by(plan) if exact else ())
        if spare < 0 or state in seen:
            return
        seen.add(state)
        if len(seen) % _STATES_PER_STEP == 0:
            budget.spend()
        if not tasks:
            yield plan
            return
        pip, rest = tasks[0], tasks[1:]
        assert isinstance(pip, Pip)
        payers = [unit for unit in dict.fromkeys(floating) if unit.pays(pip)]
        for unit in payers:
            at = floating.index(unit)
            yield from search(rest, floating[:at] + floating[at + 1 :], left, spare, (*plan, Spend(unit, pip.feeds)))
        if payers and not (converts or exact) and (pip.generic or (len(pip.types) == 1 and not snowy)):
            return
        for at, source in enumerate(sources):
            if not left[at]:
                continue
            fewer = (*left[:at], left[at] - 1, *left[at + 1 :])
            for use in source.uses:
                step = Employ(source.objects[-left[at]], use)
                if use.stands_in_for(pip):
                    yield from search(rest, floating, fewer, spare - most[at] + 1, (*plan, step))
                elif any(unit.pays(pip) for unit in use.output):
                    gain = len(use.output) - len(use.input)
                    yield from search((*use.input, step, *tasks), floating, fewer, spare - most[at] + gain, plan)

    counts = tuple(len(source.objects) for source in sources)
    spare = len(pool) + sum(count * each for count, each in zip(counts, most, strict=True)) - len(pips)
    if spare >= 0 and len(pips) > _MAX_PIPS:
        raise TooComplex("that is too much mana to keep track of")
    return search(tuple(pips), tuple(pool), counts, spare, ())
