"""The basic verbs. The players who act are the context's actors; see `By`."""

from typing import ClassVar

from rules_core.model.abilities import Ability
from rules_core.model.amounts import Tally
from rules_core.model.node import Change, Condition, Count, Effect, Node, Selector, node
from rules_core.model.selectors import Ref
from rules_core.model.terms import Zone

EXCESS_DEALT = Tally("excess damage")  # By the last instruction to deal damage (120.10).
GIVEN_COUNTERS = Ref("given counters")  # Whatever the last instruction to put counters did put some on.


@node
class Move(Effect):
    """Exile, return and put."""

    objects: Selector
    to: Zone
    position: int = 0  # In a library: 0 is the top, 1 second from the top, -1 the bottom.
    tapped: bool = False
    controller: Selector | None = None  # None: the actor (110.2a).
    counters: tuple["Counters", ...] = ()
    attacking: bool = False
    transformed: bool = False
    face_down: bool = False
    attached_to: Selector | None = None
    attacked: Selector | None = None  # What they attack, if the text says.
    shuffled: bool = False  # Into a library, which is then shuffled (701.24c).
    until_leaves: Selector | None = None  # They return when that permanent leaves the battlefield (610.3).
    beneath: Count = 0  # In a library: how many more cards down than `position`.

    @property
    def participle(self) -> str:
        return "exiled" if self.to is Zone.EXILE else "returned"


@node
class Destroy(Effect):
    participle: ClassVar[str] = "destroyed"
    objects: Selector
    can_regenerate: bool = True


@node
class Sacrifice(Effect):
    participle: ClassVar[str] = "sacrificed"
    objects: Selector


@node
class Discard(Effect):
    participle: ClassVar[str] = "discarded"
    cards: Selector


@node
class Draw(Effect):
    participle: ClassVar[str] = "drawn"
    count: Count


@node
class Mill(Effect):
    participle: ClassVar[str] = "milled"
    yields: ClassVar[str] = "objects"
    count: Count


@node
class Reveal(Effect):
    participle: ClassVar[str] = "revealed"
    yields: ClassVar[str] = "objects"
    cards: Selector


@node
class DealDamage(Effect):
    participle: ClassVar[str] = "dealt"
    source: Selector
    amount: Count
    recipients: Selector
    spills: Condition | None = None  # If it holds, excess damage goes to the recipient's controller (120.4a).


@node
class Simultaneously(Effect):
    """Several lots of damage dealt in one event."""

    participle: ClassVar[str] = "dealt"
    parts: tuple[DealDamage, ...]


@node
class Swap(Effect):
    """A sacrifice and another zone change, as one event."""

    sacrifice: Sacrifice
    move: Move


@node
class Fight(Effect):
    """The two creatures selected fight (701.14)."""

    fighters: Selector


@node
class GainLife(Effect):
    participle: ClassVar[str] = "gained"
    amount: Count


@node
class LoseLife(Effect):
    participle: ClassVar[str] = "lost"
    amount: Count


@node
class SetLife(Effect):
    """The actors gain or lose the life needed (119.5)."""

    total: Count


@node
class ExchangeLife(Effect):
    players: Selector


@node
class ExchangeLifeWithStat(Effect):
    """Exchange a life total with a creature's "power" or "toughness" (701.12g)."""

    player: Selector
    creature: Selector
    stat: str


@node
class Counters(Node):
    """In a removal, an empty `kind` is any kind."""

    kind: str
    count: Count = 1


@node
class PutCounters(Effect):
    counters: tuple[Counters, ...]
    holders: Selector


@node
class RemoveCounters(Effect):
    participle: ClassVar[str] = "removed"
    counters: tuple[Counters, ...]
    holders: Selector


@node
class RemoveAllCounters(Effect):
    participle: ClassVar[str] = "removed"
    kind: str
    holders: Selector


@node
class MatchCounters(Effect):
    """`holders` get as many counters as `model` has, of one kind or of each. Without a model, they double their own."""

    kind: str
    model: Selector | None
    holders: Selector
    most: int | None = None  # Of each kind.


@node
class RemoveFromAmong(Effect):
    """The actor picks which of the holders each counter comes from."""

    participle: ClassVar[str] = "removed"
    kind: str
    count: Count
    holders: Selector


@node
class MoveCounters(Effect):
    """A count of None is all of them (122.5)."""

    kind: str
    count: Count | None
    giver: Selector
    taker: Selector


@node
class Tap(Effect):
    participle: ClassVar[str] = "tapped"
    objects: Selector


@node
class Untap(Effect):
    participle: ClassVar[str] = "untapped"
    objects: Selector


@node
class Attach(Effect):
    attachment: Selector
    host: Selector


@node
class Unattach(Effect):
    attachments: Selector


@node
class TurnOver(Effect):
    """`how` is "transform", "flip", "face up" or "face down"."""

    objects: Selector
    how: str


@node
class PhaseOut(Effect):
    objects: Selector
    until_leaves: Selector | None = None  # They phase in only when that permanent leaves the battlefield (610.4).
    tap_on_return: bool = False


@node
class RemoveFromCombat(Effect):
    objects: Selector


@node
class CounterSpell(Effect):
    participle: ClassVar[str] = "countered"
    spells: Selector
    to: Zone = Zone.GRAVEYARD
    position: int = 0


@node
class TokenSpec(Node):
    """The characteristics that an effect gives a token (111.3). An empty name follows 111.4."""

    types: frozenset[str]
    subtypes: tuple[str, ...] = ()
    colors: frozenset[str] = frozenset()
    power: Count | None = None
    toughness: Count | None = None
    abilities: tuple[Ability, ...] = ()
    supertypes: frozenset[str] = frozenset()
    name: str = ""
    back: "TokenSpec | None" = None  # Of a double-faced token.


@node
class CreateTokens(Effect):
    """Tokens of a given description, or copies of the objects selected with the `exceptions` (707.9)."""

    yields: ClassVar[str] = "objects"
    participle: ClassVar[str] = "created"
    count: Count
    token: TokenSpec | Selector
    tapped: bool = False
    attacking: bool = False
    exceptions: tuple[Change, ...] = ()
    counters: tuple[Counters, ...] = ()
    attached_to: Selector | None = None
    attacked: Selector | None = None
    blocking: Selector | None = None
    others: tuple[Effect, ...] = ()  # Tokens of other descriptions, created at the same time.
