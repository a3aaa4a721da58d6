"""What combat keywords ask about, and the creatures that they put into combat."""

from rules_core.engine import activation, layers, zones
from rules_core.engine.choices import choose_one, confirm
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import AMOUNTS, EFFECTS, FILTERS, present, run, select
from rules_core.engine.effects import acting
from rules_core.engine.events import SEQUELS
from rules_core.engine.forces import in_force
from rules_core.engine.state import DONE, NOT_DONE, Context, Entity, Event, Game, GameObject, Outcome, Player
from rules_core.model.cards import Card
from rules_core.model.events import Kind
from rules_core.model.keywords import (
    AsItAttacks,
    AttackInPlaceOf,
    ChooseProtector,
    CouldHaveAttacked,
    Myriad,
    OpponentsAttacked,
)
from rules_core.model.selectors import THIS
from rules_core.model.terms import Step, Zone


@AMOUNTS.of(OpponentsAttacked)
def _opponents_attacked(node: OpponentsAttacked, context: Context) -> int:
    attacked = set()
    for event in reversed(context.game.history):
        if event.kind is Kind.BEGIN_STEP and event.label == Step.BEGIN_COMBAT:
            break
        if event.kind is Kind.ATTACK and event.player is context.controller and isinstance(event.source, Player):
            attacked.add(event.source)
    return len(attacked)


@EFFECTS.of(Myriad)
def _myriad(node: Myriad, context: Context) -> Outcome:
    game, source, player = context.game, context.source, context.controller
    events = []
    for opponent in game.opponents(player):
        if opponent is membership.defending_player(game, source):
            continue
        if confirm(game, player, f"whether to create a copy of {source} attacking {opponent}", context=context):
            walkers = [each for each in game.battlefield if each.is_a("Planeswalker") and each.controller is opponent]
            options: list[Entity] = [opponent, *walkers]
            like = game.new_object(Card.of(layers.copy_values(source, (), context)), player, Zone.BATTLEFIELD)
            like.is_token = like.tapped = True
            like.attacking = choose_one(game, player, "picks", "what the copy attacks", options, context)
            events.append(Event(Kind.CREATE_TOKEN, like, player, source, 1, cause=context))
    tokens = context.bindings[node.name] = acting.arrivals(acting.happen(context, events, Kind.MOVE))
    return run(node.then, context) if tokens.done else NOT_DONE


@EFFECTS.of(AttackInPlaceOf)
def _attack_in_place_of(node: AttackInPlaceOf, context: Context) -> Outcome:
    moves = []
    for card in present(THIS, context):
        move = zones.moving(context.game, card, Zone.BATTLEFIELD, context, controller=context.controller)
        assert move.result is not None
        move.result.tapped = True
        returned = (each for each in select(node.returned, context) if isinstance(each, GameObject))
        move.result.attacking = next((each.attacking for each in returned), None)
        text = f"{card} enters attacking, without being declared as an attacker, and is unblocked"
        context.game.say(text, "702.49c", "508.4", about=(card, move.result))
        moves.append(move)
    return acting.arrivals(acting.happen(context, moves, Kind.MOVE))


@SEQUELS.of(Kind.ATTACK)
def _offer_attack_costs(game: Game, event: Event) -> list[Event]:
    """Nobody gets priority between the declaration and this, and what either triggers waits for both."""
    for force in in_force(game, AsItAttacks):
        if force.context.source is event.subject:
            run(force.node.effect, force.context.but(bindings={}, targets={}, events=(event,)))
    return []


@FILTERS.of(CouldHaveAttacked)
def _could_have_attacked(test: CouldHaveAttacked, entity: Entity, context: Context) -> bool:
    if not isinstance(entity, GameObject):
        return False
    return entity.traits.has("haste") or not activation.summoning_sick(context.game, entity)


@EFFECTS.of(ChooseProtector)
def _choose_protector(node: ChooseProtector, context: Context) -> Outcome:
    game, battle = context.game, context.source
    protector = choose_one(game, context.actor, "picks", f"who protects {battle}", game.opponents(context.actor))
    battle.notes[membership.PROTECTOR] = protector
    game.say(f"{protector.does('protect')} {battle}", "310.12a", about=(battle, protector))
    return DONE
