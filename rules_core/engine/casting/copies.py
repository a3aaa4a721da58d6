"""Copying spells, abilities and cards (707.10, 707.12), and changing targets (115.7)."""

from dataclasses import replace

from rules_core.engine import layers, pipeline, resolution, targeting, zones
from rules_core.engine.choices import choose_one, choose_order, choose_some, confirm
from rules_core.engine.dispatch import EFFECTS, amount, present, select
from rules_core.engine.effects import acting
from rules_core.engine.state import Context, Entity, Event, GameObject, Outcome, Player
from rules_core.engine.trace import Weight, listed
from rules_core.errors import Unsupported
from rules_core.model.casting import ChangeTargets, Copy
from rules_core.model.events import Kind
from rules_core.model.node import Filter
from rules_core.model.selectors import Each
from rules_core.model.terms import Zone


@EFFECTS.of(Copy)
def _copy(node: Copy, context: Context) -> Outcome:
    """A spell that has left the stack is copied from its last known information."""
    made = []
    for view in context.each_actor():
        for original in select(node.originals, view):
            assert isinstance(original, GameObject)
            if node.exceptions and original.zone is not Zone.STACK:
                raise Unsupported(f"I can't copy the card {original} with exceptions")
            if node.spread is not None:
                aims = _other_aims(original, node.spread, view)
                made += [_copy_spell(node, original, view, aim) for aim in aims]
                for _ in range(acting.amended_count(view, "copy", len(aims), original) - len(aims)):
                    made.append(_copy_spell(replace(node, new_targets=True), original, view))
                continue
            count, on_stack = amount(node.count, view), original.zone is Zone.STACK and original.context is not None
            for at in range(acting.amended_count(view, "copy", count, original) if on_stack else count):
                view.game.budget.spend()
                how = node if at < count else replace(node, new_targets=True)
                made.append(_copy_spell(how, original, view) if on_stack else _copy_card(original, view))
    return Outcome(bool(made), tuple(made), len(made))


def _other_aims(original: GameObject, test: Filter, context: Context) -> tuple[Entity, ...]:
    """What else every one of the spell's targets could be, in the order that the copies go on the stack."""
    announced = original.context
    assert announced is not None
    slots = targeting.targets_in(announced, resolution.instructions(original))
    aims = [each for each in select(Each(test), context) if each not in _targets(original)]
    for target in (each for each in slots if announced.targets.get(each.slot)):
        legal = targeting.candidates(target, announced)
        aims = [each for each in aims if each in legal]
    return choose_order(context.game, context.actor, "order", "the order of the copies", aims)


def _copy_card(card: GameObject, context: Context) -> GameObject:
    while card.successor is not None and card.moved_by is context.root:
        card = card.successor
    game = context.game
    copy = game.new_object(card.card, context.actor, Zone.EXILE if card.zone is Zone.BATTLEFIELD else card.zone)
    copy.is_copy = True
    zones.place(game, copy)
    game.say(f"{context.actor.does('copy')} the card {card}", "707.12", about=(card, copy))
    pipeline.perform(game, [Event(Kind.ACTION, card, context.actor, label="copy a card", cause=context, result=copy)])
    return copy


def _copy_spell(node: Copy, original: GameObject, context: Context, aim: Entity | None = None) -> GameObject:
    """The copy has the choices made for the original, but it wasn't cast and no mana was spent on it."""
    game, player, announced = context.game, context.actor, original.context
    assert announced is not None
    copy = game.new_object(original.card, player, Zone.STACK)
    copy.is_copy, copy.ability, copy.face, copy.face_down = True, original.ability, original.face, original.face_down
    copy.printed = copy.traits = layers.copy_values(original, node.exceptions, context)
    copy.context = replace(
        announced,
        source=announced.source if original.ability else copy,
        controller=player,
        on_stack=copy,
        targets={slot: (aim,) if aim and old else old for slot, old in announced.targets.items()},
        illegal_targets=frozenset(),
        bindings=dict(announced.bindings),
        mana_spent=(),
        cast_from=None,
    )
    zones.place(game, copy)
    layers.refresh(game)
    game.say(f"{player.does('copy')} {original}; the copy isn't cast", "707.10", about=(original, copy))
    if node.new_targets:
        _offer_new_targets(copy, player)
    targeting.declare(copy.context, _targets(copy))
    if original.ability is None:
        pipeline.perform(game, [Event(Kind.COPY_SPELL, copy, player, original, cause=context)])
    return copy


def _targets(obj: GameObject) -> list[Entity]:
    assert obj.context is not None
    slots = targeting.targets_in(obj.context, resolution.instructions(obj))
    return [entity for target in slots for entity in obj.context.targets.get(target.slot, ())]


def _offer_new_targets(obj: GameObject, player: Player) -> None:
    context = obj.context
    assert context is not None
    slots = targeting.targets_in(context, resolution.instructions(obj))
    offers = [each for target in slots for each in targeting.candidates(target, context)]
    if _targets(obj) and confirm(context.game, player, f"whether to choose new targets for {obj}", offers, context):
        _choose_new_targets(obj, player)


def _choose_new_targets(obj: GameObject, player: Player) -> None:
    """Any target may be left as it is, even an illegal one; their number can't change (707.10c, 115.7d)."""
    context = obj.context
    assert context is not None
    game, slots = context.game, targeting.targets_in(context, resolution.instructions(obj))
    for target in slots:
        old = context.targets.get(target.slot, ())
        options = list(dict.fromkeys((*targeting.candidates(target, context), *old)))
        prompt = f"the new target of {obj}"
        context.targets[target.slot] = choose_some(game, player, "targets", prompt, options, len(old), len(old))


def _change_one_target(obj: GameObject, player: Player, allowed: "list[Entity] | None") -> None:
    """It changes only to another legal target (115.7a)."""
    context = obj.context
    assert context is not None
    changes = [
        (target.slot, old, others)
        for target in targeting.targets_in(context, resolution.instructions(obj))
        for old in context.targets.get(target.slot, ())
        if (others := [e for e in targeting.candidates(target, context) if e not in context.targets[target.slot]])
        if allowed is None or (others := [each for each in others if each in allowed])
    ]
    if not changes:
        context.game.say(f"{obj} has no other legal target to change to", "115.7a", about=(obj,), weight=Weight.KEY)
        return
    current = list(dict.fromkeys(old for _, old, _ in changes))
    taken = current[0]
    if len(current) > 1:
        taken = choose_one(context.game, player, "picks", "the target to change", current)
    slot, old, others = next(change for change in changes if change[1] is taken)
    new = choose_one(context.game, player, "targets", f"the new target of {obj}", others)
    context.targets[slot] = tuple(new if each is old else each for each in context.targets[slot])


@EFFECTS.of(ChangeTargets)
def _change_targets(node: ChangeTargets, context: Context) -> Outcome:
    changed = []
    for obj in present(node.spells, context):
        if obj.zone is not Zone.STACK or obj.context is None:
            continue
        before = _targets(obj)
        if node.optional:
            _choose_new_targets(obj, context.actor)
        else:
            _change_one_target(obj, context.actor, None if node.to is None else [*select(node.to, context)])
        if new := [entity for entity in _targets(obj) if entity not in before]:
            context.game.say(f"{context.source} points {obj} at {listed(new)}", "115.7", about=(obj, *new))
            targeting.declare(obj.context, new)
            changed.append(obj)
    return Outcome(bool(changed), tuple(changed))
