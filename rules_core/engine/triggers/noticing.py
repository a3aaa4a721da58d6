"""Finding the abilities that an event or a state triggers (603.2)."""

from collections.abc import Iterator, Sequence

from rules_core.engine import at_once, mana
from rules_core.engine.choices import Option, choose_one
from rules_core.engine.dispatch import EFFECTS, holds, matches, run
from rules_core.engine.forces import applies, forces_of
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import DONE, Context, Event, Game, GameObject, InForce, Outcome
from rules_core.engine.trace import Weight, listed
from rules_core.engine.triggers.conditions import LATEST_EVENTS
from rules_core.engine.triggers.near_misses import Index, note_replaced_death
from rules_core.engine.triggers.timing import happening, looks_back, rules_for
from rules_core.model.abilities import Triggered, expanded
from rules_core.model.amounts import TimesPaid
from rules_core.model.casting import instance_label
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import WasPaid
from rules_core.model.keywords import Chapter
from rules_core.model.node import walk
from rules_core.model.terms import Zone
from rules_core.model.triggers import DoesNotTrigger, Reflexive, TriggersAgain

_Occurrence = tuple[EventPattern, tuple[Event, ...]]


def notice(game: Game, events: list[Event], before: Index) -> None:
    """Trigger what the simultaneous `events` trigger. `before` is what was in force just before them."""
    first = len(game.history) - len(events)
    at_once.apply(game)
    after = game.forces
    game.notes[LATEST_EVENTS] = first
    watched: dict[Kind, list[Event]] = {}
    for event in events:
        if event.kind is Kind.MOVE:
            if event.parent is not None and event.parent.subject is event.subject:
                event.parent.result = event.result  # So that an ability can find the card sacrificed or discarded.
            if event.applied:
                note_replaced_death(game, event, before)
        if (Triggered, event.kind) in after or (Triggered, event.kind) in before:
            watched.setdefault(event.kind, []).append(event)
    triggered: list[Context] = []
    for kind, happened in watched.items():
        for index, back in ((before, True), (after, False)):
            for force in index.get((Triggered, kind), ()):
                if force.uses != 0 and (occurrences := list(_occurrences(force, happened, back))):
                    triggered += _fire(game, force, occurrences, index)
    if triggered and (Triggered, Kind.TRIGGER) in after:
        triggerings = [event for event in game.history[first:] if event.kind is Kind.TRIGGER]
        for force in after[Triggered, Kind.TRIGGER]:
            triggered += _fire(game, force, list(_occurrences(force, triggerings, back=False)), after)
    for context in triggered:
        assert isinstance(context.ability, Triggered)
        if context.events[0].kind in (Kind.ADD_MANA, Kind.ACTIVATE) and _is_mana_ability(context):
            text = f"{context.source}'s ability is a mana ability: it resolves at once, and nobody can respond."
            game.say(text, "605.4a", "605.1b", about=(context.source,), weight=Weight.KEY)
            run(context.ability.effect, context)
        else:
            game.waiting.append(context)
    if (Triggered, None) in after:
        notice_states(game)


def _is_mana_ability(context: Context) -> bool:
    event = context.events[0]
    from_mana = event.kind is Kind.ADD_MANA or "mana" in event.tags
    return from_mana and context.ability is not None and mana.is_mana_ability(context.ability)


def _occurrences(force: InForce, events: list[Event], back: bool) -> Iterator[_Occurrence]:
    """Each time that the trigger event occurs among events of one kind (603.2c)."""
    counted: list[Event] = []
    for pattern in force.node.events:
        if pattern.kind is not events[0].kind or looks_back(pattern) is not back:
            continue
        found = [event for event in events if event not in counted and event_matches(pattern, event, force.context)]
        if type(pattern.condition) is not Chapter:  # Each chapter symbol is an ability of its own (714.2c).
            counted += found
        if pattern.once_per is None:
            for event in found:
                force.context.game.budget.spend(event.amount if pattern.each_unit else 0)
                yield from [(pattern, (event,))] * (event.amount if pattern.each_unit else 1)
            continue
        groups: dict[tuple[object, ...], list[Event]] = {}
        for event in found:
            groups.setdefault(tuple(getattr(event, role) for role in pattern.once_per), []).append(event)
        yield from ((pattern, tuple(group)) for group in groups.values() if _is_enough(pattern, group))


