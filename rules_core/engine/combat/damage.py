"""Assigning and dealing combat damage (510)."""

from rules_core.engine import allowances, pipeline
from rules_core.engine.choices import choose_number, confirm
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import matches
from rules_core.engine.events import damage as damage_events
from rules_core.engine.forces import in_force
from rules_core.engine.state import Entity, Game, GameObject, Player
from rules_core.engine.trace import Weight
from rules_core.errors import Unsupported
from rules_core.model.terms import Step
from rules_core.model.turn_rules import AssignsNoDamage, AssignsToughness, AsThoughUnblocked

_STRUCK_FIRST = "had first or double strike"
Assignment = tuple[GameObject, Entity, int]


def _in_combat(game: Game) -> list[GameObject]:
    membership.drop_noncreatures(game)
    return [each for each in game.battlefield if each.attacking is not None or each.blocking is not None]


def _strikes_first(creature: GameObject) -> bool:
    return creature.traits.has("first strike") or creature.traits.has("double strike")


def has_first_strike_step(game: Game) -> bool:
    return any(map(_strikes_first, _in_combat(game)))


def deal(game: Game) -> None:
    """One combat damage step: everything is assigned, then dealt at once (510.2)."""
    assigned: list[Assignment] = []
    for creature in sorted(_strikers(game), key=lambda each: each.attacking is None):
        if (power := _power(game, creature)) > 0:
            assign = _assign_blocking if creature.attacking is None else _assign_attacking
            assigned += assign(game, creature, power, assigned)
    events = [damage_events.dealing(game, a, b, amount, None, combat=True) for a, b, amount in assigned if amount]
    pipeline.perform(game, events)


def _strikers(game: Game) -> list[GameObject]:
    """510.4."""
    creatures = _in_combat(game)
    if game.step is Step.FIRST_STRIKE_DAMAGE:
        first = game.notes[_STRUCK_FIRST] = tuple(filter(_strikes_first, creatures))
        for creature in first:
            keyword, rule = ("double", "702.4b") if creature.traits.has("double strike") else ("first", "702.7b")
            text = f"{creature} has {keyword} strike, so it deals its damage in the first combat damage step"
            game.say(text, rule, "510.4", about=(creature,), weight=Weight.KEY)
        return list(first)
    earlier = game.notes.pop(_STRUCK_FIRST, ())
    for creature in creatures:
        if not earlier:
            break
        if creature in earlier and creature.traits.has("double strike"):
            game.say(f"{creature} has double strike, so it deals damage again", "702.4b", about=(creature,))
        elif (creature in earlier) != _strikes_first(creature):
            deals = "doesn't deal damage again" if creature in earlier else "still deals its damage now"
            text = f"{creature} gained or lost first strike between the damage steps, and {deals}"
            game.say(text, "702.7c", "702.4c", "510.4", about=(creature,), weight=Weight.KEY)
    return [each for each in creatures if each not in earlier or each.traits.has("double strike")]


def _power(game: Game, creature: GameObject) -> int:
    if any(matches(force.node.creatures, creature, force.context) for force in in_force(game, AssignsNoDamage)):
        return 0
    for force in in_force(game, AssignsToughness):
        if matches(force.node.creatures, creature, force.context):
            blamed = "its own ability" if force.context.source is creature else force.context.source
            text = f"{creature} assigns combat damage equal to its toughness, because of {blamed}"
            game.say(text, "510.1a", about=(creature,), weight=Weight.KEY)
            return creature.traits.toughness or 0
    return creature.traits.power or 0


def _assign_blocking(game: Game, blocker: GameObject, power: int, assigned: list[Assignment]) -> list[Assignment]:
    attackers = [each for each in blocker.blocking or () if not each.gone and each.attacking is not None]
    if not attackers:
        text = f"nothing that {blocker} blocked is still in combat, so it assigns no damage"
        game.say(text, "510.1d", about=(blocker,), weight=Weight.KEY)
    return _divide(game, blocker, power, attackers)


