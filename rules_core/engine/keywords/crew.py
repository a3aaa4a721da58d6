"""Crewing Vehicles and saddling Mounts (702.122, 702.171)."""

from rules_core.engine import layers, pipeline, prohibitions
from rules_core.engine.choices import choose_some
from rules_core.engine.dispatch import EFFECTS, POSSIBLE, SELECTORS, STEP_ACTIONS, amount
from rules_core.engine.forces import in_force
from rules_core.engine.state import Context, Event, Game, GameObject, Outcome
from rules_core.engine.trace import listed
from rules_core.model.events import Kind
from rules_core.model.keywords import CrewsAs, TapForPower, TappedFor
from rules_core.model.terms import Step


def _helping(node: TapForPower, creature: GameObject, context: Context) -> Event:
    return Event(Kind.ACTION, creature, context.actor, context.source, label=node.purpose, cause=context)


def _powers(node: TapForPower, context: Context) -> dict[GameObject, int]:
    """Each creature that could be tapped, and what it counts for."""
    game = context.game
    powers = {
        each: each.traits.power or 0
        for each in game.battlefield
        if each.is_a("Creature")
        and each.controller is context.actor
        and not each.tapped
        and each is not context.source
        and prohibitions.refusal(game, _helping(node, each, context)) is None
    }
    for force in in_force(game, CrewsAs):
        if force.context.source in powers and node.purpose in force.node.purposes:
            powers[force.context.source] = amount(force.node.power, force.context)
    return powers


@POSSIBLE.of(TapForPower)
def _has_the_power(node: TapForPower, context: Context) -> bool:
    return sum(max(power, 0) for power in _powers(node, context).values()) >= node.power


@EFFECTS.of(TapForPower)
def _tap_for_power(node: TapForPower, context: Context) -> Outcome:
    game, player, powers = context.game, context.actor, _powers(node, context)
    tapped = choose_some(
        game,
        player,
        "picks",
        f"the creatures that {node.purpose} {context.source}",
        list(powers),
        0,
        len(powers),
        valid=lambda chosen: sum(powers[each] for each in chosen) >= node.power,
        context=context,
    )
    text = f"{player.does('tap')} {listed(tapped) or 'nothing'} to {node.purpose} {context.source}"
    game.say(text, "702.122a" if node.purpose == "crew" else "702.171a", about=(context.source, *tapped))
    taps = [Event(Kind.TAP, each, player, context.source, cause=context) for each in tapped]
    pipeline.perform(game, [*taps, *(_helping(node, each, context) for each in tapped)])
    return Outcome(True, tapped, len(tapped))


@SELECTORS.of(TappedFor)
def _tapped_for(node: TappedFor, context: Context) -> list[GameObject]:
    game = context.game
    helped = (e for e in game.history if e.label == node.purpose and e.source is context.source and e.turn == game.turn)
    return list(dict.fromkeys(event.subject for event in helped if isinstance(event.subject, GameObject)))


def _unsaddle(game: Game) -> None:
    """702.171b."""
    if game.step is Step.CLEANUP and [each for each in game.battlefield if each.notes.pop("saddled", None)]:
        game.stale = True
        layers.refresh(game)


STEP_ACTIONS.append(_unsaddle)
