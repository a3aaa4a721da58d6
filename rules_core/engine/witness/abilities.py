"""The abilities that an object has or had, and why one of them does nothing."""

import re
from functools import cache

from rules_core.engine.dispatch import holds
from rules_core.engine.layers import changes
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Event, Game, GameObject
from rules_core.engine.trace import place_of
from rules_core.engine.witness import failures, lookalikes
from rules_core.engine.witness.records import Failure
from rules_core.model.abilities import Ability, Static, Triggered, expanded
from rules_core.model.casting import AdjustCost
from rules_core.model.changes import LoseAbilities, LoseAllAbilities, LoseKeywords
from rules_core.model.continuous import Modify, Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Node
from rules_core.model.terms import ON_BATTLEFIELD

_LOSING = (LoseAllAbilities, LoseAbilities, LoseKeywords)


def called(source: GameObject, node: Node, ability: Ability | None) -> str:
    """The ability, by its keyword or by the words that say when it triggers."""
    name = source.card.name if source.face_down else source
    if ability is not None and ability.keyword:
        return f"{name}'s {ability.keyword}"
    if node is ability and (opening := re.search(r"\b(When|At ).*", ability.text)):
        when = re.split(r", (?!\w+, or|or )", opening[0].replace(str(source), "~"))[0].replace("~", str(source))
        return f"{name}'s “{when[0].lower()}{when[1:]}”"
    return f"{name}'s {'ability' if node is ability else 'effect'}"


def _ever_had(obj: GameObject) -> tuple[tuple[Ability, ...], ...]:
    own, now = (obj.card.default if obj.face_down else obj.copiable or obj.printed).abilities, obj.traits.abilities
    lost = () if own is now else tuple(each for each in own if each not in now)
    return (now, lost) if lost else (now,)


def ever_had(obj: GameObject) -> list[Ability]:
    """Its abilities, with those that it has lost or that are hidden while it is face down."""
    return [ability for group in _ever_had(obj) for ability in expanded(group)]


def near(obj: GameObject, kind: Kind) -> list[Ability]:
    """Those of them that trigger on, or replace, that kind of event or one that is taken for it."""
    if obj.traits is obj.printed and not obj.face_down:
        return _by_kind(obj.traits.abilities).get(kind, []) if obj.traits.abilities else []
    return [ability for group in _ever_had(obj) if group for ability in _by_kind(group).get(kind, ())]


@by_identity
def _by_kind(group: tuple[Ability, ...]) -> dict[Kind, list[Ability]]:
    found: dict[Kind, list[Ability]] = {}
    for ability in expanded(group):
        node = ability.effect if isinstance(ability, Static) else ability
        for kind in dict.fromkeys(kind for pattern in awaited_by(node) for kind in _kinds_near(pattern.kind)):
            found.setdefault(kind, []).append(ability)
    return found


@cache
def _kinds_near(awaited: Kind) -> tuple[Kind, ...]:
    return tuple(kind for kind in Kind if lookalikes.is_near(awaited, kind))


def awaited_by(node: Node) -> tuple[EventPattern, ...]:
    """The events that set off a triggered ability, a replacement effect or a change of cost."""
    return (
        node.events
        if isinstance(node, Triggered)
        else (node.pattern,)
        if isinstance(node, Replace | AdjustCost)
        else ()
    )


def absence(context: Context) -> Failure | None:
    """Why the source doesn't have the ability, or has it to no effect, if that is so."""
    source, ability = context.source, context.ability
    if ability is None:
        return None
    if source.phased_out:
        return Failure("it is phased out", ("702.26b",), 0)
    if source.zone not in ability.zones:
        works = (
            "on the battlefield" if ability.zones == ON_BATTLEFIELD else f"in {lookalikes.origin_of(ability.zones[0])}"
        )
        return Failure(f"at that moment it is {place_of(source)}, and the ability works only {works}", ("113.6",), 0)
    if ability not in expanded(source.traits.abilities):
        if source.face_down:
            return Failure("it is face down, so it has no abilities", ("708.2a",), 0)
        return taken_away(source, context.game)
    return None


def taken_away(source: GameObject, game: Game) -> Failure:
    """Names what did it, where only one effect can have."""
    by_type = source.is_a("Land") and source.traits.subtypes != source.printed.subtypes
    removers = {
        str(force.context.source): any(isinstance(each, _LOSING) for each in force.node.changes)
        for force in game.forces.get((Modify, None), ())
        if any(isinstance(each, _LOSING) or (by_type and changes.sets_land_type(each)) for each in force.node.changes)
    }
    blamed = f", because of {next(iter(removers))}" if len(removers) == 1 else ""
    rule = "305.7" if by_type and not any(removers.values()) else "613.1f"
    return Failure(f"it doesn't have that ability {place_of(source)}{blamed}", (rule,), 0)


def inactive(context: Context, event: Event) -> Failure | None:
    """Why a static ability whose pattern the event matches does nothing."""
    ability, entering = context.ability, context.source is event.result
    if absent := absence(context):
        return absent._replace(rules=("614.12" if entering else "614.4", *absent.rules))
    if isinstance(ability, Static) and ability.condition is not None and not holds(ability.condition, context):
        return failures.of_condition(ability.condition, context)
    return None
