"""Finding the objects and players that a phrase refers to."""

from collections.abc import Sequence

from rules_core.engine import attachment, zones
from rules_core.engine.choices import choose_some
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import FILTERS, SELECTORS, amount, matches, present, select
from rules_core.engine.evaluate.groups import chooser, joint_test
from rules_core.engine.evaluate.qualities import as_known
from rules_core.engine.memo import by_identity
from rules_core.engine.state import NOT_DONE, Context, Entity, Event, GameObject, InForce, Player
from rules_core.errors import Unsupported
from rules_core.model import selectors
from rules_core.model.abilities import Activated
from rules_core.model.casting import PaidWith
from rules_core.model.events import Kind
from rules_core.model.filters import AllOf, Among, AnyOf, InZone, IsA, IsOpponent, IsPlayer, Related, conjuncts
from rules_core.model.node import Filter, Selector, walk
from rules_core.model.terms import PILES, Zone

_PLAYERS = "players"
_ANYWHERE = frozenset((_PLAYERS, *Zone))


def _places(test: Filter) -> frozenset[str]:
    """The zones, and whether players too, that hold everything that could pass."""
    match test:
        case AllOf():
            return _ANYWHERE.intersection(*map(_places, test.parts))
        case AnyOf():
            return frozenset().union(*map(_places, test.parts))
        case InZone():
            return frozenset((test.zone,))
        case IsPlayer() | IsOpponent() | Among(group=selectors.You()):
            return frozenset((_PLAYERS,))
        case IsA(kind="spell" | "activated ability" | "triggered ability"):
            return frozenset((Zone.STACK,))
    return _ANYWHERE


@by_identity
def _search_plan(test: Filter) -> tuple[tuple[str, ...], Selector | None, Filter | None]:
    """Where to look, a known group to take the order from, and what it must be attached to."""
    places = _places(test)
    group = next((part.group for part in conjuncts(test) if type(part) is Among), None)
    host = next((part for part in conjuncts(test) if type(part) is Related and part.relation == "attached to"), None)
    return tuple(place for place in (*Zone, _PLAYERS) if place in places), group, host


def _candidates(test: Filter, context: Context) -> Sequence[Entity]:
    game, (places, group, host) = context.game, _search_plan(test)
    if group is not None:
        return [*present(group, context), *(each for each in select(group, context) if isinstance(each, Player))]
    if places == (Zone.BATTLEFIELD,):
        if host is None:
            return game.battlefield
        fallen = (each for _, had in attachment.of_departed(host, context) for each in had if each.gone)
        return [*game.battlefield, *dict.fromkeys(fallen)]
    found: list[Entity] = []
    for place in places:
        if not isinstance(place, Zone):
            found += game.in_turn_order()
        else:
            owners = game.in_turn_order() if place in PILES else [game.active]
            found += (obj for owner in owners for obj in game.zone(place, owner))
    return found


def passing(test: Filter, context: Context) -> list[Entity]:
    """Everything in the game that passes the filter."""
    check, candidates = FILTERS[type(test)], _candidates(test, context)
    context.game.budget.effort.spend(8 + len(candidates))
    return [entity for entity in candidates if check(test, entity, context)]


@SELECTORS.of(selectors.Each)
def _each(node: selectors.Each, context: Context) -> Sequence[Entity]:
    return passing(node.filter, context)


@SELECTORS.of(selectors.Chosen)
def _chosen(node: selectors.Chosen, context: Context) -> Sequence[Entity]:
    options = passing(node.filter, context)
    most = len(options) if node.count is None else max(amount(node.count, context), 0)
    least = 0 if node.up_to or node.count is None else most
    if not most and node.count is not None:
        return ()
    player, kind = (None, "chance") if node.at_random else (chooser(node.filter, context), "picks")
    prompt = f"what is picked {'at random ' if node.at_random else ''}for {context.source}"
    return choose_some(
        context.game,
        player,
        kind,
        prompt,
        options,
        least,
        most,
        valid=joint_test(node.filter, context),
        context=context,
    )


@SELECTORS.of(selectors.This)
def _this(node: selectors.This, context: Context) -> Sequence[Entity]:
    return (context.source,)


