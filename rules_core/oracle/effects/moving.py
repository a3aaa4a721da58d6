"""Verbs that move objects between zones."""

from dataclasses import replace
from typing import Any

from rules_core.model.actions import BroughtBy
from rules_core.model.amounts import Arithmetic, NumberOf
from rules_core.model.conditions import TargetsAllLegal
from rules_core.model.continuous import INDEFINITELY, Establish, Replace
from rules_core.model.effects import Counters, CounterSpell, Destroy, Discard, Draw, Mill, Move, Sacrifice, Swap
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, InZone, Not, OwnedBy, all_of, any_of
from rules_core.model.flow import Either, Let, PickNumber, in_order
from rules_core.model.modifications import Afterwards
from rules_core.model.node import Count, Effect, Filter, Selector
from rules_core.model.selectors import (
    ACTOR,
    CANDIDATE,
    THIS,
    YOU,
    Both,
    Chosen,
    Each,
    Now,
    OwnerOf,
    Ref,
    Target,
    This,
    TopOfLibrary,
)
from rules_core.model.terms import Zone
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.pronouns import said_again
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import zones_named

Destination = Move  # One whose `objects` are yet to be filled in.
_MOVED = Ref("moved")


def cards_in(zone: Zone, owner: Selector) -> Filter:
    return all_of(InZone(zone), OwnedBy(Among(owner)))


def _to(zone: Zone, **how: Any) -> Destination:
    return Move(_MOVED, zone, **how)


# A card only ever goes to its owner's hand, graveyard or library (400.3), so whose it is adds nothing.
oracle.phrases("owner", {"((its | their | his | her) owner 's | their owners ')": 1})
oracle.phrases("owners", {"(your | their | that player 's)": 1})
oracle.rule("owners", "<owner>")(lambda owner: owner)
oracle.phrases(
    "destination",
    {"(to | onto) the battlefield": _to(Zone.BATTLEFIELD), "(to | into) the command zone": _to(Zone.COMMAND)}
    | {"[back] on top": _to(Zone.LIBRARY), "back": _to(Zone.LIBRARY), "on the bottom": _to(Zone.LIBRARY, position=-1)},
)
oracle.phrases("depth", {"second": 1, "third": 2, "fourth": 3, "fifth": 4, "seventh": 6})


@oracle.rule("destination", "(to | into) <owners> zone=(hand | hands | graveyard | graveyards)")
def _to_own_zone(owners: int, zone: str) -> Destination:
    return _to(Zone(zone.removesuffix("s")))


@oracle.rule(
    "destination",
    "[back] on end=(top | the top | the bottom) of (<owners> (library | libraries) | that library | the library)",
)
def _to_library(end: str, owners: int = 1) -> Destination:
    return _to(Zone.LIBRARY, position=-1 if end == "the bottom" else 0)


@oracle.rule("destination", "into <owners> library <depth> from the top")
def _into_library(owners: int, depth: int) -> Destination:
    return _to(Zone.LIBRARY, position=depth)


@oracle.rule("destination", "<depth> from the top")
def _at_a_depth(depth: int) -> Destination:
    return _to(Zone.LIBRARY, position=depth)


@oracle.rule("destination", "into <owners> library just beneath the top <count:amount> cards of that library")
def _beneath(owners: int, count: Count) -> Destination:
    return _to(Zone.LIBRARY, beneath=count)


@oracle.rule("destination", "<destination> in (any | a random) order")
def _in_some_order(destination: Destination) -> Destination | None:
    return destination if destination.to is Zone.LIBRARY else None


@oracle.rule(
    "destination",
    "<destination> [and] manner=(tapped | transformed | converted | face down | attacking)",
)
def _arriving(destination: Destination, manner: str) -> Destination | None:
    field = {"converted": "transformed", "face down": "face_down"}.get(manner, manner)
    changes: dict[str, Any] = {field: True}
    return replace(destination, **changes) if destination.to is Zone.BATTLEFIELD else None


