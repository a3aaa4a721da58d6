"""Building the library from the web or from a folder. Import it only to sync: it loads pydantic and httpx."""

from rulings.errors import SyncError
from rulings.sync.run import SyncReport, sync
from rulings.sync.shelf import Progress
from rulings.sync.web import Addresses

__all__ = ["Addresses", "Progress", "SyncError", "SyncReport", "sync"]
