"""Reading and changing servers' data. Every method takes a server's id and can reach no other server's rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, func, insert, select, true, update
from sqlalchemy.dialects import postgresql, sqlite

from rulings.house.database import Database
from rulings.house.handbook import Handbook
from rulings.house.records import MAX_ENTRIES, Action, Change, Entry, EntryKind, HouseError, Settings
from rulings.house.tables import changes, entries, servers
from rulings.text import plain

_LARGEST_NUMBER = 2**31 - 1


class HouseStore:
    """Safe to share between threads and processes. A change that returns is on disk; one that raises did nothing."""

    def __init__(self, url: str) -> None:
        self._database = Database(url)

    def close(self) -> None:
        self._database.close()

    def entries(self, server: int) -> list[Entry]:
        with self._database.transaction() as connection:
            return _entries(connection, server)

    def handbook(self, server: int, earlier: Handbook | None = None) -> Handbook:
        """Given an earlier one, it reads only the changes since, unless the history was erased meanwhile."""
        with self._database.transaction() as connection:
            version, settings = _version(connection, server), _settings(connection, server)
            since = _changes_since(connection, server, earlier.version) if earlier else None
            found = _entries(connection, server) if since is None else []
        handbook = earlier.after(since, settings) if earlier and since is not None else Handbook(found, settings)
        handbook.version = version
        return handbook

    def add(self, server: int, drafts: Iterable[Entry]) -> list[Entry]:
        """Store all or none, and return those that changed anything.

        What the server already has is skipped, and a nickname that it has for another card is pointed at the new one.
        """
        checked = [_dated(draft.checked()) for draft in drafts]
        with self._changing(server) as connection:
            present = _entries(connection, server, _may_clash_with(checked))
            known = {entry.content for entry in present}
            nicknames = {plain(entry.text): entry.number for entry in present if entry.kind == "nickname"}
            last = connection.execute(select(servers.c.last_number).where(servers.c.id == server)).scalar_one()
            added, edited = [], []
            for draft in checked:
                if draft.content in known:
                    continue
                known.add(draft.content)
                if draft.kind == "nickname" and plain(draft.text) in nicknames:
                    edited.append(replace(draft, number=nicknames[plain(draft.text)]))
                    continue
                last += 1
                added.append(replace(draft, number=last))
                if draft.kind == "nickname":
                    nicknames[plain(draft.text)] = last
            kept = connection.execute(select(func.count()).where(entries.c.server == server)).scalar_one()
            if kept + len(added) > MAX_ENTRIES:
                raise HouseError(f"A server can keep at most {MAX_ENTRIES:,} rulings and nicknames.")
            _insert(connection, entries, server, added)
            _insert(connection, changes, server, added, action="added")
            connection.execute(update(servers).where(servers.c.id == server).values(last_number=last))
            for entry in edited:
                _replace(connection, server, entry, "edited")
        return added + edited

    def edit(self, server: int, draft: Entry) -> Entry:
        """Put `draft` in the place of the entry with its number."""
        entry = _dated(draft.checked())
        with self._changing(server) as connection:
            _existing(connection, server, entry.kind, entry.number)
            _replace(connection, server, entry, "edited")
        return entry

    def remove(self, server: int, kind: EntryKind, number: int, author: str) -> Entry:
        """Take an entry out of use. Its history stays until the server's data is erased."""
        with self._changing(server) as connection:
            entry = _existing(connection, server, kind, number)
            _replace(connection, server, _dated(replace(entry, author=author, date="").checked()), "removed")
        return entry

    def history(self, server: int, kind: EntryKind, number: int | None = None, limit: int = 200) -> list[Change]:
        """The latest changes, newest first, to one entry or to all of a kind."""
        query = select(changes).where(changes.c.server == server, changes.c.kind == kind)
        if number is not None:
            query = query.where(changes.c.number == min(number, _LARGEST_NUMBER))
        with self._database.transaction() as connection:
            rows = connection.execute(query.order_by(changes.c.id.desc()).limit(limit))
            return [Change(row.action, _entry(row)) for row in rows]

    def configure(self, server: int, change: Callable[[Settings], Settings]) -> Settings:
        with self._changing(server) as connection:
            settings = change(_settings(connection, server))
            connection.execute(update(servers).where(servers.c.id == server).values(_settings_row(settings)))
        return settings

    def erase(self, server: int) -> None:
        """Delete the server's entries, their history and its settings."""
        with self._changing(server) as connection:
            for column in (changes.c.server, entries.c.server, servers.c.id):
                connection.execute(delete(column.table).where(column == server))

    @contextmanager
    def _changing(self, server: int) -> Iterator[Connection]:
        """A transaction that holds the server's row, so that changes to one server take turns."""
        with self._database.transaction() as connection:
            upsert = (postgresql.insert if connection.dialect.name == "postgresql" else sqlite.insert)(servers)
            upsert = upsert.values(id=server, last_number=0, **_settings_row(Settings()))
            connection.execute(upsert.on_conflict_do_update(index_elements=["id"], set_={"id": server}))
            yield connection


