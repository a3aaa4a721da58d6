"""Replacing a keyword action before it starts (614.1a)."""

from rules_core.model.abilities import Ability, Static
from rules_core.model.actions import about_to
from rules_core.model.continuous import Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.modifications import Instead
from rules_core.model.node import Effect, Filter
from rules_core.oracle.syntax import oracle


@oracle.rule(
    "line",
    "if <subject:some> would verb=(explore | connive) , <alternative> .",
    "if <player:some> would verb=(proliferate | scry a number of cards) , <alternative> .",
)
def _replaced(
    verb: str, alternative: Effect, subject: Filter | None = None, player: Filter | None = None
) -> tuple[Ability, ...]:
    pattern = EventPattern(Kind.ACTION, subject, player, label=about_to(verb.split()[0]))
    return (Static(Replace(pattern, Instead(alternative))),)
