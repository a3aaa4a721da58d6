"""The rules and rulings that bear on a card or a question."""
