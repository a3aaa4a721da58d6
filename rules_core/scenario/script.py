"""A script stands in for the players. Subclasses say when its entries happen."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from rules_core.engine.choices import choose_one
from rules_core.engine.combat import attacking, blocking, declaration, membership
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.state import Entity, Game, GameObject, Player
from rules_core.engine.trace import Weight
from rules_core.errors import Illegal
from rules_core.model.terms import STEPS, Step
from rules_core.scenario import refusals
from rules_core.scenario.decisions import Decisions
from rules_core.scenario.model import Entry, Scenario

_ORDER = {step: at for at, step in enumerate(STEPS)}


class Script(ABC):
    def __init__(self, scenario: Scenario, decisions: Decisions, answer: Callable[[Entry], None]) -> None:
        self.stop = scenario.stop
        self.decisions = decisions
        self.decide = decisions.decide
        self.names = decisions.names
        self.game = decisions.names.game
        self.pending = list(scenario.script)
        self._answer = answer
        self._declaring: dict[GameObject, Entry] = {}

    @abstractmethod
    def act(self, game: Game, player: Player) -> bool: ...

    @abstractmethod
    def finished(self, game: Game) -> bool: ...

    @abstractmethod
    def _due(self, do: str, player: Player) -> list[Entry]:
        """The attacks or blocks to declare now."""

    @abstractmethod
    def _obstructed(self, entry: Entry, why: Illegal) -> None:
        """An attack or block can't be made in this combat."""

    def answer(self, entry: Entry) -> None:
        self._done(entry)
        self._answer(entry)

    def _done(self, entry: Entry) -> None:
        self.pending = [each for each in self.pending if each is not entry]

    def _reached(self, turn: int, step: Step) -> bool:
        return (self.game.turn, _ORDER[self.game.step]) >= (turn, _ORDER[step])

    def _can_respond(self, entry: Entry) -> bool:
        name = entry.in_response_to
        stack = [obj for obj in self.game.stack if obj.ability is not None or not entry.to_ability]
        exiled = (card for card in self.game.exile if self.names.is_called(card, name))
        if self.decisions.lenient and not entry.to_ability and any(exiled):  # Suspend or the like is yet to cast it.
            stack = [obj for obj in stack if obj.ability is None]
        opens_so = (obj.ability.text.startswith(f"{name} ") for obj in stack if obj.ability is not None)
        return any(name == "*" or self.names.is_called(obj, name) for obj in stack) or any(opens_so)

    def attacks(self, game: Game) -> list[declaration.Pair]:
        def defenders(entry: Entry) -> list[Entity]:
            every = membership.defenders(game, game.active)
            if entry.defender:
                return [each for each in every if self.names.fits(entry.defender, each)]
            return [each for each in every if isinstance(each, Player)]

        return self._declare("attack", game.active, defenders, attacking.refusal)

    def blocks(self, game: Game, player: Player) -> list[declaration.Pair]:
        def attackers(entry: Entry) -> list[Entity]:
            every = [each for each in game.battlefield if each.attacking is not None]
            return [each for each in every if not entry.attacker or self.names.is_called(each, entry.attacker)]

        return self._declare("block", player, attackers, blocking.refusal)

    def _declare(
        self,
        do: str,
        player: Player,
        others: Callable[[Entry], list[Entity]],
        refusal: Callable[[Game, GameObject, Entity], Illegal | None],
    ) -> list[declaration.Pair]:
        game = self.game
        pairs: list[declaration.Pair] = []
        self._declaring = {}
        for entry in self._due(do, player):
            self.decisions.add(entry.player, entry.decisions)
            named = [p for p in game.battlefield if p.controller is player and self.names.is_called(p, entry.card)]
            unused = [each for each in named if each not in self._declaring]
            creatures = unused if unused or do == "attack" else named
            verdicts = {(c, o): refusal(game, c, o) for c in creatures for o in others(entry) if (c, o) not in pairs}
            if legal := [pair for pair, why in verdicts.items() if why is None]:
                creature = choose_one(game, player, "order", f"the creature to {do} with", list(dict(legal)))
                against = [other for own, other in legal if own is creature]
                pairs.append((creature, choose_one(game, player, "order", f"what {creature} {do}s", against)))
                self._declaring[creature] = entry
                self._done(entry)
            else:
                absent = Lacking(
                    Lack.OBJECT,
                    f"{self.names.shown(entry.card)} can't {do}: it, or what it would {do}, isn't there",
                    "506.3",
                )
                why = next(iter(verdicts.values()), None) or absent
                if entry.if_able:
                    game.say(why.reason, *why.rules, about=tuple(named), weight=Weight.KEY)
                self._obstructed(entry, why)
        return pairs

    def refused(self, creature: GameObject, why: Illegal) -> None:
        entry = self._declaring.get(creature)
        if entry is None or not entry.if_able:
            raise blamed(entry, why)
        self.game.say(why.reason, *why.rules, about=(creature,), weight=Weight.KEY)


class Refused(Illegal):
    """The very action that the question asks about is illegal."""


def blamed(entry: Entry | None, why: Illegal) -> Illegal:
    """A refusal for want of something answers the question only if the question says that it is wanting."""
    if entry is None or not entry.tried:
        return why
    return Illegal(doubt) if (doubt := refusals.doubt(entry, why)) else Refused(why.reason, *why.rules)
