"""What can be attached to what (301.5, 303.4)."""

from rules_core.engine import prohibitions
from rules_core.engine.dispatch import FILTERS, matches, select
from rules_core.engine.state import Context, Entity, Event, Game, GameObject
from rules_core.model.abilities import Static, expanded
from rules_core.model.casting import Enchant
from rules_core.model.events import Kind
from rules_core.model.filters import CouldEnchant, all_of
from rules_core.model.node import Filter
from rules_core.model.terms import Zone


def enchantable(aura: GameObject) -> Filter | None:
    """What all of its enchant abilities allow (702.5c); None if it has none."""
    statics = (each.effect for each in expanded(aura.traits.abilities) if isinstance(each, Static))
    hosts = [each.host for each in statics if isinstance(each, Enchant)]
    return all_of(*hosts) if hosts else None


def can_attach(game: Game, attachment: GameObject, host: Entity) -> bool:
    """Whether it could legally become, or stay, attached to `host`."""
    if host is attachment or (host.gone if isinstance(host, GameObject) else host.lost):
        return False
    traits = attachment.traits
    if "Battle" in traits.types or ("Creature" in traits.types and not traits.has("reconfigure")):
        return False
    context = Context(game, attachment, attachment.controller)
    if "Aura" in traits.subtypes:
        test = enchantable(attachment)
        suits = test is not None and matches(test, host, context)
    elif isinstance(host, GameObject) and host.zone is Zone.BATTLEFIELD:
        equips = "Equipment" in traits.subtypes and host.is_a("Creature")
        suits = equips or ("Fortification" in traits.subtypes and host.is_a("Land"))
    else:
        suits = False
    return suits and prohibitions.refusal(game, Event(Kind.ATTACH, host, attachment.controller, attachment)) is None


@FILTERS.of(CouldEnchant)
def _could_enchant(test: CouldEnchant, entity: Entity, context: Context) -> bool:
    """A host that has left is judged as it last existed (608.2h)."""
    if not isinstance(entity, GameObject) or (fits := enchantable(entity)) is None:
        return False
    own = Context(context.game, entity, context.controller)
    return any(
        matches(fits, host, own)
        if isinstance(host, GameObject) and host.gone
        else can_attach(context.game, entity, host)
        for host in select(test.host, context)
    )
