"""Questions that want a yes or no. Each is the clause that it asks about."""

from dataclasses import replace

from rules_core.english.reading import discourse, markers
from rules_core.english.reading.adjuncts import adding
from rules_core.english.reading.statements import fronted
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Linked,
    Person,
    Phrase,
    Pronoun,
    Quantity,
    Thing,
)

english.phrases(
    "Auxiliary",
    {"do | does | did | will | would | should | shall": "", "can | could | may | might": "can", "must": "must"},
)
_BE = "(is | are | am | was | were)"


_DEEDS = (
    "cast", "play", "activate", "use", "sacrifice", "tap", "blink", "bounce", "attack", "block", "equip", "kill",
    "destroy", "exile", "regenerate", "crew", "cycle", "respond", "counter",
)  # fmt: skip


def _asked(subject: Phrase, clauses: Clauses, mood: str = "") -> Clauses:
    asked = (replace(each, subject=subject, mood=mood or each.mood, singular=False, asked=True) for each in clauses)
    return tuple(map(_in_time, asked))


def _in_time(clause: Clause) -> Clause:
    """ "Can I do it before that happens?" asks about a chance to act, not about the order of two events."""
    last = clause.adjuncts[-1] if clause.adjuncts else None
    if clause.mood != "can" or clause.verb not in _DEEDS or not isinstance(last, Linked) or last.word != "before":
        return clause
    if last.clauses[0].verb in ("resolve", "pay"):
        return clause
    return replace(clause, adjuncts=(*clause.adjuncts[:-1], replace(last, word="ahead of")))


@english.rule("Inverted", "<mood:Auxiliary> <subject:NPs> [[,] <time:Time> [,]] <clauses:VPs>")
@english.rule("Inverted", "<mood:Auxiliary> <subject:NPs> just <clauses:VPs>", penalty=-1)
def _inverted(mood: str, subject: Phrase, clauses: Clauses, time: Adjunct | None = None) -> Clauses | None:
    adjective = isinstance(subject, Thing) and not subject.headed and not subject.keywords
    if adjective or any(clause.form != "plain" for clause in clauses):
        return None
    if mood and clauses[0].negated:
        return None  # "Can I choose not to…?" is not "Can't I…?"
    return _asked(subject, fronted(time, clauses) if time else clauses, mood or clauses[0].mood)


@english.rule("Inverted", "<mood:Auxiliary> (not <subject:NPs> | <subject:NPs> (not | no longer)) [just] <clauses:VPs>")
def _negative(mood: str, subject: Phrase, clauses: Clauses) -> Clauses | None:
    asked = _inverted(mood, subject, clauses)
    return asked and (Clause(markers.EITHER), *asked)


@english.rule("Inverted", "(<mood:Auxiliary> <subject:NPs> have | (has | have) <subject:NPs>) <clause:DoneWith>")
def _perfect(subject: Phrase, clause: Clause, mood: str = "") -> Clauses:
    return _asked(subject, (replace(clause, form="plain"),), mood)


