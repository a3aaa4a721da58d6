"""Playing a card without a script: cast it, use each ability, fight with it and destroy it, with seeded choices."""

import random
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path

from rules_core.engine import activation, casting, lands, pipeline, turns
from rules_core.engine.combat import attacking, blocking
from rules_core.engine.explore import Explorer, selections
from rules_core.engine.state import Budget, Event
from rules_core.errors import Illegal, TooComplex, Unsupported
from rules_core.model.events import Kind
from rules_core.model.terms import Step, Zone
from rules_core.oracle.compiler import compile_card
from rules_core.scenario import setup
from rules_core.scenario.model import Placement, Scenario, Seat
from rules_core.scenario.table import Table
from tests.support.cards import BASICS, creature, invent, real

_BEAR = creature("Bear", cost="{1}{G}")
_ZAP = invent("Zap", "Instant", "Zap deals 2 damage to any target.", "{R}")
_PROPS = (
    _BEAR,
    invent("Golem", "Artifact Creature — Golem", "Flying", "{4}", "4/4"),
    invent("Charm", "Enchantment", cost="{W}"),
    invent("Walker", "Legendary Planeswalker — Jace", cost="{U}{B}", loyalty="5"),
    *map(real, BASICS[3:]),
)


def _seat(name):
    cards = [Placement(compile_card(prop), Zone.BATTLEFIELD) for prop in _PROPS]
    for zone in (Zone.HAND, Zone.GRAVEYARD, Zone.LIBRARY, Zone.LIBRARY):
        cards += [Placement(compile_card(prop), zone) for prop in (_ZAP, _BEAR, _PROPS[1], _PROPS[-1])]
    return Seat(name, cards=cards, pays_freely=True)


class Player:
    """A director who tries everything that the card offers, and lets pass whatever is illegal."""

    def __init__(self, card, seed):
        self.card, self.random = card, random.Random(seed)
        self.plans = {}

    def decide(self, choice):
        if isinstance(choice.options, range):
            choice.options = choice.options[:4]
        if choice.valid is None:
            count = self.random.choice((choice.least, choice.most, choice.most))
            return tuple(self.random.sample(list(choice.options), count))
        if not (legal := selections(choice)):
            raise Illegal("there is no legal choice")
        return self.random.choice(legal)

    def act(self, game, player):
        if game.step not in (Step.MAIN1, Step.MAIN2) or player is not game.active:
            return False
        plan = self.plans.setdefault((game.turn, game.step), self._plan(game, player))
        while not game.stack and (action := next(plan, None)):
            with suppress(Illegal):
                action()
                return True
        return False

    def _copies(self, objects):
        return [obj for obj in objects if obj.card is self.card]

    def _plan(self, game, player):
        if game.step is Step.MAIN2:
            if game.turn == 3:
                doomed = [Event(Kind.DESTROY, obj) for obj in self._copies(game.battlefield)]
                yield partial(pipeline.perform, game, doomed)
            return
        for face in self.card.faces:
            yield partial(lands.play_land if "Land" in face.types else casting.cast, game, player, face.name)
        yield partial(lands.play_land, game, player, "Forest")
        yield partial(casting.cast, game, player, "Bear")
        yield partial(casting.cast, game, player, "Zap")
        for obj in self._copies([*game.battlefield, *player.hand, *player.graveyard, *game.exile]):
            abilities = activation.activatable(game, obj)
            for ability in self.random.sample(abilities, len(abilities)):
                if not obj.gone:
                    yield partial(activation.activate, game, player, obj, ability)

    def attacks(self, game):
        defender = game.opponents(game.active)[0]
        own = (each for each in game.battlefield if each.controller is game.active)
        return [(each, defender) for each in own if attacking.refusal(game, each, defender) is None]

    def blocks(self, game, player):
        attackers = [each for each in game.battlefield if each.attacking is not None]
        own = (each for each in game.battlefield if each.controller is player and each.is_a("Creature"))
        pairs = [(each, self.random.choice(attackers)) for each in own if attackers and self.random.random() < 0.5]
        return [pair for pair in pairs if blocking.refusal(game, *pair) is None]

    def refused(self, creature, why):
        pass

    def finished(self, game):
        return game.turn > 3


def fault(card, seed=0):
    """What went wrong in three turns with the card, or None. Too much work, or a missing fact, is no fault."""
    seats = [_seat("A"), _seat("B")]
    seats[0].cards += [Placement(card, Zone.HAND, count=2), Placement(card, Zone.GRAVEYARD)]
    scenario = Scenario(seats)
    table = Table(scenario, Explorer(), Budget(20_000))
    try:
        setup.lay_out(table.game, scenario, table.decisions)
        table.game.director = Player(card, seed)
        turns.play(table.game)
    except (TooComplex, Illegal):
        return None
    except Exception as error:
        if isinstance(error, Unsupported) and str(error).startswith("the question doesn't say"):
            return None
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno})"
    return None
