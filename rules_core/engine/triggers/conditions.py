"""The tests that trigger conditions make of an event."""

from itertools import takewhile

from rules_core.engine.dispatch import CONDITIONS, FILTERS, STEP_ACTIONS, matches
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Context, Entity, Game, GameObject
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.triggers import (
    CausedBy,
    EventIs,
    Expends,
    FromSource,
    InThatExtraTurn,
    Nth,
    OnALaterTurn,
    PaidWithManaFrom,
    PartOf,
    Reaches,
    TriggeredBy,
)

LATEST_EVENTS = "where the latest simultaneous events begin in the history"
TURNS_QUEUED = "extra turns still to come"


@CONDITIONS.of(Nth)
def _is_nth(condition: Nth, context: Context) -> bool:
    event, game = context.events[0], context.game
    role = condition.role
    earlier = 0
    # "One or more" makes simultaneous events one occurrence, so only those before all of them are earlier.
    together = condition.pattern.once_per is not None and bool(event.turn)
    for other in game.history[: game.notes.get(LATEST_EVENTS)] if together else game.history:
        if other is event:
            break
        recent = other.turn == game.turn and (not condition.this_step or other.step is game.step)
        if other.kind is event.kind and recent:
            same_party = role is None or getattr(other, role) is getattr(event, role)
            earlier += same_party and event_matches(condition.pattern, other, context)
    return earlier + 1 >= condition.n if condition.or_later else earlier + 1 == condition.n


@CONDITIONS.of(CausedBy)
def _is_caused_by(condition: CausedBy, context: Context) -> bool:
    event = context.events[0]
    cause = event.parent.cause if event.parent and "lifelink" in event.tags else event.cause
    if cause is None:
        return False
    if condition.keyword:
        is_its_doing = cause.ability is not None and cause.ability.keyword == condition.keyword
        return is_its_doing and matches(condition.source, cause.source, context)
    if cause.paying or not matches(condition.player, cause.controller, context):
        return False
    return matches(condition.source, cause.on_stack or cause.source, context)


@CONDITIONS.of(TriggeredBy)
def _was_triggered_by(condition: TriggeredBy, context: Context) -> bool:
    causes = context.events[0].detail.events
    return any(event_matches(pattern, event, context) for pattern in condition.causes for event in causes)


@FILTERS.of(FromSource)
def _is_from_source(test: FromSource, entity: Entity, context: Context) -> bool:
    if isinstance(entity, GameObject) and entity.ability is not None and entity.context is not None:
        entity = entity.context.source
    return matches(test.quality, entity, context)


@CONDITIONS.of(Reaches)
def _reaches(condition: Reaches, context: Context) -> bool:
    event = context.events[0]
    now = event.subject.counters.get(event.label, 0) if event.subject else 0
    return now - event.amount < condition.count <= now


@CONDITIONS.of(Expends)
def _expends(condition: Expends, context: Context) -> bool:
    cast = context.events[0]
    casts = (e for e in context.game.history if e.kind is cast.kind and e.turn == cast.turn and e.player is cast.player)
    before = sum(each.amount for each in takewhile(lambda each: each is not cast, casts))
    return before < condition.mana <= before + cast.amount


@CONDITIONS.of(EventIs)
def _event_is(condition: EventIs, context: Context) -> bool:
    return any(event_matches(condition.pattern, event, context) for event in context.events)


@CONDITIONS.of(OnALaterTurn)
def _is_a_later_turn(condition: OnALaterTurn, context: Context) -> bool:
    maker = context.root.on_stack or context.source
    return maker.id < context.game.active.turn_began


@STEP_ACTIONS.append
def _note_queued_turns(game: Game) -> None:
    game.notes.setdefault((TURNS_QUEUED, game.turn), len(game.extra_turns))


@CONDITIONS.of(InThatExtraTurn)
def _is_that_extra_turn(condition: InThatExtraTurn, context: Context) -> bool:
    """The latest extra turn is taken first (500.7), so a turn is known by how many are queued behind it."""
    game = context.game
    made_in, behind = game.notes[TURNS_QUEUED, context.root]
    queued = (game.notes.get((TURNS_QUEUED, turn), behind + 1) for turn in range(made_in + 1, game.turn))
    if made_in == game.turn or any(count <= behind for count in queued):
        return False
    began = next(event for event in reversed(game.history) if event.kind is Kind.BEGIN_TURN)
    return "extra" in began.tags and game.notes.get((TURNS_QUEUED, game.turn), len(game.extra_turns)) == behind


@CONDITIONS.of(PaidWithManaFrom)
def _was_paid_from(condition: PaidWithManaFrom, context: Context) -> bool:
    spell = context.events[0].subject
    if not isinstance(spell, GameObject) or spell.context is None:
        return False
    sources = [mana.source for mana in spell.context.mana_spent]
    if spell.controller.pays_freely and len(sources) < context.events[0].amount:
        raise Unsupported(f"the question doesn't say what mana was spent on {spell}")
    return any(source is not None and matches(condition.source, source, context) for source in sources)


@FILTERS.of(PartOf)
def _is_part_of(test: PartOf, entity: Entity, context: Context) -> bool:
    return isinstance(entity, GameObject) and entity.ability is not None and entity.ability.keyword == test.keyword
