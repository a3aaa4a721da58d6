"""How a question's sentences bear on one another: which is asked, which is only someone's opinion, which is chat.

The grammar leaves markers among a sentence's clauses. They are resolved here, so that the story sees only what is
told and what is asked, and never a negative question.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeGuard

from rules_core.english.reading import chronology, remarks
from rules_core.english.reading.markers import (
    AGREES,
    DENIES,
    ECHO,
    EITHER,
    EXPLAIN,
    REALLY,
    SAYS,
    TAG,
    TOPIC,
    WHAT_IF,
    WORKS,
    is_marker,
)
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Linked,
    Mention,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Sentence,
    Thing,
    as_thing,
    is_quantity,
    phrases_in,
    substituted,
    word_of,
)
from rules_core.errors import Unsupported

_PROMPTS = (AGREES, TAG, REALLY, EXPLAIN)

_OUTCOMES = ("die", "survive", "trigger", "get", "fizzle", "resolve", "stay", "keep", "win", "lose", "count", "work")


class Framing(Enum):
    """What "yes" means, given whether the clause that is asked holds."""

    PLAIN = auto()
    DENIED = auto()  # That it doesn't hold: "They say that it can't block. Are they right?"
    OPEN = auto()  # Nothing certain: "Doesn't it die?", "Does it die, or does it survive?"


class _Opinion(NamedTuple):
    sentence: int
    nth: int  # Among the sentence's parts.
    holder: Clause
    clauses: Clauses


def resolve(parsed: Sequence[Sentence], mentions: Sequence[Mention]) -> tuple[tuple[Sentence, ...], Framing]:
    """The sentences with nothing but statements and positive questions in them."""
    parsed = [each.changed(partial(remarks.without_remarks, mentions=mentions)) for each in parsed]
    parsed = _settle_wishes(_settle_characters(parsed, mentions))
    if _is_plain(parsed):
        return chronology.in_order(parsed), Framing.PLAIN
    sentences, framing = _settle_opinions(_settle_topics([_alike(each) for each in parsed]))
    sentences = _settle_suppositions(_settle_success(sentences))
    sentences, framing = _settle_polarity(sentences, framing)
    sentences = [each.changed(_without_markers) for each in sentences]
    kept = [each for each in sentences if each.readings[0]]
    if lost := sorted(_cards(parsed, mentions) - _cards(kept, mentions)):
        raise Unsupported(f"say what part {lost[0]} plays: who has it, and where it is")
    return chronology.in_order(kept), framing


def _settle_characters(sentences: list[Sentence], mentions: Sequence[Mention]) -> list[Sentence]:
    """With no other player in the question, the "she" who has counters or dies is a legendary card."""
    if not any(re.search(r"(?i)\bs?he\b", each.text) for each in sentences):
        return sentences
    if not any("Legendary" in each.card.faces[each.face].type_line for each in mentions):
        return sentences
    parts = [part for each in sentences for part in phrases_in(each.readings[0])]
    if Pronoun("he") not in parts or any(isinstance(each, Person) and each.word != "you" for each in parts):
        return sentences

    def settle(clauses: Clauses) -> Clauses:
        for part in list(phrases_in(clauses)):
            if isinstance(part, Clause) and part.subject == Pronoun("he") and _suits_a_card(part):
                clauses = substituted(clauses, part.subject, Pronoun("it"))
        return clauses

    return [each.changed(settle) for each in sentences]


def _suits_a_card(clause: Clause) -> bool:
    counters = any(is_quantity(each, "counter") and each.kind != "poison" for each in phrases_in(clause))
    return clause.verb in ("die", "enter", "survive", "trigger") or (counters and clause.verb in ("have", "be", "get"))


def _settle_wishes(sentences: list[Sentence]) -> list[Sentence]:
    """ "I want to cast it. Can I cast it now?": what is wished for isn't done first. It only names the card."""
    clauses = [clause for each in sentences for clause in each.readings[0]]
    question = next((each for each in clauses if each.asked), None)
    if question is None or question.mood != "can" or question.verb == "do so":
        return sentences
    wishes = [each for each in clauses if each.mood == "want" and not each.asked]
    third_person = isinstance(question.subject, Pronoun) and question.subject.word in ("he", "they")
    own = [
        each for each in wishes if each.subject == question.subject or (third_person and each.subject != Person("you"))
    ]
    if not own:
        return sentences

    def as_topic(clause: Clause) -> Clause:
        if clause.mood != "want":
            return clause
        if clause.adjuncts or len(clause.objects) != 1 or clause.verb != question.verb:
            raise Unsupported("say what is done, and then ask “can I do that?” of the last thing")
        return Clause(TOPIC, objects=clause.objects)

    return [each.changed(lambda reading: tuple(map(as_topic, reading))) for each in sentences]


