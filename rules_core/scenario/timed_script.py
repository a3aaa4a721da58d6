"""A script whose entries each name their turn and step, as the JSON format's do."""

from collections.abc import Callable

from rules_core.engine.state import Game, Player
from rules_core.errors import Illegal
from rules_core.scenario import actions
from rules_core.scenario.decisions import Decisions
from rules_core.scenario.model import Entry, Scenario
from rules_core.scenario.script import Script


class TimedScript(Script):
    def __init__(self, scenario: Scenario, decisions: Decisions, answer: Callable[[Entry], None]) -> None:
        super().__init__(scenario, decisions, answer)
        self._obstacles: dict[int, Illegal] = {}

    def act(self, game: Game, player: Player) -> bool:
        while (entry := self._next_of(player)) and not (entry.do == "wait" and game.stack):
            if entry.ask is not None:
                self.answer(entry)
                continue
            if entry.do not in ("wait", "pass"):
                return self._take(player, entry)
            self._done(entry)
            if game.stack:
                return False
        return False

    def _take(self, player: Player, entry: Entry) -> bool:
        try:
            actions.perform(self.decisions, self.game, player, entry)
        except Illegal as why:
            if not entry.in_response_to or self.game.stack[-1].ability is not None:
                raise
            self._obstacles[id(entry)] = why  # It may be meant for an ability that the spell leads to.
            return False
        self._done(entry)
        return True

    def _next_of(self, player: Player) -> Entry | None:
        game = self.game
        for entry in self.pending:
            now = entry.step is game.step and entry.turn == game.turn
            if now and entry.player == player.name and entry.do not in ("attack", "block"):
                return entry if not entry.in_response_to or self._can_respond(entry) else None
        return None

    def _due(self, do: str, player: Player) -> list[Entry]:
        return [e for e in self.pending if e.do == do and e.turn == self.game.turn and e.player == player.name]

    def _obstructed(self, entry: Entry, why: Illegal) -> None:
        self._obstacles[id(entry)] = why  # A later combat this turn may allow it.

    def finished(self, game: Game) -> bool:
        over = self.stop is None or self._reached(*self.stop)
        turn_over = over or not game.steps_left
        for entry in [each for each in self.pending if self._reached(each.turn, each.step)]:
            if entry.ask is not None and (turn_over or entry.step not in game.steps_left):
                self.answer(entry)
            elif turn_over:
                self._missed(entry)
        return over

    def _missed(self, entry: Entry) -> None:
        has_left = any(player.lost and player.name == entry.player for player in self.game.players)
        if not (entry.if_able or entry.do in ("wait", "pass") or has_left):
            when = f"turn {entry.turn}'s {entry.step}"
            missed = Illegal(f"{entry.player} gets no chance to {entry.do} {entry.card} in {when}", "117.1")
            raise self._obstacles.get(id(entry), missed)
        self._done(entry)
