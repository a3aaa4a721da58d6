"""What was set in motion and came to nothing. To "what happens?", that is often the answer."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.engine.state import Game, GameObject
from rules_core.engine.trace import Note, Weight
from rules_core.engine.witness.records import Followed, Stopped
from rules_core.model.conditions import Did
from rules_core.model.continuous import Establish
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.reasons import causes


class Letdown(NamedTuple):
    """A short clause for the summary, and the step that says why."""

    clause: str
    note: Note


def letdowns(game: Game) -> list[Letdown]:
    """In the order in which they happen, each once."""
    found = [
        *_unresolved(game),
        *_untriggered(game),
        *((*_stopped(game), *_idle(game)) if game.witness is not None else ()),
    ]
    found.sort(key=lambda each: game.trace.index(each.note) if each.note in game.trace else each.note.place)
    return list({each.clause: each for each in found}.values())


def _unresolved(game: Game) -> Iterator[Letdown]:
    for note in game.trace:
        stacked = next((each for each in note.about if isinstance(each, GameObject) and each.zone is Zone.STACK), None)
        if stacked is None:
            continue
        if "608.2b" in note.rules and "doesn't resolve" in note.text:
            yield Letdown(f"{stacked} doesn't resolve", note)
        elif "608.2a" in note.rules:
            yield Letdown(f"{stacked} does nothing", note)
        elif "701.6a" in note.rules and stacked.ability is not None:
            yield Letdown(f"{stacked} is countered", note)


def _untriggered(game: Game) -> Iterator[Letdown]:
    """Its event was replaced or prevented, or an effect stopped it from triggering."""
    for note in game.trace:
        if "603.2g" in note.rules or note.rules == ("603.2", "101.2"):
            yield Letdown(f"{note.about[0]}'s ability doesn't trigger", note)


def _stopped(game: Game) -> Iterator[Letdown]:
    for record in causes.witness_of(game).records(Stopped):
        note = next((each for each in reversed(record.notes) if each.weight is Weight.KEY), None)
        replaced = note is not None and "614.1a" in note.rules
        if note is not None and not record.instead and not replaced and record.event.kind is not Kind.BEGIN_STEP:
            prevented = record.event.kind is Kind.DAMAGE and "615.6" in note.rules
            damage = f"the damage to {record.event.subject} is prevented"
            yield Letdown(damage if prevented else note.text.partition(", because")[0], note)


def _idle(game: Game) -> Iterator[Letdown]:
    """A spell or ability that resolved without effect, because a condition failed or a number was 0."""
    stopped = [note for record in causes.witness_of(game).records(Stopped) for note in record.notes]
    by_object: dict[GameObject, list[Followed]] = {}
    for step in causes.witness_of(game).records(Followed):
        if step.context.on_stack is not None and not step.paying:
            by_object.setdefault(step.context.on_stack, []).append(step)
    for stacked, steps in by_object.items():
        if any(step.events or isinstance(step.effect, Establish) for step in steps):
            continue
        obstacle = next((note for step in steps for note in step.notes if note.weight is Weight.KEY), None)
        if obstacle is not None:
            yield from [Letdown(obstacle.text.partition(", because")[0], obstacle)] * (obstacle not in stopped)
            continue
        for step in steps:
            if step.number is not None and step.number[0] <= 0:
                yield Letdown(f"{stacked} does nothing", causes.worked_out(step, step.number[1]))
            elif step.branch is not None and not causes.has(step.effect, lambda part: isinstance(part, Did)):
                yield Letdown(f"{stacked} does nothing", causes.worked_out(step, step.branch[1].text))
