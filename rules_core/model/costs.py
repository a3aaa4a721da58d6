"""Costs other than mana (118)."""

from rules_core.model.node import Cost, Count, Effect, node


@node
class TapSymbol(Cost):
    """{T} (107.5)."""


@node
class UntapSymbol(Cost):
    """{Q} (107.6)."""


@node
class PayLife(Cost):
    amount: Count


@node
class Loyalty(Cost):
    """Loyalty counters put on, or removed if negative (606.4)."""

    change: Count


@node
class Do(Cost):
    """An instruction as a cost: "Sacrifice a creature". It can be paid only if it can be carried out in full."""

    effect: Effect
