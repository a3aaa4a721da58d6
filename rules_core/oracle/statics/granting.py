"""Gaining and losing abilities."""

from functools import cache, partial

from rules_core.model.abilities import Ability, Keyword, Static
from rules_core.model.actions import ChooseValue
from rules_core.model.changes import (
    KEYWORD_COUNTERS,
    AddTypes,
    Boost,
    Grant,
    GrantActivatedOf,
    Granter,
    GrantKeywordOf,
    HasChosenMode,
    LoseAbilities,
    LoseAllAbilities,
    LoseKeywords,
    SetTypes,
    TakeFullText,
)
from rules_core.model.conditions import Is
from rules_core.model.continuous import INDEFINITELY, Establish, Forbid, Modify, Waive
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasChosen,
    HasKeyword,
    HasType,
    IsPlayer,
    Not,
    all_of,
    conjuncts,
)
from rules_core.model.flow import Either, in_order
from rules_core.model.modifications import AsItEnters, as_this_enters
from rules_core.model.node import Condition, Duration, Effect, Filter, Selector, walk
from rules_core.model.selectors import (
    SUBJECT,
    THIS,
    YOU,
    ChosenPlayer,
    Each,
    EndOfGraveyard,
    EventRole,
    HostOf,
    Matching,
    Target,
)
from rules_core.model.terms import COLORS
from rules_core.oracle.effects.rewriting import mentions, replacing
from rules_core.oracle.statics.characteristics import Pair
from rules_core.oracle.statics.qualities import NodeType, Qualities, Quality, Statics, changing, is_described
from rules_core.oracle.syntax import Tokens, oracle

Abilities = tuple[Ability, ...]

COLOR_CHOICE = ChooseValue("color", COLORS)
_HAS = "(has | have | gain+s)"
_WITH_VARIANTS = ("protection", "landwalk")
_PLAYERS_CAN_HAVE = ("hexproof", "shroud", "protection")
_COUNTER_KEYWORDS = (
    "flying", "first strike", "double strike", "deathtouch", "decayed", "exalted", "haste", "hexproof",
    "indestructible", "lifelink", "menace", "reach", "shadow", "trample", "vigilance",
)  # fmt: skip

oracle.phrases("known", {"~~": Granter()})


@oracle.rule("abilities", "<abilities:keywords>", "<abilities:quoted>")
def _abilities(abilities: Abilities) -> Abilities:
    return abilities


@oracle.rule("abilities", "<abilities> [, | and | , and] <more:quoted>")
def _and_a_quotation(abilities: Abilities, more: Abilities) -> Abilities:
    return abilities + more


@oracle.rule("abilities", "<abilities> [, | and | , and] <more:keyword>", penalty=1)
def _and_a_keyword(abilities: Abilities, more: Keyword) -> Abilities | None:
    return None if all(isinstance(each, Keyword) for each in abilities) else (*abilities, more)


@oracle.rule("quality", f"{_HAS} <abilities>")
def _has(abilities: Abilities) -> Quality:
    return changing(Grant(abilities))


@oracle.rule("quality_series", "<quality_series> (, | and | , and) <keyword> <proviso>", penalty=1)
def _has_another_if(quality_series: Qualities, keyword: Keyword, proviso: Condition) -> Qualities | None:
    """ "Has trample if you control a Beast, and haste if you control a Goblin"."""
    another = changing(Grant((keyword,)))._replace(condition=proviso)
    return (*quality_series, another) if quality_series[-1].condition else None


@oracle.rule(
    "quality_series",
    "<quality_series> (, | and | , and) [it | they] lose+s all other lost=(abilities | card types | creature types"
    " | card types and abilities | abilities and card types | card types and creature types | types and abilities"
    " | abilities , card types , and creature types)",
)
def _and_nothing_else(quality_series: Qualities, lost: str) -> Qualities | None:
    """What the sentence gave it is all that it has."""
    qualities = list(quality_series)
    if "types" in lost:
        at = next((at for at, each in enumerate(qualities) if _types_given(each)), None)
        if at is None:
            return None
        qualities.insert(at + 1, changing(SetTypes(_types_given(qualities[at]))))
    return (changing(LoseAllAbilities()), *qualities) if "abilities" in lost else tuple(qualities)


def _types_given(quality: Quality) -> tuple[str, ...]:
    changes = (change for effect in quality.effects if isinstance(effect, Modify) for change in effect.changes)
    return tuple(name for change in changes if isinstance(change, AddTypes | SetTypes) for name in change.names)


oracle.phrases("listed_keyword", {name: Keyword(name) for name in _WITH_VARIANTS})
oracle.rule("listed_keyword", "<keyword>")(lambda keyword: keyword)


@oracle.rule("listed_keywords", "<listed_keyword>", "<earlier:listed_keywords> (, | and | , and) <listed_keyword>")
def _listed_keywords(listed_keyword: Keyword, earlier: tuple[Keyword, ...] = ()) -> tuple[Keyword, ...]:
    return (*earlier, listed_keyword)


