"""Ways of asking what something costs, or whether a card changes that."""

from dataclasses import replace

from rules_core.english.asking.restatements import RESTATEMENTS
from rules_core.english.reading.tree import (
    Attribute,
    Clause,
    Linked,
    Person,
    Prep,
    Pronoun,
    Quantity,
    as_thing,
    is_quantity,
    source_in,
    word_of,
)
from rules_core.english.story import powers, referents
from rules_core.english.story.state import Story


@RESTATEMENTS.of("cause")
def _makes_it_cost(story: Story, clause: Clause) -> Clause | None:
    """ "Does A make B cost more?" is asked with A out."""
    caused = next((each for each in clause.adjuncts if isinstance(each, Linked) and each.word == "to"), None)
    if (
        caused is None
        or not caused.clauses[0].verb.startswith(("cost", "pay"))
        or (as_thing(clause.subject).card is None and clause.subject != Pronoun("it"))
    ):
        return None
    inner, rest = caused.clauses[0], tuple(each for each in clause.adjuncts if each is not caused)
    assert clause.subject is not None
    there = Linked("if", (Clause("exist", objects=(clause.subject,)),), fronted=True)
    known = clause.subject == Pronoun("it") or referents.is_known(story, as_thing(clause.subject))
    return replace(inner, adjuncts=(*[there] * (not known), *inner.adjuncts, *rest), asked=True)


@RESTATEMENTS.of("cost")
def _costs_the_player(story: Story, clause: Clause) -> Clause | None:
    """ "How much does it cost me?" is of mana, and "how much life does that cost me?" is of life lost."""
    if len(clause.objects) != 2 or clause.objects[0] != Person("you"):
        return None
    amount = clause.objects[1]
    if not is_quantity(amount, "life"):
        return replace(clause, objects=(amount,))
    told = clause.subject == Pronoun("it") and len(story.actions) <= 1
    return replace(clause, verb="lose", subject=Person("you"), objects=(amount,)) if told else None


@RESTATEMENTS.of("pay")
def _pays_the_tax(story: Story, clause: Clause) -> Clause | None:
    """ "Do I have to pay for ward?" asks whether it applies."""
    rest = tuple(each for each in clause.adjuncts if word_of(each) != "for")
    taxes = [
        *clause.objects,
        *(each.phrase for each in clause.adjuncts if isinstance(each, Prep) and each.word == "for"),
    ]
    if len(taxes) != 1 or clause.mood != "must":
        return None
    thing, keyword = as_thing(source_in(taxes[0])), powers.keyword_in(taxes[0])
    text = story.face(thing.card).oracle_text if thing.card is not None else ""
    is_tax = (keyword is not None and keyword.name == "ward") or "more to cast" in text
    return Clause("affect", subject=taxes[0], adjuncts=rest, asked=True) if is_tax else None


@RESTATEMENTS.of("reduce", "increase")
def _changes_the_cost(story: Story, clause: Clause) -> Clause | None:
    """ "Does A reduce the cost of B?" is "does A make B cost less?"."""
    cost = clause.objects[0] if len(clause.objects) == 1 else None
    if not isinstance(cost, Attribute) or not cost.name.endswith("cost"):
        return None
    if cost.of is None:
        paying = Clause(
            "pay less" if clause.verb == "reduce" else "pay more", subject=Person("you"), objects=(Quantity("mana"),)
        )
        purposeful = cost.name == "cost" and [word_of(each) for each in clause.adjuncts] == ["to"]
        caused = replace(clause, objects=(), adjuncts=(Linked("to", (paying,)), *clause.adjuncts))
        return _makes_it_cost(story, caused) if purposeful else None
    way = (Prep("for", replace(cost, of=None)),) * (cost.name != "cost")
    casting = (Linked("to", (Clause("cast", adjuncts=way),)),) * bool(way)
    verb = "cost less" if clause.verb == "reduce" else "cost more"
    inner = Clause(verb, subject=cost.of, objects=(Quantity("mana"),), adjuncts=casting)
    return _makes_it_cost(story, replace(clause, objects=(), adjuncts=(Linked("to", (inner,)), *clause.adjuncts)))
