"""Whether one object is among those that another's ability counts."""

from dataclasses import dataclass

from rules_core.engine.dispatch import matches
from rules_core.engine.state import Context, Game
from rules_core.engine.trace import Note
from rules_core.model.node import Filter
from rules_core.scenario.questions.claims import Claim, note
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.standing import current


@dataclass(frozen=True)
class Counts(Claim):
    counter: Party
    counted: Party
    test: Filter  # What the ability counts.
    text: str

    def holds(self, game: Game) -> bool:
        source = current(self.counter, game)[0]
        counted = current(self.counted, game)[0]
        return counted not in game.phased_out and matches(self.test, counted, Context(game, source, source.controller))

    def notes(self, game: Game) -> tuple[Note, ...]:
        fits = "fits" if self.holds(game) else "doesn't fit"
        return (note(game, f"{self.counted.name} {fits} what is counted in “{self.text}”", "608.2h", "109.2"),)
