"""A situation, a script and what is asked of them."""
