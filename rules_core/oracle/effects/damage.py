"""Damage, fighting and life."""

from dataclasses import replace

from rules_core.model.amounts import Arithmetic, EventExcess, NumberOf, Stat
from rules_core.model.casting import Divided
from rules_core.model.conditions import Compare
from rules_core.model.effects import (
    EXCESS_DEALT,
    DealDamage,
    Draw,
    ExchangeLife,
    ExchangeLifeWithStat,
    Fight,
    GainLife,
    LoseLife,
    SetLife,
    Simultaneously,
)
from rules_core.model.flow import By, Depending, Let, in_order
from rules_core.model.node import Condition, Count, Effect, Selector
from rules_core.model.selectors import ACTOR, SUBJECT, THIS, YOU, Both, Ref, Target
from rules_core.oracle.pronouns import ThatMuch
from rules_core.oracle.syntax import oracle

RECIPIENT = Ref("recipient")


@oracle.rule("damage_amount", "<count:amount> damage", "[an amount of] damage equal to <count:amount>")
@oracle.rule("life_amount", "<count:amount> life", "[an amount of] life equal to <count:amount>")
def _quantity(count: Count) -> Count:
    return count


@oracle.rule("damage_amount", "<count:amount> damage plus <more:amount>")
@oracle.rule("life_amount", "<count:amount> life plus <more:amount> life")
def _sum(count: Count, more: Count) -> Count:
    return Arithmetic("+", count, more)


@oracle.rule("damage_amount", "half <count:amount> damage , rounded way=(up | down) ,")
@oracle.rule("life_amount", "half <count:number> life , rounded way=(up | down)")
@oracle.rule("card_count", "half <count:number> cards , rounded way=(up | down)")
def _half(count: Count, way: str) -> Count:
    return Arithmetic(f"/{way}", count, 2)


@oracle.rule("life_amount", "part=(half | a third of) (your | their) life , rounded way=(up | down)")
def _part_of_life(part: str, way: str) -> Count:
    return Arithmetic(f"/{way}", Stat("life", ACTOR), 2 if part == "half" else 3)


oracle.phrases("recipients", {"itself": SUBJECT})
oracle.rule("recipients", "<entities>")(lambda entities: entities)


@oracle.rule("blow", "<count:damage_amount> to <recipients>")
def _blow(count: Count, recipients: Selector) -> Effect:
    return DealDamage(SUBJECT, count, recipients)


@oracle.rule("predicate", "deal+s <blow>")
def _deals(blow: Effect) -> Effect:
    return blow


@oracle.rule("predicate", "deal+s damage to <recipients> equal to <count:amount>")
def _deals_equal(recipients: Selector, count: Count) -> Effect:
    return Let(RECIPIENT.name, recipients, DealDamage(SUBJECT, count, RECIPIENT))


@oracle.rule("predicate", "deal+s <first:blow> [, <middle:blow> [,]] and <last:blow>")
def _deals_several(first: DealDamage, last: DealDamage, middle: DealDamage | None = None) -> Effect:
    return Simultaneously((first, last) if middle is None else (first, middle, last))


@oracle.rule("predicate", "deal+s <count:damage_amount> [,] divided as you choose among <among:entities>")
def _divides(count: Count, among: Selector) -> Effect | None:
    return DealDamage(SUBJECT, Divided(count), among) if isinstance(among, Target) else None


@oracle.rule("predicate", "deal+s <count:damage_amount> divided evenly , rounded down , among <among:entities>")
def _divides_evenly(count: Count, among: Selector) -> Effect:
    shares = Arithmetic("max", NumberOf(RECIPIENT), 1)
    return Let(RECIPIENT.name, among, DealDamage(SUBJECT, Arithmetic("/down", count, shares), RECIPIENT))


@oracle.rule("predicate", "fight+s <objects>")
def _fights(objects: Selector) -> Effect:
    return Fight(Both((SUBJECT, objects)))


oracle.phrases("predicate", {"fight each other": Fight(SUBJECT)})


@oracle.rule("action", "gain+s <life_amount>")
def _gain_life(life_amount: Count) -> Effect:
    return GainLife(life_amount)


@oracle.rule("orders", "gain life and draw cards equal to <amount>")
@oracle.rule("your_acts", "gain life and draw cards equal to <amount>")
def _gain_and_draw(amount: Count) -> Effect:
    return in_order(GainLife(amount), Draw(amount))


@oracle.rule("core", "it becomes equal to your starting life total")
def _life_is_restored() -> Effect:
    return SetLife(Stat("starting life", YOU))


@oracle.rule("core", "~ deals <first:blow> if <one:condition> and <second:blow> if <other:condition>")
def _blows_that_depend(first: DealDamage, one: Condition, second: DealDamage, other: Condition) -> Effect:
    pairs = ((first, one), (second, other))
    return Simultaneously(tuple(replace(b, source=THIS, amount=Depending(c, b.amount, 0)) for b, c in pairs))


@oracle.rule("action", "lose+s <life_amount>")
def _lose_life(life_amount: Count) -> Effect:
    return LoseLife(life_amount)


@oracle.rule("core", "<whose> life total becomes [equal to] <amount>")
def _set_life(whose: Selector, amount: Count) -> Effect:
    return By(whose, SetLife(amount))


@oracle.rule("action", "double <whose> life total")
def _double_life(whose: Selector) -> Effect:
    return By(whose, SetLife(Arithmetic("*", 2, Stat("life", ACTOR))))


@oracle.rule("action", "exchange life totals with <players>")
def _exchange_with(players: Selector) -> Effect:
    return ExchangeLife(Both((ACTOR, players)))


@oracle.rule("core", "<players> exchange life totals")
@oracle.rule("action", "have <players> exchange life totals")
def _exchange(players: Selector) -> Effect:
    return ExchangeLife(players)


@oracle.rule("action", "exchange <whose> life total with <creature:possessor> stat=(power | toughness)")
def _exchange_with_stat(whose: Selector, creature: Selector, stat: str) -> Effect:
    return ExchangeLifeWithStat(whose, creature, stat)


@oracle.rule("action", "have <whose> life total become <amount>")
def _have_life_become(whose: Selector, amount: Count) -> Effect:
    return _set_life(whose, amount)


oracle.phrases(
    "quantity",
    {"(the [amount of] excess damage dealt [to (that creature | it)] this way | that excess damage)": EXCESS_DEALT},
)
oracle.phrases(
    "fact", {"excess damage was dealt [to that (creature | permanent)] this way": Compare(EXCESS_DEALT, ">", 0)}
)


oracle.phrases("damage_amount", {"double that damage": Arithmetic("*", 2, ThatMuch())}, penalty=6)
oracle.phrases("quantity", {"the amount of damage those creatures dealt to that player": ThatMuch("dealt")})
oracle.phrases("per", {"damage dealt to them": ThatMuch("dealt"), "life they (gained | lost)": ThatMuch()})


oracle.phrases("quantity", {"the excess": EventExcess()})
