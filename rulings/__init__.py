"""The library of cards, rulings and rules. It knows nothing of Discord or of playing the game."""

from rulings.errors import LibraryError, SyncError
from rulings.library import Library
from rulings.text import fingerprint

__all__ = ["Library", "LibraryError", "SyncError", "fingerprint"]
