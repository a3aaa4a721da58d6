"""Questions about how one card bears on another."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import Clause, Phrase, Quantity, Thing

_SEVERAL = "[(multiple | several | two) [(instances | copies) of]]"

english.phrases(
    "Relation",
    {
        "(work | combo | synergize | function | stack) with | work against | benefit from": "work with",
        "interact with | have (any | an) effect on | do anything (to | against | about)": "affect",
        "(get | go | work) (around | past) | bypass | ignore | circumvent | dodge": "get around",
        "(shut | turn) (off | down) | hose | negate | nullify | cancel [out] | disable": "stop",
        "double [up]": "double",
    },
    penalty=-2,
)


@english.rule("Core", "<verb:Relation> <other:NP>")
def _bears_on(verb: str, other: Phrase) -> Clause:
    return Clause(verb, objects=(other,))


english.phrases(
    "Complement",
    {"doubled": Clause("double", passive=True), "(shut | turned) off | shut down": Clause("stop", passive=True)},
)
english.phrases(
    "Core",
    {"apply | work | function": Clause("affect")},
    penalty=3,
)


@english.rule("Complement", "(immune to | safe from) <threat:NP>")
def _is_immune(threat: Phrase) -> Clause:
    return Clause("withstand", objects=(threat,))


@english.rule(
    "Question", "(do | does | will | would) <one:NP> and <other:NP> (work together | stack | combo | interact)"
)
def _work_together(one: Phrase, other: Phrase) -> tuple[Clause, ...]:
    return (Clause("work with", subject=one, objects=(other,), asked=True),)


@english.rule(
    "Question",
    "how (does | do | will | would) <one:NP> ((interact | work) with | work against | affect) <other:NP>",
    "how (do | does | will | would) <one:NP> and <other:NP> (interact | work) [together | with each other]",
    "what is the interaction between <one:NP> and <other:NP>",
)
def _how_they_interact(one: Phrase, other: Phrase) -> tuple[Clause, ...]:
    return (Clause("interact", subject=one, objects=(other,), asked=True),)


english.phrases("Core", {"do anything | have (any | an) effect": Clause("affect")}, penalty=-2)


english.phrases(
    "NP",
    {
        "[the] (life loss | loss of life)": Quantity("life", kind="loss"),
        "[the] (life gain | lifegain)": Quantity("life"),
    },
)


@english.rule(
    "Question",
    f"(do | does | will | would) {_SEVERAL} <what:NP> stack [with (itself | each other)]",
    f"(is | are) {_SEVERAL} <what:NP> cumulative",
    penalty=-2,
)
def _stacks(what: Phrase) -> tuple[Clause, ...]:
    what = replace(what, plural=True) if isinstance(what, Thing) and what.card is not None else what
    return (Clause("stack", subject=what, asked=True),)
