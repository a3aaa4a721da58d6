"""Priority (117)."""

from rules_core.engine import resolution, state_based, triggers
from rules_core.engine.state import Game, Player


def settle(game: Game) -> bool:
    """What comes before anyone gets priority: state-based actions, then triggers, until neither is left (117.5).

    Returns whether anything happened.
    """
    happened = False
    while not game.over:
        game.budget.spend(1 + len(game.battlefield) // 12)
        if not state_based.check(game) and (game.over or not triggers.put_on_stack(game)):
            break
        happened = True
    return happened


def play_rounds(game: Game) -> None:
    """Give the players priority until all pass in succession with the stack empty (117.4)."""
    settle(game)
    step, holder, passes = game.step, game.active, 0
    while not game.over and game.step is step:
        if holder.lost:
            holder = _after(game, holder)
        if game.director.act(game, holder):
            passes = 0
            settle(game)
        elif (passes := passes + 1) < sum(not player.lost for player in game.players):
            holder = _after(game, holder)
        elif game.stack:
            resolution.resolve_top(game)
            holder, passes = game.active, 0
            if game.step is step:
                settle(game)
        else:
            return


def _after(game: Game, player: Player) -> Player:
    return game.in_turn_order(game.players[(player.seat + 1) % len(game.players)])[0]
