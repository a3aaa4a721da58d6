"""What a witness keeps."""

from typing import NamedTuple

from rules_core.engine.state import Context, Event, GameObject, Outcome
from rules_core.engine.trace import Note
from rules_core.model.node import Effect, Modification, Node

UNRELATED = 9  # The distance of what has nothing to do with it.


class Failure(NamedTuple):
    """A clause that says what is wrong. The smaller the `distance`, the more nearly it fitted."""

    text: str
    rules: tuple[str, ...] = ()
    distance: int = 1
    misplaced: bool = False  # The object is in the wrong zone.

    def about(self, obj: GameObject) -> str:
        """The clause, where the object has just been named."""
        return self.text.replace(f"{obj}'s ", "its ").replace(str(obj), "it")


class Stopped(NamedTuple):
    """An event as it was proposed, with the steps that say what stopped or changed it."""

    event: Event
    notes: tuple[Note, ...]
    original: Event  # The same event, which a replacement effect may have changed in place.
    instead: list[Event]


class Told(NamedTuple):
    """An event that happened, with the steps that tell of it."""

    event: Event
    notes: tuple[Note, ...]


class Miss(NamedTuple):
    """A triggered ability or a continuous effect that an event nearly set off."""

    source: GameObject
    node: Node
    event: Event
    distance: int
    notes: tuple[Note, ...]
    rule: str = ""  # Of the keyword that it is part of.


class Followed(NamedTuple):
    """An instruction, with what was said and done meanwhile, and why its descriptions or its condition weren't met."""

    effect: Effect
    context: Context
    outcome: Outcome
    notes: tuple[Note, ...]
    events: tuple[Event, ...]
    passed_over: dict[GameObject, Failure]
    branch: tuple[bool, Failure] | None  # Whether its condition held, and why it wasn't otherwise.
    lost: tuple[GameObject, ...]  # What it refers to and can no longer find.
    number: tuple[int, str] | None  # One that it works out from the game, and a clause that says how.
    paying: bool  # It was part of a cost.
    done: int  # How long the history was as it began.
    at: Note  # Without words: only when it was.


class Offer(NamedTuple):
    """A replacement effect that applied, with the objects that couldn't be picked for it."""

    how: Modification
    source: GameObject
    passed_over: dict[GameObject, Failure]
    at: Note  # With words only where it says what meets the effect's condition.


class Aimless(NamedTuple):
    """An ability that triggered, with the objects that don't fit its targets, if none does."""

    effect: Effect
    source: GameObject
    passed_over: dict[GameObject, Failure]
    at: Note
