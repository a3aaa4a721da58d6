"""Whole sentences: statements, opinions, questions and chat, one after another."""

from dataclasses import replace

from rules_core.english.reading import markers
from rules_core.english.reading.statements import fronted
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Adjunct, Clause, Clauses, Linked, Person, phrases_in

_AND = "(, | [,] (so | and | but) [,])"
_SUPPOSE = "([let us] (say | suppose | imagine | assume | pretend) | assuming | supposing | given) [that] [,]"


@english.rule("Telling", "<clauses:Statement>", "<clauses:Opinion>", "<clauses:Chat>")
@english.rule("Telling", "<clauses:Supposition>")
@english.rule(
    "Supposition", f"{_SUPPOSE} <clauses:Statement>", "i (know | understand | realize) [that] <clauses:Statement>"
)
@english.rule("Sentence", "<clauses:Telling>", "<clauses:Question>", "<clauses:Prompt>")
def _alone(clauses: Clauses) -> Clauses:
    return clauses


@english.rule("Telling", "(what (about | happens) | how about | what) (if | when) <clauses:Statement>", penalty=3)
def _what_if(clauses: Clauses) -> Clauses:
    return (Clause(markers.WHAT_IF), *clauses)


@english.rule("Sentence", "<clauses:Statement> , (can | could) (i | he | she | it | they)", penalty=-3)
def _or_can_they(clauses: Clauses) -> Clauses | None:
    """ "I can't cast it, can I?" """
    return (*clauses, Clause(markers.REALLY)) if clauses[-1].negated and clauses[-1].mood == "can" else None


@english.rule("Telling", "<before:Statement> [,] (and | when) <chat:Chat> [,] <clauses:Statement>")
def _chat_between(before: Clauses, chat: Clauses, clauses: Clauses) -> Clauses:
    return before + chat + clauses


@english.rule("Telling", "<time:Time>", penalty=6)
def _condition_alone(time: Adjunct) -> Clauses | None:
    """ "If I cast it. Does it…?" """
    return time.clauses if isinstance(time, Linked) and time.word in ("if", "when") else None


@english.rule("Telling", "<time:Time> [,] <clauses:Opinion>")
@english.rule("Sentence", "<time:Time> [,] <clauses:Prompt>")
def _time_first(time: Adjunct, clauses: Clauses) -> Clauses:
    return fronted(time, clauses)


@english.rule("Telling", f"<before:Telling> ({_AND} | [,] (while | whereas)) <clauses:Opinion>")
@english.rule("Telling", f"<before:Telling> ({_AND} | [,] when) <clauses:Chat>")
@english.rule("Telling", f"<before:Telling> {_AND} <clauses:Supposition>")
@english.rule("Telling", "<before:Occasion> [,] <clauses:Opinion>")
@english.rule("Sentence", f"<before:Telling> {_AND} <clauses:Question>", penalty=1)
@english.rule("Sentence", f"<before:Telling> {_AND} <clauses:Prompt>")
@english.rule("Sentence", f"<before:Question> {_AND} (<clauses:Chat> | <clauses:Opinion>)", penalty=1)
@english.rule("Telling", f"<before:Chat> [{_AND} | [,] (where | when)] [{_SUPPOSE}] <clauses:Statement>")
def _one_after_another(before: Clauses, clauses: Clauses) -> Clauses:
    return before + clauses


@english.rule("Telling", "<clauses:Statement> [,] who <last:VPs>", penalty=2)
def _about_the_last_player(clauses: Clauses, last: Clauses) -> Clauses | None:
    """What they have, they had all along. What they do, they do next."""
    people = [each for each in phrases_in(clauses) if isinstance(each, Person)]
    if not people:
        return None
    last = tuple(replace(each, subject=people[-1], singular=False) for each in last)
    return (*last, *clauses) if all(each.verb in ("have", "be", "control") for each in last) else (*clauses, *last)


@english.rule("Sentence", "<before:Telling> (<clauses:Question> | <clauses:Prompt>)", penalty=3)
def _run_on(before: Clauses, clauses: Clauses) -> Clauses | None:
    """With no punctuation, an "if" just ahead of the question belongs to the question."""
    last = before[-1].adjuncts[-1:] if before else ()
    is_open = any(isinstance(each, Linked) and each.word == "if" and not each.fronted for each in last)
    return None if is_open else before + clauses
