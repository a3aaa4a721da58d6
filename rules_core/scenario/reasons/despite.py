"""What a player might think stands in the way of something that does happen, and why it doesn't."""

from collections.abc import Iterator
from contextlib import suppress

from rules_core.engine.dispatch import holds
from rules_core.engine.state import Context, Event, Game, GameObject
from rules_core.engine.trace import Note, Weight, place_of, with_article
from rules_core.engine.witness.records import Followed
from rules_core.errors import Unsupported
from rules_core.model.abilities import Activated, Triggered, expanded
from rules_core.model.amounts import EventAmount
from rules_core.model.conditions import Compare, Is
from rules_core.model.events import Kind
from rules_core.model.selectors import Chosen, Target
from rules_core.model.terms import COLORS, PILES, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.finding import Finding
from rules_core.scenario.questions import claims
from rules_core.scenario.reasons import sought
from rules_core.scenario.reasons.causes import has, witness_of

_Remark = tuple[str, ...]  # The words, and then their rules.


def triggers(trigger: Event, told: Note, game: Game) -> Iterator[Note]:
    """Each goes just after the step that has `told` of the trigger."""
    context, place = trigger.detail, game.trace.index(told) + 1 if told in game.trace else told.place
    remarks = [*_of_its_source(context, told), *(r for e in context.events[:1] for r in _of_its_event(e, context))]
    for text, *rules in remarks:
        yield told._replace(text=text, rules=tuple(rules), weight=Weight.KEY, place=place)


def _of_its_source(context: Context, told: Note) -> Iterator[_Remark]:
    source = context.source
    if (
        source.gone
        and source.zone is Zone.BATTLEFIELD
        and source.controller is not source.owner
        and "603.7" not in told.rules
    ):
        yield f"the ability goes to whoever controlled {source} as it left: {source.controller}", "603.3a", "603.10a"
    granted = (
        all(each != context.ability for each in expanded((source.copiable or source.printed).abilities))
        and "603.7" not in told.rules
    )
    if granted and any(each.subject is source and each.origin is Zone.BATTLEFIELD for each in context.events):
        yield f"{source} had that ability just before it left, which is what counts", "603.10a"
    if any(each.subject is source or each.result is source for each in context.events):
        return
    if "603.7" in told.rules:
        if source.zone is Zone.BATTLEFIELD and source.successor is not None and source.successor.zone is Zone.GRAVEYARD:
            yield (
                f"that is a delayed ability, which triggers whether or not {source} is still there",
                "603.7e",
                "603.7a",
            )
    elif source.zone in (Zone.COMMAND, Zone.GRAVEYARD, Zone.EXILE) and source.printed.types:
        yield f"that ability says that it works while {source} is {place_of(source)}", "113.6"
    elif source.gone and any(_leaves_with(each.subject, source) for each in context.events if each.kind is Kind.MOVE):
        yield f"{source} leaves at the same moment, and still sees it: such an ability looks back in time", "603.10a"
    elif any(_enters_with(each, source, context.game) for each in context.events):
        yield f"{source} enters at the same moment, so it is there to see it", "603.6a"


def _leaves_with(other: object, source: GameObject) -> bool:
    return isinstance(other, GameObject) and other.gone and other.left_at == source.left_at


def _enters_with(event: Event, source: GameObject, game: Game) -> bool:
    arrival = next((each for each in game.history if each.result is source and each.kind is Kind.MOVE), None)
    if arrival is None or event.kind is not Kind.MOVE or event.destination is not Zone.BATTLEFIELD:
        return False
    return isinstance(arrival.subject, GameObject) and _leaves_with(event.subject, arrival.subject)


def _of_its_event(event: Event, context: Context) -> Iterator[_Remark]:
    ability, subject, game = context.ability, event.subject, context.game
    assert isinstance(ability, Triggered)
    if event.kind in (Kind.GAIN_LIFE, Kind.LOSE_LIFE) and event.amount > 1 and not _goes_by_amount(ability):
        yield f"that {event.amount} life is one event, so it triggers once, whatever the amount", "603.2c"
    if not isinstance(subject, GameObject):
        return
    if event.kind in (Kind.CAST, Kind.TARGET):
        spell = subject if event.kind is Kind.CAST else event.source
        counters = (each for each in game.history if each.kind is Kind.COUNTER_SPELL and each.subject is spell)
        if any(each.cause is None or each.cause.root is not context.root for each in counters):
            yield f"that ability is on the stack by itself, so countering {spell} doesn't stop it", "113.7a", "603.3"
    elif subject.is_token and event.origin is Zone.BATTLEFIELD and event.destination is Zone.GRAVEYARD:
        yield "a token does go to the graveyard, and ceases to exist only afterwards", "111.7", "700.4"


