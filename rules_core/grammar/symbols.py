"""A symbol's productions, merged into a trie. It grows only where some text leads, which keeps start-up short."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules_core.grammar.patterns import Matched, Pattern, Slot

Scan = Callable[[Sequence[str], int], Iterable[tuple[Any, int]]]

_MAX_REMEMBERED_TOKENS = 120_000  # In all the tries together.
_remembering: list["Trie"] = []  # A trie is here once for each token that it remembers.


class Production(NamedTuple):
    build: Callable[..., Any]
    names: tuple[str, ...]
    words: dict[str, str]
    penalty: int


class Scanner(NamedTuple):
    starts: Callable[[str], object]
    scan: Scan
    reach: int


@dataclass(slots=True, eq=False)
class Trie:
    """The first three fields are empty until it has grown."""

    words: dict[str, "Trie"] = field(default_factory=dict)
    symbols: dict["Symbol", "Trie"] = field(default_factory=dict)
    complete: list[Production] = field(default_factory=list)
    viable: dict[str, tuple[tuple["Symbol", "Trie"], ...]] = field(default_factory=dict)
    buds: list[tuple[Pattern, Production]] = field(default_factory=list)  # What is left of each pattern that gets here.

    def grow(self, find: Callable[[str], "Symbol"], start_of: "Symbol | None" = None) -> None:
        """Pass each bud on by its next word or phrase."""
        words: dict[str, Trie] = {}
        symbols: dict[Symbol, Trie] = {}
        complete = []
        if not (pending := self.buds[::-1]):
            return
        while pending:
            pattern, production = pending.pop()
            if not pattern:
                complete.append(production)
                continue
            first, rest = pattern[0], pattern[1:]
            build, names, matched, penalty = production
            if isinstance(first, str):
                (words.get(first) or words.setdefault(first, Trie())).buds.append((rest, production))
            elif isinstance(first, Slot):
                inner = find(first.symbol)
                after = symbols.get(inner) or symbols.setdefault(inner, Trie())
                after.buds.append((rest, Production(build, (*names, first.name), matched, penalty)))
            elif isinstance(first, Matched):
                pending.append((rest, Production(build, names, matched | {first.name: first.text}, penalty)))
            else:
                pending += [(option + rest, production) for option in reversed(first)]
        if start_of is not None:
            start_of.continuation = symbols.pop(start_of, None)
            complete = []  # A phrase always takes up a token.
            if start_of.continuation is not None:
                start_of.continuation.grow(find)
                start_of.continuation.complete = []
        self.words, self.symbols, self.complete, self.buds = words, symbols, complete, []

    def symbols_starting(self, token: str) -> tuple[tuple["Symbol", "Trie"], ...]:
        found = tuple([(symbol, rest) for symbol, rest in self.symbols.items() if symbol.can_start(token)])
        if len(_remembering) >= _MAX_REMEMBERED_TOKENS:
            while _remembering:
                _remembering.pop().viable.clear()
        _remembering.append(self)
        self.viable[token] = found
        return found


@dataclass(slots=True, eq=False)
class Symbol:
    name: str
    start: Trie = field(default_factory=Trie)
    continuation: Trie | None = None  # What follows the symbol in its left-recursive productions.
    scanners: list[Scanner] = field(default_factory=list)
    # What was read from each short run of tokens: a dict by token, nested until a result says that no more matter.
    remembered: dict[str, Any] = field(default_factory=dict)

    def can_start(self, token: str) -> bool:
        if token in self.start.words or any(starts(token) for starts, _, _ in self.scanners):
            return True
        viable = self.start.viable.get(token)
        return bool(self.start.symbols_starting(token) if viable is None else viable)
