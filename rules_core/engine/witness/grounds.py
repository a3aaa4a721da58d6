"""What allows an action: the permission, the timing, the targets' fit and the mana, looked at as it is taken."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_core.engine import activation, layers, resolution, targeting, timing
from rules_core.engine.casting import ways
from rules_core.engine.dispatch import Handlers, matches, select
from rules_core.engine.forces import in_force
from rules_core.engine.patterns import event_matches
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, InForce, Player
from rules_core.engine.trace import Weight, listed
from rules_core.engine.witness import failures
from rules_core.engine.witness.instructions import is_plain
from rules_core.engine.witness.lookalikes import anywhere
from rules_core.model.abilities import Activated, Static, Triggered, expanded
from rules_core.model.casting import AdditionalCost, AlternativeCost, ExtraLands
from rules_core.model.changes import RemoveTypes
from rules_core.model.conditions import Negated
from rules_core.model.continuous import Waive
from rules_core.model.effects import Discard, Move
from rules_core.model.events import Kind
from rules_core.model.filters import (
    AnyOf,
    ControlledBy,
    HasColor,
    HasKeyword,
    HasType,
    Measures,
    Not,
    all_of,
    conjuncts,
)
from rules_core.model.node import Condition, Filter, walk
from rules_core.model.selectors import Chosen, Each, Target
from rules_core.model.terms import MAIN_PHASES, Zone
from rules_core.model.turn_rules import ExtraBlocks
from rules_core.model.type_words import CARD_TYPES


class Ground(NamedTuple):
    """A key one is what the question is likely about. A routine one is told only for want of any other."""

    text: str
    rules: tuple[str, ...]
    weight: Weight = Weight.KEY


_GROUNDS: Handlers[Kind, Iterator[Ground]] = Handlers()  # (event, game)


def of(event: Event, game: Game) -> list[Ground]:
    """For an event that is about to happen."""
    return [*_waivers(event, game), *_GROUNDS[event.kind](event, game)] if event.kind in _GROUNDS else []


def of_payment(event: Event, tests: Sequence[Filter], context: Context) -> Iterator[Ground]:
    """How what was picked to pay a cost fits it, where the cost asks for more than one card type."""
    payer = event.subject
    if tests and payer is context.source and context.ability is not None:
        yield Ground(f"{payer} can pay that cost itself, as the cost doesn't say “another”", ("601.2h", "113.7a"))
    for test in tests[:1] if isinstance(payer, GameObject) and payer is not context.source else ():
        assert isinstance(payer, GameObject)
        kinds = all_of(*(part for part in conjuncts(anywhere(test)) if not isinstance(part, ControlledBy)))
        plain = isinstance(kinds, HasType) and kinds.name in CARD_TYPES and kinds.name in payer.printed.types
        tapped = ", and it needn't be untapped" * (payer.tapped and event.kind is not Kind.TAP)
        if (why := failures.fitting(kinds, payer, context)) and (tapped or not plain):
            yield Ground(f"{payer} can pay that cost: {why}{tapped}", ("601.2h",))


def doer(event: Event) -> Entity | None:
    """The card whose casting, activating, playing, attacking or blocking the event is part of."""
    return event.cause.source if event.cause and (event.kind is not Kind.MOVE or COST in event.tags) else event.subject


def _cite(force: InForce, what: str) -> str:
    words = force.ability.text if force.ability else ""
    return f"{force.context.source} {what}" + f": “{words}”" * (0 < len(words) < 160)


def _waivers(event: Event, game: Game) -> Iterator[Ground]:
    for force in in_force(game, Waive, event.kind):
        if event.kind is not Kind.CAST and event_matches(force.node.pattern, event, force.context):
            yield Ground(_cite(force, "allows it"), ("609.4",))


def _is_met(condition: Condition | None, context: Context) -> Iterator[Ground]:
    if condition is not None:
        why = failures.of_condition(Negated(condition), context).text
        yield Ground("the condition for that is met" + f", as {why}" * failures.is_worded(why), ("602.5",))


@_GROUNDS.of(Kind.MOVE)
def _begins(event: Event, game: Game) -> Iterator[Ground]:
    """The card is still where it is played from."""
    card, played = event.subject, event.result
    if not isinstance(card, GameObject) or played is None or event.cause is not None:
        return
    if event.destination is Zone.STACK and played.context is not None:
        yield from _permission(card, played, game)
        yield from _other_cost(card, played.context)
        yield from _moment_to_cast(card, played, game)
    elif Kind.PLAY_LAND in event.tags:
        yield from _permission(card, played, game)


def _permission(card: GameObject, played: GameObject, game: Game) -> Iterator[Ground]:
    player = played.controller
    for force in ways.permissions(game, player, card)[:1] if not (played.context and played.context.paid) else ():
        if card.zone is not Zone.HAND or force.node.instead is not None:
            where = "exile" if card.zone is Zone.EXILE else f"the {card.zone}"
            yield Ground(_cite(force, f"lets {player} play it from {where}"), ("601.3",))
            yield from (each._replace(rules=("601.3",)) for each in _is_met(force.node.only_if, force.context))


def _other_cost(card: GameObject, context: Context) -> Iterator[Ground]:
    game, spell = context.game, context.source
    for cost, static in ways.statics_of(spell.printed, AlternativeCost):
        if cost.label in context.paid and cost.spells is None:
            if not static.keyword and static.text:
                yield Ground(f"{spell} says “{static.text}”", ("118.9",))
            met = _is_met(cost.only_if, Context(game, card, context.controller))
            yield from (each._replace(rules=(static.rule or "118.9",)) for each in met)
            return
    for force in in_force(game, AlternativeCost):
        offers = force.node.spells is not None and force.node.label in context.paid
        if offers and matches(force.node.spells, spell, force.context):
            yield Ground(_cite(force, "offers that cost"), ("118.9",))
            return


def _moment(game: Game, player: Player) -> str:
    if game.stack:
        return f"as {player.does('have')} before {game.stack[-1]} resolves"
    return "in another player's turn too" if game.active is not player else "outside a main phase too"


def _moment_to_cast(card: GameObject, spell: GameObject, game: Game) -> Iterator[Ground]:
    player = spell.controller
    if not timing.why_not_sorcery_timing(game, player):
        return
    if _is_resolving(game):
        text = f"{spell} is cast while a spell or ability resolves, so the usual timing of its type doesn't apply"
        unusual = game.active is not player or game.step not in MAIN_PHASES
        yield from [Ground(text, ("608.2g",))] * (unusual and not spell.is_a("Instant"))
        return
    when = f"so it can be cast whenever {player.does('have')} priority, {_moment(game, player)}"
    if spell.is_a("Instant"):
        yield Ground(f"{spell} is an instant, {when}", ("117.1a", "304.1"), Weight.NORMAL)
    elif spell.traits.has("flash") or card.traits.has("flash"):
        yield Ground(f"{spell} has flash, {when}", ("702.8a",), Weight.NORMAL)
    else:
        proposal = Event(Kind.CAST, spell, player, origin=card.zone)
        for force in in_force(game, Waive, Kind.CAST):
            if force.node.restriction == "timing" and event_matches(force.node.pattern, proposal, force.context):
                yield Ground(_cite(force, "allows it at this time"), ("609.4", "702.8a"))


def _is_resolving(game: Game) -> bool:
    return game.witness is not None and game.witness.depth > 0


@_GROUNDS.of(Kind.CAST)
def _cast(event: Event, game: Game) -> Iterator[Ground]:
    spell, context = event.subject, event.cause
    assert isinstance(spell, GameObject) and context is not None
    yield from _mana(context)
    added = [cost.label for cost, _ in ways.statics_of(spell.traits, AdditionalCost) if context.paid.get(cost.label)]
    if added and any("118.9" in step.rules and spell in step.about for step in game.trace):
        yield Ground(f"{added[0]} is an additional cost, which can be paid on top of an alternative one", ("118.9d",))
    if not any(context.targets.values()):
        triggers = (each for each in expanded(spell.traits.abilities) if isinstance(each, Triggered))
        if any(isinstance(part, Target) for each in triggers for part in walk(each)):
            text = f"{spell} has no target as a spell: those of its ability are chosen only once that triggers"
            yield Ground(text, ("603.3d", "601.2c"), Weight.ROUTINE)
        else:
            yield from _needs_nothing(spell)


def _needs_nothing(stacked: GameObject) -> Iterator[Ground]:
    context, parts = stacked.context, list(walk(resolution.instructions(stacked)))
    assert context is not None
    groups = (Each(part.filter) for part in parts if isinstance(part, Each | Chosen) and is_plain(part.filter))
    discards = not context.controller.hand and any(isinstance(part, Discard) for part in parts)
    if discards or not all(select(each, context) for each in groups):
        text = f"{stacked} needs no target, and as it resolves it does as much as it can"
        yield Ground(text, ("601.2c", "609.3"), Weight.ROUTINE)


def _mana(context: Context) -> Iterator[Ground]:
    by_source: dict[str, str] = defaultdict(str)
    for mana in context.mana_spent if not context.controller.pays_freely else ():
        by_source[f" from {mana.source}" if mana.source else ""] += f"{{{mana.type}}}"
    if by_source:
        yield Ground(f"it is paid for with {listed(v + k for k, v in by_source.items())}", ("601.2h",), Weight.NORMAL)


@_GROUNDS.of(Kind.ACTIVATE)
def _activated(event: Event, game: Game) -> Iterator[Ground]:
    context, ability = event.cause, event.detail
    assert context is not None and isinstance(ability, Activated)
    player, source = context.controller, context.source
    yield from _is_met(ability.only_if, context) if not source.gone else ()
    yield from _mana(context)
    yield from _besides_the_land_drop(ability, player, game)
    yield from _afresh(source, game) if "loyalty" in event.tags else ()
    paid = any(each.kind is Kind.TAP and each.subject is source for each in game.history)  # It was untapped, then.
    if source.tapped and not paid and event.tags.isdisjoint(("{T}", "{Q}")) and source.zone is Zone.BATTLEFIELD:
        yield Ground(f"the cost has no {{T}}, so it doesn't matter that {source} is tapped", ("107.5", "602.2"))
    waiting = [each for each in game.stack if each is not context.on_stack]
    if (
        not ability.sorcery_speed
        and event.tags.isdisjoint(("loyalty", "mana"))
        and (waiting or game.active is not player)
    ):
        moment = f"as {player.does('have')} before {waiting[-1]} resolves" if waiting else "in any player's turn"
        text = f"the ability can be activated whenever {player.does('have')} priority, {moment}"
        yield Ground(text, ("117.1b",), Weight.NORMAL)
    if context.on_stack is not None and not any(context.targets.values()):
        yield from _needs_nothing(context.on_stack)


def _besides_the_land_drop(ability: Activated, player: Player, game: Game) -> Iterator[Ground]:
    played = any(
        each.kind is Kind.PLAY_LAND and each.turn == game.turn and each.player is player for each in game.history
    )
    moves = (part for part in walk(ability.effect) if played and isinstance(part, Move) and part.to is Zone.BATTLEFIELD)
    if any(HasType("Land") in walk(each) for each in moves):
        yield Ground("putting a land onto the battlefield isn't playing one, so it needs no land play", ("305.4",))


def _afresh(walker: GameObject, game: Game) -> Iterator[Ground]:
    if _is_new(walker, game) or walker.controlled_since > walker.controller.turn_began:
        yield Ground("summoning sickness concerns only a creature's attacks and {T} abilities", ("302.6", "606.3"))
    used = (each.subject for each in game.history if each.kind is Kind.ACTIVATE and each.turn == game.turn)
    if any(isinstance(each, GameObject) and each.gone and each.identity == walker.identity for each in used):
        yield Ground(f"{walker} is a new object, so its earlier loyalty ability doesn't count", ("400.7", "606.3"))


@_GROUNDS.of(Kind.TAP)
def _tapped_for_another(event: Event, game: Game) -> Iterator[Ground]:
    helper, cause = event.subject, event.cause
    pays = cause is not None and cause.paying and helper is not cause.source
    if pays and isinstance(helper, GameObject) and activation.summoning_sick(game, helper):
        text = f"tapping {helper} for that isn't a {{T}} cost of its own, so summoning sickness doesn't matter"
        yield Ground(text, ("302.6",))


@_GROUNDS.of(Kind.LOSE_LIFE)
def _last_life(event: Event, game: Game) -> Iterator[Ground]:
    if event.cause and event.cause.paying and event.player and event.amount == event.player.life:
        yield Ground("a player can pay as much life as they have, though they then lose", ("119.4", "704.5a"))


@_GROUNDS.of(Kind.TARGET)
def _targeted(event: Event, game: Game) -> Iterator[Ground]:
    context, entity = event.cause, event.subject
    if context is None or context.on_stack is None or entity is None:
        return
    wanted = targeting.targets_in(context, resolution.instructions(context.on_stack))
    for target in (each for each in wanted if entity in context.targets.get(each.slot, ())):
        lead = f"{context.on_stack} can target {entity}"
        if not isinstance(entity, GameObject):
            anyone = entity is context.controller and all(matches(target.filter, p, context) for p in game.players)
            yield from [Ground(f"{lead}: its target can be any player", ("115.1", "601.2c"), Weight.ROUTINE)] * anyone
        elif shield := _idle_shield(entity):
            yield Ground(f"{lead}: its {shield} works only on the battlefield", ("113.6", "115.1"))
        elif why := failures.fitting(target.filter, entity, context):
            if elsewhere := off_the_battlefield(target.filter, entity, context):
                yield Ground(f"{lead}: {why}, {elsewhere.text}", ("115.1", *elsewhere.rules))
            elif makers := _made_to_fit_by(target.filter, entity, context):
                yield Ground(f"{lead}: {why}, because of {makers}", ("115.1", "613.1", "601.2c"))
            elif any(isinstance(part, Measures) for part in walk(target.filter)):
                yield Ground(f"{lead}: {why}", ("115.1", "601.2c"))
            elif " and " in why or any(isinstance(part, AnyOf | Not) for part in walk(target.filter)):
                yield Ground(f"{lead}: {why}", ("115.1", "601.2c"), Weight.NORMAL)
            elif len(conjuncts(anywhere(target.filter))) < 2:
                yield Ground(f"{lead}: {why}, and no more is asked", ("115.1", "601.2c"), Weight.ROUTINE)
        return


def _idle_shield(obj: GameObject) -> str:
    shields = (each for each in ("shroud", "hexproof", "protection", "ward") if obj.traits.has(each))
    return next(shields, "") if obj.zone is not Zone.BATTLEFIELD and obj.ability is None else ""


def fits_narrowly(test: Filter, obj: GameObject, context: Context) -> bool:
    """Whether it passes the test by a number, or wouldn't as it is printed."""
    kinds = all_of(*(part for part in conjuncts(test) if isinstance(part, HasType | HasColor | HasKeyword)))
    by_number = any(isinstance(part, Measures) for part in conjuncts(test))
    changed = obj.traits is not obj.printed and not matches(kinds, replace(obj, traits=obj.printed), context)
    return (by_number or changed) and matches(test, obj, context)


