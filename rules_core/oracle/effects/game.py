"""Paying, chance, and instructions about the game itself."""

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.actions import (
    BecomeMonarch,
    Clash,
    EndGame,
    EndTurn,
    ExtraSteps,
    ExtraTurns,
    FlipCoin,
    GetEmblem,
    RollDie,
)
from rules_core.model.amounts import Arithmetic, Tally, X
from rules_core.model.casting import ResolvesRegardless
from rules_core.model.conditions import And, Compare, Did, During, InThatCombat
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Replace
from rules_core.model.costs import Do, PayLife, Times
from rules_core.model.effects import Counters, RemoveCounters
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among
from rules_core.model.flow import Either, If, Noting, Pay, PayFreely, Repeat, in_order
from rules_core.model.mana import ManaCost
from rules_core.model.modifications import Skip
from rules_core.model.node import Condition, Cost, Count, Effect
from rules_core.model.selectors import ACTOR
from rules_core.model.terms import COMBAT_STEPS, Step
from rules_core.model.triggers import InThatExtraTurn
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.pronouns import ThatMuch
from rules_core.oracle.syntax import oracle

_WINS = Tally("wins")
_RESULT = Tally("result")


@oracle.rule("action", "pay+s <costs:payable> [and <more:payable>]")
def _pay(costs: tuple[Cost, ...], more: tuple[Cost, ...] = ()) -> Effect:
    return Pay(costs + more)


@oracle.rule("action", "pay+s <first:payable> or <second:payable>")
def _pay_either(first: tuple[Cost, ...], second: tuple[Cost, ...]) -> Effect:
    return Either((Pay(first), Pay(second)))


@oracle.rule(
    "action", "pay+s <unit:payable> (any number of | one or more) times", "pay+s (any amount of | one or more) <unit>"
)
def _pay_freely(unit: tuple[Cost, ...]) -> Effect:
    return PayFreely(unit)


oracle.phrases(
    "unit", {"life": (PayLife(1),), "mana": (ManaCost(1),), "{e}": (Do(RemoveCounters((Counters("energy"),), ACTOR)),)}
)
oracle.phrases("quantity", {"the amount of (life | mana | {e}) [you] paid this way": ThatMuch("paid")})
oracle.phrases("per", {"({e} | life) paid this way": ThatMuch("paid")})


@oracle.rule("unit", "<mana>")
def _mana_unit(mana: ManaCost) -> tuple[Cost, ...] | None:
    return (mana,) if mana.value() == len(mana.symbols) == 1 else None


@oracle.rule("action", "pay+s <costs:payable> for each <per>")
def _pay_for_each(costs: tuple[Cost, ...], per: Count) -> Effect:
    return Pay((Times(costs, per),))


@oracle.rule("action", "flip+s <count:number> coin+s")
def _flip(count: Count) -> Effect:
    return Noting(FlipCoin(count), _WINS.name)


@oracle.rule("action", "roll+s a <sides:die>")
def _roll(sides: int) -> Effect:
    return Noting(RollDie(sides), _RESULT.name)


oracle.phrases("die", {f"d{sides}": sides for sides in (4, 6, 8, 10, 12, 20)} | {"six-sided die": 6})
oracle.phrases("amount", {"the result": _RESULT})
oracle.phrases(
    "condition",
    {
        "you win [the flip]": Compare(_WINS, ">", 0),
        "you lose the flip": And((Did(_WINS.name), Compare(_WINS, "==", 0))),
    },
)


@oracle.rule("die_results", "<low:number> [— <high:number> | more=(+)]")
def _die_results(low: Count, high: Count | None = None, more: str = "") -> Condition:
    return And((Compare(_RESULT, ">=", low), Compare(_RESULT, "<=", _RESULT if more else high or low)))


oracle.token("bar", lambda token: token == "|" or None)


@oracle.rule("die_table", "<die_results> <bar> <effects> [<later:die_table>]")
def _die_table(die_results: Condition, bar: bool, effects: Effect, later: Effect | None = None) -> Effect:
    return If(die_results, effects, later)


