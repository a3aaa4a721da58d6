"""An instruction was followed, and what is asked about lay beyond its reach."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.engine.patterns import has_shape
from rules_core.engine.state import Entity, Game, GameObject
from rules_core.engine.trace import Note, Weight, place_of
from rules_core.engine.witness import phrases
from rules_core.engine.witness.records import Followed
from rules_core.model.effects import DealDamage
from rules_core.model.events import Kind
from rules_core.model.filters import InZone, conjuncts
from rules_core.model.library import Search
from rules_core.model.node import walk
from rules_core.model.selectors import Each, Target
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import sought
from rules_core.scenario.reasons.causes import abilities, has, has_moved, witness_of
from rules_core.scenario.reasons.sought import Sought, Test


def why_not(event: Sought, game: Game) -> Iterator[Note]:
    yield from _made_for_another(event, game)
    yield from _out_of_reach(event, game)
    if event.subject is not None and event.shape.kind is Kind.MOVE and not event.shape.origin and not event.shape.tags:
        movers = {cause.source.identity for cause in abilities(game) if has(cause.node, event.means)}
        yield from not_searched(event.subject, game) if len(movers) < 2 else ()
    elif event.subject is not None and event.source is not None and event.shape.kind is Kind.DAMAGE:
        yield from _spares_players(event.subject, event.source, game)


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


def _spares_players(subject: Test, source: Test, game: Game) -> Iterator[Note]:
    """The spell that is asked about deals damage only to permanents, in whichever mode."""
    for spell in (each.subject for each in game.history if each.kind is Kind.CAST and any(map(subject, game.players))):
        assert isinstance(spell, GameObject)
        blows = [part for each in spell.traits.abilities for part in walk(each) if isinstance(part, DealDamage)]
        tests = [
            each.recipients.filter for each in blows if isinstance(each.recipients, Each | Target) and not each.spills
        ]
        limited = len(tests) == len(blows) and all(InZone(Zone.BATTLEFIELD) in conjuncts(each) for each in tests)
        others = (cause for cause in abilities(game) if cause.source.identity != spell.identity)
        alone = not any(has(cause.node, lambda part: isinstance(part, DealDamage)) for cause in others)
        if source(spell) and blows and limited and alone and (nouns := phrases.nouns(tests[0], 2)):
            yield note(game, f"{spell} can deal damage only to {nouns}, and not to a player", "608.2c", about=(spell,))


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
        for absent in filter(event.subject, game.phased_out) if event.subject else ():
            text = f"{absent} is phased out, so it is treated as though it didn't exist"
            yield note(game, text, "702.26b", about=(absent,))
        present: list[Entity] = [*game.battlefield, *game.players]
        for each in present if any(context.targets.values()) else ():
            concerned = event.subject is not None and event.subject(each)
            by_them = not event.subject or event.shape.kind in (Kind.SACRIFICE, Kind.DISCARD)
            if concerned or (by_them and event.player is not None and event.player(each)):
                barred = f"{stacked} can't target {each},"
                refusals = (said for said in game.trace if said.text.startswith(barred))
                yield from (said._replace(weight=Weight.KEY, place=game.trace.index(said)) for said in refusals)
