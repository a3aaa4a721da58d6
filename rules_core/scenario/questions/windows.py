"""Asks about when a player gets to act or choose."""

from dataclasses import dataclass

from rules_core.engine import mana
from rules_core.engine.state import Context, Game, GameObject
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.flow import Pay
from rules_core.model.node import walk
from rules_core.scenario.questions.claims import Claim, Happened, note
from rules_core.scenario.questions.parties import Party


class _Reasoned(Claim):
    """A claim whose truth and reason are found together."""

    def decide(self, game: Game) -> tuple[bool, Note]:
        raise NotImplementedError

    def holds(self, game: Game) -> bool:
        return self.decide(game)[0]

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (self.decide(game)[1],)


@dataclass(frozen=True)
class UsesTheStack(_Reasoned):
    """The latest thing of one of the `kinds` that the subject did leaves players a chance to respond."""

    subject: Party | None
    kinds: tuple[Kind, ...]

    def decide(self, game: Game) -> tuple[bool, Note]:
        events = [event for kind in self.kinds for event in Happened(kind, self.subject).events(game)]
        if not events:
            raise Unsupported("I can't tell what the response would be to")
        event = max(events, key=game.history.index)
        what = event.subject
        if event.kind is Kind.PLAY_LAND:
            return False, note(game, "playing a land is a special action: it doesn't use the stack", "305.1", "116.2a")
        if event.kind is Kind.TURN:
            return False, note(game, "turning it face up is a special action: it doesn't use the stack", "116.2b")
        if event.kind is Kind.ACTIVATE and "mana" in event.tags:
            return False, note(
                game, f"{what}'s ability is a mana ability: it doesn't use the stack", "605.3b", "605.1a"
            )
        if event.kind is Kind.TRIGGER and event.detail.on_stack is None and mana.is_mana_ability(event.detail.ability):
            return False, note(game, "a triggered mana ability doesn't use the stack", "605.4a", "605.1b")
        if event.kind is Kind.CAST and isinstance(what, GameObject) and what.traits.has("split second"):
            raise Unsupported("split second leaves only some responses, such as mana abilities and special actions")
        name = str(what) if event.kind is Kind.CAST else f"{what}'s ability"
        rule = {Kind.CAST: "601.2a", Kind.ACTIVATE: "602.2a"}.get(event.kind, "603.3")
        return True, note(
            game, f"{name} goes on the stack, and every player gets priority before it resolves", "117.4", rule, "117.7"
        )


def _paying_on_resolution(game: Game) -> Context:
    """The latest triggered ability that asks for a payment as it resolves."""
    for event in reversed(Happened(Kind.TRIGGER).events(game)):
        context: Context = event.detail
        if context.ability and any(isinstance(part, Pay) for part in walk(context.ability)):
            return context
    raise Unsupported("I can't tell which payment that is")


@dataclass(frozen=True)
class PriorityAfterPaying(_Reasoned):
    """Someone can act between a payment made on resolution and what it pays for."""

    def decide(self, game: Game) -> tuple[bool, Note]:
        context = _paying_on_resolution(game)
        triggers = [event.detail for event in Happened(Kind.TRIGGER).events(game)]
        if any(each is not context and each.root is context.root for each in triggers):
            text = f"paying triggers a second ability of {context.source}, which goes on the stack"
            return True, note(game, text, "603.12", "117.4")
        text = (
            f"the payment is made while {context.source}'s ability resolves, and nobody gets priority until it is done"
        )
        return False, note(game, text, "117.2e", "608.2d", "118.12")


@dataclass(frozen=True)
class TargetsBeforePaying(_Reasoned):
    def decide(self, game: Game) -> tuple[bool, Note]:
        targeted = Happened(Kind.TARGET).events(game)
        source = targeted[-1].source if targeted else None
        if source is not None and not any(
            event.detail.on_stack is source for event in Happened(Kind.TRIGGER).events(game)
        ):
            return True, note(game, f"the targets of {source} are chosen before its costs are paid", "601.2c", "601.2h")
        context = _paying_on_resolution(game)
        if context.targets:
            text = (
                f"the target is chosen as {context.source}'s ability goes on the stack; paying waits until it resolves"
            )
            return True, note(game, text, "603.3d", "603.5", "118.12")
        raise Unsupported("I can't tell which target that is")
