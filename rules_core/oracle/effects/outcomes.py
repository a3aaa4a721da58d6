"""Sentences that depend on whether an earlier instruction was carried out (118.12, 603.12)."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.actions import BroughtBy
from rules_core.model.amounts import NumberOf
from rules_core.model.casting import MayPlay
from rules_core.model.conditions import Compare, Did, Is, Negated, Or
from rules_core.model.continuous import Establish
from rules_core.model.filters import Among, ArrivedThisTurn, DidThisWay, IsA, IsOpponent, IsPlayer, Not, all_of
from rules_core.model.flow import By, ForEach, If, May, Noting, Pay, Unless, in_order
from rules_core.model.library import Search
from rules_core.model.mana import ManaCost
from rules_core.model.node import Condition, Effect, Filter, Selector, walk
from rules_core.model.selectors import CANDIDATE, THIS, Both, Each, Matching, Ref
from rules_core.model.terms import Zone
from rules_core.model.triggers import Reflexive
from rules_core.oracle.effects.rewriting import mentions, steps_of
from rules_core.oracle.effects.sentences import Sentences
from rules_core.oracle.nouns.conditions import Tallied
from rules_core.oracle.nouns.objects import this_way
from rules_core.oracle.pronouns import IT, Mention
from rules_core.oracle.syntax import oracle

_DID = Did("did")
_DID_NOT = Negated(_DID)
_PLAYER = Ref("each")

oracle.phrases(
    "outcome",
    {
        "you pay [this cost one or more times]": _DID,
        "((you | they) do | (that player | the player | he or she | it) does)": _DID,
        "you don't or can't make an exchange": _DID_NOT,
        "the first player does": _DID,
        "((you | they) (don't | can't) | (that player | the player) (doesn't | can't))": _DID_NOT,
    },
)
oracle.phrases(
    "joint_outcome", {"(a player | an opponent | any player) does": _DID, "no (one | player) does": _DID_NOT}
)
oracle.phrases("whoever", {"(player | opponent) who does": _DID, "(player | opponent) who (doesn't | can't)": _DID_NOT})


@oracle.rule("outcome", "you do or if <condition>")
def _did_or(condition: Condition) -> Condition:
    return Or((_DID, condition))


def _innermost(effect: Effect, change: Callable[[Effect], Effect]) -> Effect:
    """Apply `change` to the instruction that "do" stands for: the last option, or else the last step."""
    if isinstance(effect, If) and effect.otherwise is None:
        return replace(effect, then=_innermost(effect.then, change))
    steps = steps_of(effect)
    at = max((at for at, step in enumerate(steps) if mentions(step, May)), default=len(steps) - 1)
    return change(effect) if len(steps) == 1 else in_order(*steps[:at], change(steps[at]), *steps[at + 1 :])


def _noted(effect: Effect) -> Effect:
    """A player who is told to pay mana needn't activate mana abilities to do it (118.3c)."""
    return Noting(May(effect) if isinstance(effect, Pay) and mentions(effect, ManaCost) else effect, _DID.name)


def _payment_noted(unless: Unless) -> Effect:
    """After "unless", "if they do" speaks of the payment."""
    return replace(unless, payment=Noting(unless.payment, _DID.name))


@oracle.rule("sentences", "<earlier:sentences> if <outcome:joint_outcome> , <sentence>")
def _if_any_did(earlier: Sentences, outcome: Condition, sentence: Effect) -> Sentences:
    *before, last = earlier
    if isinstance(steps_of(last)[-1], Unless):
        *before, last = (*before, *steps_of(last))
    if isinstance(last, By) and isinstance(last.effect, Unless):
        return (*before, replace(last, effect=_payment_noted(last.effect)), If(outcome, sentence))
    if isinstance(last, Unless):
        return (*before, _payment_noted(last), If(outcome, sentence))
    if isinstance(last, If) and last.otherwise is None:
        follows_on = outcome == last.condition or mentions(last.then, May)
        if last.condition in (_DID, _DID_NOT) and not follows_on:  # "If you do, … . If you don't, … ."
            return (*earlier, If(outcome, sentence))
        return (*before, replace(last, then=in_order(*_if_any_did((last.then,), outcome, sentence))))
    return (*before, _innermost(last, _noted), If(outcome, sentence))


@oracle.rule("sentences", "<earlier:sentences> [then] for each <outcome:whoever> , <sentence>")
def _for_each_who_did(earlier: Sentences, outcome: Condition, sentence: Effect) -> Sentences | None:
    """Each player answers for themselves."""
    *before, last = (*earlier[:-1], *steps_of(earlier[-1]))
    if isinstance(last, If) and last.otherwise is None:
        inner = _for_each_who_did((last.then,), outcome, sentence)
        return inner and (*before, replace(last, then=in_order(*inner)))
    if not (isinstance(last, By) and isinstance(last.players, Each)):
        return None
    own = in_order(_noted(By(_PLAYER, last.effect)), If(outcome, sentence))
    return (*before, ForEach(last.players, _PLAYER.name, own))


@oracle.rule(
    "sentences", "<earlier:sentences> [then] each who=(player | opponent) who <outcome:own_outcome> <acts:their_acts> ."
)
@oracle.rule(
    "sentences",
    "[<earlier:sentences>] <first:clause> , then each who=(player | opponent) who <outcome:own_outcome>"
    " <acts:their_acts> .",
)
def _each_who_did(
    who: str, outcome: Condition, acts: Effect, earlier: Sentences = (), first: Effect | None = None
) -> Sentences | None:
    effect: Effect = By(_PLAYER, acts)
    if who == "opponent":
        effect = If(Is(_PLAYER, IsOpponent()), effect)
    return _for_each_who_did(earlier if first is None else (*earlier, first), outcome, effect)


