"""Questions that want a yes or no. Each is the clause that it asks about."""

from dataclasses import replace
from itertools import pairwise

from rules_core.english.reading import markers
from rules_core.english.reading.adjuncts import adding
from rules_core.english.reading.statements import fronted, fronted_without_comma
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    word_of,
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


def asked_of(subject: Phrase, clauses: Clauses, mood: str = "") -> Clauses:
    asked = (replace(each, subject=subject, mood=mood or each.mood, singular=False, asked=True) for each in clauses)
    return tuple(_in_time(_actively(each)) for each in asked)


def _actively(clause: Clause) -> Clause:
    """ "Can it be used to…?" is "Can I use it to…?" """
    if not (clause.passive and clause.verb == "use" and clause.subject) or any(
        word_of(a) == "by" for a in clause.adjuncts
    ):
        return clause
    return replace(clause, subject=Person("you"), objects=(clause.subject,), passive=False)


def _ends_in_a_condition(clause: Clause) -> bool:
    return any(isinstance(each, Linked) and each.word in ("if", "when", "after") for each in clause.adjuncts[-1:])


def _in_time(clause: Clause) -> Clause:
    """ "Can I do it before that happens?" asks about a chance to act, not about the order of two events."""
    last = clause.adjuncts[-1] if clause.adjuncts else None
    if clause.mood != "can" or clause.verb not in _DEEDS or not isinstance(last, Linked) or last.word != "before":
        return clause
    if last.clauses[0].verb in ("resolve", "pay"):
        return clause
    return replace(clause, adjuncts=(*clause.adjuncts[:-1], replace(last, word="ahead of")))


@english.rule("Inverted", "<mood:Auxiliary> [not] <subject:NPs> [[,] <time:Time> [,]] <clauses:VPs>")
@english.rule("Inverted", "<mood:Auxiliary> [not] <subject:NPs> (just | at least) <clauses:VPs>", penalty=-1)
def inverted(mood: str, subject: Phrase, clauses: Clauses, time: Adjunct | None = None) -> Clauses | None:
    adjective = isinstance(subject, Thing) and not subject.headed and not subject.keywords
    if adjective or any(clause.form != "plain" for clause in clauses):
        return None
    if any(later.negated and _ends_in_a_condition(each) for each, later in pairwise(clauses)):
        return None  # In "…if I cast it and don't attack", that is part of the condition.
    if mood and clauses[0].negated:
        return None  # "Can I choose not to…?" is not "Can't I…?"
    asked = asked_of(subject, fronted(time, clauses) if time else clauses, mood or clauses[0].mood)
    is_unable = len(asked) == 1 and asked[0].negated and asked[0].mood == "can"
    return _as_asked(asked[0]) if is_unable else asked


@english.rule("Inverted", "<mood:Auxiliary> <subject:NPs> (not | no longer) [just] <clauses:VPs>")
def _negative(mood: str, subject: Phrase, clauses: Clauses) -> Clauses | None:
    """ "Doesn't it die?" is answered as "Does it die?" is. "Does it not die?" may be taken either way."""
    asked = inverted(mood, subject, clauses)
    return asked and (Clause(markers.EITHER), *asked)


@english.rule("Inverted", "(do | does | did | will | would) <subject:NPs> fail to <clause:VP>", penalty=-3)
def _fails_to(subject: Phrase, clause: Clause) -> Clauses | None:
    asked = None if clause.negated or clause.verb == "find" else inverted("", subject, (clause,))
    return asked and (Clause(markers.DENIES), *asked)


@english.rule("Inverted", "(<mood:Auxiliary> <subject:NPs> have | (has | have) <subject:NPs>) <clause:DoneWith>")
def _perfect(subject: Phrase, clause: Clause, mood: str = "") -> Clauses:
    return asked_of(subject, (replace(clause, form="plain"),), mood)