@english.rule("Predicate", "<clause:Predicate> [,] (<adjunct:Adjunct> | <adjunct:Time>)")
@english.rule("DoneWith", "<clause:DoneWith> (<adjunct:Adjunct> | <adjunct:Time>)")
def _modified(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return adding(clause, adjunct)


@english.rule("Predicate", "[also | already | then | both | all] <clause:Complement>")
@english.rule("DoneWith", "<clause:Done>")
def _complement(clause: Clause) -> Clause:
    return clause


@english.rule("Inverted", f"{_BE} <subject:NPs> <clause:Predicate>")
def _inverted_be(subject: Phrase, clause: Clause) -> Clauses:
    return _asked(subject, (clause,))


@english.rule("Inverted", f"{_BE} <subject:NPs> <clause:Predicate> [,] and [then] <more:VPs>", penalty=1)
def _able_to_do_both(subject: Phrase, clause: Clause, more: Clauses) -> Clauses | None:
    fits = clause.mood == "can" and all(each.form == "plain" and not each.singular for each in more)
    return _asked(subject, (clause, *more), "can") if fits else None


@english.rule("Inverted", f"{_BE} (not <subject:NPs> | <subject:NPs> (not | no longer)) <clause:Predicate>")
def _negative_be(subject: Phrase, clause: Clause) -> Clauses:
    return (Clause(markers.EITHER), *_asked(subject, (clause,)))


@english.rule("Inverted", f"{_BE} <who:Person> dead [<time:Time>]", penalty=-1)
def _dead(who: Phrase, time: Adjunct | None = None) -> Clauses:
    return _asked(who, (Clause("lose", adjuncts=(time,) if time else ()),))


@english.rule("Inverted", f"{_BE} <subject:NP> (enough | sufficient | big enough) to <clause:VP>")
def _is_enough_to(subject: Phrase, clause: Clause) -> Clauses | None:
    """ "Is that enough to kill it?" asks whether it dies."""
    if clause.verb != "kill" or len(clause.objects) != 1:
        return None
    if subject == Pronoun("it"):
        return _asked(clause.objects[0], (replace(clause, verb="die", objects=()),))
    return _asked(subject, (clause,))


@english.rule("Question", "<clauses:Inverted>")
def _yes_or_no(clauses: Clauses) -> Clauses:
    return clauses


@english.rule(
    "Question", "<clauses:Inverted> [,] or [just | only] <other:Number> [<unit:Unit> | <noun:Word>] [<time:Time>]"
)
def _this_many_or_that(clauses: Clauses, other: int, time: Adjunct | None = None, **_: object) -> Clauses | None:
    """ "Do I gain one life or two?" asks how much."""
    clause, last = clauses[0], clauses[0].objects[-1:]
    if len(clauses) > 1 or not last or not isinstance(last[0], Quantity | Thing):
        return None
    wh = (
        replace(last[0], count=None, asked="how many")
        if isinstance(last[0], Quantity)
        else replace(last[0], count=None, determiner="how many")
    )
    return (replace(clause, objects=(*clause.objects[:-1], wh), adjuncts=(*clause.adjuncts, *filter(None, [time]))),)


@english.rule(
    "Question", "<clauses:Inverted> or (tapped | untapped | not | lose [the game])", "<clauses:Question> [,] if any"
)
def _or_the_opposite(clauses: Clauses) -> Clauses:
    return clauses


@english.rule("Question", "<clauses:Question> [,] [and] of (what | which) (type+s | color+s)")
def _and_of_what_type(clauses: Clauses) -> Clauses | None:
    subject = clauses[-1].subject
    if not isinstance(subject, Quantity) or subject.unit != "mana":
        return None
    return (*clauses[:-1], replace(clauses[-1], subject=replace(subject, asked="what")))


@english.rule("Inverted", "<mood:Auxiliary> [<who:NP> | <who:Owner>] <doing:VP> <clause:VP>", penalty=2)
def _doing_brings_about(mood: str, doing: Clause, clause: Clause, who: Phrase | None = None) -> Clauses | None:
    """ "Does playing a land trigger it?" is "If I play a land, does it trigger?" """
    result = _result_of(clause) if doing.form == "ing" and clause.form == "plain" else None
    if result is None or (mood and clause.verb == "trigger"):
        return None
    done = Linked("if", (replace(doing, form="plain", subject=who or Person("you")),), fronted=True)
    return (replace(result, adjuncts=(done, *result.adjuncts), mood=mood or result.mood, asked=True),)


@english.rule(
    "Inverted", "(does | will | would | did) (that | this | doing (so | that | this)) <clause:VP>", penalty=-1
)
def _that_brings_about(clause: Clause) -> Clauses | None:
    result = _result_of(clause) if clause.form == "plain" and clause.verb != "trigger" else None
    return result and (replace(result, asked=True),)


def _result_of(clause: Clause) -> Clause | None:
    """What comes about, whatever it is that the clause's subject does: "kills it" is "it dies"."""
    first, rest = clause.objects[:1], clause.objects[1:]
    if clause.verb == "cause":
        caused, *others = clause.adjuncts
        assert isinstance(caused, Linked)
        return replace(caused.clauses[0], adjuncts=(*caused.clauses[0].adjuncts, *others))
    if not first or clause.negated or clause.passive:
        return None
    if rest:
        verb = {"give": "get", "get": "get", "gain": "gain", "draw": "draw", "make": "be"}.get(clause.verb)
    else:
        verb = {"trigger": "trigger", "kill": "die", "save": "survive", "untap": "untap"}.get(clause.verb)
    if clause.verb in ("destroy", "counter", "exile") and not rest:
        return replace(clause, subject=first[0], objects=(), passive=True)
    return None if verb is None else replace(clause, verb=verb, subject=first[0], objects=rest)


_LET = "(let <who:Person> | (allow | enable | permit) <who:Person> to)"


@english.rule("Question", f"(does | do | will | would) <source:Object> {_LET} <clauses:VPs>")
def _lets(source: Phrase, who: Phrase, clauses: Clauses) -> Clauses:
    return (Clause("control", subject=who, objects=(source,)), *_asked(who, clauses, "can"))


@english.rule("Question", f"(does | will | would) (that | this | it | <doing:VP>) {_LET} <clauses:VPs>")
def _doing_lets(who: Phrase, clauses: Clauses, doing: Clause | None = None) -> Clauses | None:
    if doing is not None and doing.form != "ing":
        return None
    return (*([replace(doing, form="plain", subject=who)] if doing else ()), *_asked(who, clauses, "can"))


@english.rule(
    "Question",
    "(can | could) <subject:NP> wait (until | till) <first:Statement> [,] (and [then] | to) <clauses:VPs>",
    penalty=-3,
)
def _wait_until(subject: Phrase, first: Clauses, clauses: Clauses) -> Clauses | None:
    asked = _inverted("can", subject, clauses)
    return asked and fronted(Linked("after", first), asked)


@english.rule(
    "Question",
    "(can | could) <subject:NP> wait (until | till) (<time:Time> | <time:Period>) [,] (and [then] | to) <clauses:VPs>",
)
def _wait_for_a_time(subject: Phrase, time: Adjunct, clauses: Clauses) -> Clauses | None:
    return _inverted("can", subject, clauses, time)


@english.rule("Question", "(is | are) (that | those | this) enough [mana] to <clause:VP>")
def _enough_to(clause: Clause) -> Clauses:
    nothing_else = Clause("control", subject=Pronoun("themselves"), objects=(Pronoun("nothing"),))
    return (nothing_else, replace(clause, subject=Pronoun("themselves"), mood="can", asked=True))


_ALLOWED = "(possible | legal | allowed | ok | permitted | a legal (play | move))"
_CHANCE = "(time | (a | an | any) (way | chance | window | opportunity | point | moment))"


@english.rule("Question", f"((is | was) it | (would | will) it be) {_ALLOWED} [for <subject:NP>] to <clauses:VPs>")
@english.rule(
    "Question",
    f"(is | was) there {_CHANCE} ([for <subject:NP>] to | [that | where | when] <subject:NP> (can | could)) <clauses:VPs>",
)
def _is_it_possible(clauses: Clauses, subject: Phrase | None = None) -> Clauses | None:
    return _inverted("can", subject or Person("you"), clauses)


@english.rule("Question", "(is | was) it (too late | illegal | impossible) [for <subject:NP>] to <clauses:VPs>")
def _is_it_too_late(clauses: Clauses, subject: Phrase | None = None) -> Clauses | None:
    asked = _is_it_possible(clauses, subject)
    return asked and (Clause(markers.DENIES), *asked)


_WONDER = (
    "(i | we) (wonder | (am | are | was | were) [just] (wondering | curious | not sure | unsure) | (do | did) not know"
    " | (want | wanted | need | would like) to (know | check | ask) | (can | could) not (tell | figure out | decide | agree))"
    " [about | as to | on] | [just] (wondering | curious) | do you know | does anyone know"
    " | (can | could) (you | someone) [please] (tell me | explain | confirm) | (my | the) question is"
)
english.phrases("Wonder", {_WONDER: ()})


@english.rule("Question", "<_:Wonder> (if | whether [or not]) <clauses:Statement>", penalty=-2)
@english.rule(
    "Question",
    "(is it (true | correct | right | the case) | (does | would) (that | this) mean) [that] <clauses:Statement>",
)
@english.rule(
    "Question",
    "am i (right | correct) [(in | to) (thinking | assuming | saying | believing | think | assume)] [that] <clauses:Statement>",
)
def _indirect(clauses: Clauses, _: Clauses | None = None) -> Clauses | None:
    asked = discourse.as_question(clauses)
    if asked is None or _ is not None or not asked[-1].negated:
        return asked
    return (Clause(markers.DENIES), *asked[:-1], replace(asked[-1], negated=False))


@english.rule("Question", "<_:Wonder> [,] <clauses:Question>", "<_:Wonder> <clauses:Embedded>", penalty=-2)
def _introduced(_: Clauses, clauses: Clauses) -> Clauses:
    return clauses


@english.rule("Question", "why [exactly] <clauses:Inverted>")
def _why(clauses: Clauses) -> Clauses:
    return (Clause(markers.EITHER), *clauses)


_OTHERWISE = (
    "not | no | what | (is (it | that) | am i) too late [for that] | am i (out of luck | missing something | wrong)"
    " | (does | will | would) (that | this | it) not work [(that | this) way] | is (that | this | it) (illegal | not (allowed | legal | possible))"
    " | is (that | this) not how it works"
)


@english.rule("Question", f"<clauses:Question> [,] or ({_OTHERWISE})", penalty=-1)
def _or_otherwise(clauses: Clauses) -> Clauses:
    return clauses


@english.rule("Question", "<clauses:Question> [,] or <other:Question>", penalty=1)
def _alternatives(clauses: Clauses, other: Clauses) -> Clauses:
    return (*clauses, Clause(markers.EITHER), *other)


@english.rule("Question", "<clauses:Question> [,] or [just | only] <other:VP>", penalty=2)
def _alternative_predicates(clauses: Clauses, other: Clause) -> Clauses | None:
    last = clauses[-1]
    if other.form != "plain" or other.singular or last.subject is None:
        return None
    return _alternatives(clauses, _asked(last.subject, (other,), last.mood))


_CAN_THEY = Clause("do so", mood="can", asked=True)
english.phrases(
    "Question",
    {
        f"(is | was) (this | that | it) [play] {_ALLOWED} | (does | will | would) (this | that) work [(the way | how | like) i (think | want) [it (does | to)]]": (
            _CAN_THEY,
        )
    },
    penalty=-3,
)


@english.rule(
    "Question",
    "(can | could) (<subject:Person> | <subject:Pronoun>)",
    "(is | am | are) (<subject:Person> | <subject:Pronoun>) (allowed | able) [to]",
)
def _can_they(subject: Phrase) -> Clauses:
    return (replace(_CAN_THEY, subject=subject),)


@english.rule("Question", "<time:Time> [,] <clauses:Question>")
def _time_first(time: Adjunct, clauses: Clauses) -> Clauses:
    return fronted(time, clauses)


@english.rule(
    "Question",
    "<front:Front> [,] <clauses:Question>",
    "(if (so | yes) | in that case | if (i | he | she | they | it) (can | do | does) [and (do | does)]) [,] <clauses:Question>",
)
@english.rule("Question", "<clauses:Question> [,] <front:Front>", penalty=4)
def _setting_first(clauses: Clauses, front: Clauses = ()) -> Clauses:
    return front + clauses


@english.rule("Question", "<before:Question> ([,] (and | and also) | ,) <clauses:Question>", penalty=1)
def _two_questions(before: Clauses, clauses: Clauses) -> Clauses:
    return before + clauses
