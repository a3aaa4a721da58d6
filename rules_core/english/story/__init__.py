"""Clauses to a scenario: who and what the words refer to, and what they say happens."""
