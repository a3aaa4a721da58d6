"""A few words for an instruction, for asking whether a player follows it."""

from rules_core.engine.state import Context
from rules_core.model.actions import KeywordAction
from rules_core.model.effects import (
    Attach,
    Counters,
    CreateTokens,
    DealDamage,
    Destroy,
    Discard,
    Draw,
    Fight,
    GainLife,
    LoseLife,
    Mill,
    Move,
    PutCounters,
    RemoveCounters,
    Reveal,
    Sacrifice,
    Tap,
    Untap,
)
from rules_core.model.flow import By, Let, Noting, OnceEachTurn, Pay, PayFreely, Steps, Where
from rules_core.model.library import Look, Scry, Search, Shuffle, Surveil
from rules_core.model.mana import ManaCost
from rules_core.model.node import Effect
from rules_core.model.terms import Zone

_PHRASES: dict[type[Effect], str] = {
    Attach: "attach it",
    CreateTokens: "create the token",
    DealDamage: "have the damage dealt",
    Destroy: "destroy it",
    Discard: "discard",
    Fight: "have them fight",
    GainLife: "gain life",
    Look: "look",
    LoseLife: "lose life",
    Mill: "mill",
    RemoveCounters: "remove the counters",
    Reveal: "reveal a card",
    Sacrifice: "make the sacrifice",
    Scry: "scry",
    Search: "search",
    Shuffle: "shuffle",
    Surveil: "surveil",
    Tap: "tap it",
    Untap: "untap it",
}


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
        case KeywordAction(label=label):
            return label
        case _ if type(effect) in _PHRASES:
            return _PHRASES[type(effect)]
        case Draw(count=1):
            return "draw a card"
        case PutCounters(counters=(Counters(kind=kind, count=1),)):
            return f"put on a {kind} counter"
        case Draw():
            return "draw"
        case PutCounters():
            return "put on the counters"
        case Move(to=Zone.EXILE):
            return "exile it"
        case Move(to=zone):
            return f"put it {'onto' if zone is Zone.BATTLEFIELD else 'into'} the {zone}"
    return f"use the effect of {context.source}"
