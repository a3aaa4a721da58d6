"""The abilities in the story that could have brought something about, and what kept each from doing so."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.engine import resolution
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Game, GameObject, Player
from rules_core.engine.trace import Note, Weight, place_of
from rules_core.engine.witness import Witness
from rules_core.engine.witness.abilities import awaited_by, ever_had
from rules_core.engine.witness.failures import is_described, is_worded
from rules_core.engine.witness.records import Aimless, Followed, Miss, Offer
from rules_core.model.abilities import Ability, SpellAbility, Static, Triggered
from rules_core.model.actions import ChooseFrom
from rules_core.model.casting import PlayNow
from rules_core.model.conditions import Did, Negated
from rules_core.model.continuous import Replace
from rules_core.model.effects import GainLife
from rules_core.model.events import Kind
from rules_core.model.filters import Jointly
from rules_core.model.flow import ForEach, If, May, OnlyIf, Unless, Where
from rules_core.model.library import Dig, Search
from rules_core.model.node import Effect, Filter, Node, walk
from rules_core.model.selectors import Chosen, Ref, Target
from rules_core.model.terms import Step, Zone
from rules_core.scenario.explain import NOTHING_TO_TARGET
from rules_core.scenario.reasons.sought import Means, Test, events_of

_NEVER_RESOLVES = frozenset({"608.2b", "608.2a", "603.3d", "701.6a", "800.4d"})
_MISSING = ((Target, ("can't target", "115.1")), (Chosen, ("can't pick", "608.2d")), (Dig, ("passes over", "608.2c")))
_UNAFFECTED = ("doesn't affect", "608.2c")
_IMPOSSIBLE = "118.3"
_WRONG_TYPE = re.compile(r"isn't an? (land|creature|artifact|enchantment|planeswalker)$")
_BEGINNINGS, _RESOLVING = (Kind.TRIGGER, Kind.CAST), Triggered | SpellAbility
_DECLINING = " not to "


class Cause(NamedTuple):
    """An ability, or the effect that a resolved one left behind."""

    node: Node
    context: Context

    @property
    def source(self) -> GameObject:
        return self.context.source


def witness_of(game: Game) -> Witness:
    assert game.witness is not None
    return game.witness


def has(node: Node, means: Means) -> bool:
    return any(map(means, parts_of(node)))


@by_identity
def parts_of(node: Node) -> tuple[Node, ...]:
    return tuple(walk(node))


def abilities(game: Game) -> list[Cause]:
    """Every ability of every card and token in the story, as the latest object that had it."""
    departed = (event.subject for event in reversed(game.history) if event.kind is Kind.MOVE and event.origin)
    found: dict[tuple[int, int], Cause] = {}
    for obj in (*witness_of(game).objects(in_libraries=True), *departed):
        for ability in ever_had(obj) if isinstance(obj, GameObject) else ():
            assert isinstance(obj, GameObject)
            if (key := (obj.identity, id(ability))) not in found:
                found[key] = Cause(ability, Context(game, obj, obj.controller, ability))
    return list(found.values())


def is_pending(game: Game, means: Means) -> bool:
    """Whether it may yet happen: play stopped before the time of a delayed ability, or of one later this turn."""
    waiting = (force.node for force in game.effects if isinstance(force.node, Triggered) and force.uses != 0)
    if any(each.events[0].kind is Kind.BEGIN_STEP and has(each, means) for each in waiting if each.events):
        return True
    later = [step for step in (Step.END_COMBAT, Step.END) if step in game.steps_left]
    timed = (force.node for force in game.forces.get((Triggered, Kind.BEGIN_STEP), ()))
    return any(each.events[0].label in later and has(each, means) for each in timed)


def has_triggered(cause: Cause, game: Game) -> bool:
    triggered = (event.detail for event in events_of(game) if event.kind is Kind.TRIGGER)
    return any(each.ability == cause.node and each.source.identity == cause.source.identity for each in triggered)


def nearest_miss(cause: Cause, game: Game, subject: Test | None = None) -> Miss | None:
    """The event that came closest to setting it off. A replacement effect's must concern the `subject`."""
    node = cause.node.effect if isinstance(cause.node, Static) else cause.node
    misses = [
        miss
        for miss in witness_of(game).records(Miss)
        if miss.node == node and miss.source.identity == cause.source.identity and miss.notes
        if not _is_another_time(miss, game) and not is_own_casting(miss)
        if has_appeared(miss.source, game) or _functions(cause, miss.source)
        if subject is None or not isinstance(node, Replace) or any(map(subject, _parties(miss)))
    ]
    return min(
        reversed(misses),
        key=lambda miss: (
            miss.distance,
            all(each.kind is not miss.event.kind for each in awaited_by(node)),
            miss.event.subject is not miss.source,
        ),
        default=None,
    )


