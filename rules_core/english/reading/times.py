"""Phrases for when something happens."""

from dataclasses import replace

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Linked,
    Moment,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.english.reading.verbs import Verb
from rules_core.model.terms import Step, Zone

english.phrases(
    "Step",
    {
        "untap (step | phase)": Step.UNTAP,
        "upkeep [step | phase]": Step.UPKEEP,
        "draw (step | phase)": Step.DRAW,
        "[first | precombat | pre-combat] main [phase]": Step.MAIN1,
        "combat [phase | step] | attack (step | phase) | beginning of combat [step]": Step.BEGIN_COMBAT,
        "declare attackers [step]": Step.DECLARE_ATTACKERS,
        "declare blockers [step]": Step.DECLARE_BLOCKERS,
        "(first strike | first-strike) [damage] step | first combat damage step": Step.FIRST_STRIKE_DAMAGE,
        "[regular | normal] [combat] damage step | second combat damage step": Step.COMBAT_DAMAGE,
        "end of combat [step]": Step.END_COMBAT,
        "(second | 2nd | postcombat | post-combat) main [phase] | main phase (2 | two)": Step.MAIN2,
        "end (step | phase) | endstep | end of [the] turn | eot": Step.END,
        "cleanup [step]": Step.CLEANUP,
    },
)


@english.rule(
    "Period",
    "[the | <whose:Owner>] [later=(next | following)] (<step:Step> | turn)",
    "(this | that | that same | the same | (this | that) turn 's) <step:Step>",
)
@english.rule("Period", "<step:Step> (of | on | during) [the | <whose:Owner>] [later=(next)] turn")
@english.rule("Period", "the <step:Step> of <whose:Owner> [later=(next)] turn")
def _period(step: Step | None = None, whose: Phrase | None = None, later: str = "") -> Moment | None:
    return Moment(step, whose, bool(later)) if step or whose or later else None


english.phrases("Period", {"(the | that | their | my) extra turn": Moment(None, extra=True)})


@english.rule("Time", "(during | in | on | at | at the (beginning | start) of | in the middle of) <moment:Period>")
def _during(moment: Moment) -> Adjunct:
    return moment


@english.rule("Time", "(on | during) <whose:Owner> [very] first turn")
def _first_turn(whose: Phrase) -> Adjunct:
    return Moment(None, whose)


@english.rule("Time", "(during | in the middle of) <whose:Owner> attack")
def _during_an_attack(whose: Phrase) -> Adjunct | None:
    return None if isinstance(whose, Thing) else Linked("while", (Clause("attack", subject=whose),))


@english.rule("Time", "with a storm count of <count:Number>", "after <count:Number> (other | previous) spells")
def _after_other_spells(count: int) -> Adjunct | None:
    spells = Thing(noun="spell", count=count, plural=count > 1)
    cast = Clause("cast", "past", Pronoun("themselves"), (spells,), (Flag("this turn"),))
    return Linked("after", (cast,)) if count else None


@english.rule("Time", "<where:Occasion>")
def _on_some_occasion(where: Clauses) -> Adjunct:
    return Flag("")


@english.rule("Time", "(this | that same | later=(next)) <step:Step>")
def _this_step(step: Step, later: str = "") -> Adjunct:
    return Moment(step, next=bool(later))


@english.rule("Time", "after (the | <whose:Owner>) <step:Step>")
def _after_step(step: Step, whose: Phrase | None = None) -> Adjunct | None:
    return Moment(step, whose, over=True) if step is not Step.BEGIN_COMBAT else None


@english.rule("Time", "at [the] end of <whose:Owner> [later=(next)] turn")
def _end_of_turn(whose: Phrase, later: str = "") -> Adjunct:
    return Moment(Step.END, whose, bool(later))


