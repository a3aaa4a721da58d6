"""Zones, steps and colours."""

from enum import StrEnum


class Zone(StrEnum):
    BATTLEFIELD = "battlefield"
    HAND = "hand"
    GRAVEYARD = "graveyard"
    LIBRARY = "library"
    EXILE = "exile"
    STACK = "stack"
    COMMAND = "command"


class Step(StrEnum):
    UNTAP = "untap"
    UPKEEP = "upkeep"
    DRAW = "draw"
    MAIN1 = "main1"
    BEGIN_COMBAT = "begin_combat"
    DECLARE_ATTACKERS = "declare_attackers"
    DECLARE_BLOCKERS = "declare_blockers"
    FIRST_STRIKE_DAMAGE = "first_strike_damage"
    COMBAT_DAMAGE = "combat_damage"
    END_COMBAT = "end_combat"
    MAIN2 = "main2"
    END = "end"
    CLEANUP = "cleanup"


STEPS = tuple(Step)
MAIN_PHASES = (Step.MAIN1, Step.MAIN2)
COMBAT_STEPS = STEPS[STEPS.index(Step.BEGIN_COMBAT) : STEPS.index(Step.MAIN2)]

ON_BATTLEFIELD = (Zone.BATTLEFIELD,)
ON_STACK = (Zone.STACK,)
EVERYWHERE = tuple(Zone)

COLORS = ("W", "U", "B", "R", "G")
COLOR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colorless"}


PILES = (Zone.HAND, Zone.LIBRARY, Zone.GRAVEYARD)  # The zones of which each player has their own (400.1).
NEED_ATTACKERS = (Step.DECLARE_BLOCKERS, Step.FIRST_STRIKE_DAMAGE, Step.COMBAT_DAMAGE)  # Otherwise skipped (508.8).
