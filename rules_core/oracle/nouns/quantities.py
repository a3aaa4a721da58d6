"""Quantities: "the number of Elves you control", "its power", "twice that much", and what follows "for each"."""

from rules_core.model.amounts import (
    Arithmetic,
    ChosenNumber,
    CommanderColorCount,
    CountersOn,
    Extreme,
    ManaSymbols,
    MostAlike,
    NumberOf,
    PartySize,
    Stat,
    TimesPaid,
    Variety,
    X,
)
from rules_core.model.conditions import Compare
from rules_core.model.filters import Among, ControlledBy, IsA, IsOpponent, IsPlayer, Satisfies, all_of, conjuncts
from rules_core.model.node import Condition, Count, Filter, Selector
from rules_core.model.selectors import CANDIDATE, Chosen, Each
from rules_core.model.terms import Zone
from rules_core.oracle.nouns.heads import PERMANENT, Noun
from rules_core.oracle.nouns.objects import this_way
from rules_core.oracle.nouns.qualifiers import among, in_zone
from rules_core.oracle.pronouns import DIFFERENCE, Mention, ThatMuch
from rules_core.oracle.syntax import oracle


def every(things: Selector) -> Selector:
    """In a quantity, "a creature you control" is any of them and not a choice."""
    return Each(things.filter) if isinstance(things, Chosen) and things.count == 1 else things


def cards_in_hand(players: Selector) -> Count:
    return NumberOf(Each(all_of(IsA("card"), in_zone(Zone.HAND, players))))


@oracle.rule("amount", "<count:number>", "<count:quantity>")
@oracle.rule("quantity", "the [total] number of <count:per>")
def _amount(count: Count) -> Count:
    return count


oracle.phrases("so_many", {"that many": ThatMuch(), "twice x": Arithmetic("*", 2, X())})
oracle.phrases(
    "quantity",
    {
        "that (much | many | number | amount | damage)": ThatMuch(),
        "the number of colors in your commanders ' color identity": CommanderColorCount(),
        "the difference": ThatMuch(DIFFERENCE),
        "the chosen number": ChosenNumber(),
        "the [amount of] life [you | they] lost this way": ThatMuch("lost"),
        "the [amount of] life [you] gained this way": ThatMuch("gained"),
        "the [amount of] damage dealt [this way]": ThatMuch("dealt"),
        "the number of times (~ | it) was kicked": TimesPaid("kicker"),
    },
)


@oracle.rule("quantity", "(twice | <factor:cardinal> times) <count:amount>")
def _multiple(count: Count, factor: Count = 2) -> Count | None:
    return None if isinstance(count, Arithmetic) else Arithmetic("*", factor, count)


@oracle.rule("quantity", "half [of] <count:amount> [,] rounded way=(up | down) [,]")
def _half(count: Count, way: str) -> Count:
    return Arithmetic(f"/{way}", count, 2)


@oracle.rule("amount", "<left:amount> word=(plus | minus) (<right:cardinal> | <right:quantity>)")
def _sum(left: Count, word: str, right: Count) -> Count:
    return Arithmetic("+" if word == "plus" else "-", left, right)


@oracle.rule("quantity", "the difference between <left:quantity> and <right:quantity>")
def _difference(left: Count, right: Count) -> Count:
    return Arithmetic("apart", left, right)


@oracle.rule("quantity", "the difference between <things:possessor> power and toughness")
def _lopsidedness(things: Selector) -> Count:
    return _difference(Stat("power", things), Stat("toughness", things))


@oracle.rule("quantity", "<things:possessor> <measure>", "the <measure> of <things:object>")
def _own_stat(things: Selector, measure: Stat) -> Count | None:
    """ "Each creature's power" isn't a total."""
    several = isinstance(things, Each) and not any(isinstance(part, Among) for part in conjuncts(things.filter))
    return None if several else _stat(things, measure)


@oracle.rule(
    "quantity", "the total <measure> of (<things:object> | <things:this_way>)", "<things:possessor> total <measure>"
)
def _stat(things: Selector, measure: Stat) -> Count | None:
    as_card = isinstance(things, Mention) and IsA("card") in conjuncts(things.sort)
    return None if isinstance(things, Chosen) else Stat(measure.stat, things, as_card=as_card)


@oracle.rule("quantity", "the <extreme> <measure> (among | of) <objects>")
def _extreme(extreme: str, measure: Stat, objects: Selector) -> Count:
    return Stat(measure.stat, every(objects), extreme)


@oracle.rule("quantity", "<whose> stat=(life | starting life) total")
def _life(whose: Selector, stat: str) -> Count | None:
    return None if isinstance(whose, Chosen | Each) else Stat(stat, whose)


@oracle.rule("quantity", "the <extreme> life total among <players>")
def _extreme_life(extreme: str, players: Selector) -> Count:
    return Stat("life", players, extreme)


@oracle.rule("quantity", "<whose> devotion to (<color> [and <second:color>] | that color | the chosen color)")
def _devotion(whose: Selector, **colors: str) -> Count:
    return ManaSymbols(tuple(colors.values()), Each(all_of(PERMANENT, ControlledBy(among(whose)))))


# What can be counted, in the singular after "for each" or in the plural after "the number of".


