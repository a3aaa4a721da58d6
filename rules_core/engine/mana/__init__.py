"""Mana abilities, mana pools, and what a permanent could produce (106, 605)."""

from functools import partial

from rules_core.engine import activation, explore, layers, resolution
from rules_core.engine.dispatch import matches
from rules_core.engine.forces import in_force
from rules_core.engine.mana import adding
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Game, GameObject, Mana, Player
from rules_core.engine.trace import Weight, listed
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, Activated, Triggered, UnreadEffect, expanded
from rules_core.model.continuous import Replace
from rules_core.model.costs import Loyalty
from rules_core.model.effects import Draw, Mill
from rules_core.model.events import Kind
from rules_core.model.flow import Steps
from rules_core.model.node import walk
from rules_core.model.producing import MANA_TYPES, AddMana, KeepMana, Lasting
from rules_core.model.selectors import Target, TopOfLibrary
from rules_core.model.terms import COMBAT_STEPS, Step

_COULD_PRODUCE = "could produce"


def written(types: "list[str] | tuple[str, ...] | str") -> str:
    return "".join(f"{{{each}}}" for each in types)


@by_identity
def adds_mana(ability: Ability) -> bool:
    return any(type(part) is AddMana for part in walk(ability, skip=Ability))


@by_identity
def moves_library_cards(ability: Ability) -> bool:
    return any(isinstance(part, Draw | Mill | TopOfLibrary) for part in walk(ability, skip=Ability))


@by_identity
def is_mana_ability(ability: Ability) -> bool:
    """Whether it meets 605.1a or 605.1b."""
    if not adds_mana(ability):
        return False
    kinds = {type(part) for part in walk(ability, skip=Ability)}
    if isinstance(ability, Activated):
        return kinds.isdisjoint((Target, Loyalty)) and not moves_library_cards(ability)
    return (
        isinstance(ability, Triggered)
        and Target not in kinds
        and any(event.kind is Kind.ADD_MANA or "mana" in event.tags for event in ability.events)
    )


def unread_source(obj: GameObject, ability: Activated | Triggered) -> Unsupported | None:
    """The reason to decline, if the ability isn't read and might add mana."""
    if type(ability.effect) is UnreadEffect and "add " in ability.effect.text.lower():
        return Unsupported(f"I can't read this ability of {obj}: “{ability.text}”")
    return None


def empty_pools(game: Game) -> None:
    """As a step or phase ends (106.4)."""
    for player in game.players:
        if player.pool:
            after = [_carried_over(game, player, each) for each in player.pool]
            if lost := [each.type for each, kept in zip(player.pool, after, strict=True) if kept is None]:
                text = f"{player.does('lose')} the unspent {written(lost)} as the step ends"
                game.say(text, "106.4", about=(player,), weight=Weight.ROUTINE)
            player.pool = [each for each in after if each is not None]
            layers.refresh(game)


def _carried_over(game: Game, player: Player, mana: Mana) -> Mana | None:
    if Lasting("end of turn") in mana.riders and game.step is not Step.CLEANUP:
        return mana
    if Lasting("end of combat") in mana.riders and game.step in COMBAT_STEPS[:-1]:
        return mana
    keepers = [
        force.node
        for force in in_force(game, KeepMana)
        if mana.type in force.node.types and matches(force.node.players, player, force.context)
    ]
    if not keepers:
        return None
    return mana._replace(type=min(keeper.becomes for keeper in keepers) or mana.type)


def could_produce(game: Game, obj: GameObject) -> set[str]:
    """The types that its abilities would add if they resolved now, under any order of replacements (106.7).

    Permanents can refer to each other, so the answer is a least fixed point: a nested question reads the table so
    far, and the outermost one repeats until the table stops growing.
    """
    table: dict[GameObject, set[str]] | None = game.notes.get(_COULD_PRODUCE)
    if table is not None:
        return table.setdefault(obj, set())
    table = game.notes[_COULD_PRODUCE] = {obj: set()}
    try:
        before: dict[GameObject, set[str]] = {}
        while before != table:
            before = dict(table)
            for permanent in before:
                table[permanent] = _would_produce(game, permanent)
    finally:
        del game.notes[_COULD_PRODUCE]
    types = [f"{{{each}}}" for each in MANA_TYPES if each in table[obj]]
    text = f"{obj} could produce {listed(types, 'or') or 'no type of mana'}, whether or not its costs could be paid"
    game.say(text, "106.7", about=(obj,), weight=Weight.KEY)
    return table[obj]


@by_identity
def _only_adding(ability: Activated | Triggered) -> AddMana | None:
    """Its one instruction to add mana, if that comes first: with no replacements, nothing else can change the mana."""
    first, *rest = ability.effect.effects if isinstance(ability.effect, Steps) else (ability.effect,)
    adds_more = any(isinstance(part, AddMana) for effect in rest for part in walk(effect))
    return first if isinstance(first, AddMana) and not adds_more else None


def _would_produce(game: Game, obj: GameObject) -> set[str]:
    triggered = [each for each in expanded(obj.traits.abilities) if isinstance(each, Triggered)]
    abilities: list[Activated | Triggered] = [*activation.activatable(game, obj), *triggered]
    types: set[str] = set()
    for ability in abilities:
        if problem := unread_source(obj, ability):
            raise problem
        if not adds_mana(ability):
            continue
        if (Replace, Kind.ADD_MANA) not in game.forces and (only := _only_adding(ability)) is not None:
            types.update(*adding.types_offered(only, Context(game, obj, obj.controller, ability)))
        else:
            types.update(*explore.every_way(game, partial(_resolve_for_types, game, obj, ability)))
    return types


def _resolve_for_types(game: Game, obj: GameObject, ability: Activated | Triggered) -> set[str]:
    game.setting_up = True  # Mana from abilities that this would trigger isn't the permanent's own.
    start = len(game.history)
    resolution.carry_out(Context(game, obj, obj.controller, ability), ability.effect)
    return {mana.type for event in game.history[start:] if event.kind is Kind.ADD_MANA for mana in event.detail}
