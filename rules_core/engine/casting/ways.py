"""The ways in which a player may cast a card: from where, which face, and for what cost (601.3, 118.9)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from rules_core.engine import activation, allowances, layers, zones
from rules_core.engine.casting import forms
from rules_core.engine.dispatch import holds, matches, present, run, select
from rules_core.engine.forces import in_force
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Game, GameObject, InForce, Player
from rules_core.model.abilities import Ability, Static, expanded
from rules_core.model.cards import Card, Characteristics
from rules_core.model.casting import AlternativeCost, MayPlay
from rules_core.model.changes import Grant
from rules_core.model.continuous import INDEFINITELY, Establish, Modify
from rules_core.model.filters import IsA
from rules_core.model.node import Continuous, walk
from rules_core.model.selectors import THIS, TopOfLibrary
from rules_core.model.terms import Zone

N = TypeVar("N", bound=Continuous)

PREPARED, PREPARED_BY = "prepared", "prepared by"  # Notes on a permanent, and on the copy of its spell (722.3c).
_CHOICE_OF_FACE = ("split", "adventure", "modal_dfc", "omen")


@dataclass(slots=True)
class Way:
    """`spell` is what the card would be on the stack. It isn't in any zone."""

    card: GameObject
    spell: GameObject
    permission: InForce | None = None  # A MayPlay, where neither the rules nor the alternative cost allow it.
    alternative: AlternativeCost | None = None
    rule: str = ""
    offer: InForce | None = None  # Where the alternative cost is another object's.
    gained: tuple[Ability, ...] = ()  # The keyword that the card was given and is cast with, which stays (400.7g).

    @property
    def terms(self) -> MayPlay | None:
        return self.permission.node if self.permission else None

    @property
    def label(self) -> str:
        return self.alternative.label if self.alternative else self.terms.label if self.terms else ""


def statics_of(traits: Characteristics, kind: type[N]) -> list[tuple[N, Static]]:
    """An object's own rules about casting it, which apply wherever it is (113.6)."""
    statics = (each for each in expanded(traits.abilities) if isinstance(each, Static))
    return [(each.effect, each) for each in statics if isinstance(each.effect, kind)]


def playable_faces(card: GameObject) -> range:
    return range(len(card.card.faces) if card.card.layout in _CHOICE_OF_FACE else 1)


def as_played(game: Game, card: GameObject, face: int, player: Player, zone: Zone) -> GameObject:
    """The spell or land that the card would become, with that face up."""
    obj = game.new_object(card.card, card.owner, zone)
    obj.identity, obj.is_commander, obj.is_copy = card.identity, card.is_commander, card.is_copy
    obj.controller = obj.base_controller = player
    zones.show_face(obj, face)
    if zone is Zone.STACK:
        obj.context = Context(game, obj, player, on_stack=obj, cast_from=card.zone)
    return obj


def permissions(game: Game, player: Player, card: GameObject) -> list[InForce]:
    """The effects that let the player play the card from where it is, whatever it would be played as."""
    found = []
    for force in in_force(game, MayPlay):
        terms, context = force.node, force.context
        if player not in ((context.controller,) if terms.player is None else select(terms.player, context)):
            continue
        if is_used_up(game, force) or (terms.later and force.turn == game.turn):
            continue
        if not holds(terms.only_if, context):
            continue
        if isinstance(terms.cards, TopOfLibrary) and card.zone is not Zone.LIBRARY:
            continue
        with allowances.as_though_theirs(game, player, card):
            found += [force] * (card in present(terms.cards, context))
    return found


def is_used_up(game: Game, force: InForce) -> bool:
    return bool(force.node.once_each_turn) and game.notes.get(("permission used", force.key)) == game.turn


def use_up(game: Game, permission: InForce) -> None:
    if permission.node.once_each_turn:
        game.notes["permission used", permission.key] = game.turn
    spend_use(permission)


def spend_use(force: InForce) -> None:
    if force.uses is not None:
        force.uses -= 1


