"""Words that point back at something. They exist only between parsing and binding."""

from rules_core.model.actions import ChooseValue
from rules_core.model.filters import ANYTHING, IsOpponent, IsPlayer, conjuncts
from rules_core.model.node import Amount, Filter, Selector, node
from rules_core.model.selectors import Target


@node
class Mention(Selector):
    """ "It" and "they", or with `definite` a phrase like "that creature" or "the exiled cards"."""

    sort: Filter = ANYTHING
    plural: bool = False
    definite: bool = False
    participle: str = ""
    first: bool = False  # "The first creature": the earliest that fits, and not the latest.


@node
class Other(Filter):
    """ "Other" and "another"."""


@node
class ChosenBy(Filter):
    """ "Of your choice" or "of their choice", which must name whoever would choose anyway."""

    you: bool


@node
class PerPlayer(Filter):
    """Marks "from each graveyard" and "each opponent controls", after which "a card" would mean one of each."""


@node
class ThatChoice(Filter):
    """ "Of that color", "of that type" and "with that name", after an instruction to choose one."""

    quality: str


@node
class OfYourChoice(Filter):
    """ "Of the color of your choice", until its sentence is given the instruction to choose."""

    choice: ChooseValue


@node
class ThatMuch(Amount):
    """ "That much", or with a participle "the life lost this way"."""

    participle: str = ""


PRONOUNS = (Mention, Other, ChosenBy, PerPlayer, ThatChoice, OfYourChoice, ThatMuch)
DIFFERENCE = "difference"  # In place of a participle: between the two sides of the last comparison.
IT = Mention()
THEM = Mention(plural=True)
THAT_PLAYER = Mention(IsPlayer())


def said_again(things: Selector) -> Selector:
    """For a phrase that a meaning uses twice: its one "target" must stay one target (115.3)."""
    if not isinstance(things, Target):
        return things
    is_player = any(isinstance(part, IsPlayer | IsOpponent) for part in conjuncts(things.filter))
    return Mention(IsPlayer() if is_player else ANYTHING, definite=True)
