"""A script whose entries happen one after another, as a question tells them."""

from rules_core.engine.choices import choose_one
from rules_core.engine.combat import membership
from rules_core.engine.lacks import Lacking
from rules_core.engine.state import Game, Player
from rules_core.errors import Illegal, Unsupported
from rules_core.model.terms import Step
from rules_core.scenario import actions, refusals
from rules_core.scenario.model import Entry
from rules_core.scenario.script import Script, blamed

_BEFORE_DAMAGE = (Step.DECLARE_ATTACKERS, Step.DECLARE_BLOCKERS, Step.FIRST_STRIKE_DAMAGE)


THIS_TURN = "this turn"  # How an attack is made that needs a further combat, and can't wait for the next turn's.


class PlayedOut(Exception):
    """The script is done, the stack is empty, and no combat damage is still to come."""


class OrderedScript(Script):
    def act(self, game: Game, player: Player) -> bool:
        if not self.pending:
            fighting = game.step in _BEFORE_DAMAGE and membership.anything_attacked(game)
            if self.stop is None and not game.stack and not fighting:
                raise PlayedOut
            return False
        entry = self.pending[0]
        if not self._is_time_for(entry) or (entry.player != player.name and entry.do not in ("ask", "happen", "wait")):
            return False
        if entry.ask is not None:
            self.answer(entry)
            return self.act(game, player)
        could_wait = entry.whenever and bool(game.stack)
        if could_wait and not choose_one(game, player, "payment", "whether to act now", (True, False)):
            return False
        self._done(entry)
        if entry.do in ("wait", "pass"):
            return (entry.do == "wait" or not game.stack) and self.act(game, player)
        try:
            actions.perform(self.decisions, game, next(p for p in game.players if p.name == entry.player), entry)
        except Illegal as why:
            raise why if could_wait and isinstance(why, Lacking) else blamed(entry, why) from None
        return True

    def _is_time_for(self, entry: Entry) -> bool:
        if entry.do in ("attack", "block") or not self._reached(entry.turn, entry.step):
            return False
        if entry.whenever:
            return True
        if not entry.in_response_to:
            return not self.game.stack
        if not self.game.stack:
            raise blamed(getattr(entry.ask, "action", entry), refusals.empty_stack(self.names, entry))
        return self._can_respond(entry)

    def _due(self, do: str, player: Player) -> list[Entry]:
        due = []
        for entry in self.pending:
            if entry.do != do or entry.turn > self.game.turn:
                break
            if entry.player == player.name:
                due.append(entry)
        return due

    def _obstructed(self, entry: Entry, why: Illegal) -> None:
        if not entry.if_able:
            raise blamed(entry, why)
        self._done(entry)

    def finished(self, game: Game) -> bool:
        if not self.pending:
            return self.stop is not None and self._reached(*self.stop)
        entry = self.pending[0]
        if entry.tried and entry.do == "block" and self._reached(entry.turn, Step.END_COMBAT):
            raise blamed(entry, Illegal("blockers are declared all at once, and that has been done", "509.1", "506.4"))
        if entry.do == "attack" and entry.using == THIS_TURN and self._reached(entry.turn, Step.END):
            reason = "attackers are declared once in each combat, and there is no further combat this turn"
            raise blamed(entry, Illegal(reason, "508.1", "500.1"))
        if game.turn > entry.turn + len(game.players):
            raise Unsupported(f"I can't find a moment at which {entry.player} could {entry.do} as described")
        return False
