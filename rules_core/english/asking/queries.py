"""A question about how one card bears on another, and a way of staging it."""

from dataclasses import dataclass
from typing import NamedTuple

from rules_core.english.story.staging import Use
from rules_core.english.story.state import Actor, Item
from rules_core.model.events import Kind

RELATIONS = {
    "stop": "stop", "prevent": "stop", "save": "stop", "get around": "stop", "withstand": "stop",
    "affect": "change", "interact": "change", "double": "double", "work with": "help", "trigger": "trigger",
    "stack": "add",
}  # fmt: skip


class Side(NamedTuple):
    """One of the two cards. `keyword` is the one ability of it that is meant, and `which` says which of its uses."""

    item: Item
    keyword: str = ""
    which: tuple[str, ...] | None = None
    movable: bool = False  # The question doesn't say whose it is.
    copied: bool = False  # It is a copy of the spell that is meant.
    own: bool = False  # It says “my own”, so that the other is on the same side.

    @property
    def name(self) -> str:
        return self.keyword or "a copy of " * self.copied + self.item.name


@dataclass
class Query:
    """What `card` does to what `doer` does: to `victim`, or in events of one `kind`, if the question says."""

    verb: str
    card: Side
    doer: Side | None
    victim: Item | Actor | None = None
    kind: Kind | None = None

    @property
    def relation(self) -> str:
        return RELATIONS[self.verb]


class Staging(NamedTuple):
    query: Query
    use: Use | None  # Of the doer; None if the story tells of it.
    action: Use | None  # Of the card, unless it works by being there or has been used.
    opposed: bool
    at_player: bool
