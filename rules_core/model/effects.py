"""The basic verbs. The players who act are the context's actors; see `By`."""

from rules_core.model.abilities import Ability
from rules_core.model.node import Change, Count, Effect, Node, Selector, node
from rules_core.model.terms import Zone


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


@node
class Destroy(Effect):
    objects: Selector
    can_regenerate: bool = True


@node
class Sacrifice(Effect):
    objects: Selector


@node
class Discard(Effect):
    cards: Selector


@node
class Draw(Effect):
    count: Count


@node
class Mill(Effect):
    count: Count


@node
class Reveal(Effect):
    cards: Selector


@node
class DealDamage(Effect):
    source: Selector
    amount: Count
    recipients: Selector


@node
class GainLife(Effect):
    amount: Count


@node
class LoseLife(Effect):
    amount: Count


@node
class Counters(Node):
    kind: str
    count: Count = 1


@node
class PutCounters(Effect):
    counters: tuple[Counters, ...]
    holders: Selector


@node
class RemoveCounters(Effect):
    counters: tuple[Counters, ...]
    holders: Selector


@node
class Tap(Effect):
    objects: Selector


@node
class Untap(Effect):
    objects: Selector


@node
class Attach(Effect):
    attachment: Selector
    host: Selector


@node
class CounterSpell(Effect):
    spells: Selector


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


@node
class CreateTokens(Effect):
    """Tokens of a given description, or copies of the objects selected with the `exceptions` (707.9)."""

    count: Count
    token: TokenSpec | Selector
    tapped: bool = False
    attacking: bool = False
    exceptions: tuple[Change, ...] = ()
