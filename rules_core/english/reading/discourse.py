"""How a question's sentences bear on one another: which is asked, which is only someone's opinion, which is chat.

The grammar leaves markers among a sentence's clauses. They are resolved here, so that the story sees only what is
told and what is asked, and never a negative question.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeGuard

from rules_core.english.reading import chronology, nicknames, opinions, premises, remarks, wishes
from rules_core.english.reading.markers import (
    DENIES,
    EITHER,
    LAND_DROP,
    TOPIC,
    WHAT_IF,
    WORKS,
    Framing,
    is_marker,
    without_markers,
)
from rules_core.english.reading.tree import (
    Clause,
    Clauses,
    Flag,
    Linked,
    Mention,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Sentence,
    Thing,
    as_thing,
    phrases_in,
    substituted,
    word_of,
)
from rules_core.errors import Unsupported


def resolve(
    parsed: Sequence[Sentence], mentions: Sequence[Mention], *, named: bool
) -> tuple[tuple[Sentence, ...], Framing]:
    """The sentences with nothing but statements and positive questions in them. With `named`, players have names."""
    parsed = [each.changed(partial(nicknames.looked_up, mentions=mentions)) for each in parsed]
    parsed = [each.changed(partial(premises.told_first, mentions=mentions, others_named=named)) for each in parsed]
    parsed = [each.changed(partial(remarks.without_remarks, mentions=mentions)) for each in parsed]
    parsed = wishes.settle(_settle_characters(parsed, mentions))
    if _is_plain(parsed):
        return chronology.in_order(parsed), Framing.PLAIN
    _check_one_land_drop(parsed, mentions)
    sentences, framing = opinions.settle(_settle_topics([_alike(each) for each in parsed]))
    sentences = _settle_suppositions(_settle_success(sentences))
    sentences, framing = _settle_polarity(sentences, framing)
    sentences = [each.changed(without_markers) for each in sentences]
    kept = [each for each in sentences if each.readings[0]]
    if lost := sorted(_cards(parsed, mentions) - _cards(kept, mentions)):
        raise Unsupported(f"say what part {lost[0]} plays: who has it, and where it is")
    return chronology.in_order(kept), framing


def _settle_characters(sentences: list[Sentence], mentions: Sequence[Mention]) -> list[Sentence]:
    """With no other player in the question, the "she" who has counters or dies is a legend, or the only card."""
    if not any(re.search(r"(?i)\bs?he\b", each.text) for each in sentences):
        return sentences
    kinds = [each.card.faces[each.face].type_line for each in mentions]
    if not any("Legendary" in each or (len(kinds) == 1 and "Creature" in each) for each in kinds):
        return sentences
    parts = [part for each in sentences for part in phrases_in(each.readings[0])]
    if Pronoun("he") not in parts or any(isinstance(each, Person) and each.word != "you" for each in parts):
        return sentences

    def about_them(clauses: Clauses) -> list[Clause]:
        return [each for each in phrases_in(clauses) if isinstance(each, Clause) and each.subject == Pronoun("he")]

    def settle(clauses: Clauses, likeliest: list[Clause]) -> Clauses:
        always = bool(likeliest) and all(map(_suits_a_card, likeliest))
        for part in about_them(clauses):
            if always or _suits_a_card(part):
                clauses = substituted(clauses, part.subject, Pronoun("it"))
        return clauses

    return [each.changed(partial(settle, likeliest=about_them(each.readings[0]))) for each in sentences]


def _suits_a_card(clause: Clause) -> bool:
    counters = any(
        isinstance(each, Quantity) and each.unit == "counter" and each.kind != "poison" for each in phrases_in(clause)
    )
    posed = any(as_thing(each).states in (("tapped",), ("untapped",), ("blocking",)) for each in clause.objects)
    has = clause.verb in ("have", "be", "get") and (counters or posed)
    return has or clause.verb in ("die", "enter", "survive", "trigger")


def _check_one_land_drop(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> None:
    """That no land can be played shows what a deed uses up only if nothing else could have, and there is just one."""
    clauses = [part for each in sentences for part in phrases_in(each.readings[0]) if isinstance(part, Clause)]
    if any(each.verb == LAND_DROP for each in clauses):
        deeds = [each for each in clauses if not (each.asked or is_marker(each) or each.verb in chronology.STATES)]
        texts = (face.oracle_text for each in mentions for face in each.card.faces)
        if len(deeds) != 1 or any(re.search(r"additional land|number of lands on|can't play land", t) for t in texts):
            raise Unsupported("ask whether a land can be played afterwards")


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
