"""What follows a verb and its objects: where, with what, how and to what end."""

from dataclasses import replace

from rules_core.english.reading.clauses import NO_LIBRARY
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Linked,
    Moment,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_aimed_at,
    members,
    word_of,
)
from rules_core.english.reading.verbs import Verb
from rules_core.model.terms import Step, Zone

_SAME_PREPOSITION = {
    "onto": "to", "on to": "to", "into": "to", "in to": "to", "toward": "to", "off of": "from", "off": "from",
    "out of": "from",
    "via": "with", "through": "with", "by means of": "with", "due to": "from", "because of": "from",
    "thanks to": "from", "as a result of": "from", "upon": "on",
}  # fmt: skip
_PREPOSITIONS = " | ".join(
    ["with | to | on | in | from | for | by | at | as | against | instead of", *_SAME_PREPOSITION]
)
HOPING = "(hoping | trying | intending | planning | wanting | looking | in (an attempt | an effort | a bid)) to"
_MOST_ADJUNCTS = 5
_TIMES = ("this turn", "last turn", "in response")


@english.rule("Adjunct", f"[back | over | directly | straight | right | just] word=({_PREPOSITIONS}) <phrase:NPs>")
def _prepositional(word: str, phrase: Phrase) -> Adjunct | None:
    if word == "at" and phrase == Quantity("time", 1):
        return None  # "At once".
    if isinstance(phrase, Place) and word == "on" and not is_aimed_at(phrase):
        word = "in"
    return Prep(_SAME_PREPOSITION.get(word, word), phrase)


@english.rule("Adjunct", "((along | together) with | alongside) <phrase:NPs>", "at the same time as <phrase:NPs>")
def _along_with(phrase: Phrase) -> Adjunct:
    return Prep("along with", phrase)


@english.rule("Adjunct", "(under | to) <owner:Owner> control")
def _under_control(owner: Phrase) -> Adjunct:
    return Prep("under", owner)


@english.rule("Adjunct", "<quantity:Quantity>")
def _times(quantity: Quantity) -> Adjunct | None:
    return Prep("", quantity) if quantity.unit in ("time", "x") and quantity.count else None


english.phrases(
    "Adjunct",
    {
        "again | a second time | once more | once again | another time | [for] the second time [around]": Flag("again"),
        "tapped": Flag("tapped"),
        "untapped": Flag("untapped"),
        "face down | face-down | facedown | morphed | as a morph": Flag("face down"),
        "face up | face-up": Flag("face up"),
        "kicked": Flag("kicked"),
        "unkicked | without [the] kicker": Flag("unkicked"),
        "overloaded": Flag("overloaded"),
        "transformed": Flag("transformed"),
        "unblocked": Flag("unblocked"),
        "alone": Flag("only"),
        "along the way": Flag(""),
        "directly": Flag(""),
        "attached [to it] | equipped [to it] | [all] in (a | one | the same) turn": Flag(""),
        "in (a | our | my) (two-player | 2-player | 1v1 | one-on-one) game": Flag(""),
        "by (mistake | accident) | as a (bluff | surprise | [combat] trick) | in a duel | to begin with"
        " | one last time": Flag(""),
        "[all] by (itself | himself | herself) | on (its | his | her) own": Flag("only"),
        "as (their | my) first land": Flag(""),
        "forever | permanently | for good | indefinitely": Flag("for good"),
        "(each | every | per | a) turn": Flag("each turn"),
        "already": Flag("already"),
        "both times": Prep("", Quantity("time", 2)),
        "first | beforehand": Flag("first"),
        "all the same | either | any more | yet | here | in (this | that) (case | situation | scenario)"
        " | regardless | anyways | after all"
        " | just fine | as a result | as expected | also | though | in the first place | in any way | altogether": Flag(
            ""
        ),
        "like it (normally | usually) (does | would)"
        " | like (any other (creature | spell | card) | everything else) | in a row": Flag(""),
        "from there": Flag("from there"),
        "for free | without paying ((its | the | their) mana cost+s | any mana | mana | for it | anything)": Flag(
            "for free"
        ),
        "in (that | this) order": Flag("in that order"),
        "at the same time | simultaneously | [all] at once | together": Flag("together"),
        "[in] total | in all | altogether | overall | as well | too | anyway | at all | or not | exactly | left": Flag(
            ""
        ),
        "as (an additional | a) cost | as (their | my) land for [the] turn | available | open | each": Flag(""),
    },
    penalty=1,
)
english.phrases(
    "Adjunct",
    {
        "in (my | their | his | her | the) [mana] pool | floating": Flag("in pool"),
        "to (my | their) [mana] pool": Flag(""),
    },
)
english.phrases(
    "Adjunct",
    {
        "since [their | my] last turn | as (their | my) (card to discard | creature)": Flag(""),
        "(to | from) [the] (first strike | first-strike) damage": Moment(Step.FIRST_STRIKE_DAMAGE),
        "(to | from) [the] (combat | regular) damage": Flag("by combat damage"),
        "(to | from) lethal damage": Flag("by damage"),
        "normally | as (normal | usual) | like normal | instead": Flag(""),
        "(for | to pay for) (convoke | improvise | delve)": Flag(""),
    },
    penalty=-1,
)
english.phrases(
    "Adjunct",
    {
        "with an empty (library | deck)": Linked(
            "if", (Clause("have", subject=Pronoun("themselves"), objects=(NO_LIBRARY,)),)
        )
    },
)
english.phrases("NP", {"an empty (library | deck)": NO_LIBRARY})
english.phrases("Adjunct", {"(off | from) the top": Prep("from", Place(Zone.LIBRARY, end="top"))})
english.phrases("Adjunct", {"[down] to hand size": Moment(Step.CLEANUP)})
english.phrases("Adjunct", {"for ((their | my | the | his | her) turn | turn)": Flag("for the turn")})


