"""Permission to activate abilities at other times, more often, or for free."""

from dataclasses import replace

from rules_core.model.casting import FreeToActivate, MoreLoyaltyUses
from rules_core.model.conditions import And, During
from rules_core.model.continuous import END_OF_TURN, Waive
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among
from rules_core.model.node import Filter, Selector
from rules_core.model.triggers import Nth
from rules_core.oracle.keywords.building import IS_YOU
from rules_core.oracle.statics.qualities import Quality
from rules_core.oracle.syntax import oracle

_INSTANT_SPEED = "[on any player 's turn] any time you could cast an instant"


@oracle.rule("decree", f"you may activate sort=(equip | loyalty) abilities [of <some>] {_INSTANT_SPEED}")
def _at_instant_speed(sort: str, some: Filter | None = None) -> Quality:
    return Quality((Waive(EventPattern(Kind.ACTIVATE, some, IS_YOU, tags=frozenset({sort})), "timing"),))


@oracle.rule("decree", f"you may activate <things:possessor> loyalty abilities {_INSTANT_SPEED}")
def _its_at_instant_speed(things: Selector) -> Quality:
    return _at_instant_speed("loyalty", Among(things))


@oracle.rule(
    "decree",
    "you may activate [the] loyalty abilities of <some> twice (each turn | brief=(this turn)) rather than only once",
)
def _twice(some: Filter, brief: str = "") -> Quality:
    return Quality((MoreLoyaltyUses(some),), END_OF_TURN if brief else None)


@oracle.rule(
    "decree",
    "for each <noun> , you may activate one of its loyalty abilities once this turn as though none of its loyalty"
    " abilities have been activated this turn",
)
def _once_more(noun: Filter) -> Quality:
    return Quality((MoreLoyaltyUses(noun, added=True),), END_OF_TURN)


@oracle.rule("decree", "you may pay {0} rather than pay sort=(cycling) costs")
def _for_free(sort: str) -> Quality:
    return Quality((FreeToActivate(EventPattern(Kind.ACTIVATE, player=IS_YOU, tags=frozenset({sort}))),))


@oracle.rule(
    "decree",
    "you may pay {0} rather than pay the sort=(equip | cycling) cost of the first (equip ability you activate | card"
    " you cycle) (each turn | yours=(during each of your turns))",
)
def _first_for_free(sort: str, yours: str = "") -> Quality:
    activating = EventPattern(Kind.ACTIVATE, player=IS_YOU, tags=frozenset({sort}))
    first = Nth(activating, 1)
    return Quality((FreeToActivate(replace(activating, condition=And((first, During(IS_YOU))) if yours else first)),))
