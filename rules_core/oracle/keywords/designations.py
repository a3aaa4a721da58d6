"""Keywords that give a designation: day and night, speed, the city's blessing and soulbond's pairs."""

from dataclasses import replace

from rules_core.model.abilities import SpellAbility, Static
from rules_core.model.actions import Designate
from rules_core.model.amounts import NumberOf
from rules_core.model.conditions import And, Compare, Is, Negated
from rules_core.model.continuous import Forbid
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, HasStatus, HasType, Not, all_of, any_of
from rules_core.model.flow import If, May
from rules_core.model.keywords import (
    DAY_AND_NIGHT,
    AsSoonAs,
    EntersTransformed,
    ItBecomes,
    ItIs,
    Pair,
    PairedWith,
    Speed,
    SpeedUp,
)
from rules_core.model.modifications import AsItEnters, as_this_enters
from rules_core.model.node import Condition, Filter
from rules_core.model.selectors import SUBJECT, THIS, YOU, Both, Chosen, Each
from rules_core.model.terms import ON_STACK
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.keywords.building import (
    ANOTHER,
    ENTERS,
    PERMANENT,
    SELF,
    THE_SUBJECT,
    YOUR_CREATURE,
    YOURS,
    Parts,
    plain,
    when,
)
from rules_core.oracle.statics.qualities import Qualities, standing
from rules_core.oracle.syntax import oracle

_BOUND = Static(Forbid(EventPattern(Kind.TURN, SELF, label="transform", without_tags=frozenset({DAY_AND_NIGHT}))))
plain("daybound", "702.145b", as_this_enters(EntersTransformed(), ItIs("night")), _BOUND)
plain("nightbound", "702.145e", _BOUND)
oracle.phrases("clause", {f"it becomes {time}": ItBecomes(time) for time in ("day", "night")})
oracle.phrases(
    "static",
    {
        "if it 's neither day nor night , it becomes day as ~ enters [the battlefield] .": (
            as_this_enters(AsItEnters(ItBecomes("day")), ItIs("")),
        )
    },
)
oracle.phrases(
    "event", {"day becomes night or night becomes day": (EventPattern(Kind.ACTION, label="day and night change"),)}
)

plain("start your engines!", "702.179a", Static(AsSoonAs(SpeedUp(), state_based=True), Compare(Speed(), "==", 0)))
oracle.phrases("amount", {"your speed": Speed()})

_BLESSING, _STORY = "blessed by the city", "part of an enduring story"


def _earns(designation: str, permanents: Filter, count: int) -> Condition:
    enough = Compare(NumberOf(Each(all_of(permanents, PERMANENT, YOURS))), ">=", count)
    return And((Negated(Is(YOU, HasStatus(designation))), enough))


_ASCENDS = _earns(_BLESSING, ANYTHING, 10)
plain(
    "ascend",
    "702.131",
    SpellAbility(If(_ASCENDS, Designate(YOU, _BLESSING)), zones=ON_STACK),
    Static(AsSoonAs(Designate(YOU, _BLESSING)), _ASCENDS),
)
_HISTORIC = any_of(HasType("Artifact"), HasType("Saga"), HasType("Legendary"))
plain("storied", "702.195a", Static(AsSoonAs(Designate(YOU, _STORY)), _earns(_STORY, _HISTORIC, 3)))

_UNPAIRED = all_of(YOUR_CREATURE, Not(HasStatus("paired")))
_FREE = Is(THIS, _UNPAIRED)
_OTHERS = all_of(_UNPAIRED, ANOTHER)
plain(
    "soulbond",
    "702.95a",
    when(ENTERS, May(Pair(Chosen(_OTHERS))), And((_FREE, Compare(NumberOf(Each(_OTHERS)), ">=", 1)))),
    when(replace(ENTERS, subject=_OTHERS), May(Pair(THE_SUBJECT)), _FREE),
)

oracle.phrases(
    "condition",
    {
        "it 's day": ItIs("day"),
        "it 's night": ItIs("night"),
        "it 's neither day nor night": ItIs(""),
        "you have max speed": Compare(Speed(), "==", 4),
        "you don't have max speed": Compare(Speed(), "<", 4),
        "you have the city 's blessing": Is(YOU, HasStatus(_BLESSING)),
        "you have an enduring story": Is(YOU, HasStatus(_STORY)),
    },
)


@oracle.rule(
    "static",
    "as long as ~ is paired with another creature , (both creatures | each of those creatures) <quality_series> [.]",
)
def _while_paired(quality_series: Qualities) -> Parts | None:
    pair = Both((THIS, PairedWith()))
    statics = standing(quality_series) or ()
    paired = Is(THIS, HasStatus("paired"))
    shared = [replace(replacing(each, SUBJECT, pair), condition=paired) for each in statics if each.condition is None]
    return tuple(shared) if shared and len(shared) == len(statics) else None
