"""Every decision goes through here, so that one the question leaves open is explored and never guessed.

`kind` is a scenario's queue ("yes_no", "numbers", "modes", "trigger_order", "targets", "picks"), or one of
"chance" for a random result, "order" for a choice that no queue answers, and "payment" for a choice of which any
option will do, so that the others are tried only if the script then fails. A "named" choice takes what the
"picks" queue names, and a "sources" choice the sources of mana that its own queue names; otherwise they take nothing.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules_core.engine.state import Context, Entity, Game, Player
from rules_core.model.selectors import Target

T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Option(Generic[T]):
    """An option that is not an object, player, string or number. Those with equal keys are interchangeable."""

    name: str  # What a scenario's queue calls it: the name of its source.
    value: T
    key: Hashable = None
    description: str = ""


@dataclass(slots=True)
class Choice:
    game: Game
    player: Player | None  # None: chance.
    kind: str
    prompt: str  # A noun phrase or an infinitive: "the creature to sacrifice", "whether to pay {2}".
    options: Sequence[Any]
    least: int = 1
    most: int = 1
    valid: Callable[[tuple[Any, ...]], bool] | None = None  # A test of the selection as a whole.
    ordered: bool = False
    offers: Sequence[Entity] = ()  # For "yes_no": what saying yes would let the player pick.
    context: Context | None = None
    implied: bool = False  # For "yes_no": the script already means yes, unless a decision says no.
    wanted: Target | None = None  # For "targets", as they are announced.


def choose_some(
    game: Game,
    player: Player | None,
    kind: str,
    prompt: str,
    options: Sequence[T],
    least: int,
    most: int,
    *,
    valid: Callable[[tuple[T, ...]], bool] | None = None,
    context: Context | None = None,
) -> tuple[T, ...]:
    """Between `least` and `most` different options, or all of them if there are too few. Call it even with none."""
    least, most = min(least, len(options)), min(most, len(options))
    return game.director.decide(Choice(game, player, kind, prompt, options, least, most, valid, context=context))


def choose_one(
    game: Game, player: Player | None, kind: str, prompt: str, options: Sequence[T], context: Context | None = None
) -> T:
    """One of the options, of which there must be some."""
    return choose_some(game, player, kind, prompt, options, 1, 1, context=context)[0]


def choose_order(game: Game, player: Player | None, kind: str, prompt: str, options: Sequence[T]) -> tuple[T, ...]:
    if len(options) < 2:
        return tuple(options)
    return game.director.decide(Choice(game, player, kind, prompt, options, len(options), len(options), ordered=True))


def choose_number(game: Game, player: Player, prompt: str, least: int, most: int) -> int:
    """A number. With no natural limit, pass a large `most`: left open, that declines."""
    return choose_one(game, player, "numbers", prompt, range(least, most + 1))


def confirm(
    game: Game, player: Player, prompt: str, offers: Sequence[Entity] = (), context: Context | None = None
) -> bool:
    choice = Choice(game, player, "yes_no", prompt, (True, False), offers=offers, context=context)
    return bool(game.director.decide(choice)[0])


def go_ahead(game: Game, player: Player, prompt: str) -> bool:
    """Whether the player goes through with what they set out to do."""
    return bool(game.director.decide(Choice(game, player, "yes_no", prompt, (True, False), implied=True))[0])
