"""Keywords that make a permanent cost something, or run out, as turns go by."""

from rules_core.model.amounts import CountersOn
from rules_core.model.costs import Do, Times
from rules_core.model.effects import Counters, RemoveCounters, Sacrifice
from rules_core.model.flow import If, in_order
from rules_core.model.keywords import NewSinceLastUpkeep, OnBattlefield
from rules_core.model.node import Count, Effect
from rules_core.model.selectors import THIS
from rules_core.oracle.keywords.building import (
    SELF,
    YOUR_UPKEEP,
    Costs,
    Parts,
    counters_here,
    defines,
    enters_with,
    plain,
    put_counters,
    unless_paid,
    when,
)
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.states import last_counter_removed

plain("phasing", "702.26a")  # The untap step looks for it by name.


@oracle.rule("upkeep_price", "<price>")
def _usual_price(price: Costs) -> Costs:
    return price


@oracle.rule("upkeep_price", "— <clause>", penalty=4)
def _any_instruction(clause: Effect) -> Costs:
    return (Do(clause),)


@defines("cumulative upkeep", "702.24a", "<price:upkeep_price>")
def _cumulative_upkeep(price: Costs) -> Parts:
    upkeep = unless_paid((Times(price, CountersOn("age", THIS)),), Sacrifice(THIS))
    return (when(YOUR_UPKEEP, in_order(put_counters(kind="age"), upkeep), OnBattlefield()),)


@defines("echo", "702.30a", "<price>")
def _echo(price: Costs) -> Parts:
    return (when(YOUR_UPKEEP, unless_paid(price, Sacrifice(THIS)), NewSinceLastUpkeep()),)


@defines("fading", "702.32a", "<number>")
def _fading(number: Count) -> Parts:
    fades = If(counters_here("fade", ">=", 1), RemoveCounters((Counters("fade"),), THIS), Sacrifice(THIS))
    return enters_with(number, "fade"), when(YOUR_UPKEEP, fades)


@defines("vanishing", "702.63a", "[<number>]")
def _vanishing(number: Count | None = None) -> Parts:
    ticks = when(YOUR_UPKEEP, RemoveCounters((Counters("time"),), THIS), counters_here("time", ">=", 1))
    vanishes = when(last_counter_removed("time", SELF)[0], Sacrifice(THIS))
    return (ticks, vanishes) if number is None else (enters_with(number, "time"), ticks, vanishes)
