"""Triggered abilities that a resolving spell or ability creates: delayed (603.7) and reflexive (603.12)."""

from rules_core.model.abilities import Triggered
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, UntilEndOfCombat
from rules_core.model.events import Kind
from rules_core.model.node import Condition, Duration, Effect
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns


def _delayed(events: Patterns, effect: Effect, lasts: Duration, uses: int | None, only_if: Condition | None) -> Effect:
    batch = any(each.once_per is not None and "subject" not in each.once_per for each in events)
    return Establish(Triggered(events, only_if, effect, once_per_batch=batch), lasts, uses)


@oracle.rule("clause", "at <next_moment> , [if <condition> ,] <clause>")
@oracle.rule("clause", "<clause> at <next_moment>")
def _at_the_next(next_moment: Patterns, clause: Effect, condition: Condition | None = None) -> Effect:
    return _delayed(next_moment, clause, INDEFINITELY, 1, condition)


oracle.phrases("trigger_span", {"this turn": END_OF_TURN, "this combat": UntilEndOfCombat()})


@oracle.rule("clause", "word=(when | whenever) <events> <lasts:trigger_span> , [if <condition> ,] <clause>")
@oracle.rule("clause", "<lasts:duration> , word=(whenever) <events> , [if <condition> ,] <clause>")
def _for_a_while(
    word: str, events: Patterns, lasts: Duration, clause: Effect, condition: Condition | None = None
) -> Effect:
    # "When it dies this turn" can happen only once, but other events can recur within the duration (603.7b).
    once = word == "when" and all(each.kind is Kind.MOVE for each in events)
    return _delayed(events, clause, lasts, 1 if once else None, condition)


@oracle.rule("clause", "when <party> next <deeds> <lasts:trigger_span> , <clause>")
def _the_next_time(party: Party, deeds: Deed, lasts: Duration, clause: Effect) -> Effect | None:
    events = deeds.by(*party)
    return _delayed(events, clause, lasts, 1, None) if events else None
