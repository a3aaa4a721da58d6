"""Whole triggered abilities (603.1), and the zones where they function (113.6k, 113.6m)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.conditions import And, Is
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, AnyOf, HasStatus, all_of, conjuncts
from rules_core.model.flow import NOTHING, If
from rules_core.model.keywords import Haunted
from rules_core.model.node import Condition, Effect, Filter, walk
from rules_core.model.selectors import THIS, Now
from rules_core.model.terms import ON_BATTLEFIELD, ON_STACK, Zone
from rules_core.oracle.pronouns import IT, Mention
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Patterns, is_player, zones_named

Proviso = tuple[Condition, ...]  # The intervening "if", if there is one (603.4).

_SELF = Among(THIS)
_ZONES_OF_OWN_EVENT = {
    Kind.CAST: ON_STACK,
    Kind.COUNTER_SPELL: ON_STACK,
    Kind.DISCARD: (Zone.HAND,),
}


def _is_this(test: Filter | None) -> bool:
    return test is not None and _SELF in conjuncts(test)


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
    return Triggered(events, proviso[0] if proviso else None, NOTHING)


@oracle.rule("trigger_head", "<trigger_condition> <proviso:intervening>")
def _head(trigger_condition: Patterns, proviso: Proviso) -> Triggered | None:
    shared = (each for each in trigger_condition if isinstance(each.subject, AnyOf) and _SELF in each.subject.parts)
    if any(_own_zones(each) != ON_BATTLEFIELD for each in shared):
        return None
    return _placed(triggered_by(trigger_condition, proviso))


@oracle.rule("trigger_head", "(when | whenever) <condition> , <no_if>", penalty=3)
def _state_head(condition: Condition, no_if: bool) -> Triggered:
    return _placed(Triggered((), condition, NOTHING))


@oracle.rule("triggered", "when <state:condition> , if <condition> , <effects>", penalty=3)
def _state_trigger_with_if(state: Condition, condition: Condition, effects: Effect) -> Triggered:
    """The "if" is checked again on resolution, and the state isn't."""
    return Triggered((), And((state, condition)), If(condition, effects))


def _zones_required(ability: Triggered) -> tuple[Zone, ...]:
    """Where the ability says that its own object is (113.6b)."""
    it = (THIS, IT) if any(_is_this(each.subject) for each in ability.events) else (THIS,)
    for condition in filter(None, (ability.condition, *(each.condition for each in ability.events))):
        for part in condition.parts if isinstance(condition, And) else (condition,):
            if isinstance(part, Is):
                things, test = part.subject, part.filter
                if isinstance(things, Now):
                    test = all_of(things.filter, test)
                    things = things.things
                if things in it and (zones := _zones_implied(test)):
                    return zones
    return ()


def _zones_implied(test: Filter) -> tuple[Zone, ...]:
    zones = zones_named(test) | ({Zone.EXILE} if HasStatus("suspended") in conjuncts(test) else set())
    return tuple(zone for zone in Zone if zone in zones)


def _placed(ability: Triggered) -> Triggered:
    required = _zones_required(ability)

    def zones_for(pattern: EventPattern) -> tuple[Zone, ...]:
        own = _is_this(pattern.subject)
        if own and (pattern.kind is Kind.MOVE or pattern.kind in _ZONES_OF_OWN_EVENT or pattern.kind is Kind.SACRIFICE):
            return _own_zones(pattern)
        return (Zone.EXILE,) if pattern.subject == Among(Haunted()) else required or ON_BATTLEFIELD

    zones = tuple(dict.fromkeys(zone for pattern in ability.events for zone in zones_for(pattern)))
    return replace(ability, zones=zones or required or ON_BATTLEFIELD)


@oracle.rule("triggered", "<trigger_head> <effects> [this ability triggers only limit=(once | twice) each turn .]")
def _triggered(trigger_head: Triggered, effects: Effect, limit: str = "") -> Triggered | None:
    if not trigger_head.events and any(isinstance(part, Mention) and is_player(part.sort) for part in walk(effects)):
        return None  # A state doesn't single out a player for "that player" to mean.
    return replace(trigger_head, effect=effects, per_turn={"once": 1, "twice": 2}.get(limit))


@oracle.rule("triggered", "<trigger_head> <effects> this ability triggers only once .")
def _triggered_once(trigger_head: Triggered, effects: Effect) -> Triggered:
    return replace(trigger_head, effect=effects, only_once=True)


@oracle.rule("line", "<triggered>")
def _triggered_line(triggered: Triggered) -> tuple[Ability, ...] | None:
    """Conditions that function in different zones are kept apart, so that each works only in its own (113.6k)."""
    groups: dict[object, list[EventPattern]] = {}
    for pattern in triggered.events:
        zones = _placed(replace(triggered, events=(pattern,))).zones
        groups.setdefault(zones, []).append(pattern)
    if len(groups) < 2:
        return (triggered,)
    apart = tuple(_placed(replace(triggered, events=tuple(events))) for events in groups.values())
    return apart if triggered.per_turn is None and not triggered.only_once else None
