"""Being or becoming something else: other types, other colours, or a copy."""

from dataclasses import replace
from typing import NamedTuple

from rules_core.model.abilities import Ability
from rules_core.model.actions import ChooseValue
from rules_core.model.amounts import Arithmetic
from rules_core.model.changes import (
    AddTypes,
    ChangeWord,
    CopyOf,
    EverySubtype,
    Grant,
    GrantThisAbility,
    KeepOwn,
    LoseAllAbilities,
    RemoveManaCost,
    RemoveTypes,
    SetColors,
    SetName,
    SetStats,
    SetTypes,
    TakeChosenColor,
    TakeChosenType,
    TakeColorsOfChoice,
)
from rules_core.model.continuous import INDEFINITELY, Establish, Modify
from rules_core.model.node import Change, Count, Duration, Effect, Selector, walk
from rules_core.model.terms import COLORS
from rules_core.model.type_words import BASIC_LAND_TYPES, CARD_TYPES, SUBTYPES, SUPERTYPES
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.effects.sentences import UNROUNDED
from rules_core.oracle.statics.granting import COLOR_CHOICE
from rules_core.oracle.statics.qualities import Quality, changing
from rules_core.oracle.syntax import oracle

Changes = tuple[Change, ...]

_BECOMES = "(is | are | 's | 're | become+s)"
_STILL = "(it 's | he 's | she 's | they 're | ~ is | that 's | that are | that is) still"


class Guise(NamedTuple):
    """What follows "becomes": "a 3/3 red Elemental creature with haste"."""

    types: tuple[str, ...] = ()
    colors: frozenset[str] | None = None
    others: Changes = ()
    keeps_types: bool = False
    keeps_colors: bool = False

    def changes(self) -> Changes:
        colors = () if self.colors is None else (SetColors(self.colors, self.keeps_colors),)
        kept = {TakeChosenColor: self.keeps_colors, TakeChosenType: self.keeps_types}
        others = (
            replace(each, added=kept[type(each)]) if isinstance(each, TakeChosenColor | TakeChosenType) else each
            for each in self.others
        )
        return (*self._type_changes(), *colors, *others)

    def _type_changes(self) -> Changes:
        if not self.types:
            return ()
        if self.keeps_types or SUPERTYPES.issuperset(self.types):
            return (AddTypes(self.types),)
        if "Artifact" in self.types and "Creature" in self.types:  # It keeps its other card types (205.1b).
            kept = tuple(name for name in self.types if name in CARD_TYPES or name in SUPERTYPES)
            subtypes = tuple(name for name in self.types if name not in kept)
            return (AddTypes(kept), SetTypes(subtypes)) if subtypes else (AddTypes(kept),)
        return (SetTypes(self.types),)


oracle.phrases("color_set", {"colorless": frozenset(), "all colors": frozenset(COLORS)})


@oracle.rule("color_set", "<color> [and <second:color>]", "<color> , <second:color> , and <third:color>")
def _colors(color: str, second: str = "", third: str = "") -> frozenset[str]:
    return frozenset((color, second, third)).intersection(COLORS)


@oracle.rule("type_run", "[<type_run>] (<type_word> | <type_word:plural_type_word>)")
def _types(type_word: str, type_run: tuple[str, ...] = ()) -> tuple[str, ...]:
    return (*type_run, type_word)


@oracle.rule("guise", "[a | an] [legendary=(legendary [,])] [<size_pair>] [<color_set>] <type_run>")
def _guise(
    type_run: tuple[str, ...],
    legendary: str = "",
    size_pair: tuple[Count, Count] | None = None,
    color_set: frozenset[str] | None = None,
) -> Guise:
    types = ("Legendary", *type_run) if legendary else type_run
    return Guise(types, color_set, (SetStats(*size_pair),) if size_pair else ())


@oracle.rule("guise", "(a | an) <first:type_word> , <second:type_word> , [<third:type_word> ,] and <last:type_word>")
def _several_subtypes(**names: str) -> Guise:
    return Guise(tuple(names.values()))


