"""One server's data as it stood at one moment, indexed for look-ups."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain

from rulings.house.records import Change, Entry, EntryKind, Settings
from rulings.text import SMALL_WORDS, plain, words

_WORD = re.compile(r"[^\W_]+(?:['’](?!s\b)[^\W_]+)*")
_Key = tuple[str, str]  # a field, and a text in it


def _terms(text: str) -> frozenset[str]:
    """The words that carry meaning, with singular and plural alike."""
    every = words(text)
    return frozenset(word.removesuffix("s") for word in [word for word in every if word not in SMALL_WORDS] or every)


def _keys(entry: Entry) -> Iterator[_Key]:
    """Everything that the entry is found by."""
    yield "kind", entry.kind
    yield from (("word", word) for word in set(words(" ".join([*entry.cards, entry.topic, entry.text]))))
    if entry.kind == "nickname":
        yield "nickname", plain(entry.text)
        return
    yield from (("card", card) for card in entry.cards)
    if topic := _terms(entry.topic):
        yield "topic", max(sorted(topic), key=len)


class Handbook:
    """Immutable, so it is safe to share between threads. `missing` marks a stand-in for data that couldn't be read.

    `version` is the store's mark of how much of the server's history this holds.
    """

    def __init__(self, entries: Iterable[Entry] = (), settings: Settings | None = None, missing: bool = False) -> None:
        self.settings, self.missing, self.version = settings or Settings(), missing, (0, 0)
        self.entries: dict[int, Entry] = {}
        self._numbers: dict[_Key, list[int]] = {}
        self._vocabulary: list[str] = []  # sorted; it may keep words that no entry has any longer
        self._longest_nickname = 0
        self._take_in(entries)

    def after(self, changes: Iterable[Change], settings: Settings) -> "Handbook":
        """A copy with the changes made, oldest first. Only the changed entries are indexed again."""
        latest = {change.entry.number: change for change in changes}
        later = copy(self)
        later.settings, later.entries, later._numbers = settings, self.entries.copy(), self._numbers.copy()
        for key in {key for number in latest if number in self.entries for key in _keys(later.entries.pop(number))}:
            later._numbers[key] = [number for number in self._numbers[key] if number not in latest]
        later._take_in(change.entry for change in latest.values() if change.action != "removed")
        return later

    def _take_in(self, entries: Iterable[Entry]) -> None:
        """The lists may be shared with an earlier handbook, so they are replaced and never added to."""
        added: defaultdict[_Key, list[int]] = defaultdict(list)
        for entry in entries:
            self.entries[entry.number] = entry
            for key in _keys(entry):
                added[key].append(entry.number)
        new = [key for key in added if key not in self._numbers]
        self._vocabulary = sorted([*self._vocabulary, *(text for field, text in new if field == "word")])
        lengths = (text.count(" ") + 1 for field, text in new if field == "nickname")
        self._longest_nickname = max([self._longest_nickname, *lengths])
        self._numbers |= {key: self._under(*key) + numbers for key, numbers in added.items()}

    def _under(self, field: str, text: str) -> list[int]:
        return self._numbers.get((field, text), [])

    def nickname(self, text: str) -> Entry | None:
        return next((self.entries[number] for number in self._under("nickname", plain(text))), None)

    def nicknames_in(self, text: str) -> Iterator[tuple[int, int, Entry]]:
        """The span of each nickname in running text, in order, taking the longest where several start together."""
        spans = [word.span() for word in _WORD.finditer(text)] if self._longest_nickname else []
        covered = 0
        for at, (start, _) in enumerate(spans):
            for _, end in reversed(spans[at : at + self._longest_nickname] if start >= covered else []):
                if entry := self.nickname(text[start:end]):
                    covered = end
                    yield start, end, entry
                    break

    def rulings_on(self, cards: Iterable[str] = (), text: str = "") -> tuple[Entry, ...]:
        """The rulings on any of the cards, or on a topic whose words are all in `text`. The closest come first."""
        bearing = Counter(number for card in set(cards) for number in self._under("card", card))
        terms = _terms(text) if self.entries else frozenset()
        near = (number for term in terms for number in self._under("topic", term))
        bearing.update(number for number in near if _terms(self.entries[number].topic) <= terms)
        return tuple(self.entries[number] for number in sorted(bearing, key=lambda n: (-bearing[n], -n)))

    def search(self, query: str, kind: EntryKind, limit: int | None = None) -> tuple[Entry, ...]:
        """The entries with a word that starts like each word of the query, newest first. All, for an empty query."""
        numbers = set(self._under("kind", kind))
        for term in _terms(query):
            first, last = (bisect_left(self._vocabulary, edge) for edge in (term, term + "\U0010ffff"))
            numbers = numbers.intersection(chain(*(self._under("word", word) for word in self._vocabulary[first:last])))
        return tuple(self.entries[number] for number in sorted(numbers, reverse=True)[:limit])
