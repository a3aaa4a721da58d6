"""Keywords that work from a hand or a graveyard."""

from dataclasses import replace

from rules_core.model.abilities import Activated, Keyword, Static
from rules_core.model.amounts import Stat
from rules_core.model.casting import RESOLVED
from rules_core.model.changes import AddTypes, RemoveManaCost, SetColors, SetStats
from rules_core.model.conditions import Did
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Replace, Require
from rules_core.model.costs import Do
from rules_core.model.effects import CreateTokens, Discard, Draw, Mill, Move, Reveal, Sacrifice
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasStatus, HasType, IsOpponent, Measures, OwnedBy, all_of
from rules_core.model.flow import ForEach, If, May, Noting, Pay, in_order
from rules_core.model.keywords import AttackInPlaceOf, CanMill, Haunt, Haunted
from rules_core.model.library import Search, Shuffle
from rules_core.model.modifications import GoesTo, Instead
from rules_core.model.node import Change, Count, Effect, Filter
from rules_core.model.selectors import ACTOR, CANDIDATE, THIS, Chosen, Each, Ref, Target
from rules_core.model.terms import EVERYWHERE, ON_BATTLEFIELD, ON_STACK, Step, Zone
from rules_core.oracle.keywords.building import (
    CREATURE,
    DIES,
    IN_GRAVEYARD,
    IN_HAND,
    IS_YOU,
    SELF,
    YOUR_CREATURE,
    Costs,
    Parts,
    as_sorcery,
    at_next,
    defines,
    grant,
    keyword,
    plain,
    put_counters,
    when,
)
from rules_core.oracle.keywords.entering import HASTE
from rules_core.oracle.syntax import Tokens, oracle

_DISCARD_THIS = Do(Discard(THIS))
_EXILE_THIS = Do(Move(THIS, Zone.EXILE))
_A_CREATURE = Target(CREATURE, slot=0)
_SAME_MANA_VALUE = Measures(Stat("mana value", CANDIDATE), "==", Stat("mana value", THIS))


def fetch(wanted: Filter, to: Zone = Zone.HAND) -> Effect:
    found = Ref("found")
    search = Noting(Search(ACTOR, (Zone.LIBRARY,), Chosen(wanted)), found.name)
    return in_order(search, *([Reveal(found)] if to is Zone.HAND else []), Move(found, to), Shuffle())


@defines("cycling", "702.29a", "<price>")
def _cycling(price: Costs) -> Parts:
    return (Activated((*price, _DISCARD_THIS), Draw(1), zones=IN_HAND),)


def _cycled_type(token: str) -> str | None:
    if not token.endswith("cycling"):
        return None
    readings = oracle.parse("type_word", Tokens(token.removesuffix("cycling").capitalize()))
    return readings[0].value if readings else None


oracle.token("typecycling", _cycled_type)


@oracle.rule("keyword", "[<type_word>] <typecycling> <price>")
def _typecycling(typecycling: str, price: Costs, type_word: str = "") -> Keyword:
    wanted = all_of(*(HasType(name) for name in (type_word, typecycling) if name))
    cycling = keyword("cycling", "702.29e", Activated((*price, _DISCARD_THIS), fetch(wanted), zones=IN_HAND))
    text = f"{type_word} {typecycling}cycling".strip()
    return replace(cycling, parts=tuple(replace(part, text=text) for part in cycling.parts))


@oracle.rule("keyword", "[commander=(commander)] ninjutsu <price>")
def _ninjutsu(price: Costs, commander: str = "") -> Keyword:
    bounce = Do(Noting(Move(Chosen(all_of(YOUR_CREATURE, HasStatus("unblocked"))), Zone.HAND), "returned"))
    zones = (Zone.HAND, Zone.COMMAND) if commander else IN_HAND
    return keyword("ninjutsu", "702.49a", Activated((*price, bounce), AttackInPlaceOf(Ref("returned")), zones=zones))


@defines("dredge", "702.52a", "<number>")
def _dredge(number: Count) -> Parts:
    draws = EventPattern(Kind.DRAW, player=IS_YOU, condition=CanMill(number))
    dredge = Instead(in_order(Mill(number), Move(THIS, Zone.HAND)))
    return (Static(Replace(draws, dredge, optional=True), zones=IN_GRAVEYARD),)


