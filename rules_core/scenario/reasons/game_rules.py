"""Why the game itself didn't do it: damage that wasn't lethal, a blocked attacker, a life total above 0."""

from collections.abc import Iterator

from rules_core.engine import layers
from rules_core.engine.state import Entity, Event, Game, GameObject, Player
from rules_core.engine.trace import Note, with_article
from rules_core.engine.witness.abilities import taken_away
from rules_core.engine.witness.lookalikes import DYING, implies
from rules_core.engine.witness.records import Stopped
from rules_core.model.changes import Boost, SetStats
from rules_core.model.continuous import Modify, Require
from rules_core.model.events import Kind
from rules_core.model.node import Node
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import causes, sought, traits
from rules_core.scenario.reasons.causes import has, witness_of
from rules_core.scenario.reasons.sought import Sought, Test

_LET_GO = frozenset({"704.5n", "702.103e", "702.103f"})  # An attachment that outlasts its host.
_NO_COMBAT_DAMAGE = frozenset({"509.1h", "510.1b", "510.1d", "506.4", "702.19b", "702.7c", "701.19a"})


def why_not(event: Sought, game: Game) -> Iterator[Note]:
    """Where it is the game itself that would have done it."""
    kind = event.shape.kind
    if kind is Kind.DESTROY or (kind is Kind.MOVE and implies(DYING, event.shape)):
        yield from _survival(event.subject or sought.is_object, game, lethal_only=kind is Kind.DESTROY)
    elif kind is Kind.DAMAGE and "combat" not in event.shape.without_tags:
        yield from _no_combat_damage(event, game)
    elif kind in (Kind.ATTACK, Kind.BLOCK):
        yield from (step for step in _steps_about(event.subject, game) if "if able" in step.text)
        yield from _unable_to_block(event.subject or sought.is_object, game) if kind is Kind.BLOCK else ()
    elif kind is Kind.LOSE_GAME:
        yield from _still_playing(event.player or sought.is_player, game)
    elif kind is Kind.GAIN_LIFE:
        yield from _no_lifelink(event.player or sought.is_player, game)
        yield from _thrown(game, "lifelink")
    elif Zone.BATTLEFIELD in event.shape.destination:
        ceased = (step for step in _steps_about(event.subject, game) if "704.5d" in step.rules and event.subject)
        yield from ceased if not event.shape.tags else ()
        yield from _animated(event.subject or sought.is_object, game)
        yield from _merged(event.subject or sought.is_object, game) if not event.shape.tags else ()
    elif kind is Kind.TAP:
        yield from (each for each in _steps_about(event.subject, game) if "702.20b" in each.rules)
    elif kind is Kind.ADD_COUNTERS:
        yield from _no_infect(event, game)
        yield from _thrown(game, "infect", "wither")
    elif kind is Kind.GAIN_CONTROL and event.subject is not None:
        yield from _left_behind(event.subject, game)
    elif kind is Kind.LOSE_LIFE:
        yield from (each for each in _steps_about(event.player, game) if "702.90b" in each.rules)


def _steps_about(test: Test | None, game: Game) -> Iterator[Note]:
    for step in game.trace:
        if test is None or any(isinstance(each, GameObject | Player) and test(each) for each in step.about):
            yield step


def _survival(subject: Test, game: Game, *, lethal_only: bool) -> Iterator[Note]:
    yield from [step for step in _steps_about(subject, game) if "704.5g" in step.rules][-1:]
    yield from (step for step in _steps_about(subject, game) if "514.2" in step.rules and "damage" in step.text)
    yield from _grew_in_time(subject, game)
    yield from _thrown(game, "deathtouch") if any(_steps_about(subject, game)) else ()
    if not lethal_only:
        yield from (step for step in game.trace if not _LET_GO.isdisjoint(step.rules) and _is_of(step, subject))
        yield from causes.fell_short(game, may_shrink, subject, None)
    for permanent in filter(subject, game.battlefield):
        assert isinstance(permanent, GameObject)
        toughness, loyalty = permanent.traits.toughness or 0, permanent.counters.get("loyalty")
        changed = "-1/-1" in permanent.counters or toughness < (permanent.printed.toughness or 0)
        changed = changed or _is_weakened(permanent, game)
        if permanent.is_a("Creature") and changed and not permanent.damage and not lethal_only:
            yield note(
                game, f"{permanent} has toughness {toughness}, which is more than 0", "704.5f", about=(permanent,)
            )
        elif permanent.is_a("Creature") and not lethal_only:
            yield from traits.over(permanent, may_shrink, game)
        elif loyalty and any(e.kind is Kind.REMOVE_COUNTERS and e.subject is permanent for e in game.history):
            yield note(game, f"{permanent} still has {loyalty} loyalty", "704.5i", about=(permanent,))


def _unable_to_block(subject: Test, game: Game) -> Iterator[Note]:
    attacked = any(each.kind is Kind.ATTACK for each in game.history)
    for each in game.battlefield if attacked and (Require, Kind.BLOCK) in game.forces else ():
        if subject(each) and each.is_a("Creature") and each.tapped and each.controller is not game.active:
            yield note(game, f"{each} must block only if able, and it is tapped", "509.1c", "509.1a", about=(each,))


