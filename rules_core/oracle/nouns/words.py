"""Single words: numbers, colours, types, counters, zones and names."""

import re
from collections.abc import Iterator, Sequence

from rules_core.model.amounts import X
from rules_core.model.terms import COLOR_NAMES, COLORS, Zone
from rules_core.model.type_words import CARD_TYPES, SUBTYPES, SUPERTYPES, plural
from rules_core.oracle.syntax import Tokens, oracle

_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_NUMBERS = {word: value for value, word in enumerate(_NUMBER_WORDS)}
_NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "ninety-nine": 99}
_NUMERAL = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2}")
_SIZE_COUNTER = re.compile(r"[+-][0-9]/[+-][0-9]")
_NOT_COUNTER_KINDS = frozenset((
    "a", "additional", "all", "an", "and", "another", "any", "each", "fewer", "its", "many", "may", "more", "most",
    "much", "no", "of", "or", "other", "that", "the", "their", "then", "these", "those", "to", "with", "x", "you",
    *_NUMBERS,
))  # fmt: skip
_JOINS_A_NAME = frozenset(("of", "the", "'s", "'", "to", "in", "from", "for"))

TYPE_NAMES = {name.lower(): name for names in (SUPERTYPES, CARD_TYPES, *SUBTYPES.values()) for name in sorted(names)}
PLURAL_TYPE_NAMES = {plural(name).lower(): name for name in TYPE_NAMES.values() if name not in SUPERTYPES}
COLOR_WORDS = {COLOR_NAMES[color]: color for color in COLORS}


def _cardinal(token: str) -> int | None:
    return int(token.replace(",", "")) if _NUMERAL.fullmatch(token) else _NUMBERS.get(token)


oracle.token("cardinal", _cardinal)
oracle.phrases("cardinal", {"x": X(), "one hundred": 100})
oracle.token("number", _cardinal)
oracle.phrases("number", {"(a | an | a single)": 1, "x": X()})
oracle.token("color", COLOR_WORDS.get)
oracle.token("type_word", TYPE_NAMES.get)
oracle.phrases("type_word", {"time lord": "Time Lord", "urza 's": "Urza's"})
oracle.token("plural_type_word", PLURAL_TYPE_NAMES.get)
oracle.phrases(
    "zone",
    {
        "hand+s": Zone.HAND,
        "graveyard+s": Zone.GRAVEYARD,
        "(library | libraries)": Zone.LIBRARY,
    },
)


def _counter_kind(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int]]:
    """Any word names a kind of counter (122.1), so it counts as one only where "counter" follows."""
    word, following = tokens[at], list(tokens[at + 1 : at + 2])
    if word in ("first", "double") and following == ["strike"]:
        yield f"{word} strike", at + 2
    elif _SIZE_COUNTER.fullmatch(word) or following in (["counter"], ["counters"]):
        yield word, at + 1


oracle.scanner(
    "counter_kind",
    lambda token: _SIZE_COUNTER.fullmatch(token) or (token.isalpha() and token not in _NOT_COUNTER_KINDS),
    _counter_kind,
    reach=2,
)


def _card_name(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int]]:
    """The longest run of capitalised words, with the small words and commas between them."""
    if not isinstance(tokens, Tokens):
        return
    end = at
    for position in range(at, len(tokens)):
        if tokens.raw[position][0].isupper():
            end = position + 1
        elif position == at or not (tokens[position] in _JOINS_A_NAME or tokens[position] == ","):
            break
    if end > at:
        yield tokens.written(at, end), end


oracle.scanner("card_name", lambda token: token[0].isalpha(), _card_name)