def _is_another_time(miss: Miss, game: Game) -> bool:
    """That it was the wrong player's step is no reason, unless that very step is asked about: theirs is yet to come."""
    event = miss.event
    other = (event.turn, event.label) != (game.turn, game.step)
    return event.kind is Kind.BEGIN_STEP and (miss.distance > 1 or (miss.distance > 0 and other))


def is_own_casting(miss: Miss) -> bool:
    """That a card isn't itself the kind of spell or permanent that it waits for says nothing about any other."""
    event, own = miss.event, miss.source.identity
    cast = event.kind is Kind.CAST and isinstance(miss.node, Triggered)
    itself = isinstance(event.subject, GameObject) and event.subject.identity == own
    arrives = event.result is miss.source and event.destination is Zone.BATTLEFIELD and isinstance(miss.node, Triggered)
    wrong_type = arrives and any(_WRONG_TYPE.search(each.text) for each in miss.notes)
    return wrong_type or (cast and itself and miss.distance > 0)


def has_appeared(obj: GameObject, game: Game) -> bool:
    """A card that never leaves a hand or library has more likely been misplaced by the reader than been missed."""
    return obj.zone not in (Zone.HAND, Zone.LIBRARY) or has_moved(obj, game)


def has_moved(obj: GameObject, game: Game) -> bool:
    return obj.gone or any(event.result is obj for event in game.history)


def _functions(cause: Cause, source: GameObject) -> bool:
    return not isinstance(cause.node, Ability) or source.zone in cause.node.zones


def _parties(miss: Miss) -> Iterator[GameObject | Player]:
    return filter(None, (miss.event.subject, miss.event.result, miss.event.player))


def unresolved(game: Game, wanted: Means, permanent: Test | None = None) -> Iterator[Note]:
    """Where a spell or ability that would have done it, or have become the `permanent`, came to nothing."""
    for note in game.trace:
        if not _NEVER_RESOLVES.isdisjoint(note.rules) and not NOTHING_TO_TARGET.issuperset(note.rules):
            stacked = [each for each in note.about if isinstance(each, GameObject) and each.zone is Zone.STACK]
            dropped = any(isinstance(each, Ability) and has(each, wanted) for each in note.about)
            if dropped or any(
                has(resolution.instructions(each), wanted) or (permanent and permanent(each)) for each in stacked
            ):
                yield note
    yield from _cut_short(game, wanted)


def _cut_short(game: Game, wanted: Means) -> Iterator[Note]:
    """The turn was ended while it waited to resolve."""
    ended = [note for note in game.trace if "724.1" in note.rules][:1]
    begun = (e.detail if e.kind is Kind.TRIGGER else e.cause for e in game.history if ended and e.kind in _BEGINNINGS)
    for context in filter(None, begun):
        followed = any(step.context.root is context.root for step in witness_of(game).records(Followed))
        parts = (context.ability,) if context.ability else context.source.traits.abilities
        if not followed and any(has(each, wanted) for each in parts if isinstance(each, _RESOLVING)):
            yield from ended


def not_on_offer(game: Game, means: Means, wanted: Test) -> Iterator[Note]:
    """Why a replacement effect's controller couldn't pick the object for it."""
    for offer in witness_of(game).records(Offer):
        for obj, failure in offer.passed_over.items() if has(offer.how, means) else ():
            if wanted(obj) and (obj.gone or not failure.misplaced or obj.zone is Zone.EXILE):
                name = offer.source.card.name
                text = f"the choice for {name} is made before it enters, and at that moment {failure.text}"
                yield offer.at._replace(text=text, rules=("614.12a", *failure.rules), about=(offer.source, obj))


def untargetable(game: Game, means: Means, subject: Test, *, aimed: bool = False) -> Iterator[Note]:
    """Why it couldn't be the target of a triggered ability that had none. If `aimed`, however unfit it is."""
    for aimless in witness_of(game).records(Aimless):
        for obj, failure in aimless.passed_over.items() if has(aimless.effect, means) else ():
            near = failure.distance == 1 and not failure.misplaced and obj is not aimless.source
            if subject(obj) and (near or (aimed and (obj is aimless.source or has_moved(obj, game)))):
                text = f"{aimless.source}'s ability can't target {obj}: {failure.about(obj)}"
                yield aimless.at._replace(text=text, rules=(*failure.rules, "603.3d"), about=(aimless.source, obj))


