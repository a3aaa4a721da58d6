"""Events that players take for one another, and how an event falls short of a pattern."""

from typing import NamedTuple

from rules_core.engine import mana
from rules_core.engine.dispatch import holds
from rules_core.engine.patterns import has_shape, subject_seen
from rules_core.engine.state import Context, Entity, Event, GameObject
from rules_core.engine.trace import place_of
from rules_core.engine.witness import failures
from rules_core.engine.witness.records import UNRELATED, Failure
from rules_core.model.casting import RESOLVED
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import InZone, IsA, all_of, conjuncts
from rules_core.model.node import Filter
from rules_core.model.terms import ON_BATTLEFIELD, Zone

ENTERING = EventPattern(Kind.MOVE, destination=ON_BATTLEFIELD)
LEAVING = EventPattern(Kind.MOVE, origin=ON_BATTLEFIELD)
DYING = EventPattern(Kind.MOVE, origin=ON_BATTLEFIELD, destination=(Zone.GRAVEYARD,))


def _move(origin: tuple[Zone, ...], to: tuple[Zone, ...], *, tag: str = "", besides: str = "") -> EventPattern:
    tags, others = frozenset(filter(None, [tag])), frozenset(filter(None, [besides]))
    return EventPattern(Kind.MOVE, origin=origin, destination=to, tags=tags, without_tags=others)


class _Lookalike(NamedTuple):
    wanted: EventPattern
    actual: EventPattern
    text: str
    rules: tuple[str, ...]


def _like(wanted: EventPattern | Kind, actual: EventPattern | Kind, text: str, *rules: str) -> _Lookalike:
    patterns = [EventPattern(each) if isinstance(each, Kind) else each for each in (wanted, actual)]
    return _Lookalike(patterns[0], patterns[1], text, rules)


_HAND, _LIBRARY, _STACK, _GRAVEYARD = (Zone.HAND,), (Zone.LIBRARY,), (Zone.STACK,), (Zone.GRAVEYARD,)
_ELSEWHERE = (Zone.EXILE, Zone.HAND, Zone.LIBRARY, Zone.COMMAND)
_COMBAT = EventPattern(Kind.DAMAGE, tags=frozenset({"combat"}))
_NONCOMBAT = EventPattern(Kind.DAMAGE, without_tags=frozenset({"combat"}))
_LIFE_LOSS = EventPattern(Kind.LOSE_LIFE, without_tags=frozenset({"damage"}))
_FOR_MANA = EventPattern(Kind.ADD_MANA, tags=frozenset({"tapped for mana"}))
_PHASING_OUT, _PHASING_IN = EventPattern(Kind.PHASE, label="out"), EventPattern(Kind.PHASE, label="in")
_TRANSFORMING, _UNMORPHING = EventPattern(Kind.TURN, label="transform"), EventPattern(Kind.TURN, label="face up")
_PUT_ONTO = _move((*_ELSEWHERE, *_GRAVEYARD), ON_BATTLEFIELD)
_BURIED = _move((*_ELSEWHERE, *_STACK), _GRAVEYARD)
_ORIGINS = {Zone.EXILE: "exile", Zone.COMMAND: "the command zone"}
_STAYS = "{it} was on the battlefield all along, and "


def _without(kind: Kind, origin: tuple[Zone, ...], to: tuple[Zone, ...], done: str, rule: str) -> _Lookalike:
    return _like(kind, _move(origin, to, besides=kind), f"{{it}} ends up {{there}} without being {done}", rule)


