"""Questions, and whole sentences. A question is the clause that it asks about, with a marked gap for "how many"."""

from dataclasses import replace

from rules_core.english.reading.clauses import Clauses
from rules_core.english.reading.statements import fronted
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Attribute,
    Clause,
    Flag,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    phrases_in,
)

english.phrases(
    "Auxiliary", {"do | does | did | will | would | should": "", "can | could | may": "can", "must": "must"}
)


@english.rule("Inverted", "<mood:Auxiliary> <subject:NPs> [<time:Time>] <clauses:VPs>")
def _inverted(mood: str, subject: Phrase, clauses: Clauses, time: Adjunct | None = None) -> Clauses | None:
    adjective = isinstance(subject, Thing) and not subject.headed and not subject.keywords
    if adjective or any(clause.form != "plain" for clause in clauses):
        return None
    mood = mood or clauses[0].mood
    clauses = fronted(time, clauses) if time else clauses
    return tuple(replace(clause, subject=subject, mood=mood or clause.mood, asked=True) for clause in clauses)


@english.rule("Predicate", "[also | already | then] <clause:Complement>")
def _complement(clause: Clause) -> Clause:
    return clause


@english.rule("Predicate", "<clause:Predicate> (<adjunct:Adjunct> | <adjunct:Time>)")
def _modified(clause: Clause, adjunct: Adjunct) -> Clause:
    return clause if adjunct == Flag("") else replace(clause, adjuncts=(*clause.adjuncts, adjunct))


@english.rule("Inverted", "(is | are | am | was | were) <subject:NPs> <clause:Predicate>")
def _inverted_be(subject: Phrase, clause: Clause) -> Clauses:
    return (replace(clause, subject=subject, asked=True),)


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


@english.rule("Question", "<mood:Auxiliary> <doing:VP> trigger <what:NP>")
def _doing_triggers(mood: str, doing: Clause, what: Phrase) -> Clauses | None:
    """ "Does playing a land trigger it?" """
    done = Linked("if", (replace(doing, form="plain", subject=Person("you")),))
    return (
        (Clause("trigger", subject=what, adjuncts=(done,), asked=True),) if doing.form == "ing" and not mood else None
    )


@english.rule("Inverted", "<mood:Auxiliary> <doing:VP> <clause:VP>", penalty=2)
def _doing_gives(mood: str, doing: Clause, clause: Clause) -> Clauses | None:
    """ "Does tapping it give me…?" """
    if doing.form != "ing" or clause.verb != "give" or len(clause.objects) > 2 or not clause.objects:
        return None
    done = Linked("if", (replace(doing, form="plain", subject=Person("you")),), fronted=True)
    return (
        Clause("get", "plain", clause.objects[0], clause.objects[1:], (done, *clause.adjuncts), mood=mood, asked=True),
    )


@english.rule(
    "Question", "(does | do | will | would) <source:Object> (let <who:Person> | allow <who:Person> to) <clauses:VPs>"
)
def _lets(source: Phrase, who: Phrase, clauses: Clauses) -> Clauses:
    having = Clause("control", subject=who, objects=(source,))
    return (having, *(replace(clause, subject=who, mood="can", asked=True) for clause in clauses))


@english.rule("Question", "can <subject:NP> respond to <who:NP> <doing:VP>")
def _respond_to_doing(subject: Phrase, who: Phrase, doing: Clause) -> Clauses | None:
    done = replace(doing, form="plain", subject=who)
    return (done, Clause("respond", subject=subject, mood="can", asked=True)) if doing.form == "ing" else None


@english.rule("Question", "<wh:Wh> <clauses:Inverted> at extreme=(most | least)")
def _at_most(wh: Phrase, clauses: Clauses, extreme: str) -> Clauses | None:
    return _object_asked(replace(wh, asked=extreme), clauses) if isinstance(wh, Quantity) else None


@english.rule("Question", "(is | are) (that | those | this) enough [mana] to <clause:VP>")
def _enough_to(clause: Clause) -> Clauses:
    nothing_else = Clause("control", subject=Pronoun("themselves"), objects=(Pronoun("nothing"),))
    return (nothing_else, replace(clause, subject=Pronoun("themselves"), mood="can", asked=True))


@english.rule("Question", "is it (possible | legal) [for <subject:NP>] to <clauses:VPs>")
def _is_it_possible(clauses: Clauses, subject: Phrase | None = None) -> Clauses:
    return tuple(replace(clause, subject=subject or Person("you"), mood="can", asked=True) for clause in clauses)


