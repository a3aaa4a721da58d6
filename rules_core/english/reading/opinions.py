"""Who thinks what, and which opinion or statement a "right?" asks about."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules_core.english.reading.markers import (
    AGREES,
    DENIES,
    ECHO,
    EITHER,
    EXPLAIN,
    REALLY,
    SAYS,
    TAG,
    WHAT_IF,
    Framing,
    is_marker,
    without_markers,
)
from rules_core.english.reading.tree import (
    Clause,
    Clauses,
    Linked,
    Person,
    Pronoun,
    Sentence,
)

_PROMPTS = (AGREES, TAG, REALLY, EXPLAIN)

_OUTCOMES = ("die", "survive", "trigger", "get", "fizzle", "resolve", "stay", "keep", "win", "lose", "count", "work")


class _Opinion(NamedTuple):
    sentence: int
    nth: int  # Among the sentence's parts.
    holder: Clause
    clauses: Clauses


def settle(sentences: list[Sentence]) -> tuple[list[Sentence], Framing]:
    """Ask what a "right?" is about, and leave out the other opinions."""
    clauses = [clause for each in sentences for clause in each.readings[0]]
    opinions = [
        _Opinion(at, nth, part[0], part[1:])
        for at, each in enumerate(sentences)
        for nth, part in enumerate(_parts(each.readings[0]))
        if part[0].verb == SAYS
    ]
    prompt = next((each for each in clauses if each.verb in _PROMPTS), None)
    questions = [each for each in clauses if each.asked and not is_marker(each)]
    stated = [each for each in opinions if each.clauses]
    can_they = [(each.verb, each.adjuncts) for each in questions] == [("do so", ())]
    if can_they and stated and stated[0].clauses[-1].mood == "can":
        sentences = [each.changed(lambda all: tuple(c for c in all if not c.asked)) for each in sentences]
        prompt, questions = Clause(REALLY), []
    if stated and (not questions or (prompt and prompt.verb in (AGREES, TAG))):
        asked, framing = _opinion_meant(opinions, prompt)
        return _keeping(sentences, opinions, asked), framing
    sentences = _keeping(sentences, opinions, None)
    if questions and (prompt is None or prompt.verb != TAG):
        return sentences, Framing.PLAIN
    return _ask_what_was_told(sentences, prompt)


def _parts(clauses: Clauses) -> Iterator[Clauses]:
    """The clauses, cut before each marker and each question."""
    start = 0
    for at, clause in enumerate(clauses):
        if at and (is_marker(clause) or (clause.asked and not clauses[at - 1].asked)):
            yield clauses[start:at]
            start = at
    if clauses:
        yield clauses[start:]


def _opinion_meant(opinions: list[_Opinion], prompt: Clause | None) -> tuple[_Opinion, Framing]:
    stated = [each for each in opinions if each.clauses]
    if prompt is None or prompt.verb == TAG:
        meant = stated[-1] if prompt else stated[0]
        if len(opinions) > 1:
            return meant, Framing.OPEN
        return meant, Framing.DENIED if meant.clauses[-1].negated else Framing.PLAIN
    if prompt.verb == REALLY:
        return stated[0], Framing.PLAIN
    mine = prompt.subject == Person("you")
    held = [each for each in opinions if prompt.subject is None or (each.holder.subject == Person("you")) == mine]
    if prompt.verb == EXPLAIN or prompt.subject == Person("who") or len(held) != 1:
        return stated[0], Framing.OPEN
    if not held[0].clauses:
        if held[0].holder.mood != ECHO or len(stated) > 1:
            return stated[0], Framing.OPEN
        return stated[0], Framing.DENIED if held[0].holder.negated != prompt.negated else Framing.PLAIN
    return held[0], Framing.DENIED if held[0].clauses[-1].negated != prompt.negated else Framing.PLAIN


def _keeping(sentences: list[Sentence], opinions: list[_Opinion], asked: _Opinion | None) -> list[Sentence]:
    """The sentences with that opinion asked, and no others."""

    def keep(clauses: Clauses, at: int) -> Clauses | None:
        kept: list[Clause] = []
        for nth, part in enumerate(_parts(clauses)):
            if asked is not None and (at, nth) == asked[:2]:
                if (question := as_question(part[1:])) is None:
                    return None
                kept += [part[0], *(replace(each, negated=each.negated and not each.asked) for each in question)]
            elif part[0].verb != SAYS:
                kept += part
            elif part[0].adjuncts or not all(_is_mere_opinion(each, disputed=asked is not None) for each in part[1:]):
                return None
        return tuple(kept)

    held_in = {each.sentence for each in opinions}
    return [each.changed(partial(keep, at=at)) if at in held_in else each for at, each in enumerate(sentences)]


def _is_mere_opinion(clause: Clause, *, disputed: bool) -> bool:
    """Whether it is about how things turn out, and brings no fact of its own."""
    about_result = disputed or clause.negated or clause.mood in ("can", "must") or clause.verb in _OUTCOMES
    return about_result and not any(isinstance(each, Linked) for each in clause.adjuncts)


def as_question(clauses: Clauses) -> Clauses | None:
    """A statement with its last predicate asked. In "I can do this and do that", "can" covers both."""
    if not clauses or any(each.asked or is_marker(each) for each in clauses):
        return None
    last = clauses[-1]
    start = len(clauses) - 1
    while start and clauses[start - 1].subject is last.subject and not clauses[start].mood:
        start -= 1
    start = start if clauses[start].mood == "can" else len(clauses) - 1
    asked = clauses[start:]
    if last.mood in ("want", "try") or (len(asked) > 1 and any(each.negated for each in asked)):
        return None
    mood = clauses[start].mood
    return (*clauses[:start], *(replace(each, form="plain", mood=mood, asked=True) for each in asked))


def _ask_what_was_told(sentences: list[Sentence], prompt: Clause | None) -> tuple[list[Sentence], Framing]:
    """ "It dies, right?", "So it dies?" and "How does that work?" have no question of their own."""
    if prompt is not None and prompt.verb == EXPLAIN:
        what_happens = Clause("happen", subject=Pronoun("everything"), adjuncts=prompt.adjuncts, asked=True)
        return [
            each.changed(lambda all: tuple(what_happens if c == prompt else c for c in all)) for each in sentences
        ], Framing.PLAIN
    end = next((at for at, each in enumerate(sentences) if prompt in each.readings[0]), len(sentences) - 1)
    told = [at for at, each in enumerate(sentences[: end + 1]) if not all(map(is_marker, each.readings[0]))]
    if not told or any(each.asked or each.verb == WHAT_IF for each in sentences[told[-1]].readings[0]):
        return sentences, Framing.PLAIN
    last = sentences[told[-1]]
    if prompt is None and not last.queried:
        return sentences, Framing.PLAIN
    last = last.changed(lambda clauses: as_question(without_markers(clauses) or ()))
    if prompt is not None and (prompt.negated or prompt.subject not in (None, Person("you"))):
        last = last.changed(lambda clauses: (*clauses, Clause(EITHER)))
    elif prompt is not None and prompt.verb in (TAG, AGREES) and last.readings[0][-1].negated:
        last = last.changed(lambda clauses: (*clauses[:-1], replace(clauses[-1], negated=False), Clause(DENIES)))
    return [*sentences[: told[-1]], last, *sentences[told[-1] + 1 :]], Framing.PLAIN