@english.rule("Predicate", "<clause:Predicate> [,] (<adjunct:Adjunct> | <adjunct:Time>)")
@english.rule("DoneWith", "<clause:DoneWith> (<adjunct:Adjunct> | <adjunct:Time>)")
def _modified(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return adding(clause, adjunct)


@english.rule("Predicate", "[also | already | then | both | all] <clause:Complement>")
@english.rule("DoneWith", "<clause:Done>")
def _complement(clause: Clause) -> Clause:
    return clause


@english.rule("Inverted", f"{_BE} [not] <subject:NPs> <clause:Predicate>")
def _inverted_be(subject: Phrase, clause: Clause) -> Clauses:
    """ "Is it unable to block?" denies "can it block?"."""
    return (*[Clause(markers.DENIES)] * clause.negated, *asked_of(subject, (replace(clause, negated=False),)))


@english.rule(
    "Inverted", f"({_BE} <subject:NP> | (will | would) <subject:NP> be) the (one | player) (who | that) <clause:VP>"
)
def _is_the_one_who(subject: Phrase, clause: Clause) -> Clauses | None:
    return asked_of(subject, (clause,)) if clause.form == "plain" and not clause.negated else None


@english.rule("Inverted", f"{_BE} <subject:NPs> <clause:Predicate> [,] and [then] <more:VPs>", penalty=1)
def _able_to_do_both(subject: Phrase, clause: Clause, more: Clauses) -> Clauses | None:
    fits = clause.mood == "can" and all(each.form == "plain" and not each.singular for each in more)
    return asked_of(subject, (clause, *more), "can") if fits else None


@english.rule("Inverted", f"{_BE} <subject:NPs> (not | no longer) <clause:Predicate>")
def _negative_be(subject: Phrase, clause: Clause) -> Clauses:
    return (Clause(markers.EITHER), *asked_of(subject, (clause,)))


english.phrases(
    "Inverted",
    {
        "(is (it | the game) | (does | will) the game end (in | as)) a (draw | tie)": asked_of(
            Person("both"), (Clause("lose"),)
        )
    },
)


@english.rule("Inverted", "(do | will | would) i lose control of <what:NP> [<time:Time>]")
def _lose_control(what: Phrase, time: Adjunct | None = None) -> Clauses:
    return asked_of(Person("opponent"), (Clause("control", objects=(what,), adjuncts=(time,) if time else ()),))


@english.rule("Inverted", "(does | do | will | would) <subject:NPs> (stop | quit) <clause:VP>", penalty=-3)
def _stops(subject: Phrase, clause: Clause) -> Clauses | None:
    """ "Does it stop being a creature?" """
    if clause.form != "ing" or clause.verb not in ("be", "attack", "block") or clause.passive:
        return None
    state = replace(clause, form="plain")
    if clause.verb != "be":
        state = replace(state, verb="be", objects=(Thing(states=(f"{clause.verb}ing",)), *clause.objects))
    return (Clause(markers.DENIES), *asked_of(subject, (state,)))


@english.rule("Inverted", "(does | do | will | would) <watcher:NP> see <who:NP> <clause:VP>", penalty=-1)
def _sees(watcher: Phrase, who: Phrase, clause: Clause) -> Clauses | None:
    """A trigger "sees" what sets it off."""
    if clause.singular or clause.form == "past" or clause.verb not in ("die", "enter", "leave"):
        return None
    if who == Pronoun("itself"):
        return asked_of(watcher, (Clause("trigger", adjuncts=(Prep("for", who),)),))
    event = Linked("when", (replace(clause, form="plain", subject=who),))
    return asked_of(watcher, (Clause("trigger", adjuncts=(event,)),))


@english.rule("Inverted", f"{_BE} <who:Person> (dead | toast | done for | finished) [<time:Time>]", penalty=-1)
def _dead(who: Phrase, time: Adjunct | None = None) -> Clauses:
    return asked_of(who, (Clause("lose", adjuncts=(time,) if time else ()),))


@english.rule("Inverted", f"({_BE} <subject:NP> | (will | would) <subject:NP> be) (enough | sufficient) to <clause:VP>")
def _is_enough_to(subject: Phrase, clause: Clause) -> Clauses | None:
    """ "Is that enough to kill it?" asks whether it dies."""
    if clause.verb not in ("kill", "destroy", "trigger", "save", "get rid of") or len(clause.objects) != 1:
        return None
    result = _result_of(clause) if subject == Pronoun("it") else None
    return _as_asked(result) if result else asked_of(subject, (clause,))


@english.rule("Question", "<clauses:Inverted>")
def _yes_or_no(clauses: Clauses) -> Clauses:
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
    return _as_asked(replace(result, adjuncts=(done, *result.adjuncts), mood=mood or result.mood))


@english.rule(
    "Inverted", "(does | will | would | did) (that | this | doing (so | that | this)) <clause:VP>", penalty=-1
)
def _that_brings_about(clause: Clause) -> Clauses | None:
    result = _result_of(clause) if clause.form == "plain" and clause.verb != "trigger" else None
    return None if result is None else _as_asked(result)


def _as_asked(result: Clause) -> Clauses:
    return (*[Clause(markers.DENIES)] * result.negated, replace(result, negated=False, asked=True))


def _result_of(clause: Clause) -> Clause | None:
    """What comes about, whatever it is that the clause's subject does: "kills it" is "it dies"."""
    first, rest = clause.objects[:1], clause.objects[1:]
    if clause.verb == "cause":
        caused, *others = clause.adjuncts
        assert isinstance(caused, Linked)
        return replace(caused.clauses[0], adjuncts=(*caused.clauses[0].adjuncts, *others))
    if clause.verb == "use the stack":
        return replace(clause, subject=Pronoun("it"))
    if not first or clause.negated or clause.passive:
        return None
    if clause.verb in ("stop", "prevent") and [word_of(each) for each in clause.adjuncts] == ["from"]:
        (averted,) = clause.adjuncts
        event = averted.clauses[0] if isinstance(averted, Linked) else None
        mood = "can" if event and event.verb in _DEEDS and not event.passive else ""
        return event and replace(event, form="plain", subject=first[0], mood=mood, negated=True)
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
    return (Clause("control", subject=who, objects=(source,)), *asked_of(who, clauses, "can"))


@english.rule(
    "Inverted", "(does | do | will | would) <source:Object> (let <what:Object> | allow <what:Object> to) <clause:VP>"
)
def _lets_it(source: Phrase, what: Phrase, clause: Clause) -> Clauses | None:
    """ "Does that let my creature attack?" asks whether it can, with that card out or in use."""
    mood = "can" if clause.verb in (*_DEEDS, "target") else ""
    given = Linked("given", (Clause("exist", objects=(source,)),), fronted=True)
    return fronted(given, asked_of(what, (clause,), mood)) if clause.form == "plain" else None


@english.rule("Question", "(does | will | would) <source:Object> mean [that] <clauses:Simple>")
def _means_that(source: Phrase, clauses: Clauses) -> Clauses | None:
    given = Linked("given", (Clause("exist", objects=(source,)),))
    return _as_asked(fronted(given, clauses)[0]) if len(clauses) == 1 and clauses[0].form == "plain" else None


@english.rule("Question", f"(does | will | would) (that | this | it | <doing:VP>) {_LET} <clauses:VPs>")
def _doing_lets(who: Phrase, clauses: Clauses, doing: Clause | None = None) -> Clauses | None:
    if doing is not None and doing.form != "ing":
        return None
    return (*([replace(doing, form="plain", subject=who)] if doing else ()), *asked_of(who, clauses, "can"))


@english.rule("Question", "<time:Time> , <clauses:Question>")
def _time_first(time: Adjunct, clauses: Clauses) -> Clauses:
    return fronted(time, clauses)


@english.rule(
    "Question",
    "<front:Front> [,] <clauses:Question>",
    "(if (so | yes) | in that case | if (i | he | she | they | it) (can | do"
    " | does) [and (do | does)]) [,] <clauses:Question>",
)
@english.rule("Question", "<clauses:Question> [,] <front:Front>", penalty=4)
def _setting_first(clauses: Clauses, front: Clauses = ()) -> Clauses:
    return front + clauses


@english.rule("Question", "<before:Question> ([,] (and | and also) | ,) <clauses:Question>", penalty=1)
def _two_questions(before: Clauses, clauses: Clauses) -> Clauses:
    return before + clauses


@english.rule("Question", "<time:Time> <clauses:Question>", penalty=1)
def _time_first_without_comma(time: Adjunct, clauses: Clauses) -> Clauses | None:
    return fronted_without_comma(time, clauses)


@english.rule("Question", "(with | using) <tool:Ability> , <clauses:Inverted>")
def _tool_first(tool: Phrase, clauses: Clauses) -> Clauses | None:
    if len(clauses) > 1 or clauses[0].mood != "can":
        return None
    return (replace(clauses[0], adjuncts=(*clauses[0].adjuncts, Prep("with", tool))),)
