"""Noun phrases, quantities and conditions."""
