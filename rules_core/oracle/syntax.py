"""The Oracle grammar's tokens, and the grammar that every production joins."""

import re

from rules_core.grammar import Grammar

oracle = Grammar(remembers=True, most_work=6_000)  # The hardest printed line takes under 2,500 steps.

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


def plain(text: str) -> str:
    """The text without typographic quotes and minus signs."""
    return text if text.isascii() else text.translate(_PLAIN)


class Tokens(list[str]):
    """Lower-case tokens. `raw` has them as written, for names, and `spans` says where each is in `text`."""

    __slots__ = ("raw", "spans", "text")

    def __init__(self, text: str) -> None:
        self.text = plain(text)
        found = list(_TOKEN.finditer(self.text))
        self.raw: list[str] = [match[0] for match in found]
        self.spans = [match.span() for match in found]
        super().__init__([token.lower() for token in self.raw])

    def written(self, start: int, end: int) -> str:
        """The text of a run of tokens."""
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]

    def close_sentence(self) -> None:
        self.append(".")
        self.raw.append(".")
        self.spans.append((len(self.text), len(self.text)))

    def merge(self, start: int, end: int, token: str) -> None:
        """Replace a run of tokens with one."""
        self.raw[start:end] = [self.written(start, end)]
        self.spans[start:end] = [(self.spans[start][0], self.spans[end - 1][1])]
        self[start:end] = [token]
