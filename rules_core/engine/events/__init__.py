"""What each kind of event consists of, and how it changes the game."""

from rules_core.engine.dispatch import Handlers
from rules_core.engine.state import Event
from rules_core.model.events import Kind

# (game, event): what the rules themselves make of a proposal. It is the event, another one, or None if impossible.
SCREENS: Handlers[Kind, Event | None] = Handlers()
# (game, event): the events that follow immediately after one that has happened (610.3).
SEQUELS: Handlers[Kind, list[Event]] = Handlers()
