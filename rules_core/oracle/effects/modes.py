"""Modal spells and abilities (700.2)."""

from dataclasses import replace

from rules_core.model.flow import Depending, Modal
from rules_core.model.node import Condition, Count, Effect
from rules_core.oracle.syntax import oracle

Modes = tuple[Effect, ...]
_NO_MODES = Modal(())
_ALL = 9  # More than any card has.

oracle.phrases(
    "mode_count", {"one or both": Modal((), 1, 2), "one or more": Modal((), 1, _ALL), "any number": Modal((), 0, _ALL)}
)


@oracle.rule("mode_count", "[optional=(up to)] <count:number>")
def _mode_count(count: Count, optional: str = "") -> Modal:
    return Modal((), 0 if optional else count, count)


@oracle.rule("mode_choice", "choose <mode_count> (— | . again=(you may choose the same mode more than once .))")
def _mode_choice(mode_count: Modal, again: str = "") -> Modal:
    return replace(mode_count, repeats=bool(again))


@oracle.rule("mode_choice", "choose <mode_count> that hasn't been chosen [span=(this turn)] —")
def _fresh_modes(mode_count: Modal, span: str = "ever") -> Modal:
    return replace(mode_count, fresh=span)


@oracle.rule("mode_choice", "choose <mode_count> at random —")
def _random_modes(mode_count: Modal) -> Modal:
    return replace(mode_count, at_random=True)


@oracle.rule("pawprints", "{p}", "<fewer:pawprints> {p}")
def _pawprints(fewer: int = 0) -> int:
    return fewer + 1


@oracle.rule("weighted_modes", "<pawprints> — <effects>", "<earlier:weighted_modes> <pawprints> — <effects>")
def _weighted_modes(pawprints: int, effects: Effect, earlier: Modal = _NO_MODES) -> Modal:
    return replace(earlier, modes=(*earlier.modes, effects), weights=(*earlier.weights, pawprints))


@oracle.rule(
    "effects",
    "choose up to <number> {p} worth of modes . you may choose the same mode more than once . <weighted_modes>",
)
def _weighted(number: Count, weighted_modes: Modal) -> Effect:
    return replace(weighted_modes, least=0, most=number, repeats=True)


oracle.phrases("mode_count", {"both": Modal((), 2, 2)})


@oracle.rule(
    "mode_choice",
    "choose <usual:mode_count> . if <condition> [as you cast ~] ,"
    " [optional=(you may)] choose <more:mode_count> instead .",
)
def _more_modes(usual: Modal, condition: Condition, more: Modal, optional: str = "") -> Modal:
    least = usual.least if optional else Depending(condition, more.least, usual.least)
    return Modal((), least, Depending(condition, more.most, usual.most))


@oracle.rule("modes", "• <effects>", "<earlier:modes> • <effects>")
def _modes(effects: Effect, earlier: Modes = ()) -> Modes:
    return (*earlier, effects)


@oracle.rule("effects", "<mode_choice> <modes>")
def _modal(mode_choice: Modal, modes: Modes) -> Effect:
    return replace(mode_choice, modes=modes)
