"""Set phrases that say just what plainer words do, and are read as those words are."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from rules_core.english.reading.syntax import english
from rules_core.oracle.syntax import Tokens


@cache
def read_as(symbol: str, words: str) -> Any:
    """The likeliest reading of the words. It needs the whole grammar, so it can't be called on import."""
    return english.parse(symbol, Tokens(words))[0].value


def define(symbol: str, plainer: Mapping[str, str], penalty: int = 0) -> None:
    for pattern, words in plainer.items():
        english.rule(symbol, pattern, penalty=penalty)(partial(read_as, symbol, words))


define(
    "Time",
    {
        "(this | that) time [around]": "then",
        "(before | ahead of) (regular | normal) [combat] damage [is dealt]": "after first strike damage",
        "(after | once) (regular | normal) [combat] damage [is dealt | has been dealt]": "after combat damage",
        "(after | once) first-strike damage [is dealt | has been dealt]": "after first strike damage",
        "(after | once) (no blocks | no blockers) [are declared]": "after my opponent does not block",
        "in [a | our | my] (commander | edh) [game] | in a game of (commander | edh)": "if we are playing commander",
        "the turn after that | on the following turn | come next turn": "next turn",
    },
)
define(
    "Core",
    {
        "(become+s | became) free": "cost 0 mana",
    },
)
define(
    "Word",
    {
        "double-striking | double-strike": "double strike",
        "first-striking | first-strike": "first strike",
        "trampling": "trample",
        "lifelinking": "lifelink",
        "deathtouching": "deathtouch",
    },
)