@oracle.rule("destination", "<destination> under <owner> control")
def _under_owner(destination: Destination, owner: int) -> Destination:
    return replace(destination, controller=OwnerOf(CANDIDATE))


@oracle.rule("destination", "<destination> under <whose> control", penalty=1)
def _under(destination: Destination, whose: Selector) -> Destination:
    return replace(destination, controller=whose)


@oracle.rule("destination", "<destination> [and] with <counters> on (it | them | each of them | him | her)")
def _with_counters(destination: Destination, counters: tuple[Counters, ...]) -> Destination:
    return replace(destination, counters=counters)


@oracle.rule("destination", "<destination> <attacked:player>")
def _attacking_a_player(destination: Destination, attacked: Selector) -> Destination | None:
    return replace(destination, attacked=attacked) if destination.attacking and destination.attacked is None else None


@oracle.rule("destination", "<destination> attached to <host:entities>")
def _attached(destination: Destination, host: Selector) -> Destination:
    return replace(destination, attached_to=host)


@oracle.rule("movable", "<objects>")
def _movable(objects: Selector) -> Selector:
    return objects


@oracle.rule("movable", "<whose> zone=(hand | hands | graveyard | graveyards | library | libraries)")
def _whole_zone(whose: Selector, zone: str) -> Selector:
    return Each(cards_in(Zone(zone.replace("ies", "y").removesuffix("s")), whose))


@oracle.rule("movable", "<whose> hand and graveyard")
def _hand_and_graveyard(whose: Selector) -> Selector:
    return Each(all_of(any_of(InZone(Zone.HAND), InZone(Zone.GRAVEYARD)), OwnedBy(Among(whose))))


@oracle.rule("movable", "the top [<count:amount>] card+s", penalty=2)
def _own_top_cards(count: Count = 1) -> Selector:
    return TopOfLibrary(ACTOR, count)


@oracle.rule("movable", "the top half of <whose> library , rounded way=(up | down)")
def _top_half(whose: Selector, way: str) -> Selector | None:
    half = Arithmetic(f"/{way}", NumberOf(Each(cards_in(Zone.LIBRARY, whose))), 2)
    return None if isinstance(whose, Target) else TopOfLibrary(whose, half)


@oracle.rule("movable", "all but the bottom [<count:number>] card+s of <whose> library")
def _all_but_the_bottom(whose: Selector, count: Count = 1) -> Selector | None:
    size = NumberOf(Each(cards_in(Zone.LIBRARY, said_again(whose))))
    return TopOfLibrary(whose, Arithmetic("-", size, count))


@oracle.rule("movable", "a number of cards from (your | their) hand equal to <count:amount>")
def _from_own_hand(count: Count) -> Selector:
    return Chosen(cards_in(Zone.HAND, ACTOR), count)


oracle.phrases("movable", {"all graveyards": Each(InZone(Zone.GRAVEYARD))})


@oracle.rule("movable", "<objects:known> and <whose> zone=(graveyard | hand)", penalty=1)
def _with_a_zone(objects: Selector, whose: Selector, zone: str) -> Selector:
    return Both((objects, _whole_zone(whose, zone)))


@oracle.rule("movable", "<whose> hand , [<same:whose>] graveyard , and <objects>")
def _hand_graveyard_and(whose: Selector, objects: Selector, same: Selector | None = None) -> Selector | None:
    return Both((_hand_and_graveyard(whose), objects)) if same in (None, whose) else None


@oracle.rule("placement", "<objects:movable> <destination>")
@oracle.rule("placement", "<destination> <objects:movable>", penalty=1)
def _placement(objects: Selector, destination: Destination) -> Effect:
    match objects:
        case Both((This(), Target() | Chosen() as cards)) if destination.to is Zone.BATTLEFIELD:
            if zones_named(cards.filter) == {Zone.GRAVEYARD}:  # It says where they both are only once.
                objects = Both((Now(THIS, cards_in(Zone.GRAVEYARD, YOU)), cards))
    return replace(destination, objects=objects)


