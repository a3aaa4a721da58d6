"""Coin flips (705), dice (706) and clashes (701.30). Every result is explored."""

from rules_core.engine import zones
from rules_core.engine.choices import choose_one, choose_some
from rules_core.engine.dispatch import EFFECTS, amount
from rules_core.engine.effects import acting
from rules_core.engine.state import Context, Outcome
from rules_core.model.actions import Clash, FlipCoin, RollDie
from rules_core.model.amounts import Stat
from rules_core.model.selectors import CANDIDATE


@EFFECTS.of(FlipCoin)
def _flip(node: FlipCoin, context: Context) -> Outcome:
    game, player, wins = context.game, acting.sole_actor(context), 0
    for _ in range(acting.size(node.count, context)):
        acting.amended_count(context, "flip a coin", 1)  # Either result can still come of several coins.
        acting.announce(context, "flip a coin")
        result = choose_one(game, None, "chance", "the result of the coin flip", ("win", "lose"))
        game.say(f"{player.does(result)} the coin flip", "705.2", about=(player,))
        acting.announce(context, f"{result} a flip")
        wins += result == "win"
    return Outcome(amount=wins)


@EFFECTS.of(RollDie)
def _roll(node: RollDie, context: Context) -> Outcome:
    game, player = context.game, acting.sole_actor(context)
    acting.amended_count(context, "roll", 1)  # Any result can still come of several dice.
    result = choose_one(game, None, "chance", "the result of the die roll", range(1, node.sides + 1))
    game.say(f"{player.does('roll')} a {result}", "706.2", about=(player,))
    acting.announce(context, "roll a die", None, result)
    return Outcome(amount=result)


@EFFECTS.of(Clash)
def _clash(node: Clash, context: Context) -> Outcome:
    game, player = context.game, acting.sole_actor(context)
    rival = choose_one(game, player, "picks", "the opponent to clash with", game.opponents(player), context)
    values = {player: -1, rival: -1}
    for each in (each for each in game.in_turn_order() if each in values):
        for card in zones.top_cards(game, each, 1):
            values[each] = amount(Stat("mana value", CANDIDATE), context.but(candidate=card))
            game.say(f"{each.does('reveal')} {card} for the clash", "701.30a", about=(each,))
            if choose_some(game, each, "picks", "whether to put the card on the bottom", [card], 0, 1):
                each.library.append(each.library.pop(0))
    for each, other in ((player, rival), (rival, player)):
        acting.announce(context.but(actors=(each,)), "clash", None, int(values[each] > values[other]))
    won = values[player] > values[rival]
    game.say(f"""{player.does("win") if won else player.does("don't") + " win"} the clash""", "701.30d")
    return Outcome(amount=int(won))
