"""Cards and their rulings, as stored."""

import json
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

    def rulings(self, card: Card) -> list[tuple[int, Ruling]]:
        """The card's rulings in their published order, each with its passage."""
        rows = self._store.rows(
            "SELECT passage, text, date, source FROM cards JOIN rulings ON card = cards.id "
            "JOIN passages ON passages.id = passage WHERE oracle_id = ? ORDER BY place",
            card.oracle_id,
        )
        return [(passage, Ruling(card.name, *rest)) for passage, *rest in rows]

    def ruling(self, passage: int) -> Ruling:
        """A ruling as filed under the best-known card that has it."""
        [row] = self._store.rows(
            "SELECT title, text, date, source FROM passages JOIN rulings ON passage = id WHERE id = ? "
            "ORDER BY card LIMIT 1",
            passage,
        )
        return Ruling(*row)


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
