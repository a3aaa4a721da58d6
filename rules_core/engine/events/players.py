"""Life totals (119), winning and losing (104)."""

from rules_core.engine.dispatch import COMMITS
from rules_core.engine.state import Event, Game
from rules_core.engine.trace import Weight
from rules_core.model.events import Kind


@COMMITS.of(Kind.GAIN_LIFE)
def _gain_life(game: Game, event: Event) -> None:
    player = event.player
    assert player is not None
    player.life += event.amount
    text = f"{player.does('gain')} {event.amount} life, going to {player.life}"
    if "lifelink" in event.tags:
        game.say(f"{event.source} has lifelink, so {text}", "702.15b", "120.3f", about=(player, event.source))
    else:
        game.say(text, "119.3", about=(player,))


@COMMITS.of(Kind.LOSE_LIFE)
def _lose_life(game: Game, event: Event) -> None:
    player = event.player
    assert player is not None
    player.life -= event.amount
    verb, rule = ("pay", "119.4") if "payment" in event.tags else ("lose", "119.3")
    text = f"{player.does(verb)} {event.amount} life, going to {player.life}"
    game.say(text, "120.3a" if "damage" in event.tags else rule, about=(player,))


@COMMITS.of(Kind.LOSE_GAME, Kind.WIN_GAME)
def _leave_game(game: Game, event: Event) -> None:
    player = event.player
    assert player is not None
    if event.kind is Kind.WIN_GAME:
        player.won, verb, rule = True, "win", "104.2b"
    else:
        player.lost, verb, rule = True, "lose", "104.3e"
    if event.cause is not None:
        game.say(f"{player.does(verb)} the game", rule, about=(player,), weight=Weight.KEY)
