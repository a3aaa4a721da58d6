"""Instructions that are carried out for each of several objects or players (608.2f)."""

from dataclasses import replace

from rules_core.engine.dispatch import EFFECTS, possible, run, select
from rules_core.engine.effects import acting, flow
from rules_core.engine.state import NOT_DONE, Context, Entity, Event, Outcome, Player
from rules_core.model.effects import Destroy, Discard, Move, Sacrifice
from rules_core.model.events import Kind
from rules_core.model.flow import By, ForEach, If, May, Noting, Steps, Unless
from rules_core.model.node import Effect, Node, map_children, walk
from rules_core.model.selectors import ACTOR, Ref


@EFFECTS.of(ForEach)
def _for_each(node: ForEach, context: Context) -> Outcome:
    """For all of them at once where that can be done, and otherwise for one after another (608.2f)."""
    things = tuple(select(node.things, context))
    for together in (_unless_each_is_paid_for, _each_then_those_who_did):
        if len(things) > 1 and (outcome := together(node, things, context)) is not None:
            return outcome
    outcomes, events = [], []
    for entity in things:
        context.bindings[node.name] = Outcome(entities=(entity,))
        if (proposed := _proposals(node.effect, context)) is None:
            outcomes.append(run(node.effect, context))
        else:
            events += proposed
    return acting.merged([*outcomes, acting.arrivals(acting.happen(context, events, Kind.MOVE))])


def _proposals(effect: Effect, context: Context) -> list[Event] | None:
    inner = effect.effect if isinstance(effect, By) else effect
    if type(inner) not in acting.PROPOSALS:
        return None
    if isinstance(effect, By):
        context = context.but(actors=tuple(acting.players(effect.players, context)))
        if not context.actors:
            return []
    return acting.PROPOSALS[type(inner)](inner, context)


def _unless_each_is_paid_for(node: ForEach, things: tuple[Entity, ...], context: Context) -> Outcome | None:
    """Every payment is settled, in turn order, and then all that weren't paid for go at once (101.4)."""
    by, unless = (node.effect, node.effect.effect) if isinstance(node.effect, By) else (None, node.effect)
    if not isinstance(unless, Unless) or not isinstance(unless.effect, Destroy | Move | Sacrifice):
        return None
    if unless.effect.objects != Ref(node.name):
        return None
    payers = {}
    for thing in things:
        context.bindings[node.name] = Outcome(entities=(thing,))
        payers[thing] = acting.players(unless.players, context)
    unpaid = list(things)
    for player in context.game.in_turn_order():
        view = context.but(actors=(player,))
        for thing in [each for each in unpaid if player in payers[each]]:
            context.bindings[node.name] = Outcome(entities=(thing,))
            if flow.agrees(unless.payment, view) and run(unless.payment, view).done:
                unpaid.remove(thing)
    context.bindings[node.name] = Outcome(entities=tuple(unpaid))
    return run(unless.effect if by is None else replace(by, effect=unless.effect), context) if unpaid else NOT_DONE


def _each_then_those_who_did(node: ForEach, things: tuple[Entity, ...], context: Context) -> Outcome | None:
    """In "each player sacrifices a creature. Each player who can't…", all decide and then all act at once (101.4)."""
    each = Ref(node.name)
    match node.effect:
        case Steps(effects=(Noting(effect=By() as by) as noting, If() as sequel)) if by.players == each:
            deed = by.effect.effect if isinstance(by.effect, May) else by.effect
        case _:
            return None
    is_optional = isinstance(by.effect, May)
    if not (is_optional or isinstance(deed, Discard | Sacrifice)):
        return None

    def as_actor(part: Node) -> Node:
        return ACTOR if part == each else map_children(part, as_actor)

    deed = map_children(deed, as_actor)
    players = tuple(player for player in context.game.in_turn_order() if player in things)
    does = flow.agrees if is_optional else possible
    doers = tuple(player for player in players if does(deed, context.but(actors=(player,))))
    actors: tuple[Player, ...] = doers if is_optional else players
    apart = any(isinstance(part, Noting) for part in walk(deed))  # The sequel speaks of each one's own result.
    outcomes = [run(deed, context.but(actors=actors))] if actors and not apart else []
    for player in players:
        if apart and player in actors:
            outcomes.append(run(deed, context.but(actors=(player,))))
        context.bindings[node.name], context.bindings[noting.name] = (
            Outcome(entities=(player,)),
            Outcome(player in doers),
        )
        outcomes.append(run(sequel, context))
    return acting.merged(outcomes)
