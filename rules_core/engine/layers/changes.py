"""What each change does to one object's characteristics."""

from collections.abc import Iterable
from dataclasses import field

from rules_core.engine.dispatch import Handlers, amount, select
from rules_core.engine.layers.granting import as_granted
from rules_core.engine.state import Context, GameObject
from rules_core.model.abilities import Ability, Activated, Keyword, Static, UnreadAbility, expanded
from rules_core.model.cards import Characteristics
from rules_core.model.changes import (
    AddTypes,
    Boost,
    EverySubtype,
    Grant,
    GrantActivatedOf,
    GrantThisAbility,
    KeepOwn,
    LoseAbilities,
    LoseKeywords,
    RemoveManaCost,
    RemoveTypes,
    SetColors,
    SetName,
    SetStats,
    SetTypes,
    SwitchStats,
    TakeChosenColor,
    TakeChosenType,
)
from rules_core.model.continuous import Modify
from rules_core.model.costs import Loyalty
from rules_core.model.node import Change, Node, node
from rules_core.model.terms import Zone
from rules_core.model.type_words import BASIC_LAND_TYPES, CARD_TYPES, SUBTYPES, SUPERTYPES

CHANGES: Handlers[type[Node], None] = Handlers()  # (change, a fresh copy of the traits to alter, context)

_SHARES_SUBTYPES_WITH = {"Kindred": "Creature", "Sorcery": "Instant"}  # 205.3k, 205.3m


@node
class Copied(Change):
    """A CopyOf with its values fixed. `flipped` is the other half of a flip card, which is copied too (707.2)."""

    values: Characteristics = field(hash=False)
    flipped: Characteristics | None = field(hash=False)


def duplicate(of: Characteristics) -> Characteristics:
    """Spelled out because `dataclasses.replace` takes five times as long."""
    return Characteristics(
        of.name, of.mana_cost, of.colors, of.supertypes, of.types, of.subtypes,
        of.abilities, of.power, of.toughness, of.loyalty, of.defense, of.land_abilities_lost,
    )  # fmt: skip


def copy_values(original: GameObject, exceptions: Iterable[Change], context: Context) -> Characteristics:
    """The copiable values of `original`, with the exceptions made part of them (707.2, 707.9)."""
    values = original.printed
    if original.zone is Zone.BATTLEFIELD and original.context is not None and "bestow" in original.context.paid:
        values = values if original.face_down else original.card.faces[original.face]  # Being an Aura isn't copied.
    return with_exceptions(original.copiable or values, exceptions, context)


def with_exceptions(values: Characteristics, exceptions: Iterable[Change], context: Context) -> Characteristics:
    for change in exceptions:
        values = duplicate(values)
        if isinstance(change, SetStats | SetColors | SetTypes) and not getattr(change, "added", False):
            overridden = EverySubtype if isinstance(change, SetTypes) else type(change)
            values.abilities = tuple(each for each in values.abilities if not _defines(each, overridden))  # 707.9d
        CHANGES[type(change)](change, values, context)
    return values


def _defines(ability: Ability, change: type[Change]) -> bool:
    return any(
        isinstance(part, Static)
        and part.defines
        and isinstance(part.effect, Modify)
        and any(isinstance(each, change) for each in part.effect.changes)
        for part in expanded((ability,))
    )


def _subtypes_of(card_type: str) -> frozenset[str]:
    return SUBTYPES.get(_SHARES_SUBTYPES_WITH.get(card_type, card_type), frozenset())


def _add_subtypes(traits: Characteristics, names: Iterable[str]) -> None:
    """An object can't gain a subtype that goes with none of its types (205.3d)."""
    traits.subtypes |= {name for name in names if any(name in _subtypes_of(kind) for kind in traits.types)}


def _keep_types(traits: Characteristics, types: frozenset[str]) -> None:
    """The subtypes of a lost card type go with it (205.1a)."""
    lost, traits.types = traits.types - types, types
    if lost:
        had, traits.subtypes = traits.subtypes, frozenset()
        _add_subtypes(traits, had)


@CHANGES.of(AddTypes)
def _add_types(change: AddTypes, traits: Characteristics, context: Context) -> None:
    traits.supertypes |= {name for name in change.names if name in SUPERTYPES}
    traits.types |= {name for name in change.names if name in CARD_TYPES}
    _add_subtypes(traits, change.names)


@CHANGES.of(SetTypes)
def _set_types(change: SetTypes, traits: Characteristics, context: Context) -> None:
    if types := frozenset(name for name in change.names if name in CARD_TYPES):
        _keep_types(traits, types | (traits.types & {"Instant", "Sorcery"}))
    for kind in traits.types:
        if not _subtypes_of(kind).isdisjoint(change.names):
            traits.subtypes -= _subtypes_of(kind)
    if "Land" in traits.types and sets_land_type(change):
        traits.abilities = ()
    _add_types(AddTypes(change.names), traits, context)


