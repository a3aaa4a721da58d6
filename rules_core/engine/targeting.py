"""Modes, targets and division (115, 601.2b to 601.2d), and checking targets again on resolution (608.2b)."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.engine import pipeline, prohibitions
from rules_core.engine.choices import Choice, choose_number, choose_some
from rules_core.engine.dispatch import AMOUNTS, FILTERS, amount, holds, matches, select
from rules_core.engine.evaluate.groups import chooser, joint_test
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Entity, Event, GameObject
from rules_core.engine.trace import Weight, listed
from rules_core.errors import Illegal, Unsupported
from rules_core.model.abilities import Ability, UnreadEffect
from rules_core.model.amounts import TimesPaid
from rules_core.model.casting import Divided, ResolvesRegardless, TargetCount
from rules_core.model.conditions import Compare, Negated
from rules_core.model.events import Kind
from rules_core.model.filters import WhenTargeted, any_of
from rules_core.model.flow import If, Modal, OnlyIf, Steps
from rules_core.model.node import Condition, Effect, Node, children, map_children, walk
from rules_core.model.selectors import Each, Target, Targeted

_REPEAT_OFFSET = 100  # Added to the slots of a mode each further time that it is chosen (700.2d).


@by_identity
def _kinds_in(effect: Node) -> frozenset[type]:
    return frozenset(type(part) for part in walk(effect, skip=Ability))


def announce(context: Context, effect: Effect) -> None:
    """Choose modes, targets and division for what is being put on the stack. Illegal if there is no legal choice."""
    choose_modes(context, effect)
    choose_targets(context, effect)


def modal_part(context: Context, effect: Effect) -> Modal | None:
    if Modal not in _kinds_in(effect):
        return None
    return next((part for part in _announced_parts(effect, context) if isinstance(part, Modal)), None)


def choose_modes(context: Context, effect: Effect, at_least: int = 0) -> None:
    """A mode with no legal targets can't be chosen (700.2a). The queue numbers modes from 1."""
    if UnreadEffect in _kinds_in(effect):
        text = next(part.text for part in walk(effect, skip=Ability) if isinstance(part, UnreadEffect))
        raise Unsupported(f"I can't read this text of {context.source}: “{text}”")
    if (modal := modal_part(context, effect)) is None:
        return
    game, player, prompt = context.game, context.controller, f"the mode for {context.source}"
    least, most = max(amount(modal.least, context), at_least), max(amount(modal.most, context), at_least)
    record = ("modes chosen", context.ability and context.ability.text, modal.fresh == "this turn" and game.turn)
    used = context.source.notes.get(record, ()) if modal.fresh else ()
    legal = [n for n, mode in enumerate(modal.modes, 1) if n not in used and _has_targets_enough(mode, context)]
    if len(legal) < (min(least, 1) if modal.repeats else least):
        reason = f"{context.source} doesn't have enough modes with legal targets"
        filters = [each.filter for each in _all_targets(modal)]
        raise Lacking(Lack.TARGET, reason, "700.2a", "601.2c", wanted=(any_of(*filters), context) if filters else None)
    options = legal * most if modal.repeats else legal
    valid = (lambda numbers: sum(modal.weights[n - 1] for n in numbers) <= most) if modal.weights else None
    who, kind = (None, "chance") if modal.at_random else (player, "modes")
    chosen = choose_some(game, who, kind, prompt, options, least, most, valid=valid, context=context)
    if modal.fresh:
        context.source.notes[record] = (*used, *chosen)
    context.modes = tuple(sorted(number - 1 for number in chosen))


def as_announced(context: Context, effect: Effect) -> Effect:
    """The effect with just its chosen modes, in the order printed (700.2)."""
    if (modal := modal_part(context, effect)) is None:
        return effect
    modes = context.modes
    chosen = Steps(tuple(shifted(modal.modes[m], modes[:at].count(m) * _REPEAT_OFFSET) for at, m in enumerate(modes)))

    def substitute(part: Node) -> Node:
        return chosen if part is modal else part if isinstance(part, Ability) else map_children(part, substitute)

    result = substitute(effect)
    assert isinstance(result, Effect)
    return result


