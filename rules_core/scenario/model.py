"""A board question in structured form: the situation, what the players do, and what is asked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules_core.model.abilities import Ability
from rules_core.model.cards import Card
from rules_core.model.node import Effect
from rules_core.model.terms import Step, Zone

Answer = str | int | bool | None  # An entry of a decision queue.


@dataclass(slots=True)
class Placement:
    """Cards that start in a zone. Elsewhere in the scenario, they go by their name or by `label`."""

    card: Card
    zone: Zone = Zone.BATTLEFIELD
    count: int = 1
    label: str = ""  # Starts with "#". It follows the cards through zone changes.
    face: int = 0  # The back of a double-faced card, or the flipped half of a flip card.
    tapped: bool = False
    face_down: bool = False
    token: bool = False
    commander: bool = False
    times_cast: int = 0  # From the command zone.
    summoning_sick: bool = False
    counters: dict[str, int] = field(default_factory=dict)  # These replace any of the kind that it would enter with.
    damage: int = 0
    attached_to: str = ""
    owner: str = ""  # Where another player owns it.
    arrival: int = 0  # Permanents with a lower number arrive first, whoever's they are.
    paid: str = ""  # An optional or alternative cost that it was cast for: "kicker", "bestow".
    fleeting: bool = False  # It is there only while the position is laid out, for something else to copy or name.
    decisions: dict[str, list[Answer]] = field(default_factory=dict)  # For choices made as it arrives.


@dataclass(slots=True)
class Seat:
    name: str
    life: int = 20
    cards: list[Placement] = field(default_factory=list)  # A library's are top first.
    library_ordered: bool = True
    counters: dict[str, int] = field(default_factory=dict)
    has_drawn: bool = False  # They have drawn their card for the turn in which play starts.
    pool: str = ""  # Mana in the pool when play starts: "RRC".
    pays_freely: bool = False  # Any mana cost can be paid.
    commander_damage: dict[str, int] = field(default_factory=dict)  # Taken, by the commander's name or label.
    decisions: dict[str, list[Answer]] = field(default_factory=dict)


@dataclass(slots=True)
class Earlier:
    """An effect that happened before play starts, from an `ability` of the object labelled `source` if there is one."""

    player: str
    effect: Effect
    source: str = ""
    ability: Ability | None = None
    last_turn: bool = False
    decisions: dict[str, list[Answer]] = field(default_factory=dict)


@dataclass(slots=True)
class Ask:
    """Something to find out. Each subclass has a handler in ASKS.

    `seeker` names the player, or "*" for all, whose open choices aim at the greatest value (yes over no), or the least.
    """

    seeker: str = field(default="", kw_only=True)
    least: bool = field(default=False, kw_only=True)


@dataclass(slots=True)
class Entry:
    """Something that a player does: cast, activate, play, attack, block, wait, pass, ask, or happen.

    `happen` carries out `effect` with no spell behind it ("my creature is destroyed"). In a sequential script, `turn`
    and `step` are the earliest moment for the entry, and an entry waits for an empty stack unless it is a response.
    """

    do: str
    player: str
    turn: int = 1
    step: Step = Step.MAIN1
    card: str = ""
    ability: str = ""  # Its Oracle line. Empty: any of the card's of the kind `using`, as an open choice.
    targets: tuple[str, ...] | None = None
    using: str | None = None
    in_response_to: str = ""  # The name or label of a spell or of an ability's source, or "*" for anything.
    defender: str = ""
    attacker: str = ""
    if_able: bool = False
    to_ability: bool = False  # It responds to an ability of `in_response_to`, not to that spell.
    tried: bool = False  # The question is whether this can be done: if it can't, the verdict is `Scenario.refusal`.
    free: bool = False  # It was done earlier, so its mana isn't paid for again.
    stated: frozenset[str] = frozenset()  # If it is tried, the kinds of Lack that count as a refusal.
    any_way: bool = False  # Only whether it can be done is asked, so from here on the player's first legal way will do.
    whenever: bool = False  # It is done in response or once the stack is empty, whichever works.
    ask: Ask | None = None
    effect: Effect | None = None
    decisions: dict[str, list[Answer]] = field(default_factory=dict)  # Joins the front of the player's queues.


@dataclass(slots=True)
class Scenario:
    seats: list[Seat]  # In turn order. The first takes turn 1.
    script: list[Entry] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)  # Answered when play stops.
    start: Step = Step.UNTAP
    stop: tuple[int, Step] | None = None  # None: once the script is done, the stack is empty and combat is over.
    mid_step: bool = False  # The position is from after that step's turn-based actions.
    sequential: bool = False  # The entries of all players happen in the order written.
    arrivals: list[tuple[str, str]] = field(default_factory=list)  # An earlier and a later label, or "*", in it.
    earlier: list[Earlier] = field(default_factory=list)
    refusal: str = ""  # What to say if a `tried` entry is illegal.
    open_timestamps: bool = False  # The order in which the permanents arrived is an open choice.
    find_card: Callable[[str], Card | None] = lambda name: None  # For effects that name another card.
