"""The kinds of ability (113.3), and the holes that stand for unread text."""

from collections.abc import Iterator
from dataclasses import field

from rules_core.model.events import EventPattern
from rules_core.model.node import Condition, Continuous, Cost, Effect, Node, node
from rules_core.model.terms import ON_BATTLEFIELD, Zone


@node
class Ability(Node):
    zones: tuple[Zone, ...] = field(default=ON_BATTLEFIELD, kw_only=True)  # Where it functions (113.6).
    text: str = field(default="", kw_only=True, compare=False)  # Its Oracle line, without reminder text.
    keyword: str = field(default="", kw_only=True)  # The keyword that it is part of, if any.
    rule: str = field(default="", kw_only=True, compare=False)  # The rule to cite when it matters.


@node
class SpellAbility(Ability):
    """All the instructions of an instant or sorcery."""

    effect: Effect


@node
class Activated(Ability):
    costs: tuple[Cost, ...]
    effect: Effect
    only_if: Condition | None = None
    sorcery_speed: bool = False
    per_turn: int | None = None
    per_object: int | None = None


@node
class Triggered(Ability):
    """Triggers on any of `events`. With no events it is a state trigger on `condition` (603.8)."""

    events: tuple[EventPattern, ...]
    condition: Condition | None  # The intervening "if" (603.4).
    effect: Effect
    per_turn: int | None = None
    only_once: bool = False


@node
class Static(Ability):
    effect: Continuous
    condition: Condition | None = None
    defines: bool = False  # A characteristic-defining ability (604.3).


@node
class Keyword(Ability):
    """A keyword and the abilities that rule 702 says it stands for."""

    name: str
    parts: tuple[Ability, ...] = ()


@node
class UnreadAbility(Ability):
    """A line that wasn't understood. Unless it is an activated ability, it stops the answer in its `zones`."""

    activated: bool = False


@node
class UnreadEffect(Effect):
    """Instructions that weren't understood. They stop the answer when they are announced or carried out."""

    text: str


@node
class UnreadCondition(Condition):
    """It stops the answer when it is tested, which confines a hole to the events that its line could concern."""

    text: str


def expanded(abilities: tuple[Ability, ...]) -> Iterator[Ability]:
    """The abilities, with each keyword replaced by its parts."""
    for ability in abilities:
        if type(ability) is Keyword:
            yield from expanded(ability.parts)
        else:
            yield ability
