"""Which part of a filter or a condition fails, in words."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.engine.dispatch import amount, holds, matches, select
from rules_core.engine.patterns import has_shape
from rules_core.engine.state import Context, Entity, Game, GameObject, Player
from rules_core.engine.trace import listed, place_of
from rules_core.engine.witness import lookalikes
from rules_core.engine.witness.phrases import UNNAMED, adjective, measured
from rules_core.engine.witness.records import UNRELATED, Failure
from rules_core.model import amounts, conditions, filters
from rules_core.model.events import Kind
from rules_core.model.modifications import Departing, FromAnEffect
from rules_core.model.node import Condition, Count, Filter
from rules_core.model.selectors import CANDIDATE, THIS, YOU, Each, Matching, Ref
from rules_core.model.terms import Zone
from rules_core.model.triggers import CausedBy, EventIs, Nth
from rules_core.model.type_words import BASIC_LAND_TYPES

_BOUNDS = {
    "<": "less than {}",
    "<=": "{} or less",
    "==": "{}",
    "!=": "any other number",
    ">=": "{} or more",
    ">": "more than {}",
}
_RELATIONS = {
    "targeting": "doesn't have such a target",
    "targeting only": "doesn't have that as its only target",
    "attacking": "isn't attacking them",
}
_EXCLUDED = {
    "mana": ("that is a mana ability", ("605.1a",)),
    "attack": ("it is tapped as it is declared as an attacker", ("508.1f",)),
}
_MAIN_FACE_ONLY = {"adventure": "715.4", "modal_dfc": "712.8a", "transform": "712.8a"}
UNMET = "its condition isn't met"
_UNDESCRIBED = "doesn't fit its description"
_NOT_YET = "what it asks about hasn't happened this turn"
_OTHERS = "it says “other” or “another”, which leaves out the card itself"


def is_worded(text: str) -> bool:
    """Whether it says what in particular is wrong. If not, it is worth showing only as the reason for a "no"."""
    return not any(vague in text for vague in (UNMET, _UNDESCRIBED, UNNAMED, _NOT_YET))


def is_baseless(text: str) -> bool:
    """Whether it says no more than that nothing of the kind is in the story, as it wouldn't be if misread."""
    return any(vague in text for vague in (_UNDESCRIBED, _NOT_YET, UNMET, f"{UNNAMED} is 0"))


def is_described(obj: GameObject, game: Game) -> bool:
    """Whether it stands for a phrase of the question, such as "your land", rather than for a card."""
    name = obj.card.name
    return name[:1].islower() or name.startswith(tuple(f"{each.possessive} " for each in game.players))


def together(failures: list[Failure]) -> Failure | None:
    """The most telling of them, as far from fitting as all of them make it."""
    if not failures:
        return None
    if others := [each for each in failures if each.text == _OTHERS and each.distance == 2]:
        return others[0]  # Whatever else is so.
    first = min(failures, key=lambda each: (each.distance, each.misplaced))
    return first._replace(
        distance=sum(each.distance for each in failures), misplaced=any(each.misplaced for each in failures)
    )


def of_filter(test: Filter, entity: Entity, context: Context) -> Failure | None:
    """None if it passes."""
    failed = [part for part in filters.conjuncts(test) if not matches(part, entity, context)]
    return together([_of_part(part, entity, context) for part in failed])


def fitting(test: Filter, obj: GameObject, context: Context) -> str:
    """How the object passes the filter, as far as that can be worded: "it is a creature and its power is 2"."""
    clauses = []
    for part in filters.conjuncts(test):
        match part:
            case filters.AnyOf(parts):
                clauses += [fitting(each, obj, context) for each in parts if matches(each, obj, context)][:1]
            case filters.Not(filters.HasColor() as color):
                clauses.append(f"it isn't {adjective(color)}")
            case (
                filters.InZone()
                | filters.OwnedBy()
                | filters.Among()
                | filters.Not(filters.Among())
                | filters.IsA("card")
            ):
                pass
            case _:
                clauses.append(_of_part(filters.negation(part), obj, context).about(obj))
    worded = [each for each in clauses if each and is_worded(each)]
    return listed([each for each in worded if each not in ("it is a spell", "it is a permanent")] or worded)


