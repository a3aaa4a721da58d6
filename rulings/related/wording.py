"""How alike two texts are, by the rarer words and word pairs that they share."""

import math
import re
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest
from operator import truediv

from rulings.records import Rule
from rulings.related.evidence import Evidence
from rulings.rules.book import Book, ancestors, is_title
from rulings.rules.desk import Desk
from rulings.search.terms import pairs, stem, tokens
from rulings.store import Store, write_fact
from rulings.text import SMALL_WORDS, words

PREDEFINED_TOKENS = "111.10"
_SPECIAL = re.compile(r"123|309|31\d|407|71\d|72[0-25-9]|80[1-9]|81\d|9\d\d")
_KEYWORD_SECTIONS = ("701.", "702.")
VARIANT = re.compile(
    r"(?:In|If) [^,]*\b(Two-Headed|Archenemy|Planechase|Vanguard|Emperor|Brawl|Commander|team|multiplayer)"
)
_MOST_ALIKE = 12
_MOST_RULES = 60  # a term in more rules than this points to none of them
_CONVINCING = 12  # a likeness at which a rule is as good as quoted


@lru_cache(maxsize=4096)
def telling_terms(text: str) -> frozenset[str]:
    stems = [stem(word) for word in tokens(text) if word not in SMALL_WORDS]
    return frozenset((*stems, *pairs(stems)))


def write_rule_wording(connection: sqlite3.Connection, rules: Sequence[Rule]) -> None:
    holders = defaultdict(list)
    sizes = []
    for at, rule in enumerate(rules):
        terms = (
            telling_terms(rule.text_with_examples) if "." in rule.number and not is_title(rule.text) else frozenset()
        )
        sizes.append(len(terms))
        for term in sorted(terms):
            holders[term].append(at)
    telling = {term: found for term, found in holders.items() if len(found) <= _MOST_RULES}
    connection.executemany(
        "INSERT INTO rule_terms VALUES (?, ?)",
        ((term, array("I", found).tobytes()) for term, found in sorted(telling.items())),
    )
    write_fact(connection, "rule sizes", [[rule.number, size] for rule, size in zip(rules, sizes, strict=True)])


class RuleWording:
    def __init__(self, store: Store, book: Book, desk: Desk) -> None:
        self._store, self._book, self._desk = store, book, desk

    @cached_property
    def _rules(self) -> tuple[list[str], list[float]]:
        """Each rule's number, and the score at which it is as good as quoted, which is higher for a longer one."""
        sizes = self._store.fact("rule sizes")
        return [number for number, _ in sizes], [(0.6 + size / 150) * _CONVINCING for _, size in sizes]

    def likeness(self, terms: frozenset[str]) -> dict[str, float]:
        """How like the terms each rule is, from 0 to 1, leaving out rules that share none."""
        scores: dict[int, float] = defaultdict(float)
        for (blob,) in self._store.rows_among(
            "SELECT rules FROM rule_terms WHERE term IN ({}) ORDER BY term", list(terms)
        ):
            holders = array("I", blob)
            rarity = math.log(2 * _MOST_RULES / len(holders))
            for at in holders:
                scores[at] += rarity
        numbers, convincing = self._rules
        shares = map(truediv, scores.values(), map(convincing.__getitem__, scores))
        return dict(zip(map(numbers.__getitem__, scores), map(math.tanh, shares), strict=True))

    def most_alike(self, likeness: Mapping[str, float], in_play: frozenset[str], strength: float) -> Evidence:
        """The likest rules, without those on a keyword, variant or kind of card whose name isn't `in_play`."""
        for number in nlargest(_MOST_ALIKE, likeness, key=likeness.__getitem__):
            subject = next(filter(None, map(self._subjects.get, (number, *ancestors(number)))), None)
            # The starter set has keywords' rules but not their names.
            if subject <= in_play if subject else not number.startswith(_KEYWORD_SECTIONS):
                yield number, strength * likeness[number]

    @cached_property
    def _subjects(self) -> dict[str, frozenset[str]]:
        """By rule, the word without which a likeness to it is chance."""
        titles = {number: name for name, number in self._book.keywords.items()}
        titles |= {each.number: each.text for each in self._book.sections if _SPECIAL.fullmatch(each.number)}
        titles |= {
            number: found[1] for number, text in self._book.containing(" game") if (found := VARIANT.match(text))
        }
        kinds = self._book.whole(self._desk.renumber(PREDEFINED_TOKENS))
        titles |= {rule.number: rule.text.split()[1] for rule in kinds.subrules} if kinds else {}
        return {number: telling_terms(words(title)[0]) for number, title in titles.items()}
