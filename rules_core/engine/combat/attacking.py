"""Declaring attackers (508)."""

from functools import partial

from rules_core.engine import activation, pipeline, prohibitions
from rules_core.engine.combat import declaration, membership
from rules_core.engine.dispatch import COMMITS
from rules_core.engine.state import Entity, Event, Game, GameObject
from rules_core.engine.trace import Weight
from rules_core.errors import Illegal
from rules_core.model.continuous import Require
from rules_core.model.events import Kind


def refusal(game: Game, creature: GameObject, defender: Entity) -> Illegal | None:
    """Why the creature, taken by itself, can't attack `defender`."""
    event = declaration.event_of(Kind.ATTACK, (creature, defender))
    if not creature.is_a("Creature") or creature.is_a("Battle"):
        return Illegal(f"{creature} isn't a creature that can attack", "506.3")
    if creature.tapped:
        return Illegal(f"{creature} is tapped, so it can't attack", "508.1a")
    if defender not in membership.defenders(game, creature.controller):
        return Illegal(f"{defender} isn't an opponent, or a planeswalker or battle that one defends", "506.3", "508.1b")
    if activation.summoning_sick(game, creature) and not (
        creature.traits.has("haste") or prohibitions.waived(game, event, "summoning sickness")
    ):
        since = f"{creature.controller.possessive} control since the turn began"
        return Illegal(f"{creature} hasn't been under {since}, so it can't attack", "302.6", "508.1a")
    return prohibitions.refusal(game, event)


def declare(game: Game) -> None:
    wanted = game.director.attacks(game)
    if wanted or declaration.has_requirements(game, Kind.ATTACK):
        declare_these(game, nearest_legal(game, wanted))


def nearest_legal(game: Game, wanted: list[declaration.Pair]) -> declaration.Declaration:
    """The attack that is wanted, with what has to be added. The director is told of what has to be left out."""
    player, required = game.active, declaration.has_requirements(game, Kind.ATTACK)
    ways: dict[GameObject, list[declaration.Declaration]] = {pair[0]: [(pair,)] for pair in wanted}
    if required:
        defenders = membership.defenders(game, player)
        for creature in game.battlefield:
            if creature.controller is player and creature.is_a("Creature"):
                ways[creature] = [((creature, d),) for d in defenders if refusal(game, creature, d) is None]
                if not ways[creature] and defenders:
                    _excuse(game, creature, defenders[0])
    whole = partial(declaration.group_refusal, game, Kind.ATTACK)
    return declaration.complete(game, Kind.ATTACK, player, wanted, ways, whole)


def _excuse(game: Game, creature: GameObject, defender: Entity) -> None:
    """Say why a creature that must attack if able isn't able."""
    why = refusal(game, creature, defender)
    if why and declaration.matching(game, Require, declaration.event_of(Kind.ATTACK, (creature, defender))):
        text = f"{creature} must attack only if able, and {why.reason}"
        game.say(text, "508.1d", *why.rules, about=(creature,), weight=Weight.KEY)


def declare_these(game: Game, pairs: declaration.Declaration) -> None:
    """Tap the attackers, pay for them, and make them attacking (508.1f to 508.1m)."""
    vigilant = [creature for creature, _ in pairs if creature.traits.has("vigilance")]
    for creature in vigilant:
        game.say(f"{creature} has vigilance, so attacking doesn't tap it", "702.20b", about=(creature,))
    tapping = [creature for creature, _ in pairs if creature not in vigilant]
    pipeline.perform(game, [Event(Kind.TAP, each, each.controller, tags=frozenset({"attack"})) for each in tapping])
    paid = declaration.pay_tolls(game, Kind.ATTACK, pairs)
    for creature in tapping:
        if all(creature is not attacker for attacker, _ in paid):
            creature.tapped = False
    pipeline.perform(game, [declaration.event_of(Kind.ATTACK, pair) for pair in paid if not pair[0].gone])


@COMMITS.of(Kind.ATTACK)
def _commit(game: Game, event: Event) -> None:
    assert isinstance(event.subject, GameObject) and event.source is not None
    membership.begin_attacking(game, event.subject, event.source)
    game.say(f"{event.subject} attacks {event.source}", "508.1", about=(event.subject,), weight=Weight.NORMAL)
