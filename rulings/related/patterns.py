"""Trying hundreds of regular expressions on a text without running most of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

# A group's opening, an escape, a set of characters or any one character, and then its quantifier.
_PIECE = re.compile(r"(\((?:\?(?::|<?[=!]))?|\\.|\[(?:\\.|[^\]])+\]|.)([?*+]|\{[\d,]+\})?")
_LITERAL = re.compile(r"\\\W|[^\\.^$\[(]")


class Patterns:
    """An expression is run only on a text that has one of the phrases without which it can't match."""

    def __init__(self, expressions: Sequence[str]) -> None:
        # One command needs only a few of them.
        self._compiled = cache(lambda at: re.compile(expressions[at], re.MULTILINE))
        self._needing = defaultdict(list)
        for at, expression in enumerate(expressions):
            phrases, _ = _needed(_PIECE.finditer(expression))
            for phrase in phrases:
                self._needing[phrase].append(at)

    def found_in(self, text: str) -> list[int]:
        """The places of the expressions that match, in order."""
        possible = {at for phrase in filter(text.__contains__, self._needing) for at in self._needing[phrase]}
        return [at for at in sorted(possible) if self._compiled(at).search(text)]


def _needed(pieces: Iterator[re.Match[str]]) -> tuple[list[str], bool]:
    """Phrases of which every match of a group has one, and whether the group may be left out. It reads to its end."""
    phrases: list[str] = []
    options, run = [[""]], ""
    is_optional = False
    for found in pieces:
        piece, quantifier = found.groups()
        if piece == ")":
            is_optional = quantifier not in (None, "+")
            break
        if piece != "|" and not quantifier and _LITERAL.fullmatch(piece):
            run += piece[-1]
            continue
        options, run = [*options, [run]], ""
        if piece == "|":
            phrases += _most_telling(options)
            options = [[""]]
        elif piece[0] == "(":
            inner, may_be_absent = _needed(pieces)
            options += [] if may_be_absent or piece[-1] in "=!" else [inner]
    return phrases + _most_telling([*options, [run]]), is_optional


def _most_telling(options: list[list[str]]) -> list[str]:
    return max(options, key=lambda phrases: min(map(len, phrases)))
