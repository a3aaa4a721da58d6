"""The beginnings of steps and phases (603.2b)."""

from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, Among
from rules_core.model.node import Filter, Selector
from rules_core.model.selectors import YOU
from rules_core.model.terms import MAIN_PHASES, Step
from rules_core.model.triggers import InThatExtraTurn, Nth, OnALaterTurn
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Patterns, with_condition

Steps = tuple[Step, ...]

oracle.phrases(
    "step_name",
    {
        "upkeep+s [step]": (Step.UPKEEP,),
        "draw step+s": (Step.DRAW,),
        "(first | precombat) main phase+s": (Step.MAIN1,),
        "postcombat main phase+s": (Step.MAIN2,),
        "main phase+s": MAIN_PHASES,
        "combat [phase | step]": (Step.BEGIN_COMBAT,),
        "declare attackers step": (Step.DECLARE_ATTACKERS,),
        "declare blockers step": (Step.DECLARE_BLOCKERS,),
        "end step+s": (Step.END,),
        "cleanup step": (Step.CLEANUP,),
    },
)


@oracle.rule("moment", "the beginning of (the | <holder>) <step_name>")
@oracle.rule("next_moment", "the beginning of (the | <holder>) next <step_name>")
@oracle.rule("next_moment", "the beginning of the next turn 's <step_name:upkeep_only>")
def _beginning(step_name: Steps, holder: Filter = ANYTHING) -> Patterns:
    player = None if holder == ANYTHING else holder
    return tuple(EventPattern(Kind.BEGIN_STEP, player=player, label=step) for step in step_name)


@oracle.rule("moment", "the beginning of (the | [each of] <holder>) second main phase+s")
def _second_main_phase(holder: Filter = ANYTHING) -> Patterns:
    """Only the first of a turn's postcombat main phases (505.1b)."""
    (postcombat,) = _beginning((Step.MAIN2,), holder)
    return (with_condition(postcombat, Nth(postcombat, 1)),)


oracle.phrases("upkeep_only", {"upkeep": (Step.UPKEEP,)})


oracle.rule("moment", "the beginning of each of <holder> <step_name>")(_beginning)


@oracle.rule("moment", "the beginning of the <step_name> of <players>")
def _of_a_player(step_name: Steps, players: Selector) -> Patterns:
    return _beginning(step_name, Among(players))


@oracle.rule("moment", "the beginning of combat on <holder> turn")
def _combat_on(holder: Filter) -> Patterns:
    return _beginning((Step.BEGIN_COMBAT,), holder)


@oracle.rule("moment", "[the] end of combat [on <holder> turn]")
@oracle.rule("next_moment", "[the] end of combat")
def _end_of_combat(holder: Filter = ANYTHING) -> Patterns:
    return _beginning((Step.END_COMBAT,), holder)


oracle.phrases(
    "next_moment",
    {
        "the beginning of that turn 's end step": (
            EventPattern(Kind.BEGIN_STEP, label=Step.END, condition=InThatExtraTurn()),
        ),
    },
)


@oracle.rule("moment", "the beginning of <holder> first <step_name> each turn")
def _first_each_turn(holder: Filter, step_name: Steps) -> Patterns:
    return tuple(with_condition(each, Nth(each, 1)) for each in _beginning(step_name, holder))


@oracle.rule("next_moment", "the beginning of the <step_name> (of | on) your next turn")
def _on_your_next_turn(step_name: Steps) -> Patterns:
    return tuple(with_condition(each, OnALaterTurn()) for each in _beginning(step_name, Among(YOU)))
