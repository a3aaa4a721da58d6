"""Testing one object or player."""

from collections.abc import Callable, Sequence
from operator import eq, ge, gt, le, lt, ne

from rules_core.engine import attachment, history
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import FILTERS, amount, can_follow, holds, matches, select
from rules_core.engine.evaluate.qualities import as_known, traits_of, values_of
from rules_core.engine.state import Context, Entity, Game, GameObject, Player
from rules_core.errors import Unsupported
from rules_core.model import filters
from rules_core.model.abilities import Activated, Triggered
from rules_core.model.amounts import THIS_GAME
from rules_core.model.events import Kind
from rules_core.model.selectors import This, You
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.model.type_words import PERMANENT_TYPES

COMPARISONS: dict[str, Callable[[int, int], bool]] = {"<": lt, "<=": le, "==": eq, "!=": ne, ">=": ge, ">": gt}


@FILTERS.of(filters.AllOf)
def _all_of(test: filters.AllOf, entity: Entity, context: Context) -> bool:
    """A part that can't be decided doesn't matter if another part fails."""
    doubt = None
    for part in test.parts:
        try:
            if not FILTERS[type(part)](part, entity, context):
                return False
        except Unsupported as error:
            if not (isinstance(entity, GameObject) and entity.card.unknown):
                raise
            doubt = error
    if doubt is not None:
        raise doubt
    return True


@FILTERS.of(filters.AnyOf)
def _any_of(test: filters.AnyOf, entity: Entity, context: Context) -> bool:
    return any(matches(part, entity, context) for part in test.parts)


@FILTERS.of(filters.Not)
def _not(test: filters.Not, entity: Entity, context: Context) -> bool:
    return not matches(test.part, entity, context)


@FILTERS.of(filters.IsPlayer)
def _is_player(test: filters.IsPlayer, entity: Entity, context: Context) -> bool:
    return isinstance(entity, Player)


@FILTERS.of(filters.IsOpponent)
def _is_opponent(test: filters.IsOpponent, entity: Entity, context: Context) -> bool:
    return isinstance(entity, Player) and entity is not context.controller


@FILTERS.of(filters.InZone)
def _in_zone(test: filters.InZone, entity: Entity, context: Context) -> bool:
    return isinstance(entity, GameObject) and entity.zone is test.zone


_KINDS: dict[str, Callable[[GameObject], bool]] = {
    "card": lambda obj: not (obj.is_token or obj.is_copy or obj.ability),
    "token": lambda obj: obj.is_token,
    "spell": lambda obj: obj.zone is Zone.STACK and obj.ability is None,
    "permanent card": lambda obj: not PERMANENT_TYPES.isdisjoint(traits_of(obj).types),
    "activated ability": lambda obj: isinstance(obj.ability, Activated),
    "triggered ability": lambda obj: isinstance(obj.ability, Triggered),
}


@FILTERS.of(filters.IsA)
def _is_a(test: filters.IsA, entity: Entity, context: Context) -> bool:
    return isinstance(entity, GameObject) and _KINDS[test.kind](entity)


@FILTERS.of(filters.HasType)
def _has_type(test: filters.HasType, entity: Entity, context: Context) -> bool:
    traits = traits_of(entity)
    return test.name in traits.types or test.name in traits.subtypes or test.name in traits.supertypes


@FILTERS.of(filters.HasColor)
def _has_color(test: filters.HasColor, entity: Entity, context: Context) -> bool:
    return test.color in traits_of(entity).colors


@FILTERS.of(filters.HasKeyword)
def _has_keyword(test: filters.HasKeyword, entity: Entity, context: Context) -> bool:
    return traits_of(entity).has(test.name)


@FILTERS.of(filters.Named)
def _named(test: filters.Named, entity: Entity, context: Context) -> bool:
    return test.name in traits_of(entity).names


def _wears(game: Game, host: Entity, subtype: str) -> list[GameObject]:
    return [obj for obj in attachment.attached_to(game, host) if subtype in obj.traits.subtypes]


def _is_modified(obj: GameObject, game: Game) -> bool:
    """700.9."""
    own_aura = any(aura.controller is obj.controller for aura in _wears(game, obj, "Aura"))
    return any(obj.counters.values()) or own_aura or bool(_wears(game, obj, "Equipment"))


def _is_unblocked(obj: GameObject, game: Game) -> bool:
    """An attacker is neither blocked nor unblocked until blockers are declared (509.1h)."""
    return (
        obj.attacking is not None and not obj.blocked and STEPS.index(game.step) >= STEPS.index(Step.DECLARE_BLOCKERS)
    )


