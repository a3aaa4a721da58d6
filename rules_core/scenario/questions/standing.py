"""Claims about how things stand when they are asked."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules_core.engine import activation, layers
from rules_core.engine.dispatch import amount
from rules_core.engine.layers.derivation import Applied
from rules_core.engine.layers.plans import Layer
from rules_core.engine.layers.upkeep import derive
from rules_core.engine.state import Entity, Game, GameObject
from rules_core.engine.trace import Note
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, Keyword
from rules_core.model.amounts import Stat
from rules_core.model.events import Kind
from rules_core.model.filters import HasStatus
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import CANDIDATE
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Claim, Happened, Measure, note
from rules_core.scenario.questions.parties import Party, bystander, passes


def current(subject: Party, game: Game) -> list[GameObject]:
    """The objects to describe: the permanents if there are any."""
    if found := subject.permanents(game) or subject.objects(game):
        return found
    raise Unsupported(f"as I read the question, {subject.name} isn't there by then")


def alike(results: Iterable[bool], subject: Party) -> bool:
    """Neither yes nor no is right for what is true of only some."""
    if len(found := set(results)) > 1:
        raise Unsupported(f"that is true of only some of {subject.name}")
    return found.pop()


def _unless_gone(holds: bool, subject: Party, game: Game) -> bool:
    """It would mislead to say that a permanent still is something, when it is only its card that is."""
    if holds and not subject.permanents(game) and Happened(Kind.MOVE, subject, origin=Zone.BATTLEFIELD).holds(game):
        raise Unsupported(f"as I read the question, {subject.name} is no longer on the battlefield")
    return holds


def _has_x(holder: Entity) -> bool:
    return isinstance(holder, GameObject) and bool(holder.traits.mana_cost and "X" in holder.traits.mana_cost.symbols)


def mana_value_note(obj: GameObject, game: Game) -> Note:
    if obj.face_down:
        return note(game, "a face-down permanent has no mana cost, so its mana value is 0", "708.2a", "202.3a")
    if _has_x(obj) and obj.zone is not Zone.STACK:
        return note(game, "anywhere but on the stack, X in a mana cost is 0", "202.3e", "107.3m")
    if obj.face and obj.card.layout == "transform":
        return note(game, "the mana value of a back face is worked out from the front face's cost", "712.8e", "202.3b")
    if obj.card.layout == "split":
        return note(game, "off the stack, a split card's mana value is that of both halves", "202.3d", "709.4b")
    if obj.context is not None and obj.context.paid.get("prototype"):
        return note(
            game, f"cast as a prototype, {obj} has that smaller mana cost, and not its usual one", "702.160a", "202.3"
        )
    if obj.traits.mana_cost is None:
        return note(game, f"{obj} has no mana cost, so its mana value is 0", "202.3a")
    return note(game, "mana value is the total of the mana cost, whatever was paid", "202.3")


def layer_by_layer(subject: Party, game: Game) -> tuple[Note, ...]:
    """How a permanent came by its characteristics."""
    return tuple(each for permanent in subject.permanents(game)[:1] for each in layers.explain(game, permanent))


@dataclass(frozen=True)
class Is(Claim):
    subject: Party
    test: Filter

    def holds(self, game: Game) -> bool:
        return _unless_gone(
            alike((passes(obj, self.test, game) for obj in current(self.subject, game)), self.subject),
            self.subject,
            game,
        )

    def notes(self, game: Game) -> tuple[Note, ...]:
        status = any(isinstance(part, HasStatus) for part in walk(self.test))
        return () if status else layer_by_layer(self.subject, game)


@dataclass(frozen=True)
class CountIn(Measure):
    """How many of the subject are in the zone, held by `holder` if given."""

    subject: Party
    zone: Zone
    holder: Party | None = None

    def value(self, game: Game) -> int:
        there = [obj for obj in self.subject.objects(game) if obj.zone is self.zone and not obj.phased_out]
        return sum(self.holder is None or self.holder.has(obj.controller, game) for obj in there)


@dataclass(frozen=True)
class Has(Measure):
    """A number that a player or object has now: "life", "mana", "damage", "counter", or a stat such as "power"."""

    subject: Party
    what: str
    kind: str = ""

    def value(self, game: Game) -> int:
        holders: list[Entity] = [*self.subject.people(game)] or [*current(self.subject, game)]
        if self.what == "mana value" and any(map(_has_x, holders)) and Happened(Kind.CAST, self.subject).holds(game):
            raise Unsupported("say whether that is on the stack, where X counts, or afterwards")
        values = {self._of(holder, game) for holder in holders}
        if len(values) > 1:
            raise Unsupported(f"that isn't the same for each of {self.subject.name}")
        return values.pop()

    def notes(self, game: Game) -> tuple[Note, ...]:
        if self.what == "mana value":
            return (mana_value_note(current(self.subject, game)[0], game),)
        return layer_by_layer(self.subject, game) if self.what in ("power", "toughness") else ()

    def _of(self, holder: Entity, game: Game) -> int:
        if self.what == "counter":
            return holder.counters.get(self.kind, 0) if self.kind else sum(holder.counters.values())
        if self.what == "mana value":
            return amount(Stat(self.what, CANDIDATE), bystander(game).but(candidate=holder))
        if isinstance(holder, GameObject):
            traits = holder.traits
            values = {"power": traits.power or 0, "toughness": traits.toughness or 0, "damage": holder.damage}
        else:
            values = {"life": holder.life, "mana": len(holder.pool)}
        if self.what not in values:
            raise Unsupported(f"{holder} has no {self.what}")
        return values[self.what]


@dataclass(frozen=True)
class Ends(Claim):
    """The player has won, or lost."""

    subject: Party
    won: bool

    def holds(self, game: Game) -> bool:
        people = self.subject.people(game)
        if self.won:
            return all(p.won or (not p.lost and not game.opponents(p)) for p in people)
        return all(p.lost or any(other.won for other in game.players if other is not p) for p in people)


@dataclass(frozen=True)
class HasAbility(Claim):
    subject: Party
    keyword: Keyword

    def holds(self, game: Game) -> bool:
        return _unless_gone(alike(map(self._has, current(self.subject, game)), self.subject), self.subject, game)

    def _has(self, obj: GameObject) -> bool:
        traits = obj.traits
        if self.keyword.name not in ("protection", "landwalk") or not traits.has(self.keyword.name):
            return traits.has(self.keyword.name)
        if self.keyword not in traits.abilities:
            raise Unsupported(f"I can't compare one {self.keyword.name} ability with another")
        return True

    def notes(self, game: Game) -> tuple[Note, ...]:
        return layer_by_layer(self.subject, game)


@dataclass(frozen=True)
class SummoningSick(Claim):
    subject: Party

    def holds(self, game: Game) -> bool:
        return alike((self._is_sick(each, game) for each in current(self.subject, game)), self.subject)

    def _is_sick(self, permanent: GameObject, game: Game) -> bool:
        if not permanent.is_a("Creature") and permanent.controlled_since > permanent.controller.turn_began:
            raise Unsupported(f"that matters only once {permanent} is a creature: say what makes it one")
        return activation.summoning_sick(game, permanent) and not permanent.traits.has("haste")

    def notes(self, game: Game) -> tuple[Note, ...]:
        text = "a creature without haste must have been under its controller's control since their turn began"
        return (note(game, f"to attack or use {{T}}, {text}", "302.6"),)


@dataclass(frozen=True)
class Boosted(Claim):
    """An effect, from the giver if one is named, is adding to or taking from its power and toughness (613.4c)."""

    subject: Party
    giver: Party | None
    size: tuple[int, int] | None = None  # What one source, or all together, must add.
    sign: int = 0  # With no size: whether it has to make it bigger, or smaller.

    def holds(self, game: Game) -> bool:
        log = list[Applied]()
        derive(game, log)
        return alike((self._is_boosted(each, log, game) for each in current(self.subject, game)), self.subject)

    def _is_boosted(self, permanent: GameObject, log: list[Applied], game: Game) -> bool:
        if permanent.zone is not Zone.BATTLEFIELD:
            raise Unsupported(f"{permanent} isn't on the battlefield by then")
        added: dict[GameObject, tuple[int, int]] = {}
        singly = []
        before = permanent.copiable or permanent.printed
        for step in (each for each in log if permanent in each.results):
            after, source = step.results[permanent][0], step.effect.context.source
            if (
                step.layer is Layer.BOOST
                and not step.effect.counter
                and (not self.giver or self.giver.has(source, game))
            ):
                power, toughness = (
                    (after.power or 0) - (before.power or 0),
                    (after.toughness or 0) - (before.toughness or 0),
                )
                so_far = added.get(source, (0, 0))
                added[source] = so_far[0] + power, so_far[1] + toughness
                singly.append((power, toughness))
            before = after
        if self.size is None:
            return any(not self.sign or any(self.sign * part > 0 for part in each) for each in added.values())
        sizes = list(added.values())
        if self.size in sizes and len(sizes) > sizes.count(self.size) == 1:
            return True
        if len(singly) > 1 and self.size in singly:
            raise Unsupported("it gets that more than once: ask how big it is")
        return bool(sizes) and self.size == tuple(map(sum, zip(*sizes, strict=True)))

    def notes(self, game: Game) -> tuple[Note, ...]:
        return layer_by_layer(self.subject, game)


@dataclass(frozen=True)
class Attached(Claim):
    """It is attached to the host. With none given, it is attached to something and never left the battlefield."""

    subject: Party
    host: Party | None = None

    def holds(self, game: Game) -> bool:
        hosts = [each.attached_to for each in self.subject.permanents(game) if each.attached_to is not None]
        if self.host is not None:
            return any(self.host.has(each, game) for each in hosts)
        return bool(hosts) and not Happened(Kind.MOVE, self.subject, origin=Zone.BATTLEFIELD).holds(game)


@dataclass(frozen=True)
class OutOfCombat(Claim):
    subject: Party

    def holds(self, game: Game) -> bool:
        return all(each.attacking is None and each.blocking is None for each in self.subject.permanents(game))

    def notes(self, game: Game) -> tuple[Note, ...]:
        text = "a permanent leaves combat only if it leaves, changes controller or type, or an effect says so"
        return (note(game, text, "506.4", "506.4b"),)


@dataclass(frozen=True)
class KeepsAbilities(Claim):
    """It has every ability that is printed on it. Neither yes nor no is right if it has only some."""

    subject: Party
    abilities: tuple[Ability, ...] = ()  # Only these.

    def holds(self, game: Game) -> bool:
        obj = current(self.subject, game)[0]
        kept = {each in obj.traits.abilities for each in self.abilities or obj.printed.abilities}
        if len(kept) != 1 or obj.zone is not Zone.BATTLEFIELD:
            raise Unsupported("say which ability is meant")
        return kept.pop()

    def notes(self, game: Game) -> tuple[Note, ...]:
        return layer_by_layer(self.subject, game)


@dataclass(frozen=True)
class Grown(Claim):
    """Its power or toughness is more than is printed, and neither is less."""

    subject: Party

    def holds(self, game: Game) -> bool:
        obj = current(self.subject, game)[0]
        if obj.printed.power is None or obj.printed.toughness is None or obj.zone is not Zone.BATTLEFIELD:
            raise Unsupported("ask how big it is")
        gains = (obj.traits.power or 0) - obj.printed.power, (obj.traits.toughness or 0) - obj.printed.toughness
        return min(gains) >= 0 and max(gains) > 0

    def notes(self, game: Game) -> tuple[Note, ...]:
        return layer_by_layer(self.subject, game)


@dataclass(frozen=True)
class Reshapes(Claim):
    """One of its own continuous effects applies to it."""

    subject: Party

    def holds(self, game: Game) -> bool:
        permanent, log = current(self.subject, game)[0], list[Applied]()
        derive(game, log)
        return any(permanent in step.results and step.effect.context.source is permanent for step in log)

    def notes(self, game: Game) -> tuple[Note, ...]:
        text = "a static ability applies to whatever fits its words, which can be its own source"
        return (note(game, text, "611.3a"), *layer_by_layer(self.subject, game))
