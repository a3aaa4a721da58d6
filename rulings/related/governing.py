"""Ranking the rules that govern a question, from several kinds of evidence. The weights are set by hand."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from heapq import nlargest

from rulings.records import Card, Rule, Ruling
from rulings.related.card_traits import rules_text, traits_of
from rulings.related.keywords import COMMONPLACE, Keywords
from rulings.related.question_traits import traits_of_question
from rulings.related.situations import matching
from rulings.related.wording import RuleWording, telling_terms
from rulings.rules.book import Book, is_title
from rulings.rules.desk import Desk
from rulings.text import SMALL_WORDS, cited_numbers, words

# Evidence is on the scale of situations.txt: from 1 (background) to 4 (hardly ever anything else).
_Evidence = Iterator[tuple[str, float]]
_NEXT_IN_LINE = 0.75  # each rule of a list counts for this much of the one before
_CORROBORATION = 0.3  # each further piece of evidence for a rule counts for this much of the one before
_ASKING = re.compile(
    r"\b(?:what|whats|is|are|does|do|how|the|a|an|works?|means?|explain|define|exactly|i|please|rules? (?:for|on|about))\b"
)
_LONGEST_TERM = 4  # words


class Governing:
    def __init__(self, book: Book, desk: Desk, wording: RuleWording) -> None:
        self._book, self._desk, self._wording = book, desk, wording

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(self._book.keywords)

    def for_card(self, card: Card, limit: int) -> list[Rule]:
        return self._best(
            [*self._situations([card], "", set()), *self._keyword_rules([card], "", lambda number: 0)], limit
        )

    def for_question(
        self,
        question: str,
        cards: Sequence[Card],
        rulings: Sequence[Ruling],
        traced: Sequence[str],
        decided: bool,
        limit: int,
    ) -> list[Rule]:
        """`question` is in lower case, with "~" for each card."""
        asked = self._wording.likeness(telling_terms(question))
        printed = self._wording.likeness(frozenset().union(*(telling_terms(rules_text(card)) for card in cards)))
        evidence = [
            *self._situations(cards, question, {f"?{trait}" for trait in traits_of_question(question)}),
            *self._keyword_rules(cards, question, lambda number: 2 * asked.get(number, 0) + printed.get(number, 0)),
            *_in_line(traced, 9 if decided else 2),
            *((number, 9) for number in cited_numbers(question)),
            *((number, 2) for ruling in rulings for number in cited_numbers(ruling.text)),
            *self._terms(question, bool(cards)),
            *_most_alike(asked, 2 if cards else 4),
        ]
        for ruling in rulings[:2]:
            evidence += _most_alike(self._wording.likeness(telling_terms(ruling.text)), 2)
        return self._best(evidence, limit)

    def _best(self, evidence: Sequence[tuple[str, float]], limit: int) -> list[Rule]:
        weights = defaultdict(list)
        for number, weight in evidence:
            weights[number].append(weight)
        scores = {
            number: sum(weight * _CORROBORATION**at for at, weight in enumerate(sorted(found, reverse=True)))
            for number, found in weights.items()
            if number in self._book.fingerprints
        }
        return self._book.alone(sorted(scores, key=lambda number: -scores[number])[:limit])

    def _situations(self, cards: Sequence[Card], question: str, traits: set[str]) -> _Evidence:
        keywords = self.keywords.within("\n".join([question, *map(rules_text, cards)]))
        traits = traits | {f"={name.replace(' ', '_')}" for name in keywords}
        for situation in matching([traits_of(card) for card in cards], traits):
            yield from _in_line([self._desk.renumber(number) for number in situation.numbers], situation.strength)

    def _keyword_rules(self, cards: Sequence[Card], question: str, likeness: Callable[[str], float]) -> _Evidence:
        texts = [rules_text(card) for card in cards]
        named = self.keywords.within(question)
        for name in dict.fromkeys(named + self.keywords.within("\n".join(texts))):
            strength = (1 if name in COMMONPLACE else 2.5) + (name in named) * (1 if cards else 2)
            subrules = _substance(self._book, self.keywords.numbers[name])
            closest = sorted(subrules[1:], key=lambda rule: -likeness(rule.number))
            yield from _in_line([rule.number for rule in subrules[:1] + closest[: 2 if question else 0]], strength)

    def _terms(self, question: str, has_cards: bool) -> _Evidence:
        """The rules for the slang and glossary terms that a question uses, above all if it only asks what one means."""
        glossary = self._desk.glossary
        if not has_cards:
            bare = _ASKING.sub(" ", " ".join(words(question)))
            for topic in [glossary.topics.exact(bare) or next(iter(glossary.topics.near(bare)), None)]:
                yield from _in_line(self._answering(topic), 8) if topic else ()
        parts = words(question)[:200]
        for at in range(len(parts)):
            for size in range(min(_LONGEST_TERM, len(parts) - at), has_cards, -1):
                run = parts[at : at + size]
                if (
                    run[0] not in SMALL_WORDS
                    and run[-1] not in SMALL_WORDS
                    and (topic := glossary.topics.exact(" ".join(run)))
                ):
                    slang = glossary.topics.get(topic)[0].is_slang
                    yield from _in_line(self._answering(topic), 1 + slang + (size > 1) * (not has_cards) * 1.5)
                    break

    def _answering(self, topic: str) -> list[str]:
        return [
            rule.number for number in self._desk.glossary.numbers(topic) for rule in _substance(self._book, number)[:2]
        ]


def _in_line(numbers: Sequence[str], strength: float) -> _Evidence:
    return ((number, strength * _NEXT_IN_LINE**at) for at, number in enumerate(numbers))


def _most_alike(likeness: dict[str, float], strength: float) -> _Evidence:
    return ((number, strength * likeness[number]) for number in nlargest(8, likeness, key=likeness.__getitem__))


def _substance(book: Book, number: str) -> list[Rule]:
    """A rule itself or, for a title, those of its subrules that say more than what kind of ability it is."""
    rule = book.whole(number)
    if rule is None or not is_title(rule.text):
        return [rule] if rule else []
    empty = re.compile(
        r"[^.]* is an? \w+ ability\.$|Multiple instances of [^.]* redundant\.$|(?:For more information|See rule)"
    )
    return [subrule for subrule in rule.subrules if not empty.match(subrule.text)]
