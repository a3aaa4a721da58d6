"""Effects that arrange other effects."""

from typing import ClassVar

from rules_core.model.node import Amount, Condition, Cost, Count, Effect, Filter, Selector, node


@node
class Steps(Effect):
    effects: tuple[Effect, ...]


@node
class By(Effect):
    """The players are the actors of `effect`. Without it, the ability's controller is."""

    players: Selector
    effect: Effect


@node
class Let(Effect):
    """Select once, bind the selection to `name`, then carry out `effect`."""

    name: str
    selection: Selector
    effect: Effect


@node
class Noting(Effect):
    """Carry out `effect` and bind its outcome to `name`, for Ref, Tally and Did."""

    effect: Effect
    name: str


@node
class May(Effect):
    effect: Effect


@node
class If(Effect):
    condition: Condition
    then: Effect
    otherwise: Effect | None = None


@node
class OnlyIf(Effect):
    """The same as If, for text in which the condition comes second."""

    then: Effect
    condition: Condition
    otherwise: Effect | None = None
    instead: bool = False  # `otherwise` is a self-replacement effect (614.15).


@node
class Where(Effect):
    """Work `value` out once, just before `effect`, as X or else as the Tally called `name` (107.3c, 608.2h)."""

    effect: Effect
    value: Count
    name: str = "X"


@node
class PickNumber(Amount):
    """A number that the actor chooses, up to `most` if there is a limit."""

    most: Count | None = None
    least: int = 0
    at_random: bool = False


@node
class Depending(Amount):
    condition: Condition
    then: Count
    otherwise: Count


@node
class Pay(Effect):
    """The actor pays on resolution. Its outcome is done only if all of it was paid (118.12)."""

    costs: tuple[Cost, ...]


@node
class Unless(Effect):
    """ "Unless": each of `players` may carry out `payment`, and `effect` happens if they don't (118.12a)."""

    effect: Effect
    players: Selector
    payment: Effect


@node
class Either(Effect):
    """The actor picks one as it resolves: "sacrifice a creature or discard a card". Unlike modes, not announced."""

    options: tuple[Effect, ...]
    even_if_impossible: bool = False  # As in a villainous choice (701.55b).


@node
class ForEach(Effect):
    things: Selector
    name: str
    effect: Effect


@node
class Repeat(Effect):
    times: Count
    effect: Effect


@node
class Looping(Effect):
    """Carry out `effect`, and once more each time that it reaches an Again."""

    effect: Effect


@node
class Again(Effect):
    """ "Repeat this process"."""


@node
class OnceEachTurn(Effect):
    """An option that is impossible once the source's controller has taken it this turn (603.2h)."""

    effect: Effect


@node
class TimesResolved(Amount):
    """How often this ability of this object has resolved this turn, this time included."""


@node
class InSeat(Filter):
    seat: int


@node
class PayFreely(Effect):
    """Pay `unit` as many times as the actor likes."""

    participle: ClassVar[str] = "paid"
    unit: tuple[Cost, ...]
    times: Count = PickNumber()


@node
class Modal(Effect):
    """Modes, chosen as the spell or ability is put on the stack (700.2)."""

    modes: tuple[Effect, ...]
    least: Count = 1
    most: Count = 1
    repeats: bool = False
    fresh: str = ""  # Modes that were chosen "this turn", or "ever", can't be chosen again.
    at_random: bool = False
    weights: tuple[int, ...] = ()  # What each mode counts for towards `most` (700.2i).


NOTHING = Steps(())


def in_order(*effects: Effect) -> Effect:
    """The effects one after another, flattened so that equal meanings compare equal."""
    flat = tuple(e for effect in effects for e in (effect.effects if isinstance(effect, Steps) else (effect,)))
    return flat[0] if len(flat) == 1 else Steps(flat)


@node
class ReachedGraveyard(Filter):
    """Of what an instruction destroyed, sacrificed or the like, that it wasn't sent somewhere else instead."""
