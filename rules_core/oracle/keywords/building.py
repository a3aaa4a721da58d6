"""Parts from which keywords are put together. A keyword's parts are already bound: they hold no pronouns."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.model.abilities import Ability, Keyword, Triggered
from rules_core.model.amounts import CountersOn
from rules_core.model.changes import Boost
from rules_core.model.conditions import Compare, Did, Negated
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Modify
from rules_core.model.effects import Counters, PutCounters
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, ControlledBy, HasType, InZone, IsOpponent, IsPlayer, Not, all_of
from rules_core.model.flow import If, May, Noting, Pay, in_order
from rules_core.model.modifications import EntersWith, as_this_enters
from rules_core.model.node import Condition, Cost, Count, Effect, Selector
from rules_core.model.selectors import THIS, YOU, EventRole
from rules_core.model.terms import ON_BATTLEFIELD, Step, Zone
from rules_core.oracle.syntax import oracle

SELF = Among(THIS)
ANOTHER = Not(SELF)
IS_YOU = Among(YOU)
YOURS = ControlledBy(IS_YOU)
OPPONENTS = ControlledBy(IsOpponent())
PERMANENT = InZone(Zone.BATTLEFIELD)
CREATURE = all_of(HasType("Creature"), PERMANENT)
YOUR_CREATURE = all_of(CREATURE, YOURS)
IN_HAND = (Zone.HAND,)
IN_GRAVEYARD = (Zone.GRAVEYARD,)
THE_SUBJECT = EventRole("subject")
THE_SOURCE = EventRole("source")

ENTERS = EventPattern(Kind.MOVE, subject=SELF, destination=ON_BATTLEFIELD)
LEAVES = EventPattern(Kind.MOVE, subject=SELF, origin=ON_BATTLEFIELD)
DIES = replace(LEAVES, destination=IN_GRAVEYARD)
ATTACKS = EventPattern(Kind.ATTACK, subject=SELF)
BECOMES_BLOCKED = EventPattern(Kind.BLOCKED, subject=SELF)
HITS_A_PLAYER = EventPattern(Kind.DAMAGE, subject=IsPlayer(), source=SELF, tags=frozenset({"combat"}))
YOUR_UPKEEP = EventPattern(Kind.BEGIN_STEP, player=IS_YOU, label=Step.UPKEEP)


def keyword(name: str, rule: str, *parts: Ability) -> Keyword:
    """A keyword whose parts cite `rule`, unless they cite one of their own."""
    stamped = tuple(replace(part, keyword=name, rule=part.rule or rule, text=part.text or name) for part in parts)
    return Keyword(name, stamped, rule=rule, text=name)


def plain(name: str, rule: str, *parts: Ability) -> None:
    """Define a keyword that is written as its name alone."""
    oracle.phrases("keyword", {name.replace("!", " !").replace("'", " '"): keyword(name, rule, *parts)})


def defines(name: str, rule: str, *after: str) -> Callable[[Callable[..., tuple[Ability, ...] | None]], None]:
    """Define a keyword that is written as its name and then one of the patterns `after`, by a maker of its parts."""

    def register(make_parts: Callable[..., tuple[Ability, ...] | None]) -> None:
        @oracle.rule("keyword", *(f"{name} {pattern}" for pattern in after))
        def _read(**arguments: object) -> Keyword | None:
            parts = make_parts(**arguments)
            return None if parts is None else keyword(name, rule, *parts)

    return register


def when(event: EventPattern, effect: Effect, condition: Condition | None = None) -> Triggered:
    return Triggered((event,), condition, effect)


def at_next(step: Step, effect: Effect) -> Effect:
    return Establish(when(EventPattern(Kind.BEGIN_STEP, label=step), effect), INDEFINITELY, uses=1)


def pump(objects: Selector, power: Count, toughness: Count) -> Effect:
    return Establish(Modify(objects, (Boost(power, toughness),)), END_OF_TURN)


def put_counters(count: Count = 1, on: Selector = THIS, kind: str = "+1/+1") -> Effect:
    return PutCounters((Counters(kind, count),), on)


def enters_with(count: Count, kind: str = "+1/+1", condition: Condition | None = None) -> Ability:
    return as_this_enters(EntersWith((Counters(kind, count),)), condition)


def counters_here(kind: str, operator: str, bound: Count) -> Condition:
    return Compare(CountersOn(kind, THIS), operator, bound)


def unless_paid(costs: tuple[Cost, ...], otherwise: Effect) -> Effect:
    return in_order(Noting(May(Pay(costs)), "paid"), If(Negated(Did("paid")), otherwise))
