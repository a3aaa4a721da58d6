"""Getting bigger, defining power and toughness, and control."""

import re
from dataclasses import replace

from rules_core.model.abilities import Static
from rules_core.model.amounts import Arithmetic, Stat, X
from rules_core.model.changes import (
    AddTypes,
    Boost,
    EverySubtype,
    LoseAllAbilities,
    SetController,
    SetStats,
    SwitchStats,
    TakeCreatureTypesOf,
)
from rules_core.model.conditions import Negated
from rules_core.model.continuous import INDEFINITELY, Establish, ExchangeControl, Modify
from rules_core.model.filters import Among, ControlledBy, InZone, all_of, any_of
from rules_core.model.flow import Either, Let, in_order
from rules_core.model.node import Condition, Count, Duration, Effect, Filter, Selector
from rules_core.model.selectors import ACTOR, CANDIDATE, SUBJECT, THIS, YOU, Both, Each, ExiledWith, Last, Matching, Ref
from rules_core.model.terms import EVERYWHERE, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES, SUBTYPES
from rules_core.oracle.effects.rewriting import not_negative
from rules_core.oracle.keywords.building import YOURS
from rules_core.oracle.pronouns import IT, Mention
from rules_core.oracle.statics.qualities import Quality, Statics, changing, is_described
from rules_core.oracle.syntax import oracle

Pair = tuple[Count, Count]

_BOOST = re.compile(r"([+-])(\d+|x)/([+-])(\d+|x)")
_SIZE = re.compile(r"(\d+|x)/(\d+|x)")


def _signed(sign: str, digits: str) -> Count:
    return int(sign + digits) if digits != "x" else X() if sign == "+" else Arithmetic("-", 0, X())


def _boost_pair(token: str) -> Pair | None:
    found = _BOOST.fullmatch(token)
    return found and (_signed(found[1], found[2]), _signed(found[3], found[4]))


def _size_pair(token: str) -> Pair | None:
    found = _SIZE.fullmatch(token)
    return found and (_signed("+", found[1]), _signed("+", found[2]))


oracle.token("boost_pair", _boost_pair)
oracle.token("size_pair", _size_pair)


def _times(factor: Count, per: Count) -> Count:
    return 0 if factor == 0 else per if factor == 1 else Arithmetic("*", factor, per)


@oracle.rule("quality", "get+s [an additional] <boost_pair> [[<duration>] for each <per>]")
def _gets(boost_pair: Pair, per: Count | None = None, duration: Duration | None = None) -> Quality:
    power, toughness = boost_pair if per is None else (_times(each, per) for each in boost_pair)
    return changing(Boost(power, toughness), duration=duration)


@oracle.rule(
    "quality", "get+s first=(+ | -) x / second=(+ | -) y [<duration>] , where x is <x:amount> [,] and y is <y:amount>"
)
def _gets_x_and_y(first: str, second: str, x: Count, y: Count, duration: Duration | None = None) -> Quality:
    if isinstance(x, Stat) and isinstance(y, Stat) and y.of == IT:  # "Y is its toughness".
        y = replace(x, stat=y.stat)
    sizes = ((first, not_negative(x)), (second, not_negative(y)))
    power, toughness = (n if sign == "+" else Arithmetic("-", 0, n) for sign, n in sizes)
    return changing(Boost(power, toughness), duration=duration)


@oracle.rule("predicate", "get+s <first:boost_pair> or <second:boost_pair> <duration>")
def _gets_either(first: Pair, second: Pair, duration: Duration) -> Effect:
    return Either(tuple(Establish(Modify(SUBJECT, (Boost(*pair),)), duration) for pair in (first, second)))


@oracle.rule("static", "<standing> . it gets <boost_pair> instead <proviso> .")
def _gets_instead(standing: Statics, boost_pair: Pair, proviso: Condition) -> Statics | None:
    usual, effect = standing[0], standing[0].effect
    if (
        len(standing) > 1
        or usual.condition
        or not isinstance(effect, Modify)
        or list(map(type, effect.changes)) != [Boost]
    ):
        return None
    return replace(usual, condition=Negated(proviso)), Static(Modify(effect.affected, (Boost(*boost_pair),)), proviso)


