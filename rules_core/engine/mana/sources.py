"""What a player has to pay mana with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from rules_core.engine import activation, costs, explore, mana
from rules_core.engine.costs import total
from rules_core.engine.dispatch import matches
from rules_core.engine.mana import adding
from rules_core.engine.mana.planner import Source, Unit, Use, pips_of
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, GameObject, Mana
from rules_core.errors import Illegal, TooComplex, Unsupported
from rules_core.model.abilities import Ability, Activated, Static, Triggered
from rules_core.model.amounts import X
from rules_core.model.casting import ManaSpent, NotWhilePaying, PaidOnlyWith
from rules_core.model.continuous import Replace
from rules_core.model.costs import Do, Substitution, TapSymbol
from rules_core.model.events import Kind
from rules_core.model.flow import PickNumber
from rules_core.model.node import Filter, walk
from rules_core.model.producing import AddMana, CouldProduce, SpendOnly, Unspent, WhenSpent
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone

WATCHED_SOURCES = "watched sources"  # In the game's notes during a payment: kinds of source that something asks about.
ONLY_TAP = (TapSymbol(),)
_MAX_REPEATS = 30


@dataclass(slots=True)
class Supply:
    """The sources, those best spent first, and why there might be more than these."""

    sources: list[Source] = field(default_factory=list)
    doubt: Unsupported | None = None


def unit_of(each: Mana, purpose: Context) -> Unit:
    snow = each.source is not None and "Snow" in each.source.traits.supertypes
    if purpose.paying and purpose.ability is None and not _from_allowed_source(each, purpose):
        return Unit(each.type, snow, usable=False)
    notable = purpose.paying and each.source is not None and _is_notable(each, each.source, purpose)
    if not each.riders:
        return Unit(each.type, snow, notable=notable)
    limits = [rider for rider in each.riders if isinstance(rider, SpendOnly)]
    return Unit(each.type, snow, all(_allows(limit, each, purpose) for limit in limits), bool(limits), notable)


@by_identity
def _concerns_in(abilities: tuple[Ability, ...]) -> list[ManaSpent | WhenSpent]:
    parts = (part for ability in abilities for part in walk(ability))
    return [p for p in parts if isinstance(p, WhenSpent) or (isinstance(p, ManaSpent) and (p.what or p.source))]


def concerns(purpose: Context) -> list[ManaSpent | WhenSpent]:
    """What makes it matter which mana is spent on the spell, and not only how much."""
    if not purpose.paying or purpose.ability is not None:
        return []
    found = list(_concerns_in(purpose.source.traits.abilities))
    for obj in purpose.game.battlefield:
        for each in _concerns_in(obj.printed.abilities):
            usable = obj.controller is purpose.actor and not obj.tapped
            if usable if isinstance(each, WhenSpent) else each.spell != THIS:
                found.append(each)
    return found


def _is_notable(each: Mana, source: GameObject, purpose: Context) -> bool:
    if any(isinstance(rider, WhenSpent) for rider in each.riders):
        return True
    return any(matches(test, source, purpose) for test in purpose.game.notes.get(WATCHED_SOURCES, ()))


@by_identity
def _allowed_sources(abilities: tuple[Ability, ...]) -> list[Filter]:
    return [each.effect.sources for each in abilities if isinstance(each, Static) and type(each.effect) is PaidOnlyWith]


def _from_allowed_source(each: Mana, purpose: Context) -> bool:
    tests = _allowed_sources(purpose.source.traits.abilities)
    return not tests or (each.source is not None and all(matches(test, each.source, purpose) for test in tests))


def _allows(limit: SpendOnly, each: Mana, purpose: Context) -> bool:
    if limit.needs_x:
        own = purpose.ability.costs if isinstance(purpose.ability, Activated) else [purpose.source.traits.mana_cost]
        return purpose.paying and costs.mentions_x([cost for cost in own if cost is not None])
    if not purpose.paying:
        return limit.other_costs
    test = limit.abilities if isinstance(purpose.ability, Activated) else limit.spells
    return test is not None and matches(test, purpose.source, each.context or purpose)


def available(
    purpose: Context, substitutions: Sequence[Substitution], reserved: GameObject | None, thorough: bool
) -> Supply:
    """The actor's sources, except by tapping `reserved`. Only a thorough look tries out abilities with side effects."""
    game, player = purpose.game, purpose.actor
    altered = (Replace, Kind.ADD_MANA) in game.forces or (Triggered, Kind.ADD_MANA) in game.forces
    objects = [obj for obj in game.battlefield if obj.controller is player]
    supply = Supply()
    plain: dict[object, Source] = {}
    awkward: list[GameObject] = []
    for obj in objects + player.hand if thorough else objects:
        abilities = _mana_abilities(purpose, obj, supply)
        if obj is reserved or obj.tapped:
            abilities = [ability for ability in abilities if TapSymbol() not in ability.costs]
        if thorough and (substitutions or (abilities and (altered or not all(map(_is_plain, abilities))))):
            awkward.append(obj)
        elif abilities and not altered:
            uses = [use for each in abilities if _is_plain(each) for use in _plain_uses(purpose, obj, each)]
            if uses:
                key = (obj.card, obj.traits.types, obj is purpose.source, *(use.output for use in uses))
                plain.setdefault(key, Source([], uses)).objects.append(obj)
    supply.sources = list(plain.values())
    for group in explore.interchangeable(game, awkward) if awkward else ():
        for objects in [[obj] for obj in group] if reserved in group else [group]:
            supply.sources += _tried_out(purpose, objects, substitutions, objects[0] is reserved, supply)
    for substitution in substitutions if thorough else ():
        if substitution.exiles and (cards := [c for c in player.graveyard if matches(substitution.payers, c, purpose)]):
            supply.sources.append(Source(cards, [Use(substitution=substitution)]))
    if len(supply.sources) > 1:
        wanted = "".join(s for card in player.hand if card.traits.mana_cost for s in card.traits.mana_cost.symbols)
        supply.sources.sort(key=partial(_worth_keeping, wanted, purpose.source))
    return supply


