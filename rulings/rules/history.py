"""Each rule followed through the editions by its wording, since its number can change."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from rapidfuzz import fuzz, process

from rulings.records import Edition, Revision, Rule
from rulings.rules.book import ancestors, is_title, reading_order
from rulings.store import Store
from rulings.text import fingerprint, wording

# How alike (out of 100) two wordings must be to count as one rule: in the same place, and anywhere.
_ALIKE_IN_PLACE, _ALIKE_ANYWHERE = 50, 75
_COLUMNS = "edition, change, number, text, previous_number, previous_text"


def _successors(old: dict[str, str], new: dict[str, str], titles: set[str]) -> dict[str, str]:
    """The old number of each new rule that has one. Both editions are given as wordings by number."""
    old, new, was = dict(old), dict(new), {}

    def link(number: str, previous: str) -> None:
        was[number] = previous
        del new[number], old[previous]

    def expected(number: str) -> str:
        """Where a rule stood if it only moved with its parent."""
        parent = next(iter(ancestors(number)), "")
        return was.get(parent, parent) + number[len(parent) :] if "." in number else number

    by_wording = defaultdict(list)
    for number, text in old.items():
        by_wording[text].append(number)
    for number, text in list(new.items()):
        if twins := [other for other in by_wording[text] if other in old]:
            if expected(number) in twins:
                link(number, expected(number))
            elif len(by_wording[text]) == 1:
                link(number, twins[0])
    pairs = [
        (score + 5 * (other == expected(number)), number, other)
        for number, text in new.items()
        if number not in titles
        for _, score, other in process.extract(text, old, scorer=fuzz.ratio, score_cutoff=_ALIKE_ANYWHERE)
        # Keywords are defined in near-identical words, so a rule under a title must stay under that title.
        if (parent := ancestors(number)[0]) not in titles or len(parent) == 3 or was.get(parent) == ancestors(other)[0]
    ]
    for _, number, other in sorted(pairs, reverse=True):
        if number in new and other in old:
            link(number, other)
    for number, text in list(new.items()):
        if expected(number) in old and fuzz.token_set_ratio(text, old[expected(number)]) >= _ALIKE_IN_PLACE:
            link(number, expected(number))
    return was


def _change(previous: Rule | None, rule: Rule, has_same_wording: bool) -> str:
    """Empty if there is none."""
    if previous is None:
        return "added"
    if not has_same_wording or [*map(wording, rule.examples)] != [*map(wording, previous.examples)]:
        return "reworded"
    return "renumbered" if rule.number != previous.number else ""


def write_history(connection: sqlite3.Connection, editions: Sequence[Edition], current: str) -> None:
    """Record every change between the editions, which are given oldest first."""
    fresh = count()
    rows: list[tuple[int, str, str, str, str, str, str, str]] = []
    lineages: dict[str, int] = {}
    current_numbers: dict[int, str] = {}
    before: dict[str, Rule] = {}
    old: dict[str, str] = {}
    for edition in editions:
        rules = {rule.number: rule for rule in edition.rules}
        new = {number: wording(rule.text) for number, rule in rules.items()}
        was = _successors(
            old, new, {number for number, rule in rules.items() if is_title(rule.text) or len(number) <= 3}
        )
        for number in sorted(before.keys() - was.values()):
            rows.append(
                (lineages[number], edition.effective, "removed", number, before[number].text_with_examples, "", "", "")
            )
        lineages = {number: lineages[was[number]] if number in was else next(fresh) for number in rules}
        for number, rule in rules.items():
            previous = before.get(was.get(number, ""))
            is_same = previous is not None and new[number] == old[previous.number]
            if change := _change(previous, rule, is_same) if before else "earliest":
                now = (lineages[number], edition.effective, change, number, rule.text_with_examples)
                earlier = (previous.number, previous.text_with_examples) if previous else ("", "")
                rows.append((*now, *earlier, fingerprint(rule.text)))
        if edition.effective == current:
            current_numbers = {lineage: number for number, lineage in lineages.items()}
        before, old = rules, new
    connection.executemany(
        "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((*row, current_numbers.get(row[0])) for row in rows),
    )


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, number: str) -> list[Revision]:
        """The life of the rule that has this number now, or else of the last one that had it. Oldest first."""
        rows = self._store.rows(
            f"SELECT {_COLUMNS} FROM revisions WHERE lineage = (SELECT lineage FROM revisions WHERE number = ?1 "
            "ORDER BY current_number IS ?1 DESC, edition DESC LIMIT 1) ORDER BY edition",
            number,
        )
        return [Revision(*row) for row in rows]

    def changes(self, edition: str) -> list[Revision]:
        rows = self._store.rows(f"SELECT {_COLUMNS} FROM revisions WHERE edition = ? AND change != 'earliest'", edition)
        return sorted((Revision(*row) for row in rows), key=lambda revision: reading_order(revision.number))

    def moved(self, number: str) -> list[str]:
        """Today's numbers of the other rules that have had this one, the latest holder first."""
        rows = self._store.rows(
            "SELECT current_number FROM revisions WHERE number = ?1 AND current_number != ?1 ORDER BY edition DESC",
            number,
        )
        return list(dict.fromkeys(current for (current,) in rows))

    def descendant(self, number: str, rule_fingerprint: str) -> str | None:
        """Today's number of the rule that once had this number and wording."""
        rows = self._store.rows(
            "SELECT current_number FROM revisions WHERE number = ? AND fingerprint = ?", number, rule_fingerprint
        )
        return rows[0][0] if rows else None
