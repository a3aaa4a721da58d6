"""Instructions that put, remove and move counters (122)."""

from rules_core.engine import prohibitions
from rules_core.engine.choices import choose_number, choose_one
from rules_core.engine.dispatch import EFFECTS, POSSIBLE, select
from rules_core.engine.effects import acting
from rules_core.engine.events.counters import adding, removing
from rules_core.engine.state import Context, Entity, Event, Outcome, Player
from rules_core.model.effects import (
    GIVEN_COUNTERS,
    MatchCounters,
    MoveCounters,
    PutCounters,
    RemoveAllCounters,
    RemoveCounters,
    RemoveFromAmong,
)
from rules_core.model.events import Kind
from rules_core.model.flow import PickNumber
from rules_core.model.selectors import ACTOR
from rules_core.model.terms import Zone


def _add(context: Context, events: list[Event]) -> Outcome:
    given = context.bindings[GIVEN_COUNTERS.name] = acting.outcome_of(acting.happen(context, events, Kind.ADD_COUNTERS))
    return given


def _held(holder: Entity, kind: str) -> dict[str, int]:
    """The holder's counters of that kind, or of every kind if it is empty."""
    return {each: count for each, count in holder.counters.items() if count and kind in ("", each)}


def _taken(holder: Entity, kind: str, count: int, context: Context) -> dict[str, int]:
    """`count` of the holder's counters, or as many as there are. The actor picks where the kind is open."""
    left = _held(holder, kind)
    if len(left) == 1 or count >= sum(left.values()):
        return {each: min(held, count) for each, held in left.items()}
    taken: dict[str, int] = {}
    for _ in range(count):
        kinds = [each for each, held in left.items() if held > taken.get(each, 0)]
        each = choose_one(context.game, context.actor, "picks", f"a kind of counter on {holder}", kinds, context)
        taken[each] = taken.get(each, 0) + 1
    return taken


@EFFECTS.of(PutCounters)
def _put(node: PutCounters, context: Context) -> Outcome:
    """In a count, CANDIDATE is the holder. A player who "gets" counters is given them by the effect's controller."""
    events = []
    for view in context.each_actor():
        giver = context.controller if node.holders == ACTOR else view.actor
        for holder in acting.recipients(node.holders, view):
            if isinstance(holder, Player) or holder.zone not in (Zone.GRAVEYARD, Zone.HAND, Zone.LIBRARY):
                counts = ((each.kind, acting.size(each.count, view.but(candidate=holder))) for each in node.counters)
                events += [adding(holder, kind, count, giver, view) for kind, count in counts]
    return _add(context, events)


@POSSIBLE.of(PutCounters)
def _put_possible(node: PutCounters, context: Context) -> bool:
    def can_have(holder: Entity, context: Context) -> bool:
        events = (adding(holder, each.kind, 1, context.actor, context) for each in node.counters)
        return not any(prohibitions.refusal(context.game, event) for event in events)

    return acting.enough(node.holders, context, can_have)


@EFFECTS.of(MatchCounters)
def _match(node: MatchCounters, context: Context) -> Outcome:
    events = [
        adding(holder, kind, min(count, node.most or count), context.actor, context)
        for holder in acting.recipients(node.holders, context)
        for model in ([holder] if node.model is None else select(node.model, context))
        for kind, count in _held(model, node.kind).items()
    ]
    return _add(context, events)


def _has_them(node: RemoveCounters) -> acting.Usable:
    def has_them(holder: Entity, context: Context) -> bool:
        return all(sum(_held(holder, each.kind).values()) >= acting.size(each.count, context) for each in node.counters)

    return has_them


@EFFECTS.of(RemoveCounters)
def _remove(node: RemoveCounters, context: Context) -> Outcome:
    events = [
        removing(holder, kind, count, view)
        for view in context.each_actor()
        for holder in acting.recipients(acting.narrowed(node.holders, view, _has_them(node)), view)
        for each in node.counters
        for kind, count in _taken(holder, each.kind, acting.size(each.count, view), view).items()
    ]
    return acting.outcome_of(acting.happen(context, events, Kind.REMOVE_COUNTERS))


@POSSIBLE.of(RemoveCounters)
def _remove_possible(node: RemoveCounters, context: Context) -> bool:
    return acting.enough(node.holders, context, _has_them(node))


@EFFECTS.of(RemoveAllCounters)
def _remove_all(node: RemoveAllCounters, context: Context) -> Outcome:
    holders = acting.recipients(node.holders, context)
    events = [removing(each, kind, n, context) for each in holders for kind, n in _held(each, node.kind).items()]
    return acting.outcome_of(acting.happen(context, events, Kind.REMOVE_COUNTERS))


@EFFECTS.of(MoveCounters)
def _move(node: MoveCounters, context: Context) -> Outcome:
    """If either half is impossible, no counter is removed or put on (122.5)."""
    givers, takers = acting.permanents(node.giver, context), acting.permanents(node.taker, context)
    events = []
    for giver in givers:
        for taker in (each for each in takers if each is not giver):
            count = sum(giver.counters.values()) if node.count is None else acting.size(node.count, context)
            for kind, moved in _taken(giver, node.kind, count, context).items():
                put = adding(taker, kind, moved, context.actor, context)
                if prohibitions.refusal(context.game, put) is None:
                    events += [removing(giver, kind, moved, context), put]
    return _add(context, events)


@EFFECTS.of(RemoveFromAmong)
def _remove_from_among(node: RemoveFromAmong, context: Context) -> Outcome:
    game, player, left = context.game, acting.sole_actor(context), acting.size(node.count, context)
    held = {each: sum(_held(each, node.kind).values()) for each in acting.permanents(node.holders, context)}
    held = {each: count for each, count in held.items() if count}
    events = []
    while left and held:
        holder = choose_one(game, player, "picks", "what to remove counters from", list(held), context)
        most = min(held.pop(holder), left)
        least = min(max(left - sum(held.values()), 1), most)
        count = choose_number(game, player, f"how many counters to remove from {holder}", least, most)
        events += [removing(holder, kind, n, context) for kind, n in _taken(holder, node.kind, count, context).items()]
        left -= count
    return acting.outcome_of(acting.happen(context, events, Kind.REMOVE_COUNTERS))


@POSSIBLE.of(RemoveFromAmong)
def _among_possible(node: RemoveFromAmong, context: Context) -> bool:
    needed = node.count.least if isinstance(node.count, PickNumber) else acting.size(node.count, context)
    return sum(sum(_held(each, node.kind).values()) for each in acting.permanents(node.holders, context)) >= needed
