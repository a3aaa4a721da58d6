"""What mana may be spent on (106.6), and what was spent on a spell."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Static
from rules_core.model.casting import ManaSpent, PaidOnlyWith
from rules_core.model.changes import Grant
from rules_core.model.conditions import And, Compare, Or
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Modify
from rules_core.model.effects import Counters
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    AllOf,
    Among,
    AnyOf,
    HasStatus,
    HasType,
    InZone,
    IsA,
    Not,
    OwnedBy,
    all_of,
    any_of,
)
from rules_core.model.modifications import EntersWith
from rules_core.model.node import Condition, Count, Effect, Filter, Node, Selector, map_children
from rules_core.model.producing import SPENT_ON, AddMana, Lasting, SpendOnly, WhenSpent
from rules_core.model.terms import COLORS, Zone
from rules_core.oracle.casting.consequences import as_it_enters, uncounterable
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.effects.sentences import Sentences
from rules_core.oracle.keywords.building import IS_YOU, when
from rules_core.oracle.keywords.lines import Keywords
from rules_core.oracle.syntax import oracle

Riders = tuple[Node, ...]
_UNCOUNTERABLE = uncounterable(SPENT_ON)


def _anywhere(test: Filter) -> Filter:
    """ "An artifact source" is in any zone."""
    if isinstance(test, AllOf):
        return all_of(*(_anywhere(part) for part in test.parts))
    if isinstance(test, AnyOf):
        return any_of(*(_anywhere(part) for part in test.parts))
    return ANYTHING if test == InZone(Zone.BATTLEFIELD) else test


@oracle.rule("some_spells", "[a | an] <noun>")
def _some_spells(noun: Filter) -> Filter:
    return noun


@oracle.rule("some_spells", "<some_spells> or (a | an) <noun>")
def _or_other_spells(some_spells: Filter, noun: Filter) -> Filter:
    return any_of(some_spells, noun)


oracle.phrases("some_spells", {"your commander": all_of(HasStatus("commander"), OwnedBy(IS_YOU))})


@oracle.rule("purpose", "cast <some_spells>")
def _to_cast(some_spells: Filter) -> SpendOnly:
    return SpendOnly(spells=some_spells)


@oracle.rule("purpose", "activate (abilities | an ability) [of [a | an] <noun>]")
def _to_activate(noun: Filter = ANYTHING) -> SpendOnly:
    return SpendOnly(abilities=noun)


@oracle.rule("purpose", "activate (abilities | an ability) of [a | an] <noun> source+s", penalty=1)
def _to_activate_anywhere(noun: Filter) -> SpendOnly:
    return SpendOnly(abilities=_anywhere(noun))


@oracle.rule("purpose", "<purpose> (or | and) [to] <other:purpose>")
def _either_purpose(purpose: SpendOnly, other: SpendOnly) -> SpendOnly | None:
    if (purpose.spells and other.spells) or (purpose.abilities and other.abilities):
        return None
    return SpendOnly(purpose.spells or other.spells, purpose.abilities or other.abilities)


@oracle.rule("rider", "spend this mana only to <purpose> [safe=(, and that spell can't be countered)]")
def _only_to(purpose: SpendOnly, safe: str = "") -> Riders:
    return (purpose, WhenSpent(ANYTHING, _UNCOUNTERABLE)) if safe else (purpose,)


@oracle.rule("rider", "this mana can't be spent to cast <some_spells>")
def _not_to(some_spells: Filter) -> Riders:
    return (SpendOnly(Not(some_spells), ANYTHING, other_costs=True),)


@oracle.rule(
    "rider", "until until=(end of turn | end of combat) , (you | they) don't lose this mana as steps [and phases] end"
)
def _lasting(until: str) -> Riders:
    return (Lasting(until),)


@oracle.rule("spent_on", "if (that | this) mana is spent (on | to cast) <some_spells> ,")
def _spent_on(some_spells: Filter) -> Filter:
    return some_spells


@oracle.rule("rider", "<spent_on> that spell can't be countered")
def _uncounterable(spent_on: Filter) -> Riders:
    return (WhenSpent(spent_on, _UNCOUNTERABLE),)


@oracle.rule("rider", "<spent_on> it gains <keywords> [brief=(until end of turn)]")
def _gains(spent_on: Filter, keywords: Keywords, brief: str = "") -> Riders:
    gaining = Establish(Modify(SPENT_ON, (Grant(keywords),)), END_OF_TURN if brief else INDEFINITELY)
    return (WhenSpent(spent_on, gaining),)


@oracle.rule("sentences", "<earlier:sentences> <rider> .", penalty=-1)
def _with_rider(earlier: Sentences, rider: Riders) -> Sentences | None:
    def attach(part: Node) -> Node:
        return replace(part, riders=part.riders + rider) if isinstance(part, AddMana) else map_children(part, attach)

    last = attach(earlier[-1])
    assert isinstance(last, Effect)
    return (*earlier[:-1], last) if mentions(last, AddMana) else None


@oracle.rule("amount", "the amount of mana spent to cast <objects>")
@oracle.rule("per", "mana spent to cast <objects>")
def _mana_spent(objects: Selector) -> Count:
    return ManaSpent(objects)


@oracle.rule("amount", "the number of colors of mana spent to cast <objects>")
@oracle.rule("per", "color of mana spent to cast <objects>")
def _colors_spent(objects: Selector) -> Count:
    return ManaSpent(objects, "colors")


@oracle.rule("condition", "<mana_run> (was | negated=(wasn't)) spent to cast <objects>")
def _was_spent(mana_run: str, objects: Selector, negated: str = "") -> Condition | None:
    operator = "<" if negated else ">="
    parts = tuple(Compare(ManaSpent(objects, each), operator, mana_run.count(each)) for each in dict.fromkeys(mana_run))
    return parts[0] if len(parts) == 1 else None if negated else And(parts)


@oracle.rule(
    "condition",
    "(at least <number> | <number> or more) [<color> | color=(colorless)] mana was spent to cast <objects>",
)
def _enough_was_spent(number: Count, objects: Selector, color: str = "") -> Condition:
    return Compare(ManaSpent(objects, "C" if color == "colorless" else color), ">=", number)


@oracle.rule("condition", "no [colored=(colored)] mana was spent to cast <objects>")
def _none_was_spent(objects: Selector, colored: str = "") -> Condition:
    return Compare(ManaSpent(objects, "colors" if colored else ""), "==", 0)


@oracle.rule("condition", "mana from (a | an) <noun> [source] was spent to cast <objects>")
def _spent_from(noun: Filter, objects: Selector) -> Condition:
    return Compare(ManaSpent(objects, source=_anywhere(noun)), ">=", 1)


@oracle.rule("per", "mana from (a | an) <noun> [source] spent to cast <objects>")
def _each_spent_from(noun: Filter, objects: Selector) -> Count:
    return ManaSpent(objects, source=_anywhere(noun))


@oracle.rule("per", "<mana_run> spent to cast <objects>")
@oracle.rule("amount", "the amount of <mana_run> spent to cast <objects>")
def _type_spent(mana_run: str, objects: Selector) -> Count | None:
    return ManaSpent(objects, mana_run) if len(mana_run) == 1 else None


@oracle.rule("line", "spend only mana produced by <noun> to cast ~ .")
def _paid_only_with(noun: Filter) -> tuple[Ability, ...]:
    return (Static(PaidOnlyWith(noun), zones=(Zone.STACK,)),)


@oracle.rule("rider", "<spent_on> that creature enters with <counters:additional_counters> on it")
def _enters_bigger(spent_on: Filter, counters: tuple[Counters, ...]) -> Riders:
    return (WhenSpent(spent_on, as_it_enters(SPENT_ON, EntersWith(counters))),)


@oracle.rule("rider", "when (that mana is spent | you spend this mana) to cast <some_spells> , <statement>")
def _triggers_when_spent(some_spells: Filter, statement: Effect) -> Riders:
    """A delayed triggered ability for each mana (106.6a)."""
    delayed = when(EventPattern(Kind.CAST, all_of(IsA("spell"), Among(SPENT_ON))), statement)
    return (WhenSpent(some_spells, Establish(delayed, INDEFINITELY, uses=1)),)


@oracle.rule("condition", "at least <number> mana of the same color was spent to cast <objects>")
def _enough_of_one_color(number: Count, objects: Selector) -> Condition:
    return Or(tuple(Compare(ManaSpent(objects, color), ">=", number) for color in COLORS))


@oracle.rule("per", "{s} spent to cast <objects>")
@oracle.rule("amount", "the amount of {s} spent to cast <objects>")
def _snow_spent(objects: Selector) -> Count:
    return ManaSpent(objects, source=HasType("Snow"))


@oracle.rule("condition", "{s} was spent to cast <objects>")
def _snow_was_spent(objects: Selector) -> Condition:
    return Compare(_snow_spent(objects), ">=", 1)


@oracle.rule(
    "condition", "(<objects:known> wasn't | none of <objects:known> were) cast or no mana was spent to cast (it | them)"
)
def _was_free(objects: Selector) -> Condition:
    return _none_was_spent(objects)


oracle.phrases("rider", {"spend this mana only on costs that contain {x}": (SpendOnly(needs_x=True),)})
