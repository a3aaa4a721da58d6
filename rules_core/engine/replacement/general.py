"""Modifications that suit any kind of event."""

from dataclasses import dataclass, replace

from rules_core.engine import mana, zones
from rules_core.engine.choices import choose_one
from rules_core.engine.dispatch import CONDITIONS, MODIFICATIONS, Later, amount, holds, matches, run
from rules_core.engine.effects import moving, tokens
from rules_core.engine.events import status
from rules_core.engine.state import Context, Event, GameObject, InForce
from rules_core.engine.trace import Weight, counted, listed
from rules_core.model.abilities import Activated, Static, Triggered
from rules_core.model.cards import Card
from rules_core.model.effects import Counters
from rules_core.model.events import Kind
from rules_core.model.filters import InZone, conjuncts
from rules_core.model.modifications import (
    Afterwards,
    ChangeAmount,
    CreateOthers,
    Departing,
    FromAnEffect,
    GoesTo,
    Instead,
    OneOf,
    PaysForSpellOrAbility,
    Provided,
    Regenerate,
    Skip,
    Together,
)
from rules_core.model.node import Modification
from rules_core.model.terms import Zone

_ANNOUNCED = (Kind.CAST, Kind.ACTIVATE)  # What is paid after these is paid as it resolves.
_PLACES = {Zone.EXILE: "exile", Zone.BATTLEFIELD: "the battlefield", Zone.COMMAND: "the command zone"}


@dataclass(frozen=True, slots=True)
class Mark:
    """A note among the deferred actions, which all the events of one batch share."""

    about: object

    def __call__(self) -> None:
        """There is nothing left to do."""


def modify(how: Modification | None, event: Event, force: InForce, later: Later) -> list[Event]:
    """The events that take this one's place."""
    return [event] if how is None else MODIFICATIONS[type(how)](how, event, force, later)


def record(force: InForce, event: Event, text: str, *rules: str, weight: Weight = Weight.KEY) -> None:
    """Note what the effect did, citing first the rule of the keyword that it is part of."""
    own = (force.ability.rule,) if force.ability is not None and force.ability.rule else ()
    about = (event.subject, event.result, event.player, event.source, force.context.source)
    force.context.game.say(text, *own, *rules, about=tuple(filter(None, about)), weight=weight)


def cause(force: InForce) -> str:
    """ "Its source's name", or "its source's keyword"."""
    keyword = force.ability.keyword if force.ability is not None else ""
    return f"{force.context.source}'s {keyword}" if keyword else str(force.context.source)


def described(event: Event) -> str:
    """The event as a noun phrase."""
    match event.kind:
        case Kind.DAMAGE:
            return f"the {event.amount} damage that {event.source} would deal to {event.subject}"
        case Kind.MOVE if event.destination is not None:
            return f"putting {event.subject} into {_place(event.destination)}"
        case Kind.ADD_COUNTERS:
            return f"putting {counted(event.amount, f'{event.label} counter')} on {event.subject}"
        case Kind.CREATE_TOKEN:
            return f"creating {counted(event.amount, 'token')}"
        case Kind.GAIN_LIFE | Kind.LOSE_LIFE:
            return f"the {'gain' if event.kind is Kind.GAIN_LIFE else 'loss'} of {event.amount} life"
        case Kind.DESTROY:
            return f"the destruction of {event.subject}"
    whose = event.player.possessive if event.player else "the"
    if event.kind is Kind.BEGIN_STEP:
        return f"{whose} {event.label.replace('_', ' ')} step"
    nouns = {Kind.BEGIN_TURN: "turn", Kind.LOSE_GAME: "loss of the game", Kind.ACTION: event.label}
    return f"{whose} {nouns.get(event.kind, event.kind)}"


def _place(zone: Zone) -> str:
    return _PLACES.get(zone, f"its owner's {zone}")


def add_counters(counters: tuple[Counters, ...], arriving: GameObject, force: InForce) -> dict[str, int]:
    """Add to the counters that an object is to arrive with. Returns those added."""
    added = {each.kind: count for each in counters if (count := amount(each.count, force.context)) > 0}
    for kind, count in added.items():
        arriving.counters[kind] = arriving.counters.get(kind, 0) + count
    return added


@CONDITIONS.of(FromAnEffect)
def _from_an_effect(condition: FromAnEffect, context: Context) -> bool:
    event = context.events[0]
    if event.parent is not None and event.parent.kind is Kind.MOVE:
        return True  # Entering with counters is a replacement effect's doing, and so is an event that one has changed.
    inherited = event.parent.applied if event.parent is not None else frozenset()
    return bool(event.applied - inherited) or (event.cause is not None and not event.cause.paying)


@CONDITIONS.of(Departing)
def _departing(condition: Departing, context: Context) -> bool:
    event = context.events[0]
    moved = event.result if InZone(Zone.BATTLEFIELD) in conjuncts(condition.filter) else event.subject
    return moved is not None and matches(condition.filter, moved, context)


@CONDITIONS.of(PaysForSpellOrAbility)
def _pays_for_spell_or_ability(condition: PaysForSpellOrAbility, context: Context) -> bool:
    payer = context.events[0].cause
    if payer is None or not payer.paying or isinstance(payer.ability, Static | Triggered):
        return False
    if condition.except_mana and isinstance(payer.ability, Activated) and mana.is_mana_ability(payer.ability):
        return False
    return payer.on_stack is None or not any(
        e.kind in _ANNOUNCED and payer.on_stack in (e.subject, e.result) for e in context.game.history
    )


