"""Working out numbers and conditions."""

from collections import Counter
from collections.abc import Callable
from operator import add, mod, mul, sub

from rules_core.engine import history
from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, amount, holds, matches, present, select
from rules_core.engine.evaluate.filters import COMPARISONS
from rules_core.engine.evaluate.qualities import as_known, mana_value, traits_of, values_of
from rules_core.engine.state import NOT_DONE, Context, Entity, GameObject, Player
from rules_core.errors import TooComplex, Unsupported
from rules_core.model import amounts, conditions
from rules_core.model.filters import InZone, IsA, conjuncts
from rules_core.model.node import Selector
from rules_core.model.terms import Zone

_LARGEST = 10**18
_PARTY = ("Cleric", "Rogue", "Warrior", "Wizard")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "%": mod,
    "apart": lambda left, right: abs(left - right),
    "min": min,
    "max": max,
    "/down": lambda left, right: left // right,
    "/up": lambda left, right: -(-left // right),
}
_OBJECT_STATS: dict[str, Callable[[GameObject], int | None]] = {
    "power": lambda obj: traits_of(obj).power,
    "base power": lambda obj: traits_of(obj).power if obj.traits.base_power is None else obj.traits.base_power,
    "toughness": lambda obj: traits_of(obj).toughness,
    "power and toughness": lambda obj: (traits_of(obj).power or 0) + (obj.traits.toughness or 0),
    "mana value": mana_value,
    "loyalty": lambda obj: obj.counters.get("loyalty", 0),
    "targets": lambda obj: sum(map(len, obj.context.targets.values())) if obj.context else 0,
}
_COMBINE: dict[str, Callable[[list[int]], int]] = {"sum": sum, "max": max, "min": min}


def _known(selector: Selector, context: Context) -> list[Entity]:
    return [as_known(each, context) for each in select(selector, context)]


@AMOUNTS.of(amounts.X)
def _x(node: amounts.X, context: Context) -> int:
    return context.x


@AMOUNTS.of(amounts.NumberOf)
def _number_of(node: amounts.NumberOf, context: Context) -> int:
    return len(select(node.things, context))


def _stat_of(stat: str, entity: Entity) -> int:
    """What doesn't exist counts as 0 (107.2)."""
    if isinstance(entity, Player):
        return entity.life if stat == "life" else entity.notes.get(stat, 20) if stat == "starting life" else 0
    return (_OBJECT_STATS[stat](entity) or 0) if stat in _OBJECT_STATS else 0


@AMOUNTS.of(amounts.Stat)
def _stat(node: amounts.Stat, context: Context) -> int:
    things = (history.as_measured(entity, node.as_card, context) for entity in _known(node.of, context))
    values = [_stat_of(node.stat, entity) for entity in things]
    return _COMBINE[node.combine](values) if values else 0


@AMOUNTS.of(amounts.CountersOn)
def _counters_on(node: amounts.CountersOn, context: Context) -> int:
    held = [holder.counters for holder in _known(node.holder, context)]
    return sum(sum(counters.values()) if node.kind is None else counters.get(node.kind, 0) for counters in held)


@AMOUNTS.of(amounts.Arithmetic)
def _arithmetic(node: amounts.Arithmetic, context: Context) -> int:
    result = _OPERATORS[node.operator](amount(node.left, context), amount(node.right, context))
    if abs(result) > _LARGEST:
        raise TooComplex("the numbers grow too large to follow")
    return result


@AMOUNTS.of(amounts.EventAmount)
def _event_amount(node: amounts.EventAmount, context: Context) -> int:
    return sum(map(history.size_of, context.events))


@AMOUNTS.of(amounts.Tally)
def _tally(node: amounts.Tally, context: Context) -> int:
    outcome = context.bindings.get(node.name, NOT_DONE)
    if outcome.doubt:
        raise Unsupported(outcome.doubt)
    return outcome.amount


@AMOUNTS.of(amounts.TimesPaid)
def _times_paid(node: amounts.TimesPaid, context: Context) -> int:
    spell = context.source.context
    return context.paid.get(node.label, spell.paid.get(node.label, 0) if spell else 0)