_STATUSES: dict[str, Callable[[GameObject, Game], object]] = {
    "tapped": lambda obj, game: obj.tapped,
    "attacking": lambda obj, game: obj.attacking is not None,
    "blocking": lambda obj, game: obj.blocking is not None,
    "blocked": lambda obj, game: obj.attacking is not None and obj.blocked,
    "unblocked": _is_unblocked,
    "face-down": lambda obj, game: obj.face_down,
    "enchanted": lambda obj, game: _wears(game, obj, "Aura"),
    "equipped": lambda obj, game: _wears(game, obj, "Equipment"),
    "modified": _is_modified,
    "commander": lambda obj, game: obj.is_commander,
    "transformed": lambda obj, game: obj.face and obj.card.layout in ("transform", "modal_dfc"),
    "double-faced": lambda obj, game: obj.card.layout in ("transform", "modal_dfc", "meld"),
    "suspended": lambda obj, game: obj.zone is Zone.EXILE and obj.counters.get("time") and obj.traits.has("suspend"),
    "vanilla": lambda obj, game: not traits_of(obj).abilities,
    "adventurer": lambda obj, game: any("Adventure" in face.subtypes for face in obj.card.faces[1:]),
}


@FILTERS.of(filters.HasStatus)
def _has_status(test: filters.HasStatus, entity: Entity, context: Context) -> bool:
    """Any status that isn't listed is a designation, kept in the notes."""
    if isinstance(entity, GameObject) and (check := _STATUSES.get(test.status)):
        return bool(check(entity, context.game))
    return test.status in entity.notes


def _leads_to(member: Entity, entity: Entity, context: Context) -> bool:
    while member is not entity and isinstance(member, GameObject) and member.successor and can_follow(member, context):
        member = member.successor
    return member is entity


def _is_source_elsewhere(entity: Entity, context: Context) -> bool:
    """The card that the source became, where the ability can follow it, or the spell that a permanent was."""
    source = context.source
    if not isinstance(entity, GameObject) or entity.identity != source.identity:
        return False
    if entity.zone is Zone.STACK and source.zone is Zone.BATTLEFIELD:
        return entity.successor is source or not (entity.gone or source.gone)
    return _leads_to(source, entity, context)


@FILTERS.of(filters.Among)
def _among(test: filters.Among, entity: Entity, context: Context) -> bool:
    if type(test.group) is You:
        return entity is context.controller
    if type(test.group) is This:
        return entity is context.source or _is_source_elsewhere(entity, context)
    return any(_leads_to(member, entity, context) for member in select(test.group, context))


@FILTERS.of(filters.ControlledBy)
def _controlled_by(test: filters.ControlledBy, entity: Entity, context: Context) -> bool:
    return isinstance(entity, GameObject) and matches(test.player, entity.controller, context)


@FILTERS.of(filters.OwnedBy)
def _owned_by(test: filters.OwnedBy, entity: Entity, context: Context) -> bool:
    return isinstance(entity, GameObject) and matches(test.player, entity.owner, context)


@FILTERS.of(filters.Measures)
def _measures(test: filters.Measures, entity: Entity, context: Context) -> bool:
    bound = amount(test.bound, context)
    outer, context.candidate = context.candidate, entity
    try:
        return COMPARISONS[test.operator](amount(test.measure, context), bound)
    finally:
        context.candidate = outer


@FILTERS.of(filters.Satisfies)
def _satisfies(test: filters.Satisfies, entity: Entity, context: Context) -> bool:
    outer, context.candidate = context.candidate, entity
    try:
        return holds(test.condition, context)
    finally:
        context.candidate = outer


@FILTERS.of(filters.HasChosen)
def _has_chosen(test: filters.HasChosen, entity: Entity, context: Context) -> bool:
    """If nothing was chosen, nothing has the quality (607.5a)."""
    qualities = ("creature type", "card type", "land type") if test.quality == "type" else (test.quality,)
    choices = [(quality, context.source.notes.get(("chosen", quality))) for quality in qualities]
    return any(chosen is not None and chosen in values_of(quality, entity) for quality, chosen in choices)


@FILTERS.of(filters.Shares)
def _shares(test: filters.Shares, entity: Entity, context: Context) -> bool:
    others = [
        value for other in select(test.others, context) for value in values_of(test.quality, as_known(other, context))
    ]
    return bool(others) and not set(others).isdisjoint(values_of(test.quality, entity))


