"""Reshaping an instruction when later words change what it means."""

from dataclasses import replace
from typing import TypeVar

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.actions import ExtraTurns, KeywordAction
from rules_core.model.amounts import Arithmetic, CountersOn, NumberOf, Stat, Tally, X
from rules_core.model.casting import Divided
from rules_core.model.conditions import Did, Is, Negated
from rules_core.model.continuous import Establish
from rules_core.model.effects import (
    CreateTokens,
    DealDamage,
    Destroy,
    Discard,
    Draw,
    GainLife,
    LoseLife,
    Mill,
    Move,
    PutCounters,
    RemoveCounters,
    Reveal,
    Sacrifice,
    Tap,
    Untap,
)
from rules_core.model.filters import ControlledBy, IsOpponent, IsPlayer, all_of
from rules_core.model.flow import (
    NOTHING,
    By,
    If,
    InSeat,
    Let,
    May,
    Noting,
    OnlyIf,
    Pay,
    PickNumber,
    Repeat,
    Steps,
    Where,
    in_order,
)
from rules_core.model.library import Scry
from rules_core.model.node import Condition, Count, Effect, Filter, Node, Selector, children, map_children, walk
from rules_core.model.selectors import Both, Chosen, Each, Now, Ref, Target
from rules_core.model.terms import Zone
from rules_core.oracle.pronouns import Mention

N = TypeVar("N", bound=Node)
_MOST_PLAYERS = 6
EACH = Tally("for each")


def steps_of(effect: Effect) -> tuple[Effect, ...]:
    return effect.effects if isinstance(effect, Steps) else (effect,)


def mentions(tree: Node, kind: type | tuple[type, ...]) -> bool:
    return any(isinstance(part, kind) for part in walk(tree))


def replacing(tree: N, old: Node, new: Node | int) -> N:
    """`tree` with `new` for each `old`, except in a nested sentence that has its own subject."""

    def change(part: Node) -> Node | int:
        if isinstance(part, Let) and isinstance(old, Ref) and part.name == old.name:
            return part
        return new if part == old else map_children(part, change)

    return map_children(tree, change)


def not_negative(value: Count) -> Count:
    """The value as the result of an effect, which is 0 if it would be less (107.1b)."""
    parts = () if isinstance(value, int) else walk(value, Filter)
    signed = any(
        part.stat != "mana value" if isinstance(part, Stat) else isinstance(part, Arithmetic) and part.operator == "-"
        for part in parts
    )
    return Arithmetic("max", 0, value) if signed else value


def choosing_x(effect: Effect) -> Effect:
    """In "you may pay {X}", the player chooses X unless the text goes on to define it."""
    counted = next((part for part in children(effect) if isinstance(part, Chosen) and part.count == X()), None)
    if counted is not None and isinstance(effect, Tap | Reveal):
        return Where(effect, PickNumber(NumberOf(Each(counted.filter))))
    is_payment = isinstance(effect, Pay) or (isinstance(effect, KeywordAction) and effect.label == "collect evidence")
    return Where(effect, PickNumber()) if is_payment and mentions(effect, X) else effect


def defining_x(effect: Effect, value: Count) -> Effect | None:
    """ "Where X is", which is worked out just before the first step that needs it. None if there is no X."""
    if not mentions(effect, X):
        return None
    announced = [part for part in walk(effect) if isinstance(part, Target | Divided)]
    if any(mentions(part, X) for part in announced):  # It is needed before the spell or ability resolves.
        return replacing(effect, X(), not_negative(value))
    match effect:
        case Where(value=PickNumber(), name="X"):
            return replace(effect, value=value)
        case Steps(effects=(first, *rest)) if not mentions(first, X):
            return in_order(first, defining_x(in_order(*rest), value) or NOTHING)
        case By() | Let() | May() if inner := defining_x(effect.effect, value):
            return replace(effect, effect=inner)
    return Where(effect, value)


def _times(count: Count) -> Count:
    if isinstance(count, Arithmetic) and count.operator == "+":  # "2 life plus 2 life for each".
        return replace(count, right=_times(count.right))
    return EACH if count == 1 else Arithmetic("*", count, EACH)


def scaled(effect: Effect, per: Count) -> Effect | None:
    """The instruction "for each" of something, done as one event. None if it has no count to multiply."""
    multiplied = _multiplied(effect)
    return None if multiplied is None else Where(multiplied, per, EACH.name)