def fell_short(game: Game, means: Means, subject: Test | None, player: Test | None) -> Iterator[Note]:
    """Why each instruction that was reached, and that could have done it, didn't."""
    for step in witness_of(game).records(Followed):
        effect = step.effect
        if step.paying:
            continue
        if subject and has(effect, means) and has(effect, lambda part: isinstance(part, Ref)):
            yield from _never_picked(step, subject)
        if isinstance(effect, If | OnlyIf | May | Unless):
            yield from _skipped(step, means, subject) if has(effect, means) else ()
        elif has(effect, means):
            yield from _passed_over(step, subject) if subject else ()
            if _is_direct(effect, means):
                yield from _in_vain(step, subject, player)
            elif isinstance(effect, Where) and step.number is not None and step.number[0] <= 0:
                yield worked_out(step, step.number[1])
            elif isinstance(effect, ForEach) and not step.events:
                yield from _obstacles_before(step)


def branches_not_taken(game: Game, means: Means) -> Iterator[Note]:
    """Why it didn't happen more often than it did."""
    for step in witness_of(game).records(Followed):
        if isinstance(step.effect, If | OnlyIf) and not step.events:
            yield from (note for note in _skipped(step, means, None) if is_worded(note.text))


def _is_direct(effect: Node, means: Means) -> bool:
    return any(map(means, walk(effect, skip=(Effect, Ability))))


def _said(step: Followed, text: str, *rules: str, about: tuple[object, ...] = ()) -> Note:
    return step.at._replace(text=text, rules=rules, about=(step.context.source, *about))


def _name(context: Context) -> str:
    return str(context.on_stack or context.source)


def _skipped(step: Followed, means: Means, subject: Test | None) -> Iterator[Note]:
    effect = step.effect
    if isinstance(effect, May) and (refusals := [note for note in step.notes if _IMPOSSIBLE in note.rules]):
        found = [*(_passed_over(step, subject) if subject else ()), *_nothing_to_act_on(step, subject)]
        yield from found or (() if has(effect, lambda part: isinstance(part, Chosen | PlayNow)) else refusals)
    elif isinstance(effect, May | Unless) and not step.outcome.done and has(effect.effect, means):
        yield from [note for note in step.notes if is_a_choice(note) and _is_passed_up(note, effect)][:1]
    elif isinstance(effect, If | OnlyIf) and step.branch is not None:
        held, why = step.branch
        passed_by = effect.otherwise if held else effect.then
        if passed_by is None or not has(passed_by, means):
            return
        if has(effect.condition, lambda part: isinstance(part, Did)):
            yield from () if held else _not_done(step, wants_it_done=not isinstance(effect.condition, Negated))
        elif isinstance(effect, OnlyIf) and effect.instead and not held:
            yield from (note for note in step.notes if "614.15" in note.rules)
        else:
            rule = "614.15" if isinstance(effect, OnlyIf) and effect.instead else "608.2c"
            text = f"that part of {_name(step.context)} doesn't apply: as it resolves, {why.text}"
            yield _said(step, text, *why.rules, rule)


def is_a_choice(note: Note) -> bool:
    """Whether it tells of a player's taking or declining an option."""
    return "608.2d" in note.rules and _IMPOSSIBLE not in note.rules and note.weight is Weight.NORMAL


def _is_passed_up(choice: Note, offer: May | Unless) -> bool:
    """That a player takes an option is no reason for its coming to nothing."""
    return isinstance(offer, Unless) or _DECLINING in choice.text


def _said_before(step: Followed) -> list[Note]:
    """The steps of the same resolution, so far."""
    own = [each for each in witness_of(step.context.game).records(Followed) if each.context.root is step.context.root]
    return [note for each in own if each.at.place < step.at.place for note in each.notes]


def _obstacles_before(step: Followed) -> list[Note]:
    return [note for note in _said_before(step) if note.weight is Weight.KEY or _IMPOSSIBLE in note.rules]


def _not_done(step: Followed, *, wants_it_done: bool) -> Iterator[Note]:
    """ "If you do" or "if you don't" fails, by a player's choice or because the instruction couldn't be followed."""
    obstacles, choices = _obstacles_before(step), [note for note in _said_before(step) if is_a_choice(note)]
    if choices and not obstacles:
        yield from choices[-1:] * ((_DECLINING in choices[-1].text) is wants_it_done)
    else:
        yield from obstacles
        yield _said(step, f"the first part of {_name(step.context)} wasn't done, so the rest doesn't happen", "118.12")


