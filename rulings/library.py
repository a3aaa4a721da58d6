"""The library as its users see it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from rulings.cards import Cards
from rulings.errors import LibraryError
from rulings.names.index import NameIndex
from rulings.names.matcher import Matcher
from rulings.names.mentions import find_mentions
from rulings.names.usage import Usage
from rulings.records import Card, CardLookup, Hit, Kind, Match, Mention, Revision, Rule, Ruling, Summary
from rulings.rules.book import Book
from rulings.rules.history import History
from rulings.search.engine import Search
from rulings.search.index import SearchIndex
from rulings.store import FILE_NAME, Store


def read_summary(store: Store) -> Summary:
    fields = store.fact("summary")
    return Summary(**fields | {name: tuple(fields[name]) for name in ("editions", "policy")})


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class Library:
    """A read-only view of one build of the library, safe to share between threads. Indexes load on first use.

    A method raises LibraryError if it meets damage in the file.
    """

    def __init__(self, home: Path, gists: Mapping[str, str] | None = None) -> None:
        """Open the library in `home`, or else the starter set, whose rules are `gists` (wordings by number).

        `problem` says why, if there is a file that can't be used.
        """
        self._home, self._gists = home, gists or {}
        self._version = _version(home / FILE_NAME)
        self.problem = ""
        try:
            self._store = Store.open(home / FILE_NAME)
            self.summary = read_summary(self._store)
        except LibraryError as error:
            from rulings.starter import starter_store  # a synced library never needs the builder

            self.problem = str(error) if self._version else ""
            self._store = starter_store(self._gists)
            self.summary = read_summary(self._store)
        self._cards, self._book, self._history = Cards(self._store), Book(self._store), History(self._store)

    def refreshed(self) -> "Library":
        """This library, or a new one if a sync has replaced the file since it was opened."""
        return self if _version(self._home / FILE_NAME) == self._version else Library(self._home, self._gists)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(NameIndex(self._store), self._cards, exact_only=self.summary.starter)

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self._store)

    @cached_property
    def _passages(self) -> SearchIndex:
        return SearchIndex(self._store)

    @cached_property
    def _search(self) -> Search:
        return Search(self._passages, self._cards)

    def warm(self) -> None:
        """Load every index now, so that no user waits for one."""
        self.mentions("Does the forrest die?")
        self.search("mispelt")

    def find_card(self, query: str) -> CardLookup:
        """The card that a name means, however it is typed."""
        return self._matcher.find(query)

    def card_named(self, name: str) -> Match | None:
        """The card or face with this very name. Only case, accents and punctuation may differ."""
        return self._matcher.named(name)

    def complete_card(self, typed: str, limit: int = 25) -> list[str]:
        return self._matcher.complete(typed, limit)

    def mentions(self, text: str) -> list[Mention]:
        """The cards named in running text, in order."""
        return find_mentions(text, self._matcher, self._usage)

    def search(self, query: str, kind: Kind | None = None, cards: Sequence[Card] = (), limit: int = 10) -> list[Hit]:
        """Passages that match, best first. Only a quoted phrase is required; other words may be misspelt or absent.

        With `cards`, only their rulings are searched, and an empty query lists them, any that link the cards first.
        """
        return self._search.hits(query, kind, cards, limit)

    def rulings(self, card: Card) -> list[Ruling]:
        return [ruling for _, ruling in self._cards.rulings(card)]

    def rule(self, number: str) -> Rule | None:
        """The rule with exactly this number, with its subrules and examples."""
        return self._book.whole(number)

    def current_number(self, number: str, fingerprint: str) -> str:
        """This edition's number for a rule cited from another. With nothing to go on, the number is kept."""
        known = self._book.fingerprints
        if self.summary.starter or known.get(number) == fingerprint:
            return number
        if descendant := self._history.descendant(number, fingerprint):
            return descendant
        twins = [other for other, its_fingerprint in known.items() if its_fingerprint == fingerprint]
        return min(twins, key=lambda other: other[:3] != number[:3], default=number)

    def history(self, number: str) -> list[Revision]:
        """How a rule's wording and number have changed over the saved editions, oldest first."""
        return self._history.of(number)

    def changes(self, edition: str | None = None) -> list[Revision]:
        """What an edition (by default the current one) changed from the saved one before it."""
        return self._history.changes(edition or self.summary.edition)
