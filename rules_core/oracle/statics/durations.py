"""How long an effect lasts (611.2), and under what condition a static ability applies."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.changes import Boost, Grant
from rules_core.model.conditions import And, During, Is, Negated
from rules_core.model.continuous import (
    END_OF_TURN,
    INDEFINITELY,
    AsLongAs,
    Establish,
    Forbid,
    InALaterTurn,
    Require,
    Until,
    UntilEndOfCombat,
    UntilNextTurn,
)
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, Among, InZone, IsOpponent, Not
from rules_core.model.flow import NOTHING, Let, in_order
from rules_core.model.node import (
    Condition,
    Duration,
    Effect,
    Node,
    Selector,
    map_children,
    walk,
)
from rules_core.model.selectors import THIS, YOU, Now, Ref
from rules_core.model.terms import ON_BATTLEFIELD, Step, Zone
from rules_core.model.triggers import CausedBy, FromSource
from rules_core.oracle.effects.rewriting import mentions, steps_of
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import with_condition

oracle.phrases(
    "duration",
    {
        "(until end of turn | this turn | until the end of turn | for the rest of the turn)": END_OF_TURN,
        "for the rest of the game": INDEFINITELY,
        "(until end of combat | this combat)": UntilEndOfCombat(),
        "until [the beginning of] your next (turn | upkeep | untap step)": UntilNextTurn(YOU),
        "until the end of your next turn": UntilNextTurn(YOU, through=True),
    },
)


@oracle.rule("duration", "for as long as <condition>")
def _for_as_long_as(condition: Condition) -> Duration:
    return AsLongAs(condition)


@oracle.rule("duration", "until [through=(the end of)] <whose> next (turn | untap step)", penalty=1)
def _until_their_turn(whose: Selector, through: str = "") -> Duration:
    return UntilNextTurn(whose, bool(through))


@oracle.rule("duration", "until <events:event>", penalty=2)
def _until_it_happens(events: tuple[EventPattern, ...]) -> Duration | None:
    """Exile "until" something happens is a zone change instead (610.3), and has its own grammar."""
    if events == (EventPattern(Kind.MOVE, Among(THIS), origin=ON_BATTLEFIELD),):
        return AsLongAs(Is(Now(THIS, InZone(Zone.BATTLEFIELD)), ANYTHING))
    return Until(events) if all(each.kind is Kind.CAST for each in events) else None


@oracle.rule("duration", "until [the beginning of] (the | yours=(your)) next end step")
def _until_the_end_step(yours: str = "") -> Duration:
    return Until((EventPattern(Kind.BEGIN_STEP, player=Among(YOU) if yours else None, label=Step.END),))


@oracle.rule("statement", "during <whose> next turn , <statement>")
def _during_their_next_turn(whose: Selector, statement: Effect) -> Effect | None:
    player = Ref("player")
    then = And((InALaterTurn(), During(Among(player))))

    steps = []
    for step in steps_of(statement):
        if not isinstance(step, Establish) or not isinstance(rule := step.effect, Forbid | Require):
            return None
        dated = replace(rule, pattern=with_condition(rule.pattern, then))
        steps.append(Establish(dated, UntilNextTurn(player, through=True)))
    return Let(player.name, whose, in_order(*steps))


@oracle.rule("proviso", "as long as <condition>", "if <condition>", "while <condition>")
def _as_long_as(condition: Condition) -> Condition:
    return condition


@oracle.rule("proviso", "unless <condition>")
def _unless(condition: Condition) -> Condition:
    return Negated(condition)


oracle.phrases(
    "proviso",
    {
        "during your turn": During(Among(YOU)),
        "during turns other than yours": During(Not(Among(YOU))),
        "during (each opponent 's turn | your opponents ' turns | an opponent 's turn)": During(IsOpponent()),
    },
)


@oracle.rule("proviso", "<circumstance>", penalty=1)
def _in_circumstances(circumstance: Condition) -> Condition:
    return circumstance


def _dated(effect: Effect, duration: Duration) -> Effect | None:
    """The instructions with the duration given to those that have none. None if there are no such."""

    def dated(part: Node) -> Node:
        if isinstance(part, Establish) and part.duration == INDEFINITELY and not isinstance(part.effect, Triggered):
            return replace(part, duration=duration)
        return part if isinstance(part, Ability | Establish) else map_children(part, dated)

    result = dated(effect)
    return result if isinstance(result, Effect) and result is not effect else None


@oracle.rule("statement", "[<before:clause> (, then | and | , and)] <duration> , <statement>", penalty=1)
def _fronted_duration(duration: Duration, statement: Effect, before: Effect = NOTHING) -> Effect | None:
    """It covers the whole of the rest of the sentence."""
    dated = _dated(statement, duration)
    return dated and in_order(before, dated)


@oracle.rule("clause", "<first:core> and <second:core>")
def _shared_duration(first: Effect, second: Effect) -> Effect | None:
    """In "one gets +2/+0 and another gets +0/+2 until end of turn", it covers both."""
    ends = [part.duration for part in walk(second, Ability) if isinstance(part, Establish)]
    dated = _dated(first, ends[-1]) if ends == [END_OF_TURN] and mentions(first, (Boost, Grant)) else None
    return dated and in_order(dated, second)


@oracle.rule("alternative", "<clause> instead", "instead <clause>", penalty=-1)
def _another_bonus(clause: Effect) -> Effect | None:
    """A bonus that replaces one until end of turn lasts as long, though it may not say so again."""
    return _dated(clause, END_OF_TURN) if mentions(clause, Boost) else None


@oracle.rule("duration", "until you exile another card with ~")
def _until_the_next_exile() -> Duration:
    by_it = CausedBy(source=FromSource(Among(THIS)))
    return Until((EventPattern(Kind.MOVE, destination=(Zone.EXILE,), condition=by_it),))