@AMOUNTS.of(amounts.Variety)
def _variety(node: amounts.Variety, context: Context) -> int:
    return len({value for entity in _known(node.things, context) for value in values_of(node.quality, entity)})


@AMOUNTS.of(amounts.MostAlike)
def _most_alike(node: amounts.MostAlike, context: Context) -> int:
    tally = Counter(value for entity in _known(node.things, context) for value in values_of(node.quality, entity))
    return max(tally.values(), default=0)


@AMOUNTS.of(amounts.EventExcess)
def _event_excess(node: amounts.EventExcess, context: Context) -> int:
    return sum(event.detail for event in context.events if "excess" in event.tags)


@AMOUNTS.of(amounts.ManaSymbols)
def _mana_symbols(node: amounts.ManaSymbols, context: Context) -> int:
    costs = (traits_of(entity).mana_cost for entity in _known(node.things, context))
    colors = node.colors or tuple(context.source.notes.get(("chosen", "color"), ""))
    return sum(any(color in symbol for color in colors) for cost in costs if cost for symbol in cost.symbols)


@AMOUNTS.of(amounts.PartySize)
def _party_size(node: amounts.PartySize, context: Context) -> int:
    """Each creature fills one place at most, in whichever way makes the party largest (700.8b)."""
    parties: set[frozenset[str]] = {frozenset()}
    for obj in context.game.battlefield:
        if obj.controller is context.controller and obj.is_a("Creature"):
            parties |= {party | {role} for party in parties for role in _PARTY if role in obj.traits.subtypes}
    return max(map(len, parties))


@AMOUNTS.of(amounts.ChosenNumber)
def _chosen_number(node: amounts.ChosenNumber, context: Context) -> int:
    return int(context.source.notes.get(("chosen", "number"), 0))


@AMOUNTS.of(amounts.Extreme)
def _extreme(node: amounts.Extreme, context: Context) -> int:
    values = [amount(node.measure, context.but(candidate=each)) for each in select(node.things, context)]
    return _COMBINE[node.which](values) if values else 0


@CONDITIONS.of(conditions.Compare)
def _compare(node: conditions.Compare, context: Context) -> bool:
    return COMPARISONS[node.operator](amount(node.left, context), amount(node.right, context))


@CONDITIONS.of(conditions.Is)
def _is(node: conditions.Is, context: Context) -> bool:
    """Last known information says what an object was like, but not that it is still where it was."""
    subjects = _known(node.subject, context)
    if any(type(part) is InZone and part.zone is not Zone.BATTLEFIELD for part in conjuncts(node.filter)):
        subjects = [*present(node.subject, context)]
    elif IsA("card") in conjuncts(node.filter):  # It is asked of the card that a permanent has become.
        subjects = [*present(node.subject, context)] or subjects
    return any(matches(node.filter, entity, context) for entity in subjects)


@CONDITIONS.of(conditions.Did)
def _did(node: conditions.Did, context: Context) -> bool:
    outcome = context.bindings.get(node.name)
    return outcome is not None and outcome.done


@CONDITIONS.of(conditions.During)
def _during(node: conditions.During, context: Context) -> bool:
    game = context.game
    return (not node.steps or game.step in node.steps) and matches(node.whose, game.active, context)


@CONDITIONS.of(conditions.And)
def _and(node: conditions.And, context: Context) -> bool:
    return all(holds(part, context) for part in node.parts)


@CONDITIONS.of(conditions.Or)
def _or(node: conditions.Or, context: Context) -> bool:
    return any(holds(part, context) for part in node.parts)


@CONDITIONS.of(conditions.Negated)
def _negated(node: conditions.Negated, context: Context) -> bool:
    return not holds(node.part, context)


@CONDITIONS.of(conditions.TargetsAllLegal)
def _targets_all_legal(node: conditions.TargetsAllLegal, context: Context) -> bool:
    return not context.illegal_targets
