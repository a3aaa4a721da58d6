"""A server's entries as CSV and JSON files."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from rulings.house.dates import Dates
from rulings.house.drafts import CARD_SEPARATOR, drafted
from rulings.house.records import MAX_ENTRIES, Entry, EntryKind, HouseError
from rulings.library import Library
from rulings.text import plain

MAX_FILE_BYTES = 8_000_000
COLUMNS = ("number", "kind", "cards", "topic", "text", "author", "date")
_OTHER_HEADINGS = {"card": "cards", "card name": "cards", "ruling": "text", "type": "kind", "topics": "topic"}
_KINDS: dict[str, EntryKind] = {"": "ruling", "ruling": "ruling", "house ruling": "ruling", "nickname": "nickname"}
_ROWS_ABOVE_HEADINGS, _MOST_COLUMNS = 20, 100
# A spreadsheet takes a leading apostrophe to mean that the cell is text.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
_CODE_BLOCK = re.compile(r"```\w*(.*)```", re.DOTALL)  # as copied from a Discord message
Rows = Iterator[tuple[str, Mapping[str, str]]]


def _fields(entry: Entry) -> dict[str, object]:
    return {name: getattr(entry, name) for name in COLUMNS}


def to_csv(entries: Iterable[Entry]) -> bytes:
    """With a byte order mark, without which spreadsheets misread accents."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for entry in entries:
        row = _fields(entry) | {"cards": CARD_SEPARATOR.join(entry.cards)}
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in (str(row[name]) for name in COLUMNS))
    return file.getvalue().encode("utf-8-sig")


def to_json(entries: Iterable[Entry]) -> bytes:
    return json.dumps({"entries": [_fields(entry) for entry in entries]}, ensure_ascii=False, indent=1).encode()


WRITERS = {"csv": to_csv, "json": to_json}


def in_parts(entries: Sequence[Entry], write: Callable[[Iterable[Entry]], bytes]) -> list[bytes]:
    """As many files as it takes for each to be small enough to import."""
    if len(data := write(entries)) <= MAX_FILE_BYTES:
        return [data]
    return in_parts(entries[: len(entries) // 2], write) + in_parts(entries[len(entries) // 2 :], write)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise HouseError(f"The file is over {MAX_FILE_BYTES // 1_000_000} MB. Split it, and import each part.")


def read_entries(data: bytes, library: Library, importer: str = "") -> list[Entry]:
    """A CSV or JSON file's entries, by `importer` where it names no author. HouseError names the row at fault."""
    check_size(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise HouseError("The file isn't UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.") from None
    if fenced := _CODE_BLOCK.fullmatch(text.strip()):
        text = fenced[1]
    is_json = re.match(r'\s*(?:\{|\[\s*[{\]"]|//|/\*)', text)
    rows = list(islice(_json_rows(text) if is_json else _csv_rows(text), MAX_ENTRIES + 1))
    if len(rows) > MAX_ENTRIES:
        raise HouseError(f"A file can hold at most {MAX_ENTRIES:,} entries.")
    dates = Dates(row.get("date", "") for _, row in rows)
    found: list[Entry] = []
    nicknamed: dict[str, tuple[str, ...]] = {}
    for place, row in rows:
        kind, cards, topic, wording, author, date = (row.get(name, "") for name in COLUMNS[1:])
        try:
            entry = Entry(_kind(kind), wording, (), topic, author.strip() or importer, dates.iso(date))
            entry = drafted(entry, cards, library, exact=True)
            if entry.kind == "nickname" and nicknamed.setdefault(plain(entry.text), entry.cards) != entry.cards:
                raise HouseError(f"“{entry.text}” is given to another card earlier in the file.")
        except HouseError as error:
            raise HouseError(f"{place}: {error}") from None
        found.append(entry)
    return found


def _kind(cell: str) -> EntryKind:
    if plain(cell) not in _KINDS:
        raise HouseError(f"The kind is “{cell[:40]}”, and must be ruling or nickname.")
    return _KINDS[plain(cell)]


def _column(heading: str) -> str:
    name = plain(heading)
    return _OTHER_HEADINGS.get(name, name)


def _csv_rows(text: str) -> Rows:
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        rows = enumerate(reader, 1)
        with suppress(csv.Error):
            for number, cells in islice(rows, _ROWS_ABOVE_HEADINGS):
                headings = [_column(cell) for cell in cells[:_MOST_COLUMNS]]
                if "text" in headings and {"cards", "topic"} & set(headings):
                    return _rows_under(headings, number, rows)
    raise HouseError("The file isn't JSON, and has no row of headings that names text, and cards or topic.")


def _rows_under(headings: list[str], number: int, rows: Iterator[tuple[int, list[str]]]) -> Rows:
    if twice := [name for name in COLUMNS if headings.count(name) > 1]:
        raise HouseError(f"Two columns are headed “{twice[0]}”.")
    try:
        for number, cells in rows:
            if not "".join(cells).strip():
                continue
            if "".join(cells[len(headings) :]).strip():
                raise HouseError(f"Row {number} has more cells than there are headings. Put quotes around its text.")
            cells = cells[: len(headings)]
            if [_column(cell[:40]) for cell in cells] != headings:  # pasted tables repeat their headings
                cells = [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
                yield f"Row {number}", dict(zip(headings, cells, strict=False))
    except csv.Error as error:
        raise HouseError(f"Row {number + 1} can't be read ({error}). Look for a quote that isn't closed.") from None


def _json_rows(text: str) -> Rows:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise HouseError(f"The file isn't valid JSON: {error}.") from None
    if isinstance(value, dict):
        value = {_column(key): item for key, item in value.items()}.get("entries")
    if not isinstance(value, list):
        raise HouseError("A JSON file must be a list of entries, or an object with that list under “entries”.")
    for number, item in enumerate(value, 1):
        if not isinstance(item, dict):
            raise HouseError(f"Entry {number} isn't an object.")
        row = {_column(key): cell for key, cell in item.items() if cell is not None}
        if isinstance(row.get("cards"), list) and all(isinstance(name, str) for name in row["cards"]):
            row["cards"] = CARD_SEPARATOR.join(row["cards"])
        if wrong := [name for name in COLUMNS[1:] if not isinstance(row.get(name, ""), str)]:
            raise HouseError(f"Entry {number}: “{wrong[0]}” must be text.")
        yield f"Entry {number}", row