def _related_to(obj: GameObject, relation: str, game: Game) -> Sequence[Entity | None]:
    match relation:
        case "attached to":
            return (obj.attached_to,)
        case "above":
            pile = obj.owner.graveyard
            return pile[: pile.index(obj)] if obj in pile else ()
        case "attacking":
            return (obj.attacking,)
        case "blocking":
            return obj.blocking or ()
        case "blocked by":
            return membership.blockers_of(game, obj)
    on_stack = obj.context if obj.zone is Zone.STACK else None
    return [target for targets in on_stack.targets.values() for target in targets] if on_stack else ()


def _departed_from_combat_with(entity: Entity, relation: str, game: Game) -> list[Entity | None]:
    """By last known information, a creature that has left the battlefield is still in combat with others (608.2h)."""
    if not isinstance(entity, GameObject) or (entity.attacking is None and entity.blocking is None):
        return []
    pairs = [(event.subject, event.source) for event in history.events_of(game, Kind.BLOCK)]
    pairs = pairs if relation == "blocking" else [(attacker, blocker) for blocker, attacker in pairs]
    return [other for own, other in pairs if own is entity and isinstance(other, GameObject) and other.gone]


@FILTERS.of(filters.Related)
def _related(test: filters.Related, entity: Entity, context: Context) -> bool:
    if test.relation == "host of":
        return any(matches(test.other, each, context) for each in attachment.attached_to(context.game, entity))
    others = _related_to(entity, test.relation, context.game) if isinstance(entity, GameObject) else ()
    if test.relation in ("blocking", "blocked by") and isinstance(test.other, filters.Among):
        others = [*others, *_departed_from_combat_with(entity, test.relation, context.game)]
    if test.relation == "attached to":
        others = [*others, *(host for host, had in attachment.of_departed(test, context) if entity in had)]
    if test.relation == "targeting only" and len(set(others)) != 1:
        return False
    # What has left its zone is no longer being targeted (115.9b), though it may still have been attacked or blocked.
    aims = test.relation.startswith("targeting")
    others = [each for each in others if each is not None and not (aims and isinstance(each, GameObject) and each.gone)]
    return any(matches(test.other, other, context) for other in others)


@FILTERS.of(filters.WasCast)
def _was_cast(test: filters.WasCast, entity: Entity, context: Context) -> bool:
    if not isinstance(entity, GameObject) or entity.is_token:
        return False
    if entity.context is None:  # A spell that is only being considered has no announcements yet.
        return entity.zone is Zone.STACK and not test.zones
    origin, spell = entity.context.cast_from, entity.context.source
    casts = (event for event in reversed(context.game.history) if event.kind is Kind.CAST and event.subject is spell)
    caster = next((event.player for event in casts), entity.context.controller)
    if test.by_you and caster is not context.controller:
        return False
    if caster is not entity.owner and origin in (Zone.HAND, Zone.GRAVEYARD, Zone.LIBRARY):
        named = test.zones if len(test.zones) == 1 else [zone for zone in Zone if test.zones and zone not in test.zones]
        if origin in named:  # The filter doesn't keep whose zone the card's text names.
            raise Unsupported(f"I can't tell whether casting {entity} from another player's {origin} counts here")
    return origin is not None and (not test.zones or origin in test.zones)


@FILTERS.of(filters.WasPaid)
def _was_paid(test: filters.WasPaid, entity: Entity, context: Context) -> bool:
    return isinstance(entity, GameObject) and entity.context is not None and bool(entity.context.paid.get(test.label))


@FILTERS.of(filters.CostIncludes)
def _cost_includes(test: filters.CostIncludes, entity: Entity, context: Context) -> bool:
    cost = traits_of(entity).mana_cost
    return cost is not None and test.symbol in cost.symbols


@FILTERS.of(filters.HasManaCost)
def _has_mana_cost(test: filters.HasManaCost, entity: Entity, context: Context) -> bool:
    return traits_of(entity).mana_cost == test.cost


@FILTERS.of(filters.WasPlayed)
def _was_played(test: filters.WasPlayed, entity: Entity, context: Context) -> bool:
    """A land that is being played is known by the event that is putting it onto the battlefield."""
    moves = (*context.events, *history.events_of(context.game, Kind.MOVE, THIS_GAME))
    as_land = any(move.result is entity and Kind.PLAY_LAND in move.tags for move in moves)
    return as_land or _was_cast(filters.WasCast(), entity, context)
