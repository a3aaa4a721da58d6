"""Abilities that change nothing that the engine plays: they concern decks, or what is known."""

from rules_core.model.abilities import Static
from rules_core.model.continuous import OutsidePlay
from rules_core.model.terms import EVERYWHERE
from rules_core.oracle.statics.qualities import Quality, Statics
from rules_core.oracle.syntax import oracle

_SEEN = Quality((OutsidePlay("what players can see"),))
_DECKS = (Static(OutsidePlay("deck construction"), zones=EVERYWHERE, rule="113.6n"),)

oracle.phrases(
    "decree",
    {
        "you may look at the top card of your library [and at face-down creatures you don't control] any time": _SEEN,
        "you may look at [the] cards exiled with ~": _SEEN,
        "you may look at face-down creatures (you don't control | your opponents control) any time": _SEEN,
    },
)
oracle.phrases("revealed_cards", {"the top card of (your library | their libraries) revealed": _SEEN})
oracle.phrases("revealed_cards", {"(your hand | their hand+s) revealed": _SEEN})


@oracle.rule("decree", "[players | your opponents | each player | each opponent] play+s with <revealed_cards>")
def _plays_openly(revealed_cards: Quality) -> Quality:
    return revealed_cards


oracle.phrases("static", {"~ can be your commander .": _DECKS})


@oracle.rule("static", "a deck can have (any number of | up to <number>) cards named <card_name> .")
def _any_number_in_a_deck(card_name: str, number: object = None) -> Statics:
    return _DECKS