@english.rule("Adjunct", "[by] <clause:VP>")
def _by_doing(clause: Clause) -> Adjunct | None:
    return Linked("by", (clause,)) if clause.form == "ing" and not _is_timed(clause) else None


@english.rule("Adjunct", "from <clause:VP>")
def _from_doing(clause: Clause) -> Adjunct | None:
    return Linked("from", (clause,)) if clause.form == "ing" and not _is_timed(clause) else None


@english.rule(
    "Adjunct",
    "(from | off [of] | for | on | due to | because of) (<who:Object> | <who:Person> | <who:Owner>) <clause:VP>",
    penalty=1,
)
def _from_it_doing(who: Phrase, clause: Clause) -> Adjunct | None:
    """ "It triggers off a creature dying"."""
    if clause.form != "ing" or _is_timed(clause) or clause.verb in ("target", "name", "copy", "choose"):
        return None
    return Linked("when", (replace(clause, form="plain", subject=who),))


@english.rule("Adjunct", "for the (purpose+s | sake) of <phrase:NP>")
def _for_the_purposes_of(phrase: Phrase) -> Adjunct:
    return Prep("for", phrase)


@english.rule("Adjunct", "without <clause:VP>")
def _without_doing(clause: Clause) -> Adjunct | None:
    return Linked("by", (replace(clause, negated=True),)) if clause.form == "ing" and not _is_timed(clause) else None


@english.rule("Adjunct", "without (<subject:NP> | <subject:Owner>) <clause:VP>", penalty=1)
def _without_it_doing(subject: Phrase, clause: Clause) -> Adjunct | None:
    return _so_as_not_to(replace(clause, subject=subject))


@english.rule("Adjunct", "[in order] to (avoid | keep from) <clause:VP>")
def _so_as_not_to(clause: Clause) -> Adjunct | None:
    return _in_order_to(replace(clause, form="plain", negated=True)) if clause.form == "ing" else None


@english.rule("Adjunct", "[in order | so as] (not to | to not) <clause:VP>")
def _in_order_not_to(clause: Clause) -> Adjunct | None:
    return _in_order_to(replace(clause, negated=True))


@english.rule("Adjunct", "(so | so that | such that) <clauses:Simple>", penalty=2)
def _so_that(clauses: Clauses) -> Adjunct | None:
    """ "So that I can draw" is "to draw"."""
    first = clauses[0]
    if len(clauses) > 1 or first.mood not in ("", "can") or (first.mood and first.negated):
        return None
    return _in_order_to(replace(first, mood=""))


@english.rule("Adjunct", "(instead of | rather than) <clause:VP>")
def _instead_of_doing(clause: Clause) -> Adjunct | None:
    return Linked("instead of", (clause,)) if clause.form == "ing" and not _is_timed(clause) else None


@english.rule(
    "Adjunct", "[by] paying <count:Number> for x", "(where | when | with) x (is | equals) <count:Number>", penalty=-3
)
def _paying_for_x(count: int) -> Adjunct:
    return Prep("with", Quantity("x", count))


