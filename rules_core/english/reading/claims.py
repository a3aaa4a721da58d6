"""Ways of asking about costs, comparisons, order and the game's own counts."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
    Clause,
    Clauses,
    Flag,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.english.reading.verbs import Verb, define
from rules_core.model.mana import ManaCost

define("persist\ninvestigate\nconnive")

english.phrases("Comparative", {"more | extra | additional": "more", "less | fewer": "less"})


@english.rule(
    "Core",
    "verb=(cost+s | pay+s) [any | anything | <count:Number> | <mana>] [mana] <way:Comparative> [mana]",
    "verb=(cost+s | pay+s) (the | an) <way:Comparative> (<count:Number> [mana] | <mana> | mana | cost)",
    penalty=-3,
)
def _costs_more(verb: str, way: str, count: int | None = None, mana: ManaCost | None = None) -> Clause:
    amount = Quantity("mana", mana.value() if mana else count)
    return Clause(f"{verb.removesuffix('s')} {way}", objects=(amount,))


english.phrases(
    "Complement",
    {
        "[any] cheaper | discounted": Clause("cost less", objects=(Quantity("mana"),)),
        "[any] more expensive | taxed": Clause("cost more", objects=(Quantity("mana"),)),
        "attached": Clause("stay attached"),
        "unattached": Clause("fall off"),
        "[considered] a (new | different) object": Clause("be new"),
        "removed from combat": Clause("leave combat"),
        "bigger | larger": Clause("grow"),
        "lethal [damage]": Clause("be lethal"),
        "optional": Clause("be optional"),
        "mandatory | compulsory": Clause("be mandatory"),
    },
)


@english.rule("Question", "how much <way:Comparative> [mana] <clauses:Inverted>", penalty=-1)
def _how_much_more(way: str, clauses: Clauses) -> Clauses | None:
    if len(clauses) > 1 or clauses[0].verb not in ("cost", "pay") or clauses[0].objects:
        return None
    return (replace(clauses[0], verb=f"{clauses[0].verb} {way}", objects=(Quantity("mana", asked="how many"),)),)


@english.rule("Wh", "how (much | many) (more | extra | additional) <unit:Unit>", penalty=-1)
def _how_many_more(unit: Quantity) -> Phrase | None:
    return None if unit.unit == "mana" else replace(unit, asked="how many", more=True)


@english.rule("Core", "<verb:Verb> (twice as (much | many) | double [the]) (<what:Unit> | <what:Nominal>)")
def _twice_as_much(verb: Verb, what: Quantity | Thing) -> Clause:
    return Clause(verb.lemma, verb.form, objects=(what,), adjuncts=(Flag("doubled"),))


@english.rule(
    "VP",
    "<clause:VP> with (twice as (much | many)"
    " | (double | twice) the [usual | normal] [(number | amount) of]) <what:Unit>",
)
def _with_twice_as_many(clause: Clause, what: Quantity) -> Clause:
    return replace(clause, adjuncts=(*clause.adjuncts, Prep("with", what), Flag("doubled")))


@english.rule(
    "Question", "<clauses:Inverted> [only | just] (once or twice | twice or [just | only] once) [<time:Time>]"
)
def _once_or_twice(clauses: Clauses, time: Adjunct | None = None) -> Clauses:
    times = Prep("", Quantity("time", asked="how many"))
    return (*clauses[:-1], replace(clauses[-1], adjuncts=(*clauses[-1].adjuncts, times, *filter(None, [time]))))


@english.rule("Core", "(count+s | qualify | qualifies) as [<subject:NP>] <doing:VP>")
@english.rule("Complement", "(considered | the same as) [<subject:NP>] <doing:VP>")
def _counts_as_doing(doing: Clause, subject: Phrase | None = None) -> Clause | None:
    done = Linked("to", (replace(doing, form="plain", subject=subject),))
    return Clause("count as", adjuncts=(done,)) if doing.form == "ing" else None


@english.rule("NP", "(the | its | that) <boost:Boost> [bonus | boost]")
def _the_boost(boost: str) -> Phrase:
    return Quantity("boost", kind=boost)


@english.rule(
    "Core", "(stay+s | remain+s) (attached | on [it])", "(stay+s | remain+s) (attached to | on) <host:Object>"
)
def _stays_attached(host: Phrase | None = None) -> Clause:
    return Clause("stay attached", objects=(host,) if host else ())


english.phrases(
    "Core",
    {
        "(get+s | take+s) (an | the | my | their) (extra | additional) turn [after this one]"
        " | (get+s | take+s) another turn": Clause("take a turn"),
        "(get+s | become+s) (bigger | larger) | grow+s": Clause("grow"),
        "(become+s | get+s) unattached | unattach | unattaches": Clause("fall off"),
        "(count+s as | become+s) a (new | different) object": Clause("be new"),
        "(keep+s | continue+s) attacking": Clause("be", objects=(Thing(states=("attacking",)),)),
        "(keep+s | continue+s) blocking": Clause("be", objects=(Thing(states=("blocking",)),)),
        "trade+s | (kill | destroy) each other": Clause("trade"),
        "leave+s combat | (get+s) removed from combat": Clause("leave combat"),
    },
    penalty=-2,
)


@english.rule(
    "Core",
    "(choose+s | pick+s | decide+s) (which | what) [<thing:Nominal> | one] [[to | is | get+s] <how:Verb>]",
)
def _chooses_which(thing: Thing | None = None, how: Verb | None = None) -> Clause:
    """What the choice is for is checked against the one that play comes to."""
    purpose = (Linked("to", (Clause(how.lemma),)),) if how else ()
    return Clause("make the choice", objects=(thing or Thing(),), adjuncts=purpose)


@english.rule("Attribute", "<of:Owner> devotion to <color:Color> [and <other:Color>]")
def _devotion(of: Phrase, color: str, other: str = "") -> Attribute:
    return Attribute(f"devotion {color}{other}", of)


english.phrases(
    "Attribute",
    {
        "(the | my) storm count": Attribute("storm count", None),
        "(our | the | both [players ']) life totals": Attribute("life", Person("both")),
    },
)


@english.rule("Open", "(which | what) [one] (resolves | will resolve | happens) first [, | :] <one:NP> or <other:NP>")
def _which_first(one: Phrase, other: Phrase) -> Clause:
    return Clause("resolve sooner", objects=(one, other))


@english.rule("Inverted", "(does | do | will | would) <one:NP> resolve word=(before | after) <other:NP>")
def _resolves_before(one: Phrase, word: str, other: Phrase) -> Clauses:
    first, second = (one, other) if word == "before" else (other, one)
    later = Linked("before", (Clause("resolve", subject=second),))
    return (Clause("resolve", subject=first, adjuncts=(later,), asked=True),)


@english.rule("Core", "count+s (for | toward | towards) <counter:NP>", penalty=-1)
def _counts_towards(counter: Phrase) -> Clause:
    return Clause("count towards", objects=(counter,))


@english.rule("Core", "count+s itself (for | toward | towards) [its | my] devotion")
def _counts_itself() -> Clause:
    return Clause("count", objects=(Pronoun("itself"),))


english.phrases("NP", {"(the | its | that) (bonus | boost | buff | pump)": Quantity("boost", kind="the bonus")})


@english.rule(
    "Inverted",
    "(does | will | would) the legend rule (apply [to them] | kick in | happen | matter) [here] [<time:Time>]",
)
def _legend_rule(time: Adjunct | None = None) -> Clauses:
    return (Clause("legend rule", adjuncts=(time,) if time else (), asked=True),)


english.phrases("NP", {"[the] ward (cost | tax)": AbilityOf(None, ("ward",))})
