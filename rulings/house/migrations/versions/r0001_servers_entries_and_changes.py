"""Servers with their settings, their rulings and nicknames, and the history of those."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _content() -> list[sa.Column[Any]]:
    texts = [sa.Column(name, sa.Text, nullable=False) for name in ("kind", "text", "topic", "author", "date")]
    return [*texts, sa.Column("cards", sa.JSON, nullable=False)]


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("last_number", sa.Integer, nullable=False),
        sa.Column("judge_role", sa.BigInteger),
        sa.Column("judge_channel", sa.BigInteger),
        sa.Column("inline", sa.Boolean, nullable=False),
        sa.Column("inline_exceptions", sa.JSON, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
    )
    op.create_table(
        "entries",
        sa.Column("server", sa.BigInteger, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *_content(),
    )
    op.create_table(
        "changes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("server", sa.BigInteger, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        *_content(),
    )
    op.create_index("changes_of_entry", "changes", ["server", "number"])
