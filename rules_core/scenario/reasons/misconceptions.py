"""Things that players expect the game to do of itself, and that it doesn't."""

from collections.abc import Iterator

from rules_core.engine import layers
from rules_core.engine.dispatch import Handlers
from rules_core.engine.events.moves import HELD
from rules_core.engine.patterns import has_shape
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Note
from rules_core.engine.witness.records import Followed
from rules_core.model.abilities import Activated, expanded
from rules_core.model.changes import Boost
from rules_core.model.continuous import Establish, Forbid
from rules_core.model.costs import PayLife, TapSymbol
from rules_core.model.events import Kind
from rules_core.model.node import Node, walk
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import causes, sought
from rules_core.scenario.reasons.sought import Sought, Test

_EXPECTED: Handlers[Kind, Iterator[Note]] = Handlers()  # (event, game)


def why_not(event: Sought, game: Game) -> list[Note]:
    expected = _EXPECTED[event.shape.kind](event, game) if event.shape.kind in _EXPECTED else ()
    return [*expected, *_only_tapped(event, game), *_for_keeps(event, game)]


def _for_keeps(event: Sought, game: Game) -> Iterator[Note]:
    """Many effects that bring a permanent take it away again, and this one doesn't."""
    shape = event.shape
    if shape.kind is not Kind.SACRIFICE and (shape.kind, shape.destination) != (Kind.MOVE, (Zone.EXILE,)):
        return
    for each in _undone(event, game):
        for arrival in (e for e in game.history if e.result is each and e.cause and e.origin is not Zone.STACK):
            assert arrival.cause is not None
            text = f"{arrival.cause.source} says nothing of taking {each} away again, so it stays"
            yield note(game, text, "110.1", "608.2c", about=(each,))


def _only_tapped(event: Sought, game: Game) -> Iterator[Note]:
    """A permanent with a {T} ability that would have done it is tapped by something else."""

    def means(part: Node) -> bool:
        return event.means(part) or (event.shape.kind is Kind.LOSE_LIFE and isinstance(part, PayLife))

    for tap in (each for each in sought.events_of(game) if each.kind is Kind.TAP):
        obj, cause = tap.subject, tap.cause
        if not isinstance(obj, GameObject) or (cause.source is obj if cause else "attack" not in tap.tags):
            continue
        own = (each for each in expanded(obj.traits.abilities) if isinstance(each, Activated))
        would = any(TapSymbol() in each.costs and causes.has(each, means) for each in own)
        if would and not _underwent(obj, game, Kind.ACTIVATE):
            how = f"by {cause.source}" if cause else "as it attacks"
            text = f"{obj} is tapped {how}, which doesn't activate its own {{T}} ability"
            yield note(game, text, "602.2", "107.5", about=(obj,))


def _has_a_cause(event: Sought, game: Game) -> bool:
    """If something in the story could have done it, the question is about that, and needs a reason of its own."""
    return any(causes.has(cause.node, event.means) for cause in causes.abilities(game))


def _undone(event: Sought, game: Game) -> list[GameObject]:
    """The permanents asked about, unless something could have done it to them."""
    return (
        [] if event.subject is None or _has_a_cause(event, game) else [e for e in game.battlefield if event.subject(e)]
    )


def _underwent(permanent: GameObject, game: Game, *kinds: Kind) -> bool:
    return any(event.kind in kinds and event.subject is permanent for event in game.history)


@_EXPECTED.of(Kind.MOVE)
def _stays_put(event: Sought, game: Game) -> Iterator[Note]:
    yield from _no_refund(event, game) if Zone.BATTLEFIELD in event.shape.destination else _no_legend_rule(event, game)
    yield from _not_copied(event, game)
    yield from _gone_for_good(event, game)
    yield from _no_longer_held(event, game)
    if event.shape.destination == (Zone.EXILE,) and event.subject and not _has_a_cause(event, game):
        yield from not_exiled(event.subject, game)


def not_exiled(subject: Test, game: Game) -> Iterator[Note]:
    """Players expect whatever is cast from a graveyard to go as with flashback."""
    for cast in (each for each in game.history if each.kind is Kind.CAST and each.origin is Zone.GRAVEYARD):
        spell = cast.subject
        assert isinstance(spell, GameObject)
        if subject(spell) and spell.successor and spell.successor.zone is Zone.GRAVEYARD:
            text = f"nothing says to exile {spell} after it is cast from the graveyard, so it goes back there"
            yield note(game, text, "608.2n", about=(spell,))


