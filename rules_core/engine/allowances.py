"""Effects that loosen the usual limits on playing cards, activating abilities, paying costs and bearing damage."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules_core.engine.dispatch import EFFECTS, matches
from rules_core.engine.forces import in_force
from rules_core.engine.state import DONE, Context, Game, GameObject, Outcome, Player
from rules_core.model.casting import AsThoughYours, LifeForMana, MoreLoyaltyUses, ResolvesRegardless
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone
from rules_core.model.turn_rules import KeepsDamage, LethalByPower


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


@contextmanager
def as_though_theirs(game: Game, player: Player, card: GameObject) -> Iterator[None]:
    """While asking whether the player may play the card, it is in their graveyard if an effect says so (609.4a)."""
    owner, forces = card.owner, in_force(game, AsThoughYours)
    if card.zone is Zone.GRAVEYARD and any(each.context.controller is player for each in forces):
        card.owner = player
    try:
        yield
    finally:
        card.owner = owner


def lethal_damage(game: Game, creature: GameObject) -> int:
    """How much marked damage is lethal to it (120.6)."""
    if any(matches(each.node.creatures, creature, each.context) for each in in_force(game, LethalByPower)):
        return max(creature.traits.power or 0, 0)
    return creature.traits.toughness or 0


def keeps_damage(game: Game, permanent: GameObject) -> bool:
    return any(matches(each.node.permanents, permanent, each.context) for each in in_force(game, KeepsDamage))