def _of_part(test: Filter, entity: Entity, context: Context) -> Failure:
    if isinstance(entity, Player):
        return _of_player(test, entity, context)
    match test:
        case filters.AnyOf(parts) if not all(map(adjective, parts)):
            each_way = [failure for part in parts if (failure := of_filter(part, entity, context))]
            nearest = [each for each in each_way if each.distance == min(other.distance for other in each_way)]
            return nearest[0]._replace(text=listed(dict.fromkeys(each.text for each in nearest)))
        case filters.InZone(zone):
            return Failure(f"{entity} is {place_of(entity)}", ("109.2",) * (zone == "battlefield"), misplaced=True)
        case filters.IsA("card") if entity.is_token:
            return Failure(f"{entity} is a token, and a token isn't a card", ("111.6", "108.2b"))
        case filters.IsA("spell") if entity.ability is not None:
            return Failure(f"{entity} isn't a spell", ("113.9", "112.1"))
        case filters.IsA("spell"):
            return Failure(f"{entity} is {place_of(entity)}, so it isn't a spell", ("112.1",), misplaced=True)
        case filters.IsPlayer() | filters.IsOpponent():
            return Failure(f"{entity} isn't a player", distance=2)
        case filters.Among(group) if group == YOU:
            return Failure(f"it speaks of the player, not of {entity}", ("109.5",), distance=2)
        case filters.Among():
            return Failure(f"{entity} isn't the one that it refers to", distance=UNRELATED)
        case filters.Not(filters.Among(group)) if group == THIS:
            return Failure(_OTHERS, distance=2)
        case filters.Not(filters.Among(Ref())):
            return Failure("it says “other”, which leaves out what it has just dealt with")
        case filters.ArrivedThisTurn(sources) if sources and (came := _came_from(entity, context.game)):
            return Failure(f"{entity} comes from {lookalikes.origin_of(came)}, not from the {sources[0]}")
        case filters.ControlledBy(filters.Among(group)) if group == YOU and is_described(entity, context.game):
            return Failure(f"{entity} isn't under {context.controller.possessive} control", ("109.5",))
        case filters.ControlledBy() | filters.Not(filters.ControlledBy()):
            return Failure(f"{entity.controller.does('control')} {entity}", ("109.5",))
        case filters.OwnedBy() | filters.Not(filters.OwnedBy()):
            return Failure(f"{entity.owner.does('own')} {entity}", ("108.3",))
        case filters.Measures(amounts.Variety("color", things)) if things == CANDIDATE and not entity.traits.colors:
            return Failure(f"{entity} is colorless", ("105.2c",))
        case filters.WasPlayed():
            return Failure(f"{entity} is put onto the battlefield without being played", ("701.18a", "305.4"))
        case filters.Measures(measure, operator, bound):
            return Failure(_compared(measure, operator, bound, context.but(candidate=entity)))
        case filters.Not(filters.Measures(measure, operator, bound)):
            within = f" ({_BOUNDS[operator].format(amount(bound, context))})" * (operator not in ("==", "!="))
            value = measured(measure, context.but(candidate=entity))
            return Failure(value + within * (not value.endswith(")")))
        case filters.Satisfies(condition):
            return of_condition(condition, context.but(candidate=entity))
        case filters.HasKeyword(name):
            return Failure(f"{entity} doesn't have {name}")
        case filters.Not(filters.HasKeyword(name)):
            return Failure(f"{entity} has {name}")
        case filters.HasColor() if not entity.traits.colors:
            return Failure(f"{entity} is colorless", ("105.2c",))
        case filters.Not(filters.HasChosen(quality)):
            return Failure(f"{entity} has the chosen {quality}", ("607.2d",))
        case filters.HasChosen(quality):
            return Failure(f"{entity} doesn't have the chosen {quality}", ("607.2d",))
        case filters.Shares(quality):
            return Failure(f"{entity} doesn't share a {quality}")
        case filters.WasCast(zones):
            origin = entity.context.cast_from if entity.context and not entity.is_token else None
            how = (
                "wasn't cast"
                if origin is None
                else f"was cast from the {origin}"
                if origin not in zones and zones
                else "was cast by another player"
            )
            return Failure(f"{entity} {how}", ("601.2",))
        case filters.Related(relation) if relation in _RELATIONS:
            return Failure(f"{entity} {_RELATIONS[relation]}")
        case filters.Related(relation) if relation in ("blocking", "blocked by", "attached to"):
            return Failure(f"{entity} isn't {relation} it", distance=2)
        case filters.Not(filters.WasCast()):
            return Failure(f"{entity} was cast", ("601.2",))
        case filters.WasPaid(label):
            return Failure(f"no {label} cost was paid for {entity}")
        case filters.Not(filters.AnyOf(parts)):
            return _of_part(filters.negation(next(p for p in parts if matches(p, entity, context))), entity, context)
        case filters.Not(filters.AllOf((filters.InZone(), part))):
            return _of_part(filters.negation(part), entity, context)
        case filters.Not(filters.AllOf(parts)) if parts and all(map(adjective, parts)):
            kinds = [adjective(each) for each in parts if each != filters.IsA("card")]
            return Failure(f"{entity} is {listed(kinds)}, which is ruled out")
        case filters.Not(filters.HasType("Basic")):
            return Failure(f"{entity} is basic", ("205.4c",))
        case filters.Not(part) if adjective(part):
            return Failure(f"{entity} is {adjective(part)}")
    if wanted := adjective(test):
        if rule := _hides_a_face(test, entity, context):
            return Failure(f"{entity} isn't {wanted}, as only its main face counts there", (rule,))
        return Failure(f"{entity} isn't {wanted}", _rules_of_type(test, entity))
    return Failure(f"{entity} {_UNDESCRIBED}", distance=2)


