"""The `rule` look-up: whatever is typed, to the rule, glossary entry or policy section that it means."""

import re
from functools import cache, cached_property

from rulings.records import Rule, RuleLookup
from rulings.rules.book import Book
from rulings.rules.glossary import Glossary
from rulings.rules.history import History
from rulings.rules.pins import pinned
from rulings.rules.policy import Policy, names_document
from rulings.store import Store
from rulings.text import words

MAX_QUERY_LENGTH = 200
_MOST_SUGGESTIONS = 10
_NUMBER = re.compile(
    r"(?:(?:cr|comp(?:rehensive)? rules?|rules?|section|§|#|r)[ .:]*)*"
    r"(?:(\d)|(\d{3})(?:[ .,:-]*(\d{1,4})(?:[ .(]*([a-z]{1,2})\)?)?)?)[ .,;:?!]*",
    re.ASCII,
)


def parse_number(query: str) -> str | None:
    """A rule's number in its published form, from any of the ways that people type one."""
    found = _NUMBER.fullmatch(query.strip(" \t\r\n([])`\"'“”").lower())
    if not found:
        return None
    chapter, section, rule, letters = found.groups()
    return chapter or (f"{section}.{int(rule)}{letters or ''}" if rule else section)


class Desk:
    def __init__(self, store: Store, book: Book, history: History, starter: bool) -> None:
        self._store, self._book, self._history, self._starter = store, book, history, starter
        # This edition's number for one in the library's own tables.
        self.renumber = cache(lambda number: self.current_number(number, pinned()[number]))

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self._store, self._book, self.renumber)

    @cached_property
    def policy(self) -> Policy:
        return Policy(self._store)

    def current_number(self, number: str, fingerprint: str) -> str:
        known = self._book.fingerprints
        if self._starter or known.get(number) == fingerprint:
            return number
        if descendant := self._history.descendant(number, fingerprint):
            return descendant
        twins = [other for other, its_fingerprint in known.items() if its_fingerprint == fingerprint]
        return min(twins, key=lambda other: other[:3] != number[:3], default=number)

    def look_up(self, query: str) -> RuleLookup:
        query = query[:MAX_QUERY_LENGTH]
        if not words(query):
            return RuleLookup("none")
        if number := parse_number(query):
            return self._numbered(number)
        if names_document(query) or re.fullmatch(r"\s*\d\d?\.\d\d?\.?\s*", query):
            return self.policy.look_up(query)
        terms, policy = self.glossary.topics, self.policy.topics
        if topic := terms.exact(query) or terms.exact(
            re.sub(r"(?i)^(cr|rules?( for| on)?) | rules?$", "", query.strip())
        ):
            return self._defined(topic, tuple(section.label for section in policy.get(policy.exact(query))))
        near = terms.near(query)
        # "Protection from red" and "ward 2" are a keyword with its particulars.
        if not near and (topic := terms.exact(re.sub(r" (?:from|for|with)\b.*| [\d{].*", "", query))):
            return self._defined(topic)
        if policy.exact(query) or (not near and policy.near(query)):
            return self.policy.look_up(query)
        options = near or terms.containing(query)
        if len(options) == 1 or (near and len({tuple(self.glossary.numbers(topic)) for topic in near}) == 1):
            return self._defined(options[0], note=f"Showing “{options[0]}”.")
        if not options and self.policy.sections:
            return self.policy.look_up(query)
        return RuleLookup("ambiguous" if options else "none", suggestions=tuple(options[:_MOST_SUGGESTIONS]))

    def complete(self, typed: str, limit: int) -> list[tuple[str, str]]:
        typed = typed[:MAX_QUERY_LENGTH]
        if number := parse_number(typed) or (re.fullmatch(r"\d\d", typed.strip()) and typed.strip()):
            numbers = sorted(
                (other for other in self._book.fingerprints if other.startswith(number)),
                key=lambda other: (other != number, other[-1].isalpha()),
            )
            return [
                (f"{rule.number} {rule.text.splitlines()[0]}", rule.number)
                for rule in self._book.alone(numbers[:limit])
            ]
        if names_document(typed):
            wanted = typed.lower().split()
            sections = [
                s for s in self.policy.sections if all(word in f"{s.label} {s.title}".lower() for word in wanted)
            ]
            topics = []
        else:
            terms, policy = self.glossary.topics, self.policy.topics
            topics = terms.containing(typed) or terms.near(typed)
            sections = list(dict.fromkeys(s for topic in policy.containing(typed) for s in policy.get(topic)))
        labels = [(f"{s.label} {s.title}" if s.number else s.label, s.label) for s in sections]
        return ([(topic, topic) for topic in topics] + labels)[:limit]

    def _numbered(self, number: str) -> RuleLookup:
        rule, moved = self._book.whole(number), self._history.moved(number)
        if rule:
            note = f"What an earlier edition numbered {number} is now {moved[0]}." if moved else ""
            return RuleLookup("found", (rule,), note=note, suggestions=tuple(moved[:1]))
        if moved:
            return RuleLookup("found", self._whole(moved[:1]), note=f"Rule {number} is now {moved[0]}.")
        life = self._history.of(number)
        note = f"There is no rule {number}."
        if self._starter:
            note = f"Rule {number} is not in the starter set."
        elif life and life[-1].change == "removed":
            note = f"Rule {number} was removed by the edition of {life[-1].edition}."
        return RuleLookup("none", note=note, suggestions=tuple(self._book.neighbours(number)))

    def _defined(self, topic: str, suggestions: tuple[str, ...] = (), note: str = "") -> RuleLookup:
        rules, term = self._whole(self.glossary.numbers(topic)), self.glossary.term(topic)
        if not rules and not term:
            return RuleLookup("none", note=f"The rules for “{topic}” are not in the library.")
        return RuleLookup("found", rules, term, note=note, suggestions=suggestions)

    def _whole(self, numbers: list[str]) -> tuple[Rule, ...]:
        """The rules, leaving out any that another of them already holds."""
        rules = [rule for number in numbers if (rule := self._book.whole(number))]
        inner = {part.number for rule in rules for part in rule.flattened()[1:]}
        return tuple(rule for rule in rules if rule.number not in inner)
