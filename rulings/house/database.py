"""Connections to SQLite or PostgreSQL, with the schema brought up to date on first use."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from rulings.house.records import HouseError, StoreUnavailable

_WAIT_SECONDS = 5
_MIGRATION_LOCK = 0x7AB1E  # any number, as long as every process uses the same one


class Database:
    def __init__(self, url: str) -> None:
        """Connects only when first used, so a database that is down now can be used once it is back."""
        self._engine = _engine(url)
        self._migrating, self._migrated = threading.Lock(), False

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Committed, and on disk, when the block ends; rolled back if it raises."""
        try:
            self._migrate()
            with self._engine.begin() as connection:
                yield connection
        except CommandError as error:
            raise StoreUnavailable("The database was written by a newer tablejudge. Upgrade this one.") from error
        except (SQLAlchemyError, OSError) as error:
            raise StoreUnavailable from error

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        if self._migrated:
            return
        with self._migrating:
            if self._engine.name == "sqlite":
                Path(self._engine.url.database or "").parent.mkdir(parents=True, exist_ok=True)
            with self._engine.begin() as connection:
                if self._engine.name == "postgresql":
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", "rulings.house:migrations")
                command.upgrade(config, "head")
            self._migrated = True


def _engine(url: str) -> Engine:
    try:
        address = make_url(url)
        if address.get_backend_name() in ("postgres", "postgresql"):
            return create_engine(
                address.set(drivername="postgresql+psycopg"),
                connect_args={"connect_timeout": _WAIT_SECONDS, "tcp_user_timeout": 3000 * _WAIT_SECONDS},
                pool_pre_ping=True,
                hide_parameters=True,
            )
    except (ArgumentError, ValueError):
        raise HouseError("The database URL is malformed. Write it as postgresql://user:password@host/name.") from None
    except ImportError:
        raise HouseError('PostgreSQL needs its driver: install tablejudge with pip install ".[postgres]".') from None
    if address.drivername != "sqlite" or address.database in (None, "", ":memory:"):
        raise HouseError("The database URL must be postgresql://user:password@host/name or sqlite:///path/to/file.")
    engine = create_engine(address, connect_args={"timeout": _WAIT_SECONDS}, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions would leave out schema changes and the reads before a write.
    connection.isolation_level = None
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
