"""Answers put into words, once, for both Discord and the terminal to lay out."""
