"""Why an event didn't happen: it was stopped, its cause came to nothing, or something else happened instead."""

from collections.abc import Iterator

from rules_core.engine.events.moves import HELD
from rules_core.engine.state import Entity, Event, Game, GameObject, Player
from rules_core.engine.trace import Note, Weight, place_of, with_article
from rules_core.engine.triggers.timing import happening
from rules_core.engine.witness import lookalikes
from rules_core.engine.witness.failures import UNRELATED
from rules_core.engine.witness.lookalikes import DYING, ENTERING, LEAVING, implies
from rules_core.engine.witness.records import Stopped
from rules_core.model.abilities import Static, Triggered, expanded
from rules_core.model.casting import RESOLVED
from rules_core.model.changes import Boost, SetStats
from rules_core.model.continuous import Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Node
from rules_core.model.terms import ON_BATTLEFIELD, Step, Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import causes, sought, traits
from rules_core.scenario.reasons.causes import Cause, has, witness_of
from rules_core.scenario.reasons.sought import Means, Sought, Test

_DEEPEST = 3  # How many causes of causes are looked into.
_SAID_LOOSELY = (Kind.DAMAGE, Kind.SACRIFICE)  # Of any loss of life, and of any loss of one's own permanent.
_NO_COMBAT_DAMAGE = frozenset({"509.1h", "510.1b", "510.1d", "506.4", "702.19b", "702.7c"})


def why_not(event: Sought, game: Game, depth: int = 0, *, exactly: bool = False) -> list[Note]:
    """Empty if no reason is found. Unless `exactly`, that something else happened in its place is one."""
    if depth > _DEEPEST or causes.is_pending(game, event.means):
        return []
    entering = event.subject if event.shape.destination == ON_BATTLEFIELD else None
    found = [*_stopped(event, game), *causes.unresolved(game, event.means, entering)]
    found += why_no_cause(game, event.means, event.subject, event.player, depth)
    found += _by_the_rules(event, game)
    for earlier in _prerequisites(event):
        if earlier.shape.kind is Kind.CREATE_TOKEN or not any(map(earlier.fits, game.history)):
            found += why_not(earlier, game, depth + 1, exactly=bool(found) or not event.shape.tags)
    return list(
        dict.fromkeys(found if found or exactly or event.shape.kind in _SAID_LOOSELY else _instead(event, game))
    )


def why_no_cause(game: Game, means: Means, subject: Test | None, player: Test | None, depth: int = 0) -> list[Note]:
    """Why the abilities that could have done it didn't: they weren't set off, or their instructions fell short."""
    found = list(causes.fell_short(game, means, subject, player))
    lasting = [Cause(force.node, force.context) for force in game.effects]
    for cause in (*causes.abilities(game), *lasting):
        node = cause.node.effect if isinstance(cause.node, Static) else cause.node
        if isinstance(node, Triggered | Replace) and has(node, means) and not causes.has_triggered(cause, game):
            found += why_not_set_off(cause, game, subject or player, depth)
    return found


def why_not_set_off(cause: Cause, game: Game, subject: Test | None = None, depth: int = 0) -> list[Note]:
    """Why a triggered ability didn't trigger, or a replacement effect didn't apply."""
    miss = causes.nearest_miss(cause, game, subject)
    if miss is not None and miss.distance == 0:
        return list(miss.notes)
    node = cause.node.effect if isinstance(cause.node, Static) else cause.node
    patterns = node.events if isinstance(node, Triggered) else (node.pattern,) if isinstance(node, Replace) else ()
    awaited = [sought.of_pattern(pattern, cause.context) for pattern in patterns]
    found = [
        each
        for event in awaited
        if isinstance(node, Replace) or not any(map(event.fits, game.history))
        for each in (_stopped(event, game) if miss else why_not(event, game, depth + 1))
    ]
    if miss or found:
        return [*found, *(miss.notes if miss else ())]
    if isinstance(node, Triggered) and all(implies(each, ENTERING) for each in patterns):
        found += _nothing_enters(game)
    return [*found, *_too_late(cause, awaited, game)]


