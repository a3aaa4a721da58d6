"""One sync, from taking the lock to swapping the new library in."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from rulings.build import Contents, build
from rulings.errors import LibraryError, SyncError
from rulings.library import read_summary
from rulings.records import Summary
from rulings.store import FILE_NAME, Store, write_fact
from rulings.sync import folder as folders
from rulings.sync.contents import Reader, check_size, in_force
from rulings.sync.shelf import RULES, Delivery, Progress, Shelf, put_in_place
from rulings.sync.web import Addresses, Web


@dataclass(frozen=True, slots=True)
class SyncReport:
    """`changed` is false when the library was already up to date. Each warning is a sentence for the user."""

    changed: bool
    summary: Summary
    warnings: tuple[str, ...]


def sync(
    home: Path,
    source: Path | Addresses,
    progress: Progress = lambda what, done, total: None,
    *,
    force: bool = False,
    today: date | None = None,
    sleep: Callable[[float], None] = time.sleep,
) -> SyncReport:
    """Bring the library in `home` up to date from a folder or the web. On SyncError, the old one is untouched.

    `force` fetches everything again and accepts a source that has shrunk.
    """
    shelf = Shelf(home)
    try:
        home.mkdir(parents=True, exist_ok=True)
        with _only_sync(home), _workspace(shelf):
            old, stamps = _state(home, shelf)
            delivery = Delivery({} if force else stamps, cards_date=old.cards_date if old else "")
            if isinstance(source, Path):
                folders.collect(source, delivery)
            else:
                Web(source, shelf.incoming, progress, sleep).collect(delivery)
            return _update(home, shelf, delivery, None if force else old, progress, today or date.today())
    except (OSError, sqlite3.Error) as error:
        raise SyncError(f"Couldn't build the library in {home} ({error}). Check permissions and free space.") from error


def _update(
    home: Path, shelf: Shelf, delivery: Delivery, old: Summary | None, progress: Progress, today: date
) -> SyncReport:
    if old and not delivery.files and not delivery.editions and in_force(old.editions, today) == old.edition:
        return SyncReport(False, old, tuple(delivery.warnings))
    reader = Reader(shelf, delivery, progress)
    contents = reader.contents(today)
    if old:
        check_size(contents.summary(), old)
    progress("Indexing", 0, None)
    _write(shelf.incoming / FILE_NAME, contents, delivery.stamps)
    progress("Indexing", 1, 1)
    # The library goes last: its stamps vouch for the files on the shelf.
    for effective, path in reader.new_editions.items():
        shelf.keep_edition(effective, path)
    for name, path in delivery.files.items():
        shelf.keep_source(name, path)
    progress("Saving", 0, 1)
    put_in_place(shelf.incoming / FILE_NAME, home / FILE_NAME)
    progress("Saving", 1, 1)
    return SyncReport(True, contents.summary(), tuple(delivery.warnings))


def _write(path: Path, contents: Contents, stamps: dict[str, str]) -> None:
    with closing(sqlite3.connect(path)) as connection:
        # Nothing reads this file until it is whole, so it needs no journal.
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        build(connection, contents)
        write_fact(connection, "stamps", stamps)
        connection.commit()


def _state(home: Path, shelf: Shelf) -> tuple[Summary | None, dict[str, str]]:
    """The present library's summary, and the stamps of the sources still on the shelf. Nothing, if it is unsound."""
    try:
        store = Store.open(home / FILE_NAME)
        if store.rows("PRAGMA quick_check(1)") != [("ok",)]:
            return None, {}
        summary, stamps = read_summary(store), store.fact("stamps")
    except LibraryError:
        return None, {}
    editions_kept = len(shelf.saved_editions()) >= len(summary.editions)
    return summary, {
        source: stamp
        for source, stamp in stamps.items()
        if (editions_kept if source.startswith(RULES) else shelf.source(source))
    }


@contextmanager
def _only_sync(home: Path) -> Iterator[None]:
    """SQLite's file lock works on every platform, and dies with its process."""
    with closing(sqlite3.connect(home / "sync.lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise SyncError("Another sync is already running. Wait for it to finish.") from error
        yield


@contextmanager
def _workspace(shelf: Shelf) -> Iterator[None]:
    shelf.clear_incoming()  # a killed sync leaves its files behind
    shelf.incoming.mkdir()
    try:
        yield
    finally:
        shelf.clear_incoming()
