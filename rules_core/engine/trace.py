"""The record of play, which is also the explanation."""

from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from rules_core.model.terms import Step, Zone

if TYPE_CHECKING:
    from rules_core.engine.state import GameObject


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
    place: int = -1  # Of one that isn't in the trace, how many steps come before it. -1 is all of them.


def listed(things: Iterable[object], conjunction: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    """ "1 card", "2 cards"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def with_article(words: str) -> str:
    return f"{'an' if words.startswith((*'AEIOUaeiou8', '11/', '18/')) else 'a'} {words}"


def place_of(obj: "GameObject") -> str:
    shared = {Zone.BATTLEFIELD: "on the battlefield", Zone.STACK: "on the stack", Zone.COMMAND: "in the command zone"}
    return shared.get(obj.zone, "in exile" if obj.zone is Zone.EXILE else f"in {obj.owner.possessive} {obj.zone}")
