"""How much card text the core reads, what blocks the rest, and how one card was understood."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, fields
from enum import Enum
from typing import NamedTuple

from rules_core.errors import TooComplex
from rules_core.model.cards import PrintedCard, PrintedFace
from rules_core.model.node import Node
from rules_core.oracle.compiler import compile_card
from rules_core.oracle.lines import own_names, split_lines, tokenize
from rules_core.oracle.syntax import Tokens, oracle

_PHRASE_LENGTH = 3
AMBIGUOUS = "(every word is read, but not with one certain meaning)"


class Blocker(NamedTuple):
    phrase: str  # The words at which reading stops.
    cards: int  # How many cards have no other unread phrase.
    example: str  # The name of one of them.


@dataclass(frozen=True, slots=True)
class Coverage:
    cards: int
    cards_read: int
    lines: int
    lines_read: int
    blockers: tuple[Blocker, ...]  # The worst first.


class Understanding(NamedTuple):
    """One ability of a card, in the core's own notation."""

    face: str
    text: str
    meaning: str


def stopping_point(tokens: Tokens) -> int:
    """The first token that no reading of the line gets past."""
    try:
        chart = oracle.chart(tokens)
        chart.starting("line")
        chart.starting("effects")
    except TooComplex:
        return 0
    return chart.furthest


def unread_lines(face: PrintedFace, unread: Iterable[str]) -> list[Tokens]:
    """The face's lines that are among a card's `unread`, as the grammar takes them."""
    lines = (line for line in split_lines(face.oracle_text) if line.printed.partition("\n")[0] in unread)
    return [tokenize(line.text, own_names(face.name, face.type_line, line.text)) for line in lines]


def blocking_phrase(tokens: Tokens) -> str:
    at = stopping_point(tokens)
    return " ".join(tokens[max(at - 1, 0) : at + _PHRASE_LENGTH - 1]) if at < len(tokens) else AMBIGUOUS


def measure(cards: Iterable[PrintedCard]) -> Coverage:
    total = read = lines = lines_unread = 0
    blocked: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for printed in cards:
        unread = compile_card(printed).unread
        phrases = [blocking_phrase(tokens) for face in printed.faces for tokens in unread_lines(face, unread)]
        total, read = total + 1, read + (not unread)
        lines += sum(len(split_lines(face.oracle_text)) for face in printed.faces)
        lines_unread += len(phrases)
        if len(set(phrases)) == 1:
            blocked[phrases[0]] += 1
            examples.setdefault(phrases[0], printed.name)
    blockers = tuple(Blocker(phrase, count, examples[phrase]) for phrase, count in blocked.most_common())
    return Coverage(total, read, lines, lines - lines_unread, blockers)


def notation(value: object) -> str:
    """A node on one line, without the fields that have their defaults."""
    if isinstance(value, Node):
        shown = [
            notation(held) if field.default is MISSING else f"{field.name}={notation(held)}"
            for field in sorted(fields(value), key=lambda field: bool(field.kw_only))
            if field.compare and (held := getattr(value, field.name)) != field.default
        ]
        return f"{type(value).__name__}({', '.join(shown)})" if shown else type(value).__name__
    if isinstance(value, tuple | frozenset):
        items = list(map(notation, value))
        return f"[{', '.join(items if isinstance(value, tuple) else sorted(items))}]"
    return str(value.value if isinstance(value, Enum) else value)


def understand(printed: PrintedCard) -> list[Understanding]:
    faces = compile_card(printed).faces
    return [Understanding(face.name, each.text, notation(each)) for face in faces for each in face.abilities]
