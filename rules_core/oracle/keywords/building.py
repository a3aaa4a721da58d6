"""Parts from which keywords are put together. A keyword's parts are already bound: they hold no pronouns."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.model.abilities import Ability, Activated, Keyword, Triggered, UnreadAbility, UnreadEffect
from rules_core.model.actions import Designate
from rules_core.model.amounts import CountersOn
from rules_core.model.changes import Boost, Grant
from rules_core.model.conditions import Compare
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Modify
from rules_core.model.effects import Counters, PutCounters
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, ControlledBy, HasType, InZone, IsOpponent, IsPlayer, Not, all_of
from rules_core.model.flow import If, Pay, Unless, in_order
from rules_core.model.keywords import Announce, OnBattlefield
from rules_core.model.modifications import EntersWith, as_this_enters
from rules_core.model.node import Condition, Cost, Count, Effect, Node, Selector, walk
from rules_core.model.selectors import THIS, YOU, EventRole
from rules_core.model.terms import ON_BATTLEFIELD, Step, Zone
from rules_core.oracle.pronouns import Mention, Other, ThatMuch
from rules_core.oracle.syntax import Tokens, oracle

Parts = tuple[Ability, ...]
Costs = tuple[Cost, ...]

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


PRICED: dict[str, Callable[[Costs], Keyword]] = {}  # The keywords that are followed by a cost, by name.


def is_bound(part: Node) -> bool:
    return not any(isinstance(each, Mention | Other | ThatMuch) for each in walk(part))


def keyword(name: str, rule: str, *parts: Ability) -> Keyword:
    """A keyword whose parts cite `rule`, unless they cite one of their own."""
    stamped = tuple(replace(part, keyword=name, rule=part.rule or rule, text=name) for part in parts)
    return Keyword(name, stamped, rule=rule, text=name)


def plain(name: str, rule: str, *parts: Ability) -> None:
    """Define a keyword that is written as its name alone."""
    oracle.phrases("keyword", {" ".join(Tokens(name)): keyword(name, rule, *parts)})


def defines(name: str, rule: str, *after: str) -> Callable[[Callable[..., Parts | None]], None]:
    """Define a keyword that is written as its name and then one of the patterns `after`, by a maker of its parts."""

    def register(make_parts: Callable[..., Parts | None]) -> None:
        if "<price>" in after:
            PRICED[name] = lambda price: keyword(name, rule, *make_parts(price=price) or ())

        @oracle.rule("keyword", *(f"{' '.join(Tokens(name))} {pattern}" for pattern in after))
        def _read(**arguments: object) -> Keyword | None:
            parts = make_parts(**arguments)
            return keyword(name, rule, *parts) if parts is not None and all(map(is_bound, parts)) else None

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


def unless_paid(costs: tuple[Cost, ...], otherwise: Effect, payer: Selector = YOU) -> Effect:
    return Unless(otherwise, payer, Pay(costs))


def grant(objects: Selector, *abilities: Ability) -> Effect:
    return Establish(Modify(objects, (Grant(abilities),)), INDEFINITELY)


def as_sorcery(costs: tuple[Cost, ...], effect: Effect, zones: tuple[Zone, ...] = ON_BATTLEFIELD) -> Activated:
    return Activated(costs, effect, sorcery_speed=True, zones=zones)


def spelled(*lines: str) -> Parts | None:
    """The abilities that the rules text stands for, or None if some of it can't be read."""
    from rules_core.oracle.compiler import compile_line  # The compiler imports the keywords.

    abilities = tuple(ability for line in lines for ability in compile_line(line))
    holes = (part for each in abilities for part in walk(each) if isinstance(part, UnreadAbility | UnreadEffect))
    return None if any(holes) else abilities


def in_words(name: str, rule: str, *lines: str) -> None:
    """Define a keyword by its rules text. One whose text has "#" is followed by a number."""
    if any("#" in line for line in lines):
        defines(name, rule, "<numeral>")(lambda numeral: spelled(*(line.replace("#", numeral) for line in lines)))
    else:
        defines(name, rule, "")(lambda: spelled(*lines))


oracle.token("numeral", lambda token: token if token.isdecimal() else None)


def becomes(designation: str) -> Effect:
    """The source gets the designation, if it is still there to get it, and abilities can trigger on that."""
    return If(OnBattlefield(), in_order(Designate(THIS, designation), Announce(designation)))
