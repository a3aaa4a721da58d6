"""The occasion that an asked clause names in passing, spelt out as something that happens."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Flag,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    phrases_in,
    substituted,
    word_of,
)
from rules_core.english.story import features, referents
from rules_core.english.story.state import Story
from rules_core.model.terms import Step, Zone

_OCCASIONED = ("trigger", "draw", "gain", "get", "give", "lose", "deal", "create", "make")


def spelt_out(story: Story, clause: Clause) -> Clause:
    clause = _as_tokens_are_made(_for_what_is_done(story, _when_it_is_made(clause)))
    return _after_a_spell(story, _in_time(_as_cast(_if_it_is_exiled(story, clause))))


def _for_what_is_done(story: Story, clause: Clause) -> Clause:
    """ "Does it trigger for the card that they draw?" is "…when they draw a card?"."""
    if story.actions or clause.mood or clause.verb not in _OCCASIONED or len(clause.adjuncts) != 1:
        return clause
    match clause.adjuncts[0]:
        case Prep("for" | "on", Thing(card=None, count=None, details=(Linked("that", (deed,)),)) as thing):
            if (
                not isinstance(deed.subject, Person)
                or deed.objects
                or deed.form == "past"
                or thing.determiner == "each"
            ):
                return clause
            routine = deed.verb == "draw" and any(getattr(each, "step", None) is Step.DRAW for each in deed.adjuncts)
            states = () if routine and thing.states == ("first",) else thing.states
            one = replace(thing, details=(), plural=False, determiner="a", states=states)
            return replace(clause, adjuncts=(Linked("when", (replace(deed, objects=(one,)),)),))
    return clause


def _as_tokens_are_made(clause: Clause) -> Clause:
    """A token enters by being created."""
    for each in (each for each in clause.adjuncts if isinstance(each, Linked) and each.word in ("when", "if")):
        entering, token = each.clauses[0], as_thing(each.clauses[0].subject)
        if entering.verb != "enter" or token.noun != "token" or token.determiner not in ("", "a") or token.details:
            continue
        sides = [_side_in(part) for part in entering.adjuncts]
        if token.card is not None or None in sides or entering.objects not in ((), (Place(Zone.BATTLEFIELD),)):
            continue
        one = replace(token, owner=None, plural=False, count=token.count or 1)
        made = Clause("create", subject=token.owner or next(iter(sides), Person("you")), objects=(one,))
        return substituted(clause, entering, made)
    return clause


def _side_in(adjunct: Adjunct) -> Phrase | None:
    match adjunct:
        case Prep("under", Person() as player) | Prep("in", Place(Zone.BATTLEFIELD, Person() as player)):
            return player
    return None


def _when_it_is_made(clause: Clause) -> Clause:
    """A card's token is made for the question, so "the turn it's made" is this turn."""
    tokens = (each for each in phrases_in((clause.subject, clause.objects)) if isinstance(each, Thing))
    if not any(word_of(detail) == "created" for each in tokens for detail in each.details):
        return clause
    for each in (each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "the turn"):
        if each.clauses[0].verb in ("make", "create") and not each.clauses[0].adjuncts:
            return substituted(clause, each, Flag("this turn"))
    return clause


def _if_it_is_exiled(story: Story, clause: Clause) -> Clause:
    """With nothing else told, "if it's exiled" is what happens to it, and not where it has been all along."""
    exiled = Clause("be", subject=Pronoun("it"), objects=(Thing(states=("exiled",)),))
    for each in clause.adjuncts if not story.actions and not clause.mood else ():
        if isinstance(each, Linked) and each.word in ("if", "when") and each.clauses == (exiled,):
            return substituted(
                clause, each, replace(each, clauses=(Clause("exile", subject=exiled.subject, passive=True),))
            )
    return clause


def _as_cast(clause: Clause) -> Clause:
    """In "does it kill that when it's kicked?", it is the subject that is kicked."""
    if not isinstance(clause.subject, Thing) or clause.subject.card is None:
        return clause
    for adjunct in (each for each in clause.adjuncts if isinstance(each, Linked) and len(each.clauses) == 1):
        (inner,) = adjunct.clauses
        states = as_thing(inner.objects[0]).states if len(inner.objects) == 1 and not inner.negated else ()
        plain = (inner.verb, inner.subject, inner.adjuncts) == ("be", Pronoun("it"), ())
        if plain and states and all(each in features.CAST_AS for each in states):
            subject = replace(clause.subject, states=(*clause.subject.states, *states))
            return replace(clause, subject=subject, adjuncts=tuple(a for a in clause.adjuncts if a is not adjunct))
    return clause


def _in_time(clause: Clause) -> Clause:
    """ "Do I gain the life in time to survive?" asks whether I survive."""
    in_time = Prep("in", Quantity("time"))
    aim = next((each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "to"), None)
    if in_time not in clause.adjuncts or aim is None or aim.clauses[0].verb not in ("survive", "save") or clause.mood:
        return clause
    saved = (*aim.clauses[0].objects, clause.subject)[0]
    rest = tuple(each for each in clause.adjuncts if each not in (in_time, aim))
    return Clause("survive", subject=saved, adjuncts=(*rest, *aim.clauses[0].adjuncts), asked=True)


def _after_a_spell(story: Story, clause: Clause) -> Clause:
    """ "Does it come back after that spell?" is asked of a game in which the spell is cast on it."""
    subject = as_thing(clause.subject)
    if story.actions or not subject.headed or clause.mood:
        return clause
    for adjunct in clause.adjuncts:
        spell = Thing()
        if isinstance(adjunct, Linked) and adjunct.word == "after" and adjunct.clauses[0].verb == "resolve":
            spell = as_thing(adjunct.clauses[0].subject) if not adjunct.clauses[0].adjuncts else spell
        elif isinstance(adjunct, Prep) and adjunct.word == "from" and clause.verb in ("return", "persist"):
            spell = as_thing(adjunct.phrase)
        if (cast := _casting_of(story, spell, clause)) is not None:
            there = Clause("exist", objects=(subject,))
            told = Linked("if", (cast,) if referents.is_known(story, subject) else (there, cast), fronted=True)
            return replace(clause, adjuncts=(told, *(each for each in clause.adjuncts if each is not adjunct)))
    return clause


def _casting_of(story: Story, spell: Thing, clause: Clause) -> Clause | None:
    if spell.card is None or spell.details or referents.is_known(story, spell):
        return None
    face, subject = story.face(spell.card), as_thing(clause.subject)
    if {"Instant", "Sorcery"}.isdisjoint(face.type_line.split()) or subject.determiner == "how many":
        return None
    if not re.search(r"(?i)(destroy|exile|return|damage to) (any |all |each )?(target|creature)", face.oracle_text):
        return None
    friendly, theirs = "you control" in face.oracle_text, subject.owner == Person("opponent")
    caster = spell.owner or Person("you" if friendly != theirs else "opponent")
    aim = (Prep("on", subject),) * ("target" in face.oracle_text)
    return Clause("cast", subject=caster, objects=(replace(spell, owner=None),), adjuncts=aim)
