"""Putting, removing and moving counters."""

from rules_core.model.amounts import Arithmetic, CountersOn, Tally
from rules_core.model.casting import Divided
from rules_core.model.conditions import Is
from rules_core.model.effects import (
    GIVEN_COUNTERS,
    Counters,
    MatchCounters,
    MoveCounters,
    PutCounters,
    RemoveAllCounters,
    RemoveCounters,
    RemoveFromAmong,
)
from rules_core.model.flow import NOTHING, Either, ForEach, If, Let, PickNumber, Where, in_order
from rules_core.model.node import Condition, Count, Effect, Filter, Selector, walk
from rules_core.model.selectors import ACTOR, THIS, Each, EventRole, Matching, Ref, Target
from rules_core.oracle.syntax import oracle

Lots = tuple[Counters, ...]
_HOLDER = Ref("holder")


@oracle.rule(
    "counter_lot",
    "<count:amount> [additional | more] <kind:counter_kind> counter+s",
    "another <kind:counter_kind> counter",
    "a number of [additional] <kind:counter_kind> counters equal to <count:amount>",
)
def _lot(kind: str, count: Count = 1) -> Counters:
    return Counters(kind, count)


@oracle.rule("counters", "<lot:counter_lot>", "<earlier:counters> (, | and | , and) <lot:counter_lot>")
def _counters(lot: Counters, earlier: Lots = ()) -> Lots:
    return (*earlier, lot)


@oracle.rule("placing", "<counters> on <holders:objects>")
def _placing(counters: Lots, holders: Selector) -> Effect:
    return PutCounters(counters, holders)


@oracle.rule("action", "put+s <first:placing> [[, <middle:placing>] [,] and <last:placing>]")
def _put(first: Effect, middle: Effect = NOTHING, last: Effect = NOTHING) -> Effect:
    return in_order(first, middle, last)


@oracle.rule("action", "put+s [a number of] <kind:counter_kind> counters on <holders:objects> equal to <count:amount>")
def _put_equal(kind: str, holders: Selector, count: Count) -> Effect:
    put = PutCounters((Counters(kind, count),), _HOLDER)
    return Let(_HOLDER.name, holders, put)


@oracle.rule(
    "action",
    "put+s [your choice of] <first:counter_lot> [, <middle:counter_lot> ,] or <last:counter_lot> on <holders:objects>",
)
def _put_either(first: Counters, last: Counters, holders: Selector, middle: Counters | None = None) -> Effect:
    options = tuple(PutCounters((lot,), _HOLDER) for lot in (first, middle, last) if lot is not None)
    return Let(_HOLDER.name, holders, Either(options))


@oracle.rule("action", "put+s up to <most:amount> <kind:counter_kind> counter+s on <holders:objects>")
def _put_up_to(most: Count, kind: str, holders: Selector) -> Effect:
    return PutCounters((Counters(kind, PickNumber(most)),), holders)


@oracle.rule("action", "distribute+s <count:amount> <kind:counter_kind> counters among <among:objects>")
def _distribute(count: Count, kind: str, among: Selector) -> Effect | None:
    return PutCounters((Counters(kind, Divided(count)),), among) if isinstance(among, Target) else None


@oracle.rule("action", "get+s <counters>", "get+s <counters:energy>")
def _get(counters: Lots) -> Effect:
    return PutCounters(counters, ACTOR)


@oracle.rule("energy", "<count:energy_symbols>", "<count:amount> {e}", "an amount of {e} equal to <count:amount>")
def _energy(count: Count) -> Lots:
    return (Counters("energy", count),)


@oracle.rule("action", "remove+s <counters> from <holders:entities>")
def _remove(counters: Lots, holders: Selector) -> Effect:
    return RemoveCounters(counters, holders)


@oracle.rule("action", "remove+s <count:amount> counter+s from <holders:entities>")
def _remove_any_kind(count: Count, holders: Selector) -> Effect:
    return RemoveCounters((Counters("", count),), holders)


@oracle.rule(
    "action",
    "remove+s least=(any number of | one or more) [<kind:counter_kind>] counters from <holders:entities>",
    "remove+s up to <most:amount> [<kind:counter_kind>] counter+s from <holders:entities>",
)
def _remove_some(holders: Selector, kind: str = "", most: Count | None = None, least: str = "") -> Effect:
    held: Count = CountersOn(kind or None, _HOLDER)
    number = PickNumber(held if most is None else Arithmetic("min", most, held), int(least == "one or more"))
    removal = RemoveCounters((Counters(kind, Tally("how many")),), _HOLDER)
    return Let(_HOLDER.name, holders, Where(removal, number, "how many"))


