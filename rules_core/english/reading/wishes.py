"""What a player would like to do, ahead of asking whether they can."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules_core.english.reading import chronology
from rules_core.english.reading.markers import TOPIC, is_marker
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Linked,
    Person,
    Pronoun,
    Sentence,
    Thing,
    as_thing,
    phrases_in,
    word_of,
)
from rules_core.errors import Unsupported

_GOALS = (
    "kill",
    "get rid of",
    "destroy",
    "remove",
    "save",
    "keep",
    "stop",
    "respond",
    "scry",
    "draw",
    "win",
    "survive",
)


def settle(sentences: list[Sentence]) -> list[Sentence]:
    """ "I want to cast it. Can I cast it now?": what is wished for isn't done first. It only names the card."""
    clauses = [clause for each in sentences for clause in each.readings[0]]
    _check_not_forestalled(clauses)
    question = next((each for each in clauses if each.asked), None)
    if question is None or question.verb == "do so":
        return sentences
    if question.mood != "can":
        inner = (each for each in phrases_in(tuple(clauses)) if isinstance(each, Clause) and each.mood == "want")
        if any(not each.asked and _is_a_goal(each) for each in inner):
            raise Unsupported("leave out what a player hopes for, and say what they do")
        return sentences
    wishes = [each for each in clauses if each.mood == "want" and not each.asked]
    third_person = isinstance(question.subject, Pronoun) and question.subject.word in ("he", "they")
    own = [
        each for each in wishes if each.subject == question.subject or (third_person and each.subject != Person("you"))
    ]
    if not own:
        return sentences

    def as_topic(clause: Clause) -> Clause:
        if clause.asked and _is_about(clause, own[-1]):
            return replace(clause, objects=own[-1].objects, adjuncts=(*_manner(own[-1]), *clause.adjuncts))
        if clause.mood != "want":
            return clause
        if _is_a_goal(clause) and _stands_alone(question):
            return Clause(TOPIC, objects=tuple(each for each in clause.objects if isinstance(each, Thing)))
        if (
            len(clause.objects) != 1
            or clause.verb != question.verb
            or (clause.adjuncts and not _is_about(question, clause))
        ):
            raise Unsupported("say what is done, and then ask “can I do that?” of the last thing")
        return Clause(TOPIC, objects=clause.objects)

    return [each.changed(lambda reading: tuple(map(as_topic, reading))) for each in sentences]


def _is_about(question: Clause, wish: Clause) -> bool:
    """Whether the question is the wish again, with "it" for its object."""
    same = question.verb == wish.verb and question.objects == (Pronoun("it"),)
    return same and not (wish.adjuncts and question.adjuncts)


def _manner(wish: Clause) -> tuple[Adjunct, ...]:
    """How it would be done, without what it is meant to achieve."""
    return tuple(each for each in wish.adjuncts if not (isinstance(each, Linked) and _is_a_goal(each.clauses[0])))


def _is_a_goal(wish: Clause) -> bool:
    """An end with no means named, which tells nothing about the game."""
    return wish.verb in _GOALS and not wish.adjuncts and not any(as_thing(each).details for each in wish.objects)


def _stands_alone(question: Clause) -> bool:
    """ "Can I use that card?" means more after a goal than it does alone."""
    aimed = any(word_of(each) in ("on", "to", "by", "with") for each in question.adjuncts)
    return aimed and bool(question.objects)


def _check_not_forestalled(clauses: Sequence[Clause]) -> None:
    """After "I want to cast it, but they kill my creature", it may never have been cast."""
    events = [each for each in clauses if not (each.asked or is_marker(each) or each.verb in chronology.STATES)]
    for wish, deed in pairwise(events):
        replies = deed.verb in ("respond", "counter") or any("response" in word_of(each) for each in deed.adjuncts)
        if wish.mood == "want" and not deed.mood and deed.subject != wish.subject and not replies:
            raise Unsupported("say what is done, and in what order")
