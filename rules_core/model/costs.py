"""Costs other than mana (118)."""

from rules_core.model.mana import ManaCost
from rules_core.model.node import Condition, Continuous, Cost, Count, Effect, Filter, Selector, node
from rules_core.model.selectors import Chosen


@node
class TapSymbol(Cost):
    """{T} (107.5)."""


@node
class UntapSymbol(Cost):
    """{Q} (107.6)."""


@node
class PayLife(Cost):
    amount: Count


@node
class Loyalty(Cost):
    """Loyalty counters put on, or removed if negative (606.4)."""

    change: Count


@node
class Do(Cost):
    """An instruction as a cost: "Sacrifice a creature". It can be paid only if it can be carried out in full."""

    effect: Effect


@node
class Times(Cost):
    """The costs, `count` times over: "{1} for each card in your hand". {X} is {1}, X times."""

    costs: tuple[Cost, ...]
    count: Count


@node
class Provided(Cost):
    """The costs or reductions, only if the condition holds."""

    costs: tuple[Cost, ...]
    condition: Condition


@node
class Either(Cost):
    """One of the options, as the payer chooses."""

    options: tuple[Cost, ...]


@node
class ManaCostOf(Cost):
    """An object's mana cost, as part of another cost."""

    card: Selector


@node
class Announce(Cost):
    """Choose now what later parts of the cost refer to as `name`, so that the total can depend on it (601.2b)."""

    name: str
    choice: Chosen


@node
class Discount(Cost):
    """A cost reduction (601.2f), `times` over. It leaves at least `floor` mana in the cost."""

    mana: ManaCost | ManaCostOf
    times: Count = 1
    floor: int = 0
    colored_only: bool = False  # Otherwise, coloured mana that the cost lacks comes off the generic part (118.7).


@node
class Requires(Cost):
    """A limit on what is announced, which makes the cost unpayable if it isn't met: "X can't be 0"."""

    condition: Condition


@node
class OnlyOnX(Cost):
    """ "Spend only black mana on X". X is still generic mana to a cost reduction."""

    color: str


@node
class AtLeast(Cost):
    """The least mana that the total cost may come to, applied after everything else (601.2f)."""

    mana: int


@node
class Substitution(Continuous):
    """Tapping or exiling things in place of generic mana in a total cost: convoke, improvise, delve, waterbend."""

    name: str
    payers: Filter
    rule: str
    exiles: bool = False
    pays_colors: bool = False  # A payer can also stand for a mana of its colour.


@node
class Substitutable(Cost):
    """Costs whose generic mana, and no more than that, can be paid by the substitution (701.67b)."""

    costs: tuple[Cost, ...]
    substitution: Substitution
