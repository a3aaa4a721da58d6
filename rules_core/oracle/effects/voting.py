"""Players who act one after another: votes (701.38), "starting with you" and villainous choices (701.55)."""

from rules_core.model.actions import MOST_VOTED, InTurnFrom, Vote, VoteForObjects
from rules_core.model.amounts import Arithmetic, Tally
from rules_core.model.conditions import Compare
from rules_core.model.flow import By, Either, ForEach, Steps
from rules_core.model.node import Condition, Count, Effect, Filter
from rules_core.model.selectors import YOU, Ref
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.pronouns import THAT_PLAYER
from rules_core.oracle.syntax import oracle

_PLAYER = Ref("each")

oracle.token("ballot", lambda token: token if token.isalpha() and len(token) > 2 else None)


@oracle.rule("core", "starting with you , each player votes for <first:ballot> or <second:ballot>")
def _vote(first: str, second: str) -> Effect:
    return Vote((first, second))


@oracle.rule("fact", "<ballot> gets more votes [tie=(or the vote is tied)]")
def _wins_vote(ballot: str, tie: str = "") -> Condition:
    return Compare(Arithmetic("*", 2, Tally(Vote.tally(ballot))), ">=" if tie else ">", Tally(Vote.tally("all")))


@oracle.rule("per", "<ballot> vote+s")
def _votes(ballot: str) -> Count:
    return Tally(Vote.tally(ballot))


@oracle.rule("core", "starting with you , each player <acts:their_acts>")
def _one_after_another(acts: Effect) -> Effect:
    return ForEach(
        InTurnFrom(YOU), _PLAYER.name, By(_PLAYER, replacing(Steps((acts,)), THAT_PLAYER, _PLAYER).effects[0])
    )


@oracle.rule("action", "face+s a villainous choice — <first:clause> , or <second:clause>")
def _villainous_choice(first: Effect, second: Effect) -> Effect:
    """Without a subject of its own, an option is carried out by the effect's controller."""
    return Either((By(YOU, first), By(YOU, second)), even_if_impossible=True)


@oracle.rule("core", "starting with you , each player votes for (a | an) <noun>")
def _vote_for_objects(noun: Filter) -> Effect:
    return VoteForObjects(noun)


oracle.phrases("object", {"each (permanent | card | creature) with the most votes or tied for most votes": MOST_VOTED})
