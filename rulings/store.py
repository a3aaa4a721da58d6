"""The library's SQLite file: its tables, and reading it from any thread."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulings.errors import LibraryError

FILE_NAME = "library.sqlite3"
# Raise this with any change to the tables or to what is indexed: the next sync then rebuilds the file.
FORMAT = 1

SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB);
CREATE TABLE cards (id INTEGER PRIMARY KEY, oracle_id TEXT UNIQUE, name TEXT, record TEXT);
CREATE TABLE names (
    spelling INTEGER, place INTEGER, card INTEGER, face INTEGER, via INTEGER, extra INTEGER, shown TEXT,
    PRIMARY KEY (spelling, place)
) WITHOUT ROWID;
CREATE TABLE name_grams (gram TEXT PRIMARY KEY, spellings BLOB) WITHOUT ROWID;
CREATE TABLE passages (id INTEGER PRIMARY KEY, kind TEXT, title TEXT, text TEXT, words TEXT, cards INTEGER);
CREATE TABLE postings (term TEXT PRIMARY KEY, count INTEGER, passages BLOB) WITHOUT ROWID;
CREATE TABLE rulings (card INTEGER, place INTEGER, passage INTEGER, date TEXT, source TEXT, PRIMARY KEY (card, place))
    WITHOUT ROWID;
CREATE INDEX rulings_by_passage ON rulings (passage);
CREATE TABLE rules (
    id INTEGER PRIMARY KEY, number TEXT UNIQUE, last_beneath INTEGER, text TEXT, examples TEXT, heading TEXT,
    fingerprint TEXT
);
CREATE TABLE rule_terms (term TEXT PRIMARY KEY, rules BLOB) WITHOUT ROWID;
CREATE TABLE revisions (
    lineage INTEGER, edition TEXT, change TEXT, number TEXT, text TEXT, previous_number TEXT, previous_text TEXT,
    fingerprint TEXT, current_number TEXT
);
CREATE INDEX revisions_by_lineage ON revisions (lineage);
CREATE INDEX revisions_by_number ON revisions (number);
CREATE TABLE policy (document TEXT, number TEXT, title TEXT, text TEXT, penalty TEXT, effective TEXT);
"""


class Store:
    """One connection behind a lock. It keeps reading the file that it opened, even after a sync replaces that."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
            store = cls(sqlite3.connect(uri, uri=True, check_same_thread=False))
        except sqlite3.Error as error:
            raise _unreadable(error) from error
        if store.rows("PRAGMA user_version") != [(FORMAT,)]:
            raise LibraryError("The library was built by another version. Run `tablejudge sync` to rebuild it.")
        return store

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise _unreadable(error) from error

    def rows_among(self, query: str, values: Sequence[object]) -> list[Any]:
        """Run a query in which `{}` stands for the list of values. One parameter lets the statement be reused."""
        return self.rows(query.format("SELECT value FROM json_each(?)"), json.dumps(list(values)))

    def fact(self, name: str) -> Any:
        """A value that is read whole, such as a word list."""
        try:
            [(value,)] = self.rows("SELECT value FROM facts WHERE name = ?", name)
            return json.loads(zlib.decompress(value))
        except (ValueError, zlib.error) as error:
            raise _unreadable(error) from error

    def __del__(self) -> None:
        self._connection.close()


def write_fact(connection: sqlite3.Connection, name: str, value: object) -> None:
    connection.execute("INSERT INTO facts VALUES (?, ?)", (name, zlib.compress(json.dumps(value).encode(), 1)))


def _unreadable(error: Exception) -> LibraryError:
    return LibraryError(f"The library file is damaged ({error}). Run `tablejudge sync` to rebuild it.")
