"""Choosing the rulings that bear on a question."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import islice
from typing import NamedTuple

from rulings.cards import Cards, links
from rulings.records import Card, Ruling
from rulings.related.keywords import COMMONPLACE, Keywords
from rulings.related.phrases import restated_by
from rulings.related.question import Question
from rulings.related.traits import rules_text
from rulings.related.wording import VARIANT, telling_terms
from rulings.search.index import SearchIndex, members
from rulings.search.terms import pairs, stem, tokens

_LINKED = 100  # a ruling on one card that names another outranks any likeness of wording
_RESTATING = 4  # for one that puts a governing rule in other words
_OTHER_CARDS_SHARE, _BORROWED_SHARE = 0.5, 0.6
_RELEVANT = 3
_SHARE_OF_BEST = 0.4  # below this, a ruling only pads out a better one
_SAME = 0.6  # the share of their words at which two rulings are one
_GENERAL = 3  # a ruling on this many cards is about their mechanic
_MOST_MECHANICS, _MOST_BORROWED, _MOST_CANDIDATES = 3, 24, 8
# Rulings don't use table talk.
_IN_OTHER_WORDS = (
    (re.compile(r"\b(?:blink|flicker|bounc)"), "leaves the battlefield returns new object"),
    (re.compile(r"\bst(?:eal|ole)"), "gains control"),
    (re.compile(r"\bkill|\bwipe|\bwrath"), "dies destroyed leaves the battlefield"),
    (re.compile(r"\bsac(?:s|ced|cing)?\b|\bcrack"), "sacrifice"),
    (re.compile(r"\betbs?\b|\b(?:comes?|came) in(?:to play)?\b"), "enters the battlefield"),
    (re.compile(r"\bswing"), "attacks"),
    (re.compile(r"\bfizzle"), "illegal target resolve"),
    (re.compile(r"\bcmc\b|converted mana"), "mana value"),
    (re.compile(r"summoning sick|just (?:played|cast)"), "controlled continuously"),
    (re.compile(r"for free"), "without paying its mana cost"),
    (re.compile(r"\bflip"), "transform"),
    (re.compile(r"\b2hg\b"), "two-headed giant"),
)


class Candidate(NamedTuple):
    score: float
    ruling: Ruling


class _Source(NamedTuple):
    """Some rulings, with the question's terms and the other cards' that they are compared with."""

    rulings: Sequence[Ruling]
    asked: Set[str]
    context: Set[str]
    is_borrowed: bool


def _fit(ruling: Ruling, source: _Source, rarity: Mapping[str, float]) -> float:
    terms, variant = telling_terms(ruling.text), VARIANT.match(ruling.text)
    if variant and not telling_terms(variant[1]) <= source.asked:
        return 0
    shared = sorted((terms & source.asked) | (terms & source.context))
    weights = (rarity.get(term, 0) * (1 if term in source.asked else _OTHER_CARDS_SHARE) for term in shared)
    return sum(weights) / (0.6 + len(terms) / 120)


class Bearing:
    def __init__(self, cards: Cards, index: SearchIndex, keywords: Keywords) -> None:
        self._cards, self._index, self._keywords = cards, index, keywords
        self._general = cache(self._read_general)

    def candidates(self, question: Question) -> list[Candidate]:
        """The rulings that are worded most like the question and its other cards, best first, each said once."""
        cards = question.cards
        formal = [words for pattern, words in _IN_OTHER_WORDS if pattern.search(question.text)]
        asked = frozenset().union(*map(telling_terms, [question.text, *formal]))
        texts = [telling_terms(" ".join([rules_text(card), *(f.type_line for f in card.faces)])) for card in cards]
        sources: list[_Source] = []
        for at, card in enumerate(cards):
            context = frozenset().union(*texts[:at], *texts[at + 1 :]) - texts[at]
            sources.append(_Source([ruling for _, ruling in self._cards.rulings(card)], asked, context, False))
        for name, printed_on in self._mechanics(question):
            # Every one of these has the mechanic's name, so that tells nothing.
            others = frozenset().union(
                *(text for card, text in zip(cards, texts, strict=True) if card not in printed_on)
            )
            sources.append(_Source(self._general(name), asked - telling_terms(name) if cards else asked, others, True))
        sought = asked.union(*texts)
        met = {term for source in sources for each in source.rulings for term in telling_terms(each.text) & sought}
        rarity = {term: math.log(self._index.size / count) for term, count in self._index.counts(met).items()}
        found = []
        for source in sources:
            for each in source.rulings:
                fit = _fit(each, source, rarity)
                score = _BORROWED_SHARE * fit if source.is_borrowed else fit + _LINKED * links(each, cards)
                found.append(Candidate(score, each))
        return list(islice(_distinct(sorted(found, key=lambda each: -each.score)), _MOST_CANDIDATES))

    def _mechanics(self, question: Question) -> list[tuple[str, list[Card]]]:
        """The unusual keywords in play, each with the cards that have it."""
        holders: dict[str, list[Card]] = {name: [] for name in self._keywords.within(question.text)}
        for card in question.cards:
            for name in self._keywords.within(rules_text(card)):
                holders.setdefault(name, []).append(card)
        return [entry for entry in holders.items() if entry[0] not in COMMONPLACE][:_MOST_MECHANICS]

    def _read_general(self, name: str) -> list[Ruling]:
        """The widely repeated rulings on a mechanic, wherever they are filed."""
        stems = [stem(word) for word in tokens(name)]
        terms = pairs(stems) or stems
        among, holding = self._index.of_kind("ruling"), self._index.holding(terms)
        for term in terms:
            among &= holding.get(term, 0)
        # Rulings are stored with the most repeated first.
        shared = self._cards.shared_rulings(list(islice(members(among), _MOST_BORROWED)), _GENERAL)
        return [ruling for _, ruling in shared if name not in ruling.card.lower()]


def _distinct(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """A mechanic's rulings are reworded slightly for each set."""
    said: list[frozenset[str]] = []
    for candidate in candidates:
        terms = telling_terms(candidate.ruling.text)
        if all(len(terms & other) <= _SAME * min(len(terms), len(other)) for other in said):
            said.append(terms)
            yield candidate


def most_relevant(candidates: Sequence[Candidate], limit: int, governing: Set[str] = frozenset()) -> list[Ruling]:
    """Those with some claim to matter, best first. `governing` are rules by their numbers in the tables."""
    scored = [
        Candidate(score + _RESTATING * (score > 0 and any(row[0] in governing for row in restated_by(each.text))), each)
        for score, each in candidates
    ]
    least = max(_RELEVANT, _SHARE_OF_BEST * max((score for score, _ in scored if score < _LINKED), default=0))
    return [each for score, each in sorted(scored, key=lambda each: -each.score)[:limit] if score >= least]
