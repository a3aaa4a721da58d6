"""The words after a noun: "you control", "with flying", "in your graveyard", "that attacked this turn"."""

from typing import NamedTuple

from rules_core.model.amounts import Stat
from rules_core.model.events import Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ArrivedThisTurn,
    ControlledBy,
    HasKeyword,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsOpponent,
    IsPlayer,
    Jointly,
    Measures,
    Not,
    OwnedBy,
    Related,
    WasCast,
    WasPlayed,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.library import Seen
from rules_core.model.node import Filter, Selector, walk
from rules_core.model.selectors import CANDIDATE, YOU, Both, Chosen, Each, ExiledWith
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.model.triggers import FromSource
from rules_core.oracle.nouns.heads import PERMANENT, Noun
from rules_core.oracle.pronouns import PerPlayer
from rules_core.oracle.syntax import oracle

IS_YOU = Among(YOU)
_SHOWN = "(revealed | milled)"
_OF_CREATURES = ("power", "toughness")
_NONCREATURE = tuple(map(HasType, ("Artifact", "Enchantment", "Land", "Planeswalker", "Battle")))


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
    if noun.head == "card" and isinstance(conjuncts(qualifier.filter)[0], ControlledBy):
        return None  # A card has no controller (108.4a).
    test, (*others, last) = qualifier.filter, noun.options
    if noun.options == (HasStatus("commander"),) and isinstance(conjuncts(test)[0], ControlledBy):
        test = all_of(test, PERMANENT)
    if test == PERMANENT and PERMANENT in conjuncts(noun.shared):
        return noun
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


@oracle.rule("belonging", "<players> [already | negated=(don't | doesn't)] verb=(control+s | own+s | controlled)")
def _belonging(players: Selector, verb: str, negated: str = "") -> Filter:
    test = (ControlledBy if verb.startswith("control") else OwnedBy)(among(players))
    return Not(test) if negated else all_of(test, _per_player(players, singular=verb.endswith("s")))


def _per_player(players: Selector, singular: bool) -> Filter:
    is_each = singular and isinstance(players, Each) and HasStatus("monarch") not in conjuncts(players.filter)
    return PerPlayer() if is_each else ANYTHING


oracle.phrases(
    "belonging",
    {
        "you [both] own and control": all_of(OwnedBy(IS_YOU), ControlledBy(IS_YOU)),
        "you control but don't own": all_of(ControlledBy(IS_YOU), Not(OwnedBy(IS_YOU))),
        "controlled by the same player": Jointly("same", "controller"),
        "controlled by different players": Jointly("different", "controller"),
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


@oracle.rule("place", "<whose> word=(hand+s | graveyard+s | library | libraries)")
def _players_zone(whose: Selector, word: str) -> Filter:
    zone = Zone(word.replace("ies", "y").removesuffix("s"))
    return all_of(in_zone(zone, whose), _per_player(whose, singular=word == zone))


@oracle.rule("place", "<whose> <zone> (or | and/or | and) [from] [<again:whose>] <second:zone>")
def _players_zones(whose: Selector, zone: Zone, second: Zone, again: Selector | None = None) -> Filter | None:
    return all_of(any_of(InZone(zone), InZone(second)), OwnedBy(among(whose))) if again in (None, whose) else None


oracle.phrases(
    "place",
    {
        "((a | any) graveyard | [all] graveyards)": InZone(Zone.GRAVEYARD),
        "all hands and graveyards": any_of(InZone(Zone.HAND), InZone(Zone.GRAVEYARD)),
        "each graveyard": all_of(InZone(Zone.GRAVEYARD), PerPlayer()),
        "graveyards and libraries": any_of(InZone(Zone.GRAVEYARD), InZone(Zone.LIBRARY)),
        "a library": InZone(Zone.LIBRARY),
        "a single graveyard": all_of(InZone(Zone.GRAVEYARD), Jointly("same", "owner")),
        "exile": InZone(Zone.EXILE),
        "the command zone": InZone(Zone.COMMAND),
    },
)


@oracle.rule("qualifier", "(in | from) <first:place> (and | or) (in | from) <second:place>", penalty=1)
def _in_either_place(first: Filter, second: Filter) -> Qualifier:
    return _located(any_of(first, second))


@oracle.rule("qualifier", "(in | from | total in) <place>")
def _located(place: Filter) -> Qualifier:
    return Qualifier(place, ("card",))


@oracle.rule("qualifier", "exiled with <exiler:objects>")
def _exiled_with(exiler: Selector) -> Qualifier:
    return Qualifier(Among(ExiledWith(exiler)), ("card",))


oracle.phrases(
    "qualifier",
    {
        "(on | from) the battlefield": Qualifier(PERMANENT, ("", "permanent")),
        "on the battlefield or in the command zone": Qualifier(any_of(PERMANENT, InZone(Zone.COMMAND)), ("",)),
        "that wasn't cast from its owner 's hand": Qualifier(Not(WasCast((Zone.HAND,))), ("spell",)),
        f"from (it | among (them | those cards | the {_SHOWN} cards | the cards {_SHOWN} this way))": (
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


oracle.phrases("qualifier", {"in it": Qualifier(Among(Seen()), ("card",))}, penalty=2)


@oracle.rule("open_qualifier", "from among <objects>", penalty=1)
def _from_among(objects: Selector) -> Qualifier:
    return Qualifier(among(objects))


@oracle.rule(
    "open_qualifier",
    "that target+s [only=(only)] [one or more] <aim:some_of>",
    "that targets only=(only) a single <aim:noun>",
)
def _that_targets(aim: Filter, only: str = "") -> Qualifier:
    return Qualifier(Related("targeting only" if only else "targeting", aim), ("spell",))


@oracle.rule("open_qualifier", "from <some>", penalty=2)
def _from_source(some: Filter) -> Qualifier | None:
    is_source = not any(isinstance(part, InZone | IsA | Among | IsPlayer | IsOpponent) for part in conjuncts(some))
    return Qualifier(FromSource(some), ("spell",)) if is_source else None


@oracle.rule("some_of", "<some>")
def _some(some: Filter) -> Filter:
    return some


@oracle.rule("some_of", "<some> or <second:some>")
def _either(some: Filter, second: Filter) -> Filter:
    return any_of(some, second)


@oracle.rule("qualifier", "that <belonging>", penalty=2)
def _that_belong(belonging: Filter) -> Qualifier:
    return Qualifier(belonging)


@oracle.rule("qualifier", "<players> cast+s from <first:cast_zone> or from <second:cast_zone>", penalty=1)
def _cast_from_either(players: Selector, first: Zone, second: Zone) -> Qualifier:
    return Qualifier(all_of(ControlledBy(among(players)), WasCast((first, second))), ("spell",))


@oracle.rule("qualifier", "played by <players>")
def _played_by(players: Selector) -> Qualifier:
    return Qualifier(all_of(ControlledBy(among(players)), WasPlayed()), ("", "permanent"))


oracle.phrases(
    "qualifier",
    {
        "that wasn't cast": Qualifier(Not(WasCast()), ("spell",)),
        "you didn't control": Qualifier(Not(ControlledBy(IS_YOU)), ("card",)),
        "you cast but don't own": Qualifier(all_of(ControlledBy(IS_YOU), WasCast(), Not(OwnedBy(IS_YOU))), ("spell",)),
    },
)


@oracle.rule("qualifier", "that (was | were) attached to <host:known>")
def _was_attached(host: Selector) -> Qualifier:
    return Qualifier(Related("attached to", Among(host)), ("", "permanent"))
