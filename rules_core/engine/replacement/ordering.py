"""Which replacement or prevention effect applies to an event next (616)."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.engine import layers, prohibitions
from rules_core.engine.choices import Option, choose_one, confirm
from rules_core.engine.dispatch import Later, select
from rules_core.engine.forces import bearing_on, in_force
from rules_core.engine.patterns import event_matches
from rules_core.engine.replacement import prevention
from rules_core.engine.replacement.general import modify
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, InForce, Player
from rules_core.engine.trace import Weight, listed
from rules_core.model import modifications as how
from rules_core.model.abilities import Static, expanded
from rules_core.model.amounts import Arithmetic, EventAmount
from rules_core.model.continuous import DealtAsThough, Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Modification, walk
from rules_core.model.selectors import THIS, Chosen, Each
from rules_core.model.terms import Zone

_SHIELD_COUNTER = Replace(EventPattern(Kind.DAMAGE), how.SpendShieldCounter())
_FIRST = (how.EntersControlledBy, how.EntersAsCopy, how.EntersChanged)  # 616.1b, 616.1c, 611.2e


def apply_next(game: Game, event: Event, later: Later) -> list[Event] | None:
    """What happens instead once one more effect has applied to the event. None if there is none left to apply."""
    while candidates := _applicable(game, event):
        force = candidates[0] if len(candidates) == 1 else _choose(game, event, candidates)
        event.applied |= {force.key}  # 614.5
        context = _context(force, event)
        if game.witness is not None:
            game.witness.offering(force.node.how, context)
        if force.node.optional and not _wanted(force, context):
            continue
        if force.uses is not None and not isinstance(force.node.how, how.Shield):
            _use_up(force, event, later)
        acting = replace(force, context=context)
        instead = modify(force.node.how, event, acting, later)
        force.uses = acting.uses
        return instead
    if event.kind is Kind.DAMAGE:
        prevention.check_shared_shields(event, later)
        for force in in_force(game, DealtAsThough, event.kind):
            if event_matches(force.node.pattern, event, force.context):
                event.tags |= {force.node.keyword}
    return None


def _use_up(force: InForce, event: Event, later: Later) -> None:
    """ "The next time" covers all the damage that is dealt at that time (615.8)."""
    assert force.uses is not None
    if event.kind is Kind.DAMAGE:
        later.insert(0, lambda: setattr(force, "uses", 0))
    else:
        force.uses -= 1


def _applicable(game: Game, event: Event) -> Sequence[InForce]:
    if event.destination is Zone.BATTLEFIELD and event.kind is Kind.MOVE and event.result is not None:
        layers.preview(game, event.result)
    forces = bearing_on(game, Replace, event)
    if event.kind is Kind.DAMAGE and isinstance(hit := event.subject, GameObject) and hit.counters.get("shield"):
        forces = [*forces, InForce(_SHIELD_COUNTER, Context(game, hit, hit.controller), 0, key=("shield", hit.id))]
    elif event.kind is Kind.TURN and isinstance(event.subject, GameObject):
        forces = _own_turning(game, event.subject, event.label)
    if not forces:
        return forces
    return [
        force
        for force in forces
        if force.key not in event.applied
        and event_matches(force.node.pattern, event, force.context)
        and not (type(force.node.how) is how.Regenerate and _cannot_regenerate(game, event))
    ]


def _cannot_regenerate(game: Game, event: Event) -> bool:
    regeneration = Event(Kind.ACTION, event.subject, label="regenerate")
    if "no regeneration" not in event.tags and prohibitions.refusal(game, regeneration) is None:
        return False
    game.say(f"{event.subject} can't be regenerated", "701.19c", about=(event.subject,), weight=Weight.KEY)
    return True


def _own_turning(game: Game, permanent: GameObject, how: str) -> list[InForce]:
    """The abilities that speak of turning over are those of the face that is about to be up (614.1e)."""
    face = permanent.card.faces[1 - permanent.face if how == "transform" else permanent.face]
    return [
        InForce(each.effect, Context(game, permanent, permanent.controller, each), 0, each, (permanent.id, id(each)))
        for each in expanded(face.abilities)
        if type(each) is Static and type(each.effect) is Replace
    ]


def _context(force: InForce, event: Event) -> Context:
    context = force.context.but(events=(event,), applied=event.applied, bindings=dict(force.context.bindings))
    if context.source is event.result and (spell := context.source.context) is not None:  # 107.3m
        context.x, context.paid, context.mana_spent = spell.x, spell.paid, spell.mana_spent
        context.cast_from = spell.cast_from
    return context


def _wanted(force: InForce, context: Context) -> bool:
    offers: Sequence[Entity] = ()
    if isinstance(copy := force.node.how, how.EntersAsCopy) and isinstance(copy.original, Chosen):
        offers = select(Each(copy.original.filter), context)
    return confirm(
        context.game, context.controller, f"whether to apply the effect of {context.source}", offers, context
    )


def _affected_player(game: Game, event: Event) -> Player:
    if event.kind is Kind.MOVE and event.destination is Zone.BATTLEFIELD and event.result is not None:
        return event.result.controller
    if isinstance(event.subject, GameObject):
        return event.subject.controller
    return event.subject or event.player or game.active


def _choose(game: Game, event: Event, candidates: Sequence[InForce]) -> InForce:
    for kind in _FIRST:
        if first := [force for force in candidates if isinstance(force.node.how, kind)]:
            candidates = first
            break
    families = {_family(force) for force in candidates}
    if len(candidates) == 1 or (len(families) == 1 and None not in families):
        return candidates[0]
    player = _affected_player(game, event)
    whose = {(str(force.context.source), force.context.controller) for force in candidates}
    twins = len({name for name, _ in whose}) < len(whose)
    options = [
        Option(
            str(source := force.context.source),
            force,
            _likeness(force),
            f"{source.controller.possessive} {source}" * twins,
        )
        for force in candidates
    ]
    chosen = choose_one(game, player, "picks", "the replacement effect to apply first", options).value
    game.say(
        f"{_competing(options)} each apply, and as the affected player "
        f"{player.does('choose')} that of {chosen.context.source} first",
        "616.1",
        "616.1e",
        about=(event.subject, player),
        weight=Weight.KEY,
    )
    return chosen


def _competing(options: Sequence[Option[InForce]]) -> str:
    names = list(dict.fromkeys(option.name for option in options))
    return f"the effects of {listed(names)}" if len(names) > 1 else f"{len(options)} effects of {names[0]}"


def _likeness(force: InForce) -> object:
    """The same for effects that it can't matter which of applies."""
    if force.ability is None or any(part == THIS for part in walk(force.node.how)):
        return force.key
    return force.context.source.traits.name, force.node, force.context.controller


def _family(force: InForce) -> object:
    """Effects of one family give the same result in any order. None if the effect is in none."""
    modification: Modification = force.node.how
    if isinstance(modification, how.Regenerate):
        return modification
    if force.node.optional or force.uses is not None:
        return None
    match modification:
        case how.ChangeAmount(Arithmetic("*" | "+" as operator, left, right)) if EventAmount() in (left, right):
            return operator if isinstance(left, int) or isinstance(right, int) else None
        case how.Prevent(None, None) | how.Skip():
            return modification
    parts = [part for part in walk(modification) if isinstance(part, Modification)]
    entering = (how.OneOf, how.EntersChanged, how.EntersWith, how.AsItEnters, how.Together)
    return "entering" if all(isinstance(part, entering) or part == how.EntersTapped() for part in parts) else None
