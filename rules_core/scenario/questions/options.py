"""Claims about the choices that were made in a playing."""

from dataclasses import dataclass
from typing import Any

from rules_core.engine.choices import Choice, Option
from rules_core.engine.state import Game, GameObject, Player
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.scenario.questions.claims import Claim, note
from rules_core.scenario.questions.parties import Party


def _decided(game: Game, player: str, *kinds: str) -> list[tuple[Choice, tuple[Any, ...]]]:
    made: tuple[tuple[Choice, tuple[Any, ...]], ...] = game.notes.get("decided", ())
    found = [(c, taken) for c, taken in made if c.kind in kinds and c.player is not None and c.player.name == player]
    if not found:
        raise Unsupported(f"as I read the question, there is no such choice for {player} to make")
    return found


@dataclass(frozen=True)
class Picks(Claim):
    player: str
    what: Party

    def holds(self, game: Game) -> bool:
        taken = (each for _, selection in _decided(game, self.player, "picks", "targets") for each in selection)
        values = (each.value if isinstance(each, Option) else each for each in taken)
        return any(isinstance(each, GameObject | Player) and self.what.has(each, game) for each in values)

    def notes(self, game: Game) -> tuple[Note, ...]:
        if self.holds(game):
            return ()
        prompt = _decided(game, self.player, "picks", "targets")[-1][0].prompt
        return (note(game, f"{self.what.name} isn't a legal choice for {prompt}", "608.2d"),)


@dataclass(frozen=True)
class PicksMode(Claim):
    player: str
    number: int

    def holds(self, game: Game) -> bool:
        return any(self.number in selection for _, selection in _decided(game, self.player, "modes"))

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, "a mode can be chosen unless it needs a target and has no legal one", "700.2a", "700.2b"),)


@dataclass(frozen=True)
class Pays(Claim):
    """The player takes up an offer to pay."""

    player: str

    def holds(self, game: Game) -> bool:
        offers = [selection for choice, selection in _decided(game, self.player, "yes_no") if "pay" in choice.prompt]
        if not offers:
            raise Unsupported(f"as I read the question, there is nothing for {self.player} to pay")
        return (True,) in offers
