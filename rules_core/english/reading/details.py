"""What follows a noun: "with flying", "in my hand", "that I control"."""

from dataclasses import replace

from rules_core.english.reading.chronology import USES
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Flag,
    Group,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Quote,
    Thing,
    is_aimed_at,
    phrases_in,
)
from rules_core.english.reading.verbs import PARTICIPLES
from rules_core.model.abilities import Keyword
from rules_core.model.terms import Zone
from rules_core.model.type_words import CARD_TYPES

_THAT_I_PLAY = Linked("that", (Clause("play", subject=Person("you")),))


@english.rule("Object", "<thing:Object> [and] <detail:Detail>")
@english.rule("Object", "<thing:Object> , <detail:Detail>", penalty=1)
def _detailed(thing: Thing, detail: Adjunct) -> Thing | None:
    if detail == _THAT_I_PLAY and thing.card is not None and not (thing.determiner or thing.owner):
        return None  # After a bare name, that is the start of another sentence.
    return replace(thing, details=(*thing.details, detail)) if thing.headed else None


@english.rule("Feature", "<quantity:Quantity> [on (it | them | each) | marked on it]")
def _counters_or_damage(quantity: Quantity) -> Phrase | None:
    return quantity if quantity.unit in ("counter", "damage", "power", "toughness") else None


@english.rule("Feature", "[a] unit=(power | toughness) [of] <count:Number>")
def _stat(unit: str, count: int) -> Phrase:
    return Quantity(unit, count)


@english.rule("Feature", "[a] (mana value | converted mana cost | cmc | mv) [of] <count:Number>")
def _mana_value(count: int) -> Phrase:
    return Quantity("mana value", count)


@english.rule("Detail", "without <keyword>")
def _lacking(keyword: Keyword) -> Adjunct:
    return Prep("lacking", Thing(keywords=(keyword,)))


@english.rule("Feature", "<keyword>")
def _keyword_feature(keyword: Keyword) -> Phrase:
    return Thing(keywords=(keyword,))


english.token("Feature", lambda token: Quote(int(token[6:])) if token.startswith("quote_") else None)
english.phrases("Feature", {"summoning sickness": Thing(states=("summoning sick",))})
english.phrases("NP", {"summoning sickness": Thing(states=("summoning sick",))})


@english.rule("Features", "<last:Feature>", "<first:Features> (, | and | , and) <last:Feature>")
def _features(last: Phrase, first: Group | None = None) -> Group:
    return Group((*(first.parts if first else ()), last))


_LONG = (
    "(for (several | many | a few | two | three) turns | for (ages | a while | a long time)"
    " | since (last turn | turn (one | two | three)))"
)
english.phrases(
    "Detail",
    {
        "[that | which] ((i | he | she | they) (have | has) (had | controlled) | has been (out | in play))"
        f" {_LONG}": Flag("own")
    },
    penalty=-3,
)


@english.rule("Core", f"(have | has) (had | controlled) <what:NPs> {_LONG}", penalty=-2)
def _long_had(what: Phrase) -> Clause:
    """Permanents are taken to have been there since before this turn."""
    return Clause("control", objects=(what,))


@english.rule("Object", "<thing:Object> , <detail:Detail> ,", penalty=1)
def _detailed_aside(thing: Thing, detail: Adjunct) -> Thing | None:
    """Between commas, a relative clause can come ahead of the verb."""
    return _detailed(thing, detail) if isinstance(detail, Linked) or detail == Flag("own") else None


@english.rule("Detail", "who <clause:VP>", penalty=1)
def _who(clause: Clause) -> Adjunct | None:
    """A planeswalker is a "who"."""
    loyalty = any(isinstance(each, Quantity) and each.kind == "loyalty" for each in phrases_in(clause))
    return Linked("that", (clause,)) if loyalty and clause.form != "ing" else None


@english.rule("Detail", "with <phrase:Features>")
def _having(phrase: Phrase) -> Adjunct:
    return Prep("having", phrase)


_ATTACHED = "(enchanted | equipped) (with | by) | wearing | holding | carrying"


@english.rule("Detail", f"({_ATTACHED}) <phrase:Object>", "with <phrase:Object> (on it | attached [to it] | equipped)")
@english.rule("Detail", f"({_ATTACHED}) [both] <phrase:List>", penalty=2)
def _wearing(phrase: Phrase) -> Adjunct:
    return Prep("wearing", phrase)


@english.rule(
    "Detail", "(attached to | enchanting | equipped to) (<phrase:Object> | <phrase:Person> | <phrase:Pronoun>)"
)
def _attached(phrase: Phrase) -> Adjunct:
    return Prep("attached to", phrase)


