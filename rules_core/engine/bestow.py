"""When a bestowed Aura stops being one (702.103e, 702.103f)."""

from rules_core.engine import attachment, layers, zones
from rules_core.engine.dispatch import STATE_BASED_ACTIONS
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Weight
from rules_core.model.terms import Zone


def is_bestowed(obj: GameObject) -> bool:
    return obj.context is not None and "bestow" in obj.context.paid and "Aura" in obj.printed.subtypes


def cease(game: Game, obj: GameObject) -> bool:
    """Make a bestowed Aura, spell or permanent, a creature again. False if it isn't one."""
    if not is_bestowed(obj):
        return False
    text = f"{obj} has nothing legal to enchant, so it stops being an Aura and is a creature"
    game.say(text, "702.103e" if obj.zone is Zone.STACK else "702.103f", about=(obj,), weight=Weight.KEY)
    zones.show_face(obj, obj.face)
    obj.attached_to, game.stale = None, True
    layers.refresh(game)
    return True


@STATE_BASED_ACTIONS.append
def _unattached_bestowed_auras(game: Game) -> list[Event]:
    for obj in game.battlefield:
        if is_bestowed(obj) and (obj.attached_to is None or not attachment.can_attach(game, obj, obj.attached_to)):
            cease(game, obj)
    return []
