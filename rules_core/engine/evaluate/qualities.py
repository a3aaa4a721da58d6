"""Reading an object's characteristics."""

from collections.abc import Callable, Collection, Hashable

from rules_core.engine.dispatch import can_follow
from rules_core.engine.state import Context, Entity, GameObject
from rules_core.errors import Unsupported
from rules_core.model.cards import Characteristics
from rules_core.model.terms import Zone
from rules_core.model.type_words import BASIC_LAND_TYPES, PERMANENT_TYPES, SUBTYPES

_NONE = Characteristics()


def traits_of(entity: Entity) -> Characteristics:
    """A player has no characteristics. Those of a card that the question doesn't name can't be relied on."""
    if not isinstance(entity, GameObject):
        return _NONE
    if entity.card.unknown and not entity.face_down:
        raise Unsupported(
            f"it depends on a card in {entity.owner.possessive} {entity.zone} that the question doesn't name"
        )
    return entity.traits


def mana_value(obj: GameObject) -> int:
    """X counts only on the stack (202.3e), and a transformed card has its front face's mana value (712.8e)."""
    cost = traits_of(obj).mana_cost
    if obj.face and obj.card.layout in ("transform", "meld") and obj.copiable is None and not obj.face_down:
        cost = obj.card.faces[0].mana_cost
    x = obj.context.x if obj.zone is Zone.STACK and obj.context else 0
    return cost.value(x) if cost else 0


_QUALITIES: dict[str, Callable[[Characteristics], Collection[Hashable]]] = {
    "name": lambda traits: traits.names,
    "color": lambda traits: traits.colors,
    "card type": lambda traits: traits.types,
    "permanent type": lambda traits: traits.types & PERMANENT_TYPES,
    "creature type": lambda traits: traits.subtypes & SUBTYPES["Creature"],
    "land type": lambda traits: traits.subtypes & SUBTYPES["Land"],
    "basic land type": lambda traits: traits.subtypes.intersection(BASIC_LAND_TYPES),
    "kind": lambda traits: ("land" if "Land" in traits.types else "nonland",),
    "mana cost": lambda traits: () if traits.mana_cost is None else (traits.mana_cost,),
    "power": lambda traits: () if traits.power is None else (traits.power,),
}


def values_of(quality: str, entity: Entity) -> Collection[Hashable]:
    if quality == "mana value":
        return (mana_value(entity),) if isinstance(entity, GameObject) else ()
    if quality == "parity":
        return (("even", "odd")[mana_value(entity) % 2],) if isinstance(entity, GameObject) else ()
    if quality == "counter":
        return [kind for kind, count in entity.counters.items() if count]
    if quality in ("owner", "controller"):
        return (getattr(entity, quality),) if isinstance(entity, GameObject) else ()
    return _QUALITIES[quality](traits_of(entity))


def as_known(entity: Entity, context: Context) -> Entity:
    """The object whose information the ability uses (608.2h).

    That is the object as it last existed on the battlefield or stack, unless this ability has put it back there.
    """
    known = later = entity
    while isinstance(later, GameObject) and later.successor is not None and can_follow(later, context):
        by_this_ability, later = later.moved_by is context.root, later.successor
        if later.zone is Zone.BATTLEFIELD and by_this_ability:
            known = later
    return known
