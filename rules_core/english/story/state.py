"""What the question has said so far: its players, its objects, and the script of what they do."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from rules_core.english.reading.sentences import Text
from rules_core.english.reading.tree import Clause, Thing, phrases_in
from rules_core.english.story.frames import Unclear
from rules_core.model.abilities import Ability, Activated, UnreadAbility, expanded
from rules_core.model.cards import Card, Characteristics, PrintedFace
from rules_core.model.terms import Step, Zone
from rules_core.scenario.model import Ask, Earlier, Entry, Placement, Seat
from rules_core.scenario.questions.claims import Claim
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.verdicts import Label, Mark, Told

T = TypeVar("T")
MAX_ITEMS = 120


@dataclass(eq=False)
class Actor:
    seat: Seat
    known: set[object] = field(default_factory=set)  # The zones whose contents are stated, and "life".
    plays_unpaid: bool = False  # They have no mana to speak of, yet what they are said to cast is cast.
    devotion: tuple[str, int] = ("", 0)  # To those colours, at the start.
    bystander: bool = False  # They make up the numbers, and no phrase picks them out alone.
    has_enough_for: list[str] = field(default_factory=list)  # Ability words, such as "threshold".
    searched: bool = False  # The question says what a search of their library finds.

    @property
    def name(self) -> str:
        return self.seat.name

    @property
    def possessive(self) -> str:
        return "your" if self.name == "you" else f"{self.name}'s"

    @property
    def word(self) -> str:
        """As a `Person` has it."""
        return self.name.lower().replace(" ", "")

    @property
    def party(self) -> Party:
        return Party(self.name, players=(self.name,), plural=self.name == "you")


@dataclass(eq=False)
class Item:
    """A card or token. One that is made during play has no placement, only a description."""

    label: str
    name: str
    holder: Actor
    first_holder: Actor
    placement: Placement | None
    text: str = ""  # Its rules text, in lower case.
    face: int = 0
    zone: Zone = Zone.BATTLEFIELD  # Where the story last put it.
    named: bool = False
    described: Party | None = None
    used: bool = False  # It has been cast or activated.
    role: str = ""  # "attacker" or "blocker".
    copied: "Item | None" = None
    introduced_by: object = None  # The very phrase, which may be looked at more than once.
    stand_in: bool = False  # The question implies it without mentioning it.
    stated: bool = False  # The question says in so many words that a player has it.
    posed: bool = False  # The question says how it stands on the battlefield.
    moved_to: Zone | None = None  # By an earlier effect, from where it is placed.
    adrift: bool = False  # The question hasn't said where it is, and its next mention may settle that.
    open_counters: str = ""  # A kind that it must have some of.
    stated_size: tuple[int, int] | None = None  # Where it differs from what is printed.
    any_of: list["Item"] = field(default_factory=list)  # The question asks about "a" one of these, and any will do.
    on_bottom: bool = False  # Of its library.
    states: set[str] = field(default_factory=set)  # Those that it has been given: "goaded".
    merged: list["Item"] = field(default_factory=list)  # The other cards that are part of it.
    on_top: bool = False  # Of its library or graveyard.
    said_to_be_in: Zone | None = None  # By the phrase that brought it in.

    @property
    def card(self) -> Card | None:
        return self.placement.card if self.placement else None

    @property
    def owner(self) -> Actor:
        return self.first_holder

    @property
    def starts_in(self) -> Zone | None:
        return self.moved_to or (self.placement.zone if self.placement else None)

    @property
    def traits(self) -> Characteristics:
        card = self.card
        return card.faces[min(self.face, len(card.faces) - 1)] if card else Characteristics(self.name)

    @property
    def is_spell(self) -> bool:
        """An instant or sorcery, which is never a permanent."""
        return not self.traits.types.isdisjoint({"Instant", "Sorcery"})

    @property
    def activated(self) -> list[Ability]:
        parts = (self, *self.merged, *([self.copied] if self.copied else ()))
        every = expanded(tuple(ability for part in parts for ability in part.traits.abilities))
        return [a for a in every if isinstance(a, Activated) or (isinstance(a, UnreadAbility) and a.activated)]

    @property
    def is_loose_aura(self) -> bool:
        start = self.placement
        return bool(
            start
            and start.zone is Zone.BATTLEFIELD
            and self.is_a("Aura")
            and not start.attached_to
            and not start.face_down
        )

    def is_a(self, kind: str) -> bool:
        traits = (self.copied or self).traits
        return kind in traits.types or kind in traits.subtypes or kind in traits.supertypes

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text) is not None


class Response(NamedTuple):
    """What an action responds to: a label or "*", and whether to its ability."""

    to: str
    ability: bool = False


class Unknown(NamedTuple):
    """Something that the question leaves out, with a phrase for each way of filling it in.

    `when` says when the ways after the first are tried: "always", if the answer is "negative", if play has to look at
    an "unseen" card, or only if "needed" for what is told to be possible. With "any", one yes among them is enough.
    """

    ways: tuple[str, ...]
    when: str = "always"


class Listing(NamedTuple):
    """All that a player is said to have of some kind in a zone. `beside` is what the same clause gives them."""

    holder: Actor
    zone: Zone
    kind: Thing
    items: tuple[Item, ...]
    beside: Mapping[Item, int]


class Story:
    def __init__(self, text: Text, variant: Mapping[str, int]) -> None:
        self.text = text
        self.mentioned = list(text.mentions)
        self.actors = [Actor(Seat(name, pays_freely=True)) for name in _players(text)]
        self.items: list[Item] = []
        self.script: list[Entry] = []
        self.earlier_effects: list[Earlier] = []  # Carried out as the position is laid out.
        self.props: list[Item] = []  # There only for those.
        self.makers: set[str] = set()  # The names of cards that have left only their tokens.
        self.listings: list[Listing] = []
        self.checks: list[Told] = []  # What the question says of the starting position that play has to confirm.
        self.arrivals: list[tuple[str, str]] = []  # Labels of an earlier and a later permanent. "*" is any other.
        self.starting_life = 20
        self.seated = False  # The number of players is settled.
        self.asks: list[Ask] = []
        self.assumptions: list[str] = []
        self.unknowns: dict[str, Unknown] = {}
        self._variant = variant
        printed = (face.oracle_text for mention in text.mentions for face in mention.card.faces)
        self._printed = "\n".join([*printed, *text.quotes]).lower()

        self.speaker = self.actors[0]  # The latest player to be a subject.
        self.victim: Actor | None = None  # The player whom the last clause targets or attacks.
        self.focus: list[dict[Item, int]] = [{}]  # For each clause, what it mentions and how prominently.
        self.others: dict[tuple[Thing, int], list[Item]] = {}  # What "the other" meant, by phrase and clause.
        self.wish: list[Clause] = []  # What a player "wants to" do, awaiting "can they?".

        self.first: Actor | None = None  # Who takes turn 1, once something requires it.
        self.turn, self.step, self.start = 1, Step.MAIN1, Step.MAIN1
        self.extra_turns = 0
        self.stop: tuple[int, Step] | None = None
        self.resume: Actor | None = None  # The last clause was about this player's previous turn.
        self.top: Response | None = None  # What "in response" would respond to.
        self.response: Response | None = None  # What the current clause responds to.
        self.present: tuple[int, Step] | None = None  # What the question has said that the time is.
        self.timed = False  # The current clause says when it happens.
        self.earlier = False  # The current clause is in the past, so its costs were paid.
        self.resolving = False  # The current clause happens as something resolves.
        self.questioning = False  # The current clause is a question.
        self.asking = False  # The current clause asks what happens.
        self.settled = False  # The question asks about the moment after something resolves.
        self.mark = ""  # Where the latest run of action and responses began.
        self.latest: Item | None = None  # The last thing cast or activated.
        self.activation: tuple[Item, tuple[str, ...]] | None = None  # The last one.
        self.activations: dict[str, tuple[Item, tuple[str, ...]]] = {}  # Each player's last, for "again".
        self.doer: Item | None = None  # What brings about the clause being read.
        self.denies = False  # It says that there is none of something.
        self.stack: list[tuple[Response, str]] = []  # The latest action and its responses, each with its player.
        self.ordered = False  # The order in which the permanents arrived is stated.

        self.trying: list[Claim] | None = None  # Inside "can…?": what else has to come about.
        self.aims: list[str] = []  # The same, in words.
        self.wording = ""  # How to say it back, where the action's own words won't do.
        self.tried: Actor | None = None  # Who the question asks can do something.
        self.refusal = ""
        self.answers = 0
        self.last_question = False  # Nothing is asked after the current sentence.

    @property
    def cards_text(self) -> str:
        return "\n".join([self._printed, *(item.text for item in self.items if not item.named)])

    @property
    def casual(self) -> bool:
        """Whether it is a player who asks. They take things for granted that a judge, who names the players, lists."""
        return self.text.first_person or not self.text.players

    @cached_property
    def phrases(self) -> tuple[object, ...]:
        """Every part of the whole question, on its likeliest reading."""
        return tuple(phrases_in(tuple(sentence.readings[0] for sentence in self.text.sentences)))

    def face(self, card: int) -> PrintedFace:
        mention = self.mentioned[card]
        return mention.card.faces[mention.face]

    def mentions(self, pattern: str) -> bool:
        """Whether the text of any card in the question has the pattern."""
        return re.search(pattern, self.cards_text) is not None

    def might(self, cue: str) -> bool:
        """Whether some card has the cue. A cue that ends in "|." needs no card text."""
        in_combat = "damage" in cue and any(item.role for item in self.items)
        return bool(cue) and (cue.endswith(".") or in_combat or self.mentions(cue))

    @property
    def actions(self) -> list[Entry]:
        return [entry for entry in self.script if entry.do != "ask"]

    def unknown(self, what: str, ways: Mapping[str, T], *, when: str = "always") -> T:
        """One way of filling in what isn't said. The question is answered under each, so none decides it silently."""
        self.unknowns[what] = Unknown(tuple(ways), when)
        return list(ways.values())[self._variant.get(what, 0) % len(ways)]

    def assume(self, assumption: str) -> None:
        if assumption not in self.assumptions:
            self.assumptions.append(assumption)

    def opponent(self, actor: Actor) -> Actor:
        others = [each for each in self.actors if each is not actor and not each.bystander]
        if len(others) > 1:
            return self.unknown(f"which opponent of {actor.name}", {f"that player is {o.name}": o for o in others})
        return others[0]

    def add(self, name: str, holder: Actor, placement: Placement | None) -> Item:
        if len(self.items) >= MAX_ITEMS:
            raise Unclear(f"that is more than {MAX_ITEMS} cards and tokens")
        item = Item(f"#{len(self.items) + len(self.props)}", name, holder, holder, placement)
        if placement is not None:
            placement.label, item.zone = item.label, placement.zone
        self.items.append(item)
        return item

    def notice(self, items: Sequence[Item], prominence: int = 1) -> None:
        for item in items:
            self.focus[-1][item] = max(prominence, self.focus[-1].get(item, 0))

    def label(self, item: Item) -> str:
        """The label for an entry to use."""
        if item.described is not None:
            self.write("ask", self.speaker, ask=Label(item.label, item.described))
        return item.label

    def write(self, do: str, actor: Actor, **fields: Any) -> Entry:
        return self.place(Entry(do, actor.name, **fields))

    def place(self, entry: Entry) -> Entry:
        """Add an entry to the script, at the present moment."""
        entry.turn, entry.step = self.turn, self.step
        if self.step in (Step.UNTAP, Step.CLEANUP) and entry.do in ("cast", "activate", "play"):
            raise Unclear(f"players don't normally get priority during the {self.step} step")
        if self.response is not None:
            entry.in_response_to, entry.to_ability = self.response
        if entry.do != "ask":
            self._mark()
            entry.tried, entry.free, self.stop = self.trying is not None, self.earlier, None
        self.script.append(entry)
        return entry

    def _mark(self) -> None:
        """Mark the history, so that questions can ask about what follows alone."""
        last = self.script[-1] if self.script else None
        if self.response is None and last is not None and last.do not in ("attack", "block"):
            self.mark = f"mark {len(self.script)}"
            self.script.append(Entry("ask", last.player, last.turn, last.step, ask=Mark(self.mark)))

    def note_use(self, item: Item, top: Response | None, zone: Zone) -> None:
        """The item has just been cast, played or activated, and will then be in `zone`."""
        item.used, item.zone = True, zone
        self.latest, self.top, self.settled = item, top, False
        if top is not None:
            self.stack = [*(self.stack if self.response else ()), (top, self.script[-1].player)]

    def require(self, claim: Claim, sentence: str) -> None:
        """The question says that this comes about, or inside "can…?" asks whether it can."""
        if self.trying is not None:
            self.trying.append(claim)
            self.aims += [sentence] * bool(sentence)
        else:
            self.asks.append(Told(claim, sentence))

    def ask(self, ask: Ask, *, now: bool = False) -> None:
        """Answer when play stops, or `now`, ahead of any combat damage."""
        self.answers += 1
        if now and self.stop is None:
            self.write("ask", self.speaker, ask=ask)
        else:
            self.asks.append(ask)


def _players(text: Text) -> list[str]:
    names = ["you"] * (text.first_person or not text.players) + list(text.players)
    return names if len(names) > 1 else [*names, "your opponent" if names == ["you"] else "the opponent"]