@english.rule("Detail", "(naming | set to | that named | which named) (<phrase:Determined> | <phrase:Quantity>)")
def _naming(phrase: Phrase) -> Adjunct:
    return Prep("naming", phrase)


@english.rule("Detail", "word=(owned | controlled) by <phrase:Person>", "word=(created) by <phrase:Determined>")
@english.rule("Detail", "word=(copy) of <phrase:Object>")
def _by(word: str, phrase: Phrase) -> Adjunct:
    return Prep(word, phrase)


@english.rule("Object", "<thing:Object> [that] <owner:Person> own+s (but | and) <holder:Person> control+s")
@english.rule("Object", "<thing:Object> [that] <holder:Person> control+s (but | and) <owner:Person> own+s")
def _owned_and_controlled(thing: Thing, owner: Phrase, holder: Phrase) -> Thing:
    return replace(thing, details=(*thing.details, Prep("controlled", holder), Prep("owned", owner)))


@english.rule("Detail", "(due to | thanks to | because of) (<phrase:Object> | <phrase:List>)")
def _thanks_to(phrase: Phrase) -> Adjunct:
    return Prep("due to", phrase)


@english.rule("Detail", "(including | counting) (<phrase:Object> | <phrase:List> | <phrase:Pronoun>)")
def _including(phrase: Phrase) -> Adjunct:
    return Prep("including", phrase)


@english.rule("Detail", "exiled word=(by | with) (<phrase:Determined> | <phrase:Pronoun>)")
def _exiled_by(word: str, phrase: Phrase) -> Adjunct:
    return Linked("that", (Clause("exile", "past", adjuncts=(Prep(word, phrase),), passive=True),))


@english.rule("Detail", "copying <phrase:Object>", penalty=3)
@english.rule("Detail", "of <phrase:Object>", penalty=1)
def _of(phrase: Phrase) -> Adjunct:
    return Prep("copy", phrase)


@english.rule("Object", "<thing:Determined> [copy | copies] of <original:Pronoun>")
def _copy_of_it(thing: Thing, original: Phrase) -> Thing | None:
    is_copy = thing.noun in ("copy", "token") and thing.card is None and original in (Pronoun("it"), Pronoun("he"))
    return replace(thing, details=(*thing.details, _of(Pronoun("it")))) if is_copy else None


@english.rule("Detail", "[already] on <phrase:Determined>", penalty=3)
def _on_it(phrase: Phrase) -> Adjunct:
    return Prep("attached to", phrase)


@english.rule("Detail", "(on | set at) <count:Number>", penalty=2)
def _set_to(count: int) -> Adjunct:
    return Prep("having", Quantity("counter", count))


@english.rule("Detail", "under <owner:Owner> control", penalty=2)
def _controlled(owner: Phrase) -> Adjunct:
    return Prep("controlled", owner)


@english.rule("Detail", "[sitting | hanging out | already] word=(in | on) <place:Place>")
def _located(word: str, place: Place) -> Adjunct | None:
    return None if word == "on" and is_aimed_at(place) else Prep("in", place)


@english.rule("Detail", "[(that | which) (is | was)] (aimed | pointed) at <aim:NP>")
def _aimed(aim: Phrase) -> Adjunct:
    return Linked("that", (Clause("target", objects=(aim,)),))


english.phrases(
    "Detail",
    {
        "of mine": Prep("controlled", Person("you")),
        "of theirs": Prep("controlled", Person("opponent")),
        "across the table": Prep("in", Place(Zone.BATTLEFIELD, Person("opponent"))),
        "out | (sitting | hanging) (around | there) | out there": Prep("in", Place(Zone.BATTLEFIELD)),
        "of (my | their) own | with nothing (imprinted | exiled)": Flag("own"),
    },
)


_RELATIVE_VERBS = (
    "control", "own", "cast", "play", "have", "steal", "take", "target", "block", "attack", "enchant", "equip", "exile",
    "sacrifice", "discard", "draw", "find", "return", "reveal", "put", "copy", "ping", "kill", "destroy", "get",
    "choose", "counter", "name", "mill", "bounce", "cascade into", "animate", "crew", "blink", "suspend", "manifest",
)  # fmt: skip


@english.rule("Detail", "(that | which) <clause:VP>")
def _relative(clause: Clause) -> Adjunct | None:
    return Linked("that", (clause,)) if clause.form != "ing" else None


@english.rule("Detail", "[word=(that | which)] (<subject:Person> | <subject:Pronoun>) <clause:VP>", penalty=1)
def _relative_object(subject: Phrase, clause: Clause, word: str = "") -> Adjunct | None:
    if clause.verb in ("create", "make") and not clause.objects and not clause.adjuncts:
        return Prep("created", subject)
    if clause.objects or clause.passive or clause.form == "ing" or clause.verb == "be":
        return None
    if not word and clause.verb not in _RELATIVE_VERBS:
        return None
    return Linked("that", (replace(clause, subject=subject, singular=False),))


