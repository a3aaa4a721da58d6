"""The Ring tempts you (701.54)."""

from functools import cache

from rules_core.model.abilities import Keyword
from rules_core.model.actions import RING_BEARER, TemptedByRing
from rules_core.model.filters import HasStatus, all_of
from rules_core.model.node import Effect
from rules_core.model.selectors import Each
from rules_core.oracle.effects.tokens import abilities_of
from rules_core.oracle.keywords.building import YOUR_CREATURE
from rules_core.oracle.syntax import oracle

_LEVELS = (
    ("Your Ring-bearer is legendary.", "Your Ring-bearer can't be blocked by creatures with greater power."),
    ("Whenever your Ring-bearer attacks, draw a card, then discard a card.",),
    (
        "Whenever a creature blocks your Ring-bearer, at end of combat, that creature's controller sacrifices that creature.",
    ),
    ("Whenever your Ring-bearer deals combat damage to a player, each opponent loses 3 life.",),
)

oracle.phrases("object", {"your ring-bearer": Each(all_of(YOUR_CREATURE, HasStatus(RING_BEARER)))})


@oracle.rule("core", "the ring tempts you")
@cache
def _tempts() -> Effect:
    return TemptedByRing(tuple(Keyword("the ring", abilities_of(*lines)) for lines in _LEVELS))
