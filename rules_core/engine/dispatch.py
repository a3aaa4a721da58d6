"""One handler for each node type. A module registers its handlers by decorating them: `@EFFECTS.of(Draw)`."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from rules_core.engine.state import NOT_DONE, Context, Entity, Event, Game, GameObject, Outcome
from rules_core.errors import Unsupported
from rules_core.model.abilities import Activated
from rules_core.model.events import Kind
from rules_core.model.node import Condition, Count, Effect, Filter, Node, Selector, walk
from rules_core.model.selectors import THIS, This
from rules_core.model.terms import Zone

Key = TypeVar("Key")
Result = TypeVar("Result")
Later = list[Callable[[], object]]


class Handlers(dict[Key, Callable[..., Result]], Generic[Key, Result]):
    def of(self, *keys: Key) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
        def register(handler: Callable[..., Result]) -> Callable[..., Result]:
            for key in keys:
                assert key not in self, f"{key} has two handlers"
                self[key] = handler
            return handler

        return register

    def __missing__(self, key: Key) -> Callable[..., Result]:
        raise Unsupported(f"the rules core can't play {getattr(key, '__name__', key)} here")


FILTERS: Handlers[type[Node], bool] = Handlers()  # (node, entity, context)
SELECTORS: Handlers[type[Node], Sequence[Entity]] = Handlers()  # (node, context)
AMOUNTS: Handlers[type[Node], int] = Handlers()  # (node, context)
CONDITIONS: Handlers[type[Node], bool] = Handlers()  # (node, context)
EFFECTS: Handlers[type[Node], Outcome] = Handlers()  # (node, context)
POSSIBLE: Handlers[type[Node], bool] = Handlers()  # (effect, context): can it be done in full? Absent means yes.
MODIFICATIONS: Handlers[type[Node], list[Event]] = Handlers()  # (node, event, force, later): the events instead
RESULTS: Handlers[Kind, list[Event]] = Handlers()  # (game, events of that kind): the events that they consist of
COMMITS: Handlers[Kind, Any] = Handlers()  # (game, event): change the state and record the step

# Run in the order of their modules' names.
STATE_BASED_ACTIONS: list[Callable[[Game], list[Event]]] = []  # The events that the check calls for now (704.3).
STEP_ACTIONS: list[Callable[[Game], None]] = []  # Turn-based actions, as each step begins (703.3).


def matches(test: Filter, entity: Entity, context: Context) -> bool:
    return FILTERS[type(test)](test, entity, context)


def select(selector: Selector, context: Context) -> Sequence[Entity]:
    """What the selector refers to. An object that is gone stays itself, for its last known information."""
    return SELECTORS[type(selector)](selector, context)


def present(selector: Selector, context: Context) -> list[GameObject]:
    """The selected objects that can still be acted on, following only the moves that 400.7 lets an ability follow."""
    found: list[GameObject] = []
    if type(selector) is This and context.source.gone and _was_picked_to_pay(context):
        return found
    for entity in select(selector, context):
        if isinstance(entity, GameObject):
            while entity.successor is not None and can_follow(entity, context):
                entity = entity.successor
            if not entity.gone and not entity.phased_out:
                found.append(entity)
    return found


def _was_picked_to_pay(context: Context) -> bool:
    """A cost that names the source lets the effect find it again (400.7j), but "sacrifice a creature" doesn't."""
    ability, source = context.root.ability, context.source
    if not isinstance(ability, Activated) or any(THIS in walk(cost, Filter) for cost in ability.costs):
        return False
    return any(source in context.bindings.get(paid, NOT_DONE).entities for paid in ("sacrificed", "exiled", "returned"))


def can_follow(old: GameObject, context: Context) -> bool:
    if old.moved_by is context.root:
        return True
    events = (*context.events, *context.root.events)  # A delayed ability knows what its maker knew.
    if any(event.subject is old and event.result is old.successor for event in events):
        return True
    if old.successor is None or old.successor.zone is not Zone.GRAVEYARD:
        return False
    if old.moved_by is not None and old.moved_by.ability is not None and old.moved_by.ability.keyword == "madness":
        return any(event.kind is Kind.DISCARD and event.result is old for event in events)  # 400.7k
    host = old.attached_to
    if "Aura" in old.traits.subtypes and isinstance(host, GameObject) and any(each.subject is host for each in events):
        return old.moved_by is None or old.left_at == host.left_at  # It fell off, or went with its host (400.7f).
    return False


def amount(count: Count, context: Context) -> int:
    return count if isinstance(count, int) else AMOUNTS[type(count)](count, context)


def holds(condition: Condition | None, context: Context) -> bool:
    return condition is None or CONDITIONS[type(condition)](condition, context)


def run(effect: Effect, context: Context) -> Outcome:
    game = context.game
    game.budget.spend()
    return EFFECTS[type(effect)](effect, context) if game.witness is None else game.witness.follow(effect, context)


def possible(effect: Effect, context: Context) -> bool:
    """Whether the instruction could be carried out in full, as a cost or an option must be (118.3, 608.2d)."""
    check = POSSIBLE.get(type(effect))
    return check is None or check(effect, context)
