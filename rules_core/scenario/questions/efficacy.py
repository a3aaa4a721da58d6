"""The claim that a spell or ability is not only allowed, but does what it says."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_core.engine.state import Context, Event, Game
from rules_core.engine.trace import Note
from rules_core.engine.witness.records import Followed, Stopped, Told
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.flow import If, OnlyIf
from rules_core.model.node import Effect, Node, walk
from rules_core.model.selectors import Target, Targeted
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Claim, note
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
        followed = [each for each in game.witness.records(Followed) if self._is_its(each.context, game)]
        yield from (step for each in followed for step in each.notes if "101.2" in step.rules)
        if not any(_acts_on_its_target(each.effect) for each in followed):
            unmet = [
                each.branch[1] for each in followed if each.branch and not each.branch[0] and has_a_proviso(each.effect)
            ]
            yield from (note(game, f"{self.source.name} does nothing to it: {why.text}", "608.2c") for why in unmet[:1])

    def _is_its(self, context: Context | None, game: Game) -> bool:
        return context is not None and self.source.has(context.source, game)


def _comes_to_nothing(proposed: Event, instead: list[Event]) -> bool:
    """A card that is on its way out may end up anywhere, but one that is brought in has to arrive."""
    alike = [each for each in instead if each.kind is proposed.kind]
    arriving = proposed.kind is Kind.MOVE and proposed.destination is Zone.BATTLEFIELD
    return not any(each.destination is Zone.BATTLEFIELD or not arriving for each in alike)


def has_a_proviso(effect: Node) -> bool:
    """Whether something is done to a target only under a condition."""
    conditional = (each for each in walk(effect) if isinstance(each, If | OnlyIf))
    return any(isinstance(part, Target | Targeted) for each in conditional for part in walk(each))


def _acts_on_its_target(effect: Effect) -> bool:
    plain = not any(isinstance(part, Effect) for part in walk(effect) if part is not effect)
    return plain and any(isinstance(part, Target | Targeted) for part in walk(effect))
