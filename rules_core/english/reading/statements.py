"""Verb phrases joined to their subjects, and to each other."""

from copy import copy
from dataclasses import replace

from rules_core.english.reading.adjuncts import HOPING
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Group,
    Linked,
    Moment,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_located,
    members,
    phrases_in,
    word_of,
)
from rules_core.model.terms import Zone

_AIMING = ("on", "by", "at")


def fronted(adjunct: Adjunct, clauses: Clauses) -> Clauses:
    """The clauses, with the adjunct that came before them given to the first."""
    if adjunct == Flag(""):
        return clauses
    adjunct = replace(adjunct, fronted=True) if isinstance(adjunct, Linked) else adjunct
    return (replace(clauses[0], adjuncts=(adjunct, *clauses[0].adjuncts)), *clauses[1:])


def _is_for_its_own_ability(clause: Clause) -> bool:
    return clause.objects == (Pronoun("it"),) and Prep("to", AbilityOf(Pronoun("it"))) in clause.adjuncts


@english.rule("VPs", "[then] <clause:VP>")
def _one_predicate(clause: Clause) -> Clauses | None:
    return None if clause.form == "ing" else (clause,)


@english.rule("VPs", "<before:VPs> (, | [,] (and | but | then | and then | but then)) <clause:VP>")
@english.rule("VPs", "<before:VPs> (, | [,] (and | but | then | and then)) [,] <time:Time> [,] <clause:VP>", penalty=1)
def _more_predicates(before: Clauses, clause: Clause, time: Adjunct | None = None) -> Clauses | None:
    if clause.form == "ing":
        return None
    last = before[-1]
    if (last.verb, last.adjuncts, clause.verb) == ("tap", (), "sacrifice") and _is_for_its_own_ability(clause):
        return (*before[:-1], replace(clause, objects=last.objects))  # Both are that ability's cost.
    return (*before, *(fronted(time, (clause,)) if time else (clause,)))


@english.rule(
    "VPs",
    "<before:VPs> [,] [and] (hold+s | keep+s | retain+s) priority [,] (and [then] | then | to) <clause:VP>",
    penalty=-4,
)
@english.rule("VPs", "(hold+s | keep+s | retain+s) priority [,] (and [then] | to) <clause:VP>", penalty=-4)
def _holding_priority(clause: Clause, before: Clauses = ()) -> Clauses | None:
    return _more_predicates(before, clause, Flag("in response"))


@english.rule("VPs", "<before:VPs> [,] (and [then] | then | followed by) <what:Object> <how:Adjunct>")
def _same_verb(before: Clauses, what: Phrase, how: Adjunct) -> Clauses | None:
    """ "Casts one spell on it and then another on it"."""
    last = before[-1]
    alike = [word_of(each) for each in last.adjuncts if isinstance(each, Prep | Linked)][-1:] == [word_of(how)]
    aimed = any(word_of(each) in _AIMING for each in last.adjuncts) and word_of(how) in _AIMING
    fits = (aimed and last.verb in ("cast", "play")) or (alike and last.verb in ("block", "equip", "enchant", "target"))
    return (*before, replace(last, objects=(what,), adjuncts=(how,))) if fits and last.objects else None


@english.rule("VPs", "<before:VPs> [,] (and then | then | followed by) <what:Object> [<time:Time>]", penalty=2)
def _and_then_another(before: Clauses, what: Phrase, time: Adjunct | None = None) -> Clauses | None:
    """ "Played it this turn, then a creature"."""
    last = before[-1]
    fits = last.verb in ("cast", "play") and last.adjuncts and not (last.negated or last.passive)
    return (
        (*before, Clause("play", last.form, objects=(what,), adjuncts=(time,) if time else (), mood=last.mood))
        if fits
        else None
    )


@english.rule("VPs", "<before:VPs> [,] (and [then] | then) [again] word=(with) <what:Object>", penalty=1)
def _same_verb_and_object(before: Clauses, word: str, what: Phrase) -> Clauses | None:
    """ "Hits it with one spell and then with another"."""
    last = before[-1]
    if [word_of(each) for each in last.adjuncts] != [word] or len(last.objects) != 1:
        return None
    return (*before, replace(last, adjuncts=(Prep(word, what),)))


@english.rule("Simple", "<subject:NPs> [<time:Time>] <clauses:VPs>")
def _with_subject(subject: Phrase, clauses: Clauses, time: Adjunct | None = None) -> Clauses | None:
    if isinstance(time, Linked) or (isinstance(subject, Thing) and not subject.headed):
        return None
    if isinstance(subject, Group) and clauses[0].singular:
        return None
    return tuple(
        replace(clause, subject=subject, singular=False) for clause in (fronted(time, clauses) if time else clauses)
    )


