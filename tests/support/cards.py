"""Cards for tests: invented ones, and real ones from the corpus."""

import gzip
import json
from functools import cache
from pathlib import Path

import pytest

from rules_core.model.cards import PrintedCard, PrintedFace

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "corpus"
BASICS = ("Plains", "Island", "Swamp", "Mountain", "Forest")


def invent(name, type_line, text="", cost="{0}", size=None, **more):
    """A card that isolates one rule: invent("Bear", "Creature — Bear", "Flying", size="2/2")."""
    power, toughness = size.split("/") if size else (None, None)
    cost = "" if "Land" in type_line else cost
    return PrintedCard(name, (PrintedFace(name, type_line, cost, text, power=power, toughness=toughness, **more),))


def creature(name, size="2/2", text="", cost="{0}"):
    return invent(name, "Creature — Bear", text, cost, size)


def printed(record):
    """A Scryfall card object as the core takes it."""
    fields = ("mana_cost", "oracle_text", "power", "toughness", "loyalty", "defense")
    faces = tuple(
        PrintedFace(
            face["name"],
            face.get("type_line", ""),
            colors=tuple(face["colors"]) if "colors" in face else None,
            **{field: face[field] for field in fields if field in face},
        )
        for face in record.get("card_faces", [record])
    )
    return PrintedCard(record["name"], faces, record["layout"], tuple(record.get("color_identity", ())))


@cache
def corpus_records():
    path = CORPUS / "oracle-cards.jsonl.gz"
    if not path.exists():
        pytest.skip("needs the card corpus in ../shared/corpus")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def _by_name():
    records = corpus_records()
    return {name: r for r in records for name in r["name"].split(" // ")} | {r["name"]: r for r in records}


def real(name):
    """The real card of that name, or None. Only the basic lands are known without the corpus."""
    if name in BASICS:
        return invent(name, f"Basic Land — {name}")
    record = _by_name().get(name)
    return record and printed(record)
