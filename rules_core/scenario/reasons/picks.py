"""Why a card can or can't be chosen for a spell or ability."""

from rules_core.engine.state import Game, GameObject
from rules_core.engine.trace import Note
from rules_core.engine.witness import failures
from rules_core.model import filters
from rules_core.model.events import Kind
from rules_core.model.node import Node
from rules_core.model.selectors import Chosen, Target
from rules_core.model.terms import Zone
from rules_core.scenario.questions import claims
from rules_core.scenario.questions.claims import note
from rules_core.scenario.questions.options import Selected
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.reasons import (
    causes,
    reach,
)
from rules_core.scenario.reasons.sought import among


def out_of_place(claim: Selected, game: Game) -> list[Note] | None:
    """None unless it is in another zone. Empty if it may be the reader that has put it there."""
    zones = [part.zone for part in filters.conjuncts(claim.wanted) if isinstance(part, filters.InZone)]
    for obj in (each for each in claim.what.objects(game) if zones and not causes.has_moved(each, game)):
        if obj.zone is Zone.BATTLEFIELD and obj.zone not in zones:
            return []
        if obj.zone is Zone.GRAVEYARD and zones == [Zone.BATTLEFIELD]:
            text = f"{claim.source.name} asks for a permanent, and {obj} is only a card in a graveyard"
            return [note(game, text, "109.2", "110.1", about=(obj,))]
    return None if zones else list(reach.not_searched(lambda each: claim.what.has(each, game), game)) or None


def passed_over_by(source: Party, what: Party, game: Game, *, refused: bool = False) -> list[Note]:
    """If it is known to be `refused`, any reason will do."""

    def picking(part: Node) -> bool:
        return isinstance(part, Chosen | Target)

    subject = among(what, game)
    assert subject is not None
    found = (
        *causes.fell_short(game, picking, subject, None),
        *causes.untargetable(game, picking, subject, aimed=refused),
    )
    own = (each for each in found if any(isinstance(e, GameObject) and source.has(e, game) for e in each.about[:1]))
    return [
        each
        for each in own
        if failures.is_worded(each.text) and (" can't target " in each.text or " can't pick " in each.text)
    ]


def untargeted(claim: claims.Copies, game: Game) -> list[Note]:
    """The original can't be targeted, and is copied all the same."""
    arrival = claims.Happened(Kind.MOVE, claim.subject, destination=Zone.BATTLEFIELD).events(game)[-1]
    told = [step for step in game.trace if "707.2" in step.rules and arrival.result in step.about]
    for each in claim.original.involved(game):
        for shield in ("hexproof", "shroud", "protection") if told else ():
            if isinstance(each, GameObject) and each.traits.has(shield):
                text = f"what it copies is chosen, not targeted, so {shield} doesn't matter"
                return [*told, note(game, text, "115.10a", "614.12a")._replace(place=game.trace.index(told[0]) + 1)]
    return []
