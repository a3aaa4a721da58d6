"""Searching for ways to pay mana. This knows nothing of the game: `sources` describes what is available."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from rules_core.engine.state import Budget, GameObject
from rules_core.errors import TooComplex
from rules_core.model.abilities import Activated
from rules_core.model.costs import Substitution
from rules_core.model.mana import ManaCost
from rules_core.model.producing import MANA_TYPES

ANY_TYPE = "".join(MANA_TYPES)
_MAX_PIPS = 250
_FEW_SOURCES = 4  # With no more than these, searching is as quick as checking first.
_MAX_STATES = 4000
_STATES_PER_STEP = 8


class Pip(NamedTuple):
    """One mana to be paid."""

    types: str = ANY_TYPE
    snow: bool = False
    substitutes: tuple[str, ...] = ()  # The names of the substitutions that can pay it.
    generic: bool = True
    feeds: bool = False  # It is part of the cost of a mana ability, not of the cost being paid.
    or_snow: bool = False  # Mana of any type from a snow source will do as well.


class Unit(NamedTuple):
    """One mana, by what it can pay."""

    type: str
    snow: bool = False
    usable: bool = True
    restricted: bool = False
    notable: bool = False  # Spending it does something, or something asks where it came from.

    def pays(self, pip: Pip) -> bool:
        allowed = not self.restricted if pip.feeds else self.usable
        return allowed and (self.type in pip.types or (pip.or_snow and self.snow)) and (self.snow or not pip.snow)


class Use(NamedTuple):
    """One way to use a source: a mana ability with one of its results, or standing in for a mana."""

    ability: Activated | None = None
    output: tuple[Unit, ...] = ()
    input: tuple[Pip, ...] = ()
    substitution: Substitution | None = None
    colors: frozenset[str] = frozenset()

    @property
    def gain(self) -> int:
        return len(self.output) - len(self.input) if self.substitution is None else 1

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
        return max(0, *(use.gain for use in self.uses))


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
            ANY_TYPE if any_mana == "type" or (any_mana == "color" and symbol != "C") else symbol.replace("/", ""),
            generic=False,
            or_snow=any_mana == "snow" and symbol != "C",
        )
        for symbol in cost.symbols
    ]
    return sorted(specific, key=lambda pip: len(pip.types)) + [Pip()] * cost.generic


def plans(
    pips: Sequence[Pip], pool: Sequence[Unit], sources: Sequence[Source], budget: Budget, exact: bool = False
) -> Iterator[Plan]:
    """Ways to pay that leave different things unspent, or with `exact` that spend different mana.

    The pool is tried first, then the sources in their order.
    """
    search = _Search(sources, budget, exact)
    counts = tuple(len(source.objects) for source in sources)
    spare = len(pool) + sum(count * most for count, most in zip(counts, search.most, strict=True)) - len(pips)
    if spare < 0 or (len(sources) > _FEW_SOURCES and _is_short_of_a_color(pips, pool, sources)):
        return iter(())
    if len(pips) > _MAX_PIPS:
        raise TooComplex("that is too much mana to keep track of")
    return search.onward(tuple(pips), tuple(pool), counts, spare, ())


def _is_short_of_a_color(pips: Sequence[Pip], pool: Sequence[Unit], sources: Sequence[Source]) -> bool:
    """Whether some group of types is needed more often than everything together could make it."""
    specific = [pip for pip in pips if not (pip.generic or pip.substitutes or pip.or_snow)]
    wanted = sorted({each for pip in specific for each in pip.types})
    for types in (set(group) for size in range(len(wanted)) for group in combinations(wanted, size + 1)):
        made = sum(unit.type in types for unit in pool)
        for source in sources:
            made += len(source.objects) * max(sum(unit.type in types for unit in use.output) for use in source.uses)
        if made < sum(types.issuperset(pip.types) for pip in specific):
            return True
    return False


class _Search:
    """Depth first, over the pips in order. An Employ among the tasks is an ability whose cost comes just before it."""

    def __init__(self, sources: Sequence[Source], budget: Budget, exact: bool) -> None:
        self.sources, self.budget, self.exact = sources, budget, exact
        self.most = [source.most for source in sources]
        self.seen: set[object] = set()

    def onward(
        self, tasks: tuple[Pip | Employ, ...], floating: tuple[Unit, ...], left: tuple[int, ...], spare: int, plan: Plan
    ) -> Iterator[Plan]:
        """`left` counts each source's unused objects, and `spare` bounds the mana that could be left over."""
        fresh: tuple[Unit, ...] = ()
        if tasks and isinstance(paid_for := tasks[0], Employ):
            tasks, fresh, plan = tasks[1:], paid_for.use.output, (*plan, paid_for)
            floating += fresh
        elif spare < 0 or not self._is_new(tasks, floating, left, plan):
            return
        if not tasks:
            yield plan
            return
        pip, rest = tasks[0], tasks[1:]
        assert isinstance(pip, Pip)
        payers = [unit for unit in dict.fromkeys(fresh or floating) if unit.pays(pip)]
        for unit in payers:
            at = floating.index(unit)
            yield from self.onward(
                rest, floating[:at] + floating[at + 1 :], left, spare, (*plan, Spend(unit, pip.feeds))
            )
        if fresh or (payers and pip.generic and not pip.feeds and not self.exact):
            return
        for at, source in enumerate(self.sources):
            fewer = (*left[:at], left[at] - 1, *left[at + 1 :])
            for use in self._worth_trying(source, pip) if left[at] else ():
                step = Employ(source.objects[-left[at]], use)
                if use.substitution is not None:
                    yield from self.onward(rest, floating, fewer, spare - self.most[at] + 1, (*plan, step))
                elif (after := spare - self.most[at] + use.gain) >= 0:
                    yield from self.onward((*use.input, step, *tasks), floating, fewer, after, plan)

    def _is_new(
        self, tasks: tuple[Pip | Employ, ...], floating: tuple[Unit, ...], left: tuple[int, ...], plan: Plan
    ) -> bool:
        pending = tuple(task.use.output if isinstance(task, Employ) else task for task in tasks)
        state = (pending, tuple(sorted(floating)), left, spent_by(plan) if self.exact else ())
        if state in self.seen:
            return False
        self.seen.add(state)
        if len(self.seen) % _STATES_PER_STEP == 0:
            self.budget.spend()
            if len(self.seen) > _MAX_STATES:
                raise TooComplex("there are too many ways to make the mana")
        return True

    def _worth_trying(self, source: Source, pip: Pip) -> Iterator[Use]:
        """Where the type doesn't matter, one way of making a single mana is enough, and filtering gains nothing."""
        any_type = pip.generic and (pip.feeds or not self.exact)
        single_tried = False
        for use in source.uses:
            if use.stands_in_for(pip):
                yield use
            elif any(unit.pays(pip) for unit in use.output):
                single = len(use.output) == 1 and not use.input
                if not (any_type and ((single and single_tried) or (use.gain <= 0 and pip.feeds))):
                    single_tried |= single
                    yield use
