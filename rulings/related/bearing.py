"""Choosing the rulings that bear on a question."""

import math
from collections.abc import Sequence
from itertools import islice

from rulings.cards import Cards, links
from rulings.records import Card, Ruling
from rulings.related.keywords import COMMONPLACE, Keywords
from rulings.related.traits import rules_text
from rulings.related.wording import telling_terms
from rulings.search.index import SearchIndex, members
from rulings.search.terms import pairs, stem, tokens

_LINKED = 100  # a ruling on one card that names another outranks any likeness of wording
_OTHER_CARDS_SHARE, _BORROWED_SHARE = 0.5, 0.6
_RELEVANT = 3
_GENERAL = 3  # a ruling on this many cards is about their mechanic
_MOST_BORROWED = 12


class Bearing:
    def __init__(self, cards: Cards, index: SearchIndex, keywords: Keywords) -> None:
        self._cards, self._index, self._keywords = cards, index, keywords

    def rulings(self, question: str, cards: Sequence[Card], limit: int) -> list[Ruling]:
        """Best first, and only those with some claim to matter. `question` has "~" for each card."""
        asked = telling_terms(question)
        texts = [
            telling_terms(f"{rules_text(card)} {' '.join(face.type_line for face in card.faces)}") for card in cards
        ]
        rarity = {
            term: math.log(self._index.size / count) for term, count in self._index.counts(asked.union(*texts)).items()
        }

        def fit(ruling: Ruling, context: frozenset[str]) -> float:
            terms = telling_terms(ruling.text)
            shared = sum(
                rarity.get(term, 0) * (1 if term in asked else _OTHER_CARDS_SHARE)
                for term in sorted(terms & (asked | context))
            )
            return shared / (0.6 + len(terms) / 120)

        scored: dict[int, tuple[float, Ruling]] = {}
        for at, card in enumerate(cards):
            context = frozenset().union(*texts[:at], *texts[at + 1 :]) - texts[at]
            for passage, ruling in self._cards.rulings(card):
                score = fit(ruling, context) + _LINKED * links(ruling, cards)
                scored[passage] = max(scored.get(passage, (0, ruling)), (score, ruling), key=lambda entry: entry[0])
        for passage, ruling in self._general(question, cards):
            scored.setdefault(passage, (_BORROWED_SHARE * fit(ruling, frozenset()), ruling))
        ranked = sorted(scored.values(), key=lambda entry: -entry[0])
        return [ruling for score, ruling in ranked[:limit] if score >= _RELEVANT]

    def _general(self, question: str, cards: Sequence[Card]) -> list[tuple[int, Ruling]]:
        """The widely repeated rulings on each mechanic in play, wherever they are filed."""
        names = self._keywords.within("\n".join([question, *map(rules_text, cards)]))
        passages: list[int] = []
        for name in [name for name in names if name not in COMMONPLACE][:3]:
            stems = [stem(word) for word in tokens(name)]
            among = self._index.of_kind("ruling")
            holding = self._index.holding(pairs(stems) or stems)
            for term in pairs(stems) or stems:
                among &= holding.get(term, 0)
            # Rulings are stored with the most repeated first.
            passages += islice(members(among), _MOST_BORROWED)
        return self._cards.shared_rulings(passages, _GENERAL)