@oracle.rule("per", "<noun:any_nominal>")
def _things(noun: Noun) -> Count:
    return NumberOf(noun.everything)


@oracle.rule("per", "<things:this_way>", "of <things:group>")
def _known_things(things: Selector) -> Count | None:
    return None if isinstance(things, Chosen) else NumberOf(things)


@oracle.rule("per", "<test:player_noun>", "<test:player_kind>")
def _players(test: Filter) -> Count:
    return NumberOf(Each(test))


@oracle.rule("per", "<first:per> and [for] each <second:per>", penalty=1)
def _two_counts(first: Count, second: Count) -> Count:
    return Arithmetic("+", first, second)


@oracle.rule("per", "<size:cardinal> <count:per>")
def _in_lots(size: Count, count: Count) -> Count:
    return count if size == 1 else Arithmetic("/down", count, size)


@oracle.rule("per", "<count:per> beyond the first")
def _beyond_the_first(count: Count) -> Count:
    return Arithmetic("max", Arithmetic("-", count, 1), 0)


@oracle.rule("per", "[<counter_kind>] counter+s (on | among) <holder:objects>")
@oracle.rule("per", "[<counter_kind>] counter+s <holder:players> (has | have)")
@oracle.rule("per", "[<counter_kind>] counter+s <holder:known> had on it")
def _counters(holder: Selector, counter_kind: str | None = None) -> Count:
    return CountersOn(counter_kind, every(holder))


@oracle.rule("per", "[<counter_kind>] counter+s removed [from (~ | it)] this way")
def _counters_removed(counter_kind: str = "") -> Count:
    return ThatMuch("removed")


@oracle.rule("per", "[different] <quality:shared_quality> among (<objects> | <objects:this_way>)")
@oracle.rule("per", "different quality=(mana cost) among <objects>")
def _variety(quality: str, objects: Selector) -> Count:
    return Variety(quality, objects)


@oracle.rule("per", "[different] kind+s of counter+s (on | among) <objects>")
def _kinds_of_counters(objects: Selector) -> Count:
    return Variety("counter", every(objects))


@oracle.rule("per", "differently named <noun>")
def _names(noun: Filter) -> Count:
    return Variety("name", Each(noun))


@oracle.rule("per", "of <things:possessor> colors", "color+s (of <things:object> | <things:object> (is | was))")
def _colors(things: Selector) -> Count:
    return Variety("color", things)


@oracle.rule("per", "<color> mana symbol+s in (the mana cost+s of <things:objects> | <things:possessor> mana cost)")
def _mana_symbols(color: str, things: Selector) -> Count:
    return ManaSymbols((color,), things)


@oracle.rule("per", "card+s <players> (has | have) in (hand | (your | their) hand)")
def _cards_held(players: Selector) -> Count:
    return cards_in_hand(players)


oracle.phrases(
    "per",
    {
        "opponent+s you have": NumberOf(Each(IsOpponent())),
        "creature+s in your party": PartySize(),
        "time (~ | it) was kicked": TimesPaid("kicker"),
        "life [you | they] lost this way": ThatMuch("lost"),
        "life you (lost | gained)": ThatMuch(),
        "life [you] gained this way": ThatMuch("gained"),
        "damage dealt this way": ThatMuch("dealt"),
    },
)


@oracle.rule("quantity", "the <measure> of (a | an) <noun:nominal>", penalty=2)
def _of_one_of_them(measure: Stat, noun: Noun) -> Count:
    return Stat(measure.stat, Chosen(noun.filter))


@oracle.rule("quantity", "the greatest number of <noun> a player participle=(discarded | sacrificed) this way")
def _most_by_one_player(noun: Filter, participle: str) -> Count:
    return Extreme("max", NumberOf(this_way(noun, participle, CANDIDATE)), Each(IsPlayer()))


@oracle.rule("amount", "<left:number> or <right:quantity> , whichever is greater")
def _the_greater(left: Count, right: Count) -> Count:
    return Arithmetic("max", left, right)


@oracle.rule("quantity", "the difference between those players ' life totals")
def _gap_in_life() -> Count:
    players = Mention(IsPlayer(), plural=True, definite=True)
    return Arithmetic("-", Stat("life", players, "max"), Stat("life", players, "min"))


@oracle.rule("quantity", "the greatest number of <noun> that have a <quality:shared_quality> in common")
def _most_alike(noun: Filter, quality: str) -> Count:
    return MostAlike(quality, Each(noun))


@oracle.rule(
    "player_fact",
    "control+s <least:cardinal> or more <noun> that share a <quality:shared_quality>",
    "control+s <least:cardinal> or more <noun> with the same <quality:shared_quality> as one another",
    penalty=-1,
)
def _controls_alike(least: Count, noun: Filter, quality: str) -> Condition:
    return Compare(_most_alike(all_of(noun, ControlledBy(Among(CANDIDATE))), quality), ">=", least)


@oracle.rule("per", "of your opponents who <fact:player_fact>")
def _opponents_who(fact: Condition) -> Count:
    return NumberOf(Each(all_of(IsOpponent(), Satisfies(fact))))


@oracle.rule("quantity", "the amount of life you gained", penalty=2)
def _life_just_gained() -> Count:
    return ThatMuch()
