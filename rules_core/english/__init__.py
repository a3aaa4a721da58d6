"""A question in English to a scenario."""
