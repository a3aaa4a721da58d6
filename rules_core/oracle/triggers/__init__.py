"""Trigger conditions, and the phrases for events that replacement effects and "this turn" conditions share."""
