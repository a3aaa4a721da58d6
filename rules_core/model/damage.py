"""What changes the results of damage."""

from rules_core.model.node import Continuous, node


@node
class Toxic(Continuous):
    """Combat damage that its object deals to a player also gives that many poison counters (702.164)."""

    value: int
