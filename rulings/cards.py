"""Cards and their rulings, as stored."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter

from rulings.records import Card, Face, Ruling
from rulings.store import Store

_face_values = attrgetter(*(field.name for field in fields(Face)))


def encode(card: Card) -> str:
    formats: dict[str, list[str]] = {}
    for name, status in card.legalities:
        formats.setdefault(status, []).append(name)
    legalities = {status: " ".join(names) for status, names in formats.items()}
    faces = [_face_values(face) for face in card.faces]
    return json.dumps([faces, card.layout, card.kind, card.color_identity, legalities, card.prices, card.url])


class Cards:
    """Cards by their row in the library, which is their order of popularity."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.get = lru_cache(maxsize=2048)(lambda row: _read(store, row))

    def with_id(self, oracle_id: str) -> Card | None:
        rows = self._store.rows("SELECT id FROM cards WHERE oracle_id = ?", oracle_id)
        return self.get(rows[0][0]) if rows else None

    def legal(self) -> Iterator[Card]:
        for (row,) in self._store.rows("SELECT id FROM cards ORDER BY id"):
            card = _read(self._store, row)
            if card.kind == "card" and any(status in ("legal", "restricted") for _, status in card.legalities):
                yield card

    def rulings(self, card: Card) -> list[tuple[int, Ruling]]:
        """The card's rulings in their published order, each with its passage."""
        rows = self._store.rows(
            "SELECT passage, text, date, source FROM cards JOIN rulings ON card = cards.id "
            "JOIN passages ON passages.id = passage WHERE oracle_id = ? ORDER BY place",
            card.oracle_id,
        )
        return [(passage, Ruling(card.name, *rest)) for passage, *rest in rows]

    def shared_rulings(self, passages: Sequence[int], fewest_cards: int = 1) -> list[tuple[int, Ruling]]:
        """Those of the passages that are rulings on enough cards, each filed under the best known of them."""
        rows = self._store.rows_among(
            "SELECT id, cards, title, text, date, source FROM passages JOIN rulings ON passage = id "
            "AND card = (SELECT min(card) FROM rulings WHERE passage = id) WHERE id IN ({})",
            passages,
        )
        return [(passage, Ruling(*rest)) for passage, cards, *rest in rows if cards >= fewest_cards]


def links(ruling: Ruling, cards: Sequence[Card]) -> bool:
    """Whether a ruling names one of the cards other than its own. A basic land's name is usually just its type."""
    return any(
        face.name in ruling.text and face.name not in ruling.card and "Basic" not in face.type_line
        for card in cards
        for face in card.faces
    )


def _read(store: Store, row: int) -> Card:
    [(oracle_id, name, record)] = store.rows("SELECT oracle_id, name, record FROM cards WHERE id = ?", row)
    faces, layout, kind, identity, legalities, prices, url = json.loads(record)
    for face in faces:
        face[4] = None if face[4] is None else tuple(face[4])
    return Card(
        oracle_id,
        name,
        tuple(Face(*face) for face in faces),
        layout,
        kind,
        tuple(identity),
        tuple(sorted((name, status) for status, names in legalities.items() for name in names.split())),
        tuple(map(tuple, prices)),
        url,
    )