_CAN_THEY = Clause("do so", mood="can", asked=True)
english.phrases(
    "Question",
    {
        "is (this | that | it) [play] (legal | allowed | possible) | (does | will | would) (this | that) work": (
            _CAN_THEY,
        )
    },
    penalty=-3,
)


@english.rule("Question", "(can | could) (<subject:Person> | <subject:Pronoun>)")
def _can_they(subject: Phrase) -> Clauses:
    return (replace(_CAN_THEY, subject=subject),)


# How many, and the most


@english.rule("Wh", "how (much | many) [total] <unit:Unit> [in total | total]")
def _how_much(unit: Quantity) -> Phrase:
    return replace(unit, asked="how many")


@english.rule("Wh", "how many [total] <thing:Nominal> [of <original:Named>]")
def _how_many(thing: Thing, original: Thing | None = None) -> Phrase | None:
    return (
        replace(thing, determiner="how many") if thing.headed and (original is None or thing.noun == "copy") else None
    )


english.phrases(
    "Wh",
    {
        "how much (extra | additional) mana": Quantity("mana", asked="how many", more=True),
        "how (much | many)": Quantity("", asked="how many"),
        "(what | which) (color+s | colour+s | type+s | kind+s) of mana | what mana": Quantity("mana", asked="what"),
        "(what | which) counters": Quantity("counter", asked="what"),
    },
)


def _filling_gap(wh: Phrase, clause: Clause, stranded: str = "") -> Clause:
    if stranded or (isinstance(wh, Quantity) and wh.unit == "time"):
        return replace(clause, adjuncts=(*clause.adjuncts, Prep(stranded, wh)))
    return replace(clause, objects=(*clause.objects, wh))


@english.rule("Question", "<wh:Wh> <clauses:Inverted> [stranded=(with | for | at) [on it]]")
def _object_asked(wh: Phrase, clauses: Clauses, stranded: str = "") -> Clauses | None:
    return (_filling_gap(wh, clauses[0], stranded),) if len(clauses) == 1 else None


english.phrases("Who", {"who | which player": Person("who")})


@english.rule("Question", "(<wh:Wh> | <wh:Who>) <clause:VP>", penalty=1)
def _subject_asked(wh: Phrase, clause: Clause) -> Clauses | None:
    if clause.verb == "resolve" and isinstance(wh, Quantity):
        clause = replace(clause, verb="trample over")  # Damage that "goes through".
    return None if clause.form == "ing" else (replace(clause, subject=wh, asked=True),)


english.phrases(
    "Extreme",
    {
        "most | maximum | max | greatest | highest | largest": "most",
        "least | minimum | fewest | lowest | smallest": "least",
    },
)


@english.rule("Bound", "what is the <extreme:Extreme> [possible] [(amount | number) of] <unit:Unit> [that]")
def _bound(extreme: str, unit: Quantity) -> Phrase:
    return replace(unit, asked=extreme)


@english.rule("Bound", "what is the <extreme:Extreme> [possible] [number of] <thing:Nominal> [that]")
def _bound_on_things(extreme: str, thing: Thing) -> Phrase | None:
    return replace(thing, determiner=extreme) if thing.headed else None


@english.rule("Question", "<wh:Bound> [<subject:NP>] <clause:VP>")
def _bound_asked(wh: Phrase, clause: Clause, subject: Phrase | None = None) -> Clauses:
    clause = replace(clause, subject=subject or wh, asked=True)
    return (_filling_gap(wh, clause) if subject else clause,)


# What something is, where it goes, and what happens


@english.rule("Open", "what (is | are) <attribute:Attribute> on the battlefield")
@english.rule("Open", "what (is | are) <attribute:Attribute>", "what (will | would) <attribute:Attribute> be")
def _what_is(attribute: Attribute) -> Clause:
    return Clause("describe", objects=(attribute,))


@english.rule("Open", "what <name:AttributeName> (is | are) <of:NPs>")
@english.rule("Open", "what <name:AttributeName> (does | do | will | would) <of:NPs> (have | be)")
def _what_attribute(name: str, of: Phrase) -> Clause:
    return _what_is(Attribute(name, of))


@english.rule("Open", "how (big | large) ((is | are) <of:NPs> | (will | would | does) <of:NPs> (be | get))")
def _how_big(of: Phrase) -> Clause:
    return _what_is(Attribute("size", of))


