"""An inverted index of stems and of adjacent pairs of them, read as bit sets.

A set of passages is one Python integer with a bit for each. Adding such integers column by column scores every passage
at once, so a query made of the commonest words costs no more than any other.
"""

import re
import sqlite3
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulings.records import Kind
from rulings.search.terms import pairs, stem, tokens
from rulings.store import Store, write_fact

# Above this many passages, a term is stored as a compressed bit set; up to it, as a list.
_LISTED = 48
_FAMILIAR = 12
_NONZERO_BYTE = re.compile(rb"[^\0]")


class Passage(NamedTuple):
    kind: Kind
    title: str
    text: str
    cards: int = 0


def bit_set(members: Sequence[int]) -> int:
    bits = bytearray(max(members, default=0) // 8 + 1)
    for member in members:
        bits[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(bits, "little")


def _as_bytes(bits: int) -> bytes:
    return bits.to_bytes((bits.bit_length() + 7) // 8, "little")


def members(bits: int) -> Iterator[int]:
    for found in _NONZERO_BYTE.finditer(_as_bytes(bits)):
        byte, base = found[0][0], found.start() * 8
        while byte:
            yield base + (byte & -byte).bit_length() - 1
            byte &= byte - 1


class Tally:
    """A score for every passage, kept as one bit set for each binary digit."""

    def __init__(self) -> None:
        self._digits: dict[int, int] = defaultdict(int)

    def add(self, passages: int, weight: int) -> None:
        for first in range(weight.bit_length()):
            digit, carry = first, passages if weight >> first & 1 else 0
            while carry:
                self._digits[digit], carry = self._digits[digit] ^ carry, self._digits[digit] & carry
                digit += 1

    def levels(self, among: int) -> Iterator[tuple[int, int]]:
        """Each score above zero with the passages that have it, highest first."""
        while among:
            best, score = among, 0
            for digit in sorted(self._digits, reverse=True):
                if narrowed := best & self._digits[digit]:
                    best, score = narrowed, score | 1 << digit
            if not score:
                return
            yield score, best
            among ^= best


def write_passages(connection: sqlite3.Connection, passages: Sequence[Passage]) -> None:
    """Index the passages, which are given kind by kind. Among equal matches, the earlier comes first."""
    postings: dict[str, array[int]] = defaultdict(lambda: array("I"))
    vocabulary: Counter[str] = Counter()
    kinds: dict[str, list[int]] = {}
    for at, passage in enumerate(passages):
        words = tokens(passage.text if passage.kind == "ruling" else f"{passage.title} {passage.text}")
        stems = list(map(stem, words))
        vocabulary.update(words)
        for term in {*stems, *pairs(stems)}:
            postings[term].append(at)
        kinds.setdefault(passage.kind, [at, at])[1] = at + 1
        connection.execute(
            "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)", (at, *passage[:3], " ".join(stems), passage.cards)
        )
    connection.executemany(
        "INSERT INTO postings VALUES (?, ?, ?)",
        (
            (term, len(ids), ids.tobytes() if len(ids) <= _LISTED else zlib.compress(_as_bytes(bit_set(ids)), 1))
            for term, ids in sorted(postings.items())
        ),
    )
    by_length = defaultdict(list)
    for word, _ in vocabulary.most_common():
        if word.isalpha():
            by_length[len(word)].append(word)
    write_fact(connection, "vocabulary", {length: " ".join(words) for length, words in by_length.items()})
    write_fact(connection, "familiar words", [word for word, count in vocabulary.items() if count >= _FAMILIAR])
    write_fact(connection, "kinds", kinds)


class SearchIndex:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kinds: dict[str, list[int]] = store.fact("kinds")
        self.size = max((end for _, end in self._kinds.values()), default=0)

    @cached_property
    def _vocabulary(self) -> dict[int, list[str]]:
        return {int(length): words.split() for length, words in self._store.fact("vocabulary").items()}

    @cached_property
    def _familiar(self) -> frozenset[str]:
        return frozenset(self._store.fact("familiar words"))

    def is_familiar(self, word: str) -> bool:
        """Whether a word is used too often to be taken for a slip."""
        return word in self._familiar

    def is_reference(self, passage: int) -> bool:
        """Whether a passage is a rule, a glossary entry or policy, rather than about particular cards."""
        return passage < self._kinds.get("ruling", self._kinds["card"])[0]

    def of_kind(self, kind: Kind | None) -> int:
        start, end = self._kinds.get(kind, (0, 0)) if kind else (0, self.size)
        return (1 << end) - (1 << start)

    def counts(self, terms: Iterable[str]) -> dict[str, int]:
        """How many passages hold each of the terms that any does."""
        return dict(self._store.rows_among("SELECT term, count FROM postings WHERE term IN ({})", list(terms)))

    def holding(self, terms: Iterable[str]) -> dict[str, int]:
        """The passages that hold each of the terms that any does."""
        rows = self._store.rows_among("SELECT * FROM postings WHERE term IN ({})", list(terms))
        return {
            term: bit_set(array("I", blob)) if count <= _LISTED else int.from_bytes(zlib.decompress(blob), "little")
            for term, count, blob in rows
        }

    def respellings(self, word: str, slips: int = 1) -> list[str]:
        """Known words within some slips of this one."""
        return [
            known
            for length in range(len(word) - slips, len(word) + slips + 1)
            for known, _, _ in process.extract(
                word, self._vocabulary.get(length, ()), scorer=OSA.distance, score_cutoff=slips, limit=6
            )
        ]

    def stems(self, passages: Sequence[int]) -> dict[int, str]:
        """Each passage's stems, with spaces between them."""
        return dict(self._store.rows_among("SELECT id, words FROM passages WHERE id IN ({})", passages))

    def passage(self, at: int) -> Passage:
        return Passage(*self._store.rows("SELECT kind, title, text, cards FROM passages WHERE id = ?", at)[0])
