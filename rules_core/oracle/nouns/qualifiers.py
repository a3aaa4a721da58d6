"""The words after a noun: "you control", "with flying", "in your graveyard", "that attacked this turn"."""

from typing import NamedTuple

from rules_core.model.abilities import Keyword
from rules_core.model.amounts import Arithmetic, CountersOn, Extreme, Stat
from rules_core.model.conditions import Compare
from rules_core.model.events import Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ArrivedThisTurn,
    ControlledBy,
    CostIncludes,
    HasChosen,
    HasKeyword,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsOpponent,
    IsPlayer,
    Jointly,
    JointTotal,
    Measures,
    Named,
    Not,
    OwnedBy,
    Related,
    Satisfies,
    Shares,
    WasCast,
    all_of,
    any_of,
    conjuncts,
    negation,
)
from rules_core.model.library import Seen
from rules_core.model.node import Amount, Count, Filter, Selector, walk
from rules_core.model.selectors import CANDIDATE, YOU, Both, Chosen, Each, ExiledWith
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.model.triggers import FromSource
from rules_core.oracle.nouns.heads import COLOR_COUNT, PERMANENT, Noun, anywhere
from rules_core.oracle.pronouns import IT, ChosenBy, ThatChoice
from rules_core.oracle.syntax import oracle

Bound = tuple[str, Count]  # An operator, and what it compares with.

IS_YOU = Among(YOU)
_OF_CREATURES = ("power", "toughness")
_NONCREATURE = tuple(map(HasType, ("Artifact", "Enchantment", "Land", "Planeswalker", "Battle")))
_KEYWORDS_WITH_ARGUMENTS = (
    "(cycling | flashback | kicker | morph | madness | mutate | toxic | protection | ward | landwalk | suspend | unearth"
    " | disturb | foretell | awaken | modular | bushido | fading | vanishing | echo | disguise | embalm | eternalize)"
)


class Qualifier(NamedTuple):
    filter: Filter
    heads: tuple[str, ...] = ()  # The head words that it can follow, if not any.


def among(things: Selector) -> Filter:
    """A test for being one of the things. "A creature" and "creatures" here mean any that fits."""
    if isinstance(things, Both):
        return any_of(*map(among, things.parts))
    if isinstance(things, Each) or (isinstance(things, Chosen) and things.count == 1):
        return things.filter
    return Among(things)


def _is_about_creatures(test: Filter) -> bool:
    return any(isinstance(p, HasKeyword) or (isinstance(p, Stat) and p.stat in _OF_CREATURES) for p in walk(test))


def _qualified(noun: Noun, qualifier: Qualifier, open_ended: bool) -> Noun | None:
    if qualifier.heads and noun.head not in qualifier.heads:
        return None
    if noun.head == "card" and isinstance(qualifier.filter, ControlledBy):  # A card has no controller (108.4a).
        return None
    test, (*others, last) = qualifier.filter, noun.options
    said_once = {type(part) for part in conjuncts(test)} & {ControlledBy, InZone}
    if any(type(part) in said_once for part in conjuncts(noun.shared)):
        return None
    only_last = others and HasType("Creature") in conjuncts(last) and _is_about_creatures(test)
    if only_last and all(any(kind in conjuncts(option) for kind in _NONCREATURE) for option in others):
        return noun._replace(options=(*others, all_of(last, test)), open_ended=open_ended)
    return noun._replace(shared=all_of(noun.shared, test), open_ended=open_ended)


def _attach(after_open_end: bool, opens: bool) -> None:
    pattern = f"<noun:nominal> <qualifier:{'open_qualifier' if opens else 'qualifier'}>"

    @oracle.rule("nominal", pattern, penalty=int(after_open_end))
    def _build(noun: Noun, qualifier: Qualifier) -> Noun | None:
        return _qualified(noun, qualifier, opens) if noun.open_ended == after_open_end else None


for _after_open_end in (False, True):
    _attach(_after_open_end, opens=False)
    _attach(_after_open_end, opens=True)


# Control and ownership.


