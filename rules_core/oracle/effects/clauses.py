"""One sentence of instructions: subjects, their verbs, and the conditions and quantities around them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_core.model.actions import ExtraTurns, KeywordAction
from rules_core.model.amounts import CountersOn, NumberOf, Stat, TimesPaid
from rules_core.model.conditions import Compare, Did, Negated
from rules_core.model.effects import DealDamage, RemoveAllCounters
from rules_core.model.filters import IsOpponent, IsPlayer
from rules_core.model.flow import (
    NOTHING,
    By,
    Either,
    ForEach,
    If,
    Let,
    May,
    Noting,
    OnlyIf,
    PickNumber,
    Repeat,
    Steps,
    Unless,
    in_order,
)
from rules_core.model.library import Seen
from rules_core.model.node import Condition, Count, Effect, Filter, Selector, walk
from rules_core.model.selectors import SUBJECT, THIS, YOU, Chosen, Each, Target
from rules_core.oracle.effects import rewriting
from rules_core.oracle.pronouns import THEM, Mention
from rules_core.oracle.syntax import oracle

_JOINED = "(, | and | , and | then | , then | and then | , and then)"


def _is_third_person(token: str) -> bool:
    return token.endswith("s") and not token.endswith("ss")


def _look_ahead(tokens: Sequence[str], at: int) -> Iterator[tuple[bool, int]]:
    yield True, at


# The next verb's form tells "target player mills two cards, then draws a card" from "…, then draw a card".
oracle.scanner("third_person", _is_third_person, _look_ahead)
oracle.scanner("plain_form", lambda token: token.isalpha() and not _is_third_person(token), _look_ahead)


def by(players: Selector, effect: Effect) -> Effect:
    return effect if players == YOU else By(players, effect)


@oracle.rule("order", "<form:plain_form> <action>")
@oracle.rule("their_act", "<form:third_person> <action>")
def _deed(form: bool, action: Effect) -> Effect:
    return action


@oracle.rule("orders", "<effect:order>")
@oracle.rule("their_acts", "<effect:their_act>", "<effect:option>")
@oracle.rule("your_acts", "<effect:order>", "<effect:option>")
@oracle.rule("predicates", "<effect:predicate>")
@oracle.rule("core", "[also] <effect:order>")
@oracle.rule("simple", "<effect:core>")
@oracle.rule("clause", "<effect:simple>")
def _alone(effect: Effect) -> Effect:
    return effect


@oracle.rule("orders", f"<first:orders> {_JOINED} <second:order>")
@oracle.rule("their_acts", f"<first:their_acts> {_JOINED} (<second:their_act> | <second:option>)")
@oracle.rule("predicates", f"<first:predicates> {_JOINED} <second:predicate>")
def _in_turn(first: Effect, second: Effect) -> Effect:
    return in_order(first, second)


@oracle.rule("your_acts", f"<first:your_acts> {_JOINED} (<second:order> | <second:option>)")
def _in_turn_unless_optional(first: Effect, second: Effect) -> Effect | None:
    """What follows "may" is part of the option."""
    return None if isinstance(rewriting.steps_of(first)[-1], May) else in_order(first, second)


@oracle.rule("orders", "<first:order> or <second:order>", "<first:order> , <middle:order> , or <second:order>")
@oracle.rule("their_acts", "<first:their_act> or <second:their_act>")
@oracle.rule("your_acts", "<first:order> or <second:order>")
@oracle.rule("core", "<first:order> [,] or <second:order>")
def _either(first: Effect, second: Effect, middle: Effect | None = None) -> Effect:
    return Either((first, second) if middle is None else (first, middle, second))


@oracle.rule("option", "may [each] <orders>")
def _may(orders: Effect) -> Effect:
    """Putting away "the rest" happens whether or not anything was taken."""
    *taken, last = rewriting.steps_of(orders)
    if taken and Seen(rest=True) in walk(last):
        return in_order(May(in_order(*taken)), last)
    return May(rewriting.choosing_x(orders))


@oracle.rule(
    "core", "<players> (<deeds:their_acts> | [each | also] <deeds:your_acts> | (each | also) <deeds:their_acts>)"
)
def _players_act(players: Selector, deeds: Effect) -> Effect:
    return by(players, deeds)


@oracle.rule("action", "(has | have) <players> <orders>")
def _have_them_act(players: Selector, orders: Effect) -> Effect:
    return By(players, orders)


oracle.phrases("payers", {"any player": Each(IsPlayer()), "any opponent": Each(IsOpponent())})


@oracle.rule("payers", "<players>")
def _payers(players: Selector) -> Selector:
    """In "unless a player pays", any of them may."""
    return Each(players.filter) if isinstance(players, Chosen) else players


@oracle.rule("core", "any who=(player | opponent) <option>")
def _anyone_may(who: str, option: Effect) -> Effect:
    return By(Each(IsPlayer() if who == "player" else IsOpponent()), option)


@oracle.rule("core", "<objects> [each | also] <predicates>")
@oracle.rule("action", "(has | have) <objects> <predicates>")
def _objects_act(objects: Selector, predicates: Effect) -> Effect:
    if isinstance(predicates, DealDamage) and isinstance(stat := predicates.amount, Stat) and stat.of == THEM:
        predicates = replace(predicates, amount=replace(stat, of=SUBJECT))  # Each has its own "their power".
    if objects == THIS:
        return rewriting.replacing(predicates, SUBJECT, THIS)
    return Let(SUBJECT.name, objects, predicates)


@oracle.rule("simple", "<core> if <condition>")
def _only_if(core: Effect, condition: Condition) -> Effect:
    return OnlyIf(core, rewriting.as_last_known(condition))


@oracle.rule("simple", "<core> unless <condition>", penalty=1)
def _unless_so(core: Effect, condition: Condition) -> Effect:
    return OnlyIf(core, Negated(condition))


@oracle.rule("simple", "<core> unless <players:payers> (<payment:their_acts> | <payment:orders>)")
def _unless_paid(core: Effect, players: Selector, payment: Effect) -> Effect | None:
    if isinstance(core, Steps):
        return None  # In "do this, then that unless you pay", the payment excuses only the last part.
    if isinstance(core, By) and not isinstance(core.players, Target) and isinstance(players, Mention):
        return By(core.players, Unless(core.effect, players, payment))
    return Unless(core, players, payment)


@oracle.rule("clause", f"<first:clause> joint=({_JOINED[1:]} <second:simple>", penalty=1)
def _and_then(first: Effect, joint: str, second: Effect) -> Effect | None:
    if isinstance(second, OnlyIf | Unless) and "then" not in joint and not isinstance(first, OnlyIf | Unless):
        return None  # The condition might cover both halves.
    return in_order(first, second)


@oracle.rule("statement", "<clause>")
def _statement(clause: Effect) -> Effect:
    return clause


@oracle.rule("statement", "<clause> (, | <after_comma>) where x is <amount>")
@oracle.rule("statement", "<clause> , where x is <amount> , (then | and) <after:clause>")
@oracle.rule("statement", "<clause> , where x is <amount> , <after:continued>")
def _where(clause: Effect, amount: Count, after: Effect = NOTHING, after_comma: bool = False) -> Effect | None:
    defined = rewriting.defining_x(clause, amount)
    return defined and in_order(defined, after)


@oracle.rule("continued", "<first:order> , [then] <rest:orders>")
def _continued(first: Effect, rest: Effect) -> Effect:
    return in_order(first, rest)


@oracle.rule("statement", "if <condition> , <statement>")
def _if(condition: Condition, statement: Effect) -> Effect:
    return If(rewriting.as_last_known(condition), statement)


@oracle.rule("statement", "<clause> , then if <condition> , <statement>")
def _then_if(clause: Effect, condition: Condition, statement: Effect) -> Effect:
    return in_order(clause, If(condition, statement))


@oracle.rule("action", "<action> for each <per>")
@oracle.rule("predicate", "<action:predicate> for each <per>", penalty=1)
def _for_each_after(action: Effect, per: Count) -> Effect | None:
    return None if isinstance(action, Steps | By) else rewriting.scaled(action, per)


@oracle.rule("statement", "for each <per> , <statement>", penalty=1)
def _for_each_before(per: Count, statement: Effect) -> Effect | None:
    if more := rewriting.with_more_targets(statement, per):
        return more
    if not isinstance(per, NumberOf):
        is_about_each = any(isinstance(part, Mention) and part.sort != IsPlayer() for part in walk(statement))
        return None if is_about_each or rewriting.mentions(statement, Target) else Repeat(per, statement)
    if rewriting.mentions(statement, Target):
        return rewriting.targeting_for_each(per.things, statement)
    if not rewriting.mentions(statement, Mention) and (at_once := rewriting.scaled(statement, per)):
        return at_once
    return ForEach(per.things, "each", statement)


@oracle.rule(
    "statement",
    f"if <condition> , [may=(you may)] remove (those counters | them | all of them from it) {_JOINED} <clause>",
)
def _spend_counters(condition: Condition, clause: Effect, may: str = "") -> Effect | None:
    if isinstance(condition, Compare) and isinstance(held := condition.left, CountersOn):
        spending = in_order(RemoveAllCounters(held.kind or "", held.holder), clause)
        return If(condition, May(spending) if may else spending)
    return None


@oracle.rule("statement", "unless <players:payers> (<payment:their_acts> | <payment:orders>) , <clause>")
def _unless_first(players: Selector, payment: Effect, clause: Effect) -> Effect:
    paid = Noting(by(players, May(payment)), "paid")
    return in_order(paid, If(Negated(Did("paid")), clause))


@oracle.rule("action", "<action> <times>", penalty=1)
@oracle.rule("predicate", "<action:predicate> <times>", penalty=1)
def _several_times(action: Effect, times: Count) -> Effect | None:
    return Repeat(times, action) if isinstance(action, KeywordAction | ExtraTurns) else None


oracle.phrases("times", {"(again | once | an additional time)": 1, "twice": 2})
oracle.rule("times", "<count:amount> times", "a number of times equal to <count:amount>")(lambda count: count)


def _after_a_quoted_comma(tokens: Sequence[str], at: int) -> Iterator[tuple[bool, int]]:
    if list(tokens[max(at - 2, 0) : at]) == [",", '"']:
        yield True, at


oracle.scanner("after_comma", "where".__eq__, _after_a_quoted_comma)


@oracle.rule("statement", "<clause> , where x is less than or equal to <amount>")
def _where_x_is_at_most(clause: Effect, amount: Count) -> Effect | None:
    return rewriting.defining_x(clause, PickNumber(amount)) if PickNumber() in walk(clause) else None


@oracle.rule("core", "<objects:this_way> <predicates>", penalty=2)
def _those_affected_act(objects: Selector, predicates: Effect) -> Effect:
    return _objects_act(objects, predicates)


@oracle.rule("statement", "if ~ was kicked , it deals <blow>", penalty=-2)
def _kicked_blow(blow: DealDamage) -> Effect:
    return If(Compare(TimesPaid("kicker"), ">=", 1), replace(blow, source=THIS))


@oracle.rule("statement", "for any number of <player_noun> , <statement>")
def _for_any_of_them(player_noun: Filter, statement: Effect) -> Effect | None:
    targets = [part for part in walk(statement) if isinstance(part, Target)]
    optional = rewriting.replacing(statement, targets[0], replace(targets[0], least=0)) if targets else statement
    return rewriting.targeting_for_each(Each(player_noun), optional)