def _worth_keeping(wanted: str, paid_for: GameObject, source: Source) -> tuple[int, ...]:
    """Spend first what has no side effects, can't attack, and makes colours that the rest of the hand doesn't need."""
    first, obj = source.uses[0], source.objects[0]
    types = {unit.type for use in source.uses for unit in use.output}
    costly = first.ability is None or not _is_plain(first.ability)
    unrestricted = not any(unit.restricted for unit in first.output)
    return (
        costly,
        paid_for in source.objects,
        obj.is_a("Creature"),
        unrestricted,
        sum(map(wanted.count, types)),
        len(types),
    )


def _mana_abilities(purpose: Context, obj: GameObject, supply: Supply) -> list[Activated]:
    found = []
    for ability in activation.activatable(purpose.game, obj):
        if mana.is_mana_ability(ability):
            if isinstance(ability.effect, AddMana) and isinstance(ability.effect.palette, Unspent):
                supply.doubt = Unsupported(f"I can't plan a payment around {obj}: say how the mana is made")
            elif not isinstance(ability.only_if, NotWhilePaying):
                found.append(ability)
        elif not (obj.tapped and ability.text.startswith("{T}")):
            supply.doubt = supply.doubt or mana.unread_source(obj, ability) or _usable_beforehand(obj, ability)
    return found


def _usable_beforehand(obj: GameObject, ability: Activated) -> Unsupported | None:
    """An ability that adds mana and draws or mills is easily taken for a mana ability, so a bare "no" would mislead."""
    if not mana.adds_mana(ability) or not mana.moves_library_cards(ability):
        return None
    reason = "moves a card from a library, so it isn't a mana ability (605.1a) and has to be activated beforehand"
    return Unsupported(f"{obj}'s ability {reason}")


