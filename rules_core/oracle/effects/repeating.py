"""Instructions that are to be carried out again: "repeat this process", "do the same for"."""

from dataclasses import replace

from rules_core.model.amounts import Arithmetic
from rules_core.model.effects import Move
from rules_core.model.filters import HasType, IsPlayer, all_of, conjuncts
from rules_core.model.flow import Again, By, May, Repeat, Steps, in_order
from rules_core.model.node import Count, Effect, Filter, Selector, walk
from rules_core.model.selectors import Chosen, Each, Matching, Target, You
from rules_core.model.terms import Zone
from rules_core.oracle.effects.rewriting import mentions, replacing
from rules_core.oracle.effects.sentences import Sentences
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import is_player

oracle.phrases("action", {"repeat+s this process [any number of times]": Again()})


@oracle.rule("sentences", "<earlier:sentences> [then] repeat this process (<times> | <times:number> more times) .")
def _repeated(earlier: Sentences, times: Count) -> Sentences:
    return (Repeat(Arithmetic("+", times, 1), in_order(*earlier)),)


@oracle.rule("effects", "repeat the following process <times> . <effects>")
def _following(times: Count, effects: Effect) -> Effect:
    return Repeat(times, effects)


@oracle.rule("sentences", "<earlier:sentences> repeat this process until no one puts a card onto the battlefield .")
def _until_nobody_does(earlier: Sentences) -> Sentences | None:
    moves = [part for part in walk(Steps(earlier)) if isinstance(part, Move) and part.to is Zone.BATTLEFIELD]
    if len(moves) != 1 or not mentions(Steps(earlier), May):
        return None
    return replacing(Steps(earlier), moves[0], in_order(moves[0], Again())).effects


def _for_another_kind(effect: Effect, noun: Filter) -> Effect | None:
    """The effect with other types in the one description of its objects."""
    described = [part for part in walk(effect, Filter) if isinstance(part, Chosen | Each | Matching)]
    described = [part for part in described if mentions(part.filter, HasType)]
    if len(described) != 1:
        return None
    (old,) = described
    kept = (part for part in conjuncts(old.filter) if not mentions(part, HasType))
    types = (part for part in conjuncts(noun) if mentions(part, HasType))
    return replacing(Steps((effect,)), old, replace(old, filter=all_of(*types, *kept))).effects[0]


@oracle.rule("orders", "<first:order> , then do the same for <noun>")
@oracle.rule("their_acts", "<first:their_act> , then does the same for <noun>")
@oracle.rule("clause", "<first:order> , then do the same for <noun>")
def _the_same_for(first: Effect, noun: Filter) -> Effect | None:
    again = _for_another_kind(first, noun)
    return again and in_order(first, again)


@oracle.rule(
    "sentences", "<earlier:sentences> then repeat this process for (a | an) <first:noun> and (a | an) <second:noun> ."
)
def _repeated_for(earlier: Sentences, first: Filter, second: Filter) -> Sentences | None:
    """A target is chosen only once."""
    whole = in_order(*earlier)
    targets = [part for part in walk(whole) if isinstance(part, Target)]
    if len(targets) != 1 or not is_player(targets[0].filter):
        return None
    again = replacing(whole, targets[0], Mention(IsPlayer(), definite=True))
    repeats = [each for noun in (first, second) if (each := _for_another_kind(again, noun))]
    return (*earlier, *repeats) if len(repeats) == 2 else None


@oracle.rule("sentences", "<earlier:sentences> [then] <players> does the same .")
def _does_the_same(earlier: Sentences, players: Selector) -> Sentences | None:
    last = earlier[-1]
    return None if mentions(last, (You, By, Target, Mention)) else (*earlier, By(players, last))
