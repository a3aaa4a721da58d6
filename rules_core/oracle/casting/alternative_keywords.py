"""Keywords that give a spell an alternative cost, or let it be cast from another zone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from rules_core.model.abilities import Ability, Activated, Keyword, SpellAbility, Static, Triggered
from rules_core.model.amounts import NumberOf, Stat, ThisTurn, TimesPaid
from rules_core.model.casting import (
    AdditionalCost,
    AlternativeCost,
    CastOnly,
    DiscardedThisTurn,
    MayPlay,
    PlayNow,
    TimesMutated,
)
from rules_core.model.changes import AddTypes, Grant, RemoveTypes, SetStats
from rules_core.model.conditions import And, Compare, During, Is, Negated
from rules_core.model.continuous import INDEFINITELY, Establish, Modify, Replace
from rules_core.model.costs import Announce, Discount, Do, ManaCostOf, Provided, Times
from rules_core.model.effects import Counters, Discard, Draw, Move, RemoveCounters, Sacrifice, Tap
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    HasStatus,
    HasType,
    InZone,
    IsOpponent,
    IsPlayer,
    Not,
    OwnedBy,
    Shares,
    WasCast,
    all_of,
    any_of,
)
from rules_core.model.flow import If, May, in_order
from rules_core.model.mana import ManaCost
from rules_core.model.modifications import EntersWith, GoesTo, as_this_enters
from rules_core.model.node import Condition, Count, Duration, Effect, Filter, Node, map_children
from rules_core.model.selectors import THIS, Chosen, OwnerOf, Target, Targeted
from rules_core.model.terms import ON_STACK, Step, Zone
from rules_core.model.triggers import Nth
from rules_core.oracle.casting.cost_changes import HELPER, own
from rules_core.oracle.casting.costs import X_IS_POSITIVE, Costs
from rules_core.oracle.keywords import building
from rules_core.oracle.keywords.building import IS_YOU, SELF, YOUR_CREATURE, YOURS, at_next, defines, plain, when
from rules_core.oracle.keywords.entering import HASTE
from rules_core.oracle.statics.qualities import Quality, changing
from rules_core.oracle.syntax import Tokens, oracle

Parts = tuple[Ability, ...]
_OWN_COST = ManaCostOf(THIS)
_IN_HAND = all_of(InZone(Zone.HAND), OwnedBy(IS_YOU))
_AWAKEN_SLOT = 50  # Beyond those of the spell's own text.


def was_paid(label: str) -> Condition:
    return Compare(TimesPaid(label), ">=", 1)


def cast_from(zone: Zone) -> Condition:
    return Is(THIS, WasCast((zone,)))


def _happened(kind: Kind, **roles: Any) -> Condition:
    return Compare(ThisTurn(EventPattern(kind, **roles)), ">=", 1)


def _exiled_afterwards(label: str) -> Static:
    leaving = EventPattern(Kind.MOVE, SELF, origin=ON_STACK, destination=(Zone.GRAVEYARD, Zone.HAND, Zone.LIBRARY))
    return Static(Replace(leaving, GoesTo(Zone.EXILE)), was_paid(label), zones=ON_STACK)


def _while_paid(label: str, *abilities: Ability) -> Static:
    return Static(Modify(THIS, (Grant(abilities),)), was_paid(label))


def _alternative(name: str, rule: str, *parts: Ability, extra: Costs = (), **terms: Any) -> None:
    """Define a keyword that is followed by its cost. `terms` are fields of the AlternativeCost."""

    @defines(name, rule, "<price>")
    def _parts(price: Costs) -> Parts:
        return (own(AlternativeCost(name, price + extra, **terms)), *parts)


def _hit_a_player(source: Filter) -> Condition:
    return _happened(Kind.DAMAGE, subject=IsPlayer(), source=all_of(source, YOURS), tags=frozenset({"combat"}))


_alternative("flashback", "702.34a", _exiled_afterwards("flashback"), zone=Zone.GRAVEYARD)
_alternative("escape", "702.138a", zone=Zone.GRAVEYARD)
_alternative("disturb", "702.146a", zone=Zone.GRAVEYARD, form="transformed")
_alternative("more than meets the eye", "702.162a", form="transformed")
_alternative("overload", "702.96a", form="overloaded")
_alternative("cleave", "702.148a")
_alternative("mutate", "702.140a")
_alternative("bestow", "702.103a", form="bestowed")
_alternative("evoke", "702.74a", when(building.ENTERS, Sacrifice(THIS), was_paid("evoke")), offered=True)
_alternative("surge", "702.117a", only_if=_happened(Kind.CAST, player=IS_YOU))
_alternative("spectacle", "702.137a", only_if=_happened(Kind.LOSE_LIFE, player=IsOpponent()))
_alternative("prowl", "702.76a", only_if=_hit_a_player(Shares("creature type", THIS)), offered=True)
_alternative(
    "freerunning",
    "702.173a",
    only_if=_hit_a_player(any_of(HasType("Assassin"), HasStatus("commander"))),
    offered=True,
)
_alternative(
    "dash", "702.109a", _while_paid("dash", HASTE), on_arrival=at_next(Step.END, Move(THIS, Zone.HAND)), offered=True
)
_alternative(
    "blitz",
    "702.152a",
    _while_paid("blitz", HASTE, when(building.DIES, Draw(1))),
    on_arrival=at_next(Step.END, Sacrifice(THIS)),
)
_alternative(
    "warp",
    "702.185a",
    zone=Zone.HAND,
    on_arrival=at_next(
        Step.END,
        If(
            Is(THIS, InZone(Zone.BATTLEFIELD)),
            in_order(Move(THIS, Zone.EXILE), Establish(MayPlay(THIS, later=True, player=OwnerOf(THIS)), INDEFINITELY)),
        ),
    ),
)
_alternative(
    "emerge",
    "702.119a",
    extra=(
        Announce(HELPER.name, Chosen(YOUR_CREATURE)),
        Discount(ManaCost(1), Stat("mana value", HELPER)),
        Do(Sacrifice(HELPER)),
    ),
)
_alternative(
    "harmonize",
    "702.180a",
    _exiled_afterwards("harmonize"),
    zone=Zone.GRAVEYARD,
    extra=(
        Announce(HELPER.name, Chosen(all_of(YOUR_CREATURE, Not(HasStatus("tapped"))), up_to=True)),
        Discount(ManaCost(1), Stat("power", HELPER)),
        Times((Do(Tap(HELPER)),), NumberOf(HELPER)),
    ),
)
_alternative(
    "web-slinging", "702.188a", extra=(Do(Move(Chosen(all_of(YOUR_CREATURE, HasStatus("tapped"))), Zone.HAND)),)
)
_alternative(
    "sneak",
    "702.190a",
    extra=(Announce(HELPER.name, Chosen(all_of(YOUR_CREATURE, HasStatus("unblocked")))), Do(Move(HELPER, Zone.HAND))),
    only_if=During(IS_YOU, (Step.DECLARE_BLOCKERS,)),
    flash=True,
    attacks_for=HELPER,
)
_alternative("mayhem", "702.187b", zone=Zone.GRAVEYARD, only_if=DiscardedThisTurn())

plain(
    "retrace",
    "702.81a",
    own(
        AlternativeCost("retrace", (_OWN_COST, Do(Discard(Chosen(all_of(HasType("Land"), _IN_HAND))))), Zone.GRAVEYARD)
    ),
)
plain("fuse", "702.102a", own(AlternativeCost("fuse", (_OWN_COST,), Zone.HAND, form="fused")))
plain(
    "jump-start",
    "702.133a",
    own(AlternativeCost("jump-start", (_OWN_COST, Do(Discard(Chosen(_IN_HAND)))), Zone.GRAVEYARD)),
    _exiled_afterwards("jump-start"),
)
plain(
    "aftermath",
    "702.127a",
    own(AlternativeCost("aftermath", (_OWN_COST,), Zone.GRAVEYARD)),
    own(CastOnly(cast_from(Zone.GRAVEYARD))),
    replace(_exiled_afterwards("aftermath"), condition=cast_from(Zone.GRAVEYARD)),
)


@defines("awaken", "702.113a", "<number> — <mana>")
def _awaken(number: Count, mana: ManaCost) -> Parts:
    land = Target(all_of(HasType("Land"), building.PERMANENT, YOURS), slot=_AWAKEN_SLOT)
    animated = Modify(Targeted(_AWAKEN_SLOT), (AddTypes(("Creature", "Elemental")), Grant((HASTE,)), SetStats(0, 0)))
    effect = in_order(building.put_counters(number, land), Establish(animated, INDEFINITELY))
    return (own(AlternativeCost("awaken", (mana,))), SpellAbility(If(was_paid("awaken"), effect), zones=ON_STACK))


@defines("impending", "702.176a", "<number> — <mana>")
def _impending(number: Count, mana: ManaCost) -> Parts:
    pending = And((was_paid("impending"), building.counters_here("time", ">=", 1)))
    your_end_step = EventPattern(Kind.BEGIN_STEP, player=IS_YOU, label=Step.END)
    return (
        own(AlternativeCost("impending", (mana,), offered=True)),
        building.enters_with(number, "time", was_paid("impending")),
        Static(Modify(THIS, (RemoveTypes(("Creature",)),)), pending),
        when(your_end_step, RemoveCounters((Counters("time"),), THIS), pending),
    )


def _printed_size(token: str) -> tuple[int, int] | None:
    power, _, toughness = token.partition("/")
    return (int(power), int(toughness)) if power.isdecimal() and toughness.isdecimal() else None


oracle.token("prototype_size", _printed_size)


@defines("prototype", "702.160a", "<mana> — <prototype_size>")
def _prototype(mana: ManaCost, prototype_size: tuple[int, int]) -> Parts:
    return (own(AlternativeCost("prototype", (mana,), form="prototyped", size=prototype_size)),)


@defines("madness", "702.35a", "<price>")
def _madness(price: Costs) -> Parts:
    discarded = EventPattern(Kind.MOVE, SELF, origin=(Zone.HAND,), tags=frozenset({Kind.DISCARD}))
    cast_or_bury = in_order(May(PlayNow(MayPlay(THIS, instead=price, label="madness"))), Move(THIS, Zone.GRAVEYARD))
    return (
        Static(Replace(replace(discarded, destination=(Zone.GRAVEYARD,)), GoesTo(Zone.EXILE)), zones=(Zone.HAND,)),
        Triggered((replace(discarded, destination=(Zone.EXILE,)),), None, cast_or_bury, zones=(Zone.EXILE,)),
    )


@defines("miracle", "702.94a", "<price>")
def _miracle(price: Costs) -> Parts:
    first_draw = EventPattern(Kind.DRAW, SELF, condition=Nth(EventPattern(Kind.DRAW), 1))
    effect = May(PlayNow(MayPlay(THIS, instead=price, label="miracle")))
    return (Triggered((first_draw,), None, effect, zones=(Zone.HAND,)),)


oracle.token("priced_keyword", lambda token: token if token in building.PRICED else None)


@oracle.rule(
    "quality",
    "(gain+s | has | have) <name:priced_keyword> [<duration>] . (the | its) <same:priced_keyword> cost is equal to"
    " (its | (that | the) card 's) mana cost [plus <costs> | reduced by <mana>]",
)
def _for_its_mana_cost(
    name: str, same: str, duration: Duration | None = None, costs: Costs = (), mana: ManaCost | None = None
) -> Quality | None:
    price = (_OWN_COST, *costs) if mana is None else (_OWN_COST, Discount(mana))
    return changing(Grant((building.PRICED[name](price),)), duration=duration) if name == same else None


@oracle.rule("quality", "(gain+s | has | have) <name:priced_keyword> {x} , where x is its mana value", penalty=-2)
def _for_its_mana_value(name: str) -> Quality:
    return changing(Grant((building.PRICED[name]((Times((ManaCost(1),), Stat("mana value", THIS)),)),)))


@oracle.rule("keyword", "<keyword> . x can't be 0")
def _x_is_positive(keyword: Keyword) -> Keyword | None:
    if keyword.name == "kicker":  # X is announced only after the choice to kick (601.2b).
        limit = Provided((X_IS_POSITIVE,), was_paid("kicker"))
        return replace(keyword, parts=(*keyword.parts, own(AdditionalCost("", (limit,)))))

    def limited(part: Node) -> Node:
        if isinstance(part, Activated):
            return replace(part, costs=(*part.costs, X_IS_POSITIVE))
        return map_children(part, limited)

    return map_children(keyword, limited) if keyword.name == "suspend" else None


def _scan_cleavable(tokens: Sequence[str], at: int) -> Iterator[tuple[Effect, int]]:
    """Instructions with words in square brackets, which aren't there if the cleave cost was paid (702.148a)."""
    if at or "[" not in tokens:
        return
    text = " ".join(tokens)
    whole, cleaved = (oracle.parse("effects", Tokens(re.sub(gone, " ", text))) for gone in (r"[][]", r"\[[^]]*\]"))
    for long, short in product(whole, cleaved):
        if (long.penalty, short.penalty) == (whole[0].penalty, cleaved[0].penalty):
            yield If(was_paid("cleave"), short.value, long.value), len(tokens)


oracle.scanner("effects", str.isalpha, _scan_cleavable)


@oracle.rule("events", "<some> mutates")
def _mutates(some: Filter) -> tuple[EventPattern, ...]:
    return (EventPattern(Kind.ACTION, some, label="mutate"),)


oracle.phrases("amount", {"the number of times ~ has mutated": TimesMutated(THIS)})


@oracle.rule("line", "~ escapes with <counters> on it .")
def _escapes_with(counters: tuple[Counters, ...]) -> Parts:
    return (as_this_enters(EntersWith(counters), was_paid("escape")),)


@oracle.rule("static", "~ enters with <usual:arrival_counters> . it escapes with <counters> on it instead .")
def _escapes_with_instead(usual: tuple[Counters, ...], counters: tuple[Counters, ...]) -> Parts:
    return (as_this_enters(EntersWith(usual), Negated(was_paid("escape"))), *_escapes_with(counters))
