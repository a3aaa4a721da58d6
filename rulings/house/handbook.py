"""One server's data as it stood at one moment, indexed for look-ups."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from rulings.house.records import Entry, EntryKind, Settings
from rulings.text import SMALL_WORDS, plain, words

_WORD = re.compile(r"[^\W_]+(?:['’](?!s\b)[^\W_]+)*")


def _terms(text: str) -> frozenset[str]:
    """The words that carry meaning, with singular and plural alike."""
    every = words(text)
    return frozenset(word.removesuffix("s") for word in [word for word in every if word not in SMALL_WORDS] or every)


class Handbook:
    """Immutable, so it is safe to share between threads. `missing` marks a stand-in for data that couldn't be read."""

    def __init__(self, entries: Iterable[Entry] = (), settings: Settings | None = None, missing: bool = False) -> None:
        self.settings, self.missing = settings or Settings(), missing
        self.entries = {entry.number: entry for entry in entries}
        self._nicknames: dict[str, Entry] = {}
        self._numbers: dict[EntryKind, set[int]] = {"ruling": set(), "nickname": set()}
        self._by_word: defaultdict[str, list[int]] = defaultdict(list)
        self._by_card: defaultdict[str, list[Entry]] = defaultdict(list)
        self._by_topic_term: defaultdict[str, list[tuple[frozenset[str], Entry]]] = defaultdict(list)
        for entry in self.entries.values():
            self._numbers[entry.kind].add(entry.number)
            for word in set(words(" ".join([*entry.cards, entry.topic, entry.text]))):
                self._by_word[word].append(entry.number)
            if entry.kind == "nickname":
                self._nicknames[plain(entry.text)] = entry
                continue
            for card in entry.cards:
                self._by_card[card].append(entry)
            if topic := _terms(entry.topic):
                self._by_topic_term[max(topic, key=len)].append((topic, entry))
        self._vocabulary = sorted(self._by_word)
        self._longest_nickname = max((key.count(" ") + 1 for key in self._nicknames), default=0)

    def nickname(self, text: str) -> Entry | None:
        return self._nicknames.get(plain(text))

    def nicknames_in(self, text: str) -> Iterator[tuple[int, int, Entry]]:
        """The span of each nickname in running text, in order, taking the longest where several start together."""
        spans = [word.span() for word in _WORD.finditer(text)] if self._nicknames else []
        covered = 0
        for at, (start, _) in enumerate(spans):
            for _, end in reversed(spans[at : at + self._longest_nickname] if start >= covered else []):
                if entry := self.nickname(text[start:end]):
                    covered = end
                    yield start, end, entry
                    break

    def rulings_on(self, cards: Iterable[str] = (), text: str = "") -> tuple[Entry, ...]:
        """The rulings on any of the cards, or on a topic whose words are all in `text`. The closest come first."""
        bearing = Counter(entry.number for card in set(cards) for entry in self._by_card.get(card, ()))
        terms = _terms(text) if self._by_topic_term else frozenset()
        bearing.update(
            entry.number for term in terms for topic, entry in self._by_topic_term.get(term, ()) if topic <= terms
        )
        return tuple(self.entries[number] for number in sorted(bearing, key=lambda n: (-bearing[n], -n)))

    def search(self, query: str, kind: EntryKind, limit: int | None = None) -> tuple[Entry, ...]:
        """The entries with a word that starts like each word of the query, newest first. All, for an empty query."""
        numbers = self._numbers[kind]
        for term in _terms(query):
            first, last = (bisect_left(self._vocabulary, edge) for edge in (term, term + "\U0010ffff"))
            numbers = numbers.intersection(chain(*(self._by_word[word] for word in self._vocabulary[first:last])))
        return tuple(self.entries[number] for number in sorted(numbers, reverse=True)[:limit])
