"""Triggered abilities (603)."""

from rules_core.engine.triggers.near_misses import near_miss
from rules_core.engine.triggers.noticing import notice
from rules_core.engine.triggers.stacking import ORDER, put_on_stack

__all__ = ["ORDER", "near_miss", "notice", "put_on_stack"]
