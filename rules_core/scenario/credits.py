"""Which card each step is the work of, and the words by which it triggered."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_core.engine.state import Game
from rules_core.engine.trace import Note
from rules_core.engine.witness.abilities import called
from rules_core.engine.witness.records import Followed, Told
from rules_core.model.events import Kind


class Doer(NamedTuple):
    """The spell or ability that a step is part of."""

    name: str = ""
    paying: bool = False


class Cast(NamedTuple):
    doers: Mapping[Note, Doer]
    cards: list[str]  # The names of those in the story that have abilities.
    quoting: Mapping[str, str]  # For a step that says that an ability triggers, the same with the ability's words.


def cast_of(game: Game) -> Cast:
    if game.witness is None:
        return Cast({}, [], {})
    followed = [each for each in game.witness.records(Followed) if each.context.on_stack]
    doers = {note: Doer(str(each.context.on_stack), each.paying) for each in followed for note in each.notes}
    cards = [str(each) for each in game.witness.objects() if each.printed.abilities]
    triggers = (each for each in game.witness.records(Told) if each.event.kind is Kind.TRIGGER)
    return Cast(doers, cards, {note.text: _quoted(note, each) for each in triggers for note in each.notes[:1]})


def _quoted(note: Note, trigger: Told) -> str:
    """A card's own arrival or death needs no quoting."""
    context = trigger.event.detail
    plain, name = f"so {context.source}'s ability triggers", called(context.source, context.ability, context.ability)
    own = any(each.subject is context.source and each.kind is not Kind.DAMAGE for each in context.events)
    return note.text if own or "603.7" in note.rules else note.text.replace(plain, f"so {name} triggers")
