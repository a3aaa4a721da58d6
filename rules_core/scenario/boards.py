"""Judging a scenario that is given as JSON."""

from collections.abc import Callable

from rules_core.errors import Unsupported
from rules_core.judgement import Judgement
from rules_core.model.cards import Card, PrintedCard
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.explain import sentence
from rules_core.scenario.verdicts import judge_scenario


def judge_board(value: object, find: Callable[[str], PrintedCard | None]) -> Judgement:
    """Play out a scenario given as parsed JSON. Raises Invalid if it is malformed."""
    # Only JSON needs pydantic, which takes a tenth of a second to load.
    from rules_core.scenario.format import read_scenario

    def find_card(name: str) -> Card | None:
        printed = find(name)
        return None if printed is None else compile_card(printed)

    try:
        return judge_scenario(read_scenario(value, find_card))
    except Unsupported as gap:
        return Judgement.declined(sentence(str(gap)))