# The first that fits is the one told. In the text, `it` is the event's subject and `there` where that ends up.
_LOOKALIKES = (
    _like(DYING, _move(ON_BATTLEFIELD, _ELSEWHERE), "{it} ends up {there}, so it doesn't die", "700.4"),
    _like(DYING, _BURIED, "{it} goes to the graveyard from the {origin}, which isn't dying", "700.4"),
    _like(LEAVING, _PHASING_OUT, "{it} phases out, which isn't leaving the battlefield", "702.26d"),
    _like(LEAVING, _TRANSFORMING, "{it} transforms, but it is still the same permanent", "712.18"),
    _like(LEAVING, Kind.GAIN_CONTROL, "{it} only changes controllers, without leaving the battlefield", "603.6c"),
    _like(ENTERING, _PHASING_IN, "{it} phases in, which isn't entering", "702.26d", "603.6a"),
    _like(ENTERING, _TRANSFORMING, _STAYS + "transforming isn't entering", "712.18", "603.6a"),
    _like(ENTERING, _UNMORPHING, _STAYS + "turning face up isn't entering", "708.8", "603.6a"),
    _like(ENTERING, Kind.GAIN_CONTROL, _STAYS + "changing controllers isn't entering", "603.6a"),
    _like(ENTERING, _move(_GRAVEYARD, _HAND), "{it} goes to a hand, not onto the battlefield", "603.6a"),
    _like(Kind.CAST, Kind.COPY_SPELL, "the copy of {it} is put on the stack without being cast", "707.10"),
    _like(Kind.CAST, Kind.PLAY_LAND, "{it} is played as a land, which isn't casting a spell", "305.1"),
    _like(Kind.CAST, _move((), ON_BATTLEFIELD, tag=Kind.CREATE_TOKEN), "{it} is created, not cast", "111.1", "601.2"),
    _like(Kind.CAST, _PUT_ONTO, "{it} is put onto the battlefield without being cast", "601.2"),
    _like(Kind.CAST, Kind.ACTIVATE, "activating an ability of {it} isn't casting a spell", "602.2", "601.2"),
    _like(Kind.CAST, _UNMORPHING, "turning {it} face up isn't casting it", "116.2b"),
    _like(Kind.PLAY_LAND, ENTERING, "{it} is put onto the battlefield, which isn't playing a land", "305.4", "701.18a"),
    _without(Kind.DRAW, _LIBRARY, _HAND, "drawn", "121.5"),
    _without(Kind.DISCARD, (*_HAND, *_LIBRARY), (Zone.GRAVEYARD, Zone.EXILE), "discarded", "701.9a"),
    _like(Kind.DESTROY, Kind.SACRIFICE, "{it} is sacrificed, which isn't being destroyed", "701.21a", "701.8b"),
    _without(Kind.DESTROY, ON_BATTLEFIELD, (), "destroyed", "701.8b"),
    _without(Kind.SACRIFICE, ON_BATTLEFIELD, (), "sacrificed", "701.21a"),
    _without(Kind.COUNTER_SPELL, _STACK, _ELSEWHERE, "countered", "701.6a"),
    _like(_move((), (), tag=RESOLVED), _move(_STACK, _GRAVEYARD, besides=RESOLVED), "{it} never resolves", "608.2n"),
    _like(Kind.BLOCKED, Kind.BLOCK, "{it} blocks, which isn't becoming blocked", "509.3c"),
    _like(Kind.BLOCK, Kind.BLOCKED, "{it} becomes blocked, which isn't blocking", "509.3a"),
    _like(Kind.DAMAGE, Kind.DESTROY, "destroying {it} isn't dealing damage to it", "701.8a", "120.2"),
    _like(Kind.DAMAGE, _LIFE_LOSS, "losing or paying life isn't being dealt damage", "119.3", "120.3a"),
    _like(_COMBAT, _NONCOMBAT, "the damage from {source} isn't combat damage", "120.2a", "120.2b"),
    _like(_NONCOMBAT, _COMBAT, "the damage from {source} is combat damage", "120.2a"),
    _like(_FOR_MANA, Kind.TAP, "{it} is tapped, but not for mana", "106.12", "605.1a"),
    _like(_FOR_MANA, Kind.ADD_MANA, "{source} makes that mana without being tapped for it", "106.12"),
)
# A pattern for one of these is near another event only if the object arrives that way.
_ARRIVALS = {
    Kind.ATTACK: ("attacking", "{it} enters attacking, and is never declared as an attacker", ("508.4", "508.3a")),
    Kind.TAP: ("tapped", "{it} enters tapped, which isn't becoming tapped", ("603.2e",)),
}
_NEAR_KINDS = {(each.wanted.kind, each.actual.kind) for each in _LOOKALIKES} | {(k, Kind.MOVE) for k in _ARRIVALS}


def origin_of(zone: Zone) -> str:
    """What follows "comes from"."""
    return _ORIGINS.get(zone, f"the {zone}")


def is_near(wanted: Kind, actual: Kind) -> bool:
    return wanted is actual or (wanted, actual) in _NEAR_KINDS


def implies(pattern: EventPattern, general: EventPattern) -> bool:
    """Whether every event of the first shape has the second."""
    return (
        pattern.kind is general.kind
        and general.origin in ((), pattern.origin)
        and general.destination in ((), pattern.destination)
        and general.tags <= pattern.tags
        and general.without_tags <= pattern.without_tags
    )


