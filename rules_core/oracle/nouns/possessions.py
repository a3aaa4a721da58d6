"""What something has: "with power 2 or less", "without flying", "with a counter on it"."""

from rules_core.model.abilities import Keyword
from rules_core.model.amounts import Arithmetic, CountersOn, Extreme, Stat
from rules_core.model.conditions import Compare, Is
from rules_core.model.filters import (
    Among,
    CostIncludes,
    HasAbility,
    HasChosen,
    HasKeyword,
    HasManaCost,
    HasStatus,
    HasType,
    Jointly,
    JointTotal,
    Measures,
    Not,
    Related,
    Satisfies,
    Shares,
    all_of,
    any_of,
    negation,
)
from rules_core.model.mana import ManaCost
from rules_core.model.node import Amount, Count, Filter, Node, Selector, map_children, walk
from rules_core.model.selectors import CANDIDATE, Chosen, Each
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.oracle.nouns.qualifiers import among
from rules_core.oracle.pronouns import IT, Other, ThatChoice
from rules_core.oracle.syntax import oracle

Bound = tuple[str, Count]  # An operator, and what it compares with.

_KEYWORDS_WITH_ARGUMENTS = (
    "(cycling | flashback | kicker | morph | madness | mutate | toxic | protection | ward | landwalk | suspend"
    " | unearth | disturb | foretell | awaken | modular | bushido | fading | vanishing | echo | disguise"
    " | embalm | eternalize)"
)


oracle.phrases(
    "measure",
    {name: Stat(name, CANDIDATE) for name in ("power", "base power", "toughness", "mana value", "loyalty")}
    | {"mana values": Stat("mana value", CANDIDATE)}
    | {"total power and toughness": Stat("power and toughness", CANDIDATE)},
)
oracle.phrases(
    "comparison",
    {
        "(less | fewer) than": "<",
        "less than or equal to": "<=",
        "(greater | more) than": ">",
        "(greater than or equal to | equal to or greater than | at least)": ">=",
        "(equal to or less than | at most | no more than)": "<=",
        "(equal to | exactly)": "==",
    },
)


@oracle.rule("threshold", "<count:cardinal> or way=(less | fewer | greater | more)")
def _limit(count: Count, way: str) -> Bound:
    return "<=" if way in ("less", "fewer") else ">=", count


@oracle.rule("threshold", "<comparison> <count:amount>")
def _compared(comparison: str, count: Count) -> Bound:
    return comparison, count


@oracle.rule("how_many", "<limit:threshold>")
def _how_many(limit: Bound) -> Bound:
    return limit


@oracle.rule("how_many", "<count:cardinal>")
def _at_least(count: Count) -> Bound:
    return "==" if count == 1 else ">=", count


oracle.phrases("how_many", {"(a | an | any)": (">=", 1), "no": ("==", 0)})


@oracle.rule("possession", "[a] <measure> [of] (<limit:threshold> | <count:cardinal>)")
def _measuring(measure: Amount, limit: Bound | None = None, count: Count = 0) -> Filter:
    return Measures(measure, *(limit or ("==", count)))


@oracle.rule("possession", "<measure> <first:cardinal> [, <second:cardinal> ,] or <last:cardinal>")
def _measuring_one_of(measure: Amount, **counts: Count) -> Filter:
    return any_of(*(Measures(measure, "==", count) for count in counts.values()))


@oracle.rule("possession", "power or toughness (<limit:threshold> | <count:cardinal>)")
def _either_stat(limit: Bound | None = None, count: Count = 0) -> Filter:
    return any_of(*(_measuring(Stat(stat, CANDIDATE), limit, count) for stat in ("power", "toughness")))


@oracle.rule("possession", "<measure> <comparison> (its | their) <second:measure>", penalty=-1)
def _own_stats_compared(measure: Amount, comparison: str, second: Amount) -> Filter | None:
    return None if measure == second else Satisfies(Compare(measure, comparison, second))


@oracle.rule("possession", "way=(lesser | greater | equal or lesser | equal or greater | the same) <measure>")
def _compared_with_it(way: str, measure: Stat) -> Filter:
    operator = {"lesser": "<", "greater": ">", "equal or lesser": "<=", "equal or greater": ">=", "the same": "=="}[way]
    return Measures(measure, operator, Stat(measure.stat, IT))


@oracle.rule("possession", "<things:possessing> 's <measure>")
def _matching(things: Selector, measure: Stat) -> Filter | None:
    return None if isinstance(things, Chosen | Each) else Measures(measure, "==", Stat(measure.stat, things))


oracle.phrases(
    "description",
    {
        "whose power and toughness aren't equal": Satisfies(
            Compare(Stat("power", CANDIDATE), "!=", Stat("toughness", CANDIDATE))
        )
    },
)


