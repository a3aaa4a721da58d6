"""What must happen, what has a price, what may happen "as though", and maximum hand size."""

from dataclasses import replace

from rules_core.model.amounts import Arithmetic, X
from rules_core.model.continuous import (
    HandSize,
    InALaterTurn,
    Require,
    Toll,
    UntilNextTurn,
    Waive,
)
from rules_core.model.costs import Do, PayLife, Times
from rules_core.model.effects import Move, Sacrifice
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    Among,
    ControlledBy,
    HasStatus,
    IsOpponent,
    IsPlayer,
    Related,
    all_of,
)
from rules_core.model.mana import ManaCost
from rules_core.model.node import Cost, Count, Duration, Effect, Filter, Selector, walk
from rules_core.model.selectors import SUBJECT, YOU, ControllerOf
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.statics.qualities import IT, Quality
from rules_core.oracle.statics.restrictions import ATTACKS, BLOCKS, IS_BLOCKED
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Patterns, with_condition


@oracle.rule("duty", "attack+s [<whom>]")
def _must_attack(whom: Filter | None = None) -> Patterns:
    return (replace(ATTACKS, source=whom),)


@oracle.rule("duty", "block+s [<whom>]")
def _must_block(whom: Filter | None = None) -> Patterns:
    return (replace(BLOCKS, source=whom),)


_ATTACKS_ANOTHER = replace(ATTACKS, source=all_of(IsPlayer(), IsOpponent()))
oracle.phrases("duty", {"attack+s a player other than you": (_ATTACKS_ANOTHER,)})
oracle.phrases("quality", {"(is | are | 's) goaded": Quality((Require(ATTACKS), Require(_ATTACKS_ANOTHER)))})  # 701.15b
oracle.phrases(
    "duty", {"attack+s or block+s": (ATTACKS, BLOCKS), "must be blocked": (EventPattern(Kind.BLOCKED, subject=IT),)}
)


@oracle.rule("quality", "<duty> [each combat | each turn] [<duration>] if able")
def _if_able(duty: Patterns, duration: Duration | None = None) -> Quality:
    return Quality(tuple(Require(pattern) for pattern in duty), duration)


@oracle.rule("quality", "<duty> during (its controller 's | their controller 's) next turn if able")
def _next_turn_if_able(duty: Patterns) -> Quality:
    controller = ControllerOf(SUBJECT)
    later = (with_condition(pattern, InALaterTurn()) for pattern in duty)
    return Quality(tuple(Require(pattern) for pattern in later), UntilNextTurn(controller, through=True))


@oracle.rule("decree", "all <noun> able to block <whom> [<duration>] do so")
def _lure(noun: Filter, whom: Filter, duration: Duration | None = None) -> Quality:
    return Quality((Require(EventPattern(Kind.BLOCK, subject=noun, source=whom)),), duration)


@oracle.rule("toll", "pay+s <mana> [for each <per>]")
def _mana_toll(mana: ManaCost, per: Count | None = None) -> Cost:
    cost = Times((ManaCost(1),), X()) if mana == ManaCost(0, ("X",)) else mana
    return cost if per is None else Times((cost,), per)


@oracle.rule("toll", "pay+s <number> life")
def _life_toll(number: Count) -> Cost:
    return PayLife(number)


@oracle.rule("toll", "<action>", penalty=2)
def _other_toll(action: Effect) -> Cost | None:
    return Do(action) if isinstance(action, Sacrifice | Move) else None


@oracle.rule(
    "quality",
    "can't <bans> [<duration>] unless (you | (its | their) controller) <toll> [for each (of those creatures"
    " | creature they control that 's (attacking you | attacking a planeswalker you control | blocking)"
    " | (attacking | blocking) creature they control)]",
    penalty=-1,
)
def _toll(bans: Patterns, toll: Cost, duration: Duration | None = None) -> Quality | None:
    """The price is for each creature, which is how a Toll is charged."""
    in_combat = all(pattern.kind in (Kind.ATTACK, Kind.BLOCK) and pattern.subject == IT for pattern in bans)
    if not in_combat or HasStatus("attacking") in walk(toll) or mentions(toll, Related):
        return None
    return Quality(tuple(Toll(pattern, (toll,)) for pattern in bans), duration)


@oracle.rule("quality", "can attack [<duration>] as though (it | they) (didn't have defender | hasty=(had haste))")
def _can_attack(duration: Duration | None = None, hasty: str = "") -> Quality:
    return Quality((Waive(ATTACKS, "summoning sickness" if hasty else "defender"),), duration)


@oracle.rule("quality", "can block as though (it were | they were) untapped")
def _can_block_tapped() -> Quality:
    return Quality((Waive(BLOCKS, "tapped"),))


@oracle.rule("quality", "can be blocked [<duration>] as though (it | they) didn't have <keyword>")
def _can_be_blocked(keyword: object, duration: Duration | None = None) -> Quality:
    return Quality((Waive(IS_BLOCKED, getattr(keyword, "name", "")),), duration)


@oracle.rule(
    "quality",
    "can be the target+s of spells and abilities [yours=(you control)] as though (it | they) didn't have"
    " name=(hexproof | shroud)",
)
def _can_be_targeted(name: str, yours: str = "") -> Quality:
    source = ControlledBy(Among(YOU)) if yours else None
    return Quality((Waive(EventPattern(Kind.TARGET, subject=IT, source=source), name),))


@oracle.rule("decree", "you may activate abilities of <whom> as though those creatures had haste")
def _as_though_hasty(whom: Filter) -> Quality:
    return Quality((Waive(EventPattern(Kind.ACTIVATE, subject=whom, player=Among(YOU)), "summoning sickness"),))


@oracle.rule("quality", "(has | have) no maximum hand size")
def _no_maximum_hand_size() -> Quality:
    return Quality((HandSize(SUBJECT, None),))


@oracle.rule(
    "decree", "<whose> maximum hand size is [way=(reduced | increased) by] (<number> | equal to <number:amount>)"
)
def _maximum_hand_size(whose: Selector, number: Count, way: str = "") -> Quality | None:
    return Quality((HandSize(whose, Arithmetic("-", 0, number) if way == "reduced" else number, bool(way)),))
