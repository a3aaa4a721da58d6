"""A handler for each kind of instruction."""