def _assign_attacking(game: Game, attacker: GameObject, power: int, assigned: list[Assignment]) -> list[Assignment]:
    defender = attacker.attacking
    assert defender is not None
    within_reach = defender in membership.defenders(game, attacker.controller)
    if not attacker.blocked or _goes_past_blockers(game, attacker):
        if not within_reach:
            text = f"what {attacker} attacked has left combat, so it assigns no damage"
            game.say(text, "510.1b", "506.4c", about=(attacker,), weight=Weight.KEY)
        return [(attacker, defender, power)] if within_reach else []
    blockers = membership.blockers_of(game, attacker)
    if attacker.traits.has("trample") and within_reach:
        return _trample(game, attacker, power, blockers, defender, assigned)
    if not blockers:
        text = f"{attacker} stays blocked although its blockers have left combat, so it assigns no damage"
        game.say(text, "509.1h", "510.1c", about=(attacker, defender), weight=Weight.KEY)
    return _divide(game, attacker, power, blockers)


def _goes_past_blockers(game: Game, attacker: GameObject) -> bool:
    return any(
        matches(force.node.attackers, attacker, force.context) for force in in_force(game, AsThoughUnblocked)
    ) and confirm(game, attacker.controller, f"whether {attacker} assigns its damage as though it weren't blocked")


def _trample(
    game: Game,
    attacker: GameObject,
    power: int,
    blockers: list[GameObject],
    defender: Entity,
    assigned: list[Assignment],
) -> list[Assignment]:
    about = (attacker, defender, *blockers)
    if not blockers:
        text = f"{attacker} has trample and no blocker left, so all its damage goes to {defender}"
        game.say(text, "702.19d", about=about, weight=Weight.KEY)
        return [(attacker, defender, power)]
    if any(each.traits.has("banding") for each in blockers):
        raise Unsupported("I can't play trample against a blocker with banding")
    lethal = [_lethal(game, attacker, blocker, assigned) for blocker in blockers]
    deathtouch = attacker.traits.has("deathtouch")
    text = (
        f"{attacker} has trample: it must assign lethal damage ({sum(lethal)}) to its blockers before any to {defender}"
    )
    text += ", and with deathtouch 1 damage is lethal" if deathtouch else ""
    game.say(text, "702.19b", *["702.2c"] * deathtouch, about=about, weight=Weight.KEY)
    if power <= sum(lethal):
        return _divide(game, attacker, power, blockers)
    shares: list[Assignment] = []
    for at, blocker in enumerate(blockers):
        share = _share(attacker.controller, game, attacker, blocker, lethal[at], power - sum(lethal[at + 1 :]))
        shares.append((attacker, blocker, share))
        power -= share
    return [*shares, (attacker, defender, power)]


def _lethal(game: Game, attacker: GameObject, blocker: GameObject, assigned: list[Assignment]) -> int:
    others = [(source, amount) for source, recipient, amount in assigned if recipient is blocker and amount]
    if any(source.traits.has("deathtouch") for source, _ in others):
        return 0
    needed = max(0, allowances.lethal_damage(game, blocker) - blocker.damage - sum(amount for _, amount in others))
    return min(needed, 1) if attacker.traits.has("deathtouch") else needed


def _divide(game: Game, source: GameObject, power: int, recipients: list[GameObject]) -> list[Assignment]:
    if len(recipients) < 2:
        return [(source, recipient, power) for recipient in recipients]
    chooser, about = source.controller, (source, *recipients)
    if banded := next((each for each in recipients if each.traits.has("banding")), None):
        chooser, rule = banded.controller, "702.22k" if source.attacking is None else "702.22j"
        text = f"{banded} has banding, so {chooser.does('divide')} {source}'s damage"
        game.say(text, rule, about=about, weight=Weight.KEY)
    else:
        rule = "510.1d" if source.attacking is None else "510.1c"
        game.say(f"{chooser.does('divide')} {source}'s damage freely", rule, about=about)
    shares: list[Assignment] = []
    for recipient in recipients:
        share = _share(chooser, game, source, recipient, power if recipient is recipients[-1] else 0, power)
        shares.append((source, recipient, share))
        power -= share
    return shares


def _share(chooser: Player, game: Game, source: GameObject, recipient: GameObject, least: int, most: int) -> int:
    return choose_number(game, chooser, f"how much of {source}'s damage goes to {recipient}", least, most)
