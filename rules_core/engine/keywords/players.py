"""What keywords give a player for the rest of the game: speed, the city's blessing and an enduring story."""

from rules_core.engine import at_once, durations, layers
from rules_core.engine.dispatch import AMOUNTS, EFFECTS, STATE_BASED_ACTIONS, run
from rules_core.engine.forces import applies, in_force
from rules_core.engine.state import DONE, Context, Event, Game, Outcome
from rules_core.model.abilities import Triggered
from rules_core.model.conditions import Compare, During
from rules_core.model.continuous import INDEFINITELY
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, IsOpponent
from rules_core.model.keywords import AsSoonAs, Speed, SpeedUp
from rules_core.model.selectors import YOU

_SPEED = "speed"
_OPPONENTS_LOSE_LIFE = EventPattern(Kind.LOSE_LIFE, player=IsOpponent(), condition=During(Among(YOU)), once_per=())
_ACCELERATION = Triggered(
    (_OPPONENTS_LOSE_LIFE,), Compare(Speed(), "<", 4), SpeedUp(), per_turn=1, keyword="speed", rule="702.179d"
)


def _confer(game: Game, state_based: bool = False) -> None:
    for force in in_force(game, AsSoonAs):
        if force.node.state_based is state_based and applies(force):  # An earlier one may have done it.
            run(force.node.effect, force.context)


at_once.CHECKS.append(_confer)


@STATE_BASED_ACTIONS.append
def _confer_as_state_based_action(game: Game) -> list[Event]:
    _confer(game, state_based=True)
    return []


@AMOUNTS.of(Speed)
def _speed(node: Speed, context: Context) -> int:
    speed: int = context.controller.notes.get(_SPEED, 0)
    return speed


@EFFECTS.of(SpeedUp)
def _speed_up(node: SpeedUp, context: Context) -> Outcome:
    game, player = context.game, context.controller
    speed = player.notes[_SPEED] = min(player.notes.get(_SPEED, 0) + 1, 4)
    game.say(f"{player.possessive} speed becomes {speed}", "702.179a" if speed == 1 else "702.179d", about=(player,))
    if speed == 1:
        durations.establish(context, _ACCELERATION, INDEFINITELY)
    game.stale = True
    layers.refresh(game)
    return DONE
