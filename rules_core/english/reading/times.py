"""Phrases for when something happens."""

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Adjunct, Clause, Flag, Linked, Moment, Phrase, Prep
from rules_core.model.terms import Step

english.phrases(
    "Step",
    {
        "untap step": Step.UNTAP,
        "upkeep [step]": Step.UPKEEP,
        "draw step": Step.DRAW,
        "[first | precombat | pre-combat] main [phase]": Step.MAIN1,
        "combat [phase] | beginning of combat [step]": Step.BEGIN_COMBAT,
        "declare attackers [step]": Step.DECLARE_ATTACKERS,
        "declare blockers [step]": Step.DECLARE_BLOCKERS,
        "(first strike | first combat | first-strike) damage step": Step.FIRST_STRIKE_DAMAGE,
        "[combat] damage step": Step.COMBAT_DAMAGE,
        "end of combat [step]": Step.END_COMBAT,
        "(second | postcombat | post-combat) main [phase]": Step.MAIN2,
        "end step | endstep | end of [the] turn | eot": Step.END,
        "cleanup [step]": Step.CLEANUP,
    },
)


@english.rule("Period", "[the | <whose:Owner>] [later=(next | following)] (<step:Step> | turn)")
@english.rule("Period", "<step:Step> (of | on) [the | <whose:Owner>] [later=(next)] turn")
@english.rule("Period", "the <step:Step> of <whose:Owner> [later=(next)] turn")
def _period(step: Step | None = None, whose: Phrase | None = None, later: str = "") -> Moment | None:
    return Moment(step, whose, bool(later)) if step or whose or later else None


english.phrases("Period", {"(the | that | their | my) extra turn": Moment(None, extra=True)})


@english.rule("Time", "(during | in | on | at | at the (beginning | start) of) <moment:Period>")
def _during(moment: Moment) -> Adjunct:
    return moment


@english.rule("Time", "after the <step:Step>")
def _after_step(step: Step) -> Adjunct | None:
    return Moment(step) if step is not Step.BEGIN_COMBAT else None


@english.rule("Time", "at [the] end of <whose:Owner> [later=(next)] turn")
def _end_of_turn(whose: Phrase, later: str = "") -> Adjunct:
    return Moment(Step.END, whose, bool(later))


_DECLARED = "[are | have been] declared"
english.phrases(
    "Time",
    {
        "next turn | the next turn": Moment(None, next=True),
        "after [the] combat [phase] [is over | ends | has ended]": Moment(Step.MAIN2),
        "after [combat] damage [is dealt | has been dealt]": Moment(Step.COMBAT_DAMAGE),
        "after first strike [damage] [is dealt]": Moment(Step.FIRST_STRIKE_DAMAGE),
        f"after (blockers | blocks) [{_DECLARED}] | after blocking": Moment(Step.DECLARE_BLOCKERS),
        f"after (attackers | attacks) [{_DECLARED}]": Moment(Step.DECLARE_ATTACKERS),
        f"before [declaring] (blockers | blocks) [{_DECLARED}]": Moment(Step.DECLARE_ATTACKERS),
        f"before [declaring] (attackers | attacks) [{_DECLARED}]": Moment(Step.BEGIN_COMBAT),
        "before combat": Moment(Step.MAIN1),
        "before [combat] damage [is dealt]": Flag("before damage"),
        "[earlier | previously] (this | in the) turn | earlier | previously": Flag("this turn"),
        "[on | in] (that | the same | that same) turn | right away | immediately | right now": Flag("now"),
        "[earlier] (this | in the) game": Flag("already"),
        "last turn | on (a | an | the | my | their) (last | previous | earlier) turn": Flag("last turn"),
        "(a few | two | three) turns ago": Flag("last turn"),
        "in response [to (that | this | it)]": Flag("in response"),
        "while (surveilling | scrying | exploring)": Flag("meanwhile"),
        "on (their | my) first turn": Flag("now"),
        "then | later [on] [in the turn | that turn | this turn] | afterward+s | after (that | this)": Flag("then"),
        "after resolution | in the end | when all is said and done | next": Flag("then"),
        "(after | once) the stack (is empty | clears | empties)": Flag("then"),
        "(after | once) state-based actions (are | have been) checked": Flag("then"),
        "once (it is | they are) on the battlefield": Flag("then"),
        "at instant speed": Flag("at instant speed"),
        "until [the] end of [the] turn": Flag("until end of turn"),
    },
    penalty=-1,
)


@english.rule("Time", "in response to <phrase:NP>", "with <phrase:NP> on the stack")
def _in_response_to(phrase: Phrase) -> Adjunct:
    return Prep("in response to", phrase)


_LINKS = {"once": "after", "assuming": "if", "assuming that": "if", "because": "if", "since": "if", "whenever": "when"}


@english.rule("Time", "word=(if | when | after | once | before | as | while | whenever) <clauses:Statement>")
@english.rule("Time", "word=(assuming | assuming that | because | since) <clauses:Statement>")
def _linked(word: str, clauses: tuple[Clause, ...]) -> Adjunct:
    return Linked(_LINKS.get(word, word), clauses)


@english.rule("Time", "[on | in | during] the [same] turn [that] <clauses:Simple>")
def _the_turn_that(clauses: tuple[Clause, ...]) -> Adjunct:
    return Linked("the turn", clauses)


@english.rule("Time", "under <card:Named>")
def _under(card: Phrase) -> Adjunct:
    return Linked("if", (Clause("exist", objects=(card,)),))


@english.rule("Time", "(even if | even though | given that | provided) <clauses:Statement>")
def _granted(clauses: tuple[Clause, ...]) -> Adjunct:
    return Linked("if", clauses)


@english.rule("Time", "word=(after | while | when | before) <clause:VP>")
def _while_doing(word: str, clause: Clause) -> Adjunct | None:
    return Linked(word, (clause,)) if clause.form == "ing" else None
