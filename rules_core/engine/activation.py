"""Activating abilities (602), mana abilities (605.3) and loyalty abilities (606) among them."""

from dataclasses import replace

from rules_core.engine import allowances, costs, mana, pipeline, prohibitions, resolution, rooms, targeting, timing
from rules_core.engine.casting import face_down
from rules_core.engine.checkpoint import checkpoint
from rules_core.engine.choices import confirm
from rules_core.engine.costs import total
from rules_core.engine.dispatch import holds, matches
from rules_core.engine.forces import in_force
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.memo import by_identity
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Context, Event, Game, GameObject, Player
from rules_core.engine.trace import Weight
from rules_core.errors import Illegal, Unsupported
from rules_core.model.abilities import Ability, Activated, UnreadAbility, UnreadEffect, expanded
from rules_core.model.casting import CouldBeCast, FreeToActivate, OpenActivated, SpecialAction, TurnUp
from rules_core.model.conditions import Compare
from rules_core.model.costs import Loyalty, TapSymbol, UntapSymbol
from rules_core.model.events import Kind
from rules_core.model.node import Cost
from rules_core.model.producing import AddMana, Listed
from rules_core.model.terms import Zone

LAST_SPECIAL_ACTION = "last special action"  # A note of whose it was, and how long the history was then.
SAID_TO_HAPPEN = "said to happen"  # A note while an action that a question tells of is taken: True, or its cost.
_INTRINSIC = {
    land_type: Activated((TapSymbol(),), AddMana(Listed((color,))), text=f"{{T}}: Add {{{color}}}.", rule="305.6")
    for land_type, color in zip(("Plains", "Island", "Swamp", "Mountain", "Forest"), "WUBRG", strict=True)
}


@by_identity
def _activated_among(abilities: tuple[Ability, ...]) -> list[Activated]:
    found = []
    for each in expanded(abilities):
        if isinstance(each, Activated) and not isinstance(each, TurnUp):
            found.append(each)
        elif isinstance(each, UnreadAbility) and each.activated:
            found.append(Activated((), UnreadEffect(each.text), zones=each.zones, text=each.text))
    return found


def activatable(game: Game, obj: GameObject) -> list[Activated]:
    """Its activated abilities and special actions that function where it is, whether or not they can be used now."""
    traits = obj.traits
    found = [each for each in _activated_among(traits.abilities) if obj.zone in each.zones]
    if obj.zone is Zone.BATTLEFIELD:
        if "Land" in traits.types and not traits.land_abilities_lost:
            found += [ability for land_type, ability in _INTRINSIC.items() if land_type in traits.subtypes]
        if "Room" in traits.subtypes:
            found += rooms.ways_to_unlock(obj)
        if obj.face_down:
            found += face_down.ways_to_turn_up(game, obj)
    return found


def summoning_sick(game: Game, obj: GameObject) -> bool:
    """Whether it is a creature that its controller hasn't controlled since their turn began (302.6). Ignores haste."""
    return obj.zone is Zone.BATTLEFIELD and obj.is_a("Creature") and obj.controlled_since > obj.controller.turn_began


def mark_activated(obj: GameObject, ability: Activated, turn: int) -> None:
    """Count an activation against the ability's limits. These belong to the object, and so end with it (400.7)."""
    if ability.per_turn is not None or ability.per_object is not None:
        obj.notes["activated", ability] = (*obj.notes.get(("activated", ability), ()), turn)


@by_identity
def _tags(ability: Activated) -> frozenset[str]:
    kinds = {type(cost) for cost in ability.costs}
    tags = {"mana": mana.is_mana_ability(ability), "loyalty": Loyalty in kinds, ability.keyword: bool(ability.keyword)}
    tags |= {"{T}": TapSymbol in kinds, "{Q}": UntapSymbol in kinds, "{X}": costs.mentions_x(ability.costs)}
    return frozenset(tag for tag, applies in tags.items() if applies)


def _proposed(context: Context, ability: Activated) -> Event:
    source = context.source
    return Event(Kind.ACTIVATE, source, context.controller, source, tags=_tags(ability), cause=context, detail=ability)


