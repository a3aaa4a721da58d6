"""The untap step (502)."""

from rules_core.engine import pipeline
from rules_core.engine.choices import choose_some, confirm
from rules_core.engine.dispatch import matches
from rules_core.engine.events import status
from rules_core.engine.forces import in_force
from rules_core.engine.state import Event, Game, GameObject
from rules_core.model.events import Kind
from rules_core.model.turn_rules import MayStayTapped, UntapLimit, UntapsWithOthers

_UNTAP_STEP = frozenset({"untap step"})  # That of the permanent's own controller.


def untap_step(game: Game) -> None:
    _phase(game)
    player = game.active
    tapped = [each for each in game.battlefield if each.tapped and _untaps_now(game, each)]
    for force in in_force(game, MayStayTapped):
        for permanent in [each for each in tapped if matches(force.node.permanents, each, force.context)]:
            if not confirm(game, player, f"whether to untap {permanent}"):
                tapped.remove(permanent)
    for force in in_force(game, UntapLimit):
        rule = force.node
        if matches(rule.players, player, force.context):
            limited = [p for p in tapped if p.controller is player and matches(rule.permanents, p, force.context)]
            chosen = choose_some(game, player, "picks", "what to untap", limited, rule.most, rule.most)
            tapped = [each for each in tapped if each in chosen or each not in limited]
    if tapped:
        tags = {each: _UNTAP_STEP if each.controller is game.active else frozenset() for each in tapped}
        pipeline.perform(game, [Event(Kind.UNTAP, each, each.controller, tags=tags[each]) for each in tapped])


def _untaps_now(game: Game, permanent: GameObject) -> bool:
    return permanent.controller is game.active or any(
        force.context.controller is not game.active and matches(force.node.permanents, permanent, force.context)
        for force in in_force(game, UntapsWithOthers)
    )


def _phase(game: Game) -> None:
    """502.1. What phased out along with its host comes back with that host instead (702.26g)."""
    leaving = [each for each in game.battlefield if each.controller is game.active and each.traits.has("phasing")]
    returning = [
        each for each in game.phased_out if each.controller is game.active and status.INDIRECTLY not in each.notes
    ]
    if leaving or returning:
        directions = (("out", leaving), ("in", returning))
        pipeline.perform(
            game, [Event(Kind.PHASE, p, game.active, label=way) for way, group in directions for p in group]
        )
