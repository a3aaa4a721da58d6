"""Keywords that define a card or its place in a deck, and those that make a creature grow."""

import re
from collections.abc import Iterator, Sequence

from rules_core.model.abilities import Keyword, Static
from rules_core.model.amounts import Stat
from rules_core.model.casting import ManaSpent
from rules_core.model.changes import EverySubtype, SetColors
from rules_core.model.conditions import And, Compare, Is, Or
from rules_core.model.continuous import Modify
from rules_core.model.costs import TapSymbol
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasType, IsPlayer, Named, Not
from rules_core.model.flow import By, May
from rules_core.model.selectors import THIS, Target
from rules_core.model.terms import EVERYWHERE
from rules_core.oracle.keywords.building import (
    ENTERS,
    IS_YOU,
    THE_SUBJECT,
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
from rules_core.oracle.keywords.from_zones import fetch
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


_SPENT = ManaSpent(THE_SUBJECT)
_OUTSPENT = Or(tuple(Compare(_SPENT, ">", Stat(stat, THIS)) for stat in ("power", "toughness")))
_INCREMENTS = And((Is(THIS, HasType("Creature")), _OUTSPENT))
plain("increment", "702.191a", when(EventPattern(Kind.CAST, player=IS_YOU), put_counters(), _INCREMENTS))


def _rest_of_the_line(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int]]:
    """A card's name, which is all that can follow "partner with"."""
    words = getattr(tokens, "raw", tokens)[at:]
    if all(word[0].isupper() or word in _IN_NAMES for word in words):
        yield re.sub(r" (?=[,'])", "", " ".join(words)), len(tokens)


_IN_NAMES = (",", "'s", "the", "of", "and", "to", "in")
oracle.scanner("partner_name", bool, _rest_of_the_line)


@oracle.rule("keyword", "partner with <partner_name>")
def _partner_with(partner_name: str) -> Keyword:
    search = May(fetch(Named(partner_name)))
    return keyword("partner", "702.124j", when(ENTERS, By(Target(IsPlayer(), slot=0), search)))
