"""Sagas (714) and Classes (716)."""

from rules_core.engine import pipeline
from rules_core.engine.choices import choose_number
from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, EFFECTS, STATE_BASED_ACTIONS, STEP_ACTIONS, holds
from rules_core.engine.effects import acting
from rules_core.engine.events.counters import adding
from rules_core.engine.state import DONE, NOT_DONE, Context, Event, Game, GameObject, Outcome
from rules_core.engine.trace import Weight
from rules_core.model.abilities import Ability, Triggered, expanded
from rules_core.model.events import Kind
from rules_core.model.keywords import Chapter, ClassLevel, GainClassLevel, ReadAhead
from rules_core.model.terms import Step
from rules_core.model.triggers import Reaches

_LEVEL = "class level"


def _chapters(ability: Ability | None) -> list[int]:
    events = ability.events if isinstance(ability, Triggered) else ()
    return [each.condition.number for each in events if isinstance(each.condition, Chapter)]


def _final_chapter(saga: GameObject) -> int:
    return max((number for ability in expanded(saga.traits.abilities) for number in _chapters(ability)), default=0)


def _sagas(game: Game) -> list[GameObject]:
    return [each for each in game.battlefield if "Saga" in each.traits.subtypes and _final_chapter(each)]


@CONDITIONS.of(Chapter)
def _reaches_chapter(node: Chapter, context: Context) -> bool:
    game, saga = context.game, context.source
    if saga.traits.has("read ahead") and any(e.result is saga and e.turn == game.turn for e in game.history):
        return saga.counters.get("lore") == node.number
    return holds(Reaches(node.number), context)


@EFFECTS.of(ReadAhead)
def _read_ahead(node: ReadAhead, context: Context) -> Outcome:
    saga = context.source
    chapter = choose_number(context.game, context.actor, f"the chapter that {saga} starts on", 1, _final_chapter(saga))
    return Outcome(amount=chapter - 1)


def _advance(game: Game) -> None:
    if game.step is Step.MAIN1 and (sagas := [each for each in _sagas(game) if each.controller is game.active]):
        text = f"as {game.active.possessive} precombat main phase begins, each of their Sagas gets a lore counter"
        game.say(text, "714.3c", about=tuple(sagas))
        pipeline.perform(game, [adding(saga, "lore", 1, game.active, None) for saga in sagas])


def _conclude(game: Game) -> list[Event]:
    finished = []
    for saga in _sagas(game):
        pending = (*game.waiting, *(obj.context for obj in game.stack if obj.context is not None))
        told = any(each.source is saga and _chapters(each.ability) for each in pending)
        if saga.counters.get("lore", 0) >= _final_chapter(saga) and not told:
            game.say(f"{saga}'s final chapter is over", "714.4", "704.5s", about=(saga,), weight=Weight.KEY)
            finished.append(Event(Kind.SACRIFICE, saga, saga.controller))
    return finished


STEP_ACTIONS.append(_advance)
STATE_BASED_ACTIONS.append(_conclude)


@AMOUNTS.of(ClassLevel)
def _level(node: ClassLevel, context: Context) -> int:
    level: int = context.source.notes.get(_LEVEL, 1)
    return level


@EFFECTS.of(GainClassLevel)
def _gain_level(node: GainClassLevel, context: Context) -> Outcome:
    source = context.source
    if source.gone:
        return NOT_DONE
    source.notes[_LEVEL], context.game.stale = node.level, True
    context.game.say(f"{source} becomes level {node.level}", "716.2a", about=(source,))
    acting.announce(context, f"level {node.level}", source)
    return DONE
