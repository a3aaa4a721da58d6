"""Words for the things that players do with keywords, and for how they pay."""

from dataclasses import replace

from rules_core.english.reading import verbs
from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
    Clause,
    Flag,
    Linked,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
)

ABILITY_VERBS = (
    "ninjutsu", "level up", "foretell", "plot", "embalm", "eternalize", "scavenge", "transmute", "channel", "saddle",
    "reconfigure", "outlast", "encore", "boast", "forecast", "adapt", "station", "reinforce", "transfigure",
    "bloodrush", "exhaust",
)  # fmt: skip
CASTING_VERBS = (
    "bestow",
    "entwine",
    "escape",
    "blitz",
    "disturb",
    "retrace",
    "jump-start",
    "warp",
    "replicate",
    "harmonize",
)

verbs.define("\n".join((*ABILITY_VERBS, *CASTING_VERBS)))
verbs.define(
    """
    ninjutsu, ninjutsu in, ninja in
    buyback, buy back
    imprint
    cascade into
    delve, delve away
    retarget, redirect, misdirect
    splice
    cycle, plainscycle, islandcycle, swampcycle, mountaincycle, forestcycle, landcycle
    """
)
english.phrases("Verb", {"foretold": verbs.Verb("foretell", "past"), "bought back": verbs.Verb("buyback", "past")})
english.phrases("Verb", {"plotted": verbs.Verb("plot", "past"), "plotting": verbs.Verb("plot", "ing")})


@english.rule("Core", "(change+s | switch) the target+s (of | for | on) <spell:NP>", penalty=-2)
@english.rule("Core", "(change+s | switch) <spell:Owner> target+s", penalty=-2)
@english.rule(
    "Core", "(choose+s | pick+s) (a new target | new targets | a different target) for <spell:NP>", penalty=-2
)
def _new_target(spell: Phrase) -> Clause:
    return Clause("retarget", objects=(spell,))


@english.rule("Core", "(make+s | turn+s) <what:NP> monstrous")
def _monstrous(what: Phrase) -> Clause:
    return Clause("activate", objects=(AbilityOf(what, ("monstrosity",)),))


@english.rule("Core", "(use+s) how=(convoke | delve | improvise) (on | for | with | to (cast | pay for)) <spell:NP>")
def _use_substitution(how: str, spell: Phrase) -> Clause:
    return Clause("cast", objects=(spell,), adjuncts=(Flag(how),))


@english.rule("Adjunct", "(for | to pay for | with | using) how=(convoke | improvise | delve)", penalty=-3)
def _for_substitution(how: str) -> Adjunct:
    return Linked("to", (Clause(how),))


english.phrases(
    "Quantity",
    {
        "more than once | (multiple | several | many) times | repeatedly | over and over": Quantity("time", 2),
        "as (many times | often) as (i | they | he | she) (want+s | like+s)": Quantity("time", 3),
    },
)
english.phrases(
    "Adjunct",
    {
        "(in | during) (the same | a single | one | a) turn | (per | a) turn": Flag(""),
        "without paying (its | the | their) [mana] cost+s | without paying for it": Flag("for free"),
    },
    penalty=-1,
)
english.phrases("NP", {"the same mode": Attribute("same mode", None)}, penalty=-1)
english.phrases("AttributeName", {"alternate [casting] cost | alternative casting cost | alt cost": "alternative cost"})


@english.rule(
    "Quantity", "[the] <mana:Quantity> (from | produced by | made by | off of) <source:Determined>", penalty=1
)
def _mana_from(mana: Quantity, source: Thing) -> Quantity | None:
    return replace(mana, source=source) if mana.unit == "mana" and mana.count and not mana.source else None


@english.rule("NP", "the <mana:mana> (in | of) <spell:Owner> [mana | casting] cost")
@english.rule("NP", "the <mana:Quantity> (in | of) <spell:Owner> [mana | casting] cost")
def _part_of_cost(mana: Phrase, spell: Phrase) -> Phrase | None:
    kind = "".join(getattr(mana, "symbols", ())) or getattr(mana, "kind", "")
    return Attribute(f"{{{kind}}} of the cost", spell) if len(kind) == 1 else None


@english.rule("Core", "(splice+s) <card:NP> onto <spell:NP>")
def _splice(card: Phrase, spell: Phrase) -> Clause:
    return Clause("splice", objects=(card,), adjuncts=(Prep("to", spell),))


english.phrases("NP", {"its own mana": Quantity("mana", source=Pronoun("it"))})


