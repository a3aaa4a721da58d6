""" "What happens?": how the end of a playing differs from its start."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules_core.engine import turns
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Event, Game, GameObject, Player
from rules_core.engine.trace import Note, Weight, counted, listed, place_of, with_article
from rules_core.errors import Unsupported
from rules_core.model.abilities import Keyword, Triggered
from rules_core.model.events import Kind
from rules_core.model.filters import ANYTHING
from rules_core.model.modifications import EntersTapped
from rules_core.model.node import walk
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.explain import parties
from rules_core.scenario.model import Ask
from rules_core.scenario.questions.claims import note
from rules_core.scenario.questions.descriptions import counters_on, own_name, size_of, type_line
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.surprises import surprises
from rules_core.scenario.reasons import chains
from rules_core.scenario.reasons.bystanders import asides
from rules_core.scenario.reasons.letdowns import letdowns
from rules_core.scenario.reasons.sought import events_of

_EVERYTHING = Party("everything", filter=ANYTHING)
_MOST_LETDOWNS = 2
_PLAIN_MISSES = frozenset({"603.2", "603.6a", "603.6c", "601.2i", "601.2f", "614.1", "614.12", "508.3a", "109.5"})
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))
_RESULTS = (
    Kind.MOVE,
    Kind.DAMAGE,
    Kind.GAIN_LIFE,
    Kind.LOSE_LIFE,
    Kind.DRAW,
    Kind.ADD_COUNTERS,
    Kind.ATTACH,
    Kind.PHASE,
    Kind.TURN,
    Kind.LOSE_GAME,
    Kind.WIN_GAME,
)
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
    about = (
        tuple(subject.involved(game))
        if subject
        else (*game.players, *(e.subject for e in events_of(game)), *game.battlefield)
    )
    changes = Counter(_object_changes(table, subject))
    said = [text if count == 1 else _several(text, count) for text, count in changes.items()]
    people = subject.people(game) if subject else game.players
    said += (text for player in people for text in _player_changes(player, table))
    said += _endings(game, people) if subject else (*_later(game), *_endings(game, people))
    missed = [
        each for each in letdowns(game) if subject is None or not parties(about).isdisjoint(parties(each.note.about))
    ]
    missed = missed[-_MOST_LETDOWNS:]
    notes = surprises((subject or _EVERYTHING,), game)
    if not said and subject is not None:
        there = subject.objects(game)
        said = [
            f"{subject.name} {'stay' if subject.plural else 'stays'} {place_of(there[0])}"
            if there
            else "nothing changes"
        ]
    if not said and not missed:
        said = [_why_nothing(game, notes)]
    clauses = [
        *(each.clause for each in missed),
        *_still_to_come(game),
        *(() if subject or not said else _not_set_off(game)),
    ]
    reasons = (*(each.note for each in missed), *_how(game, about))
    return Finding(
        "; ".join(sorted(said or clauses)), "; ".join(dict.fromkeys([*said, *clauses])), about, notes, reasons=reasons
    )


def _not_set_off(game: Game) -> Iterator[str]:
    """The ability that came nearest to applying, where a rule of its own is why it didn't."""
    for aside in [each for each in asides(game, ()) if not _PLAIN_MISSES.issuperset(each.rules)][:1]:
        if found := re.search("doesn't (trigger|apply):", aside.text):
            yield f"{aside.about[0]}'s ability doesn't {found[1]}"


def _still_to_come(game: Game) -> Iterator[str]:
    waiting = (force for force in game.effects if isinstance(force.node, Triggered) and force.uses)
    timed = (force for force in waiting if any(each.kind is Kind.BEGIN_STEP for each in force.node.events))
    yield from dict.fromkeys(f"{force.context.source}'s delayed ability has yet to trigger" for force in timed)


def _why_nothing(game: Game, notes: tuple[Note, ...]) -> str:
    """The last rule that had a say. It stands as the result, so that different reasons for no change are told apart."""
    keys = [each for each in (*asides(game, ()), *game.trace, *notes) if each.weight is Weight.KEY]
    if not keys:
        raise Unsupported("as I read the question, nothing changes, and I can't tell what was expected")
    return keys[-1].text


def _how(game: Game, about: tuple[object, ...]) -> list[Note]:
    """The steps behind the last few results."""
    concerned = parties(about)
    results = [
        event
        for event in events_of(game)
        if event.kind in _RESULTS and COST not in event.tags and not _is_routine(event)
        if not concerned.isdisjoint(
            parties((event.subject, event.result, event.player if event.subject is None else None))
        )
    ]
    return chains.how(results[::-1], game) if game.witness is not None else []


def _is_routine(event: Event) -> bool:
    """A card drawn for the turn, or a spell going to or from the stack as usual."""
    if event.kind is Kind.MOVE:
        by_stack = Zone.STACK in (event.origin, event.destination) and not event.applied and event.parent is None
        return by_stack or Kind.DRAW in event.tags
    return "draw step" in event.tags


