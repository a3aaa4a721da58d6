""" "What happens?": how the end of a playing differs from its start."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules_core.engine.state import Game, GameObject, Player
from rules_core.engine.trace import Weight, counted, listed
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.filters import ANYTHING
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.model import Ask
from rules_core.scenario.questions.claims import note
from rules_core.scenario.questions.descriptions import counters_on, own_name, place_of, size_of, type_line, with_article
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.surprises import surprises

_EVERYTHING = Party("everything", filter=ANYTHING)
_ANNOUNCING = (Kind.TARGET, Kind.CAST, Kind.ACTIVATE)


@dataclass(slots=True)
class WhatHappens(Ask):
    """What has changed, for `subject` or for everything."""

    subject: Party | None = None


@dataclass(slots=True)
class ResolutionOrder(Ask):
    pass


@ASKS.of(WhatHappens)
def _what_happens(ask: WhatHappens, table: Table) -> Finding:
    game, subject = table.game, ask.subject
    changes = Counter(_object_changes(table, subject))
    said = [text if count == 1 else _several(text, count) for text, count in changes.items()]
    for player in subject.people(game) if subject else game.players:
        said += _player_changes(player, table)
    if subject is None:
        said += _later(game)
        keys = [each for each in (*game.trace, *surprises((_EVERYTHING,), game)) if each.weight is Weight.KEY]
        if not said and not keys:
            raise Unsupported("as I read the question, nothing changes, and I can't tell what was expected")
        return Finding(
            "; ".join(sorted(said)) or keys[-1].text,  # So that different reasons for no change are told apart.
            "; ".join(said) or keys[-1].text,
            tuple(game.battlefield),
            surprises((_EVERYTHING,), game),
        )
    if not said and (there := subject.objects(game)):
        said = [f"{subject.name} {'stay' if subject.plural else 'stays'} {place_of(there[0])}"]
    about, notes = tuple(subject.involved(game)), surprises((subject,), game)
    return Finding("; ".join(sorted(said)) or "nothing", "; ".join(said) or "nothing changes", about, notes)


def _several(text: str, count: int) -> str:
    tokens = re.sub(r"\b(gets?) an? (.*? Token)", rf"\1 {count} × \2", text)
    return tokens if tokens != text else f"{text} ({count} of them)"


def _later(game: Game) -> Iterator[str]:
    if all(player.lost for player in game.players):
        yield "the game is a draw"
    for player in reversed(game.extra_turns):
        yield f"{player.does('take')} an extra turn"
    if game.steps_left.count(Step.BEGIN_COMBAT) > (STEPS.index(game.step) < STEPS.index(Step.BEGIN_COMBAT)):
        yield "there is an additional combat phase"


def _object_changes(table: Table, subject: Party | None) -> Iterator[str]:
    game = table.game
    paths: dict[int, list[GameObject]] = {}
    for event in game.history:
        if event.kind is Kind.MOVE and isinstance(event.subject, GameObject) and event.result and event.destination:
            paths.setdefault(event.subject.identity, [event.subject]).append(event.result)
    countered = {e.subject for e in game.history if e.kind is Kind.COUNTER_SPELL}
    for path in paths.values():
        if path[0].card.unknown or (subject and not any(subject.has(each, game) for each in path)):
            continue
        if path[-1].zone is Zone.BATTLEFIELD:
            yield _arrival(path)
        elif path[-2] in countered:
            yield f"{path[-2]} is countered" + f" and ends up {place_of(path[-1])}" * (
                path[-1].zone is not Zone.GRAVEYARD
            )
        elif subject or not _is_spent_spell(path):
            yield _whose(path[-2], table) + _departure(path)
    for permanent in game.battlefield:
        asked = permanent.identity not in paths and (subject is None or subject.has(permanent, game))
        if asked and (status := listed(_differences(permanent, table))):
            yield f"{_whose(permanent, table)}{own_name(permanent)} {status}"


def _whose(obj: GameObject, table: Table) -> str:
    """Needed only where another player has one of the same name."""
    others = (view.name for player in table.before if player.name != obj.controller.name for view in player.battlefield)
    return f"{obj.controller.possessive} " if own_name(obj) in others else ""


def _is_spent_spell(path: list[GameObject]) -> bool:
    spell = path[-2]
    return (
        path[-1].zone is Zone.GRAVEYARD
        and spell.zone is Zone.STACK
        and (spell.is_a("Instant") or spell.is_a("Sorcery"))
    )


def _departure(path: list[GameObject]) -> str:
    previous, last = path[-2:]
    name = own_name(previous) if previous.zone is Zone.BATTLEFIELD else str(last)
    if last.zone is Zone.GRAVEYARD and previous.zone is Zone.BATTLEFIELD and previous.is_a("Creature"):
        return f"{name} {'enters and then ' * (path[0].zone is not Zone.BATTLEFIELD)}dies"
    return f"{name} leaves the battlefield and ceases to exist" if last.is_token else f"{name} ends up {place_of(last)}"


def _arrival(path: list[GameObject]) -> str:
    last = path[-1]
    if last.gone:
        return f"{own_name(last)} leaves the game"
    size = size_of(last) if last.is_a("Creature") else ""
    extras = [
        "tapped" * last.tapped,
        f"with {counters_on(last)}" * bool(counters_on(last)),
        f"attached to {last.attached_to}" * bool(last.attached_to),
    ]
    if last.is_token:
        return ", ".join(
            filter(None, [f"{last.controller.does('get')} {with_article(f'{size} {last}'.strip())}", *extras])
        )
    verb = "returns to" if any(each.zone is Zone.BATTLEFIELD for each in path[:-1]) else "enters"
    text = f"{own_name(last)} {verb} the battlefield"
    if last.controller is not last.owner:
        text += f" under {last.controller.possessive} control"
    if str(last) != own_name(last):
        text += f" as a copy of {last}"
    elif size and size != f"{last.printed.power}/{last.printed.toughness}":
        text += f" as {with_article(size)}"
    return ", ".join(filter(None, [text, *extras]))


def _differences(permanent: GameObject, table: Table) -> Iterator[str]:
    """What has changed about a permanent that has been there all along."""
    names = (str(permanent), permanent.printed.name)
    earlier = [(player.name, view) for player in table.before for view in player.battlefield if view.name in names]
    views, traits = [view for _, view in earlier], permanent.traits
    if earlier and all(name != permanent.controller.name for name, _ in earlier):
        yield f"is controlled by {permanent.controller}"
    if all(view.name != str(permanent) for view in views):
        yield f"is now {permanent}"
    if not views:
        return
    if all(traits.types != set(view.types) for view in views):
        yield f"is {with_article(type_line(permanent))}"
    if permanent.is_a("Creature") and all(view.power_toughness != size_of(permanent) for view in views):
        yield f"is {size_of(permanent)}"
    if all(dict(view.counters) != {kind: n for kind, n in permanent.counters.items() if n} for view in views):
        yield f"has {counters_on(permanent) or 'no counters'}"
    if permanent.damage and all(view.damage != permanent.damage for view in views):
        yield f"survives with {permanent.damage} damage"
    if (
        any(event.kind is Kind.UNATTACH and event.source is permanent for event in table.game.history)
        and not permanent.attached_to
    ):
        yield "becomes unattached"
    elif all(view.attached_to != str(permanent.attached_to or "") for view in views):
        yield f"is attached to {permanent.attached_to or 'nothing'}"
    attacked = any(event.kind is Kind.ATTACK and event.subject is permanent for event in table.game.history)
    if not attacked and all(view.tapped != permanent.tapped for view in views):
        yield "is tapped" if permanent.tapped else "is untapped"


def _player_changes(player: Player, table: Table) -> Iterator[str]:
    before = table.before[player.seat]
    asked_about = table.scenario.stop is not None and table.scenario.stop[1] is Step.DRAW
    own = [e for e in table.game.history if e.player is player and (asked_about or "draw step" not in e.tags)]
    if change := player.life - before.life:
        yield f"{player.does('gain' if change > 0 else 'lose')} {abs(change)} life"
    if player.counters != dict(before.counters):
        yield f"{player.does('have')} {counters_on(player) or 'no counters'}"
    for kind in (Kind.DRAW, Kind.DISCARD, Kind.MILL):
        if count := sum(event.amount if kind is Kind.MILL else 1 for event in own if event.kind is kind):
            yield f"{player.does(kind)} {counted(count, 'card')}"
    if player.pool and any(event.kind is Kind.ADD_MANA for event in own):
        yield f"{player.does('have')} {''.join(f'{{{mana.type}}}' for mana in player.pool)} to spend"
    if player.lost or player.won:
        yield f"{player.does('lose' if player.lost else 'win')} the game"


@ASKS.of(ResolutionOrder)
def _resolution_order(ask: ResolutionOrder, table: Table) -> Finding:
    results = [e for e in table.game.history if e.kind not in _ANNOUNCING and e.destination is not Zone.STACK]
    resolved = dict.fromkeys(e.cause.root.on_stack for e in results if e.cause and not e.cause.paying)
    names = [str(each) for each in resolved if each is not None]
    if len(names) < 2:
        raise Unsupported("as I read the question, only one spell or ability does anything")
    order = ", then ".join(names)
    why = note(table.game, "the last thing put on the stack resolves first", "405.5", "405.2")
    return Finding(order, f"they resolve in this order: {order}", notes=(why,))
