"""Taking in a sentence, and telling the kinds of question apart."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from rules_core.english.asking import (
    ability,
    comparing,
    counting,
    deck_building,
    definitions,
    descriptions,
    outcomes,
    quantifiers,
    relations,
    restating,
    splitting,
    timing,
    tolls,
)
from rules_core.english.reading.tree import Clause, Person
from rules_core.english.story import telling
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS


class _Kind(Protocol):
    """A module for one kind of question. Its `ask` may return a plainer question that is still to be asked."""

    def applies(self, story: Story, clause: Clause) -> bool: ...
    def ask(self, story: Story, clause: Clause) -> Clause | None: ...


_KINDS: tuple[_Kind, ...] = (deck_building, definitions, comparing, tolls, relations, counting, descriptions, timing)


def take_in(story: Story, clauses: Sequence[Clause], following: Sequence[Clause]) -> None:
    """Understand one sentence. The next may be "Is that legal?", which makes its last action only an attempt."""
    told = [clause for clause in clauses if not clause.asked]
    asked = [clause for clause in clauses if clause.asked]
    queried = any(clause.verb == "do so" for clause in (*asked, *following[:1]))
    if queried and told and told[-1].verb in ACTIONS and not story.wish and not any(clause.mood for clause in told):
        told[-1] = replace(told[-1], mood="want")
    if told and story.answers and any(clause.verb not in ("control", "have", "be", "exist") for clause in told):
        raise Unclear("tell me everything that happens first, and then ask")
    telling.tell_all(story, told)
    while asked:
        together = _one_question(asked)
        _ask(story, [restating.plainly(story, part) for clause in together for part in splitting.apart(clause)])
        asked = asked[len(together) :]


def _one_question(asked: list[Clause]) -> list[Clause]:
    """The first clause, with any more verbs of its subject's: "does it die and come back?" has one answer."""
    first = asked[0]
    together = [clause for clause in asked if (clause.subject, clause.mood) == (first.subject, first.mood)]
    joined = together == asked[: len(together)] and not outcomes.wanted(first) and first.verb not in descriptions.VERBS
    return together if joined else [first]


def _ask(story: Story, clauses: Sequence[Clause]) -> None:
    first = clauses[0]
    if first.verb != "do so":
        telling.grant_wishes(story)
    quantifiers.weigh(story, first)
    kind = next((each for each in _KINDS if each.applies(story, first)), None)
    if kind is not None:
        for clause in clauses:
            if not kind.applies(story, clause):
                raise Unclear("ask those one at a time")
            if (rest := kind.ask(story, clause)) is not None:
                _ask(story, [rest])
    elif wanted := outcomes.wanted(first):
        outcomes.how_many(story, first, wanted)
    elif first.subject == Person("who"):
        outcomes.who(story, first)
    elif first.mood == "can":
        ability.ask(story, clauses)
    else:
        outcomes.whether(story, clauses)
