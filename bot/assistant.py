"""The one service behind Discord, the terminal and batch. It joins the library to the rules core."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from bot import core
from bot.answers import Answer, CardAnswer, HistoryAnswer, Reading, Refused, RuleAnswer, SearchAnswer, Source
from rules_core.citations import FINGERPRINTS, GISTS
from rules_core.judgement import Judgement
from rulings import Library
from rulings.house import Handbook
from rulings.records import Card, Kind, Match, Mention, RuleLookup

if TYPE_CHECKING:
    from rules_core.coverage import Coverage

MAX_QUERY, MAX_QUESTION = 300, 1800
MOST_CARDS_SEARCHED, MOST_HITS = 2, 100
_EVERY_TOPIC = 1000
NO_HOUSE = Handbook()
_CARD_KEY = re.compile(r"@(?P<id>.+)/(?P<face>\d)")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u200b]")


def card_key(match: Match) -> str:
    """A short query that finds this very card and face, whatever else shares its name."""
    return f"@{match.card.oracle_id}/{match.face}"


def tidy(text: str, what: str = "look-up", most: int = MAX_QUERY) -> str:
    """On one line, without control characters. Refuses text that is past its limit."""
    if len(text) > most:
        raise Refused(f"A {what} can have at most {most:,} characters, and this one has {len(text):,}.")
    return " ".join(_UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())


def _cards(mentions: Sequence[Mention]) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(mention.matches[0].card for mention in mentions if len(mention.matches) == 1))


class Assistant:
    """Answers from one build of the library. Safe to share between threads.

    Methods raise Refused for bad input and LibraryError for a damaged library. `house` is the asking server's data.
    """

    def __init__(self, library: Library, judge: core.Judge = core.judge_question) -> None:
        self.library, self._judge = library, judge
        self.source = Source(library.summary, library.problem)
        self._current_number = cache(lambda number: library.current_number(number, FINGERPRINTS.get(number, "")))

    @classmethod
    def open(cls, home: Path, judge: core.Judge = core.judge_question) -> Self:
        return cls(Library(home, GISTS), judge)

    def refreshed(self) -> "Assistant":
        """This assistant, or a new one if a sync has replaced the library."""
        library = self.library.refreshed()
        return self if library is self.library else Assistant(library, self._judge)

    def find_card(self, query: str, house: Handbook = NO_HOUSE) -> CardAnswer:
        """Only which card is meant. A real name comes before a server's nickname, and that before a guess."""
        query, library = tidy(query), self.library
        key = _CARD_KEY.fullmatch(query)
        if key and (card := library.card_with_id(key["id"])) and int(key["face"]) < len(card.faces):
            return CardAnswer(self.source, card.name, "found", (Match(card, int(key["face"])),))
        nickname = house.nickname(query)
        if nickname and not library.card_named(query) and (match := library.card_named(nickname.cards[0])):
            return CardAnswer(self.source, query, "found", (match,), nickname)
        lookup = library.find_card(query)
        return CardAnswer(self.source, query, lookup.status, lookup.matches)

    def card(self, query: str, house: Handbook = NO_HOUSE) -> CardAnswer:
        """A card with its rulings and the rules that bear on its text."""
        answer = self.find_card(query, house)
        if answer.status != "found":
            return answer
        card = answer.matches[0].card
        return replace(
            answer,
            rulings=tuple(self.library.rulings(card)),
            rules=tuple(self.library.rules_for_card(card)),
            house=house.rulings_on([card.name]),
        )

    def is_card(self, text: str, house: Handbook = NO_HOUSE) -> bool:
        """Whether the text is a card's name and nothing more, as a question's names are found."""
        text = tidy(text)
        return bool(self.library.card_named(text)) or any(
            (mention.start, mention.end) == (0, len(text)) for mention in self._mentions(text, house)
        )

    def complete_card(self, typed: str, house: Handbook = NO_HOUSE, limit: int = 25) -> list[str]:
        typed = tidy(typed[:MAX_QUERY])
        nickname = house.nickname(typed)
        return list(dict.fromkeys([*(nickname.cards if nickname else ()), *self.library.complete_card(typed)]))[:limit]

    def complete_rule(self, typed: str) -> list[tuple[str, str]]:
        return self.library.complete_rule(tidy(typed[:MAX_QUERY]))

    def complete_policy(self, typed: str) -> list[tuple[str, str]]:
        typed, documents = tidy(typed[:MAX_QUERY]), self.source.summary.policy
        offers = self.library.complete_rule(typed, _EVERY_TOPIC)
        offers += [offer for document in documents for offer in self.library.complete_rule(f"{document} {typed}")]
        return [offer for offer in dict.fromkeys(offers) if offer[1].startswith(documents)]

    def rule(self, query: str, house: Handbook = NO_HOUSE) -> RuleAnswer:
        """What a number, a glossary term, a piece of slang or the name of a policy means."""
        query = tidy(query)
        return self._rule_answer(query, self.library.look_up(query), house)

    def policy(self, query: str, house: Handbook = NO_HOUSE) -> RuleAnswer:
        query = tidy(query)
        return self._rule_answer(query, self.library.look_up_policy(query), house)

    def history(self, query: str) -> HistoryAnswer:
        if not (query := tidy(query)):
            raise Refused("Give a rule's number or a term, such as 702.19b or trample.")
        return HistoryAnswer(self.source, query, self.source.summary.edition, tuple(self.library.history(query)))

    def changes(self, edition: str = "") -> HistoryAnswer:
        """What an edition changed. The start of its date is enough; by default it is the current one."""
        summary, typed = self.source.summary, tidy(edition)
        fitting = [date for date in summary.editions if date.startswith(typed)] if typed else [summary.edition]
        if not fitting:
            raise Refused(f"There is no edition of {typed}. Saved editions: {', '.join(summary.editions) or 'none'}.")
        return HistoryAnswer(self.source, "", max(fitting), tuple(self.library.changes(max(fitting))))

    def search(
        self,
        query: str,
        kind: Kind | None = None,
        cards: Sequence[str] = (),
        limit: int = 10,
        house: Handbook = NO_HOUSE,
    ) -> SearchAnswer:
        """With `cards`, only those cards' rulings are searched, and no words are needed."""
        if len(cards) > MOST_CARDS_SEARCHED:
            raise Refused(f"A search can be of at most {MOST_CARDS_SEARCHED} cards' rulings.")
        if not 1 <= limit <= MOST_HITS:
            raise Refused(f"A search can give from 1 to {MOST_HITS} hits.")
        query, named = tidy(query, "search", MAX_QUESTION), tuple(self.one_card(name, house) for name in cards)
        hits = tuple(self.library.search(query, kind, named, limit))
        own = house.rulings_on(card.name for card in named)
        if query and not named and kind in (None, "ruling"):
            own = house.search(query, "ruling", limit)
        return SearchAnswer(self.source, query, named, hits, own)

    def one_card(self, name: str, house: Handbook = NO_HOUSE) -> Card:
        answer = self.find_card(name, house)
        if answer.status != "found":
            raise Refused(self._unclear(answer.query, answer.matches))
        return answer.matches[0].card

    def ask(self, question: str, house: Handbook = NO_HOUSE) -> Answer:
        """Play out a question in English, or else give the rules and rulings that bear on it."""
        if not (question := tidy(question, "question", MAX_QUESTION)):
            raise Refused("The question is empty. Describe what is on the table and what happens.")
        mentions = self._mentions(question, house)
        unclear = next((mention for mention in mentions if len(mention.matches) != 1), None)
        if unclear:
            name = question[unclear.start : unclear.end].strip("[] ")
            judgement = Judgement.declined(self._unclear(name, unclear.matches))
        else:
            judgement = core.renumbered(self._judge(question, mentions), self._current_number)
        sure = [mention for mention in mentions if len(mention.matches) == 1]
        decided = judgement.status in ("computed", "depends")
        references = self.library.references(question, sure, judgement.rules, decided)
        cards = _cards(mentions)
        own = house.rulings_on((card.name for card in cards), question)
        return Answer(self.source, question, judgement, cards, unclear, references.rules, references.rulings, own)

    def cards_in(self, text: str, house: Handbook = NO_HOUSE) -> tuple[Card, ...]:
        return _cards(self._mentions(tidy(text, "question", MAX_QUESTION), house))

    def board(self, scenario: object) -> Answer:
        """Play out a scenario given as parsed JSON."""
        judgement = core.judge_scenario(scenario, self.library.card_named)
        return Answer(self.source, "", core.renumbered(judgement, self._current_number))

    def reading(self, name: str) -> Reading:
        """How the core understands one card."""
        card = self.one_card(name)
        return Reading(self.source, card, *core.reading(card))

    def coverage(self, watch: Callable[[list[Card]], Iterable[Card]] = iter) -> "Coverage":
        """How much of the text of the legal cards the core reads. `watch` may wrap them in a progress bar."""
        return core.coverage(watch(list(self.library.legal_cards())))

    def _rule_answer(self, query: str, lookup: RuleLookup, house: Handbook) -> RuleAnswer:
        titles = [*(rule.heading for rule in lookup.rules[:1]), *(section.title for section in lookup.policy[:1])]
        subject = " ".join([query, *titles, lookup.term.name if lookup.term else ""])
        return RuleAnswer(self.source, query, lookup, house.rulings_on(text=subject))

    def _mentions(self, question: str, house: Handbook) -> list[Mention]:
        """The library's reading of the names, with the server's nicknames wherever they aren't part of a real one."""
        mentions = self.library.mentions(question)
        for start, end, nickname in house.nicknames_in(question):
            if question[:start].endswith("[[") and question.startswith("]]", end):
                start, end = start - 2, end + 2
            overlapping = [mention for mention in mentions if mention.start < end and start < mention.end]
            if all(start <= mention.start and mention.end <= end for mention in overlapping):
                mentions = [mention for mention in mentions if mention not in overlapping]
                mentions.append(Mention(start, end, self.find_card(nickname.text, house).matches[:1]))
        return sorted(mentions, key=lambda mention: mention.start)

    def _unclear(self, name: str, matches: Sequence[Match]) -> str:
        if matches:
            return f"“{name}” could be {' or '.join(match.face_name for match in matches[:4])}."
        return f"“{name}” isn't in the starter set." if self.source.summary.starter else f"No card is called “{name}”."
