"""Scenarios in a line or two: set-up, actions, result.

    end = Board(a=["Mountain"], a_hand=["Shock"], b=[creature("Bear")]).cast("Shock", "Bear").play()
    assert end.count("graveyard", "Bear") == 1 and end.cited("704.5g")

A card is a real card's name, an invented card, or `(card, {placement fields})`.
"""

from rules_core.engine.explore import Explorer
from rules_core.model.cards import PrintedCard
from rules_core.oracle.compiler import compile_card
from rules_core.scenario import judge_board
from rules_core.scenario.format import read_scenario
from rules_core.scenario.verdicts import playings
from tests.support.cards import real


class Board:
    """Keywords: `a`, `b`, `c`… (battlefields), `a_hand`, `a_library`, `b_life`, `a_pays_freely` and so on."""

    def __init__(self, **setup):
        self.cards, self.script = {}, []
        self.turn, self.step = 1, "main1"
        self.players = {"A": {}, "B": {}}
        for key, value in setup.items():
            field = key[2:] or "battlefield"
            value = [self._placed(card) for card in value] if isinstance(value, list) else value
            self.players.setdefault(key[0].upper(), {})[field] = value
        for player in self.players.values():
            player.setdefault("library", [{"card": "Mountain", "count": 12}])

    def _placed(self, card):
        card, fields = card if isinstance(card, tuple) else (card, {})
        if isinstance(card, PrintedCard):
            self.cards[card.name] = card
            card = card.name
        return {"card": card, **fields}

    def _find(self, name):
        return self.cards.get(name) or real(name)

    def at(self, step, turn=None):
        """Later actions happen then, and play stops after that step."""
        self.step, self.turn = step, turn or self.turn
        return self

    def do(self, do, by="A", **fields):
        self.script.append({"turn": self.turn, "step": self.step, "player": by, "do": do, **fields})
        return self

    def _act(self, do, card, targets, by, respond, fields):
        if not respond and "in_response_to" not in fields:
            self.do("wait", by)
        return self.do(do, by, card=card, **({"targets": list(targets)} if targets else {}), **fields)

    def cast(self, card, *targets, by="A", respond=False, **fields):
        """Waits for an empty stack, unless `respond` (hold priority) or `in_response_to` is given."""
        return self._act("cast", card, targets, by, respond, fields)

    def activate(self, card, *targets, by="A", respond=False, **fields):
        return self._act("activate", card, targets, by, respond, fields)

    def land(self, card, by="A"):
        return self._act("play", card, (), by, False, {})

    def attack(self, *cards, by="A", **fields):
        for card in cards:
            self.at("declare_attackers").do("attack", by, card=card, **fields)
        return self.at("end_combat")

    def block(self, card, attacker, by="B", **fields):
        return self.at("declare_blockers").do("block", by, card=card, attacker=attacker, **fields).at("end_combat")

    def decide(self, by="A", **queues):
        self.players[by].setdefault("decisions", {}).update(queues)
        return self

    def scenario(self, *asks):
        stop = {"turn": self.turn, "step": self.step}
        return {"players": self.players, "script": self.script, "stop": stop, "ask": list(asks)}

    def judge(self, *asks):
        """The judgement, for asks in the JSON format."""
        return judge_board(self.scenario(*asks), self._find)

    def outcomes(self):
        """The end of every way that it can go. Raises Illegal if there is none, or Unsupported."""
        scenario = read_scenario(self.scenario(), lambda name: (card := self._find(name)) and compile_card(card))
        explorer = Explorer()
        found = playings(scenario, explorer, [])
        if not found:
            raise explorer.failures[0]
        return [End(playing.table) for playing in found]

    def play(self):
        """The one way that it ends."""
        ends = self.outcomes()
        assert len({end.summary() for end in ends}) == 1, "an open choice changes the outcome"
        return ends[0]


class End:
    def __init__(self, table):
        self.table, self.game = table, table.game

    def __getitem__(self, name):
        """The object of that name, a permanent if there is one."""
        return self.table.find(name)[0]

    def player(self, name):
        return self.table.player(name)

    def life(self, name):
        return self.player(name).life

    def count(self, zone, name=None, player=None):
        found = {obj for each in self.game.players for obj in self.game.zone(zone, each)}
        return sum(name in (None, obj.traits.name) and player in (None, obj.controller.name) for obj in found)

    def size(self, name):
        return f"{self[name].traits.power}/{self[name].traits.toughness}"

    def cited(self, rule):
        return any(rule in note.rules for note in self.game.trace)

    def summary(self):
        objects = [(obj.zone, str(obj), obj.traits.power or 0, obj.damage) for obj in self.table.names.visible()]
        return repr((sorted(objects), [player.life for player in self.game.players]))
