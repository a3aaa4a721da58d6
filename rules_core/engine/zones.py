"""Zone changes (400.7) and the order of libraries."""

from itertools import takewhile

from rules_core.engine.choices import choose_one
from rules_core.engine.state import MAX_OBJECTS, Context, Event, Game, GameObject, Player
from rules_core.errors import TooComplex
from rules_core.model.abilities import Activated, SpellAbility, expanded
from rules_core.model.cards import Characteristics
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

ENTERING_BY = "the spell or ability that is putting it onto the battlefield"
FACE_DOWN = Characteristics(types=frozenset({"Creature"}), power=2, toughness=2)


def moving(
    game: Game,
    old: GameObject,
    to: Zone,
    cause: Context | None = None,
    *,
    controller: Player | None = None,
    position: int = 0,
    parent: Event | None = None,
) -> Event:
    """A proposed zone change. Shape `result` (tapped, face, counters, attached_to) before performing it.

    `result.counters` are those that it is to arrive with. A token that is being created has `old.gone` set.
    """
    new = game.new_object(old.card, old.owner, to)
    new.identity, new.is_token, new.is_copy, new.is_commander = (
        old.identity,
        old.is_token,
        old.is_copy,
        old.is_commander,
    )
    if old.zone is Zone.STACK and to is Zone.BATTLEFIELD:  # A spell keeps the face that it was cast with.
        new.face, new.face_down, new.printed, new.traits = old.face, old.face_down, old.printed, old.printed
    if to is Zone.BATTLEFIELD and cause is not None and not old.gone:
        old.notes[ENTERING_BY] = cause.root
    if controller is not None:
        new.controller = new.base_controller = controller
    return Event(
        Kind.MOVE,
        subject=old,
        player=controller or (cause.actor if cause else old.controller),
        origin=None if old.gone else old.zone,
        destination=to,
        tags=frozenset({parent.kind}) if parent else frozenset(),
        cause=cause,
        result=new,
        detail=position,
        parent=parent,
    )


def show_face(obj: GameObject, face: int) -> None:
    """Give the object the characteristics of one of its card's faces. This is not an event."""
    obj.face, obj.face_down = face, False
    obj.printed = obj.traits = obj.card.faces[face]


def hide_face(obj: GameObject, looks: Characteristics = FACE_DOWN) -> None:
    """Make the object face down, with only the characteristics listed (708.2). This is not an event."""
    obj.face_down = True
    obj.printed = obj.traits = looks


def reveal_exiled(card: GameObject) -> None:
    card.face_down = False
    card.printed = card.traits = card.card.default


def place(game: Game, obj: GameObject, position: int = 0) -> None:
    """Put a new object into its zone's list. This is not an event."""
    objects = game.zone(obj.zone, obj.owner)
    if obj.zone is Zone.LIBRARY and position >= 0 and not obj.is_token:
        objects.insert(position, obj)
    else:
        objects.append(obj)
    if obj.zone is Zone.BATTLEFIELD or obj.zone is Zone.STACK:
        game.stale = True
        if len(objects) > MAX_OBJECTS:
            raise TooComplex(f"that makes more than {MAX_OBJECTS} objects")
    elif obj.printed.abilities and _works_elsewhere(obj):
        game.elsewhere.append(obj)
        game.stale = True


def _works_elsewhere(obj: GameObject) -> bool:
    abilities = expanded(obj.printed.abilities)
    return any(obj.zone in each.zones and not isinstance(each, Activated | SpellAbility) for each in abilities)


def remove(game: Game, obj: GameObject) -> None:
    """Take an object out of its zone for good. This is not an event."""
    (game.phased_out if obj.phased_out else game.zone(obj.zone, obj.owner)).remove(obj)
    obj.gone, obj.left_at = True, len(game.history)
    if obj.zone is Zone.BATTLEFIELD or obj.zone is Zone.STACK:
        game.stale = True
    elif obj in game.elsewhere:
        game.elsewhere.remove(obj)
        game.stale = True


def shuffle(player: Player) -> None:
    """Leave the library's order open until a card of it is looked at."""
    player.unordered = frozenset(card.id for card in player.library if not card.is_token)


def top_cards(game: Game, player: Player, count: int) -> list[GameObject]:
    """The top cards of a library. Where their order is open, chance settles it now."""
    library = player.library
    for at in range(min(count, len(library))):
        if library[at].id in player.unordered:
            candidates = list(takewhile(lambda card: card.id in player.unordered, library[at:]))
            card = choose_one(game, None, "chance", f"the next card of {player.possessive} library", candidates)
            other = library.index(card)
            library[at], library[other] = card, library[at]
            player.unordered -= {card.id}
    return [card for card in library[: max(count, 0)] if not card.is_token]  # It is no card, and about to cease.
