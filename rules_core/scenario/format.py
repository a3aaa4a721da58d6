"""The JSON form of a scenario: validated, with its cards looked up."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool, StrictInt, ValidationError

from rules_core.errors import Invalid, Unsupported
from rules_core.model.cards import Card
from rules_core.model.terms import Step, Zone
from rules_core.scenario import asks
from rules_core.scenario.model import Ask, Entry, Placement, Scenario, Seat
from rules_core.scenario.naming import plain

MAX_CARDS = 1500
_lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Name = Annotated[str, Field(max_length=200)]
Tally = Annotated[int, Field(ge=0, le=1_000_000)]
Turn = Annotated[int, Field(ge=1, le=100)]
StepName = Annotated[Step, _lower]
Queue = Annotated[Literal["yes_no", "numbers", "modes", "trigger_order", "targets", "picks"], _lower]
_PLAYER_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY, Zone.COMMAND)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, defer_build=True)


class _Cards(_Strict):
    card: Name
    count: Annotated[int, Field(ge=0, le=MAX_CARDS)] = 1
    label: Annotated[str, Field(pattern=r"^(#.{1,40})?$")] = ""
    tapped: bool = False
    face_down: bool = False
    token: bool = False
    commander: bool = False
    times_cast: Tally = 0
    summoning_sick: bool = False
    counters: dict[Annotated[Name, _lower], Tally] = {}
    damage: Tally = 0
    attached_to: Name = ""
    owner: Name = ""


class _Player(_Strict):
    life: Annotated[int, Field(ge=-1_000_000, le=1_000_000)] = 20
    battlefield: list[_Cards] = []
    hand: list[_Cards] = []
    graveyard: list[_Cards] = []
    exile: list[_Cards] = []
    library: list[_Cards] = []
    command: list[_Cards] = []
    library_order: Annotated[Literal["known", "unknown"], _lower] = "known"
    counters: dict[Annotated[Name, _lower], Tally] = {}
    commander_damage: dict[Name, Tally] = {}
    pays_freely: bool = False
    decisions: dict[Queue, Annotated[list[StrictBool | StrictInt | Name | None], Field(max_length=500)]] = {}


class _Action(_Strict):
    do: Annotated[Literal["cast", "activate", "play", "attack", "block", "wait", "pass", "ask"], _lower]
    card: Name = ""
    ability: Annotated[str, Field(max_length=2000)] = ""
    targets: Annotated[list[Name], Field(max_length=200)] | None = None
    using: Annotated[Name, _lower] | None = None
    in_response_to: Name = ""
    defender: Name = ""
    attacker: Name = ""
    if_able: bool = False


class _Ask(_Strict):
    get: Annotated[
        Literal[
            "life", "player_counters", "count", "can", "power_toughness", "damage", "tapped", "counters", "has", "is"
        ],
        _lower,
    ]
    player: Name = ""
    name: Name | None = None
    zone: Annotated[Zone, _lower] | None = None
    kind: Name = ""
    keyword: Name = ""
    type: Name = ""
    action: _Action | None = None


class _Entry(_Action):
    turn: Turn
    step: StepName
    player: Name
    ask: _Ask | None = None


class _Stop(_Strict):
    turn: Turn
    step: StepName


class _Scenario(_Strict):
    players: Annotated[dict[Name, _Player], Field(min_length=2, max_length=6)]
    script: Annotated[list[_Entry], Field(max_length=500)] = []
    start: StepName = Step.UNTAP
    stop: _Stop
    ask: Annotated[list[_Ask], Field(max_length=200)] = []


_NEEDS = {
    "life": ("player",),
    "player_counters": ("player", "kind"),
    "count": ("zone",),
    "can": ("player", "action"),
    "counters": ("name", "kind"),
    "has": ("name", "keyword"),
    "is": ("name", "type"),
}


def read_scenario(value: object, find_card: Callable[[str], Card | None]) -> Scenario:
    """Raises Invalid, naming the place at fault, or Unsupported for a card that the library lacks."""
    try:
        written = _Scenario.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Invalid(f"{'.'.join(map(str, fault['loc'])) or 'the scenario'}: {fault['msg']}") from None
    return _Reader(written, find_card).scenario()


class _Reader:
    def __init__(self, written: _Scenario, find_card: Callable[[str], Card | None]) -> None:
        self.written = written
        self.find_card = find_card
        self.cards: list[Card] = []
        self.labels: set[str] = set()
        self.players = {plain(name): name for name in written.players}

    def scenario(self) -> Scenario:
        written = self.written
        order = list(written.players)
        if all(len(name) == 1 for name in order):
            order.sort(key=str.upper)  # A takes turn 1, however the keys were saved.
        seats = [self._seat(name, written.players[name]) for name in order]
        if sum(placement.count for seat in seats for placement in seat.cards) > MAX_CARDS:
            raise Invalid(f"a scenario can hold at most {MAX_CARDS} cards")
        script = [self._entry(entry, entry.player, entry.turn, entry.step, entry.ask) for entry in written.script]
        stop = (written.stop.turn, written.stop.step)
        return Scenario(seats, script, list(map(self._ask, written.ask)), written.start, stop, find_card=self.find_card)

    def _player(self, name: str) -> str:
        if name and plain(name) not in self.players:
            raise Invalid(f"there is no player called {name}")
        return self.players[plain(name)] if name else ""

    def _name(self, name: str) -> str:
        """The name as the game spells it. One that is left misspelt would count as absent, so it is refused."""
        wanted, faces = plain(name), [face for card in self.cards for face in card.faces]
        known = wanted in ("", "*") or wanted in self.players or name in self.labels or wanted.endswith(" token")
        if known or any(plain(face.name) == wanted for face in faces):
            return name
        if (card := self.find_card(name)) is not None:
            if wanted in map(plain, (card.name, *(face.name for face in card.faces))):
                return name
            if len(card.faces) == 1:
                return card.name
        if any(wanted in plain(ability.text) for face in faces for ability in face.abilities):
            return name  # A token that a card's text names.
        raise Unsupported(f"there is no card, token or label called “{name}”")

    def _seat(self, name: str, player: _Player) -> Seat:
        return Seat(
            name,
            player.life,
            [self._placement(cards, zone) for zone in _PLAYER_ZONES for cards in getattr(player, zone) if cards.count],
            library_ordered=player.library_order == "known",
            counters=player.counters,
            pays_freely=player.pays_freely,
            commander_damage=player.commander_damage,
            decisions={str(queue): list(answers) for queue, answers in player.decisions.items()},
        )

    def _placement(self, cards: _Cards, zone: Zone) -> Placement:
        card = self.find_card(cards.card)
        if card is None:
            raise Unsupported(f"there is no card called “{cards.card}” in the library")
        self.cards.append(card)
        self.labels.add(cards.label)
        face = next((at for at, face in enumerate(card.faces) if plain(face.name) == plain(cards.card)), 0)
        given: dict[str, Any] = cards.__dict__ | {"card": card, "owner": self._player(cards.owner)}
        return Placement(
            **given,
            zone=zone,
            face=face if card.layout not in ("adventure", "prepare") else 0,
        )

    def _entry(self, action: _Action, player: str, turn: int, step: Step, ask: _Ask | None = None) -> Entry:
        if (action.do == "ask") != (ask is not None):
            raise Invalid("a script entry has an `ask` exactly when its `do` is ask")
        if not action.card and action.do not in ("ask", "wait", "pass") and not action.ability:
            raise Invalid(f"a script entry that does `{action.do}` needs a `card`")
        if not player:
            raise Invalid("a script entry needs a `player`")
        given = {name: getattr(action, name) for name in _Action.model_fields}
        given |= {field: self._name(given[field]) for field in ("card", "attacker", "defender", "in_response_to")}
        given["targets"] = None if action.targets is None else tuple(map(self._name, action.targets))
        return Entry(**given, player=self._player(player), turn=turn, step=step, ask=self._ask(ask) if ask else None)

    def _ask(self, ask: _Ask) -> Ask:
        for needed in _NEEDS.get(ask.get, ("name",)):
            if getattr(ask, needed) is None or (needed != "name" and not getattr(ask, needed)):
                raise Invalid(f"an ask for `{ask.get}` needs `{needed}`")
        player = self._player(ask.player)
        name = None if ask.name is None else self._name(ask.name)
        if ask.get == "life":
            return asks.Life(player)
        if ask.get == "player_counters":
            return asks.PlayerCounters(player, ask.kind)
        if ask.get == "count" and ask.zone is not None:
            return asks.CountIn(ask.zone, player, name)
        if ask.get == "can" and ask.action is not None:
            if ask.action.do in ("wait", "pass"):
                raise Invalid(f"`can` doesn't take `{ask.action.do}`")
            return asks.Can(self._entry(ask.action, player, 1, Step.MAIN1))
        return asks.AboutPermanents(ask.get, name or "", player, ask.kind or ask.keyword or ask.type)
