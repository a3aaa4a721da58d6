"""The index of every continuous effect and triggered ability that exists now."""

from collections.abc import Iterable, Sequence

from rules_core.engine.dispatch import holds
from rules_core.engine.state import Context, Event, Game, GameObject, InForce
from rules_core.errors import Unsupported
from rules_core.model.abilities import Static, Triggered, UnreadAbility, expanded
from rules_core.model.continuous import AboutEvents
from rules_core.model.events import Kind
from rules_core.model.filters import Among
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone


def forces_of(game: Game, obj: GameObject) -> list[InForce]:
    """The static and triggered abilities of `obj` that function in its zone (113.6), and its holes."""
    abilities = obj.traits.abilities
    if obj.forces is not None and obj.forces[0] is abilities and obj.forces[1] is obj.controller:
        for force in obj.forces[2]:
            force.timestamp = obj.timestamp  # It is renewed on attaching and on turning over (613.7e).
        return obj.forces[2]
    found: list[InForce] = []
    for ability in expanded(abilities):
        if obj.zone not in ability.zones:
            continue
        if isinstance(ability, Static | Triggered) or (isinstance(ability, UnreadAbility) and not ability.activated):
            key = (obj.id, id(ability), sum(force.ability is ability for force in found))
            node = ability.effect if isinstance(ability, Static) else ability
            announced = obj.context if obj.zone is Zone.STACK and isinstance(ability, Static) else None  # For its X.
            context = announced or Context(game, obj, obj.controller, ability)
            found.append(InForce(node, context, obj.timestamp, ability, key))
    obj.forces = (abilities, obj.controller, found)
    return found


def rebuild_index(game: Game, changed: Iterable[GameObject] = ()) -> None:
    """Index what is in force by node type and kind of event. Unread text that could function stops the answer.

    `changed` are the cards in other zones that effects have changed, and so may have given an ability.
    """
    index: dict[tuple[type, Kind | None], list[InForce]] = {}
    sources = (*game.battlefield, *game.stack, *game.elsewhere, *(c for c in changed if c not in game.elsewhere))
    for force in (*(f for obj in sources if obj.traits.abilities for f in forces_of(game, obj)), *game.effects):
        node = force.node
        if isinstance(node, AboutEvents):
            index.setdefault((type(node), node.pattern.kind), []).append(force)
        elif isinstance(node, Triggered) and node.events:
            for kind in dict.fromkeys(pattern.kind for pattern in node.events):
                index.setdefault((Triggered, kind), []).append(force)
        elif isinstance(node, UnreadAbility):
            raise Unsupported(f"I can't read this ability of {force.context.source}: “{node.text}”")
        else:
            index.setdefault((type(node), None), []).append(force)
    game.forces = index


def applies(force: InForce) -> bool:
    """Whether it isn't used up, and its static ability's "as long as" holds."""
    ability = force.ability
    return force.uses != 0 and (type(ability) is not Static or holds(ability.condition, force.context))


def in_force(game: Game, node_type: type, kind: Kind | None = None) -> Sequence[InForce]:
    """The effects of that node type that apply now. Give `kind` for an AboutEvents or a Triggered."""
    found = game.forces.get((node_type, kind))
    return [force for force in found if applies(force)] if found else ()


def bearing_on(game: Game, node_type: type[AboutEvents], event: Event) -> Sequence[InForce]:
    """The effects that may concern the event, with an entering permanent's own (614.12, 614.17d).

    Those of its abilities count that speak of itself, and not of a group that it belongs to.
    """
    found = in_force(game, node_type, event.kind)
    move = event.parent if event.kind is Kind.ADD_COUNTERS else event
    if move is None or move.result is None or move.destination is not Zone.BATTLEFIELD:
        return found
    own = [
        force
        for force in forces_of(game, move.result)
        if type(force.node) is node_type and force.node.pattern.subject == Among(THIS) and applies(force)
    ]
    return [*own, *found]