oracle.phrases("own_outcome", {"(does | did)": _DID, "(doesn't | didn't | can't)": _DID_NOT})


@oracle.rule("sentences", "<earlier:sentences> if <outcome> , <sentence>")
def _if_done(earlier: Sentences, outcome: Condition, sentence: Effect) -> Sentences | None:
    last = steps_of(earlier[-1])[-1]
    if any(isinstance(part, Establish) and isinstance(part.effect, MayPlay) for part in walk(last, skip=Ability)):
        return None  # It speaks of using the permission later.
    if isinstance(last, Establish) and isinstance(last.effect, Triggered) and not mentions(earlier[-1], May):
        return None  # It speaks of what the delayed ability will do.
    if isinstance(last, By) and isinstance(last.players, Each) and not mentions(sentence, Mention):
        return None  # It may happen once, or once for each of them.
    return _for_each_who_did(earlier, outcome, sentence) or _if_any_did(earlier, outcome, sentence)


@oracle.rule(
    "sentences", "<earlier:sentences> if (you don't | they don't | that player doesn't) <order> , <sentence>", penalty=1
)
def _if_not_done(earlier: Sentences, order: Effect, sentence: Effect) -> Sentences | None:
    """With the option spelled out, it also covers the case in which the option wasn't offered."""
    options = [part for part in walk(earlier[-1], skip=Ability) if isinstance(part, May)]
    if len(options) != 1 or not mentions(options[0], type(order)) or mentions(earlier[-1], (Each, Did)):
        return None
    return (*earlier[:-1], _innermost(earlier[-1], _noted), If(_DID_NOT, sentence))


@oracle.rule("sentences", "<earlier:sentences> if you search your library this way , <sentence>")
def _if_searched(earlier: Sentences, sentence: Effect) -> Sentences | None:
    return (*earlier, If(Did(Search.IN_LIBRARY), sentence)) if any(mentions(each, Search) for each in earlier) else None


def _reflexive(intervening: tuple[Condition, ...], effects: Effect) -> Effect:
    return Reflexive(Triggered((), next(iter(intervening), None), effects))


@oracle.rule("effects", "<earlier:sentences> when <outcome> <intervening> <effects>")
def _when_done(
    earlier: Sentences, outcome: Condition, intervening: tuple[Condition, ...], effects: Effect
) -> Effect | None:
    """The rest of the text is a reflexive triggered ability."""
    sentences = _if_done(earlier, outcome, _reflexive(intervening, effects))
    return None if sentences is None else in_order(*sentences)


@oracle.rule("effects", "<earlier:sentences> when <fact> <intervening> <effects>")
def _when_done_this_way(
    earlier: Sentences, fact: Condition, intervening: tuple[Condition, ...], effects: Effect
) -> Effect | None:
    if not any(isinstance(part, Mention) and part.participle for part in walk(fact)):
        return None
    return in_order(*earlier, If(fact, _reflexive(intervening, effects)))


@oracle.rule("fact", "(it wasn't how=(cast) | you don't how=(cast | copy) (it | a spell)) this way")
def _was_not_done(how: str) -> Condition:
    return Compare(NumberOf(Mention(plural=True, definite=True, participle=how.replace("copy", "copied"))), "==", 0)


oracle.phrases(
    "player_fact", {"(searched | searches) (a | their) library this way": Is(CANDIDATE, DidThisWay("search"))}
)
oracle.phrases(
    "fact", {"a player is dealt damage this way": Compare(NumberOf(this_way(IsPlayer(), "dealt")), ">=", 1)}, penalty=4
)
oracle.phrases(
    "fact", {"it wasn't put onto the battlefield with this ability": Negated(Is(IT, Among(BroughtBy(THIS))))}
)


@oracle.rule("this_way", "<noun> exiled from (your | their) <zone> this way")
def _exiled_from(noun: Filter, zone: Zone) -> Selector:
    return this_way(all_of(noun, ArrivedThisTurn((zone,))), "exiled")


@oracle.rule("this_way", "<noun> that died this way")
def _that_died(noun: Filter) -> Selector:
    return this_way(noun, "buried")


@oracle.rule("fact", "<tallied> (is | are) put onto the battlefield this way")
def _were_put_there(tallied: Tallied) -> Condition:
    return Compare(NumberOf(this_way(tallied[0], "entered")), *tallied[1])


oracle.phrases(
    "description", {"not chosen this way": Not(Among(Mention(plural=True, definite=True, participle="chosen")))}
)
oracle.phrases(
    "known", {"both cards": Both((Mention(definite=True, participle="exiled"), Mention(IsA("card"), definite=True)))}
)


@oracle.rule("fact", "all <things:this_way> are <complement>", penalty=-2)
def _all_of_them_are(things: Matching, complement: Filter) -> Condition:
    return Compare(NumberOf(replace(things, filter=all_of(things.filter, Not(complement)))), "==", 0)


@oracle.rule("fact", "that <noun> is put into a graveyard this way")
def _was_buried(noun: Filter) -> Condition:
    return Compare(NumberOf(this_way(noun, "buried")), ">=", 1)


oracle.phrases(
    "description",
    {"that weren't put there this way": Not(Among(Mention(plural=True, definite=True, participle="buried")))},
)
