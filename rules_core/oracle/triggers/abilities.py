"""Whole triggered abilities (603.1), and the zones where they function (113.6k, 113.6m)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import AllOf, Among, AnyOf
from rules_core.model.flow import NOTHING
from rules_core.model.node import Condition, Effect, Filter
from rules_core.model.selectors import THIS
from rules_core.model.terms import ON_BATTLEFIELD, ON_STACK, Zone
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Patterns

Proviso = tuple[Condition, ...]  # The intervening "if", if there is one (603.4).

_SELF = Among(THIS)
_ZONES_OF_OWN_EVENT = {
    Kind.CAST: ON_STACK,
    Kind.COUNTER_SPELL: ON_STACK,
    Kind.DISCARD: (Zone.HAND,),
}


def _is_this(test: Filter | None) -> bool:
    return test == _SELF or (isinstance(test, AllOf) and _SELF in test.parts)


def _own_zones(pattern: EventPattern) -> tuple[Zone, ...]:
    """Where the object must be to see this happen to itself."""
    if pattern.kind is not Kind.MOVE:
        return _ZONES_OF_OWN_EVENT.get(pattern.kind, ON_BATTLEFIELD)
    if pattern.destination != ON_BATTLEFIELD and pattern.origin in (ON_BATTLEFIELD, (Zone.GRAVEYARD,)):
        return pattern.origin
    return pattern.destination or (Zone.GRAVEYARD,)


@oracle.rule("trigger_condition", "(when | whenever) <events>", "at <events:moment>")
def _trigger_condition(events: Patterns) -> Patterns:
    return events


@oracle.rule("trigger_condition", "<trigger_condition> (and | or) (when | whenever) <events>")
@oracle.rule("trigger_condition", "<trigger_condition> and at <events:moment>")
def _another_condition(trigger_condition: Patterns, events: Patterns) -> Patterns:
    return trigger_condition + events


oracle.scanner("no_if", lambda token: token != "if", lambda tokens, at: ((True, at),))


@oracle.rule("intervening", ", if <condition> ,", ", <no_if>")
def _proviso(condition: Condition | None = None, no_if: bool = False) -> Proviso:
    return () if condition is None else (condition,)


def triggered_by(events: Patterns, proviso: Proviso) -> Triggered:
    """An ability that still lacks its effect."""
    batch = any(each.once_per is not None and "subject" not in each.once_per for each in events)
    return Triggered(events, proviso[0] if proviso else None, NOTHING, once_per_batch=batch)


@oracle.rule("trigger_head", "<trigger_condition> <proviso:intervening>")
def _head(trigger_condition: Patterns, proviso: Proviso) -> Triggered | None:
    shared = (each for each in trigger_condition if isinstance(each.subject, AnyOf) and _SELF in each.subject.parts)
    if any(_own_zones(each) != ON_BATTLEFIELD for each in shared):
        return None
    zones = [_own_zones(each) if _is_this(each.subject) else ON_BATTLEFIELD for each in trigger_condition]
    functions_in = tuple(dict.fromkeys(zone for each in zones for zone in each))
    return replace(triggered_by(trigger_condition, proviso), zones=functions_in)


@oracle.rule("trigger_head", "(when | whenever) <condition> , <no_if>", penalty=3)
def _state_head(condition: Condition, no_if: bool) -> Triggered:
    return Triggered((), condition, NOTHING)


@oracle.rule("triggered", "<trigger_head> <effects> [this ability triggers only limit=(once | twice) each turn .]")
def _triggered(trigger_head: Triggered, effects: Effect, limit: str = "") -> Triggered | None:
    return replace(trigger_head, effect=effects, per_turn={"once": 1, "twice": 2}.get(limit))


@oracle.rule("line", "<triggered>")
def _triggered_line(triggered: Triggered) -> tuple[Ability, ...]:
    return (triggered,)
