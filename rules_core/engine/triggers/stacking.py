"""Putting triggered abilities on the stack (603.3)."""

from collections.abc import Hashable

from rules_core.engine import resolution, targeting, zones
from rules_core.engine.choices import Option, choose_order
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Game, Player
from rules_core.engine.trace import Weight, listed
from rules_core.engine.triggers import noticing
from rules_core.errors import Illegal
from rules_core.model.abilities import Ability, Triggered
from rules_core.model.amounts import EventAmount
from rules_core.model.changes import Boost
from rules_core.model.continuous import Establish, Modify, UntilEndOfTurn
from rules_core.model.effects import Counters, GainLife, PutCounters
from rules_core.model.events import Kind
from rules_core.model.flow import Let, Steps
from rules_core.model.node import field_names, walk
from rules_core.model.selectors import SUBJECT, EventRole, This

ORDER = "the order in which to put triggered abilities on the stack"
_FEW = 3  # With no more different abilities than this, every order is cheap enough to try.
_GROWTH = (Steps, Let, This, Establish, Modify, Boost, UntilEndOfTurn, PutCounters, Counters, GainLife)


def put_on_stack(game: Game) -> bool:
    """Put every waiting ability on the stack, the active player's first (603.3b). Returns whether any was waiting."""
    if (Triggered, None) in game.forces:
        noticing.notice_states(game)
    if not game.waiting:
        return False
    waiting, game.waiting = game.waiting, []
    last = [each for each in waiting if each.events and each.events[0].kind is Kind.TRIGGER]
    if last:
        text = "an ability that triggers on another's triggering goes on the stack after it, and so resolves first."
        game.say(text, "603.3b", about=tuple(context.source for context in last))
    for part in ([each for each in waiting if each not in last], last):
        _put_in_turn_order(game, part)
    return True


def _put_in_turn_order(game: Game, waiting: list[Context]) -> None:
    if len({context.controller for context in waiting}) > 1:
        text = "the active player's triggered abilities go on the stack first, so the other players' resolve first."
        game.say(text, "603.3b", "101.4", about=tuple(context.source for context in waiting))
    for player in game.in_turn_order():
        for context in _in_chosen_order(game, player, [each for each in waiting if each.controller is player]):
            _put(game, context)


def _in_chosen_order(game: Game, player: Player, contexts: list[Context]) -> list[Context]:
    if len(contexts) < 2:
        return contexts
    options = [Option(str(each.source), each, _likeness(each), _called(each, contexts)) for each in contexts]
    if len({option.key for option in options}) > _FEW:
        for option in options:
            if _only_grows(option.value.ability):
                option.key = _only_grows
    ordered = [option.value for option in choose_order(game, player, "trigger_order", ORDER, options)]
    if len({option.key for option in options}) > 1:
        sources = [context.source for context in ordered]
        text = f"{player.does('put')} the abilities of {listed(sources)} on the stack in that order."
        game.say(text, "603.3b", about=tuple(sources), weight=Weight.ROUTINE)
    return ordered


def _called(context: Context, others: list[Context]) -> str:
    """By its source, with as much more as it takes to tell it from the others."""
    source, ability = context.source, context.ability
    assert ability is not None
    twins = [each for each in others if str(each.source) == str(source) and each is not context]
    if ability.keyword or not twins:
        return f"{source}'s {ability.keyword or 'ability'}"
    if all(each.ability == ability for each in twins) and context.events and context.events[0].subject is not None:
        return f"{source}'s ability for {context.events[0].subject}"
    return f"{source}'s “{ability.text.rpartition(', ')[2].removesuffix('.')}”"


def _likeness(context: Context) -> Hashable:
    """Equal for triggers whose order among themselves can't matter."""
    assert context.ability is not None
    events = context.events if _speaks_of_event(context.ability) else ()
    return str(context.source), id(context.ability), tuple((str(e.subject), str(e.source), e.amount) for e in events)


@by_identity
def _only_grows(ability: Ability | None) -> bool:
    """Whether it only makes its source, or a life total, bigger by a fixed amount. Such abilities commute."""
    assert isinstance(ability, Triggered)
    numbers = (getattr(part, name) for part in walk(ability.effect) for name in field_names(part))
    return (
        ability.condition is None
        and all(isinstance(part, _GROWTH) or part == SUBJECT for part in walk(ability.effect))
        and all(number >= 0 for number in numbers if isinstance(number, int))
        and all(part.kind == "+1/+1" for part in walk(ability.effect) if isinstance(part, Counters))
    )


@by_identity
def _speaks_of_event(ability: Ability) -> bool:
    return any(isinstance(part, EventRole | EventAmount) for part in walk(ability))


def _put(game: Game, context: Context) -> None:
    ability, source = context.ability, context.source
    assert isinstance(ability, Triggered)
    obj = resolution.stack_ability(context)
    game.say(f"{obj} goes on the stack.", "603.3", about=(source, obj), weight=Weight.ROUTINE)
    try:
        targeting.announce(context, ability.effect)
    except Illegal as refusal:
        zones.remove(game, obj)
        text = f"{obj} is removed from the stack: {refusal.reason.rstrip('.').replace(f'{obj} has', 'it has', 1)}."
        game.say(text, "603.3d", *refusal.rules, about=(source, obj), weight=Weight.KEY)
