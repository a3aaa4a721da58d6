"""Tests of what abilities an object has, and of a commander's colour identity."""

from rules_core.engine import activation, commander, mana
from rules_core.engine.dispatch import AMOUNTS, FILTERS
from rules_core.engine.evaluate.qualities import traits_of
from rules_core.engine.state import Context, Entity, GameObject
from rules_core.model.abilities import Activated, expanded
from rules_core.model.amounts import CommanderColorCount
from rules_core.model.casting import SpecialAction
from rules_core.model.filters import HasAbility, InCommandersIdentity


@FILTERS.of(HasAbility)
def _has_ability(test: HasAbility, entity: Entity, context: Context) -> bool:
    if not isinstance(entity, GameObject):
        return False
    printed = (each for each in expanded(traits_of(entity).abilities) if isinstance(each, Activated))
    abilities = [*printed, *activation.activatable(context.game, entity)]
    for ability in abilities if test.sort != "activated" else ():
        if problem := mana.unread_source(entity, ability):
            raise problem
    sorts = (
        "mana" if mana.is_mana_ability(each) else "nonmana" for each in abilities if not isinstance(each, SpecialAction)
    )
    return any(test.sort in ("activated", sort) for sort in sorts)


@FILTERS.of(InCommandersIdentity)
def _in_identity(test: InCommandersIdentity, entity: Entity, context: Context) -> bool:
    identity = commander.color_identity(context.game, context.controller)
    return any((color in identity) != test.outside for color in traits_of(entity).colors)


@AMOUNTS.of(CommanderColorCount)
def _identity_size(node: CommanderColorCount, context: Context) -> int:
    return len(commander.color_identity(context.game, context.controller))
