"""Plays nodes under the Comprehensive Rules."""
