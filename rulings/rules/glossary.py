"""From a word to the rules that define it: slang, keywords, the glossary, ability words and section titles."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rulings.records import Rule, Term
from rulings.rules.book import Book, is_title
from rulings.rules.pins import table_rows
from rulings.rules.topics import Topics
from rulings.search.terms import stem
from rulings.store import Store
from rulings.text import SMALL_WORDS, cited_numbers, words

SLANG = Path(__file__).with_name("slang.txt")
_ABILITY_WORDS = re.compile(r"The ability words are ([^.]+)\.")


@dataclass(frozen=True, slots=True)
class Meaning:
    numbers: tuple[str, ...]
    term: Term | None = None
    is_slang: bool = False


class Glossary:
    """`renumber` turns a number of the library's own tables into this edition's."""

    def __init__(self, store: Store, book: Book, renumber: Callable[[str], str]) -> None:
        self._store, self._book = store, book
        self.topics = Topics(self._meanings(renumber))

    def _meanings(self, renumber: Callable[[str], str]) -> Iterator[tuple[str, Meaning]]:
        for names, numbers in table_rows(SLANG):
            meaning = Meaning(tuple(map(renumber, numbers)), is_slang=True)
            yield from ((name, meaning) for name in names.split(", "))
        yield from ((name, Meaning((number,))) for name, number in self._book.keywords.items())
        for name, text in self._store.fact("glossary").items():
            meaning = Meaning(tuple(cited_numbers(text)), Term(name, text))
            parts = re.sub(r"[“”]| ?\(.*?\)|—?\[.*?\]", "", name).split(",")
            yield from ((part.strip(), meaning) for part in [*parts, name] if part.strip())
        for number, text in self._book.containing("The ability words are "):
            for listed in _ABILITY_WORDS.findall(text):
                yield from ((name, Meaning((number,))) for name in re.split(r", (?:and )?", listed))
        yield from ((part.text, Meaning((part.number,))) for part in self._book.sections if part.text != "General")

    def term(self, topic: str) -> Term | None:
        return next((meaning.term for meaning in self.topics.get(topic) if meaning.term), None)

    def numbers(self, topic: str) -> list[str]:
        """The rules that explain a topic. In place of a whole section comes the rule in it that defines the topic."""
        meanings, term = self.topics.get(topic), self.term(topic)
        numbers = next((meaning.numbers for meaning in meanings if meaning.numbers), ())
        if not numbers and term and (other := re.search(r"See ([^.,]+)", term.text)):
            numbers = next((meaning.numbers for meaning in self.topics.get(self.topics.exact(other[1]))), ())
        sections = {number: self._book.whole(number) for number in numbers if len(number) == 3}
        # A section that bears the topic's own name says more about it than one that mentions it.
        named = [number for number, section in sections.items() if section and self.topics.exact(section.text) == topic]
        chosen = [
            _defining(section, topic, term) if (section := sections.get(number)) else number
            for number in ([*named, *(number for number in numbers if number not in sections)] if named else numbers)
        ]
        return list(dict.fromkeys(chosen))


def _defining(section: Rule, topic: str, term: Term | None) -> str:
    name, definition = _stems(topic), _stems(term.text.partition("See ")[0] if term else "")
    rules = [rule for rule in section.flattened() if not is_title(rule.text)] or [section]
    if name <= _stems(section.text):
        return rules[0].number

    def fit(rule: Rule) -> tuple[bool, float]:
        stems = _stems(rule.text)
        return name <= stems, len(stems & definition) / (len(stems) + 20)

    return max(rules, key=fit).number


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in SMALL_WORDS}
