"""Deeds of casting, activating, targeting and making mana."""

from dataclasses import replace
from functools import reduce

from rules_core.model.conditions import Is, Or
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    AnyOf,
    ControlledBy,
    CostIncludes,
    HasType,
    InZone,
    IsA,
    IsOpponent,
    IsPlayer,
    Not,
    OwnedBy,
    Related,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.node import Condition, Filter, Selector
from rules_core.model.selectors import YOU, EventRole, TargetsOf
from rules_core.model.terms import Zone
from rules_core.model.triggers import EventIs, Expends, Nth, PaidWithManaFrom, PartOf
from rules_core.model.type_words import card_type_of
from rules_core.oracle.nouns.heads import anywhere
from rules_core.oracle.nouns.qualifiers import among
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import (
    Deed,
    Party,
    Patterns,
    deed,
    either,
    verb,
    verbs,
    with_condition,
    zones_named,
)
from rules_core.oracle.triggers.zone_changes import ANYWHERE, Place, nth_each_turn

_FOR_MANA = frozenset({"tapped for mana"})


@verb("{cast} <party> [from <event_place>]")
def _casts(party: Party, event_place: Place = ANYWHERE) -> Deed | None:
    options = party.filter.parts if isinstance(party.filter, AnyOf) else (party.filter,)
    if party.least or any(zones_named(option) - {Zone.STACK} for option in options):
        return None
    return deed("player", Kind.CAST, subject=event_place.holding(party.filter), origin=event_place.zones)


@verb("{cast} (your | their) <nth> <noun> [from <event_place>] <each_turn>", past=False)
def _casts_nth(nth: int, noun: Filter, each_turn: tuple[Condition, ...], event_place: Place = ANYWHERE) -> Deed | None:
    casts = _casts(Party(noun), event_place)
    return casts and reduce(Deed.where, each_turn, nth_each_turn(casts, nth))


@verb("{cast} <some> other than (your first | the first) <noun> [they cast | that player casts] each turn", past=False)
def _casts_a_later_one(some: Filter, noun: Filter) -> Deed | None:
    casts = _casts(Party(noun))
    return nth_each_turn(casts, 2, or_later=True) if casts and some == noun else None


@oracle.rule("event", "the <nth> <noun> of a turn is cast")
def _nth_of_a_turn(nth: int, noun: Filter) -> Patterns:
    cast = EventPattern(Kind.CAST, subject=noun)
    return (replace(cast, condition=Nth(cast, nth, None)),)


@verb("{cast} <party> using mana produced by <some>", past=False)
def _casts_using(party: Party, some: Filter) -> Deed | None:
    casts = _casts(party)
    return casts and casts.where(PaidWithManaFrom(some))


@verb("{copy} <some>")
def _copies(some: Filter) -> Deed:
    return deed("player", Kind.COPY_SPELL, subject=some)


@verb("{cast} or {copy} <some>")
def _casts_or_copies(some: Filter) -> Deed | None:
    casts = _casts(Party(some))
    return casts and either(casts, deed("player", Kind.COPY_SPELL, subject=some))


@verb("{play} <some> [from <event_place>]")
def _plays_a_land(some: Filter, event_place: Place = ANYWHERE) -> Deed | None:
    types = [part.name for part in conjuncts(some) if isinstance(part, HasType)]
    if not any(name == "Land" or card_type_of(name) == "Land" for name in types):
        return None
    land = event_place.holding(anywhere(some))
    return deed("player", Kind.PLAY_LAND, subject=None if land == HasType("Land") else land, origin=event_place.zones)


@verb("{play} a card [from <event_place>]")
def _plays_a_card(event_place: Place = ANYWHERE) -> Deed:
    card = {"subject": event_place.holding(IsA("card")), "origin": event_place.zones}
    return either(deed("player", Kind.PLAY_LAND, **card), deed("player", Kind.CAST, **card))


verbs({"{be} cast": deed("subject", Kind.CAST), "{be} tapped for mana": deed("source", Kind.ADD_MANA, tags=_FOR_MANA)})


@verb("{tap} <party> for mana")
def _taps_for_mana(party: Party) -> Deed:
    return deed("player", Kind.ADD_MANA, source=party.filter, tags=_FOR_MANA)


@verb("{tap} <party> for {C}")
def _taps_for_colorless(party: Party) -> Deed:
    return deed("player", Kind.ADD_MANA, source=party.filter, tags=_FOR_MANA | {"C"})


