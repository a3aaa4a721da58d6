"""Scryfall's bulk files: JSON Lines of cards and of rulings, validated one record at a time."""

import gzip
import sys
import unicodedata
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError, model_validator

from rulings.errors import SyncError
from rulings.records import Card, CardKind, Face, Listing, Ruling

MAX_RECORD_BYTES = 1_000_000
_Record = TypeVar("_Record", bound=BaseModel)
_Text = Annotated[str, Field(pattern=r"\S")]
_KIND_OF_LAYOUT: dict[str, CardKind] = {
    "token": "token",
    "double_faced_token": "token",
    "emblem": "token",
    "art_series": "art",
    "vanguard": "vanguard",
}
_PLAIN = str.maketrans("\u00a0’“”", ' \'""')
_PLAYTEST_SETS = {"cmb1", "cmb2", "unk"}


class BulkFile(BaseModel):
    type: str
    updated_at: str
    jsonl_download_uri: str
    compressed_size: int | None = None


class _FaceRecord(BaseModel):
    name: _Text
    oracle_id: str | None = None
    type_line: str = ""
    mana_cost: str | None = None
    oracle_text: str | None = None
    colors: tuple[str, ...] | None = None
    color_indicator: tuple[str, ...] | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    image_uris: dict[str, str | None] | None = None
    printed_name: str | None = None
    flavor_name: str | None = None

    def face(self, card: "_CardRecord") -> Face:
        return Face(
            _printed(self.name),
            _printed(self.type_line),
            self.mana_cost or "",
            _printed(self.oracle_text or ""),
            self.color_indicator if self.colors is None else self.colors,
            self.power,
            self.toughness,
            self.loyalty,
            self.defense,
            (self.image_uris or card.image_uris or {}).get("normal"),
        )


class _CardRecord(_FaceRecord):
    layout: str = "normal"
    card_faces: list[_FaceRecord] = []
    color_identity: tuple[str, ...] = ()
    legalities: dict[str, str] = {}
    prices: dict[str, str | None] = {}
    edhrec_rank: int | None = None
    scryfall_uri: str | None = None
    set: str = ""
    set_type: str = ""
    promo_types: tuple[str, ...] = ()

    def identity(self) -> str:
        return self.oracle_id or next((face.oracle_id for face in self.card_faces if face.oracle_id), "")

    def kind(self) -> CardKind:
        if self.layout in _KIND_OF_LAYOUT:
            return _KIND_OF_LAYOUT[self.layout]
        if self.name.startswith("A-") or self.set_type == "alchemy":
            return "alchemy"
        if "legal" in self.legalities.values():
            return "card"
        if "playtest" in self.promo_types or self.set in _PLAYTEST_SETS:
            return "playtest"
        return "token" if self.set_type in ("token", "minigame") or self.type_line == "Card" else "card"

    def listing(self) -> Listing:
        faces: list[_FaceRecord] = self.card_faces or [self]
        name, layout = _printed(self.name), self.layout
        if layout == "reversible_card":
            # Both sides print the same card, so a repeated face is not a second one.
            faces = list({face.name: face for face in faces}.values())
            name = " // ".join(_printed(face.name) for face in faces)
            layout = "normal" if len(faces) == 1 else "adventure" if _has_spell_part(faces) else "transform"
        card = Card(
            self.identity(),
            name,
            tuple(face.face(self) for face in faces),
            layout,
            self.kind(),
            self.color_identity,
            tuple(_shared(pair) for pair in sorted(self.legalities.items())),
            tuple((sys.intern(currency), price) for currency, price in self.prices.items() if price),
            self.scryfall_uri,
        )
        other_names = {
            (other, at): None
            for at, face in [(0, self), *enumerate(faces)]
            for other in (face.printed_name, face.flavor_name)
            if other
        }
        return Listing(card, tuple(other_names), self.edhrec_rank)


class _BulkCardRecord(_CardRecord):
    @model_validator(mode="after")
    def _is_whole(self) -> "_BulkCardRecord":
        if not self.identity():
            raise ValueError("it has no oracle_id")
        if not self.card_faces and not self.type_line:
            raise ValueError("it has no type_line")
        return self


def _printed(text: str) -> str:
    """As Scryfall writes a card's text: plain spaces and quotes, and each accented letter in one piece."""
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PLAIN)


def _has_spell_part(faces: list[_FaceRecord]) -> bool:
    return faces[1].type_line.startswith(("Instant", "Sorcery"))


class _RulingRecord(BaseModel):
    oracle_id: str
    published_at: date
    comment: _Text
    source: str = "wotc"


@lru_cache(maxsize=1024)
def _shared(legality: tuple[str, str]) -> tuple[str, str]:
    """One copy of each pair, where a live file would make nearly a million."""
    return legality


def read_card(value: object) -> Card:
    """One card object that is already parsed. Raises ValueError, naming the field at fault."""
    try:
        return _CardRecord.model_validate(value).listing().card
    except ValidationError as error:
        raise ValueError(_fault(error)) from error


def read_cards(path: Path, skipped: Callable[[str], None]) -> Iterator[Listing]:
    for record in _records(path, _BulkCardRecord, skipped):
        yield record.listing()


def read_rulings(path: Path, skipped: Callable[[str], None]) -> Iterator[tuple[str, Ruling]]:
    """Each ruling with its card's oracle_id."""
    for record in _records(path, _RulingRecord, skipped):
        official = record.source == "wotc"
        text = sys.intern(record.comment.strip())
        yield record.oracle_id, Ruling("", text, record.published_at.isoformat(), "wotc" if official else "scryfall")


def _records(path: Path, model: type[_Record], skipped: Callable[[str], None]) -> Iterator[_Record]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD_BYTES), b""), 1):
                if len(line) == MAX_RECORD_BYTES:
                    raise SyncError(f"{path.name} is not JSON Lines: line {number} is over {MAX_RECORD_BYTES:,} bytes.")
                # Scryfall's other format is a JSON array with a record on each line.
                record = line.removeprefix(BOM_UTF8).strip(b"[], \t\r\n")
                try:
                    if record:
                        yield model.model_validate_json(record)
                except ValidationError as error:
                    skipped(f"{path.name}, line {number}: {_fault(error)}")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise SyncError(f"{path.name} is cut off or is not a gzip file ({error}).") from error


def _fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    field = ".".join(map(str, fault["loc"]))
    message = "is blank" if fault["type"] == "string_pattern_mismatch" else fault["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message
