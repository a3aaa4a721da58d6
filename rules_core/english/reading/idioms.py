"""Turns of phrase that come to one of the plain verbs."""

from dataclasses import replace

from rules_core.english.reading.statements import fronted
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Moment,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.english.reading.verbs import Verb
from rules_core.model.terms import Zone
from rules_core.oracle.syntax import Tokens

_ONCE = Prep("", Quantity("time", 1))
_COMBAT_DAMAGE = Quantity("damage", kind="combat")

english.phrases(
    "Core",
    {
        "connect+s | connected | (get+s | got) (in | a hit in)": Clause("deal", objects=(_COMBAT_DAMAGE,)),
    },
    penalty=1,
)


@english.rule("Core", "(fly | flies)")
def _fly() -> Clause:
    return Clause("have", objects=(Thing(keywords=(english.parse("keyword", Tokens("flying"))[0].value,)),))


@english.rule("Aided", "(go | goes | went) [and] <clause:Core>", penalty=1)
def _go_and_get(clause: Clause) -> Clause | None:
    """ "Go get a land" is to search for it."""
    fits = clause.form == "plain" and not clause.singular and clause.verb in ("get", "find", "search")
    return replace(clause, verb=clause.verb.replace("get", "find")) if fits else None


@english.rule("Core", "<verb:Verb> [<first:NP>] (back in | in | away)", penalty=1)
def _shuffle_in(verb: Verb, first: Phrase | None = None) -> Clause | None:
    if verb.lemma != "shuffle":
        return None
    objects = () if first is None or first == Pronoun("itself") else (first,)
    return Clause(
        "shuffle", verb.form, objects=objects, adjuncts=(Prep("to", Place(Zone.LIBRARY)),), singular=verb.singular
    )


@english.rule("Core", "(follow+s | followed) [it | that] up (with | by casting) <what:Object>")
def _follow_up(what: Phrase) -> Clause:
    return Clause("play", objects=(what,), adjuncts=(Flag("then"),))


@english.rule(
    "Simple",
    "all [that] (<who:Person> | <who:Pronoun>) (have | has | had | control+s) [left] [(in | on) <place:Place> | out]"
    " (is | are | was | were) <what:NPs>",
)
def _all_they_have(who: Phrase, what: Phrase, place: Place | None = None) -> Clauses:
    where = (Prep("in", place),) if place else ()
    return (Clause("have", subject=who, objects=(what,), adjuncts=(*where, Flag("only"))),)


@english.rule("Simple", "only (then | afterward+s | later) (do | does | did) <who:Person> <clauses:VPs>")
def _only_then(who: Phrase, clauses: Clauses) -> Clauses:
    return fronted(Flag("then"), tuple(replace(each, subject=who) for each in clauses))


@english.rule("Statement", "<before:Statement> [,] only to have <who:Person> <clauses:VPs>", penalty=-3)
def _only_to_have(before: Clauses, who: Phrase, clauses: Clauses) -> Clauses:
    return (*before, *(replace(each, subject=who) for each in clauses))


@english.rule("Determined", "no <thing:Nominal> [around | available | left] to <verb:Verb> [with]", penalty=2)
def _none_to_use(thing: Thing, verb: Verb) -> Thing | None:
    """ "No creature to target"."""
    return replace(thing, determiner="no") if thing.headed and verb.form == "plain" and not verb.singular else None


@english.rule(
    "Statement",
    "<before:Statement> [,] (putting | bringing | leaving | taking | dropping"
    " | knocking) (<who:Person> | <who:Pronoun>)"
    " [down | up] (at | to | on) <life:Quantity>",
    penalty=-3,
)
def _putting_at(before: Clauses, who: Phrase, life: Quantity) -> Clauses | None:
    total = Clause("be", subject=who, adjuncts=(Prep("at", life), Flag("then")))
    return (*before, total) if life.unit in ("life", "") and who != Pronoun("it") else None


@english.rule(
    "Simple", "(<who:Person> | <who:Pronoun>) (save+s | saved | protect+s) <what:NP> with <tool:NP>", penalty=-1
)
def _saving(who: Phrase, what: Phrase, tool: Phrase) -> Clauses:
    return (Clause("use", subject=who, objects=(tool,), adjuncts=(Prep("on", what), Flag("in response"))),)


@english.rule("VPs", "<before:VPs> [,] and [then] again <time:Time>")
def _and_again(before: Clauses, time: Adjunct) -> Clauses:
    last = before[-1]
    untimed = tuple(each for each in last.adjuncts if not isinstance(each, Moment) and each != _ONCE)
    return (*before, replace(last, adjuncts=(time, *untimed, Flag("again"))))
