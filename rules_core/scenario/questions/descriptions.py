"""Asks that are answered in words: what something is, where it is, and what happened."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules_core.engine.dispatch import amount
from rules_core.engine.state import Game, GameObject, Player
from rules_core.engine.trace import counted, listed
from rules_core.errors import Unsupported
from rules_core.model.abilities import Keyword
from rules_core.model.amounts import Stat
from rules_core.model.events import Kind
from rules_core.model.selectors import CANDIDATE
from rules_core.model.terms import COLOR_NAMES, COLORS, Zone
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.model import Ask
from rules_core.scenario.questions.claims import Happened, note
from rules_core.scenario.questions.parties import Party, bystander
from rules_core.scenario.questions.standing import current


@dataclass(slots=True)
class Describe(Ask):
    """`attribute` is "size", "mana value", "colors", "types", "characteristics", "counters" or "zone"."""

    subject: Party
    attribute: str


@dataclass(slots=True)
class WhatHappens(Ask):
    """What has changed, for `subject` or for everything."""

    subject: Party | None = None


@dataclass(slots=True)
class ResolutionOrder(Ask):
    pass


@ASKS.of(Describe)
def _describe(ask: Describe, table: Table) -> Finding:
    game = table.game
    if ask.attribute == "zone" and not ask.subject.objects(game):
        return Finding("nowhere", f"{ask.subject.name} no longer exists", tuple(ask.subject.involved(game)))
    objects = current(ask.subject, game)
    if ask.attribute in ("size", "counters", "characteristics") and objects[0].zone is not Zone.BATTLEFIELD:
        if Happened(Kind.MOVE, ask.subject, origin=Zone.BATTLEFIELD).holds(game):
            text = f"{ask.subject.name} is no longer on the battlefield: it is in {_where(objects[0])}"
            return Finding("gone", text, tuple(objects))
    said = dict.fromkeys((_name(obj), *_attribute(obj, ask.attribute, game)) for obj in objects)
    value = listed(dict.fromkeys(short for _, short, _ in said))
    notes = ()
    cost = objects[0].traits.mana_cost
    if ask.attribute == "mana value" and cost and "X" in cost.symbols and objects[0].zone is not Zone.STACK:
        notes = (note(game, "anywhere but on the stack, X in a mana cost is 0", "202.3e", "107.3m"),)
    return Finding(value, "; ".join(f"{name} {long}" for name, _, long in said), tuple(objects), notes)


def _name(obj: GameObject) -> str:
    return str(obj) if obj.is_token or obj.copiable is None or obj.face_down else obj.printed.name


def _attribute(obj: GameObject, attribute: str, game: Game) -> tuple[str, str]:
    """The short answer, and what to say after the object's name."""
    match attribute:
        case "size" if not obj.is_a("Creature") and obj.zone is Zone.BATTLEFIELD:
            return "none", "isn't a creature, so it has no power or toughness"
        case "size":
            return _size(obj), f"is {_size(obj)}"
        case "mana value":
            value = amount(Stat("mana value", CANDIDATE), bystander(game).but(candidate=obj))
            return str(value), f"has mana value {value}"
        case "colors":
            return _colors(obj), f"is {_colors(obj)}"
        case "types":
            return _type_line(obj), f"is {_a(_type_line(obj))}"
        case "counters":
            return _counters(obj) or "none", f"has {_counters(obj) or 'no counters'}"
        case "zone":
            return str(obj.zone), f"is {'on' if obj.zone in (Zone.BATTLEFIELD, Zone.STACK) else 'in'} {_where(obj)}"
    size = f"{_size(obj)} " if obj.is_a("Creature") else ""
    abilities = [each.name if isinstance(each, Keyword) else f"“{each.text}”" for each in obj.traits.abilities]
    kind = _a(f"{size}{_colors(obj)} {_type_line(obj)}")
    whole = f"{kind} with {listed(dict.fromkeys(abilities)) or 'no abilities'}"
    return whole, f"is {whole}"


