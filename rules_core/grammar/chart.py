"""Parsing one text."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from rules_core.errors import TooComplex
from rules_core.grammar.symbols import Symbol, Trie

if TYPE_CHECKING:
    from rules_core.grammar import Grammar

_LONGEST_REMEMBERED = 7

# A symbol's readings from some token, each with its length, and how many tokens were looked at and got past.
_Found = tuple[list[tuple[int, Any, int]], int, int]


class Reading(NamedTuple):
    end: int
    value: Any
    penalty: int


class Chart:
    """The readings of one text, worked out on demand and remembered."""

    def __init__(self, grammar: "Grammar", tokens: Sequence[str]) -> None:
        self.tokens = tokens
        self.furthest = 0  # No production got past this token: where to look when a text isn't read.
        self._grammar = grammar
        self._padded = [*tokens, ""]
        self._kinds = [*map(grammar.kind_of, tokens), ""]
        self._known: list[dict[Symbol, _Found]] = [{} for _ in self._padded]
        self._work = 0

    def starting(self, symbol: str, at: int = 0) -> list[Reading]:
        """Every reading of `symbol` that begins at token `at`."""
        wanted = self._grammar.symbol(symbol)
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

    def _read(self, symbol: Symbol, at: int) -> _Found:
        tokens, position = self._padded, at
        entry: Any = symbol.remembered.get(tokens[at])
        while type(entry) is dict:
            position += 1
            entry = entry.get(tokens[position])
        found: _Found = entry or self._parse(symbol, at)
        self._known[at][symbol] = found
        if entry is None and found[1] <= _LONGEST_REMEMBERED and self._grammar.room:
            self._grammar.room -= 1
            *path, last = tokens[at : at + found[1]]
            branch = symbol.remembered
            for token in path:
                branch = branch.setdefault(token, {})
            branch[last] = found
        return found

    def _parse(self, symbol: Symbol, at: int) -> _Found:
        tokens, kinds, known = self._padded, self._kinds, self._known
        readings: list[tuple[int, Any, int]] = []
        pending: list[tuple[Trie, int, tuple[Any, ...], int]] = [(symbol.start, at, (), 0)]
        looked_to, furthest = at + 1, at
        most_work = self._grammar.most_work
        read = self._read if self._grammar.remembers else self._parse

        built: dict[int, list[tuple[Any, int]]] = {}  # By where they end.
        for starts, scan, reach in symbol.scanners:
            if tokens[at] and starts(tokens[at]):
                looked_to = max(looked_to, at + reach)
                for value, end in scan(self.tokens, at):
                    furthest = max(furthest, end)
                    built.setdefault(end, []).append((value, 0))
        while pending or built:
            if not pending:  # The shortest phrases are complete, so longer ones can be built on them.
                end = min(built)
                rivals = built.pop(end)
                for value, penalty in rivals if len(rivals) == 1 else self._best(rivals):
                    readings.append((end - at, value, penalty))
                    if symbol.continuation is not None:
                        pending.append((symbol.continuation, end, (value,), penalty))
                continue
            trie, position, values, penalty = pending.pop()
            self._work += 1
            if self._work > most_work:
                raise TooComplex("that sentence can be read in too many ways")
            if trie.buds:
                trie.grow(self._grammar.symbol)
            for build, names, words, own_penalty in trie.complete:
                if (value := build(**dict(zip(names, values)), **words)) is not None:  # noqa: B905
                    built.setdefault(position, []).append((value, penalty + own_penalty))
            if position > furthest:
                furthest = position
            if position >= looked_to and (trie.words or trie.symbols):
                looked_to = position + 1
            if not (token := tokens[position]):
                continue
            if (after := trie.words.get(token)) is not None:
                pending.append((after, position + 1, values, penalty))
            if trie.symbols:
                viable = trie.viable.get(kinds[position])
                for inner, after in trie.symbols_starting(kinds[position]) if viable is None else viable:
                    inner_readings, looked, passed = known[position].get(inner) or read(inner, position)
                    if position + looked > looked_to:
                        looked_to = position + looked
                    if position + passed > furthest:
                        furthest = position + passed
                    for length, value, more in inner_readings:
                        pending.append((after, position + length, (*values, value), penalty + more))
        found = known[at][symbol] = readings, looked_to - at, furthest - at
        return found

    def _best(self, rivals: list[tuple[Any, int]]) -> list[tuple[Any, int]]:
        """The distinct readings of one span, the most preferred first, and no more than the grammar keeps."""
        values: list[Any] = []
        best = []
        for value, penalty in sorted(rivals, key=itemgetter(1)):
            self._work += len(values)
            if value not in values:
                values.append(value)
                best.append((value, penalty))
                if len(best) == self._grammar.keeps:
                    break
        return best
