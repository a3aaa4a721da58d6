"""What something costs, found by doing it and looking at the mana spent."""

from dataclasses import dataclass, replace

from rules_core.engine.combat.declaration import matching
from rules_core.engine.state import Game, InForce
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.continuous import Toll
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.scenario import actions
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.model import Ask, Entry
from rules_core.scenario.questions.claims import Happened, Measure, note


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


@dataclass(frozen=True)
class TollsPaid(Measure):
    """The mana that the attack took, in all or `apiece`."""

    apiece: bool

    def value(self, game: Game) -> int:
        each = [
            sum(_mana(force) for force in matching(game, Toll, event)) for event in Happened(Kind.ATTACK).events(game)
        ]
        if not each or (self.apiece and len(set(each)) > 1):
            raise Unsupported("that isn't the same for each attacker: ask how much it is in all")
        return each[0] if self.apiece else sum(each)

    def notes(self, game: Game) -> tuple[Note, ...]:
        if self.holds(game):
            return ()
        return (
            note(
                game, "a cost to attack is paid only for attacking what the ability names, while it applies", "508.1h"
            ),
        )


def _mana(toll: InForce) -> int:
    if not all(isinstance(each, ManaCost) and not each.symbols for each in toll.node.costs):
        raise Unsupported(f"I can't add up what {toll.context.source} makes that cost")
    return sum(each.generic for each in toll.node.costs)
