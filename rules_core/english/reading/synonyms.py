"""Reading a set phrase as the plainer words that say the same.

In both, `<a>` and `<b>` stand for any noun phrase, and `<who>` for a player.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Clause, Person, Phrase, Thing, phrases_in, substituted
from rules_core.english.reading.verbs import inflections
from rules_core.oracle.syntax import Tokens

# Each slot's pattern, the word that stands in for it in the plainer words, and how that word is read.
_SLOTS: dict[str, tuple[str, str, Phrase]] = {
    "a": ("<a:NPs>", "card_98", Thing(98)),
    "b": ("<b:NPs>", "card_99", Thing(99)),
    "who": ("<who:Player>", "player_0", Person("0")),
}
_SLOT = re.compile(rf"<({'|'.join(_SLOTS)})>")
PLAINER: set[tuple[str, str]] = set()  # Every symbol and its plainer words, so that they can all be checked.


@cache
def read_as(symbol: str, words: str) -> Any:
    """The likeliest reading of the words. It needs the whole grammar, so it can't be called on import."""
    return english.parse(symbol, Tokens(_SLOT.sub(lambda slot: _SLOTS[slot[1]][1], words)))[0].value


def _filled(symbol: str, words: str, **phrases: Phrase) -> Any:
    tree = read_as(symbol, words)
    for name, phrase in phrases.items():
        for stand_in in [each for each in phrases_in(tree) if each == _SLOTS[name][2]]:
            tree = substituted(tree, stand_in, phrase)
    return tree


def _with_slots(pattern: str) -> str:
    return _SLOT.sub(lambda slot: _SLOTS[slot[1]][0], pattern)


def same_as(symbol: str, plainer: Mapping[str, str], penalty: int = 0, read: str = "") -> None:
    """Add phrases. The plainer words are the same kind of phrase, unless `read` names another."""
    for pattern, words in plainer.items():
        PLAINER.add((read or symbol, words))
        english.rule(symbol, _with_slots(pattern), penalty=penalty)(partial(_filled, read or symbol, words))


def same_verb(plainer: Mapping[str, str], penalty: int = 0) -> None:
    """Add verb phrases. Alternatives are set off by commas, and the first word of each inflects."""
    for patterns, words in plainer.items():
        PLAINER.add(("VP", words))
        for verb, _, rest in (each.partition(" ") for each in patterns.split(", ")):
            for word, form in inflections(verb):
                build = partial(_inflected, words, form, form == "plain" and word != verb)
                english.rule("Core", f"{word} {_with_slots(rest)}", penalty=penalty)(build)


def _inflected(words: str, form: str, singular: bool, **phrases: Phrase) -> Clause:
    clause: Clause = _filled("VP", words, **phrases)
    return replace(clause, form=form, singular=singular)