@SELECTORS.of(selectors.You)
def _you(node: selectors.You, context: Context) -> Sequence[Entity]:
    return (context.controller,)


@SELECTORS.of(selectors.Actor)
def _actor(node: selectors.Actor, context: Context) -> Sequence[Entity]:
    return context.actors or (context.controller,)


@SELECTORS.of(selectors.ActivePlayer)
def _active_player(node: selectors.ActivePlayer, context: Context) -> Sequence[Entity]:
    return (context.game.active,)


@SELECTORS.of(selectors.Candidate)
def _candidate(node: selectors.Candidate, context: Context) -> Sequence[Entity]:
    return () if context.candidate is None else (context.candidate,)


@SELECTORS.of(selectors.Target, selectors.Targeted)
def _targets(node: selectors.Target | selectors.Targeted, context: Context) -> Sequence[Entity]:
    """An illegal target isn't affected, and nothing can be learnt of it (608.2b)."""
    chosen = context.targets.get(node.slot, ())
    if not context.illegal_targets:
        return chosen
    return [target for target in chosen if (node.slot, target) not in context.illegal_targets]


@SELECTORS.of(selectors.Ref)
def _ref(node: selectors.Ref, context: Context) -> Sequence[Entity]:
    outcome = context.bindings.get(node.name)
    return () if outcome is None else outcome.entities


def _party(event: Event, role: str) -> Entity | None:
    """An object that changes zones is the new object, unless it left the battlefield or is yet to move."""
    if role == "subject" and event.kind is Kind.MOVE:
        has_moved = event.turn and event.origin is not Zone.BATTLEFIELD
        return event.result if has_moved or event.destination is Zone.BATTLEFIELD else event.subject
    is_the_ability = role == "result" and event.kind is Kind.TRIGGER
    party: Entity | None = event.detail.on_stack if is_the_ability else getattr(event, role)
    return party


@SELECTORS.of(selectors.EventRole)
def _event_role(node: selectors.EventRole, context: Context) -> Sequence[Entity]:
    return [party for party in dict.fromkeys(_party(event, node.role) for event in context.events) if party is not None]


@SELECTORS.of(selectors.ControllerOf)
def _controller_of(node: selectors.ControllerOf, context: Context) -> Sequence[Entity]:
    things = (as_known(each, context) for each in select(node.objects, context))
    return list(dict.fromkeys(each.controller if isinstance(each, GameObject) else each for each in things))


@SELECTORS.of(selectors.OwnerOf)
def _owner_of(node: selectors.OwnerOf, context: Context) -> Sequence[Entity]:
    return list(dict.fromkeys(each.owner for each in select(node.objects, context) if isinstance(each, GameObject)))


@SELECTORS.of(selectors.HostOf)
def _host_of(node: selectors.HostOf, context: Context) -> Sequence[Entity]:
    attachments = select(node.attachment, context)
    return [each.attached_to for each in attachments if isinstance(each, GameObject) and each.attached_to is not None]


def _players(selector: Selector, context: Context) -> list[Player]:
    return [each for each in select(selector, context) if isinstance(each, Player)]


@SELECTORS.of(selectors.TopOfLibrary)
def _top_of_library(node: selectors.TopOfLibrary, context: Context) -> Sequence[Entity]:
    count = amount(node.count, context)
    return [card for player in _players(node.player, context) for card in zones.top_cards(context.game, player, count)]


@SELECTORS.of(selectors.BottomOfLibrary)
def _bottom_of_library(node: selectors.BottomOfLibrary, context: Context) -> Sequence[Entity]:
    """Where the order is open, chance settles all of it."""
    libraries = (zones.top_cards(context.game, each, len(each.library)) for each in _players(node.player, context))
    return [library[-1] for library in libraries if library]


@SELECTORS.of(selectors.Last)
def _last(node: selectors.Last, context: Context) -> Sequence[Entity]:
    return select(node.things, context)[-1:]


@SELECTORS.of(selectors.EndOfGraveyard)
def _end_of_graveyard(node: selectors.EndOfGraveyard, context: Context) -> Sequence[Entity]:
    piles = ([c for c in each.graveyard if matches(node.filter, c, context)] for each in _players(node.player, context))
    return [pile[0 if node.bottom else -1] for pile in piles if pile]


