"""Keywords that replace an event with something that moves other cards: devour (702.82) and dredge (702.52)."""

from rules_core.engine import prohibitions
from rules_core.engine.choices import choose_some
from rules_core.engine.dispatch import CONDITIONS, MODIFICATIONS, Later, amount, matches
from rules_core.engine.replacement.general import modify
from rules_core.engine.state import Context, Event, InForce, Outcome
from rules_core.errors import Unsupported
from rules_core.model.continuous import Replace
from rules_core.model.effects import Counters
from rules_core.model.events import Kind
from rules_core.model.keywords import CanMill, Devour, Remember
from rules_core.model.modifications import EntersWith


@MODIFICATIONS.of(Devour)
def _devour(how: Devour, event: Event, force: InForce, later: Later) -> list[Event]:
    context = force.context
    game, player, devourer = context.game, context.controller, context.source
    moment = len(game.history)
    sacrifices = {
        each: Event(Kind.SACRIFICE, each, player, devourer, cause=context)
        for each in game.battlefield
        if each.notes.get(Devour) != moment and matches(how.prey, each, context)  # 614.13b
    }
    options = [each for each, sacrifice in sacrifices.items() if prohibitions.refusal(game, sacrifice) is None]
    eaten = choose_some(game, player, "picks", f"what {devourer} devours", options, 0, len(options), context=context)
    for each in eaten:
        each.notes[Devour] = moment
    devourer.notes[Remember, "devoured"] = Outcome(bool(eaten), eaten, len(eaten))
    entering = modify(EntersWith((Counters("+1/+1", how.each * len(eaten)),)), event, force, later)
    return [*entering, *(sacrifices[each] for each in eaten)]


@CONDITIONS.of(CanMill)
def _can_mill(node: CanMill, context: Context) -> bool:
    """701.17b."""
    player, count = context.controller, amount(node.count, context)
    changers = context.game.forces.get((Replace, Kind.MILL), [])
    # Each effect that changes milling could double it.
    if count <= len(player.library) < count << len(changers):
        raise Unsupported(f"I can't tell whether {changers[0].context.source} leaves enough cards to mill")
    return len(player.library) >= count
