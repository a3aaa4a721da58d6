"""Sentences of instructions, and the verbs that happen once."""