@defines("transmute", "702.53a", "<price>")
def _transmute(price: Costs) -> Parts:
    return (as_sorcery((*price, _DISCARD_THIS), fetch(_SAME_MANA_VALUE), IN_HAND),)


@defines("recover", "702.59a", "<price>")
def _recover(price: Costs) -> Parts:
    outcome = If(Did("paid"), Move(THIS, Zone.HAND), Move(THIS, Zone.EXILE))
    dies = replace(DIES, subject=all_of(CREATURE, OwnedBy(IS_YOU)))
    return (replace(when(dies, in_order(Noting(May(Pay(price)), "paid"), outcome)), zones=IN_GRAVEYARD),)


@defines("transfigure", "702.71a", "<price>")
def _transfigure(price: Costs) -> Parts:
    search = fetch(all_of(HasType("Creature"), _SAME_MANA_VALUE), Zone.BATTLEFIELD)
    return (as_sorcery((*price, Do(Sacrifice(THIS))), search),)


@defines("reinforce", "702.77a", "<number> <price>")
def _reinforce(number: Count, price: Costs) -> Parts:
    return (Activated((*price, _DISCARD_THIS), put_counters(number, _A_CREATURE), zones=IN_HAND),)


@defines("unearth", "702.84a", "<price>")
def _unearth(price: Costs) -> Parts:
    it = Ref("unearthed")
    elsewhere = tuple(zone for zone in EVERYWHERE if zone is not Zone.EXILE)
    leaves = EventPattern(Kind.MOVE, subject=Among(it), origin=ON_BATTLEFIELD, destination=elsewhere)
    afterwards = in_order(
        grant(it, HASTE),
        at_next(Step.END, Move(it, Zone.EXILE)),
        Establish(Replace(leaves, GoesTo(Zone.EXILE)), INDEFINITELY),
    )
    unearth = in_order(Noting(Move(THIS, Zone.BATTLEFIELD), it.name), If(Did(it.name), afterwards))
    return (as_sorcery(price, unearth, IN_GRAVEYARD),)


@defines("scavenge", "702.97a", "<price>")
def _scavenge(price: Costs) -> Parts:
    return (as_sorcery((*price, _EXILE_THIS), put_counters(Stat("power", THIS), _A_CREATURE), IN_GRAVEYARD),)


def _zombie_copy(price: Costs, color: str, *more: Change) -> Parts:
    exceptions = (SetColors(frozenset(color)), RemoveManaCost(), AddTypes(("Zombie",)), *more)
    return (as_sorcery((*price, _EXILE_THIS), CreateTokens(1, THIS, exceptions=exceptions), IN_GRAVEYARD),)


defines("embalm", "702.128a", "<price>")(lambda price: _zombie_copy(price, "W"))
defines("eternalize", "702.129a", "<price>")(lambda price: _zombie_copy(price, "B", SetStats(4, 4)))


@defines("encore", "702.141a", "<price>")
def _encore(price: Costs) -> Parts:
    token, opponent = Ref("token"), Ref("opponent")
    must_attack = Establish(
        Require(EventPattern(Kind.ATTACK, subject=Among(token), source=Among(opponent))), END_OF_TURN
    )
    one = in_order(Noting(CreateTokens(1, THIS), token.name), must_attack, grant(token, HASTE))
    every = Noting(ForEach(Each(IsOpponent()), opponent.name, one), "tokens")
    encore = in_order(every, at_next(Step.END, Sacrifice(Ref("tokens"))))
    return (as_sorcery((*price, _EXILE_THIS), encore, IN_GRAVEYARD),)


_RESOLVES = EventPattern(Kind.MOVE, SELF, origin=ON_STACK, destination=IN_GRAVEYARD, tags=frozenset({RESOLVED}))
_HAUNTS = Haunt(_A_CREATURE)
plain(
    "haunt",
    "702.55a",
    when(DIES, _HAUNTS),
    replace(when(_RESOLVES, _HAUNTS), zones=IN_GRAVEYARD),
)
oracle.phrases("some", {"the creature (it | ~) haunts": Among(Haunted())})
