"""Noun phrases joined by "and" and "or"."""

from dataclasses import replace

from rules_core.model.filters import (
    ANYTHING,
    Among,
    InZone,
    IsA,
    OwnedBy,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.node import Filter, Selector, walk
from rules_core.model.selectors import (
    Both,
    Chosen,
    Each,
    Target,
)
from rules_core.oracle.nouns.qualifiers import among
from rules_core.oracle.syntax import oracle


def both(*parts: Selector) -> Selector:
    return Both(tuple(each for part in parts for each in (part.parts if isinstance(part, Both) else (part,))))


def _place_of(things: Selector) -> Filter | None:
    """Where a description of cards says that they are; None if it isn't one."""
    if not isinstance(things, Chosen | Target | Each) or IsA("card") not in conjuncts(things.filter):
        return None
    return all_of(*(part for part in conjuncts(things.filter) if isinstance(part, InZone | OwnedBy | Among)))


def _in_the_same_place(parts: list[Selector]) -> list[Selector]:
    """ "A creature card and a land card from your graveyard" says where only once."""
    place = _place_of(parts[-1]) or ANYTHING
    return [
        replace(part, filter=all_of(part.filter, place))
        if isinstance(part, Chosen | Target | Each) and _place_of(part) == ANYTHING
        else part
        for part in parts
    ]


@oracle.rule(
    "objects",
    "<first:object> and <last:object>",
    "<first:object> , <second:object> , [<third:object> , [<fourth:object> ,]] and <last:object>",
    penalty=1,
)
@oracle.rule(
    "entities", "<first:entity> and <last:entity>", "<first:entity> , <second:entity> , and <last:entity>", penalty=1
)
def _all_of_them(**parts: Selector) -> Selector:
    return both(*_in_the_same_place(list(parts.values())))


@oracle.rule("objects", "<first:object> and/or <last:object>", penalty=1)
def _either_or_both(first: Selector, last: Selector) -> Selector | None:
    if isinstance(first, Chosen) and isinstance(last, Chosen):
        return _all_of_them(first=replace(first, up_to=True), last=replace(last, up_to=True))
    return None


@oracle.rule("objects", "<first:object> [, <second:object> ,] or <last:object>", penalty=1)
@oracle.rule("entities", "<first:entity> or <last:entity>", penalty=1)
def _one_of_them(**parts: Selector) -> Selector | None:
    options = _in_the_same_place(list(parts.values()))
    if any(isinstance(each, Target) for option in options for each in walk(option)):
        return None
    if any(isinstance(option, Each) or (isinstance(option, Chosen) and option.count != 1) for option in options):
        return None
    return Chosen(any_of(*map(among, options)))