@english.rule("Adjunct", "[in order | just | only | so as] to [try (to | and) | help] <clause:VP>")
@english.rule("Adjunct", f"{HOPING} <clause:VP>")
def _in_order_to(clause: Clause) -> Adjunct | None:
    return Linked("to", (clause,)) if clause.form == "plain" and not _is_timed(clause) else None


def _is_time(adjunct: Adjunct) -> bool:
    if isinstance(adjunct, Linked):
        return adjunct.word not in ("by", "to", "from", "instead of")
    return isinstance(adjunct, Moment) or (isinstance(adjunct, Flag) and adjunct.word in _TIMES)


def _is_timed(clause: Clause) -> bool:
    return any(map(_is_time, clause.adjuncts))


def _after_clause(clause: Clause) -> bool:
    return bool(clause.adjuncts) and isinstance(clause.adjuncts[-1], Linked)


def _goes_without_saying(clause: Clause, adjunct: Adjunct) -> bool:
    """One instruction makes its tokens at once, and to dredge is not to draw."""
    if isinstance(adjunct, Linked) and adjunct.word == "instead of":
        other = adjunct.clauses[0]
        return (clause.verb, other.verb) == ("dredge", "draw") and not other.adjuncts
    several = len(clause.objects) == 1 and (getattr(clause.objects[0], "count", 0) or 0) > 1
    return adjunct == Flag("together") and several and clause.verb in ("make", "create", "get", "put")


def _ends_in_an_arrival(clause: Clause) -> bool:
    last = (None, *clause.objects, *(getattr(each, "phrase", None) for each in clause.adjuncts))[-1]
    relative = (None, *as_thing([*members(last)][-1] if last else None).details)[-1]
    event = relative.clauses[0] if isinstance(relative, Linked) else None
    return event is not None and event.verb in ("cast", "play") and not event.adjuncts


def adding(clause: Clause, adjunct: Adjunct) -> Clause | None:
    if adjunct == Flag("") or _goes_without_saying(clause, adjunct):
        return clause
    if adjunct in (Flag("this turn"), Flag("last turn")) and _ends_in_an_arrival(clause):
        return None  # In "a creature that I cast this turn", it is the casting that was then.
    if clause.adjuncts[-1:] == (Flag("in response"),) and isinstance(adjunct, Prep) and adjunct.word == "to":
        return None
    if clause.objects == (Thing(states=("legal",)),) and word_of(adjunct) == "to":
        return None  # "Allowed to" is "can".
    if adjunct == Flag("then") and any(word_of(each) == "if" for each in clause.adjuncts[-1:]):
        return None  # It belongs to the condition.
    return replace(clause, adjuncts=(*clause.adjuncts, adjunct)) if len(clause.adjuncts) < _MOST_ADJUNCTS else None


@english.rule("VP", "<clause:VP> <adjunct:Adjunct>")
@english.rule("VP", "<clause:VP> , <adjunct:Adjunct>", penalty=1)
def _modified(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return None if _after_clause(clause) else adding(clause, adjunct)


@english.rule("VP", "<clause:VP> [,] <adjunct:Adjunct>", penalty=2)
def _modified_from_afar(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return adding(clause, adjunct) if _after_clause(clause) else None


@english.rule("VP", "<clause:VP> [,] and [then] <adjunct:Adjunct>")
def _and_by_doing(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return adding(clause, adjunct) if _after_clause(clause) and isinstance(adjunct, Linked) else None


@english.rule("VP", "<clause:VP> <adjunct:Time>")
@english.rule("VP", "<clause:VP> , <adjunct:Time>", penalty=3)
def _timed(clause: Clause, adjunct: Adjunct) -> Clause | None:
    return None if adjunct == Flag("then") and clause.form == "ing" else adding(clause, adjunct)


@english.rule("VP", "<verb:Verb> to (<who:NP> | <who:Owner>) <doing:VP> [<how:Adjunct>]", penalty=-1)
def _respond_to_doing(verb: Verb, who: Phrase, doing: Clause, how: Adjunct | None = None) -> Clause | None:
    if verb.lemma != "respond" or doing.form != "ing" or _after_clause(doing) or _is_timed(doing):
        return None
    if how is not None and word_of(how) not in ("by", "with"):
        return None
    cause = Linked("in response to", (replace(doing, form="plain", subject=who),))
    return Clause("respond", verb.form, adjuncts=(cause, *filter(None, [how])), singular=verb.singular)