def obstacle(context: Context, ability: Activated) -> Illegal | None:
    """Why the player can't begin to activate the ability, if they can't (602.5). Costs aren't considered."""
    game, obj, player = context.game, context.source, context.controller
    event = _proposed(context, ability)
    if obj.gone or obj.phased_out or obj.zone not in ability.zones:
        return Illegal(f"that ability of {obj} doesn't function where {obj} is", "113.6")
    if isinstance(ability, OpenActivated):
        if not matches(ability.players, player, context.but(controller=obj.controller)):
            return Illegal(f"{obj} doesn't let {player} activate that ability", "602.1b")
    elif obj.controller is not player:
        return Illegal(f"only {obj}'s controller can activate its abilities", "602.2")
    if not isinstance(ability, SpecialAction) and (refusal := prohibitions.refusal(game, event)):
        return Illegal(refusal.reason, *refusal.rules, "602.5")
    symbol = "{T}" if "{T}" in event.tags else "{Q}" if "{Q}" in event.tags else ""
    if symbol and summoning_sick(game, obj) and not _as_though_hasty(game, event):
        reason = f"{obj} is a creature that {player} {'have' if player.name == 'you' else 'has'}n't controlled"
        reason += f" continuously since the turn began, so its {symbol} ability can't be activated"
        return Illegal(reason, "302.6", "107.5" if symbol == "{T}" else "107.6", "602.5a")
    if not holds(ability.only_if, context) and not _taken_as_met(game, ability):
        reason = f"the condition for activating {obj}'s ability isn't met"
        if isinstance(ability.only_if, CouldBeCast):
            return Illegal(f"{player} couldn't begin to cast {obj} now, and so can't suspend it", "702.62c", "116.2f")
        return Lacking(Lack.CONDITION, reason, *_cited(ability, "602.5", "602.1b"))
    return _timing_obstacle(event, ability) or _limit_obstacle(context, event, ability)


def _taken_as_met(game: Game, ability: Activated) -> bool:
    """A question that says that it is activated needn't list what makes up the number that its condition asks for."""
    if ability.only_if is None or game.notes.pop(SAID_TO_HAPPEN, False) is not True:
        return False
    if met := isinstance(ability.only_if, Compare) and ability.only_if.operator in (">=", ">"):
        game.say("the question says that it is activated, so I take its condition to be met", "602.5")
    return met


def _cited(ability: Activated, *general: str) -> tuple[str, ...]:
    return (ability.rule, *general) if ability.rule else general


def _as_though_hasty(game: Game, event: Event) -> bool:
    assert isinstance(event.subject, GameObject)
    return event.subject.traits.has("haste") or prohibitions.waived(game, event, "summoning sickness")


def _timing_obstacle(event: Event, ability: Activated) -> Illegal | None:
    if not (ability.sorcery_speed or "loyalty" in event.tags):
        return None
    assert event.cause is not None
    game = event.cause.game
    why = timing.why_not_sorcery_timing(game, event.cause.controller)
    if not why or prohibitions.waived(game, event, "timing"):
        return None
    rules = ("606.3",) if "loyalty" in event.tags else _cited(ability, "602.5d", "307.5")
    return Illegal(f"that ability of {event.subject} can be used only when a sorcery could be cast, and {why}", *rules)


def _limit_obstacle(context: Context, event: Event, ability: Activated) -> Illegal | None:
    game, obj = context.game, context.source
    earlier = (past for past in game.history if past.kind is Kind.ACTIVATE and past.subject is obj)
    if "loyalty" in event.tags and (
        sum(past.turn == game.turn and "loyalty" in past.tags for past in earlier) >= allowances.loyalty_uses(game, obj)
    ):
        return Illegal(f"a loyalty ability of {obj} has already been activated this turn", "606.3")
    if ability.per_turn is None and ability.per_object is None:
        return None
    turns = obj.notes.get(("activated", ability), ())
    if ability.per_object is not None and len(turns) >= ability.per_object:
        reason = f"that ability of {obj} can be activated only once, and it has been"
        return Illegal(reason, *_cited(ability, "602.5b"))
    if ability.per_turn is not None and turns.count(game.turn) >= ability.per_turn:
        reason = f"that ability of {obj} has been activated as often as it can be this turn"
        return Illegal(reason, *_cited(ability, "602.5b"))
    return None


def activate(game: Game, player: Player, obj: GameObject, ability: Activated) -> None:
    """Activate the ability or take the special action. If that is Illegal, the game is as it was (733)."""
    if type(ability.effect) is UnreadEffect:
        raise Unsupported(f"I can't read this ability of {obj}: “{ability.text}”")
    rewind = checkpoint(game)
    try:
        perform(Context(game, obj, player, ability), ability, announced=True)
    except Illegal:
        rewind()
        raise