def _several(text: str, count: int) -> str:
    tokens = re.sub(r"\b(gets?) an? (.*?) token", rf"\1 {_NUMBERS.get(count, count)} \2 tokens", text)
    return tokens if tokens != text else f"{text} ({count} of them)"


def _endings(game: Game, people: Sequence[Player]) -> Iterator[str]:
    """That one player has lost says who has won."""
    if all(player.lost for player in game.players):
        yield "the game is a draw"
        return
    outright = [event.player for event in events_of(game) if event.kind is Kind.WIN_GAME]
    for player in people:
        if player.lost or (player.won and (player in outright or len(people) == 1)):
            yield f"{player.does('lose' if player.lost else 'win')} the game"


def _later(game: Game) -> Iterator[str]:
    for player in turns.extra_turns_to_come(game):
        yield f"{player.does('take')} an extra turn"
    if game.steps_left.count(Step.BEGIN_COMBAT) > (STEPS.index(game.step) < STEPS.index(Step.BEGIN_COMBAT)):
        yield "there is an additional combat phase"


def _object_changes(table: Table, subject: Party | None) -> Iterator[str]:
    game = table.game
    paths: dict[int, list[GameObject]] = {}
    for event in events_of(game):
        if event.kind is Kind.MOVE and isinstance(event.subject, GameObject) and event.result and event.destination:
            paths.setdefault(event.subject.identity, [event.subject]).append(event.result)
    countered = {e.subject for e in events_of(game) if e.kind is Kind.COUNTER_SPELL}
    for path in sorted(paths.values(), key=lambda path: path[-1].id):
        if path[0].card.unknown or (subject and not any(subject.has(each, game) for each in path)):
            continue
        if path[-1].zone is Zone.BATTLEFIELD:
            yield _arrival(path, game)
        elif path[-2] in countered:
            yield f"{path[-2]} is countered" + f" and ends up {place_of(path[-1])}" * (
                path[-1].zone is not Zone.GRAVEYARD
            )
        elif subject or not _is_spent_spell(path):
            yield _whose(path[-2], table) + _departure(path, game)
    for permanent in game.phased_out:
        if subject is None or subject.has(permanent, game):
            yield f"{own_name(permanent)} phases out"
    for permanent in game.battlefield:
        asked = permanent.identity not in paths and (subject is None or subject.has(permanent, game))
        if asked and (status := listed(_differences(permanent, table))):
            yield f"{_whose(permanent, table)}{own_name(permanent)} {status}"


def _whose(obj: GameObject, table: Table) -> str:
    """Needed only where another player has one of the same name."""
    others = (view.name for player in table.before if player.name != obj.controller.name for view in player.battlefield)
    twins = sum(view.name == own_name(obj) for player in table.before for view in player.battlefield) + len(
        [each for each in events_of(table.game) if each.kind is Kind.CAST and str(each.subject) == own_name(obj)]
    )
    return f"{obj.controller.possessive} " if twins > 1 and own_name(obj) in others else ""


def _is_spent_spell(path: list[GameObject]) -> bool:
    spell = path[-2]
    return (
        path[-1].zone is Zone.GRAVEYARD
        and spell.zone is Zone.STACK
        and (spell.is_a("Instant") or spell.is_a("Sorcery"))
    )


def _departure(path: list[GameObject], game: Game) -> str:
    previous, last = path[-2:]
    left = previous.zone is Zone.BATTLEFIELD
    name = own_name(previous) if left else str(last)
    tags = next(event.tags for event in events_of(game) if event.kind is Kind.MOVE and event.result is last)
    if left and last.zone is Zone.GRAVEYARD:
        fate = (
            "dies" if previous.is_a("Creature") else "is destroyed" if Kind.DESTROY in tags else "goes to the graveyard"
        )
        fate = "is sacrificed" if Kind.SACRIFICE in tags else fate
    elif last.is_token:
        fate = "leaves the battlefield and ceases to exist"
    else:
        fate = "is exiled" if last.zone is Zone.EXILE else f"ends up {place_of(last)}"
    return f"{name} {'enters and then ' * (left and path[0].zone is not Zone.BATTLEFIELD)}{fate}"


