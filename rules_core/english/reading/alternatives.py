"""Questions with "or". Where the alternatives are places, sizes or numbers, they ask which."""

from dataclasses import replace

from rules_core.english.reading import markers
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Attribute,
    Clause,
    Clauses,
    Linked,
    Place,
    Prep,
    Quantity,
    Thing,
    as_thing,
    is_place,
    phrases_in,
)

_NOTHING_ELSE = "(barring (any | other) (tricks | effects | responses) | all (else | other things) being equal)"
_OTHERWISE = (
    "not | no | what | (is (it | that) | am i) too late [for that]"
    " | am i (out of luck | (missing | misunderstanding | misreading) something | wrong | mistaken)",
    "(does | will | would) (that | this | it) not work [(that | this) way] | is (that | this) not how it works",
    "(do | does | will) (i | it | he | she | they) (have | need) to wait [a turn | until (next | my next) turn]",
    "is (that | this | it) (illegal | not (allowed | legal | possible)) | am i (stuck | screwed | doomed)",
)


@english.rule("Question", f"<clauses:Question> [,] or ({' | '.join(_OTHERWISE)})", penalty=-3)
@english.rule(
    "Question", "<clauses:Inverted> or (tapped | untapped | lose [the game])", "<clauses:Question> [,] if any"
)
def _or_otherwise(clauses: Clauses) -> Clauses:
    return clauses


@english.rule("Question", "<clauses:Question> [,] or <other:Question>", penalty=1)
def _either(clauses: Clauses, other: Clauses = ()) -> Clauses | None:
    if other and (other[0].subject, other[0].mood) == (clauses[-1].subject, clauses[-1].mood):
        return None  # Two things asked of one subject would be taken together.
    return (*clauses, Clause(markers.EITHER), *other)


@english.rule("Question", "<clauses:Question> [,] or <other:Inverted>", penalty=3)
@english.rule(
    "Question", "<clauses:Inverted> [,] or [just | only] (<other:NP> | <other:Adjunct> | <other:Time>)", penalty=4
)
def _first_alternative(clauses: Clauses, other: object) -> Clauses | None:
    """To say whether the first holds is to answer, if the second brings in no card of its own."""
    if isinstance(other, Linked) and other.word == "to":
        return None  # "To do this or to do that" asks about both.
    named = {each.card for each in phrases_in(other) if isinstance(each, Thing)}
    return _either(clauses) if named <= {None} else None


@english.rule("Question", "<clauses:Question> [,] or [just | only] <other:VP>", penalty=2)
def _either_predicate(clauses: Clauses, other: Clause) -> Clauses | None:
    is_result = other.form == "plain" and not other.singular and not clauses[-1].mood
    return _first_alternative(clauses, other) if is_result else None


@english.rule(
    "Question",
    "<clauses:Inverted> [,] or [just | only] [the] <_:Number> [<unit:Unit> | <noun:Word>] [<time:Time>]",
    "<clauses:Inverted> [,] or (none | nothing | both) [at all]",
)
def _this_many_or_that(clauses: Clauses, time: Adjunct | None = None, **_: object) -> Clauses | None:
    """ "Do I gain one life or two?" asks how much."""
    clause, last = clauses[0], clauses[0].objects[-1:]
    if len(clauses) > 1 or not last or not isinstance(last[0], Quantity | Thing) or last[0].count is None:
        return None
    wh = (
        replace(last[0], count=None, asked="how many")
        if isinstance(last[0], Quantity)
        else replace(last[0], count=None, determiner="how many")
    )
    return (replace(clause, objects=(*clause.objects[:-1], wh), adjuncts=(*clause.adjuncts, *filter(None, [time]))),)


@english.rule("Question", "<clauses:Inverted> [,] or [just | only] <_:Quantity>", penalty=1)
def _this_often_or_that(clauses: Clauses, _: Quantity) -> Clauses | None:
    """ "Does it trigger once or twice?" """
    last = clauses[0].adjuncts[-1:]
    if len(clauses) > 1 or _.unit != "time" or not last or not isinstance(last[0], Prep) or last[0].word:
        return None
    return (replace(clauses[0], adjuncts=(*clauses[0].adjuncts[:-1], Prep("", Quantity("time", asked="how many")))),)


def _describing(name: str, clause: Clause) -> Clauses:
    times = tuple(each for each in clause.adjuncts if not isinstance(each, Prep))
    return (Clause("describe", objects=(Attribute(name, clause.subject),), adjuncts=times, asked=True),)


@english.rule("Question", "<clauses:Inverted> [,] or [back] [to | in | into] (<_:Place> | mine | his | hers | theirs)")
def _here_or_there(clauses: Clauses, _: Place | None = None) -> Clauses | None:
    clause = clauses[0]
    preps = [each.phrase for each in clause.adjuncts if isinstance(each, Prep)]
    moves = clause.verb in ("go", "be", "put", "return") and not clause.objects and not clause.mood
    return _describing("zone", clause) if len(clauses) == len(preps) == 1 and moves and is_place(preps[0]) else None


@english.rule("Question", "<clauses:Inverted> [,] or [just | only] <other:Determined>")
def _this_size_or_that(clauses: Clauses, other: Thing) -> Clauses | None:
    clause = clauses[0]
    sized = other.size and len(clause.objects) == 1 and as_thing(clause.objects[0]).size
    is_it = len(clauses) == 1 and clause.verb in ("be", "become", "stay") and not clause.mood
    return _describing("size", clause) if sized and is_it else None


@english.rule(
    "Question",
    "<clauses:Question> [,] (like | as"
    " | the way) (i (think | expect | hope | suspect) [(it | they) (does | do | will | should)]"
    " | my (friend | opponent) (claims | says | thinks | insists))",
    "<clauses:Question> [,] (assuming | with | barring) no (other effects | tricks | responses | shenanigans)",
    f"{_NOTHING_ELSE} , <clauses:Question>",
    f"<clauses:Question> [,] {_NOTHING_ELSE}",
)
def _as_things_stand(clauses: Clauses) -> Clauses:
    return clauses