@english.rule("Open", "what (does | do | will | would) <of:NPs> look like", "what is <of:Determined>")
@english.rule("Open", "what abilities (does | do | will | would) <of:NPs> have")
def _what_like(of: Phrase) -> Clause:
    return _what_is(Attribute("characteristics", of))


@english.rule(
    "Open",
    "(what | which) [color+s | type+s | kind+s] [[of] mana] "
    "(can | could) <of:NP> (tap for | be tapped for | produce | make)",
    penalty=-2,
)
def _what_mana(of: Phrase) -> Clause:
    return _what_is(Attribute("mana", of))


@english.rule(
    "Open", "[under] whose control (does | will | is) <of:NP> [enter [the battlefield] | return | end up | be] [under]"
)
def _whose_control(of: Phrase) -> Clause:
    return Clause("control", subject=Person("who"), objects=(of,))


_WHERE = "(where | [in | to] ((what | which) zone | whose (graveyard | hand)))"


@english.rule("Open", f"{_WHERE} (does | do | will | would) <of:NPs> (go | end up | move | be) [to | in]")
@english.rule("Open", f"{_WHERE} (is | are) <of:NPs>")
def _where(of: Phrase) -> Clause:
    return _what_is(Attribute("zone", of))


@english.rule("Open", "what (happens | (will | would) happen) [(to | with) <of:NPs>] [next | here | then]")
def _what_happens(of: Phrase | None = None) -> Clause:
    return Clause("happen", subject=of or Pronoun("everything"))


english.phrases(
    "Open",
    {
        "what (does | will) the (battlefield | board) look like | what is (on the battlefield | left)": _what_happens(),
        "what is the (result | outcome) | how does (this | that) (resolve | play out | work out)": _what_happens(),
        "(what | which) (dies | creature+s (die | dies | survive+s)) | who dies": Clause("describe deaths"),
        "what (is the value of x | will the value of x be | is x)": _what_is(Attribute("x", None)),
        "[in] (what | which) order (do | does | will) (they | everything | the triggers) resolve [in]": Clause(
            "describe order"
        ),
        "(what | which [one]) resolves first": Clause("describe order"),
    },
    penalty=-1,
)


@english.rule("Open", "<clause:Open> [,] <time:Time>")
def _at_a_time(clause: Clause, time: Adjunct) -> Clause:
    return replace(clause, adjuncts=(*clause.adjuncts, time))


@english.rule("Question", "<clause:Open>")
def _open(clause: Clause) -> Clauses:
    return (replace(clause, asked=True),)


@english.rule("Question", "<time:Time> [,] <clauses:Question>")
def _time_first(time: Adjunct, clauses: Clauses) -> Clauses:
    return fronted(time, clauses)


@english.rule("Question", "<front:Front> [,] <clauses:Question>", "if (so | yes) [,] <clauses:Question>")
@english.rule("Question", "<clauses:Question> [,] <front:Front>", penalty=4)
def _setting_first(clauses: Clauses, front: Clauses = ()) -> Clauses:
    return front + clauses


@english.rule("Question", "<before:Question> [,] (and | or) <clauses:Question>", penalty=1)
@english.rule("Sentence", "<before:Statement> (, | [,] (so | and | but)) <clauses:Question>", penalty=1)
@english.rule("Sentence", "<before:Statement> <clauses:Question>", penalty=3)
def _one_after_another(before: Clauses, clauses: Clauses) -> Clauses:
    return before + clauses


@english.rule("Sentence", "<clauses:Statement>", "<clauses:Question>")
@english.rule("Sentence", "(say | suppose | imagine | assume | let us say) [that] <clauses:Statement>")
@english.rule("Sentence", "what if <clauses:Statement>")
def _sentence(clauses: Clauses) -> Clauses:
    return clauses


@english.rule("Sentence", "<clauses:Statement> , who <last:VPs>")
def _about_the_last_player(clauses: Clauses, last: Clauses) -> Clauses | None:
    people = [each for each in phrases_in(clauses) if isinstance(each, Person)]
    if not people or any(each.verb not in ("have", "be", "control") for each in last):
        return None
    return (*(replace(each, subject=people[-1]) for each in last), *clauses)


@english.rule("Sentence", "<clauses:Statement> , (right | correct)")
def _tag_question(clauses: Clauses) -> Clauses | None:
    return None if clauses[-1].negated else (*clauses[:-1], replace(clauses[-1], asked=True))
