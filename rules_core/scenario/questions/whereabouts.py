"""Claims about what has become of an object that may have changed zones."""

from dataclasses import dataclass

from rules_core.engine.state import Game, GameObject
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Claim, Happened, note
from rules_core.scenario.questions.parties import Party


@dataclass(frozen=True)
class Owned(Claim):
    """The zone that it goes to is the player's."""

    subject: Party
    player: Party

    def holds(self, game: Game) -> bool:
        cards = [each for each in self.subject.involved(game) if isinstance(each, GameObject)]
        return all(self.player.has(each.owner, game) for each in cards)

    def notes(self, game: Game) -> tuple[Note, ...]:
        text = "a card goes to its owner's graveyard, hand or library, whoever controlled it"
        return () if self.holds(game) else (note(game, text, "400.3"),)


@dataclass(frozen=True)
class Gone(Claim):
    """It is in no zone at all."""

    subject: Party

    def holds(self, game: Game) -> bool:
        if not Happened(Kind.MOVE, self.subject).holds(game):
            raise Unsupported(f"as I read the question, nothing happens to {self.subject.name}")
        return not self.subject.objects(game)

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (
            note(
                game,
                "only a token or a copy ceases to exist, once it is somewhere that it can't stay",
                "704.5d",
                "704.5e",
            ),
        )


@dataclass(frozen=True)
class NewObject(Claim):
    subject: Party

    def holds(self, game: Game) -> bool:
        return Happened(Kind.MOVE, self.subject).holds(game)

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, "an object becomes a new one when it changes zones, and only then", "400.7"),)


@dataclass(frozen=True)
class LegendRule(Claim):
    def holds(self, game: Game) -> bool:
        moves = Happened(Kind.MOVE, origin=Zone.BATTLEFIELD).events(game)
        by_the_rules = [event.subject for event in moves if event.cause is None and event.parent is None]
        return any("704.5j" in each.rules and any(obj in each.about for obj in by_the_rules) for each in game.trace)

    def notes(self, game: Game) -> tuple[Note, ...]:
        text = "the legend rule applies when one player controls several legendary permanents with the same name"
        return (note(game, text, "704.5j"),)


@dataclass(frozen=True)
class NotRevived(Claim):
    """What dies and comes back neither survives nor doesn't."""

    subject: Party

    def holds(self, game: Game) -> bool:
        died = Happened(Kind.MOVE, self.subject, origin=Zone.BATTLEFIELD, destination=Zone.GRAVEYARD)
        dead = {event.subject.identity for event in died.events(game) if isinstance(event.subject, GameObject)}
        if any(each.identity in dead for each in self.subject.permanents(game)):
            raise Unsupported(f"{self.subject.name} dies, and then comes back")
        return True


@dataclass(frozen=True)
class InLibrary(Claim):
    """It is put on the "top" or "bottom" of its library, or with no `end` shuffled into it."""

    subject: Party
    end: str

    def _place(self, game: Game) -> str:
        moves = Happened(Kind.MOVE, self.subject, destination=Zone.LIBRARY).events(game)
        card = moves[-1].result if moves else None
        if card is None:
            return "nowhere"
        later = game.history[game.history.index(moves[-1]) :]
        if any(each.label == "shuffle" and each.player is card.owner for each in later):
            return ""
        if any(each.kind is Kind.MOVE and Zone.LIBRARY in (each.origin, each.destination) for each in later[1:]):
            raise Unsupported("I can't tell where in the library it was put")
        library = card.owner.library
        return "top" if library[0] is card else "bottom" if library[-1] is card else "middle"

    def holds(self, game: Game) -> bool:
        return self._place(game) == self.end

    def notes(self, game: Game) -> tuple[Note, ...]:
        if (place := self._place(game)) == "nowhere":
            return ()
        return (
            note(
                game,
                f"it is put in the {place} of the library"
                if place == "middle"
                else f"it is put on the {place} of the library"
                if place
                else "the library is then shuffled",
                "608.2c",
            ),
        )
