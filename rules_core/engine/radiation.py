"""Rad counters (728)."""

from rules_core.engine.dispatch import STEP_ACTIONS
from rules_core.engine.state import Context, Game
from rules_core.model.abilities import Triggered
from rules_core.model.amounts import CountersOn, NumberOf
from rules_core.model.cards import Card, Characteristics
from rules_core.model.conditions import Compare
from rules_core.model.effects import Counters, LoseLife, Mill, RemoveCounters
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasType, Not
from rules_core.model.flow import Noting, in_order
from rules_core.model.selectors import YOU, Matching, Ref
from rules_core.model.terms import Step, Zone

_RADS = CountersOn("rad", YOU)
_NONLANDS = NumberOf(Matching(Ref("milled"), Not(HasType("Land"))))
_DECAY = in_order(
    Noting(Mill(_RADS), "milled"), LoseLife(_NONLANDS), RemoveCounters((Counters("rad", _NONLANDS),), YOU)
)
_MAIN_PHASE = EventPattern(Kind.BEGIN_STEP, player=Among(YOU), label=Step.MAIN1)
_ABILITY = Triggered((_MAIN_PHASE,), Compare(_RADS, ">=", 1), _DECAY, rule="728.1")
_RADIATION = Card.of(Characteristics("Radiation"))


@STEP_ACTIONS.append
def _trigger(game: Game) -> None:
    player = game.active
    if game.step is Step.MAIN1 and player.counters.get("rad"):
        game.say(f"{player.does('have')} rad counters, so their inherent ability triggers", "728.1", about=(player,))
        game.waiting.append(Context(game, game.new_object(_RADIATION, player, Zone.COMMAND), player, _ABILITY))
