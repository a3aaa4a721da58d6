"""Losing all abilities: apart from the other changes because it needs the rules of mana, which need the layers."""

from rules_core.engine import mana
from rules_core.engine.layers.changes import CHANGES
from rules_core.engine.state import Context
from rules_core.model.cards import Characteristics
from rules_core.model.changes import LoseAllAbilities


@CHANGES.of(LoseAllAbilities)
def _lose_all_abilities(change: LoseAllAbilities, traits: Characteristics, context: Context) -> None:
    if change.except_mana:
        traits.abilities = tuple(filter(mana.is_mana_ability, traits.abilities))
    else:
        traits.abilities, traits.land_abilities_lost = (), True
