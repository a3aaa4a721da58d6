"""Abilities in quotation marks, which are read and bound by themselves."""

from collections.abc import Iterator, Sequence

from rules_core.model.abilities import Ability
from rules_core.oracle import compiler
from rules_core.oracle.lines import GRANTER, tokenize
from rules_core.oracle.syntax import Tokens, oracle


def _quoted(tokens: Sequence[str], at: int) -> Iterator[tuple[tuple[Ability, ...], int]]:
    if not isinstance(tokens, Tokens) or tokens[:at].count('"') % 2 or '"' not in tokens[at + 2 :]:
        return
    end = tokens.index('"', at + 2)
    if GRANTER in tokens[at:end]:
        return
    text = tokens.written(at + 1, end).rstrip(",.")
    for whole in (f"{text}.", text):  # A keyword has no full stop.
        if (abilities := compiler.read_abilities(tokenize(whole), whole)) is not None:
            yield abilities, end + 1
            return


oracle.scanner("quoted", lambda token: token == '"', _quoted)