@oracle.rule("quality", "get+s <boost_pair> for each <per> and <second:boost_pair> for each <other:per>")
def _gets_two_ways(boost_pair: Pair, per: Count, second: Pair, other: Count) -> Quality:
    boosts = ((boost_pair, per), (second, other))
    return changing(*(Boost(_times(pair[0], count), _times(pair[1], count)) for pair, count in boosts))


oracle.phrases(
    "quality",
    {
        "lose+s all creature types": changing(EverySubtype(lost=True)),
        "lose+s all land types": changing(EverySubtype("Land", lost=True)),
        "lose+s all land types and abilities": changing(EverySubtype("Land", lost=True), LoseAllAbilities()),
        "(gain+s all creature types | (is | are) (every creature type | all creature types))": changing(EverySubtype()),
        "(is | are) every land type [in addition to (its | their) other types]": changing(EverySubtype("Land")),
        "(is | are) every basic land type in addition to (its | their) other types": changing(
            AddTypes(BASIC_LAND_TYPES)
        ),
        "is every nonbasic land type": changing(AddTypes(tuple(sorted(SUBTYPES["Land"].difference(BASIC_LAND_TYPES))))),
    },
)


@oracle.rule("base_size", "base power and [base] toughness <size_pair>")
def _base_size(size_pair: Pair) -> SetStats:
    return SetStats(*size_pair)


@oracle.rule("base_size", "[base] power and [base] toughness each equal to <amount>")
def _base_size_equal_to(amount: Count) -> SetStats:
    return SetStats(amount, amount)


@oracle.rule("base_size", "base which=(power | toughness) (<amount:number> | equal to <amount>)")
def _one_base_stat(which: str, amount: Count) -> SetStats:
    return SetStats(amount, None) if which == "power" else SetStats(None, amount)


@oracle.rule("quality", "(has | have) <base_size>")
def _has_base_size(base_size: SetStats) -> Quality:
    return changing(base_size)


@oracle.rule("defined_size", "power and toughness are each (equal to <amount> | <amount:cardinal>)")
def _both_equal(amount: Count) -> SetStats:
    return SetStats(amount, amount)


@oracle.rule("defined_size", "which=(power | toughness) is equal to <amount>")
def _one_equal(which: str, amount: Count) -> SetStats:
    return _one_base_stat(which, amount)


@oracle.rule("defined_size", "power is equal to <amount> [,] and its toughness is equal to that number plus <number>")
def _toughness_is_more(amount: Count, number: Count) -> SetStats:
    return SetStats(amount, Arithmetic("+", amount, number))


@oracle.rule("defined_size", "power is equal to <amount> [,] and its toughness is equal to <other:amount>", penalty=1)
def _each_equal(amount: Count, other: Count) -> SetStats:
    return SetStats(amount, other)


@oracle.rule("standing", "<whose> <defined_size>")
def _defines_size(whose: Selector, defined_size: SetStats) -> Statics | None:
    effect = Modify(whose, (defined_size,))
    if whose == THIS:
        return (Static(effect, defines=True, zones=EVERYWHERE),)  # 604.3
    return (Static(effect),) if is_described(whose) else None


@oracle.rule(
    "base_stats",
    "<whose> base which=(power | toughness | power and toughness)",
    "the base which=(power | toughness | power and toughness) of <whose:objects>",
)
def _base_stats(whose: Selector, which: str) -> tuple[Selector, str]:
    return whose, which


@oracle.rule("new_size", "<size_pair>")
def _a_size(size_pair: Pair) -> Pair:
    return size_pair


@oracle.rule("new_size", "<model:possessor> power and toughness", "the power and toughness of <model:known>")
def _the_size_of(model: Selector) -> Pair:
    return Stat("power", model), Stat("toughness", model)


