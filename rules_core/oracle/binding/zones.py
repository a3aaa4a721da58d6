"""An ability that moves its object out of a zone, or asks whether it is there, functions in that zone (113.6m)."""

from dataclasses import replace
from itertools import takewhile

from rules_core.model.abilities import Ability, Keyword, Triggered
from rules_core.model.actions import GetEmblem
from rules_core.model.changes import Grant
from rules_core.model.conditions import Negated
from rules_core.model.effects import Move, Sacrifice, TokenSpec
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import AllOf, Among, AnyOf, InZone, Not
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import THIS, HostOf, Now
from rules_core.model.terms import ON_BATTLEFIELD, Zone

_OF_OTHER_OBJECTS = (Grant, TokenSpec, GetEmblem, Keyword)


def _zones(test: Filter) -> list[Zone]:
    if isinstance(test, AllOf | AnyOf):
        return [zone for part in test.parts for zone in _zones(part)]
    return [test.zone] if isinstance(test, InZone) else []


def _watches_itself_move(pattern: EventPattern) -> bool:
    if pattern.subject is None:
        return False
    moves = pattern.kind in (Kind.MOVE, Kind.SACRIFICE, Kind.DISCARD)
    return (moves and Among(THIS) in walk(pattern.subject, Not)) or pattern.subject == Among(HostOf(THIS))


def _is_put_there(ability: Ability, found_there: Now) -> bool:
    """Whether a trigger condition in it, or an earlier part of it, moves the object."""
    return any(
        (isinstance(part, Triggered) and any(map(_watches_itself_move, part.events)))
        or (isinstance(part, Sacrifice | Move) and part.objects == THIS)
        for part in takewhile(lambda part: part is not found_there, walk(ability, _OF_OTHER_OBJECTS))
    )


def in_its_zones(ability: Ability) -> Ability:
    if ability.zones != ON_BATTLEFIELD:
        return ability
    for part in walk(ability, (*_OF_OTHER_OBJECTS, Negated)):
        if isinstance(part, Now) and part.things == THIS and (zones := tuple(_zones(part.filter))):
            return ability if zones == ON_BATTLEFIELD or _is_put_there(ability, part) else replace(ability, zones=zones)
    return ability