def off_the_battlefield(test: Filter, obj: GameObject, context: Context) -> Ground | None:
    """A clause about an ability of its own that bears on whether it passes the test in that zone."""
    kinds = all_of(*(part for part in conjuncts(test) if any(isinstance(e, HasType | HasColor) for e in walk(part))))
    own = [each for each in expanded(obj.printed.abilities) if isinstance(each, Static)]
    if obj.zone is Zone.BATTLEFIELD or obj.face_down or obj.ability is not None:
        return None
    if any(each.defines for each in own) and not matches(kinds, replace(obj, traits=obj.printed), context):
        return Ground("as the ability that makes it so works in every zone", ("604.3",))
    if HasType("Creature") in walk(test) and any(isinstance(part, RemoveTypes) for each in own for part in walk(each)):
        return Ground("as the ability that can make it otherwise works only on the battlefield", ("113.6",))
    return None


def _made_to_fit_by(test: Filter, obj: GameObject, context: Context) -> str:
    """The sources of the effects on a permanent that wouldn't fit as it is printed."""
    game = context.game
    if (
        obj.traits is obj.printed
        or obj not in game.battlefield
        or matches(test, replace(obj, traits=obj.printed), context)
    ):
        return ""
    sources = (note.about[-1] for note in layers.explain(game, obj) if note.text.startswith("in layer"))
    return listed(dict.fromkeys("its own ability" if each is obj else str(each) for each in sources))