def of_shape(pattern: EventPattern, event: Event) -> Failure | None:
    """How the event differs in kind, zones, label or tags. None if it doesn't."""
    if has_shape(pattern, event):
        return None
    it, result = event.subject, event.result
    if pattern.kind is Kind.ADD_MANA and _is_tap_for_mana(event):
        return Failure("", distance=UNRELATED)
    words = {"it": it, "there": result and place_of(result), "origin": event.origin, "source": event.source}
    for each in _LOOKALIKES:
        if pattern.destination and event.kind is Kind.GAIN_CONTROL and each.wanted is LEAVING:
            continue  # Nobody takes a change of control for dying.
        if implies(pattern, each.wanted) and has_shape(each.actual, event):
            return Failure(each.text.format(**words), each.rules)
    if pattern.kind in _ARRIVALS and has_shape(ENTERING, event) and getattr(result, _ARRIVALS[pattern.kind][0]):
        return Failure(_ARRIVALS[pattern.kind][1].format(**words), _ARRIVALS[pattern.kind][2])
    if pattern.kind is event.kind and pattern.kind is not Kind.BEGIN_STEP:
        if event.kind is Kind.MOVE and event.origin in pattern.origin and event.destination is not Zone.STACK:
            return Failure(f"{it} ends up {words['there']}")
        if pattern.destination == _GRAVEYARD and not pattern.origin and _is_diverted(event):
            return Failure(f"{it} ends up {words['there']}, and never reaches a graveyard", ("614.6",))
        if pattern.origin and event.origin and event.origin not in pattern.origin:
            near = event.destination in pattern.destination or event.kind is not Kind.MOVE
            return Failure(
                f"{it} comes from {origin_of(event.origin)}",
                distance=1 if near else UNRELATED,
            )
        if event.kind in (Kind.ADD_COUNTERS, Kind.REMOVE_COUNTERS) and pattern.label not in (None, event.label):
            return Failure(f"those are {event.label} counters")
        if event.kind is Kind.ACTIVATE and "mana" in event.tags & pattern.without_tags:
            return Failure(f"that ability of {it} is a mana ability", ("605.1a",))
    return Failure("", distance=UNRELATED)


def _is_diverted(event: Event) -> bool:
    """Whether it is a move that would have been to a graveyard."""
    buries = not event.tags.isdisjoint((Kind.DESTROY, Kind.SACRIFICE, Kind.DISCARD, Kind.MILL, Kind.COUNTER_SPELL))
    return event.kind is Kind.MOVE and buries and event.destination in _ELSEWHERE


def _is_tap_for_mana(event: Event) -> bool:
    ability = (
        event.cause.ability if event.kind is Kind.TAP and event.cause and event.cause.source is event.subject else None
    )
    return ability is not None and mana.is_mana_ability(ability)


def anywhere(test: Filter) -> Filter:
    """The filter without what it says of where the object is."""
    return all_of(*(part for part in conjuncts(test) if not isinstance(part, InZone) and part != IsA("spell")))


def roles(pattern: EventPattern, event: Event) -> tuple[Entity | None, Entity | None, Entity | None]:
    """What stands as the pattern's subject, player and source."""
    if event.kind is Kind.LOSE_LIFE and pattern.kind is Kind.DAMAGE:
        return event.player, None, event.source
    arrives = event.kind is Kind.MOVE and event.destination is Zone.BATTLEFIELD
    subject = event.result if arrives else subject_seen(pattern, event)
    if pattern.kind is Kind.SACRIFICE and event.kind is Kind.MOVE and isinstance(subject, GameObject):
        return subject, subject.controller, event.source
    if pattern.kind is Kind.ADD_MANA and event.kind is Kind.TAP:
        return None, subject.controller if isinstance(subject, GameObject) else None, subject
    return subject, event.player or (subject.controller if isinstance(subject, GameObject) else None), event.source


def of_event(pattern: EventPattern, event: Event, context: Context) -> Failure | None:
    """How the event falls short of the pattern. None if it matches."""
    shape = of_shape(pattern, event)
    if shape and shape.distance >= UNRELATED:
        return shape
    found, view = [shape] if shape else [], context.but(events=(event,))
    for test, entity in zip((pattern.subject, pattern.player, pattern.source), roles(pattern, event), strict=True):
        if test is not None and entity is not None:
            found += filter(None, [failures.of_filter(anywhere(test) if shape else test, entity, view)])
        elif test is not None and (not shape or event.kind is Kind.DESTROY):
            return Failure("", distance=UNRELATED)
    # What isn't cast isn't the right kind of spell either, and nor is a spell's damage a creature's.
    implied = pattern.kind is Kind.CAST or event.kind is Kind.DAMAGE
    if shape and len(found) > 1 and not implied:
        return Failure("", distance=UNRELATED)
    if found and event.kind is Kind.BEGIN_STEP and event.player is not None:
        return Failure(f"it is {event.player.possessive} turn", ("109.5",), max(each.distance for each in found))
    if not found and pattern.condition is not None and not holds(pattern.condition, view):
        return failures.of_condition(pattern.condition, view)
    return failures.together(found)
