"""Matching an event against a pattern."""

from rules_core.engine.dispatch import holds, matches
from rules_core.engine.state import Context, Entity, Event
from rules_core.model.events import EventPattern, Kind
from rules_core.model.terms import ON_BATTLEFIELD, Zone


def subject_seen(pattern: EventPattern, event: Event) -> Entity | None:
    """Which side of a zone change the pattern describes.

    Leaving looks back at the old object (603.10a), and entering looks at the new one, ahead of time if need be
    (614.12). Other arrivals see the new object once there is one (603.6c).
    """
    if event.kind is not Kind.MOVE or not pattern.destination or pattern.origin == ON_BATTLEFIELD:
        return event.subject
    return event.result if event.turn or event.destination is Zone.BATTLEFIELD else event.subject


def has_shape(pattern: EventPattern, event: Event) -> bool:
    """Whether the event is of the right kind, whoever and whatever take part in it."""
    return not (
        pattern.kind is not event.kind
        or (pattern.label is not None and pattern.label != event.label)
        or (pattern.origin and event.origin not in pattern.origin)
        or (pattern.destination and event.destination not in pattern.destination)
        or not pattern.tags <= event.tags
        or not pattern.without_tags.isdisjoint(event.tags)
    )


def event_matches(pattern: EventPattern, event: Event, context: Context) -> bool:
    if not has_shape(pattern, event):
        return False
    roles = (
        (pattern.subject, subject_seen(pattern, event)),
        (pattern.player, event.player),
        (pattern.source, event.source),
    )
    # Filters may speak of the event's other roles; a delayed ability keeps its own event unless it has a condition.
    own_events = context.events
    if not own_events:
        context.events = (event,)
    try:
        for test, entity in roles:
            if test is not None and (entity is None or not matches(test, entity, context)):
                return False
        context.events = (event,)
        return holds(pattern.condition, context)
    finally:
        context.events = own_events
