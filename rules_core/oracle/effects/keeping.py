"""Players who choose what to keep, and give up the rest."""

from dataclasses import replace

from rules_core.model.actions import ChooseFrom
from rules_core.model.amounts import Extreme, NumberOf
from rules_core.model.effects import Discard, Sacrifice
from rules_core.model.filters import Among, ControlledBy, HasType, InZone, IsPlayer, Not, OwnedBy, PickedBy, all_of
from rules_core.model.flow import NOTHING, By, Noting, in_order
from rules_core.model.node import Effect, Filter, Selector
from rules_core.model.selectors import ACTOR, CANDIDATE, YOU, Both, Chosen, Each, Ref
from rules_core.model.terms import Zone
from rules_core.model.type_words import PERMANENT_TYPES
from rules_core.oracle.keywords.building import PERMANENT
from rules_core.oracle.syntax import oracle

_KEPT = Ref("kept")
_OWN = ControlledBy(Among(ACTOR))
_PLAYER = Ref("each")


def _keeping(kept: Selector, give_up: type[Sacrifice | Discard], pool: Filter) -> Effect:
    return in_order(Noting(ChooseFrom(kept), _KEPT.name), give_up(Each(all_of(pool, Not(Among(_KEPT))))))


def _one_of_each(kinds: Selector, pool: Filter) -> Selector | None:
    """One permanent can be chosen for several of its types."""
    parts = kinds.parts if isinstance(kinds, Both) else ()
    chosen = tuple(replace(each, filter=all_of(each.filter, pool)) for each in parts if isinstance(each, Chosen))
    return Both(chosen) if chosen and len(chosen) == len(parts) else None


@oracle.rule(
    "action",
    "chooses (from among the <pool:noun> <kinds:objects> | <kinds:objects> from among the <pool:noun>) , then"
    " sacrifices the rest",
    penalty=-3,
)
def _keeps_one_of_each(pool: Filter, kinds: Selector) -> Effect | None:
    kept = _one_of_each(kinds, pool)
    return _keeping(kept, Sacrifice, pool) if kept else None


@oracle.rule("action", "chooses a permanent they control of each permanent type and sacrifices the rest", penalty=-3)
def _keeps_one_of_each_type() -> Effect | None:
    kinds = Both(tuple(Chosen(HasType(name)) for name in sorted(PERMANENT_TYPES)))
    return _keeps_one_of_each(all_of(PERMANENT, _OWN), kinds)


@oracle.rule(
    "effects",
    "for each player , you choose from among the permanents that player controls <kinds:objects> . then each player"
    " sacrifices all other <pool:noun> .",
    penalty=-3,
)
def _you_choose_for_each(kinds: Selector, pool: Filter) -> Effect | None:
    kept = _one_of_each(kinds, all_of(PERMANENT, _OWN, PickedBy(YOU)))
    return By(Each(IsPlayer()), _keeping(kept, Sacrifice, pool)) if kept else None


def _level_with_the_fewest(
    things: Filter, theirs: type[ControlledBy | OwnedBy], give_up: type[Sacrifice | Discard]
) -> Effect:
    fewest = Extreme("min", NumberOf(Each(all_of(things, theirs(Among(CANDIDATE))))), Each(IsPlayer()))
    own = all_of(things, theirs(Among(ACTOR)))
    return By(Each(IsPlayer()), _keeping(Chosen(own, fewest), give_up, own))


@oracle.rule("levelling", "sacrifice <noun>", "discard cards")
def _levelling(noun: Filter | None = None) -> Effect:
    if noun is None:
        return _level_with_the_fewest(InZone(Zone.HAND), OwnedBy, Discard)
    return _level_with_the_fewest(noun, ControlledBy, Sacrifice)


@oracle.rule(
    "sentence",
    "each player chooses a number of <noun> they control equal to the number of <same:noun> controlled by the player"
    " who"
    " controls the fewest , then sacrifices the rest . (players <first:levelling> [and <second:levelling>] | each"
    " player"
    " discards cards) the same way .",
)
def _all_level(noun: Filter, same: Filter, first: Effect | None = None, second: Effect = NOTHING) -> Effect | None:
    return in_order(_levelling(noun), first or _levelling(), second) if noun == same else None
