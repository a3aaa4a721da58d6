"""Replaying with each distinct option of every open choice."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Generic, TypeVar

from rules_core.engine.checkpoint import hypothetically
from rules_core.engine.choices import Choice, Option
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.state import Entity, Game, GameObject, Player
from rules_core.engine.trace import listed
from rules_core.errors import Illegal, TooComplex
from rules_core.model.terms import Zone

T = TypeVar("T")
MAX_OPTIONS = 64


@dataclass(slots=True)
class Fork:
    """An open choice, and which of its selections this playing takes."""

    width: int
    any_will_do: bool
    taken: int = 0
    worked: bool = False
    chooser: str = ""
    prompt: str = ""
    selection: str = ""


@dataclass(slots=True)
class Explorer(Generic[T]):
    """Depth-first search over the forks that a deterministic playing meets."""

    forks: list[Fork] = field(default_factory=list)
    depth: int = 0
    failures: list[Illegal] = field(default_factory=list)
    first_will_do: bool = False  # Only whether some playing is legal matters, so a long range can be cut short.

    def pick(self, choice: Choice) -> tuple[Any, ...]:
        """This playing's selection for an open choice."""
        if choice.kind in ("named", "sources") and not choice.least:
            return ()
        if choice.implied:
            return (True,)
        if self.first_will_do and isinstance(choice.options, range):
            choice.options = choice.options[:MAX_OPTIONS]
        options = selections(choice)
        if not options:
            raise Lacking(Lack.COST, f"there is no legal way to choose {choice.prompt}")
        if len(options) == 1:
            return options[0]
        if self.depth == len(self.forks):
            self.forks.append(Fork(len(options), choice.kind == "payment"))
        fork = self.forks[self.depth]
        self.depth += 1
        fork.chooser, fork.prompt = str(choice.player or ""), choice.prompt
        fork.selection = listed(map(describe, options[fork.taken]), "then" if choice.ordered else "and") or "none"
        return options[fork.taken]

    def path(self) -> list[Fork]:
        """The forks of the current playing, as they stand now."""
        return [replace(fork) for fork in self.forks]

    def outcomes(self, play: Callable[[], T]) -> Iterator[T]:
        """The result of every playing. One that turns out illegal is dropped, and kept in `failures`."""
        while True:
            self.depth = 0
            try:
                result = play()
            except Illegal as failure:
                self.failures.append(failure)
            else:
                for fork in self.forks:
                    fork.worked = True
                yield result
            while self.forks and self._exhausted(self.forks[-1]):
                self.forks.pop()
            if not self.forks:
                return
            self.forks[-1].taken += 1

    @staticmethod
    def _exhausted(fork: Fork) -> bool:
        return fork.taken + 1 == fork.width or (fork.any_will_do and fork.worked)


class Undirected:
    """Makes choices, and takes no action."""

    def __init__(self, decide: Callable[[Choice], tuple[Any, ...]]) -> None:
        self.decide = decide

    def act(self, game: Game, player: Player) -> bool:
        return False

    def attacks(self, game: Game) -> list[tuple[GameObject, Entity]]:
        return []

    def blocks(self, game: Game, player: Player) -> list[tuple[GameObject, Entity]]:
        return []

    def refused(self, creature: GameObject, why: Illegal) -> None:
        raise why

    def finished(self, game: Game) -> bool:
        return True


def every_way(game: Game, action: Callable[[], T], failures: list[Illegal] | None = None) -> Iterator[T]:
    """The results of doing `action` now under every set of choices, each undone before it is yielded."""
    explorer: Explorer[T] = Explorer(failures=[] if failures is None else failures)

    def attempt() -> T:
        with hypothetically(game):
            game.director = Undirected(explorer.pick)
            return action()

    return explorer.outcomes(attempt)


def describe(option: object) -> str:
    if isinstance(option, Option):
        return option.description or option.name
    return ("yes" if option else "no") if isinstance(option, bool) else str(option)


def selections(choice: Choice) -> list[tuple[Any, ...]]:
    """The legal selections, leaving out those that differ only by interchangeable options."""
    if isinstance(choice.options, range) and len(choice.options) > MAX_OPTIONS:
        raise TooComplex(f"the question doesn't say {choice.prompt}")
    if len(choice.options) == choice.least and not choice.ordered and choice.valid is None:
        return [tuple(choice.options)]
    groups = interchangeable(choice.game, choice.options)
    sizes = range(choice.least, choice.most + 1)
    every = _orders(groups) if choice.ordered else (taken for size in sizes for taken in _subsets(groups, size))
    found = []
    for selection in every:
        choice.game.budget.spend()
        if choice.valid is None or choice.valid(selection):
            found.append(selection)
            if len(found) > MAX_OPTIONS * 4:
                raise TooComplex(f"there are too many ways to choose {choice.prompt}")
    return found


def _subsets(groups: list[list[Any]], size: int) -> Iterator[tuple[Any, ...]]:
    if size == 0:
        yield ()
        return
    available = sum(map(len, groups))
    for at, group in enumerate(groups):
        available -= len(group)
        for count in range(max(1, size - available), min(size, len(group)) + 1):
            for rest in _subsets(groups[at + 1 :], size - count):
                yield (*islice(group, count), *rest)


def _orders(groups: list[list[Any]]) -> Iterator[tuple[Any, ...]]:
    if len(groups) <= 1:
        yield tuple(groups[0]) if groups else ()
        return
    for at, group in enumerate(groups):
        for rest in _orders([g for g in (*groups[:at], group[1:], *groups[at + 1 :]) if g]):
            yield (group[0], *rest)


def interchangeable(game: Game, options: Sequence[T]) -> list[list[T]]:
    """The options in groups whose members nothing in the game tells apart."""
    singled_out = _singled_out(game) if any(type(option) is GameObject for option in options) else set()
    groups: dict[Hashable, list[T]] = {}
    for option in options:
        key: Hashable = option
        if isinstance(option, Option) and option.key is not None:
            key = option.key
        elif isinstance(option, GameObject) and option not in singled_out:
            key = _likeness(option, game)
        groups.setdefault(key, []).append(option)
    return list(groups.values())


def _likeness(obj: GameObject, game: Game) -> Hashable:
    if obj.zone is Zone.LIBRARY:
        return (obj.card, obj.owner)
    if obj.notes or obj.zone is Zone.STACK or obj.is_commander:
        return obj
    traits = obj.traits
    looks = (traits.name, traits.power, traits.toughness, traits.types, traits.colors, len(traits.abilities))
    status = (
        obj.tapped,
        obj.face,
        obj.face_down,
        obj.damage,
        obj.attached_to,
        obj.attacking,
        obj.blocking,
        obj.blocked,
    )
    age = (obj.controlled_since > obj.controller.turn_began, obj.controlled_since > game.active.turn_began)
    return (obj.card.name, obj.zone, obj.owner, obj.controller, obj.is_token, looks, status, age, *obj.counters.items())


def _singled_out(game: Game) -> set[object]:
    """The objects that something else in the game points at."""
    found: set[object] = set()
    for permanent in game.battlefield:
        found.add(permanent.attached_to)
        found.update(permanent.blocking or ())
    contexts = [*(obj.context for obj in game.stack if obj.context), *game.waiting]
    for force in game.effects:
        found.update(force.affected or ())
        contexts.append(force.context)
    for context in contexts:
        found.add(context.source)
        found.update(entity for targets in context.targets.values() for entity in targets)
        found.update(entity for outcome in context.bindings.values() for entity in outcome.entities)
        found.update(entity for event in context.events for entity in (event.subject, event.source, event.result))
    return found