@oracle.rule("new_size", "<amount>")
def _the_same_number(amount: Count) -> Pair:
    return amount, amount


@oracle.rule("action", "(change <base_stats> to | have <base_stats> become [equal to]) <new_size> [<duration>]")
@oracle.rule("core", "<base_stats> [each] become+s [equal to] <new_size> [<duration>]")
def _base_stats_become(base_stats: tuple[Selector, str], new_size: Pair, duration: Duration = INDEFINITELY) -> Effect:
    whose, which = base_stats
    power, toughness = (n if stat in which else None for stat, n in zip(("power", "toughness"), new_size, strict=True))
    return Establish(Modify(whose, (SetStats(power, toughness),)), duration)


@oracle.rule("base_size", "base power and toughness equal to <new_size>", penalty=1)
def _base_size_of(new_size: Pair) -> SetStats:
    return SetStats(*new_size)


@oracle.rule("action", "switch <whose> power and toughness <duration>")
@oracle.rule("action", "switch the power and toughness of <whose:objects> <duration>")
def _switch(whose: Selector, duration: Duration) -> Effect:
    return Establish(Modify(whose, (SwitchStats(),)), duration)


@oracle.rule("action", "double <whose> which=(power | toughness | power and toughness) <duration>")
@oracle.rule("action", "double the which=(power | toughness | power and toughness) of <whose:objects> <duration>")
def _double(whose: Selector, which: str, duration: Duration) -> Effect:
    power, toughness = (Stat(stat, CANDIDATE) if stat in which else 0 for stat in ("power", "toughness"))
    return Establish(Modify(whose, (Boost(power, toughness),)), duration)


@oracle.rule("action", "gain+s control of <objects> [<duration>]")
def _gain_control(objects: Selector, duration: Duration = INDEFINITELY) -> Effect:
    return Establish(Modify(objects, (SetController(ACTOR),)), duration)


@oracle.rule("action", "exchange+s control of <objects>", penalty=1)
@oracle.rule("action", "exchange+s control of <objects> and <other:objects>")
def _exchange_control(objects: Selector, other: Selector | None = None) -> Effect:
    return ExchangeControl(objects if other is None else Both((objects, other)))


@oracle.rule("standing", "you control <objects>")
def _you_control(objects: Selector) -> Statics | None:
    return (Static(Modify(objects, (SetController(YOU),))),) if is_described(objects) else None


@oracle.rule("core", "you and <player> each gain control of all <noun> the other controls <duration>")
def _swap_all(player: Selector, noun: Filter, duration: Duration) -> Effect:
    """Both groups are fixed before either changes hands."""
    yours, theirs, other = Ref("yours"), Ref("theirs"), Ref("other player")
    swaps = in_order(
        *(Establish(Modify(group, (SetController(to),)), duration) for group, to in ((yours, other), (theirs, YOU)))
    )
    groups = {yours.name: YOURS, theirs.name: ControlledBy(Among(other))}
    for name, controlled in {"swapped": any_of(*groups.values()), **groups}.items():
        swaps = Let(name, Each(all_of(noun, controlled)), swaps)
    return Let(other.name, player, swaps)


@oracle.rule("action", "exchange control of those permanents", penalty=3)
def _exchange_those_two() -> Effect:
    """Each was spoken of by itself."""
    latest = Mention(InZone(Zone.BATTLEFIELD), definite=True)
    return ExchangeControl(Both((replace(latest, first=True), latest)))


@oracle.rule(
    "static",
    "as long as <condition> , ~ has the power , toughness , and creature types of the last <noun> exiled with it ."
    " it 's still a <type_word> .",
)
def _takes_after_the_last(condition: Condition, noun: Filter, type_word: str) -> Statics:
    model = Last(Matching(ExiledWith(THIS), noun))
    changes = (TakeCreatureTypesOf(model), AddTypes((type_word,)), SetStats(*_the_size_of(model)))
    return (Static(Modify(THIS, changes), condition),)
