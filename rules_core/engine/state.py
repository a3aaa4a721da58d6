"""The state of a game.

A field holds an immutable value, another record, or a flat list or dict of those, so that `checkpoint` can save it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from rules_core.engine.effort import LOOKS_IN_A_STEP, Effort
from rules_core.engine.trace import Note, Weight
from rules_core.errors import Illegal, TooComplex
from rules_core.model.abilities import Ability
from rules_core.model.cards import Card, Characteristics
from rules_core.model.events import Kind
from rules_core.model.node import Duration, Node, walk
from rules_core.model.terms import Step, Zone

if TYPE_CHECKING:
    from rules_core.engine.choices import Choice
    from rules_core.engine.witness import Witness

MAX_OBJECTS = 1500


class Mana(NamedTuple):
    """One mana in a pool. `riders` are its spending restrictions and extra effects (106.6)."""

    type: str
    source: "GameObject | None" = None
    riders: tuple[Node, ...] = ()
    context: "Context | None" = None


@dataclass(slots=True, eq=False, repr=False)
class Player:
    name: str
    seat: int
    life: int = 20
    library: list["GameObject"] = field(default_factory=list)  # Top first.
    hand: list["GameObject"] = field(default_factory=list)
    graveyard: list["GameObject"] = field(default_factory=list)  # Oldest first.
    unordered: frozenset[int] = frozenset()  # Ids of library cards whose order among themselves is still open.
    counters: dict[str, int] = field(default_factory=dict)
    pool: list[Mana] = field(default_factory=list)
    notes: dict[Hashable, Any] = field(default_factory=dict)  # Designations and tallies.
    turn_began: int = 0  # The timestamp at which their most recent turn began (302.6).
    drew_from_empty: bool = False
    lost: bool = False
    won: bool = False
    pays_freely: bool = False  # The question doesn't limit their mana, so any mana cost can be paid.

    def __str__(self) -> str:
        return self.name

    @property
    def possessive(self) -> str:
        return "your" if self.name == "you" else f"{self.name}'s"

    def does(self, verb: str) -> str:
        """The player and the verb in agreement: "you draw", "Alex draws"."""
        if self.name == "you":
            return f"you {verb}"
        irregular = {"have": "has", "are": "is", "do": "does", "don't": "doesn't", "scry": "scries", "copy": "copies"}
        return f"{self.name} {irregular.get(verb) or verb + ('es' if verb.endswith(('s', 'sh', 'ch')) else 's')}"


@dataclass(slots=True, eq=False, repr=False)
class GameObject:
    """An object in one zone. Once `gone` it never changes, so it is its own last known information (400.7, 608.2h)."""

    id: int
    card: Card
    owner: Player
    zone: Zone
    printed: Characteristics  # Of the face that is up, before any layer.
    traits: Characteristics  # After the layers; always current.
    controller: Player  # After the layers; always current. The owner where it has no controller.
    base_controller: Player
    identity: int  # The physical card or token: the same in every zone.
    timestamp: int = 0
    copiable: Characteristics | None = None  # After layer 1, where that differs from `printed` (707.2).
    face: int = 0
    is_token: bool = False
    is_copy: bool = False  # A copy of a spell or of a card.
    is_commander: bool = False
    tapped: bool = False
    flipped: bool = False
    face_down: bool = False
    phased_out: bool = False
    controlled_since: int = 0
    counters: dict[str, int] = field(default_factory=dict)
    damage: int = 0
    deathtouched: bool = False
    attached_to: "Entity | None" = None
    attacking: "Entity | None" = None
    blocking: tuple["GameObject", ...] | None = None  # Empty once the attackers that it blocked have gone.
    blocked: bool = False
    notes: dict[Hashable, Any] = field(default_factory=dict)  # Choices, designations, linked cards (607).
    context: "Context | None" = None  # On the stack: what was announced. On a permanent: that of its spell.
    ability: Ability | None = None  # Set only for an ability on the stack.
    gone: bool = False
    successor: "GameObject | None" = None
    moved_by: "Context | None" = None
    left_at: int = 0  # How long the history was when it left its zone: the same for all that leave together.
    forces: "tuple[tuple[Ability, ...], Player, list[InForce]] | None" = None  # A cache; see `forces`.

    def __str__(self) -> str:
        if self.ability is not None and self.context is not None:
            return f"{self.context.source}'s ability"
        return self.traits.name or f"face-down {self.card.name}"

    def is_a(self, card_type: str) -> bool:
        return card_type in self.traits.types


Entity = GameObject | Player


class Outcome(NamedTuple):
    """What an instruction did: whether it was carried out, to or with what, and how much."""

    done: bool = True
    entities: tuple[Entity, ...] = ()
    amount: int = 0
    doubt: str = ""  # Why the entities and the amount can't be relied on for "this way".


DONE = Outcome()
NOT_DONE = Outcome(done=False)


@dataclass(slots=True, eq=False, repr=False)
class Context:
    """Everything that the words of one spell or ability can refer to."""

    game: "Game"
    source: GameObject  # The spell, or the object that has the ability.
    controller: Player
    ability: Ability | None = None
    on_stack: GameObject | None = None
    targets: dict[int, tuple[Entity, ...]] = field(default_factory=dict)  # By slot.
    illegal_targets: frozenset[tuple[int, Entity]] = frozenset()  # Found as it resolves (608.2b).
    division: dict[int, tuple[int, ...]] = field(default_factory=dict)  # By slot, a share for each target.
    modes: tuple[int, ...] = ()
    x: int = 0
    paid: dict[str, int] = field(default_factory=dict)  # Optional and alternative costs: "kicker", "flashback".
    mana_spent: tuple[Mana, ...] = ()
    cast_from: Zone | None = None
    events: tuple["Event", ...] = ()  # What triggered it, or the event being replaced or tested.
    bindings: dict[str, Outcome] = field(default_factory=dict)
    actors: tuple[Player, ...] = ()  # In turn order. Empty: the controller.
    candidate: Entity | None = None
    paying: bool = False  # A cost is being paid, so what happens is not an effect.
    applied: frozenset[Hashable] = frozenset()  # Replacements that led here and don't apply again (614.5).
    origin: "Context | None" = None  # The context that this one was derived from, however indirectly.

    @property
    def actor(self) -> Player:
        return self.actors[0] if self.actors else self.controller

    @property
    def root(self) -> "Context":
        return self.origin or self

    @property
    def is_granted(self) -> bool:
        """Whether the source has this ability from elsewhere, so that it is linked to none of its own (607.2a)."""
        own = (self.source.copiable or self.source.printed).abilities
        has_it = any(each is self.ability for each in self.source.traits.abilities)
        return has_it and not any(part == self.ability for each in own for part in walk(each))

    def but(self, **changes: Any) -> "Context":
        """A view with some fields changed. Bindings and targets stay shared."""
        return replace(self, origin=self.root, **changes)

    def each_actor(self) -> list["Context"]:
        """One view for each acting player, in the order in which they choose (101.4)."""
        return [self.but(actors=(actor,)) for actor in self.actors] if len(self.actors) > 1 else [self]


@dataclass(slots=True, eq=False, repr=False)
class Event:
    """Something proposed or done. `Kind` says what each role means for each kind."""

    kind: Kind
    subject: Entity | None = None
    player: Player | None = None
    source: Entity | None = None
    amount: int = 0
    label: str = ""
    origin: Zone | None = None
    destination: Zone | None = None
    tags: frozenset[str] = frozenset()
    cause: Context | None = None  # None for the game's own actions.
    result: GameObject | None = None  # The new object of a MOVE. Replacements shape it before it arrives.
    detail: Any = None
    applied: frozenset[Hashable] = frozenset()
    parent: "Event | None" = None  # The event that this one is a part or a result of.
    turn: int = 0  # When it was committed; 0 while it is only proposed.
    step: Step | None = None
    snapshot: tuple[tuple[GameObject, Characteristics, Player], ...] = ()  # Its objects just afterwards.


@dataclass(slots=True, eq=False, repr=False)
class InForce:
    """A continuous effect or triggered ability that exists now, from an object or from a resolved effect."""

    node: Any  # A Continuous, or a Triggered.
    context: Context
    timestamp: int
    ability: Ability | None = None  # The object's ability that it comes from; None for a resolved effect.
    key: Hashable = None  # The same for as long as it is the same effect.
    duration: Duration | None = None
    affected: tuple[Entity, ...] | None = None  # Fixed when a resolved effect changes characteristics (611.2c).
    uses: int | None = None
    turn: int = 0  # When it was created.


class Director(Protocol):
    """Stands in for the players: a script, with whatever it leaves open explored."""

    def decide(self, choice: "Choice") -> tuple[Any, ...]:
        """The options taken."""

    def act(self, game: "Game", player: Player) -> bool:
        """Use the player's priority. False passes."""

    def attacks(self, game: "Game") -> list[tuple[GameObject, Entity]]:
        """The attackers that the active player wants, each with what it attacks."""

    def blocks(self, game: "Game", player: Player) -> list[tuple[GameObject, Entity]]:
        """The pairs of blocker and attacker that a defending player wants."""

    def refused(self, creature: GameObject, why: Illegal) -> None:
        """A wanted attack or block was left out of the declaration."""

    def finished(self, game: "Game") -> bool:
        """Whether to stop, asked as each step ends or is skipped."""