def perform(context: Context, ability: Activated, mana_paid: bool = False, announced: bool = False) -> "total.Total":
    """The steps of 602.2. With `mana_paid`, the mana in the cost is worked out and left to the caller."""
    game, obj = context.game, context.source
    if problem := obstacle(context, ability):
        raise problem
    event = _proposed(context, ability)
    special = isinstance(ability, SpecialAction)
    immediate = special or "mana" in event.tags
    if announced:
        _explain(context, event, ability)
    if not immediate:
        event.result = resolution.stack_ability(context)
    parts = _chosen_costs(context, event, ability)
    if "{X}" in event.tags and costs.mentions_x(parts):
        context.x = costs.choose_x(context, parts, event)
    targeting.announce(context, ability.effect)
    cost = total.Total()
    cost.add(parts, context)
    if special:
        cost.settle(context)
    else:
        total.determine(cost, event)
    context.paying = not special
    context.mana_spent = costs.pay_total(context, cost, mana_paid)
    context.paying = False
    mark_activated(obj, ability, game.turn)
    if isinstance(ability, TurnUp):
        obj.context = replace(obj.context or context, x=context.x)  # Its abilities use this cost's X (702.37f).
    if special:
        game.notes[LAST_SPECIAL_ACTION] = (obj.identity, len(game.history))
    else:
        pipeline.perform(game, [event])
    if immediate:
        resolution.carry_out(context, ability.effect)
    return cost


def _chosen_costs(context: Context, event: Event, ability: Activated) -> tuple[Cost, ...]:
    """Discarding the card is no part of a cycling cost, and so is paid in any case (702.29a)."""
    game, player = context.game, context.controller
    for force in in_force(game, FreeToActivate, Kind.ACTIVATE):
        giver = force.context.source
        if event_matches(force.node.pattern, event, force.context) and confirm(
            game, player, f"whether to pay {{0}} for {context.source}'s {ability.keyword}"
        ):
            text = f"{player.does('pay')} {{0}} rather than the {ability.keyword} cost, as {giver} allows"
            game.say(text, "118.9", about=(context.source, giver), weight=Weight.KEY)
            return ability.costs[-1:] if "cycling" in event.tags else ()
    return ability.costs


def _explain(context: Context, event: Event, ability: Activated) -> None:
    """Record the activation, with the restrictions that a player might expect to stop it and that don't."""
    game, obj, player = context.game, context.source, context.controller
    about = (obj, player)
    if isinstance(ability, SpecialAction):
        text = f"{player.does('use')} {obj}'s {ability.keyword}, a special action that doesn't use the stack"
        game.say(text, *_cited(ability, "116.1"), about=about)
        return
    if "mana" in event.tags:
        text = f"{player.does('activate')} {obj}'s mana ability, which doesn't use the stack"
        game.say(text, "605.3b", "605.1a", about=about)
    else:
        rules = ("606.3",) if "loyalty" in event.tags else _cited(ability, "602.2")
        if player is not game.active:
            rules += ("117.1b",)
        game.say(f"{player.does('activate')} {obj}'s {ability.keyword or 'ability'}", *rules, about=about)
    if ability.per_object is not None and any(
        past.kind is Kind.ACTIVATE and past.detail == ability and past.subject is not obj
        for past in game.history
        if isinstance(past.subject, GameObject) and past.subject.identity == obj.identity
    ):
        text = f"{obj} is a new object, so the earlier activation doesn't count against it"
        game.say(text, "400.7", *_cited(ability), about=about, weight=Weight.KEY)
    _explain_symbols(context, event)


def _explain_symbols(context: Context, event: Event) -> None:
    game, obj = context.game, context.source
    new = obj.zone is Zone.BATTLEFIELD and obj.controlled_since > obj.controller.turn_began
    if "{Q}" in event.tags and obj.tapped:
        game.say(f"{obj} is tapped, so it can be untapped to pay {{Q}}", "107.6", about=(obj,))
    if not new:
        return
    if event.tags.isdisjoint(("{T}", "{Q}")):
        if obj.is_a("Creature"):
            game.say("the cost has no {T} or {Q}, so summoning sickness doesn't matter", "302.6", about=(obj,))
    elif not obj.is_a("Creature"):
        text = f"{obj} isn't a creature, so it can be tapped on the turn it arrives"
        game.say(text, "302.6", "107.5", about=(obj,), weight=Weight.KEY)
    else:
        text = f"{obj} has haste, or may act as though it did, so summoning sickness doesn't stop it"
        game.say(text, "702.10c", "302.6", about=(obj,), weight=Weight.KEY)
