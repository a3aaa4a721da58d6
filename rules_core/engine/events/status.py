"""A permanent's status (110.5): tapped, flipped, face down and phased out; and transforming."""

from rules_core.engine import zones
from rules_core.engine.combat import membership
from rules_core.engine.dispatch import COMMITS, RESULTS
from rules_core.engine.events import SCREENS, counters
from rules_core.engine.events.moves import release_blockers, subject_of
from rules_core.engine.layers import derivation
from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Weight
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

DOUBLE_FACED = ("transform", "modal_dfc", "double_faced_token")
INDIRECTLY = "phased out indirectly"  # A note on what doesn't phase in by itself (702.26g, 610.4a).


def remove_from_combat(game: Game, permanent: GameObject) -> None:
    """It stops attacking or blocking (506.4). This is not an event."""
    membership.remove(permanent)
    release_blockers(game, permanent)


@SCREENS.of(Kind.TAP, Kind.UNTAP)
def _screen_tap(game: Game, event: Event) -> Event | None:
    permanent = subject_of(event)
    if permanent.gone or permanent.zone is not Zone.BATTLEFIELD or permanent.tapped == (event.kind is Kind.TAP):
        return None
    return event


@RESULTS.of(Kind.UNTAP)
def _stunned(game: Game, events: list[Event]) -> list[Event]:
    """Done last, since only a permanent that would really untap loses a stun counter."""
    results = []
    for event in events:
        permanent = subject_of(event)
        if permanent.counters.get("stun"):
            text = f"{permanent} has a stun counter, so it stays tapped"
            game.say(text, "122.1d", about=(permanent,), weight=Weight.KEY)
            event.kind, event.label = Kind.ACTION, "stay stunned"
            results.append(counters.removing(permanent, "stun", 1, event.cause))
    return results


@COMMITS.of(Kind.TAP, Kind.UNTAP)
def _tap(game: Game, event: Event) -> None:
    permanent = subject_of(event)
    permanent.tapped = event.kind is Kind.TAP
    state, rule = ("tapped", "701.26a") if permanent.tapped else ("untapped", "701.26b")
    by_effect = event.cause is not None and not event.cause.paying
    game.say(f"{permanent} becomes {state}", rule, about=(permanent,), weight=Weight(by_effect))


@SCREENS.of(Kind.TURN)
def _screen_turn(game: Game, event: Event) -> Event | None:
    permanent = subject_of(event)
    card = permanent.card
    if permanent.zone is Zone.EXILE and permanent.face_down and event.label == "face up":
        zones.reveal_exiled(permanent)  # Only a permanent is "turned face up" for abilities that wait for that.
        return None
    if permanent.gone or permanent.zone is not Zone.BATTLEFIELD:
        return None
    if event.label == "flip":
        return event if derivation.flipped_half(game, permanent) and not permanent.flipped else None
    if event.label == "face down":
        if card.layout in DOUBLE_FACED and not permanent.face_down:
            text = f"{permanent} is double-faced, so it can't be turned face down"
            game.say(text, "712.16", about=(permanent,), weight=Weight.KEY)
            return None
        return None if permanent.face_down else event  # 708.2b
    if event.label == "face up":
        if not permanent.face_down:
            return None
        arriving, rule = card.faces[permanent.face], "701.40g"
    elif card.layout not in DOUBLE_FACED or permanent.face_down:
        text = f"{permanent} isn't a face-up double-faced card, so it doesn't transform"
        game.say(text, "701.27c", "712.9", about=(permanent,), weight=Weight.KEY)
        return None
    else:
        arriving, rule = card.faces[1 - permanent.face], "701.27d"
    if arriving.types & {"Instant", "Sorcery"}:
        text = f"{permanent} isn't turned over, since {arriving.name} isn't a permanent"
        game.say(text, rule, about=(permanent,), weight=Weight.KEY)
        return None
    return event


@COMMITS.of(Kind.TURN)
def _turn(game: Game, event: Event) -> None:
    """For "face down", `detail` may hold the characteristics that the effect lists."""
    permanent = subject_of(event)
    before, faces = str(permanent), permanent.card.faces
    if event.label == "face down":
        zones.hide_face(permanent, event.detail or zones.FACE_DOWN)
        text, rule = "is turned face down", "708.2a"
    elif event.label == "face up":
        zones.show_face(permanent, permanent.face)
        text, rule = "is turned face up", "708.8"
    elif event.label == "flip":
        permanent.flipped = True
        half = derivation.flipped_half(game, permanent)
        if permanent.card.layout == "flip":
            permanent.printed = permanent.traits = faces[1]
        text, rule = f"flips and becomes {half and half.name}", "710.2"
    else:
        zones.show_face(permanent, 1 - permanent.face)
        text, rule = f"transforms into {permanent}", "701.27a"
    if event.label != "flip":
        permanent.timestamp = game.tick()  # 613.7f, 613.7g
    game.stale = True
    game.say(f"{before} {text}", rule, about=(permanent,))


@SCREENS.of(Kind.PHASE)
def _screen_phase(game: Game, event: Event) -> Event | None:
    permanent = subject_of(event)
    return event if permanent in (game.battlefield if event.label == "out" else game.phased_out) else None


@RESULTS.of(Kind.PHASE)
def _attachments_follow(game: Game, events: list[Event]) -> list[Event]:
    results, already = [], [event.subject for event in events]
    for event in events:
        leaving = event.label == "out"
        for other in game.battlefield if leaving else game.phased_out:
            if other.attached_to is event.subject and (leaving or INDIRECTLY in other.notes):
                if leaving:
                    other.notes[INDIRECTLY] = True
                if other not in already:
                    results.append(Event(Kind.PHASE, other, event.player, label=event.label, parent=event))
    return results


@COMMITS.of(Kind.PHASE)
def _phase(game: Game, event: Event) -> None:
    permanent = subject_of(event)
    permanent.phased_out = event.label == "out"
    if permanent.phased_out:
        game.battlefield.remove(permanent)
        game.phased_out.append(permanent)
        remove_from_combat(game, permanent)
    else:
        game.phased_out.remove(permanent)
        game.battlefield.append(permanent)
        permanent.notes.pop(INDIRECTLY, None)
    game.stale = True
    rule = "702.26g" if event.parent else "702.26b" if permanent.phased_out else "702.26c"
    game.say(f"{permanent} phases {event.label}", rule, about=(permanent,))