def ways_to_cast(game: Game, player: Player, card: GameObject, granted: InForce | None = None) -> list[Way]:
    """Every way that something permits, timing aside. With `granted`, only the ways that this permission gives."""
    with allowances.as_though_theirs(game, player, card):
        is_theirs = card.owner is player
    by_rule = card.owner is player and (card.zone is Zone.HAND or (card.zone is Zone.COMMAND and card.is_commander))
    by_rule = by_rule or PREPARED_BY in card.notes
    leave: list[InForce | None] = [granted] if granted else [*([None] * by_rule), *permissions(game, player, card)]
    found = []
    turned = granted is not None and granted.node.transformed
    for face in range(1, len(card.card.faces)) if turned else playable_faces(card):
        for way in _variants(game, player, card, face):
            if way.spell.is_a("Land"):
                continue
            if way.alternative is not None and way.alternative.zone is not None:
                if way.alternative.zone is card.zone and is_theirs and granted is None:
                    found.append(way)
                found += [replace(way, permission=e) for e in leave if e and e.node.using and _permits(e, way)]
                continue
            found += [replace(way, permission=each) for each in leave if each is None or _permits(each, way)]
    return found


def _permits(permission: InForce, way: Way) -> bool:
    terms = permission.node
    if terms.using and way.label != terms.using:
        return False
    if not terms.spells or (terms.instead is not None and way.alternative is not None and not way.alternative.size):
        # 118.9a: one alternative cost at most, which a prototype's isn't.
        return False
    return matches(terms.quality, way.spell, permission.context)


@by_identity
def _affects_spells(effect: Modify) -> bool:
    return IsA("spell") in walk(effect.affected)


def _apply_effects_on_spells(game: Game, spell: GameObject) -> None:
    """Effects that would apply to the spell count while deciding whether it can be cast (601.3e), its own too."""
    defines_itself = any(static.defines for _, static in statics_of(spell.printed, Modify))
    if defines_itself or any(_affects_spells(force.node) for force in game.forces.get((Modify, None), ())):
        layers.preview(game, spell)


def _variants(game: Game, player: Player, card: GameObject, face: int) -> Iterator[Way]:
    plain = as_played(game, card, face, player, Zone.STACK)
    _apply_effects_on_spells(game, plain)
    yield Way(card, plain)
    changed = (obj for obj in (card, plain) if obj.traits is not obj.printed)
    gained = [*dict.fromkeys(a for obj in changed for a in obj.traits.abilities if a not in obj.printed.abilities)]
    for ability in (*plain.printed.abilities, *gained):
        for static in expanded((ability,)):
            if not isinstance(static, Static) or not isinstance(cost := static.effect, AlternativeCost):
                continue
            if cost.zone is card.zone and ability in card.printed.abilities and ability not in card.traits.abilities:
                continue  # It works from that zone, where the card has lost it (113.6e).
            told = game.notes.get(activation.SAID_TO_HAPPEN) == cost.label and cost.zone is None
            if cost.spells is None and (told or holds(cost.only_if, Context(game, card, player))):
                spell = as_played(game, card, face, player, Zone.STACK)
                if cost.form:
                    forms.FORMS[cost.form](spell, cost)
                else:
                    _apply_effects_on_spells(game, spell)
                yield Way(card, spell, None, cost, static.rule, gained=(ability,) if ability in gained else ())
                if cost.size is not None:  # A prototype's cost is its mana cost, so another can replace it (718.3).
                    for force in _offers(game, spell):
                        yield Way(card, spell, None, replace(cost, costs=force.node.costs), static.rule, force)
    for force in _offers(game, plain):
        spell = as_played(game, card, face, player, Zone.STACK)
        _apply_effects_on_spells(game, spell)
        yield Way(card, spell, None, force.node, offer=force)


def _offers(game: Game, spell: GameObject) -> list[InForce]:
    """The alternative costs that other objects give the spell."""
    return [
        force
        for force in in_force(game, AlternativeCost)
        if force.node.spells is not None
        and (force.node.anyone or force.context.controller is spell.controller)
        and not is_used_up(game, force)
        and matches(force.node.spells, spell, force.context)
    ]


def prepared_spells(game: Game, player: Player) -> list[GameObject]:
    """The copies in exile that prepared permanents let the player cast. They are made only when asked about."""
    copies = []
    for permanent in game.battlefield:
        if PREPARED in permanent.notes and permanent.controller is player:
            copy = game.new_object(Card.of(permanent.card.faces[1]), player, Zone.EXILE)
            copy.is_copy = copy.gone = True
            copy.notes[PREPARED_BY] = permanent
            copies.append(copy)
    return copies


def grant(abilities: tuple[Ability, ...], context: Context) -> None:
    """Give the source the abilities that come with the way in which it was played."""
    if abilities:
        run(Establish(Modify(THIS, (Grant(abilities),)), INDEFINITELY), context)