ALSO = "also"  # The mood of a second purpose, which makes sense only if the same card serves it.
_EFFECTS = frozenset(
    {
        "draw",
        "tap",
        "untap",
        "counter",
        "bounce",
        "return",
        "destroy",
        "exile",
        "gain",
        "deal",
        "create",
        "make",
        "find",
    }
)


@english.rule("Adjunct", "<first:Adjunct> and [then | also] [to] <clause:VP>", penalty=-1)
def _two_purposes(first: Adjunct, clause: Clause) -> Adjunct | None:
    """ "To counter it and draw a card"."""
    if not isinstance(first, Linked) or clause.verb not in _EFFECTS or clause.form != "plain" or clause.singular:
        return None
    own = first.clauses[0]
    if not (first.word == "to" or own.mood == "choose") or own.verb not in _EFFECTS or clause.mood or clause.passive:
        return None
    if any(isinstance(each, Linked) for each in own.adjuncts):
        return None
    second = Linked("to", (replace(clause, mood=ALSO),))
    return replace(first, clauses=(replace(own, adjuncts=(*own.adjuncts, second)),))


english.phrases("Quantity", {"[the] x": Quantity("x")}, penalty=2)


english.phrases(
    "Adjunct",
    {"without (a | any) [legal] target+s | without targets": Prep("with", Thing(noun="target", determiner="no"))},
)
english.phrases("Which", {"delayed": "delayed"})

_LOYALTY = {
    "+": "(tick+s | ticked) up | uptick+s | upticked | plus | plusses | pluses | plussed",
    "-": "(tick+s | ticked) down | downtick+s | downticked | minus | minuses | minused",
    "last": "ult+s | ulted | ultimate+s | ultimated",
}
for _which, _words in _LOYALTY.items():
    english.phrases("LoyaltyVerb", {_words: _which})


@english.rule("LoyaltyVerb", "sign=(+ | -) <number:Number>")
def _loyalty_cost(sign: str, number: int) -> str:
    return f"{sign}{number}"


@english.rule("Core", "<which:LoyaltyVerb> (<walker:Determined> | <walker:Pronoun>)", penalty=1)
def _use_loyalty(which: str, walker: Phrase) -> Clause:
    return Clause("activate", objects=(AbilityOf(walker, (which,)),))


english.phrases(
    "Verb",
    {
        "(chump | double | triple | gang) blocks": verbs.Verb("block", "plain", singular=True),
        "(triple | gang) block": verbs.Verb("block", "plain"),
        "(chump | double | triple | gang) blocked": verbs.Verb("block", "past"),
    },
    penalty=-1,
)


@english.rule("Adjunct", "[and] (splitting | dividing) (the damage | it) [evenly] (between | among) <aims:NPs>")
def _divided_among(aims: Phrase) -> Adjunct:
    return Linked("by", (Clause("target", "ing", objects=(aims,)),))


@english.rule(
    "Core", "(attack+s | swing+s at) <first:NP> with <some:NPs> [,] and <second:NP> with <others:NPs>", penalty=-2
)
@english.rule(
    "Core",
    "(send+s | swing+s) <some:NPs> (at | into) <first:NP> [,] and <others:NPs> (at | into) <second:NP>",
    penalty=-2,
)
def _two_attacks(first: Phrase, some: Phrase, second: Phrase, others: Phrase) -> Clause | None:
    if isinstance(second, Thing) and second.card is None and second.noun != "Planeswalker":
        return None
    also = Linked("and", (Clause("attack", objects=(second,), adjuncts=(Prep("with", others),)),))
    return Clause("attack", objects=(first,), adjuncts=(Prep("with", some), also))


@english.rule("Adjunct", "(using | via) <way:Attribute>", penalty=-2)
def _in_that_way(way: Attribute) -> Adjunct | None:
    return Prep("for", way) if way.name.endswith(" cost") else None


@english.rule("Core", "<verb:Verb> <what:NP> for (its | his | her) own ability", penalty=-3)
def _to_its_own_ability(verb: verbs.Verb, what: Phrase) -> Clause | None:
    return Clause("activate", verb.form, objects=(what,), singular=verb.singular) if verb.lemma == "sacrifice" else None


@english.rule("Core", "<verb:Verb> for <doing:VP>", penalty=1)
def _pay_for_doing(verb: verbs.Verb, doing: Clause) -> Clause | None:
    """ "Use that mana to pay for unearthing it" is to use it to unearth it."""
    is_deed = doing.form == "ing" and doing.verb in ("cast", "equip", "unearth", "cycle", "activate", "suspend")
    return replace(doing, form=verb.form) if verb.lemma == "pay" and is_deed else None
