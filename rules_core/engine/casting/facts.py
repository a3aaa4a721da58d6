"""What abilities ask about how and when a spell was cast."""

from itertools import takewhile

from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, matches, select
from rules_core.engine.state import Context
from rules_core.model.casting import (
    CastAtInstantSpeed,
    ComesFrom,
    CommanderCasts,
    DiscardedThisTurn,
    OnArrival,
    SpellsCastBefore,
)
from rules_core.model.events import Kind

COMMANDER_CASTS = "commander casts"  # In a player's notes, with the commander's identity.
AT_INSTANT_SPEED = "cast at instant speed"


@CONDITIONS.of(DiscardedThisTurn)
def _discarded_this_turn(node: DiscardedThisTurn, context: Context) -> bool:
    game = context.game
    return any(e.result is context.source and e.turn == game.turn and Kind.DISCARD in e.tags for e in game.history)


@AMOUNTS.of(SpellsCastBefore)
def _spells_cast_before(node: SpellsCastBefore, context: Context) -> int:
    game = context.game
    spells = [event.subject for event in game.history if event.kind is Kind.CAST and event.turn == game.turn]
    earlier = takewhile(lambda spell: spell not in select(node.spell, context), spells)
    return sum(spell is not None and matches(node.filter, spell, context) for spell in earlier)


@AMOUNTS.of(CommanderCasts)
def _commander_casts(node: CommanderCasts, context: Context) -> int:
    tallies = context.controller.notes.items()
    return sum(count for key, count in tallies if isinstance(key, tuple) and key[0] == COMMANDER_CASTS)


@CONDITIONS.of(CastAtInstantSpeed)
def _cast_at_instant_speed(node: CastAtInstantSpeed, context: Context) -> bool:
    return context.source.context is not None and AT_INSTANT_SPEED in context.source.context.bindings


@CONDITIONS.of(ComesFrom)
def _comes_from(node: ComesFrom, context: Context) -> bool:
    return context.events[0].subject in select(node.spell, context)


@CONDITIONS.of(OnArrival)
def _on_arrival(node: OnArrival, context: Context) -> bool:
    parent = context.events[0].parent
    return parent is not None and parent.kind is Kind.MOVE
