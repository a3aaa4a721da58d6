"""Instructions that move objects between zones."""

from collections import Counter

from rules_core.engine import layers, prohibitions, zones
from rules_core.engine.checkpoint import hypothetically
from rules_core.engine.choices import choose_one, choose_order
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import EFFECTS, FILTERS, MODIFICATIONS, POSSIBLE, SELECTORS, Later, present, select
from rules_core.engine.effects import acting
from rules_core.engine.events.moves import HELD
from rules_core.engine.events.status import DOUBLE_FACED
from rules_core.engine.forces import in_force
from rules_core.engine.state import NOT_DONE, Context, Entity, Event, GameObject, InForce, Outcome, Player
from rules_core.engine.trace import Weight
from rules_core.model.actions import BroughtBy
from rules_core.model.cards import Characteristics
from rules_core.model.continuous import Forbid
from rules_core.model.effects import Counters, CounterSpell, Destroy, Discard, Draw, Mill, Move, Sacrifice, Swap
from rules_core.model.events import Kind
from rules_core.model.filters import Among, conjuncts
from rules_core.model.flow import PickNumber, ReachedGraveyard
from rules_core.model.library import Seen
from rules_core.model.modifications import KeepsCounters
from rules_core.model.node import Selector
from rules_core.model.selectors import Chosen, Each, Ref, TopOfLibrary
from rules_core.model.terms import COMBAT_STEPS, Zone

EXILED = "exiled"  # A note of the cards that an object's abilities have exiled (607.2a).


def counters_due(counters: tuple[Counters, ...], context: Context) -> dict[str, int]:
    return {each.kind: acting.size(each.count, context) for each in counters}


def defender_for(creature: GameObject, attacked: Selector | None, context: Context) -> Entity | None:
    """What a creature that enters attacking attacks (508.4). Only the attacking player's can (506.3b)."""
    game = context.game
    if creature.controller is not game.active or game.step not in COMBAT_STEPS[1:] or not creature.is_a("Creature"):
        return None
    options = membership.defenders(game, game.active)
    if attacked is not None and not (options := [each for each in select(attacked, context) if each in options]):
        return None
    defender = choose_one(game, game.active, "picks", f"what {creature} is attacking", options, context)
    text = f"{creature} enters attacking {defender}, without being declared as an attacker"
    game.say(text, "508.4", about=(creature,))
    return defender


def _proposal(node: Move, obj: GameObject, context: Context) -> Event | None:
    game = context.game
    if obj.ability is not None:  # An ability that leaves the stack ceases to exist.
        zones.remove(game, obj)
        return None
    if node.to is not Zone.BATTLEFIELD:
        event = zones.moving(game, obj, node.to, context, position=node.position + acting.size(node.beneath, context))
    else:
        controllers: list[Player] = [context.actor]
        if node.controller is not None:
            controllers = acting.players(node.controller, context.but(candidate=obj))
        if not controllers or obj.zone is Zone.BATTLEFIELD:
            return None
        # "Under their owners' control" selects several players, of whom each card's own is meant.
        controller = obj.owner if obj.owner in controllers else controllers[0]
        event = zones.moving(game, obj, node.to, context, controller=controller)
    new = event.result
    assert new is not None
    if node.transformed:
        if obj.card.layout not in DOUBLE_FACED:
            text = f"{obj} isn't a double-faced card, so it can't enter transformed and stays where it is"
            game.say(text, "712.14a", about=(obj,), weight=Weight.KEY)
            return None
        zones.show_face(new, 1)
    if node.face_down:
        zones.hide_face(new, zones.FACE_DOWN if node.to is Zone.BATTLEFIELD else Characteristics())  # 406.3a
    if node.attached_to is not None:
        hosts = acting.recipients(node.attached_to, context)
        if not hosts and "Aura" in new.traits.subtypes:
            game.say(f"what {obj} would enchant is gone, so it doesn't enter", "303.4i", about=(obj,))
            return None
        new.attached_to = hosts[0] if hosts else None
    new.tapped, new.counters = node.tapped, counters_due(node.counters, context.but(candidate=obj))
    if node.attacking:
        new.attacking = defender_for(new, node.attacked, context)
    return event


def _in_library_order(node: Move, cards: list[tuple[GameObject, Context]]) -> list[tuple[GameObject, Context]]:
    """The owner arranges cards that go on top together (401.4). The last one moved ends up on top."""
    if node.to is not Zone.LIBRARY or node.position < 0 or node.shuffled or len(cards) < 2:
        return cards
    views, context = dict(cards), cards[0][1]
    ordered = choose_order(context.game, context.actor, "order", "the order of the cards on top", list(views))
    return [(card, views[card]) for card in reversed(ordered)]


def _not_yet_placed(selector: Selector, context: Context) -> Selector:
    """In "put one of them into your hand and one on the bottom", the second is picked from those that are left."""
    if not isinstance(selector, Chosen) or (seen := context.bindings.get(acting.SEEN)) is None:
        return selector
    groups = (part.group for part in conjuncts(selector.filter) if isinstance(part, Among))
    if any(isinstance(group, Ref | Seen) and tuple(select(group, context)) == seen.entities for group in groups):
        return acting.narrowed(selector, context, _is_where_it_was_seen)
    return selector


