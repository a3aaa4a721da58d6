"""The special actions that turn a face-down permanent face up (116.2b)."""

from rules_core.engine import layers, zones
from rules_core.engine.checkpoint import hypothetically
from rules_core.engine.state import Game, GameObject
from rules_core.model.abilities import Activated, UnreadAbility, UnreadEffect, expanded
from rules_core.model.casting import TurnUp
from rules_core.model.continuous import Modify
from rules_core.model.effects import TurnOver
from rules_core.model.selectors import THIS

_KEYWORDS = ("morph", "megamorph", "disguise")


def ways_to_turn_up(game: Game, permanent: GameObject) -> list[Activated]:
    """By a morph or disguise cost that it would have face up (702.37e), or a manifested creature's mana cost."""
    hidden = permanent.card.faces[permanent.face]
    abilities = hidden.abilities
    if (Modify, None) in game.forces and any(map(hidden.has, _KEYWORDS)):
        with hypothetically(game):
            zones.show_face(permanent, permanent.face)
            game.stale = True
            layers.refresh(game)
            abilities = permanent.traits.abilities
    found: list[Activated] = [each for each in expanded(abilities) if isinstance(each, TurnUp)]
    found += [
        TurnUp((), UnreadEffect(each.text), text=each.text)
        for each in abilities
        if isinstance(each, UnreadAbility) and each.text.lower().startswith(_KEYWORDS)
    ]
    if permanent.notes.get("manifested") and "Creature" in hidden.types and hidden.mana_cost is not None:
        effect, text = TurnOver(THIS, "face up"), f"{hidden.mana_cost}: Turn this permanent face up."
        found.append(TurnUp((hidden.mana_cost,), effect, text=text, keyword="manifest", rule="701.40b"))
    return found
