"""Verbs for the clauses that only say what part their neighbours play. `discourse` resolves them all."""

from dataclasses import replace
from enum import Enum, auto

from rules_core.english.reading.tree import Adjunct, Clause, Clauses

SAYS = "(says)"  # Its subject holds the opinion that runs from here to the next marker or question.
ECHO = "echo"  # The mood of a SAYS that only affirms or denies: "I say that it does".
AGREES = "(agrees)"  # "Is she right?" With no subject, it is about the only opinion. "Who is right?" has "who".
TAG = "(tag)"  # "…, right?"
REALLY = "(really)"  # "Does it?", which asks the positive of whatever was said.
EXPLAIN = "(explain)"  # "How does that work?"
EITHER = "(either)"  # The questions around it are alternatives, or are otherwise not to be answered by yes or no.
DENIES = "(denies)"  # The question is whether the clause after it is false: "is it illegal to…?"
WORKS = "(works)"  # "Does that work?" asks more than whether it may be tried.
WHAT_IF = "(what if)"
LAND_DROP = "(land drop)"  # The question is whether the one thing done leaves a land to be played.
TOPIC = "(topic)"  # "A question about…". Its object is what a following "it" means.


class Framing(Enum):
    """What "yes" means, given whether the clause that is asked holds."""

    PLAIN = auto()
    DENIED = auto()  # That it doesn't hold: "They say that it can't block. Are they right?"
    OPEN = auto()  # Nothing certain: "Doesn't it die?", "Does it die, or does it survive?"


def is_marker(clause: Clause) -> bool:
    return clause.verb.startswith("(")


def without_markers(clauses: Clauses) -> Clauses | None:
    """What a marker was given, such as the "if…" before it, goes to the clause that follows."""
    kept: list[Clause] = []
    carried: tuple[Adjunct, ...] = ()
    for clause in clauses:
        if is_marker(clause):
            carried += clause.adjuncts
        else:
            kept.append(replace(clause, adjuncts=(*carried, *clause.adjuncts)) if carried else clause)
            carried = ()
    return None if carried else tuple(kept)
