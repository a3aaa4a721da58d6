"""Effects that loosen the usual limits on activating abilities and paying costs."""

from rules_core.engine.dispatch import EFFECTS, matches
from rules_core.engine.forces import in_force
from rules_core.engine.state import DONE, Context, Game, GameObject, Outcome, Player
from rules_core.model.casting import LifeForMana, MoreLoyaltyUses, ResolvesRegardless
from rules_core.model.mana import ManaCost


def loyalty_uses(game: Game, permanent: GameObject) -> int:
    """How many times the permanent's loyalty abilities can be activated this turn (606.3)."""
    forces = in_force(game, MoreLoyaltyUses)
    added = [each.node.added for each in forces if matches(each.node.permanents, permanent, each.context)]
    return (1 if all(added) else 2) + sum(added)


def with_life_options(game: Game, player: Player, cost: ManaCost) -> ManaCost:
    """The cost, with each symbol that the player may pay with life written as Phyrexian mana."""
    payable = [each.node.symbol for each in in_force(game, LifeForMana) if each.context.controller is player]
    return ManaCost(cost.generic, tuple(f"{each}/P" if each in payable else each for each in cost.symbols))


@EFFECTS.of(ResolvesRegardless)
def _nothing(node: ResolvesRegardless, context: Context) -> Outcome:
    return DONE
