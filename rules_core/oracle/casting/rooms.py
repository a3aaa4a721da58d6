"""Unlocking the doors of Rooms (709.5)."""

from rules_core.model.casting import IsThisDoor, Unlock
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Effect, Selector
from rules_core.oracle.keywords.building import IS_YOU, SELF
from rules_core.oracle.syntax import oracle

oracle.phrases(
    "events",
    {
        "you unlock (this door | ~)": (
            EventPattern(Kind.ACTION, SELF, IS_YOU, label="unlock", condition=IsThisDoor()),
        ),
        "you fully unlock a room": (
            EventPattern(Kind.ACTION, player=IS_YOU, label="unlock", tags=frozenset({"fully"})),
        ),
    },
)


@oracle.rule("action", "unlock a locked door of <objects>")
def _unlock(objects: Selector) -> Effect:
    return Unlock(objects)