_SORTS = "loyalty | exhaust | boast | ninjutsu | power-up | equip | mana | outlast | cycling | crew"


@oracle.rule(
    "activation",
    f"(a | an) [sort=({_SORTS})] ability [of <some>]",
    f"<whose:possessor> [sort=({_SORTS})] ability",
)
def _an_ability(sort: str = "", some: Filter | None = None, whose: Selector | None = None) -> EventPattern:
    return EventPattern(Kind.ACTIVATE, subject=among(whose) if whose else some, tags=frozenset(filter(None, [sort])))


@oracle.rule("activation", "<activation> that isn't a mana ability")
def _not_for_mana(activation: EventPattern) -> EventPattern:
    return replace(activation, without_tags=activation.without_tags | {"mana"})


@oracle.rule("activation", "<activation> word=(with | without) symbol=({t} | {x}) in its activation cost")
def _by_its_cost(activation: EventPattern, word: str, symbol: str) -> EventPattern:
    if word == "with":
        return replace(activation, tags=activation.tags | {symbol.upper()})
    return replace(activation, without_tags=activation.without_tags | {symbol.upper()})


@oracle.rule("activation", "<activation> that targets [only=(only)] <some>")
def _by_its_targets(activation: EventPattern, some: Filter, only: str = "") -> EventPattern:
    return with_condition(activation, Is(EventRole("result"), Related("targeting only" if only else "targeting", some)))


oracle.phrases(
    "intervening",
    {", if it isn't a mana ability ,": (EventIs(EventPattern(Kind.ACTIVATE, without_tags=frozenset({"mana"}))),)},
)


@verb("{activate} <activation>")
def _activates(activation: EventPattern) -> Deed:
    return Deed((("player", activation),))


@oracle.rule("event", "<activation> is activated")
def _is_activated(activation: EventPattern) -> Patterns:
    return (activation,)


_SPELL = IsA("spell")
oracle.phrases(
    "aimer_kind",
    {
        "a spell or ability": ANYTHING,
        "an ability": Not(_SPELL),
        "a backup ability": PartOf("backup"),
        "an activated ability": IsA("activated ability"),
        "a spell or activated ability": any_of(_SPELL, IsA("activated ability")),
    },
)


@oracle.rule("aimer", "<aimer_kind> [who=(you control | an opponent controls)]")
def _aimer(aimer_kind: Filter, who: str = "") -> Filter:
    return all_of(aimer_kind, ControlledBy(Among(YOU) if who == "you control" else IsOpponent())) if who else aimer_kind


@oracle.rule("aimer", "<some>", penalty=2)
def _a_spell(some: Filter) -> Filter | None:
    return None if zones_named(some) - {Zone.STACK} else some


@verb("{become} the target of <aimer>")
def _is_targeted(aimer: Filter) -> Deed:
    return deed("subject", Kind.TARGET, source=aimer, once_per=("subject", "source"))


_FOE = all_of(IsPlayer(), Not(Among(EventRole("player"))))
_VICTIMS = any_of(
    _FOE,
    all_of(any_of(InZone(Zone.BATTLEFIELD), InZone(Zone.STACK)), ControlledBy(_FOE)),
    all_of(InZone(Zone.GRAVEYARD), OwnedBy(_FOE)),
)
verbs({"{commit} a crime": deed("player", Kind.TARGET, subject=_VICTIMS, once_per=("source",))})  # 700.13


@verb("{expend} <numeral>")
def _expends(numeral: str) -> Deed:
    return deed("player", Kind.CAST, condition=Expends(int(numeral)))


@oracle.rule("intervening", ", if that spell 's mana cost or that ability 's activation cost contains {x} ,")
def _has_x_in_its_cost() -> tuple[Condition, ...]:
    ways = EventPattern(Kind.CAST, CostIncludes("X")), EventPattern(Kind.ACTIVATE, tags=frozenset({"{X}"}))
    return (Or(tuple(map(EventIs, ways))),)


@oracle.rule("event", "<some> deals damage to that creature")
def _damages_its_target(some: Filter) -> Patterns | None:
    if not any(isinstance(part, Related) and part.relation == "targeting only" for part in conjuncts(some)):
        return None
    is_the_target = Is(EventRole("subject"), Among(TargetsOf(EventRole("source"))))
    return (EventPattern(Kind.DAMAGE, HasType("Creature"), source=some, condition=is_the_target),)
