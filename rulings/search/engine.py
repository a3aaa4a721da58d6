"""Answering a search: score every passage by the words and word pairs that it shares, then read the best few."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest

from rulings.cards import Cards, links
from rulings.records import Card, Hit, Kind
from rulings.search.index import SearchIndex, Tally, bit_set, members
from rulings.search.terms import WRITTEN_TOKEN, pairs, stem, tokens
from rulings.text import SMALL_WORDS, fold

MAX_QUERY_LENGTH, MAX_QUERY_WORDS = 500, 32
_QUOTED = re.compile(r'["“”]([^"“”]+)["“”]')
_PAIR_WEIGHT = 2
_MOST_READ = 250
_QUOTATION_WORDS = 5

# One word of a query: the stems that it may stand for.
_Slot = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Query:
    slots: list[_Slot]
    phrases: list[list[str]]


class Search:
    def __init__(self, index: SearchIndex, cards: Cards) -> None:
        self._index, self._cards = index, cards

    def hits(self, text: str, kind: Kind | None, cards: Sequence[Card], limit: int) -> list[Hit]:
        query = self._parse(text[:MAX_QUERY_LENGTH])
        rulings = {at: ruling for card in reversed(cards) for at, ruling in self._cards.rulings(card)}
        among = bit_set(list(rulings)) if cards else self._index.of_kind(kind)
        if cards and not query.slots:
            found = sorted(rulings, key=lambda at: not links(rulings[at], cards))[:limit]
        else:
            found = self._best(query, among, limit)
        rulings = rulings or dict(self._cards.shared_rulings(found))
        wanted = {form for slot in query.slots for form in slot}
        hits = []
        for at in found:
            passage = self._index.passage(at)
            ruling = rulings.get(at)
            title, others = ruling.card if ruling else passage.title, max(passage.cards - 1, 0)
            hits.append(Hit(passage.kind, title, passage.text, _highlights(passage.text, wanted), others, ruling))
        return hits

    def _parse(self, text: str) -> _Query:
        words = tokens(text)[:MAX_QUERY_WORDS]
        counts = self._index.counts(map(stem, words))
        phrases = [[*map(stem, tokens(phrase))] for phrase in _QUOTED.findall(text)]
        slots = []
        for word in words:
            forms = [stem(word)] if stem(word) in counts else []
            # A rare word may be a slip too, but only a quotation has enough context to tell.
            doubtful = not forms or (len(words) >= _QUOTATION_WORDS and not self._index.is_familiar(word))
            if doubtful and word.isalpha() and len(word) > 3:
                near = self._index.respellings(word)
                if not near and not forms and len(word) > 7:
                    near = self._index.respellings(word, 2)
                forms += map(stem, near)
            slots.append(tuple(dict.fromkeys(forms)) or (word,))
        return _Query(slots, [phrase for phrase in phrases if phrase])

    def _best(self, query: _Query, among: int, limit: int) -> list[int]:
        slots = query.slots
        joined = [tuple(f"{one} {other}" for one in first for other in second) for first, second in pairwise(slots)]
        required = [term for phrase in query.phrases for term in pairs(phrase) or phrase]
        holding = self._index.holding({*required, *(term for slot in slots + joined for term in slot)})
        for term in required:
            among &= holding.get(term, 0)
        tally, needed = Tally(), 0
        for slot in dict.fromkeys(slots + joined):
            passages = 0
            for term in slot:
                passages |= holding.get(term, 0)
            weight = _PAIR_WEIGHT if " " in slot[0] else self._weight(passages.bit_count())
            tally.add(passages, weight)
            needed += 0 if " " in slot[0] else weight
        found: list[int] = []
        for score, passages in islice(tally.levels(among), 2 * limit + 10):
            if len(found) >= limit or 2 * score < needed:
                break
            found += self._ranked(passages, query)
        return found[:limit]

    def _weight(self, passages: int) -> int:
        """From 1 for the commonest words to 4 for the rarest. A word that no passage has counts for less."""
        return min(4, 1 + int(math.log10(self._index.size / passages))) if passages else 2

    def _densest_first(self, candidates: list[int], query: _Query) -> list[int]:
        """What is named by the words comes first, then rules before rulings, then whatever dwells on them most."""
        wanted = {form for slot in query.slots for form in slot} - SMALL_WORDS

        def aboutness(stems: str) -> float:
            words = stems.split()
            return sum(1 + 2 * (at < 4) for at, word in enumerate(words) if word in wanted) / (len(words) + 40)

        texts = self._index.stems(candidates)
        opening = " ".join(slot[0] for slot in query.slots) + " "
        return sorted(
            candidates,
            key=lambda at: (not texts[at].startswith(opening), not self._index.is_reference(at), -aboutness(texts[at])),
        )

    def _ranked(self, passages: int, query: _Query) -> list[int]:
        """Equal matches in order: for a quotation, the closest wording first, then each other wording in turn."""
        candidates = list(islice(members(passages), 20 * _MOST_READ))
        if not query.phrases and (len(query.slots) < _QUOTATION_WORDS or len(candidates) == 1):
            return self._densest_first(candidates[:_MOST_READ], query)
        if not query.phrases:
            candidates = candidates[:: 1 + len(candidates) // _MOST_READ]
        texts = {at: f" {stems} " for at, stems in self._index.stems(candidates).items()}
        phrases = [f" {' '.join(phrase)} " for phrase in query.phrases]
        quotation = re.compile(
            " " + r"(?: \S+){0,2}? ".join(f"(?:{'|'.join(map(re.escape, slot))})" for slot in query.slots[:12]) + " "
        )
        wordings: dict[str, list[int]] = {}
        for at in candidates:
            if all(phrase in texts[at] for phrase in phrases):
                found = quotation.search(texts[at])
                wordings.setdefault(found[0] if found else "", []).append(at)
        rest = wordings.pop("", [])
        ordered = sorted(wordings, key=lambda wording: (wording.count(" "), -len(wordings[wording])))
        turns = zip_longest(*(wordings[wording] for wording in ordered))
        return [at for turn in turns for at in turn if at is not None] + rest


def _highlights(text: str, wanted: set[str]) -> tuple[tuple[int, int], ...]:
    """The runs of matching words. A run of nothing but small words is noise, unless there is no other."""
    runs: list[tuple[int, int, bool]] = []
    joined = False
    for found in WRITTEN_TOKEN.finditer(text):
        word = fold(found[0])
        if stem(word) not in wanted:
            joined = False
            continue
        start, _, telling = (
            runs.pop() if joined and "\n" not in text[runs[-1][1] : found.start()] else (found.start(), 0, False)
        )
        runs.append((start, found.end(), telling or word not in SMALL_WORDS))
        joined = True
    return tuple(run[:2] for run in [run for run in runs if run[2]] or runs)
