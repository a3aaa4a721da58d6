"""Why an object doesn't have a characteristic."""

from collections.abc import Iterator
from contextlib import suppress

from rules_core.engine import layers
from rules_core.engine.dispatch import holds, select
from rules_core.engine.state import Game, GameObject
from rules_core.engine.trace import Note
from rules_core.engine.witness import failures
from rules_core.engine.witness.abilities import absence
from rules_core.engine.witness.failures import is_described
from rules_core.engine.witness.records import Failure, Followed
from rules_core.errors import Unsupported
from rules_core.model import changes
from rules_core.model.abilities import Keyword, Static, expanded
from rules_core.model.continuous import INDEFINITELY, Establish, Modify
from rules_core.model.effects import Counters, TurnOver
from rules_core.model.events import Kind
from rules_core.model.filters import AllOf, AnyOf, HasColor, HasKeyword, HasType, IsA, Named
from rules_core.model.modifications import EntersAsCopy
from rules_core.model.node import Change, Filter, Node, walk
from rules_core.model.selectors import Each, HostOf
from rules_core.model.type_words import CARD_TYPES
from rules_core.scenario.questions.claims import note
from rules_core.scenario.reasons import causes, events
from rules_core.scenario.reasons.causes import Cause, has, witness_of
from rules_core.scenario.reasons.sought import Means

_COPYING = (changes.CopyOf, EntersAsCopy, TurnOver)
_RECOLORING = (changes.SetColors, changes.TakeChosenColor, changes.TakeColorsOfChoice)


def granting(keyword: str) -> Means:
    def grants(part: Node) -> bool:
        if isinstance(part, changes.Grant):
            return any(isinstance(each, Keyword) and each.name == keyword for each in part.abilities)
        return isinstance(part, _COPYING) or (isinstance(part, Counters) and part.kind == keyword)

    return grants


def making(test: Filter) -> Means:
    """Whether a part of an ability could make an object pass the test."""
    names = {part.name for part in walk(test) if isinstance(part, HasType)}
    colored = any(isinstance(part, HasColor) for part in walk(test))
    keywords = [granting(part.name) for part in walk(test) if isinstance(part, HasKeyword)]
    plain = all(isinstance(part, HasType | HasColor | HasKeyword | IsA | Named | AllOf | AnyOf) for part in walk(test))

    def makes(part: Node) -> bool:
        if any(grants(part) for grants in keywords) or (not plain and isinstance(part, Change)):
            return True
        if isinstance(part, changes.AddTypes | changes.SetTypes):
            return not names.isdisjoint(part.names)
        if isinstance(part, changes.EverySubtype | changes.TakeChosenType):
            return not names <= CARD_TYPES
        return isinstance(part, _COPYING) or (colored and isinstance(part, _RECOLORING))

    return makes


def why_lacking(obj: GameObject, means: Means, game: Game, plainly: Note | None) -> list[Note]:
    """`plainly` is the reason if nothing in the story could have given a named card the characteristic."""
    givers = [cause for cause in causes.abilities(game) if has(cause.node, means)]
    if not givers:
        return [plainly] if plainly and not is_described(obj, game) else []
    if causes.is_pending(game, means):
        return []
    in_layers = layers.explain(game, obj) if obj in game.battlefield else []
    applied = any(
        cause.source.identity == each.identity
        for cause in givers
        for step in in_layers
        for each in step.about[1:]
        if isinstance(each, GameObject)
    )
    if ended := list(over(obj, means, game)):
        return ended
    found = list(causes.unresolved(game, means))
    found += events.why_no_cause(
        game, means, lambda each: isinstance(each, GameObject) and each.identity == obj.identity, None
    )
    for cause in givers:
        with suppress(Unsupported):
            found += static_misses(cause, obj, game)
    return found or (in_layers if applied else [])


def by_definition(obj: GameObject, failure: Failure, game: Game) -> list[Note]:
    """The card's own ability makes it otherwise than it is printed, wherever it is."""
    own = (each for each in expanded(obj.printed.abilities) if isinstance(each, Static) and each.defines)
    defined = any(isinstance(part, _RECOLORING) for each in own for part in walk(each)) and "105.2c" in failure.rules
    text = f"{failure.text}: its own ability says so, and works in every zone"
    return [note(game, text, "604.3", "105.2c", about=(obj,))] * defined


