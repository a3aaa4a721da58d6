"""A server's own rulings, nicknames and settings: the only data that users write.

`store` loads SQLAlchemy, so it is imported only where a database is needed.
"""

from rulings.house.handbook import Handbook
from rulings.house.records import Change, Entry, EntryKind, HouseError, Settings, StoreUnavailable

__all__ = ["Change", "Entry", "EntryKind", "Handbook", "HouseError", "Settings", "StoreUnavailable"]
