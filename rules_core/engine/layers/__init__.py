"""Characteristics and control, derived through the layers (613)."""

from rules_core.engine.layers.changes import copy_values
from rules_core.engine.layers.derivation import preview
from rules_core.engine.layers.explanation import difference, explain
from rules_core.engine.layers.upkeep import refresh

__all__ = ["copy_values", "difference", "explain", "preview", "refresh"]
