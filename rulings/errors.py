"""The library's errors. Each message is written for the user."""


class LibraryError(Exception):
    """The library file can't be read."""


class SyncError(Exception):
    """A sync failed, and left the library as it was."""