def _is_enough(pattern: EventPattern, group: list[Event]) -> bool:
    return len(group) >= pattern.at_least and sum(event.amount for event in group) >= pattern.least_amount


def _fire(game: Game, force: InForce, occurrences: list[_Occurrence], index: Index) -> Iterator[Context]:
    ability: Triggered = force.node
    source = force.context.source
    if force.uses == 1 and len(occurrences) > 1:
        options = [Option(str(each[1][0].subject), each, each[1][0].subject) for each in occurrences]
        prompt = f"which event triggers {source}'s delayed ability"
        occurrences = [choose_one(game, force.context.controller, "order", prompt, options).value]
    for pattern, events in occurrences:
        if not (events := _unsuppressed(force, events, index)):
            continue
        if _lost_on_arrival(force, events[0]):
            text = f"{source} doesn't trigger: it doesn't have that ability in the zone where it ends up."
            game.say(text, "603.2", about=(source, events[0].result), weight=Weight.KEY)
            continue
        context = _context_for(force, events)
        about = (source, *(event.result or event.subject for event in events))
        if force.uses is not None:
            force.uses -= 1
        if not holds(ability.condition, context):
            _record_false_condition(context, ability, about)
            continue
        done = source.notes.get(("done", game.turn, ability.text))  # 603.2h
        if done or _is_spent(ability, context):
            text = f"{source} doesn't trigger: it has triggered as often as it can."
            game.say(text, "603.2", about=about, weight=Weight.KEY)
            continue
        rules = ("603.7",) if force.ability is None else rules_for(pattern, events[0], source.gone)
        rules = ("603.2c", *rules) if len(events) > 1 else rules
        _record(context, happening(events[0]), *rules, about=about, weight=Weight.KEY if source.gone else Weight.NORMAL)
        yield context
        if force.ability is not None and ability.per_turn is None and not ability.only_once:
            for extra in _concerning(TriggersAgain, force, events, index):
                again = _context_for(force, events)
                game.say(
                    f"{extra.context.source} makes {source}'s ability trigger an additional time.",
                    "603.2d",
                    about=(extra.context.source, *about),
                    weight=Weight.KEY,
                )
                _add_to_history(again)
                yield again


def _record_false_condition(context: Context, ability: Triggered, about: tuple[object, ...]) -> None:
    """Nobody expects a keyword to trigger whose cost wasn't paid."""
    assert ability.condition is not None
    unpaid = ability.keyword and any(isinstance(part, WasPaid | TimesPaid) for part in walk(ability.condition))
    why = "" if context.game.witness is None else context.game.witness.why_false(ability.condition, context)
    text = f"{context.source}'s {ability.keyword or 'ability'} doesn't trigger: its “if” isn't true{why}"
    weight = Weight.ROUTINE if unpaid else Weight.KEY
    context.game.say(text, "603.4", *filter(None, [ability.rule]), about=about, weight=weight)


def _lost_on_arrival(force: InForce, event: Event) -> bool:
    """A discarded card's own ability triggers from where the card goes, so it must still have the ability there."""
    card = event.result
    if event.kind is not Kind.DISCARD or event.subject is not force.context.source or card is None:
        return False
    ability = force.node
    return ability in expanded(card.printed.abilities) and ability not in expanded(card.traits.abilities)


def _concerning(node_type: type, force: InForce, events: Sequence[Event], index: Index) -> list[InForce]:
    """The effects of an AboutTriggers type that concern this triggering."""
    found, witness = [], force.context.game.witness
    for effect in index.get((node_type, None), ()):
        node, context = effect.node, effect.context
        if not applies(effect) or node.keyword not in ("", force.node.keyword):
            continue
        caused = not node.causes or any(event_matches(each, event, context) for each in node.causes for event in events)
        if caused and matches(node.source, force.context.source, context):
            found.append(effect)
        elif witness is not None:
            witness.overlook(effect, force.context.source, events[0])
    return found


def _unsuppressed(force: InForce, events: tuple[Event, ...], index: Index) -> tuple[Event, ...]:
    if (DoesNotTrigger, None) not in index:
        return events
    stoppers = [_concerning(DoesNotTrigger, force, (event,), index) for event in events]
    if all(stoppers):
        source, by = force.context.source, [effect.context.source for effect in stoppers[0]]
        text = f"{happening(events[0])}, but {listed(by)} stops that from triggering {source}'s ability."
        force.context.game.say(text, "603.2", "101.2", about=(source, *by), weight=Weight.KEY)
    return tuple(event for event, stopped in zip(events, stoppers, strict=True) if not stopped)


