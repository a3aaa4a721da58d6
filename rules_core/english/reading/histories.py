"""What a permanent has done before the story begins, or has had done to it: exiled, chosen, mutated, arrived first."""

from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Flag,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
)


def _that(verb: str, *objects: Phrase) -> Adjunct:
    return Linked("that", (Clause(verb, "past", objects=objects),))


@english.rule(
    "Detail", "with <what:Object> (imprinted [on it] | exiled [(under | with | by) it] | (under | beneath) it)"
)
@english.rule("Detail", "imprinted with <what:Object>")
@english.rule("Detail", "(exiling | imprinting) <what:Object>", penalty=3)
def _holding_in_exile(what: Phrase) -> Adjunct:
    return _that("exile", what)


@english.rule(
    "Detail", "([exiled | hidden] (under | underneath | beneath) | imprinted on) <exiler:Determined>", penalty=-1
)
def _held_in_exile(exiler: Thing) -> Adjunct | None:
    clause = Clause("exile", "past", adjuncts=(Prep("by", exiler),), passive=True)
    return Linked("that", (clause,)) if exiler.card is not None else None


@english.rule("Determined", "<token:Determined> (from | made (by | with) | created with) <maker:Determined>", penalty=1)
def _token_from(token: Thing, maker: Thing) -> Thing | None:
    is_token = token.noun == "token" and token.card is None and not token.details
    return replace(token, details=(Prep("created", maker),)) if is_token and maker.card is not None else None


@english.rule("Simple", "<subject:Object> [has | had] (exiled | imprinted) <what:Object>", penalty=-1)
@english.rule("Simple", "<subject:Object> (has | had) <what:Object> (exiled | imprinted [on it] | under it)")
@english.rule("Simple", "<what:Object> is (imprinted on | [exiled] under) <subject:Determined>")
def _has_exiled(subject: Thing, what: Phrase) -> Clauses | None:
    return (Clause("have exiled", subject=subject, objects=(what,)),) if subject.card is not None else None


@english.rule(
    "Detail",
    "with <choice:NP> (chosen | named)",
    "with <choice:NP> as the chosen (color | colour | [creature] type | [card] name | player | number)",
    "for which (i | he | she | they) (chose | named | picked) <choice:NP>",
    "(having | that has | which has) (chosen | named) <choice:NP>",
    penalty=-1,
)
def _with_choice(choice: Phrase) -> Adjunct:
    return Prep("naming", choice)


@english.rule(
    "Core",
    "(chose | named | picked | (has | have | had) (chosen | named)) <choice:NP> (for | with) <what:NP>",
    penalty=1,
)
def _chose_for(choice: Phrase, what: Phrase) -> Clause:
    return Clause("have chosen", objects=(what, choice))


_MERGED = "(mutated | merged) where=(on top of | over | onto | on | under | underneath | beneath | below | with)"


@english.rule("Detail", f"[(that | which) (is | was | has been)] {_MERGED} <other:Determined>", penalty=-2)
def _merged(where: str, other: Thing) -> Adjunct:
    way = "with" if where == "with" else "over" if where.startswith("o") else "under"
    return Prep(f"merged {way}", other)


@english.rule("Detail", "[(that | which) is] fortifying <land:Determined>")
def _fortifying(land: Thing) -> Adjunct:
    return Prep("attached to", land)


english.phrases("Word", {"merged | mutated": Thing(states=("merged",))})
english.phrases("Detail", {"(that | which) is not (a copy of | copying) anything | copying nothing": Flag("no copy")})
english.phrases("Feature", {"lethal damage [marked] [on it]": Quantity("damage", kind="lethal")})
english.phrases("NP", {"lethal damage [marked] on it": Quantity("damage", kind="lethal")})

# Timestamps

_ARRIVED = "(entered [the battlefield] | came (in | into play | down) | was (cast | played))"
_AGE = {"earlier | earliest | older | oldest | first": True, "later | latest | newer | newest | more recent": False}
english.phrases("Age", _AGE)


@english.rule("Detail", f"(that | which) {_ARRIVED} word=(before | after) <other:Determined>", penalty=-2)
def _arrived_before(word: str, other: Thing) -> Adjunct:
    return Prep(f"arrived {word}", other)


@english.rule("Detail", f"(that | which) {_ARRIVED} word=(first | last)", penalty=-2)
def _arrived_first(word: str) -> Adjunct:
    return Prep("arrived before" if word == "first" else "arrived after", Pronoun("everything"))


@english.rule("Simple", f"<subject:Determined> {_ARRIVED} word=(before | after) <other:Determined> [did]", penalty=-2)
@english.rule("Simple", f"<subject:Determined> {_ARRIVED} word=(first | last)", penalty=-2)
@english.rule("Simple", "<subject:Determined> has (the | a | an) <older:Age> timestamp [than <other:Determined>]")
def _timestamp(subject: Thing, word: str = "", older: bool = False, other: Thing | None = None) -> Clauses | None:
    way = "before" if older or word in ("before", "first") else "after"
    order = Thing(details=(Prep(f"arrived {way}", other or Pronoun("everything")),))
    return (Clause("be", subject=subject, objects=(order,)),) if subject.card is not None else None
