"""The library as its users see it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from rulings.cards import Cards
from rulings.errors import LibraryError
from rulings.names.index import NameIndex
from rulings.names.matcher import Matcher
from rulings.names.mentions import MAX_TEXT_LENGTH, find_mentions
from rulings.names.usage import Usage
from rulings.records import (
    Card,
    CardLookup,
    Hit,
    Kind,
    Match,
    Mention,
    References,
    Revision,
    Rule,
    RuleLookup,
    Ruling,
    Summary,
)
from rulings.related.bearing import Bearing, most_relevant
from rulings.related.governing import Governing
from rulings.related.keywords import Keywords
from rulings.related.question import read_question
from rulings.related.wording import RuleWording
from rulings.rules.book import Book
from rulings.rules.desk import MAX_QUERY_LENGTH, Desk, parse_number
from rulings.rules.history import History
from rulings.search.engine import Search
from rulings.search.index import SearchIndex
from rulings.store import FILE_NAME, Store

_MOST_RULES, _MOST_RULINGS = 8, 4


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
        self._desk = Desk(self._store, self._book, self._history, self.summary.starter)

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

    @cached_property
    def _keywords(self) -> Keywords:
        return Keywords(self._book)

    @cached_property
    def _governing(self) -> Governing:
        return Governing(self._book, self._desk, self._keywords, RuleWording(self._store, self._book, self._desk))

    @cached_property
    def _bearing(self) -> Bearing:
        return Bearing(self._cards, self._passages, self._keywords)

    def warm(self) -> None:
        """Load every index now, so that no user waits for one."""
        question = "Does a Forest have trample?"
        self.references(question, self.mentions(question))
        self.look_up("slow play")
        self.search("mispelt")

    def find_card(self, query: str) -> CardLookup:
        """The card that a name means, however it is typed."""
        return self._matcher.find(query)

    def card_named(self, name: str) -> Match | None:
        """The card or face with this very name. Only case, accents and punctuation may differ."""
        return self._matcher.named(name)

    def card_with_id(self, oracle_id: str) -> Card | None:
        return self._cards.with_id(oracle_id)

    def legal_cards(self) -> Iterator[Card]:
        """Every real card that is legal or restricted in some format, the most played first."""
        return self._cards.legal()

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
        return self._desk.current_number(number, fingerprint)

    def look_up(self, query: str) -> RuleLookup:
        """The rules, glossary entry or policy that a number, term or piece of slang means."""
        return self._desk.look_up(query)

    def look_up_policy(self, query: str) -> RuleLookup:
        return self._desk.policy.look_up(query[:MAX_QUERY_LENGTH])

    def complete_rule(self, typed: str, limit: int = 25) -> list[tuple[str, str]]:
        """Choices for a half-typed `look_up` query, each as a label and the whole query."""
        return self._desk.complete(typed, limit)

    def rules_for_card(self, card: Card, limit: int = 8) -> list[Rule]:
        """The rules that bear on a card's text, without their subrules."""
        return self._governing.for_card(card, limit)

    def references(
        self, question: str, mentions: Sequence[Mention], traced: Sequence[str] = (), decided: bool = False
    ) -> References:
        """The rules (without subrules) and rulings that bear on a question.

        `traced` is the rules that playing it out has cited, most decisive first, and `decided` whether that finished.
        """
        read = read_question(question[:MAX_TEXT_LENGTH], mentions)
        candidates = self._bearing.candidates(read)
        rules = self._governing.for_question(
            read, most_relevant(candidates, _MOST_RULINGS), traced, decided, _MOST_RULES
        )
        rulings = most_relevant(candidates, _MOST_RULINGS, self._governing.as_pinned(rules[:3]))
        return References(tuple(rules), tuple(rulings))

    def history(self, query: str) -> list[Revision]:
        """How a rule (by number or term) and its subrules have changed over the saved editions, oldest first."""
        number = parse_number(query) or next((rule.number for rule in self.look_up(query).rules), "")
        rule = self._book.whole(number) if "." in number else None
        changes = [
            revision
            for subrule in (rule.subrules if rule else ())
            for revision in self._history.of(subrule.number)
            if revision.change in ("added", "reworded")
        ]
        return sorted([*self._history.of(number), *changes], key=lambda revision: revision.edition)

    def changes(self, edition: str | None = None) -> list[Revision]:
        """What an edition (by default the current one) changed from the saved one before it."""
        return self._history.changes(edition or self.summary.edition)