def _with_each_variant(tree: NodeType, old: Keyword, name: str) -> NodeType | None:
    """The keyword is had in whichever forms the things that are tested have it (702.1c)."""
    groups = (part for part in walk(tree, Keyword) if isinstance(part, Each | Matching))
    tested = [each for each in groups if HasKeyword(old.name) in conjuncts(each.filter)]
    if len(tested) != 1:
        return None
    models = replacing(tested[0], HasKeyword(old.name), ANYTHING)
    return replacing(replacing(tree, Grant((old,)), GrantKeywordOf(name, models)), HasKeyword(old.name), ANYTHING)


def _likewise(tree: NodeType, keywords: tuple[Keyword, ...]) -> list[NodeType] | None:
    """The text again for each keyword, in place of the one that it tests for and grants."""
    granted = {part.abilities for part in walk(tree) if isinstance(part, Grant)}
    if len(granted) != 1 or len(model := granted.pop()) != 1 or not isinstance(old := model[0], Keyword):
        return None
    if HasKeyword(old.name) not in walk(tree, Keyword):
        return None
    again = [
        _with_each_variant(tree, old, new.name)
        if new.name in (*_WITH_VARIANTS, "hexproof")
        else replacing(replacing(tree, old, new), HasKeyword(old.name), HasKeyword(new.name))
        for new in keywords
    ]
    found = [each for each in again if each is not None]
    return found if len(found) == len(keywords) else None


@oracle.rule("static", "<standing> . the same is true for <keywords:listed_keywords> .")
def _and_these_keywords(standing: Statics, keywords: tuple[Keyword, ...]) -> Statics | None:
    others = _likewise(standing[0], keywords) if len(standing) == 1 else None
    return None if others is None else (*standing, *others)


@oracle.rule("sentences", "<earlier:sentences> the same is true for <keywords:listed_keywords> .")
def _and_these_in_turn(earlier: tuple[Effect, ...], keywords: tuple[Keyword, ...]) -> tuple[Effect, ...] | None:
    others = None if mentions(earlier[-1], Target) else _likewise(earlier[-1], keywords)
    return None if others is None else (*earlier, *others)


@oracle.rule("quality", f"{_HAS} (all | the) sort=(activated | loyalty) abilities of <objects>")
def _has_activated_abilities_of(sort: str, objects: Selector) -> Quality:
    return changing(GrantActivatedOf(objects, loyalty=sort == "loyalty"))


@oracle.rule(
    "standing",
    "as long as the top card of your graveyard is <complement> , ~ has the full text of that card and has the text"
    " <quoted>",
    penalty=-1,
)
def _full_text(complement: Filter, quoted: Abilities) -> Statics:
    top = EndOfGraveyard(YOU, ANYTHING)
    return (Static(Modify(THIS, (TakeFullText(top, quoted),)), Is(top, complement)),)


@oracle.rule("alternative_keywords", "[<keyword_series> ,] <first:keyword> [,] or <last:keyword>")
def _one_of(first: Keyword, last: Keyword, keyword_series: tuple[Keyword, ...] = ()) -> tuple[Keyword, ...]:
    return (*keyword_series, first, last)


@oracle.rule(
    "predicate",
    "[get+s <boost_pair> and] gain+s [your choice of] <keywords:alternative_keywords> [<duration>]",
    penalty=1,
)
def _gains_one_of(keywords: Abilities, duration: Duration = INDEFINITELY, boost_pair: Pair | None = None) -> Effect:
    boost = () if boost_pair is None else (Boost(*boost_pair),)
    return Either(tuple(Establish(Modify(SUBJECT, (*boost, Grant((each,)))), duration) for each in keywords))


@oracle.rule("quality", "lose+s <keywords> [for_good=(and can't have or gain) <same:keywords>]")
def _loses(keywords: tuple[Keyword, ...], for_good: str = "", same: tuple[Keyword, ...] = ()) -> Quality | None:
    if for_good and same != keywords:
        return None
    if any(keyword.name == "protection" for keyword in keywords):  # Losing one protection keeps any other.
        return None if for_good else changing(LoseAbilities(keywords))
    return changing(LoseKeywords(tuple(keyword.name for keyword in keywords), bool(for_good)))


@oracle.rule("quality", "lose+s <keywords> and can't have <same:alternative_keywords>")
def _loses_for_good(keywords: tuple[Keyword, ...], same: tuple[Keyword, ...]) -> Quality | None:
    return _loses(keywords, "for good", same)


@oracle.rule("predicate", "lose+s <keywords:alternative_keywords> <duration>", penalty=1)
def _loses_one_of(keywords: tuple[Keyword, ...], duration: Duration) -> Effect:
    return Either(tuple(Establish(Modify(SUBJECT, (LoseKeywords((each.name,)),)), duration) for each in keywords))


