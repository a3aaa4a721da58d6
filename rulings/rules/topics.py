"""A small table of named things, matched whatever the case, ending or spacing, and despite a slip."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulings.search.terms import stem
from rulings.text import plain, words

_Value = TypeVar("_Value")


def _keys(name: str) -> tuple[str, str]:
    """A name without its plurals, and without any endings. "Phasing" and "phase" differ in the first only."""
    parts = [word for word in words(name) if word not in ("the", "a", "an")]
    return "".join(stem(word) if word[-1] in "sye" else word for word in parts), "".join(map(stem, parts))


class Topics(Generic[_Value]):
    """Each topic goes by the first name given for it."""

    def __init__(self, entries: Iterable[tuple[str, _Value]]) -> None:
        self._by_key: dict[str, str] = {}
        self._by_stems: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}
        self._values: dict[str, list[_Value]] = {}
        for name, value in entries:
            key, stems = _keys(name)
            topic = self._by_key.setdefault(key, name)
            self._by_stems.setdefault(stems, topic)
            self._by_spelling.setdefault(plain(name), topic)
            if value not in self._values.setdefault(topic, []):
                self._values[topic].append(value)

    def get(self, topic: str | None) -> list[_Value]:
        return self._values.get(topic or "", [])

    def exact(self, query: str) -> str | None:
        key, stems = _keys(query)
        return self._by_key.get(key) or self._by_stems.get(stems)

    def near(self, query: str) -> list[str]:
        """The topics fewest slips away. A short word gets no slips: it would be some other word."""
        spelling = plain(query)
        slips = 0 if len(spelling) < 5 else 1 if len(spelling) < 9 else 2
        found = process.extract(spelling, list(self._by_spelling), scorer=OSA.distance, score_cutoff=slips)
        return list(dict.fromkeys(self._by_spelling[name] for name, distance, _ in found if distance == found[0][1]))

    def containing(self, query: str) -> list[str]:
        """The topics in which each word of the query starts a word, best first and without synonyms."""
        spelling = plain(query)
        prefixes = [f" {word}" for word in spelling.split()]
        found = [name for name in self._by_spelling if all(prefix in f" {name}" for prefix in prefixes)]
        found.sort(key=lambda name: (not name.startswith(spelling), len(name)))
        synonyms: dict[_Value, str] = {}
        for topic in map(self._by_spelling.__getitem__, found if spelling else ()):
            synonyms.setdefault(self._values[topic][0], topic)
        return list(synonyms.values())
