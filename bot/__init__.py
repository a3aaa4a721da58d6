"""Front ends: they format and never decide."""
