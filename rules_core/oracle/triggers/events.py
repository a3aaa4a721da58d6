"""Whole events, from a subject and a deed: as they happen, as they would happen, and as they happened."""

from dataclasses import replace
from functools import reduce

from rules_core.model.conditions import During, Is, Negated
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, Among, HasStatus, InZone, IsOpponent, OwnedBy, Related, all_of, conjuncts
from rules_core.model.node import Condition, Filter, walk
from rules_core.model.selectors import THIS, YOU, EventRole, Now
from rules_core.model.terms import COMBAT_STEPS, Step, Zone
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
def _any_deed(deed: Deed, other: Deed, third: Deed | None = None) -> Deed | None:
    (role, first), (_, last) = deed.options[0], other.options[-1]
    if {first.kind, last.kind} == {Kind.PLAY_LAND, Kind.CAST} and last.origin and not first.origin:
        # "Play a land or cast a spell from exile" says where only once.
        owners = [part for part in conjuncts(last.subject or ANYTHING) if isinstance(part, OwnedBy)]
        deed = Deed(((role, replace(first, origin=last.origin, subject=all_of(first.subject or ANYTHING, *owners))),))
    elif first.kind is Kind.CAST and last.condition is not None and Related not in map(type, walk(first)):
        return None  # "That targets" may describe the spell as well as the ability.
    return either(deed, other) if third is None else either(deed, third, other)


@oracle.rule("event", "<party> <deeds:event_verbs>")
@oracle.rule("would_event", "<party> would <deeds:event_verbs>")
@oracle.rule("past_event", "<party> [has | have | 've | 's] <deeds:past_deed>")
def _event(party: Party, deeds: Deed) -> Patterns | None:
    # Each verb must suit the subject, though "attacks" offers a creature's sense and a player's.
    kinds = {pattern.kind for _, pattern in deeds.options}
    patterns = deeds.by(*party)
    return patterns if {pattern.kind for pattern in patterns} == kinds else None


oracle.phrases(
    "each_turn",
    {
        "(each turn | in a turn)": (),
        "during each of your turns": (During(Among(YOU)),),
        "during each opponent 's turn": (During(IsOpponent()),),
        "during (their turn | each of their turns)": (During(Among(EventRole("player"))),),
    },
)


@oracle.rule("event", "<party> <deed:event_verb> for the <nth> time <each_turn>")
def _for_the_nth_time(party: Party, deed: Deed, nth: int, each_turn: tuple[Condition, ...]) -> Patterns | None:
    patterns = deed.by(*party)
    if len(patterns) != 1 or (patterns[0].once_per is not None and nth > 1):
        return None
    role = next(role for role, option in deed.options if Deed(((role, option),)).by(*party))
    counted = replace(patterns[0], condition=Nth(patterns[0], nth, None if party.least else role))
    return (reduce(with_condition, each_turn, counted),)


@oracle.rule("event", "<event> <circumstance>")
def _in_circumstances(event: Patterns, circumstance: Condition) -> Patterns | None:
    # After "enters or attacks", it could qualify either verb or both.
    kinds = {pattern.kind for pattern in event}
    if len(kinds) > 1 and Kind.MOVE in kinds and not isinstance(circumstance, During):
        return None
    return tuple(each if _rules_out(circumstance, each) else with_condition(each, circumstance) for each in event)


def _rules_out(circumstance: Condition, pattern: EventPattern) -> bool:
    """A card isn't discarded while it is on the battlefield, so those words qualify only the other events."""
    in_play = Is(Now(THIS, InZone(Zone.BATTLEFIELD)), ANYTHING)
    return circumstance == in_play and pattern.kind is Kind.DISCARD and pattern.subject == Among(THIS)


@oracle.rule("circumstance", "during <holder> turn", "during (the | <holder>) <step_name>")
def _during(holder: Filter = ANYTHING, step_name: Steps = ()) -> Condition:
    return During(holder, COMBAT_STEPS if step_name == COMBAT_STEPS[:1] else step_name)


@oracle.rule("circumstance", "while <condition>")
def _while(condition: Condition) -> Condition:
    return condition


oracle.phrases(
    "circumstance",
    {
        "during your untap step": During(Among(YOU), (Step.UNTAP,)),
        "during combat": During(ANYTHING, COMBAT_STEPS),
        "outside of combat": Negated(During(ANYTHING, COMBAT_STEPS)),
        "while saddled": Is(EventRole("subject"), HasStatus("saddled")),
    },
)


@oracle.rule("events", "<event>")
def _one_event(event: Patterns) -> Patterns:
    return event


@oracle.rule("events", "<event> [, or <third:event> ,] or <other:event>", penalty=2)
def _either_event(event: Patterns, other: Patterns, third: Patterns = ()) -> Patterns:
    return event + third + other
