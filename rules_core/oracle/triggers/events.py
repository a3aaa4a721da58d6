"""Whole events, from a subject and a deed: as they happen, as they would happen, and as they happened."""

from dataclasses import replace

from rules_core.model.conditions import During, Is, Negated
from rules_core.model.filters import ANYTHING, HasStatus
from rules_core.model.node import Condition, Filter
from rules_core.model.selectors import EventRole
from rules_core.model.terms import COMBAT_STEPS
from rules_core.model.triggers import Nth
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns, either, with_condition
from rules_core.oracle.triggers.moments import Steps


@oracle.rule("event_verbs", "<deed:event_verb>")
def _one_deed(deed: Deed) -> Deed:
    return deed


@oracle.rule(
    "event_verbs",
    "<deed:event_verb> or <other:event_verb>",
    "<deed:event_verb> , <third:event_verb> , or <other:event_verb>",
    penalty=1,
)
def _any_deed(deed: Deed, other: Deed, third: Deed | None = None) -> Deed:
    return either(deed, other) if third is None else either(deed, third, other)


@oracle.rule("event", "<party> <deeds:event_verbs>")
@oracle.rule("would_event", "<party> would <deeds:event_verbs>")
@oracle.rule("past_event", "<party> [has | have | 've | 's] <deeds:past_deed>")
def _event(party: Party, deeds: Deed) -> Patterns | None:
    # Each verb must suit the subject, though "attacks" offers a creature's sense and a player's.
    kinds = {pattern.kind for _, pattern in deeds.options}
    patterns = deeds.by(*party)
    return patterns if {pattern.kind for pattern in patterns} == kinds else None


@oracle.rule(
    "event",
    "<party> <deed:event_verb> for the <nth> time each turn",
    "<party> <deed:event_verb> for the <nth> time in a turn",
)
def _for_the_nth_time(party: Party, deed: Deed, nth: int) -> Patterns | None:
    patterns = deed.by(*party)
    if len(patterns) != 1 or (party.least and nth > 1):
        return None
    role = next(role for role, option in deed.options if Deed(((role, option),)).by(*party))
    return (replace(patterns[0], condition=Nth(patterns[0], nth, None if party.least else role)),)


@oracle.rule("event", "<event> <circumstance>")
def _in_circumstances(event: Patterns, circumstance: Condition) -> Patterns | None:
    # After "enters or attacks", it could qualify either verb or both.
    if len({pattern.kind for pattern in event}) > 1 and not isinstance(circumstance, During):
        return None
    return tuple(with_condition(pattern, circumstance) for pattern in event)


@oracle.rule("circumstance", "during <holder> turn", "during (the | <holder>) <step_name>")
def _during(holder: Filter = ANYTHING, step_name: Steps = ()) -> Condition:
    return During(holder, COMBAT_STEPS if step_name == COMBAT_STEPS[:1] else step_name)


@oracle.rule("circumstance", "while <condition>")
def _while(condition: Condition) -> Condition:
    return condition


oracle.phrases(
    "circumstance",
    {
        "during combat": During(ANYTHING, COMBAT_STEPS),
        "outside of combat": Negated(During(ANYTHING, COMBAT_STEPS)),
        "while saddled": Is(EventRole("subject"), HasStatus("saddled")),
    },
)


@oracle.rule("events", "<event>")
def _one_event(event: Patterns) -> Patterns:
    return event


@oracle.rule("events", "<event> or <other:event>", penalty=2)
def _either_event(event: Patterns, other: Patterns) -> Patterns:
    return event + other
