"""Static abilities, and the same words with a duration as instructions."""
