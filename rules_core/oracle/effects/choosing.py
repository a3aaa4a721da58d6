"""Choosing things, colours, types, names and numbers."""

from dataclasses import replace

from rules_core.model.abilities import Keyword
from rules_core.model.actions import ChooseFrom, ChooseNumber, ChooseValue
from rules_core.model.amounts import Arithmetic, ChosenNumber, Stat
from rules_core.model.changes import Grant
from rules_core.model.continuous import Establish, Modify
from rules_core.model.effects import Move
from rules_core.model.filters import Among, HasChosen, HasType, Measures, Not, all_of
from rules_core.model.flow import Either, PickNumber, in_order
from rules_core.model.library import Seen
from rules_core.model.node import Count, Duration, Effect, Filter, Selector
from rules_core.model.selectors import CANDIDATE, Both, Chosen, Each, Target
from rules_core.model.terms import COLORS
from rules_core.model.type_words import BASIC_LAND_TYPES, CARD_TYPES, SUBTYPES
from rules_core.oracle.nouns.objects import ANY_TARGET
from rules_core.oracle.pronouns import OfYourChoice
from rules_core.oracle.statics.qualities import is_described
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


@oracle.rule("action", "choose+s a card type other than <first:type_word> [or <second:type_word>]")
def _choose_card_type(**excluded: str) -> Effect:
    return ChooseValue("card type", tuple(sorted(CARD_TYPES.difference(excluded.values()))))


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
        "choose+s land or nonland": ChooseValue("kind", ("land", "nonland")),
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


oracle.phrases(
    "description",
    {
        "of the chosen kind": HasChosen("kind"),
        "of the color of your choice": OfYourChoice(ChooseValue("color", COLORS)),
        "of the creature type of your choice": OfYourChoice(
            ChooseValue("creature type", tuple(sorted(SUBTYPES["Creature"])))
        ),
    },
)


@oracle.rule("action", "choose+s <least:fixed_number> , <middle:fixed_number> , or <most:fixed_number> at random")
def _random_number(least: int, middle: int, most: int) -> Effect | None:
    return ChooseNumber(PickNumber(most, least, at_random=True)) if least + 1 == middle == most - 1 else None


oracle.phrases(
    "shield_quality",
    {"each mana value other than the chosen number": Measures(Stat("mana value", CANDIDATE), "!=", ChosenNumber())},
)


@oracle.rule("action", "choose <first:entities> , then choose another target [<noun>] for each <per>")
def _more_targets(first: Selector, per: Count, noun: Filter = ANY_TARGET) -> Effect | None:
    return ChooseFrom(Target(noun, Arithmetic("+", 1, per))) if first == Target(noun) else None


@oracle.rule("core", "choose <keywords:alternative_keywords> . <objects> gain+s that ability <duration>")
def _choose_an_ability(keywords: tuple[Keyword, ...], objects: Selector, duration: Duration) -> Effect | None:
    options = tuple(Establish(Modify(objects, (Grant((each,)),)), duration) for each in keywords)
    return Either(options) if is_described(objects) else None


@oracle.rule(
    "statement",
    "for each card type , you may put a card of that type from among (them | the revealed cards) <destination>",
)
def _one_of_each_type(destination: Move) -> Effect:
    cards = (Chosen(all_of(Among(Seen()), HasType(name)), up_to=True) for name in sorted(CARD_TYPES))
    return replace(destination, objects=Both(tuple(cards)))


@oracle.rule("action", "choose a color and <player>")
def _color_and_player(player: Selector) -> Effect:
    return in_order(_choose_color(), ChooseFrom(player))


oracle.phrases("shield_quality", {"each mana value of the chosen quality": HasChosen("parity")})
