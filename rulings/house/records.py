"""What a server keeps, and the limits on it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rulings.text import plain

EntryKind = Literal["ruling", "nickname"]
Action = Literal["added", "edited", "removed"]

MAX_TEXT, MAX_TOPIC, MAX_NICKNAME, MAX_AUTHOR, MAX_CARDS = 1500, 80, 40, 100, 10
MAX_ENTRIES = 20_000
_UNSTORABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\ud800-\udfff]")  # a terminal's colours too


class HouseError(Exception):
    """A request that can't be met. The message is for the user, and nothing has changed."""


class StoreUnavailable(HouseError):
    """The database can't be reached or used. The cause, which may name hosts and paths, is for the operator."""

    def __init__(self, message: str = "The bot's database isn't available just now. Try again in a minute.") -> None:
        super().__init__(message)


@dataclass(frozen=True, slots=True)
class Entry:
    """A house ruling on cards or a topic, or a nickname (`text`) for one card. The store gives it its number."""

    kind: EntryKind
    text: str
    cards: tuple[str, ...] = ()
    topic: str = ""
    author: str = ""
    date: str = ""  # ISO
    number: int = 0

    @property
    def content(self) -> tuple[object, ...]:
        """Equal for two entries that say the same thing, whoever wrote them."""
        return self.kind, self.text, frozenset(self.cards), self.topic

    def checked(self) -> "Entry":
        """This entry with its spacing tidied. Raises HouseError if it is incomplete or too long."""
        text = _tidy(self.text) if self.kind == "ruling" else _one_line(self.text)
        topic, cards = _one_line(self.topic), tuple(dict.fromkeys(self.cards))
        if not (plain(text) if self.kind == "nickname" else text):
            raise HouseError(f"A {self.kind} needs some text.")
        if self.kind == "nickname" and len(cards) != 1:
            raise HouseError("A nickname needs exactly one card.")
        if not cards and not plain(topic):
            raise HouseError("A ruling needs a card or a topic.")
        for what, size, most, unit in (
            (self.kind, len(text), MAX_TEXT if self.kind == "ruling" else MAX_NICKNAME, "characters"),
            ("topic", len(topic), MAX_TOPIC, "characters"),
            ("ruling", len(cards), MAX_CARDS, "cards"),
        ):
            if size > most:
                raise HouseError(f"A {what} can have at most {most} {unit}, and this one has {size}.")
        return replace(self, text=text, topic=topic, cards=cards, author=_one_line(self.author)[:MAX_AUTHOR])


@dataclass(frozen=True, slots=True)
class Change:
    """An entry as one change left it (or, for a removal, found it), with that change's author and date."""

    action: Action
    entry: Entry


@dataclass(frozen=True, slots=True)
class Settings:
    judge_role: int | None = None
    judge_channel: int | None = None
    inline: bool = True
    inline_exceptions: frozenset[int] = frozenset()  # the channels where `inline` is reversed
    private: bool = False

    def inline_in(self, channel: int) -> bool:
        return self.inline != (channel in self.inline_exceptions)

    def with_inline(self, on: bool, channel: int | None) -> "Settings":
        """Inline look-ups switched for one channel, or else for all of them."""
        if channel is None:
            return replace(self, inline=on, inline_exceptions=frozenset())
        others = self.inline_exceptions - {channel}
        return replace(self, inline_exceptions=others if on == self.inline else others | {channel})


def _tidy(text: str) -> str:
    return _UNSTORABLE.sub("", "\n".join(" ".join(line.split()) for line in text.strip().splitlines()))


def _one_line(text: str) -> str:
    return " ".join(_tidy(text).split())
