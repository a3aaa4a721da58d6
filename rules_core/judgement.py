"""What the core hands back."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Status = Literal["computed", "depends", "illegal", "unsupported"]
Value = bool | int | str | None | list["Value"]


class Line(NamedTuple):
    """One step, as a whole sentence, with the rules that it applies."""

    text: str
    rules: tuple[str, ...] = ()
    moment: str = ""  # "Turn 1, upkeep".


class Verdict(NamedTuple):
    """The answer to one ask: `value` is "yes", "no", "3", "4/4" or the like, and `sentence` says it in full."""

    value: str
    sentence: str


class Branch(NamedTuple):
    """One of the results that an answer depends on, and the choices that lead to it."""

    choices: tuple[str, ...]
    verdicts: tuple[Verdict, ...]
    steps: tuple[Line, ...]
    trace: tuple[Line, ...]


class PermanentView(NamedTuple):
    name: str
    types: tuple[str, ...]
    colors: str  # "WU".
    power_toughness: str  # Empty unless it is a creature.
    tapped: bool
    counters: tuple[tuple[str, int], ...]
    damage: int
    attached_to: str
    token: bool


class PlayerView(NamedTuple):
    """One player's side of the board. `zones` has the names of the cards in each other zone; "" is an unknown card."""

    name: str
    life: int
    counters: tuple[tuple[str, int], ...]
    battlefield: tuple[PermanentView, ...]
    zones: dict[str, tuple[str, ...]]
    library_size: int
    lost: bool


@dataclass(slots=True)
class Judgement:
    status: Status
    reason: str = ""  # Why it is illegal or unsupported, or what a `depends` depends on.
    verdicts: tuple[Verdict, ...] = ()  # Only when computed: one for each ask.
    steps: tuple[Line, ...] = ()  # The few that decide it.
    trace: tuple[Line, ...] = ()  # All of them; as far as play got, if it stopped short.
    rules: tuple[str, ...] = ()  # Most decisive first.
    outcomes: list[list[Value]] = field(default_factory=list)  # Each distinct outcome: a value for each ask.
    branches: tuple[Branch, ...] = ()  # Only when it depends.
    understood: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    before: tuple[PlayerView, ...] = ()
    after: tuple[PlayerView, ...] = ()
    unexplained: list[list[Value]] = field(default_factory=list)  # The outcome, if declined as a "no" with no reason.

    @classmethod
    def declined(cls, reason: str, rules: tuple[str, ...] = ()) -> "Judgement":
        return cls("unsupported", reason, rules=rules)