def sets_land_type(change: Change) -> bool:
    """Such a change also removes the abilities in the land's text (305.7)."""
    return type(change) is SetTypes and any(name in BASIC_LAND_TYPES for name in change.names)


@CHANGES.of(RemoveTypes)
def _remove_types(change: RemoveTypes, traits: Characteristics, context: Context) -> None:
    traits.supertypes = traits.supertypes.difference(change.names)
    traits.subtypes = traits.subtypes.difference(change.names)
    _keep_types(traits, traits.types.difference(change.names))


@CHANGES.of(EverySubtype)
def _every_subtype(change: EverySubtype, traits: Characteristics, context: Context) -> None:
    subtypes = _subtypes_of(change.of)
    if change.lost:
        traits.subtypes -= subtypes
    elif any(_subtypes_of(kind) is subtypes for kind in traits.types):
        traits.subtypes |= subtypes


@CHANGES.of(SetName)
def _set_name(change: SetName, traits: Characteristics, context: Context) -> None:
    traits.name = change.name


@CHANGES.of(KeepOwn)
def _keep_own(change: KeepOwn, traits: Characteristics, context: Context) -> None:
    own = getattr(context.source.printed, change.characteristic)
    if change.characteristic == "abilities":
        own = (*traits.abilities, *(each for each in own if each is not context.ability))
    setattr(traits, change.characteristic, own)


@CHANGES.of(RemoveManaCost)
def _remove_mana_cost(change: RemoveManaCost, traits: Characteristics, context: Context) -> None:
    traits.mana_cost = None


@CHANGES.of(SetColors)
def _set_colors(change: SetColors, traits: Characteristics, context: Context) -> None:
    traits.colors = traits.colors | change.colors if change.added else change.colors


def as_chosen(change: TakeChosenColor | TakeChosenType, context: Context) -> Change | None:
    """The plain change for what was chosen. None if nothing was (607.5a)."""
    notes = context.source.notes
    if isinstance(change, TakeChosenColor):
        color = notes.get(("chosen", "color"))
        return None if color is None else SetColors(frozenset({color}), change.added)
    kinds = ("creature type", "land type", "card type") if change.what == "type" else (change.what,)
    names = tuple(notes["chosen", kind] for kind in kinds if ("chosen", kind) in notes)
    return None if not names else AddTypes(names) if change.added else SetTypes(names)


@CHANGES.of(TakeChosenColor, TakeChosenType)
def _take_chosen(change: TakeChosenColor | TakeChosenType, traits: Characteristics, context: Context) -> None:
    if plain := as_chosen(change, context):
        CHANGES[type(plain)](plain, traits, context)


@CHANGES.of(GrantThisAbility)
def _grant_this_ability(change: GrantThisAbility, traits: Characteristics, context: Context) -> None:
    traits.abilities += () if context.ability is None else (context.ability,)


@CHANGES.of(GrantActivatedOf)
def _grant_activated(change: GrantActivatedOf, traits: Characteristics, context: Context) -> None:
    for model in select(change.models, context):
        if isinstance(model, GameObject):
            traits.abilities += tuple(
                each
                for each in expanded(model.traits.abilities)
                if (isinstance(each, Activated) and (not change.loyalty or Loyalty in map(type, each.costs)))
                or (isinstance(each, UnreadAbility) and each.activated)
            )


@CHANGES.of(Grant)
def _grant(change: Grant, traits: Characteristics, context: Context) -> None:
    traits.abilities += as_granted(change.abilities, context.source)


@CHANGES.of(LoseAbilities)
def _lose_abilities(change: LoseAbilities, traits: Characteristics, context: Context) -> None:
    lost = change.abilities or (context.ability,)
    traits.abilities = tuple(each for each in traits.abilities if each not in lost)


@CHANGES.of(LoseKeywords)
def _lose_keywords(change: LoseKeywords, traits: Characteristics, context: Context) -> None:
    traits.abilities = tuple(a for a in traits.abilities if type(a) is not Keyword or a.name not in change.names)


@CHANGES.of(SetStats)
def _set_stats(change: SetStats, traits: Characteristics, context: Context) -> None:
    if change.power is not None:
        traits.power = amount(change.power, context)
    if change.toughness is not None:
        traits.toughness = amount(change.toughness, context)


@CHANGES.of(Boost)
def _boost(change: Boost, traits: Characteristics, context: Context) -> None:
    if "Creature" in traits.types:
        _keep_base_power(traits)
        traits.power = (traits.power or 0) + amount(change.power, context)
        traits.toughness = (traits.toughness or 0) + amount(change.toughness, context)


@CHANGES.of(SwitchStats)
def _switch(change: SwitchStats, traits: Characteristics, context: Context) -> None:
    _keep_base_power(traits)
    traits.power, traits.toughness = traits.toughness, traits.power


def _keep_base_power(traits: Characteristics) -> None:
    """Its power before layer 7c."""
    if traits.base_power is None:
        traits.base_power = traits.power
