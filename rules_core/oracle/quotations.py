"""Abilities in quotation marks, which are read and bound by themselves."""

import re
from collections.abc import Iterator, Sequence

from rules_core.model.abilities import Ability
from rules_core.oracle import compiler
from rules_core.oracle.lines import GRANTER, tokenize
from rules_core.oracle.syntax import Tokens, oracle

_INNER_QUOTE = re.compile(r"(?<= )'(?=[A-Z{])|(?<=[.,])'")


def _quoted(tokens: Sequence[str], at: int) -> Iterator[tuple[tuple[Ability, ...], int]]:
    if not isinstance(tokens, Tokens) or tokens[:at].count('"') % 2 or '"' not in tokens[at + 2 :]:
        return
    end = tokens.index('"', at + 2)
    names = tuple({tokens.raw[each]: None for each in range(at, end) if tokens[each] == GRANTER})
    text = _INNER_QUOTE.sub('"', tokens.written(at + 1, end)).rstrip(",.")
    for whole in (text,) if text.endswith('"') else (f"{text}.", text):  # A keyword has no full stop.
        if (abilities := compiler.read_abilities(tokenize(whole, names, quoted=True), whole)) is not None:
            yield abilities, end + 1
            return


oracle.scanner("quoted", lambda token: token == '"', _quoted)
