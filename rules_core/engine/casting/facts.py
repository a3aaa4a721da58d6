"""What abilities ask about how and when a spell was cast."""

from itertools import takewhile

from rules_core.engine import history
from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, amount, matches, select
from rules_core.engine.memo import by_identity
from rules_core.engine.state import NOT_DONE, Context, Outcome
from rules_core.model.abilities import Ability
from rules_core.model.casting import (
    CastAtInstantSpeed,
    ComesFrom,
    CommanderCasts,
    DiscardedThisTurn,
    OnArrival,
    SpellsCastBefore,
    TimesActivated,
    WhenCast,
)
from rules_core.model.events import Kind
from rules_core.model.node import walk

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


@by_identity
def _asked_as_cast(abilities: tuple[Ability, ...]) -> list[WhenCast]:
    return [part for ability in abilities for part in walk(ability) if isinstance(part, WhenCast)]


def note_amounts(context: Context) -> None:
    """Record what the spell's text will later ask about the moment when it was cast."""
    for node in _asked_as_cast(context.source.traits.abilities):
        context.bindings[repr(node)] = Outcome(amount=amount(node.amount, context))


@AMOUNTS.of(WhenCast)
def _when_cast(node: WhenCast, context: Context) -> int:
    spell = context.source.context or context
    return 0 if spell.cast_from is None else spell.bindings.get(repr(node), NOT_DONE).amount


@AMOUNTS.of(TimesActivated)
def _times_activated(node: TimesActivated, context: Context) -> int:
    activations = history.events_of(context.game, Kind.ACTIVATE)
    return sum(event.subject is context.source and event.detail is context.ability for event in activations)
