"""Mana costs (107.4, 202)."""

import re
from functools import lru_cache

from rules_core.model.node import Cost, node
from rules_core.model.terms import COLORS


@node
class ManaCost(Cost):
    """Generic mana, and every other symbol without its braces: "G", "X", "W/U", "2/B", "R/P", "C", "S"."""

    generic: int = 0
    symbols: tuple[str, ...] = ()

    def value(self, x: int = 0) -> int:
        """The mana value (202.3)."""
        return self.generic + sum(x if s in "XYZ" else 2 if s.startswith("2/") else 1 for s in self.symbols)

    @property
    def colors(self) -> frozenset[str]:
        return frozenset(part for symbol in self.symbols for part in symbol.split("/") if part in COLORS)

    def __add__(self, other: "ManaCost") -> "ManaCost":
        return ManaCost(self.generic + other.generic, self.symbols + other.symbols)

    def __str__(self) -> str:
        variable = [symbol for symbol in self.symbols if symbol == "X"]
        generic = [str(self.generic)] if self.generic or not self.symbols else []
        return "".join(f"{{{part}}}" for part in (*variable, *generic, *(s for s in self.symbols if s != "X")))


@lru_cache(maxsize=4096)
def parse_mana_cost(text: str) -> ManaCost | None:
    """The cost written as "{2}{G}". None where there is no mana cost, which differs from {0} (202.1b)."""
    symbols = re.findall(r"\{([^{}]+)\}", text.upper())
    if not symbols:
        return None
    return ManaCost(sum(int(s) for s in symbols if s.isdecimal()), tuple(s for s in symbols if not s.isdecimal()))
