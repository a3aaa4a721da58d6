"""What an instruction depends on, looked at just before it is followed."""

from rules_core.engine.dispatch import amount, holds, present, select
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, GameObject
from rules_core.engine.witness import failures
from rules_core.engine.witness.phrases import measured
from rules_core.engine.witness.records import Failure
from rules_core.model.abilities import Ability
from rules_core.model.conditions import Negated
from rules_core.model.flow import By, If, May, OnlyIf, PickNumber
from rules_core.model.library import Dig
from rules_core.model.node import Amount, Condition, Continuous, Effect, Filter, Node, Selector, walk
from rules_core.model.selectors import Chosen, Each, EventRole, Ref, Target, Targeted, This, TopOfLibrary


@by_identity
def descriptions(effect: Node) -> list[Filter]:
    """The filters by which the instruction itself picks what it acts on."""
    if isinstance(effect, May):  # It may never be reached, for want of anything that fits.
        return [
            test
            for part in walk(effect.effect, skip=Ability)
            if isinstance(part, Effect)
            for test in descriptions(part)
        ]
    if isinstance(effect, Dig):
        return [effect.wanted] * is_plain(effect.wanted)
    if isinstance(effect, By):
        return []
    parts = walk(effect, skip=(Effect, Ability, Amount, Condition, Filter))
    return [part.filter for part in parts if isinstance(part, Each | Chosen | Target) and is_plain(part.filter)]


@by_identity
def targets(effect: Node) -> list[Filter]:
    return [part.filter for part in walk(effect, skip=Ability) if isinstance(part, Target) and is_plain(part.filter)]


@by_identity
def _references(effect: Effect) -> list[Selector]:
    parts = walk(effect, skip=(Ability, Amount, Condition, Filter, *[Effect] * (not isinstance(effect, May))))
    return [each for each in parts if isinstance(each, This | Ref | EventRole | Targeted)]


def lost(effect: Effect, context: Context) -> tuple[GameObject, ...]:
    """What it refers to and can no longer find."""
    known = (each for part in _references(effect) if not present(part, context) for each in select(part, context))
    return tuple(each for each in known if isinstance(each, GameObject) and each.gone)


@by_identity
def _count(effect: Node) -> Amount | None:
    parts = walk(effect, skip=(Effect, Ability, Selector, Condition, Continuous))
    count = next((part for part in parts if isinstance(part, Amount)), None)
    return count if count and is_plain(count) else None


def number(effect: Node, context: Context) -> tuple[int, str] | None:
    """One that it works out from the game, with a clause that says how."""
    count = _count(effect)
    return None if count is None else (amount(count, context), measured(count, context))


def branch(effect: Effect, context: Context) -> tuple[bool, Failure] | None:
    if not isinstance(effect, If | OnlyIf) or not is_plain(effect.condition):
        return None
    held = holds(effect.condition, context)
    return held, failures.of_condition(Negated(effect.condition) if held else effect.condition, context)


def is_plain(part: Node) -> bool:
    """Whether it can be worked out without anyone choosing, or a library's order being settled."""
    return not any(isinstance(each, Chosen | PickNumber | TopOfLibrary) for each in walk(part))