@oracle.rule("guise", "<guise> and <type_run>", penalty=1)
def _and_also(guise: Guise, type_run: tuple[str, ...]) -> Guise | None:
    return guise._replace(types=guise.types + type_run) if guise.types else None


@oracle.rule("guise", "<color_set>")
def _just_colors(color_set: frozenset[str]) -> Guise:
    return Guise(colors=color_set)


@oracle.rule("guise", "[a | an] <size_pair>")
def _just_a_size(size_pair: tuple[Count, Count]) -> Guise:
    return Guise(others=(SetStats(*size_pair),))


_TYPE_CHOICES = {
    "creature type": ChooseValue("creature type", tuple(sorted(SUBTYPES["Creature"]))),
    "basic land type": ChooseValue("land type", BASIC_LAND_TYPES),
}
oracle.phrases(
    "guise",
    {
        "(the chosen | that) color": Guise(others=(TakeChosenColor(),)),
        "the color of your choice": Guise(others=(TakeChosenColor(choice=COLOR_CHOICE),)),
        "the color or colors of your choice": Guise(others=(TakeColorsOfChoice(),)),
        "(the chosen | that) type": Guise(others=(TakeChosenType("type"),)),
        "the chosen creature type": Guise(others=(TakeChosenType("creature type"),)),
        **{
            f"the {words} of your choice": Guise(others=(TakeChosenType(choice.what, choice=choice),))
            for words, choice in _TYPE_CHOICES.items()
        },
    },
)


oracle.phrases("kind_of_word", {"color word": COLOR_CHOICE, **_TYPE_CHOICES})


@oracle.rule(
    "action",
    "change the text of <objects> by replacing all instances of one <first:kind_of_word> with another"
    " [or one <second:kind_of_word> with another] [<duration>]",
)
def _change_the_text(
    objects: Selector, first: ChooseValue, second: ChooseValue | None = None, duration: Duration = INDEFINITELY
) -> Effect:
    return Establish(Modify(objects, (ChangeWord((first,) if second is None else (first, second)),)), duration)


@oracle.rule("feature", "<abilities>")
def _with_abilities(abilities: tuple[Ability, ...]) -> Changes:
    return (Grant(abilities),)


@oracle.rule("feature", "<base_size>")
def _with_a_size(base_size: SetStats) -> Changes:
    return (base_size,)


oracle.phrases("feature", {"all creature types": (EverySubtype(),), "no abilities": (LoseAllAbilities(),)})


@oracle.rule("feature", "<feature> (, | and | , and) <more:feature>", penalty=1)
def _features(feature: Changes, more: Changes) -> Changes:
    return feature + more


@oracle.rule("guise", "<guise> with <feature>")
def _with(guise: Guise, feature: Changes) -> Guise:
    return guise._replace(others=guise.others + feature)


@oracle.rule(
    "guise",
    "<guise> in addition to (its | their | his | her) other"
    " kept=(types | creature types | land types | card types | colors | colors and types | types and colors)",
)
def _in_addition(guise: Guise, kept: str) -> Guise:
    return guise._replace(keeps_types="types" in kept, keeps_colors="colors" in kept)


@oracle.rule("guise", f"<guise> {_STILL} [a | an] <type_run>")
def _still(guise: Guise, type_run: tuple[str, ...]) -> Guise:
    return guise._replace(keeps_types=True)


@oracle.rule("quality", f"{_BECOMES} <guise>", f"{_BECOMES} also=(also) <guise>")
def _becomes(guise: Guise, also: str = "") -> Quality:
    return changing(*(guise._replace(keeps_types=True, keeps_colors=True) if also else guise).changes())


