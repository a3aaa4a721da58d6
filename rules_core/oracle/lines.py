"""Preparing Oracle text for the grammar: lines, reminder text, ability words and self-references."""

import re
from typing import NamedTuple

from rules_core.model.type_words import CARD_TYPES, SUBTYPES
from rules_core.oracle.syntax import Tokens, plain

SELF = "~"
GRANTER = "~~"  # The card's name inside quotation marks, where it isn't the object that has the ability (201.5a).

_REMINDER = re.compile(r" ?\([^()]*(?:\([^()]*\)[^()]*)*\)")
_CONTINUES = re.compile(r"•|\+ \{|(\{P\})+ —")
_DIE_RESULT = re.compile(r"\d+(?:[—–-]\d+|\+| or less)? \|")
_LABEL = re.compile(r"^(• |[IVX, ]+ — |\d+[—\d+]* \| |)([^—•{}:|\n]+?) — (?=\S)", re.MULTILINE)
_RULES_LABEL = re.compile(r"[IVX, ]+|Boast|Companion|Exhaust|Forecast|Max speed|Power-up|Prize|Solved|To solve|Visit|∞")
_TWO_WORD_LABELS = re.compile(  # The ability words of 207.2c that aren't in title case.
    r"Council's dilemma|Fateful hour|Fathomless descent|Join forces|Pack tactics|Secret council|Spell mastery"
    r"|Tempting offer|Will of the council"
)
_MINOR_WORDS = (
    "a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "is", "of", "on", "or", "the", "to", "with",
)  # fmt: skip
_TYPE_NAMES = frozenset(name.lower() for names in (CARD_TYPES, *SUBTYPES.values()) for name in names)
_SELF_NOUNS = _TYPE_NAMES | {"card", "spell", "permanent", "token", "emblem"}


class Line(NamedTuple):
    """One ability's text. The modes of a modal ability are part of its line."""

    text: str
    printed: str  # With its reminder text.


def split_lines(oracle_text: str) -> list[Line]:
    lines: list[Line] = []
    for printed in oracle_text.splitlines():
        if not (text := _REMINDER.sub("", printed).strip()):
            continue
        if lines and (_CONTINUES.match(text) or (_DIE_RESULT.match(text) and "roll" in lines[-1].text.lower())):
            lines[-1] = Line(f"{lines[-1].text}\n{text}", f"{lines[-1].printed}\n{printed}")
        else:
            lines.append(Line(text, printed))
    return lines


def _without_label(match: re.Match[str]) -> str:
    """Ability words and flavour words have no rules meaning (207.2c, 207.2d)."""
    label = match[2]
    titled = all(word in _MINOR_WORDS or not word[0].islower() for word in label.split())
    meaningless = (titled or _TWO_WORD_LABELS.fullmatch(label)) and not _RULES_LABEL.fullmatch(label)
    return match[1] if meaningless else match[0]


def own_names(name: str, type_line: str, text: str) -> tuple[str, ...]:
    """The ways in which `text` names its card, longest first. A legend may go by a short name (201.5c)."""
    name, text = plain(name).removeprefix("A-"), plain(text)
    names = [name]
    if "Legendary" in type_line or "," in name:
        words = name.partition(",")[0].split()
        starts = [words[:count] for count in range(len(words), 0, -1)]
        names += [" ".join(start) for start in starts if start[-1].lower() not in _MINOR_WORDS]
    short = (each for each in names[1:] if each.lower() not in _TYPE_NAMES or each in SUBTYPES["Planeswalker"])
    return tuple(each for each in dict.fromkeys((name, *short)) if each and each in text)


def tokenize(text: str, names: tuple[str, ...] = (), quoted: bool = False) -> Tokens:
    """The line as the grammar takes it."""
    tokens = Tokens(_LABEL.sub(_without_label, plain(text)) if " — " in text else text)
    spellings = [Tokens(name).raw for name in names]
    first_words = {spelling[0] for spelling in spellings if spelling}
    at = 0
    while at < len(tokens):
        if tokens[at] == '"':
            quoted = not quoted
        elif tokens[at] == "this" and at + 1 < len(tokens) and tokens[at + 1] in _SELF_NOUNS:
            tokens.merge(at, at + 2, SELF)
        elif tokens.raw[at] in first_words and (
            length := next((len(s) for s in spellings if tokens.raw[at : at + len(s)] == s), 0)
        ):
            if _is_self_reference(tokens, at, at + length):
                tokens.merge(at, at + length, GRANTER if quoted else SELF)
            else:
                at += length - 1
        at += 1
    if tokens[-2:] == [".", '"'] or tokens[-3:] == [
        ".",
        "'",
        '"',
    ]:  # The full stop inside the quotation ends the sentence too.
        tokens.close_sentence()
    return tokens


def _is_self_reference(tokens: Tokens, start: int, end: int) -> bool:
    """A name can also be a name to look for, part of a longer name, a subtype, or the card's own verb or keyword."""
    before, after = tokens[start - 1] if start else "", tokens.raw[end] if end < len(tokens) else ""
    is_aimed_at = list(tokens[max(start - 2, 0) : start]) == ["that", "target"]
    if (before in ("named", "a", "an", "target", "each", "another") and not is_aimed_at) or after[:1].isupper():
        return False
    if end - start > 1:
        return True
    opens_sentence = before in ("", ".", "•", ":")
    return not (opens_sentence and (after in ("", "target", "all", "a", "the", "—") or after[0] in "{0123456789"))
