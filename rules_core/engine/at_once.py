"""Rules that apply "any time" a state holds, even in the middle of a resolution, unlike state-based actions."""

from collections.abc import Callable

from rules_core.engine.dispatch import STATE_BASED_ACTIONS
from rules_core.engine.state import Event, Game

CHECKS: list[Callable[[Game], None]] = []


def apply(game: Game) -> None:
    if not game.setting_up:
        for check in CHECKS:
            check(game)


@STATE_BASED_ACTIONS.append
def _catch_up(game: Game) -> list[Event]:
    """A state can also come about with no event: at set-up, or as an effect wears off."""
    apply(game)
    return []
