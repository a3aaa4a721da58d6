"""Noun phrases joined by "and" and "or"."""

from dataclasses import replace

from rules_core.model.amounts import NumberOf
from rules_core.model.conditions import And, Compare
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasColor,
    HasStatus,
    HasType,
    InZone,
    IsA,
    Not,
    OwnedBy,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.node import Condition, Filter, Selector, walk
from rules_core.model.selectors import (
    CANDIDATE,
    THIS,
    Both,
    BottomOfLibrary,
    Chosen,
    Each,
    Now,
    Target,
)
from rules_core.model.terms import COLORS, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES, PERMANENT_TYPES
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.nouns.heads import Noun
from rules_core.oracle.nouns.objects import ANY_TARGET
from rules_core.oracle.nouns.qualifiers import among
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import is_player


def both(*parts: Selector) -> Selector:
    return Both(tuple(each for part in parts for each in (part.parts if isinstance(part, Both) else (part,))))


def _place_of(things: Selector) -> Filter | None:
    """Where a description of cards says that they are; None if it isn't one."""
    if not isinstance(things, Chosen | Target | Each) or IsA("card") not in conjuncts(things.filter):
        return None
    return all_of(*(part for part in conjuncts(things.filter) if isinstance(part, InZone | OwnedBy | Among)))


def _in_the_same_place(parts: list[Selector]) -> list[Selector]:
    """ "A creature card and a land card from your graveyard" says where only once."""
    place = _place_of(parts[-1]) or ANYTHING
    return [
        replace(part, filter=all_of(part.filter, place))
        if isinstance(part, Chosen | Target | Each) and _place_of(part) == ANYTHING
        else part
        for part in parts
    ]


@oracle.rule(
    "objects",
    "<first:object> and <last:object>",
    "<first:object> , <second:object> , [<third:object> , [<fourth:object> ,]] and <last:object>",
    penalty=1,
)
@oracle.rule(
    "entities", "<first:entity> and <last:entity>", "<first:entity> , <second:entity> , and <last:entity>", penalty=1
)
def _all_of_them(**parts: Selector) -> Selector:
    return both(*_in_the_same_place(list(parts.values())))


@oracle.rule("objects", "<first:object> [, <second:object> ,] and/or <last:object>", penalty=1)
def _any_of_them(**parts: Selector) -> Selector | None:
    optional = {name: replace(part, up_to=True) for name, part in parts.items() if isinstance(part, Chosen)}
    return _all_of_them(**optional) if len(optional) == len(parts) else None


@oracle.rule("objects", "<first:object> [, <second:object> ,] or <last:object>", penalty=1)
@oracle.rule("entities", "<first:entity> or <last:entity>", penalty=1)
def _one_of_them(**parts: Selector) -> Selector | None:
    options = _in_the_same_place(list(parts.values()))
    if any(isinstance(each, Target) for option in options for each in walk(option)):
        return None
    if any(isinstance(option, Each) or (isinstance(option, Chosen) and option.count != 1) for option in options):
        return None
    return Chosen(any_of(*map(among, options)))


@oracle.rule("listed_kind", "<noun:nominal>")
def _a_kind_of_object(noun: Noun) -> Filter | None:
    return None if noun.plural or len(noun.options) > 1 else noun.filter


oracle.rule("listed_kind", "<player_noun>")(lambda player_noun: player_noun)
_KINDS = "<first:listed_kind> , <second:listed_kind> , [<third:listed_kind> ,] or <last:listed_kind>"


@oracle.rule("entity", f"target {_KINDS}", penalty=4)
def _target_of_any_kind(**kinds: Filter) -> Selector:
    """Each kind has its own words: "target opponent, creature an opponent controls, or battle"."""
    return Target(any_of(*kinds.values()))


@oracle.rule("object", f"target {_KINDS}", penalty=5)
def _object_of_any_kind(**kinds: Filter) -> Selector | None:
    return None if any(map(is_player, kinds.values())) else _target_of_any_kind(**kinds)


@oracle.rule("some", f"(a | an) {_KINDS}", penalty=5)
def _some_of_any_kind(**kinds: Filter) -> Filter:
    """A colour before the first kind is said of them all."""
    first, *others = kinds.values()
    colors = [part for part in conjuncts(first) if mentions(part, HasColor)]
    return any_of(first, *(all_of(each, *colors) for each in others))


_EACH_OF = {
    "basic land type": tuple(map(HasType, BASIC_LAND_TYPES)),
    "permanent type": tuple(map(HasType, sorted(PERMANENT_TYPES))),
    "color": tuple(map(HasColor, COLORS)),
}


@oracle.rule("one_of_each", f"(a | an) <noun:nominal> of each quality=({' | '.join(_EACH_OF)})")
def _one_of_each(noun: Noun, quality: str) -> tuple[Filter, ...]:
    return tuple(all_of(noun.filter, test) for test in _EACH_OF[quality])


@oracle.rule("object", "<one_of_each>")
def _chosen_one_of_each(one_of_each: tuple[Filter, ...]) -> Selector:
    return Both(tuple(map(Chosen, one_of_each)))


@oracle.rule("player_fact", "control+s <one_of_each> [and <more:one_of_each>]")
def _controls_one_of_each(one_of_each: tuple[Filter, ...], more: tuple[Filter, ...] = ()) -> Condition:
    theirs = (Each(all_of(test, ControlledBy(Among(CANDIDATE)))) for test in one_of_each + more)
    return And(tuple(Compare(NumberOf(each), ">=", 1) for each in theirs))


@oracle.rule("entity", "any target (<test:description> | <test:open_description>)", penalty=2)
def _any_target_that(test: Filter) -> Selector:
    return Target(all_of(ANY_TARGET, test))


@oracle.rule("object", "target kind=(activated ability | triggered ability) or <noun:nominal>")
def _ability_or_spell(kind: str, noun: Noun) -> Selector | None:
    return Target(any_of(IsA(kind), noun.filter)) if noun.head == "spell" and not noun.plural else None


@oracle.rule("object", "all abilities <belonging>")
def _abilities_of_players(belonging: Filter) -> Selector:
    return Each(all_of(any_of(IsA("activated ability"), IsA("triggered ability")), belonging))


@oracle.rule("nominal", "<color> or <type_word> source")
def _color_or_type(color: str, type_word: str) -> Noun:
    return Noun((HasColor(color), HasType(type_word)), False, "source")


@oracle.rule("nominal", "<noun:nominal> (from | in) the command zone")
def _commander_at_home(noun: Noun) -> Noun | None:
    is_commander = noun.options == (HasStatus("commander"),)
    return noun._replace(shared=all_of(noun.shared, InZone(Zone.COMMAND))) if is_commander else None


@oracle.rule("object", "<things:known> <belonging>", penalty=4)
def _those_that_belong(things: Selector, belonging: Filter) -> Selector | None:
    return Now(things, belonging) if isinstance(things, Mention) and things.participle and things.plural else None


@oracle.rule("object", "the bottom card of <whose> library")
def _bottom_card(whose: Selector) -> Selector:
    return BottomOfLibrary(whose)


@oracle.rule("nominal", "<first:nominal> and/or other <last:nominal>", penalty=2)
def _or_other(first: Noun, last: Noun) -> Noun | None:
    if first.shared != ANYTHING or last.shared != ANYTHING or not (first.plural and last.plural):
        return None
    return first._replace(options=(first.filter, all_of(last.filter, Not(Among(THIS)))))
