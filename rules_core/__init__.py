"""The game of Magic. Pure: no files, network, clock or randomness."""