def _grew_in_time(subject: Test, game: Game) -> Iterator[Note]:
    """The damage was lethal as it was dealt, and no longer is when that is checked."""
    for event in (each for each in game.history if each.kind is Kind.DAMAGE and each.cause and each.cause.on_stack):
        for obj, then, _ in event.snapshot:
            hit = obj is event.subject and subject(obj) and not obj.gone and then.toughness is not None
            if hit and (then.toughness or 0) <= obj.damage < (obj.traits.toughness or 0):
                text = f"lethal damage is checked only after {event.source} has resolved, and by then {obj} has grown"
                yield note(game, text, "704.3", "704.4", about=(obj,))


def _is_of(step: Note, subject: Test) -> bool:
    return any(isinstance(each, GameObject) and subject(each) for each in step.about[:1])


def _is_weakened(permanent: GameObject, game: Game) -> bool:
    """Whether an effect that lowers power or toughness applies to it."""

    def lowers(part: Node) -> bool:
        return may_shrink(part) or (isinstance(part, Boost) and isinstance(part.power, int) and part.power < 0)

    sources = {force.context.source for force in game.forces.get((Modify, None), ()) if has(force.node, lowers)}
    sources.discard(permanent)
    steps = layers.explain(game, permanent) if sources else ()
    return any(step.text.startswith("in layer 7") and step.about[-1] in sources for step in steps)


def may_shrink(part: Node) -> bool:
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


def _no_infect(event: Sought, game: Game) -> Iterator[Note]:
    for blow in (each for each in game.history if each.kind is Kind.DAMAGE and each.subject):
        source = blow.source
        if isinstance(source, GameObject) and (event.subject is None or event.concerns(blow)):
            lost = (each for each in ("infect", "wither") if source.printed.has(each) and not source.traits.has(each))
            for keyword in lost:
                text = taken_away(source, game).text.replace(
                    "it doesn't have that ability", f"{source} lacks {keyword}"
                )
                yield note(game, f"{text}, so its damage is ordinary", "613.1f", "120.3a", about=(source,))


def _thrown(game: Game, *keywords: str) -> Iterator[Note]:
    """A creature with the keyword is sacrificed for a spell or ability that then deals the damage."""
    for blow in (each for each in game.history if each.kind is Kind.DAMAGE and each.cause is not None):
        for paid in (each for each in game.history if each.kind is Kind.SACRIFICE and each.subject is not blow.source):
            same = paid.cause is not None and blow.cause is not None and paid.cause.root is blow.cause.root
            creature = paid.subject
            for keyword in filter(creature.traits.has, keywords) if same and isinstance(creature, GameObject) else ():
                text = f"the source of the damage is {blow.source}, so {creature}'s {keyword} doesn't apply"
                yield note(game, text, "120.7", about=(creature, blow.subject))


def _animated(subject: Test, game: Game) -> Iterator[Note]:
    for permanent in game.battlefield:
        became = permanent.traits.types - permanent.printed.types
        copied = permanent.copiable is not None and any(permanent in each.about for each in game.trace)
        if (became or copied) and subject(permanent) and not any(event.result is permanent for event in game.history):
            what = "a copy" if copied else with_article(min(became).lower())
            text = f"{permanent.card.name} becomes {what} while already on the battlefield, which isn't entering"
            yield note(game, text, "603.6a", about=(permanent,))


def _merged(subject: Test, game: Game) -> Iterator[Note]:
    for step in (each for each in game.trace if "702.140c" in each.rules):
        if any(isinstance(each, GameObject) and subject(each) for each in step.about):
            text = f"{step.about[0]} becomes part of a permanent that is already there, which isn't entering"
            yield from (step, note(game, text, "730.2b", "603.6a", about=step.about))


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
        if isinstance(victim, Player) and victim is not strike.source and event.subject is None:
            continue
        steps = list(_steps_about(sought.only(striker), game))
        told = [step for step in steps if not _NO_COMBAT_DAMAGE.isdisjoint(step.rules)]
        proposed = (*game.history, *(each.event for each in witness_of(game).records(Stopped)))
        dealt = any(e.kind is Kind.DAMAGE and e.source is striker and "combat" in e.tags for e in proposed)
        blocked = any(e.kind is Kind.BLOCKED and e.subject is striker for e in game.history)
        yield from told
        if told:
            continue
        if striker.gone and not dealt and (striker.traits.power or 0) > 0:
            yield from (step for step in game.trace if "510.4" in step.rules)
            text = f"{striker} has left the battlefield before it can deal combat damage"
            yield note(game, text, "506.4", "510.1", about=(striker,))
        elif strike.kind is Kind.ATTACK and isinstance(strike.source, GameObject) and isinstance(victim, Player):
            text = f"{striker} attacks {strike.source}, so none of its damage goes to {victim}, even with trample"
            yield note(game, text, "510.1b", "702.19f", about=(striker,))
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
                elif isinstance(event.source, GameObject):
                    yield event, event.subject, event.source.controller


def _left_behind(subject: Test, game: Game) -> Iterator[Note]:
    taken = [event.subject for event in game.history if event.kind is Kind.GAIN_CONTROL]
    for each in game.battlefield:
        if subject(each) and each.attached_to in taken:
            text = f"gaining control of {each.attached_to} doesn't give control of {each}, which stays attached to it"
            yield note(
                game, text, "303.4e" if "Aura" in each.traits.subtypes else "301.5d", about=(each, each.attached_to)
            )