def _is_where_it_was_seen(card: GameObject, context: Context) -> bool:
    """Cards that were all moved together, such as by "exile them", are still the same group."""
    seen = [each for each in context.bindings[acting.SEEN].entities if isinstance(each, GameObject)]
    return card in seen or all(each.gone for each in seen)


@EFFECTS.of(Move)
def _move(node: Move, context: Context) -> Outcome:
    game, holders = context.game, []
    if node.until_leaves is not None:
        holders = [obj for obj in select(node.until_leaves, context) if isinstance(obj, GameObject) and not obj.gone]
        if not holders:
            text = f"{context.source} has already left the battlefield, so nothing is exiled"
            game.say(text, "610.3b", "610.3a", about=(context.source,), weight=Weight.KEY)
            return NOT_DONE
    cards = _in_library_order(node, acting.picked(_not_yet_placed(node.objects, context), context))
    proposed = [event for obj, view in cards if (event := _proposal(node, obj, view))]
    moves = acting.happen(context, proposed, Kind.MOVE)
    arrived = [(move.result, move.origin) for move in moves if move.result and move.result.zone is node.to]
    if node.to is Zone.EXILE:
        context.source.notes[EXILED] = (*context.source.notes.get(EXILED, ()), *(card for card, _ in arrived))
        for card, _ in arrived if context.is_granted else ():
            card.notes["exiled by a granted ability"] = True
        for holder in holders:
            holder.notes[HELD] = (*holder.notes.get(HELD, ()), *arrived)
    elif node.to is Zone.LIBRARY and node.position < 0 and len(arrived) > 1:
        for card, _ in arrived:  # Their order on the bottom is left open until it matters.
            card.owner.unordered |= {card.id}
    if node.shuffled:
        owners = {obj.owner for obj, _ in cards} or {view.actor for view in context.each_actor()}
        for owner in game.in_turn_order():
            if owner in owners:
                shuffle_library(owner, context)
    findable = (node.to, Zone.EXILE) if node.to is Zone.GRAVEYARD else (node.to,)  # 400.7j
    outcome = acting.arrivals([move for move in moves if move.destination in findable])._replace(done=bool(moves))
    return acting.seen(context, outcome) if isinstance(node.objects, TopOfLibrary) and moves else outcome


def shuffle_library(owner: Player, context: Context) -> None:
    zones.shuffle(owner)
    context.game.say(f"{owner.possessive} library is shuffled", "701.24a", about=(owner,), weight=Weight.ROUTINE)
    acting.announce(context.but(actors=(owner,)), "shuffle", owner)


@POSSIBLE.of(Move)
def _move_possible(node: Move, context: Context) -> bool:
    return acting.enough(node.objects, context)


@EFFECTS.of(Destroy)
def _destroy(node: Destroy, context: Context) -> Outcome:
    tags = frozenset(() if node.can_regenerate else {"no regeneration"})
    doomed = acting.permanents(node.objects, context)
    events = [Event(Kind.DESTROY, obj, context.actor, context.source, tags=tags, cause=context) for obj in doomed]
    return acting.outcome_of(acting.happen(context, events, Kind.DESTROY))


def _sacrificing(obj: GameObject, context: Context) -> Event | None:
    """The event, if the actor can sacrifice it (701.21a)."""
    if obj.zone is not Zone.BATTLEFIELD or obj.controller is not context.actor:
        return None
    return Event(Kind.SACRIFICE, obj, context.actor, context.source, cause=context)


def _can_sacrifice(obj: Entity, context: Context) -> bool:
    event = _sacrificing(obj, context) if isinstance(obj, GameObject) else None
    return event is not None and prohibitions.refusal(context.game, event) is None


@EFFECTS.of(Sacrifice)
def _sacrifice(node: Sacrifice, context: Context) -> Outcome:
    events, in_full = [], any(_sacrifice_possible(node, view) for view in context.each_actor())
    for view in context.each_actor():
        for obj in present(acting.narrowed(node.objects, view, _can_sacrifice), view):
            if event := _sacrificing(obj, view):
                events.append(event)
            elif obj.zone is Zone.BATTLEFIELD and len(context.actors) < 2 and not isinstance(node.objects, Each):
                text = f"""{view.actor.does("don't")} control {obj}, and so can't sacrifice it"""
                context.game.say(text, "701.21a", about=(obj,), weight=Weight.KEY)
    outcome = acting.outcome_of(acting.happen(context, events, Kind.SACRIFICE))
    return outcome._replace(done=outcome.done and in_full)


@POSSIBLE.of(Sacrifice)
def _sacrifice_possible(node: Sacrifice, context: Context) -> bool:
    return acting.enough(node.objects, context, _can_sacrifice)