@oracle.rule("placement", "<objects> <destination> from <place> [with <counters> on it]", penalty=1)
@oracle.rule("placement", "from <place> <destination> <objects>", penalty=1)
def _placement_from(
    objects: Selector, destination: Destination, place: Filter, counters: tuple[Counters, ...] = ()
) -> Effect | None:
    destination = replace(destination, counters=destination.counters + counters)
    if objects == THIS:
        return replace(destination, objects=Now(THIS, place))
    if not isinstance(objects, Chosen | Target | Each) or zones_named(objects.filter):
        return None
    return replace(destination, objects=replace(objects, filter=all_of(objects.filter, place)))


@oracle.rule("action", "(put+s | return+s) <first:placement> [[, <middle:placement>] [,] and <last:placement>]")
def _put(first: Effect, middle: Effect | None = None, last: Effect | None = None) -> Effect:
    return in_order(*(each for each in (first, middle, last) if each is not None))


@oracle.rule(
    "action",
    "put+s <objects> on (their | your) choice of the top or bottom of <owners> library",
    "put+s <objects> on the top or bottom of <owners> library",
)
def _top_or_bottom(objects: Selector, owners: int) -> Effect:
    return Let(_MOVED.name, objects, Either((_to(Zone.LIBRARY), _to(Zone.LIBRARY, position=-1))))


@oracle.rule("action", "put+s <objects> <first:destination> or <second:destination>")
def _one_place_or_another(objects: Selector, first: Destination, second: Destination) -> Effect:
    return Let(_MOVED.name, objects, Either((first, second)))


@oracle.rule("action", "shuffle+s <objects:known> into <owners> library from <place>")
def _shuffle_in_from(objects: Selector, owners: int, place: Filter) -> Effect:
    return _shuffle_in(Now(objects, place), owners)


@oracle.rule("action", "(put+s | return+s) <objects> <destination> except [for] <spared:objects>")
def _all_except(objects: Selector, destination: Destination, spared: Selector) -> Effect | None:
    if not isinstance(objects, Each) or not isinstance(spared, Each):
        return None
    return replace(destination, objects=Each(all_of(objects.filter, Not(spared.filter))))


@oracle.rule("action", "shuffle+s <objects:movable> into <owners> (library | libraries)")
def _shuffle_in(objects: Selector, owners: int) -> Effect:
    return Move(objects, Zone.LIBRARY, shuffled=True)


@oracle.rule(
    "action",
    "exile+s <objects:movable> [face=(face down | face up)] [with <counters> on (it | them | each of them)]",
    "exile+s <objects:movable> until <holder:objects> leaves the battlefield",
)
def _exile(
    objects: Selector, counters: tuple[Counters, ...] = (), holder: Selector | None = None, face: str = ""
) -> Effect:
    return Move(objects, Zone.EXILE, counters=counters, face_down=face == "face down", until_leaves=holder)


@oracle.rule("action", "exile <objects> until <events:event>", penalty=2)
def _exile_until(objects: Selector, events: tuple[EventPattern, ...]) -> Effect | None:
    """They come back at once, without an ability triggering (610.3)."""
    if len(events) != 1 or events[0].kind is not Kind.ACTION:
        return None
    returns = Afterwards(Move(_MOVED, Zone.BATTLEFIELD, controller=OwnerOf(CANDIDATE)))
    return Let(_MOVED.name, objects, in_order(_to(Zone.EXILE), Establish(Replace(events[0], returns), INDEFINITELY, 1)))


@oracle.rule("action", "simultaneously sacrifices <objects> and returns <placement>")
def _swap(objects: Selector, placement: Move) -> Effect:
    return Swap(Sacrifice(objects), placement)


