"""Keywords that decide what can attack and block."""

from rules_core.model.abilities import Ability, Keyword, Static
from rules_core.model.amounts import NumberOf, Stat
from rules_core.model.conditions import Compare
from rules_core.model.continuous import Forbid
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    Among,
    ControlledBy,
    HasColor,
    HasKeyword,
    HasType,
    Measures,
    Not,
    Shares,
    all_of,
    any_of,
)
from rules_core.model.node import Filter
from rules_core.model.selectors import CANDIDATE, THIS, ControllerOf, Each
from rules_core.oracle.keywords.building import ATTACKS, PERMANENT, SELF, THE_SUBJECT, keyword, plain
from rules_core.oracle.syntax import oracle

# The rules of combat and of damage look for these by name.
_MARKERS = {
    "deathtouch": "702.2",
    "double strike": "702.4",
    "first strike": "702.7",
    "haste": "702.10",
    "lifelink": "702.15",
    "reach": "702.17",
    "trample": "702.19",
    "vigilance": "702.20",
    "wither": "702.80",
    "infect": "702.90",
    "menace": "702.111",
    "banding": "702.22",
}
for _name, _rule in _MARKERS.items():
    plain(_name, _rule)


def _not_blocked_by(blockers: Filter) -> Ability:
    return Static(Forbid(EventPattern(Kind.BLOCK, subject=blockers, source=SELF)))


plain("defender", "702.3b", Static(Forbid(ATTACKS)))
plain("flying", "702.9b", _not_blocked_by(Not(any_of(HasKeyword("flying"), HasKeyword("reach")))))
plain("intimidate", "702.13b", _not_blocked_by(Not(any_of(HasType("Artifact"), Shares("color", THIS)))))
plain("horsemanship", "702.31b", _not_blocked_by(Not(HasKeyword("horsemanship"))))
plain("fear", "702.36b", _not_blocked_by(Not(any_of(HasType("Artifact"), HasColor("B")))))
plain("skulk", "702.118b", _not_blocked_by(Measures(Stat("power", CANDIDATE), ">", Stat("power", THIS))))
plain(
    "shadow",
    "702.28b",
    _not_blocked_by(Not(HasKeyword("shadow"))),
    Static(Forbid(EventPattern(Kind.BLOCK, subject=SELF, source=Not(HasKeyword("shadow"))))),
)


def _landwalk(name: str, *qualities: Filter) -> Keyword:
    lands = Each(all_of(HasType("Land"), PERMANENT, *qualities, ControlledBy(Among(ControllerOf(THE_SUBJECT)))))
    blocked = EventPattern(Kind.BLOCK, source=SELF, condition=Compare(NumberOf(lands), ">=", 1))
    return keyword(name, "702.14c", Static(Forbid(blocked)))


_WALKS: dict[str, tuple[Filter, ...]] = {"nonbasic landwalk": (Not(HasType("Basic")),)}
for _type in ("Plains", "Island", "Swamp", "Mountain", "Forest", "Desert"):
    _WALKS[f"{_type.lower()}walk"] = (HasType(_type),)
    _WALKS[f"snow {_type.lower()}walk"] = (HasType("Snow"), HasType(_type))
for _type in ("Legendary", "Snow", "Artifact"):
    _WALKS[f"{_type.lower()} landwalk"] = (HasType(_type),)
oracle.phrases("keyword", {name: _landwalk(name, *qualities) for name, qualities in _WALKS.items()})