@SELECTORS.of(selectors.Both)
def _both(node: selectors.Both, context: Context) -> Sequence[Entity]:
    return list(dict.fromkeys(entity for part in node.parts for entity in select(part, context)))


@SELECTORS.of(selectors.Now)
def _now(node: selectors.Now, context: Context) -> Sequence[Entity]:
    return [obj for obj in present(node.things, context) if matches(node.filter, obj, context)]


@SELECTORS.of(selectors.Matching)
def _matching(node: selectors.Matching, context: Context) -> Sequence[Entity]:
    if isinstance(node.things, selectors.Ref) and (doubt := context.bindings.get(node.things.name, NOT_DONE).doubt):
        raise Unsupported(doubt)
    return [each for each in select(node.things, context) if matches(node.filter, each, context)]


@SELECTORS.of(selectors.DefendingPlayer)
def _defending_player(node: selectors.DefendingPlayer, context: Context) -> Sequence[Entity]:
    """The attacker in question is that of the event, or else the source or its host, or else any (508.5)."""
    game, source = context.game, context.source
    attackers: list[Entity | None] = []
    for event in context.events:
        if event.kind is Kind.ATTACK and event.source is not None:
            return (membership.guardian_of(game, event.source),)
        attackers += (event.source, event.subject)
    for group in ((*attackers, source, source.attached_to), game.battlefield):
        defenders = (membership.defending_player(game, each) for each in group if isinstance(each, GameObject))
        if found := list(dict.fromkeys(filter(None, defenders))):
            return found
    return game.opponents(game.active)


@SELECTORS.of(selectors.AttackedBy)
def _attacked_by(node: selectors.AttackedBy, context: Context) -> Sequence[Entity]:
    return [
        each.attacking for each in select(node.attacker, context) if isinstance(each, GameObject) and each.attacking
    ]


@SELECTORS.of(selectors.ChosenPlayer)
def _chosen_player(node: selectors.ChosenPlayer, context: Context) -> Sequence[Entity]:
    player = context.source.notes.get(("chosen", "player"))
    return () if player is None else (player,)


@SELECTORS.of(selectors.ExiledWith)
def _exiled_with(node: selectors.ExiledWith, context: Context) -> Sequence[Entity]:
    cards = [card for each in select(node.exiler, context) for card in each.notes.get("exiled", ()) if not card.gone]
    if (gained_by := _gained_by(context)) is None:
        return [card for card in cards if context.is_granted or "exiled by a granted ability" not in card.notes]
    linked = [event.result for event in context.game.history if event.cause and _gained_by(event.cause) is gained_by]
    return [card for card in cards if card in linked]  # 607.5


def _gained_by(context: Context) -> InForce | None:
    """The resolved effect that gave the source this activated ability, if one did."""
    if isinstance(context.ability, Activated):
        for force in context.game.effects:
            if context.source in (force.affected or ()) and any(part is context.ability for part in walk(force.node)):
                return force
    return None


@SELECTORS.of(selectors.SourceOf)
def _source_of(node: selectors.SourceOf, context: Context) -> Sequence[Entity]:
    abilities = (each for each in select(node.abilities, context) if isinstance(each, GameObject) and each.ability)
    return [each.context.source for each in abilities if each.context is not None]


@SELECTORS.of(selectors.ChosenObjects)
def _chosen_objects(node: selectors.ChosenObjects, context: Context) -> Sequence[Entity]:
    objects: tuple[Entity, ...] = context.source.notes.get(("chosen", "objects"), ())
    return objects


@SELECTORS.of(selectors.TargetsOf)
def _targets_of(node: selectors.TargetsOf, context: Context) -> Sequence[Entity]:
    announced = (each.context for each in select(node.spells, context) if isinstance(each, GameObject) and each.context)
    return list(dict.fromkeys(target for each in announced for targets in each.targets.values() for target in targets))


@SELECTORS.of(PaidWith)
def _paid_with(node: PaidWith, context: Context) -> Sequence[Entity]:
    spell = context.source.context
    return spell.bindings.get(node.keyword, NOT_DONE).entities if spell else ()
