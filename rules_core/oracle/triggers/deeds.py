"""A deed is a verb phrase about an event: "dies", "casts a spell". Each is written once and read in every tense."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from rules_core.model.conditions import And
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    AllOf,
    Among,
    AnyOf,
    HasStatus,
    InZone,
    IsOpponent,
    IsPlayer,
    Not,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.node import Condition, Filter, Selector, walk
from rules_core.model.selectors import THIS, YOU, Chosen, HostOf, Target
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.oracle.syntax import oracle

Patterns = tuple[EventPattern, ...]

_VERB = re.compile(r"\{([a-z]+)\}")  # A mana symbol is written in capitals.

_IRREGULAR_PAST = {
    "become": "became | become",
    "cast": "cast",
    "deal": "dealt",
    "draw": "drew | drawn",
    "get": "got",
    "leave": "left",
    "lose": "lost",
    "put": "put",
    "win": "won",
    "pay": "paid",
    "commit": "committed",
    "fight": "fought",
    "tap": "tapped",
    "untap": "untapped",
    "flip": "flipped",
    "copy": "copied",
    "scry": "scried",
    "surveil": "surveilled",
}


class Party(NamedTuple):
    """Who or what takes part in an event. `least` is 0 for "a creature" and 1 for "one or more creatures"."""

    filter: Filter
    least: int = 0


class Deed(NamedTuple):
    """Patterns that each lack one role, which the subject of the sentence fills."""

    options: tuple[tuple[str, EventPattern], ...]

    def by(self, subject: Filter, least: int = 0) -> Patterns:
        """The patterns for this subject. There are none if it can't do this: a player doesn't die."""
        player = is_player(subject)
        return tuple(
            _filled(pattern, role, subject, least)
            for role, pattern in self.options
            if player is (role == "player") or (player and pattern.kind in _BEFALL_PLAYERS[role])
        )

    def where(self, condition: Condition) -> "Deed":
        return Deed(tuple((role, with_condition(pattern, condition)) for role, pattern in self.options))


_STATUSES_ENDED: dict[tuple[Kind, str | None], Filter] = {
    (Kind.TURN, "face up"): HasStatus("face-down"),
    (Kind.TAP, None): Not(HasStatus("tapped")),
    (Kind.UNTAP, None): HasStatus("tapped"),
}
_BEFALL_PLAYERS = {"subject": (Kind.DAMAGE, Kind.TARGET, Kind.ADD_COUNTERS), "source": (Kind.ATTACK,)}


def deed(role: str, kind: Kind, **parts: Any) -> Deed:
    return Deed(((role, EventPattern(kind, **parts)),))


def either(*deeds: Deed) -> Deed:
    return Deed(tuple(option for each in deeds for option in each.options))


def done_to(kind: Kind, party: Party, **parts: Any) -> Deed:
    """Something that a player does to an object, or to "one or more" at once."""
    if party.least:
        parts |= {"once_per": ("player",), "at_least": party.least}
    return deed("player", kind, subject=_afterwards(party.filter, kind, parts.get("label")), **parts)


def with_condition(pattern: EventPattern, condition: Condition) -> EventPattern:
    return replace(pattern, condition=And((pattern.condition, condition)) if pattern.condition else condition)


def is_player(test: Filter) -> bool:
    """Whether only players can pass the filter."""
    if isinstance(test, AllOf):
        return any(is_player(part) for part in test.parts)
    if isinstance(test, AnyOf):
        return all(is_player(part) for part in test.parts)
    return test == Among(YOU) or isinstance(test, IsPlayer | IsOpponent)


def zones_named(test: Filter) -> set[Zone]:
    """The zones that a filter itself requires, leaving aside those of other things that it mentions."""
    if isinstance(test, AllOf | AnyOf):
        named = [zones_named(part) for part in test.parts]
        return set().union(*named) if isinstance(test, AllOf) or all(named) else set()
    return {test.zone} if isinstance(test, InZone) else set()


def _is_permanent(test: Filter) -> bool:
    if isinstance(test, AnyOf):
        return all(_is_permanent(part) or part == Among(THIS) for part in test.parts) and any(
            map(_is_permanent, test.parts)
        )
    return test == Among(HostOf(THIS)) or zones_named(test) == {Zone.BATTLEFIELD}


def _afterwards(subject: Filter, kind: Kind, label: str | None) -> Filter:
    """The description without the status that the event ends: a "face-down creature" that is turned face up."""
    ended = _STATUSES_ENDED.get((kind, label))
    if isinstance(subject, AnyOf) and ended:
        return any_of(*(_afterwards(part, kind, label) for part in subject.parts))
    return all_of(*(part for part in conjuncts(subject) if part != ended))


def _filled(pattern: EventPattern, role: str, subject: Filter, least: int) -> EventPattern:
    known = getattr(pattern, role)
    subject = _afterwards(subject, pattern.kind, pattern.label)
    changes: dict[str, Any] = {role: subject if known is None else all_of(subject, known)}
    if least:
        others = tuple(other for other in ("subject", "source") if getattr(pattern, other) is not None)
        apart = others if pattern.once_per is None else pattern.once_per
        changes |= {"once_per": tuple(other for other in apart if other != role), "at_least": least}
    leaves = pattern.kind is Kind.MOVE and not pattern.origin and pattern.destination != ON_BATTLEFIELD
    if leaves and role == "subject" and _is_permanent(subject):
        changes["origin"] = ON_BATTLEFIELD
    return replace(pattern, **changes)


def _present(verb: re.Match[str]) -> str:
    word = verb[1]
    if word == "be":
        return "(is | are | be | 're | 's)"
    third = word[:-1] + "ies" if word in ("copy", "scry") else word + ("es" if word.endswith(("ch", "sh")) else "s")
    return f"({word} | {third})"


def _past(verb: re.Match[str]) -> str:
    word = verb[1]
    if word == "be":
        return "(was | were | been)"
    return f"({_IRREGULAR_PAST.get(word) or word.removesuffix('e') + 'ed'})"


def verb(*patterns: str, past: bool = True) -> Callable[[Callable[..., Deed | None]], Callable[..., Deed | None]]:
    """Add a deed, with its verb in braces. Pass `past=False` if it tests the game as the event happens."""

    def register(build: Callable[..., Deed | None]) -> Callable[..., Deed | None]:
        oracle.rule("event_verb", *(_VERB.sub(_present, pattern).lower() for pattern in patterns))(build)
        if past:
            oracle.rule("past_deed", *(_VERB.sub(_past, pattern).lower() for pattern in patterns))(build)
        return build

    return register


def verbs(deeds: dict[str, Deed], past: bool = True) -> None:
    for pattern, value in deeds.items():
        verb(pattern, past=past)(lambda value=value: value)


@oracle.rule("party", "<some>")
def _one(some: Filter) -> Party:
    return Party(some)


@oracle.rule("party", "<some> or <other:some>", "<some> , <third:some> , or <other:some>", penalty=1)
def _one_of(some: Filter, other: Filter, third: Filter | None = None) -> Party:
    return Party(any_of(some, other) if third is None else any_of(some, third, other))


@oracle.rule("party", "<some> and/or <noun:some>", penalty=1)
@oracle.rule("party", "<some> and/or (one or more | at least one) <noun>")
def _one_or_more_of(some: Filter, noun: Filter) -> Party:
    return Party(any_of(some, noun), 1)


@oracle.rule("party", "<number> or more <noun:mixed_noun>")
@oracle.rule("party", "<number> or more <noun>", "at least <number> <noun>")
@oracle.rule("party", "<number> or more <noun:some>", "<number> or more of <noun:some>", penalty=1)
def _several(number: object, noun: Filter) -> Party | None:
    return Party(noun, number) if isinstance(number, int) else None


oracle.phrases(
    "holder",
    {
        "your": Among(YOU),
        "(an opponent 's | each opponent 's | your opponents ' | one of your opponents ')": IsOpponent(),
        "(a | an | a player 's | each player 's | each | its owner 's | their owner 's | their owners ')": ANYTHING,
    },
)


@oracle.rule("holder", "<whose>", penalty=2)
def _particular_holder(whose: Selector) -> Filter | None:
    return None if any(isinstance(part, Chosen | Target) for part in walk(whose)) else Among(whose)


ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
)
oracle.phrases("nth", {word: position for position, word in enumerate(ORDINALS, 1)})
