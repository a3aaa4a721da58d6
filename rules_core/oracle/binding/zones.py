"""An ability that moves its object out of a zone, or asks whether it is there, functions in that zone (113.6m)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.conditions import Negated
from rules_core.model.effects import Move, Sacrifice
from rules_core.model.events import Kind
from rules_core.model.filters import AllOf, Among, AnyOf, InZone, Not
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import THIS, HostOf, Now
from rules_core.model.terms import ON_BATTLEFIELD, Zone


def _zones(test: Filter) -> list[Zone]:
    if isinstance(test, AllOf | AnyOf):
        return [zone for part in test.parts for zone in _zones(part)]
    return [test.zone] if isinstance(test, InZone) else []


def _is_put_there(ability: Ability) -> bool:
    """Whether its own trigger condition, or an earlier part of it, moves the object."""
    moves = (Kind.MOVE, Kind.SACRIFICE, Kind.DISCARD)
    if isinstance(ability, Triggered) and any(
        each.kind in moves and each.subject and Among(THIS) in walk(each.subject, Not) for each in ability.events
    ):
        return True
    if isinstance(ability, Triggered) and any(each.subject == Among(HostOf(THIS)) for each in ability.events):
        return True
    return any(isinstance(part, Sacrifice | Move) and part.objects == THIS for part in walk(ability, Ability))


def in_its_zones(ability: Ability) -> Ability:
    if ability.zones != ON_BATTLEFIELD:
        return ability
    for part in walk(ability, (Ability, Negated)):
        if isinstance(part, Now) and part.things == THIS and (zones := tuple(_zones(part.filter))):
            return ability if zones == ON_BATTLEFIELD or _is_put_there(ability) else replace(ability, zones=zones)
    return ability
