"""A small all-parses chart parser, shared by the Oracle compiler and the English reader.

A production is a pattern and a function that builds its value, or returns None to refuse. In a pattern:

    word              that token; `draw+s` is "draw" or "draws"
    <symbol>          a phrase, passed as the keyword argument `symbol`; `<name:symbol>` passes it as `name`
    (a | b c)         alternatives; `name=(a | b c)` passes the words that matched
    [a | b]           optional; arguments that are absent keep their defaults

There is no wildcard, so a text is parsed only if every token is accounted for. A symbol may begin with itself, but
not through another symbol.
"""

from collections.abc import Callable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from rules_core.errors import TooComplex
from rules_core.grammar import patterns
from rules_core.grammar.chart import Chart, Reading
from rules_core.grammar.symbols import Production, Scan, Scanner, Symbol

__all__ = ["MAX_TOKENS", "Builder", "Chart", "Grammar", "Reading"]

Builder = TypeVar("Builder", bound=Callable[..., Any])

MAX_TOKENS = 220
_MAX_REMEMBERED_PHRASES = 30_000
_UNBOUNDED = 2 * MAX_TOKENS


class Grammar:
    """Productions by symbol. A grammar with a `parent` has all of the parent's productions as well.

    With `remembers`, short phrases are parsed once for all texts, so productions must be pure and values immutable.
    With `keeps`, only that many of the best readings of any phrase are kept, which bounds the work on a long text.
    A text that takes more than `most_work` steps is refused.
    """

    def __init__(
        self,
        parent: "Grammar | None" = None,
        remembers: bool = False,
        keeps: int | None = None,
        most_work: int = 60_000,
    ) -> None:
        self.remembers, self.keeps, self.most_work = remembers, keeps, most_work
        self.room = _MAX_REMEMBERED_PHRASES if remembers else 0  # How many more phrases it may remember.
        self._parent = parent
        self._rules: dict[str, list[tuple[str, Callable[..., Any], int]]] = {}
        self._scanners: dict[str, list[Scanner]] = {}
        self._symbols: dict[str, Symbol] = {}

    def kind_of(self, token: str) -> str:
        """A token that begins just the same phrases, so that what is learnt about one serves for all of its kind."""
        return token

    def rule(self, symbol: str, *patterns: str, penalty: int = 0) -> Callable[[Builder], Builder]:
        """Add a production. Of two readings of one text, the one with the lower total penalty is preferred."""

        def register(build: Builder) -> Builder:
            self._rules.setdefault(symbol, []).extend((pattern, build, penalty) for pattern in patterns)
            self._symbols.clear()
            return build

        return register

    def phrases(self, symbol: str, values: Mapping[str, object], penalty: int = 0) -> None:
        """Add patterns that each have a fixed value."""
        for pattern, value in values.items():
            self.rule(symbol, pattern, penalty=penalty)(lambda value=value: value)

    def scanner(self, symbol: str, starts: Callable[[str], object], scan: Scan, reach: int = _UNBOUNDED) -> None:
        """Add a production in code: `scan(tokens, at)` gives (value, end) pairs, where `starts(token)` is true.

        Give `reach` if the result depends on nothing but that many tokens from `at`.
        """
        self._scanners.setdefault(symbol, []).append(Scanner(starts, scan, reach))
        self._symbols.clear()

    def token(self, symbol: str, convert: Callable[[str], object]) -> None:
        """Add a one-token production, whose value is `convert(token)` unless that is None."""
        self.scanner(symbol, lambda t: convert(t) is not None, lambda tokens, at: ((convert(tokens[at]), at + 1),), 1)

    def prepare(self) -> None:
        """Grow every trie now, rather than when a text first leads there."""
        symbols = [self.symbol(name) for name in self._defined()]
        pending = [trie for symbol in symbols for trie in (symbol.start, symbol.continuation) if trie]
        while pending:
            trie = pending.pop()
            if trie.buds:
                trie.grow(self.symbol)
            pending += [*trie.words.values(), *trie.symbols.values()]

    def undefined(self) -> set[str]:
        """The symbols that some pattern uses and nothing defines."""
        self.prepare()
        return set(self._symbols).difference(self._defined())

    def cycle(self) -> list[str]:
        """Symbols that begin with one another, which the parser can't handle. Empty if there are none."""
        self.prepare()
        graph = {name: [inner.name for inner in symbol.start.symbols] for name, symbol in self._symbols.items()}
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            return list(reversed(error.args[1]))
        return []

    def chart(self, tokens: Sequence[str]) -> Chart:
        if len(tokens) > MAX_TOKENS:
            raise TooComplex("that is too long a sentence to read")
        return Chart(self, tokens)

    def parse(self, symbol: str, tokens: Sequence[str]) -> list[Reading]:
        """Every distinct reading of all of `tokens` as `symbol`, the most preferred first."""
        return self.chart(tokens).whole(symbol)

    def symbol(self, name: str) -> Symbol:
        if (symbol := self._symbols.get(name)) is None:
            symbol = self._symbols[name] = Symbol(name)
            for grammar in self._lineage():
                symbol.scanners += grammar._scanners.get(name, ())
                for pattern, build, penalty in grammar._rules.get(name, ()):
                    symbol.start.buds.append((patterns.read(pattern), Production(build, (), {}, penalty)))
            symbol.start.grow(self.symbol, start_of=symbol)
        return symbol

    def _defined(self) -> list[str]:
        return [name for grammar in self._lineage() for name in (*grammar._rules, *grammar._scanners)]

    def _lineage(self) -> list["Grammar"]:
        return [*self._parent._lineage(), self] if self._parent else [self]