@oracle.rule("belonging", "<players> [negated=(don't | doesn't)] verb=(control+s | own+s)")
def _belonging(players: Selector, verb: str, negated: str = "") -> Filter:
    test = (ControlledBy if verb.startswith("control") else OwnedBy)(among(players))
    return Not(test) if negated else test


oracle.phrases(
    "belonging",
    {
        "you [both] own and control": all_of(OwnedBy(IS_YOU), ControlledBy(IS_YOU)),
        "you control but don't own": all_of(ControlledBy(IS_YOU), Not(OwnedBy(IS_YOU))),
        "you own but don't control": all_of(OwnedBy(IS_YOU), Not(ControlledBy(IS_YOU))),
        "you neither own nor control": all_of(Not(OwnedBy(IS_YOU)), Not(ControlledBy(IS_YOU))),
    },
)


@oracle.rule("qualifier", "<test:belonging>", "<test:description>")
@oracle.rule("open_qualifier", "<test:open_description>")
def _qualifier(test: Filter) -> Qualifier:
    return Qualifier(test)


@oracle.rule("description", "verb=(controlled | owned) by <players>")
def _belonging_to(verb: str, players: Selector) -> Filter:
    return (ControlledBy if verb == "controlled" else OwnedBy)(among(players))


@oracle.rule("qualifier", "<players> cast+s", penalty=1)
def _cast_by(players: Selector) -> Qualifier:
    return Qualifier(all_of(ControlledBy(among(players)), WasCast()), ("spell",))


@oracle.rule(
    "qualifier", "(<players> cast+s | cast) from (<zone:cast_zone> | anywhere other than <but:cast_zone>)", penalty=1
)
def _cast_from(players: Selector | None = None, zone: Zone | None = None, but: Zone | None = None) -> Qualifier:
    zones = (zone,) if zone else tuple(each for each in Zone if each is not but)
    return Qualifier(all_of(ControlledBy(among(players)) if players else ANYTHING, WasCast(zones)), ("spell",))


oracle.phrases(
    "cast_zone",
    {
        "(your | their) hand": Zone.HAND,
        "((your | their | a) graveyard | graveyards)": Zone.GRAVEYARD,
        "exile": Zone.EXILE,
        "(your | their | a) library": Zone.LIBRARY,
        "the command zone": Zone.COMMAND,
    },
)


# Zones.


def in_zone(zone: Zone, owner: Selector) -> Filter:
    test = among(owner)
    return InZone(zone) if test == IsPlayer() else all_of(InZone(zone), OwnedBy(test))


@oracle.rule("place", "<whose> <zone>")
def _players_zone(whose: Selector, zone: Zone) -> Filter:
    return in_zone(zone, whose)


@oracle.rule("place", "<whose> <zone> (or | and/or | and) [from] [<again:whose>] <second:zone>")
def _players_zones(whose: Selector, zone: Zone, second: Zone, again: Selector | None = None) -> Filter | None:
    return all_of(any_of(InZone(zone), InZone(second)), OwnedBy(among(whose))) if again in (None, whose) else None


oracle.phrases(
    "place",
    {
        "((a | any | each) graveyard | [all] graveyards)": InZone(Zone.GRAVEYARD),
        "a library": InZone(Zone.LIBRARY),
        "a single graveyard": all_of(InZone(Zone.GRAVEYARD), Jointly("same", "owner")),
        "exile": InZone(Zone.EXILE),
        "the command zone": InZone(Zone.COMMAND),
    },
)


@oracle.rule("qualifier", "(in | from) <place>")
def _located(place: Filter) -> Qualifier:
    return Qualifier(place, ("card",))


@oracle.rule("qualifier", "exiled with <exiler:objects>")
def _exiled_with(exiler: Selector) -> Qualifier:
    return Qualifier(Among(ExiledWith(exiler)), ("card",))