oracle.phrases("fact", {"both targets are still legal as this ability resolves": TargetsAllLegal()})


@oracle.rule("action", "put+s <objects> on top of <owner> libraries , then those players shuffle", penalty=-2)
def _on_top_and_shuffled(objects: Selector, owner: int) -> Effect:
    return Move(objects, Zone.LIBRARY, shuffled=True)


@oracle.rule("object", "part=(half | a third of) [of] the <noun> [of their choice] , rounded way=(up | down)")
def _fraction(part: str, noun: Filter, way: str) -> Selector:
    return Chosen(noun, Arithmetic(f"/{way}", NumberOf(Each(noun)), 2 if part == "half" else 3))


oracle.phrases("description", {"(put onto the battlefield | created) with (~ | it)": Among(BroughtBy(THIS))})


@oracle.rule("action", "destroy+s <objects>")
def _destroy(objects: Selector) -> Effect:
    return Destroy(objects)


@oracle.rule("action", "destroy all <first:noun> or all <second:noun>")
def _destroy_either(first: Filter, second: Filter) -> Effect:
    return Either((Destroy(Each(first)), Destroy(Each(second))))


@oracle.rule("action", "sacrifice+s <objects>")
def _sacrifice(objects: Selector) -> Effect:
    return Sacrifice(objects)


@oracle.rule("action", "counter+s <objects>")
def _counter(objects: Selector) -> Effect:
    return CounterSpell(objects)


@oracle.rule(
    "card_count",
    "<count:amount> [additional | more] card+s",
    "[a number of] cards equal to <count:amount>",
    "another card",
)
def _card_count(count: Count = 1) -> Count:
    return count


@oracle.rule("card_count", "<count:amount> cards sign=(plus | minus) <more:number>")
def _adjusted_count(count: Count, sign: str, more: Count) -> Count:
    return Arithmetic("+" if sign == "plus" else "-", count, more)


@oracle.rule("action", "draw+s <count:card_count>")
def _draw(count: Count) -> Effect:
    return Draw(count)


@oracle.rule("action", "draw+s up to <most:amount> card+s")
def _draw_up_to(most: Count) -> Effect:
    return Draw(PickNumber(most))


@oracle.rule("action", "mill+s <count:card_count>")
def _mill(count: Count) -> Effect:
    return Mill(count)


@oracle.rule("action", "mill+s half (your | their) library , rounded way=(up | down)")
def _mill_half(way: str) -> Effect:
    return Mill(Arithmetic(f"/{way}", NumberOf(Each(cards_in(Zone.LIBRARY, ACTOR))), 2))


_HELD = cards_in(Zone.HAND, ACTOR)


@oracle.rule("action", "discard+s <objects> [manner=(at random)]")
def _discard(objects: Selector, manner: str = "") -> Effect | None:
    if isinstance(objects, Chosen | Each):
        objects = replace(objects, filter=all_of(objects.filter, _HELD))
    if manner:
        return Discard(replace(objects, at_random=True)) if isinstance(objects, Chosen) else None
    return Discard(objects)


@oracle.rule("action", "discard+s [a number of] cards equal to <count:amount>")
def _discard_as_many(count: Count) -> Effect:
    return Discard(Chosen(_HELD, count))


oracle.phrases("action", {"discard+s [all the cards in] (your | their) (hand | hands)": Discard(Each(_HELD))})


@oracle.rule("action", "return <objects:known> under <whose> control [with <counters> on it]", penalty=2)
def _return_under(objects: Selector, whose: Selector, counters: tuple[Counters, ...] = ()) -> Effect:
    return Move(objects, Zone.BATTLEFIELD, controller=whose, counters=counters)


@oracle.rule("action", "return <placement> face up or face down")
def _either_way_up(placement: Move) -> Effect | None:
    return None if mentions(placement, Target) else Either((placement, replace(placement, face_down=True)))
