"""The claim that a spell or ability is not only allowed, but does what it says."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_core.engine.state import Context, Event, Game
from rules_core.engine.trace import Note
from rules_core.engine.witness.records import Followed, Stopped, Told
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Claim
from rules_core.scenario.questions.parties import Party


@dataclass(frozen=True)
class TakesEffect(Claim):
    """It resolves, and nothing that it tells a player to do is forbidden or comes to nothing."""

    source: Party

    def holds(self, game: Game) -> bool:
        return not self.notes(game)

    def notes(self, game: Game) -> tuple[Note, ...]:
        return tuple(dict.fromkeys(self._setbacks(game)))

    def _setbacks(self, game: Game) -> Iterator[Note]:
        if game.witness is None:
            raise Unsupported("there are too many ways for that to go: say which choices the players make")
        own = self.source.involved(game)
        yield from (step for step in game.trace if "608.2b" in step.rules and any(each in own for each in step.about))
        for told in game.witness.records(Told):
            if told.event.kind is Kind.COUNTER_SPELL and self._is_its(
                getattr(told.event.subject, "context", None), game
            ):
                yield from told.notes
        for stopped in game.witness.records(Stopped):
            if self._is_its(stopped.event.cause, game) and _comes_to_nothing(stopped.event, stopped.instead):
                yield from stopped.notes
        for followed in game.witness.records(Followed):
            if self._is_its(followed.context, game):
                yield from (step for step in followed.notes if "101.2" in step.rules)

    def _is_its(self, context: Context | None, game: Game) -> bool:
        return context is not None and self.source.has(context.source, game)


def _comes_to_nothing(proposed: Event, instead: list[Event]) -> bool:
    """A card that is on its way out may end up anywhere, but one that is brought in has to arrive."""
    alike = [each for each in instead if each.kind is proposed.kind]
    arriving = proposed.kind is Kind.MOVE and proposed.destination is Zone.BATTLEFIELD
    return not any(each.destination is Zone.BATTLEFIELD or not arriving for each in alike)
