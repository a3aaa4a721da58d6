"""Answering choices from a player's queues, and leaving the rest open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_core.engine.choices import Choice, Option
from rules_core.engine.explore import Explorer
from rules_core.engine.state import Context, GameObject, Player
from rules_core.errors import Illegal, Unsupported
from rules_core.scenario import presuming, refusals
from rules_core.scenario.model import Answer, Entry
from rules_core.scenario.naming import Names

DECIDED = "decided"  # The game's note of each choice and its selection, for questions about choices.
PAYERS = "payers"  # An entry's decision: what is sacrificed, tapped, discarded or exiled to pay for it.
MANA_FROM = (
    "mana from"  # Likewise, the sources of its mana. The queue "sources" is for a payment that an effect asks for.
)
X_AMONG = "x among"  # Likewise, the values of X that are worth trying, besides the greatest that can be paid for.
_AT_ONCE = (PAYERS, MANA_FROM, X_AMONG)
_TRIED_FOR = {"targets": ("targets", "picks"), "picks": ("picks", "targets"), "named": ("picks",)}


class Decisions:
    def __init__(self, explorer: Explorer[Any], names: Names, *, lenient: bool) -> None:
        self.lenient = lenient  # An action may give only some of its targets.
        self.presumed: set[str] = set()  # The players whose open targets are taken to be on the sensible side.
        self._content: set[str] = set()  # The players for whom any legal way of choosing will do.
        self.explorer = explorer
        self.names = names
        self.queues: dict[tuple[str, str], list[Answer]] = {}
        # Of the action being taken: the targets and payers still to be used, and the choices that could use them.
        self.given_targets: list[Answer] | None = None
        self._payers: dict[str, list[Answer]] = {}
        self._met: list[Choice] = []
        self._aimed: list[Context | None] = []  # The triggered abilities whose targets a question has named.

    def begin(self, player: str, entry: Entry) -> None:
        self.add(player, {kind: answers for kind, answers in entry.decisions.items() if kind not in _AT_ONCE})
        self._content |= {player} if entry.any_way else set()
        self.given_targets = None if entry.targets is None else list(entry.targets)
        self._payers = {kind: list(entry.decisions.get(kind, ())) for kind in _AT_ONCE}

    def check_all_was_taken(self, player: Player) -> None:
        """The action is the one described only if it used every target and payer that was named for it."""
        if self.given_targets:
            raise self._bad_target()
        if self._payers[MANA_FROM]:
            raise Unsupported(
                f"I can't tell what mana from {self.names.shown(str(self._payers[MANA_FROM][0]))} pays for"
            )
        if self._payers[PAYERS]:
            raise refusals.bad_payer(self.names, str(self._payers[PAYERS][0]), player, self._met)

    def end(self) -> None:
        self.given_targets, self._payers, self._met = None, {}, []

    def add(self, player: str, decisions: dict[str, list[Answer]]) -> None:
        """Put answers at the front of the player's queues."""
        for kind, answers in decisions.items():
            self.queues[player, kind] = [*answers, *self.queues.get((player, kind), ())]

    def decide(self, choice: Choice) -> tuple[Any, ...]:
        selection = self._select(choice)
        if self.lenient and choice.kind != "sources":
            choice.game.notes[DECIDED] = (*choice.game.notes.get(DECIDED, ()), (choice, selection))
        return selection

    def _select(self, choice: Choice) -> tuple[Any, ...]:
        # The targets given are all that are wanted, but a spell may need more.
        if choice.kind == "targets" and self.given_targets is not None and (self.given_targets or not choice.least):
            return self._scripted_targets(choice, self.given_targets)
        if (taken := self._named_payers(choice)) is not None:
            return self._completed(choice, taken)
        self._check_x(choice)
        if choice.kind == "modes" and self.given_targets and self.lenient:
            self._check_some_mode_fits(choice)
        if isinstance(choice.options, range) and (among := self._payers.pop(X_AMONG, None)):
            values = [x for x in among if isinstance(x, int)]
            worthwhile = (x for x in (*values, choice.options[-1]) if x in choice.options and x <= max(values))
            return self._open(replace(choice, options=list(dict.fromkeys(worthwhile))))
        if choice.kind == "sources" and choice.context is not None and choice.context.paying:
            return ()
        player = choice.player.name if choice.player else ""
        for kind in _TRIED_FOR.get(choice.kind, (choice.kind,)):
            if (queue := self.queues.get((player, kind))) and (taken := self._take(choice, queue)) is not None:
                self._aimed += [choice.context] * (choice.kind == "targets" and self.lenient)
                return self._completed(choice, taken)
        if choice.kind == "yes_no" and (self._wants_one_of(player, choice.offers) or self._was_aimed(choice)):
            return (True,)
        return self._open(choice)

    def _open(self, choice: Choice) -> tuple[Any, ...]:
        if (
            choice.player is not None
            and choice.player.name in self._content
            and choice.kind not in ("named", "sources")
        ):
            return self.explorer.pick(replace(choice, kind="payment"))
        if choice.player is not None and choice.player.name in self.presumed and choice.wanted is not None:
            choice = presuming.sensible_side(choice, self.explorer)
        return self.explorer.pick(choice)

    def _check_x(self, choice: Choice) -> None:
        """The values offered for X are those that could be paid for."""
        if self.lenient and choice.player is not None and choice.prompt.startswith("the value of X"):
            stated = self.queues.get((choice.player.name, "numbers"), [None])[:1]
            if stated and type(stated[0]) is int and stated[0] not in choice.options:
                raise Illegal(f"{choice.player} couldn't pay the cost with X as {stated[0]}", "107.3a", "118.3")

    def _check_some_mode_fits(self, choice: Choice) -> None:
        assert self.given_targets and choice.player is not None
        stated = self.queues.get((choice.player.name, "modes"), [])
        if why := refusals.fits_no_mode(self.names, str(self.given_targets[0]), choice, stated):
            raise why

    def _named_payers(self, choice: Choice) -> list[Any] | None:
        paying = choice.kind in ("picks", "named") and choice.context is not None and choice.context.paying
        queue = self._payers.get(MANA_FROM if choice.kind == "sources" else PAYERS if paying else "")
        if not queue:
            return None
        self._met.append(choice)
        return self._take(choice, queue)

    def _wants_one_of(self, player: str, offers: Sequence[object]) -> bool:
        answers = [answer for kind in _TRIED_FOR for answer in self.queues.get((player, kind), ())]
        return any(self.names.fits(answer, offer) for answer in answers for offer in offers)

    def _was_aimed(self, choice: Choice) -> bool:
        """Whoever is said to aim an ability at something goes through with it, if that costs nothing."""
        context = choice.context
        if context is None or choice.player is not context.controller or "pay" in choice.prompt:
            return False
        return any(each is not None and each.on_stack is context.on_stack for each in self._aimed)

    def _scripted_targets(self, choice: Choice, given: list[Answer]) -> tuple[Any, ...]:
        self._met.append(choice)
        taken = self._take(choice, given) or []
        if len(taken) < choice.least:
            if self.lenient:
                return self._completed(choice, taken) if taken else self._open(choice)
            raise self._bad_target() if given else Illegal("too few targets are given", "601.2c")
        if choice.valid is not None and not choice.valid(tuple(taken)):
            raise Illegal("those targets can't be chosen together", "601.2c")
        return tuple(taken)

    def _bad_target(self) -> Illegal:
        assert self.given_targets
        return refusals.bad_target(self.names, str(self.given_targets[0]), self._met)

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
