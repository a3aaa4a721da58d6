"""Continuous effects from resolving spells and abilities: what is fixed as they begin, and when they end (611.2)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rules_core.engine import at_once, layers
from rules_core.engine.choices import Option, choose_some
from rules_core.engine.dispatch import CONDITIONS, EFFECTS, SELECTORS, amount, holds, present, run, select
from rules_core.engine.layers.changes import Copied, as_chosen, with_exceptions
from rules_core.engine.layers.derivation import flipped_half
from rules_core.engine.layers.text import chosen_words
from rules_core.engine.state import NOT_DONE, Context, Entity, Game, GameObject, InForce, Outcome, Player
from rules_core.engine.trace import Weight, listed
from rules_core.engine.triggers.conditions import TURNS_QUEUED
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, Triggered
from rules_core.model.cards import Characteristics
from rules_core.model.changes import (
    ChangeWord,
    CopyOf,
    Grant,
    GrantActivatedOf,
    GrantKeywordOf,
    SetColors,
    SetController,
    TakeChosenColor,
    TakeChosenType,
    TakeColorsOfChoice,
)
from rules_core.model.continuous import (
    INDEFINITELY,
    AboutEvents,
    AsLongAs,
    EndThisEffect,
    Establish,
    ExchangeControl,
    InALaterTurn,
    Modify,
    Replace,
    Until,
    UntilEndOfCombat,
    UntilEndOfTurn,
    UntilNextTurn,
)
from rules_core.model.events import Kind
from rules_core.model.filters import Among, ControlledBy, HasStatus, all_of, conjuncts
from rules_core.model.modifications import Departing, Onward, Redirect, Shield
from rules_core.model.node import (
    Amount,
    Change,
    Condition,
    Continuous,
    Duration,
    Effect,
    Filter,
    Node,
    Selector,
    map_children,
    walk,
)
from rules_core.model.selectors import SUBJECT, THIS, Candidate, Each, EventRole, Ref, You
from rules_core.model.terms import COLOR_NAMES, COLORS, ON_BATTLEFIELD, Zone
from rules_core.model.triggers import InThatExtraTurn

NodeType = TypeVar("NodeType", bound=Node)


@EFFECTS.of(Establish)
def _establish(effect: Establish, context: Context) -> Outcome:
    views = context.each_actor()
    if SUBJECT in walk(effect.duration):  # It lasts for each thing separately.
        own = ({**context.bindings, SUBJECT.name: Outcome(True, (each,))} for each in select(SUBJECT, context))
        views = [context.but(bindings=bindings) for bindings in own]
    made = [force for view in views for force in establish(view, effect.effect, effect.duration, effect.uses)]
    return Outcome(True, tuple(obj for force in made for obj in force.affected or ())) if made else NOT_DONE


@EFFECTS.of(ExchangeControl)
def _exchange_control(effect: ExchangeControl, context: Context) -> Outcome:
    pair = present(effect.permanents, context)
    if len(pair) != 2 or pair[0].controller is pair[1].controller:
        context.game.say("the exchange can't be made in full, so none of it happens", "701.12a", weight=Weight.KEY)
        return NOT_DONE
    own = context.but(bindings=dict(context.bindings))
    for obj, other in (pair, pair[::-1]):
        attach(own, obj, (SetController(_named((other.controller,), own)),))
    layers.refresh(context.game)
    return Outcome(True, tuple(pair))


@EFFECTS.of(EndThisEffect)
def _end_this_effect(effect: EndThisEffect, context: Context) -> Outcome:
    game = context.game
    own = [each for each in game.effects if context.source in (each.affected or ()) and effect in walk(each.node)]
    game.effects, game.stale = [each for each in game.effects if each not in own], True
    game.say(f"the effect on {context.source} ends", "116.2c", about=(context.source,))
    layers.refresh(game)
    return Outcome(bool(own))


def attach(context: Context, obj: GameObject, changes: tuple[Change, ...]) -> None:
    """Change one object for good, from the next refresh or preview."""
    game, stamp = context.game, context.game.tick()
    game.effects.append(InForce(Modify(THIS, changes), context, stamp, None, stamp, INDEFINITELY, (obj,)))
    game.stale = True


def establish(
    context: Context, node: Continuous | Triggered, duration: Duration, uses: int | None = None
) -> list[InForce]:
    """Start a continuous effect or a delayed triggered ability. Returns what is now in force because of it."""
    game = context.game
    own = context.but(bindings=dict(context.bindings))
    if isinstance(duration, UntilNextTurn):
        duration = replace(duration, player=_pinned(duration.player, own))
    elif isinstance(duration, Until):
        duration = replace(duration, since=len(game.history))
    elif isinstance(duration, AsLongAs) and (not holds(duration.condition, own) or _has_lapsed(duration, own)):
        text = f"the “for as long as” of {context.source}'s effect is already over, so the effect never begins"
        game.say(text, "611.2b", about=(context.source,), weight=Weight.KEY)
        return []
    if InThatExtraTurn() in walk(node):
        game.notes[TURNS_QUEUED, context.root] = (game.turn, len(game.extra_turns) - 1)
    timestamp = game.tick()
    made = _modifications(node, own) if isinstance(node, Modify) else _rules(node, own, uses)
    for force in made:
        force.timestamp, force.duration, force.turn, force.key = timestamp, duration, game.turn, game.tick()
        if isinstance(force.node, Modify) and isinstance(copied := force.node.changes[0], Copied):
            _forget_choices(force, copied)
    game.effects += made
    game.stale = True
    before = {obj: obj.traits for force in made for obj in force.affected or () if isinstance(obj, GameObject)}
    layers.refresh(game)
    for obj, traits in before.items():
        if change := layers.difference(traits, obj.traits):
            rules = ("707.2", "611.2c") if type(made[0].node.changes[0]) is Copied else ("611.2c", "611.2a")
            game.say(f"{traits.name or obj} {change}{_lasting(duration)}", *rules, about=(obj, context.source))
    at_once.apply(game)
    return made


def _forget_choices(force: InForce, copied: Copied) -> None:
    """What was chosen for a permanent's old abilities isn't chosen for those that it copies (607.5a)."""
    if not any("chosen" in ability.text for ability in copied.values.abilities):
        return
    for obj in force.affected or ():
        for key in [key for key in obj.notes if isinstance(key, tuple) and key[0] == "chosen"]:
            if force.duration != INDEFINITELY:
                raise Unsupported(f"I can't keep the choices made for {obj} apart from those of what it copies")
            del obj.notes[key]


def _has_lapsed(duration: AsLongAs, context: Context) -> bool:
    """Whether its source broke the condition while the ability waited to resolve, even if it is true again now."""
    parts, root = list(walk(duration.condition)), context.root
    if THIS not in parts or root.ability is None:
        return False
    lapsed = False
    for event in reversed(context.game.history):
        if event.cause is not None and event.cause.root is root and event.kind is Kind.ACTIVATE:
            return lapsed
        if event.kind is Kind.TRIGGER and event.detail is root:
            return lapsed
        if event.subject is context.source:
            untapped = event.kind is Kind.UNTAP and HasStatus("tapped") in parts
            lost = event.kind is Kind.GAIN_CONTROL and event.source is context.controller
            phased = event.kind is Kind.PHASE and event.label == "out"  # 702.26f
            lapsed |= untapped or phased or (lost and any(isinstance(part, ControlledBy) for part in parts))
    return False


def meanwhile(rule: Continuous, effect: Effect, context: Context) -> Outcome:
    """Carry out the effect under a rule that lasts only that long."""
    (force,) = establish(context, rule, INDEFINITELY)
    outcome = run(effect, context)
    force.uses = 0
    return outcome


def _lasting(duration: Duration) -> str:
    return {UntilEndOfTurn: " until end of turn", UntilEndOfCombat: " until end of combat"}.get(type(duration), "")


def _modifications(node: Modify, context: Context) -> list[InForce]:
    """The objects and the values are fixed now (611.2c, 608.2h)."""
    objects = present(node.affected, context)
    per_object = any(type(part) is Candidate for change in node.changes for part in walk(change, Ability))
    made = []
    for group in [[obj] for obj in objects] if per_object else [objects] if objects else []:
        context.candidate = group[0] if per_object else context.candidate
        if changes := tuple(filter(None, (fixed(change, context) for change in node.changes))):
            made.append(InForce(Modify(node.affected, changes), context, 0, affected=tuple(group)))
    return made


def fixed(change: Change, context: Context) -> Change | None:
    """The change with its values as they are now. None if what it needs is missing."""
    if isinstance(change, CopyOf):
        originals = [each for each in select(change.original, context) if isinstance(each, GameObject)]
        return copying(originals[0], change.exceptions, context) if originals else None
    if isinstance(change, TakeChosenColor | TakeChosenType | Grant) and change.choice is not None:
        run(change.choice, context)
    if isinstance(change, ChangeWord):
        return chosen_words(change, context)
    if isinstance(change, TakeColorsOfChoice):
        options = [Option(COLOR_NAMES[color], color) for color in COLORS]
        chosen = choose_some(context.game, context.actor, "picks", "the colors", options, 1, len(options))
        return SetColors(frozenset(option.value for option in chosen))
    if isinstance(change, TakeChosenColor | TakeChosenType):
        return as_chosen(change, context)
    if isinstance(change, Grant | GrantActivatedOf | GrantKeywordOf):
        return Grant(with_exceptions(Characteristics(), (change,), context).abilities)
    if isinstance(change, SetController):
        return SetController(_pinned(change.player, context))
    return map_children(change, lambda part: amount(part, context) if isinstance(part, Amount) else part)


def copying(original: GameObject, exceptions: Sequence[Change], context: Context) -> Copied:
    half = flipped_half(context.game, original)
    values = layers.copy_values(original, exceptions, context)
    return Copied(values, half and with_exceptions(half, exceptions, context))


def _rules(node: Continuous | Triggered, context: Context, uses: int | None) -> list[InForce]:
    """An effect that changes the rules follows the things that it names, and whatever fits its descriptions."""
    if isinstance(node, AboutEvents):
        pattern = _with_names_pinned(node.pattern, context)
        if pattern.destination == ON_BATTLEFIELD and isinstance(pattern.subject, Among) and not pattern.condition:
            if any(obj.zone is Zone.BATTLEFIELD for obj in present(pattern.subject.group, context)):
                raise Unsupported(f"I can't play how {context.source} changes the way that a permanent enters")
            pattern = replace(pattern, subject=None, condition=Departing(pattern.subject))  # It is a spell as yet.
        if pattern.kind is Kind.DAMAGE and pattern.source is not None:
            pattern = replace(pattern, source=all_of(*map(_with_its_permanent, conjuncts(pattern.source))))
        node = replace(node, pattern=pattern)
    if isinstance(node, Replace) and isinstance(how := node.how, Redirect):
        node = replace(node, how=how if _is_about_event(how.to) else Redirect(_pinned(how.to, context)))
    if isinstance(node, Replace) and isinstance(how := node.how, Shield):
        node = replace(node, how=replace(how, redirect=how.redirect and _pinned(how.redirect, context)))
    if isinstance(node, Replace) and (uses is not None or isinstance(node.how, Shield)):
        return _shields(node, context, uses)
    return [InForce(node, context, 0, uses=uses)]


def _with_its_permanent(test: Filter) -> Filter:
    return Among(Onward(test.group)) if isinstance(test, Among) else test


def _is_about_event(selector: Selector) -> bool:
    return any(isinstance(part, EventRole) for part in walk(selector))


def _shields(node: Replace, context: Context, uses: int | None) -> list[InForce]:
    """Each thing named has a shield of its own (615.11, 701.19a)."""
    subject, made = node.pattern.subject, []
    for each in select(subject.group, context) if isinstance(subject, Among) else (None,):
        pattern = node.pattern if each is None else replace(node.pattern, subject=Among(_named((each,), context)))
        if isinstance(node.how, Shield):
            uses = max(amount(node.how.amount, context.but(candidate=each)), 0)
        made.append(InForce(replace(node, pattern=pattern), context, 0, uses=uses))
    return made


def _with_names_pinned(parent: NodeType, context: Context) -> NodeType:
    def pin(part: Node) -> Node:
        if isinstance(part, Condition):
            return part
        if isinstance(part, Among):
            described = any(isinstance(each, Each | Candidate | You) for each in walk(part.group, Filter))
            return part if described else Among(_pinned(part.group, context))
        return _with_names_pinned(part, context)

    return map_children(parent, pin)


def _pinned(selector: Selector, context: Context) -> Selector:
    """A selector for the very things that this one picks out now."""
    things = tuple(select(selector, context))
    followed = [obj for obj in present(_named(things, context), context) if obj not in things]
    return _named((*followed, *things), context)


@SELECTORS.of(Onward)
def _onward(selector: Onward, context: Context) -> list[Entity]:
    spells = select(selector.spells, context)
    became = (each.successor for each in spells if isinstance(each, GameObject) and each.zone is Zone.STACK)
    return [*spells, *(each for each in became if each is not None and each.zone is Zone.BATTLEFIELD)]


def _named(things: tuple[Entity, ...], context: Context) -> Ref:
    name = f"pinned {context.game.tick()}"
    context.bindings[name] = Outcome(True, things)
    return Ref(name)


def expire(game: Game, moment: str) -> None:
    """End the effects that last until "end of turn", "end of combat" or "turn begins"."""
    if ended := [force for force in game.effects if _ends(force, moment)]:
        game.effects = [force for force in game.effects if force not in ended]
        rule = {"end of turn": "514.2", "end of combat": "511.2"}.get(moment, "611.2a")
        sources = dict.fromkeys(force.context.source for force in ended)
        affected = (obj for force in ended for obj in force.affected or ())
        game.say(f"the effect of {listed(sources)} wears off", rule, about=(*sources, *affected))
        game.stale = True
        layers.refresh(game)


def _ends(force: InForce, moment: str) -> bool:
    duration, game = force.duration, force.context.game
    if isinstance(duration, UntilNextTurn):
        if game.turn == force.turn or moment != ("end of turn" if duration.through else "turn begins"):
            return False
        players = (each for each in select(duration.player, force.context) if isinstance(each, Player))
        return any(game.in_turn_order(player)[:1] == [game.active] for player in players)  # Also by 800.4m.
    if moment == "end of turn":
        return isinstance(duration, UntilEndOfTurn | UntilEndOfCombat)
    return moment == "end of combat" and isinstance(duration, UntilEndOfCombat)


@CONDITIONS.of(InALaterTurn)
def _in_a_later_turn(condition: InALaterTurn, context: Context) -> bool:
    return all(
        force.turn < context.game.turn for force in context.game.effects if force.context.bindings is context.bindings
    )