oracle.phrases(
    "qualifier",
    {
        "on the battlefield": Qualifier(PERMANENT, ("", "permanent")),
        "from (it | among (them | those cards | the (revealed | milled) cards | the cards (revealed | milled) this way))": (
            Qualifier(Among(Seen()), ("card",))
        ),
        "that (was | were) put there [from anywhere] this turn": Qualifier(ArrivedThisTurn(), ("card",)),
        "that (was | were) put there from the battlefield this turn": Qualifier(
            ArrivedThisTurn(ON_BATTLEFIELD), ("card",)
        ),
        "(that (isn't | aren't) | not) on the battlefield": Qualifier(Not(PERMANENT), ("card",)),
        "that (was | were) milled this turn": Qualifier(ArrivedThisTurn(tags=frozenset({Kind.MILL})), ("card",)),
        "with a single target": Qualifier(Measures(Stat("targets", CANDIDATE), "==", 1), ("spell",)),
        "with one or more targets": Qualifier(Measures(Stat("targets", CANDIDATE), ">=", 1), ("spell",)),
    },
)


@oracle.rule("open_qualifier", "from among <objects>", penalty=1)
def _from_among(objects: Selector) -> Qualifier:
    return Qualifier(among(objects))


@oracle.rule("open_qualifier", "that target+s [only=(only)] [one or more] <aim:some_of>")
def _that_targets(aim: Filter, only: str = "") -> Qualifier:
    return Qualifier(Related("targeting only" if only else "targeting", aim), ("spell",))


@oracle.rule("open_qualifier", "from <some>", penalty=2)
def _from_source(some: Filter) -> Qualifier | None:
    is_source = not any(isinstance(part, InZone | IsA | Among | IsPlayer | IsOpponent) for part in conjuncts(some))
    return Qualifier(FromSource(some), ("spell",)) if is_source else None


@oracle.rule("some_of", "<some>")
def _some(some: Filter) -> Filter:
    return some


@oracle.rule("some_of", "<some> or <second:some>", penalty=1)
def _either(some: Filter, second: Filter) -> Filter:
    return any_of(some, second)


# What something has.


oracle.phrases(
    "measure",
    {name: Stat(name, CANDIDATE) for name in ("power", "toughness", "mana value", "loyalty")}
    | {"mana values": Stat("mana value", CANDIDATE)}
    | {"total power and toughness": Stat("power and toughness", CANDIDATE)},
)
oracle.phrases(
    "comparison",
    {
        "(less | fewer) than": "<",
        "less than or equal to": "<=",
        "(greater | more) than": ">",
        "(greater than or equal to | equal to or greater than | at least)": ">=",
        "(equal to or less than | at most | no more than)": "<=",
        "(equal to | exactly)": "==",
    },
)


@oracle.rule("threshold", "<count:cardinal> or way=(less | fewer | greater | more)")
def _limit(count: Count, way: str) -> Bound:
    return "<=" if way in ("less", "fewer") else ">=", count


@oracle.rule("threshold", "<comparison> <count:amount>")
def _compared(comparison: str, count: Count) -> Bound:
    return comparison, count


@oracle.rule("how_many", "<limit:threshold>")
def _how_many(limit: Bound) -> Bound:
    return limit


@oracle.rule("how_many", "<count:cardinal>")
def _at_least(count: Count) -> Bound:
    return "==" if count == 1 else ">=", count


oracle.phrases("how_many", {"(a | an | any)": (">=", 1), "no": ("==", 0)})


@oracle.rule("possession", "[a] <measure> [of] (<limit:threshold> | <count:cardinal>)")
def _measuring(measure: Amount, limit: Bound | None = None, count: Count = 0) -> Filter:
    return Measures(measure, *(limit or ("==", count)))


@oracle.rule("possession", "<measure> <first:cardinal> [, <second:cardinal> ,] or <last:cardinal>")
def _measuring_one_of(measure: Amount, **counts: Count) -> Filter:
    return any_of(*(Measures(measure, "==", count) for count in counts.values()))


@oracle.rule("possession", "power or toughness (<limit:threshold> | <count:cardinal>)")
def _either_stat(limit: Bound | None = None, count: Count = 0) -> Filter:
    return any_of(*(_measuring(Stat(stat, CANDIDATE), limit, count) for stat in _OF_CREATURES))


