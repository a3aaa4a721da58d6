"""Rules 100 to 199: number, fingerprint, gist."""

RULES = """
106.5 00000000 Mana whose type can't be determined isn't produced at all.
"""