def _too_late(cause: Cause, awaited: list[Sought], game: Game) -> Iterator[Note]:
    """The event happened, but the object came by the ability, or came to exist, only afterwards."""
    source = cause.source
    acquired = source.is_token or cause.node not in expanded(source.card.default.abilities)
    arrival = next((at for at, event in enumerate(game.history) if event.result is source), 0)
    if acquired and isinstance(cause.node, Triggered):
        for event in game.history[:arrival]:
            if any(each.fits(event) for each in awaited):
                what = happening(event) or "that happens"
                text = f"{what} before {source.card.name} has that ability, so it doesn't trigger"
                yield note(game, text, *filter(None, [cause.node.rule]), "603.10", about=(source,))
                return


def _nothing_enters(game: Game) -> Iterator[Note]:
    """An instant or sorcery resolved, and nothing in the story could put anything onto the battlefield."""
    makers = (Sought(ENTERING), Sought(EventPattern(Kind.CREATE_TOKEN)))
    if not any(has(cause.node, each.means) for cause in causes.abilities(game) for each in makers):
        for event in game.history:
            if RESOLVED in event.tags and not any(map(makers[0].fits, game.history)):
                yield note(
                    game,
                    f"{event.subject} isn't a permanent spell, so nothing enters the battlefield",
                    "603.6a",
                    "110.4b",
                )


def _stopped(event: Sought, game: Game) -> Iterator[Note]:
    for proposed, notes, *_ in witness_of(game).records(Stopped):
        if event.fits(proposed):
            yield from notes
            if not notes and proposed.kind is Kind.GAIN_LIFE and not proposed.amount:
                yield note(game, "gaining 0 life isn't gaining life", "119.9")
            elif not notes and isinstance(proposed.source, GameObject) and proposed.kind is Kind.ATTACH:
                text = f"{proposed.source} is already attached to {proposed.subject}, so it doesn't become attached"
                yield from [note(game, text, "701.3b", "603.2e")] * (proposed.source.attached_to is proposed.subject)


def _prerequisites(event: Sought) -> Iterator[Sought]:
    """The events that would have led to it."""
    shape, kind = event.shape, event.shape.kind
    if kind is Kind.MOVE and shape.tags:
        yield from (
            Sought(EventPattern(Kind(tag)), _unmade(event, tag), event.player) for tag in sorted(shape.tags & set(Kind))
        )
    elif kind is Kind.MOVE and implies(DYING, shape):
        yield from (Sought(EventPattern(each), event.subject) for each in (Kind.DESTROY, Kind.SACRIFICE))
    if kind is Kind.MOVE and not shape.tags and not shape.origin and shape.destination == (Zone.GRAVEYARD,):
        yield from (Sought(EventPattern(each), event.subject) for each in (Kind.DISCARD, Kind.COUNTER_SPELL))
    elif kind is Kind.DESTROY:
        yield Sought(EventPattern(Kind.DAMAGE), event.subject or _is_object)
    elif kind is Kind.LOSE_LIFE:
        yield Sought(EventPattern(Kind.DAMAGE), event.player or _is_player)
    elif kind is Kind.GAIN_LIFE:
        yield Sought(EventPattern(Kind.DAMAGE), player=event.player, source=_having("lifelink"))
    elif kind is Kind.ADD_COUNTERS and shape.label in (None, "poison", "-1/-1"):
        yield Sought(EventPattern(Kind.DAMAGE), event.subject, source=_having("infect", "wither", "toxic"))
    elif kind is Kind.LOSE_GAME:
        yield from (Sought(EventPattern(each), player=event.player) for each in (Kind.LOSE_LIFE, Kind.DRAW))


def _unmade(event: Sought, tag: str) -> Test | None:
    """A token that is never created can't be recognised."""
    return None if tag == Kind.CREATE_TOKEN else event.subject


def _only(obj: GameObject) -> Test:
    return lambda entity: entity is obj


