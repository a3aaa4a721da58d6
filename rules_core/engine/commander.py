"""The Commander variant (903). The tax is part of casting, and the damage is tallied where it is dealt."""

from collections.abc import Iterator

from rules_core.engine import zones
from rules_core.engine.choices import confirm
from rules_core.engine.state import Context, Event, Game, GameObject, InForce, Player
from rules_core.engine.trace import Weight
from rules_core.errors import Unsupported
from rules_core.model.cards import Card, Characteristics
from rules_core.model.continuous import INDEFINITELY, Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasStatus, OwnedBy, all_of
from rules_core.model.modifications import GoesTo
from rules_core.model.selectors import YOU
from rules_core.model.terms import Zone

LETHAL_DAMAGE = 21
IN_USE = "commanders"
_THE_RULE = Card.of(Characteristics("the Commander rule"))
_OWN_COMMANDER = all_of(HasStatus("commander"), OwnedBy(Among(YOU)))
_GOES_HOME = Replace(
    EventPattern(Kind.MOVE, _OWN_COMMANDER, destination=(Zone.HAND, Zone.LIBRARY)), GoesTo(Zone.COMMAND), optional=True
)


def damage_key(identity: int) -> tuple[str, int]:
    return ("commander damage", identity)


def most_damage(player: Player) -> int:
    """The most combat damage that any one commander has dealt to the player."""
    tallies = (n for key, n in player.notes.items() if isinstance(key, tuple) and key[0] == "commander damage")
    return max(tallies, default=0)


def designate(game: Game, card: GameObject) -> None:
    """Make the card a commander, which may go to the command zone instead of a hand or library (903.9b)."""
    game.notes[IN_USE] = True
    card.is_commander = True
    if not any(force.key == (IN_USE, card.owner) for force in game.effects):
        context = Context(game, game.new_object(_THE_RULE, card.owner, Zone.COMMAND), card.owner)
        game.effects.append(InForce(_GOES_HOME, context, 0, key=(IN_USE, card.owner), duration=INDEFINITELY))


def returns(game: Game) -> Iterator[Event]:
    """A commander newly in a graveyard or in exile may go to the command zone (903.9a)."""
    if IN_USE not in game.notes:
        return
    for card in (*game.exile, *(card for player in game.players for card in player.graveyard)):
        if card.is_commander and (offered := ("offered the command zone", card.id)) not in game.notes:
            game.notes[offered] = True
            if confirm(game, card.owner, f"whether to move {card} to the command zone"):
                text = f"{card.owner.does('move')} {card} to the command zone, after it has been in the {card.zone}"
                game.say(text, "903.9a", "704.6d", about=(card,), weight=Weight.KEY)
                yield zones.moving(game, card, Zone.COMMAND)


def color_identity(game: Game, player: Player) -> frozenset[str]:
    """Of all the player's commanders, wherever they are (903.4)."""
    shared = (*game.command, *game.battlefield, *game.stack, *game.exile)
    cards = (*shared, *player.graveyard, *player.hand, *player.library)
    commanders = [each.card for each in cards if each.is_commander and each.owner is player]
    if not commanders and player.pays_freely:
        raise Unsupported("the question doesn't say who the commander is")
    return frozenset().union(*(card.color_identity for card in commanders))
