"""Questions that want more than a yes or no. Each is a clause with a marked gap, or a request to describe."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Attribute,
    Clause,
    Clauses,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.model.terms import Zone

# How many, and the most


@english.rule("Wh", "how (much | many) [total] <unit:Unit> [in total | total] [[,] if any [,]]")
def _how_much(unit: Quantity) -> Phrase:
    return replace(unit, asked="how many")


@english.rule("Wh", "how many [total] <thing:Nominal> [of <original:Named>] [in total | total] [[,] if any [,]]")
def _how_many(thing: Thing, original: Thing | None = None) -> Phrase | None:
    return (
        replace(thing, determiner="how many") if thing.headed and (original is None or thing.noun == "copy") else None
    )


@english.rule("Wh", "how many of <thing:Determined>")
def _how_many_of(thing: Thing) -> Phrase | None:
    return replace(thing, determiner="how many", count=None) if thing.plural else None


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


@english.rule("Question", "<wh:Wh> <clauses:Inverted> [stranded=(with | for | at) [on it] [[,] <time:Time>]]")
@english.rule("Question", "stranded=(with | for | at) <wh:Wh> <clauses:Inverted>")
@english.rule("Embedded", "<wh:Wh> <clauses:Simple> [stranded=(with | for | at)]")
def _object_asked(wh: Phrase, clauses: Clauses, stranded: str = "", time: Adjunct | None = None) -> Clauses | None:
    clause = replace(clauses[0], asked=True, adjuncts=(*clauses[0].adjuncts, *filter(None, [time])))
    return (_filling_gap(wh, clause, stranded),) if len(clauses) == 1 else None


english.phrases("Who", {"who | which player | which [one] of us": Person("who")})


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
@english.rule("Open", "what (is | are | was) <attribute:Attribute>")
@english.rule(
    "Open", "what (will | would | does | do | should) <attribute:Attribute> (be | become | end up [being | as | at])"
)
def _what_is(attribute: Attribute) -> Clause:
    return Clause("describe", objects=(attribute,))


@english.rule("Open", "what (is | are) <attribute:Attribute> on the stack")
def _what_is_on_the_stack(attribute: Attribute) -> Clause | None:
    on_stack = Clause("be", subject=attribute.of, adjuncts=(Prep("in", Place(Zone.STACK)),))
    return replace(_what_is(attribute), adjuncts=(Linked("while", (on_stack,)),)) if attribute.of else None


@english.rule("Open", "what <name:AttributeName> (is | are) <of:NPs>")
@english.rule(
    "Open", "what <name:AttributeName> (does | do | will | would) <of:NPs> (have | be | become | end up (with | at))"
)
@english.rule("Open", "what <name:AttributeName> (am | is | are) <of:NPs> at")
def _what_attribute(name: str, of: Phrase) -> Clause:
    return _what_is(Attribute(name, of))


@english.rule(
    "Open",
    "how (big | large) [of a creature] ((is | are) <of:NPs>"
    " | (will | would | does | do) <of:NPs> (be | get | become | end up [being]))",
)
@english.rule("Open", "how (big | large) (is | are) <of:NPs> going to be")
@english.rule("Open", "what size ((is | are) <of:NPs> | (will | would) <of:NPs> be)", penalty=-1)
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


_HAPPENS = (
    "happens | happened | (will | would | should) (happen | have happened) | is (going | supposed) to happen"
    " | ends up happening"
)
_WHERE = "(where | [in | to] ((what | which) zone | (whose | which) (graveyard | hand)))"


@english.rule(
    "Open",
    f"{_WHERE} (does | do | will | would) <of:NPs> (go | end up | wind up | move | be | return"
    " | (get | be) put) [to | in | into]",
)
@english.rule("Open", f"{_WHERE} (is | are) <of:NPs>")
def _where(of: Phrase) -> Clause:
    return _what_is(Attribute("zone", of))


@english.rule("Open", f"what [exactly] ({_HAPPENS}) [(to | with) <of:NPs>] [next | here | then | exactly]")
def _what_happens(of: Phrase | None = None) -> Clause:
    return Clause("happen", subject=of or Pronoun("everything"))


english.phrases(
    "Open",
    {
        "what (does | will) the (battlefield | board) look like | what is (on the battlefield | left)": _what_happens(),
        "what is the [end | final] (result | outcome) | how (does | will | would) (this | that"
        " | it) [all] (play out | turn out | shake out | end) | how does (this"
        " | that) (resolve | play out | work out)": _what_happens(),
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


@english.rule("Embedded", "how (big | large) <of:NPs> (is | are | (will | would) be)")
def _how_big_it_is(of: Phrase) -> Clauses:
    return _open(_how_big(of))


@english.rule("Embedded", "where <of:NPs> (go | goes | end+s up | (will | would) (go | end up))")
def _where_it_goes(of: Phrase) -> Clauses:
    return _open(_where(of))


@english.rule("Question", "<clause:Open>")
def _open(clause: Clause) -> Clauses:
    return (replace(clause, asked=True),)


@english.rule("Question", "<wh:Wh> <clauses:Inverted> at extreme=(most | least)")
def _at_most(wh: Phrase, clauses: Clauses, extreme: str) -> Clauses | None:
    return _object_asked(replace(wh, asked=extreme), clauses) if isinstance(wh, Quantity) else None


@english.rule("Open", "(how much life | what [life [total]]) (am | is | are) <of:NP> at")
@english.rule(
    "Open",
    "(how much life | what [life [total]]) (will | would | do | does) <of:NP> (be | end up | go) (at | to | on)",
    penalty=-2,
)
def _life_total(of: Phrase) -> Clause:
    return _what_is(Attribute("life", of))


@english.rule("Question", "what (is | would be | will be) the [total | final] (cost | price) to <clause:VP>")
@english.rule("Question", "what (does | will | would) it cost [me] to <clause:VP>")
def _cost_to(clause: Clause) -> Clauses | None:
    if clause.verb not in ("cast", "play") or len(clause.objects) != 1:
        return None
    return _open(replace(_what_is(Attribute("cost", clause.objects[0])), adjuncts=clause.adjuncts))


@english.rule("Open", "what (does | will | would) (<of:Determined> | <of:Pronoun>) cost [me] [to (cast | play)]")
@english.rule("Open", "how (cheap | expensive | much) (is | are) <of:Determined>")
def _how_dear(of: Phrase) -> Clause:
    return _what_is(Attribute("cost", of))


@english.rule("Open", "what (does | will | would) (<of:Determined> | <of:Pronoun>) do")
def _what_it_does(of: Phrase) -> Clause:
    return Clause("happen", subject=Pronoun("everything"), adjuncts=(Linked("when", (Clause("resolve", subject=of),)),))
