"""Playing lands (305)."""

from rules_core.engine import casting, pipeline, prohibitions, timing, zones
from rules_core.engine.casting import ways
from rules_core.engine.choices import Option, choose_one
from rules_core.engine.dispatch import amount, matches
from rules_core.engine.forces import in_force
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.state import Context, Event, Game, GameObject, InForce, Player
from rules_core.engine.trace import counted
from rules_core.errors import Illegal
from rules_core.model.casting import ExtraLands
from rules_core.model.events import Kind
from rules_core.model.terms import Zone


def play_land(game: Game, player: Player, name: str) -> GameObject:
    """The player, who has priority, plays the land card or face of that name. Illegal changes nothing."""
    cards = casting.cards_named(game, player, name)
    options = []
    for card in cards:
        for land in land_faces(game, player, card):
            if name in (land.traits.name, card.card.name):
                options += [
                    Option(land.traits.name, (card, land, permission), (card.zone, land.face, card.owner))
                    for permission in _permissions(game, player, card, land)
                ]
    if not options:
        casting.decline_if_unread(cards)
        reason = f"{player.does('have')} no {name} that can be played as a land"
        if cards and game.witness is not None and cards[0].is_a("Land"):
            why = game.witness.why_not_playable(player, cards[0])
            reason = f"nothing lets {player} play {name} from the {cards[0].zone} zone{why}"
        raise Illegal(reason, "305.1") if cards else Lacking(Lack.OBJECT, reason, "305.1")
    if why := timing.why_not_sorcery_timing(game, player):
        rule = "305.1" if game.active is player else "305.3"
        raise Illegal(f"a land can be played only in its player's main phase with an empty stack, and {why}", rule)
    options = [option for option in options if option.value[0].zone is Zone.HAND] or options
    card, land, permission = choose_one(game, player, "order", f"which {name} to play", options).value
    put_into_play(game, card, land)
    if permission is not None:
        ways.use_up(game, permission)
        ways.grant(permission.node.gains, Context(game, land, player))
    return land


def land_faces(game: Game, player: Player, card: GameObject) -> list[GameObject]:
    """The lands that the card could be played as."""
    faces = (ways.as_played(game, card, face, player, Zone.BATTLEFIELD) for face in ways.playable_faces(card))
    return [land for land in faces if land.is_a("Land")]


def _permissions(game: Game, player: Player, card: GameObject, land: GameObject) -> list[InForce | None]:
    if card.zone is Zone.HAND and card.owner is player:
        return [None]
    found = ways.permissions(game, player, card)
    usable = [each for each in found if each.node.lands and matches(each.node.quality, land, each.context)]
    return [*sorted(usable, key=lambda each: each.node.once_each_turn)]


def put_into_play(game: Game, card: GameObject, land: GameObject) -> None:
    """Play the card as that land, if its player has a land play left and nothing forbids it (305.2)."""
    player = land.controller
    if game.active is not player:
        raise Illegal(f"a land can't be played when it isn't {player.possessive} turn", "305.3")
    played = sum(e.kind is Kind.PLAY_LAND and e.turn == game.turn and e.player is player for e in game.history)
    extras = [force for force in in_force(game, ExtraLands) if matches(force.node.players, player, force.context)]
    allowed = 1 + sum(amount(force.node.count, force.context) for force in extras)
    if played >= allowed:
        reason = f"{player.does('have')} already played {counted(played, 'land')} this turn, and may play {allowed}"
        raise Illegal(reason, "305.2", "305.2b")
    event = Event(Kind.PLAY_LAND, land, player, origin=card.zone)
    if refusal := prohibitions.refusal(game, event):
        raise refusal
    game.say(f"{player.does('play')} {land}", "305.2" if played else "305.1", about=(land, player))
    move = zones.moving(game, card, Zone.BATTLEFIELD, controller=player)
    move.result, move.tags = land, frozenset({Kind.PLAY_LAND})
    pipeline.perform(game, [move, event])
