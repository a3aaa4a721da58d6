"""Making "yes" and "no" fit the way that the question was put."""

from dataclasses import replace

from rules_core.english.reading.markers import Framing
from rules_core.judgement import Judgement, Verdict

_WORDS = {Framing.DENIED: {"yes": "no", "no": "yes"}, Framing.OPEN: {"yes": "", "no": ""}}


def framed(judgement: Judgement, framing: Framing) -> Judgement:
    """Each verdict's sentence says what holds. Its yes or no is turned round, or left out where it would mislead."""
    if framing is Framing.PLAIN:
        return judgement

    def worded(verdicts: tuple[Verdict, ...]) -> tuple[Verdict, ...]:
        return tuple(each._replace(value=_WORDS[framing].get(each.value, each.value)) for each in verdicts)

    branches = tuple(each._replace(verdicts=worded(each.verdicts)) for each in judgement.branches)
    return replace(judgement, verdicts=worded(judgement.verdicts), branches=branches)
