"""What the handlers of instructions share: who acts on what, and what came of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules_core.engine import pipeline
from rules_core.engine.dispatch import Handlers, amount, can_follow, present, select
from rules_core.engine.state import NOT_DONE, Context, Entity, Event, GameObject, Outcome, Player
from rules_core.errors import Unsupported
from rules_core.model.actions import ChooseWithTotal, about_to
from rules_core.model.amounts import Stat
from rules_core.model.continuous import Replace
from rules_core.model.events import Kind
from rules_core.model.filters import Among, Not, all_of
from rules_core.model.node import Count, Node, Selector
from rules_core.model.selectors import Both, Chosen, Each, Ref, Target, TopOfLibrary
from rules_core.model.terms import Zone

Usable = Callable[[Any, Context], bool]  # Of an object or a player.
SEEN = "seen"  # The binding of the cards last looked at, revealed or milled.
SET_ASIDE = "set aside"  # The binding of those of them that were picked out, and so aren't "the rest".
# (node, context): the events of an instruction that can be done for several things at once (608.2f).
PROPOSALS: Handlers[type[Node], list[Event]] = Handlers()


def size(count: Count, context: Context) -> int:
    """A negative result counts as 0 (107.1b)."""
    return max(amount(count, context), 0)


def players(selector: Selector, context: Context) -> list[Player]:
    """The selected players who are still in the game, in turn order."""
    selected = select(selector, context)
    return [player for player in context.game.in_turn_order() if player in selected]


def sole_actor(context: Context) -> Player:
    """The actor of an instruction whose result would have to be kept apart for each of several."""
    if len(context.actors) > 1:
        raise Unsupported(f"the rules core can't have several players do that at once for {context.source}")
    return context.actor


def recipients(selector: Selector, context: Context) -> list[Entity]:
    """The selected players, and the selected objects that can still be acted on."""
    selected = select(selector, context)
    objects = present(Ref("these"), context.but(bindings={"these": Outcome(entities=tuple(selected))}))
    return [*objects, *(each for each in selected if isinstance(each, Player) and not each.lost)]


def agents(selector: Selector, context: Context) -> list[GameObject]:
    """The objects that are to do something: each as the permanent that it has become, or else as it last existed."""
    found = []
    for each in select(selector, context):
        if isinstance(each, GameObject):
            now = each
            while now.successor is not None and can_follow(now, context):
                now = now.successor
            found.append(now if now.zone is Zone.BATTLEFIELD else each)
    return found


def picked(selector: Selector, context: Context) -> list[tuple[GameObject, Context]]:
    """Each actor's objects, all chosen in turn order before anything happens to any of them (101.4)."""
    found: dict[GameObject, Context] = {}
    for view in context.each_actor():
        for obj in present(selector, view):
            if obj not in found or obj.controller is view.actor:
                found[obj] = view
    return list(found.items())


def permanents(selector: Selector, context: Context) -> list[GameObject]:
    return [obj for obj, _ in picked(selector, context) if obj.zone is Zone.BATTLEFIELD]


def available(selector: Selector, context: Context) -> tuple[Sequence[Entity], int]:
    """What could be selected and how many must be, without making any choice."""
    if isinstance(selector, Chosen):
        needed = 0 if selector.count is None or selector.up_to else size(selector.count, context)
        return select(Each(selector.filter), context), needed
    if isinstance(selector, TopOfLibrary):
        cards = [card for player in players(selector.player, context) for card in player.library]
        return cards, size(selector.count, context)
    found = recipients(selector, context)
    none_targeted = isinstance(selector, Target) and not context.targets.get(selector.slot)
    return found, 0 if isinstance(selector, Each) or none_targeted else max(len(found), 1)


def enough(selector: Selector, context: Context, usable: Usable | None = None) -> bool:
    """Whether the instruction can be carried out on as many objects as it calls for."""
    if isinstance(selector, ChooseWithTotal):
        total = amount(Stat(selector.stat, Each(selector.filter)), context)
        return selector.operator == "<=" or total >= amount(selector.bound, context)
    if isinstance(selector, Both):
        return all(enough(part, context, usable) for part in selector.parts)
    objects, needed = available(selector, context)
    return sum(1 for obj in objects if usable is None or usable(obj, context)) >= needed


def narrowed(selector: Selector, context: Context, usable: Usable) -> Selector:
    """The selector, with any choice limited to what the instruction can be carried out on (608.2d)."""
    if isinstance(selector, Both):
        return Both(tuple(narrowed(part, context, usable) for part in selector.parts))
    if not isinstance(selector, Chosen):
        return selector
    unusable = tuple(obj for obj in select(Each(selector.filter), context) if not usable(obj, context))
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


def seen(context: Context, cards: Outcome, picked_out: bool = False) -> Outcome:
    """Remember the cards for "the rest", or set them aside if they were picked out of those remembered."""
    earlier = context.bindings.get(SEEN, NOT_DONE).entities
    if picked_out and earlier and all(card in earlier for card in cards.entities):
        aside = context.bindings.get(SET_ASIDE, NOT_DONE).entities
        context.bindings[SET_ASIDE] = Outcome(entities=aside + cards.entities)
    elif not cards.entities or not all(card in earlier for card in cards.entities):
        context.bindings[SEEN], context.bindings[SET_ASIDE] = cards, NOT_DONE
    return cards


def goes_ahead(context: Context, label: str, subject: Entity | None, count: int) -> bool:
    """False if a replacement effect has done something else in place of the keyword action."""
    return (Replace, Kind.ACTION) not in context.game.forces or announce(context, about_to(label), subject, count)


def amended_count(context: Context, label: str, count: int, subject: Entity | None = None) -> int:
    """How many of something the actor does, once replacement effects that speak of the whole number have applied."""
    if not count or (Replace, Kind.ACTION) not in context.game.forces:
        return count
    event = Event(Kind.ACTION, subject, context.actor, context.source, count, about_to(label), cause=context)
    return sum(each.amount for each in happen(context, [event], Kind.ACTION) if each.label == event.label)


def announce(context: Context, label: str, subject: Entity | None = None, count: int = 0) -> bool:
    """Record a keyword action, for what triggers on it. False if it was forbidden or replaced."""
    event = Event(Kind.ACTION, subject, context.actor, context.source, count, label, cause=context)
    return any(each.label == label for each in happen(context, [event], Kind.ACTION))


def merged(outcomes: list[Outcome]) -> Outcome:
    """The outcome of one instruction carried out several times."""
    entities = tuple(entity for outcome in outcomes for entity in outcome.entities)
    doubt = next((outcome.doubt for outcome in outcomes if outcome.doubt), "")
    return Outcome(any(each.done for each in outcomes), entities, sum(each.amount for each in outcomes), doubt)
