"""What can be attached to what (301.5, 303.4)."""

from typing import Any

from rules_core.engine import prohibitions
from rules_core.engine.dispatch import FILTERS, matches, select
from rules_core.engine.evaluate.qualities import as_known
from rules_core.engine.state import Context, Entity, Event, Game, GameObject
from rules_core.model.abilities import Static, expanded
from rules_core.model.casting import Enchant
from rules_core.model.events import Kind
from rules_core.model.filters import Among, CouldEnchant, Related, all_of
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import Target
from rules_core.model.terms import Zone


def enchantable(aura: GameObject) -> Filter | None:
    """What all of its enchant abilities allow (702.5c); None if it has none."""
    statics = (each.effect for each in expanded(aura.traits.abilities) if isinstance(each, Static))
    hosts = [each.host for each in statics if isinstance(each, Enchant)]
    return all_of(*hosts) if hosts else None


def attached_to(game: Game, host: Entity) -> list[GameObject]:
    """Of a permanent that has gone, those that it had as it left."""
    attached: list[Any] = [obj for obj in game.battlefield if obj.attached_to is host]
    if isinstance(host, GameObject) and host.gone:
        for event in game.history[host.left_at :]:
            subject = event.subject
            if event.kind is Kind.UNATTACH and subject is host:
                attached.append(event.source)
            elif event.kind is Kind.MOVE and isinstance(subject, GameObject) and subject.attached_to is host:
                attached.append(subject)
    return attached


def of_departed(test: Filter, context: Context) -> list[tuple[GameObject, list[GameObject]]]:
    """For "attached to it", said of permanents that have left: each with what it last had attached (608.2h)."""
    if not (isinstance(test, Related) and test.relation == "attached to" and isinstance(test.other, Among)):
        return []
    hosts = (as_known(each, context) for each in select(test.other.group, context))
    if not (departed := [each for each in hosts if isinstance(each, GameObject) and each.gone]):
        return []
    targets = (part for part in walk(context.ability) if isinstance(part, Target)) if context.ability else ()
    if any(test in walk(target) for target in targets):  # A target has to fit its description now.
        return []
    return [(each, attached_to(context.game, each)) for each in departed]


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
