"""Activated abilities (602.1), with their activation instructions and the keywords that are written before them."""

from collections.abc import Callable
from dataclasses import fields, replace

from rules_core.model.abilities import Ability, Activated, Static
from rules_core.model.amounts import Stat, ThisTurn, X
from rules_core.model.casting import NotWhilePaying, OpenActivated, OpenSpecialAction, SpecialAction, TimesActivated
from rules_core.model.changes import Grant
from rules_core.model.conditions import Compare, During, Or
from rules_core.model.continuous import EndThisEffect, Forbid, Modify
from rules_core.model.costs import Discount, ManaCostOf, OnlyOnX, Provided
from rules_core.model.effects import Discard
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, IsOpponent, IsPlayer
from rules_core.model.keywords import Announce
from rules_core.model.mana import ManaCost
from rules_core.model.node import Condition, Count, Effect, walk
from rules_core.model.selectors import THIS, YOU, EventRole, ExiledWith
from rules_core.model.terms import ON_BATTLEFIELD, Step, Zone
from rules_core.oracle.casting.costs import X_IS_POSITIVE, Costs
from rules_core.oracle.casting.timing import all_hold
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import with_condition

_ATTACKED = Compare(ThisTurn(EventPattern(Kind.ATTACK, subject=Among(THIS))), ">=", 1)
_ENTERED = Compare(ThisTurn(EventPattern(Kind.MOVE, subject=Among(THIS), destination=ON_BATTLEFIELD)), ">=", 1)
Limits = tuple[tuple[str, object], ...]  # Fields of an Activated, with their values.


@oracle.rule("activated", "<costs> : <effects>", "(<costs:loyalty_cost> | <costs:bracketed>) : <effects>")
def _activated(costs: Costs, effects: Effect) -> Activated:
    discarded = any(Discard(THIS) in walk(cost) for cost in costs)  # It can be paid only from the hand (113.6j).
    return Activated(costs, effects, zones=(Zone.HAND,) if discarded else ON_BATTLEFIELD)


oracle.phrases(
    "activation_limit",
    {
        "only (as a sorcery | any time you could cast a sorcery)": (("sorcery_speed", True),),
        "only as an instant": (("only_if", NotWhilePaying()),),
        "only once each turn": (("per_turn", 1),),
        "(no more than | only) twice each turn": (("per_turn", 2),),
        "no more than three times each turn": (("per_turn", 3),),
        "only once": (("per_object", 1),),
    },
)


@oracle.rule("activation_limit", "<only_when>")
def _conditional(only_when: Condition) -> Limits:
    return (("only_if", only_when),)


@oracle.rule("activation_limit", "only if <first:condition> or if <second:condition>")
def _either_condition(first: Condition, second: Condition) -> Limits:
    return (("only_if", Or((first, second))),)


@oracle.rule(
    "activation_limits",
    "<limit:activation_limit>",
    "<limits:activation_limits> (and | , | , and) <limit:activation_limit>",
)
def _limits(limit: Limits, limits: Limits = ()) -> Limits:
    return limits + limit


@oracle.rule("activated", "<activated> activate [this ability] <limits:activation_limits> .")
def limited(activated: Activated, limits: Limits) -> Activated:
    for name, value in limits:
        combined = all_hold(activated.only_if, value) if isinstance(value, Condition) else value
        activated = replace(activated, **{name: combined})  # type: ignore[arg-type]
    return activated


@oracle.rule(
    "activated",
    "<activated> who=(any player | only your opponents) may activate this ability"
    " [(but | and) <limits:activation_limits>] .",
)
def _open(activated: Activated, who: str, limits: Limits = ()) -> Activated:
    values = {each.name: getattr(activated, each.name) for each in fields(Activated)}
    return limited(OpenActivated(**values, players=IsPlayer() if who == "any player" else IsOpponent()), limits)


