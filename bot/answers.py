"""What the assistant returns. Front ends format these and decide nothing."""

from dataclasses import dataclass
from typing import Literal

from rules_core.judgement import Judgement
from rulings.house import Entry
from rulings.records import Card, Hit, Match, Mention, Revision, Rule, RuleLookup, Ruling, Status, Summary


class Refused(Exception):
    """The request is malformed, past a limit or not allowed. The message tells the user what to do."""


@dataclass(frozen=True, slots=True)
class Source:
    """The library that an answer came from. `problem` says why, if a synced one couldn't be opened."""

    summary: Summary
    problem: str


@dataclass(frozen=True, slots=True)
class CardAnswer:
    """`matches` are best first. The rulings and rules are those of the first, and only when it is found."""

    source: Source
    query: str
    status: Status
    matches: tuple[Match, ...]
    nickname: Entry | None = None  # the server's own nickname that led here
    rulings: tuple[Ruling, ...] = ()
    rules: tuple[Rule, ...] = ()
    house: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class RuleAnswer:
    source: Source
    query: str
    lookup: RuleLookup
    house: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class HistoryAnswer:
    """One rule over the editions, oldest first, or else (with no `query`) what one edition changed."""

    source: Source
    query: str
    edition: str
    revisions: tuple[Revision, ...]


@dataclass(frozen=True, slots=True)
class SearchAnswer:
    source: Source
    query: str
    cards: tuple[Card, ...]  # whose rulings alone were searched
    hits: tuple[Hit, ...]
    house: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """`abilities` pairs the text of each with its meaning, in the core's notation."""

    source: Source
    card: Card
    abilities: tuple[tuple[str, str], ...]
    unread: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """A judged question or scenario. Rule numbers follow the library's edition.

    `unclear` is a name in the question that fits several cards, and so stopped it from being played out.
    """

    source: Source
    question: str
    judgement: Judgement
    cards: tuple[Card, ...] = ()
    unclear: Mention | None = None
    rules: tuple[Rule, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    house: tuple[Entry, ...] = ()

    @property
    def status(self) -> Literal["computed", "depends", "references"]:
        status = self.judgement.status
        return status if status == "computed" or status == "depends" else "references"

    def question_meaning(self, choice: int) -> str:
        """The question with its unclear name replaced by one of the cards that it could be."""
        if self.unclear is None or choice >= len(self.unclear.matches):
            return self.question
        name = self.unclear.matches[choice].face_name
        return f"{self.question[: self.unclear.start]}[[{name}]]{self.question[self.unclear.end :]}"
