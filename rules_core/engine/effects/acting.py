"""What the handlers of instructions share: who acts on what, and what came of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules_core.engine import pipeline
from rules_core.engine.dispatch import amount, present, select
from rules_core.engine.state import Context, Entity, Event, GameObject, Outcome, Player
from rules_core.model.events import Kind
from rules_core.model.filters import Among, Not, all_of
from rules_core.model.node import Count, Selector
from rules_core.model.selectors import Both, Chosen, Each, Ref, TopOfLibrary
from rules_core.model.terms import Zone


def size(count: Count, context: Context) -> int:
    """A negative result counts as 0 (107.1b)."""
    return max(amount(count, context), 0)


def players(selector: Selector, context: Context) -> list[Player]:
    """The selected players who are still in the game, in turn order."""
    selected = select(selector, context)
    return [player for player in context.game.in_turn_order() if player in selected]


def recipients(selector: Selector, context: Context) -> list[Entity]:
    """The selected players, and the selected objects that can still be acted on."""
    selected = select(selector, context)
    return [*objects_among(selected, context), *(e for e in selected if isinstance(e, Player) and not e.lost)]


def objects_among(entities: Sequence[Entity], context: Context) -> list[GameObject]:
    """Those of the entities that are objects that can still be acted on."""
    view = context.but(bindings={"these": Outcome(entities=tuple(entities))})
    return present(Ref("these"), view)


def picked(selector: Selector, context: Context) -> list[tuple[GameObject, Context]]:
    """Each actor's objects, all chosen in turn order before anything happens to any of them (101.4)."""
    found: dict[GameObject, Context] = {}
    for view in context.each_actor():
        for obj in present(selector, view):
            found.setdefault(obj, view)
    return list(found.items())


def permanents(selector: Selector, context: Context) -> list[GameObject]:
    return [obj for obj, _ in picked(selector, context) if obj.zone is Zone.BATTLEFIELD]


def available(selector: Selector, context: Context) -> tuple[list[GameObject], int]:
    """What could be selected and how many must be, without making any choice."""
    if isinstance(selector, Chosen):
        needed = 0 if selector.count is None or selector.up_to else size(selector.count, context)
        return present(Each(selector.filter), context), needed
    if isinstance(selector, TopOfLibrary):
        cards = [card for player in players(selector.player, context) for card in player.library]
        return cards, size(selector.count, context)
    objects = present(selector, context)
    return objects, 0 if isinstance(selector, Each) else max(len(objects), 1)


def enough(selector: Selector, context: Context, usable: Callable[[GameObject], object] = bool) -> bool:
    """Whether the instruction can be carried out on as many objects as it calls for."""
    if isinstance(selector, Both):
        return all(enough(part, context, usable) for part in selector.parts)
    objects, needed = available(selector, context)
    return sum(1 for obj in objects if usable(obj)) >= needed


def narrowed(selector: Selector, context: Context, usable: Callable[[GameObject], object]) -> Selector:
    """The selector, with any choice limited to what the instruction can be carried out on (608.2d)."""
    if isinstance(selector, Both):
        return Both(tuple(narrowed(part, context, usable) for part in selector.parts))
    if not isinstance(selector, Chosen):
        return selector
    unusable = tuple(obj for obj in present(Each(selector.filter), context) if not usable(obj))
    if not unusable:
        return selector
    name = f"unusable {context.game.tick()}"
    context.bindings[name] = Outcome(entities=unusable)
    return replace(selector, filter=all_of(selector.filter, Not(Among(Ref(name)))))


def happen(context: Context, proposed: Iterable[Event], kind: Kind) -> list[Event]:
    """Perform the events, and return those of `kind` that came of them."""
    return [event for event in pipeline.perform(context.game, proposed) if event.kind is kind]


def outcome_of(events: Sequence[Event]) -> Outcome:
    """The events' subjects, and their summed amounts or else how many they are."""
    subjects = tuple(dict.fromkeys(event.subject for event in events if event.subject is not None))
    return Outcome(bool(events), subjects, sum(event.amount or 1 for event in events))


def arrivals(moves: Sequence[Event]) -> Outcome:
    """The objects that were moved: as they last existed if they were permanents, otherwise as they are now."""
    objects = tuple(move.subject if move.origin is Zone.BATTLEFIELD else move.result for move in moves)
    return Outcome(bool(moves), tuple(obj for obj in objects if obj is not None), len(moves))


def announce(context: Context, label: str, subject: Entity | None = None, count: int = 0) -> bool:
    """Record a keyword action, for what triggers on it. False if it was forbidden or replaced."""
    event = Event(Kind.ACTION, subject, context.actor, context.source, count, label, cause=context)
    return any(each.label == label for each in happen(context, [event], Kind.ACTION))
