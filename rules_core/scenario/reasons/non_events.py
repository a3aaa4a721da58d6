"""Why an ability didn't trigger when what happened wasn't an event of the kind that it waits for, or came too soon."""

from collections.abc import Iterator

from rules_core.engine.state import Game, GameObject
from rules_core.engine.trace import Note
from rules_core.engine.triggers.timing import happening
from rules_core.engine.witness.lookalikes import ENTERING, implies
from rules_core.engine.witness.records import Followed, Stopped
from rules_core.model.abilities import Triggered, expanded
from rules_core.model.casting import RESOLVED
from rules_core.model.continuous import Establish
from rules_core.model.effects import Attach
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among
from rules_core.model.node import walk
from rules_core.model.selectors import THIS, HostOf
from rules_core.model.terms import MAIN_PHASES, Step, Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import causes, game_rules
from rules_core.scenario.reasons.causes import Cause, has, witness_of
from rules_core.scenario.reasons.sought import Sought, Test

STEP_IS_PAST = "is already over"


def why_not(cause: Cause, awaited: Sought, game: Game) -> Iterator[Note]:
    yield from _too_late(cause, awaited, game)
    if awaited.shape.subject is not None and HostOf(THIS) in walk(awaited.shape.subject):
        yield from _never_attached(cause.source, game)
    if awaited.shape.kind is Kind.BEGIN_STEP:
        yield from _step_is_past(cause, awaited, game)
    if awaited.occurred(game):
        return
    if implies(awaited.shape, ENTERING) and awaited.shape.subject != Among(THIS):
        yield from _nothing_enters(game)
    elif awaited.shape.kind is Kind.TARGET:
        yield from _untargeted(awaited, game)
    elif awaited.shape.kind is Kind.TAP:
        for event in (each.event for each in witness_of(game).records(Stopped) if awaited.fits(each.event)):
            yield note(game, f"{event.subject} is tapped already, so it doesn't become tapped", "603.2e")
    elif awaited.shape.kind is Kind.DAMAGE and awaited.subject is not None:
        yield from _shrunk(awaited.subject, game)


def _affected(subject: Test | None, game: Game) -> Iterator[tuple[Followed, GameObject]]:
    """Each instruction with the permanents that it did something to."""
    for step in witness_of(game).records(Followed):
        touched = (*(event.subject for event in step.events), *(each for said in step.notes for each in said.about))
        for each in dict.fromkeys(touched) if step.context.on_stack and not step.paying else ():
            if isinstance(each, GameObject) and each.zone is Zone.BATTLEFIELD and (subject is None or subject(each)):
                yield step, each


def _untargeted(awaited: Sought, game: Game) -> Iterator[Note]:
    for step, permanent in _affected(awaited.subject, game):
        if not any(permanent in targets for targets in step.context.targets.values()):
            text = f"{step.context.on_stack} affects {permanent} without targeting it"
            yield step.at._replace(text=text, rules=("115.10a", "115.1", "603.2"), about=(permanent,))
            return


def _shrunk(subject: Test, game: Game) -> Iterator[Note]:
    for step, permanent in _affected(subject, game):
        if isinstance(step.effect, Establish) and has(step.effect, game_rules.may_shrink):
            text = f"{step.context.on_stack} lowers {permanent}'s toughness, which isn't dealing damage to it"
            yield step.at._replace(text=text, rules=("120.2", "613.4c"), about=(permanent,))
            return


def _too_late(cause: Cause, awaited: Sought, game: Game) -> Iterator[Note]:
    """The event happened, but the object came by the ability, or came to exist, only afterwards."""
    source = cause.source
    acquired = source.is_token or all(cause.node != each for each in expanded(source.card.default.abilities))
    arrival = next((at for at, event in enumerate(game.history) if event.result is source), 0)
    if acquired and isinstance(cause.node, Triggered):
        for event in game.history[:arrival]:
            if awaited.fits(event):
                what = happening(event) or "that happens"
                text = f"{what} before {source.card.name} has that ability, so it doesn't trigger"
                yield note(game, text, *filter(None, [cause.node.rule]), "603.10", about=(source,))
                return


def _never_attached(equipment: GameObject, game: Game) -> Iterator[Note]:
    own = [
        step for step in causes.unresolved(game, lambda part: isinstance(part, Attach)) if str(equipment) in step.text
    ]
    if (
        own
        and equipment.attached_to is None
        and not any(e.kind is Kind.ATTACH and e.source is equipment for e in game.history)
    ):
        yield from own
        yield note(
            game,
            f"so {equipment} is never attached, and its ability doesn't trigger",
            "702.6a",
            "603.2",
            about=(equipment,),
        )


def _step_is_past(cause: Cause, awaited: Sought, game: Game) -> Iterator[Note]:
    """This is a reason only where the question is about that one turn."""
    arrival = next((each for each in game.history if each.result is cause.source and each.turn == game.turn), None)
    early = awaited.shape.label in (Step.UPKEEP, Step.DRAW)
    if early and arrival is not None and arrival.step in MAIN_PHASES and cause.source.zone is Zone.BATTLEFIELD:
        text = (
            f"this turn's {awaited.shape.label} step {STEP_IS_PAST} when {cause.source} enters, so it doesn't trigger"
        )
        yield note(game, text, "603.2b", "500.1", about=(cause.source,))


def _nothing_enters(game: Game) -> Iterator[Note]:
    """An instant or sorcery resolved, and nothing in the story could put anything onto the battlefield."""
    makers = (Sought(ENTERING), Sought(EventPattern(Kind.CREATE_TOKEN)))
    if not any(has(cause.node, each.means) for cause in causes.abilities(game) for each in makers):
        for event in game.history:
            if RESOLVED in event.tags and not any(Zone.BATTLEFIELD in (e.origin, e.destination) for e in game.history):
                yield note(
                    game,
                    f"{event.subject} isn't a permanent spell, so nothing enters the battlefield",
                    "603.6a",
                    "110.4b",
                )
