"""What something costs, found by doing it and looking at the mana spent."""

from dataclasses import dataclass, replace

from rules_core.model.events import Kind
from rules_core.scenario import actions
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.model import Ask, Entry


@dataclass(slots=True)
class Price(Ask):
    """How much mana the action takes."""

    action: Entry
    name: str
    guess: int | None = None  # The question is whether it is this much.


@ASKS.of(Price)
def _price(ask: Price, table: Table) -> Finding:
    game, player = table.game, table.player(ask.action.player)
    start = len(game.history)
    actions.perform(table.decisions, game, player, replace(ask.action, free=True))
    done = next(event for event in reversed(game.history[start:]) if event.kind in (Kind.CAST, Kind.ACTIVATE))
    assert done.cause is not None
    total = len(done.cause.mana_spent)
    return Finding(
        total if ask.guess is None else total == ask.guess,
        f"it costs {total} mana to {ask.action.do} {ask.name}",
        (done.subject,),
    )
