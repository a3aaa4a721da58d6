""" "Can't" effects (101.2, 614.17), and the "as though" permissions that lift them (609.4)."""

from rules_core.engine.dispatch import CONDITIONS
from rules_core.engine.forces import bearing_on, in_force
from rules_core.engine.layers import granting
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Context, Event, Game, GameObject, InForce, Player
from rules_core.errors import Illegal
from rules_core.model.abilities import Ability, expanded
from rules_core.model.changes import Grant
from rules_core.model.continuous import Forbid, OutOfSorceryTiming, Waive
from rules_core.model.events import Kind
from rules_core.model.node import walk
from rules_core.model.terms import MAIN_PHASES, Zone

# What can't happen, and the rule that says so where the ability has none of its own.
_REFUSALS = {
    Kind.MOVE: ("{subject} can't be put {there}", "614.17"),
    Kind.DESTROY: ("{subject} can't be destroyed", "614.17"),
    Kind.SACRIFICE: ("{subject} can't be sacrificed", "614.17"),
    Kind.DISCARD: ("{subject} can't be discarded", "614.17"),
    Kind.DRAW: ("{player} can't draw a card", "121.2b"),
    Kind.COUNTER_SPELL: ("{subject} can't be countered", "113.6g"),
    Kind.GAIN_LIFE: ("{player} can't gain life", "119.7"),
    Kind.LOSE_LIFE: ("{player} can't lose life", "119.8"),
    Kind.ADD_COUNTERS: ("{label} counters can't be put on {subject}", "614.17"),
    Kind.TAP: ("{subject} can't become tapped", "614.17"),
    Kind.UNTAP: ("{subject} doesn't untap", "502.3"),
    Kind.ATTACH: ("{source} can't be attached to {subject}", "701.3b"),
    Kind.CAST: ("{player} can't cast {subject}", "601.3"),
    Kind.PLAY_LAND: ("{player} can't play {subject}", "305.1"),
    Kind.ACTIVATE: ("that ability of {subject} can't be activated", "602.5"),
    Kind.TARGET: ("{source} can't target {subject}", "115.1"),
    Kind.ATTACK: ("{subject} can't attack", "508.1c"),
    Kind.BLOCK: ("{subject} can't block {source}", "509.1b"),
    Kind.LOSE_GAME: ("{player} can't lose the game", "104.3"),
    Kind.WIN_GAME: ("{player} can't win the game", "104.2"),
    Kind.ACTION: ("{player} can't {label}", "614.17"),
}
_UNWORDED = ("that can't happen", "614.17")


def refusal(game: Game, event: Event) -> Illegal | None:
    """Why the event can't happen, if something forbids it."""
    excused = _excused_protection(game, event) if event.kind is Kind.ATTACH else []
    for force in bearing_on(game, Forbid, event):
        if event_matches(force.node.pattern, event, force.context):
            keyword = force.ability.keyword if force.ability else ""
            if force.ability in excused:
                excused.remove(force.ability)
            elif not keyword or event.kind is Kind.ATTACH or not waived(game, event, keyword):
                return _explained(event, force)
        elif game.witness is not None:
            game.witness.allow(event, force, _REFUSALS.get(event.kind, _UNWORDED)[1])
    return None


def _excused_protection(game: Game, event: Event) -> list[Ability]:
    """ "This effect doesn't remove" excuses only the instances of protection that its own Aura grants (702.16n)."""
    auras = [
        force.context.source
        for force in in_force(game, Waive, event.kind)
        if event_matches(force.node.pattern, event, force.context)
    ]
    return [
        granted
        for aura in auras
        for ability in aura.traits.abilities
        for part in walk(ability)
        if isinstance(part, Grant)
        for granted in expanded(granting.as_granted(part.abilities, aura))
    ]


def waived(game: Game, event: Event, restriction: str) -> bool:
    """Whether the event may happen as though the restriction weren't there."""
    return any(
        force.node.restriction == restriction and event_matches(force.node.pattern, event, force.context)
        for force in in_force(game, Waive, event.kind)
    )


def _explained(event: Event, force: InForce) -> Illegal:
    wording, rule = _REFUSALS.get(event.kind, _UNWORDED)
    there = "onto the battlefield" if event.destination is Zone.BATTLEFIELD else f"into the {event.destination} zone"
    what = wording.format(
        subject=event.subject, player=event.player, source=event.source, label=event.label, there=there
    )
    ability, source = force.ability, force.context.source
    if ability is not None and ability.keyword:
        holder = "it" if source is event.subject and wording.startswith("{subject}") else source
        witness, protects = force.context.game.witness, ability.keyword in ("protection", "hexproof")
        shield = ability.keyword + (witness.shield_from(force.node.pattern) if witness and protects else "")
        given = isinstance(event.subject, Player) and event.kind is Kind.TARGET
        why = f"{source} gives {event.subject} {shield}" if given else f"{holder} has {shield}"
        why += witness.given_by(source, ability.keyword) if witness and not given else ""
        return Illegal(f"{what}, because {why}", ability.rule or rule)
    if ability is not None and ability.text:
        speaker = "it" if source is event.subject and wording.startswith("{subject}") else source
        return Illegal(f"{what}, because {speaker} says “{ability.text}”", ability.rule or rule, "101.2")
    roles = (each for each in (event.subject, event.source) if isinstance(each, GameObject))
    late = ability is None and any(each.zone is Zone.BATTLEFIELD and each.id > force.timestamp for each in roles)
    later = ": such an effect also covers what comes later" * late
    return Illegal(f"{what}, because of {source}{later}", rule, "101.2", *(() if ability else ("611.2c",)))


@CONDITIONS.of(OutOfSorceryTiming)
def _out_of_sorcery_timing(condition: OutOfSorceryTiming, context: Context) -> bool:
    game, event = context.game, context.events[0]
    others = any(each is not event.subject for each in game.stack)
    return others or game.active is not event.player or game.step not in MAIN_PHASES
