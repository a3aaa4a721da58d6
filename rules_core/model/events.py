"""The kinds of event, and the one pattern that triggers, replacements, "can't" effects and history all share."""

from enum import StrEnum

from rules_core.model.node import Condition, Filter, Node, node
from rules_core.model.terms import Zone


class Kind(StrEnum):
    """Each comment names the roles: what `subject`, `source`, `amount` and `label` are. `player` is who acts."""

    MOVE = "move"  # subject: the old object; result: the new one; origin, destination
    DESTROY = "destroy"  # subject. This and the next six lead to a MOVE tagged with their own name.
    SACRIFICE = "sacrifice"  # subject
    DISCARD = "discard"  # subject
    MILL = "mill"  # amount
    DRAW = "draw"  # one card; subject: that card, once drawn
    COUNTER_SPELL = "counter"  # subject: the spell or ability; source: what counters it
    CREATE_TOKEN = "create"  # subject: a token like those to be made; amount
    DAMAGE = "damage"  # subject: the recipient; source; amount; tag "combat"; player: the source's controller
    GAIN_LIFE = "gain life"  # amount
    LOSE_LIFE = "lose life"  # amount; tags "damage", "payment"
    ADD_COUNTERS = "add counters"  # subject: the object or player; label: the kind; amount
    REMOVE_COUNTERS = "remove counters"  # likewise
    TAP = "tap"  # subject
    UNTAP = "untap"  # subject; tag "untap step"
    ATTACH = "attach"  # source: the attachment; subject: the host
    UNATTACH = "unattach"  # likewise
    TURN = "turn"  # subject; label: "face up", "face down", "transform", "flip"
    PHASE = "phase"  # subject; label: "in", "out"
    GAIN_CONTROL = "gain control"  # subject
    ADD_MANA = "add mana"  # source; amount; detail: the mana; tag "tapped for mana"
    CAST = "cast"  # subject: the spell; origin
    COPY_SPELL = "copy"  # subject: the copy
    PLAY_LAND = "play land"  # subject; origin
    ACTIVATE = "activate"  # subject: the ability's source; detail: the ability; tags "mana", "loyalty", its keyword
    TARGET = "target"  # subject: the target; source: the spell or ability on the stack
    ATTACK = "attack"  # subject: the attacker; source: what it attacks
    BLOCK = "block"  # subject: the blocker; source: the attacker. One for each pair.
    BLOCKED = "blocked"  # subject: the attacker, once however many block it
    UNBLOCKED = "unblocked"  # subject: the attacker
    BEGIN_TURN = "begin turn"  # tag "extra"
    BEGIN_STEP = "begin step"  # label: the Step; player: the active player
    LOSE_GAME = "lose the game"
    WIN_GAME = "win the game"
    TRIGGER = "trigger"  # subject: the ability's source; detail: the triggered ability's context
    ACTION = "action"  # Any other keyword action or designation. label: "scry", "search", "explore"; subject; amount


@node
class EventPattern(Node):
    """Events of a kind whose roles pass the filters given. `condition` can speak of the event by EventRole."""

    kind: Kind
    subject: Filter | None = None
    player: Filter | None = None
    source: Filter | None = None
    label: str | None = None
    origin: tuple[Zone, ...] = ()
    destination: tuple[Zone, ...] = ()
    tags: frozenset[str] = frozenset()
    without_tags: frozenset[str] = frozenset()
    condition: Condition | None = None
    # For triggers (603.2c). Simultaneous events that agree in these roles are one occurrence, so () is "one or more".
    once_per: tuple[str, ...] | None = None
    at_least: int = 1  # How many events one occurrence takes: "attack with two or more creatures".
    least_amount: int = 0  # What their amounts must add up to: "is dealt 3 or more damage".
    each_unit: bool = False  # An occurrence for each of the event's `amount`: "whenever a counter is put".
