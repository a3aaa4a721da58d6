"""Optional costs to attack (508.1g): exert (701.43) and enlist (702.154)."""

from dataclasses import replace

from rules_core.model.abilities import Static, Triggered
from rules_core.model.amounts import Stat, ThisTurn
from rules_core.model.conditions import Compare, Did, During
from rules_core.model.continuous import Establish, Forbid, UntilNextTurn
from rules_core.model.effects import Tap
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasStatus, Not, all_of
from rules_core.model.flow import If, May, Noting, in_order
from rules_core.model.keywords import Announce, AsItAttacks, CouldHaveAttacked
from rules_core.model.node import Effect, Filter
from rules_core.model.selectors import THIS, YOU, Chosen, Ref
from rules_core.model.triggers import Reflexive
from rules_core.oracle.keywords.building import IS_YOU, SELF, YOUR_CREATURE, Parts, plain, pump
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, deed, verb

_UNTAPS = EventPattern(Kind.UNTAP, subject=SELF, tags=frozenset({"untap step"}), condition=During(IS_YOU))
_EXERT = in_order(Establish(Forbid(_UNTAPS), UntilNextTurn(YOU, through=True)), Announce("exert"))
oracle.phrases("action", {"exert+s ~": _EXERT})


def _offer(cost: Effect, reward: Effect | None) -> Static:
    if reward is None:
        return Static(AsItAttacks(May(cost)))
    rewarded = If(Did("paid"), Reflexive(Triggered((), None, reward)))
    return Static(AsItAttacks(in_order(Noting(May(cost), "paid"), rewarded)))


@oracle.rule("static", "you may exert ~ as (it | he | she) attacks . [when you do , <effects>]")
def _may_exert(effects: Effect | None = None) -> Parts:
    return (_offer(_EXERT, effects),)


@oracle.rule("static", "if ~ hasn't been exerted this turn , you may exert it as it attacks . when you do , <effects>")
def _may_exert_once(effects: Effect) -> Parts:
    fresh = Compare(ThisTurn(EventPattern(Kind.ACTION, SELF, label="exert")), "==", 0)
    return (replace(_offer(_EXERT, effects), condition=fresh),)


@verb("{exert} <some>")
def _exerts(some: Filter) -> Deed:
    return deed("player", Kind.ACTION, subject=some, label="exert")


_RESERVE = all_of(YOUR_CREATURE, Not(HasStatus("tapped")), Not(HasStatus("attacking")), CouldHaveAttacked())
plain("enlist", "702.154a", _offer(Tap(Chosen(_RESERVE)), pump(THIS, Stat("power", Ref("paid")), 0)))
