"""Mana, types, and the frozen nodes that abilities are made of."""
