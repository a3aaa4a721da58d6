"""Preventing and redirecting damage (615, 614.9)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_core.engine import durations, triggers
from rules_core.engine.choices import choose_some
from rules_core.engine.dispatch import EFFECTS, MODIFICATIONS, SELECTORS, Later, amount, matches, run, select
from rules_core.engine.forces import in_force
from rules_core.engine.patterns import event_matches
from rules_core.engine.replacement.general import Mark, cause, described, record
from rules_core.engine.state import Context, Entity, Event, GameObject, InForce, Outcome, Player
from rules_core.errors import Unsupported
from rules_core.model.abilities import Triggered
from rules_core.model.continuous import Unpreventable, WithoutPrevention
from rules_core.model.effects import Counters, RemoveCounters
from rules_core.model.events import EventPattern, Kind
from rules_core.model.modifications import ChosenSource, Prevent, Redirect, Shield, SpendShieldCounter
from rules_core.model.node import Effect, Selector, walk
from rules_core.model.selectors import THIS, EventRole
from rules_core.model.terms import Zone

_CHANGES_RESULTS = ("deathtouch", "lifelink", "infect", "wither")


@MODIFICATIONS.of(Prevent)
def _prevent(how: Prevent, event: Event, force: InForce, later: Later) -> list[Event]:
    most = event.amount if how.amount is None else amount(how.amount, force.context)
    rule = "615.8" if force.uses is not None else "615.1a" if how.amount is None else "615.10"
    proposed = replace(event)
    _prevent_up_to(most, event, force, None if how.regardless else how.then, later, rule)
    if how.regardless and how.then is not None:  # "That many" is the damage, whether or not it can be prevented.
        _follow_with(how.then, proposed, force, later)
    return [event] if event.amount else []


class _Spent(NamedTuple):
    """A shield that ran out on this damage. Its controller picks which of simultaneous damage it stops (615.7)."""

    force: InForce
    recipient: Entity | None
    source: Entity | None


def check_shared_shields(event: Event, later: Later) -> None:
    """Decline where it would matter which damage a shield that has just run out was used on."""
    for spent in (action.about for action in later if isinstance(action, Mark)):
        if not isinstance(spent, _Spent) or spent.force.key in event.applied:
            continue
        sources = [each for each in (spent.source, event.source) if isinstance(each, GameObject)]
        special = any(source.traits.has(name) for source in sources for name in _CHANGES_RESULTS)
        matters = special or spent.recipient is not event.subject
        if matters and event_matches(spent.force.node.pattern, event, spent.force.context):
            raise Unsupported(f"I can't play the choice of which damage {spent.force.context.source} stops")


@MODIFICATIONS.of(Shield)
def _shield(how: Shield, event: Event, force: InForce, later: Later) -> list[Event]:
    assert force.uses is not None
    if force.uses <= event.amount:
        later.append(Mark(_Spent(force, event.subject, event.source)))
    if how.redirect is None:
        force.uses -= _prevent_up_to(force.uses, event, force, how.then, later, "615.7")
        return [event] if event.amount else []
    part = replace(event, amount=min(force.uses, event.amount))
    if not _redirect_to(how.redirect, part, force):
        return [event]
    force.uses -= part.amount
    event.amount -= part.amount
    return [part, event] if event.amount else [part]


@MODIFICATIONS.of(SpendShieldCounter)
def _shield_counter(how: SpendShieldCounter, event: Event, force: InForce, later: Later) -> list[Event]:
    _prevent_up_to(
        event.amount, event, force, RemoveCounters((Counters("shield"),), THIS), later, "122.1c", "its shield counter"
    )
    return [event] if event.amount else []


@dataclass(slots=True)
class _Aftermath:
    """The rest of a prevention effect, which happens once for damage dealt all at once (615.5)."""

    occasion: tuple[object, ...]
    effect: Effect
    context: Context

    def __call__(self) -> None:
        run(self.effect, self.context)


def _follow_with(then: Effect, prevented: Event, force: InForce, later: Later) -> None:
    # "If a creature would deal damage" applies once for each source, and "if damage would be dealt" once for all.
    by_source = force.node.pattern.source is not None or EventRole("source") in walk(then)
    occasion = (force.key, prevented.subject, prevented.source if by_source else None)
    for action in later:
        if isinstance(action, _Aftermath) and action.occasion == occasion:
            action.context.events[0].amount += prevented.amount
            return
    later.append(_Aftermath(occasion, then, force.context.but(events=(prevented,))))


def _prevent_up_to(
    most: int, event: Event, force: InForce, then: Effect | None, later: Later, rule: str, by: str = ""
) -> int:
    """Reduce the damage, and return by how much. The rest of the effect happens even if none could be (615.12)."""
    prevented, by = max(min(most, event.amount), 0), by or cause(force)
    if _is_unpreventable(event, force):
        prevented = 0
        record(force, event, f"{described(event)} can't be prevented, so {by} doesn't stop it", "615.12")
    elif prevented:
        share = "" if prevented == event.amount else f"{prevented} of "
        record(force, event, f"{by} prevents {share}{described(event)}", rule, "615.6")
    if prevented == event.amount:
        triggers.near_miss(force.context.game, event, "the damage is prevented", "603.2g", "615.6")
    if then is not None:
        _follow_with(then, replace(event, amount=prevented), force, later)
    event.amount -= prevented
    return prevented


def _is_unpreventable(event: Event, force: InForce) -> bool:
    effects = in_force(force.context.game, Unpreventable, Kind.DAMAGE)
    return "unpreventable" in event.tags or any(event_matches(e.node.pattern, event, e.context) for e in effects)


@MODIFICATIONS.of(Redirect)
def _redirect(how: Redirect, event: Event, force: InForce, later: Later) -> list[Event]:
    _redirect_to(how.to, event, force)
    return [event]


def _redirect_to(recipient: Selector, event: Event, force: InForce) -> bool:
    found = next(filter(_can_be_dealt_damage, select(recipient, force.context)), None)
    if found is None:
        record(force, event, f"{cause(force)} has nothing left to redirect the damage to", "614.9")
        return False
    record(force, event, f"{cause(force)} redirects {described(event)} to {found}", "614.9")
    event.subject = found
    return True


def _can_be_dealt_damage(entity: Entity) -> bool:
    if isinstance(entity, Player):
        return not entity.lost
    there = entity.zone is Zone.BATTLEFIELD and not entity.gone and not entity.phased_out
    return there and not entity.traits.types.isdisjoint(("Creature", "Planeswalker", "Battle"))


@EFFECTS.of(WithoutPrevention)
def _without_prevention(node: WithoutPrevention, context: Context) -> Outcome:
    return durations.meanwhile(Unpreventable(EventPattern(Kind.DAMAGE)), node.effect, context)


@SELECTORS.of(ChosenSource)
def _chosen_source(selector: ChosenSource, context: Context) -> Sequence[Entity]:
    """A permanent, a spell, or the source of an ability that is on the stack or waiting to trigger."""
    game = context.game
    stacked = (each.context.source if each.ability and each.context else each for each in game.stack)
    delayed = (force.context.source for force in game.effects if isinstance(force.node, Triggered))
    sources = dict.fromkeys((*game.battlefield, *stacked, *delayed, *game.command))
    options = [each for each in sources if each is not context.on_stack and matches(selector.filter, each, context)]
    return choose_some(game, context.actor, "picks", f"the source for {context.source}", options, 1, 1, context=context)
