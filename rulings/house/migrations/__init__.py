"""Alembic's environment. A released revision is never edited: servers' databases already hold it."""
