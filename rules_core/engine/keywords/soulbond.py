"""Paired creatures (702.95)."""

from rules_core.engine import at_once, layers
from rules_core.engine.dispatch import EFFECTS, SELECTORS
from rules_core.engine.effects import acting
from rules_core.engine.state import DONE, NOT_DONE, Context, Game, GameObject, Outcome, Player
from rules_core.model.keywords import Pair, PairedWith

_PAIRED = "paired"
_PAIRS = "pairs"


def _can_be_paired(creature: GameObject, player: Player) -> bool:
    return not creature.gone and creature.is_a("Creature") and creature.controller is player


@EFFECTS.of(Pair)
def _pair(node: Pair, context: Context) -> Outcome:
    game, player = context.game, context.controller
    both = (context.source, *acting.permanents(node.other, context))
    if len(both) != 2 or any(_PAIRED in each.notes or not _can_be_paired(each, player) for each in both):
        return NOT_DONE
    both[0].notes[_PAIRED], both[1].notes[_PAIRED] = both[1], both[0]
    game.notes[_PAIRS] = (*game.notes.get(_PAIRS, ()), (player, both))
    game.say(f"{both[0]} is paired with {both[1]}", "702.95a", about=both)
    game.stale = True
    layers.refresh(game)
    return DONE


@SELECTORS.of(PairedWith)
def _paired_with(node: PairedWith, context: Context) -> list[GameObject]:
    partner: GameObject | None = context.source.notes.get(_PAIRED)
    return [partner] if partner is not None and not partner.gone else []


@at_once.CHECKS.append
def _unpair(game: Game) -> None:
    for pair in game.notes.get(_PAIRS, ()):
        player, both = pair
        if pair in game.notes[_PAIRS] and not all(_can_be_paired(each, player) for each in both):
            game.notes[_PAIRS] = tuple(other for other in game.notes[_PAIRS] if other is not pair)
            for each in both:
                if not each.gone:
                    del each.notes[_PAIRED]
            game.say(f"{both[0]} and {both[1]} are no longer paired", "702.95e", about=both)
            game.stale = True
            layers.refresh(game)
