"""Why an event didn't happen: it was stopped, its cause came to nothing, or something else happened instead."""

from collections.abc import Iterator

from rules_core.engine import prohibitions
from rules_core.engine.events.moves import HELD
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Note, Weight, place_of
from rules_core.engine.witness import lookalikes
from rules_core.engine.witness.abilities import awaited_by, called
from rules_core.engine.witness.failures import is_baseless, is_worded
from rules_core.engine.witness.lookalikes import DYING, ENTERING, LEAVING, implies
from rules_core.engine.witness.records import UNRELATED, Followed, Stopped
from rules_core.model.abilities import SpellAbility, Static, Triggered
from rules_core.model.continuous import Forbid, Modify, Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.selectors import THIS
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import causes, game_rules, misconceptions, non_events, reach, sought, traits
from rules_core.scenario.reasons.causes import Cause, has, witness_of
from rules_core.scenario.reasons.sought import Means, Sought, Test

_DEEPEST = 3  # How many causes of causes are looked into.
_LOOKS_IN_A_SEARCH = 200
_EXILING = EventPattern(Kind.MOVE, origin=ON_BATTLEFIELD, destination=(Zone.EXILE,))  # To a player, that kills too.
_PRESUMED = "doesn't name the target"
_OFFERED = (Kind.SACRIFICE, Kind.DRAW, Kind.GAIN_LIFE)
_SAID_LOOSELY = (Kind.DAMAGE, Kind.SACRIFICE)  # Of any loss of life, and of any loss of one's own permanent.


def why_not(event: Sought, game: Game, depth: int = 0, *, exactly: bool = False) -> list[Note]:
    """Empty if no reason is found. Unless `exactly`, that something else happened in its place is one."""
    if depth > _DEEPEST or causes.is_pending(game, event.means) or (not depth and _never_cast(event, game)):
        return []
    entering = event.subject if event.shape.destination == ON_BATTLEFIELD else None
    found = [*_stopped(event, game), *causes.unresolved(game, event.means, entering)]
    if not (event.subject and implies(event.shape, ENTERING) and _was_there(event.subject, game)):
        found += why_no_cause(game, event.means, event.subject, event.player, depth)
    found += _forbidden(event, game)
    found += reach.why_not(event, game)
    found += game_rules.why_not(event, game)
    found += () if found or depth else misconceptions.why_not(event, game)
    if event.subject is not None and Zone.BATTLEFIELD in event.shape.destination:
        found += _still_held(event.subject, game)
    for earlier in _prerequisites(event):
        if earlier.shape.kind is Kind.CREATE_TOKEN or not earlier.occurred(game):
            found += why_not(earlier, game, depth + 1, exactly=bool(found) or not event.shape.tags)
    if not found and not exactly and event.shape.kind not in _SAID_LOOSELY:
        return _instead(event, game)
    if not found and not depth and event.shape.kind is Kind.SACRIFICE and event.subject:
        to_hand = Sought(EventPattern(Kind.MOVE, origin=ON_BATTLEFIELD, destination=(Zone.HAND,)), event.subject)
        return _instead(event, game) if to_hand.occurred(game) else []
    found = [each for each in found if each not in _done_anyway(game)]
    presumed = [step.text for step in game.trace if _PRESUMED in step.text]
    found = [each for each in found if not is_baseless(each.text) and not _rests_on(presumed, each)]
    return list(dict.fromkeys([each for each in found if is_worded(each.text)] or found))


def _done_anyway(game: Game) -> list[Note]:
    """The steps about a keyword action that was replaced by more of the same."""
    done = {each.label for each in game.history if each.kind is Kind.ACTION}
    replaced = (each for each in witness_of(game).records(Stopped) if each.event.kind is Kind.ACTION)
    return [step for each in replaced if each.event.label in done for step in each.notes]


def _rests_on(presumed: list[str], reason: Note) -> bool:
    """A reason about sides is worthless where the side of a target has only been presumed."""
    doer, does_that, _ = reason.text.partition(" does that for ")
    if does_that and "109.5" not in reason.rules:
        return any(doer.removesuffix("'s ability") in each for each in presumed)
    return bool(presumed) and "109.5" in reason.rules and "601.2i" not in reason.rules


def _was_there(subject: Test, game: Game) -> bool:
    """If it is a permanent all along, the reader has put it there, and no rule kept it from entering."""
    moved = any(each.kind is Kind.MOVE and each.subject and subject(each.subject) for each in game.history)
    held = (card for player in game.players for card in (*player.hand, *player.graveyard))
    return not moved and any(map(subject, game.battlefield)) and not any(map(subject, (*held, *game.stack)))


