"""Ranking the rules that govern a question, from several kinds of evidence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from heapq import nlargest
from itertools import chain
from string import ascii_lowercase

from rulings.records import Card, Rule, Ruling
from rulings.related.abilities import Abilities
from rulings.related.evidence import CERTAIN, NEXT_IN_LINE, Evidence, combined, in_line
from rulings.related.keywords import COMMONPLACE, EVERYDAY, Keywords
from rulings.related.phrases import basics, restated_by
from rulings.related.question import Question
from rulings.related.scene import Scene, scene_of
from rulings.related.situations import Weights, matching
from rulings.related.traits import rules_text
from rulings.related.wording import RuleWording, telling_terms
from rulings.rules.book import Book
from rulings.rules.desk import Desk
from rulings.rules.pins import pinned
from rulings.search.terms import stem
from rulings.text import SMALL_WORDS, cited_numbers, words

# Nearly every play-through cites some of these, so they say little about any one question.
ROUTINE = (
    *("106.12", "107.3a", "111.2", "115.1", "117.1b", "119.3", "120.3a", "120.3e", "121.1", "122.1", "400.7", "405.5"),
    *("500.1", "508.1", "509.1", "601.2", "601.2c", "602.2", "603.2b", "603.3", "603.6a", "608.2", "608.3", "611.2a"),
    *("611.2c", "700.4", "701.3a", "701.8a", "701.9a", "701.13a", "701.20a", "701.21a", "701.24a", "701.26a"),
)
_ASKING = re.compile(
    r"\b(?:whats?|is|are|does|do|how|the|an?|works?|means?|explain|define|exactly|please|rules? (?:for|on|about))\b"
)
_EVERYDAY_TERMS = frozenset(map(stem, EVERYDAY))
_SPOKEN_OF = 0.7  # added to a situation when the question itself speaks of some part of it
_WITHOUT_CARDS = 1.3  # a situation then rests on the question's words alone, and none of them is there by chance
_LONGEST_TERM = 4  # words


class Governing:
    def __init__(self, book: Book, desk: Desk, keywords: Keywords, wording: RuleWording) -> None:
        self._book, self._desk, self._keywords, self._wording = book, desk, keywords, wording
        self._abilities = Abilities(keywords)

    def for_card(self, card: Card, limit: int) -> list[Rule]:
        abilities = self._abilities.of(card)
        definitions = [
            (rule.number, 1 if name in COMMONPLACE else 3)
            for name in dict.fromkeys(name for ability in abilities for name in ability.keywords)
            for rule in self._keywords.rules(name)[:1]
        ]
        traits = {trait: 1 for ability in abilities for trait in ability.traits}
        return self._best([self._situations([traits], {}, frozenset()), iter(definitions)], limit)

    def for_question(
        self, question: Question, rulings: Sequence[Ruling], traced: Sequence[str], decided: bool, limit: int
    ) -> list[Rule]:
        scene = scene_of(question, self._abilities, self._keywords)
        asked = telling_terms(question.text)
        printed = frozenset().union(*(telling_terms(rules_text(card)) for card in question.cards))
        like_question, like_cards = self._wording.likeness(asked), self._wording.likeness(printed)
        like_rulings = [self._wording.likeness(telling_terms(ruling.text)) for ruling in rulings[:2]]
        in_play = printed | (asked - _EVERYDAY_TERMS if question.parts else asked)
        return self._best(
            [
                self._traced(traced, decided, CERTAIN if question.parts else 4.5),
                self._naming(question),
                self._situations(scene.cards, scene.question, scene.spoken_of),
                self._terms(question.text, bool(question.parts)),
                self._keyword_rules(scene, like_question, like_cards),
                self._wording.most_alike(like_question, in_play, 2 if question.parts else 4),
                self._wording.most_alike(like_cards, in_play, 1.5),
                chain.from_iterable(self._wording.most_alike(each, in_play, 2) for each in like_rulings),
                self._behind(rulings),
            ],
            limit,
        )

    def as_pinned(self, rules: Iterable[Rule]) -> set[str]:
        """The numbers by which the tables know these rules."""
        return {self._pins[rule.number] for rule in rules if rule.number in self._pins}

    @cached_property
    def _pins(self) -> dict[str, str]:
        return {self._desk.renumber(number): number for number in pinned()}

    def _best(self, sources: Iterable[Evidence], limit: int) -> list[Rule]:
        scores = combined(entry for source in sources for entry in combined(source).items())
        # A keyword's title says nothing that its subrules don't.
        known = (
            number for number in scores if number in self._book.fingerprints and number not in self._keywords.names
        )
        ranked = sorted(known, key=scores.__getitem__, reverse=True)
        # One rule's many subrules must not crowd out every other explanation.
        listed: Counter[str] = Counter()
        for number in ranked:
            parent = number.rstrip(ascii_lowercase)
            scores[number] *= NEXT_IN_LINE ** max(0, listed[parent] - (parent not in self._keywords.names))
            listed[parent] += 1
        return self._book.alone(nlargest(limit, ranked, key=scores.__getitem__))

    def _in_line(self, numbers: Iterable[str], strength: float) -> Evidence:
        return in_line(map(self._desk.renumber, numbers), strength)

    @cached_property
    def _routine(self) -> frozenset[str]:
        return frozenset(map(self._desk.renumber, ROUTINE))

    def _traced(self, traced: Sequence[str], decided: bool, lead: float) -> Evidence:
        """A verdict's own rule has the strength `lead`, unless it is routine."""
        for at, number in enumerate(number for number in traced if number not in self._routine):
            yield number, (3 if decided else 2) * max(NEXT_IN_LINE**at, 0.5)
        yield from ((number, 1) for number in traced if number in self._routine)
        if decided and traced:
            yield traced[0], 2 if traced[0] in self._routine else lead

    def _naming(self, question: Question) -> Evidence:
        """The rules that the question gives by number, and those that name its cards."""
        yield from ((number, CERTAIN) for number in cited_numbers(question.text))
        naming = Counter(rule for card in question.cards for rule in self._book.naming(card))
        for rule, cards in naming.items():
            # One card of an example may be only a bystander in it.
            yield rule.number, 3.5 if cards > 1 or rule.text.startswith("One card (") else 1.3

    def _situations(self, cards: Sequence[Weights], question: Weights, spoken_of: Set[str]) -> Evidence:
        for situation, weight in matching(cards, question):
            is_spoken_of = not all(map(spoken_of.isdisjoint, situation.needs))
            strength = weight * situation.strength + _SPOKEN_OF * is_spoken_of
            yield from self._in_line(situation.numbers, strength if cards else _WITHOUT_CARDS * strength)

    def _behind(self, rulings: Sequence[Ruling]) -> Evidence:
        """The rules that the rulings cite or restate. The most relevant ruling comes first."""
        for at, ruling in enumerate(rulings):
            yield from ((number, 2) for number in cited_numbers(ruling.text))
            for numbers in restated_by(ruling.text):
                yield from self._in_line(numbers, 2 * NEXT_IN_LINE**at)

    def _keyword_rules(self, scene: Scene, like_question: Weights, like_cards: Weights) -> Evidence:
        """Each keyword's definition, then its two subrules that are closest to the matter in hand."""
        for name, weight in scene.keywords.items():
            strength = weight * (0.8 if name in COMMONPLACE else 2.2)
            strength += (name in scene.named_keywords) * (1 if scene.cards else 2)
            numbers = [rule.number for rule in self._keywords.rules(name)]
            likeness = {number: 2 * like_question.get(number, 0) + like_cards.get(number, 0) for number in numbers[1:]}
            closest = nlargest(2, likeness, key=likeness.__getitem__)
            # Beside cards, the situations say which subrule is wanted, and likeness is a guess.
            yield from in_line(numbers[:1], strength)
            yield from in_line(closest, strength * (0.6 if scene.cards else NEXT_IN_LINE))
            if name in scene.repeated_keywords:
                yield from (
                    (rule.number, 2 + (name in scene.named_keywords)) for rule in self._keywords.on_repeats(name)
                )

    def _terms(self, question: str, has_cards: bool) -> Evidence:
        """The rules for the slang and glossary terms that a question uses, above all if it only asks what one means."""
        topics, parts = self._desk.glossary.topics, words(question)
        if not has_cards:
            bare = _ASKING.sub(" ", " ".join(parts))
            if topic := topics.exact(" ".join(parts)) or topics.exact(bare) or next(iter(topics.near(bare)), None):
                yield from in_line(self._answering(topic), CERTAIN)
        for groups, numbers in basics(parts):
            yield from self._in_line(numbers, 0.5 * groups if has_cards else 3 + groups)
        for at in range(len(parts)):
            # Beside cards, a term of one word is only part of the story.
            for size in range(min(_LONGEST_TERM, len(parts) - at), has_cards, -1):
                run = parts[at : at + size]
                if SMALL_WORDS.isdisjoint((run[0], run[-1])) and (topic := topics.exact(" ".join(run))):
                    strength = 2 if topics.get(topic)[0].is_slang else 1
                    yield from in_line(self._answering(topic), strength + 1.5 * (size > 1 and not has_cards))
                    break

    def _answering(self, topic: str) -> list[str]:
        numbers = self._desk.glossary.numbers(topic)
        return [rule.number for number in numbers for rule in self._book.substance(number)[:2]]
