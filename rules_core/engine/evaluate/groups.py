"""Limits on things that are picked together: "with different names", "from a single graveyard"."""

from collections.abc import Callable, Sequence
from itertools import combinations

from rules_core.engine.dispatch import FILTERS, amount, select
from rules_core.engine.evaluate.qualities import values_of
from rules_core.engine.state import Context, Entity, Player
from rules_core.model.amounts import Stat
from rules_core.model.filters import Jointly, JointTotal, PickedBy, conjuncts
from rules_core.model.node import Filter
from rules_core.model.selectors import CANDIDATE


def _allows(limit: Jointly | JointTotal, group: Sequence[Entity], context: Context) -> bool:
    if isinstance(limit, JointTotal):
        total = sum(amount(Stat(limit.stat, CANDIDATE), context.but(candidate=each)) for each in group)
        return total <= amount(limit.most, context)
    values = [set(values_of(limit.quality, each)) for each in group]
    if limit.how == "same":
        return len(values) < 2 or bool(set.intersection(*values))
    return all(first.isdisjoint(second) for first, second in combinations(values, 2))


@FILTERS.of(Jointly, JointTotal)
def _alone(limit: Jointly | JointTotal, entity: Entity, context: Context) -> bool:
    return isinstance(limit, Jointly) or _allows(limit, (entity,), context)


def joint_test(test: Filter, context: Context) -> Callable[[Sequence[Entity]], bool] | None:
    """What the filter requires of a selection as a whole, if anything."""
    limits = [part for part in conjuncts(test) if isinstance(part, Jointly | JointTotal)]
    return (lambda group: all(_allows(limit, group, context) for limit in limits)) if limits else None


@FILTERS.of(PickedBy)
def _anything(limit: PickedBy, entity: Entity, context: Context) -> bool:
    return True


def chooser(test: Filter, context: Context) -> Player:
    """Who picks among what passes the filter."""
    named = (each for part in conjuncts(test) if isinstance(part, PickedBy) for each in select(part.player, context))
    return next((each for each in named if isinstance(each, Player)), context.actor)
