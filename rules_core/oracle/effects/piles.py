"""Separating objects into two piles, and choosing one (700.3)."""

from dataclasses import replace

from rules_core.model.effects import Destroy, Sacrifice
from rules_core.model.flow import By, in_order
from rules_core.model.library import OTHER_PILE, PILE, ChoosePile, Separate
from rules_core.model.node import Effect, Filter, Selector
from rules_core.model.selectors import Now
from rules_core.oracle.effects.moving import Destination
from rules_core.oracle.syntax import oracle


@oracle.rule("action", "separate+s <objects> into two piles")
def _separate(objects: Selector) -> Effect:
    return Separate(objects)


oracle.phrases("action", {"choose+s (one of those piles | a pile | one pile)": ChoosePile()})
oracle.phrases("movable", {"(that | the chosen) pile": PILE, "the other pile": OTHER_PILE})


@oracle.rule(
    "action", "put+s which=(one | that) pile <first:destination> and the other <second:destination>", penalty=-2
)
def _put_piles(which: str, first: Destination, second: Destination) -> Effect:
    moves = in_order(replace(first, objects=PILE), replace(second, objects=OTHER_PILE))
    return in_order(ChoosePile(), moves) if which == "one" else moves


@oracle.rule("action", "sacrifices all <noun> in the pile of their choice")
def _sacrifices_a_pile(noun: Filter) -> Effect:
    return in_order(ChoosePile(), Sacrifice(Now(PILE, noun)))


@oracle.rule("action", "destroy all <noun> in the pile of <whose> choice")
def _destroys_a_pile(noun: Filter, whose: Selector) -> Effect:
    return in_order(By(whose, ChoosePile()), Destroy(Now(PILE, noun)))