def shifted(mode: Effect, offset: int) -> Effect:
    """The effect with its target slots renumbered, to keep them apart from others of the same spell."""

    def shift(part: Node) -> Node:
        if isinstance(part, Ability):
            return part
        part = map_children(part, shift)
        return replace(part, slot=part.slot + offset) if isinstance(part, Target | Targeted) else part

    return map_children(mode, shift) if offset else mode


def _announced_parts(part: Node, context: Context) -> Iterator[Node]:
    """Like `walk`, without the branches that depend on a cost that was or wasn't paid (601.2c)."""
    yield part
    if isinstance(part, If | OnlyIf) and _is_about_costs(part.condition):
        branch, other = (part.then, part.otherwise) if holds(part.condition, context) else (part.otherwise, part.then)
        if branch is not None:
            yield from _announced_parts(branch, context)
        if branch is not None and other is not None:  # "If it was kicked, destroy that creature instead."
            meant = [each.slot for each in walk(branch, Ability) if isinstance(each, Targeted)]
            yield from (each for each in walk(other, Ability) if isinstance(each, Target) and each.slot in meant)
        return
    for child in children(part):
        if not isinstance(child, Ability):
            yield from _announced_parts(child, context)


def _is_about_costs(condition: Condition) -> bool:
    if isinstance(condition, Negated):
        return _is_about_costs(condition.part)
    return isinstance(condition, Compare) and isinstance(condition.left, TimesPaid)


@by_identity
def _all_targets(effect: Node) -> list[Target]:
    return _by_slot(walk(effect, skip=Ability))


def _by_slot(parts: Iterator[Node]) -> list[Target]:
    found = {part.slot: part for part in parts if isinstance(part, Target)}
    return [found[slot] for slot in sorted(found)]


def targets_in(context: Context, effect: Effect) -> list[Target]:
    """Each instance of the word "target" that applies, given the modes chosen and the costs paid."""
    kinds = _kinds_in(effect)
    if Target not in kinds:
        return []
    if Modal in kinds or TimesPaid in kinds:
        return _by_slot(_announced_parts(as_announced(context, effect), context))
    return _all_targets(effect)


def _targeting(context: Context, entity: Entity) -> Event:
    return Event(Kind.TARGET, entity, context.controller, context.on_stack or context.source, cause=context)


def candidates(target: Target, context: Context, refusals: list[Illegal] | None = None) -> list[Entity]:
    """The legal choices. A spell or ability can't target itself (115.5)."""
    found = []
    for entity in select(Each(target.filter), context):
        if entity is context.on_stack:
            continue
        if (refusal := prohibitions.refusal(context.game, _targeting(context, entity))) is None:
            found.append(entity)
        elif refusals is not None:
            refusals.append(refusal)
    return found


def _bounds(target: Target, context: Context, available: int) -> tuple[int, int]:
    if target.count is None:
        return target.least or 0, available
    most = max(amount(target.count, context), 0)
    return most if target.least is None else target.least, most


def _has_targets_enough(mode: Effect, context: Context) -> bool:
    # What a later target may be can depend on an earlier one, so only the first is looked at.
    return all(len(candidates(each, context)) >= _bounds(each, context, 0)[0] for each in _all_targets(mode)[:1])


def choose_targets(context: Context, effect: Effect) -> None:
    game = context.game
    wanted = targets_in(context, effect)
    if not wanted:
        return
    shares = _divisions(as_announced(context, effect), context) if Divided in _kinds_in(effect) else {}
    for target in wanted:
        refusals: list[Illegal] = []
        options = candidates(target, context, refusals)
        least, most = _bounds(target, context, len(options))
        if target.slot in shares:
            most = min(most, shares[target.slot])
            least = min(least, most)
        if len(options) < least:
            too_few = f"needs {least} different targets, and has only {len(options)} to choose from"
            none = "has no legal target" + (
                game.witness.wanting(target.filter) if game.witness and not refusals else ""
            )
            reason = f"{context.on_stack or context.source} {none if least == 1 else too_few}"
            if refusals:
                raise Illegal(f"{reason}: {refusals[0].reason}", *refusals[0].rules, "601.2c")
            raise Lacking(Lack.TARGET, reason, "601.2c", "115.1", wanted=(target.filter, context))
        for refusal in refusals:
            game.say(refusal.reason, *refusal.rules, about=(context.source,), weight=Weight.ROUTINE)
        prompt = f"the target of {context.on_stack or context.source}"
        player = chooser(target.filter, context.but(actors=()))
        valid = joint_test(target.filter, context)
        choice = Choice(
            game, player, "targets", prompt, options, least, min(most, len(options)), valid, context=context
        )
        choice.wanted = target
        chosen = game.director.decide(choice)
        context.targets[target.slot] = chosen
        if target.slot in shares:
            context.division[target.slot] = _divide(context, shares[target.slot], chosen)
    declare(context, [entity for target in wanted for entity in context.targets[target.slot]])