@oracle.rule("effects", "<sentences> <die_table>")
def _with_table(sentences: tuple[Effect, ...], die_table: Effect) -> Effect | None:
    return in_order(*sentences, die_table) if mentions(sentences[-1], RollDie) else None


@oracle.rule("action", "take+s <count:number> extra turn+s after this one")
def _extra_turns(count: Count) -> Effect:
    return ExtraTurns(count)


@oracle.rule("core", "after this phase=(phase | main phase | combat phase) , there (is | 's) <steps:extra_phases>")
@oracle.rule("core", "there (is | 's) <steps:extra_phases> after this phase")
def _extra_phases(steps: tuple[Step, ...], phase: str = "") -> Effect:
    return ExtraSteps(steps, only_in_main_phase=phase == "main phase")


oracle.phrases(
    "core",
    {
        "there is an additional combat phase after this phase , followed by an additional main phase": ExtraSteps(
            (*COMBAT_STEPS, Step.MAIN2)
        )
    },
)
oracle.phrases(
    "extra_phases",
    {
        "an additional combat phase": COMBAT_STEPS,
        "an additional combat phase followed by an additional main phase": (*COMBAT_STEPS, Step.MAIN2),
        "an additional beginning phase": (Step.UNTAP, Step.UPKEEP, Step.DRAW),
    },
)


@oracle.rule("action", "get+s <count:amount> additional upkeep step+s after this after=(step | phase)")
def _extra_upkeeps(count: Count, after: str) -> Effect:
    """Only the active player can get one (500.10a)."""
    added = (Step.UPKEEP,)
    return If(During(Among(ACTOR)), Repeat(count, ExtraSteps(added, after_step=after == "step")))


@oracle.rule("action", "get+s an emblem with <abilities>")
def _emblem(abilities: tuple[Ability, ...]) -> Effect:
    return GetEmblem(abilities)


oracle.phrases(
    "action",
    {
        "win+s the game": EndGame(won=True),
        "lose+s the game": EndGame(won=False),
        "end the turn": EndTurn(),
        "become+s the monarch": BecomeMonarch(),
        "clash+es with an opponent": Noting(Clash(), _WINS.name),
    },
)


@oracle.rule("sentences", "<earlier:sentences> this ability still resolves if its target becomes illegal .")
def _resolves_regardless(earlier: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return (*earlier, ResolvesRegardless())


@oracle.rule("action", "pay+s <costs:payable> plus an additional <more:payable> for each <per>")
def _pay_more_for_each(costs: tuple[Cost, ...], more: tuple[Cost, ...], per: Count) -> Effect:
    return Pay((*costs, Times(more, per)))


@oracle.rule("payable", "mana equal to <amount>", "twice {x}")
def _so_much_mana(amount: Count | None = None) -> tuple[Cost, ...]:
    return (Times((ManaCost(1),), Arithmetic("*", 2, X()) if amount is None else amount),)


@oracle.rule("effects", "<earlier:sentences> at the beginning of that combat , <effects>")
def _in_that_combat(earlier: tuple[Effect, ...], effects: Effect) -> Effect | None:
    begins = EventPattern(Kind.BEGIN_STEP, label=Step.BEGIN_COMBAT, condition=InThatCombat())
    delayed = Establish(Triggered((begins,), None, effects), END_OF_TURN, 1)
    return in_order(*earlier, delayed) if mentions(earlier[-1], ExtraSteps) else None


@oracle.rule("sentences", "<earlier:sentences> skip the untap step of that turn .")
def _without_untapping(earlier: tuple[Effect, ...]) -> tuple[Effect, ...] | None:
    untap = EventPattern(Kind.BEGIN_STEP, label=Step.UNTAP, condition=InThatExtraTurn())
    return (*earlier, Establish(Replace(untap, Skip()), INDEFINITELY, 1)) if mentions(earlier[-1], ExtraTurns) else None