def _gone_for_good(event: Sought, game: Game) -> Iterator[Note]:
    """What a permanent destroyed or exiled is expected back when that permanent leaves."""
    returning = Zone.BATTLEFIELD in event.shape.destination and not event.shape.tags and not _has_a_cause(event, game)
    for sent in (each for each in game.history if returning and each.origin is Zone.BATTLEFIELD and each.cause):
        card, sender = sent.result, sent.cause.source if sent.cause else None
        left = sender is not None and sender is not sent.subject and sender.gone and sender.zone is Zone.BATTLEFIELD
        if (
            left
            and card
            and not card.gone
            and event.subject
            and event.subject(card)
            and not (sender and sender.notes.get(HELD))
        ):
            text = f"nothing on {sender} says to return {card}, so its leaving changes nothing"
            yield note(game, text, "608.2c", "610.3", about=(card, sender))


def _no_longer_held(event: Sought, game: Game) -> Iterator[Note]:
    """It was exiled until a permanent leaves, and has left exile some other way."""
    for left in (
        each for each in game.history if each.origin is Zone.BATTLEFIELD and Zone.BATTLEFIELD in event.shape.destination
    ):
        holder = left.subject
        for card, _ in holder.notes.get(HELD, ()) if isinstance(holder, GameObject) else ():
            moved = card.successor is not None and card.successor.zone in (Zone.COMMAND, Zone.STACK)
            if moved and event.subject and event.subject(card):
                text = f"{card} has left exile since, so it is a new object that doesn't return when {holder} leaves"
                yield note(game, text, "400.7", "610.3", about=(card, holder))


def _not_copied(event: Sought, game: Game) -> Iterator[Note]:
    """A delayed ability does it to the original."""
    for copy in (each for each in game.battlefield if event.subject and event.subject(each) and each.copiable):
        for done in (each for each in game.history if has_shape(event.shape, each) and each.cause is not None):
            delayed = done.cause is not None and done.cause.origin is not None and done.cause.ability is not None
            if delayed and isinstance(done.subject, GameObject) and done.subject.traits.name == copy.traits.name:
                text = "that is done only to the original: a copy doesn't take on how it was cast, or effects on it"
                yield note(game, text, "707.2", "603.7c", about=(copy,))


@_EXPECTED.of(Kind.TAP)
def _tapped_alone(event: Sought, game: Game) -> Iterator[Note]:
    for each in _undone(event, game):
        if isinstance(host := each.attached_to, GameObject) and _underwent(host, game, Kind.TAP):
            yield note(
                game, f"{each} is a permanent of its own, so tapping {host} doesn't tap it", "110.5", about=(each,)
            )


def _no_refund(event: Sought, game: Game) -> Iterator[Note]:
    countered: list[object] = [each.subject for each in game.history if each.kind is Kind.COUNTER_SPELL]
    countered += [
        part for step in game.trace if "608.2b" in step.rules and "doesn't resolve" in step.text for part in step.about
    ]
    for paid in game.history if event.subject and not _has_a_cause(event, game) else ():
        spent = COST in paid.tags and paid.cause is not None and paid.cause.on_stack in countered
        if spent and event.subject and paid.subject and event.subject(paid.subject):
            text = f"{paid.subject} paid a cost, and costs aren't refunded when what they paid for doesn't resolve"
            yield note(game, text, "701.6b", about=(paid.subject,))


@_EXPECTED.of(Kind.SACRIFICE, Kind.DESTROY)
def _no_legend_rule(event: Sought, game: Game) -> Iterator[Note]:
    if event.subject is None or event.shape.destination not in ((), (Zone.GRAVEYARD,)):
        return
    for each in (each for each in game.battlefield if event.subject(each)):
        for other in game.battlefield:
            if other is not each and (why := _why_both_stay(each, other)):
                yield note(game, f"the legend rule doesn't apply: {why}", "704.5j", about=(each, other))


def _why_both_stay(one: GameObject, other: GameObject) -> str:
    """Empty unless a player might think that they can't."""
    legends = ["Legendary" in each.traits.supertypes for each in (one, other)]
    if one.traits.name == other.traits.name and any(legends):
        if not all(legends):
            return f"only one {one} is legendary"
        return f"each {one} has a different controller" * (one.controller is not other.controller)
    walkers = all(each.is_a("Planeswalker") for each in (one, other)) and one.traits.subtypes & other.traits.subtypes
    return f"{one} and {other} have different names" if walkers else ""