def declare(context: Context, targets: list[Entity]) -> None:
    """They become targets of the spell or ability, each once however many times it was chosen."""
    if distinct := list(dict.fromkeys(targets)):
        text = f"{context.on_stack or context.source} targets {listed(distinct)}"
        context.game.say(text, "601.2c", about=(context.source, *distinct))
        pipeline.perform(context.game, [_targeting(context, entity) for entity in distinct])


def _divisions(effect: Effect, context: Context) -> dict[int, int]:
    """The amount to divide, by the slot of the last target in the innermost instruction that holds both."""
    found = {}
    for part in _announced_parts(effect, context):
        if isinstance(part, Effect) and not any(isinstance(child, Effect) for child in children(part)):
            inside = list(walk(part, skip=Ability))
            slots = [each.slot for each in inside if isinstance(each, Target | Targeted)]
            for share in (each for each in inside if isinstance(each, Divided) and slots):
                found[slots[-1]] = max(amount(share.total, context), 0)
    return found


def _divide(context: Context, left: int, targets: tuple[Entity, ...]) -> tuple[int, ...]:
    """Each target gets at least one (601.2d)."""
    shares = []
    for at, target in enumerate(targets):
        after = len(targets) - at - 1
        prompt = f"how much of it goes to {target}"
        shares.append(choose_number(context.game, context.controller, prompt, 1 if after else left, left - after))
        left -= shares[-1]
    return tuple(shares)


@AMOUNTS.of(Divided)
def _share(divided: Divided, context: Context) -> int:
    for slot, shares in context.division.items():
        if context.candidate in context.targets[slot]:
            return shares[context.targets[slot].index(context.candidate)]
    return 0


@FILTERS.of(WhenTargeted)
def _when_targeted(test: WhenTargeted, entity: Entity, context: Context) -> bool:
    return any(entity in chosen for chosen in context.targets.values()) or matches(test.test, entity, context)


@AMOUNTS.of(TargetCount)
def _target_count(count: TargetCount, context: Context) -> int:
    return sum(matches(count.filter, entity, context) for chosen in context.targets.values() for entity in chosen)


def recheck(context: Context, effect: Effect) -> bool:
    """Note which targets have become illegal. False if it has targets and all of them are (608.2b)."""
    illegal, count = [], 0
    for target in targets_in(context, effect):
        for entity in context.targets.get(target.slot, ()):
            count += 1
            if problem := _why_illegal(target, entity, context):
                illegal.append((target.slot, entity))
                about = (entity, context.source)
                context.game.say(problem.reason, "608.2b", *problem.rules, about=about, weight=Weight.KEY)
    context.illegal_targets = frozenset(illegal)
    return not count or len(illegal) < count or ResolvesRegardless in _kinds_in(effect)


def _why_illegal(target: Target, entity: Entity, context: Context) -> Illegal | None:
    lead = f"{entity} is no longer a legal target of {context.on_stack or context.source}"
    if not isinstance(entity, GameObject):
        if entity.lost:
            return Illegal(f"{lead}, having left the game")
    elif entity.gone:
        return Illegal(f"{lead}: it has changed zones, and whatever it became is a new object", "400.7")
    elif entity.phased_out:
        return Illegal(f"{lead}: it has phased out", "702.26b")
    if not matches(target.filter, entity, context):
        why = (witness := context.game.witness) and witness.why_unfit(target.filter, entity, context)
        return Illegal(f"{lead}: by now {why}" if why else f"{lead}: it doesn't fit the description any more")
    if refusal := prohibitions.refusal(context.game, _targeting(context, entity)):
        return Illegal(f"{lead}: {refusal.reason}", *refusal.rules)
    return None
