"""Refusals that come of something being absent, which may be only because a question didn't mention it."""

from enum import StrEnum

from rules_core.engine.dispatch import matches
from rules_core.engine.state import Context, Entity
from rules_core.errors import Illegal
from rules_core.model.amounts import Stat
from rules_core.model.filters import (
    AnyOf,
    ControlledBy,
    HasColor,
    HasKeyword,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsPlayer,
    Measures,
    Not,
    OwnedBy,
    conjuncts,
)
from rules_core.model.node import Filter, Node, walk
from rules_core.model.terms import COLOR_NAMES, Zone
from rules_core.model.type_words import CARD_TYPES


class Lack(StrEnum):
    """What is absent. Each value completes "the question doesn't say…"."""

    TARGET = "what it would target"
    STANDING = "where that is, whose it is or what it is doing"
    TRAIT = "enough about what that is"
    COST = "what there is to pay the cost with"
    GRAVEYARD = "what is in the graveyard"
    CONDITION = "whether the condition for doing that is met"
    ABILITY = "which ability that is"
    OBJECT = "where that card is"
    PERMISSION = "what allows it to be played from there"
    STACK = "what would be on the stack"


def of_cost(cost: Node) -> Lack:
    return Lack.GRAVEYARD if InZone(Zone.GRAVEYARD) in walk(cost) else Lack.COST


class Lacking(Illegal):
    """`wanted` is what a target would have had to be."""

    def __init__(self, lack: Lack, reason: str, *rules: str, wanted: tuple[Filter, Context] | None = None) -> None:
        super().__init__(reason, *rules)
        self.lack, self.wanted = lack, wanted


def misfit(entity: Entity, wanted: Filter, context: Context, lead: str, *rules: str) -> Illegal:
    """The refusal of something that doesn't pass the filter, by the part that is least open to doubt."""
    failed = _failures(entity, wanted, context)
    if not failed:
        return Illegal(lead, *rules)
    test = min(failed, key=lambda each: (_lack(each) is not None, _lack(each) is Lack.STANDING))
    witness = context.game.witness
    why = witness and witness.why_unfit(wanted if test == IsPlayer() else test, entity, context)
    reason = f"{lead}: {why or _complaint(test)}"
    return Lacking(lack, reason, *rules) if (lack := _lack(test)) else Illegal(reason, *rules)


def _failures(entity: Entity, wanted: Filter, context: Context) -> list[Filter]:
    """Of alternatives, those of the one that comes nearest."""
    found: list[Filter] = []
    for test in (each for each in conjuncts(wanted) if not matches(each, entity, context)):
        if isinstance(test, AnyOf) and any(len(conjuncts(each)) > 1 for each in test.parts):
            options = (_failures(entity, each, context) for each in test.parts)
            found += min(options, key=lambda failed: (sum(_lack(each) is None for each in failed), len(failed)))
        else:
            found.append(test)
    return found


def _lack(test: Filter) -> Lack | None:
    """None where failing the test is a matter of what the object plainly is."""
    match test:
        case AnyOf(parts):
            return next(filter(None, map(_lack, parts)), None)
        case HasType(name):
            return None if name in CARD_TYPES else Lack.TRAIT
        case IsPlayer() | IsA() | Not(HasType() | HasColor() | HasKeyword() | HasStatus() | IsA()):
            return None
        case InZone() | ControlledBy() | OwnedBy() | HasStatus() | Not(ControlledBy()):
            return Lack.STANDING
    return Lack.TRAIT


def _complaint(test: Filter) -> str:
    match test:
        case Not(part) if quality := _quality(part):
            return f"it is {quality}"
        case HasKeyword(name):
            return f"it doesn't have {name}"
        case Not(HasKeyword(name)):
            return f"it has {name}"
        case ControlledBy() | Not(ControlledBy()):
            return "the wrong player controls it"
        case OwnedBy():
            return "the wrong player owns it"
        case Measures(Stat() as stat):
            return f"it doesn't have the {stat.stat} that is asked for"
    return f"it isn't {_quality(test) or 'what is asked for'}"


def _quality(test: Filter) -> str:
    match test:
        case AnyOf(parts) if all(map(_quality, parts)):
            return " or ".join(map(_quality, parts))
        case HasType("Legendary" | "Basic" | "Snow" as name):
            return name.lower()
        case HasType(noun) | IsA(noun):
            return f"a{'n' * (noun[0] in 'AEIOUaeiou')} {noun.lower() if noun in CARD_TYPES else noun}"
        case IsPlayer():
            return "a player"
        case HasColor(color):
            return COLOR_NAMES[color]
        case HasStatus(status):
            return status
        case InZone(zone):
            return {"battlefield": "on the battlefield", "stack": "on the stack", "exile": "in exile"}.get(
                zone, f"in a {zone}"
            )
    return ""