@english.rule("Simple", "<subject:Person> , at <life:Quantity> , <clauses:VPs>")
def _being_at(subject: Phrase, life: Phrase, clauses: Clauses) -> Clauses | None:
    return _with_subject(subject, (Clause("be", adjuncts=(Prep("at", life),)), *clauses))


@english.rule("Simple", "i ((am | was) (facing [down] | staring (at | down) | up against) | face [down]) <what:NPs>")
def _facing(what: Phrase) -> Clauses | None:
    things = all(as_thing(each).headed for each in members(what))
    return (Clause("control", subject=Person("opponent"), objects=(what,)),) if things else None


@english.rule("Simple", "i (lose | lost) control of <what:NP>")
def _losing_control(what: Phrase) -> Clauses:
    return (Clause("steal", subject=Person("opponent"), objects=(what,)),)


@english.rule("Simple", "(x | the value of x) (is | was | equals | =) <count:Number>")
def _x_is(count: int) -> Clauses:
    return (Clause("choose", objects=(Quantity("x", count),)),)


@english.rule("Statement", "<before:Statement> [,] (and so | as) (do | does | did | is | am) <who:Person>")
@english.rule(
    "Statement",
    "<before:Statement> [,] and <who:Person> (do | does | did | is | am) (too | the same | as well)",
    penalty=-2,
)
def _so_do_they(before: Clauses, who: Phrase) -> Clauses | None:
    last = before[-1]
    theirs = any(isinstance(each, Person | Pronoun) for each in phrases_in((last.objects, last.adjuncts)))
    if theirs or not isinstance(last.subject, Person):
        return None
    return (*before, replace(last, subject=who, objects=tuple(map(copy, last.objects))))  # Others, of the same kind.


@english.rule("Front", "(thanks to | because of | due to) <phrase:Object>")
def _thanks_to(phrase: Thing) -> Clauses | None:
    return _there_is(phrase) if phrase.card is not None else None


@english.rule("Simple", "<subject:Person> , who <first:VPs> , <clauses:VPs>")
def _who_is(subject: Phrase, first: Clauses, clauses: Clauses) -> Clauses | None:
    return _with_subject(subject, first + clauses)


@english.rule("Statement", "<before:Statement> [,] and <who:Person> choose+s <what:Determined>", penalty=-1)
def _chooses_likewise(before: Clauses, who: Phrase, what: Phrase) -> Clauses | None:
    """ "A chooses to put one card onto the battlefield, and B chooses another"."""
    last = before[-1]
    return (*before, replace(last, subject=who, objects=(what,))) if last.mood == "choose" and last.objects else None


@english.rule("Simple", "there (is | are | was | were) [also | already] <phrase:NPs>")
def _there_is(phrase: Phrase) -> Clauses:
    return (Clause("exist", objects=(phrase,)),)


@english.rule("Simple", "there (is | are | was | were) not <thing:Object>")
def _there_is_none(thing: Thing) -> Clauses | None:
    return _there_is(replace(thing, determiner="no")) if thing.determiner in ("a", "any") else None


@english.rule("Simple", "in <place:Place> [,] [there] (is | are) <phrase:NPs>")
def _in_a_place(place: Place, phrase: Phrase) -> Clauses:
    return (Clause("be", subject=phrase, adjuncts=(Prep("in", place),)),)


@english.rule("Simple", "<owner:Owner> lands are <lands:List>", penalty=-1)
def _lands_are(owner: Phrase, lands: Phrase) -> Clauses:
    only = Thing(noun="Land", kinds=("Land",), states=("only",), plural=True, owner=owner)
    return (Clause("be", subject=only, objects=(lands,)),)


english.phrases(
    "Simple",
    {
        "(nobody | no one | neither (player | of us)) (responds | (does | casts"
        " | plays) anything [else] | has (a response | any responses))"
        " | there are no (responses | other (effects | responses)) | nothing else (happens | is going on | changes)": (
            Clause("wait"),
        ),
        "[there are] no (blocks | blockers) [are declared]": (
            Clause("block", subject=Person("opponent"), negated=True),
        ),
    },
    penalty=-2,
)


@english.rule("Front", "with <phrase:NPs>")
def _with_it_there(phrase: Phrase) -> Clauses | None:
    return _there_is(phrase) if is_located(phrase) else None


@english.rule("Front", "with <phrase:NPs> and <more:NP> ,", penalty=1)
def _with_that_and_more(phrase: Phrase, more: Phrase) -> Clauses | None:
    """ "With it out and seven cards in hand"."""
    mine = Clause("have", subject=Person("you"), objects=(more,))
    return (*_there_is(phrase), mine) if is_located(phrase) and isinstance(more, Quantity) else None


