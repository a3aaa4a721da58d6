"""What a phrase takes for granted, told ahead of the clause: "does that spell for X = 4 kill it?", "with morbid"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.reading.noun_phrases import SEVERAL
from rules_core.english.reading.synonyms import read_as
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Attribute,
    Clause,
    Clauses,
    Linked,
    Mention,
    Person,
    Phrase,
    Place,
    Prep,
    Quantity,
    Thing,
    as_thing,
    phrases_in,
    substituted,
    word_of,
)
from rules_core.model.terms import Zone

_HOLDS = "(holds)"  # Links a card to how things stand as it is used.
IS_SO = "(is so)"  # Links a card to a statement about it.
_CAST = "(cast)"  # Links a card to its casting.
_READ_BY = "(read by)"  # Links a question about a value to the card that looks at it.
_WAYS = ("buyback", "kicker", "overload", "flashback", "entwine", "madness", "evoke", "dash", "bestow", "escape")
_TOLD = ("if", "when", "after")
_YIELDING = ("draw", "get", "gain", "create", "make", "mill", "lose", "discard", "give")
_AIMED = ("kill", "destroy", "exile", "counter", "bounce", "steal")
_CONDITIONS = {
    "morbid": "a creature died this turn",
    "revolt": "a permanent i controlled left the battlefield this turn",
    "metalcraft": "i have metalcraft",
    "threshold": "i have threshold",
    "delirium": "i have delirium",
    "hellbent": "i have an empty hand",
}
_ON = "(active | on | enabled | online | turned on)"
_CONDITION = f"word=({' | '.join(_CONDITIONS)})"


@english.rule("Simple", f"i have word=(morbid | revolt) [{_ON}]", f"i have {_CONDITION} {_ON}")
@english.rule("Simple", f"{_CONDITION} is {_ON}")
def _condition_holds(word: str) -> Clauses:
    clauses: Clauses = read_as("Simple", _CONDITIONS[word])
    return clauses


@english.rule("Detail", f"with {_CONDITION} [{_ON}]", penalty=1)
def _with_condition(word: str) -> Adjunct:
    return Linked(_HOLDS, _condition_holds(word))


@english.rule("Time", f"with {_CONDITION} [{_ON}]")
def _given_condition(word: str) -> Adjunct:
    return Linked("if", _condition_holds(word))


@english.rule("Time", "without (morbid | revolt)")
def _nothing_has_happened() -> Adjunct:
    """Nothing has died or left unless the question tells of it."""
    return Linked("if", (Clause("wait"),))


def _cast(*how: Adjunct) -> Adjunct:
    return Linked(_CAST, (Clause("cast", adjuncts=how),))


@english.rule("Detail", "[cast] word=(for | with | at) <x:Quantity>", penalty=5)
def _cast_for_x(word: str, x: Quantity) -> Adjunct | None:
    fits = x.count is not None and (x.unit == "x" or (word, x.unit) == ("for", ""))
    return _cast(Prep("for", x)) if fits else None


@english.rule("Detail", f"[cast] (with | for | via | using) [its] way=({' | '.join(_WAYS)}) [cost | paid]", penalty=5)
def _cast_that_way(way: str) -> Adjunct:
    return _cast(Prep("for", Attribute(f"{way} cost", None)))


@english.rule("Detail", "cast (on | at | targeting) <aims:NPs>", "on <aims:List>", penalty=6)
def _cast_on(aims: Phrase) -> Adjunct:
    return _cast(Prep("on", aims))


def told_first(clauses: Clauses, mentions: Sequence[Mention], *, others_named: bool) -> Clauses | None:
    """The clauses with their premises spelt out, or None if one is somewhere that it can't be told."""
    if not any(map(_may_hold_a_premise, phrases_in(clauses))):
        return clauses
    result: list[Clause] = []
    for clause in clauses:
        for linked in (each for each in clause.adjuncts if isinstance(each, Linked) and each.word in _TOLD):
            inner = told_first(linked.clauses, mentions, others_named=others_named)
            if inner and inner is not linked.clauses:
                clause = substituted(clause, linked, replace(linked, clauses=inner))
        clause = _where_it_is_read(_without_other_face(_just_plural(clause), mentions), mentions)
        *states, clause = _descriptions_first(clause)
        result += [*states, *([clause] if others_named else _spelt_out(clause, mentions))]
    return None if any(map(_is_unsettled, phrases_in(tuple(result)))) else tuple(result)


def _is_unsettled(part: object) -> bool:
    if isinstance(part, Thing):
        return part.determiner == SEVERAL
    return isinstance(part, Linked) and part.word.startswith("(")


def _may_hold_a_premise(part: object) -> bool:
    if isinstance(part, Thing):
        return bool(part.details) or part.determiner == SEVERAL
    return isinstance(part, Clause) and part.verb in ("transform", "describe")


def _just_plural(clause: Clause) -> Clause:
    """ "More than one" is a plural, except where the number is what is asked: any at all would pass for it."""
    yields = (each for each in phrases_in(clause) if isinstance(each, Clause) and each.verb in _YIELDING)
    counted = [what for each in yields for what in each.objects if clause.asked]
    while thing := next(
        (
            each
            for each in phrases_in(clause)
            if isinstance(each, Thing) and each.determiner == SEVERAL and each not in counted
        ),
        None,
    ):
        clause = substituted(clause, thing, replace(thing, determiner=""))
    return clause