_ON_THE_STACK = Clause("be", subject=Pronoun("it"), adjuncts=(Prep("in", Place(Zone.STACK)),))
_DECLARED = "[are | have been] declared"
english.phrases(
    "Time",
    {
        "(when | as | after | once) the turn (ends | is over)": Moment(Step.CLEANUP),
        "at the end of (that | this | the) [same] turn": Moment(Step.END),
        "before the (end of [the] turn | turn ends | end step)": Flag("within the turn"),
        "next turn | the next turn | the (following turn | turn after) | a turn later"
        " | on (a | some) later turn": Moment(None, next=True),
        "after [the] combat [phase] [is over | ends | has ended]": Moment(Step.MAIN2),
        "(after | once) [combat] damage [is dealt | has been dealt | was dealt]": Moment(Step.COMBAT_DAMAGE),
        "after first strike [damage] [is dealt | was dealt | has been dealt]": Moment(Step.FIRST_STRIKE_DAMAGE),
        f"(after | once) [declaring] (blockers | blocks) [{_DECLARED}] | after blocking": Moment(Step.DECLARE_BLOCKERS),
        f"(after | once) [declaring] (attackers | attacks) [{_DECLARED}]": Moment(Step.DECLARE_ATTACKERS),
        f"before [declaring] (blockers | blocks) [{_DECLARED}]": Moment(Step.DECLARE_ATTACKERS),
        f"before [declaring] (attackers | attacks) [{_DECLARED}]": Moment(Step.BEGIN_COMBAT),
        "mid-combat | midcombat": Moment(Step.DECLARE_BLOCKERS),
        "before combat": Moment(Step.MAIN1),
        "before [combat] damage [is dealt | is assigned | happens]": Flag("before damage"),
        "[earlier | previously] (this [same] | in the) turn | earlier | previously"
        " | (before | prior to) (that | this)": Flag("this turn"),
        "[on | in | during] (that | the same | that same) turn | for (that | the rest of the) turn": Flag("that turn"),
        "right away | [right] then and there | right then | on the spot | straight away | immediately"
        " | instantly | right now | at the moment | at (this | that) (point | time)"
        " | (in | during) the same turn": Flag("now"),
        "(over | in | during) the course of (the | this | that) turn | all turn": Flag("this turn"),
        "[earlier] this game | so far": Flag("already"),
        "a (moment | second | minute) ago | just now": Flag("this turn"),
        "(on | during) (my | their | his | her) last turn": Flag("last turn"),
        "earlier in the game | a while (ago | back)": Flag("last turn"),
        "last turn | on (a | an | the | my | their) (last | previous | earlier) turn": Flag("last turn"),
        "(a few | several | two | three) turns ago | a turn ago | the previous turn": Flag("last turn"),
        "(in | as a) response [to (that | this | it)]": Flag("in response"),
        "while (surveilling | scrying | exploring)": Flag("meanwhile"),
        "then | later [on] [in the turn | that turn | this turn] | afterward+s | after (that | this | which"
        " | doing so) | (right | immediately) (after | afterward+s) | later (in"
        " | on in) the same turn | later (the | this | that) same turn": Flag("then"),
        "after resolution | in the end | when all is said and done | next": Flag("then"),
        "(after | once) the stack (is empty | clears | empties)": Flag("then"),
        "(after | once) state-based actions (are | have been) (checked | performed)": Flag("then"),
        "once (it is | they are) on the battlefield": Flag("then"),
        "while on the stack": Linked("while", (_ON_THE_STACK,)),
        "[while] (holding | keeping | retaining) priority | without passing priority": Flag("in response"),
        "at instant speed | [at] any time [(i | he | she | they) (want+s | like+s)] | whenever (i"
        " | he | she | they) (want+s | like+s)": Flag("at instant speed"),
        "until [the] end of [the] turn": Flag("until end of turn"),
    },
    penalty=-1,
)


@english.rule("Time", "(in | as a) response to <who:NP> <doing:VP>", "(in | as a) response to <who:Owner> <doing:VP>")
def _in_response_to_doing(who: Phrase, doing: Clause) -> Adjunct | None:
    return Linked("in response to", (replace(doing, form="plain", subject=who),)) if doing.form == "ing" else None


@english.rule("Time", "(in | as a) response to <phrase:NP>", "with <phrase:NP> on the stack")
def _in_response_to(phrase: Phrase) -> Adjunct:
    return Prep("in response to", phrase)


english.phrases(
    "Link",
    {
        "if | assuming [that] | supposing [that] | provided [that] | given that | even (if | though | when) | although"
        " | because | since | now that | (as | so) long as | seeing as | considering [that] | in the event that"
        " | in a game where"
        " | even though i know [that] | despite the fact that | seeing that": "if",
        "when | the first time | whenever | each time | every time": "when",
        "[just | even] after | once": "after",
        "(right | immediately) after | as soon as": "right after",
        "[right | just] before | by the time [that]": "before",
        "as": "as",
        "[even] while": "while",
    },
)


@english.rule("Time", "<word:Link> [,] <clauses:Statement>")
def _linked(word: str, clauses: Clauses) -> Adjunct:
    return Linked(word, clauses)


@english.rule("Time", "[on | in | during] the [same] turn [that | word=(after)] <clauses:Simple>")
def _the_turn_that(clauses: Clauses, word: str = "") -> Adjunct | None:
    """A condition that follows belongs to the main clause."""
    if any(isinstance(each, Linked) and each.word not in ("by", "to") for each in clauses[-1].adjuncts):
        return None
    return Linked(f"the turn {word}".strip(), clauses)


@english.rule("Time", "were <who:NP> to <clauses:VPs>")
def _were_they_to(who: Phrase, clauses: Clauses) -> Adjunct:
    return Linked("if", tuple(replace(each, subject=who) for each in clauses))


@english.rule("Time", "under <card:Named>")
def _under(card: Phrase) -> Adjunct:
    return Linked("if", (Clause("exist", objects=(card,)),))


