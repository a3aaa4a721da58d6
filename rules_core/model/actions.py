"""Keyword actions (701), designations, choices, chance, and instructions about the game itself."""

from typing import ClassVar

from rules_core.model.abilities import Ability
from rules_core.model.node import Count, Effect, Filter, Selector, node
from rules_core.model.selectors import Ref
from rules_core.model.terms import Step

UNCHOSEN = Ref("unchosen")  # What the last ChooseFrom could have picked, and didn't.
DOER = Ref("doer")
MOST_VOTED = Ref("most voted")
RING_BEARER = "ring-bearer"


@node
class KeywordAction(Effect):
    """`effect` is what rule 701 says the action is. Abilities trigger on `label` once it is complete.

    With a `doer`, each permanent selected does it in turn as DOER, and its controller is the actor.
    """

    label: str
    effect: Effect
    amount: Count = 0
    doer: Selector | None = None


@node
class Proliferate(Effect):
    pass


@node
class Designate(Effect):
    """Give permanents or players a designation, such as "monstrous", or take it away."""

    holders: Selector
    designation: str
    lost: bool = False


@node
class BecomeMonarch(Effect):
    pass


@node
class Manifest(Effect):
    """Put cards onto the battlefield as face-down 2/2s with `abilities` (701.40, 701.58)."""

    yields: ClassVar[str] = "objects"
    cards: Selector
    abilities: tuple[Ability, ...] = ()


@node
class ChooseFrom(Effect):
    """ "Choose a creature you control", "choose target opponent": only for what follows to refer to."""

    participle: ClassVar[str] = "chosen"
    things: Selector


@node
class ChooseValue(Effect):
    """Choose a "color", "creature type", "card type", "land type" or "name", which the source remembers (607.2d).

    `options` lists them, unless they are names, which are those of cards that pass `among`.
    """

    what: str
    options: tuple[str, ...] = ()
    among: Filter | None = None


@node
class ChooseNumber(Effect):
    number: Count


@node
class ChooseWithTotal(Selector):
    """Any number of objects whose `stat` adds up to at least or at most `bound`: `operator` is >= or <=."""

    filter: Filter
    stat: str
    operator: str
    bound: Count


@node
class FlipCoin(Effect):
    """Its outcome's amount is the number of flips won."""

    count: Count = 1


@node
class RollDie(Effect):
    sides: int


@node
class Clash(Effect):
    """With an opponent. Its outcome's amount is 1 if the actor wins (701.30)."""


@node
class EndGame(Effect):
    won: bool


@node
class ExtraTurns(Effect):
    count: Count = 1


@node
class ExtraSteps(Effect):
    """Added after the current phase (500.8)."""

    steps: tuple[Step, ...]
    only_in_main_phase: bool = False
    after_step: bool = False  # After the current step instead (500.9).


@node
class EndTurn(Effect):
    pass


@node
class GetEmblem(Effect):
    abilities: tuple[Ability, ...]


@node
class TemptedByRing(Effect):
    """`levels` holds what The Ring gains at each temptation (701.54c)."""

    levels: tuple[Ability, ...]


@node
class Vote(Effect):
    """Each player votes for one of the words, starting with the controller (701.38a)."""

    options: tuple[str, ...]

    @staticmethod
    def tally(option: str) -> str:
        """The name under which the option's votes are counted. "all" counts every vote."""
        return f"votes for {option}"


@node
class VoteForObjects(Effect):
    """Each player votes for one of the objects, starting with the controller. MOST_VOTED are those in the lead."""

    candidates: Filter


@node
class InTurnFrom(Selector):
    """Every player, in turn order from `first`."""

    first: Selector


@node
class BroughtBy(Selector):
    """The permanents that the object's abilities put onto the battlefield (607.2c)."""

    source: Selector


@node
class BecomeBlocked(Effect):
    """Attackers become blocked without any creature blocking them (509.1h)."""

    attackers: Selector


def about_to(label: str) -> str:
    """The label of the event that comes just before a keyword action, which is the one that can be replaced."""
    return f"attempt to {label}"