def static_misses(cause: Cause, obj: GameObject, game: Game) -> Iterator[Note]:
    ability, context, source = cause.node, cause.context, cause.source
    if not isinstance(ability, Static) or not isinstance(ability.effect, Modify):
        return
    affected, failure = ability.effect.affected, absence(context)
    if failure is None:
        groups = [part for part in walk(affected, skip=Filter) if isinstance(part, Each)]
        failed = [each for group in groups if (each := failures.of_filter(group.filter, obj, context))]
        failure = min(failed, key=lambda each: each.distance) if failed and len(failed) == len(groups) else None
    if failure is None and ability.condition is not None and not holds(ability.condition, context):
        failure = failures.of_condition(ability.condition, context)
    if failure is None and isinstance(affected, HostOf) and _was_attached(source, obj, game):
        failure = Failure(f"it is no longer attached to {obj}")
    if failure is None and isinstance(affected, HostOf) and _copies(obj, source.attached_to):
        failure = Failure("what is attached to the original isn't copied", ("707.2",))
    if failure is not None and failure.distance <= 2 and causes.has_appeared(source, game):
        text = f"{source}'s effect doesn't apply to {obj}: {failure.about(obj)}"
        yield note(game, text, *failure.rules, "611.3a", about=(obj, source))


def _copies(obj: GameObject, original: object) -> bool:
    alike = isinstance(original, GameObject) and original is not obj and original.traits.name == obj.traits.name
    return alike and (obj.is_token or obj.copiable is not None)


def _was_attached(attachment: GameObject, host: GameObject, game: Game) -> bool:
    left = any(event.source is attachment and event.kind is Kind.UNATTACH for event in game.history)
    return left and attachment.attached_to is not host


def over(obj: GameObject, means: Means, game: Game) -> Iterator[Note]:
    """A resolved effect that did apply, but to the object that it was before, or only for a time, or too early."""
    for step in witness_of(game).records(Followed):
        if not isinstance(step.effect, Establish) or not has(step.effect, means):
            continue
        source = step.context.source
        touched = [each for said in step.notes for each in said.about if isinstance(each, GameObject)]
        earlier = next((each for each in touched if each.identity == obj.identity), None)
        lasts = any(force.context.root is step.context.root for force in game.effects)
        if earlier is not None and earlier.gone:
            text = f"{obj} has changed zones, so it is a new object, and the effect of {source} no longer applies to it"
            yield note(game, text, "400.7", about=(obj,))
        elif earlier is not None and not lasts:
            yield note(game, f"the effect of {source} has ended by then", "611.2a", "514.2", about=(obj,))
        elif earlier is None and any(event.result is obj for event in game.history[step.done :]):
            yield came_later(source, obj, game)


def came_later(source: GameObject, obj: GameObject, game: Game) -> Note:
    text = f"the effect of {source} covers only what was there as it began, and {obj} came later"
    return note(game, text, "611.2c", about=(obj,))


def kept_for_good(permanents: list[GameObject], game: Game) -> list[Note]:
    """A change of control that states no duration."""
    for force in (each for each in game.effects if each.duration == INDEFINITELY):
        taken = [each for each in permanents if each in (force.affected or ())]
        if taken and has(force.node, lambda part: isinstance(part, changes.SetController)):
            text = (
                f"the effect of {force.context.source} states no duration, so it lasts whatever becomes of its source"
            )
            return [note(game, text, "611.2a", about=(taken[0],))]
    return []


def denied(obj: GameObject, keyword: str, game: Game) -> list[Note]:
    """An effect says that it can't have the keyword."""
    for force in game.forces.get((Modify, None), ()):
        bars = any(
            isinstance(e, changes.LoseKeywords) and e.for_good and keyword in e.names for e in force.node.changes
        )
        if bars and obj in (force.affected or select(force.node.affected, force.context)):
            text = f"{force.context.source} says that {obj} can't have {keyword}, and that wins whatever came later"
            return [note(game, text, "113.11", "101.2", about=(obj, force.context.source))]
    return []
