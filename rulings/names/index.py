"""Every spelling that leads to a card, sorted for prefixes and indexed by four-letter runs for near misses."""

import re
import sqlite3
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from heapq import nsmallest
from itertools import chain
from typing import NamedTuple

from rulings.names.nicknames import NICKNAMES
from rulings.records import Face, Listing
from rulings.store import Store, write_fact
from rulings.text import plain

_GRAM = 4
_MOST_POSTINGS = 1500


class Via(IntEnum):
    """How a spelling leads to its card. The lower wins."""

    NAME = 0
    FACE = 1
    OTHER_NAME = 2
    NICKNAME = 3
    SHORT_NAME = 4


class Entry(NamedTuple):
    spelling: int
    card: int
    face: int
    via: int
    extra: int
    shown: str


def spelling_of(name: str) -> str:
    """A name that is all punctuation stays as it is."""
    return plain(name) or "".join(filter(str.isprintable, name)).strip().lower()


def grams(text: str) -> list[str]:
    return [text[at : at + _GRAM] for at in range(len(text) - _GRAM + 1)]


def short_names(face: Face) -> list[str]:
    """What a legend is called for short: the words before its comma or epithet."""
    if "Legendary" not in face.type_line and "Planeswalker" not in face.type_line:
        return []
    person = "Creature" in face.type_line or "Planeswalker" in face.type_line
    first = face.name.split()[0]
    if first in face.type_line.partition("Planeswalker")[2].split() and first != face.name:
        return sorted({first, face.name.split(", ")[0]} - {face.name})
    short = re.split(r", | the | of " if person else ", ", face.name)[0]
    return [short] if short != face.name and not short.startswith("The ") else []


def _names(listing: Listing) -> Iterator[tuple[str, int, Via]]:
    card = listing.card
    yield card.name, 0, Via.NAME
    for at, face in enumerate(card.faces):
        if len(card.faces) > 1:
            yield face.name, at, Via.FACE
        if card.kind != "card":
            yield f"{face.name} ({card.kind})", at, Via.OTHER_NAME
            continue
        yield from ((short, at, Via.SHORT_NAME) for short in short_names(face))
        if face.name.startswith("The "):
            yield face.name.removeprefix("The "), at, Via.SHORT_NAME
        yield from ((nickname, at, Via.NICKNAME) for nickname in NICKNAMES.get(face.name, ()))
    if card.layout == "split" and card.kind == "card":
        yield card.name.replace(" // ", " and "), 0, Via.NICKNAME
    yield from ((name, at, Via.OTHER_NAME) for name, at in listing.other_names)


def write_names(connection: sqlite3.Connection, listings: Sequence[Listing], complete: bool) -> None:
    """Index the cards, given in the order of their rows. Short names need a `complete` list to be sure."""
    entries: dict[str, list[tuple[int, int, int, int, str, str]]] = defaultdict(list)
    for row, listing in enumerate(listings):
        card = listing.card
        for name, face, via in _names(listing):
            if via == Via.SHORT_NAME and not complete:
                continue
            shown = name if via < Via.NICKNAME else card.faces[face].name
            spelling = spelling_of(name)
            entries[spelling.replace(" ", "")].append((via, card.kind != "card", row, face, shown, spelling))
    keys = sorted(entries)
    postings: dict[str, array[int]] = defaultdict(lambda: array("I"))
    spellings, ranks, rows = [], [], []
    for at, key in enumerate(keys):
        # Real cards come first, and among them a name beats a nickname.
        ordered = sorted(entries[key], key=lambda entry: (entry[1], entry))
        rows += [
            (at, place, row, face, via, extra, shown) for place, (via, extra, row, face, shown, _) in enumerate(ordered)
        ]
        spellings.append(ordered[0][5])
        ranks.append(ordered[0][2] + len(listings) * (ordered[0][0] == Via.NICKNAME))
        for gram in set(grams(f"  {spellings[-1]}  ")):
            postings[gram].append(at)
    connection.executemany("INSERT INTO names VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    connection.executemany(
        "INSERT INTO name_grams VALUES (?, ?)", ((gram, ids.tobytes()) for gram, ids in sorted(postings.items()))
    )
    write_fact(connection, "spellings", ["\n".join(spellings), ranks])


class NameIndex:
    """A spelling is known by its place in `spellings`. `keys` holds the same without spaces, and is sorted."""

    def __init__(self, store: Store) -> None:
        self._store = store
        text, ranks = store.fact("spellings")
        self.spellings: list[str] = text.split("\n")
        self.keys: list[str] = text.replace(" ", "").split("\n")
        self.ranks = array("I", ranks)

    def exact(self, key: str) -> int | None:
        at = bisect_left(self.keys, key)
        return at if at < len(self.keys) and self.keys[at] == key else None

    def starting(self, key: str) -> range:
        return range(bisect_left(self.keys, key), bisect_left(self.keys, key + "\U0010ffff"))

    def any_starting(self, key: str) -> bool:
        at = bisect_left(self.keys, key)
        return at < len(self.keys) and self.keys[at].startswith(key)

    def best_known(self, spellings: Sequence[int], limit: int) -> list[int]:
        return nsmallest(limit, spellings, key=self.ranks.__getitem__)

    def entries(self, spellings: Sequence[int]) -> list[Entry]:
        """What the spellings lead to, in the order given, and the best first for each."""
        rows = self._store.rows_among(
            "SELECT spelling, card, face, via, extra, shown FROM names WHERE spelling IN ({}) ORDER BY spelling, place",
            spellings,
        )
        place = {spelling: at for at, spelling in enumerate(spellings)}
        return sorted(map(Entry._make, rows), key=lambda entry: place[entry.spelling])

    def resembling(self, spelling: str, limit: int) -> list[int]:
        """The spellings that share most of the given one's rarer runs."""
        counts: Counter[int] = Counter()
        budget = _MOST_POSTINGS
        for postings in self._postings(grams(f"  {spelling}  ")):
            if budget < 0:
                break
            counts.update(postings)
            budget -= len(postings)
        return sorted(counts, key=counts.__getitem__, reverse=True)[:limit]

    def with_word_prefixes(self, prefixes: Sequence[str]) -> list[int]:
        """The spellings in which each prefix starts a word, in order. One prefix must have three letters or more."""
        runs = set(chain.from_iterable(grams(f" {prefix}") for prefix in prefixes))
        postings = self._postings(list(runs))
        if not runs or len(postings) < len(runs):
            return []
        candidates = set(postings[0]).intersection(*postings[1:3])
        return [at for at in sorted(candidates) if _has_prefixes(self.spellings[at], prefixes)]

    def _postings(self, runs: Sequence[str]) -> list["array[int]"]:
        """The spellings that hold each run, rarest first."""
        rows = self._store.rows_among("SELECT spellings FROM name_grams WHERE gram IN ({})", runs)
        return sorted((array("I", blob) for (blob,) in rows), key=len)


def _has_prefixes(spelling: str, prefixes: Sequence[str]) -> bool:
    remaining = iter(spelling.split())
    return all(any(word.startswith(prefix) for word in remaining) for prefix in prefixes)