def _a(words: str) -> str:
    return f"{'an' if words[:1] in 'AEIOU8' else 'a'} {words}"


def _size(obj: GameObject) -> str:
    return f"{obj.traits.power or 0}/{obj.traits.toughness or 0}"


def _colors(obj: GameObject) -> str:
    return listed(COLOR_NAMES[color] for color in COLORS if color in obj.traits.colors) or "colorless"


def _type_line(obj: GameObject) -> str:
    traits = obj.traits
    types = " ".join([*sorted(traits.supertypes), *sorted(traits.types, key=lambda each: (each == "Creature", each))])
    return f"{types} — {' '.join(sorted(traits.subtypes))}" if traits.subtypes else types


def _counters(holder: GameObject | Player) -> str:
    return listed(counted(count, f"{kind} counter") for kind, count in sorted(holder.counters.items()) if count)


def _where(obj: GameObject) -> str:
    shared = {Zone.EXILE: "exile", Zone.COMMAND: "the command zone", Zone.STACK: "the stack"}
    return (
        "the battlefield"
        if obj.zone is Zone.BATTLEFIELD
        else shared.get(obj.zone, f"{obj.owner.possessive} {obj.zone}")
    )


@ASKS.of(WhatHappens)
def _what_happens(ask: WhatHappens, table: Table) -> Finding:
    game, subject = table.game, ask.subject
    changes = Counter(_object_changes(table, subject))
    said = [text if count == 1 else f"{text} (×{count})" for text, count in changes.items()]
    said += [
        text for player in game.players if not subject or subject.has(player, game) for text in _news(player, table)
    ]
    about = tuple(subject.involved(game)) if subject else ()
    if not said and subject and (there := subject.objects(game)):
        said = [
            f"{subject.name} {'stay' if subject.plural else 'stays'} as before, {_attribute(there[0], 'zone', game)[1][3:]}"
        ]
    return Finding("; ".join(sorted(said)) or "nothing", "; ".join(said) or "nothing changes", about)


def _object_changes(table: Table, subject: Party | None) -> Iterator[str]:
    game = table.game
    moves: dict[int, list[tuple[GameObject, GameObject]]] = {}
    for event in game.history:
        if event.kind is Kind.MOVE and isinstance(event.subject, GameObject) and event.result and event.destination:
            moves.setdefault(event.subject.identity, []).append((event.subject, event.result))
    for path in moves.values():
        first, last = path[0][0], path[-1][1]
        if not first.card.unknown and (subject is None or subject.has(first, game) or subject.has(last, game)):
            if text := _journey([old for old, _ in path], last, asked=subject is not None):
                yield text

    for permanent in game.battlefield:
        if permanent.identity not in moves and (subject is None or subject.has(permanent, game)):
            if status := _status(permanent, table):
                yield f"{_name(permanent)} {status}"


def _journey(earlier: list[GameObject], last: GameObject, *, asked: bool) -> str:
    first = earlier[0]
    name = _name(first) if first.zone is Zone.BATTLEFIELD else last.card.name
    if last.zone is Zone.BATTLEFIELD:
        if last.gone:
            return f"{name} leaves the game"
        state = listed(filter(None, [f"as {_a(_size(last))}" * last.is_a("Creature"), "tapped" * last.tapped]))
        extras = f" with {_counters(last)}" * bool(_counters(last)) + f" attached to {last.attached_to}" * bool(
            last.attached_to
        )
        if first.is_token:
            return f"{last.controller.does('get')} {_a(f'{_size(last)} ' * last.is_a('Creature') + str(last))}{extras}"
        verb = "returns to" if any(each.zone is Zone.BATTLEFIELD for each in earlier) else "enters"
        copy = f" as a copy of {last}" * (last.copiable is not None and str(last) != name and not last.face_down)
        return f"{name} {verb} the battlefield under {last.controller.possessive} control{copy}{f', {state}' * bool(state)}{extras}"
    previous = earlier[-1]
    if last.zone is Zone.GRAVEYARD and previous.zone is Zone.BATTLEFIELD and previous.is_a("Creature"):
        return f"{name} dies"
    spent = (
        last.zone is Zone.GRAVEYARD and previous.zone is Zone.STACK and previous.traits.types & {"Instant", "Sorcery"}
    )
    return "" if spent and not asked else f"{name} ends up in {_where(last)}"


