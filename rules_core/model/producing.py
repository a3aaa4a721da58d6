"""Producing mana, and what can be attached to it (106)."""

from rules_core.model.node import (
    Amount,
    Condition,
    Continuous,
    Count,
    Effect,
    Filter,
    Modification,
    Node,
    Selector,
    node,
)
from rules_core.model.selectors import Ref
from rules_core.model.terms import COLORS

MANA_TYPES = (*COLORS, "C")
TAPPED_FOR_MANA = "tapped for mana"
SPENT_ON = Ref("spent on")


@node
class Palette(Node):
    """The mana that a player may choose from. With nothing to choose from, its type is undefined (106.5)."""


@node
class Listed(Palette):
    """Each option is a run of types: "{R}{G}" is ("RG",), and "{R} or {G}" is ("R", "G")."""

    options: tuple[str, ...]


@node
class CouldProduce(Palette):
    permanents: Selector
    colors_only: bool


@node
class JustProduced(Palette):
    """The types of the mana whose production triggered the ability."""


@node
class ColorsAmong(Palette):
    """One of the objects' colours, or with `each` one mana of every such colour."""

    objects: Selector
    each: bool = False


@node
class Unspent(Palette):
    """The same again as the actor has in their pool."""


@node
class ChosenColor(Palette):
    """The colour chosen for the source (607.2d), or any of `others`."""

    others: tuple[str, ...] = ()


@node
class Devoted(Palette):
    """For each colour, as much of it as the actor's devotion to it (700.5)."""


@node
class ProducesChosenColor(Condition):
    """The event adds mana of the colour chosen for the source."""


@node
class CommanderColors(Palette):
    pass


@node
class SpendOnly(Node):
    """The mana pays only for spells that pass `spells`, and for abilities whose source passes `abilities` (106.6)."""

    spells: Filter | None = None
    abilities: Filter | None = None
    other_costs: bool = False
    needs_x: bool = False  # Only on costs that contain {X}.


@node
class WhenSpent(Node):
    """Spent on a spell that passes the filter, the mana has `effect`, in which SPENT_ON is that spell (106.6)."""

    spells: Filter
    effect: Effect


@node
class Lasting(Node):
    """The mana stays in the pool until "end of turn" or "end of combat"."""

    until: str


@node
class AddMana(Effect):
    """The actor adds one option of the palette `count` times; if `mixed`, choosing afresh each time."""

    palette: Palette
    count: Count = 1
    mixed: bool = False
    riders: tuple[Node, ...] = ()


@node
class MultiplyMana(Modification):
    factor: int


@node
class ConvertMana(Modification):
    """The mana is of another type, and there is only one of it unless `keeps_amount`."""

    palette: Palette
    keeps_amount: bool


@node
class KeepMana(Continuous):
    """The players don't lose unspent mana of these types; it turns into the type `becomes`, if there is one."""

    players: Filter
    types: tuple[str, ...] = MANA_TYPES
    becomes: str = ""


@node
class SpendAsAny(Continuous):
    """The players may spend mana as though it were of any colour (609.4b), on spells that pass the filter if any."""

    players: Filter
    spells: Filter | None = None  # Or the sources of abilities.
    borrowed: bool = False  # Only on abilities that are printed on other cards.


ANY_COLOR = Listed(COLORS)


@node
class UnspentMana(Amount):
    """The mana of these types in the controller's pool."""

    types: tuple[str, ...] = MANA_TYPES


@node
class LoseMana(Effect):
    """The actor loses all their unspent mana."""
