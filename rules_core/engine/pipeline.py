"""Propose, replace, commit, trigger: the one path by which the game changes."""

from collections.abc import Iterable
from copy import copy

from rules_core.engine import layers, prohibitions, replacement, triggers
from rules_core.engine.dispatch import COMMITS, RESULTS, Later
from rules_core.engine.events import SCREENS, SEQUELS
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Weight
from rules_core.model.events import Kind

COST = "cost"  # The tag of an event that pays a cost. Its context says so only while the payment lasts.


def perform(game: Game, proposed: Iterable[Event]) -> list[Event]:
    """Make the events happen simultaneously. Returns what happened in the end, with each event's parts after it."""
    later: Later = []
    events = _settle(game, list(proposed), later)
    if events:
        before = game.forces  # Some abilities look back in time (603.10).
        for event in events:
            event.turn, event.step = game.turn, game.step
            if commit := COMMITS.get(event.kind):
                said = len(game.trace)
                commit(game, event)
                if game.witness is not None:
                    game.witness.committed(event, said)
        game.history += events  # Before the layers, which may ask what has happened this turn.
        layers.refresh(game)
        for event in events:
            parties = (event.subject, event.source, event.result)
            event.snapshot = tuple([(o, o.traits, o.controller) for o in parties if type(o) is GameObject])
        if not game.setting_up:
            said = len(game.trace)
            triggers.notice(game, events, before)
            if game.witness is not None:
                game.witness.untriggered(events, before, said)
        if sequels := [each for event in events if event.kind in SEQUELS for each in SEQUELS[event.kind](game, event)]:
            perform(game, sequels)
    for action in later:
        action()
    return events


def _settle(game: Game, proposed: list[Event], later: Later) -> list[Event]:
    """The events after "can't" and replacement effects, followed by their results, settled in turn (616.1g)."""
    game.budget.spend(len(proposed))
    settled = [final for event in proposed for final in _replaced(game, event, later)]
    by_kind: dict[Kind, list[Event]] = {}
    for event in settled:
        if event.kind in RESULTS:
            by_kind.setdefault(event.kind, []).append(event)
    results = [result for kind, events in by_kind.items() for result in RESULTS[kind](game, events)]
    return settled + _settle(game, results, later) if results else settled


def _replaced(game: Game, event: Event, later: Later) -> list[Event]:
    if event.cause is not None:
        event.applied |= event.cause.applied
        if event.cause.paying:
            event.tags |= {COST}
    if event.parent is not None:
        event.applied |= event.parent.applied
    witness, said = game.witness, len(game.trace)
    proposed = event if witness is None else copy(event)
    instead = _instead(game, event, later)
    if instead is None:
        if witness is not None:
            witness.unreplaced(event)
        return [event]
    if witness is not None:
        witness.stopped(proposed, said, event, instead)
    return [final for each in instead for final in _replaced(game, each, later)]


def _instead(game: Game, event: Event, later: Later) -> list[Event] | None:
    """What the next rule or effect to apply makes of the event. None if it goes ahead as it is."""
    if (screen := SCREENS.get(event.kind)) and (screened := screen(game, event)) is not event:
        return [] if screened is None else [screened]
    if refusal := prohibitions.refusal(game, event):
        game.say(refusal.reason, *refusal.rules, about=(event.subject, event.player), weight=Weight.KEY)
        return []
    instead = replacement.apply_next(game, event, later)
    game.budget.spend(instead is not None)
    return instead