@english.rule(
    "Time", "word=(after | while | when | before | upon) <clause:VP>", "word=(despite) [<who:NP>] <clause:VP>"
)
def _while_doing(word: str, clause: Clause, who: Phrase | None = None) -> Adjunct | None:
    if clause.form != "ing":
        return None
    clause = replace(clause, subject=who, form="plain") if who else clause
    return Linked({"upon": "when", "despite": "if"}.get(word, word), (clause,))


@english.rule("Time", "[after] having <clause:DoneWith>")
def _having_done(clause: Clause) -> Adjunct:
    return Linked("after", (replace(clause, form="ing"),))


@english.rule("Time", "(despite | in spite of) <who:Pronoun> having <what:NPs>")
def _despite_having(who: Phrase, what: Phrase) -> Adjunct:
    return Linked("if", (Clause("have", subject=who, objects=(what,)),))


@english.rule("Time", "(with | against) <count:Number> opponents")
def _against(count: int) -> Adjunct | None:
    return Linked("if", (Clause("play multiplayer", objects=(Quantity("player", count + 1),)),)) if count > 1 else None


_PLACES = (*ORDINALS, "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
english.phrases("Nth", {word: at for at, word in enumerate(_PLACES)})


@english.rule("Time", "as (<owner:Owner> | the) <before:Nth> spell [(of the | this) turn]", penalty=-3)
def _as_nth_spell(before: int, owner: Phrase | None = None) -> Adjunct | None:
    return _after_other_spells(before) if before and not isinstance(owner, Thing) else None


@english.rule("Core", "<verb:Verb> <owner:Owner> <before:Nth> spell [(of the | this | that) turn]", penalty=-4)
def _cast_nth_spell(verb: Verb, owner: Phrase, before: int) -> Clause | None:
    if verb.lemma not in ("cast", "play") or (after := _as_nth_spell(before, owner)) is None:
        return None
    spell = Thing(noun="spell", determiner="another")
    return Clause("cast", verb.form, objects=(spell,), adjuncts=(after,), singular=verb.singular)


@english.rule("Time", "(when | after | once | as) <_:NP> (wears off | wear off | expires)")
def _wearing_off(_: Phrase) -> Adjunct:
    return Flag("worn off")


@english.rule("Time", "(while | when | if) [sitting] at <life:Quantity>")
@english.rule("Time", "at <life:Quantity>", penalty=3)
def _while_at(life: Quantity) -> Adjunct | None:
    return Linked("while", (Clause("be", "ing", adjuncts=(Prep("at", life),)),)) if life.unit == "life" else None


@english.rule("Time", "(after | following) <spell:Determined>", penalty=3)
def _after_a_spell(spell: Thing) -> Adjunct | None:
    return None if spell.card is None else Linked("after", (Clause("resolve", subject=spell),))


@english.rule("Time", "(say | like | such as | specifically) [,] <time:Time>", penalty=3)
def _for_instance(time: Adjunct) -> Adjunct:
    return time


@english.rule("Time", "(despite | in spite of | even with) <phrase:Object>")
def _despite(phrase: Phrase) -> Adjunct:
    return _under(phrase)


@english.rule(
    "Time",
    "(when | once | by the time) (i | we) (get to | reach | move to | go to) <moment:Period>",
    "come <moment:Period>",
)
def _on_reaching(moment: Moment) -> Adjunct:
    return moment


@english.rule("Time", "(during | in | on) (each of my opponents | other players | my opponents) 's <step:Steps>")
def _on_their_turns(step: Step) -> Adjunct:
    return Moment(step, Person("opponent"))


english.phrases(
    "Steps", {"untap steps": Step.UNTAP, "upkeeps": Step.UPKEEP, "draw steps": Step.DRAW, "end steps": Step.END}
)


@english.rule("Core", "<verb:Verb> <owner:Owner> <before:Nth> spell (of the | this) turn , <card:Named>", penalty=-4)
def _cast_nth_spell_named(verb: Verb, owner: Phrase, before: int, card: Thing) -> Clause | None:
    after = filter(None, [_as_nth_spell(before, owner)])
    return Clause("cast", verb.form, objects=(card,), adjuncts=tuple(after)) if verb.lemma == "cast" else None


@english.rule("Simple", "it is [the] end of <whose:Owner> turn")
def _it_is_the_end_step(whose: Phrase) -> Clauses:
    return (Clause("wait", subject=Pronoun("everything"), adjuncts=(Moment(Step.END, whose),)),)


@english.rule("Core", "<verb:Verb> <owner:Owner> first <spell:Nominal> (of the | this) turn", penalty=-4)
def _cast_first_of_a_kind(verb: Verb, owner: Phrase, spell: Thing) -> Clause | None:
    """Nothing has been cast unless the question says so."""
    if verb.lemma not in ("cast", "play") or not spell.noun or isinstance(owner, Thing):
        return None
    return Clause(verb.lemma, verb.form, objects=(replace(spell, determiner="a"),), singular=verb.singular)