def _multiplied(effect: Effect) -> Effect | None:
    match effect:
        case Steps():
            steps = [step for step in map(_multiplied, effect.effects) if step is not None]
            return Steps(tuple(steps)) if len(steps) == len(effect.effects) else None
        case By(players=Each()):
            inner = _multiplied(effect.effect)
            return inner and replace(effect, effect=inner)
        case CreateTokens():
            lots = (effect, *(each for each in effect.others if isinstance(each, CreateTokens)))
            first, *others = (replace(each, count=_times(each.count)) for each in lots)
            return replace(first, others=tuple(others))
        case Draw() | Mill() | Scry():
            return replace(effect, count=_times(effect.count))
        case GainLife() | LoseLife() | DealDamage():
            return replace(effect, amount=_times(effect.amount))
        case PutCounters() | RemoveCounters():
            return replace(effect, counters=tuple(replace(c, count=_times(c.count)) for c in effect.counters))
        case Discard(cards=Chosen(count=1) as one):
            return Discard(replace(one, count=EACH))
        case Sacrifice() | Tap() | Untap() | Move() | Destroy() if isinstance(effect.objects, Chosen):
            return replace(effect, objects=replace(effect.objects, count=_times(effect.objects.count or 0)))
        case KeywordAction(label="investigate") | ExtraTurns():
            return Repeat(EACH, effect)
    return None


def targeting_for_each(players: Selector, effect: Effect) -> Effect | None:
    """ "For each opponent, destroy target creature that player controls": one instance of the target for each seat."""
    targets = [part for part in walk(effect) if isinstance(part, Target)]
    if not isinstance(players, Each) or players.filter not in (IsPlayer(), IsOpponent()) or len(targets) != 1:
        return None
    (target,) = targets
    said = [part for part in walk(effect) if isinstance(part, Mention) and part.sort == IsPlayer()]
    if len(said) != 1 or said[0] not in walk(target) or target.count != 1:
        return None
    seats = (Each(all_of(players.filter, InSeat(seat))) for seat in range(_MOST_PLAYERS))
    each = (replace(replacing(target, said[0], seat), count=NumberOf(seat)) for seat in seats)
    return replacing(effect, target, Both(tuple(each)))


def with_more_targets(effect: Effect, per: Count) -> Effect | None:
    """ "For each counter on it, exile up to one target creature" is up to that many targets."""
    match effect:
        case Move(objects=Target(count=1, least=0) as target) if isinstance(per, CountersOn):
            return None if mentions(effect, Mention) else replace(effect, objects=replace(target, count=per))
    return None


def as_last_known(condition: Condition) -> Condition:
    """In an instruction, "if you control that creature" can be asked of one that has left (608.2h)."""
    match condition:
        case Negated(part):
            return Negated(as_last_known(part))
        case Is(Now(Mention() as thing), ControlledBy() as test):
            return Is(thing, test)
    return condition


def _follows_up(sentence: Effect) -> bool:
    """Whether all that it does is to start something lasting about an object spoken of before."""
    if isinstance(sentence, If) and isinstance(sentence.condition, Is) and sentence.otherwise is None:
        return _follows_up(sentence.then)
    if isinstance(sentence, Let):
        lasting = all(isinstance(step, Establish) for step in steps_of(sentence.effect))
        return lasting and isinstance(sentence.selection, Mention) and sentence.selection.sort != IsPlayer()
    is_about_it = any(isinstance(part, Mention) and part.sort != IsPlayer() for part in walk(sentence))
    return isinstance(sentence, Establish) and is_about_it


def _put_off_too(last: Effect, sentence: Effect) -> Effect | None:
    """What speaks of the result of an instruction for a later step is part of that delayed ability."""
    match last:
        case If(condition=Did(), otherwise=None):
            longer = _put_off_too(last.then, sentence)
            return longer and replace(last, then=longer)
        case Establish(effect=Triggered(effect=later) as ability):
            arrives = isinstance(later, Move) and later.to is Zone.BATTLEFIELD and _follows_up(sentence)
            if arrives or (isinstance(later, Noting) and Tally(later.name) in walk(sentence)):
                return replace(last, effect=replace(ability, effect=in_order(later, sentence)))
    return None


def carrying_on(last: Effect, sentence: Effect) -> Effect | None:
    """After a move that may not happen, "it gains haste" and "exile it at end of turn" apply only if it does."""
    if put_off := _put_off_too(last, sentence):
        return put_off
    if not isinstance(last, If | OnlyIf | May) or getattr(last, "otherwise", None) or not _follows_up(sentence):
        return None
    inner = last.effect if isinstance(last, May) else last.then
    moves = (part for part in walk(inner, Ability) if isinstance(part, Move) and not isinstance(part.objects, Chosen))
    is_conditional_target = isinstance(last, If) and isinstance(last.condition, Did) and mentions(inner, Target)
    if not (is_conditional_target or any(move.to in (Zone.BATTLEFIELD, Zone.EXILE) for move in moves)):
        return None
    longer = carrying_on(inner, sentence) or in_order(inner, sentence)
    return May(longer) if isinstance(last, May) else replace(last, then=longer)
