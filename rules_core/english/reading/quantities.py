"""Phrases for places and quantities."""

import re
from dataclasses import replace

from rules_core.english.reading.syntax import english
from rules_core.english.reading.tree import (
    Person,
    Phrase,
    Place,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone
from rules_core.model.type_words import SUBTYPES

_MOST_SYMBOLS = 20
_BOOST = re.compile(r"[+-]\d{1,3}/[+-]\d{1,3}")

# Places

english.phrases(
    "Zone",
    {
        "hand+s": Zone.HAND,
        "graveyard+s | yard | grave | gy | bin": Zone.GRAVEYARD,
        "library | libraries | deck+s": Zone.LIBRARY,
        "exile": Zone.EXILE,
        "battlefield | battle field | field | board | play | table | side [of the (board"
        " | field | battlefield | table)]": Zone.BATTLEFIELD,
        "command zone": Zone.COMMAND,
        "stack": Zone.STACK,
    },
)


@english.rule("Place", "[[the] end=(top | bottom) of] [the | a | any | <owner:Owner>] <zone:Zone>")
def _place(zone: Zone, owner: Phrase | None = None, end: str = "") -> Place:
    return Place(zone, owner, end)


english.phrases(
    "Place",
    {
        "the (other | opposing | opposite) side [of the (board | table | field | battlefield)]": Place(
            Zone.BATTLEFIELD, Person("opponent")
        )
    },
)


@english.rule("Place", "<place:Place> or [in] exile")
def _or_exile(place: Place) -> Place:
    return replace(place, end="or exile")


@english.rule("Place", "<owner:Owner> owner 's <zone:Zone>")
def _owners_place(zone: Zone, owner: Phrase) -> Place:
    return Place(zone)


@english.rule("NP", "the end=(top | bottom) card (of | in) <place:Place>")
def _end_card(end: str, place: Place) -> Place:
    return replace(place, end=end)


# Quantities

english.phrases(
    "Unit",
    {
        "[point+s of] life | life points | lives | health": Quantity("life"),
        "[points of | point of] (damage | dmg)": Quantity("damage"),
        "[points of] combat damage": Quantity("damage", kind="combat"),
        "lethal damage": Quantity("damage", kind="lethal"),
        "commander damage": Quantity("damage", kind="commander"),
        "mana": Quantity("mana"),
        "counter+s": Quantity("counter"),
        "loyalty": Quantity("counter", kind="loyalty"),
        "poison": Quantity("counter", kind="poison"),
        "experience counter+s": Quantity("counter", kind="experience"),
        "time counter+s": Quantity("counter", kind="time"),
        "energy": Quantity("counter", kind="energy"),
        "time+s": Quantity("time"),
        "triggers": Quantity("trigger"),
        "power": Quantity("power"),
        "toughness": Quantity("toughness"),
    },
)
english.phrases("Quantity", {"once": Quantity("time", 1), "twice": Quantity("time", 2)})
english.token("Boost", lambda token: token if _BOOST.fullmatch(token) else None)


@english.rule("Unit", "(<kind:counter_kind> | <kind:Boost>) counter+s")
def _counters(kind: str) -> Quantity:
    return Quantity("counter", kind=kind)


@english.rule("Unit", "<color:Color> mana")
def _colored_mana(color: str) -> Quantity:
    return Quantity("mana", kind=color)


@english.rule(
    "Quantity",
    "[only | just | exactly | all | the [full] | a total of] <count:Number> [more=(more"
    " | extra | additional)] <unit:Unit>",
)
@english.rule(
    "Quantity",
    "[word=(a | an | no | any | the | its | their | that | some | any of the | all the | all of the"
    " | all that | all its)] <unit:Unit>",
)
@english.rule("Quantity", "word=(an) more=(extra | additional) <unit:Unit>")
@english.rule(
    "Quantity",
    "[any] more=(extra | additional) <unit:Unit>",
    "(its | his | her | my) [original] <count:Number> <unit:Unit>",
)
@english.rule("Quantity", "(only | just | nothing but) <unit:Unit>", penalty=2)
def _quantity(unit: Quantity, count: int | None = None, word: str = "", more: str = "") -> Quantity | None:
    if word == "all its" and unit.unit == "counter":
        return None  # It would be taken for any of them.
    return replace(
        unit, count={"a": 1, "an": 1, "no": 0}.get(word, count), more=bool(more), article=word in ("a", "an")
    )


@english.rule(
    "Quantity",
    "[the | <source:Owner>] <unit:Unit> [dealt] to (<to:Determined> | <to:Person> | <to:Pronoun>)",
    penalty=4,
)
@english.rule(
    "Quantity",
    "[any of] <source:Owner> <unit:Unit>",
    "[the] <unit:Unit> (produced by | from | of | dealt by) <source:Determined>",
    penalty=2,
)
def _particular(unit: Quantity, source: Phrase | None = None, to: Phrase | None = None) -> Quantity | None:
    return replace(unit, source=source, to=to) if unit.unit == "damage" or (unit.unit == "mana" and not to) else None


@english.rule("Quantity", "[the | <owner:Owner>] <source:Named> mana", penalty=2)
def _mana_of(source: Thing, owner: Phrase | None = None) -> Quantity:
    return Quantity("mana", source=replace(source, owner=owner))


@english.rule(
    "Quantity",
    "[a] <count:Number> devotion to <color:Color> [and <other:Color>]",
    "[a] devotion to <color:Color> [and <other:Color>] of <count:Number>",
    penalty=-1,
)
def _devotion(count: int, color: str, other: str = "") -> Quantity:
    return Quantity("devotion", count, color + other)


@english.rule("Quantity", "(- | negative | minus) <count:Number> [life]")
def _below_zero(count: int) -> Quantity:
    return Quantity("life", -count)


@english.rule("Quantity", "x (= | equal to | equals | as | set to | being | of | at) <count:Number>")
def _x(count: int) -> Quantity:
    return Quantity("x", count)


@english.rule("Quantity", "[exactly | just] <count:Number>", penalty=3)
@english.rule("Quantity", "the [full | whole] <count:Number>", penalty=6)
def _bare_number(count: int) -> Quantity:
    return Quantity("", count)


@english.rule("Quantity", "<boost:Boost>")
def _boost(boost: str) -> Quantity:
    return Quantity("boost", kind=boost)


@english.rule("NP", "the (additional | extra) <mana>", "(that | the | an extra | an additional) <mana>")
def _that_mana(mana: ManaCost) -> Phrase:
    return mana


@english.rule(
    "Colors", "(<count:Number> | a) <color:Color>", "<before:Colors> [,] [and] (<count:Number> | a) <color:Color>"
)
def _so_much_of_each(color: str, count: int = 1, before: ManaCost | None = None) -> ManaCost | None:
    return ManaCost(0, (*(before.symbols if before else ()), *[color] * count)) if count <= _MOST_SYMBOLS else None


@english.rule("NP", "<mana:Colors>", penalty=3)
@english.rule("NP", "<mana:Colors> mana", penalty=2)
def _mana_in_words(mana: ManaCost) -> Phrase:
    """ "Two red and a white"."""
    return mana


@english.rule("Quantity", "<count:Number> more", penalty=4)
def _so_many_more(count: int) -> Quantity:
    return Quantity("", count, more=True)


@english.rule("Quantity", "<source:Word> mana", penalty=3)
def _mana_of_a_kind(source: Thing) -> Quantity | None:
    """ "Treasure mana"."""
    is_token = source.noun in SUBTYPES["Artifact"] and not source.plural
    return Quantity("mana", source=replace(source, determiner="a")) if is_token else None


@english.rule("NP", "(just | only) <mana>")
def _just_that_mana(mana: ManaCost) -> Phrase:
    return mana


@english.rule(
    "Quantity",
    "the <unit:Unit> [that] (<source:Determined> | <source:Pronoun>) (deal+s | dealt) [to <to:Player>]",
    penalty=1,
)
def _damage_dealt(unit: Quantity, source: Phrase, to: Phrase | None = None) -> Quantity | None:
    is_object = not isinstance(source, Pronoun) or source == Pronoun("it")
    return replace(unit, source=source, to=to) if unit.unit == "damage" and is_object else None