def _spelt_out(clause: Clause, mentions: Sequence[Mention]) -> Clauses:
    thing = as_thing(clause.subject)
    if thing.card is None or thing.plural or len(thing.details) != 1:
        return (clause,)
    (detail,), mention = thing.details, mentions[thing.card]
    face = mention.card.faces[mention.face]
    if isinstance(detail, Linked) and detail.word == _HOLDS:
        mine = thing.owner in (None, Person("you"))
        premise, bare = detail.clauses * mine, replace(thing, details=())
    elif how := _casting_in(detail, is_spell=not {"Instant", "Sorcery"}.isdisjoint(face.type_line.split())):
        aimless = "target" in face.oracle_text and all(word_of(each) != "on" for each in how)
        if aimless and clause.verb in _AIMED and len(clause.objects) == 1 and not clause.passive:
            how += (Prep("on", clause.objects[0]),)
        card = Thing(thing.card, states=thing.states)
        caster = thing.owner or _caster(clause, detail)
        premise = (Clause("cast", subject=caster, objects=(card,), adjuncts=how),) if caster else ()
        bare = Thing(thing.card, determiner="the")
    else:
        premise, bare = (), thing
    if not premise:
        return (clause,)
    clause = substituted(clause, thing, bare)
    if not clause.asked:
        return (*premise, clause)
    return (replace(clause, adjuncts=(*clause.adjuncts, Linked("if", premise, fronted=True))),)


def _caster(clause: Clause, detail: Adjunct) -> Person | None:
    """Harm to the asker's side is the opponent's doing. Anything else that is aimed at it might be either's."""
    mine = any(Person("you") in (each, as_thing(each).owner) for each in clause.objects)
    if clause.verb in (*_AIMED, "ping") and not clause.passive:
        return Person("opponent" if mine else "you")
    return None if Person("you") in phrases_in((detail, clause.adjuncts)) else Person("you")


def _casting_in(detail: Adjunct, *, is_spell: bool) -> tuple[Adjunct, ...]:
    """How the card is cast, if that is what the detail tells. Nothing can be attached to an instant or sorcery."""
    match detail:
        case Linked(word, (casting,)) if word == _CAST:
            return casting.adjuncts
        case Prep("attached to", aim) if is_spell:
            return (Prep("on", aim),)
    return ()


@english.rule("NP", "<who:Person> (who | that) <clause:VP>", penalty=2)
def _player_who(who: Person, clause: Clause) -> Phrase | None:
    is_state = clause.verb in ("have", "control", "be") and not clause.mood and clause.form == "plain"
    if who != Person("opponent") or not is_state or any(isinstance(each, Linked) for each in clause.adjuncts):
        return None
    return replace(who, of=Thing(details=(Linked(_HOLDS, (replace(clause, subject=who, singular=False),)),)))


def _descriptions_first(clause: Clause) -> Clauses:
    """In "an opponent who controls…" and "that card, my only creature", that much is told first."""
    for thing in (each for each in phrases_in(clause) if isinstance(each, Thing) and each.details):
        if isinstance(first := thing.details[0], Linked) and first.word == IS_SO:
            bare = replace(thing, details=thing.details[1:])
            if clause.verb in ("cast", "play") and thing in clause.objects:
                return (clause,)  # It isn't there yet.
            return (*first.clauses, substituted(clause, thing, bare))
    described = (each for each in phrases_in(clause) if isinstance(each, Person) and each.word == "opponent")
    who = next((each for each in described if each.of is not None), None)
    if who is None:
        return (clause,)
    (state,) = as_thing(who.of).details
    assert isinstance(state, Linked)
    return (*state.clauses, substituted(clause, who, replace(who, of=None)))


@english.rule("Time", "with <card:Named> [already] (activated | used) [once] [this turn]")
def _with_it_activated(card: Thing) -> Adjunct:
    return Linked("after", (Clause("activate", subject=Person("you"), objects=(card,)),))


@english.rule("Open", "what is <value:Attribute> [on the stack] for [the purpose+s of] <reader:Determined>", penalty=-2)
def _as_read_by(value: Attribute, reader: Thing) -> Clause | None:
    if value.name != "mana value" or value.of is None or reader.card is None:
        return None
    return Clause("describe", objects=(value,), adjuncts=(Linked(_READ_BY, (Clause("exist", objects=(reader,)),)),))


def _where_it_is_read(clause: Clause, mentions: Sequence[Mention]) -> Clause:
    """A card that looks only at the mana value of spells sees what it is on the stack."""
    match clause:
        case Clause("describe", objects=(Attribute(_, what),), adjuncts=(Linked(word, (there,)),)) if word == _READ_BY:
            reader = mentions[as_thing(there.objects[0]).card or 0]
            lines = [each for each in reader.card.faces[reader.face].oracle_text.splitlines() if "mana value" in each]
            if lines and all(re.search(r"\bspell(?:'s| with| if it has the same)", each) for each in lines):
                on_stack = Clause("be", subject=what, adjuncts=(Prep("in", Place(Zone.STACK)),))
                return replace(clause, adjuncts=(Linked("while", (on_stack,)),))
    return clause


def _without_other_face(clause: Clause, mentions: Sequence[Mention]) -> Clause:
    """A card can transform into nothing but its other face."""
    into = next((each for each in clause.adjuncts if isinstance(each, Prep) and each.word == "to"), None)
    if clause.verb != "transform" or into is None:
        return clause
    one, other = as_thing((*clause.objects, clause.subject)[0]).card, as_thing(into.phrase).card
    if one is None or other is None or mentions[one].card != mentions[other].card:
        return clause
    return replace(clause, adjuncts=tuple(each for each in clause.adjuncts if each is not into))