def _is_new(permanent: GameObject, game: Game) -> bool:
    arrivals = (each for each in game.history if each.kind in (Kind.MOVE, Kind.GAIN_CONTROL))
    return any(permanent in (each.result, each.subject) for each in arrivals)


@_GROUNDS.of(Kind.ATTACK)
def _attacks(event: Event, game: Game) -> Iterator[Ground]:
    attacker = event.subject
    assert isinstance(attacker, GameObject)
    if not activation.summoning_sick(game, attacker):
        text = f"{attacker} has been under {attacker.controller.possessive} control since the turn began"
        weight = (
            Weight.NORMAL if _is_new(attacker, game) or not attacker.printed.types >= {"Creature"} else Weight.ROUTINE
        )
        yield Ground(f"{text}, so it isn't summoning sick", ("302.6",), weight)
    elif attacker.traits.has("haste"):
        yield Ground(f"{attacker} has haste, so summoning sickness doesn't stop it attacking", ("702.10b", "302.6"))


@_GROUNDS.of(Kind.BLOCK)
def _blocks(event: Event, game: Game) -> Iterator[Ground]:
    blocker = event.subject
    assert isinstance(blocker, GameObject)
    if activation.summoning_sick(game, blocker):
        yield Ground(f"summoning sickness doesn't stop {blocker} blocking", ("302.6", "509.1a"))
    if blocker.traits.has("flying") and any(each.attacking and each.traits.has("flying") for each in game.battlefield):
        yield Ground(f"{blocker} has flying, so it can block a creature with flying", ("702.9b",))
    for force in in_force(game, ExtraBlocks):
        if matches(force.node.blockers, blocker, force.context):
            yield Ground(_cite(force, "allows a further block"), ("509.1a",))


@_GROUNDS.of(Kind.PLAY_LAND)
def _further_land(event: Event, game: Game) -> Iterator[Ground]:
    player = event.player
    assert player is not None
    if any(each.kind is Kind.PLAY_LAND and each.turn == game.turn and each.player is player for each in game.history):
        extras = (each for each in in_force(game, ExtraLands) if matches(each.node.players, player, each.context))
        givers = listed(each.context.source for each in extras)
        yield Ground(f"{player} may play more than one land this turn, because of {givers}", ("305.2",))
