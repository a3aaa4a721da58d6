"""Zone changes (400.7), and the actions that lead to one."""

from rules_core.engine import layers, rooms, zones
from rules_core.engine.dispatch import COMMITS, RESULTS
from rules_core.engine.events import SCREENS, SEQUELS, attachments, counters
from rules_core.engine.state import MAX_OBJECTS, Event, Game, GameObject
from rules_core.engine.trace import Weight, counted
from rules_core.errors import TooComplex
from rules_core.model.abilities import Triggered
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

HELD = "exiled until it leaves"  # A note of pairs: a card in exile, and the zone that it returns to.
HELD_OUT = "phased out until it leaves"  # A note of pairs: a permanent, and whether it is tapped as it phases in.
_SPELL_TYPES = frozenset({"Instant", "Sorcery"})


def subject_of(event: Event) -> GameObject:
    assert isinstance(event.subject, GameObject)
    return event.subject


def release_blockers(game: Game, attacker: GameObject) -> None:
    """Its blockers stay blocking creatures, but no longer block it (506.4)."""
    for blocker in game.battlefield:
        if blocker.blocking and attacker in blocker.blocking:
            blocker.blocking = tuple(each for each in blocker.blocking if each is not attacker)


@SCREENS.of(Kind.MOVE)
def _screen_move(game: Game, event: Event) -> Event | None:
    old, new = subject_of(event), event.result
    assert new is not None
    if old.gone and event.origin is not None:
        return None
    if old.is_token and event.origin not in (None, Zone.BATTLEFIELD):
        text = f"{old} is a token that has left the battlefield, so it can't move again"
        game.say(text, "111.8", about=(old,), weight=Weight.KEY)
        return None
    if event.destination is Zone.BATTLEFIELD:
        if new.printed.types & _SPELL_TYPES:
            text = f"{old} isn't a permanent card, so it can't enter the battlefield"
            game.say(text, "400.4a", about=(old,), weight=Weight.KEY)
            return None
        rooms.arrive(new)
        if event.applied:  # A replacement may have made it a copy of something else.
            layers.preview(game, new)
        if not attachments.settle_host(game, event):
            return None
    elif old.zone is Zone.BATTLEFIELD and event.destination is Zone.GRAVEYARD and old.counters.get("finality"):
        game.say(f"{old} has a finality counter, so it is exiled instead", "122.1h", about=(old,), weight=Weight.KEY)
        event.destination = new.zone = Zone.EXILE
    return event


@RESULTS.of(Kind.MOVE)
def _arrival(game: Game, events: list[Event]) -> list[Event]:
    """Counters that an object arrives with are put on it (122.6), and an attachment joins or leaves its host."""
    results = []
    for event in events:
        new = event.result
        assert new is not None
        due, new.counters = new.counters, {}
        if new.zone is Zone.BATTLEFIELD:
            printed = new.copiable or new.printed
            for kind, card_type, count in (
                ("loyalty", "Planeswalker", printed.loyalty),  # 306.5b
                ("defense", "Battle", printed.defense),  # 310.4b
            ):
                if count and card_type in printed.types:
                    due[kind] = due.get(kind, 0) + count
        results += [counters.adding(new, kind, n, new.controller, event.cause, event) for kind, n in due.items()]
        old = subject_of(event)
        if old.attached_to is not None and (Triggered, Kind.UNATTACH) in game.forces:  # 701.3d
            results.append(Event(Kind.UNATTACH, old.attached_to, old.controller, old, cause=event.cause, parent=event))
        if new.attached_to is not None:
            results.append(Event(Kind.ATTACH, new.attached_to, new.controller, new, cause=event.cause, parent=event))
    return results


