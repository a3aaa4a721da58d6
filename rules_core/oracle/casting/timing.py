"""When something may be cast or activated: "only during combat", "only if…"."""

from rules_core.model.conditions import And, During
from rules_core.model.filters import Among, IsOpponent, IsPlayer
from rules_core.model.node import Condition, Filter
from rules_core.model.selectors import YOU
from rules_core.model.terms import COMBAT_STEPS, MAIN_PHASES, STEPS, Step
from rules_core.oracle.syntax import oracle

_ANYONE = IsPlayer()


def _before(step: Step) -> tuple[Step, ...]:
    return STEPS[: STEPS.index(step)]


def _from(step: Step) -> tuple[Step, ...]:
    return STEPS[STEPS.index(step) :]


def all_hold(*conditions: Condition | None) -> Condition | None:
    parts = tuple(each for each in conditions if each is not None)
    return And(parts) if len(parts) > 1 else parts[0] if parts else None


oracle.phrases("turn_owner", {"your": Among(YOU), "an opponent 's": IsOpponent(), "(the | any | each)": _ANYONE})
oracle.phrases(
    "part_of_turn",
    {
        "turn": (),
        "upkeep [step]": (Step.UPKEEP,),
        "draw step": (Step.DRAW,),
        "main phase": MAIN_PHASES,
        "declare attackers step": (Step.DECLARE_ATTACKERS,),
        "declare blockers step": (Step.DECLARE_BLOCKERS,),
        "end of combat step": (Step.END_COMBAT,),
        "end step": (Step.END,),
    },
)
oracle.phrases(
    "window_part",
    {
        "during combat": During(_ANYONE, COMBAT_STEPS),
        "before combat": During(_ANYONE, _before(Step.BEGIN_COMBAT)),
        "before attackers are declared": During(_ANYONE, _before(Step.DECLARE_ATTACKERS)),
        "before blockers are declared": During(_ANYONE, _before(Step.DECLARE_BLOCKERS)),
        "before the combat damage step": During(_ANYONE, _before(Step.FIRST_STRIKE_DAMAGE)),
        "before the end of combat step": During(_ANYONE, _before(Step.END_COMBAT)),
        "before the end step": During(_ANYONE, _before(Step.END)),
        "after blockers are declared": During(_ANYONE, _from(Step.DECLARE_BLOCKERS)),
        "after combat": During(_ANYONE, _from(Step.MAIN2)),
    },
)


@oracle.rule("window_part", "(during | on) <turn_owner> <part_of_turn>")
def _during(turn_owner: Filter, part_of_turn: tuple[Step, ...]) -> Condition:
    return During(turn_owner, part_of_turn)


@oracle.rule("window", "<window_part>", "<window> [,] <window_part>")
def _window(window_part: Condition, window: Condition | None = None) -> Condition | None:
    return all_hold(window, window_part)


@oracle.rule("only_when", "only <condition:window>", "only if <condition>")
def _only_when(condition: Condition) -> Condition:
    return condition