def _is_object(entity: Entity) -> bool:
    return isinstance(entity, GameObject)


def _is_player(entity: Entity) -> bool:
    return isinstance(entity, Player)


def _having(*keywords: str) -> Test:
    return lambda entity: isinstance(entity, GameObject) and any(map(entity.traits.has, keywords))


def _by_the_rules(event: Sought, game: Game) -> Iterator[Note]:
    """Where it is the game itself that would have done it."""
    kind = event.shape.kind
    if kind is Kind.DESTROY or (kind is Kind.MOVE and implies(DYING, event.shape)):
        yield from _survival(event.subject or _is_object, game, lethal_only=kind is Kind.DESTROY)
    elif kind is Kind.DAMAGE and "combat" not in event.shape.without_tags:
        yield from _no_combat_damage(event, game)
    elif kind is Kind.LOSE_GAME:
        yield from _still_playing(event.player or _is_player, game)
    elif kind is Kind.GAIN_LIFE:
        yield from _no_lifelink(event.player or _is_player, game)
    elif Zone.BATTLEFIELD in event.shape.destination:
        ceased = (step for step in _steps_about(event.subject, game) if "704.5d" in step.rules and event.subject)
        yield from _still_held(event.subject, game) if event.subject else ()
        yield from ceased if not event.shape.tags else ()
        yield from _animated(event.subject or _is_object, game)
    elif kind is Kind.LOSE_LIFE:
        yield from (each for each in _steps_about(event.player, game) if "702.90b" in each.rules)


def _steps_about(test: Test | None, game: Game) -> Iterator[Note]:
    for step in game.trace:
        if test is None or any(isinstance(each, GameObject | Player) and test(each) for each in step.about):
            yield step


def _survival(subject: Test, game: Game, *, lethal_only: bool) -> Iterator[Note]:
    yield from [step for step in _steps_about(subject, game) if "704.5g" in step.rules][-1:]
    shrinks = any(has(force.node, _may_shrink) for force in game.effects)
    for permanent in () if lethal_only else filter(subject, game.battlefield):
        assert isinstance(permanent, GameObject)
        toughness, loyalty = permanent.traits.toughness or 0, permanent.counters.get("loyalty")
        changed = shrinks or "-1/-1" in permanent.counters or toughness < (permanent.printed.toughness or 0)
        if permanent.is_a("Creature") and changed and not permanent.damage:
            yield note(
                game, f"{permanent} has toughness {toughness}, which is more than 0", "704.5f", about=(permanent,)
            )
        elif loyalty and any(e.kind is Kind.REMOVE_COUNTERS and e.subject is permanent for e in game.history):
            yield note(game, f"{permanent} still has {loyalty} loyalty", "704.5i", about=(permanent,))


def _still_held(subject: Test, game: Game) -> Iterator[Note]:
    """It is exiled until a permanent leaves, and there is a reason why that hasn't."""
    for holder in (*game.battlefield, *game.phased_out):
        if any(subject(card) for card, _ in holder.notes.get(HELD, ())):
            stays = why_not(Sought(LEAVING, _only(holder)), game, _DEEPEST - 1)
            text = f"it stays in exile until {holder} leaves the battlefield"
            yield from [*stays, note(game, text, "610.3", about=(holder,))] if stays else ()


def _may_shrink(part: Node) -> bool:
    lowers = isinstance(part, Boost) and not (isinstance(part.toughness, int) and part.toughness >= 0)
    return lowers or isinstance(part, SetStats)


def _no_lifelink(who: Test, game: Game) -> Iterator[Note]:
    damage = [event for event in game.history if event.kind is Kind.DAMAGE and event.player and who(event.player)]
    stopped = any(record.event.kind is Kind.GAIN_LIFE for record in witness_of(game).records(Stopped))
    for source in dict.fromkeys(event.source for event in damage if not stopped):
        assert isinstance(source, GameObject)
        if source.traits.has("lifelink"):
            yield note(game, f"{source} didn't yet have lifelink as it dealt the damage", "702.15b", "120.3f")
        else:
            yield from traits.why_lacking(source, traits.granting("lifelink"), game, None)