@EFFECTS.of(Swap)
def _swap(node: Swap, context: Context) -> Outcome:
    leaving = [_sacrificing(obj, context) for obj in present(node.sacrifice.objects, context)]
    arriving = [_proposal(node.move, obj, context) for obj in present(node.move.objects, context)]
    return acting.arrivals(acting.happen(context, filter(None, leaving + arriving), Kind.MOVE))


def _in_own_hand(card: GameObject, context: Context) -> bool:
    return card.zone is Zone.HAND and card.owner is context.actor and not card.is_token


@EFFECTS.of(Discard)
def _discard(node: Discard, context: Context) -> Outcome:
    in_full = any(_discard_possible(node, view) for view in context.each_actor())
    events = [
        Event(Kind.DISCARD, card, view.actor, context.source, cause=view)
        for view in context.each_actor()
        for card in present(acting.narrowed(node.cards, view, _in_own_hand), view)
        if _in_own_hand(card, view)
    ]
    outcome = acting.arrivals(acting.happen(context, events, Kind.MOVE))
    return outcome._replace(
        done=(outcome.done and in_full) or isinstance(node.cards, Each)
    )  # An empty hand can be discarded.


@POSSIBLE.of(Discard)
def _discard_possible(node: Discard, context: Context) -> bool:
    return acting.enough(node.cards, context, _in_own_hand)


@EFFECTS.of(Draw)
def _draw(node: Draw, context: Context) -> Outcome:
    """Cards are drawn one at a time, and one player's after another's (121.2, 121.2c)."""
    drawn: list[Event] = []
    history, since = context.game.history, len(context.game.history)
    for view, count in [(view, acting.size(node.count, view)) for view in context.each_actor()]:
        for _ in range(acting.amended_count(view, "draw", count)):
            drawn += acting.happen(view, [Event(Kind.DRAW, player=view.actor, cause=view)], Kind.DRAW)
    replaced = sum(event.kind is Kind.DRAW for event in history[since:]) > len(drawn)
    doubt = "the rules don't say whether cards drawn in place of those draws were “drawn this way”" if replaced else ""
    return acting.outcome_of(drawn)._replace(done=True, doubt=doubt)


@POSSIBLE.of(Draw)
def _draw_possible(node: Draw, context: Context) -> bool:
    """An empty library doesn't make it impossible, but a limit on draws can (121.2b, 121.3)."""
    game = context.game
    if not in_force(game, Forbid, Kind.DRAW):
        return True
    with hypothetically(game):
        for _ in range(1 if isinstance(node.count, PickNumber) else acting.size(node.count, context)):
            draw = Event(Kind.DRAW, player=context.actor, cause=context, turn=game.turn, step=game.step)
            if prohibitions.refusal(game, draw):
                return False
            game.budget.spend()
            game.history.append(draw)
    return True


@EFFECTS.of(Mill)
def _mill(node: Mill, context: Context) -> Outcome:
    events = [Event(Kind.MILL, None, v.actor, amount=acting.size(node.count, v), cause=v) for v in context.each_actor()]
    return acting.seen(context, acting.arrivals(acting.happen(context, events, Kind.MOVE)))


@POSSIBLE.of(Mill)
def _mill_possible(node: Mill, context: Context) -> bool:
    return len(context.actor.library) >= acting.size(node.count, context)


@EFFECTS.of(CounterSpell)
def _counter(node: CounterSpell, context: Context) -> Outcome:
    events = [
        Event(Kind.COUNTER_SPELL, spell, context.actor, context.source, destination=node.to, cause=context)
        for spell in present(node.spells, context)
    ]
    for event in events:
        event.detail = node.position
    return acting.outcome_of(acting.happen(context, events, Kind.COUNTER_SPELL))


@SELECTORS.of(BroughtBy)
def _brought_by(node: BroughtBy, context: Context) -> list[GameObject]:
    sources = select(node.source, context)
    arrivals = (
        each for each in context.game.history if each.kind is Kind.MOVE and each.destination is Zone.BATTLEFIELD
    )
    return [each.result for each in arrivals if each.result and each.cause and each.cause.source in sources]


@FILTERS.of(ReachedGraveyard)
def _reached_graveyard(node: ReachedGraveyard, entity: Entity, context: Context) -> bool:
    if not isinstance(entity, GameObject):
        return False
    arrived = entity.successor if entity.zone is Zone.BATTLEFIELD else entity
    return arrived is not None and arrived.zone is Zone.GRAVEYARD


@MODIFICATIONS.of(KeepsCounters)
def _keeps_counters(how: KeepsCounters, event: Event, force: InForce, later: Later) -> list[Event]:
    game, old = force.context.game, force.context.source

    def carry_over() -> None:
        if old.counters and (new := old.successor) is not None and new.zone not in (Zone.HAND, Zone.LIBRARY):
            new.counters = dict(Counter(new.counters) + Counter(old.counters))
            game.say(
                f"{new} keeps its counters, as its ability says", "122.2", "101.1", about=(old, new), weight=Weight.KEY
            )
            game.stale = True
            layers.refresh(game)

    later.insert(0, carry_over)
    return [event]
