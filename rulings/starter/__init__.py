"""The small library that works before a first sync."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from importlib.resources import files

from rulings.build import Contents, build
from rulings.records import Card, Edition, Face, Listing, Rule, Ruling
from rulings.rules.book import reading_order
from rulings.store import Store


def starter_store(gists: Mapping[str, str]) -> Store:
    """Build the starter set in memory, with `gists` (wordings by number) as its rules."""
    notes: dict[str, list[Ruling]] = {}
    for names, *texts in _blocks("notes.txt"):
        for name in names.split(" | "):
            notes.setdefault(name, []).extend(Ruling(name, text, "", "note") for text in texts)
    rules = tuple(Rule(number, gists[number]) for number in sorted(gists, key=reading_order))
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    listings = [Listing(_card(lines)) for lines in _blocks("cards.txt")]
    build(connection, Contents(listings, notes, Edition("", rules), starter=True))
    return Store(connection)


def _blocks(file_name: str) -> Iterator[list[str]]:
    for block in files(__name__).joinpath(file_name).read_text(encoding="utf-8").split("\n\n"):
        if not block.startswith("#"):
            yield block.splitlines()


def _card(lines: list[str]) -> Card:
    """A card as described at the top of cards.txt. Its name serves as its id."""
    first, *others = "\n".join(lines).split("\n// ")
    faces = [_face(first.splitlines()), *(_face(other.splitlines()[1:]) for other in others)]
    name = " // ".join(face.name for face in faces)
    layout = others[0].splitlines()[0] if others else "normal"
    symbols = "".join(f"{face.mana_cost}{face.oracle_text}{{{'}{'.join(face.colors or ())}}}" for face in faces)
    identity = tuple(color for color in "BGRUW" if re.search(rf"[{{/]{color}[}}/]", symbols))
    return Card(name, name, tuple(faces), layout, color_identity=identity)


def _face(lines: list[str]) -> Face:
    name, cost, type_line, size, colors = [*(field.strip() for field in lines[0].split("|")), "", ""][:5]
    power, _, toughness = size.partition("/")
    return Face(
        name,
        type_line,
        cost,
        "\n".join(lines[1:]),
        tuple(colors) or None,
        power if toughness else None,
        toughness or None,
        size if size and not toughness else None,
    )