def _never_cast(event: Sought, game: Game) -> bool:
    """Whether a spell that could have done it stays in a hand. No reason about anything else can then be trusted."""
    held = (card for player in game.players for card in player.hand if not causes.has_appeared(card, game))
    spells = [ability for card in held for ability in card.traits.abilities if isinstance(ability, SpellAbility)]
    return any(has(spell, event.means) for spell in spells) or (
        bool(spells) and any(_never_cast(earlier, game) for earlier in _prerequisites(event))
    )


def why_no_cause(game: Game, means: Means, subject: Test | None, player: Test | None, depth: int = 0) -> list[Note]:
    """Why the abilities that could have done it didn't: they weren't set off, or their instructions fell short."""
    found = [
        *causes.fell_short(game, means, subject, player),
        *(causes.untargetable(game, means, subject) if subject else ()),
    ]
    lasting = [Cause(force.node, force.context) for force in game.effects]
    for cause in (*causes.abilities(game), *lasting):
        node = cause.node.effect if isinstance(cause.node, Static) else cause.node
        if awaited_by(node) and _could(cause, means, subject) and not causes.has_triggered(cause, game):
            found += why_not_set_off(cause, game, subject or player, depth)
        elif isinstance(node, Modify) and subject and not depth and has(node, means):
            found += _not_granted(cause, subject, game)
    return found


def _not_granted(cause: Cause, subject: Test, game: Game) -> Iterator[Note]:
    """The ability that would have done it goes to other permanents."""
    left = [each.subject for each in game.history if each.origin is Zone.BATTLEFIELD]
    for old in (each for each in left if isinstance(each, GameObject) and each.successor is cause.source):
        cause = Cause(cause.node, cause.context.but(source=old, controller=old.controller))  # As it was before it left.
    for obj in (each for each in left if isinstance(each, GameObject) and subject(each) and each is not cause.source):
        yield from (each for each in traits.static_misses(cause, obj, game) if "at that moment" not in each.text)


def _could(cause: Cause, means: Means, subject: Test | None) -> bool:
    """An instruction that acts on its own source can't be what would have done it to something else."""
    elsewhere = subject is not None and not subject(cause.source)
    parts = (part for part in causes.parts_of(cause.node) if means(part))
    return any(
        not (elsewhere and THIS in (getattr(part, "holders", None), getattr(part, "objects", None))) for part in parts
    )


def why_not_set_off(cause: Cause, game: Game, subject: Test | None = None, depth: int = 0) -> list[Note]:
    """Why a triggered ability didn't trigger, or a replacement effect didn't apply."""
    game.budget.effort.spend(_LOOKS_IN_A_SEARCH + len(game.battlefield) + len(game.history))
    miss = causes.nearest_miss(cause, game, subject)
    if miss is not None and miss.distance == 0 and depth and not any(each.weight for each in miss.notes):
        return []  # Nobody expects it to trigger, so that says nothing of any other way.
    if miss is not None and miss.distance == 0:
        return list(miss.notes)
    node = cause.node.effect if isinstance(cause.node, Static) else cause.node
    awaited = [sought.of_pattern(pattern, cause.context) for pattern in awaited_by(node)]
    if isinstance(node, Replace) and subject is not None and any(map(subject, witness_of(game).objects())):
        awaited = [each.only(subject) if each.shape.kind is Kind.MOVE else each for each in awaited]
    found = [
        each
        for event in awaited
        if isinstance(node, Replace) or not event.occurred(game)
        for each in (_stopped(event, game) if miss else why_not(event, game, depth + 1))
    ]
    if found and not miss and not depth and isinstance(node, Triggered) and not any("trigger" in n.text for n in found):
        text = f"so {called(cause.source, node, cause.context.ability)} doesn't trigger"
        found.append(note(game, text, "603.2", about=(cause.source,)))
    if miss or found or not isinstance(node, Triggered):
        return [*found, *(miss.notes if miss else ())]
    return [each for event in awaited for each in non_events.why_not(cause, event, game)]


def _stopped(event: Sought, game: Game) -> Iterator[Note]:
    for proposed, notes, *_ in witness_of(game).records(Stopped):
        if event.fits(proposed):
            yield from notes
            if not notes and proposed.kind is Kind.GAIN_LIFE and not proposed.amount:
                yield note(game, "gaining 0 life isn't gaining life", "119.9")
            elif not notes and isinstance(proposed.source, GameObject) and proposed.kind is Kind.ATTACH:
                text = f"{proposed.source} is already attached to {proposed.subject}, so it doesn't become attached"
                yield from [note(game, text, "701.3b", "603.2e")] * (proposed.source.attached_to is proposed.subject)


