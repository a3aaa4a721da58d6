"""Attaching Auras, Equipment and Fortifications (701.3)."""

from rules_core.engine import prohibitions
from rules_core.engine.attachment import can_attach
from rules_core.engine.choices import choose_one
from rules_core.engine.dispatch import COMMITS, RESULTS
from rules_core.engine.events import SCREENS
from rules_core.engine.state import Entity, Event, Game, GameObject
from rules_core.engine.trace import Weight
from rules_core.model.events import Kind
from rules_core.model.terms import Zone


def settle_host(game: Game, move: Event) -> bool:
    """Decide what an entering permanent is attached to. False for an Aura that therefore can't enter."""
    new = move.result
    assert new is not None
    is_aura = "Aura" in new.traits.subtypes
    if new.attached_to is not None:
        if move.origin is Zone.STACK or can_attach(game, new, new.attached_to):
            return True
        if not is_aura:
            new.attached_to = None  # 301.5e
            return True
        game.say(f"{new} can't enchant {new.attached_to}, so it doesn't enter", "303.4i", weight=Weight.KEY)
        return False
    if not is_aura:
        return True
    entities: list[Entity] = [*game.battlefield, *game.in_turn_order()]
    entities += [card for player in game.in_turn_order() for card in player.graveyard if card is not move.subject]
    hosts = [host for host in entities if can_attach(game, new, host)]
    if not hosts:
        text = f"there is nothing that {new} could enchant, so it doesn't stay on the battlefield"
        game.say(text, "303.4g", about=(move.subject,), weight=Weight.KEY)
        return move.origin is Zone.STACK or game.setting_up
    new.attached_to = choose_one(game, new.controller, "picks", f"what {new} enchants", hosts, move.cause)
    text = f"{new} isn't resolving as an Aura spell, so {new.controller.does('choose')} {new.attached_to} for it"
    game.say(f"{text} without targeting", "303.4f", about=(new, new.attached_to), weight=Weight.KEY)
    return True


def _attachment(event: Event) -> GameObject:
    assert isinstance(event.source, GameObject)
    return event.source


@SCREENS.of(Kind.ATTACH)
def _screen(game: Game, event: Event) -> Event | None:
    attachment, host = _attachment(event), event.subject
    if event.parent is not None:  # It enters attached.
        return event
    if host is None or attachment.attached_to is host or attachment not in game.battlefield:
        return None
    if can_attach(game, attachment, host) or prohibitions.refusal(game, event):  # A refusal gives its own reason.
        return event
    text = f"{attachment} can't be attached to {host}, so it doesn't move"
    game.say(text, "701.3b", about=(attachment, host), weight=Weight.KEY)
    return None


@RESULTS.of(Kind.ATTACH)
def _leaves_old_host(game: Game, events: list[Event]) -> list[Event]:
    return [
        Event(Kind.UNATTACH, old_host, event.player, event.source, cause=event.cause, parent=event)
        for event in events
        if event.parent is None and (old_host := _attachment(event).attached_to) is not None
    ]


@COMMITS.of(Kind.ATTACH)
def _attach(game: Game, event: Event) -> None:
    attachment = _attachment(event)
    if event.parent is not None:
        return
    attachment.attached_to, attachment.timestamp = event.subject, game.tick()
    attachment.forces = None  # They carry the old timestamp (701.3c).
    game.stale = True
    game.say(f"{attachment} becomes attached to {event.subject}", "701.3a", about=(attachment, event.subject))


@COMMITS.of(Kind.UNATTACH)
def _unattach(game: Game, event: Event) -> None:
    attachment = _attachment(event)
    if event.parent is None:
        attachment.attached_to = None
        game.stale = True
        game.say(f"{attachment} becomes unattached", "701.3d", about=(attachment, event.subject))