@COMMITS.of(Kind.MOVE)
def _move(game: Game, event: Event) -> None:
    old, new = subject_of(event), event.result
    assert new is not None
    if event.origin is not None:
        if old.gone:  # Two simultaneous events moved it, and the first has already happened.
            event.origin = event.destination = None
            return
        zones.remove(game, old)
    old.successor, old.moved_by = new, event.cause.root if event.cause else None
    new.timestamp = new.controlled_since = game.tick()
    if new.zone not in (Zone.BATTLEFIELD, Zone.STACK):
        new.controller = new.base_controller = new.owner
    zones.place(game, new, event.detail or 0)
    if old.attacking is not None:
        release_blockers(game, old)
    for attacker in new.blocking or ():
        attacker.blocked = True
        game.say(
            f"{new} enters blocking {attacker}, without being declared as a blocker", "509.4", about=(new, attacker)
        )
    if not game.setting_up:
        _say_move(game, event, old, new)


@SEQUELS.of(Kind.MOVE)
def _held_cards_return(game: Game, event: Event) -> list[Event]:
    """What was exiled until this permanent left comes back at once, under its owner's control (610.3)."""
    holder, moves = subject_of(event), []
    for card, zone in holder.notes.get(HELD, ()):
        if not card.gone:
            text = f"{holder} has left the battlefield, so {card} returns at once, without using the stack"
            game.say(text, "610.3", about=(holder, card), weight=Weight.KEY)
            moves.append(zones.moving(game, card, zone, controller=card.owner))
    for permanent, taps in holder.notes.get(HELD_OUT, ()):
        moves += [Event(Kind.PHASE, permanent, label="in"), *[Event(Kind.TAP, permanent)] * taps]
    return moves


def _say_move(game: Game, event: Event, old: GameObject, new: GameObject) -> None:
    about = (old, new)
    if new.zone is Zone.BATTLEFIELD:
        if event.origin is not None:
            manner = " tapped" * new.tapped + (f" attached to {new.attached_to}" if new.attached_to else "")
            game.say(f"{new} enters the battlefield{manner}", "400.7", about=about)
    elif new.zone is Zone.GRAVEYARD and old.zone is Zone.BATTLEFIELD and old.is_a("Creature"):
        game.say(f"{old} dies", "700.4", about=about)
    elif new.zone is Zone.EXILE:
        game.say(f"{old} is exiled", "701.13a", about=about)
    elif new.zone is not Zone.STACK and Kind.DRAW not in event.tags:
        whose = "the command zone" if new.zone is Zone.COMMAND else f"{new.owner.possessive} {new.zone}"
        expected = event.parent is not None or event.cause is None or old.zone is Zone.STACK
        where = "on the bottom of" if new.zone is Zone.LIBRARY and event.detail == -1 else "into"
        game.say(f"{old} is put {where} {whose}", "400.7", about=about, weight=Weight(not expected))


@SCREENS.of(Kind.DESTROY, Kind.SACRIFICE)
def _screen_removal(game: Game, event: Event) -> Event | None:
    permanent = subject_of(event)
    if permanent.gone or permanent.zone is not Zone.BATTLEFIELD:
        return None
    shielded = permanent.counters.get("shield") and not permanent.traits.has("indestructible")
    if event.kind is Kind.DESTROY and event.cause is not None and shielded:
        text = f"{permanent} loses a shield counter instead of being destroyed"
        game.say(text, "122.1c", about=(permanent,), weight=Weight.KEY)
        return counters.removing(permanent, "shield", 1, event.cause)
    return event


@RESULTS.of(Kind.DESTROY, Kind.SACRIFICE, Kind.DISCARD)
def _to_graveyard(game: Game, events: list[Event]) -> list[Event]:
    return [zones.moving(game, subject_of(event), Zone.GRAVEYARD, event.cause, parent=event) for event in events]


@COMMITS.of(Kind.DESTROY)
def _destroy(game: Game, event: Event) -> None:
    if event.cause is not None:
        game.say(f"{event.subject} is destroyed", "701.8a", about=(event.subject,))


@COMMITS.of(Kind.SACRIFICE)
def _sacrifice(game: Game, event: Event) -> None:
    permanent = subject_of(event)
    game.say(f"{permanent.controller.does('sacrifice')} {permanent}", "701.21a", about=(permanent,))


@COMMITS.of(Kind.DISCARD)
def _discard(game: Game, event: Event) -> None:
    card = subject_of(event)
    game.say(f"{card.owner.does('discard')} {card}", "701.9a", about=(card, card.owner))


