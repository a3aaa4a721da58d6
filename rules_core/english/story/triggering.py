"""Bringing about the event that a triggered or replacing ability waits for."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.english.story import clock, combat, props, staging
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Actor, Item
from rules_core.model import effects
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Filter
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.questions.parties import Called

_Occasion = Callable[["staging.Stage", EventPattern], None]
_OCCASIONS: dict[Kind, _Occasion] = {}


def _occasion(*kinds: Kind) -> Callable[[_Occasion], _Occasion]:
    def register(occasion: _Occasion) -> _Occasion:
        _OCCASIONS.update(dict.fromkeys(kinds, occasion))
        return occasion

    return register


def bring_about(stage: "staging.Stage", pattern: EventPattern) -> None:
    if pattern.kind not in _OCCASIONS:
        raise Unclear(f"say what happens that {stage.item.name} would care about")
    _OCCASIONS[pattern.kind](stage, pattern)


def _player(stage: "staging.Stage", pattern: EventPattern) -> Actor:
    wanted = props.sketch(pattern.player)
    return stage.aim if isinstance(stage.aim, Actor) and wanted.own is None else stage.side(wanted)


def _party(stage: "staging.Stage", test: Filter | None, holder: Actor, zone: Zone = Zone.BATTLEFIELD) -> Item:
    """The object for one role in the event."""
    wanted = props.sketch(test)
    found = stage.item if "this" in wanted.nouns else staging.host(stage) if "host" in wanted.nouns else None
    if isinstance(found, Item):
        return found
    return props.make(stage.story, wanted, holder if wanted.own is None else stage.side(wanted), zone)


@_occasion(Kind.CAST, Kind.PLAY_LAND)
def _casting(stage: "staging.Stage", pattern: EventPattern) -> None:
    wanted = props.sketch(pattern.subject)
    wanted.kinds += ["Land"] * (pattern.kind is Kind.PLAY_LAND)
    staging.cast_one(stage.story, wanted, _player(stage, pattern))


@_occasion(Kind.MOVE, Kind.SACRIFICE, Kind.DESTROY, Kind.DISCARD)
def _moving(stage: "staging.Stage", pattern: EventPattern) -> None:
    actor = _player(stage, pattern) if pattern.player else stage.user
    to = (*pattern.destination, Zone.GRAVEYARD)[0]
    from_hand = to is Zone.BATTLEFIELD or pattern.kind is Kind.DISCARD
    origin = (*pattern.origin, Zone.HAND if from_hand else Zone.BATTLEFIELD)[0]
    if to is Zone.BATTLEFIELD and "token" in props.sketch(pattern.subject).nouns:
        _creating(stage, pattern)
        return
    item = _party(stage, pattern.subject, actor, origin)
    staging.start_in(item, origin)
    called = Called((item.label,))
    if pattern.kind is Kind.SACRIFICE:
        staging.happen(stage, item.holder, effects.Sacrifice(called), f"{item.name} is sacrificed")
    elif pattern.kind is Kind.DISCARD:
        staging.happen(stage, item.holder, effects.Discard(called), f"{item.name} is discarded")
    elif (origin, to) == (Zone.BATTLEFIELD, Zone.GRAVEYARD):
        staging.happen(stage, item.holder, effects.Destroy(called), f"{item.name} is destroyed")
    else:
        staging.happen(stage, item.holder, effects.Move(called, to), f"{item.name} is put into the {to}")


@_occasion(Kind.CREATE_TOKEN)
def _creating(stage: "staging.Stage", pattern: EventPattern) -> None:
    token = effects.TokenSpec(frozenset({"Creature"}), power=1, toughness=1)
    staging.happen(stage, _player(stage, pattern), effects.CreateTokens(1, token), "a 1/1 creature token is created")


@_occasion(Kind.DRAW, Kind.GAIN_LIFE, Kind.LOSE_LIFE, Kind.MILL)
def _player_event(stage: "staging.Stage", pattern: EventPattern) -> None:
    actor = _player(stage, pattern)
    effect, words = {
        Kind.DRAW: (effects.Draw(1), "a card is drawn"),
        Kind.MILL: (effects.Mill(1), "a card is milled"),
        Kind.GAIN_LIFE: (effects.GainLife(2), "2 life is gained"),
        Kind.LOSE_LIFE: (effects.LoseLife(2), "2 life is lost"),
    }[pattern.kind]
    staging.happen(stage, actor, effect, f"{words} by {actor.name}")


@_occasion(Kind.ADD_COUNTERS, Kind.TAP)
def _done_to_permanent(stage: "staging.Stage", pattern: EventPattern) -> None:
    item, kind = _party(stage, pattern.subject, stage.user), pattern.label or "+1/+1"
    if pattern.kind is Kind.TAP:
        staging.happen(stage, item.holder, effects.Tap(Called((item.label,))), f"{item.name} becomes tapped")
    else:
        put = effects.PutCounters((effects.Counters(kind, 2),), Called((item.label,)))
        staging.happen(stage, _player(stage, pattern), put, f"two {kind} counters are put on {item.name}")


@_occasion(Kind.ATTACK, Kind.UNBLOCKED)
def _attacking(stage: "staging.Stage", pattern: EventPattern) -> None:
    attacked = props.sketch(pattern.source).own
    attacker = _party(stage, pattern.subject, stage.story.opponent(stage.user) if attacked else _player(stage, pattern))
    combat.declare_attack(stage.story, attacker.holder, [attacker])
    stage.story.assume(f"{attacker.name} attacks")


@_occasion(Kind.DAMAGE)
def _damaging(stage: "staging.Stage", pattern: EventPattern) -> None:
    story, hit = stage.story, props.sketch(pattern.subject)
    at_player = pattern.subject is None or "player" in hit.nouns
    source = _party(stage, pattern.source, story.opponent(stage.user) if hit.own else stage.user)
    if at_player and source.is_a("Creature"):
        combat.declare_attack(story, source.holder, [source])
        story.assume(f"{source.name} attacks and isn't blocked")
    elif "combat" in pattern.tags:
        raise Unclear("say what attacks and what blocks")
    else:
        other = story.opponent(source.holder)
        victim = other.name if at_player else _party(stage, pattern.subject, other).label
        deal = effects.DealDamage(Called((source.label,)), 2, Called((victim,)))
        staging.happen(stage, source.holder, deal, f"{source.name} deals 2 damage")


@_occasion(Kind.BEGIN_STEP)
def _waiting(stage: "staging.Stage", pattern: EventPattern) -> None:
    step = next((each for each in STEPS if each == pattern.label), None)
    if step is None or step is Step.MAIN1:
        raise Unclear("say when that is")
    clock.reach(stage.story, step, _player(stage, pattern))


@_occasion(Kind.ADD_MANA)
def _tapping_for_mana(stage: "staging.Stage", pattern: EventPattern) -> None:
    wanted = props.sketch(pattern.source)
    if "this" in wanted.nouns or "host" in wanted.nouns or "Creature" in wanted.kinds:
        raise Unclear("say what is tapped for mana")
    actor = _player(stage, pattern)
    land = props.make(stage.story, replace(wanted, kinds=[*wanted.kinds, "Basic", "Land"]), actor, Zone.BATTLEFIELD)
    stage.story.write("activate", actor, card=land.label, using="mana")
    stage.story.assume(f"{land.name} is tapped for mana")
