"""Deeds of casting, activating, targeting and making mana."""

from rules_core.model.conditions import During
from rules_core.model.events import Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    InZone,
    IsA,
    IsOpponent,
    Not,
    OwnedBy,
    all_of,
    any_of,
)
from rules_core.model.node import Filter
from rules_core.model.selectors import YOU
from rules_core.model.terms import Zone
from rules_core.model.triggers import Expends
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns, deed, either, verb, verbs, zones_named
from rules_core.oracle.triggers.zone_changes import ANYWHERE, Place, nth_each_turn

_FOR_MANA = frozenset({"tapped for mana"})


@verb("{cast} <party> [from <event_place>]")
def _casts(party: Party, event_place: Place = ANYWHERE) -> Deed | None:
    if party.least or zones_named(party.filter) - {Zone.STACK}:
        return None
    return deed("player", Kind.CAST, subject=event_place.holding(party.filter), origin=event_place.zones)


@verb("{cast} (your | their) <nth> <noun> (each turn | in a turn)")
def _casts_nth(nth: int, noun: Filter) -> Deed | None:
    casts = _casts(Party(noun))
    return casts and nth_each_turn(casts, nth)


@verb("{cast} (your | their) <nth> <noun> during each (opponent 's turn | yours=(of your turns))", past=False)
def _casts_nth_during(nth: int, noun: Filter, yours: str = "") -> Deed | None:
    casts = _casts_nth(nth, noun)
    return casts and casts.where(During(Among(YOU) if yours else IsOpponent()))


@verb("{copy} <some>")
def _copies(some: Filter) -> Deed:
    return deed("player", Kind.COPY_SPELL, subject=some)


@verb("{cast} or {copy} <some>")
def _casts_or_copies(some: Filter) -> Deed | None:
    casts = _casts(Party(some))
    return casts and either(casts, deed("player", Kind.COPY_SPELL, subject=some))


@verb("{play} a land [from <event_place>]")
def _plays_a_land(event_place: Place = ANYWHERE) -> Deed:
    owned = None if event_place.owner == ANYTHING else event_place.holding()
    return deed("player", Kind.PLAY_LAND, subject=owned, origin=event_place.zones)


@verb("{play} a card [from <event_place>]")
def _plays_a_card(event_place: Place = ANYWHERE) -> Deed:
    card = {"subject": event_place.holding(IsA("card")), "origin": event_place.zones}
    return either(deed("player", Kind.PLAY_LAND, **card), deed("player", Kind.CAST, **card))


verbs({"{be} cast": deed("subject", Kind.CAST), "{be} tapped for mana": deed("source", Kind.ADD_MANA, tags=_FOR_MANA)})


@verb("{tap} <party> for mana")
def _taps_for_mana(party: Party) -> Deed:
    return deed("player", Kind.ADD_MANA, source=party.filter, tags=_FOR_MANA)


@verb(
    "{activate} (a | an) [sort=(loyalty | exhaust | boast | ninjutsu | power-up | equip | mana)] ability"
    " [of <some>] [no_mana=(that isn't a mana ability)]"
)
def _activates(sort: str = "", some: Filter | None = None, no_mana: str = "") -> Deed:
    tags, without = frozenset([sort] if sort else []), frozenset(["mana"] if no_mana else [])
    return deed("player", Kind.ACTIVATE, subject=some, tags=tags, without_tags=without)


_SPELL = IsA("spell")
oracle.phrases(
    "aimer_kind",
    {
        "a spell or ability": ANYTHING,
        "an ability": Not(_SPELL),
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


_IN_PLAY = any_of(InZone(Zone.BATTLEFIELD), InZone(Zone.STACK))
_VICTIMS = any_of(
    IsOpponent(), all_of(_IN_PLAY, ControlledBy(IsOpponent())), all_of(InZone(Zone.GRAVEYARD), OwnedBy(IsOpponent()))
)


@oracle.rule("event", "you commit a crime")
@oracle.rule("past_event", "you ['ve | have] committed a crime")
def _you_commit_a_crime() -> Patterns:
    """700.13."""
    return deed("player", Kind.TARGET, subject=_VICTIMS, once_per=("source",)).by(Among(YOU))


@verb("{expend} <numeral>")
def _expends(numeral: str) -> Deed:
    return deed("player", Kind.CAST, condition=Expends(int(numeral)))
