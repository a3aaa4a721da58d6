"""The record of play, which is also the explanation."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from rules_core.model.terms import Step


class Weight(IntEnum):
    ROUTINE = 0  # Bookkeeping that every player expects: untapping, paying, passing.
    NORMAL = 1  # Something happens: a spell resolves, damage is dealt.
    KEY = 2  # A rule changes or stops what would have happened, or nearly applies and doesn't.


class Note(NamedTuple):
    """One sentence. `about` holds the objects and players that it concerns."""

    text: str
    rules: tuple[str, ...]
    about: tuple[object, ...]
    weight: Weight
    turn: int
    step: Step


def listed(things: Iterable[object], conjunction: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """ "1 card", "2 cards"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
