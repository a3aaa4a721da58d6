"""Roundabout ways to ask: "is it possible to", "I wonder whether", "do I need a creature to"."""

from dataclasses import replace

from rules_core.english.reading import markers, opinions
from rules_core.english.reading.questions import asked_of, inverted
from rules_core.english.reading.statements import fronted
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Adjunct, Clause, Clauses, Flag, Linked, Person, Phrase, Pronoun, Thing

_ALLOWED = (
    "(possible | legal | allowed | ok | permitted"
    " | a legal (play | move | way to pay (the | its | that) [alternative] cost))"
)
_CHANCE = "(time | (a | an | any) [legal] (way | chance | window | opportunity | point | moment))"
_CAN_THEY = Clause("do so", mood="can", asked=True)
_DENIES = Clause(markers.DENIES)

english.phrases(
    "Question",
    {
        f"(is | was) (this | that | it) [play | block | attack | move] {_ALLOWED}"
        f" | (would | will) (this | that | it) be {_ALLOWED}": (_CAN_THEY,),
        f"(that | this | it) is {_ALLOWED} [,] (right | correct | is not it)": (_CAN_THEY,),
        f"(that | this | it) is not {_ALLOWED} [,] (right | correct | is it)": (Clause(markers.EITHER), _CAN_THEY),
        "(does | will | would) (this | that) [trick | plan | play] work [(the way | how | like) i (think | want) "
        "[it (does | to)]]": (Clause(markers.WORKS), _CAN_THEY),
    },
    penalty=-3,
)


@english.rule("Question", "(can | could) (<subject:Person> | <subject:Pronoun>)")
@english.rule("Question", "(is | am | are) (<subject:Person> | <subject:Pronoun>) (allowed | able) [to]")
def _can_they(subject: Phrase) -> Clauses:
    return (replace(_CAN_THEY, subject=subject),)


@english.rule("Question", f"((is | was) it | (would | will) it be) {_ALLOWED} [for <subject:NP>] to <clauses:VPs>")
@english.rule("Question", f"(is | was) there {_CHANCE} [for <subject:NP>] to <clauses:VPs>")
@english.rule("Question", f"(is | was) there {_CHANCE} [that | where | when] <subject:NP> (can | could) <clauses:VPs>")
def _is_it_possible(clauses: Clauses, subject: Phrase | None = None) -> Clauses | None:
    return inverted("can", subject or Person("you"), clauses)


@english.rule("Question", "is there (a | any) reason [why | that] <subject:NP> (can | could) not <clauses:VPs>")
@english.rule(
    "Question", "(is | was) it (illegal | impossible | against the rules) [for <subject:NP>] to <clauses:VPs>"
)
def _is_it_impossible(clauses: Clauses, subject: Phrase | None = None) -> Clauses | None:
    asked = _is_it_possible(clauses, subject)
    return asked and (_DENIES, *asked)


@english.rule(
    "Question", "is (there anything | anything) (stopping | preventing | keeping) <subject:NP> from <doing:VP>"
)
@english.rule("Question", "(is | am | are) <subject:NP> (prevented | stopped | prohibited) from <doing:VP>")
def _is_anything_stopping(subject: Phrase, doing: Clause) -> Clauses | None:
    return _is_it_impossible((replace(doing, form="plain"),), subject) if doing.form == "ing" else None


@english.rule(
    "Question",
    "(can | could | may) <subject:NP> ((choose | decide | opt) (not to | to not) | decline to"
    " | refuse to | fail to) <clause:VP>",
    "(am | is | are) <subject:NP> (allowed | able) (not to | to not) <clause:VP>",
    penalty=-4,
)
def _can_decline(subject: Phrase, clause: Clause) -> Clauses | None:
    """It can be declined if it needn't be done."""
    return (_DENIES, *asked_of(subject, (clause,), "must")) if clause.form == "plain" else None


@english.rule(
    "Question",
    "(do | does | will | would) <who:NP> (need | (need | have) to (have | control)) <thing:Object>"
    " [in order] [for <subject:NP>] to <clauses:VPs>",
    "must <who:NP> (have | control) <thing:Object> [in order] [for <subject:NP>] to <clauses:VPs>",
    penalty=-3,
)
def _is_it_needed(who: Phrase, thing: Thing, clauses: Clauses, subject: Phrase | None = None) -> Clauses | None:
    """It is needed if the thing can't be done without it."""
    asked = _is_it_impossible(clauses, subject or who)
    if asked is None or thing.card is not None or thing.count or thing.determiner not in ("a", "any", ""):
        return None
    if (
        not isinstance(who, Person)
        or thing.noun == "target"
        or any(each.verb not in ("cast", "activate") for each in clauses)
    ):
        return None
    return (Clause("have", subject=who, objects=(replace(thing, determiner="no"),)), *asked)


@english.rule("Question", "(is | are) (that | those | this) enough [mana] to <clause:VP>")
@english.rule("Question", "(do | does) (i | he | she | they) have enough [mana] to <clause:VP>")
def _enough_to(clause: Clause) -> Clauses | None:
    if clause.verb not in ("cast", "play", "pay", "activate", "equip", "use", "kick"):
        return None
    nothing_else = Clause("control", subject=Pronoun("themselves"), objects=(Pronoun("nothing"),))
    return (nothing_else, replace(clause, subject=Pronoun("themselves"), mood="can", asked=True))


