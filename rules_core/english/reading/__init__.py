"""Text to clauses. Nothing here knows what the words mean for the game."""