def _passed_over(step: Followed, subject: Test) -> Iterator[Note]:
    """One that stays where the reader puts cards by default is more likely misplaced than missed by the effect."""
    game = step.context.game
    own = [step.effect, *walk(step.effect, skip=Filter)]
    verb, rule = next((words for kind, words in _MISSING if any(isinstance(p, kind) for p in own)), _UNAFFECTED)
    for obj, failure in step.passed_over.items():
        moved = has_moved(obj, game) or obj.zone in (Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)
        if any(obj in targets for targets in step.context.targets.values()) and verb == "can't target":
            continue  # It fits another of the targets.
        if isinstance(step.effect, Search) and obj.zone not in step.effect.zones:
            continue
        if any(obj.attached_to in targets for targets in step.context.targets.values()):
            continue  # The question is about what becomes of it along with its host.
        if obj.zone is Zone.STACK and failure.misplaced:
            continue  # It is only on its way.
        if obj is step.context.source and verb == "can't target" and failure.distance == 1:
            continue  # Nobody expects it to aim at itself.
        if obj.zone is Zone.LIBRARY and is_described(obj, game):
            continue  # It stands for whatever is there to be found.
        if (
            subject(obj)
            and failure.distance <= 2
            and (not failure.misplaced or (moved and failure.distance == 1))
            and obj is not step.context.on_stack
        ):
            why = f"at that moment it is {place_of(obj)}" if failure.misplaced else failure.about(obj)
            text = f"{_name(step.context)} {verb} {obj}: {why}"
            yield _said(step, text, *failure.rules, rule, about=(obj,))


def _never_picked(step: Followed, subject: Test) -> Iterator[Note]:
    """It acts on what an earlier instruction has picked out."""
    for earlier in witness_of(step.context.game).records(Followed):
        same = earlier.context.root is step.context.root and earlier.at.place <= step.at.place
        if same and isinstance(earlier.effect, ChooseFrom | Dig):
            yield from _passed_over(earlier, subject)


def _in_vain(step: Followed, subject: Test | None, player: Test | None) -> Iterator[Note]:
    context = step.context
    obstacles = [note for note in step.notes if not step.outcome.done and _is_obstacle(note, context, subject)]
    yield from obstacles
    joint = next((part for part in walk(step.effect) if isinstance(part, Jointly)), None)
    if joint is not None and subject is not None and step.outcome.entities:
        alike = f"different {joint.quality}s" if joint.how == "different" else f"a {joint.quality} in common"
        text = f"what is picked for {_name(context)} must have {alike}"
        yield _said(step, text, *["305.6"] * ("land" in joint.quality), "608.2d")
    if player is not None and not any(map(player, context.actors or (context.controller,))):
        in_turn = any(each.kind is Kind.BEGIN_STEP and each.player is context.actor for each in context.events)
        if context.actors and in_turn:
            return  # The other player's step is yet to come.
        if context.actors or context.source.owner is not context.controller:
            rule = "608.2c" if context.actors else "109.5"
            yield _said(step, f"{_name(context)} does that for {context.actor}", rule, about=(context.actor,))
    elif not step.events and not obstacles:
        yield from _nothing_to_act_on(step, subject)


def _is_obstacle(note: Note, context: Context, subject: Test | None) -> bool:
    """A key step or a refusal that isn't about some other object."""
    objects = [each for each in note.about if isinstance(each, GameObject)]
    relevant = subject is None or any(map(subject, objects)) or all(each is context.source for each in objects)
    return relevant and (note.weight is Weight.KEY or "101.2" in note.rules)


def _nothing_to_act_on(step: Followed, subject: Test | None) -> Iterator[Note]:
    for obj in (obj for obj in step.lost if subject is not None and subject(obj)):
        text = f"{obj} has changed zones since, so it is a new object that {_name(step.context)} can't find"
        delayed = step.context.ability is not None and step.context.origin is not None
        yield _said(step, text, *["603.7c"] * delayed, "400.7", about=(obj,))
    if step.number is not None and step.number[0] <= 0:
        vague = not is_worded(step.number[1])
        yield from _obstacles_before(step) if vague else ()
        yield worked_out(step, step.number[1])
        yield from [_said(step, "gaining 0 life isn't gaining life", "119.9")] * isinstance(step.effect, GainLife)


def worked_out(step: Followed, how: str) -> Note:
    source = step.context.source
    left = source.gone and source.zone is Zone.BATTLEFIELD and str(source) in how
    when = f"as {step.context.on_stack} resolves" if step.context.on_stack else f"for {source}"
    text = f"{when}, {how}" + ", going by how it last existed" * left
    return _said(step, text, "608.2h", *["113.7a"] * left)