@dataclass(slots=True)
class Budget:
    """Work is bounded by a count and never by time, so that a question always gets the same answer."""

    left: int
    effort: Effort = field(default_factory=Effort)

    def spend(self, work: int = 1) -> None:
        self.effort.spend(work * LOOKS_IN_A_STEP)
        self.left -= work
        if self.left < 0:
            raise TooComplex("playing this out takes too many steps: it may be a loop, or have too many open choices")


@dataclass(slots=True, eq=False, repr=False)
class Game:
    players: list[Player]
    director: Director
    budget: Budget
    active: Player
    find_card: Callable[[str], Card | None] = lambda name: None
    battlefield: list[GameObject] = field(default_factory=list)  # Without phased-out permanents.
    phased_out: list[GameObject] = field(default_factory=list)
    stack: list[GameObject] = field(default_factory=list)  # Top last.
    exile: list[GameObject] = field(default_factory=list)
    command: list[GameObject] = field(default_factory=list)
    elsewhere: list[GameObject] = field(default_factory=list)  # Off battlefield and stack, with a working ability.
    turn: int = 1
    step: Step = Step.UNTAP
    steps_left: list[Step] = field(default_factory=list)  # The rest of this turn.
    extra_turns: list[Player] = field(default_factory=list)  # The next one last (500.7).
    effects: list[InForce] = field(default_factory=list)  # From resolved spells and abilities.
    forces: dict[tuple[type, Kind | None], list[InForce]] = field(default_factory=dict)  # See `forces`.
    stale: bool = True  # Something that has abilities came, went or changed since the last refresh.
    waiting: list[Context] = field(default_factory=list)  # Triggered abilities not yet on the stack.
    history: list[Event] = field(default_factory=list)
    trace: list[Note] = field(default_factory=list)
    notes: dict[Hashable, Any] = field(default_factory=dict)  # Designations of the game, such as day and night.
    clock: int = 0
    setting_up: bool = False  # Permanents are being placed, so nothing triggers.
    over: bool = False
    witness: "Witness | None" = None  # Set only where an ask may need to know why something didn't happen.

    def tick(self) -> int:
        """A fresh id or timestamp."""
        self.clock += 1
        return self.clock

    def say(self, text: str, *rules: str, about: tuple[object, ...] = (), weight: Weight = Weight.NORMAL) -> None:
        """Record a step with the rules that it applies, the most decisive first."""
        self.trace.append(Note(text, rules, about, weight, self.turn, self.step))

    def zone(self, zone: Zone, owner: Player) -> list[GameObject]:
        """The list that holds the zone's objects; `owner` matters only for library, hand and graveyard."""
        holder = owner if zone in (Zone.LIBRARY, Zone.HAND, Zone.GRAVEYARD) else self
        objects: list[GameObject] = getattr(holder, zone)
        return objects

    def in_turn_order(self, first: Player | None = None) -> list[Player]:
        """The players still in the game, from `first` or from the active player (101.4)."""
        seat = (first or self.active).seat
        return [player for player in self.players[seat:] + self.players[:seat] if not player.lost]

    def opponents(self, player: Player) -> list[Player]:
        return [other for other in self.in_turn_order() if other is not player]

    def new_object(self, card: Card, owner: Player, zone: Zone) -> GameObject:
        """An object that is not in any zone's list yet."""
        stamp = self.clock = self.clock + 1
        return GameObject(stamp, card, owner, zone, card.default, card.default, owner, owner, stamp, stamp)