def _came_from(obj: GameObject, game: Game) -> Zone | None:
    origin = next((each.origin for each in game.history if each.result is obj and each.turn == game.turn), None)
    return obj.context.cast_from if origin is Zone.STACK and obj.context else origin


def _hides_a_face(test: Filter, card: GameObject, context: Context) -> str:
    """The rule by which a face that would pass the test doesn't count, if there is one."""
    rule = _MAIN_FACE_ONLY.get(card.card.layout, "") if card.zone not in (Zone.STACK, Zone.BATTLEFIELD) else ""
    return rule if rule and matches(test, replace(card, traits=card.card.faces[-1]), context) else ""


def _rules_of_type(test: Filter, obj: GameObject) -> tuple[str, ...]:
    if obj.face_down:
        return ("708.2a",)
    if isinstance(test, filters.AnyOf) and set(test.parts) <= set(map(filters.HasType, BASIC_LAND_TYPES)):
        return ("305.6",)
    return ("205.4c",) if test == filters.HasType("Basic") else ()


def _of_player(test: Filter, player: Player, context: Context) -> Failure:
    whose = f"{context.source}'s controller"
    match test:
        case filters.IsOpponent():
            return Failure(f"{player.does('are')} {whose}, not an opponent", ("109.5",))
        case filters.Among(group) if group == THIS:
            return Failure(f"{player.does('are')} not {context.source}", distance=UNRELATED)
        case filters.Among() if matches(test, context.controller, context):
            return Failure(f"it concerns only its controller, {context.controller}, and not {player}", ("109.5",))
        case filters.Among():
            return Failure(f"{player.does('are')} not the player that it refers to", distance=2)
        case filters.Measures(measure, operator, bound):
            return Failure(_compared(measure, operator, bound, context.but(candidate=player)))
        case filters.Satisfies(condition):
            return of_condition(condition, context.but(candidate=player))
    return Failure(f"{player.does('are')} a player", distance=2)


def of_condition(condition: Condition, context: Context) -> Failure:
    """Why a condition that is false is so."""
    return next(_of_condition(condition, context), Failure(UNMET))


