"""The end of the game, and players leaving one that goes on (104, 800.4)."""

from rules_core.engine import layers, pipeline, triggers, zones
from rules_core.engine.events import SEQUELS
from rules_core.engine.state import Event, Game, Player
from rules_core.engine.trace import Weight
from rules_core.model.changes import SetController
from rules_core.model.continuous import Modify
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

_LEFT = "left the game"


def conclude(game: Game) -> bool:
    """Act on any player having won or lost since the last call. Returns whether one had."""
    ended = [player for player in game.players if (player.lost or player.won) and _LEFT not in player.notes]
    if not ended or game.over:
        return False
    if any(player.won for player in ended):
        for player in game.players:
            player.lost = not player.won
    remaining = game.in_turn_order()
    if len(remaining) > 1:
        for player in ended:
            _leave(game, player)
        return True
    game.over = True
    if not remaining:
        game.say("every player loses at once, so the game is a draw", "104.4a", weight=Weight.KEY)
    elif not remaining[0].won:
        remaining[0].won = True
        game.say(f"{remaining[0].does('win')}, with no opponent left", "104.2a", about=(remaining[0],))
    return True


def _leave(game: Game, player: Player) -> None:
    player.notes[_LEFT] = True
    game.say(f"everything {player.does('own')} leaves the game", "800.4a", about=(player,), weight=Weight.KEY)
    before, departures = game.forces, []
    for obj in (*game.battlefield, *game.phased_out, *game.stack, *game.exile, *game.command, *player.graveyard):
        if (obj.owner if obj.ability is None else obj.controller) is player:
            if obj.zone is Zone.BATTLEFIELD and not obj.phased_out:
                departures.append(Event(Kind.MOVE, obj, player, origin=obj.zone, turn=game.turn, step=game.step))
            zones.remove(game, obj)
    for obj in list(player.hand):
        zones.remove(game, obj)
    game.effects = [
        force for force in game.effects if not (force.context.controller is player and _controls(force.node))
    ]
    game.stale = True
    layers.refresh(game)
    game.history += departures
    triggers.notice(game, departures, before)
    pipeline.perform(game, [each for event in departures for each in SEQUELS[Kind.MOVE](game, event)])
    kept = [obj for obj in (*game.battlefield, *game.stack) if obj.controller is player]
    pipeline.perform(game, [zones.moving(game, obj, Zone.EXILE) for obj in kept])
    for context in [context for context in game.waiting if context.controller is player]:
        text = f"the ability of {context.source} isn't put on the stack, since its controller has left the game"
        game.say(text, "800.4d", "603.10f", about=(context.source, context.ability), weight=Weight.KEY)
    game.waiting = [context for context in game.waiting if context.controller is not player]


def _controls(node: object) -> bool:
    return isinstance(node, Modify) and any(isinstance(change, SetController) for change in node.changes)