def _arrival(path: list[GameObject], game: Game) -> str:
    last = path[-1]
    if last.gone:
        return f"{own_name(last)} leaves the game"
    size = size_of(last) if last.is_a("Creature") else ""
    extras = [
        "tapped" if last.tapped else "untapped" * _usually_enters_tapped(last),
        f"with {_gained(last, game)}" * bool(_gained(last, game)),
        f"with {counters_on(last)}" * bool(counters_on(last)),
        f"attached to {last.attached_to}" * bool(last.attached_to),
    ]
    if last.is_token:
        token = with_article(f"{size} {str(last).removesuffix(' Token')} token".strip())
        return ", ".join(filter(None, [f"{last.controller.does('get')} {token}", *extras]))
    verb = "returns to" if any(each.zone is Zone.BATTLEFIELD for each in path[:-1]) else "enters"
    text = f"{own_name(last)} {verb} the battlefield"
    if last.controller is not last.owner:
        text += f" under {last.controller.possessive} control"
    if str(last) != own_name(last):
        text += f" as a copy of {last}"
    elif size and size != f"{last.printed.power}/{last.printed.toughness}":
        text += f" as {with_article(size)}"
    return ", ".join(filter(None, [text, *extras]))


def _usually_enters_tapped(permanent: GameObject) -> bool:
    return any(EntersTapped() in walk(ability) for ability in permanent.printed.abilities)


def _gained(permanent: GameObject, game: Game) -> str:
    """The keywords that resolved effects have given it."""
    changes = (part for force in game.effects if permanent in (force.affected or ()) for part in walk(force.node))
    keywords = (part.name for part in changes if isinstance(part, Keyword) and permanent.traits.has(part.name))
    return listed(dict.fromkeys(keywords))


def _differences(permanent: GameObject, table: Table) -> Iterator[str]:
    """What has changed about a permanent that has been there all along."""
    names = (str(permanent), permanent.printed.name)
    earlier = [(player.name, view) for player in table.before for view in player.battlefield if view.name in names]
    views, traits = [view for _, view in earlier], permanent.traits
    if earlier and all(name != permanent.controller.name for name, _ in earlier):
        yield f"comes under {permanent.controller.possessive} control"
    if any(event.kind is Kind.PHASE and event.subject is permanent for event in events_of(table.game)):
        yield "phases back in"
    if all(view.name != str(permanent) for view in views):
        yield f"is now {permanent}"
    if not views:
        return
    if all(traits.types != set(view.types) for view in views):
        yield f"is {with_article(type_line(permanent))}"
    if permanent.is_a("Creature") and all(view.power_toughness != size_of(permanent) for view in views):
        yield f"is {size_of(permanent)}"
    if gained := _gained(permanent, table.game):
        yield f"has {gained}"
    if all(dict(view.counters) != {kind: n for kind, n in permanent.counters.items() if n} for view in views):
        yield f"has {counters_on(permanent) or 'no counters'}"
    if permanent.damage and all(view.damage != permanent.damage for view in views):
        yield f"survives with {permanent.damage} damage"
    if (
        any(event.kind is Kind.UNATTACH and event.source is permanent for event in events_of(table.game))
        and not permanent.attached_to
    ):
        yield "becomes unattached"
    elif all(view.attached_to != str(permanent.attached_to or "") for view in views):
        yield f"is attached to {permanent.attached_to or 'nothing'}"
    attacked = any(event.kind is Kind.ATTACK and event.subject is permanent for event in events_of(table.game))
    paid = any(e.kind is Kind.TAP and e.subject is permanent and COST in e.tags for e in events_of(table.game))
    if not attacked and not paid and all(view.tapped != permanent.tapped for view in views):
        yield "is tapped" if permanent.tapped else "is untapped"


def _player_changes(player: Player, table: Table) -> Iterator[str]:
    before = table.before[player.seat]
    asked_about = table.scenario.stop is not None and table.scenario.stop[1] is Step.DRAW
    own = [e for e in events_of(table.game) if e.player is player and (asked_about or "draw step" not in e.tags)]
    if change := player.life - before.life:
        yield f"{player.does('gain' if change > 0 else 'lose')} {abs(change)} life"
    if player.counters != dict(before.counters):
        yield f"{player.does('have')} {counters_on(player) or 'no counters'}"
    for kind in (Kind.DRAW, Kind.DISCARD, Kind.MILL):
        if count := sum(event.amount if kind is Kind.MILL else 1 for event in own if event.kind is kind):
            yield f"{player.does(kind)} {counted(count, 'card')}"
    if player.pool and any(event.kind is Kind.ADD_MANA for event in own):
        yield f"{player.does('have')} {''.join(f'{{{mana.type}}}' for mana in player.pool)} to spend"


@ASKS.of(ResolutionOrder)
def _resolution_order(ask: ResolutionOrder, table: Table) -> Finding:
    results = [e for e in events_of(table.game) if e.kind not in _ANNOUNCING and e.destination is not Zone.STACK]
    resolved = dict.fromkeys(e.cause.root.on_stack for e in results if e.cause and COST not in e.tags)
    names = [str(each) for each in resolved if each is not None]
    if len(names) < 2:
        raise Unsupported("as I read the question, only one spell or ability does anything")
    order = ", then ".join(names)
    why = note(table.game, "the last thing put on the stack resolves first", "405.5", "405.2")
    return Finding(order, f"they resolve in this order: {order}", notes=(why,))
