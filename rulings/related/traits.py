"""Telling the traits of abilities, cards and questions from their wording."""

import re
from functools import cached_property, lru_cache
from pathlib import Path

from rulings.names.index import short_names
from rulings.records import Card, Face
from rulings.related.patterns import Patterns

TABLES = Path(__file__).with_name("tables")
_REMINDER = re.compile(r" ?\([^)]*\)")
_ITSELF = re.compile(
    r"\bthis (?:creature|artifact|enchantment|land|permanent|spell|card|aura|equipment|vehicle|saga|object)\b"
)


class TraitTable:
    def __init__(self, file_name: str) -> None:
        self._path = TABLES / file_name

    @cached_property
    def rows(self) -> dict[str, str]:
        """Each trait's regular expression."""
        lines = re.sub(r"\n +", "", self._path.read_text(encoding="utf-8")).splitlines()
        return dict(line.split(" ", 1) for line in lines if line and not line.startswith("#"))

    @cached_property
    def _patterns(self) -> tuple[list[str], Patterns]:
        return list(self.rows), Patterns(list(self.rows.values()))

    def within(self, text: str) -> frozenset[str]:
        names, patterns = self._patterns
        return frozenset(names[at] for at in patterns.found_in(text))


ABILITY_TRAITS = TraitTable("ability_traits.txt")
FRAME_TRAITS = TraitTable("frame_traits.txt")
QUESTION_TRAITS = TraitTable("question_traits.txt")


def as_matched(text: str) -> str:
    """Rules text as the table of ability traits expects it."""
    return _ITSELF.sub("~", _REMINDER.sub("", text).lower().replace("’", "'"))


def face_text(face: Face) -> str:
    text = face.oracle_text
    for name in (face.name, *reversed(short_names(face))):
        text = text.replace(name, "~")
    return as_matched(text)


@lru_cache(maxsize=256)
def rules_text(card: Card) -> str:
    return "\n".join(map(face_text, card.faces))


def frame_traits(card: Card) -> frozenset[str]:
    frame = [card.layout, *(f"{face.type_line} {face.mana_cost}" for face in card.faces)]
    return FRAME_TRAITS.within(" ".join(frame).lower())
