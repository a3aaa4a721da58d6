"""Comparing one thing with another, where the second half of the comparison may be left unsaid."""

from rules_core.model.amounts import Arithmetic, CountersOn, Extreme, NumberOf, Stat
from rules_core.model.conditions import And, Compare, Is
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasType,
    IsPlayer,
    Measures,
    Not,
    Satisfies,
    Shares,
    all_of,
    any_of,
)
from rules_core.model.node import Amount, Condition, Count, Filter, Selector
from rules_core.model.selectors import CANDIDATE, YOU, Chosen, Each, Now
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.nouns.heads import Noun
from rules_core.oracle.nouns.possessions import Bound
from rules_core.oracle.pronouns import THAT_PLAYER
from rules_core.oracle.syntax import oracle


@oracle.rule("threshold", "<comparison> half <count:quantity>", penalty=1)
def _than_half(comparison: str, count: Count) -> Bound | None:
    """The half isn't rounded, so it is rounded in whichever way keeps the comparison true to it."""
    rounding = {"<": "/up", ">=": "/up", "<=": "/down", ">": "/down"}.get(comparison)
    return None if rounding is None else (comparison, Arithmetic(rounding, count, 2))


@oracle.rule("possession", "<measure> <comparison> <rival:known> ['s]", penalty=2)
def _measured_against(measure: Stat, comparison: str, rival: Selector) -> Filter:
    return Measures(measure, comparison, Stat(measure.stat, rival))


@oracle.rule("fact", "<things:possessor> <measure> (is | was) <comparison> <rival:known> 's", penalty=1)
def _is_measured_against(things: Selector, measure: Stat, comparison: str, rival: Selector) -> Condition:
    return Compare(Stat(measure.stat, things), comparison, Stat(measure.stat, rival))


@oracle.rule("fact", "<things:possessor> <measure> is greater than each other <noun:nominal> 's <same:measure>")
def _beats_every_other(things: Selector, measure: Stat, noun: Noun, same: Stat) -> Condition | None:
    rivals = all_of(noun.filter, Not(Among(things)), Measures(measure, ">=", Stat(measure.stat, things)))
    return Compare(NumberOf(Each(rivals)), "==", 0) if same == measure else None


@oracle.rule("nominal", "<noun:nominal> with the <extreme> <measure>", penalty=3)
def _with_the_most(noun: Noun, extreme: str, measure: Stat) -> Noun:
    most = Measures(measure, "==", Extreme(extreme, measure, Each(noun.filter)))
    return noun._replace(shared=all_of(noun.shared, most))


@oracle.rule("possession", "<first:measure> , <second:measure> , or <third:measure> <limit:threshold>")
def _any_measure(limit: Bound, **measures: Stat) -> Filter:
    """Only a creature has a power or a toughness to compare."""
    tests = ((each.stat, Measures(each, *limit)) for each in measures.values())
    return any_of(*(test if stat == "mana value" else all_of(HasType("Creature"), test) for stat, test in tests))


@oracle.rule("possession", "a different <quality:shared_quality> than <objects>")
def _unlike(quality: str, objects: Selector) -> Filter | None:
    return None if isinstance(objects, Chosen) else Not(Shares(quality, objects))


@oracle.rule("fact", "<things:possessor> <measure> is parity=(odd | even)")
def _has_parity(things: Selector, measure: Stat, parity: str) -> Condition:
    return Compare(Arithmetic("%", Stat(measure.stat, things), 2), "==", int(parity == "odd"))


@oracle.rule(
    "player_kind", "<player_noun> whose life total is <limit:threshold>", "<player_noun> with <limit:threshold> life"
)
def _with_life(player_noun: Filter, limit: Bound) -> Filter:
    """In the bound, "their" is the player who is being tested."""
    comparison = Compare(Stat("life", CANDIDATE), *limit)
    return all_of(player_noun, Satisfies(replacing(comparison, THAT_PLAYER, CANDIDATE)))


@oracle.rule("fact", "(a | an) <player_noun> 's life total is <limit:threshold>", penalty=-1)
def _someones_life(player_noun: Filter, limit: Bound) -> Condition:
    return Is(Each(IsPlayer()), _with_life(player_noun, limit))


@oracle.rule("quantity", "the life total of (a | an) <player_noun> with the most life")
def _most_life(player_noun: Filter) -> Count:
    return Stat("life", Each(player_noun), "max")


@oracle.rule("fact", "<things:known> is the only <noun:nominal>")
def _is_the_only(things: Selector, noun: Noun) -> Condition:
    return And((Is(Now(things, noun.filter), ANYTHING), Compare(NumberOf(Each(noun.filter)), "==", 1)))


@oracle.rule("player_kind", "<player_noun> with <how_many> <holding>", penalty=2)
def _with_so_many(player_noun: Filter, how_many: Bound, holding: Count) -> Filter:
    return all_of(player_noun, Satisfies(Compare(holding, *how_many)))


@oracle.rule("quantity", "the greatest number of <noun> (a | an) <player_noun> controls", penalty=-1)
def _most_controlled(noun: Filter, player_noun: Filter) -> Count:
    return Extreme("max", NumberOf(Each(all_of(noun, ControlledBy(Among(CANDIDATE))))), Each(player_noun))


@oracle.rule("player_fact", "(has | have) at least <lead:cardinal> way=(more | fewer) <holding> than you [do]")
def _leads_by(lead: Count, way: str, holding: Amount) -> Condition:
    yours = replacing(holding, CANDIDATE, YOU)
    return Compare(Arithmetic("-", holding, yours) if way == "more" else Arithmetic("-", yours, holding), ">=", lead)


@oracle.rule("fact", "<things:known> has an parity=(odd | even) number of counters on it")
def _has_counters_of_parity(things: Selector, parity: str) -> Condition:
    return Compare(Arithmetic("%", CountersOn(None, things), 2), "==", int(parity == "odd"))
