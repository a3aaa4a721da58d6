"""How an event that did happen came about: its own steps, those of what changed it, and those of its cause."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from rules_core.engine import pipeline
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Note, Weight
from rules_core.engine.witness.failures import is_worded
from rules_core.engine.witness.records import Followed, Stopped, Told
from rules_core.model import effects
from rules_core.model.amounts import EventAmount
from rules_core.model.conditions import Did
from rules_core.model.events import Kind
from rules_core.model.flow import If, OnlyIf, Where
from rules_core.model.selectors import Ref
from rules_core.model.terms import Zone
from rules_core.scenario.reasons import causes, despite, misconceptions, permissions, sought
from rules_core.scenario.reasons.causes import witness_of

_MOST_EVENTS, _DEEPEST = 4, 2
_SPENT = "has triggered as often as it can"
_WAYS_OF_STRIKING = (("702.4b",), ("702.19b",), ("702.19d",), ("510.1a",))


def how(events: Sequence[Event], game: Game) -> list[Note]:
    steps = (note for event in (*events[: _MOST_EVENTS - 1], *events[-1:]) for note in _leading_to(event, game, 0))
    return list(dict.fromkeys(note for note in steps if note.weight > Weight.ROUTINE))


def _leading_to(event: Event, game: Game, depth: int, *, told: bool = False) -> Iterator[Note]:
    """Beyond the event itself, only the key steps and the triggers are told, unless this one is to be `told`."""
    witness = witness_of(game)
    own = [note for each in witness.records(Told) if each.event is event for note in each.notes]
    yield from (note for note in own if told or not depth or note.weight is Weight.KEY or event.kind is Kind.TRIGGER)
    yield from _changes_to(event, game)
    if event.kind is Kind.CAST and not depth:
        yield from (*permissions.announcing(event, game), *permissions.remarkable(event, game))
    if event.kind is Kind.MOVE and not depth:
        yield from despite.goes_to_its_owner(event, game)
    if event.kind is Kind.TARGET and not depth:
        yield from permissions.of_aim(event, game)
    if event.kind is Kind.TRIGGER and not depth:
        yield from (note for note in game.trace if note.about[:1] == (event.subject,) and _SPENT in note.text)
    if event.kind is Kind.TRIGGER and own:
        yield from despite.triggers(event, own[0], game)
    if event.kind is Kind.DAMAGE and "combat" in event.tags:
        yield from _striking(event, game)
    if event.kind is Kind.ADD_MANA and own:
        yield from despite.makes_mana(event, own[0], game)
    if event.origin is Zone.STACK and isinstance(event.subject, GameObject) and not depth and event.cause is None:
        yield from misconceptions.not_exiled(sought.only(event.subject), game)
    if depth > _DEEPEST:
        return
    if event.parent is not None:
        yield from _leading_to(event.parent, game, depth + any(note.weight for note in own))
    elif event.kind is Kind.TRIGGER:
        counts = causes.has(event.detail.ability, lambda part: isinstance(part, EventAmount))  # "That much".
        yield from (n for each in event.detail.events[:1] for n in _leading_to(each, game, depth + 1, told=counts))
    elif event.cause is not None and pipeline.COST not in event.tags:
        yield from permissions.of_targets(event, game) if not depth else ()
        yield from (note for note in _instructed(event, game) if not depth or "119.5" in note.rules)
        cause = event.cause
        for trigger in game.history:
            if (
                trigger.kind is Kind.TRIGGER
                and trigger.detail.on_stack is cause.on_stack
                and trigger.subject is cause.source
            ):
                yield from _leading_to(trigger, game, depth + 1)
        yield from (note for each in cause.events[:1] if not each.turn for note in _changes_to(each, game))
        yield from despite.resolves(cause, game) if not depth else ()


def _striking(blow: Event, game: Game) -> Iterator[Note]:
    """Double strike, trample and the like."""
    return (note for note in game.trace if note.about[:1] == (blow.source,) and note.rules[:1] in _WAYS_OF_STRIKING)


def _changes_to(event: Event, game: Game) -> Iterator[Note]:
    for record in reversed(witness_of(game).records(Stopped)):
        if event is record.original or event in record.instead:
            yield from record.notes
            event = record.original


def _instructed(event: Event, game: Game) -> Iterator[Note]:
    """How the instruction came by its number, and what made its "if" true."""
    for step in witness_of(game).records(Followed):
        defines_x = isinstance(step.effect, Where) and event.cause is not None and step.context.root is event.cause.root
        if event not in step.events and not (defines_x and step.events):
            continue
        yield from _regardless(step, game) if event in step.events and sought.does_something(step.effect) else ()
        if step.events[0] is event:  # What was found out on the way to it.
            yield from takewhile(lambda note: note.weight is Weight.KEY, step.notes)
        if step.number is not None and is_worded(step.number[1]) and not step.number[1].startswith("X "):
            yield causes.worked_out(step, step.number[1])._replace(weight=Weight.NORMAL)
        if isinstance(step.effect, If | OnlyIf) and step.branch is not None:
            _, why = step.branch
            if is_worded(why.text) and not causes.has(step.effect.condition, lambda part: isinstance(part, Did)):
                yield causes.worked_out(step, why.text)._replace(rules=(*why.rules, "608.2c"), weight=Weight.NORMAL)


def _regardless(step: Followed, game: Game) -> Iterator[Note]:
    """An earlier instruction of the same spell or ability came to nothing."""
    for earlier in witness_of(game).records(Followed):
        same = earlier.context.root is step.context.root and step.context.on_stack is not None and not earlier.paying
        if earlier is step:
            return
        if isinstance(earlier.effect, effects.Move) and isinstance(earlier.effect.objects, Ref):
            continue  # What was searched for may just not have been mentioned.
        if same and not earlier.events and sought.does_something(earlier.effect) and earlier.effect != step.effect:
            text = f"an earlier part of {earlier.context.on_stack} does nothing, but the rest doesn't depend on it"
            yield from (note for note in earlier.notes if note.weight is Weight.KEY)
            yield step.at._replace(text=text, rules=("608.2c", "609.3"), about=(step.context.source,))
            return