def _forbidden(event: Sought, game: Game) -> Iterator[Note]:
    """What can't happen isn't offered as a choice, so it is never proposed and stopped."""
    kind = event.shape.kind
    for step in witness_of(game).records(Followed) if kind in _OFFERED and (Forbid, kind) in game.forces else ():
        if any(map(event.fits, step.events)) or not has(step.effect, event.means):
            continue
        for actor in step.context.actors or (step.context.actor,):
            own = [each for each in game.battlefield if each.controller is actor]
            for each in own if kind is Kind.SACRIFICE else [None]:
                proposal = Event(kind, each, actor, cause=step.context)
                if event.concerns(proposal) and (refusal := prohibitions.refusal(game, proposal)):
                    yield step.at._replace(text=refusal.reason, rules=refusal.rules, about=(each, actor))


def _prerequisites(event: Sought) -> Iterator[Sought]:
    """The events that would have led to it."""
    shape, kind = event.shape, event.shape.kind
    if kind is Kind.MOVE and shape.tags:
        yield from (
            Sought(EventPattern(Kind(tag)), _unmade(event, tag), event.player) for tag in sorted(shape.tags & set(Kind))
        )
    elif kind is Kind.MOVE and implies(DYING, shape):
        yield from (Sought(EventPattern(each), event.subject) for each in (Kind.DESTROY, Kind.SACRIFICE))
        yield from [Sought(_EXILING, event.subject)] * bool(shape.destination)
    if kind is Kind.MOVE and not shape.tags and not shape.origin and shape.destination == (Zone.GRAVEYARD,):
        yield from (Sought(EventPattern(each), event.subject) for each in (Kind.DISCARD, Kind.COUNTER_SPELL))
    elif kind is Kind.DESTROY:
        yield Sought(EventPattern(Kind.DAMAGE), event.subject or sought.is_object)
    elif kind is Kind.LOSE_LIFE:
        yield Sought(EventPattern(Kind.DAMAGE), event.player or sought.is_player)
    elif kind is Kind.GAIN_LIFE:
        yield Sought(EventPattern(Kind.DAMAGE), player=event.player, source=sought.having("lifelink"))
    elif kind is Kind.ADD_COUNTERS and shape.label in (None, "poison", "-1/-1"):
        yield Sought(EventPattern(Kind.DAMAGE), event.subject, source=sought.having("infect", "wither", "toxic"))
    elif kind is Kind.LOSE_GAME:
        yield from (Sought(EventPattern(each), player=event.player) for each in (Kind.LOSE_LIFE, Kind.DRAW))


def _unmade(event: Sought, tag: str) -> Test | None:
    """A token that is never created can't be recognised."""
    return None if tag == Kind.CREATE_TOKEN else event.subject


def _still_held(subject: Test, game: Game) -> Iterator[Note]:
    """It is exiled until a permanent leaves, and there is a reason why that hasn't."""
    for holder in (*game.battlefield, *game.phased_out):
        if any(subject(card) for card, _ in holder.notes.get(HELD, ())):
            stays = why_not(Sought(LEAVING, sought.only(holder)), game, _DEEPEST - 1)
            text = f"it stays in exile until {holder} leaves the battlefield"
            yield from [*stays, note(game, text, "610.3", about=(holder,))] if stays else ()


def _instead(event: Sought, game: Game) -> list[Note]:
    """What happened that is easily taken for it, or where the object went."""
    for actual in reversed(sought.events_of(game)):
        if not lookalikes.is_near(event.shape.kind, actual.kind) or not event.concerns(actual):
            continue
        failure = lookalikes.of_shape(event.shape, actual)
        if failure is not None and failure.distance < UNRELATED and failure.rules:
            return [note(game, failure.text, *failure.rules, about=(actual.subject,))]
        if (
            event.shape.kind is Kind.MOVE
            and event.subject
            and Zone.BATTLEFIELD not in event.shape.destination
            and actual.destination not in event.shape.destination
            and _is_fate(actual)
        ):
            moved = [step for step in game.trace if actual.subject in step.about and step.weight is Weight.KEY]
            assert actual.result is not None
            return [*moved, note(game, f"{actual.subject} ends up {place_of(actual.result)}", "400.7")]
    return []


def _is_fate(event: Event) -> bool:
    """Whether something sent the object away from the battlefield or the stack."""
    sent = event.origin is Zone.BATTLEFIELD or (event.origin is Zone.STACK and bool(event.cause or event.applied))
    return event.kind is Kind.MOVE and sent and event.destination is not Zone.BATTLEFIELD
