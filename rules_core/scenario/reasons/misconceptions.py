"""Things that players expect the game to do of itself, and that it doesn't."""

from collections.abc import Iterator

from rules_core.engine import layers
from rules_core.engine.dispatch import Handlers
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Note
from rules_core.model.changes import Boost
from rules_core.model.events import Kind
from rules_core.model.node import walk
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import causes
from rules_core.scenario.reasons.sought import Sought

_EXPECTED: Handlers[Kind, Iterator[Note]] = Handlers()  # (event, game)


def why_not(event: Sought, game: Game) -> list[Note]:
    return list(_EXPECTED[event.shape.kind](event, game)) if event.shape.kind in _EXPECTED else []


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


def _no_refund(event: Sought, game: Game) -> Iterator[Note]:
    countered = [each.subject for each in game.history if each.kind is Kind.COUNTER_SPELL]
    for paid in game.history if event.subject and not _has_a_cause(event, game) else ():
        spent = COST in paid.tags and paid.cause is not None and paid.cause.on_stack in countered
        if spent and event.subject and paid.subject and event.subject(paid.subject):
            text = f"{paid.subject} paid a cost, and costs aren't refunded when a spell or ability is countered"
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
