"""The bound on a whole question or scenario. A count of steps misses that a step on a large board costs more."""

from dataclasses import dataclass

from rules_core.errors import TooComplex

LOOKS_IN_A_STEP, LOOKS_IN_A_PLAYING = 16, 500
_FOR_A_QUESTION, _FOR_A_SCENARIO = 300_000, 1_500_000


@dataclass(slots=True)
class Effort:
    """What is left to spend, over all the playings. The unit is a look at one object."""

    left: int = _FOR_A_SCENARIO

    @classmethod
    def for_a_question(cls) -> "Effort":
        return cls(_FOR_A_QUESTION)

    def spend(self, looks: int) -> None:
        self.left -= looks
        if self.left < 0:
            raise TooComplex("that is too much to play out: keep to the permanents and choices that matter")
