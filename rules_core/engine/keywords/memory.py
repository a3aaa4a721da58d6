"""Questions that a keyword asks, and what a permanent remembers of them."""

from rules_core.engine import prohibitions, zones
from rules_core.engine.choices import confirm
from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, EFFECTS, SELECTORS, present, select
from rules_core.engine.effects import acting
from rules_core.engine.state import DONE, NOT_DONE, Context, Entity, Event, Outcome
from rules_core.engine.trace import listed
from rules_core.model.events import Kind
from rules_core.model.keywords import (
    Announce,
    Haunt,
    Haunted,
    HealDamage,
    NewSinceLastUpkeep,
    OfferCounters,
    OnBattlefield,
    Remember,
    Remembered,
)
from rules_core.model.selectors import THIS
from rules_core.model.terms import Step, Zone


@EFFECTS.of(Announce)
def _announce(node: Announce, context: Context) -> Outcome:
    return Outcome(acting.announce(context, node.label, context.source))


@EFFECTS.of(OfferCounters)
def _offer_counters(node: OfferCounters, context: Context) -> Outcome:
    game, entering = context.game, context.source
    adding = Event(Kind.ADD_COUNTERS, entering, context.actor, amount=1, label="+1/+1")
    agreed = prohibitions.refusal(game, adding) is None and confirm(
        game, context.actor, f"whether {entering} enters with +1/+1 counters", context=context
    )
    return Outcome(agreed, amount=int(agreed))


@EFFECTS.of(Remember)
def _remember(node: Remember, context: Context) -> Outcome:
    outcome = context.source.notes[Remember, node.name] = context.bindings.get(node.name, NOT_DONE)
    return outcome


@AMOUNTS.of(Remembered)
def _remembered(node: Remembered, context: Context) -> int:
    outcome: Outcome = context.source.notes.get((Remember, node.name), NOT_DONE)
    return outcome.amount


@EFFECTS.of(HealDamage)
def _heal(node: HealDamage, context: Context) -> Outcome:
    for permanent in acting.permanents(node.permanents, context):
        permanent.damage = 0
    return DONE


@CONDITIONS.of(OnBattlefield)
def _is_on_battlefield(node: OnBattlefield, context: Context) -> bool:
    return not context.source.gone


@CONDITIONS.of(NewSinceLastUpkeep)
def _is_new(node: NewSinceLastUpkeep, context: Context) -> bool:
    source, upkeeps = context.source, 0
    for event in reversed(context.game.history):
        if event.result is source or (event.kind is Kind.GAIN_CONTROL and event.subject is source):
            return True
        if event.kind is Kind.BEGIN_STEP and event.label == Step.UPKEEP and event.player is context.controller:
            upkeeps += 1
            if upkeeps == 2:
                return False
    return True


@EFFECTS.of(Haunt)
def _haunt(node: Haunt, context: Context) -> Outcome:
    creatures = tuple(select(node.creature, context))
    moves = [zones.moving(context.game, card, Zone.EXILE, context) for card in present(THIS, context)]
    for move in moves:
        assert move.result is not None
        move.result.notes[Haunt] = creatures
        context.game.say(f"{move.subject} haunts {listed(creatures)}", "702.55b", about=(move.result, *creatures))
    return acting.arrivals(acting.happen(context, moves, Kind.MOVE))


@SELECTORS.of(Haunted)
def _haunted(node: Haunted, context: Context) -> tuple[Entity, ...]:
    creatures: tuple[Entity, ...] = context.source.notes.get(Haunt, ())
    return creatures
