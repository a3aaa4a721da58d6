"""Claims about which of two things comes first, and about who makes a choice."""

from dataclasses import dataclass

from rules_core.engine.choices import Choice
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.abilities import Triggered
from rules_core.model.events import Kind
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.decisions import DECIDED
from rules_core.scenario.questions.claims import Claim, Happened, note
from rules_core.scenario.questions.parties import Party

_ANNOUNCING = (Kind.TARGET, Kind.CAST, Kind.ACTIVATE, Kind.TRIGGER)


def _resolving(event: Event) -> GameObject | None:
    """The spell or ability in whose resolution the event happens."""
    if event.kind in _ANNOUNCING or event.destination is Zone.STACK or event.cause is None or COST in event.tags:
        return None
    return event.cause.root.on_stack


@dataclass(frozen=True)
class Resolving(Happened):
    """What happens as the subject resolves, or with `ability` an ability of it. With no subject, any does."""

    ability: bool = False

    def events(self, game: Game) -> list[Event]:
        found = {event: each for event in game.history if (each := _resolving(event)) and self._is_it(each, game)}
        if len(set(found.values())) > 1:
            raise Unsupported("more than one thing of that kind resolves: ask in what order they do")
        return list(found)

    def _is_it(self, on_stack: GameObject, game: Game) -> bool:
        return (on_stack.ability is not None) == self.ability and (not self.subject or self.subject.has(on_stack, game))


@dataclass(frozen=True)
class ResolvingBesides(Happened):
    """What happens as the one other spell or ability resolves."""

    other: Resolving | None = None

    def events(self, game: Game) -> list[Event]:
        own = self.other.events(game) if self.other else []
        found = {event: each for event in game.history if (each := _resolving(event)) and event not in own}
        if len(set(found.values())) > 1:
            raise Unsupported("more than two things resolve: ask in what order they do")
        return list(found)


@dataclass(frozen=True)
class Chooses(Claim):
    """The player, and nobody else, makes a choice of that kind."""

    player: Party
    kind: str
    purpose: str = ""

    def _choice(self, game: Game) -> Choice:
        made: list[Choice] = [choice for choice, _ in game.notes.get(DECIDED, ()) if choice.kind == self.kind]
        made = [choice for choice in made if self.purpose in choice.prompt] or made
        if len({choice.player for choice in made}) != 1:
            raise Unsupported("I can't tell which choice is meant")
        return made[-1]

    def holds(self, game: Game) -> bool:
        return self.player.has(self._choice(game).player, game)

    def notes(self, game: Game) -> tuple[Note, ...]:
        choice = self._choice(game)
        assert choice.player is not None
        rules = ("601.2c", "603.3d") if self.kind == "targets" else ("608.2d",)
        return (note(game, f"{choice.player.does('choose')} {choice.prompt}", *rules),)


@dataclass(frozen=True)
class Precedes(Claim):
    first: Happened
    second: Happened

    def _cut_short(self, game: Game) -> Happened | None:
        """The one of the two that is a loss of the game, if the other then never comes."""
        done = [each for each in (self.first, self.second) if each.events(game)]
        return done[0] if len(done) == 1 and done[0].kind is Kind.LOSE_GAME else None

    def _places(self, game: Game) -> tuple[Event, Event]:
        firsts, seconds = self.first.events(game), self.second.events(game)
        if not firsts or not seconds:
            raise Unsupported("as I read the question, one of those two things doesn't happen")
        if firsts[0] in seconds or seconds[0] in firsts:
            raise Unsupported("as I read the question, one of those is part of the other")
        return firsts[0], seconds[0]

    def holds(self, game: Game) -> bool:
        if (cut_short := self._cut_short(game)) is not None:
            return cut_short is self.first
        first, second = self._places(game)
        return game.history.index(first) < game.history.index(second)

    def notes(self, game: Game) -> tuple[Note, ...]:
        if self._cut_short(game) is not None:
            return ()
        earlier, later = (event.cause for event in sorted(self._places(game), key=game.history.index))
        if not (earlier and later and earlier.root.on_stack and later.root.on_stack):
            return ()
        above, below = earlier.root.on_stack, later.root.on_stack
        if above is below:
            return (note(game, f"the instructions of {above} are followed in the order written", "608.2c"),)
        if above.id < below.id:
            return ()
        rules = ("603.3",) * isinstance(above.ability, Triggered)
        return (note(game, f"{above} goes on the stack above {below}, so it resolves first", *rules, "405.2", "405.5"),)


@dataclass(frozen=True)
class NotSooner(Claim):
    """What is asked about at some step gets no yes for having happened before it."""

    happenings: tuple[Happened, ...]
    turn: int
    step: Step

    def holds(self, game: Game) -> bool:
        first = min(STEPS.index(self.step), STEPS.index(Step.END))
        times = [(e.turn, STEPS.index(e.step)) for each in self.happenings for e in each.events(game) if e.step]
        if times and max(times) < (self.turn, first):
            raise Unsupported("that happens, but sooner than the question says")
        return True
