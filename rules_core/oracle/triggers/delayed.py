"""Triggered abilities that a resolving spell or ability creates for later (603.7)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, UntilEndOfCombat, UntilNextTurn
from rules_core.model.effects import Move
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, conjuncts
from rules_core.model.flow import Let, OnlyIf, in_order
from rules_core.model.node import Condition, Duration, Effect, Filter, Node, map_children, walk
from rules_core.model.selectors import THIS, YOU, OwnerOf, Ref, Target
from rules_core.model.terms import ON_BATTLEFIELD, Step
from rules_core.model.triggers import OnALaterTurn
from rules_core.oracle.effects.rewriting import replacing, steps_of
from rules_core.oracle.effects.sentences import Sentences
from rules_core.oracle.pronouns import IT, Mention
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.abilities import Proviso, triggered_by
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns

_WATCHED = Ref("watched")

oracle.phrases("trigger_span", {"this turn": END_OF_TURN, "this combat": UntilEndOfCombat()})


@oracle.rule("delay", "at <next_moment> <proviso:intervening>")
def _at_the_next(next_moment: Patterns, proviso: Proviso = ()) -> Establish:
    """A step "on your next turn" may never come."""
    is_dated = any(each.condition == OnALaterTurn() for each in next_moment)
    return Establish(triggered_by(next_moment, proviso), UntilNextTurn(YOU, True) if is_dated else INDEFINITELY, 1)


@oracle.rule("delay", "word=(when | whenever) <events> <lasts:trigger_span> <proviso:intervening>")
@oracle.rule("delay", "<lasts:duration> , word=(whenever) <events> <proviso:intervening>")
def _for_a_while(word: str, events: Patterns, lasts: Duration, proviso: Proviso) -> Establish:
    # "When it dies this turn" can happen only once, but other events can recur within the duration (603.7b).
    once = word == "when" and all(each.kind is Kind.MOVE for each in events)
    return Establish(triggered_by(events, proviso), lasts, 1 if once else None)


@oracle.rule("delay", "when <party> next <deeds:event_verbs> <lasts:trigger_span> <proviso:intervening>")
def _the_next_time(party: Party, deeds: Deed, lasts: Duration, proviso: Proviso) -> Establish | None:
    events = deeds.by(*party)
    return Establish(triggered_by(events, proviso), lasts, 1) if events else None


@oracle.rule("delay", "at <moment:next_moment> this turn <proviso:intervening>")
@oracle.rule("delay", "at this turn 's next <moment:bare_end_of_combat> <proviso:intervening>")
def _at_the_next_this_turn(moment: Patterns, proviso: Proviso) -> Establish:
    return Establish(triggered_by(moment, proviso), END_OF_TURN, 1)


oracle.phrases("bare_end_of_combat", {"end of combat": (EventPattern(Kind.BEGIN_STEP, label=Step.END_COMBAT),)})


@oracle.rule("delay", "at the beginning of each <steps:step_name> this turn <proviso:intervening>")
def _at_each_this_turn(steps: tuple[Step, ...], proviso: Proviso) -> Establish:
    moments = tuple(EventPattern(Kind.BEGIN_STEP, label=step) for step in steps)
    return Establish(triggered_by(moments, proviso), END_OF_TURN)


@oracle.rule("later_delay", "when <events> <proviso:intervening>")
def _the_first_time(events: Patterns, proviso: Proviso) -> Establish | None:
    if any(each.destination == ON_BATTLEFIELD for each in events):
        return None  # "When that permanent enters" speaks of what has just happened.
    return Establish(triggered_by(events, proviso), INDEFINITELY, 1)


@oracle.rule("effects", "[<earlier:sentences>] <delay> <effect:effects>")
@oracle.rule("effects", "<earlier:sentences> <delay:later_delay> <effect:effects>")
def _delayed_with_sequel(delay: Establish, effect: Effect, earlier: Sentences = ()) -> Effect | None:
    """The sentences that follow belong to it, unless they have a target or a trigger condition of their own."""
    sequel = [part for step in steps_of(effect)[1:] for part in walk(step)] if earlier else []
    awaited = (event for part in sequel if isinstance(part, Triggered) for event in part.events)
    stands_apart = Target in map(type, sequel) or any(event.kind is Kind.MOVE for event in awaited)
    return None if stands_apart else _delayed(delay, effect, earlier)


@oracle.rule("clause", "<delay> <effect:clause>", penalty=2)
def _delayed(delay: Establish, effect: Effect, earlier: Sentences = ()) -> Effect:
    assert isinstance(delay.effect, Triggered)
    ability = replace(delay.effect, effect=effect)
    target = next((part for event in ability.events for part in walk(event) if isinstance(part, Target)), None)
    if target is None:
        return in_order(*earlier, replace(delay, effect=ability))
    # A target in the trigger condition is that of the spell or ability that creates the delayed one.
    events = tuple(replacing(event, target, _WATCHED) for event in ability.events)
    return in_order(*earlier, Let(_WATCHED.name, target, replace(delay, effect=replace(ability, events=events))))


@oracle.rule("simple", "<core> at <next_moment> [if <condition>]")
def _postponed(core: Effect, next_moment: Patterns, condition: Condition | None = None) -> Effect | None:
    """Here a target is that of the spell or ability itself."""
    core = core if condition is None else OnlyIf(core, condition)
    targets = [part for part in walk(core, Ability) if isinstance(part, Target)]
    if not targets:
        return _delayed(_at_the_next(next_moment), core)
    later = Ref("postponed")

    def named(part: Node) -> Node:
        return later if part is targets[0] else map_children(part, named)

    delayed = _delayed(_at_the_next(next_moment), map_children(core, named))
    return Let(later.name, targets[0], delayed) if len(targets) == 1 else None


@oracle.rule("simple", "<core> when <events>", penalty=1)
def _postponed_until(core: Effect, events: Patterns) -> Effect | None:
    """Only an event that befalls the source itself, so that the pronouns before it can't be taken for its parties."""
    if IT not in walk(core) and all(each.subject and Among(THIS) in conjuncts(each.subject) for each in events):
        return _postponed(core, events)
    return None


@oracle.rule("delay", "when you cast your next <noun> <lasts:trigger_span> <proviso:intervening>")
def _your_next_spell(noun: Filter, lasts: Duration, proviso: Proviso) -> Establish:
    return Establish(triggered_by((EventPattern(Kind.CAST, noun, Among(YOU)),), proviso), lasts, 1)


@oracle.rule("simple", "<core> at the beginning of that player 's next end step", penalty=-1)
def _at_its_owners_end_step(core: Effect) -> Effect | None:
    """The player is the one whom the instruction calls "its owner"."""
    if not (isinstance(core, Move) and isinstance(core.objects, Mention) and isinstance(core.controller, OwnerOf)):
        return None
    return _postponed(core, (EventPattern(Kind.BEGIN_STEP, player=Among(OwnerOf(core.objects)), label=Step.END),))
