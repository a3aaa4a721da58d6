"""Effects that change how a permanent enters the battlefield (614.12)."""

from dataclasses import replace

from rules_core.engine import durations, layers, zones
from rules_core.engine.dispatch import EFFECTS, MODIFICATIONS, Later, run, select
from rules_core.engine.layers.granting import Particular
from rules_core.engine.replacement.general import add_counters, cause, modify, record
from rules_core.engine.state import Context, Event, GameObject, InForce, Outcome, Player
from rules_core.engine.trace import Weight, counted, listed
from rules_core.model.abilities import Ability
from rules_core.model.amounts import X
from rules_core.model.continuous import Arriving, Replace
from rules_core.model.effects import Discard, Move
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, Not, all_of
from rules_core.model.modifications import (
    COPIED,
    AsItEnters,
    EntersAsCopy,
    EntersChanged,
    EntersControlledBy,
    EntersTapped,
    EntersWith,
)
from rules_core.model.node import Change, Node, map_children, walk
from rules_core.model.selectors import Chosen
from rules_core.model.terms import ON_BATTLEFIELD


def _entering(event: Event) -> GameObject:
    assert event.result is not None
    return event.result


def _record(force: InForce, event: Event, how: str, *rules: str) -> None:
    if force.context.source is event.result:
        record(force, event, f"{event.result} enters {how}", *rules, "614.1c", "614.12", weight=Weight.NORMAL)
    else:
        record(force, event, f"{event.result} enters {how}, because of {cause(force)}", *rules, "614.12", "614.1d")


@MODIFICATIONS.of(EntersTapped)
def _tapped(how: EntersTapped, event: Event, force: InForce, later: Later) -> list[Event]:
    _entering(event).tapped = how.tapped
    _record(force, event, "tapped" if how.tapped else "untapped")
    return [event]


@MODIFICATIONS.of(EntersWith)
def _with_counters(how: EntersWith, event: Event, force: InForce, later: Later) -> list[Event]:
    added = add_counters(how.counters, _entering(event), force)
    counters = listed(counted(count, f"{kind} counter") for kind, count in added.items()) or "no counters"
    _record(force, event, f"with {counters}", *(("107.3m",) if X() in walk(how) else ()), "122.6")
    return [event]


@MODIFICATIONS.of(AsItEnters)
def _as_it_enters(how: AsItEnters, event: Event, force: InForce, later: Later) -> list[Event]:
    moves_cards = any(isinstance(part, Move | Discard) for part in walk(how.effect, skip=Ability))
    entering = [event.subject, *(_entering_with(event) if moves_cards else ())]

    def leaving_it_out(part: Node) -> Node:
        """The cards that are entering can't also be chosen to go somewhere else (614.13a)."""
        if isinstance(part, Chosen):
            return replace(part, filter=all_of(part.filter, *(Not(Among(Particular(card))) for card in entering)))
        return part if isinstance(part, Ability) else map_children(part, leaving_it_out)

    done = run(map_children(how.effect, leaving_it_out), force.context).done
    return modify(how.then if done else how.otherwise, event, force, later)


def _entering_with(event: Event) -> list[GameObject]:
    if event.cause is None:
        return []
    game, cause = event.cause.game, event.cause.root
    cards = (*game.exile, *(card for each in game.players for card in (*each.graveyard, *each.hand, *each.library)))
    return [card for card in cards if card.notes.get(zones.ENTERING_BY) is cause]


@MODIFICATIONS.of(EntersAsCopy)
def _as_a_copy(how: EntersAsCopy, event: Event, force: InForce, later: Later) -> list[Event]:
    originals = [each for each in select(how.original, force.context) if isinstance(each, GameObject)]
    if not originals:
        _record(force, event, "without copying anything")
        return [event]
    if originals[0] is not event.result:
        _record(force, event, f"as a copy of {originals[0]}, taking only its copiable values", "707.2", "707.5")
    _change(event, force, durations.copying(originals[0], how.exceptions, force.context))
    force.context.bindings[COPIED.name] = Outcome(entities=(originals[0],))
    # A later copy effect undoes the counters that an earlier one's exception gave (707.9e).
    entering = _entering(event)
    entering.counters = dict(entering.notes.setdefault("counters before copying", dict(entering.counters)))
    return modify(how.also, event, force, later)


@MODIFICATIONS.of(EntersChanged)
def _changed(how: EntersChanged, event: Event, force: InForce, later: Later) -> list[Event]:
    entering = _entering(event)
    before = entering.traits
    _change(event, force, *filter(None, (durations.fixed(change, force.context) for change in how.changes)))
    if change := layers.difference(before, entering.traits):
        record(force, event, f"as it enters, {before.name} {change}", "614.12" if force.ability else "611.2e")
    return [event]


def _change(event: Event, force: InForce, *changes: Change) -> None:
    durations.attach(force.context, _entering(event), changes)
    layers.preview(force.context.game, _entering(event))


@EFFECTS.of(Arriving)
def _arriving(node: Arriving, context: Context) -> Outcome:
    entering = EventPattern(Kind.MOVE, destination=ON_BATTLEFIELD)
    return durations.meanwhile(Replace(entering, EntersChanged(node.changes)), node.effect, context)


@MODIFICATIONS.of(EntersControlledBy)
def _controlled_by(how: EntersControlledBy, event: Event, force: InForce, later: Later) -> list[Event]:
    entering = _entering(event)
    for player in select(how.player, force.context):
        if isinstance(player, Player):
            entering.controller = entering.base_controller = event.player = player
            _record(force, event, f"under {player.possessive} control", "616.1b")
    return [event]