def _is_plain(ability: Activated) -> bool:
    effect = ability.effect
    return type(effect) is AddMana and ability.costs == ONLY_TAP and type(effect.palette) is not CouldProduce


def _plain_uses(purpose: Context, obj: GameObject, ability: Activated) -> list[Use]:
    effect, context = ability.effect, Context(purpose.game, obj, purpose.actor, ability)
    assert isinstance(effect, AddMana)
    if activation.obstacle(context, ability) is not None:
        return []
    return [
        Use(ability, tuple(unit_of(Mana(each, obj, effect.riders, context), purpose) for each in run))
        for run in adding.possible_runs(effect, context)
        if run
    ]


def _tried_out(
    purpose: Context, objects: list[GameObject], substitutions: Sequence[Substitution], reserved: bool, supply: Supply
) -> list[Source]:
    """Uses that tap or spend the object exclude each other. An ability that does neither is a source of its own."""
    obj, found = objects[0], []
    exclusive: list[Use] = []
    for ability in sorted(_mana_abilities(purpose, obj, supply), key=lambda each: not _is_plain(each)):
        if reserved and TapSymbol() in ability.costs:
            continue
        try:
            uses = _trial_uses(purpose, obj, ability)
            if _uses_up(ability):
                exclusive += uses
            elif uses:
                repeats = 1 if _takes_any_amount(ability) else _most_repeats(purpose, obj, ability)
                found.append(Source(objects * repeats, uses))
                if repeats == _MAX_REPEATS and found[-1].most:
                    supply.doubt = TooComplex(f"{obj}'s mana ability can be activated too often to keep track of")
        except Unsupported as problem:
            supply.doubt = problem
    if obj.zone is Zone.BATTLEFIELD and not obj.tapped and not reserved:
        exclusive += [
            Use(substitution=each, colors=obj.traits.colors if each.pays_colors else frozenset())
            for each in substitutions
            if not each.exiles and matches(each.payers, obj, purpose)
        ]
    return [Source(objects, exclusive), *found] if exclusive else found


def _takes_any_amount(ability: Activated) -> bool:
    """Once is enough for "remove X counters" or "any number of"."""
    return any(isinstance(part, X | PickNumber) for cost in ability.costs for part in walk(cost))


def _uses_up(ability: Activated) -> bool:
    removes = (cost for cost in ability.costs if isinstance(cost, Do) and hasattr(cost.effect, "objects"))
    return TapSymbol() in ability.costs or any(THIS in walk(cost) for cost in removes)


def _trial_uses(purpose: Context, obj: GameObject, ability: Activated) -> list[Use]:
    """Activate it hypothetically, so that replacement effects and triggered mana abilities count."""
    game, player = purpose.game, purpose.actor
    if activation.obstacle(Context(game, obj, player, ability), ability) is not None:
        return []

    def attempt() -> "tuple[tuple[Unit, ...], total.Total]":
        game.notes.pop(adding.WANTED, None)
        before = len(player.pool)
        paid = activation.perform(Context(game, obj, player, ability), ability, mana_paid=True)
        return tuple(sorted(unit_of(each, purpose) for each in player.pool[before:])), paid

    results = {(output, paid.mana): None for output, paid in explore.every_way(game, attempt) if output}
    return [Use(ability, output, tuple(p._replace(feeds=True) for p in pips_of(cost))) for output, cost in results]


def _most_repeats(purpose: Context, obj: GameObject, ability: Activated) -> int:
    """How often it can be activated. A way that spends the object itself may have done so too early."""
    game, most = purpose.game, 0

    def repeat() -> tuple[int, bool]:
        for done in range(_MAX_REPEATS):
            try:
                activation.perform(Context(game, obj, purpose.actor, ability), ability, mana_paid=True)
            except Illegal:
                return done, obj.gone
        return _MAX_REPEATS, False

    for count, spent_itself in islice(explore.every_way(game, repeat), len(game.battlefield)):
        most = max(most, count)
        if not spent_itself:
            break
    return most
