"""What abilities ask about how and when a spell was cast."""

from rules_core.engine.dispatch import AMOUNTS, CONDITIONS
from rules_core.engine.state import Context
from rules_core.model.casting import DiscardedThisTurn, SpellsCastBefore
from rules_core.model.events import Kind


@CONDITIONS.of(DiscardedThisTurn)
def _discarded_this_turn(node: DiscardedThisTurn, context: Context) -> bool:
    game = context.game
    return any(e.result is context.source and e.turn == game.turn and Kind.DISCARD in e.tags for e in game.history)


@AMOUNTS.of(SpellsCastBefore)
def _spells_cast_before(node: SpellsCastBefore, context: Context) -> int:
    game = context.game
    spells = [event.subject for event in game.history if event.kind is Kind.CAST and event.turn == game.turn]
    return spells.index(context.source) if context.source in spells else len(spells)