@english.rule(
    "Question", "(do | does | will | would) <who:Person> (have | need) to give <what:NP> back [<time:Time>]", penalty=-3
)
def _give_back(who: Phrase, what: Phrase, time: Adjunct | None = None) -> Clauses:
    kept = Clause("keep", objects=(what,), adjuncts=(time,) if time else ())
    return (_DENIES, *asked_of(who, (kept,)))


@english.rule("Question", "(can | could) <who:Person> <card:Named> [<time:Time>]", penalty=8)
def _card_as_whole_verb(who: Phrase, card: Thing, time: Adjunct | None = None) -> Clauses | None:
    return inverted("can", who, (Clause("cast", objects=(card,)),), time)


@english.rule("Question", "can (i | he | she | they) afford [to cast] <what:Object>")
def _afford(what: Phrase) -> Clauses | None:
    return _enough_to(Clause("cast", objects=(what,)))


_WAIT = "(can | could) <subject:NP> wait until"


@english.rule("Question", f"{_WAIT} <first:Statement> [,] (and [then] | to | then) <clauses:VPs>", penalty=-3)
@english.rule(
    "Question",
    "(can | could) <subject:NP> wait (to | and) see (if | whether) <first:Statement> [,] (and then"
    " | then) <clauses:VPs>",
    penalty=-3,
)
def _wait_until(subject: Phrase, first: Clauses, clauses: Clauses) -> Clauses | None:
    asked = inverted("can", subject, clauses)
    return asked and fronted(Linked("after", first), asked)


@english.rule("Question", f"{_WAIT} (<time:Time> | <time:Period>) [,] (and [then] | to) <clauses:VPs>")
def _wait_for_a_time(subject: Phrase, time: Adjunct, clauses: Clauses) -> Clauses | None:
    return inverted("can", subject, clauses, time)


_WONDER = (
    "(i | we) (wonder | (am | are | was | were) [just] (wondering | curious | not sure | unsure)) [about | as to]",
    "(i | we) ((do | did) not know | (want | wanted | need | would like) to (know | check | ask))",
    "(i | we) (can | could) not (tell | figure out | decide | agree) [on] | [just] (wondering | curious)",
    "(am | was) [just] (wondering | curious) | would like to know | wanted to (know | ask)",
    "do you know | does anyone know | (my | the) question is | what i (want | would like) to know is",
    "(can | could) (you | someone) [please] (tell me | explain | confirm)",
)
english.phrases("Wonder", dict.fromkeys(_WONDER, ()))


@english.rule("Question", "<_:Wonder> (if | whether [or not]) <clauses:Statement>", penalty=-2)
def _wondering(_: Clauses, clauses: Clauses) -> Clauses | None:
    return opinions.as_question(clauses)


@english.rule("Question", "<_:Wonder> [,] <clauses:Question>", "<_:Wonder> <clauses:Embedded>", penalty=-2)
def _introduced(_: Clauses, clauses: Clauses) -> Clauses:
    return clauses


@english.rule(
    "Question",
    "(is [not] it (true | correct | right | the case) | (does | would) (that | this) mean) [that] <clauses:Statement>",
    "am i (right | correct) [in (thinking | assuming | saying | believing)"
    " | to (think | assume | believe | say)] [that] <clauses:Statement>",
)
def _is_it_true(clauses: Clauses) -> Clauses | None:
    asked = opinions.as_question(clauses)
    if asked is None or not asked[-1].negated:
        return asked
    return (_DENIES, *asked[:-1], replace(asked[-1], negated=False))


@english.rule("Question", "why [exactly] <clauses:Inverted>")
def _why(clauses: Clauses) -> Clauses:
    return (Clause(markers.EITHER), *clauses)


_GERUND_ALLOWED = f"(is <doing:VP> {_ALLOWED} | (would | will) <doing:VP> be {_ALLOWED})"


@english.rule("Question", _GERUND_ALLOWED, "(can | could) <subject:Player> get away with <doing:VP>")
@english.rule("Question", "(do | does) <subject:NP> have the (option | choice | ability) of <doing:VP>")
@english.rule("Question", "(is | am | are) <subject:NP> capable of <doing:VP>")
def _is_doing_allowed(doing: Clause, subject: Phrase | None = None) -> Clauses | None:
    return _is_it_possible((replace(doing, form="plain"),), subject) if doing.form == "ing" else None


@english.rule("Question", "do the rules (let <subject:NP> | (allow | permit) <subject:NP> to) <clauses:VPs>")
@english.rule("Question", "is it (within the rules | kosher | an option) [for <subject:NP>] to <clauses:VPs>")
def _do_the_rules_allow(clauses: Clauses, subject: Phrase | None = None) -> Clauses | None:
    return _is_it_possible(clauses, subject)


_WAIT_A_TURN = "(have | need) to wait (a turn | until (next | my next) turn)"


@english.rule("Question", f"(do | does | will | would) <subject:NP> {_WAIT_A_TURN} (to | before) <clause:VP>")
@english.rule("Question", f"(do | will | would) i {_WAIT_A_TURN} before <subject:NP> can <clause:VP>")
def _must_it_wait(subject: Phrase, clause: Clause) -> Clauses | None:
    return _is_it_impossible((replace(clause, form="plain", adjuncts=(*clause.adjuncts, Flag("now"))),), subject)


@english.rule("Question", f"{_WAIT} <first:Statement> before <doing:VP>", penalty=-3)
def _wait_before_doing(subject: Phrase, first: Clauses, doing: Clause) -> Clauses | None:
    return _wait_until(subject, first, (replace(doing, form="plain"),)) if doing.form == "ing" else None