@english.rule("Front", "with <phrase:NPs> ,", penalty=2)
def _with_those_cards(phrase: Phrase) -> Clauses | None:
    named = all(as_thing(each).card is not None for each in members(phrase))
    return _there_is(phrase) if named and not is_located(phrase) else None


@english.rule(
    "Simple", "the [top] card [that] (<who:Person> | <who:Pronoun>) word=(draw+s | mill+s | reveal+s) is <card:Named>"
)
def _card_turned_up(who: Phrase, word: str, card: Phrase) -> Clauses:
    return (Clause("be", subject=Place(Zone.LIBRARY, who, "top"), objects=(card,)),)


@english.rule("Simple", "(it (is | was) | we are in) <moment:Period> [again]", penalty=-1)
@english.rule("Simple", "<moment:Period> (begins | starts | comes [around] | rolls around | arrives)", penalty=-1)
def _it_is_time(moment: Moment) -> Clauses:
    return (Clause("wait", subject=Pronoun("everything"), adjuncts=(moment,)),)


_COMMANDER_GAME = (Clause("play commander", subject=Person("both")),)
english.phrases(
    "Front",
    {
        "(in | at | during) [a | my | our] [recent | casual] (commander | edh) [game]"
        " | in a game of (commander | edh)": _COMMANDER_GAME,
        "in (a | our) (two-player | 1v1 | one-on-one) game | in this (case | situation | scenario)": (),
        "in a (multiplayer | three-player) game": (Clause("play multiplayer"),),
    },
)
english.phrases("Simple", {"(this | it) is a (commander | edh) game": _COMMANDER_GAME})
english.phrases("Simple", {"state-based actions (are | have been) (checked | performed)": (Clause("resolve"),)})


@english.rule("Timed", "<clauses:Simple>")
@english.rule("Statement", "<clauses:Timed>")
def _simple(clauses: Clauses) -> Clauses:
    return clauses


@english.rule("Timed", "<time:Time> , [but | and] <clauses:Timed>")
def _time_first(time: Adjunct, clauses: Clauses) -> Clauses:
    return fronted(time, clauses)


@english.rule("Timed", "<time:Time> [but | and] <clauses:Timed>", penalty=1)
def fronted_without_comma(time: Adjunct, clauses: Clauses) -> Clauses | None:
    """In "if I cast it during combat, …", the second time belongs to the first."""
    second = clauses[0].adjuncts[0] if clauses[0].adjuncts else None
    is_run_on = isinstance(time, Linked) and isinstance(second, Moment)
    return None if is_run_on else fronted(time, clauses)


@english.rule("Timed", "<front:Front> [,] <clauses:Timed>")
def _setting_first(front: Clauses, clauses: Clauses) -> Clauses:
    return front + clauses


@english.rule("Statement", "<before:Statement> [,] (and | but | so | plus | and so) [,] <clauses:Timed>", penalty=1)
@english.rule("Statement", "<before:Statement> , <clauses:Timed>", penalty=2)
@english.rule("Statement", "<before:Statement> <clauses:Timed>", penalty=5)
def _joined(before: Clauses, clauses: Clauses) -> Clauses:
    return before + clauses


def _last_thing(clauses: Clauses) -> Phrase | None:
    """What a "which" after the clauses is, said again."""
    last = clauses[-1]
    phrases = [*last.objects, *(each.phrase for each in last.adjuncts if isinstance(each, Prep))]
    if phrases[1:] == [Pronoun("it")]:
        phrases.pop()
    phrases = [part for each in phrases for part in members(each)]
    thing = as_thing(phrases[-1]) if phrases and not any(isinstance(each, Linked) for each in last.adjuncts) else None
    if thing is None or not thing.headed:
        return None
    return Thing(
        thing.card, thing.noun, thing.kinds, size=thing.size, plural=thing.plural, determiner="the", owner=thing.owner
    )


@english.rule("Statement", "<before:Statement> , which <after:VPs>", penalty=2)
def _which_then(before: Clauses, after: Clauses) -> Clauses | None:
    """ "I cast a spell, which resolves"."""
    if (thing := _last_thing(before)) is None or after[0].verb in ("be", "have"):
        return None
    subject = thing if len(before[-1].objects) + len(before[-1].adjuncts) == 1 else Pronoun("it")
    return (*before, *(replace(each, subject=subject, singular=False) for each in after))