@oracle.rule("quality", f"{_BECOMES} <guise> [[,] and <quality_series>] [<duration>] [.] {_STILL} [a | an] <type_run>")
def _becomes_and_still_is(
    guise: Guise, type_run: tuple[str, ...], quality_series: tuple[Quality, ...] = (), duration: Duration | None = None
) -> Quality | None:
    durations = {duration, *(each.duration for each in quality_series)} - {None}
    if len(durations) > 1 or any(each.condition or each.uses for each in quality_series):
        return None
    first = changing(*guise._replace(keeps_types=True).changes())
    return Quality(first.effects + sum((each.effects for each in quality_series), ()), next(iter(durations), None))


@oracle.rule(
    "quality",
    "(isn't | aren't | (is | are | 's | 're) (not | no longer)) [a | an] (<type_word> | <type_word:plural_type_word>)",
)
def _is_not(type_word: str) -> Quality:
    return changing(RemoveTypes((type_word,)))


@oracle.rule("quality", "become+s a copy of <objects:original> [<duration>] [[,] except <exceptions>]")
@oracle.rule("quality", "become copies of <objects> [<duration>] [[,] except <exceptions>]")
def _becomes_a_copy(objects: Selector, exceptions: Changes = (), duration: Duration | None = None) -> Quality:
    return changing(CopyOf(objects, exceptions), duration=duration)


@oracle.rule("exception", "[it | they | he | she | those creatures | the token | the tokens | the copy] <quality>")
def _exception(quality: Quality) -> Changes | None:
    changes = [getattr(effect, "changes", None) for effect in quality.effects]
    return None if quality[1:] != Quality(())[1:] or None in changes else sum(filter(None, changes), ())


oracle.phrases(
    "exception",
    {"[it] (has | with) no mana cost": (RemoveManaCost(),), "[it | he | she] has this ability": (GrantThisAbility(),)},
)


@oracle.rule("exception", "(its | his | her) name is <card_name>")
def _named(card_name: str) -> Changes:
    return (SetName(card_name),)


oracle.phrases("exception", {"(its | his | her) name is ~": (KeepOwn("name"),)})
oracle.phrases("exception", {"it doesn't copy that creature 's color": (KeepOwn("colors"),)})


oracle.phrases("exception", {"(it | he | she) has ~ 's other abilities": (KeepOwn("abilities"),)})


@oracle.rule("exception", "(it | he | she) has <abilities> [,] and this ability")
def _and_this_ability(abilities: tuple[Ability, ...]) -> Changes:
    return Grant(abilities), GrantThisAbility()


@oracle.rule("guise", "<guise> named <card_name>")
def _called(guise: Guise, card_name: str) -> Guise:
    return guise._replace(others=(*guise.others, SetName(card_name)))


@oracle.rule("exceptions", "<exception>", "<exceptions> (, | and | , and) <exception>")
def _exceptions(exception: Changes, exceptions: Changes = ()) -> Changes:
    return exceptions + exception


@oracle.rule(
    "exception",
    "(it | they | he | she) ('s | is | 're | are) <guise> and [it | they] lose+s all other card types",
    penalty=-1,
)
def _only_that_type(guise: Guise) -> Changes | None:
    return (SetTypes(guise.types), *guise._replace(types=()).changes()) if guise.types else None


@oracle.rule("sentences", f"<earlier:sentences> {_STILL} a land .", penalty=4)
def _still_a_land(earlier: tuple[Effect, ...]) -> tuple[Effect, ...] | None:
    """After "where X is…" has come between the two."""
    given = [part for part in walk(earlier[-1], Ability) if isinstance(part, SetTypes)]
    return (*earlier[:-1], replacing(earlier[-1], given[0], AddTypes(given[0].names))) if len(given) == 1 else None


@oracle.rule("exception", "its power and toughness are equal to <size:new_size>")
def _sized_like(size: tuple[Count, Count]) -> Changes:
    return (SetStats(*size),)


@oracle.rule("exception", "their power is half <power:quantity> and their toughness is half <toughness:quantity>")
def _half_the_size(power: Count, toughness: Count) -> Changes:
    return (SetStats(Arithmetic(UNROUNDED, power, 2), Arithmetic(UNROUNDED, toughness, 2)),)
