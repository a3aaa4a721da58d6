"""Declaring blockers (509)."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations

from rules_core.engine import pipeline, prohibitions
from rules_core.engine.combat import declaration, membership
from rules_core.engine.combat.declaration import Declaration, Pair
from rules_core.engine.dispatch import COMMITS, matches
from rules_core.engine.forces import in_force
from rules_core.engine.state import Entity, Event, Game, GameObject, Player
from rules_core.errors import Illegal
from rules_core.model.events import Kind
from rules_core.model.turn_rules import BlockerCount, ExtraBlocks


def refusal(game: Game, blocker: GameObject, attacker: Entity) -> Illegal | None:
    """Why the creature, taken by itself, can't block `attacker`."""
    event = declaration.event_of(Kind.BLOCK, (blocker, attacker))
    if not blocker.is_a("Creature") or blocker.is_a("Battle"):
        return Illegal(f"{blocker} isn't a creature that can block", "506.3")
    if blocker.tapped and not prohibitions.waived(game, event, "tapped"):
        return Illegal(f"{blocker} is tapped, so it can't block", "509.1a")
    if (
        not isinstance(attacker, GameObject)
        or attacker.attacking is None
        or membership.defending_player(game, attacker) is not blocker.controller
    ):
        return Illegal(f"{attacker} isn't attacking {blocker.controller}", "509.1a")
    return prohibitions.refusal(game, event)


def group_refusal(game: Game, pairs: Sequence[Pair]) -> Illegal | None:
    """Why these blocks can't be made together."""
    for blocker, count in Counter(blocker for blocker, _ in pairs).items():
        if count > _capacity(game, blocker):
            return Illegal(f"{blocker} can't block {count} creatures", "509.1a")
    for attacker, count in Counter(attacker for _, attacker in pairs).items():
        if count == 1 and isinstance(attacker, GameObject) and attacker.traits.has("menace"):
            return Illegal(f"{attacker} has menace, so one creature can't block it alone", "702.111b", "509.1b")
        for force in in_force(game, BlockerCount):
            rule = force.node
            if not rule.least <= count <= (rule.most or count) and matches(rule.attackers, attacker, force.context):
                bound = f"fewer than {rule.least}" if count < rule.least else f"more than {rule.most}"
                return Illegal(f"{attacker} can't be blocked by {bound}", "509.1b")
    return declaration.group_refusal(game, Kind.BLOCK, pairs)


def _capacity(game: Game, blocker: GameObject) -> int:
    extra = [f.node.count for f in in_force(game, ExtraBlocks) if matches(f.node.blockers, blocker, f.context)]
    return len(game.battlefield) if None in extra else 1 + sum(extra)


def declare(game: Game) -> None:
    membership.drop_noncreatures(game)
    attackers = [each for each in game.battlefield if each.attacking is not None]
    pairs: list[Pair] = []
    for player in game.opponents(game.active):
        pairs += declaration.pay_tolls(
            game, Kind.BLOCK, nearest_legal(game, player, game.director.blocks(game, player))
        )
    blocked = {attacker for _, attacker in pairs}
    events = [declaration.event_of(Kind.BLOCK, pair) for pair in pairs]
    events += [Event(Kind.BLOCKED if each in blocked else Kind.UNBLOCKED, each, game.active) for each in attackers]
    pipeline.perform(game, events)


def nearest_legal(game: Game, player: Player, wanted: list[Pair]) -> Sequence[Pair]:
    """The blocks that are wanted, with what has to be added. The director is told of what has to be left out."""
    required = declaration.has_requirements(game, Kind.BLOCK)
    if not required and group_refusal(game, wanted) is None:
        return wanted
    attackers = [each for each in game.battlefield if each.attacking is not None]
    ways: dict[GameObject, list[Declaration]] = {}
    for blocker in game.battlefield:
        if blocker.controller is player and blocker.is_a("Creature"):
            candidates = [(blocker, each) for each in attackers if required or (blocker, each) in wanted]
            able = [pair for pair in candidates if refusal(game, *pair) is None]
            most = min(len(able), _capacity(game, blocker))
            game.budget.spend(2 ** min(most, 30))
            ways[blocker] = [way for size in range(1, most + 1) for way in combinations(able, size)]
    return declaration.complete(game, Kind.BLOCK, player, wanted, ways, partial(group_refusal, game))


@COMMITS.of(Kind.BLOCK)
def _block(game: Game, event: Event) -> None:
    blocker, attacker = event.subject, event.source
    assert isinstance(blocker, GameObject) and isinstance(attacker, GameObject)
    blocker.blocking = (*(blocker.blocking or ()), attacker)
    game.say(f"{blocker} blocks {attacker}", "509.1", about=(blocker, attacker))


@COMMITS.of(Kind.BLOCKED)
def _become_blocked(game: Game, event: Event) -> None:
    assert isinstance(event.subject, GameObject)
    event.subject.blocked = True
