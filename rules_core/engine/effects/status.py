"""Instructions that tap, turn, attach and phase permanents."""

from rules_core.engine import layers, prohibitions
from rules_core.engine.dispatch import EFFECTS, POSSIBLE
from rules_core.engine.effects import acting
from rules_core.engine.events.moves import HELD_OUT
from rules_core.engine.events.status import INDIRECTLY, remove_from_combat
from rules_core.engine.state import NOT_DONE, Context, Event, GameObject, Outcome
from rules_core.engine.trace import Weight
from rules_core.model.actions import BecomeBlocked
from rules_core.model.effects import Attach, PhaseOut, RemoveFromCombat, Tap, TurnOver, Unattach, Untap
from rules_core.model.events import Kind

_TRANSFORMED_AT = "transformed at"


def _tapping(node: Tap | Untap, obj: GameObject, context: Context) -> Event:
    return Event(Kind.TAP if isinstance(node, Tap) else Kind.UNTAP, obj, context.actor, context.source, cause=context)


def _would_turn(node: Tap | Untap) -> acting.Usable:
    def would_turn(obj: GameObject, context: Context) -> bool:
        refused = prohibitions.refusal(context.game, _tapping(node, obj, context))
        return obj.tapped != isinstance(node, Tap) and refused is None

    return would_turn


@EFFECTS.of(Tap, Untap)
def _tap(node: Tap | Untap, context: Context) -> Outcome:
    permanents = acting.picked(acting.narrowed(node.objects, context, _would_turn(node)), context)
    events = [_tapping(node, obj, view) for obj, view in permanents]
    return acting.outcome_of(acting.happen(context, events, Kind.TAP if isinstance(node, Tap) else Kind.UNTAP))


@POSSIBLE.of(Tap, Untap)
def _tap_possible(node: Tap | Untap, context: Context) -> bool:
    return acting.enough(node.objects, context, _would_turn(node))


@EFFECTS.of(Attach)
def _attach(node: Attach, context: Context) -> Outcome:
    attachments, hosts = acting.permanents(node.attachment, context), acting.recipients(node.host, context)
    events = [
        Event(Kind.ATTACH, host, context.actor, each, cause=context) for each in attachments for host in hosts[:1]
    ]
    return acting.outcome_of(acting.happen(context, events, Kind.ATTACH))


@EFFECTS.of(Unattach)
def _unattach(node: Unattach, context: Context) -> Outcome:
    attached = [each for each in acting.permanents(node.attachments, context) if each.attached_to is not None]
    events = [Event(Kind.UNATTACH, each.attached_to, context.actor, each, cause=context) for each in attached]
    return acting.outcome_of(acting.happen(context, events, Kind.UNATTACH))


@POSSIBLE.of(Unattach)
def _unattach_possible(node: Unattach, context: Context) -> bool:
    return acting.enough(node.attachments, context, lambda obj, _: obj.attached_to is not None)


def _transformed_since(obj: GameObject, context: Context) -> bool:
    """A permanent's own ability doesn't transform it again if it has since that ability was stacked (701.27f)."""
    if obj is not context.source or context.on_stack is None or obj.notes.get(_TRANSFORMED_AT, 0) < context.on_stack.id:
        return False
    text = f"{obj} has transformed since the ability was put on the stack, so it doesn't transform again"
    context.game.say(text, "701.27f", about=(obj,), weight=Weight.KEY)
    return True


@EFFECTS.of(TurnOver)
def _turn_over(node: TurnOver, context: Context) -> Outcome:
    permanents = [obj for obj, _ in acting.picked(node.objects, context)]
    if node.how == "transform":
        permanents = [obj for obj in permanents if not _transformed_since(obj, context)]
    events = [Event(Kind.TURN, obj, context.actor, label=node.how, cause=context) for obj in permanents]
    turned = acting.outcome_of(acting.happen(context, events, Kind.TURN))
    for obj in turned.entities if node.how == "transform" else ():
        obj.notes[_TRANSFORMED_AT] = context.game.tick()
    return turned


@EFFECTS.of(PhaseOut)
def _phase_out(node: PhaseOut, context: Context) -> Outcome:
    permanents = acting.permanents(node.objects, context)
    if node.until_leaves is not None:
        if not (holders := acting.permanents(node.until_leaves, context)):
            text = f"{context.source} has already left the battlefield, so nothing phases out"
            context.game.say(text, "610.4c", "610.4b", about=(context.source,), weight=Weight.KEY)
            return NOT_DONE
        holders[0].notes[HELD_OUT] = tuple((obj, node.tap_on_return) for obj in permanents)
        for obj in permanents:
            obj.notes[INDIRECTLY] = True
    events = [Event(Kind.PHASE, obj, context.actor, label="out", cause=context) for obj in permanents]
    return acting.outcome_of(acting.happen(context, events, Kind.PHASE))


@EFFECTS.of(RemoveFromCombat)
def _remove_from_combat(node: RemoveFromCombat, context: Context) -> Outcome:
    permanents = acting.permanents(node.objects, context)
    for permanent in permanents:
        remove_from_combat(context.game, permanent)
        context.game.say(f"{permanent} is removed from combat", "506.4", about=(permanent,))
    layers.refresh(context.game)
    return Outcome(bool(permanents), tuple(permanents))


@EFFECTS.of(BecomeBlocked)
def _become_blocked(node: BecomeBlocked, context: Context) -> Outcome:
    attackers = [each for each in acting.permanents(node.attackers, context) if each.attacking and not each.blocked]
    for attacker in attackers:
        context.game.say(f"{attacker} becomes blocked, though nothing blocks it", "509.1h", about=(attacker,))
    events = [Event(Kind.BLOCKED, each, each.controller, cause=context) for each in attackers]
    return acting.outcome_of(acting.happen(context, events, Kind.BLOCKED))
