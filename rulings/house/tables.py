"""The database's present shape. Any change to it needs a new revision under migrations/versions."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()


def _content() -> list[Column[Any]]:
    return [
        *(Column(name, Text, nullable=False) for name in ("kind", "text", "topic", "author", "date")),
        Column("cards", JSON, nullable=False),
    ]


servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("last_number", Integer, nullable=False),
    Column("judge_role", BigInteger),
    Column("judge_channel", BigInteger),
    Column("inline", Boolean, nullable=False),
    Column("inline_exceptions", JSON, nullable=False),
    Column("private", Boolean, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("server", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    *_content(),
)

changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("server", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),
    Column("action", Text, nullable=False),
    *_content(),
    Index("changes_of_entry", "server", "number"),
)
