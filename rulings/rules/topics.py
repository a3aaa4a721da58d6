"""A small table of named things, matched whatever the case, ending or spacing, and despite a slip."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulings.search.terms import stem
from rulings.text import plain, words

_Value = TypeVar("_Value")


def key_of(name: str) -> str:
    return "".join(stem(word) for word in words(name) if word not in ("the", "a", "an"))


class Topics(Generic[_Value]):
    """Each topic goes by the first name given for it."""

    def __init__(self, entries: Iterable[tuple[str, _Value]]) -> None:
        self._by_key: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}
        self._values: dict[str, list[_Value]] = {}
        for name, value in entries:
            topic = self._by_key.setdefault(key_of(name), name)
            self._by_spelling.setdefault(plain(name), topic)
            if value not in self._values.setdefault(topic, []):
                self._values[topic].append(value)

    def get(self, topic: str | None) -> list[_Value]:
        return self._values.get(topic or "", [])

    def exact(self, query: str) -> str | None:
        return self._by_key.get(key_of(query))

    def near(self, query: str) -> list[str]:
        """The topics fewest slips away. A short word gets no slips: it would be some other word."""
        spelling = plain(query)
        slips = 0 if len(spelling) < 5 else 1 if len(spelling) < 9 else 2
        found = process.extract(spelling, list(self._by_spelling), scorer=OSA.distance, score_cutoff=slips)
        return list(dict.fromkeys(self._by_spelling[name] for name, distance, _ in found if distance == found[0][1]))

    def containing(self, query: str) -> list[str]:
        """The topics with a word that starts with each word of the query, those that start with it first."""
        spelling = plain(query)
        prefixes = [f" {word}" for word in spelling.split()]
        found = [name for name in self._by_spelling if all(prefix in f" {name}" for prefix in prefixes)]
        found.sort(key=lambda name: (not name.startswith(spelling), len(name)))
        return list(dict.fromkeys(self._by_spelling[name] for name in found)) if spelling else []
