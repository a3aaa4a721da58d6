"""Remembering facts about nodes, which are too deep to hash on a hot path."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
_MAX_REMEMBERED = 1024  # Each entry keeps a card's nodes alive after the compiler's own cache has dropped them.


def by_identity(function: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """Cache a pure function of one immutable argument."""
    known: dict[int, tuple[Key, Value]] = {}  # Holding the argument keeps its id from being reused.

    @wraps(function)
    def remembered(argument: Key) -> Value:
        entry = known.get(id(argument))
        if entry is None:
            if len(known) >= _MAX_REMEMBERED:
                known.clear()
            entry = known[id(argument)] = (argument, function(argument))
        return entry[1]

    return remembered
