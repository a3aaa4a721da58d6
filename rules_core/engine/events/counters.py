"""Putting counters on objects and players, and removing them (122)."""

from rules_core.engine.dispatch import COMMITS
from rules_core.engine.events import SCREENS
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, Player
from rules_core.engine.trace import Weight, counted
from rules_core.model.events import Kind


def adding(
    holder: Entity, kind: str, count: int, player: Player, cause: Context | None, parent: Event | None = None
) -> Event:
    """A proposal that `player` put counters on `holder`."""
    return Event(Kind.ADD_COUNTERS, holder, player, amount=count, label=kind, cause=cause, parent=parent)


def removing(holder: Entity, kind: str, count: int, cause: Context | None, parent: Event | None = None) -> Event:
    player = cause.actor if cause else None
    return Event(Kind.REMOVE_COUNTERS, holder, player, amount=count, label=kind, cause=cause, parent=parent)


@SCREENS.of(Kind.ADD_COUNTERS, Kind.REMOVE_COUNTERS)
def _screen(game: Game, event: Event) -> Event | None:
    holder = event.subject
    if holder is None or (isinstance(holder, GameObject) and holder.gone):
        return None
    if event.kind is Kind.REMOVE_COUNTERS:
        event.amount = min(event.amount, holder.counters.get(event.label, 0))
    return event if event.amount > 0 else None


@COMMITS.of(Kind.ADD_COUNTERS)
def _add(game: Game, event: Event) -> None:
    holder = event.subject
    assert holder is not None
    holder.counters[event.label] = holder.counters.get(event.label, 0) + event.amount
    game.stale = True
    if game.setting_up:
        return
    what = counted(event.amount, f"{event.label} counter")
    if event.parent is not None and event.parent.kind is Kind.MOVE:
        rule = {"loyalty": "306.5b", "defense": "310.4b"}.get(event.label, "122.6")
        weight = Weight.ROUTINE if event.applied == event.parent.applied else Weight.NORMAL
        game.say(f"{holder} arrives with {what}", rule, about=(holder,), weight=weight)
    else:
        gets = holder.does("get") if isinstance(holder, Player) else f"{holder} gets"
        game.say(f"{gets} {what}", "122.1", about=(holder,))


@COMMITS.of(Kind.REMOVE_COUNTERS)
def _remove(game: Game, event: Event) -> None:
    holder = event.subject
    assert holder is not None
    held = holder.counters.get(event.label, 0)
    event.amount = min(event.amount, held)
    if held > event.amount:
        holder.counters[event.label] = held - event.amount
    else:
        holder.counters.pop(event.label, None)
    game.stale = True
    loses = holder.does("lose") if isinstance(holder, Player) else f"{holder} loses"
    by_damage = event.parent is not None and event.parent.kind is Kind.DAMAGE
    rule = {"loyalty": "120.3c", "defense": "120.3h"}.get(event.label, "122.1") if by_damage else "122.1"
    game.say(f"{loses} {counted(event.amount, f'{event.label} counter')}", rule, about=(holder,))
