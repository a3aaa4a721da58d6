"""An event that was expected, and the instructions that could bring it about."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rules_core.engine.dispatch import matches
from rules_core.engine.patterns import has_shape
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, Player
from rules_core.engine.witness import lookalikes
from rules_core.errors import Unsupported
from rules_core.model import effects, library, modifications
from rules_core.model.actions import EndGame, KeywordAction, Proliferate
from rules_core.model.casting import Copy, PlayNow
from rules_core.model.changes import SetController
from rules_core.model.continuous import ExchangeControl
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among
from rules_core.model.keywords import Devour
from rules_core.model.node import Filter, Node
from rules_core.model.producing import AddMana
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.parties import Party

BEGINNING = ""  # The mark from which a claim looks at the history, unless it names another.
Test = Callable[[Entity], bool]
Means = Callable[[Node], bool]

_MEANS: dict[Kind, tuple[type[Node], ...]] = {
    Kind.DESTROY: (effects.Destroy,),
    Kind.SACRIFICE: (effects.Sacrifice, Devour),
    Kind.DISCARD: (effects.Discard,),
    Kind.MILL: (effects.Mill,),
    Kind.DRAW: (effects.Draw,),
    Kind.COUNTER_SPELL: (effects.CounterSpell,),
    Kind.CREATE_TOKEN: (effects.CreateTokens, modifications.CreateOthers),
    Kind.DAMAGE: (effects.DealDamage, effects.Fight, modifications.Redirect),
    Kind.GAIN_LIFE: (effects.GainLife, effects.SetLife, effects.ExchangeLife),
    Kind.LOSE_LIFE: (effects.LoseLife, effects.SetLife, effects.ExchangeLife),
    Kind.ADD_COUNTERS: (
        effects.PutCounters,
        effects.MatchCounters,
        effects.MoveCounters,
        Proliferate,
        modifications.EntersWith,
    ),
    Kind.REMOVE_COUNTERS: (effects.RemoveCounters, effects.RemoveAllCounters, effects.RemoveFromAmong),
    Kind.TAP: (effects.Tap,),
    Kind.UNTAP: (effects.Untap,),
    Kind.ATTACH: (effects.Attach,),
    Kind.UNATTACH: (effects.Unattach,),
    Kind.TURN: (effects.TurnOver,),
    Kind.PHASE: (effects.PhaseOut,),
    Kind.GAIN_CONTROL: (SetController, ExchangeControl),
    Kind.ADD_MANA: (AddMana,),
    Kind.CAST: (PlayNow,),
    Kind.PLAY_LAND: (PlayNow,),
    Kind.COPY_SPELL: (Copy,),
    Kind.LOSE_GAME: (EndGame,),
    Kind.WIN_GAME: (EndGame,),
}
_ACTIONS: dict[str, type[Node]] = {
    "scry": library.Scry,
    "search": library.Search,
    "surveil": library.Surveil,
    "shuffle": library.Shuffle,
    "fight": effects.Fight,
    "regenerate": modifications.Regenerate,
    "proliferate": Proliferate,
}


class Sought(NamedTuple):
    """Events of a shape, whose subject, player and source pass the tests that are given."""

    shape: EventPattern
    subject: Test | None = None
    player: Test | None = None
    source: Test | None = None

    def concerns(self, event: Event) -> bool:
        """Whether the right objects and players take part in it, whatever its shape."""
        tests = (self.subject, self.player, self.source)
        return all(
            test is None or (entity is not None and test(entity))
            for test, entity in zip(tests, lookalikes.roles(self.shape, event), strict=True)
        )

    def only(self, subject: Test) -> "Sought":
        """Those of the events whose subject passes that test as well."""
        own = self.subject
        return self._replace(subject=subject if own is None else lambda entity: subject(entity) and own(entity))

    def fits(self, event: Event) -> bool:
        return has_shape(self.shape, event) and self.concerns(event)

    def occurred(self, game: Game) -> bool:
        return any(map(self.fits, events_of(game)))

    def means(self, part: Node) -> bool:
        """Whether this part of an ability can make such an event happen."""
        shape = self.shape
        if shape.kind is Kind.ACTION:
            named = isinstance(part, KeywordAction) and part.label == shape.label
            named = named or (shape.label == "shuffle" and isinstance(part, effects.Move) and part.shuffled)
            return named or type(part) is _ACTIONS.get(shape.label or "")
        if shape.kind is Kind.ADD_COUNTERS and shape.label and isinstance(part, effects.PutCounters):
            return any(each.kind in (shape.label, "") for each in part.counters)
        if shape.kind is not Kind.MOVE:
            return isinstance(part, _MEANS.get(shape.kind, ()))
        if shape.tags:
            return False
        if isinstance(part, effects.CounterSpell):
            return part.to is not Zone.GRAVEYARD and part.to in shape.destination
        if isinstance(part, library.Search | library.Dig):
            return shape.origin in ((), (Zone.LIBRARY,))
        if isinstance(part, effects.Move | modifications.GoesTo):
            return (
                not shape.destination or (part.to if isinstance(part, effects.Move) else part.zone) in shape.destination
            )
        return False


def does_something(effect: Node) -> bool:
    """Whether it is one instruction that makes an event happen, and not several or a choice among them."""
    return isinstance(effect, effects.Move) or any(isinstance(effect, kinds) for kinds in _MEANS.values())


def events_of(game: Game) -> list[Event]:
    """The history, without what the question says happened earlier."""
    return game.history[game.notes.get(BEGINNING, 0) :]


def among(party: Party | None, game: Game) -> Test | None:
    return None if party is None else _or_not(lambda entity: party.has(entity, game))


def _or_not(test: Test) -> Test:
    """A card that the question doesn't name isn't what it asks about."""

    def safely(entity: Entity) -> bool:
        with suppress(Unsupported):
            return test(entity)
        return False

    return safely


def of_claim(claim: Happened, game: Game) -> Sought:
    shape = EventPattern(
        claim.kind,
        label=claim.label or None,
        origin=(claim.origin,) if claim.origin else (),
        destination=(claim.destination,) if claim.destination else (),
        tags=frozenset(filter(None, [claim.tag])),
        without_tags=frozenset(filter(None, [claim.without_tag])),
    )
    return Sought(shape, among(claim.subject, game), among(claim.player, game), among(claim.source, game))


def of_pattern(pattern: EventPattern, context: Context) -> Sought:
    """The event that an ability waits for."""

    def passing(test: Filter | None) -> Test | None:
        if test == Among(THIS):  # As a spell or as a card too.
            return lambda entity: isinstance(entity, GameObject) and entity.identity == context.source.identity
        return None if test is None else _or_not(lambda entity: matches(lookalikes.anywhere(test), entity, context))

    return Sought(pattern, passing(pattern.subject), passing(pattern.player), passing(pattern.source))


def only(obj: GameObject) -> Test:
    return lambda entity: entity is obj


def is_object(entity: Entity) -> bool:
    return isinstance(entity, GameObject)


def is_player(entity: Entity) -> bool:
    return isinstance(entity, Player)


def having(*keywords: str) -> Test:
    return lambda entity: isinstance(entity, GameObject) and any(map(entity.traits.has, keywords))
