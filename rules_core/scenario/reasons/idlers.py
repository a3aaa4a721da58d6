"""Cards that a question names and that take no part in play. A "no" may only mean that their use was missed."""

from collections.abc import Sequence

from rules_core.engine.mana import is_mana_ability
from rules_core.engine.state import Game, GameObject
from rules_core.engine.trace import Note
from rules_core.engine.witness.failures import is_described
from rules_core.model.abilities import Activated, Keyword
from rules_core.model.terms import Zone
from rules_core.scenario.explain import parties
from rules_core.scenario.finding import Finding
from rules_core.scenario.reasons.causes import has_appeared


def any_idle(game: Game, finding: Finding, told: Sequence[Note]) -> bool:
    """Whether a card that does nothing until it is used is never used, and no step is about it."""
    held = (card for player in game.players for card in player.hand if not has_appeared(card, game))
    tools = [each for each in (*held, *game.battlefield) if _waits_to_be_used(each, game)]
    if not tools:
        return False
    heard = parties(finding.about) | parties(
        each for note in (*game.trace, *finding.notes, *told) for each in note.about
    )
    heard |= parties(each for event in game.history for each in (event.subject, event.source))
    return any(each.identity not in heard and str(each) not in finding.sentence for each in tools)


def _waits_to_be_used(obj: GameObject, game: Game) -> bool:
    if obj.card.unknown or obj.is_token or is_described(obj, game):
        return False
    if obj.zone is Zone.HAND:
        return not obj.is_a("Land") and any(not isinstance(each, Keyword) for each in obj.printed.abilities)
    if "Equipment" in obj.traits.subtypes:
        return obj.attached_to is None
    own = [each for each in obj.traits.abilities if not isinstance(each, Keyword) and not is_mana_ability(each)]
    return bool(own) and all(isinstance(each, Activated) for each in own)