@oracle.rule("activated", "<activated> this ability costs <cost_change> .")
def _own_cost_change(activated: Activated, cost_change: Costs) -> Activated:
    return replace(activated, costs=activated.costs + cost_change)


@oracle.rule("activated", "<activated> x can't be 0 .")
def _x_is_positive(activated: Activated) -> Activated:
    return replace(activated, costs=(*activated.costs, X_IS_POSITIVE))


@oracle.rule("activated", "<activated> x is the mana value of (the exiled | that) card .")
def _x_is_fixed(activated: Activated) -> Activated | None:
    fixed = replacing(activated, X(), Stat("mana value", ExiledWith(THIS)))
    return fixed if any(isinstance(part, Mention) and part.participle == "exiled" for part in walk(fixed)) else None


@oracle.rule("activated", "<activated> spend only <color> mana on x .")
def _x_is_colored(activated: Activated, color: str) -> Activated:
    return replace(activated, costs=(*activated.costs, OnlyOnX(color)))


@oracle.rule("activated", "<activated> you may pay <mana> to end this effect .")
def _can_be_ended(activated: Activated, mana: ManaCost) -> Activated | None:
    """Paying is a special action (116.2c), which the changed permanent is given along with the changes."""
    changes = [part for part in walk(activated.effect, Ability) if isinstance(part, Modify)]
    if len(changes) != 1 or changes[0].affected != THIS:
        return None
    ending = SpecialAction(
        (mana,), EndThisEffect(), text=f"{mana}: End this effect.", keyword="way to end its effect", rule="116.2c"
    )
    return replacing(activated, changes[0], Modify(THIS, (*changes[0].changes, Grant((ending,)))))


@oracle.rule(
    "static", "<standing> . any player may pay <mana> for that player to ignore this effect until end of turn ."
)
def _can_be_ignored(standing: tuple[Static, ...], mana: ManaCost) -> tuple[Ability, ...] | None:
    """Paying is a special action (116.2d)."""
    static, rule = standing[0], standing[0].effect
    if len(standing) > 1 or not isinstance(rule, Forbid):
        return None
    paid = EventPattern(Kind.ACTION, Among(THIS), Among(EventRole("player")), label="pay to ignore")
    unpaid = Forbid(with_condition(rule.pattern, Compare(ThisTurn(paid), "==", 0)))
    paying = OpenSpecialAction((mana,), Announce("pay to ignore"), keyword="way to ignore its effect", rule="116.2d")
    return replace(static, effect=unpaid), paying


def _prefix(name: str, rule: str) -> Callable[[Callable[[Activated], Activated]], None]:
    def register(change: Callable[[Activated], Activated]) -> None:
        @oracle.rule("line", f"{name} — <activated>")
        def _read(activated: Activated) -> tuple[Ability, ...]:
            return (replace(change(activated), keyword=name, rule=rule),)

    return register


@_prefix("exhaust", "702.177a")
def _exhaust(ability: Activated) -> Activated:
    return replace(ability, per_object=1)


@_prefix("boast", "702.142a")
def _boast(ability: Activated) -> Activated:
    return limited(ability, (("only_if", _ATTACKED), ("per_turn", 1)))


@_prefix("forecast", "702.57b")
def _forecast(ability: Activated) -> Activated:
    in_your_upkeep = During(Among(YOU), (Step.UPKEEP,))
    return limited(ability, (("only_if", in_your_upkeep), ("per_turn", 1), ("zones", (Zone.HAND,))))


@_prefix("power-up", "702.193a")
def _power_up(ability: Activated) -> Activated:
    return replace(ability, costs=(*ability.costs, Provided((Discount(ManaCostOf(THIS)),), _ENTERED)), per_object=1)


@oracle.rule("line", "<activated>")
def _line(activated: Activated) -> tuple[Ability, ...]:
    return (activated,)


@oracle.rule("fact", "this ability has been activated <number> or more times this turn")
def _activated_often(number: Count) -> Condition:
    return Compare(TimesActivated(), ">=", number)
