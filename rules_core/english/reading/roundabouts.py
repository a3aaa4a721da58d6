"""Questions that come at a plain one sideways: "does that use up my land drop?", "how many triggers do I get?"."""

from dataclasses import replace

from rules_core.english.reading import markers
from rules_core.english.reading.questions import asked_of, inverted
from rules_core.english.reading.synonyms import read_as, same_as
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
    Clause,
    Clauses,
    Linked,
    Person,
    Phrase,
    Prep,
    Quantity,
    Thing,
    as_thing,
    members,
)
from rules_core.english.reading.verbs import Verb

_DOES = "(does | do | will | would)"
_YOU = Person("you")


def _having_done(doing: Clause) -> Adjunct:
    return Linked("if", (replace(doing, form="plain", subject=_YOU),), fronted=True)


@english.rule(
    "Question",
    f"{_DOES} (that | this | it | <doing:VP> | <card:Named>) (use [up] | take up | cost me"
    " | count (as | against | toward))"
    " my (land (drop | play) [for (the | this) turn] | land for (the | this) turn)",
    penalty=-3,
)
def _uses_the_land_drop(doing: Clause | None = None, card: Thing | None = None) -> Clauses | None:
    """It does if no land can be played afterwards."""
    doing = Clause("use", "ing", objects=(card,)) if card else doing
    if doing is not None and doing.form != "ing":
        return None
    done = (replace(doing, form="plain", subject=_YOU),) if doing else ()
    return (*done, Clause(markers.LAND_DROP), Clause(markers.DENIES), *read_as("Question", "can i play a land"))


@english.rule("Question", f"how many (<source:Named> | <which:Which>) triggers {_DOES} i get [<time:Time>]")
def _how_many_triggers(source: Thing | None = None, which: str = "", time: Adjunct | None = None) -> Clauses:
    times = Prep("", Quantity("time", asked="how many"))
    triggers = Clause("trigger", adjuncts=(*filter(None, [time]), times))
    every = source and replace(source, determiner="all")
    return asked_of(every or AbilityOf(None, (which,)), (triggers,))


@english.rule("Question", f"<wh:Wh> {_DOES} <doing:VP> verb=(give | get | gain | draw) me", penalty=1)
@english.rule("Question", f"<wh:Wh> {_DOES} <doing:VP> verb=(produce | make | add)", penalty=2)
def _how_much_doing_gives(wh: Phrase, doing: Clause, verb: str) -> Clauses | None:
    if doing.form != "ing":
        return None
    result = Clause(verb if verb in ("gain", "draw") else "get", objects=(wh,), adjuncts=(_having_done(doing),))
    return asked_of(_YOU, (result,))


@english.rule("Question", f"how much [mana] {_DOES} i need (for | to cast) <spell:Determined> [<time:Time>]")
def _mana_needed(spell: Thing, time: Adjunct | None = None) -> Clauses:
    return (Clause("describe", objects=(Attribute("cost", spell),), adjuncts=tuple(filter(None, [time])), asked=True),)


@english.rule("Question", f"{_DOES} <ability:Ability> (let <who:Person> | allow <who:Person> to) <clauses:VPs>")
def _ability_lets(ability: AbilityOf, who: Phrase, clauses: Clauses) -> Clauses | None:
    """ "Does its ability let me do that?" is "can I use its ability to do that?"."""
    if len(clauses) > 1 or clauses[0].form != "plain" or as_thing(ability.source).card is None:
        return None
    return inverted("can", who, (Clause("use", objects=(ability,), adjuncts=(Linked("to", clauses),)),))


@english.rule("Question", "(is | was) (that | this) [good] enough for <subject:NP> to <clause:VP>")
def _enough_for(subject: Phrase, clause: Clause) -> Clauses | None:
    return inverted("", subject, (clause,))


@english.rule("Question", "<clauses:Inverted> (as well as | in addition to | on top of) <doing:VP>", penalty=1)
def _as_well_as(clauses: Clauses, doing: Clause) -> Clauses | None:
    """ "Do I lose life as well as getting a counter?" takes the second for granted."""
    last = clauses[-1]
    if doing.form != "ing" or last.mood or last.subject is None:
        return None
    return (*clauses, *asked_of(last.subject, (replace(doing, form="plain"),)))


_LEGEND_RULE = Clause("legend rule")


@english.rule(
    "Simple",
    "one [of them] (dies | goes away | is put into the graveyard | goes to the graveyard) (to | due to | because of)"
    " the legend rule",
    "i lose one [of them] to the legend rule",
    "the legend rule (applies | kicks in | (kills | takes | gets) one [of them])",
)
def _legend_rule_applies() -> Clauses:
    return (_LEGEND_RULE,)


@english.rule(
    "Inverted",
    f"{_DOES} the legend rule (kill | get | take | make me (lose | sacrifice)) (one | either [one]) [of them]",
    f"{_DOES} i (lose | have to (sacrifice | get rid of)) (one | either [one]) [of them] (to"
    " | because of) the legend rule",
)
def _legend_rule_asked() -> Clauses:
    return (replace(_LEGEND_RULE, asked=True),)


@english.rule("Inverted", "is <source:Determined> the source of (the | that) (trigger | triggered ability)")
def _is_the_triggers_source(source: Thing) -> Clauses:
    return asked_of(source, (Clause("trigger"),))


@english.rule("Question", "[what is the] <extreme:Extreme> [possible] damage to <who:Person>")
@english.rule("Question", "what is the <extreme:Extreme> i can deal to <who:Person>")
def _most_damage(extreme: str, who: Phrase) -> Clauses | None:
    if who == _YOU:
        return None
    dealt = Clause("deal", objects=(Quantity("damage", asked=extreme),), adjuncts=(Prep("to", who),))
    return asked_of(_YOU, (dealt,), "can")