def _dated(entry: Entry) -> Entry:
    return entry if entry.date else replace(entry, date=datetime.now(UTC).date().isoformat())


def _entry(row: Row[Any]) -> Entry:
    return Entry(row.kind, row.text, tuple(row.cards), row.topic, row.author, row.date, row.number)


def _entries(connection: Connection, server: int, *conditions: ColumnElement[bool]) -> list[Entry]:
    query = select(entries).where(entries.c.server == server, *conditions).order_by(entries.c.number)
    return [_entry(row) for row in connection.execute(query)]


def _may_clash_with(drafts: Sequence[Entry]) -> ColumnElement[bool]:
    if len(drafts) != 1:
        return true()
    return entries.c.kind == "nickname" if drafts[0].kind == "nickname" else entries.c.text == drafts[0].text


def _version(connection: Connection, server: int, *conditions: ColumnElement[bool]) -> tuple[int, int]:
    """How many changes the history has, and the id of the last."""
    query = select(func.count(), func.max(changes.c.id)).where(changes.c.server == server, *conditions)
    count, last = connection.execute(query).one()
    return count, last or 0


def _changes_since(connection: Connection, server: int, version: tuple[int, int]) -> list[Change] | None:
    """None if that version isn't part of the history."""
    count, last = version
    if not count or _version(connection, server, changes.c.id <= last) != version:
        return None
    rows = connection.execute(select(changes).where(changes.c.server == server, changes.c.id > last).order_by("id"))
    return [Change(row.action, _entry(row)) for row in rows]


def _existing(connection: Connection, server: int, kind: EntryKind, number: int) -> Entry:
    query = select(entries).where(entries.c.server == server, entries.c.number == min(number, _LARGEST_NUMBER))
    row = connection.execute(query.where(entries.c.kind == kind)).first()
    if row is None:
        raise HouseError(f"This server has no {kind} #{number}.")
    return _entry(row)


def _insert(connection: Connection, table: Table, server: int, new: Sequence[Entry], **more: str) -> None:
    if new:
        connection.execute(insert(table), [asdict(entry) | {"server": server} | more for entry in new])


def _replace(connection: Connection, server: int, entry: Entry, action: Action) -> None:
    connection.execute(delete(entries).where(entries.c.server == server, entries.c.number == entry.number))
    if action != "removed":
        _insert(connection, entries, server, [entry])
    _insert(connection, changes, server, [entry], action=action)


def _settings(connection: Connection, server: int) -> Settings:
    row = connection.execute(select(servers).where(servers.c.id == server)).first()
    if row is None:
        return Settings()
    return Settings(row.judge_role, row.judge_channel, row.inline, frozenset(row.inline_exceptions), row.private)


def _settings_row(settings: Settings) -> dict[str, Any]:
    return asdict(settings) | {"inline_exceptions": sorted(settings.inline_exceptions)}
