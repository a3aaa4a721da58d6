"""A picture of the board, as plain values."""

from rules_core.engine.state import Game, GameObject, Player
from rules_core.judgement import PermanentView, PlayerView
from rules_core.model.terms import COLORS, Zone

_SHOWN_ZONES = (Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND, Zone.STACK)


def board(game: Game) -> tuple[PlayerView, ...]:
    return tuple(_side(game, player) for player in game.players)


def _side(game: Game, player: Player) -> PlayerView:
    zones = {
        str(zone): tuple("" if obj.card.unknown else str(obj) for obj in game.zone(zone, player) if obj.owner is player)
        for zone in _SHOWN_ZONES
    }
    permanents = tuple(_permanent(each) for each in game.battlefield if each.controller is player)
    counters = tuple(player.counters.items())
    return PlayerView(player.name, player.life, counters, permanents, zones, len(player.library), player.lost)


def _permanent(permanent: GameObject) -> PermanentView:
    traits = permanent.traits
    return PermanentView(
        name=str(permanent),
        types=tuple(sorted(traits.types)),
        colors="".join(sorted(traits.colors, key=COLORS.index)),
        power_toughness=f"{traits.power or 0}/{traits.toughness or 0}" if "Creature" in traits.types else "",
        tapped=permanent.tapped,
        counters=tuple(permanent.counters.items()),
        damage=permanent.damage,
        attached_to=str(permanent.attached_to or ""),
        token=permanent.is_token,
    )
