"""Claims about the choices that were made in a playing."""

from dataclasses import dataclass
from typing import Any

from rules_core.engine.casting import ways
from rules_core.engine.choices import Choice, Option
from rules_core.engine.state import Event, Game, GameObject, Player
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.casting import AlternativeCost
from rules_core.model.events import Kind
from rules_core.scenario.questions.claims import Claim, Happened, note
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
class RepeatsMode(Claim):
    player: str

    def holds(self, game: Game) -> bool:
        return any(len(set(selection)) < len(selection) for _, selection in _decided(game, self.player, "modes"))

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, "a mode can be chosen more than once only if the card says that it can", "700.2d"),)


@dataclass(frozen=True)
class Pays(Claim):
    """The player takes up an offer to pay."""

    player: str

    def holds(self, game: Game) -> bool:
        offers = [selection for choice, selection in _decided(game, self.player, "yes_no") if "pay" in choice.prompt]
        if not offers:
            raise Unsupported(f"as I read the question, there is nothing for {self.player} to pay")
        return (True,) in offers


@dataclass(frozen=True)
class Names(Claim):
    """The card name, type or colour that is chosen for the source."""

    source: Party
    name: str

    def holds(self, game: Game) -> bool:
        made: tuple[tuple[Choice, tuple[Any, ...]], ...] = game.notes.get("decided", ())
        asked = [
            taken for c, taken in made if c.kind == "picks" and c.context and self.source.has(c.context.source, game)
        ]
        if not asked:
            raise Unsupported(f"as I read the question, nothing is chosen for {self.source.name}")
        return any(isinstance(each, Option) and each.name == self.name for taken in asked for each in taken)

    def notes(self, game: Game) -> tuple[Note, ...]:
        fits = "is" if self.holds(game) else "isn't"
        return (note(game, f"{self.name} {fits} among what {self.source.name} says may be chosen", "201.4", "608.2d"),)


@dataclass(frozen=True)
class Retargeted(Claim):
    """The spell or ability, or a copy of it, comes to target `aim`."""

    spell: Party
    aim: Party

    def _versions(self, game: Game) -> list[GameObject]:
        own = [event.source for event in Happened(Kind.TARGET, source=self.spell).events(game)]
        copies = [event.subject for event in Happened(Kind.COPY_SPELL, source=self.spell).events(game)]
        return [each for each in (*copies, *own) if isinstance(each, GameObject)]

    def holds(self, game: Game) -> bool:
        versions = self._versions(game)
        return any(event.source in versions for event in Happened(Kind.TARGET, self.aim).events(game))

    def notes(self, game: Game) -> tuple[Note, ...]:
        if self.holds(game):
            return ()
        if self.aim.labels == self.spell.labels:
            return (note(game, f"{self.spell.name} can't target itself", "115.5"),)
        if not self._versions(game):
            return (note(game, f"{self.spell.name} has no target to change", "115.7", "115.1"),)
        return (note(game, f"a new target must be legal, and {self.aim.name} isn't for {self.spell.name}", "115.7a"),)


@dataclass(frozen=True)
class CastAs(Happened):
    """A casting with the costs that have these labels, and this value of X."""

    labels: tuple[str, ...] = ()
    x: int | None = None  # Or with -1, anything but 0.

    def _fits(self, event: Event, game: Game) -> bool:
        x = event.cause.x if event.cause else 0
        return super()._fits(event, game) and event.tags >= set(self.labels) and self.x in (None, x, -1 if x else 0)

    def notes(self, game: Game) -> tuple[Note, ...]:
        assert self.subject is not None
        for card in () if self.holds(game) else self.subject.objects(game):
            own = [cost.label for cost, _ in ways.statics_of(card.printed, AlternativeCost)]
            if not set(own).isdisjoint(self.labels):
                text = f"{card} is already being cast for an alternative cost, and only one can apply"
                return (note(game, text, "118.9a"),)
            if self.x:
                return (note(game, f"{card}'s mana cost isn't being paid, so X is 0", "107.3b"),)
        return ()
