"""Writing a whole library into an empty database."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass

from rulings.cards import encode
from rulings.names.index import write_names
from rulings.names.nicknames import NICKNAMES
from rulings.names.usage import write_usage
from rulings.records import Edition, Listing, PolicySection, Ruling, Summary
from rulings.related.wording import write_rule_wording
from rulings.rules.book import write_rules
from rulings.rules.history import write_history
from rulings.search.index import Passage, write_passages
from rulings.store import SCHEMA, write_fact


@dataclass(frozen=True, slots=True)
class Contents:
    listings: Sequence[Listing]
    rulings: Mapping[str, Sequence[Ruling]]  # by oracle_id
    edition: Edition
    editions: Sequence[Edition] = ()  # oldest first, the current one among them
    policy: Sequence[PolicySection] = ()
    cards_date: str = ""
    starter: bool = False

    def summary(self) -> Summary:
        return Summary(
            self.starter,
            self.edition.effective,
            tuple(edition.effective for edition in self.editions),
            self.cards_date,
            len(self.listings),
            sum(len(self.rulings.get(listing.card.oracle_id, ())) for listing in self.listings),
            len(self.edition.rules),
            tuple(dict.fromkeys(section.document for section in self.policy)),
        )


def build(connection: sqlite3.Connection, contents: Contents) -> None:
    connection.executescript(SCHEMA)
    listings = sorted(contents.listings, key=lambda listing: _obscurity(listing, contents))
    cards = [listing.card for listing in listings]
    connection.executemany(
        "INSERT INTO cards VALUES (?, ?, ?, ?)",
        ((row, card.oracle_id, card.name, encode(card)) for row, card in enumerate(cards)),
    )
    write_names(connection, listings, complete=not contents.starter)
    write_rules(connection, contents.edition.rules)
    write_rule_wording(connection, contents.edition.rules)
    write_history(connection, contents.editions, contents.edition.effective)
    connection.executemany("INSERT INTO policy VALUES (?, ?, ?, ?, ?, ?)", map(astuple, contents.policy))

    passages = list(_passages(contents, listings))
    write_passages(connection, passages)
    passage_of = {passage.text: at for at, passage in enumerate(passages) if passage.kind == "ruling"}
    connection.executemany(
        "INSERT INTO rulings VALUES (?, ?, ?, ?, ?)",
        (
            (row, place, passage_of[ruling.text], ruling.date, ruling.source)
            for row, card in enumerate(cards)
            for place, ruling in enumerate(contents.rulings.get(card.oracle_id, ()))
        ),
    )
    write_fact(connection, "glossary", {term.name: term.text for term in contents.edition.glossary})
    write_usage(connection, cards, [passage.text for passage in passages], contents.edition.glossary)
    write_fact(connection, "summary", asdict(contents.summary()))
    connection.commit()


def _obscurity(listing: Listing, contents: Contents) -> tuple[object, ...]:
    """Real and playable cards first, then by how much they are played or, failing that, talked about."""
    card = listing.card
    return (
        card.kind != "card",
        not card.is_playable,
        listing.edhrec_rank or float("inf"),
        card.faces[0].name not in NICKNAMES,
        -len(contents.rulings.get(card.oracle_id, ())),
        card.name,
    )


def _passages(contents: Contents, listings: Sequence[Listing]) -> Iterator[Passage]:
    """Everything searchable. A ruling that many cards share is one passage, filed under the best known of them."""
    for rule in contents.edition.rules:
        yield Passage("rule", rule.number, rule.text_with_examples)
    for term in contents.edition.glossary:
        yield Passage("glossary", term.name, term.text)
    for section in contents.policy:
        yield Passage("policy", section.label, f"{section.title}\n{section.text}")
    filed: dict[str, list[str]] = {}
    for listing in listings:
        for ruling in contents.rulings.get(listing.card.oracle_id, ()):
            filed.setdefault(ruling.text, []).append(listing.card.name)
    for text, names in sorted(filed.items(), key=lambda item: -len(item[1])):
        yield Passage("ruling", names[0], text, len(set(names)))
    for listing in listings:
        if listing.card.kind != "art":
            yield Passage("card", listing.card.name, listing.card.text, 1)