def _goes_by_amount(ability: Triggered) -> bool:
    counted = any(each.each_unit or each.least_amount for each in ability.events)
    return counted or has(ability, lambda part: isinstance(part, EventAmount))


def resolves(cause: Context, game: Game) -> Iterator[Note]:
    """A target, a condition for activating it or its source has gone while it waited on the stack."""
    source, ability = cause.source, cause.on_stack
    followed = (each for each in witness_of(game).records(Followed) if not each.paying)
    began = next((each for each in followed if each.context.on_stack is ability), None)
    if ability is None or began is None:
        return
    for note in [each for each in game.trace if "608.2b" in each.rules and source in each.about][-1:]:
        text = f"another of its targets is still legal, so {ability} resolves and does what it can"
        place = game.trace.index(note) + 1
        yield from [note, note._replace(text=text, rules=("608.2b",), place=place)] * bool(cause.illegal_targets)
    if _no_longer_allowed(cause):
        text = "the condition for activating the ability is checked only as it is activated"
        yield began.at._replace(text=text, rules=("602.5", "602.1b"), about=(source,))
    if ability.ability is None or source.zone is not Zone.BATTLEFIELD or source.successor is None:
        return
    on_arrival = any(each.result is source for each in cause.events)  # It may be gone before that is on the stack.
    meanwhile = (on_arrival or source.successor.id > ability.id) and source.moved_by is not cause.root
    if meanwhile and any(event.result is source.successor for event in game.history[: began.done]):
        text = f"{source} has left the battlefield, but its ability is on the stack and still resolves"
        yield began.at._replace(text=text, rules=("113.7a",), about=(source,))


def _no_longer_allowed(cause: Context) -> bool:
    with suppress(Unsupported):
        condition = cause.ability.only_if if isinstance(cause.ability, Activated) else None
        return isinstance(condition, Compare | Is) and not holds(condition, cause)
    return False


def makes_mana(event: Event, told: Note, game: Game) -> Iterator[Note]:
    """The land has the ability only by a basic land type that it has been given."""
    land, made = event.source, {each.type for each in event.detail}
    for kind, color in zip(BASIC_LAND_TYPES, COLORS, strict=True):
        if isinstance(land, GameObject) and color in made and kind in land.traits.subtypes - land.printed.subtypes:
            text = f"{land} is {with_article(kind)}, and that type itself gives it “{{T}}: Add {{{color}}}.”"
            yield told._replace(text=text, rules=("305.6",), weight=Weight.KEY, place=game.trace.index(told))


def with_no_way_out(finding: Finding, game: Game) -> Finding:
    """For "do I have to…?", where it is so although the instruction leaves a choice of what to do it to."""
    followed = witness_of(game).records(Followed) if game.witness is not None and finding.value is True else ()
    for step in (each for each in followed if not each.paying and sought.does_something(each.effect)):
        chooses = has(step.effect, lambda part: isinstance(part, Chosen | Target))
        if chooses and any(note in finding.reasons for note in step.notes):
            text = f"that part of {step.context.on_stack} isn't optional, so it is done to whatever there is that fits"
            reason = step.at._replace(text=text, rules=("608.2c", "608.2d"), about=(step.context.source,))
            return finding._replace(reasons=(*finding.reasons, reason))
    return finding


def goes_to_its_owner(move: Event, game: Game) -> Iterator[Note]:
    card = move.subject
    stolen = isinstance(card, GameObject) and card.controller is not card.owner and move.origin is Zone.BATTLEFIELD
    if stolen and move.destination in PILES and not any("400.3" in step.rules for step in game.trace):
        yield claims.note(
            game, f"{card} goes to its owner's {move.destination}, whoever controlled it", "400.3", about=(card,)
        )
