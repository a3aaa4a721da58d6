"""The Oracle grammar's tokens, and the grammar that every production joins."""

import re

from rules_core.grammar import Grammar

oracle = Grammar()

_TOKEN = re.compile(
    r"""\{[^{}\s]+\}                       # a mana or tap symbol
      | [+-]?[\dx*]+/[+-]?[\dx*]+(?!\w)    # 2/2, +1/+1, -x/-x
      | and/or | \d+(?:,\d{3})+(?!\d)
      | '(?:s|re|ve)\b                     # split from its word, unlike n't
      | \w+(?:-\w+)*(?:'t\b)?
      | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN = str.maketrans("’‘“”−", "''\"\"-")


class Tokens(list[str]):
    """Lower-case tokens. `raw` has them as written, for names."""

    __slots__ = ("raw",)

    def __init__(self, text: str) -> None:
        self.raw: list[str] = _TOKEN.findall(text.translate(_PLAIN))
        super().__init__(token.lower() for token in self.raw)