@english.rule("Detail", "[that | which] <subject:Named> <clause:VP>", penalty=3)
def _relative_to_a_card(subject: Phrase, clause: Clause) -> Adjunct | None:
    """ "The creature that X exiled" is "the creature exiled by X"."""
    if clause.objects or clause.adjuncts or clause.passive or clause.negated or clause.mood:
        return None
    if clause.verb in ("create", "make"):
        return Prep("created", subject)
    if clause.verb not in ("exile", "target", "block", "steal", "enchant", "equip"):
        return None
    return (
        _exiled_by("by", subject)
        if clause.verb == "exile"
        else Linked("that", (replace(clause, subject=subject, singular=False),))
    )


@english.rule(
    "Detail",
    "[that] (<worn:Pronoun> | <worn:Determined>) (is | was) [already] (attached to | equipped to | on)",
    penalty=2,
)
def _bearing(worn: Phrase) -> Adjunct:
    return Prep("wearing", worn)


@english.rule("Determined", "<owner:Owner> (commander | general) [,] <thing:Named> ,", penalty=-3)
@english.rule("Determined", "<thing:Named> , <owner:Owner> (commander | general) [,]", penalty=-3)
@english.rule("Determined", "<owner:Owner> (commander | general) , <thing:Named>", penalty=-1)
def _commander(owner: Phrase, thing: Thing) -> Thing:
    return replace(thing, noun="commander", owner=owner)


@english.rule("Determined", "[determiner=(a | an)] (opposing | enemy) <thing:Nominal>")
def _opposing(thing: Thing, determiner: str = "") -> Thing | None:
    return replace(thing, owner=Person("opponent")) if thing.headed else None


_COSTS = dict(enumerate(("zero", "one", "two", "three", "four", "five", "six", "seven")))
english.phrases("Drop", {f"{n}-drop | {w}-drop | {n} drop | {w} drop": n for n, w in _COSTS.items()})
english.phrases("Costing", {f"{n}-mana | {w}-mana | {n}-cost | {w}-cost": n for n, w in _COSTS.items()})


@english.rule("Determined", "(a | an | <owner:Owner>) (<count:Drop> | <count:Costing> <thing:Nominal>)", penalty=-2)
def _costing(count: int, thing: Thing | None = None, owner: Phrase | None = None) -> Thing | None:
    thing = thing or Thing(noun="Creature", kinds=("Creature",))
    cost = Prep("having", Group((_mana_value(count),)))
    return replace(thing, determiner="" if owner else "a", owner=owner, details=(cost,)) if thing.card is None else None


for _words, _verb in USES.items():
    english.phrases("Use", {_words: _verb})


@english.rule("Determined", "[determiner=(a | an | the) | <owner:Owner>] <verb:Use> <thing:Named>")
def _used_so(verb: str, thing: Thing, determiner: str = "", owner: Phrase | None = None) -> Thing | None:
    use = Linked("that", (Clause(verb),))
    return (
        None if thing.plural else replace(thing, determiner=determiner.replace("an", "a"), owner=owner, details=(use,))
    )


@english.rule("Determined", "the <kind:Word> (from | made by | created by) <maker:Determined>", penalty=2)
def _token_made_by(kind: Thing, maker: Thing) -> Thing | None:
    """ "The Beast from that card" is a token."""
    if maker.card is None or not kind.kinds or kind.noun not in kind.kinds or kind.noun in CARD_TYPES:
        return None
    return replace(kind, noun="token", determiner="the", details=(Prep("created", maker),))


@english.rule("Detail", "<clause:Core> [word=(by | with | from | to) <means:NP>]", penalty=4)
def _reduced_relative(clause: Clause, word: str = "", means: Phrase | None = None) -> Adjunct | None:
    """ "The creature blocking it", "a spell cast from exile"."""
    if clause.form == "ing" and clause.verb in ("block", "attack", "target") and clause.objects and means is None:
        return Linked("that", (replace(clause, form="plain"),))
    participle = clause.form == "past" or (clause.verb in PARTICIPLES and not clause.singular)
    if (
        not participle
        or clause.objects
        or means is None
        or clause.verb not in _RELATIVE_VERBS
        or clause.verb == "exile"
        or (word == "to" and clause.verb not in ("sacrifice", "discard"))
    ):
        return None
    return Linked("that", (replace(clause, form="past", passive=True, adjuncts=(Prep(word, means),)),))
