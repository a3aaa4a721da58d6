"""Spells that differ from their card because of how they are cast."""

from dataclasses import replace

from rules_core.engine import targeting, zones
from rules_core.engine.dispatch import Handlers
from rules_core.engine.state import GameObject
from rules_core.model.abilities import Ability, Keyword, SpellAbility, Static
from rules_core.model.cards import Characteristics
from rules_core.model.casting import AlternativeCost, Enchant
from rules_core.model.filters import HasType, InZone, all_of
from rules_core.model.flow import Let
from rules_core.model.mana import ManaCost
from rules_core.model.node import Node, map_children, walk
from rules_core.model.selectors import Each, Ref, Target, Targeted
from rules_core.model.terms import Zone

FORMS: Handlers[str, None] = Handlers()  # (spell, alternative cost)

_SLOTS_PER_TEXT = 1000
_ENCHANT_CREATURE = Keyword("enchant", (Static(Enchant(all_of(HasType("Creature"), InZone(Zone.BATTLEFIELD)))),))


@FORMS.of("face down")
def _face_down(spell: GameObject, cost: AlternativeCost) -> None:
    zones.hide_face(spell, replace(zones.FACE_DOWN, abilities=cost.abilities))


@FORMS.of("transformed")
def _transformed(spell: GameObject, cost: AlternativeCost) -> None:
    zones.show_face(spell, len(spell.card.faces) - 1)


@FORMS.of("bestowed")
def _bestowed(spell: GameObject, cost: AlternativeCost) -> None:
    """702.103b."""
    abilities = (*spell.printed.abilities, _ENCHANT_CREATURE)
    types, subtypes = frozenset({"Enchantment"}), frozenset({"Aura"})
    aura = replace(spell.printed, types=types, subtypes=subtypes, abilities=abilities, power=None, toughness=None)
    spell.printed = spell.traits = aura


@FORMS.of("prototyped")
def _prototyped(spell: GameObject, cost: AlternativeCost) -> None:
    """718.3b."""
    mana = cost.costs[0]
    assert isinstance(mana, ManaCost)
    assert cost.size is not None
    power, toughness = cost.size
    small = replace(spell.printed, mana_cost=mana, colors=mana.colors, power=power, toughness=toughness)
    spell.printed = spell.traits = small


@FORMS.of("overloaded")
def _overloaded(spell: GameObject, cost: AlternativeCost) -> None:
    abilities = tuple(_with_each(each) if isinstance(each, SpellAbility) else each for each in spell.printed.abilities)
    spell.printed = spell.traits = replace(spell.printed, abilities=abilities)


def _with_each(ability: SpellAbility) -> SpellAbility:
    """ "Target" becomes "each" (702.96a)."""

    def untargeted(part: Node) -> Node:
        return Ref(f"each {part.slot}") if isinstance(part, Target | Targeted) else map_children(part, untargeted)

    effect = map_children(ability, untargeted).effect
    for target in {part.slot: part for part in walk(ability, skip=Ability) if isinstance(part, Target)}.values():
        effect = Let(f"each {target.slot}", Each(target.filter), effect)
    return replace(ability, effect=effect)


@FORMS.of("fused")
def _fused(spell: GameObject, cost: AlternativeCost) -> None:
    """702.102b."""
    left, right = spell.card.faces
    spell.face, spell.printed = 0, replace(spell.card.default, abilities=left.abilities)
    add_instructions(spell, right)


def add_instructions(spell: GameObject, other: Characteristics) -> None:
    """The spell follows the other card's instructions after its own, with separate targets."""
    offset = _SLOTS_PER_TEXT * len(spell.printed.abilities)
    added = tuple(
        replace(each, effect=targeting.shifted(each.effect, offset))
        for each in other.abilities
        if isinstance(each, SpellAbility)
    )
    spell.printed = spell.traits = replace(spell.printed, abilities=spell.printed.abilities + added)