@oracle.rule("core", "players gain <keywords> <duration>")
def _players_gain(keywords: tuple[Keyword, ...], duration: Duration) -> Effect | None:
    """Hexproof keeps out each player's own opponents."""
    if [each.name for each in keywords] != ["hexproof"]:
        return None
    others = ControlledBy(Not(Among(EventRole("subject"))))
    return Establish(Forbid(EventPattern(Kind.TARGET, IsPlayer(), condition=Is(EventRole("source"), others))), duration)


@oracle.rule("quality", "lose+s <abilities:quoted>")
def _loses_quoted(abilities: Abilities) -> Quality:
    return changing(LoseAbilities(abilities))


oracle.phrases(
    "quality",
    {
        "(lose+s all | has no | have no) abilities": changing(LoseAllAbilities()),
        "lose+s all abilities except mana abilities": changing(LoseAllAbilities(except_mana=True)),
        "lose+s this ability": changing(LoseAbilities(())),
    },
)
oracle.phrases(
    "shield_quality",
    {
        "(the [last] chosen | that) color": HasChosen("color"),
        "the chosen [card | creature] type": HasChosen("type"),
        "the chosen [card] name": HasChosen("name"),
        "the chosen player": ControlledBy(Among(ChosenPlayer())),
        "creatures of the chosen type": all_of(HasType("Creature"), HasChosen("type")),
    },
)


@cache
def _keyword(text: str) -> Keyword:
    found: Keyword = oracle.parse("keyword", Tokens(text))[0].value
    return found


@oracle.rule("quality", "gain+s [<keyword_series> [,] and] protection from the color of your choice")
def _protection_of_choice(keyword_series: tuple[Keyword, ...] = ()) -> Quality:
    return changing(Grant((*keyword_series, _keyword("protection from the chosen color")), COLOR_CHOICE))


@oracle.rule("predicate", "gain+s <keyword> or from the color of your choice <duration>")
def _protection_from_either(keyword: Keyword, duration: Duration) -> Effect | None:
    options = (changing(Grant((keyword,))), _protection_of_choice())
    either = Either(tuple(Establish(option.effects[0], duration) for option in options))
    return either if keyword.name == "protection" else None


@oracle.rule("static", "<standing> . this effect doesn't remove (~ | auras=(auras)) .")
def _leaves_auras(standing: Statics, auras: str = "") -> Statics:
    """702.16n."""
    kept: Filter = HasType("Aura") if auras else Among(THIS)
    return (*standing, Static(Waive(EventPattern(Kind.ATTACH, Among(HostOf(THIS)), source=kept), "protection")))


def _for_you(keywords: tuple[Keyword, ...]) -> list[Static]:
    """The keywords' parts, about their controller. There are none unless a player can have them all."""
    if any(keyword.name not in _PLAYERS_CAN_HAVE for keyword in keywords):
        return []
    parts = (part for keyword in keywords for part in keyword.parts if isinstance(part, Static))
    return [replacing(part, Among(THIS), Among(YOU)) for part in parts]


@oracle.rule("standing", "you (and | ,) <objects> [, and <others:objects>] have <keywords>")
def _you_and_things_have(
    objects: Selector, keywords: tuple[Keyword, ...], others: Selector | None = None
) -> Statics | None:
    groups = [group for group in (objects, others) if group is not None]
    yours = _for_you(keywords) if all(map(is_described, groups)) else []
    return (*yours, *(Static(Modify(group, (Grant(keywords),))) for group in groups)) if yours else None


@oracle.rule("core", "you [and <objects> [each]] gain <keywords> [<duration>]", penalty=2)
def _you_and_things_gain(
    keywords: tuple[Keyword, ...], objects: Selector | None = None, duration: Duration = INDEFINITELY
) -> Effect | None:
    yours = [Establish(part.effect, duration) for part in _for_you(keywords)]
    theirs = [] if objects is None else [Establish(Modify(objects, (Grant(keywords),)), duration)]
    return in_order(*yours, *theirs) if yours else None


oracle.token("anchor_word", lambda token: token.capitalize() if token.isalpha() else None)


@oracle.rule("line", "as ~ enters , choose <first:anchor_word> or <second:anchor_word> . • <one:line> • <other:line>")
def _anchor_words(first: str, second: str, one: Abilities, other: Abilities) -> Abilities:
    """Each bulleted ability is there only if its word was chosen (614.12c)."""
    modes = ((first, one), (second, other))
    granted = (Static(Modify(THIS, (Grant(abilities),)), HasChosenMode(word)) for word, abilities in modes)
    return (as_this_enters(AsItEnters(ChooseValue("mode", (first, second)))), *granted)


def _granted_by_counter(name: str) -> Grant:
    return Grant((_keyword(name),))


KEYWORD_COUNTERS.update({name: partial(_granted_by_counter, name) for name in _COUNTER_KEYWORDS})


@oracle.rule("core", "you gain protection from the color of your choice <duration>")
def _you_gain_protection(duration: Duration) -> Effect | None:
    protected = _you_and_things_gain((_keyword("protection from the chosen color"),), None, duration)
    return protected and in_order(COLOR_CHOICE, protected)
