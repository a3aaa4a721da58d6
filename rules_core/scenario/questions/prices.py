"""What something costs, found by doing it and looking at the mana spent."""

from dataclasses import dataclass, replace

from rules_core.errors import Unsupported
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
    if ask.action.do not in ("cast", "activate"):
        raise Unsupported("a land is played, not cast, and costs no mana")
    start = len(game.history)
    actions.perform(table.decisions, game, player, replace(ask.action, free=True))
    done = next((each for each in reversed(game.history[start:]) if each.kind in (Kind.CAST, Kind.ACTIVATE)), None)
    if done is None or done.cause is None:
        raise Unsupported("I can't tell what a special action costs")
    total = len(done.cause.mana_spent)
    return Finding(
        total if ask.guess is None else total == ask.guess,
        f"it costs {total} mana to {ask.action.do} {ask.name}",
        (done.subject,),
    )