@english.rule("Question", f"how much [life] {_DOES} (i | it | <card:Named>) drain [for] [<time:Time>]")
def _how_much_is_drained(time: Adjunct | None = None, card: Thing | None = None) -> Clauses:
    source = (Prep("from", card),) if card else ()
    loses = Clause("lose", objects=(Quantity("life", asked="how many"),), adjuncts=(*source, *filter(None, [time])))
    return asked_of(Person("opponent"), (loses,))


@english.rule(
    "Inverted", f"{_DOES} (that | this) (result in | lead to | end (with | in)) (<who:NP> | <who:Owner>) <doing:VP>"
)
def _results_in(who: Phrase, doing: Clause) -> Clauses | None:
    return asked_of(who, (replace(doing, form="plain"),)) if doing.form == "ing" else None


@english.rule("Inverted", "is <subject:NP> (something | a card | a thing) (that | which) <clause:VP>")
def _is_something_that(subject: Phrase, clause: Clause) -> Clauses | None:
    return asked_of(subject, (clause,)) if clause.form == "plain" and not clause.negated else None


@english.rule("Question", "<subject:NP> <verb:Verb> <wh:Wh>", penalty=1)
def _asked_in_place(subject: Phrase, verb: Verb, wh: Phrase) -> Clauses | None:
    return asked_of(subject, (Clause(verb.lemma, objects=(wh,)),)) if verb.form == "plain" else None


@english.rule("SetQuestion", f"{_DOES} <subject:NP> (stay | remain) gone")
def _stays_gone(subject: Phrase) -> Clauses:
    return (Clause(markers.DENIES), *asked_of(subject, (Clause("return"),)))


@english.rule("Total", "what is the [total] (amount | number) of <unit:Unit> [that]")
def _total_amount(unit: Quantity) -> Phrase:
    return replace(unit, asked="how many")


@english.rule("Total", "what is the [total] number of <thing:Nominal> [that]")
def _total_number(thing: Thing) -> Phrase | None:
    return replace(thing, determiner="how many") if thing.headed else None


@english.rule("Question", "<wh:Total> <subject:NP> <clause:VP>")
def _total_asked(wh: Phrase, subject: Phrase, clause: Clause) -> Clauses | None:
    if clause.form != "plain" or wh == Quantity("time", asked="how many"):
        return None
    return asked_of(subject, (replace(clause, objects=(*clause.objects, wh)),))


@english.rule("Question", "<clauses:SetQuestion> [[,] <time:Time>]")
def _set_question(clauses: Clauses, time: Adjunct | None = None) -> Clauses:
    return (*clauses[:-1], replace(clauses[-1], adjuncts=(*clauses[-1].adjuncts, *filter(None, [time]))))


same_as(
    "SetQuestion",
    {
        "is (that | this) the end (of | for) <a>": "does <a> die",
        f"{_DOES} my life total (go up | increase | rise)": "do i gain life",
        f"{_DOES} my life total (go down | decrease | drop)": "do i lose life",
        f"{_DOES} my opponent 's life total (go up | increase | rise)": "does my opponent gain life",
        f"{_DOES} my opponent 's life total (go down | decrease | drop)": "does my opponent lose life",
        f"(what | how big) {_DOES} (that | this) make it"
        f" | what {_DOES} (that | this) make its power and toughness": "how big is it",
        f"what {_DOES} (that | this) (put | leave) <who> at"
        f" | what {_DOES} <who> (go | drop) [down | up] to": "how much life is <who> at",
        f"how much [mana] (is (needed | required) | {_DOES} it take) to cast <a>": "how much does <a> cost",
        f"how much [mana] {_DOES} i (have | need) to spend on <a>": "how much does <a> cost",
        f"how big {_DOES} (that | this) make <a>": "how big is <a>",
    },
    read="Question",
)


@english.rule("Question", "(is | are) <lands:NPs> enough to cast <spell:Determined>", penalty=-1)
def _enough_to_cast(lands: Phrase, spell: Thing) -> Clauses | None:
    if not all(as_thing(each).headed for each in members(lands)):
        return None
    only = Thing(noun="Land", kinds=("Land",), states=("only",), plural=True, owner=_YOU)
    return (Clause("be", subject=only, objects=(lands,)), *asked_of(_YOU, (Clause("cast", objects=(spell,)),), "can"))


@english.rule("SetQuestion", f"{_DOES} <spell:NP> rebound")
def _rebounds(spell: Phrase) -> Clauses:
    return asked_of(spell, (Clause("exile", passive=True),))


@english.rule("SetQuestion", f"{_DOES} <subject:NP> (miss | lose) out on <what:NP>")
def _misses_out(subject: Phrase, what: Phrase) -> Clauses:
    return (Clause(markers.DENIES), *asked_of(subject, (Clause("get", objects=(what,)),)))


@english.rule("Inverted", f"{_DOES} <subject:NP> word=(avoid | escape | get out of | succeed in) <doing:VP>")
def _brings_off(subject: Phrase, word: str, doing: Clause) -> Clauses | None:
    if (
        doing.form != "ing"
        or doing.negated
        or any(isinstance(each, Linked) and each.word == "by" for each in doing.adjuncts)
    ):
        return None
    return (*[Clause(markers.DENIES)] * (word != "succeed in"), *asked_of(subject, (replace(doing, form="plain"),)))


@english.rule("Inverted", "is <what:NP> something [that] <subject:NP> <clause:VP>")
def _is_something_they_can(what: Phrase, subject: Phrase, clause: Clause) -> Clauses | None:
    if clause.mood != "can" or clause.negated or clause.objects or clause.passive:
        return None
    return asked_of(subject, (replace(clause, objects=(what,)),))
