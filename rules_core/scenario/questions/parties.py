"""The players and objects that a question speaks of."""

from dataclasses import dataclass

from rules_core.engine import pipeline
from rules_core.engine.dispatch import EFFECTS, SELECTORS, matches, present, select
from rules_core.engine.events.damage import dealing
from rules_core.engine.state import DONE, Context, Entity, Game, GameObject, Outcome, Player
from rules_core.model.cards import Card, Characteristics
from rules_core.model.node import Effect, Filter, Selector, node
from rules_core.model.terms import Zone
from rules_core.scenario.naming import Names

_NOTHING = Card.of(Characteristics())


@dataclass(frozen=True, slots=True)
class Party:
    """Players by name, cards and tokens by label, and whatever passes `filter`, in any zone and at any time."""

    name: str
    labels: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    filter: Filter | None = None
    controller: str = ""  # Narrows `filter`, as does `besides`.
    besides: tuple[str, ...] = ()
    plural: bool = False

    def has(self, entity: Entity | None, game: Game) -> bool:
        if not isinstance(entity, GameObject):
            return entity is not None and entity.name in self.players
        names = Names(game)
        if any(names.is_called(entity, label) for label in self.labels):
            return True
        return (
            self.filter is not None
            and self.controller in ("", entity.controller.name)
            and not any(names.is_called(entity, label) for label in self.besides)
            and passes(entity, self.filter, game)
        )

    def objects(self, game: Game) -> list[GameObject]:
        """Where its cards and tokens are now. A description finds none in a library."""
        names = Names(game)
        if self.filter is None:
            return [obj for label in self.labels for obj in names.find(label)]
        return [obj for obj in names.visible() if obj.ability is None and self.has(obj, game)]

    def permanents(self, game: Game) -> list[GameObject]:
        return [permanent for permanent in game.battlefield if self.has(permanent, game)]

    def people(self, game: Game) -> list[Player]:
        return [player for player in game.players if player.name in self.players]

    def involved(self, game: Game) -> list[Entity]:
        """Its players and objects, with the tokens that have ceased to exist."""
        gone = [e.subject for e in game.history if self.labels and self.has(e.subject, game) and e.subject]
        return [*self.people(game), *self.objects(game), *gone]


def bystander(game: Game, player: Player | None = None) -> Context:
    """A context that belongs to no spell or ability."""
    player = player or game.active
    source = GameObject(0, _NOTHING, player, Zone.COMMAND, _NOTHING.default, _NOTHING.default, player, player, 0)
    return Context(game, source, player)


def passes(entity: Entity, test: Filter, game: Game) -> bool:
    return matches(test, entity, bystander(game))


@node
class Called(Selector):
    """Players and objects by their names or labels in the scenario."""

    names: tuple[str, ...]


@SELECTORS.of(Called)
def _called(selector: Called, context: Context) -> list[Entity]:
    names = Names(context.game)
    players = [player for player in context.game.players if player.name in selector.names]
    return [*players, *(obj for name in selector.names if name.startswith("#") for obj in names.find(name))]


@node
class CombatDamage(Effect):
    """Combat damage that the question states without telling of the combat."""

    source: Selector
    amount: int
    recipients: Selector


@EFFECTS.of(CombatDamage)
def _combat_damage(effect: CombatDamage, context: Context) -> Outcome:
    game, recipients = context.game, select(effect.recipients, context)
    for source in present(effect.source, context):
        pipeline.perform(game, [dealing(game, source, each, effect.amount, None, combat=True) for each in recipients])
    return DONE
