"""The current edition's rules as a tree."""

import json
import re
import sqlite3
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rulings.records import Card, Rule
from rulings.store import Store
from rulings.text import fingerprint

_COLUMNS = "id, last_beneath, number, text, examples, heading"
_SAYS_NOTHING = re.compile(
    r"[^.]* is an? \w+ ability(?: that modifies the rules[^.]*)?\.(?: \(See.*)?$"
    r"|[^.]*[Mm]ultiple instances[^.]*\.$|For more info|See rule"
)


def ancestors(number: str) -> list[str]:
    """The numbers above one, nearest first: "702.19", "702" and "7" for "702.19b"."""
    above = (number.rstrip("abcdefghijklmnopqrstuvwxyz"), number[:3], number[:1])
    return [other for other in dict.fromkeys(above) if other != number]


def reading_order(number: str) -> tuple[str, int, int, str]:
    section, _, rest = number.partition(".")
    digits = re.sub(r"\D", "", rest)
    return section, int(digits or 0), len(rest), rest


def is_title(text: str) -> bool:
    return len(text) < 70 and not text.rstrip('”")').endswith((".", ":"))


def write_rules(connection: sqlite3.Connection, rules: Sequence[Rule]) -> None:
    titles = {rule.number: rule.text for rule in rules if is_title(rule.text)}
    last = {number: at for at, rule in enumerate(rules) for number in (rule.number, *ancestors(rule.number))}
    for at, rule in enumerate(rules):
        heading = next((titles[number] for number in (rule.number, *ancestors(rule.number)) if number in titles), "")
        connection.execute(
            "INSERT INTO rules VALUES (?, ?, ?, ?, ?, ?, ?)",
            (at, rule.number, last[rule.number], rule.text, json.dumps(rule.examples), heading, fingerprint(rule.text)),
        )


class Book:
    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """Every number, in reading order, with its rule's fingerprint."""
        return dict(self._store.rows("SELECT number, fingerprint FROM rules ORDER BY id"))

    @cached_property
    def keywords(self) -> dict[str, str]:
        """The number of each keyword action and keyword ability, by its name."""
        rows = self._store.rows(
            "SELECT rule.text, rule.number FROM rules AS section JOIN rules AS rule "
            "ON rule.id > section.id AND rule.id <= section.last_beneath "
            "WHERE section.text IN ('Keyword Actions', 'Keyword Abilities') AND rule.text = rule.heading"
        )
        return dict(rows)

    @cached_property
    def sections(self) -> list[Rule]:
        return self.alone([number for number in self.fingerprints if len(number) == 3])

    def whole(self, number: str) -> Rule | None:
        """A rule with all that is beneath it. A chapter comes with its sections' titles only."""
        rows = self._store.rows(
            f"SELECT {_COLUMNS} FROM rules WHERE id BETWEEN (SELECT id FROM rules WHERE number = ?1) "
            "AND (SELECT last_beneath FROM rules WHERE number = ?1) AND (length(?1) > 1 OR length(number) <= 3) "
            "ORDER BY id DESC",
            number,
        )
        return _tree(rows) if rows else None

    def alone(self, numbers: Sequence[str]) -> list[Rule]:
        """Those of the rules that exist, in the order given, without their subrules."""
        rows = self._store.rows_among(f"SELECT {_COLUMNS} FROM rules WHERE number IN ({{}})", numbers)
        rules = {row[2]: _tree([row]) for row in rows}
        return [rules[number] for number in numbers if number in rules]

    def substance(self, number: str) -> list[Rule]:
        """A rule itself or, for a title, those of its subrules that say more than what kind of ability it is."""
        rule = self.whole(number)
        if rule is None or not is_title(rule.text):
            return [rule] if rule else []
        return [subrule for subrule in rule.subrules if not _SAYS_NOTHING.match(subrule.text)]

    def naming(self, card: Card) -> list[Rule]:
        """The rules written for this card, and those with it in an example."""
        name = card.faces[0].name.replace("'", "’")
        # A name of one word may be just a word, unless it is set apart.
        sought = name if " " in name else f"({name})"
        if sought not in self._all_about_cards:
            return []
        return self.alone([number for number, text in self._about_cards if sought in text])

    @cached_property
    def _all_about_cards(self) -> str:
        return "\n".join(text for _, text in self._about_cards)

    @cached_property
    def _about_cards(self) -> list[tuple[str, str]]:
        rows = self._store.rows(
            "SELECT number, text, examples FROM rules WHERE text LIKE 'One card (%' OR examples != '[]'"
        )
        return [
            (number, " ".join([*re.findall(r"^One card \(.*?\)", text), *json.loads(examples)]))
            for number, text, examples in rows
        ]

    def containing(self, phrase: str) -> list[tuple[str, str]]:
        """The number and text of each rule with these very words."""
        return self._store.rows("SELECT number, text FROM rules WHERE instr(text, ?)", phrase)

    def neighbours(self, number: str) -> list[str]:
        """The two numbers on each side of where a missing one would be, at its own level."""
        depth, place = len(ancestors(number)), reading_order(number)
        peers = [
            other for other in self.fingerprints if len(ancestors(other)) == depth or other in ancestors(number)[:1]
        ]
        for parent in ancestors(number):
            if family := [other for other in peers if parent in (other, *ancestors(other))]:
                peers = family
                break
        before = [other for other in peers if reading_order(other) < place]
        return before[-2:] + peers[len(before) : len(before) + 2]


def _tree(rows_last_first: list[Any]) -> Rule:
    _, last_beneath, number, text, examples, heading = rows_last_first.pop()
    subrules = []
    while rows_last_first and rows_last_first[-1][0] <= last_beneath:
        subrules.append(_tree(rows_last_first))
    return Rule(number, text, tuple(json.loads(examples)), heading, tuple(subrules))
