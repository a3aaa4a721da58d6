"""Ways to cast spells, play lands and activate abilities (601, 602, 305)."""

from rules_core.model.abilities import Activated
from rules_core.model.continuous import AboutEvents
from rules_core.model.filters import ANYTHING
from rules_core.model.node import Amount, Condition, Continuous, Cost, Count, Effect, Filter, Selector, node
from rules_core.model.terms import Zone


@node
class Enchant(Continuous):
    """What an Aura spell can target and an Aura can enchant (702.5a)."""

    host: Filter


@node
class AdditionalCost(Continuous):
    """A cost of this spell on top of its mana cost (118.8). If it is paid, that is recorded under `label`."""

    label: str
    costs: tuple[Cost, ...]
    optional: bool = False
    repeatable: bool = False
    flash: bool = False  # Paying it lets the spell be cast as though it had flash (601.3c).


@node
class ModeCosts(Continuous):
    """Additional costs that follow from the modes: one for each mode, or `per_extra` for each beyond the first."""

    by_mode: tuple[Cost, ...] = ()
    per_extra: tuple[Cost, ...] = ()


@node
class AlternativeCost(Continuous):
    """A cost paid rather than the mana cost (118.9): of this spell, or of its controller's `spells`."""

    label: str
    costs: tuple[Cost, ...]
    zone: Zone | None = None  # It lets the card be cast from there, and applies only there.
    only_if: Condition | None = None
    form: str = ""  # How the spell differs from the card: "face down", "transformed", "bestowed", "overloaded".
    flash: bool = False
    offered: bool = False  # Its use is a choice made while casting; otherwise it is used only when asked for.
    then: Effect | None = None  # Carried out once the spell is on the stack.
    spells: Filter | None = None


@node
class CastOnly(Continuous):
    """ "Cast this spell only…" (601.3)."""

    condition: Condition


@node
class MayPlay(Continuous):
    """The controller may play `cards`, as a spell or land that passes `quality`, from where they are (601.3)."""

    cards: Selector
    quality: Filter = ANYTHING
    lands: bool = False
    spells: bool = True
    instead: tuple[Cost, ...] | None = None  # Paid rather than the mana cost; empty for "without paying".
    extra: tuple[Cost, ...] = ()
    any_mana: bool = False
    once_each_turn: bool = False
    flash: bool = False
    then: Effect | None = None  # Carried out once the spell is on the stack, as that spell's own effect.
    player: Selector | None = None  # Who may, if not the controller.


@node
class ExtraLands(Continuous):
    players: Filter
    count: Count


@node
class AdjustCost(AboutEvents):
    """The spells or abilities cost that much more; a Discount among the costs makes them cost less (601.2f)."""

    costs: tuple[Cost, ...]


@node
class SpecialAction(Activated):
    """Asked for like an activated ability, but it isn't one and doesn't use the stack (116)."""


@node
class OpenActivated(Activated):
    """An ability that says which players may activate it (602.1b)."""

    players: Filter = ANYTHING


@node
class Divided(Amount):
    """The candidate's share of `total`, as divided among the targets when they were announced (601.2d)."""

    total: Count
