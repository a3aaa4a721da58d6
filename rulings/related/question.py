"""A question as far as it can be made out without parsing it: what is asked, and the part that each card plays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rulings.names.usage import BASIC_LANDS
from rulings.records import Card, Mention

Role = Literal["cast", "activated", "standing", "other"]
_MOST_CARDS = 10
_LONGEST = 1200  # of a longer text, the end is where the question is
_ARTICLE = r"(?:(?:an?|the|my|their|his|her|own|another|second|two|three|\d|\w+'s|(?:un)?tapped|kicked|both) )*$"
_BEFORE: dict[Role, re.Pattern[str]] = {
    "cast": re.compile(rf"\b(?:(?:cast|play|drop|kick|counter)(?:s|ed|ing)?|resolves?|responds? with) {_ARTICLE}"),
    "activated": re.compile(rf"\b(?:(?:activat|us|cycl)(?:e|es|ed|ing)|taps?|cracks?|ability (?:of|on)) {_ARTICLE}"),
    "standing": re.compile(rf"\b(?:controls?|have|has|got) {_ARTICLE}"),
}
_LISTED = re.compile(rf"(?:,|,? and|,? as well as) {_ARTICLE}")
_SENTENCE = re.compile(r"[^.?!]+[.?!]*")
_LOOK_BACK = 60  # characters


@dataclass(slots=True)
class Part:
    """What a question does with one card. `faces` are those that it names."""

    card: Card
    roles: set[Role] = field(default_factory=set)
    faces: set[int] = field(default_factory=set)
    is_asked_about: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    """`text` is in lower case, with "~" for each card. `asked` is those of its sentences that ask something."""

    text: str
    asked: str
    parts: tuple[Part, ...]

    @property
    def cards(self) -> list[Card]:
        return [part.card for part in self.parts]


def read_question(typed: str, mentions: Sequence[Mention]) -> Question:
    text, places = _without_names(typed, mentions)
    sentences = [found for found in _SENTENCE.finditer(text) if found.end() > len(text) - _LONGEST]
    asking = [found for found in sentences if "?" in found[0]] or sentences[-1:]
    parts: dict[Card, Part] = {}
    role: Role = "other"
    previous = -1
    for place, mention in zip(places, mentions, strict=True):
        if not _LISTED.fullmatch(text, previous + 1, place):
            before = text[max(0, place - _LOOK_BACK) : place]
            role = next((each for each, pattern in _BEFORE.items() if pattern.search(before)), "other")
        previous = place
        if len(mention.matches) == 1:
            [match] = mention.matches
            part = parts.setdefault(match.card, Part(match.card))
            part.roles.add(role)
            part.faces.add(match.face)
            part.is_asked_about |= any(found.start() <= place < found.end() for found in asking)
    asked = "".join(found[0] for found in asking).strip()
    return Question(text[-_LONGEST:], asked[-_LONGEST:], tuple(parts.values())[:_MOST_CARDS])


def _without_names(typed: str, mentions: Sequence[Mention]) -> tuple[str, list[int]]:
    """The text, and where in it each mention now starts."""
    text, places, done = "", [], 0
    for mention in mentions:
        text += typed[done : mention.start].lower()
        places.append(len(text))
        # "Two Forests" are just lands, where two of any other card are likely to be the point.
        text += "land" if any(match.face_name.lower() in BASIC_LANDS for match in mention.matches) else "~"
        done = mention.end
    return (text + typed[done:].lower()).replace("’", "'"), places