@MODIFICATIONS.of(Skip)
def _skip(how: Skip, event: Event, force: InForce, later: Later) -> list[Event]:
    record(force, event, f"{described(event)} is skipped, because of {cause(force)}", "614.10", "614.1b")
    return []


@MODIFICATIONS.of(Instead)
def _instead(how: Instead, event: Event, force: InForce, later: Later) -> list[Event]:
    rules = ("614.11", "121.6") if event.kind is Kind.DRAW else ()
    record(
        force, event, f"{cause(force)} replaces {described(event)}, so that never happens", "614.6", "614.1a", *rules
    )
    later.append(lambda: run(how.effect, force.context))
    return []


@MODIFICATIONS.of(Afterwards)
def _afterwards(how: Afterwards, event: Event, force: InForce, later: Later) -> list[Event]:
    events = modify(how.how, event, force, later)
    force.context.events = tuple(events) or (event,)
    later.append(lambda: run(how.effect, force.context))
    return events


@MODIFICATIONS.of(Together)
def _together(how: Together, event: Event, force: InForce, later: Later) -> list[Event]:
    events = [event]
    for part in how.parts:
        events = [result for each in events for result in modify(part, each, force, later)]
    return events


@MODIFICATIONS.of(OneOf)
def _one_of(how: OneOf, event: Event, force: InForce, later: Later) -> list[Event]:
    context = force.context
    name = choose_one(context.game, context.controller, "picks", f"the choice for {context.source}", how.names, context)
    return modify(how.options[how.names.index(name)], event, force, later)


@MODIFICATIONS.of(Provided)
def _provided(how: Provided, event: Event, force: InForce, later: Later) -> list[Event]:
    return modify(how.how if holds(how.condition, force.context) else None, event, force, later)


@MODIFICATIONS.of(ChangeAmount)
def _change_amount(how: ChangeAmount, event: Event, force: InForce, later: Later) -> list[Event]:
    changed = max(amount(how.amount, force.context), 0)
    if changed != event.amount:
        rules = ("614.16",) if event.kind in (Kind.ADD_COUNTERS, Kind.CREATE_TOKEN) else ()
        record(force, event, f"{cause(force)} changes {described(event)} to {changed}", "614.1a", *rules, "614.5")
    event.amount = changed
    return [event] if changed else []


@MODIFICATIONS.of(CreateOthers)
def _create_others(how: CreateOthers, event: Event, force: InForce, later: Later) -> list[Event]:
    like, context = event.subject, force.context
    assert isinstance(like, GameObject)
    if how.count is not None:  # "An additional token" is one for all that are created together.
        if Mark(force.key) in later:
            return [event]
        later.append(Mark(force.key))
    count = event.amount if how.count is None else amount(how.count, context)
    events = [event] if how.keeps_originals else []
    for spec in how.tokens:
        other = context.game.new_object(Card.of(tokens.described(spec, context)), like.owner, Zone.BATTLEFIELD)
        other.is_token, other.tapped, other.attacking = True, like.tapped, like.attacking
        events.append(replace(event, subject=other, amount=count))
    made = listed(f"{each.amount} {each.subject}" for each in events)
    record(force, event, f"{cause(force)} changes {described(event)} to creating {made}", "614.1a", "614.16")
    return events


@MODIFICATIONS.of(GoesTo)
def _goes_to(how: GoesTo, event: Event, force: InForce, later: Later) -> list[Event]:
    moved = event.subject
    assert isinstance(moved, GameObject)
    why = "its own ability" if force.context.source is moved and cause(force) == str(moved) else cause(force)
    text = f"because of {why}, {moved} goes to {_place(how.zone)} instead"
    record(force, event, text, "614.6", "614.1a")
    diverted = zones.moving(force.context.game, moved, how.zone, event.cause, position=how.position)
    assert diverted.result is not None
    event.destination, event.result, event.detail = how.zone, diverted.result, how.position
    add_counters(how.counters, event.result, force)
    if how.zone is Zone.EXILE:  # A linked ability can refer to it (607.2b).
        notes = force.context.source.notes
        notes[moving.EXILED] = (*notes.get(moving.EXILED, ()), event.result)
    if how.shuffled:
        later.append(lambda: moving.shuffle_library(moved.owner, force.context))
    return [event]


@MODIFICATIONS.of(Regenerate)
def _regenerate(how: Regenerate, event: Event, force: InForce, later: Later) -> list[Event]:
    saved, game = event.subject, force.context.game
    assert isinstance(saved, GameObject)
    text = f"{saved} regenerates instead of being destroyed: it is tapped, healed and removed from combat"
    record(force, event, text, "701.19a" if force.ability is None else "701.19b", "614.8")
    saved.damage, saved.deathtouched = 0, False
    status.remove_from_combat(game, saved)
    regenerated = Event(Kind.ACTION, saved, saved.controller, label="regenerate", cause=force.context)
    return [regenerated, Event(Kind.TAP, saved, saved.controller, cause=force.context)]
