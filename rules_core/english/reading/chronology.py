"""Putting events in the order in which they happen, where a question tells them in another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypeGuard

from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Linked,
    Moment,
    Person,
    Place,
    Prep,
    Pronoun,
    Sentence,
    Thing,
    as_thing,
    phrases_in,
    substituted,
    word_of,
)
from rules_core.english.reading.verbs import PARTICIPLES
from rules_core.model.terms import Zone

STATES = ("control", "have", "be", "exist", "own")
_EARLIER = (Flag("this turn"), Flag("last turn"), Flag("already"), Flag("beforehand"))
# What a card's own player does with it, and what an adjective can say has been done: "my dashed creature".
USES = {
    "dashed": "dash", "evoked": "evoke", "blitzed": "blitz", "unearthed": "unearth", "cycled": "cycle",
    "escaped": "escape",
    "flashed-back | flashed back | flashbacked": "flashback", "disturbed": "disturb", "discarded": "discard",
    "milled": "mill", "warped": "warp", "entwined": "entwine",
}  # fmt: skip
_EVENTS = (
    *USES.values(),
    "counter",
    "sacrifice",
    "target",
    "block",
    "attack",
    "cast",
    "play",
    "enchant",
    "steal",
    "exile",
    "ping",
    "pump",
    "return",
    "put",
    "take",
    "use",
)


def in_order(sentences: list[Sentence]) -> tuple[Sentence, ...]:
    """The sentences, with each event told before what depends on it."""
    sentences = [each.changed(_one_then_the_other).changed(_latecomers_told) for each in sentences]
    if any(any(_events(each.readings[0])) for each in sentences):
        sentences = [each.changed(_latecomer_arrives) for each in sentences]
    return tuple(_with_events_spelt_out(each, sentences) for each in _flashbacks_first(_story_first(sentences)))


def _one_then_the_other(clauses: Clauses) -> Clauses:
    """ "I cast this before casting that" is two deeds in order."""
    result: list[Clause] = []
    for clause in clauses:
        last = clause.adjuncts[-1] if clause.adjuncts else None
        later = last.clauses if isinstance(last, Linked) and last.word == "before" and not clause.asked else ()
        if (
            len(later) == 1
            and later[0].verb in ("cast", "play")
            and not later[0].mood
            and later[0].subject in (None, clause.subject)
        ):
            result += [
                replace(clause, adjuncts=clause.adjuncts[:-1]),
                replace(later[0], form="plain", subject=clause.subject),
            ]
        else:
            result.append(clause)
    return tuple(result)


def is_later(adjunct: Adjunct) -> bool:
    if isinstance(adjunct, Linked):
        return adjunct.word == "after" and adjunct.clauses[0].verb == "resolve"
    return adjunct == Flag("then") or (isinstance(adjunct, Moment) and adjunct.next)


def _latecomers_told(clauses: Clauses) -> Clauses:
    """ "Does that spell kill a creature that is cast later?" is asked after both have been cast."""
    question = clauses[0]
    source, thing = as_thing(question.subject), as_thing(question.objects[0] if question.objects else None)
    relative = thing.details[-1] if thing.details else None
    if len(clauses) > 1 or not question.asked or source.card is None or not isinstance(relative, Linked):
        return clauses
    event = relative.clauses[0]
    arrives = event.verb in ("cast", "play", "enter") and not (event.negated or event.mood)
    arrives &= event.objects in ((), (Place(Zone.BATTLEFIELD),))
    if not arrives or not event.adjuncts or not all(map(is_later, event.adjuncts)) or question.adjuncts:
        return clauses
    if question.verb not in ("kill", "pump", "affect") or question.mood or thing.count or thing.determiner == "the":
        return clauses
    moments = tuple(each for each in event.adjuncts if isinstance(each, Moment))
    caster = source.owner or Person("you")
    latecomer = replace(thing, details=thing.details[:-1], plural=False, determiner="a", owner=None)
    return (
        Clause("play", subject=caster, objects=(replace(source, owner=None),)),
        Clause("play", subject=event.subject or thing.owner or caster, objects=(latecomer,), adjuncts=moments),
        replace(question, subject=replace(source, determiner="the"), objects=(latecomer,)),
    )


def _latecomer_arrives(clauses: Clauses) -> Clauses:
    """After what has been told, "does a creature that I cast later get that?" is asked once one has been cast."""
    question = clauses[-1]
    thing = next((as_thing(each) for each in (question.subject, *question.objects) if as_thing(each).details), Thing())
    relative = thing.details[-1] if thing.details else None
    if (
        not question.asked
        or not isinstance(relative, Linked)
        or thing.count
        or thing.determiner not in ("a", "any", "")
    ):
        return clauses
    event = relative.clauses[0]
    times = [each for each in event.adjuncts if each != Flag("this turn")]
    if event.verb not in ("cast", "play") or event.negated or event.mood or event.objects or event.subject is None:
        return clauses
    if not times or not all(map(is_later, times)) or any(isinstance(each, Linked) for each in question.adjuncts):
        return clauses
    latecomer = replace(thing, details=thing.details[:-1], plural=False, determiner="a")
    arrival = replace(event, objects=(latecomer,), adjuncts=tuple(each for each in times if isinstance(each, Moment)))
    return (*clauses[:-1], arrival, substituted(question, thing, latecomer))


def _with_events_spelt_out(sentence: Sentence, text: list[Sentence]) -> Sentence:
    """Add a last reading, in which what a relative clause takes for granted is told."""
    best = sentence.readings[0]
    relatives = [each.clauses[0] for each in phrases_in(best) if isinstance(each, Linked) and each.word == "that"]
    if not relatives:
        return sentence
    clauses = (part for each in text for part in phrases_in(each.readings[0]) if isinstance(part, Clause))
    told = frozenset(each.verb for each in clauses if not each.asked and each not in relatives)
    if (spelt_out := _spelt_out(best, told)) == best:
        return sentence
    at = sum(penalty == sentence.penalties[0] for penalty in sentence.penalties)
    readings = (*sentence.readings[:at], spelt_out, *sentence.readings[at:])
    penalties = (*sentence.penalties[:at], sentence.penalties[0] + 1, *sentence.penalties[at:])
    return replace(sentence, readings=readings, penalties=penalties)


def _story_first(sentences: list[Sentence]) -> list[Sentence]:
    """What is told after the question has happened before it, unless it leans on the question for its meaning."""
    first = next((at for at, each in enumerate(sentences) if any(c.asked for c in each.readings[0])), len(sentences))
    late = sentences[first + 1 :]
    clauses = [clause for each in late for clause in each.readings[0]]
    if first or not late or any(each.asked for each in clauses) or all(each.verb in STATES for each in clauses):
        return sentences
    alone = all(each.asked for each in sentences[0].readings[0])
    if not alone or any(
        isinstance(each, Pronoun | Linked) for each in phrases_in((*clauses, sentences[0].readings[0]))
    ):
        return sentences
    return [*late, sentences[0]]


def _flashbacks_first(sentences: list[Sentence]) -> list[Sentence]:
    """ "I cast it. Earlier this turn, they gained life": that is moved ahead of the first thing done."""
    told = [(at, each) for at, sentence in enumerate(sentences) for each in _events(sentence.readings[0])]
    first = next((nth for nth, (_, each) in enumerate(told) if not is_flashback(each)), len(told))
    late = [(at, each) for at, each in told[first:] if is_flashback(each)]
    earlier = tuple(each for _, each in late)
    if not late or any(isinstance(each, Pronoun) for each in phrases_in(earlier)):
        return sentences
    moved = list(sentences)
    for at in {at for at, _ in late}:
        moved[at] = Sentence(moved[at].text, (_without(moved[at].readings[0], earlier),), (0,))
    start = told[first][0]
    moved[start] = moved[start].changed(partial(_after_the_set_up, earlier=earlier))
    return [each for each in moved if each.readings[0]]


def is_flashback(clause: Clause) -> bool:
    past = clause.form == "past" or (clause.verb in PARTICIPLES and not clause.mood)
    return past and not clause.asked and clause.verb not in STATES and any(each in _EARLIER for each in clause.adjuncts)


def _is_condition(adjunct: Adjunct) -> TypeGuard[Linked]:
    return isinstance(adjunct, Linked) and adjunct.word == "if"


def _events(clauses: Clauses) -> Iterator[Clause]:
    for clause in clauses:
        for condition in filter(_is_condition, clause.adjuncts):
            yield from _events(condition.clauses)
        if not clause.asked and clause.verb not in STATES:
            yield clause


def _without(clauses: Clauses, gone: Clauses) -> Clauses:
    kept = []
    for clause in (each for each in clauses if each not in gone):
        trimmed = (
            replace(each, clauses=_without(each.clauses, gone)) if _is_condition(each) else each
            for each in clause.adjuncts
        )
        kept.append(
            replace(clause, adjuncts=tuple(each for each in trimmed if not _is_condition(each) or each.clauses))
        )
    return tuple(kept)


def _after_the_set_up(clauses: Clauses, earlier: Clauses) -> Clauses:
    at = next((at for at, each in enumerate(clauses) if each.asked or any(_events((each,)))), len(clauses))
    return (*clauses[:at], *earlier, *clauses[at:])


def _spelt_out(clauses: Clauses, told: frozenset[str]) -> Clauses:
    """The clauses, with each such event told just before the clause that speaks of it.

    An event with one of the verbs in `told` may be one that is told elsewhere, so it is left as it is.
    """
    result: list[Clause] = []
    for clause in clauses:
        adjuncts = tuple(
            replace(each, clauses=_spelt_out(each.clauses, told))
            if isinstance(each, Linked) and each.word in ("if", "when", "after")
            else each
            for each in clause.adjuncts
        )
        clause = replace(clause, adjuncts=adjuncts)
        things = (
            each for each in phrases_in((clause.subject, clause.objects, *_aims(clause))) if isinstance(each, Thing)
        )
        thing = next((each for each in things if _event_in(each, told)), None)
        casts_it = clause.verb in ("cast", "play") and thing in clause.objects
        if (
            thing is not None
            and not casts_it
            and not any(isinstance(each, Linked) and each.fronted for each in adjuncts)
        ):
            # The very same phrase in both clauses is the same object.
            bare = replace(thing, details=thing.details[:-1], determiner="" if thing.owner else "a")
            result.append(_told(thing, bare))
            clause = substituted(clause, thing, bare)
        result.append(clause)
    return tuple(result)


def _aims(clause: Clause) -> Iterator[Prep]:
    return (each for each in clause.adjuncts if isinstance(each, Prep) and each.word in ("on", "for"))


def _event_in(thing: Thing, told: frozenset[str]) -> bool:
    relative = thing.details[-1] if thing.details else None
    if not isinstance(relative, Linked) or thing.plural or thing.determiner not in ("the", "a", ""):
        return False
    event = relative.clauses[0]
    has_tool = any(word_of(each) in ("with", "by", "to") for each in event.adjuncts)
    if not has_tool and event.verb not in ("block", "attack", "cast", "play", *USES.values()):
        return False
    if any(map(is_later, event.adjuncts)):
        return False
    return event.verb in _EVENTS and event.verb not in told and not event.negated and event.mood in ("", "want", "try")


def _told(thing: Thing, bare: Thing) -> Clause:
    relative = thing.details[-1]
    assert isinstance(relative, Linked)
    event = replace(relative.clauses[0], mood="")
    if event.verb in USES.values() and event.subject is None and not event.passive:
        event = replace(event, subject=thing.owner or Person("you"))
    return replace(event, objects=(bare,)) if event.subject is not None else replace(event, subject=bare)
