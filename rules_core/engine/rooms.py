"""Rooms: permanents that have only the halves that are unlocked (709.5)."""

from dataclasses import replace

from rules_core.engine import pipeline
from rules_core.engine.choices import Option, choose_one
from rules_core.engine.dispatch import CONDITIONS, EFFECTS, present
from rules_core.engine.state import Context, Event, GameObject, Outcome
from rules_core.model.abilities import Activated
from rules_core.model.casting import IsThisDoor, SpecialAction, Unlock
from rules_core.model.events import Kind
from rules_core.model.selectors import THIS

_DOORS = "unlocked doors"


def _is_room(obj: GameObject) -> bool:
    return obj.card.layout == "split" and "Room" in obj.printed.subtypes


def _locked(room: GameObject) -> list[int]:
    return [door for door in (0, 1) if door not in room.notes.get(_DOORS, ())] if _is_room(room) else []


def _show_doors(room: GameObject, doors: tuple[int, ...]) -> None:
    room.notes[_DOORS] = doors
    left, right = room.card.faces
    if len(doors) == 2:
        room.printed = replace(room.card.default, abilities=left.abilities + right.abilities)
    elif doors:
        room.printed = room.card.faces[doors[0]]
    else:
        room.printed = replace(left, name="", mana_cost=None, colors=frozenset(), abilities=())
    room.traits = room.printed


def arrive(permanent: GameObject) -> None:
    """A Room that enters without having been cast has both doors locked (709.5d)."""
    if _is_room(permanent) and _DOORS not in permanent.notes:
        _show_doors(permanent, ())


def _unlocking(room: GameObject, door: int, cause: Context | None) -> Event:
    _show_doors(room, (*room.notes.get(_DOORS, ()), door))
    tags = frozenset(() if _locked(room) else ("fully",))
    player = cause.actor if cause else room.controller
    return Event(Kind.ACTION, room, player, label="unlock", tags=tags, cause=cause, detail=room.card.faces[door])


def door_cast(spell: GameObject, permanent: GameObject) -> list[Event]:
    """The half that was cast is unlocked as the Room enters (709.5d)."""
    return [_unlocking(permanent, spell.face, None)] if _is_room(permanent) else []


def ways_to_unlock(room: GameObject) -> list[Activated]:
    """Paying a locked half's mana cost, a special action (709.5e)."""
    return [
        SpecialAction(
            (half.mana_cost,),
            Unlock(THIS, door),
            sorcery_speed=True,
            text=f"{half.mana_cost}: Unlock {half.name}.",
            keyword="unlock",
            rule="709.5e",
        )
        for door in _locked(room)
        if (half := room.card.faces[door]).mana_cost is not None
    ]


@EFFECTS.of(Unlock)
def _unlock(node: Unlock, context: Context) -> Outcome:
    game, unlocked = context.game, []
    for room in present(node.rooms, context):
        if options := [Option(room.card.faces[door].name, door) for door in _locked(room) if node.door in (None, door)]:
            door = choose_one(game, context.actor, "picks", "the door to unlock", options)
            game.say(f"{context.actor.does('unlock')} {door.name}", "709.5f", about=(room,))
            game.stale = True
            pipeline.perform(game, [_unlocking(room, door.value, context)])
            unlocked.append(room)
    return Outcome(bool(unlocked), tuple(unlocked))


@CONDITIONS.of(IsThisDoor)
def _is_this_door(node: IsThisDoor, context: Context) -> bool:
    return any(ability is context.ability for ability in context.events[0].detail.abilities)