def _is_plain(sentences: Sequence[Sentence]) -> bool:
    readings = [reading for each in sentences for reading in each.readings]
    clauses = [clause for reading in readings for clause in reading]
    odd = any(is_marker(each) or (each.asked and each.negated) for each in clauses)
    return all(readings) and not odd and any(each.asked for each in clauses)


def involves_asker(sentences: Sequence[Sentence]) -> bool:
    people = (each for sentence in sentences for each in phrases_in(sentence.readings[0]) if isinstance(each, Person))
    return any(each.word in ("you", "opponent") for each in people)


def _cards(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> set[str]:
    things = (each for sentence in sentences for each in phrases_in(sentence.readings[0]) if isinstance(each, Thing))
    return {mentions[each.card].card.name for each in things if each.card is not None}


def _shape(clauses: Clauses) -> tuple[object, ...]:
    markers = tuple((each.verb, each.subject) for each in clauses if is_marker(each))
    return markers, bool(clauses), any(each.asked and each.negated for each in clauses)


def _alike(sentence: Sentence) -> Sentence:
    """Only the readings that play the same part as the likeliest."""
    shape = _shape(sentence.readings[0])
    return sentence.changed(lambda clauses: clauses if _shape(clauses) == shape else None)


def _without_markers(clauses: Clauses) -> Clauses | None:
    """What a marker was given, such as the "if…" before it, goes to the clause that follows."""
    kept: list[Clause] = []
    carried: tuple[Adjunct, ...] = ()
    for clause in clauses:
        if is_marker(clause):
            carried += clause.adjuncts
        else:
            kept.append(replace(clause, adjuncts=(*carried, *clause.adjuncts)) if carried else clause)
            carried = ()
    return None if carried else tuple(kept)


def _parts(clauses: Clauses) -> Iterator[Clauses]:
    """The clauses, cut before each marker and each question."""
    start = 0
    for at, clause in enumerate(clauses):
        if at and (is_marker(clause) or (clause.asked and not clauses[at - 1].asked)):
            yield clauses[start:at]
            start = at
    if clauses:
        yield clauses[start:]


def _settle_topics(sentences: list[Sentence]) -> list[Sentence]:
    """The first "it" after a topic is the topic, if nothing else has come up that it could be."""
    topic: Phrase | None = None

    def settle(clauses: Clauses, topic: Phrase | None) -> Clauses:
        kept = []
        for clause in clauses:
            if clause.verb == TOPIC:
                topic = clause.objects[0] if clause.objects else topic
            elif topic is not None and not is_marker(clause):
                clause, topic = _about(clause, topic), None
            kept.append(clause)
        return tuple(kept)

    settled = []
    for sentence in sentences:
        settled.append(sentence.changed(partial(settle, topic=topic)))
        last = sentence.readings[0][-1:]
        topic = last[0].objects[0] if last and last[0].verb == TOPIC and last[0].objects else None
    return settled


def _about(clause: Clause, topic: Phrase) -> Clause:
    conditions = tuple(each for each in clause.adjuncts if isinstance(each, Linked) and each.fronted)
    parts = (each for each in phrases_in((conditions, clause)) if isinstance(each, Thing) or each == Pronoun("it"))
    first, named = next(parts, None), as_thing(topic).card is not None
    if not conditions and clause.objects[:1] == (Pronoun("it"),) and named:
        return replace(clause, objects=(topic, *clause.objects[1:]))
    return substituted(clause, first, topic) if isinstance(first, Pronoun) and named else clause


def _settle_opinions(sentences: list[Sentence]) -> tuple[list[Sentence], Framing]:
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


def _opinion_meant(opinions: list[_Opinion], prompt: Clause | None) -> tuple[_Opinion, Framing]:
    stated = [each for each in opinions if each.clauses]
    if prompt is None or prompt.verb == TAG:
        meant = stated[-1] if prompt else stated[0]
        return meant, Framing.OPEN if len(opinions) > 1 or meant.clauses[-1].negated else Framing.PLAIN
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
    last = last.changed(lambda clauses: as_question(_without_markers(clauses) or ()))
    if prompt is not None and (prompt.negated or prompt.subject not in (None, Person("you"))):
        last = last.changed(lambda clauses: (*clauses, Clause(EITHER)))
    return [*sentences[: told[-1]], last, *sentences[told[-1] + 1 :]], Framing.PLAIN


def _settle_success(sentences: list[Sentence]) -> list[Sentence]:
    """After a spell and its target, "does that work?" asks whether the spell does its job on the target."""
    clauses = [(at, clause) for at, each in enumerate(sentences) for clause in each.readings[0]]
    marked = next((nth for nth, (_, clause) in enumerate(clauses) if clause.verb == WORKS), 0)
    at, deed = clauses[marked - 1] if marked else (0, Clause(""))
    targets = [each.phrase for each in deed.adjuncts if isinstance(each, Prep) and each.word in ("on", "at")]
    targets += [part.objects[0] for part in phrases_in(deed.adjuncts) if _is_targeting(part)]
    if deed.verb not in ("cast", "play", "use") or not targets or any(word_of(a) == "to" for a in deed.adjuncts):
        return sentences
    rest = [each for each in deed.adjuncts if each != Flag("as a verb")]
    if len(rest) > 1 or deed.subject != Person("you") or clauses[marked + 2 :]:
        raise Unsupported("say what it is meant to do, and ask whether it does that")
    question = Clause("affect", subject=deed.objects[0], objects=(targets[0],), asked=True)
    best = sentences[at].readings[0]
    return [*sentences[:at], Sentence(sentences[at].text, ((*best[: best.index(deed)], question),), (0,))]


def _is_targeting(part: object) -> TypeGuard[Clause]:
    return isinstance(part, Clause) and part.verb == "target" and bool(part.objects)


def _settle_suppositions(sentences: list[Sentence]) -> list[Sentence]:
    """ "What if…?" asks what happens. After a question it is another question, about another game."""
    asked = [at for at, each in enumerate(sentences) if any(clause.asked for clause in each.readings[0])]
    supposed = [at for at, each in enumerate(sentences) if any(c.verb == WHAT_IF for c in each.readings[0])]
    if supposed and asked and asked[0] < supposed[-1]:
        raise Unsupported(f"ask “{sentences[supposed[-1]].text}” as a question of its own")
    if supposed and not asked:
        what_happens = Clause("happen", subject=Pronoun("everything"), asked=True)
        return [*sentences, Sentence(sentences[supposed[-1]].text, ((what_happens,),), (0,))]
    return sentences


def _settle_polarity(sentences: list[Sentence], framing: Framing) -> tuple[list[Sentence], Framing]:
    clauses = [clause for each in sentences for clause in each.readings[0]]
    asked = [each for each in clauses if each.asked and not is_marker(each)]
    if any(each.verb == DENIES for each in clauses):
        framing = Framing.DENIED if framing is Framing.PLAIN else Framing.OPEN
    several = len({(each.subject, each.mood) for each in asked}) > 1
    if any(each.verb == EITHER for each in clauses) or (framing is Framing.DENIED and several):
        framing = Framing.OPEN
    if not any(each.negated for each in asked):
        return sentences, framing
    if len(asked) > 1 and not any(each.verb == EITHER for each in clauses):
        raise Unsupported("ask that without “not”, so that a yes or no is clear")

    def positive(reading: Clauses) -> Clauses:
        return tuple(replace(each, negated=False) if each.asked else each for each in reading)

    return [each.changed(positive) for each in sentences], Framing.OPEN
