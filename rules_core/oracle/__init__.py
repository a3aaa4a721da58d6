"""Card text to abilities."""
