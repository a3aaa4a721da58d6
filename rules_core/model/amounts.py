"""Numbers that depend on the game."""

from dataclasses import field

from rules_core.model.events import EventPattern
from rules_core.model.node import Amount, Count, Selector, node

THIS_COMBAT = -1
THIS_GAME = -2


@node
class X(Amount):
    """The X announced for the spell or ability (107.3). "Where X is" is substituted when the text is read."""


@node
class NumberOf(Amount):
    things: Selector


@node
class Stat(Amount):
    """ "power", "toughness", "mana value", "loyalty" or "life", combined by "sum", "max" or "min"."""

    stat: str
    of: Selector
    combine: str = "sum"
    as_card: bool = field(default=False, kw_only=True)  # "That card's", and not that of the permanent it became.


@node
class CountersOn(Amount):
    """Counters of a kind ("+1/+1", "poison"), or of every kind for None."""

    kind: str | None
    holder: Selector


@node
class Arithmetic(Amount):
    """`operator` is one of + - * % min max apart, or /up and /down for rounded division."""

    operator: str
    left: Count
    right: Count


@node
class EventAmount(Amount):
    """ "That much", of the event that triggered the ability or is being replaced."""


@node
class Tally(Amount):
    """How much the instruction bound to `name` did: "the life lost this way"."""

    name: str


@node
class TimesPaid(Amount):
    """How often the optional or alternative cost `label` was paid for this spell, or the spell it was."""

    label: str


@node
class ThisTurn(Amount):
    """From the event history: how many matching events there were this turn, or their summed amounts."""

    pattern: EventPattern
    summed: bool = False
    distinct: str = ""  # A role: count the different objects or players in it, rather than the events.
    turns_ago: int = 0  # Or THIS_COMBAT or THIS_GAME.


@node
class Variety(Amount):
    """How many different values of a quality, such as "color", "card type" or "name", the things have."""

    quality: str
    things: Selector


@node
class ManaSymbols(Amount):
    """The symbols of any of the colours in the things' mana costs: devotion, among permanents (700.5).

    No colours means the one chosen for the source.
    """

    colors: tuple[str, ...]
    things: Selector


@node
class PartySize(Amount):
    """The creatures in the controller's party (700.8)."""


@node
class ChosenNumber(Amount):
    """The number chosen for the source (607.2d)."""


@node
class Extreme(Amount):
    """The "max" or "min" of an amount about CANDIDATE, over the things."""

    which: str
    measure: Count
    things: Selector


@node
class TurnNumber(Amount):
    """Which turn of the game it is, from 1."""


@node
class AttackingPower(Amount):
    """The total power that the creatures had as the player declared them as attackers in this combat."""

    player: Selector


@node
class TurnsBegun(Amount):
    """How many turns the controller has begun in this game."""


@node
class CommanderColorCount(Amount):
    """The colours in the controller's commanders' colour identity (903.4)."""


@node
class MostAlike(Amount):
    """The greatest number of the things that have one value of the quality in common."""

    quality: str
    things: Selector


@node
class EventExcess(Amount):
    """The excess damage in the events that triggered the ability (120.10)."""
