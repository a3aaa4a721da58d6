"""Facts about this turn, worked out from the events that have happened."""

from collections.abc import Iterator

from rules_core.engine import turns
from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, FILTERS, SELECTORS, select
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Context, Entity, Event, Game, GameObject
from rules_core.errors import Unsupported
from rules_core.model.amounts import THIS_COMBAT, THIS_GAME, AttackingPower, ThisTurn, TurnNumber, TurnsBegun
from rules_core.model.conditions import InAnExtraTurn
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ArrivedThisTurn, DidThisWay
from rules_core.model.selectors import SubjectsThisTurn
from rules_core.model.terms import Step, Zone

_MEASURED = (
    Kind.DAMAGE,
    Kind.GAIN_LIFE,
    Kind.LOSE_LIFE,
    Kind.ADD_COUNTERS,
    Kind.REMOVE_COUNTERS,
    Kind.MILL,
    Kind.ADD_MANA,
    Kind.CREATE_TOKEN,
)


def size_of(event: Event) -> int:
    """How much the event counts for: its damage, life, counters or result, and otherwise 1."""
    has_a_result = event.kind is Kind.ACTION and (event.amount or event.label == "clash")
    return event.amount if has_a_result or event.kind in _MEASURED else 1


def events_of(game: Game, kind: Kind, turns_ago: int = 0) -> Iterator[Event]:
    """The events of a kind in one turn, this combat or this game, the latest first."""
    if turns_ago == THIS_GAME:
        yield from (event for event in reversed(game.history) if event.kind is kind)
        return
    turn = game.turn - max(turns_ago, 0)
    for event in reversed(game.history):
        combat_begins = event.kind is Kind.BEGIN_STEP and event.label == Step.BEGIN_COMBAT
        if event.turn < turn or (turns_ago == THIS_COMBAT and combat_begins):
            return
        if event.turn == turn and event.kind is kind:
            yield event


def _matched(pattern: EventPattern, event: Event, context: Context) -> bool:
    """Whether the event fitted the pattern, whatever has become of its objects since."""
    now = [(obj, obj.traits, obj.controller) for obj, _, _ in event.snapshot]
    for obj, traits, controller in event.snapshot:
        obj.traits, obj.controller = traits, controller
    try:
        return event_matches(pattern, event, context)
    finally:
        for obj, traits, controller in now:
            obj.traits, obj.controller = traits, controller


@AMOUNTS.of(AttackingPower)
def _attacking_power(node: AttackingPower, context: Context) -> int:
    players = select(node.player, context)
    attacks = (event for event in events_of(context.game, Kind.ATTACK, THIS_COMBAT) if event.player in players)
    return sum(traits.power or 0 for event in attacks for obj, traits, _ in event.snapshot if obj is event.subject)


@AMOUNTS.of(TurnNumber)
def _turn_number(node: TurnNumber, context: Context) -> int:
    _require_known(context.game, turns_ago=1)
    return context.game.turn


def _require_known(game: Game, turns_ago: int) -> None:
    if game.turn <= turns_ago and turns.UNDER_WAY in game.notes:
        raise Unsupported("it depends on what happened last turn, which the question doesn't say")


@AMOUNTS.of(ThisTurn)
def _this_turn(node: ThisTurn, context: Context) -> int:
    _require_known(context.game, node.turns_ago)
    past = events_of(context.game, node.pattern.kind, node.turns_ago)
    events = [event for event in past if _matched(node.pattern, event, context)]
    if node.summed:
        return sum(map(size_of, events))
    return len({getattr(event, node.distinct) for event in events}) if node.distinct else len(events)


@SELECTORS.of(SubjectsThisTurn)
def _subjects(node: SubjectsThisTurn, context: Context) -> list[Entity]:
    events = [event for event in events_of(context.game, node.pattern.kind) if _matched(node.pattern, event, context)]
    return [event.subject for event in reversed(events) if event.subject is not None]


@FILTERS.of(ArrivedThisTurn)
def _arrived(test: ArrivedThisTurn, entity: Entity, context: Context) -> bool:
    return any(
        event.result is entity and (not test.origin or event.origin in test.origin) and test.tags <= event.tags
        for event in events_of(context.game, Kind.MOVE)
    )


@AMOUNTS.of(TurnsBegun)
def _turns_begun(node: TurnsBegun, context: Context) -> int:
    game = context.game
    if turns.UNDER_WAY in game.notes:
        raise Unsupported("it depends on how many turns have been played, which the question doesn't say")
    steps = events_of(game, Kind.BEGIN_STEP, THIS_GAME)
    return len({event.turn for event in steps if event.player is context.controller})


@CONDITIONS.of(InAnExtraTurn)
def _in_an_extra_turn(node: InAnExtraTurn, context: Context) -> bool:
    return any("extra" in event.tags for event in events_of(context.game, Kind.BEGIN_TURN))


@FILTERS.of(DidThisWay)
def _did_this_way(test: DidThisWay, entity: Entity, context: Context) -> bool:
    actions = (event for event in events_of(context.game, Kind.ACTION) if event.label == test.label)
    return any(each.player is entity and each.cause and each.cause.root is context.root for each in actions)


def as_measured(card: Entity, as_card: bool, context: Context) -> Entity:
    """A card that the effect took from a graveyard is measured as it last existed there (608.2h)."""
    if not isinstance(card, GameObject) or not (as_card or card.zone is Zone.EXILE):
        return card
    for move in events_of(context.game, Kind.MOVE):
        if move.result is card and move.origin is Zone.GRAVEYARD and move.cause and move.cause.root is context.root:
            return move.subject or card
    return card