@SCREENS.of(Kind.MILL, Kind.CREATE_TOKEN, Kind.GAIN_LIFE, Kind.LOSE_LIFE)
def _screen_amount(game: Game, event: Event) -> Event | None:
    return event if event.amount > 0 else None


@RESULTS.of(Kind.MILL)
def _milled(game: Game, events: list[Event]) -> list[Event]:
    return [
        zones.moving(game, card, Zone.GRAVEYARD, event.cause, parent=event)
        for event in events
        if event.player is not None
        for card in zones.top_cards(game, event.player, event.amount)
    ]


@COMMITS.of(Kind.MILL)
def _mill(game: Game, event: Event) -> None:
    assert event.player is not None
    event.amount = min(event.amount, len(event.player.library))
    game.say(f"{event.player.does('mill')} {counted(event.amount, 'card')}", "701.17a", about=(event.player,))


@RESULTS.of(Kind.DRAW)
def _drawn(game: Game, events: list[Event]) -> list[Event]:
    results = []
    for event in events:
        player = event.player
        assert player is not None
        if top := zones.top_cards(game, player, 1):
            results.append(zones.moving(game, top[0], Zone.HAND, event.cause, parent=event))
            event.subject = results[-1].result
        else:  # The attempt could be replaced, but it isn't a draw that anything triggers on.
            event.kind, event.label = Kind.ACTION, "draw from an empty library"
            player.drew_from_empty = True
            game.say(f"{player} can't draw from an empty library", "121.4", about=(player,), weight=Weight.KEY)
    return results


@COMMITS.of(Kind.DRAW)
def _draw(game: Game, event: Event) -> None:
    assert event.player is not None
    weight = Weight.NORMAL if event.cause else Weight.ROUTINE
    game.say(f"{event.player.does('draw')} a card", "121.1", about=(event.player,), weight=weight)


@SCREENS.of(Kind.COUNTER_SPELL)
def _screen_counter(game: Game, event: Event) -> Event | None:
    return event if event.subject in game.stack else None


@RESULTS.of(Kind.COUNTER_SPELL)
def _countered(game: Game, events: list[Event]) -> list[Event]:
    """`destination` and `detail` are the zone and position to use instead of the graveyard."""
    moves = []
    for event in events:
        if (spell := subject_of(event)).ability is None:
            to = event.destination or Zone.GRAVEYARD
            taker = event.player if to is Zone.BATTLEFIELD else None
            moves.append(
                zones.moving(game, spell, to, event.cause, controller=taker, position=event.detail, parent=event)
            )
    return moves


@COMMITS.of(Kind.COUNTER_SPELL)
def _counter(game: Game, event: Event) -> None:
    countered = subject_of(event)
    game.say(f"{countered} is countered", "701.6a", about=(countered,))
    if countered.ability is not None:
        zones.remove(game, countered)


@RESULTS.of(Kind.CREATE_TOKEN)
def _tokens_enter(game: Game, events: list[Event]) -> list[Event]:
    """Each token arrives with the face, status, counters and host of the event's subject."""
    results = []
    for event in events:
        like = subject_of(event)
        if event.amount > MAX_OBJECTS:
            raise TooComplex(f"that makes more than {MAX_OBJECTS} tokens")
        for _ in range(event.amount):
            unmade = game.new_object(like.card, event.player or like.owner, Zone.BATTLEFIELD)
            unmade.is_token = unmade.gone = True
            move = zones.moving(game, unmade, Zone.BATTLEFIELD, event.cause, controller=unmade.owner, parent=event)
            token = move.result
            assert token is not None
            zones.show_face(token, like.face)
            token.tapped, token.attacking, token.attached_to = like.tapped, like.attacking, like.attached_to
            token.counters, token.blocking = dict(like.counters), like.blocking
            results.append(move)
    return results


@COMMITS.of(Kind.CREATE_TOKEN)
def _create(game: Game, event: Event) -> None:
    like = subject_of(event)
    name = str(like).removesuffix(" Token")
    creator = event.player or like.owner
    game.say(f"{creator.does('create')} {counted(event.amount, f'{name} token')}", "111.2", about=(like, creator))
