"""Choices that later text refers back to (607.2d, 608.2d)."""

from collections import Counter

from rules_core.engine.choices import Option, choose_one
from rules_core.engine.dispatch import EFFECTS, SELECTORS, amount, matches, present
from rules_core.engine.effects import acting
from rules_core.engine.state import DONE, Context, Game, GameObject, Outcome, Player
from rules_core.model.actions import MOST_VOTED, ChooseNumber, ChooseValue, InTurnFrom, Vote, VoteForObjects
from rules_core.model.selectors import Each
from rules_core.model.terms import COLOR_NAMES, Zone

_NO_SUCH_CARD = "a card that isn't in this game"


def _objects(game: Game) -> list[GameObject]:
    """One object for each different card in the game."""
    objects = [*game.battlefield, *game.phased_out, *game.stack, *game.exile, *game.command]
    objects += [card for player in game.players for card in (*player.hand, *player.graveyard, *player.library)]
    return list({obj.card: obj for obj in objects if obj.ability is None}.values())


def _options(node: ChooseValue, context: Context) -> list[Option[str]]:
    """Creature types that nothing in the game has or mentions are interchangeable."""
    objects = _objects(context.game)
    if node.among is not None:
        cards = (context.game.new_object(obj.card, obj.owner, Zone.HAND) for obj in objects if not obj.is_token)
        named = (face.name for card in cards if matches(node.among, card, context) for face in card.card.faces)
        names = dict.fromkeys((*named, _NO_SUCH_CARD))
        return [Option(name, name) for name in names]
    if node.what != "creature type":
        return [Option(COLOR_NAMES.get(each, each), each) for each in node.options]
    faces = (face for obj in objects for face in obj.card.faces)
    words = " ".join(word for face in faces for word in (*face.subtypes, *(a.text for a in face.abilities)))
    # Without its ending, a type is also found in its irregular plural.
    return [Option(each, each, each if each[: max(len(each) - 2, 2)] in words else "") for each in node.options]


@EFFECTS.of(ChooseValue)
def _choose_value(node: ChooseValue, context: Context) -> Outcome:
    game, source, player = context.game, context.source, acting.sole_actor(context)
    option = choose_one(game, player, "picks", f"the {node.what} for {source}", _options(node, context), context)
    source.notes["chosen", node.what] = option.value
    game.stale = True
    game.say(f"{player.does('choose')} {option.name} for {source}", "607.2d", about=(source,))
    return DONE


@EFFECTS.of(ChooseNumber)
def _choose_number(node: ChooseNumber, context: Context) -> Outcome:
    player = acting.sole_actor(context)
    number = context.source.notes["chosen", "number"] = amount(node.number, context)
    context.game.stale = True
    context.game.say(f"{player.does('choose')} {number} for {context.source}", "607.2d", about=(context.source,))
    return Outcome(amount=number)


@EFFECTS.of(Vote)
def _vote(node: Vote, context: Context) -> Outcome:
    game, votes = context.game, []
    for player in game.in_turn_order(context.controller):
        votes.append(choose_one(game, player, "picks", f"how to vote for {context.source}", node.options, context))
        game.say(f"{player.does('vote')} for {votes[-1]}", "701.38a", about=(player,))
    context.bindings[Vote.tally("all")] = Outcome(amount=len(votes))
    for option in node.options:
        context.bindings[Vote.tally(option)] = Outcome(amount=votes.count(option))
    return DONE


@SELECTORS.of(InTurnFrom)
def _in_turn_from(node: InTurnFrom, context: Context) -> list[Player]:
    return [player for first in acting.players(node.first, context) for player in context.game.in_turn_order(first)]


@EFFECTS.of(VoteForObjects)
def _vote_for_objects(node: VoteForObjects, context: Context) -> Outcome:
    game, votes = context.game, Counter[GameObject]()
    candidates = present(Each(node.candidates), context)
    for player in game.in_turn_order(context.controller) if candidates else ():
        vote = choose_one(game, player, "picks", f"how to vote for {context.source}", candidates, context)
        game.say(
            f"{player.does('vote')} for {vote}, which doesn't target it", "701.38a", "115.10a", about=(player, vote)
        )
        votes[vote] += 1
    leaders = tuple(each for each, count in votes.items() if count == max(votes.values()))
    context.bindings[MOST_VOTED.name] = Outcome(entities=leaders)
    return DONE
