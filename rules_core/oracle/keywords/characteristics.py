"""Keywords that define a card or its place in a deck, and those that make a creature grow."""

from rules_core.model.abilities import Static
from rules_core.model.changes import EverySubtype, SetColors
from rules_core.model.continuous import Modify
from rules_core.model.costs import TapSymbol
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasType, Not
from rules_core.model.selectors import THIS
from rules_core.model.terms import EVERYWHERE
from rules_core.oracle.keywords.building import (
    IS_YOU,
    Costs,
    Parts,
    as_sorcery,
    defines,
    in_words,
    keyword,
    plain,
    pump,
    put_counters,
    when,
)
from rules_core.oracle.syntax import oracle

plain("changeling", "702.73a", Static(Modify(THIS, (EverySubtype(),)), defines=True, zones=EVERYWHERE))
plain("devoid", "702.114a", Static(Modify(THIS, (SetColors(frozenset()),)), defines=True, zones=EVERYWHERE))

# These matter only to building a deck, so there is nothing more to play.
for _name in ("partner", "choose a background", "doctor's companion"):
    plain(_name, "702.124")
_GROUPS = "(friends forever | character select | survivors | father & son)"
oracle.phrases("keyword", {f"partner — {_GROUPS}": keyword("partner", "702.124")})

_NONCREATURE_SPELL = EventPattern(Kind.CAST, subject=Not(HasType("Creature")), player=IS_YOU)
plain("prowess", "702.108a", when(_NONCREATURE_SPELL, pump(THIS, 1, 1)))
in_words(
    "extort",
    "702.101a",
    "Whenever you cast a spell, you may pay {W/B}. "
    "If you do, each opponent loses 1 life and you gain life equal to the life lost this way.",
)


@defines("level up", "702.87a", "<price>")
def _level_up(price: Costs) -> Parts:
    return (as_sorcery(price, put_counters(kind="level")),)


@defines("outlast", "702.107a", "<price>")
def _outlast(price: Costs) -> Parts:
    return (as_sorcery((*price, TapSymbol()), put_counters()),)