def _animated(subject: Test, game: Game) -> Iterator[Note]:
    for permanent in game.battlefield:
        became = permanent.traits.types - permanent.printed.types
        if became and subject(permanent) and not any(event.result is permanent for event in game.history):
            what = with_article(min(became).lower())
            text = f"{permanent} becomes {what} while already on the battlefield, which isn't entering"
            yield note(game, text, "603.6a", about=(permanent,))


def _still_playing(who: Test, game: Game) -> Iterator[Note]:
    yield from (step for step in _steps_about(who, game) if not {"104.3", "104.3b", "704.5b"}.isdisjoint(step.rules))
    for player in filter(who, game.players):
        assert isinstance(player, Player)
        own = [event for event in game.history if player in (event.player, event.subject)]
        if player.life > 0 and any(event.kind is Kind.LOSE_LIFE and event.player is player for event in own):
            yield note(game, f"{player.does('have')} {player.life} life when that is checked", "704.5a", "704.3")
        if 0 < (poison := player.counters.get("poison", 0)) < 10:
            yield note(game, f"{player.does('have')} {poison} poison, and it takes ten to lose", "704.5c")
        if not player.library and not any(event.label == "draw from an empty library" for event in own):
            text = "an empty library doesn't lose the game: only trying to draw from it does"
            yield note(game, text, "704.5b", "121.4")


def _no_combat_damage(event: Sought, game: Game) -> Iterator[Note]:
    """For each creature in combat that might have dealt it."""
    for strike, striker, victim in _possible_blows(game):
        if not event.concerns(Event(Kind.DAMAGE, victim, striker.controller, striker)):
            continue
        steps = list(_steps_about(_only(striker), game))
        told = [step for step in steps if not _NO_COMBAT_DAMAGE.isdisjoint(step.rules)]
        dealt = any(e.kind is Kind.DAMAGE and e.source is striker and "combat" in e.tags for e in game.history)
        blocked = any(e.kind is Kind.BLOCKED and e.subject is striker for e in game.history)
        yield from told
        if told:
            continue
        if striker.gone and not dealt:
            yield from (step for step in game.trace if "510.4" in step.rules)
            text = f"{striker} has left the battlefield before it can deal combat damage"
            yield note(game, text, "506.4", "510.1", about=(striker,))
        elif strike.kind is Kind.ATTACK and blocked:
            text = f"{striker} is blocked and doesn't have trample, so it assigns its damage only to blockers"
            yield note(game, text, "510.1c", about=(striker,))
        elif (striker.traits.power or 0) <= 0:
            yield note(game, f"{striker} has no power, so it assigns no combat damage", "510.1a", about=(striker,))


def _possible_blows(game: Game) -> Iterator[tuple[Event, GameObject, Entity]]:
    if any(
        event.kind is Kind.BEGIN_STEP and event.label in (Step.COMBAT_DAMAGE, Step.END_COMBAT) for event in game.history
    ):
        for event in game.history:
            if event.kind in (Kind.ATTACK, Kind.BLOCK) and isinstance(event.subject, GameObject) and event.source:
                yield event, event.subject, event.source
                if event.kind is Kind.BLOCK and isinstance(event.source, GameObject):
                    yield event, event.source, event.subject


def _instead(event: Sought, game: Game) -> list[Note]:
    """What happened that is easily taken for it, or where the object went."""
    for actual in reversed(game.history):
        if not lookalikes.is_near(event.shape.kind, actual.kind) or not event.concerns(actual):
            continue
        failure = lookalikes.of_shape(event.shape, actual)
        if failure is not None and failure.distance < UNRELATED and failure.rules:
            return [note(game, failure.text, *failure.rules, about=(actual.subject,))]
        if (
            event.shape.kind is Kind.MOVE
            and event.subject
            and Zone.BATTLEFIELD not in event.shape.destination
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
