"""Keeping every object's characteristics current, at next to no cost when nothing that matters has changed."""

from typing import NamedTuple

from rules_core.engine import forces, triggers
from rules_core.engine.dispatch import holds
from rules_core.engine.events import status
from rules_core.engine.layers.derivation import Applied, Derivation, resolved_effects, still_affected
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Event, Game, GameObject, InForce, Player
from rules_core.model.continuous import AsLongAs, Modify, Until
from rules_core.model.events import Kind
from rules_core.model.terms import Zone


class _Derived(NamedTuple):
    """The last derivation: what it rested on, and the objects that it changed."""

    steady: bool = False
    watched: object = None
    touched: tuple[GameObject, ...] = ()


_NEVER = _Derived()


def refresh(game: Game) -> None:
    """Bring every object's traits and controller, and the index of effects, up to date."""
    last: _Derived = game.notes.get(_Derived, _NEVER)
    if game.stale or not last.steady or last.watched != _watched(game):
        _rederive(game)
    while game.effects and (ended := [force for force in game.effects if _has_ended(force)]):
        game.effects = [force for force in game.effects if force not in ended]
        for force in ended:
            if type(force.duration) is AsLongAs:
                text = f"the effect of {force.context.source} ends, because its “for as long as” is no longer true"
                game.say(text, "611.2b", about=(force.context.source, *(force.affected or ())))
        game.stale = True
        _rederive(game)


def _has_ended(force: InForce) -> bool:
    if type(force.duration) is AsLongAs and not holds(force.duration.condition, force.context):
        return True
    if type(until := force.duration) is Until and (happened := force.context.game.history[until.since :]):
        force.duration = Until(until.events, until.since + len(happened))
        if any(event_matches(each, event, force.context) for event in happened for each in until.events):
            return True
    return force.uses == 0 or (type(force.node) is Modify and not still_affected(force))


def _watched(game: Game) -> object:
    """All that steady effects can depend on, besides what marks the game as stale."""
    return [
        (obj, obj.printed, obj.attached_to, obj.face_down, obj.flipped, obj.timestamp, *obj.counters.items())
        for obj in game.battlefield
        if obj.traits is not obj.printed or obj.counters or obj.attached_to or obj.face_down or obj.flipped
    ]


def derive(game: Game, log: list[Applied] | None = None) -> tuple[bool, list[tuple[GameObject, Player]]]:
    """Run the layers. Returns whether any abilities changed, and the objects that changed hands, with from whom."""
    touched = game.notes.get(_Derived, _NEVER).touched
    objects = [*game.battlefield, *game.stack, *game.elsewhere]
    before = [(obj, obj.traits, obj.controller) for obj in objects]
    for obj in touched:
        if not obj.gone and not obj.phased_out:
            obj.traits = obj.printed
    derivation = Derivation(game, log=log)
    derivation.run(objects, resolved_effects(game))
    abilities_changed, changed_hands = False, []
    for obj, traits, controller in before:
        if obj.traits is not traits:
            _finish(game, obj)
            if obj.traits.abilities is not traits.abilities:
                if obj.traits is not obj.printed and obj.traits == traits:
                    obj.traits = traits
                elif obj.traits.abilities != traits.abilities:
                    abilities_changed = True
        if obj.controller is not controller:
            changed_hands.append((obj, controller))
    away = tuple(obj for obj in derivation.touched if obj.zone is not Zone.BATTLEFIELD and obj.zone is not Zone.STACK)
    steady = all(effect.plan.steady for effect in derivation.effects)
    game.notes[_Derived] = _Derived(steady, _watched(game), away)
    return abilities_changed or away != touched, changed_hands


def _finish(game: Game, obj: GameObject) -> None:
    if obj.is_a("Creature"):
        if obj.traits is not obj.printed and obj.traits is not obj.copiable:  # An undefined number is 0 (208.5).
            obj.traits.power, obj.traits.toughness = obj.traits.power or 0, obj.traits.toughness or 0
    elif obj.attacking is not None or obj.blocking is not None:
        status.remove_from_combat(game, obj)
        game.say(f"{obj} is no longer a creature, so it is removed from combat", "506.4", about=(obj,))


def _rederive(game: Game) -> None:
    abilities_changed, changed_hands = derive(game)
    before = game.forces
    if game.stale or abilities_changed or changed_hands:
        game.stale = False
        forces.rebuild_index(game, game.notes[_Derived].touched)
    if changed_hands:
        _change_hands(game, changed_hands, before)


def _change_hands(
    game: Game, changed: list[tuple[GameObject, Player]], before: dict[tuple[type, Kind | None], list[InForce]]
) -> None:
    events = []
    for obj, previous in changed:
        if obj.zone is Zone.STACK and obj.context is not None:
            obj.context.controller = obj.controller
        game.say(f"{obj.controller.does('gain')} control of {obj}", "613.1b", about=(obj, obj.controller, previous))
        if obj.attacking is not None or obj.blocking is not None:
            status.remove_from_combat(game, obj)
            game.say(f"{obj} changed controllers, so it is removed from combat", "506.4", about=(obj,))
        if not game.setting_up:
            obj.controlled_since = game.tick()
            events.append(Event(Kind.GAIN_CONTROL, obj, obj.controller, previous, turn=game.turn, step=game.step))
    if events:
        game.history += events
        triggers.notice(game, events, before)
