"""Damage and its results (120). A source that has left its zone is its own last known information."""

from rules_core.engine import allowances
from rules_core.engine.dispatch import COMMITS, RESULTS
from rules_core.engine.events import SCREENS, counters
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, Player
from rules_core.engine.trace import Weight
from rules_core.model.abilities import Static, expanded
from rules_core.model.damage import Toxic
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

EXCESS = "excess"  # The tag of damage beyond what is lethal (120.10). The event's `detail` is how much.
_DAMAGEABLE = frozenset({"Creature", "Planeswalker", "Battle"})
_COUNTERS_LOST = (("Planeswalker", "loyalty"), ("Battle", "defense"))
_LAST_KNOWN_RULES = {"deathtouch": "702.2e", "lifelink": "702.15c", "wither": "702.80b", "infect": "702.90d"}


def dealing(
    game: Game, source: GameObject, recipient: Entity, amount: int, cause: Context | None, combat: bool = False
) -> Event:
    """A proposal that `source` deal damage."""
    tags = frozenset({"combat"} if combat else ())
    return Event(Kind.DAMAGE, recipient, source.controller, source, amount, tags=tags, cause=cause)


def lethal_to(game: Game, permanent: GameObject, source: GameObject) -> int:
    """How much damage from `source` the permanent can be dealt before any is excess (120.4a)."""
    limits = [permanent.counters.get(kind, 0) for card_type, kind in _COUNTERS_LOST if permanent.is_a(card_type)]
    if permanent.is_a("Creature"):
        left = max(allowances.lethal_damage(game, permanent) - permanent.damage, 0)
        limits.append(min(left, 1) if source.traits.has("deathtouch") else left)
    return min(limits, default=0)


def _parties(event: Event) -> tuple[GameObject, Entity]:
    assert isinstance(event.source, GameObject) and event.subject is not None
    return event.source, event.subject


def _counts_as(event: Event, keyword: str) -> bool:
    """Whether the source has the keyword, or the damage is dealt as though it had."""
    return _parties(event)[0].traits.has(keyword) or keyword in event.tags


def _withers(event: Event) -> bool:
    return _counts_as(event, "wither") or _counts_as(event, "infect")


@SCREENS.of(Kind.DAMAGE)
def _screen(game: Game, event: Event) -> Event | None:
    source, recipient = _parties(event)
    if event.amount <= 0:
        game.say(f"{source} would deal 0 damage, so it deals none at all", "120.8", about=(source, recipient))
        return None
    if isinstance(recipient, Player):
        return None if recipient.lost else event
    if recipient.gone or recipient.phased_out or recipient.zone is not Zone.BATTLEFIELD:
        return None
    if _DAMAGEABLE.isdisjoint(recipient.traits.types):
        text = f"{recipient} isn't a creature, planeswalker or battle, so it can't be dealt damage"
        game.say(text, "120.1a", about=(recipient,), weight=Weight.KEY)
        return None
    return event


@RESULTS.of(Kind.DAMAGE)
def _results(game: Game, events: list[Event]) -> list[Event]:
    results: list[Event] = []
    gains: dict[GameObject, Event] = {}
    dealt: dict[GameObject, int] = {}
    for event in events:
        source, recipient = _parties(event)
        if isinstance(recipient, Player):
            results += _results_for_player(event, source, recipient)
        else:
            results += _results_for_permanent(event, source, recipient)
            dealt[recipient] = dealt.get(recipient, 0) + event.amount
            if (excess := min(dealt[recipient] - lethal_to(game, recipient, source), event.amount)) > 0:
                event.tags, event.detail = event.tags | {EXCESS}, excess
        if source.traits.has("lifelink"):  # One gain for each source, however many it damages (702.15e).
            gain = Event(Kind.GAIN_LIFE, None, source.controller, source, tags=frozenset({"lifelink"}), parent=event)
            gains.setdefault(source, gain).amount += event.amount
    return [*_combined(results), *gains.values()]


def _combined(results: list[Event]) -> list[Event]:
    """Simultaneous damage makes a player lose life once, and gives each recipient one lot of counters (120.4c)."""
    combined: dict[tuple[object, ...], Event] = {}
    for result in results:
        first = combined.setdefault((result.kind, result.subject, result.player, result.label), result)
        if first is not result:
            first.amount += result.amount
    return list(combined.values())


def _results_for_player(event: Event, source: GameObject, player: Player) -> list[Event]:
    results, poison = [], 0
    if _counts_as(event, "infect"):
        poison = event.amount
    else:
        tags = frozenset({"damage"})
        results.append(Event(Kind.LOSE_LIFE, None, player, source, event.amount, tags=tags, parent=event))
    if "combat" in event.tags:
        effects = (each.effect for each in expanded(source.traits.abilities) if isinstance(each, Static))
        poison += sum(effect.value for effect in effects if isinstance(effect, Toxic))
    if poison:
        results.append(counters.adding(player, "poison", poison, source.controller, None, event))
    return results


def _results_for_permanent(event: Event, source: GameObject, permanent: GameObject) -> list[Event]:
    results = [
        counters.removing(permanent, kind, event.amount, None, event)
        for card_type, kind in _COUNTERS_LOST
        if permanent.is_a(card_type)
    ]
    if permanent.is_a("Creature") and _withers(event):
        results.append(counters.adding(permanent, "-1/-1", event.amount, source.controller, None, event))
    return results


@COMMITS.of(Kind.DAMAGE)
def _deal(game: Game, event: Event) -> None:
    source, recipient = _parties(event)
    about, has, combat = (source, recipient), source.traits.has, "combat" in event.tags
    text = f"{source} deals {event.amount} {'combat ' * combat}damage to {recipient}"
    mattered = ["lifelink"] if has("lifelink") else []
    if isinstance(recipient, Player):
        if _counts_as(event, "infect"):
            game.say(f"{text}, as poison counters because of infect", "702.90b", "120.3b", about=about)
            mattered.append("infect")
        else:
            game.say(text, "120.3a", about=about)
        if combat and source.is_commander:
            tally = ("commander damage", source.identity)
            recipient.notes[tally] = recipient.notes.get(tally, 0) + event.amount
    elif not recipient.is_a("Creature"):
        game.say(text, "120.3c" if recipient.is_a("Planeswalker") else "120.3h", about=about)
    else:
        if _withers(event):
            keyword, rule = ("infect", "702.90c") if _counts_as(event, "infect") else ("wither", "702.80a")
            game.say(f"{text}, as -1/-1 counters because of {keyword}", rule, "120.3d", about=about)
            mattered.append(keyword)
        else:
            recipient.damage += event.amount
            game.say(text, "120.3e", about=about)
        if has("deathtouch"):
            recipient.deathtouched = True
            mattered.append("deathtouch")
    if source.gone:
        for keyword in mattered:
            text = f"{source} has left, but it had {keyword} as it last existed, and that still counts"
            game.say(text, _LAST_KNOWN_RULES[keyword], "608.2h", about=about, weight=Weight.KEY)