@english.rule("Statement", "<before:Statement> , which <after:VPs>", penalty=-1)
def _and_then_it(before: Clauses, after: Clauses) -> Clauses | None:
    """ "I attack with it, which is blocked": that can only come afterwards."""
    follows = after[0].verb in ("block", "counter", "resolve", "die", "destroy") and after[0].form == "plain"
    return _which_then(before, after) if follows and before[-1].verb in ("cast", "play", "attack") else None


@english.rule("Statement", "<before:Statement> [,] which <after:Simple>", penalty=2)
def _which_they_then(before: Clauses, after: Clauses) -> Clauses | None:
    """ "I attack with it, which they block"."""
    first = after[0]
    if (
        (thing := _last_thing(before)) is None
        or first.objects
        or first.passive
        or first.verb in ("control", "own", "have")
    ):
        return None
    return None if first.form == "past" else (*before, replace(first, objects=(thing,)), *after[1:])


@english.rule("Statement", "<before:Statement> , which <after:Simple>", penalty=-2)
def _which_they_then_stop(before: Clauses, after: Clauses) -> Clauses | None:
    """That can only come afterwards."""
    follows = after[0].verb in ("block", "counter") and before[-1].verb in ("cast", "play", "attack")
    return _which_they_then(before, after) if follows else None


@english.rule("Statement", "<before:Statement> [,] whose <thing:Object> <after:VPs>")
def _whose(before: Clauses, thing: Thing, after: Clauses) -> Clauses | None:
    people = [each for each in phrases_in(before) if isinstance(each, Person)]
    if not people or thing.determiner or thing.owner or any(each.verb not in ("be", "have") for each in after):
        return None
    return (*(replace(each, subject=replace(thing, owner=people[-1]), singular=False) for each in after), *before)


@english.rule("Statement", "<before:Statement> , whose <zone:Zone> (contains | holds | has) <what:NPs>")
def _whose_hand(before: Clauses, zone: Zone, what: Phrase) -> Clauses | None:
    people = [each for each in phrases_in(before) if isinstance(each, Person)]
    return (Clause("have", subject=Place(zone, people[-1]), objects=(what,)), *before) if people else None


@english.rule("Statement", "<before:Statement> [,] (and | but) <who:Person> (do | does) not", penalty=-2)
def _but_they_do_not(before: Clauses, who: Phrase) -> Clauses | None:
    """ "I control an Island and my opponent doesn't"."""
    last = before[-1]
    kind = as_thing(last.objects[0]) if len(last.objects) == 1 and not (last.adjuncts or last.negated) else Thing()
    if last.verb not in ("control", "have") or kind.determiner != "a" or not isinstance(last.subject, Person):
        return None
    return (*before, replace(last, subject=who, objects=(replace(kind, determiner="no"),)))


@english.rule("Statement", "<before:Statement> [,] to which <after:Simple>")
def _to_which(before: Clauses, after: Clauses) -> Clauses | None:
    return before + after if after[0].verb == "respond" else None


@english.rule("Statement", "<before:Statement> , (along with | together with | as is | as are) <more:NPs>")
def _there_too(before: Clauses, more: Phrase) -> Clauses | None:
    last = before[-1]
    is_there = last.verb == "be" and not (last.objects or last.negated) and [*map(word_of, last.adjuncts)] == ["in"]
    return (*before, replace(last, subject=more)) if is_there else None


@english.rule("Timed", f"({HOPING} | in order to) <aim:VP> , <clauses:Simple>")
def _purpose_first(aim: Clause, clauses: Clauses) -> Clauses | None:
    """ "Hoping to kill that, I cast this on it" is "I cast this on that to kill it"."""
    deed = clauses[0]
    if len(clauses) > 1 or aim.form != "plain" or deed.verb not in ("cast", "activate", "use"):
        return None
    if Prep("on", Pronoun("it")) in deed.adjuncts and len(aim.objects) == 1:
        aimed = tuple(
            Prep("on", aim.objects[0]) if each == Prep("on", Pronoun("it")) else each for each in deed.adjuncts
        )
        deed, aim = replace(deed, adjuncts=aimed), replace(aim, objects=(Pronoun("it"),))
    return (replace(deed, adjuncts=(*deed.adjuncts, Linked("to", (aim,)))),)


@english.rule("Statement", "(besides | in addition to | apart from | aside from) <more:NPs> , <clauses:Simple>")
def _besides(more: Phrase, clauses: Clauses) -> Clauses | None:
    first = clauses[0]
    things = (
        first.verb in ("control", "have")
        and not first.negated
        and first.objects
        and all(as_thing(each).headed for each in first.objects)
    )
    return (
        (replace(first, objects=(more,)), *clauses)
        if things and as_thing(first.objects[0]).determiner != "no"
        else None
    )
