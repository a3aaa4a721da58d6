"""The Ring tempts you (701.54)."""

from dataclasses import replace
from functools import cache

from rules_core.model.abilities import Keyword, Static
from rules_core.model.actions import RING_BEARER, TemptedByRing
from rules_core.model.amounts import Stat
from rules_core.model.conditions import Compare
from rules_core.model.continuous import Forbid
from rules_core.model.effects import Sacrifice
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasStatus, all_of
from rules_core.model.flow import By, Let
from rules_core.model.node import Effect
from rules_core.model.selectors import ControllerOf, Each, Ref
from rules_core.model.terms import Step
from rules_core.oracle.effects.tokens import abilities_of
from rules_core.oracle.keywords.building import THE_SOURCE, THE_SUBJECT, YOUR_CREATURE, at_next, when
from rules_core.oracle.syntax import oracle

_BEARER = all_of(YOUR_CREATURE, HasStatus(RING_BEARER))
_BLOCKER = Ref("blocker")
_IS_BLOCKED = EventPattern(Kind.BLOCK, source=_BEARER)

oracle.phrases("object", {"your ring-bearer": Each(_BEARER)})


@oracle.rule("core", "the ring tempts you")
@cache
def _tempts() -> Effect:
    stronger = Compare(Stat("power", THE_SUBJECT), ">", Stat("power", THE_SOURCE))
    doomed = at_next(Step.END_COMBAT, By(ControllerOf(_BLOCKER), Sacrifice(_BLOCKER)))
    levels = (
        (*abilities_of("Your Ring-bearer is legendary."), Static(Forbid(replace(_IS_BLOCKED, condition=stronger)))),
        abilities_of("Whenever your Ring-bearer attacks, draw a card, then discard a card."),
        (when(_IS_BLOCKED, Let(_BLOCKER.name, THE_SUBJECT, doomed)),),
        abilities_of("Whenever your Ring-bearer deals combat damage to a player, each opponent loses 3 life."),
    )
    return TemptedByRing(tuple(Keyword("the ring", abilities) for abilities in levels))