def _context_for(force: InForce, events: tuple[Event, ...]) -> Context:
    made_in, source = force.context, force.context.source
    if force.ability is None:
        # One that waits for a step goes on speaking of the event behind the ability that created it.
        keeps_events = made_in.events and events[0].kind is Kind.BEGIN_STEP
        return _derived(made_in, force.node, made_in.events if keeps_events else events)
    context = Context(made_in.game, source, made_in.controller, force.node, events=events)
    if (spell := source.context) is not None:
        context.paid, context.mana_spent, context.cast_from = dict(spell.paid), spell.mana_spent, spell.cast_from
        if instance_label(keyword := force.node.keyword, 0) in spell.paid:
            alike = [
                e for e in forces_of(made_in.game, source) if type(e.node) is Triggered and e.node.keyword == keyword
            ]
            context.paid[keyword] = spell.paid.get(instance_label(keyword, alike.index(force)), 0)
        if source.zone is Zone.STACK or any(event.result is source for event in events):
            context.x = spell.x  # 107.3m
    if events and events[0].subject is source and events[0].kind in (Kind.DISCARD, Kind.TURN) and events[0].cause:
        context.x = events[0].cause.x  # The X of a cycling or morph cost (107.3e).
    elif events and events[0].subject is source and events[0].label == "monstrosity":
        context.x = events[0].amount  # 701.37c
    elif events and events[0].kind is Kind.CAST and isinstance(cast := events[0].subject, GameObject) and cast.context:
        context.x = cast.context.x  # 107.3e
    return context


def _derived(maker: Context, ability: Triggered, events: tuple[Event, ...]) -> Context:
    """A delayed or reflexive ability has its maker's source and controller, and knows what it knew (603.7d-e)."""
    return maker.but(
        ability=ability,
        events=events,
        on_stack=None,
        targets=dict(maker.targets),
        division=dict(maker.division),
        bindings=dict(maker.bindings),
        modes=(),
        actors=(),
        paying=False,
        applied=frozenset(),
    )


def _is_spent(ability: Triggered, context: Context) -> bool:
    limit = 1 if ability.only_once else ability.per_turn
    return limit is not None and limit <= sum(
        event.kind is Kind.TRIGGER
        and (ability.only_once or event.turn == context.game.turn)
        and event.subject is context.source
        and event.detail.ability is ability
        for event in context.game.history
    )


def _record(context: Context, cause: str, *rules: str, about: tuple[object, ...], weight: Weight) -> None:
    ability = context.ability
    assert ability is not None
    own_event = any(context.source in (e.subject, e.result) and e.source is None for e in context.events[:1])
    about_itself = own_event and cause.startswith(f"{context.source} ")
    whose = "its" if about_itself else f"{context.source}'s"
    what = f"{whose} {ability.keyword or 'ability'} triggers{', once for all of them' * ('603.2c' in rules)}."
    cited = (ability.rule, *rules) if ability.rule else rules
    context.game.say(f"{cause}, so {what}" if cause else what, *cited, about=about, weight=weight)
    _add_to_history(context)


def _add_to_history(context: Context) -> None:
    game = context.game
    game.budget.spend()
    event = Event(Kind.TRIGGER, context.source, context.controller, detail=context, turn=game.turn, step=game.step)
    game.history.append(event)


def notice_states(game: Game) -> None:
    """Trigger each state trigger whose state holds, unless it is still waiting or on the stack (603.8)."""
    for force in game.forces.get((Triggered, None), ()):
        ability, source = force.node, force.context.source
        pending = (*game.waiting, *(obj.context for obj in game.stack if obj.context is not None))
        if holds(ability.condition, force.context) and not any(
            each.source is source and each.ability is ability for each in pending
        ):
            context = Context(game, source, force.context.controller, ability)
            _record(context, "the state that it waits for holds", "603.8", about=(source,), weight=Weight.NORMAL)
            game.waiting.append(context)


@EFFECTS.of(Reflexive)
def _trigger_reflexively(effect: Reflexive, maker: Context) -> Outcome:
    context = _derived(maker, effect.ability, maker.events)
    if holds(effect.ability.condition, context):
        _record(context, "that was done", "603.12", about=(maker.source,), weight=Weight.NORMAL)
        maker.game.waiting.append(context)
    return DONE
