"""Recording why an ability that nearly triggered didn't."""

from dataclasses import replace

from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Event, Game, InForce
from rules_core.engine.trace import Weight
from rules_core.model.abilities import Triggered
from rules_core.model.events import Kind
from rules_core.model.terms import Zone

Index = dict[tuple[type, Kind | None], list[InForce]]


def near_miss(game: Game, event: Event, why: str, *rules: str, forces: Index | None = None) -> None:
    """`event` didn't happen: say so of each ability that it would have triggered."""
    for force in (game.forces if forces is None else forces).get((Triggered, event.kind), ()):
        if any(event_matches(pattern, event, force.context) for pattern in force.node.events):
            source = force.context.source
            what = f"{source}'s {force.node.keyword or 'ability'}"
            game.say(f"{what} doesn't trigger: {why}.", *rules, about=(source, event.subject), weight=Weight.KEY)


def note_replaced_death(game: Game, move: Event, before: Index) -> None:
    """A permanent that a replacement effect kept out of the graveyard didn't die."""
    was_dying = move.cause is None or not move.tags.isdisjoint((Kind.DESTROY, Kind.SACRIFICE))
    if not was_dying or move.origin is not Zone.BATTLEFIELD or move.destination is Zone.GRAVEYARD:
        return
    missed = [
        force
        for force in before.get((Triggered, Kind.MOVE), ())
        if not any(event_matches(pattern, move, force.context) for pattern in force.node.events)
    ]
    why = f"{move.subject} never reaches a graveyard, so it doesn't die"
    death = replace(move, destination=Zone.GRAVEYARD)
    near_miss(game, death, why, "700.4", "614.6", "603.2g", forces={(Triggered, Kind.MOVE): missed})