@oracle.rule("possession", "[an] parity=(odd | even) <measure>")
def _parity(parity: str, measure: Amount) -> Filter:
    return Measures(Arithmetic("%", measure, 2), "==", int(parity == "odd"))


@oracle.rule("possession", "total <measure> <most:cardinal> or less", penalty=1)
def _total_at_most(measure: Stat, most: Count) -> Filter:
    return JointTotal(measure.stat, most)


@oracle.rule("possession", "way=(greater | lesser | less) <measure> [or <second:measure>] than <objects>")
def _compared_with(way: str, objects: Selector, **measures: Stat) -> Filter | None:
    if isinstance(objects, Chosen | Each):
        return None
    return any_of(
        *(Measures(each, ">" if way == "greater" else "<", Stat(each.stat, objects)) for each in measures.values())
    )


@oracle.rule("possession", "the <extreme> <measure> among <objects>")
def _most_among(extreme: str, measure: Amount, objects: Selector) -> Filter:
    return Measures(measure, "==", Extreme(extreme, measure, objects))


oracle.phrases("extreme", {"(greatest | highest)": "max", "(least | lowest)": "min"})


@oracle.rule("possession", "<how_many> [<counter_kind>] counter+s on (it | them | him | her)")
def _with_counters(how_many: Bound, counter_kind: str | None = None) -> Filter:
    return Measures(CountersOn(counter_kind, CANDIDATE), *how_many)


@oracle.rule("possession", "[<counter_kind>] counters on (it | them)", penalty=1)
def _with_any_counters(counter_kind: str | None = None) -> Filter:
    return _with_counters((">=", 1), counter_kind)


@oracle.rule("keyword_name", "<keyword>")
def _keyword_name(keyword: Keyword) -> str | None:
    return None if keyword.name in ("protection", "landwalk") else keyword.name


oracle.rule("keyword_name", f"name={_KEYWORDS_WITH_ARGUMENTS}", "a name=(cycling | morph | kicker) ability")(
    lambda name: name
)


@oracle.rule("possession", "<keyword_name>")
def _with_keyword(keyword_name: str) -> Filter:
    return HasKeyword(keyword_name)


@oracle.rule("possession", "the same <quality:shared_quality> as <objects>")
def sharing(quality: str, objects: Selector) -> Filter:
    if not isinstance(objects, Chosen):
        return Shares(quality, objects)
    test = among(objects)
    if Other() not in walk(test):
        return Shares(quality, Each(test))
    others = map_children(test, _other_than_the_candidate)
    return Satisfies(Is(CANDIDATE, Shares(quality, Each(others))))


def _other_than_the_candidate(part: Node) -> Node:
    return Not(Among(CANDIDATE)) if part == Other() else map_children(part, _other_than_the_candidate)


@oracle.rule("possession", "<some> attached to (it | them)")
def _with_attachment(some: Filter) -> Filter:
    return Related("host of", some)


oracle.phrases(
    "possession",
    {
        "the chosen [card] name": HasChosen("name"),
        "that name": ThatChoice("name"),
        "different names": Jointly("different", "name"),
        "different powers": Jointly("different", "power"),
        "different mana values": Jointly("different", "mana value"),
        "a mana cost that contains {x}": CostIncludes("X"),
        "{x} in (its | their) mana cost+s": CostIncludes("X"),
        "a basic land type": any_of(*map(HasType, BASIC_LAND_TYPES)),
        "no abilities": HasStatus("vanilla"),
        "an adventure": HasStatus("adventurer"),
        "(an activated ability | activated abilities)": HasAbility("activated"),
        "(a mana ability | mana abilities)": HasAbility("mana"),
        "an activated ability that isn't a mana ability": HasAbility("nonmana"),
    },
)


@oracle.rule("possessions", "<possession>")
def _one_possession(possession: Filter) -> Filter:
    return possession


@oracle.rule(
    "possessions",
    "<first:possession> [, <second:possession> , [<third:possession> ,]] joint=(or | and/or | and) [with]"
    " <last:possession>",
)
def _several_possessions(joint: str, **parts: Filter) -> Filter:
    return (all_of if joint == "and" else any_of)(*parts.values())


@oracle.rule("open_description", "(with | [that] each have | each with | that (has | have)) <possessions>")
def _with(possessions: Filter) -> Filter:
    return possessions


@oracle.rule("open_description", "(without | that (doesn't | don't) have) <possessions>")
def _without(possessions: Filter) -> Filter:
    return negation(possessions)


@oracle.rule("possession", "mana cost <first:mana> [or <second:mana>]")
def _with_mana_cost(**costs: ManaCost) -> Filter:
    return any_of(*map(HasManaCost, costs.values()))


@oracle.rule("possession", "a different <measure> <most:cardinal> or less")
def _different_and_at_most(measure: Stat, most: Count) -> Filter:
    return all_of(Jointly("different", measure.stat), Measures(measure, "<=", most))
