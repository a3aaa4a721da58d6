"""Continuous effects that change untapping, combat and state-based actions."""

from rules_core.model.events import Kind
from rules_core.model.node import Continuous, Filter, node


@node
class MayStayTapped(Continuous):
    permanents: Filter


@node
class UntapsWithOthers(Continuous):
    """They untap during each other player's untap step."""

    permanents: Filter


@node
class UntapLimit(Continuous):
    players: Filter
    permanents: Filter
    most: int


@node
class BlockerCount(Continuous):
    """If they are blocked, it must be by between `least` and `most` creatures."""

    attackers: Filter
    least: int = 1
    most: int | None = None


@node
class NeedsCompany(Continuous):
    """They can't attack, or block, unless `others` more creatures do (506.5)."""

    creatures: Filter
    kind: Kind
    others: int = 1


@node
class CombatLimit(Continuous):
    """No more than `most` creatures can attack (what passes `against`), or block, each combat."""

    kind: Kind
    most: int
    against: Filter | None = None
    if_among: Filter | None = None  # It applies only if such a creature is one of them.


@node
class ExtraBlocks(Continuous):
    """They can block `count` more creatures, or any number for None."""

    blockers: Filter
    count: int | None = 1


@node
class AssignsToughness(Continuous):
    creatures: Filter


@node
class AssignsNoDamage(Continuous):
    creatures: Filter


@node
class AsThoughUnblocked(Continuous):
    """They may assign combat damage as though they weren't blocked."""

    attackers: Filter


@node
class NoLegendRule(Continuous):
    permanents: Filter


@node
class BeginsOnBattlefield(Continuous):
    """From an opening hand, it may be put onto the battlefield before the game begins (103.6a)."""


@node
class LethalByPower(Continuous):
    """Their power, and not their toughness, determines what damage is lethal."""

    creatures: Filter


@node
class KeepsDamage(Continuous):
    """Damage isn't removed from them in the cleanup step (514.2)."""

    permanents: Filter
