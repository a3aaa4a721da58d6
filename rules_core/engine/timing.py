"""When a player could cast a sorcery (307.5)."""

from rules_core.engine.state import Game, Player
from rules_core.model.terms import MAIN_PHASES


def why_not_sorcery_timing(game: Game, player: Player) -> str:
    """Empty during the player's main phase with an empty stack."""
    if game.active is not player:
        return f"it isn't {player.possessive} turn"
    if game.step not in MAIN_PHASES:
        return "it isn't a main phase"
    return "the stack isn't empty" if game.stack else ""
