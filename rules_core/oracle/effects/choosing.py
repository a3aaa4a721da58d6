"""Choosing things, colours, types, names and numbers."""

from rules_core.model.actions import ChooseFrom, ChooseNumber, ChooseValue
from rules_core.model.filters import HasChosen, Not, all_of
from rules_core.model.flow import PickNumber
from rules_core.model.node import Count, Effect, Filter, Selector
from rules_core.model.selectors import Each
from rules_core.model.terms import COLORS
from rules_core.model.type_words import BASIC_LAND_TYPES, CARD_TYPES, SUBTYPES
from rules_core.oracle.syntax import oracle


@oracle.rule("action", "choose+s <entities>", penalty=1)
def _choose(entities: Selector) -> Effect | None:
    return None if isinstance(entities, Each) else ChooseFrom(entities)


@oracle.rule("action", "choose+s a color [other than <color>]")
def _choose_color(color: str = "") -> Effect:
    return ChooseValue("color", tuple(each for each in COLORS if each != color))


@oracle.rule("action", "choose+s a creature type [other than <type_word>]")
def _choose_creature_type(type_word: str = "") -> Effect:
    return ChooseValue("creature type", tuple(sorted(SUBTYPES["Creature"] - {type_word})))


@oracle.rule("type_list", "<type_word>", "<earlier:type_list> , <type_word>")
def _type_list(type_word: str, earlier: tuple[str, ...] = ()) -> tuple[str, ...]:
    return (*earlier, type_word)


@oracle.rule("action", "choose+s <type_list> [,] or <type_word>")
def _choose_listed_type(type_list: tuple[str, ...], type_word: str) -> Effect | None:
    options = (*type_list, type_word)
    kinds = {"card type": CARD_TYPES, "creature type": SUBTYPES["Creature"], "land type": SUBTYPES["Land"]}
    return next((ChooseValue(what, options) for what, names in kinds.items() if names.issuperset(options)), None)


oracle.phrases(
    "action",
    {
        "choose+s a basic land type": ChooseValue("land type", BASIC_LAND_TYPES),
        "choose+s a land type": ChooseValue("land type", tuple(sorted(SUBTYPES["Land"]))),
        "choose+s odd or even": ChooseValue("parity", ("odd", "even")),
        "choose+s a card type": ChooseValue("card type", tuple(sorted(CARD_TYPES))),
    },
)


@oracle.rule("action", "choose+s (a | an | any) <noun> name [other than (a | an) <excluded:noun> name]")
def _choose_name(noun: Filter, excluded: Filter | None = None) -> Effect:
    return ChooseValue("name", among=noun if excluded is None else all_of(noun, Not(excluded)))


@oracle.rule("action", "choose+s a number [between <least:number> and <most:number>]")
def _choose_number(least: Count = 0, most: Count | None = None) -> Effect | None:
    return ChooseNumber(PickNumber(most, least)) if isinstance(least, int) else None


oracle.phrases("possession", {"(a mana value | mana value+s) of the chosen quality": HasChosen("parity")})