@_EXPECTED.of(Kind.UNTAP)
def _stays_tapped(event: Sought, game: Game) -> Iterator[Note]:
    for each in (each for each in _undone(event, game) if each.tapped):
        if each.traits.has("vigilance") and _underwent(each, game, Kind.ATTACK):
            text = f"vigilance only keeps a creature from tapping as it attacks: it doesn't untap {each}"
            yield note(game, text, "702.20b", "508.1f", about=(each,))
        elif _underwent(each, game, Kind.GAIN_CONTROL, Kind.TURN):
            yield note(game, f"{each} is still the same permanent, so it stays tapped", "110.5c", about=(each,))


@_EXPECTED.of(Kind.ADD_COUNTERS)
def _gets_no_counters(event: Sought, game: Game) -> Iterator[Note]:
    for each in _undone(event, game):
        boosts = (force for force in game.effects if each in (force.affected or ()))
        if each.copiable is not None and any(other.counters for other in game.battlefield):
            yield note(
                game, "a copy takes only copiable values, and counters aren't among them", "707.2", about=(each,)
            )
        elif any(isinstance(part, Boost) for force in boosts for part in walk(force.node)):
            yield note(game, f"the effect changes {each}'s size without using counters", "613.4c", about=(each,))


@_EXPECTED.of(Kind.REMOVE_COUNTERS)
def _keeps_counters(event: Sought, game: Game) -> Iterator[Note]:
    for each in (each for each in _undone(event, game) if any(each.counters.values())):
        altered = (each.traits.types, each.traits.abilities) != (each.printed.types, each.printed.abilities)
        resized = any("613.4b" in step.rules for step in layers.explain(game, each))
        if altered or resized or _underwent(each, game, Kind.GAIN_CONTROL, Kind.TURN, Kind.PHASE):
            text = f"{each} is still the same permanent, and counters aren't among its characteristics, so they stay"
            yield note(game, text, "122.1", "122.2", about=(each,))


@_EXPECTED.of(Kind.COUNTER_SPELL)
def _outlives(event: Sought, game: Game) -> Iterator[Note]:
    if event.subject is None or _has_a_cause(event, game):
        return
    for step in causes.witness_of(game).records(Followed):
        barred = (
            isinstance(step.effect, Establish)
            and isinstance(step.effect.effect, Forbid)
            and step.effect.effect.pattern.kind is Kind.CAST
        )
        for cast in (each for each in game.history[: step.done] if barred and each.kind is Kind.CAST):
            if cast.subject and event.subject(cast.subject) and cast.subject is not step.context.on_stack:
                text = f"{step.context.source} only stops spells being cast, and {cast.subject} already has been"
                yield note(game, text, "601.3", "701.6a", about=(cast.subject,))
    for source in dict.fromkeys(each.subject for each in game.history if each.kind in (Kind.ACTIVATE, Kind.TRIGGER)):
        if isinstance(source, GameObject) and source.gone and event.subject(source):
            yield note(
                game, f"an ability on the stack doesn't depend on its source, {source}", "113.7a", about=(source,)
            )


@_EXPECTED.of(Kind.GAIN_LIFE)
def _lifelink_elsewhere(event: Sought, game: Game) -> Iterator[Note]:
    blows = [each for each in game.history if each.kind is Kind.DAMAGE]
    for each in game.battlefield if event.player and not _has_a_cause(event, game) else ():
        idle = each.traits.has("lifelink") and all(blow.source is not each for blow in blows)
        own = blows and blows[0].player is each.controller and event.player and event.player(each.controller)
        if idle and own and "combat" not in blows[0].tags:
            text = f"lifelink counts only the damage that {each} itself deals, and this is dealt by {blows[0].source}"
            yield note(game, text, "702.15b", "120.7", about=(each,))


@_EXPECTED.of(Kind.DAMAGE)
def _no_trampling(event: Sought, game: Game) -> Iterator[Note]:
    attackers = [each.subject for each in game.history if each.kind is Kind.ATTACK]
    for blow in (each for each in game.history if each.kind is Kind.DAMAGE and isinstance(each.subject, GameObject)):
        assert isinstance(blow.source, GameObject) and isinstance(blow.subject, GameObject)
        spills = event.concerns(Event(Kind.DAMAGE, blow.subject.controller, blow.player, blow.source))
        if spills and blow.source.traits.has("trample") and not ("combat" in blow.tags and blow.source in attackers):
            text = "trample applies only to the combat damage of an attacking creature"
            yield note(game, text, "702.19a", about=(blow.source,))
