"""Rules that a player may expect to matter to the objects asked about, and that play had no cause to mention."""

from collections.abc import Iterator

from rules_core.engine import prohibitions
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Event, Game, GameObject, Player
from rules_core.engine.trace import Note
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Happened, note
from rules_core.scenario.questions.parties import Party

_HARMS = (Kind.DAMAGE, Kind.LOSE_LIFE, Kind.DISCARD, Kind.SACRIFICE, Kind.MILL)
_AGAINST_TARGETING = {"hexproof": "702.11b", "shroud": "702.18a", "ward": "702.21a", "protection": "702.16b"}


def surprises(parties: tuple[Party, ...], game: Game) -> tuple[Note, ...]:
    of_players = (each for player in game.players for each in _untargeted_player(player, game))
    return tuple(dict.fromkeys((*of_players, *(each for party in parties for each in _about(party, game)))))


def _untargeted_player(player: Player, game: Game) -> Iterator[Note]:
    for event in game.history:
        cause = event.cause
        hit = event.kind in _HARMS and player in (
            event.subject,
            event.player if event.kind is not Kind.DAMAGE else None,
        )
        if not hit or cause is None or cause.on_stack is None or any(player in each for each in cause.targets.values()):
            continue
        if refusal := prohibitions.refusal(game, Event(Kind.TARGET, player, cause.controller, cause.on_stack)):
            shield = refusal.reason.partition("because ")[2]
            text = f"{cause.on_stack} doesn't target {player}, so it makes no difference that {shield}"
            yield note(game, text, "115.10a", *refusal.rules, about=(player,))


def _about(party: Party, game: Game) -> Iterator[Note]:
    moves = Happened(Kind.MOVE, party).events(game)
    for event in (*moves, *Happened(Kind.DAMAGE, party).events(game)):
        obj, cause = event.subject, event.cause
        if not isinstance(obj, GameObject) or cause is None or COST in event.tags:
            continue
        if obj.zone is Zone.LIBRARY and obj.card.layout == "flip":
            yield note(game, f"off the battlefield, {obj} has only the characteristics of its unflipped half", "710.2")
        elif obj.zone is Zone.BATTLEFIELD and cause.source is not obj and event.destination is not Zone.BATTLEFIELD:
            if event.kind is Kind.MOVE and obj.traits.has("indestructible"):
                text = f"{cause.source} doesn't destroy {obj}, so indestructible doesn't stop it"
                yield note(game, text, "702.12b", "701.8b", about=(obj,))
            aimed = any(obj in targets for targets in cause.targets.values())
            for keyword, rule in _AGAINST_TARGETING.items():
                if obj.traits.has(keyword) and not aimed and (keyword != "protection" or event.kind is Kind.MOVE):
                    text = f"{cause.source} doesn't target {obj}, so {keyword} doesn't stop it"
                    yield note(game, text, rule, "115.10a", about=(obj,))
