"""Keywords that come with a special action (116.2): morph, disguise, suspend, foretell and plot."""

from rules_core.model.abilities import Ability, Triggered
from rules_core.model.actions import KeywordAction
from rules_core.model.casting import AlternativeCost, CouldBeCast, GainInExile, MayPlay, PlayNow, SpecialAction, TurnUp
from rules_core.model.changes import Grant
from rules_core.model.conditions import During, Is
from rules_core.model.continuous import INDEFINITELY, Establish, Modify
from rules_core.model.effects import Counters, Move, RemoveCounters, TurnOver
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasType
from rules_core.model.flow import If, May, in_order
from rules_core.model.mana import ManaCost
from rules_core.model.node import Count, Effect, Selector
from rules_core.model.selectors import SUBJECT, THIS, OwnerOf
from rules_core.model.terms import Zone
from rules_core.oracle.casting.alternative_keywords import Parts
from rules_core.oracle.casting.cost_changes import own
from rules_core.oracle.casting.costs import Costs
from rules_core.oracle.keywords import building
from rules_core.oracle.keywords.building import IN_HAND, IS_YOU, SELF, YOUR_UPKEEP, counters_here, defines
from rules_core.oracle.keywords.entering import HASTE
from rules_core.oracle.syntax import Tokens, oracle

_IN_EXILE = (Zone.EXILE,)
_TURN_UP = TurnOver(THIS, "face up")


def _face_down(label: str, price: Costs, rule: str, effect: Effect = _TURN_UP, *abilities: Ability) -> Parts:
    casting = AlternativeCost(label, (ManaCost(3),), form="face down", abilities=abilities)
    return (own(casting), TurnUp(price, effect, rule=rule))


@defines("morph", "702.37a", "<price>")
def _morph(price: Costs) -> Parts:
    return _face_down("morph", price, "702.37e")


@defines("megamorph", "702.37b", "<price>")
def _megamorph(price: Costs) -> Parts:
    return _face_down("megamorph", price, "702.37e", in_order(building.put_counters(), _TURN_UP))


@defines("disguise", "702.168a", "<price>")
def _disguise(price: Costs) -> Parts:
    ward = oracle.parse("keyword", Tokens("ward {2}"))[0].value
    return _face_down("disguise", price, "702.168d", _TURN_UP, ward)


@defines("suspend", "702.62a", "<number> — <price:costs>")
def _suspend(number: Count, price: Costs) -> Parts:
    exile = Move(THIS, Zone.EXILE, counters=(Counters("time", number),))
    return (SpecialAction(price, exile, CouldBeCast(), zones=IN_HAND), *_suspended())


def _suspended() -> Parts:
    hasty = If(Is(THIS, HasType("Creature")), Establish(Modify(THIS, (Grant((HASTE,)),)), INDEFINITELY))
    last_removed = EventPattern(Kind.REMOVE_COUNTERS, SELF, label="time", condition=counters_here("time", "==", 0))
    countdown = RemoveCounters((Counters("time"),), THIS)
    return (
        Triggered((YOUR_UPKEEP,), counters_here("time", ">=", 1), countdown, zones=_IN_EXILE),
        Triggered(
            (last_removed,), None, May(PlayNow(MayPlay(THIS, lands=True, instead=(), then=hasty))), zones=_IN_EXILE
        ),
    )


@defines("foretell", "702.143a", "<price>")
def _foretell(price: Costs) -> Parts:
    later = Establish(MayPlay(THIS, instead=price, label="foretell", later=True), INDEFINITELY)
    effect = KeywordAction("foretell", in_order(Move(THIS, Zone.EXILE), later))
    return (SpecialAction((ManaCost(2),), effect, During(IS_YOU), zones=IN_HAND),)


def _plotted(card: Selector) -> Effect:
    terms = MayPlay(card, instead=(), player=OwnerOf(card), label="plot", later=True, sorcery_timing=True)
    return Establish(terms, INDEFINITELY)


@defines("plot", "702.170a", "<price>")
def _plot(price: Costs) -> Parts:
    return (SpecialAction(price, in_order(Move(THIS, Zone.EXILE), _plotted(THIS)), sorcery_speed=True, zones=IN_HAND),)


oracle.phrases("predicate", {"become+s plotted": _plotted(SUBJECT)})


@oracle.rule("core", "<objects> gain+s suspend", penalty=-3)
def _gains_suspend(objects: Selector) -> Effect:
    return GainInExile(objects, building.keyword("suspend", "702.62a", *_suspended()))
