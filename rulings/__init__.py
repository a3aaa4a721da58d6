"""The library of cards, rulings and rules. It knows nothing of Discord or of playing the game."""
