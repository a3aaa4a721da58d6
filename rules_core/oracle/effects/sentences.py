"""Several sentences, where a later one may depend on or change an earlier one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rules_core.model.abilities import Triggered
from rules_core.model.amounts import TimesPaid
from rules_core.model.conditions import Did, Negated
from rules_core.model.effects import CounterSpell, DealDamage, Destroy
from rules_core.model.flow import By, ForEach, If, Let, May, Noting, OnlyIf, Unless, in_order
from rules_core.model.node import Condition, Count, Effect, Node, map_children
from rules_core.model.selectors import Each, Ref, Target
from rules_core.model.terms import Zone
from rules_core.model.triggers import Reflexive
from rules_core.oracle.effects.rewriting import defining_x, mentions, steps_of
from rules_core.oracle.syntax import oracle

Sentences = tuple[Effect, ...]
_DID = Did("did")
_RECIPIENT = Ref("recipient")


@oracle.rule("effects", "<sentences>")
def _effects(sentences: Sentences) -> Effect:
    return in_order(*sentences)


@oracle.rule("sentence", "[then [,]] <statement> .", "<statement> <stop:quoted_stop>")
def _sentence(statement: Effect, stop: bool = True) -> Effect:
    return statement


def _after_quoted_stop(tokens: Sequence[str], at: int) -> Iterator[tuple[bool, int]]:
    if at > 1 and tokens[at - 1] == '"' and tokens[at - 2] in (".", "'"):
        yield True, at


oracle.scanner("quoted_stop", bool, _after_quoted_stop)


@oracle.rule("sentences", "<sentence>", "<earlier:sentences> <sentence>")
def _sentences(sentence: Effect, earlier: Sentences = ()) -> Sentences:
    return (*earlier, sentence)


def _innermost(effect: Effect, change: Callable[[Effect], Effect]) -> Effect:
    """Apply `change` to the instruction that "do" stands for: the last option, or else the last step."""
    if isinstance(effect, If) and effect.otherwise is None:
        return replace(effect, then=_innermost(effect.then, change))
    steps = steps_of(effect)
    at = max((at for at, step in enumerate(steps) if mentions(step, May)), default=len(steps) - 1)
    if len(steps) == 1:
        return change(effect)
    return in_order(*steps[:at], change(steps[at]), *steps[at + 1 :])


def noting_done(earlier: Sentences) -> Sentences:
    """The sentences, with the outcome of the one that "if you do" speaks of bound for Did."""
    last = earlier[-1]
    if isinstance(last, If) and last.condition in (_DID, Negated(_DID)) and not mentions(last.then, May):
        return earlier
    return (*earlier[:-1], _innermost(last, lambda effect: Noting(effect, _DID.name)))


@oracle.rule("outcome", "(you | they) do", "(that player | the player | he or she | a player | it) does")
def _did() -> Condition:
    return _DID


@oracle.rule("outcome", "(you | they) (don't | can't)", "(that player | the player) (doesn't | can't)", "no one does")
def _did_not() -> Condition:
    return Negated(_DID)


@oracle.rule("sentences", "<earlier:sentences> if <outcome> , <sentence>")
def _if_done(earlier: Sentences, outcome: Condition, sentence: Effect) -> Sentences:
    *before, last = earlier
    if isinstance(last, By) and isinstance(last.players, Each):  # Each player answers for themselves.
        own = in_order(Noting(last.effect, _DID.name), If(outcome, sentence))
        if isinstance(sentence, By):
            return (*before, ForEach(last.players, "each", By(Ref("each"), own)))
    if isinstance(last, Unless):  # "If they do" speaks of the payment.
        return (*before, replace(last, payment=Noting(last.payment, _DID.name)), If(outcome, sentence))
    if isinstance(last, If) and last.otherwise is None and last.condition not in (_DID, Negated(_DID)):
        return (*before, replace(last, then=in_order(*_if_done((last.then,), outcome, sentence))))
    return (*noting_done(earlier), If(outcome, sentence))


@oracle.rule("effects", "<earlier:sentences> when <outcome> <intervening> <effects>")
def _when_done(earlier: Sentences, outcome: Condition, intervening: tuple[Condition, ...], effects: Effect) -> Effect:
    """The rest of the text is a reflexive triggered ability (603.12)."""
    return in_order(*_if_done(earlier, outcome, Reflexive(Triggered((), next(iter(intervening), None), effects))))


@oracle.rule("sentences", "<earlier:sentences> otherwise , <sentence>")
def _otherwise(earlier: Sentences, sentence: Effect) -> Sentences | None:
    *before, last = steps_of(earlier[-1])
    if not isinstance(last, If | OnlyIf) or last.otherwise is not None:
        return None
    return (*earlier[:-1], *before, replace(last, otherwise=sentence))


@oracle.rule("alternative", "<clause> instead", "instead <clause>")
def _alternative(clause: Effect) -> Effect:
    return clause


@oracle.rule("alternative", "(<clause> instead | instead <clause>) , where x is <amount>")
def _alternative_with_x(clause: Effect, amount: Count) -> Effect | None:
    return defining_x(clause, amount)


@oracle.rule(
    "sentences",
    "<earlier:sentences> if <condition> , <alternative> (. | <stop:quoted_stop>)",
    "<earlier:sentences> <alternative> if <condition> .",
)
def _instead(earlier: Sentences, condition: Condition, alternative: Effect, stop: bool = True) -> Sentences | None:
    """A self-replacement (614.15). It can have its own targets only if it depends on a cost (601.2c)."""
    *before, last = earlier
    if mentions(alternative, Target):
        return (*before, If(condition, alternative, last)) if mentions(condition, TimesPaid) else None
    if isinstance(last, Let):  # The subject is needed either way.
        return (*before, replace(last, effect=OnlyIf(last.effect, Negated(condition), alternative)))
    return (*before, OnlyIf(last, Negated(condition), alternative))


@oracle.rule(
    "sentences",
    "<earlier:sentences> if <condition> , (it | ~) deals <count:damage_amount> instead .",
    "<earlier:sentences> (it | ~) deals <count:damage_amount> instead if <condition> .",
)
def _more_damage_instead(earlier: Sentences, condition: Condition, count: Count) -> Sentences | None:
    *before, last = earlier
    if not isinstance(last, DealDamage):
        return None
    usual = replace(last, recipients=_RECIPIENT)
    choice = OnlyIf(usual, Negated(condition), replace(usual, amount=count))
    return (*before, Let(_RECIPIENT.name, last.recipients, choice))


def amended(earlier: Sentences, kind: type[Effect], **changes: object) -> Sentences | None:
    """The sentences with fields changed in the last one's instructions of that kind. None if it has none."""

    def change(part: Node) -> Node:
        return replace(part, **changes) if isinstance(part, kind) else map_children(part, change)

    last = change(earlier[-1])
    assert isinstance(last, Effect)
    return (*earlier[:-1], last) if mentions(last, kind) else None


@oracle.rule(
    "sentences",
    "<earlier:sentences> (it | they | that creature | those creatures) can't be regenerated .",
    "<earlier:sentences> (a creature | creatures | artifacts) destroyed this way can't be regenerated .",
)
def _no_regeneration(earlier: Sentences) -> Sentences | None:
    return amended(earlier, Destroy, can_regenerate=False)


oracle.phrases(
    "countered_to",
    {
        "exile it instead of putting it into its owner 's graveyard": (Zone.EXILE, 0),
        "put it into its owner 's hand instead of into that player 's graveyard": (Zone.HAND, 0),
        "put it on top of its owner 's library instead of into that player 's graveyard": (Zone.LIBRARY, 0),
        "put it on the bottom of its owner 's library instead of into that player 's graveyard": (Zone.LIBRARY, -1),
    },
)


@oracle.rule("sentences", "<earlier:sentences> if that spell is countered this way , <countered_to> .")
def _countered_elsewhere(earlier: Sentences, countered_to: tuple[Zone, int]) -> Sentences | None:
    return amended(earlier, CounterSpell, to=countered_to[0], position=countered_to[1])