def _of_condition(condition: Condition, context: Context) -> Iterator[Failure]:
    match condition:
        case conditions.And(parts) | conditions.Or(parts):
            yield from (of_condition(part, context) for part in parts if not holds(part, context))
        case conditions.Negated(conditions.Negated(part)):
            yield of_condition(part, context)
        case conditions.Compare(left, operator, right):
            yield Failure(_compared(left, operator, right, context))
        case conditions.Negated(conditions.And(parts) | conditions.Or(parts)):
            yield from (of_condition(conditions.Negated(part), context) for part in parts if holds(part, context))
        case conditions.Negated(conditions.Compare(left)):
            yield Failure(measured(left, context))
        case conditions.Is(subject, test):
            yield from filter(None, (of_filter(test, each, context) for each in select(subject, context)))
        case conditions.Negated(conditions.Is(subject, test)):
            fitting = (each for each in select(subject, context) if matches(test, each, context))
            yield from (_of_part(filters.negation(test), each, context) for each in fitting)
        case conditions.During() | conditions.Negated(conditions.During()):
            yield Failure(f"it is {context.game.active.possessive} turn")
        case Nth(n=n):
            yield Failure(f"this isn't the {('first', 'second', 'third')[n - 1] if n < 4 else f'{n}th'} time this turn")
        case Departing(test) if (moved := context.events[0].subject) is not None:
            yield from filter(None, [of_filter(test, moved, context)])
        case FromAnEffect():
            yield Failure("that is a cost or a rule of the game at work, not an effect", ("609.1", "614.16"))
        case EventIs(pattern) if context.events:
            excluded = pattern.without_tags & context.events[0].tags
            yield from (Failure(*_EXCLUDED[tag]) for tag in sorted(excluded) if tag in _EXCLUDED)
        case CausedBy():
            yield _of_cause(condition, context)


def _of_cause(wanted: CausedBy, context: Context) -> Failure:
    cause = context.events[0].cause if context.events else None
    if cause is None or wanted.keyword:
        return Failure("that isn't what causes it")
    doer = cause.on_stack or cause.source
    if cause.paying:
        return Failure(f"that is a cost of {doer}, and not its effect", ("609.1", "601.2h"))
    if not matches(wanted.player, cause.controller, context):
        return Failure(f"the cause is {doer}, which {cause.controller.does('control')}", ("109.5",))
    return of_filter(wanted.source, doer, context) or Failure("that isn't what causes it")


def _compared(left: Count, operator: str, right: Count, context: Context) -> str:
    if (operator, right) == (">=", 1) and isinstance(left, amounts.TimesPaid | amounts.ThisTurn):
        return _nearly(left, context) if isinstance(left, amounts.ThisTurn) else f"its {left.label} cost wasn't paid"
    if (operator, right) == (">=", 1) and isinstance(left, amounts.NumberOf) and (why := _none_fits(left, context)):
        return why
    if isinstance(left, amounts.Arithmetic) and (left.operator, left.right) == ("%", 2):
        return f"{measured(left.left, context)}, which is {'odd' if amount(left, context) else 'even'}"
    value = f"{UNNAMED} is {amount(left, context)}" if isinstance(left, amounts.Arithmetic) else measured(left, context)
    return f"{value}, not {_BOUNDS[operator].format(amount(right, context))}"


def _nearly(wanted: amounts.ThisTurn, context: Context) -> str:
    """The event of this turn that comes nearest to one that counts."""
    game, pattern = context.game, wanted.pattern
    past = (each for each in game.history if each.turn == game.turn and lookalikes.is_near(pattern.kind, each.kind))
    near = [why for each in past if (why := lookalikes.of_event(pattern, each, context)) and why.distance <= 2]
    if not near and pattern.kind is not Kind.MOVE and any(has_shape(pattern, each) for each in game.history):
        return "that isn't so of anything that has happened this turn"
    return min(near, key=lambda each: each.distance).text if near else _NOT_YET


def _none_fits(count: amounts.NumberOf, context: Context) -> str:
    """How the one thing that comes nearest to being counted falls short."""
    match count.things:
        case Matching(things, test):
            candidates: list[Entity] = list(select(things, context))
        case Each(test):
            candidates = [each for each in context.game.battlefield if each is not context.source]
        case _:
            return ""
    near = [why for each in candidates if (why := of_filter(test, each, context)) and why.distance == 1]
    return near[0].text if len(near) == 1 and not near[0].misplaced else ""
