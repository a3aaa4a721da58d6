"""Why something can be done: how it is announced, and what allows it."""

from collections.abc import Sequence

from rules_core.engine.state import Entity, Event, Game, GameObject
from rules_core.engine.trace import Note, Weight
from rules_core.engine.witness import failures, grounds
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.explain import parties
from rules_core.scenario.questions.claims import note
from rules_core.scenario.questions.options import Selected
from rules_core.scenario.reasons.causes import witness_of

_ACTIONS = (Kind.CAST, Kind.ACTIVATE, Kind.PLAY_LAND, Kind.ATTACK, Kind.BLOCK)
_TARGETING = "115.1"


def allowing(cards: Sequence[Entity], told: Sequence[Note], game: Game) -> list[Note]:
    """What allows the action that is taken with the cards, and that `told` announces."""
    witness, doers, named = witness_of(game), parties(cards), {each for step in told for each in step.about}
    kept = [
        (event, steps)
        for event, steps in witness.allowing.values()
        if parties([grounds.doer(event)]) <= doers and (event.kind is not Kind.TARGET or event.subject in named)
    ]
    answers = any(e.kind is Kind.TARGET and getattr(e.subject, "zone", None) is Zone.STACK for e, _ in kept)
    found = [step for _, steps in kept for step in steps if not (answers and step.rules[0].startswith("117.1"))]
    if any("summoning sick" in step.text for step in told):
        found = [step for step in found if "302.6" not in step.rules]
    telling = [step for step in found if step.weight > Weight.ROUTINE]
    others = {each.identity for each in game.battlefield if each.printed.abilities} - doers
    others -= parties(event.subject for event, _ in kept)
    unusual = any(step.weight is Weight.KEY or "118.9" in step.rules for step in told) or witness.allowed or others
    return telling if telling or unusual else [step._replace(weight=Weight.NORMAL) for step in found]


def taken(cards: Sequence[Entity], game: Game) -> list[Note]:
    """The same for the last action that was played out with the cards, after the steps that announce it."""
    doers = parties(cards)
    last = [each for each in game.history if each.kind in _ACTIONS and parties([each.subject]) <= doers][-1:]
    told = [step for event in last for step in announcing(event, game) if step.weight > Weight.ROUTINE]
    if not last:
        return []
    found = allowing(cards, told, game)
    if not any(step.weight is Weight.KEY for step in (*game.trace, *found)):  # Then the target is what is in doubt.
        aims = [step for aim, steps in witness_of(game).allowing.values() for step in steps if _is_of(aim, last[0])]
        found = [*(step._replace(weight=Weight.KEY) for step in aims), *(step for step in found if step not in aims)]
    return [*told, *found]


def _is_of(aim: Event, action: Event) -> bool:
    own = aim.kind is Kind.TARGET and aim.cause is not None and action.cause is not None
    return own and isinstance(aim.subject, GameObject) and aim.source is getattr(action.cause, "on_stack", None)


def remarkable(cast: Event, game: Game) -> list[Note]:
    """What allows a spell to be cast, where that isn't plain."""
    kept = witness_of(game).allowing.values()
    own = (steps for event, steps in kept if event.kind is Kind.MOVE and event.result is cast.subject)
    return [step for steps in own for step in steps if step.weight is Weight.KEY]


def announcing(event: Event, game: Game) -> list[Note]:
    end = witness_of(game).places.get(event, 0)
    if event.kind in (Kind.ATTACK, Kind.BLOCK):
        return [step for step in game.trace[end:] if event.subject in step.about][:1]
    own = (at for at, step in enumerate(game.trace[:end]) if step.about[:1] == (event.subject,))
    return game.trace[max((at for at in own if event.player in game.trace[at].about), default=end) : end]


def of_aim(aim: Event, game: Game) -> list[Note]:
    """Why it is a legal target, where that is the very thing asked."""
    kept = witness_of(game).allowing.values()
    return [step._replace(weight=Weight.KEY) for event, steps in kept if event is aim for step in steps]


def of_targets(event: Event, game: Game) -> list[Note]:
    """Why the event's subject was a legal target for its cause, where that isn't plain."""
    return [
        step
        for aim, steps in witness_of(game).allowing.values()
        if aim.kind is Kind.TARGET and aim.subject is event.subject
        if event.cause and aim.source is event.cause.on_stack
        for step in steps
        if step.weight is Weight.KEY
    ]


def of_pick(claim: Selected, game: Game) -> list[Note]:
    """How what was picked fits, and what was then done to it."""
    for choice, selection in game.notes.get("decided", ()):
        own = selection if choice.context is not None and claim.source.has(choice.context.source, game) else ()
        for obj in (each for each in own if isinstance(each, GameObject) and claim.what.has(each, game)):
            why = failures.fitting(claim.wanted, obj, choice.context)
            verb, rule = ("target", _TARGETING) if choice.kind == "targets" else ("pick", "608.2d")
            text = f"{choice.context.on_stack or claim.source.name} can {verb} {obj}: {why or 'nothing rules it out'}"
            elsewhere = grounds.off_the_battlefield(claim.wanted, obj, choice.context) if why else None
            text, rules = (f"{text}, {elsewhere.text}", elsewhere.rules) if elsewhere else (text, ())
            done = (at for at, step in enumerate(game.trace) if step.about[:1] == (obj,))
            return [note(game, text, rule, *rules, about=(obj,))._replace(place=max(done, default=-1))]
    return []
