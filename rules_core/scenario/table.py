"""One playing of a scenario."""

from contextlib import suppress
from typing import Any

from rules_core.engine import turns
from rules_core.engine.dispatch import Handlers
from rules_core.engine.explore import Explorer, Undirected
from rules_core.engine.state import Budget, Game, GameObject, Player
from rules_core.errors import Unsupported
from rules_core.judgement import PlayerView
from rules_core.scenario import attempts, setup, views
from rules_core.scenario.decisions import Decisions
from rules_core.scenario.finding import Finding
from rules_core.scenario.model import Ask, Entry, Scenario
from rules_core.scenario.naming import Names
from rules_core.scenario.ordered_script import OrderedScript, PlayedOut
from rules_core.scenario.timed_script import TimedScript

# (ask, table). A handler may find nothing, or raise Illegal to rule the playing out.
ASKS: Handlers[type[Ask], Finding | None] = Handlers()


class Table:
    def __init__(self, scenario: Scenario, explorer: Explorer[Any], budget: Budget) -> None:
        players = [Player(s.name, at, s.life, pays_freely=s.pays_freely) for at, s in enumerate(scenario.seats)]
        self.scenario = scenario
        self.game = Game(players, Undirected(explorer.pick), budget, players[0], scenario.find_card)
        self.names = Names(self.game)
        self.decisions = Decisions(explorer, self.names, lenient=scenario.sequential)
        asks = (*scenario.asks, *(entry.ask for entry in scenario.script if entry.ask))
        seekers = {ask.seeker for ask in asks}
        if scenario.sequential and not scenario.refusal and "*" not in seekers:
            self.decisions.presumed = {player.name for player in players} - seekers
        self.script = (OrderedScript if scenario.sequential else TimedScript)(scenario, self.decisions, self._answer)
        self.game.director = self.script
        self.before: tuple[PlayerView, ...] = ()
        self._found: dict[int, Finding | None] = {}

    def play(self) -> list[tuple[Ask, Finding]]:
        """The findings: of the script's asks, then of the rest. Raises Illegal if the script can't be followed."""
        game, scenario = self.game, self.scenario
        for seat in scenario.seats:
            self.decisions.add(seat.name, seat.decisions)
        game.step = scenario.start
        if scenario.sequential:
            game.notes[turns.UNDER_WAY] = True
        setup.lay_out(game, scenario, self.decisions)
        self.before = views.board(game)
        with suppress(PlayedOut):
            turns.play(game, scenario.start)
        if scenario.sequential:
            self._check_all_was_used()
        for entry in [each for each in self.script.pending if each.ask is not None]:
            self.script.answer(entry)
        found = [(entry.ask, self._found[id(entry)]) for entry in scenario.script if entry.ask is not None]
        found += [(ask, ASKS[type(ask)](ask, self)) for ask in scenario.asks]
        return [(ask, finding) for ask, finding in found if finding is not None]

    def _check_all_was_used(self) -> None:
        """A question's verdict must rest on everything that it says."""
        if any(entry.tried for entry in self.script.pending):
            raise Unsupported("the game ends before that could be tried")
        for (_, kind), answers in self.decisions.queues.items():
            unused = [answer for answer in answers if answer is not None]
            if unused and kind in ("picks", "numbers", "modes"):
                raise Unsupported(f"I can't tell which choice “{self.names.shown(str(unused[0]))}” answers")

    def _answer(self, entry: Entry) -> None:
        assert entry.ask is not None
        self._found[id(entry)] = ASKS[type(entry.ask)](entry.ask, self)

    def player(self, name: str) -> Player:
        return next(player for player in self.game.players if player.name == name)

    def find(self, name: str) -> list[GameObject]:
        return self.names.find(name)

    def attempt(self, entry: Entry) -> Finding:
        """Whether the entry's cast, activate, play, attack or block could be done now. Nothing changes."""
        return attempts.attempt(self.decisions, self.player(entry.player), entry)
