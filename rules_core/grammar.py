"""A small all-parses chart parser, shared by the Oracle compiler and the English reader.

A production is a pattern and a function that builds its value, or returns None to refuse. In a pattern:

    word              that token; `draw+s` is "draw" or "draws"
    <symbol>          a phrase, passed as the keyword argument `symbol`; `<name:symbol>` passes it as `name`
    (a | b c)         alternatives; `name=(a | b c)` passes the words that matched
    [a | b]           optional; arguments that are absent keep their defaults

There is no wildcard, so a text is parsed only if every token is accounted for. A symbol may begin with itself, but
not through another symbol.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import Any, NamedTuple, TypeVar

from rules_core.errors import TooComplex

Builder = TypeVar("Builder", bound=Callable[..., Any])
Scan = Callable[[Sequence[str], int], Iterable[tuple[Any, int]]]

MAX_TOKENS = 220
MAX_WORK = 60_000
_MAX_REMEMBERED_TOKENS = 4096
_MAX_REMEMBERED_PHRASES = 30_000
_LONGEST_REMEMBERED = 7
_UNBOUNDED = 2 * MAX_TOKENS
_PATTERN_PART = re.compile(r"<[\w:]+>|\w+=\(|[()\[\]|]|[^\s()\[\]|]+")
_INFLECTED = re.compile(r"([a-z]+)\+([a-z]+)")


class _Slot(NamedTuple):
    name: str
    symbol: str


class _Words(NamedTuple):
    name: str
    text: str


_Item = str | _Slot | _Words


class _Production(NamedTuple):
    build: Callable[..., Any]
    names: tuple[str, ...]
    words: dict[str, str]
    penalty: int


class Reading(NamedTuple):
    end: int
    value: Any
    penalty: int


class _Scanner(NamedTuple):
    starts: Callable[[str], object]
    scan: Scan
    reach: int


# A symbol's readings from some token, each with its length, and how many tokens were looked at and got past.
_Found = tuple[list[tuple[int, Any, int]], int, int]


@dataclass(slots=True, eq=False)
class _Trie:
    words: dict[str, "_Trie"] = field(default_factory=dict)
    symbols: dict["_Symbol", "_Trie"] = field(default_factory=dict)
    complete: list[_Production] = field(default_factory=list)
    viable: dict[str, list[tuple["_Symbol", "_Trie"]]] = field(default_factory=dict)

    def symbols_starting(self, token: str) -> list[tuple["_Symbol", "_Trie"]]:
        found = [(symbol, rest) for symbol, rest in self.symbols.items() if symbol.can_start(token)]
        if len(self.viable) < _MAX_REMEMBERED_TOKENS:
            self.viable[token] = found
        return found


@dataclass(slots=True, eq=False)
class _Symbol:
    name: str
    start: _Trie = field(default_factory=_Trie)
    continuation: _Trie | None = None  # What follows the symbol in its left-recursive productions.
    scanners: list[_Scanner] = field(default_factory=list)
    # What was read from each short run of tokens: a dict by token, nested until a _Found says that no more matter.
    remembered: dict[str, Any] = field(default_factory=dict)

    def can_start(self, token: str) -> bool:
        if token in self.start.words or any(starts(token) for starts, _, _ in self.scanners):
            return True
        viable = self.start.viable.get(token)
        return bool(self.start.symbols_starting(token) if viable is None else viable)


def _alternatives(parts: Iterator[str]) -> list[tuple[_Item, ...]]:
    """Every flat sequence that the pattern stands for, up to its closing bracket."""
    finished: list[tuple[_Item, ...]] = []
    pieces: list[list[tuple[_Item, ...]]] = []
    for part in parts:
        if part in (")", "]"):
            break
        if part == "|":
            finished += [sum(chosen, ()) for chosen in product(*pieces)]
            pieces = []
        elif part == "(":
            pieces.append(_alternatives(parts))
        elif part == "[":
            pieces.append([(), *_alternatives(parts)])
        elif part.endswith("=("):
            pieces.append([(*o, _Words(part[:-2], " ".join(map(str, o)))) for o in _alternatives(parts)])
        elif part[0] == "<":
            name, _, symbol = part[1:-1].partition(":")
            pieces.append([(_Slot(name, symbol or name),)])
        elif inflected := _INFLECTED.fullmatch(part):
            pieces.append([(inflected[1],), (inflected[1] + inflected[2],)])
        else:
            pieces.append([(part,)])
    return finished + [sum(chosen, ()) for chosen in product(*pieces)]


class Grammar:
    """Productions by symbol. A grammar with a `parent` has all of the parent's productions as well.

    With `remembers`, short phrases are parsed once for all texts, so productions must be pure and values immutable.
    """

    def __init__(self, parent: "Grammar | None" = None, remembers: bool = False) -> None:
        self._room = _MAX_REMEMBERED_PHRASES if remembers else 0
        self._parent = parent
        self._rules: dict[str, list[tuple[str, Callable[..., Any], int]]] = {}
        self._scanners: dict[str, list[_Scanner]] = {}
        self._symbols: dict[str, _Symbol] = {}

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
        self._scanners.setdefault(symbol, []).append(_Scanner(starts, scan, reach))
        self._symbols.clear()

    def token(self, symbol: str, convert: Callable[[str], object]) -> None:
        """Add a one-token production, whose value is `convert(token)` unless that is None."""
        self.scanner(symbol, lambda t: convert(t) is not None, lambda tokens, at: ((convert(tokens[at]), at + 1),), 1)

    def prepare(self) -> None:
        """Build every symbol now, rather than when it is first used."""
        for name in self._defined():
            self._symbol(name)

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

    def chart(self, tokens: Sequence[str]) -> "Chart":
        if len(tokens) > MAX_TOKENS:
            raise TooComplex("that is too long a sentence to read")
        return Chart(self, tokens)

    def parse(self, symbol: str, tokens: Sequence[str]) -> list[Reading]:
        """Every distinct reading of all of `tokens` as `symbol`, the most preferred first."""
        return self.chart(tokens).whole(symbol)

    def _defined(self) -> list[str]:
        return [name for grammar in self._lineage() for name in (*grammar._rules, *grammar._scanners)]

    def _lineage(self) -> list["Grammar"]:
        return [*self._parent._lineage(), self] if self._parent else [self]

    def _symbol(self, name: str) -> _Symbol:
        if (symbol := self._symbols.get(name)) is None:
            symbol = self._symbols[name] = _Symbol(name)
            for grammar in self._lineage():
                symbol.scanners += grammar._scanners.get(name, ())
                for pattern, build, penalty in grammar._rules.get(name, ()):
                    for items in _alternatives(iter(_PATTERN_PART.findall(pattern))):
                        self._insert(symbol, items, build, penalty)
        return symbol

    def _insert(self, symbol: _Symbol, items: tuple[_Item, ...], build: Callable[..., Any], penalty: int) -> None:
        trie = symbol.start
        for item in items:
            if isinstance(item, str):
                trie = trie.words.get(item) or trie.words.setdefault(item, _Trie())
            elif isinstance(item, _Slot) and trie is symbol.start and item.symbol == symbol.name:
                trie = symbol.continuation = symbol.continuation or _Trie()
            elif isinstance(item, _Slot):
                inner = self._symbol(item.symbol)
                trie = trie.symbols.get(inner) or trie.symbols.setdefault(inner, _Trie())
        if trie is not symbol.start and trie is not symbol.continuation:  # A phrase always takes up a token.
            names = tuple(item.name for item in items if isinstance(item, _Slot))
            words = {item.name: item.text for item in items if isinstance(item, _Words)}
            trie.complete.append(_Production(build, names, words, penalty))


class Chart:
    """The readings of one text, worked out on demand and remembered."""

    def __init__(self, grammar: Grammar, tokens: Sequence[str]) -> None:
        self.tokens = tokens
        self.furthest = 0  # No production got past this token: where to look when a text isn't read.
        self._grammar = grammar
        self._padded = [*tokens, ""]
        self._known: list[dict[_Symbol, _Found]] = [{} for _ in self._padded]
        self._work = 0

    def starting(self, symbol: str, at: int = 0) -> list[Reading]:
        """Every reading of `symbol` that begins at token `at`."""
        wanted = self._grammar._symbol(symbol)
        try:
            readings, _, passed = self._known[at].get(wanted) or self._read(wanted, at)
        except RecursionError:
            raise TooComplex("that sentence has too many phrases inside one another") from None
        self.furthest = max(self.furthest, at + passed)
        return [Reading(at + length, value, penalty) for length, value, penalty in readings]

    def whole(self, symbol: str, at: int = 0, end: int | None = None) -> list[Reading]:
        """Every reading of `symbol` that spans exactly the tokens from `at` to `end`, the most preferred first."""
        end = len(self.tokens) if end is None else end
        return sorted((r for r in self.starting(symbol, at) if r.end == end), key=lambda reading: reading.penalty)

    def _read(self, symbol: _Symbol, at: int) -> _Found:
        tokens, position = self._padded, at
        entry: Any = symbol.remembered.get(tokens[at])
        while type(entry) is dict:
            position += 1
            entry = entry.get(tokens[position])
        found: _Found = entry or self._parse(symbol, at)
        self._known[at][symbol] = found
        if entry is None and found[1] <= _LONGEST_REMEMBERED and self._grammar._room:
            self._grammar._room -= 1
            *path, last = tokens[at : at + found[1]]
            branch = symbol.remembered
            for token in path:
                branch = branch.setdefault(token, {})
            branch[last] = found
        return found

    def _parse(self, symbol: _Symbol, at: int) -> _Found:
        tokens, known = self._padded, self._known
        readings: list[tuple[int, Any, int]] = []
        pending: list[tuple[_Trie, int, tuple[Any, ...], int]] = [(symbol.start, at, (), 0)]
        looked_to, furthest = at + 1, at

        def keep(end: int, value: object, penalty: int) -> None:
            length = end - at
            for index, other in enumerate(readings):
                if other[0] == length and other[1] == value:
                    if other[2] <= penalty:
                        return
                    del readings[index]
                    break
            self._work += len(readings)
            readings.append((length, value, penalty))
            if symbol.continuation is not None:
                pending.append((symbol.continuation, end, (value,), penalty))

        for starts, scan, reach in symbol.scanners:
            if tokens[at] and starts(tokens[at]):
                looked_to = max(looked_to, at + reach)
                for value, end in scan(self.tokens, at):
                    furthest = max(furthest, end)
                    keep(end, value, 0)
        while pending:
            trie, position, values, penalty = pending.pop()
            self._work += 1
            if self._work > MAX_WORK:
                raise TooComplex("that sentence can be read in too many ways")
            for build, names, words, own_penalty in trie.complete:
                if (value := build(**dict(zip(names, values)), **words)) is not None:  # noqa: B905
                    keep(position, value, penalty + own_penalty)
            if position > furthest:
                furthest = position
            if position >= looked_to and (trie.words or trie.symbols):
                looked_to = position + 1
            if not (token := tokens[position]):
                continue
            if (after := trie.words.get(token)) is not None:
                pending.append((after, position + 1, values, penalty))
            if trie.symbols:
                viable = trie.viable.get(token)
                for inner, after in trie.symbols_starting(token) if viable is None else viable:
                    inner_readings, looked, passed = known[position].get(inner) or self._read(inner, position)
                    if position + looked > looked_to:
                        looked_to = position + looked
                    if position + passed > furthest:
                        furthest = position + passed
                    for length, value, more in inner_readings:
                        pending.append((after, position + length, (*values, value), penalty + more))
        return readings, looked_to - at, furthest - at
