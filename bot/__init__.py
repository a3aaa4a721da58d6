"""Front ends: they format and never decide."""

__version__ = "1.0.0"
