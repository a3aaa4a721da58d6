"""Replacement and prevention effects (614 to 616)."""

from rules_core.engine.replacement.ordering import apply_next

__all__ = ["apply_next"]