def _status(permanent: GameObject, table: Table) -> str:
    """What differs about a permanent that has been there all along."""
    earlier = [
        (name, view)
        for player in table.before
        for name, view in ((player.name, v) for v in player.battlefield)
        if view.name in (str(permanent), permanent.printed.name)
    ]
    found = []
    if earlier and all(name != permanent.controller.name for name, _ in earlier):
        found.append(f"is controlled by {permanent.controller}")
    if not earlier or all(view.name != str(permanent) for _, view in earlier):
        found.append(f"is now {permanent}")
    views = [view for _, view in earlier]
    if all(set(view.types) != set(_types(permanent)) for view in views):
        found.append(f"is {_a(_type_line(permanent))}")
    if permanent.is_a("Creature") and all(view.power_toughness != _size(permanent) for view in views):
        found.append(f"is {_size(permanent)}")
    if all(dict(view.counters) != {k: n for k, n in permanent.counters.items() if n} for view in views):
        found.append(f"has {_counters(permanent) or 'no counters'}")
    if permanent.damage and all(view.damage != permanent.damage for view in views):
        found.append(f"survives with {permanent.damage} damage")
    if all(view.attached_to != str(permanent.attached_to or "") for view in views):
        found.append(f"is attached to {permanent.attached_to or 'nothing'}")
    if all(view.tapped != permanent.tapped for view in views):
        found.append("is tapped" if permanent.tapped else "is untapped")
    return listed(found)


def _types(permanent: GameObject) -> frozenset[str]:
    return permanent.traits.supertypes | permanent.traits.types | permanent.traits.subtypes


def _news(player: Player, table: Table) -> Iterator[str]:
    game, before = table.game, table.before[player.seat]
    own = [event for event in game.history if event.player is player]
    if change := player.life - before.life:
        yield f"{player.does('gain' if change > 0 else 'lose')} {abs(change)} life"
    if player.counters != dict(before.counters):
        yield f"{player.does('have')} {_counters(player) or 'no counters'}"
    for kind in (Kind.DRAW, Kind.DISCARD):
        if count := sum(event.kind is kind for event in own):
            yield f"{player.does(kind)} {counted(count, 'card')}"
    if count := sum(event.amount for event in own if event.kind is Kind.MILL):
        yield f"{player.does('mill')} {counted(count, 'card')}"
    if player.pool:
        yield f"{player.does('have')} {''.join(f'{{{mana.type}}}' for mana in player.pool)} to spend"
    if player.lost or player.won:
        yield f"{player.does('lose' if player.lost else 'win')} the game"


@ASKS.of(ResolutionOrder)
def _resolution_order(ask: ResolutionOrder, table: Table) -> Finding:
    skipped = (Kind.TARGET, Kind.CAST, Kind.ACTIVATE)
    resolved = dict.fromkeys(
        event.cause.root.on_stack
        for event in table.game.history
        if event.cause and not event.cause.paying and event.kind not in skipped and event.destination is not Zone.STACK
    )
    names = [str(each) for each in resolved if each is not None]
    if len(names) < 2:
        raise Unsupported("as I read the question, only one spell or ability does anything")
    order = ", then ".join(names)
    why = note(table.game, "the last thing put on the stack resolves first", "405.5", "405.2")
    return Finding(order, f"they resolve in this order: {order}", notes=(why,))
