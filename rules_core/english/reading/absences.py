"""Ways of saying that there is none of something."""

from dataclasses import replace

from rules_core.english.reading.synonyms import same_as
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Clauses,
    Group,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    is_located,
)
from rules_core.model.terms import Zone

_OUT = (Prep("in", Place(Zone.BATTLEFIELD)),)
_NO_OTHER_CREATURE = Thing(noun="Creature", kinds=("Creature",), states=("other",), plural=True, determiner="no")


def _no_cards_in(place: Place) -> Thing:
    return Thing(noun="card", determiner="no", details=(Prep("in", place),))


@english.rule("Lack", "without <thing:Object>", penalty=1)
def _without(thing: Thing) -> Thing | None:
    is_general = thing.determiner in ("a", "any") or (thing.plural and not thing.determiner)
    counted = thing.count is not None or thing.owner is not None or thing.noun == "target"
    return replace(thing, determiner="no") if is_general and not counted and thing.noun else None


@english.rule("Lack", "with <thing:Object>", penalty=2)
def _with_none(thing: Thing) -> Thing | None:
    return thing if thing.determiner == "no" and thing.noun != "target" else None


@english.rule("Time", "<thing:Lack>")
def _lacking(thing: Thing) -> Adjunct:
    """What isn't "on the battlefield", nobody has. Otherwise it is the one who acts that has none."""
    if is_located(thing) and thing.details[-1:] == _OUT:
        return Linked("if", (Clause("exist", objects=(thing,)),))
    return Linked("if", (Clause("have", subject=Pronoun("themselves"), objects=(thing,)),))


@english.rule("Object", "<thing:Object> around")
def _around(thing: Thing) -> Thing | None:
    """Not of a named card, which might be either player's."""
    return replace(thing, details=(*thing.details, *_OUT)) if thing.card is None and thing.headed else None


english.phrases(
    "Time",
    {
        "(on | onto | into | with) an [otherwise] empty (board | battlefield | table)": Linked(
            "if", (Clause("exist", objects=(replace(_NO_OTHER_CREATURE, details=_OUT),)),)
        )
    },
    penalty=-2,
)
english.phrases(
    "NP",
    {
        "no hand": _no_cards_in(Place(Zone.HAND)),
        "no (library | deck) [left]": _no_cards_in(Place(Zone.LIBRARY)),
        "no graveyard | empty graveyards": _no_cards_in(Place(Zone.GRAVEYARD)),
    },
)


@english.rule("NP", "nothing [left] in <place:Place>", penalty=1)
def _nothing_in(place: Place) -> Thing | None:
    return _no_cards_in(place) if place.zone in (Zone.HAND, Zone.GRAVEYARD, Zone.LIBRARY) else None


@english.rule(
    "List",
    "no <thing:Nominal> (other than | besides | except [for] | but | apart from) <other:Determined> [<where:Detail>]",
)
def _no_others(thing: Thing, other: Thing, where: Adjunct | None = None) -> Group | None:
    none = replace(thing, determiner="no", states=(*thing.states, "other"), details=(where,) if where else ())
    placed = where is None or is_located(none)
    determiner = other.determiner or "the" * (other.count is None and other.owner is None)
    return (
        Group((replace(other, determiner=determiner, details=none.details), none)) if thing.headed and placed else None
    )


@english.rule("Aided", "(do | does) not verb=(have | control) (any | a | an) <one:Nominal> or [a | an] <other:Nominal>")
def _has_neither(verb: str, one: Thing, other: Thing) -> Clause | None:
    both = Group(tuple(replace(each, determiner="no") for each in (one, other)))
    return Clause(verb, objects=(both,)) if one.headed and other.headed else None


@english.rule(
    "Simple",
    "(neither (of us | player) | nobody | no one) (has | have | controls)"
    " (any | a | an) <one:Nominal> or <other:Nominal>",
    "there (is | are) not any <one:Nominal> or <other:Nominal> [around | out | in play | on the battlefield]",
)
def _there_is_neither(one: Thing, other: Thing) -> Clauses | None:
    none = (Clause("exist", objects=(replace(each, determiner="no", details=_OUT),)) for each in (one, other))
    return tuple(none) if one.headed and other.headed else None


@english.rule("Simple", "i am the only (one | player) (with | (who | that) (has | controls)) <thing:Determined>")
def _nobody_else_has(thing: Thing) -> Clauses | None:
    if thing.count or thing.determiner not in ("a", "any", ""):
        return None
    holdings: dict[str, Phrase] = {"you": replace(thing, determiner="a", plural=False)}
    holdings["opponent"] = replace(thing, determiner="no")
    return tuple(Clause("control", subject=Person(who), objects=(what,)) for who, what in holdings.items())


@english.rule("Adjunct", "without <counters:Quantity> [on it]")
def _without_counters(counters: Quantity) -> Adjunct | None:
    is_any = counters.unit == "counter" and (counters.article or counters.count is None)
    return Prep("with", replace(counters, count=0, article=False)) if is_any else None


@english.rule("List", "no <one:Nominal> , <two:Nominal> [,] or <three:Nominal> [<where:Detail>]")
def _none_of_three(one: Thing, two: Thing, three: Thing, where: Adjunct | None = None) -> Group | None:
    """A place after "cards" is theirs alone."""
    things = [replace(each, determiner="no") for each in (one, two, three)]
    placed = [where is not None and (each is things[-1] or three.noun != "card") for each in things]
    parts = (
        replace(each, details=(where,)) if where and here else each for each, here in zip(things, placed, strict=True)
    )
    return Group(tuple(parts)) if all(each.noun for each in things) else None


same_as(
    "Simple",
    {
        "i (do not (control | have) anything else | (control | have) nothing else)": "i control no other permanents",
    },
)
