"""Conditions on a verdict that no single playing can check."""

from collections.abc import Callable
from dataclasses import dataclass

from rules_core.judgement import Judgement
from rules_core.scenario.asks import ASKS, Table
from rules_core.scenario.model import Ask, Scenario
from rules_core.scenario.questions import blanking


@dataclass(slots=True)
class Proviso(Ask):
    complaint: str  # Why there is no verdict, if it isn't met.


@dataclass(slots=True)
class OnlyIfSo(Proviso):
    """The staging can show that something happens. That it doesn't counts only if one of these cards is why."""

    labels: tuple[str, ...] = ()


@dataclass(slots=True)
class OnlyIfNot(Proviso):
    """One example can show that something isn't always so, but not that it is."""


@dataclass(slots=True)
class OnlyWhether(Proviso):
    """Any number would come from what was made up."""


@dataclass(slots=True)
class OwingTo(Proviso):
    """A card is asked to be the cause, so what happens mustn't happen just the same without it."""

    label: str


@ASKS.of(OnlyIfNot, OnlyIfSo, OnlyWhether, OwingTo)
def _left_to_judge(ask: Proviso, table: Table) -> None:
    """It gives no finding."""


def checked(
    scenario: Scenario, judgement: Judgement, play: Callable[[Scenario], Judgement], kind: type[Proviso] = Proviso
) -> Judgement:
    def is_due_to(label: str) -> bool:
        control = play(blanking.without(scenario, label, active=True))
        return control.status != "illegal" and control.outcomes != judgement.outcomes

    def is_unmet(ask: Proviso) -> bool:
        values = judgement.outcomes[0]
        if isinstance(ask, OwingTo):
            return all(values) and not is_due_to(ask.label)
        if isinstance(ask, OnlyIfNot):
            return any(each is True for each in values)
        if isinstance(ask, OnlyIfSo):
            return not all(values) and not any(map(is_due_to, ask.labels))
        return any(each and not isinstance(each, bool) for each in values)

    provisos = (each for each in scenario.asks if isinstance(each, kind) and judgement.status == "computed")
    unmet = next(filter(is_unmet, provisos), None)
    return Judgement.declined(unmet.complaint, judgement.rules) if unmet else judgement