@oracle.rule("action", "remove+s all [<kind:counter_kind>] counters from <holders:entities>")
def _remove_all(holders: Selector, kind: str = "") -> Effect:
    return RemoveAllCounters(kind, holders)


@oracle.rule(
    "action",
    "double+s the number of (<kind:counter_kind> counters | each kind of counter) on <holders:objects>",
)
def _double(holders: Selector, kind: str = "") -> Effect:
    return MatchCounters(kind, None, holders)


@oracle.rule("action", "put+s <model:whose> [<kind:counter_kind>] counters on <holders:objects>")
def _inherit(model: Selector, holders: Selector, kind: str = "") -> Effect:
    return MatchCounters(kind, model, holders)


@oracle.rule(
    "action",
    "move+s (<count:amount> | all) [<kind:counter_kind>] counter+s from <giver:objects> onto <taker:objects>",
)
def _move(giver: Selector, taker: Selector, count: Count | None = None, kind: str = "") -> Effect:
    return MoveCounters(kind, count, giver, taker)


@oracle.rule("action", "move+s any number of [<kind:counter_kind>] counters from <giver:objects> onto <taker:objects>")
def _move_some(giver: Selector, taker: Selector, kind: str = "") -> Effect | None:
    if isinstance(giver, Each):
        return None
    if isinstance(taker, Each):
        each = MoveCounters(kind, PickNumber(CountersOn(kind or None, THIS)), THIS, _HOLDER)
        return ForEach(taker, _HOLDER.name, each) if giver == THIS else None
    return Let(_HOLDER.name, giver, MoveCounters(kind, PickNumber(CountersOn(kind or None, _HOLDER)), _HOLDER, taker))


@oracle.rule("action", "put+s those counters on <holders:objects>")
def _inherit_those(holders: Selector) -> Effect:
    return MatchCounters("", EventRole("subject"), holders)


@oracle.rule("action", "lose+s all [<kind:counter_kind>] counters")
def _lose_all(kind: str = "") -> Effect:
    return RemoveAllCounters(kind, ACTOR)


@oracle.rule("object", "each <noun> that had (a | an) [<kind:counter_kind>] counter put on it this way")
def _given_counters(noun: Filter, kind: str = "") -> Selector:
    return Matching(GIVEN_COUNTERS, noun)


@oracle.rule(
    "action",
    "remove+s (<count:amount> | least=(one or more | any number of))"
    " [<kind:counter_kind>] counters from among <objects>",
)
def _remove_from_among(objects: Selector, count: Count | None = None, least: str = "", kind: str = "") -> Effect | None:
    if count is None:
        count = PickNumber(CountersOn(kind or None, objects), int(least == "one or more"))
    return RemoveFromAmong(kind, count, objects) if isinstance(objects, Each) else None


@oracle.rule(
    "statement",
    "for each kind of counter on <holder:entities> , give that permanent or player another counter of that kind",
)
def _one_more_of_each(holder: Selector) -> Effect:
    return MatchCounters("", None, holder, most=1)


oracle.rule("counter_name", "<kind:counter_kind>", "<kind:keyword_name>")(lambda kind: kind)


@oracle.rule(
    "action",
    "put+s [your choice of] a <first:counter_name> , <middle:counter_name> , or <last:counter_kind> counter"
    " on <holders:objects>",
)
def _put_one_of_three(first: str, middle: str, last: str, holders: Selector) -> Effect:
    return _put_either(Counters(first), Counters(last), holders, Counters(middle))


@oracle.rule("statement", "if <condition> , remove (them [all] | all of them) and <clause>")
def _remove_those_counted(condition: Condition, clause: Effect) -> Effect | None:
    counted = [part for part in walk(condition) if isinstance(part, CountersOn)]
    if len(counted) != 1 or not counted[0].kind:
        return None
    holder = condition.subject if isinstance(condition, Is) else counted[0].holder
    return If(condition, in_order(RemoveAllCounters(counted[0].kind, holder), clause))


@oracle.rule("counter_lot", "one fewer <kind:counter_kind> counter")
def _one_fewer(kind: str) -> Counters:
    """Than the permanent had when it left the battlefield."""
    return Counters(kind, Arithmetic("-", CountersOn(kind, THIS), 1))
