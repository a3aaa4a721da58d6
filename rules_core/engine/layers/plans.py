"""What can be known of a continuous effect from its text alone: the layers it applies in, and what it looks at."""

from dataclasses import dataclass, replace
from enum import IntEnum

from rules_core.engine.layers.changes import Copied, sets_land_type
from rules_core.engine.memo import by_identity
from rules_core.model import amounts, changes, conditions, filters, selectors
from rules_core.model.abilities import Ability, Static, expanded
from rules_core.model.continuous import Modify
from rules_core.model.node import Change, Condition, Node, walk
from rules_core.model.terms import Zone


class Layer(IntEnum):
    COPY = 1
    CONTROL = 2
    TEXT = 3
    TYPE = 4
    COLOR = 5
    ABILITY = 6
    DEFINE_STATS = 7
    SET_STATS = 8
    BOOST = 9
    SWITCH = 10


LAYER_OF: dict[type[Node], Layer] = {
    Copied: Layer.COPY,
    changes.SetController: Layer.CONTROL,
    changes.WordChanged: Layer.TEXT,
    changes.SetName: Layer.TEXT,
    changes.AddTypes: Layer.TYPE,
    changes.SetTypes: Layer.TYPE,
    changes.RemoveTypes: Layer.TYPE,
    changes.EverySubtype: Layer.TYPE,
    changes.SetColors: Layer.COLOR,
    changes.TakeChosenColor: Layer.COLOR,
    changes.TakeChosenType: Layer.TYPE,
    changes.GrantActivatedOf: Layer.ABILITY,
    changes.Grant: Layer.ABILITY,
    changes.LoseAbilities: Layer.ABILITY,
    changes.LoseKeywords: Layer.ABILITY,
    changes.LoseAllAbilities: Layer.ABILITY,
    changes.SetStats: Layer.SET_STATS,
    changes.Boost: Layer.BOOST,
    changes.SwitchStats: Layer.SWITCH,
}

# The nodes whose value can change only with the things that `upkeep` watches, and the layers that each one reads.
# Any other node is taken to read everything, and to change at any time.
_STEADY: dict[type[Node], tuple[Layer, ...]] = {
    **dict.fromkeys(LAYER_OF, ()),
    **dict.fromkeys((filters.AllOf, filters.AnyOf, filters.Not, filters.Among, filters.IsPlayer), ()),
    **dict.fromkeys((filters.InZone, filters.IsOpponent, filters.OwnedBy, filters.ControlledBy), ()),
    **dict.fromkeys((selectors.This, selectors.You, selectors.Each, selectors.HostOf, selectors.Both), ()),
    **dict.fromkeys((selectors.Candidate, selectors.ControllerOf, selectors.OwnerOf), ()),
    **dict.fromkeys((conditions.Compare, conditions.Is, conditions.And, conditions.Or, conditions.Negated), ()),
    **dict.fromkeys((amounts.NumberOf, amounts.Arithmetic, amounts.ManaSymbols), ()),
    amounts.CountersOn: (),  # Putting or removing a counter marks the game as stale.
    changes.GrantActivatedOf: (Layer.ABILITY,),
    changes.HasChosenMode: (),
    filters.HasChosen: (Layer.TEXT, Layer.TYPE, Layer.COLOR),
    filters.Named: (Layer.TEXT,),
    filters.HasType: (Layer.TYPE,),
    filters.IsA: (Layer.TYPE,),
    filters.HasColor: (Layer.COLOR,),
    filters.HasKeyword: (Layer.ABILITY,),
}
_REMOVERS = (changes.LoseAbilities, changes.LoseKeywords, changes.LoseAllAbilities, changes.TakeChosenType)


@dataclass(slots=True)
class Plan:
    by_layer: dict[Layer, list[Change]]
    reads: frozenset[Layer]  # Only within these layers can it depend on what another effect does (613.8a).
    steady: bool
    defines: bool
    per_object: bool  # Its values speak of the object that it is being applied to.
    removes_abilities: frozenset[Layer]


@by_identity
def modifiers(abilities: tuple[Ability, ...]) -> list[Static]:
    """The static abilities that work through the layers."""
    return [each for each in expanded(abilities) if type(each) is Static and type(each.effect) is Modify]


@by_identity
def plan_of(origin: Static | Modify) -> Plan:
    """The plan of a static ability, or of a resolved effect, whose affected objects are already fixed."""
    condition: Condition | None = None
    modify, defines = (origin.effect, origin.defines) if isinstance(origin, Static) else (origin, False)
    assert isinstance(modify, Modify)
    values = [part for change in modify.changes for part in walk(change, Ability)]
    parts = list(values)
    if isinstance(origin, Static):
        condition = origin.condition
        parts += [*walk(modify.affected), *(walk(condition) if condition else ())]
    by_layer: dict[Layer, list[Change]] = {}
    for change in modify.changes:
        layer = LAYER_OF[type(change)]
        by_layer.setdefault(Layer.DEFINE_STATS if defines and layer is Layer.SET_STATS else layer, []).append(change)
    reads = {Layer.CONTROL}.union(*(_STEADY.get(type(part), Layer) for part in parts))
    removals = [change for change in modify.changes if isinstance(change, _REMOVERS) or sets_land_type(change)]
    return Plan(
        by_layer,
        frozenset(reads),
        all(map(_is_steady, parts)),
        defines,
        any(type(part) is selectors.Candidate for part in values),
        frozenset(LAYER_OF[type(change)] for change in removals),
    )


@by_identity
def plan_of_granted(static: Static) -> Plan:
    """An ability that an effect grants never defines a characteristic (604.3a)."""
    return plan_of(replace(static, defines=False) if static.defines else static)


def _is_steady(part: Node) -> bool:
    if isinstance(part, filters.InZone):
        return part.zone is Zone.BATTLEFIELD or part.zone is Zone.STACK
    if isinstance(part, filters.IsA):
        return part.kind == "token"
    return type(part) in _STEADY
