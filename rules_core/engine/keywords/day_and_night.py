"""Day and night (731), with daybound and nightbound (702.145)."""

from rules_core.engine import at_once, pipeline, zones
from rules_core.engine.dispatch import CONDITIONS, EFFECTS, MODIFICATIONS, STEP_ACTIONS, Later
from rules_core.engine.events.status import DOUBLE_FACED
from rules_core.engine.state import DONE, Context, Event, Game, GameObject, InForce, Outcome
from rules_core.engine.trace import Weight, counted
from rules_core.model.continuous import Forbid
from rules_core.model.events import Kind
from rules_core.model.keywords import DAY_AND_NIGHT, EntersTransformed, ItBecomes, ItIs
from rules_core.model.terms import Step


def _become(game: Game, time: str, why: str, *rules: str) -> None:
    before = game.notes.get(DAY_AND_NIGHT)
    if before != time:
        game.notes[DAY_AND_NIGHT], game.stale = time, True
        game.say(f"{why}it becomes {time}", *rules, weight=Weight.KEY)
        label = "day and night change" if before else "day or night begins"
        pipeline.perform(game, [Event(Kind.ACTION, label=label), *_transformations(game)])


def _bound_to(time: str, game: Game) -> list[GameObject]:
    """The permanents with daybound or nightbound, found by the part of it that forbids transforming."""
    forces = game.forces.get((Forbid, Kind.TURN), ())
    return [force.context.source for force in forces if force.ability and force.ability.keyword == f"{time}bound"]


def _transformations(game: Game) -> list[Event]:
    face, time = (0, "day") if game.notes[DAY_AND_NIGHT] == "night" else (1, "night")
    return [
        Event(Kind.TURN, each, each.controller, label="transform", tags=frozenset({DAY_AND_NIGHT}))
        for each in _bound_to(time, game)
        if each.card.layout in DOUBLE_FACED and each.face == face
    ]


def _keep_in_step(game: Game) -> None:
    """702.145c."""
    if (Forbid, Kind.TURN) not in game.forces:
        return
    if DAY_AND_NIGHT in game.notes:
        pipeline.perform(game, _transformations(game))
        return
    for time, rule in (("day", "702.145d"), ("night", "702.145g")):
        if bound := _bound_to(time, game):
            _become(game, time, f"{bound[0]} has {time}bound, so ", rule)
            break


def _check_last_turn(game: Game) -> None:
    if game.step is not Step.UNTAP or game.turn == 1 or DAY_AND_NIGHT not in game.notes:
        return
    last_turn = [event for event in game.history if event.turn == game.turn - 1]
    player = next((event.player for event in last_turn if event.kind is Kind.BEGIN_STEP), None)
    spells = sum(event.kind is Kind.CAST and event.player is player for event in last_turn)
    why = f"{player} cast {counted(spells, 'spell')} during their own turn, so "
    if spells == 0:
        _become(game, "night", why, "731.2a")
    elif spells >= 2:
        _become(game, "day", why, "731.2b")


at_once.CHECKS.append(_keep_in_step)
STEP_ACTIONS.append(_check_last_turn)


@CONDITIONS.of(ItIs)
def _it_is(node: ItIs, context: Context) -> bool:
    return bool(context.game.notes.get(DAY_AND_NIGHT, "") == node.time)


@EFFECTS.of(ItBecomes)
def _it_becomes(node: ItBecomes, context: Context) -> Outcome:
    _become(context.game, node.time, "", "731.1")
    return DONE


@MODIFICATIONS.of(EntersTransformed)
def _enters_transformed(how: EntersTransformed, event: Event, force: InForce, later: Later) -> list[Event]:
    entering = event.result
    if entering is not None and entering.card.layout in DOUBLE_FACED:
        force.context.game.say(f"it is night, so {entering} enters transformed", "702.145b", about=(entering,))
        zones.show_face(entering, 1)
    return [event]
