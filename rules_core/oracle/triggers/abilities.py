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

_ZONES_OF_OWN_EVENT = {
    Kind.CAST: ON_STACK,
    Kind.COUNTER_SPELL: ON_STACK,
    Kind.DISCARD: (Zone.HAND,),
}


def _is_this(test: Filter | None) -> bool:
    return test == Among(THIS) or (isinstance(test, AllOf) and Among(THIS) in test.parts)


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


@oracle.rule("trigger_head", "<trigger_condition> , [if <condition> ,]")
def _head(trigger_condition: Patterns, condition: Condition | None = None) -> Triggered | None:
    zones = [_own_zones(each) if _is_this(each.subject) else ON_BATTLEFIELD for each in trigger_condition]
    for pattern in trigger_condition:
        if isinstance(pattern.subject, AnyOf) and Among(THIS) in pattern.subject.parts:
            if _own_zones(pattern) != ON_BATTLEFIELD:
                return None
    batch = any(each.once_per is not None and "subject" not in each.once_per for each in trigger_condition)
    functions_in = tuple(dict.fromkeys(zone for each in zones for zone in each))
    return Triggered(trigger_condition, condition, NOTHING, once_per_batch=batch, zones=functions_in)


@oracle.rule("trigger_head", "when <condition> ,", penalty=3)
def _state_head(condition: Condition) -> Triggered:
    return Triggered((), condition, NOTHING)


@oracle.rule("triggered", "<trigger_head> <effects> [this ability triggers only limit=(once | twice) each turn .]")
def _triggered(trigger_head: Triggered, effects: Effect, limit: str = "") -> Triggered | None:
    return replace(trigger_head, effect=effects, per_turn={"once": 1, "twice": 2}.get(limit))


@oracle.rule("line", "<triggered>")
def _triggered_line(triggered: Triggered) -> tuple[Ability, ...]:
    return (triggered,)
