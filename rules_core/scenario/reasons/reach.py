"""An instruction was followed, and what is asked about lay beyond its reach."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.engine.patterns import has_shape
from rules_core.engine.state import Game
from rules_core.engine.trace import Note, Weight, place_of
from rules_core.engine.witness.records import Followed
from rules_core.model.events import Kind
from rules_core.model.library import Search
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import sought
from rules_core.scenario.reasons.causes import has, has_moved, witness_of
from rules_core.scenario.reasons.sought import Sought, Test


def why_not(event: Sought, game: Game) -> Iterator[Note]:
    yield from _made_for_another(event, game)
    yield from _out_of_reach(event, game)
    if event.subject is not None and event.shape.kind is Kind.MOVE and not event.shape.origin and not event.shape.tags:
        yield from not_searched(event.subject, game)


def not_searched(subject: Test, game: Game) -> Iterator[Note]:
    """The card is in a graveyard, or another player does the searching."""
    for step in witness_of(game).records(Followed):
        search, context = step.effect, step.context
        if not isinstance(search, Search) or search.zones != (Zone.LIBRARY,):
            continue
        for card in (each for each in witness_of(game).objects(in_libraries=True) if subject(each)):
            name = context.on_stack or context.source
            if card.zone is Zone.GRAVEYARD and not has_moved(card, game):
                text = f"{name} searches only a library, and {card} is {place_of(card)}"
                yield step.at._replace(text=text, rules=("701.23a",), about=(card,))
            elif card.zone is Zone.LIBRARY and context.actors and card.owner is context.controller is not context.actor:
                yield step.at._replace(text=f"{name} does that for {context.actor}", rules=("608.2c",), about=(card,))


def _made_for_another(event: Sought, game: Game) -> Iterator[Note]:
    """It goes to "its controller", or to whoever controls a card that is another's or was given the ability."""
    for made in sought.events_of(game) if Kind.CREATE_TOKEN in event.shape.tags else ():
        token, cause = made.result, made.cause
        if (
            event.subject
            and token is not None
            and has_shape(event.shape, made)
            and cause
            and (cause.actors or cause.is_granted or cause.source.owner is not cause.controller)
        ):
            others = (replace(token, controller=each) for each in game.opponents(token.controller))
            if any(map(event.subject, others)):
                text = f"{cause.on_stack or cause.source} does that for {token.controller}"
                yield note(game, text, "111.2", "608.2c", about=(token,))


def _out_of_reach(event: Sought, game: Game) -> Iterator[Note]:
    """A spell or ability that would have done it couldn't be aimed at it, or it was phased out."""
    for step in witness_of(game).records(Followed):
        stacked, context = step.context.on_stack, step.context
        if stacked is None or step.paying or not has(step.effect, event.means):
            continue
        for each in filter(event.subject, game.phased_out) if event.subject else ():
            text = f"{each} is phased out, so it is treated as though it didn't exist"
            yield note(game, text, "702.26b", about=(each,))
        for each in (*game.battlefield, *game.players) if any(context.targets.values()) else ():
            concerned = event.subject is not None and event.subject(each)
            by_them = not event.subject or event.shape.kind in (Kind.SACRIFICE, Kind.DISCARD)
            if concerned or (by_them and event.player is not None and event.player(each)):
                barred = f"{stacked} can't target {each},"
                refusals = (said for said in game.trace if said.text.startswith(barred))
                yield from (said._replace(weight=Weight.KEY, place=game.trace.index(said)) for said in refusals)
