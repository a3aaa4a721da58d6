"""Claims about the choices that were made in a playing."""

from dataclasses import dataclass
from typing import Any

from rules_core.engine.casting import ways
from rules_core.engine.choices import Choice, Option
from rules_core.engine.lacks import Lack, Lacking, misfit
from rules_core.engine.state import Context, Event, Game, GameObject, Player
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.casting import AlternativeCost
from rules_core.model.events import Kind
from rules_core.model.filters import Among, InZone, IsA, Jointly, JointTotal, all_of, conjuncts
from rules_core.model.node import Filter
from rules_core.scenario.questions.claims import Claim, Happened, note
from rules_core.scenario.questions.parties import Party

_BEGINNINGS = (Kind.CAST, Kind.ACTIVATE, Kind.TRIGGER)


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
class Selected(Claim):
    """A spell or ability of the source picks or targets the object, which has to pass `wanted`."""

    source: Party
    what: Party
    wanted: Filter

    def _choices(self, game: Game) -> list[tuple[Choice, tuple[Any, ...]]]:
        made: tuple[tuple[Choice, tuple[Any, ...]], ...] = game.notes.get("decided", ())
        return [(c, taken) for c, taken in made if c.context is not None and self.source.has(c.context.source, game)]

    def holds(self, game: Game) -> bool:
        taken = (each for _, selection in self._choices(game) for each in selection)
        return any(isinstance(each, GameObject) and self.what.has(each, game) for each in taken)

    def notes(self, game: Game) -> tuple[Note, ...]:
        began = (event.cause or event.detail for event in game.history if event.kind in _BEGINNINGS)
        contexts = [each for each in began if isinstance(each, Context) and self.source.has(each.source, game)]
        objects = self.what.objects(game)
        if not contexts or not objects:
            return ()
        if self.holds(game):
            return (note(game, f"{self.what.name} is what {self.source.name} asks for", "608.2d"),)
        if any(isinstance(each, Jointly | JointTotal) for each in conjuncts(self.wanted)):
            return (note(game, f"what is chosen for {self.source.name} has to meet its condition together", "608.2d"),)
        lead = f"{self.what.name} can't be chosen for {self.source.name}"
        lasting = (each for each in conjuncts(self.wanted) if not isinstance(each, InZone | Among | IsA))
        why = misfit(objects[0], all_of(*lasting), contexts[-1], lead, "608.2d")
        doubtful = why.reason == lead or (isinstance(why, Lacking) and why.lack is Lack.STANDING)
        return () if doubtful else (note(game, why.reason, *why.rules),)


@dataclass(frozen=True)
class TargetsOnly(Claim):
    """The source's spell or ability goes on the stack with that many targets that are among `what`."""

    source: Party
    count: int
    what: Party | None = None

    def holds(self, game: Game) -> bool:
        return Happened(Kind.TARGET, self.what, source=self.source).value(game) == self.count

    def notes(self, game: Game) -> tuple[Note, ...]:
        text = "a target must be chosen for each time that the text requires one; only “up to” allows fewer"
        return (note(game, text, "601.2c", "115.6"),)


@dataclass(frozen=True)
class Avoids(Happened):
    """No such event happens."""

    def holds(self, game: Game) -> bool:
        return not self.events(game)

    def notes(self, game: Game) -> tuple[Note, ...]:
        causes = [event.cause for event in self.events(game) if event.cause is not None]
        if not causes:
            return ()
        return (
            note(game, f"that is a cost or an instruction of {causes[0].source}, and not optional", "601.2h", "608.2c"),
        )


@dataclass(frozen=True)
class PaysLife(Claim):
    """That much, or with None some."""

    payment: Happened
    amount: int | None

    def holds(self, game: Game) -> bool:
        return self.payment.holds(game) and self.amount in (None, self.payment.value(game))

    def notes(self, game: Game) -> tuple[Note, ...]:
        return tuple(each for each in game.trace if "119.4" in each.rules)


@dataclass(frozen=True)
class Barred(Claim):
    """Never true, for a reason that doesn't depend on the playing."""

    reason: str
    rules: tuple[str, ...]

    def holds(self, game: Game) -> bool:
        return False

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, self.reason, *self.rules),)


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
    """The player takes up an offer to pay, or that many."""

    player: str
    times: int = 1

    def holds(self, game: Game) -> bool:
        if self._short_of_life(game):
            return False
        offers = [selection for choice, selection in _decided(game, self.player, "yes_no") if "pay" in choice.prompt]
        if not offers:
            raise Unsupported(f"as I read the question, there is nothing for {self.player} to pay")
        return offers.count((True,)) >= self.times

    def notes(self, game: Game) -> tuple[Note, ...]:
        once = "each time that the ability resolves, the payment is made once or not at all"
        return self._short_of_life(game) or (note(game, once, "118.12", "608.2d"),) * (self.times > 1)

    def _short_of_life(self, game: Game) -> tuple[Note, ...]:
        return tuple(each for each in game.trace if "119.4" in each.rules and f"{self.player} can't" in each.text)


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
