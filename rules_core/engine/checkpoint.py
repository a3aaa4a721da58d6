"""Going back: for hypotheticals, and for an action that turns out to be illegal (733)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from operator import attrgetter
from typing import Any

from rules_core.engine.state import Context, Game, GameObject, InForce, Player

_FIELDS: dict[type, tuple[str, ...]] = {
    cls: tuple(each.name for each in fields(cls)) for cls in (Game, Player, GameObject, Context, InForce)
}
_READERS = {cls: attrgetter(*names) for cls, names in _FIELDS.items()}


def checkpoint(game: Game) -> Callable[[], None]:
    """Save the game. Calling the result, once, puts it back in place, so that objects keep their identity."""
    objects = [*game.battlefield, *game.phased_out, *game.stack, *game.exile, *game.command]
    for player in game.players:
        objects += player.hand + player.graveyard
    contexts = [obj.context for obj in game.stack if obj.context is not None]
    records: list[Any] = [game, *game.players, *objects, *contexts, *game.waiting, *game.effects]
    game.budget.spend(1 + len(records) // 16)
    saved = [
        [value.copy() if type(value) in (list, dict) else value for value in _READERS[type(record)](record)]
        for record in records
    ]

    def restore() -> None:
        for record, values in zip(records, saved, strict=True):
            for name, value in zip(_FIELDS[type(record)], values, strict=True):
                setattr(record, name, value)
        # A library card changes only by leaving, so the libraries' many cards needn't be saved.
        for player in game.players:
            for card in player.library:
                if card.gone:
                    card.gone, card.successor, card.moved_by = False, None, None

    return restore


@contextmanager
def hypothetically(game: Game) -> Iterator[None]:
    """Whatever happens inside is undone, its trace included."""
    restore = checkpoint(game)
    try:
        yield
    finally:
        restore()
