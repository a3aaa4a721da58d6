"""Instructions about the game itself: winning, losing, turns, phases, emblems and the monarch."""

from dataclasses import replace
from itertools import takewhile

from rules_core.engine import layers, pipeline, turns, zones
from rules_core.engine.choices import choose_some
from rules_core.engine.dispatch import CONDITIONS, EFFECTS
from rules_core.engine.effects import acting
from rules_core.engine.events import SEQUELS
from rules_core.engine.layers.granting import as_granted
from rules_core.engine.state import DONE, NOT_DONE, Context, Event, Game, GameObject, Outcome
from rules_core.engine.trace import counted
from rules_core.model.abilities import Ability, Triggered, expanded
from rules_core.model.actions import (
    RING_BEARER,
    BecomeMonarch,
    EndGame,
    EndTurn,
    ExtraSteps,
    ExtraTurns,
    GetEmblem,
    TemptedByRing,
)
from rules_core.model.cards import Card, Characteristics
from rules_core.model.conditions import InThatCombat
from rules_core.model.effects import Draw
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasType
from rules_core.model.flow import By
from rules_core.model.selectors import YOU, ControllerOf, EventRole
from rules_core.model.terms import COMBAT_STEPS, MAIN_PHASES, Step, Zone

MONARCH = "monarch"  # In a player's notes, the marker that holds the monarch's abilities.
_STEPS_BEHIND = "steps behind"
_RING = "the ring"
_TEMPTATIONS = "temptations"
_HIT = EventPattern(Kind.DAMAGE, Among(YOU), source=HasType("Creature"), tags=frozenset({"combat"}))
_MONARCHS_ABILITIES = (
    Triggered((EventPattern(Kind.BEGIN_STEP, player=Among(YOU), label=Step.END),), None, Draw(1), rule="725.2"),
    Triggered((_HIT,), None, By(ControllerOf(EventRole("source")), BecomeMonarch()), rule="725.2"),
)
_PHASES = ((Step.UNTAP, Step.UPKEEP, Step.DRAW), COMBAT_STEPS, (Step.END, Step.CLEANUP))


@EFFECTS.of(EndGame)
def _end_game(node: EndGame, context: Context) -> Outcome:
    kind = Kind.WIN_GAME if node.won else Kind.LOSE_GAME
    events = [Event(kind, None, view.actor, context.source, cause=view) for view in context.each_actor()]
    return Outcome(bool(pipeline.perform(context.game, events)))


@EFFECTS.of(ExtraTurns)
def _extra_turns(node: ExtraTurns, context: Context) -> Outcome:
    for view in context.each_actor():
        player, count = view.actor, acting.size(node.count, view)
        context.game.budget.spend(count)
        context.game.extra_turns += [player] * count
        context.game.say(f"{player} will take {counted(count, 'extra turn')} after this one", "500.7", about=(player,))
    return DONE


@EFFECTS.of(ExtraSteps)
def _extra_steps(node: ExtraSteps, context: Context) -> Outcome:
    game = context.game
    if node.only_in_main_phase and game.step not in MAIN_PHASES:
        game.say("it isn't a main phase, so no phase is added", "500.8")
        return NOT_DONE
    phase = next((phase for phase in _PHASES if game.step in phase), (game.step,))
    rest = phase[phase.index(game.step) + 1 :]
    rest_of_phase = 0 if node.after_step else sum(1 for _ in takewhile(rest.__contains__, game.steps_left[: len(rest)]))
    game.steps_left[rest_of_phase:rest_of_phase] = node.steps
    game.notes[_STEPS_BEHIND, context.root] = len(game.steps_left) - rest_of_phase - 1
    added, rule = ("step", "500.9") if node.after_step else ("phase", "500.8")
    game.say(f"this turn gets an additional {added}, directly after this one", rule)
    return DONE


@CONDITIONS.of(InThatCombat)
def _in_that_combat(node: InThatCombat, context: Context) -> bool:
    """Phases that are added later come before it (500.8), so it is known by how many steps are behind it."""
    return bool(context.game.notes.get((_STEPS_BEHIND, context.root)) == len(context.game.steps_left))


@EFFECTS.of(EndTurn)
def _end_turn(node: EndTurn, context: Context) -> Outcome:
    turns.end_turn(context)
    return DONE


def _marker(name: str, abilities: tuple[Ability, ...], context: Context) -> GameObject:
    """A new object in the command zone, whose abilities function there (114.4)."""
    working = tuple(replace(ability, zones=(Zone.COMMAND,)) for ability in abilities)
    marker = context.game.new_object(Card.of(Characteristics(name, abilities=working)), context.actor, Zone.COMMAND)
    zones.place(context.game, marker)
    layers.refresh(context.game)
    return marker


@EFFECTS.of(GetEmblem)
def _emblem(node: GetEmblem, context: Context) -> Outcome:
    for view in context.each_actor():
        _marker(f"Emblem of {context.source}", as_granted(node.abilities, context.source), view)
        context.game.say(f"{view.actor.does('get')} an emblem", "114.2", about=(view.actor,))
    return DONE


@EFFECTS.of(BecomeMonarch)
def _become_monarch(node: BecomeMonarch, context: Context) -> Outcome:
    game, player = context.game, context.actor
    if MONARCH in player.notes or not acting.announce(context, "become the monarch"):
        return NOT_DONE
    for other in game.players:
        if (marker := other.notes.pop(MONARCH, None)) and not marker.gone:
            zones.remove(game, marker)
    player.notes[MONARCH] = _marker("The Monarch", _MONARCHS_ABILITIES, context)
    game.say(f"{player.does('become')} the monarch", "725.1", "725.2", about=(player,))
    game.stale = True
    layers.refresh(game)
    return DONE


@EFFECTS.of(TemptedByRing)
def _tempted(node: TemptedByRing, context: Context) -> Outcome:
    game, player = context.game, context.actor
    times = player.notes[_TEMPTATIONS] = player.notes.get(_TEMPTATIONS, 0) + 1
    game.say(f"the Ring tempts {player}, which makes {counted(times, 'time')}", "701.54a", "701.54c", about=(player,))
    if times <= len(node.levels):
        if ring := player.notes.get(_RING):
            zones.remove(game, ring)
        player.notes[_RING] = _marker("The Ring", tuple(expanded(node.levels[:times])), context)
    creatures = [each for each in game.battlefield if each.is_a("Creature") and each.controller is player]
    bearers = choose_some(game, player, "picks", "the Ring-bearer", creatures, 1, 1, context=context)
    for bearer in bearers:
        for permanent in game.battlefield:
            if permanent.notes.get(RING_BEARER) is player:
                del permanent.notes[RING_BEARER]
        bearer.notes[RING_BEARER] = player
        game.stale = True
        game.say(f"{bearer} is {player.possessive} Ring-bearer", "701.54a", about=(bearer,))
    acting.announce(context, "the ring tempts", bearers[0] if bearers else None)
    return DONE


@SEQUELS.of(Kind.LOSE_GAME)
def _succession(game: Game, event: Event) -> list[Event]:
    """When the monarch leaves the game, the active player or else the next becomes the monarch (725.4)."""
    crown = event.player.notes.get(MONARCH) if event.player else None
    if crown is not None and len(left := game.in_turn_order()) > 1:
        _become_monarch(BecomeMonarch(), Context(game, crown, left[0]))
    return []
