"""Ranking the rules that govern a question, from several kinds of evidence. The weights are set by hand."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from functools import cached_property
from heapq import nlargest
from string import ascii_lowercase

from rulings.records import Card, Rule, Ruling
from rulings.related.card_traits import rules_text, traits_in, traits_of
from rulings.related.keywords import COMMONPLACE, Keywords
from rulings.related.question_traits import traits_of_question
from rulings.related.situations import basics, matching, restated_by
from rulings.related.wording import RuleWording, telling_terms
from rulings.rules.book import Book, ancestors, is_title
from rulings.rules.desk import Desk
from rulings.text import SMALL_WORDS, cited_numbers, words

# A rule's number with a strength, on the scale of situations.txt: from 1 (background) to 4 (hardly ever anything else).
_Evidence = Iterator[tuple[str, float]]
_CERTAIN = 12
_NEXT_IN_LINE = 0.75  # each rule of a list counts for this much of the one before
_CORROBORATION = 0.3  # and so does each further piece of evidence for one rule
_ASKING = re.compile(
    r"\b(?:whats?|is|are|does|do|how|the|an?|works?|means?|explain|define|exactly|please|rules? (?:for|on|about))\b"
)
_SAYS_NOTHING = re.compile(r"[^.]* is an? \w+ ability\.$|Multiple instances [^.]* redundant\.$|For more info|See rule")
ROUTINE = (
    *("601.2", "601.2c", "602.2", "603.3", "608.2", "608.3", "405.5", "400.7", "700.4", "500.1", "115.1", "611.2a"),
    *("508.1", "509.1", "119.3", "120.3a", "120.3e", "121.1", "122.1", "701.8a", "701.13a", "701.26a", "603.6a"),
)
PREDEFINED_TOKENS = "111.10"
_SPECIAL = re.compile(r"123|309|31\d|407|71\d|72[0-25-9]|80[1-9]|81\d|9\d\d")
_KEYWORD_SECTIONS = ("701.", "702.")
# In a question these traits only tell the story, and describe no ability.
_STORYTELLING = frozenset(
    {"trigger", "target", "targets", "sequence", "conditional", "self_instead", "activated", "state_trigger"}
    | {"intervening", "cast_now", "look_back", "names_itself", "cast_trigger", "etb", "set_type", "cares_permanents"}
)
_MOST_KEYWORDS = 7
_LONGEST_TERM = 4  # words


class Governing:
    def __init__(self, book: Book, desk: Desk, wording: RuleWording) -> None:
        self._book, self._desk, self._wording = book, desk, wording

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(self._book.keywords)

    @cached_property
    def _subjects(self) -> dict[str, frozenset[str]]:
        """For keywords, variants and unusual cards, the word without which a likeness to their rules is chance."""
        titles = {number: name for name, number in self._book.keywords.items()}
        titles |= {
            section.number: section.text for section in self._book.sections if _SPECIAL.fullmatch(section.number)
        }
        tokens = self._book.whole(self._desk.renumber(PREDEFINED_TOKENS))
        titles |= {rule.number: rule.text.split()[1] for rule in tokens.subrules} if tokens else {}
        return {number: telling_terms(words(title)[0]) for number, title in titles.items()}

    def _is_in_play(self, number: str, terms: frozenset[str]) -> bool:
        subject = next(filter(None, map(self._subjects.get, (number, *ancestors(number)))), None)
        # The starter set has keywords' rules but not their names.
        return subject <= terms if subject else not number.startswith(_KEYWORD_SECTIONS)

    def for_card(self, card: Card, limit: int) -> list[Rule]:
        keywords = self.keywords.within(rules_text(card))
        definitions = [
            (rule.number, 1 if name in COMMONPLACE else 3)
            for name in keywords
            for rule in self._substance(self.keywords.numbers[name])[:1]
        ]
        return self._best([*self._situations([card], frozenset(), frozenset()), *definitions], limit)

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
        texts = [rules_text(card) for card in cards]
        named = self.keywords.within(question)
        # A card that lists a great many keywords is about the list, not about any of them.
        printed = [name for found in map(self.keywords.within, texts) if len(found) <= _MOST_KEYWORDS for name in found]
        traits = {f"?{trait}" for trait in traits_of_question(question)}
        traits |= set(map(_keyword_trait, printed))
        spoken_of = traits_in(question) - _STORYTELLING | set(map(_keyword_trait, named))
        asked = telling_terms(question)
        like_question = self._wording.likeness(asked)
        like_cards = self._wording.likeness(frozenset().union(*map(telling_terms, texts)))

        def likeness(number: str) -> float:
            return 2 * like_question.get(number, 0) + like_cards.get(number, 0)

        evidence = [
            *self._traced(traced, decided),
            *((number, _CERTAIN) for number in cited_numbers(question)),
            *((number, 4) for card in cards for number in self._book.naming(card)),
            *self._situations(cards, traits | spoken_of, spoken_of),
            *self._terms(question, bool(cards)),
        ]
        for name in dict.fromkeys(named + printed):
            strength = (0.8 if name in COMMONPLACE else 2.2) + (name in named) * (1 if cards else 3)
            evidence += self._keyword_rules(name, strength, likeness)
        alike = [*_most_alike(like_question, 2 if cards else 4), *_most_alike(like_cards, 1.5)]
        for ruling in rulings[:2]:
            alike += _most_alike(self._wording.likeness(telling_terms(ruling.text)), 2)
        in_play = asked.union(*map(telling_terms, texts))
        evidence += (entry for entry in alike if self._is_in_play(entry[0], in_play))
        evidence += ((number, 2) for ruling in rulings for number in cited_numbers(ruling.text))
        evidence += self._restated(rulings)
        return self._best(evidence, limit)

    def _best(self, evidence: Sequence[tuple[str, float]], limit: int) -> list[Rule]:
        strengths = defaultdict(list)
        for number, strength in evidence:
            if number in self._book.fingerprints:
                strengths[number].append(strength)
        scores = {
            number: sum(strength * _CORROBORATION**at for at, strength in enumerate(sorted(found, reverse=True)))
            for number, found in strengths.items()
        }
        # A keyword's many subrules must not crowd out everything else.
        listed: Counter[str] = Counter()
        for number in sorted(scores, key=scores.__getitem__, reverse=True):
            if number.startswith(_KEYWORD_SECTIONS):
                keyword = number.rstrip(ascii_lowercase)
                scores[number] *= _NEXT_IN_LINE ** listed[keyword]
                listed[keyword] += 1
        return self._book.alone(nlargest(limit, scores, key=scores.__getitem__))

    def _traced(self, traced: Sequence[str], decided: bool) -> _Evidence:
        """Every play-through casts and resolves things, so only its other rules tell much. A verdict's own leads."""
        routine = set(map(self._desk.renumber, ROUTINE))
        for at, number in enumerate(number for number in traced if number not in routine):
            yield number, (3.5 if decided else 2) * max(_NEXT_IN_LINE**at, 0.5)
        yield from ((number, 1) for number in traced if number in routine)
        if decided and traced:
            yield traced[0], 3 if traced[0] in routine else _CERTAIN

    def _situations(self, cards: Sequence[Card], traits: Set[str], spoken_of: Set[str]) -> _Evidence:
        """A situation counts for more when the question itself speaks of some part of it."""
        for situation in matching([traits_of(card) for card in cards], traits):
            strength = situation.strength + (not all(map(spoken_of.isdisjoint, situation.needs)))
            yield from _in_line([self._desk.renumber(number) for number in situation.numbers], strength)

    def _restated(self, rulings: Sequence[Ruling]) -> _Evidence:
        """The rules behind the rulings, which come with the most relevant first."""
        for at, ruling in enumerate(rulings):
            for numbers in restated_by(ruling.text):
                yield from _in_line([*map(self._desk.renumber, numbers)], 2.5 * _NEXT_IN_LINE**at)

    def _keyword_rules(self, name: str, strength: float, likeness: Callable[[str], float]) -> _Evidence:
        """A keyword's definition, then its two subrules that are closest to the matter in hand."""
        numbers = [rule.number for rule in self._substance(self.keywords.numbers[name])]
        return _in_line(numbers[:1] + nlargest(2, numbers[1:], key=likeness), strength)

    def _terms(self, question: str, has_cards: bool) -> _Evidence:
        """The rules for the slang and glossary terms that a question uses, above all if it only asks what one means."""
        topics, parts = self._desk.glossary.topics, words(question)
        if not has_cards:
            bare = _ASKING.sub(" ", " ".join(parts))
            if topic := topics.exact(" ".join(parts)) or topics.exact(bare) or next(iter(topics.near(bare)), None):
                yield from _in_line(self._answering(topic), _CERTAIN)
        for groups, numbers in basics(parts):
            strength = 0.5 * groups if has_cards else 3 + groups
            yield from _in_line([*map(self._desk.renumber, numbers)], strength)
        for at in range(len(parts)):
            # Beside cards, a term of one word is only part of the story.
            for size in range(min(_LONGEST_TERM, len(parts) - at), has_cards, -1):
                run = parts[at : at + size]
                if SMALL_WORDS.isdisjoint((run[0], run[-1])) and (topic := topics.exact(" ".join(run))):
                    strength = 2 if topics.get(topic)[0].is_slang else 1
                    yield from _in_line(self._answering(topic), strength + 1.5 * (size > 1 and not has_cards))
                    break

    def _answering(self, topic: str) -> list[str]:
        return [rule.number for number in self._desk.glossary.numbers(topic) for rule in self._substance(number)[:2]]

    def _substance(self, number: str) -> list[Rule]:
        """A rule itself or, for a title, those of its subrules that say more than what kind of ability it is."""
        rule = self._book.whole(number)
        if rule is None or not is_title(rule.text):
            return [rule] if rule else []
        return [subrule for subrule in rule.subrules if not _SAYS_NOTHING.match(subrule.text)]


def _keyword_trait(name: str) -> str:
    return f"={name.replace(' ', '_')}"


def _in_line(numbers: Sequence[str], strength: float) -> _Evidence:
    return ((number, strength * _NEXT_IN_LINE**at) for at, number in enumerate(numbers))


def _most_alike(likeness: dict[str, float], strength: float) -> _Evidence:
    return ((number, strength * likeness[number]) for number in nlargest(8, likeness, key=likeness.__getitem__))
