"""Answering choices from a player's queues, and leaving the rest open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_core.engine import prohibitions
from rules_core.engine.choices import Choice, Option
from rules_core.engine.explore import Explorer
from rules_core.engine.state import Entity, Event, GameObject
from rules_core.errors import Illegal
from rules_core.model.events import Kind
from rules_core.scenario.model import Answer
from rules_core.scenario.naming import Names

DECIDED = "decided"  # The game's note of each choice and its selection, for questions about choices.
_TRIED_FOR = {"targets": ("targets", "picks"), "picks": ("picks", "targets"), "named": ("picks",)}


class Decisions:
    def __init__(self, explorer: Explorer[Any], names: Names, *, lenient: bool) -> None:
        self.lenient = lenient  # An action may give only some of its targets.
        self.target_choices: list[Choice] = []  # Those met during the action being taken.
        self.explorer = explorer
        self.names = names
        self.queues: dict[tuple[str, str], list[Answer]] = {}
        self.given_targets: list[Answer] | None = None  # Those of the action being taken.

    def add(self, player: str, decisions: dict[str, list[Answer]]) -> None:
        """Put answers at the front of the player's queues."""
        for kind, answers in decisions.items():
            self.queues[player, kind] = [*answers, *self.queues.get((player, kind), ())]

    def decide(self, choice: Choice) -> tuple[Any, ...]:
        selection = self._select(choice)
        if self.lenient:
            choice.game.notes[DECIDED] = (*choice.game.notes.get(DECIDED, ()), (choice, selection))
        return selection

    def _select(self, choice: Choice) -> tuple[Any, ...]:
        # The targets given are all that are wanted, but a spell may need more.
        if choice.kind == "targets" and self.given_targets is not None and (self.given_targets or not choice.least):
            return self._scripted_targets(choice, self.given_targets)
        player = choice.player.name if choice.player else ""
        for kind in _TRIED_FOR.get(choice.kind, (choice.kind,)):
            if (queue := self.queues.get((player, kind))) and (taken := self._take(choice, queue)) is not None:
                return self._completed(choice, taken)
        if choice.kind == "yes_no" and self._wants_one_of(player, choice.offers):
            return (True,)
        return self.explorer.pick(choice)

    def _wants_one_of(self, player: str, offers: Sequence[object]) -> bool:
        answers = [answer for kind in _TRIED_FOR for answer in self.queues.get((player, kind), ())]
        return any(self.names.fits(answer, offer) for answer in answers for offer in offers)

    def _scripted_targets(self, choice: Choice, given: list[Answer]) -> tuple[Any, ...]:
        self.target_choices.append(choice)
        taken = self._take(choice, given) or []
        if len(taken) < choice.least:
            if self.lenient:
                return self._completed(choice, taken)
            raise self.bad_target() if given else Illegal("too few targets are given", "601.2c")
        if choice.valid is not None and not choice.valid(tuple(taken)):
            raise Illegal("those targets can't be chosen together", "601.2c")
        return tuple(taken)

    def bad_target(self) -> Illegal:
        """Why the first of the given targets that is left over can't be a target."""
        assert self.given_targets
        name, game = str(self.given_targets[0]), self.names.game
        for choice in self.target_choices:
            entities: list[Entity] = [*game.players, *self.names.visible()]
            for entity in entities:
                if choice.context is not None and self.names.fits(name, entity):
                    source = choice.context.on_stack or choice.context.source
                    if why := prohibitions.refusal(game, Event(Kind.TARGET, entity, choice.player, source)):
                        return why
        return Illegal(f"{self.names.shown(name)} isn't a legal target", "601.2c", "115.1")

    def _take(self, choice: Choice, queue: list[Answer]) -> list[Any] | None:
        """The options that the queue names, used up as they are taken. None if it says nothing of this choice."""
        taken: list[Any] = []
        at = 0
        if not choice.options and queue and queue[0] is None:
            del queue[0]
            return taken
        while at < len(queue) and len(taken) < choice.most:
            answer = queue[at]
            if answer is None and len(taken) >= choice.least:
                del queue[at]
                return taken
            if fitting := self._fitting(choice, answer, taken):
                del queue[at]
                taken.append(self.explorer.pick(replace(choice, options=fitting, **_ONE))[0])
            else:
                at += 1
        return taken or None

    def _fitting(self, choice: Choice, answer: Answer, taken: list[Any]) -> list[Any]:
        if isinstance(choice.options, range):
            return [answer] if type(answer) is int and answer in choice.options else []
        fitting = [option for option in choice.options if self.names.fits(answer, option) or _numbered(answer, option)]
        fitting = _without(fitting or [option for option in choice.options if _hidden_as(answer, option)], taken)
        # What is valid as it stands is kept valid; what isn't yet has until the last pick.
        if choice.valid is not None and (len(taken) + 1 == choice.most or (taken and choice.valid(tuple(taken)))):
            return [option for option in fitting if choice.valid((*taken, option))]
        return fitting

    def _completed(self, choice: Choice, taken: list[Any]) -> tuple[Any, ...]:
        """What the queue leaves of a choice is open."""
        valid = choice.valid
        if len(taken) >= choice.least and (valid is None or valid(tuple(taken))):
            return tuple(taken)
        rest = replace(
            choice,
            options=_without(choice.options, taken),
            least=max(0, choice.least - len(taken)),
            most=choice.most - len(taken),
            valid=valid and (lambda more: valid((*taken, *more))),
        )
        return (*taken, *self.explorer.pick(rest))


_ONE: dict[str, Any] = {"least": 1, "most": 1, "valid": None, "ordered": False, "implied": False}


def _numbered(answer: Answer, option: object) -> bool:
    return type(answer) is int and isinstance(option, Option) and option.name == str(answer)


def _hidden_as(answer: Answer, option: object) -> bool:
    """A face-down object has no name, but a player can still point at the card."""
    return isinstance(option, GameObject) and option.face_down and answer == option.card.name


def _without(options: Sequence[Any], taken: list[Any]) -> list[Any]:
    """One fewer of each option taken: a mode that can be repeated is listed several times."""
    left = list(options)
    for option in taken:
        if option in left:
            left.remove(option)
    return left
