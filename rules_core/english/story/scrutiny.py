"""What the named cards look for in other objects and in players, read from their compiled abilities."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.engine.memo import by_identity
from rules_core.english.reading.tree import Quantity
from rules_core.english.story.state import Story
from rules_core.model.abilities import Keyword, Static
from rules_core.model.amounts import Stat
from rules_core.model.cards import Card
from rules_core.model.continuous import Modify
from rules_core.model.events import EventPattern
from rules_core.model.filters import AllOf, Among, AnyOf, HasKeyword, HasType, IsOpponent, Measures, Not
from rules_core.model.node import Filter, Node, children, walk
from rules_core.model.selectors import YOU, Each
from rules_core.oracle.compiler import compile_card


class Watching(NamedTuple):
    """Whose doings and things a card's triggers and static abilities concern."""

    controller: bool
    opponents: bool


def named_cards(story: Story) -> list[Card]:
    return list(dict.fromkeys(compile_card(mention.card) for mention in story.mentioned))


def tests(story: Story) -> list[Filter]:
    """Every whole filter in the named cards' text."""
    return [test for card in named_cards(story) for test in _tests_of(card)]


@by_identity
def _tests_of(card: Card) -> tuple[Filter, ...]:
    found: list[Filter] = []
    for ability in (ability for face in card.faces for ability in face.abilities):
        found += _whole_filters(ability)
    return tuple(dict.fromkeys(found))


def _whole_filters(part: Node, *, nested: bool = False, in_keyword: bool = False) -> Iterator[Filter]:
    """Evasion is left out: whoever asks about blocking says so if the blocker flies."""
    evasion = in_keyword and isinstance(part, Filter) and any(isinstance(each, HasKeyword) for each in walk(part))
    if isinstance(part, Filter) and not nested and not evasion:
        yield part
    for child in children(part):
        yield from _whole_filters(
            child, nested=isinstance(part, AllOf | AnyOf | Not), in_keyword=in_keyword or isinstance(part, Keyword)
        )


def shifting_thresholds(story: Story, stat: str) -> list[int]:
    """Where a card compares the stat with something that varies, the numbers in the question that that might be."""
    parts = (part for test in tests(story) for part in walk(test) if isinstance(part, Measures))
    if not any(isinstance(p.measure, Stat) and p.measure.stat == stat and not isinstance(p.bound, int) for p in parts):
        return []
    counts = (each.count for each in story.phrases if isinstance(each, Quantity) and each.unit != "life")
    return [count for count in counts if count is not None]


def affects_others(card: Card) -> bool:
    """Whether its text speaks of a whole class of permanents, or waits for something to happen to one."""
    abilities = (each for each in card.faces[0].abilities if not isinstance(each, Keyword))
    return looks_at_others(card) or any(isinstance(part, Each) for each in abilities for part in walk(each))


def looks_at_others(card: Card) -> bool:
    """Whether it waits for something to happen to an object of some type."""
    abilities = (each for each in card.faces[0].abilities if not isinstance(each, Keyword))
    patterns = (part for each in abilities for part in walk(each) if isinstance(part, EventPattern))
    return any(isinstance(part, HasType) for pattern in patterns for part in walk(pattern))


def takes_sides(card: Card) -> bool:
    return any(watching(card)) or card.faces[0].has("ward") or card.faces[0].has("hexproof")


@by_identity
def watching(card: Card) -> Watching:
    concerns = [
        part
        for ability in card.faces[0].abilities
        if not isinstance(ability, Keyword)
        for each in walk(ability)
        if isinstance(each, EventPattern) or (isinstance(each, Modify) and isinstance(ability, Static))
        for part in walk(each)
    ]
    return Watching(Among(YOU) in concerns, IsOpponent() in concerns)
