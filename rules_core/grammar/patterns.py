"""The pattern of a production, as a tree."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

_PART = re.compile(r"<[\w:]+>|\w+=\(|[()\[\]|]|[^\s()\[\]|]+")
_INFLECTED = re.compile(r"([a-z]+)\+([a-z]+)")


class Slot(NamedTuple):
    """A phrase, whose value is passed as `name`."""

    name: str
    symbol: str


class Matched(NamedTuple):
    """Takes no token, and passes `text` as `name`."""

    name: str
    text: str


Pattern = tuple["str | Slot | Matched | list[Pattern]", ...]  # A list holds alternatives.


def read(pattern: str) -> Pattern:
    return (_alternatives(iter(_PART.findall(pattern))),)


def _alternatives(parts: Iterator[str]) -> list[Pattern]:
    """The alternatives up to the closing bracket."""
    finished: list[Pattern] = []
    items: list[str | Slot | list[Pattern]] = []
    for part in parts:
        if part in (")", "]"):
            break
        if part == "|":
            finished.append(tuple(items))
            items = []
        elif part == "(":
            items.append(_alternatives(parts))
        elif part == "[":
            items.append([(), *_alternatives(parts)])
        elif part.endswith("=("):
            wordings = _wordings(_alternatives(parts))
            items.append([(*words, Matched(part[:-2], " ".join(words))) for words in wordings])
        elif part[0] == "<":
            name, _, symbol = part[1:-1].partition(":")
            items.append(Slot(name, symbol or name))
        elif inflected := _INFLECTED.fullmatch(part):
            items.append([(inflected[1],), (inflected[1] + inflected[2],)])
        else:
            items.append(part)
    return [*finished, tuple(items)]


def _wordings(alternatives: list[Pattern]) -> list[tuple[str, ...]]:
    """Every run of words that the alternatives stand for."""
    return [
        sum(chosen, ())
        for pattern in alternatives
        for chosen in product(*(_wordings(item) if isinstance(item, list) else [(str(item),)] for item in pattern))
    ]
