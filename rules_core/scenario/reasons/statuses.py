"""Why a permanent isn't tapped, attacking, transformed or the like."""

from rules_core.engine.state import Event, Game, GameObject
from rules_core.engine.trace import Note, Weight
from rules_core.engine.witness.lookalikes import ENTERING, LEAVING
from rules_core.model.abilities import Static, expanded
from rules_core.model.continuous import Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasColor, HasStatus, Not, conjuncts
from rules_core.model.modifications import EntersTapped
from rules_core.model.node import Filter, Node, walk
from rules_core.model.selectors import THIS
from rules_core.scenario.questions.claims import arrivals, note
from rules_core.scenario.questions.standing import Is
from rules_core.scenario.reasons import causes, events, traits
from rules_core.scenario.reasons.sought import Sought, among

# The events that give the status and that take it away.
_CHANGED_BY = {"tapped": (Kind.TAP, Kind.UNTAP), "transformed": (Kind.TURN,) * 2, "face-down": (Kind.TURN,) * 2}


def why_not(claim: Is, obj: GameObject, game: Game) -> list[Note] | None:
    """It lost the status, by an event or by becoming a new object, or else something kept it from gaining it."""
    subject, negated = among(claim.subject, game), isinstance(claim.test, Not)
    status = next(part.status for part in walk(claim.test) if isinstance(part, HasStatus))
    kinds = _CHANGED_BY.get(status, ())[:: -1 if negated else 1]

    def underwent(what: EventPattern | Kind) -> bool:
        return Sought(EventPattern(what) if isinstance(what, Kind) else what, subject).occurred(game)

    def because(text: str, rule: str) -> list[Note]:
        return [note(game, f"{obj} {text}", rule, about=(obj,))]

    if kinds and underwent(kinds[1]):
        return None
    if underwent(LEAVING):
        return because("has changed zones, so it is a new object with no memory of its past", "400.7")
    if status == "tapped" and not negated and underwent(ENTERING):
        entered = why_entered_untapped(arrivals(claim.subject, game)[-1], game)
        return entered and [*causes.fell_short(game, Sought(EventPattern(Kind.TAP)).means, subject, None), *entered]
    if (status == "unblocked" or Not(HasStatus("blocked")) in walk(claim.test)) and underwent(Kind.BLOCKED):
        return because("was blocked, and stays blocked whatever happens afterwards", "509.1h")
    if status == "tapped" and not negated and obj.traits.has("vigilance") and underwent(Kind.ATTACK):
        return because("has vigilance, so attacking doesn't tap it", "702.20b")
    found = events.why_not(Sought(EventPattern(kinds[0]), subject), game) if kinds else []
    own = (step for step in game.trace if obj in step.about)
    return found or [step for step in own if step.weight is Weight.KEY or "506.4" in step.rules]


def why_still(test: Filter, obj: GameObject, game: Game) -> list[Note]:
    """It attacks or blocks, or has its color, whatever has happened."""
    for status, kind in (("attacking", Kind.ATTACK), ("blocking", Kind.BLOCK)):
        if HasStatus(status) in conjuncts(test) and Sought(EventPattern(kind)).occurred(game):
            text = f"once {obj} is {status}, it stays so even if it is tapped or could no longer be declared"
            return [note(game, text, "506.4a", "506.4b", about=(obj,))]
    if any(isinstance(part, HasColor) for part in conjuncts(test)) and obj.traits.colors == obj.printed.colors:
        spent = obj.context is not None and obj.context.mana_spent
        text = f"{obj}'s colors are those of its mana cost, whatever mana was spent on it"
        return [note(game, text, "202.2", about=(obj,))] if spent else []
    return []


def why_entered_untapped(arrival: Event, game: Game) -> list[Note] | None:
    permanent = arrival.result
    assert permanent is not None
    told = [step for step in game.trace if permanent in step.about and "614.12" in step.rules]
    for own in (each for each in expanded(permanent.traits.abilities) if isinstance(each, Static) and not told):
        if isinstance(own.effect, Replace) and own.effect.pattern.subject != Among(THIS) and causes.has(own, _taps):
            text = f"{permanent}'s effect on permanents in general doesn't apply to its own entering"
            return [note(game, text, "614.12", about=(permanent,))]
    if permanent.copiable is not None and any(each.tapped for each in game.battlefield) and not permanent.tapped:
        return [*told, note(game, "a copy doesn't take on the original's being tapped", "707.2", about=(permanent,))]
    plainly = note(game, f"nothing has {permanent} enter tapped", "110.5b")
    return told or traits.why_lacking(permanent, _taps, game, plainly) or (None if arrival.applied else [])


def _taps(part: Node) -> bool:
    return part == EntersTapped() or getattr(part, "tapped", False) is True
