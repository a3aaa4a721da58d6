"""Maximum hand size (402.2)."""

from rules_core.engine.dispatch import amount, select
from rules_core.engine.forces import in_force
from rules_core.engine.state import Game, Player
from rules_core.model.continuous import HandSize

USUAL_MAXIMUM = 7


def maximum(game: Game, player: Player) -> int | None:
    """The player's maximum hand size after every effect, in timestamp order (613.11). None is no maximum."""
    size: int | None = USUAL_MAXIMUM
    for force in sorted(in_force(game, HandSize), key=lambda force: force.timestamp):
        node: HandSize = force.node
        if player in select(node.players, force.context):
            value = None if node.size is None else amount(node.size, force.context)
            if not node.relative:
                size = value
            elif size is not None:
                size += value or 0
    return size if size is None else max(size, 0)
