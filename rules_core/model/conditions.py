"""Things that are true or false of the game."""

from rules_core.model.node import Condition, Count, Filter, Selector, node
from rules_core.model.terms import Step


@node
class Compare(Condition):
    """`operator` is one of < <= == != >= >. "You control a Forest" compares a NumberOf with 1."""

    left: Count
    operator: str
    right: Count


@node
class Is(Condition):
    """Something selected passes the filter."""

    subject: Selector
    filter: Filter


@node
class Did(Condition):
    """The instruction bound to `name` was carried out: "if you do" (118.12)."""

    name: str


@node
class During(Condition):
    """It is the turn of a player who passes `whose`, and one of `steps` if any are given."""

    whose: Filter
    steps: tuple[Step, ...] = ()


@node
class And(Condition):
    parts: tuple[Condition, ...]


@node
class Or(Condition):
    parts: tuple[Condition, ...]


@node
class Negated(Condition):
    part: Condition


@node
class InAnExtraTurn(Condition):
    pass


@node
class TargetsAllLegal(Condition):
    pass


@node
class InThatCombat(Condition):
    """The combat phase that this spell or ability added is beginning."""
