"""The grammar of questions. It has all of Oracle's symbols; its own are capitalised."""

import re
from collections.abc import Callable

from rules_core.grammar import Builder, Grammar
from rules_core.oracle.syntax import oracle

MAX_READINGS = 8

_WORD = re.compile(r"(?<![<:\w])([a-z][a-z-]*)(?:\+([a-z]+))?(?![\w:>=])")


class _English(Grammar):
    """Keeps its vocabulary, so that any other capitalised word can be taken for a player's name."""

    def __init__(self) -> None:
        super().__init__(parent=oracle, keeps=MAX_READINGS)
        self.vocabulary: set[str] = set()

    def kind_of(self, token: str) -> str:
        kind, numbered, number = token.partition("_")
        return f"{kind}_0" if numbered and number.isalnum() and kind in ("player", "card", "cards", "quote") else token

    def rule(self, symbol: str, *patterns: str, penalty: int = 0) -> Callable[[Builder], Builder]:
        for stem, ending in _WORD.findall(" ".join(patterns)):
            self.vocabulary |= {stem, stem + ending}
        return super().rule(symbol, *patterns, penalty=penalty)


english = _English()
