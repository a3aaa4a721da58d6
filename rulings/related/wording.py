"""How alike two texts are, by the rarer words and word pairs that they share."""

import math
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from rulings.records import Rule
from rulings.rules.book import is_title
from rulings.search.terms import pairs, stem, tokens
from rulings.store import Store, write_fact
from rulings.text import SMALL_WORDS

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
    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def _rules(self) -> list[tuple[str, int]]:
        return [(number, size) for number, size in self._store.fact("rule sizes")]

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
        rules = self._rules
        return {
            rules[at][0]: math.tanh(score / (0.6 + rules[at][1] / 150) / _CONVINCING) for at, score in scores.items()
        }