@oracle.rule("possession", "<measure> <comparison> its <second:measure>", penalty=-1)
def _own_stats_compared(measure: Amount, comparison: str, second: Amount) -> Filter | None:
    return None if measure == second else Satisfies(Compare(measure, comparison, second))


@oracle.rule("possession", "way=(lesser | greater | equal or lesser | equal or greater | the same) <measure>")
def _compared_with_it(way: str, measure: Stat) -> Filter:
    operator = {"lesser": "<", "greater": ">", "equal or lesser": "<=", "equal or greater": ">=", "the same": "=="}[way]
    return Measures(measure, operator, Stat(measure.stat, IT))


@oracle.rule("possession", "[an] parity=(odd | even) <measure>")
def _parity(parity: str, measure: Amount) -> Filter:
    return Measures(Arithmetic("%", measure, 2), "==", int(parity == "odd"))


@oracle.rule("possession", "total <measure> <most:cardinal> or less", penalty=1)
def _total_at_most(measure: Stat, most: Count) -> Filter:
    return JointTotal(measure.stat, most)


@oracle.rule("possession", "way=(greater | lesser | less) <measure> [or <second:measure>] than <objects>")
def _compared_with(way: str, objects: Selector, **measures: Stat) -> Filter | None:
    if isinstance(objects, Chosen | Each):
        return None
    return any_of(
        *(Measures(each, ">" if way == "greater" else "<", Stat(each.stat, objects)) for each in measures.values())
    )


@oracle.rule("possession", "the <extreme> <measure> among <objects>")
def _most_among(extreme: str, measure: Amount, objects: Selector) -> Filter:
    return Measures(measure, "==", Extreme(extreme, measure, objects))


oracle.phrases("extreme", {"(greatest | highest)": "max", "(least | lowest)": "min"})


@oracle.rule("possession", "<how_many> [<counter_kind>] counter+s on (it | them | him | her)")
def _with_counters(how_many: Bound, counter_kind: str | None = None) -> Filter:
    return Measures(CountersOn(counter_kind, CANDIDATE), *how_many)


@oracle.rule("possession", "[<counter_kind>] counters on (it | them)", penalty=1)
def _with_any_counters(counter_kind: str | None = None) -> Filter:
    return _with_counters((">=", 1), counter_kind)


@oracle.rule("keyword_name", "<keyword>")
def _keyword_name(keyword: Keyword) -> str | None:
    return None if keyword.name in ("protection", "landwalk") else keyword.name


oracle.rule("keyword_name", f"name={_KEYWORDS_WITH_ARGUMENTS}", "a name=(cycling | morph | kicker) ability")(
    lambda name: name
)


@oracle.rule("possession", "<keyword_name>")
def _with_keyword(keyword_name: str) -> Filter:
    return HasKeyword(keyword_name)


@oracle.rule("possession", "the same <quality:shared_quality> as <objects>")
def _same(quality: str, objects: Selector) -> Filter:
    return Shares(quality, Each(among(objects)) if isinstance(objects, Chosen) else objects)


@oracle.rule("possession", "<some> attached to (it | them)")
def _with_attachment(some: Filter) -> Filter:
    return Related("host of", some)


oracle.phrases(
    "possession",
    {
        "the chosen [card] name": HasChosen("name"),
        "that name": ThatChoice("name"),
        "different names": Jointly("different", "name"),
        "different powers": Jointly("different", "power"),
        "different mana values": Jointly("different", "mana value"),
        "a mana cost that contains {x}": CostIncludes("X"),
        "{x} in (its | their) mana cost+s": CostIncludes("X"),
        "no abilities": HasStatus("vanilla"),
        "an adventure": HasStatus("adventurer"),
    },
)


@oracle.rule("possessions", "<possession>")
def _one_possession(possession: Filter) -> Filter:
    return possession


@oracle.rule("possessions", "<first:possession> [, <second:possession> ,] joint=(or | and/or | and) <last:possession>")
def _several_possessions(joint: str, **parts: Filter) -> Filter:
    return (all_of if joint == "and" else any_of)(*parts.values())


