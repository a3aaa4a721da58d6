"""A few words for an instruction, for asking whether a player follows it."""

import re

from rules_core.engine.state import Context
from rules_core.model.effects import Counters, Draw, Move, PutCounters
from rules_core.model.flow import By, Let, Noting, OnceEachTurn, Pay, PayFreely, Steps, Where
from rules_core.model.mana import ManaCost
from rules_core.model.node import Effect
from rules_core.model.terms import Zone

_PLAIN_VERBS = re.compile(
    "Destroy|Sacrifice|Discard|Mill|Reveal|DealDamage|GainLife|LoseLife|RemoveCounters|Tap|Untap|Attach|"
    "CreateTokens|Search|Shuffle|Scry|Surveil|Fight|Draw|PutCounters"
)


def infinitive(effect: Effect, context: Context) -> str:
    """What follows "to": "pay {2}", "sacrifice"."""
    match effect:
        case By() | Let() | Noting() | Where() | OnceEachTurn():
            return infinitive(effect.effect, context)
        case Steps(effects=(inner, *_)):
            return infinitive(inner, context)
        case Pay(costs=(ManaCost() as mana,)):
            return f"pay {mana}"
        case Pay() | PayFreely():
            return "pay the cost"
        case Draw(count=1):
            return "draw a card"
        case PutCounters(counters=(Counters(kind=kind, count=1),)):
            return f"put on a {kind} counter"
        case Move(to=Zone.EXILE):
            return "exile it"
        case Move(to=zone):
            return f"put it {'onto' if zone is Zone.BATTLEFIELD else 'into'} the {zone}"
    name = type(effect).__name__
    if _PLAIN_VERBS.fullmatch(name):
        return re.sub(r"(?<=.)(?=[A-Z])", " ", name).lower()
    return f"use the effect of {context.source}"
