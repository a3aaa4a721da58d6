"""Numbers that the game keeps or works out: X, devotion, the storm count, mana paid and extra turns."""

from dataclasses import dataclass

from rules_core.engine import turns
from rules_core.engine.dispatch import amount
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.amounts import ManaSymbols
from rules_core.model.events import Kind
from rules_core.model.filters import Among, ControlledBy, InZone, all_of
from rules_core.model.selectors import YOU, Each
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Claim, Happened, Measure, note
from rules_core.scenario.questions.parties import Party, bystander


@dataclass(frozen=True)
class ValueOfX(Measure):
    """X, as the subject's spell or ability last used it."""

    subject: Party

    def value(self, game: Game) -> int:
        causes = [event.cause for event in game.history if event.cause and COST not in event.tags]
        values = [cause.x for cause in causes if self.subject.has(cause.root.source, game)]
        if not any(values):
            raise Unsupported("I can't tell what X would be")
        return [each for each in values if each][-1]

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, "X is what is announced for it, unless the text defines it", "107.3a", "107.3c"),)


@dataclass(frozen=True)
class Devotion(Measure):
    player: Party
    colors: tuple[str, ...]

    def value(self, game: Game) -> int:
        own = Each(all_of(InZone(Zone.BATTLEFIELD), ControlledBy(Among(YOU))))
        return amount(ManaSymbols(self.colors, own), bystander(game, self.player.people(game)[0]))

    def notes(self, game: Game) -> tuple[Note, ...]:
        text = "devotion counts the mana symbols of that color in the mana costs of the player's permanents"
        return (note(game, text, "700.5"),)


@dataclass(frozen=True)
class StormCount(Measure):
    """The spells cast this turn, or those before the last if it has storm."""

    def value(self, game: Game) -> int:
        spells = [event.subject for event in Happened(Kind.CAST).events(game) if event.turn == game.turn]
        return len(spells) - any(isinstance(each, GameObject) and each.traits.has("storm") for each in spells[-1:])

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, "storm counts every player's spells cast earlier in the turn, but not copies", "702.40a"),)


@dataclass(frozen=True)
class ManaPaid(Happened):
    """The mana spent on the subject, the last time that it was cast."""

    def value(self, game: Game) -> int:
        casts = self.events(game)
        if not casts or casts[-1].cause is None:
            raise Unsupported("as I read the question, that isn't cast")
        return len(casts[-1].cause.mana_spent)

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, f"its total cost comes to {self.value(game)} mana", "601.2f", "118.9"),)


@dataclass(frozen=True)
class ExtraTurns(Measure):
    player: Party

    def value(self, game: Game) -> int:
        begun = Happened(Kind.BEGIN_TURN, player=self.player, tag="extra").value(game)
        return begun + sum(self.player.has(each, game) for each in turns.extra_turns_to_come(game))


@dataclass(frozen=True)
class CommanderDamage(Happened):
    """Combat damage from a commander."""

    def _fits(self, event: Event, game: Game) -> bool:
        by_commander = isinstance(event.source, GameObject) and event.source.is_commander
        return by_commander and "combat" in event.tags and super()._fits(event, game)

    def notes(self, game: Game) -> tuple[Note, ...]:
        if not Happened(Kind.DAMAGE, self.subject).holds(game):
            return ()
        return (note(game, "only combat damage dealt by a commander counts as commander damage", "903.10a"),)


@dataclass(frozen=True)
class Occasions(Happened):
    """How many separate times it happens. Damage that one source deals at once is one time."""

    def total(self, events: list[Event]) -> int:
        if self.kind is not Kind.DAMAGE:
            return len(events)
        return len({(each.turn, each.step, each.source, each.cause and each.cause.root) for each in events})


@dataclass(frozen=True)
class IntoHand(Happened):
    """Cards that `taker` draws or otherwise gets from their library, apart from the turn's own draw."""

    taker: Party | None = None

    def _fits(self, event: Event, game: Game) -> bool:
        regular = event.parent is not None and "draw step" in event.parent.tags
        own = self.taker is None or (event.result is not None and self.taker.has(event.result.owner, game))
        return own and not regular and super()._fits(event, game)


@dataclass(frozen=True)
class Extent(Happened):
    """The total number in keyword actions such as "scry 2"."""

    def total(self, events: list[Event]) -> int:
        return sum(event.amount for event in events)


@dataclass(frozen=True)
class Created(Happened):
    """Tokens that are of the size and colours, as they are made or as they are now."""

    size: tuple[int, int] | None = None
    colors: tuple[str, ...] = ()

    def _fits(self, event: Event, game: Game) -> bool:
        if event.result is None or not super()._fits(event, game):
            return False
        return any(
            self.size in (None, (each.power, each.toughness))
            and (not each.colors if "C" in self.colors else each.colors >= set(self.colors))
            for each in (event.result.printed, event.result.traits)
        )


@dataclass(frozen=True)
class ForEach(Claim):
    """There is at least `apiece` of the measure for each of the party's objects that anything happens to."""

    measure: Happened
    party: Party
    apiece: int

    def holds(self, game: Game) -> bool:
        involved = (event.result or event.subject for event in game.history if event.kind is not Kind.CREATE_TOKEN)
        things = {each.identity for each in involved if isinstance(each, GameObject) and self.party.has(each, game)}
        if not things:
            raise Unsupported(f"as I read the question, nothing happens to {self.party.name}")
        return self.measure.value(game) >= self.apiece * len(things)

    def notes(self, game: Game) -> tuple[Note, ...]:
        return self.measure.notes(game)