@oracle.rule("open_description", "(with | [that] each have | each with | that (has | have)) <possessions>")
def _with(possessions: Filter) -> Filter:
    return possessions


@oracle.rule("open_description", "(without | that (doesn't | don't) have) <possessions>")
def _without(possessions: Filter) -> Filter:
    return negation(possessions)


# What something is.


@oracle.rule("description", "[negated=(not)] named <card_name>")
def _named(card_name: str, negated: str = "") -> Filter:
    return Not(Named(card_name)) if negated else Named(card_name)


oracle.phrases(
    "description",
    {
        "of the chosen color": HasChosen("color"),
        "of the chosen [creature | card | land] type": HasChosen("type"),
        "of that color": ThatChoice("color"),
        "of that type": ThatChoice("type"),
        "of their choice": ChosenBy(you=False),
        "of your choice": ChosenBy(you=True),
    },
)
oracle.phrases(
    "shared_quality",
    {f"{name}+s": name for name in ("name", "color", "card type", "creature type", "land type", "mana value")}
    | {"permanent type+s": "permanent type", "basic land type+s": "basic land type", "power+s": "power"},
)


@oracle.rule(
    "sharing", "(share+s | negated=(doesn't share | don't share)) (a | an) <quality:shared_quality> with <objects>"
)
def _shares(quality: str, objects: Selector, negated: str = "") -> Filter:
    return Not(_same(quality, objects)) if negated else _same(quality, objects)


@oracle.rule("open_description", "that <test:sharing>", "that ('s | is | are) <test:complement>", "<test:relation>")
@oracle.rule("complement", "<test:adjectives>", "<test:relation>")
def _that_is(test: Filter) -> Filter:
    return test


@oracle.rule("open_description", "that (isn't | aren't | 's not) <complement>")
def _that_is_not(complement: Filter) -> Filter:
    return negation(complement)


@oracle.rule("open_description", "(other than | except [for]) <objects>")
def _other_than(objects: Selector) -> Filter:
    return Not(among(objects))


@oracle.rule("complement", "(a | an) <noun:nominal>", "<noun:plural_nominal>")
def _is_a(noun: Noun) -> Filter:
    return anywhere(noun.filter)


@oracle.rule("complement", "(a | an) <first:nominal> [, (a | an) <second:nominal> ,] or (a | an) <last:nominal>")
def _is_one_of(**nouns: Noun) -> Filter:
    return any_of(*map(_is_a, nouns.values()))


@oracle.rule("complement", "[both] <first:adjective> and <second:adjective>")
def _is_both(first: Filter, second: Filter) -> Filter:
    return all_of(first, second)


@oracle.rule("complement", "<how_many> color+s")
def _is_colors(how_many: Bound) -> Filter:
    return Measures(COLOR_COUNT, *how_many)


oracle.phrases(
    "complement",
    {
        "all colors": Measures(COLOR_COUNT, "==", 5),
        "[of] the chosen color": HasChosen("color"),
        "[of] the chosen type": HasChosen("type"),
        "your commander": all_of(HasStatus("commander"), OwnedBy(IS_YOU)),
    },
)


@oracle.rule("relation", "relation=(attached to | blocking | blocked by | attacking) <other:entities>")
def _related(relation: str, other: Selector) -> Filter:
    return Related(relation, among(other))


@oracle.rule("relation", "(enchanted | equipped) by <other:objects>")
def _hosting(other: Selector) -> Filter:
    return Related("host of", among(other))


@oracle.rule("relation", "blocking or blocked by <other:objects>")
def _in_combat_with(other: Selector) -> Filter:
    return any_of(Related("blocking", among(other)), Related("blocked by", among(other)))


@oracle.rule("description", "<other:objects> ('s | is) blocking")
def _that_it_blocks(other: Selector) -> Filter:
    return Related("blocked by", among(other))


oracle.phrases(
    "relation",
    {
        "attacking you or (a planeswalker | planeswalkers) you control": Related(
            "attacking", any_of(IS_YOU, all_of(HasType("Planeswalker"), ControlledBy(IS_YOU)))
        ),
    },
    penalty=-1,
)
