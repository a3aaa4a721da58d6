"""Instructions that look through cards and arrange libraries."""

from typing import ClassVar

from rules_core.model.node import Continuous, Count, Effect, Filter, Selector, node
from rules_core.model.selectors import ACTOR, Ref
from rules_core.model.terms import Zone


@node
class Search(Effect):
    """`wanted` is a Chosen, or Both of several, whose filters name no zone (701.23)."""

    yields: ClassVar[str] = "objects"
    IN_LIBRARY: ClassVar[str] = "searched a library"  # The binding that says so.
    whose: Selector
    zones: tuple[Zone, ...]
    wanted: Selector
    every: bool = False  # "All cards", of which only those in a hidden zone can be passed over.
    library_optional: bool = False  # "And/or".


@node
class Shuffle(Effect):
    whose: Selector = ACTOR


@node
class Look(Effect):
    yields: ClassVar[str] = "objects"
    cards: Selector


@node
class Dig(Effect):
    """Reveal or exile the top cards of the actor's library until `count` of them pass `wanted`, and yield those."""

    yields: ClassVar[str] = "objects"
    wanted: Filter
    count: Count = 1
    exile: bool = False
    worth: Count = 1  # How much CANDIDATE counts for.


@node
class Seen(Selector):
    """The cards last looked at, revealed or dug through. With `rest`, only those that haven't moved since."""

    rest: bool = False


@node
class Scry(Effect):
    count: Count


@node
class Surveil(Effect):
    count: Count


@node
class Separate(Effect):
    """The actor splits the objects into PILE and OTHER_PILE (700.3)."""

    objects: Selector


@node
class ChoosePile(Effect):
    """The pile that the actor picks becomes PILE."""


@node
class SearchRule(Continuous):
    """Changes how the players search libraries (701.23)."""

    players: Filter
    depth: int | None = None  # Only that many cards from the top are searched.
    controlled: bool = False  # The effect's controller makes their choices.
    instead: Effect | None = None  # What is done with the cards FOUND, in place of what the search was for.


FOUND = Ref("found")
PILE = Ref("pile")
OTHER_PILE = Ref("other pile")
KEPT_ON_TOP = Ref("kept on top")  # By the last scry or surveil.
