"""Skipping steps, phases and turns (614.10)."""

from dataclasses import replace

from rules_core.model.abilities import Static
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, InALaterTurn, Replace, UntilNextTurn
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among
from rules_core.model.flow import Repeat
from rules_core.model.modifications import Skip
from rules_core.model.node import Condition, Count, Effect, Filter
from rules_core.model.selectors import ACTOR, YOU
from rules_core.model.terms import Step
from rules_core.oracle.statics.qualities import Statics
from rules_core.oracle.syntax import oracle

_SKIPPABLE = {
    "untap step+s": Step.UNTAP,
    "upkeep step+s": Step.UPKEEP,
    "draw step+s": Step.DRAW,
    "combat phase+s": Step.BEGIN_COMBAT,
}
oracle.phrases("skippable", {words: EventPattern(Kind.BEGIN_STEP, label=step) for words, step in _SKIPPABLE.items()})
oracle.phrases("skippable", {"turn+s": EventPattern(Kind.BEGIN_TURN)})


@oracle.rule("standing", "[<some>] skip+s (your | their) <skippable> [<proviso>]")
def _always_skips(skippable: EventPattern, some: Filter | None = None, proviso: Condition | None = None) -> Statics:
    return (Static(Replace(replace(skippable, player=some or Among(YOU), condition=proviso), Skip())),)


@oracle.rule("action", "skip+s (your | their) [once=(next)] <skippable> this turn")
def _skips_this_turn(skippable: EventPattern, once: str = "") -> Effect:
    return Establish(Replace(replace(skippable, player=Among(ACTOR)), Skip()), END_OF_TURN, 1 if once else None)


@oracle.rule("action", "skip+s all combat phases of their next turn")
def _skips_next_combats() -> Effect:
    combat = EventPattern(Kind.BEGIN_STEP, player=Among(ACTOR), label=Step.BEGIN_COMBAT, condition=InALaterTurn())
    return Establish(Replace(combat, Skip()), UntilNextTurn(ACTOR, through=True))


@oracle.rule("action", "skip+s (your | their) next [<number>] <skippable>")
def _skips_the_next(skippable: EventPattern, number: Count = 1) -> Effect:
    once = Establish(Replace(replace(skippable, player=Among(ACTOR)), Skip()), INDEFINITELY, 1)
    return once if number == 1 else Repeat(number, once)
