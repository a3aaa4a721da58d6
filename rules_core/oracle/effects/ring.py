"""The Ring tempts you (701.54)."""

from functools import cache

from rules_core.model.abilities import Keyword
from rules_core.model.actions import RING_BEARER, TemptedByRing
from rules_core.model.effects import Sacrifice
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasStatus, all_of
from rules_core.model.flow import By, Let
from rules_core.model.node import Effect
from rules_core.model.selectors import ControllerOf, Each, Ref
from rules_core.model.terms import Step
from rules_core.oracle.effects.tokens import abilities_of
from rules_core.oracle.keywords.building import THE_SUBJECT, YOUR_CREATURE, at_next, when
from rules_core.oracle.syntax import oracle

_LEVELS = (
    (
        "Your Ring-bearer is legendary.",
        "Creatures with power greater than your Ring-bearer's power can't block your Ring-bearer.",
    ),
    ("Whenever your Ring-bearer attacks, draw a card, then discard a card.",),
    (),
    ("Whenever your Ring-bearer deals combat damage to a player, each opponent loses 3 life.",),
)

_BEARER = all_of(YOUR_CREATURE, HasStatus(RING_BEARER))
_BLOCKER_IS_DOOMED = when(
    EventPattern(Kind.BLOCK, source=_BEARER),
    Let("blocker", THE_SUBJECT, at_next(Step.END_COMBAT, By(ControllerOf(Ref("blocker")), Sacrifice(Ref("blocker"))))),
)

oracle.phrases("object", {"your ring-bearer": Each(_BEARER)})


@oracle.rule("core", "the ring tempts you")
@cache
def _tempts() -> Effect:
    return TemptedByRing(tuple(Keyword("the ring", abilities_of(*lines) or (_BLOCKER_IS_DOOMED,)) for lines in _LEVELS))
