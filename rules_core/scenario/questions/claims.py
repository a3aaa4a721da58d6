"""Statements that are true or false of a playing, and numbers that can be read off one."""

from collections import Counter
from dataclasses import dataclass, replace

from rules_core.engine import prohibitions
from rules_core.engine.dispatch import FILTERS
from rules_core.engine.state import Context, Entity, Event, Game, GameObject
from rules_core.engine.trace import Note, Weight
from rules_core.errors import Unsupported
from rules_core.model.abilities import Triggered
from rules_core.model.events import Kind
from rules_core.model.node import Filter, node
from rules_core.model.terms import Zone
from rules_core.scenario.questions.parties import Party, passes

_WITH_AMOUNTS = frozenset(
    {Kind.DAMAGE, Kind.GAIN_LIFE, Kind.LOSE_LIFE, Kind.ADD_COUNTERS, Kind.REMOVE_COUNTERS, Kind.ADD_MANA, Kind.MILL}
)


@node
class IsCopy(Filter):
    """A copy of a spell."""


@FILTERS.of(IsCopy)
def _is_copy(test: IsCopy, entity: Entity, context: Context) -> bool:
    return isinstance(entity, GameObject) and entity.is_copy


COPIES = Party("the copy", filter=IsCopy())


class Claim:
    def holds(self, game: Game) -> bool:
        raise NotImplementedError

    def notes(self, game: Game) -> tuple[Note, ...]:
        """Steps that explain it and that play had no cause to record."""
        return ()


class Measure(Claim):
    """As a claim, that it isn't nothing."""

    def value(self, game: Game) -> int:
        raise NotImplementedError

    def holds(self, game: Game) -> bool:
        return self.value(game) > 0


def note(game: Game, text: str, *rules: str, about: tuple[object, ...] = ()) -> Note:
    return Note(text, rules, about, Weight.KEY, game.turn, game.step)


@dataclass(frozen=True)
class Happened(Measure):
    """Events in the history. Their measure is their total amount where they have one, and otherwise their number."""

    kind: Kind
    subject: Party | None = None
    player: Party | None = None
    source: Party | None = None
    label: str = ""
    origin: Zone | None = None
    destination: Zone | None = None
    tag: str = ""
    without_tag: str = ""
    result: Filter | None = None  # A test of the object as it arrived.
    cause: Party | None = None  # The source of the spell or ability behind it.
    occasion: Party | None = None  # What brought it about, or set off the trigger that did.
    upon: "Happened | None" = None  # What a trigger behind it must have been set off by.
    apiece: str = ""  # "subject", "player" or "source": the number is wanted for each of that party, not in all.
    since: str = ""  # The mark at which to start looking.
    lately: str = ""  # The mark of the last thing told, which must have a part in it if it happens at all.

    def events(self, game: Game) -> list[Event]:
        start = game.notes.get(self.since, 0)
        found = [event for event in game.history[start:] if event.kind is self.kind and self._fits(event, game)]
        _check_lately(found, self.lately, game)
        return found

    def _fits(self, event: Event, game: Game) -> bool:
        arriving = event.kind is Kind.MOVE and event.destination is Zone.BATTLEFIELD
        roles = (
            (self.subject, event.result if arriving else event.subject),
            (self.player, event.player),
            (self.source, event.source),
            (self.cause, event.cause.source if event.cause else None),
        )
        return (
            self.label in ("", event.label)
            and self.origin in (None, event.origin)
            and self.destination in (None, event.destination)
            and (not self.tag or self.tag in event.tags)
            and self.without_tag not in event.tags
            and all(party is None or party.has(entity, game) for party, entity in roles)
            and (self.upon is None or _is_upon(event, self.upon, game))
            and (self.occasion is None or _is_due_to(event, self.occasion, game))
            and (self.result is None or (event.result is not None and passes(event.result, self.result, game)))
        )

    def value(self, game: Game) -> int:
        events, party = self.events(game), getattr(self, self.apiece) if self.apiece else None
        shares = (
            [[e for e in events if _who(getattr(e, self.apiece)) == each] for each in _members(party, game)]
            if party
            else []
        )
        if len(values := {self.total(share) for share in shares or [events]}) > 1:
            raise Unsupported("that isn't the same for each of them: ask about one at a time")
        return values.pop()

    def total(self, events: list[Event]) -> int:
        return sum(event.amount for event in events) if self.kind in _WITH_AMOUNTS else len(events)

    def _triggers_again(self, trigger: Context, game: Game) -> bool:
        """Then something else must have gone wrong."""
        later = Happened(Kind.TRIGGER, since=self.since, upon=self.upon).events(game) if not self.occasion else []
        return any(each.detail.ability == trigger.ability for each in later)

    def notes(self, game: Game) -> tuple[Note, ...]:
        """Where it happens, but only because a trigger is set off by something that isn't asked about."""
        if not (self.occasion or self.upon or self.since) or self.events(game):
            return ()
        others = replace(self, occasion=None, upon=None, since="").events(game)
        triggers = [trigger for each in others if (trigger := _trigger_behind(each))]
        if not others or len(triggers) < len(others) or self._triggers_again(triggers[0], game):
            return ()
        waits = triggers[0].ability.text.partition(",")[0] if triggers[0].ability else ""
        return (note(game, f"{triggers[0].source} triggers only on “{waits}”, and that isn't this event", "603.2"),)


def _check_lately(found: list[Event], mark: str, game: Game) -> None:
    if found and mark in game.notes and game.history.index(found[-1]) < game.notes[mark]:
        raise Unsupported("that happens only before the last thing that you tell of: ask about one thing at a time")


def _who(entity: Entity | None) -> object:
    return entity.identity if isinstance(entity, GameObject) else entity


def _members(party: Party, game: Game) -> list[object]:
    """Its players and objects, with the tokens that have come and gone."""
    arrived = [event.result for event in Happened(Kind.MOVE, party, destination=Zone.BATTLEFIELD).events(game)]
    return [*dict.fromkeys(map(_who, (*party.involved(game), *arrived)))]


def _involves(event: Event, party: Party, game: Game) -> bool:
    return any(
        party.has(each, game)
        for each in (event.subject, event.source, event.cause.root.source if event.cause else None)
    )


def _trigger_behind(event: Event) -> Context | None:
    context: Context | None = event.detail if event.kind is Kind.TRIGGER else event.cause.root if event.cause else None
    return context if context is not None and isinstance(context.ability, Triggered) else None


def _is_upon(event: Event, upon: Happened, game: Game) -> bool:
    """Whether it comes of no trigger, or of a chain of them that such an event began."""
    if (trigger := _trigger_behind(event)) is None:
        return True
    direct = upon.events(game)
    if any(each in trigger.events or each.parent in trigger.events for each in direct):
        return True
    return any(_trigger_behind(each) and _is_upon(each, upon, game) for each in trigger.events)


def _is_due_to(event: Event, party: Party, game: Game) -> bool:
    """Through however many triggers, each set off by what the one before did."""
    if party.has(event.source, game) or (event.cause is not None and party.has(event.cause.root.source, game)):
        return True
    earlier = (*(event.cause.root.events if event.cause else ()), *filter(None, [event.parent]))
    return any(
        each is not event and (party.has(each.subject, game) or _is_due_to(each, party, game)) for each in earlier
    )


@dataclass(frozen=True)
class Triggers(Happened):
    """Triggerings of the subject's abilities whose text or keyword has `words`."""

    words: str = ""
    about: Party | None = None  # What the event that sets it off happens to.
    off: Party | None = None  # What that event happens to, or is done by.

    def notes(self, game: Game) -> tuple[Note, ...]:
        if self.off != COPIES or self.holds(game) or not Happened(Kind.COPY_SPELL).holds(game):
            return super().notes(game)
        return (note(game, "a copy of a spell isn't cast: it is put straight onto the stack", "707.10"),)

    def _fits(self, event: Event, game: Game) -> bool:
        ability: Triggered = event.detail.ability
        if self.about is not None and not any(self.about.has(each.subject, game) for each in event.detail.events):
            return False
        if self.off is not None and not any(_involves(each, self.off, game) for each in event.detail.events):
            return False
        return super()._fits(event, game) and self.words in f"{ability.text} {ability.keyword}".lower()


@dataclass(frozen=True)
class Targets(Happened):
    """The source, or an ability of it, targets the subject."""

    def notes(self, game: Game) -> tuple[Note, ...]:
        assert self.subject is not None
        source = self.source
        abilities = [e.detail for e in Happened(Kind.TRIGGER, source).events(game) if e.detail.on_stack]
        targets: list[Entity] = [*self.subject.people(game), *self.subject.permanents(game)]
        if not abilities or not targets:
            return ()
        ability, target = abilities[-1], targets[0]
        if self.holds(game):
            text = f"the source of the ability is {ability.source}, and nothing stops that targeting {target}"
            protected = isinstance(target, GameObject) and target.traits.has("protection")
            return (note(game, text, *["702.16b"] * protected, "113.7", "603.3d", about=(target,)),)
        why = prohibitions.refusal(game, Event(Kind.TARGET, target, ability.controller, ability.on_stack))
        if why is None:
            return (note(game, f"{target} isn't what {ability.source}'s ability asks for", "603.3d", "115.1"),)
        return (note(game, why.reason, *why.rules, about=(target,)),)


@dataclass(frozen=True)
class ManaMade(Happened):
    """Mana added, which must include the `types`."""

    types: tuple[str, ...] = ()

    def made(self, game: Game) -> list[str]:
        return [mana.type for event in self.events(game) for mana in event.detail]

    def value(self, game: Game) -> int:
        return sum(not self.types or each in self.types for each in self.made(game))

    def holds(self, game: Game) -> bool:
        return self.value(game) > 0 and not Counter(self.types) - Counter(self.made(game))


@dataclass(frozen=True)
class EnteredWith(Measure):
    """Counters of a kind, or of any, that the subject arrived with."""

    subject: Party
    kind: str = ""

    def value(self, game: Game) -> int:
        arrival = arrivals(self.subject, game)[-1]
        added = Happened(Kind.ADD_COUNTERS, self.subject, label=self.kind).events(game)
        return sum(event.amount for event in added if event.parent is not None and event.subject is arrival.result)


@dataclass(frozen=True)
class EnteredTapped(Claim):
    subject: Party

    def holds(self, game: Game) -> bool:
        latest = {event.result.identity: event for event in arrivals(self.subject, game) if event.result}
        if len(results := {self._was_tapped(arrival, game) for arrival in latest.values()}) > 1:
            raise Unsupported(f"that is true of only some of {self.subject.name}")
        return results.pop()

    def _was_tapped(self, arrival: Event, game: Game) -> bool:
        assert arrival.result is not None
        later = game.history[game.history.index(arrival) :]
        change = next((e for e in later if e.kind in (Kind.TAP, Kind.UNTAP) and e.subject is arrival.result), None)
        return arrival.result.tapped if change is None else change.kind is Kind.UNTAP


def arrivals(subject: Party, game: Game) -> list[Event]:
    if found := Happened(Kind.MOVE, subject, destination=Zone.BATTLEFIELD).events(game):
        return found
    raise Unsupported(f"as I read the question, {subject.name} never enters the battlefield")


@dataclass(frozen=True)
class Amounts(Claim):
    """The measure is `count`, or with `at_least` that or more."""

    measure: Measure
    count: int
    at_least: bool = False
    or_a_share: bool = False  # The number may be meant of one of several things that bring some.

    def holds(self, game: Game) -> bool:
        value = self.measure.value(game)
        if self.or_a_share and not self.at_least and value > self.count and self.count in _shares(self.measure, game):
            raise Unsupported("that is only a part of it: ask how much there is in all")
        return value >= self.count if self.at_least else value == self.count

    def notes(self, game: Game) -> tuple[Note, ...]:
        return self.measure.notes(game)


def _shares(measure: Measure, game: Game) -> list[int]:
    """What each spell, ability or attacker contributes."""
    if not isinstance(measure, Happened):
        return []
    shares: dict[int, list[Event]] = {}
    for event in measure.events(game):
        origin = event.parent or event
        shares.setdefault(id(origin.cause.root if origin.cause else origin.source), []).append(event)
    return [*map(measure.total, shares.values())]


@dataclass(frozen=True)
class Denied(Claim):
    claim: Claim

    def holds(self, game: Game) -> bool:
        return not self.claim.holds(game)

    def notes(self, game: Game) -> tuple[Note, ...]:
        return self.claim.notes(game)


@dataclass(frozen=True)
class Every(Claim):
    claims: tuple[Claim, ...]

    def holds(self, game: Game) -> bool:
        return all(claim.holds(game) for claim in self.claims)

    def notes(self, game: Game) -> tuple[Note, ...]:
        return tuple(dict.fromkeys(each for claim in self.claims for each in claim.notes(game)))


@dataclass(frozen=True)
class Alike(Every):
    """One claim about each of several things. Neither yes nor no would be right if it were true of only some."""

    def holds(self, game: Game) -> bool:
        results = {claim.holds(game) for claim in self.claims}
        if len(results) > 1:
            raise Unsupported("that is true of only some of them: ask what happens")
        return results.pop()


@dataclass(frozen=True)
class Either(Claim):
    claims: tuple[Claim, ...]

    def holds(self, game: Game) -> bool:
        return any(claim.holds(game) for claim in self.claims)


@dataclass(frozen=True)
class Fizzled(Claim):
    """The subject, or an ability of it, left the stack unresolved for want of a legal target (608.2b)."""

    subject: Party

    def holds(self, game: Game) -> bool:
        spells = [e.source for e in Happened(Kind.TARGET, source=self.subject).events(game)]
        contexts = [each.context for each in spells if isinstance(each, GameObject) and each.context]
        return any(
            len(each.illegal_targets) == sum(map(len, each.targets.values())) and not each.paid.get("bestow")
            for each in contexts
        )


@dataclass(frozen=True)
class Copies(Claim):
    subject: Party
    original: Party

    def holds(self, game: Game) -> bool:
        names = {obj.card.name for obj in self.original.objects(game)} | {str(o) for o in self.original.objects(game)}
        copies = (
            event.result for event in Happened(Kind.MOVE, self.subject, destination=Zone.BATTLEFIELD).events(game)
        )
        return any(
            copy and copy.copiable is not None and (copy.copiable.name in names or len(names) == 1) for copy in copies
        )


@dataclass(frozen=True)
class Returned(Claim):
    """It comes back from a graveyard or exile: to the battlefield, or with `anywhere` to a hand as well."""

    subject: Party
    anywhere: bool = False
    to: Party | None = None  # The player who gets it.
    lately: str = ""  # As for Happened. If it leaves again after that mark, it is that time that is meant.

    def holds(self, game: Game) -> bool:
        zones = (Zone.BATTLEFIELD, Zone.HAND) if self.anywhere else (Zone.BATTLEFIELD,)
        moves = Happened(Kind.MOVE, self.subject).events(game)
        if self.lately and Happened(Kind.MOVE, self.subject, origin=Zone.BATTLEFIELD, since=self.lately).holds(game):
            moves = Happened(Kind.MOVE, self.subject, since=self.lately).events(game)
        moves = [each for each in moves if not self.to or (each.result and self.to.has(each.result.controller, game))]
        back = [each for each in moves if each.origin in (Zone.GRAVEYARD, Zone.EXILE) and each.destination in zones]
        _check_lately(back, self.lately, game)
        return bool(back)


@dataclass(frozen=True)
class Prevented(Claim):
    """A prevention effect (615) applied, and the recipient, or anything, was dealt no damage."""

    recipient: Party | None

    def holds(self, game: Game) -> bool:
        prevented = any("prevent" in each.text and "can't be prevented" not in each.text for each in game.trace)
        if prevented == Happened(Kind.DAMAGE, self.recipient).holds(game):
            raise Unsupported("I can't tell which damage is meant")
        return prevented


@dataclass(frozen=True)
class Given(Claim):
    """What is so by the definition in `reason`, whatever is played."""

    value: bool
    reason: str
    rules: tuple[str, ...]

    def holds(self, game: Game) -> bool:
        return self.value

    def notes(self, game: Game) -> tuple[Note, ...]:
        return (note(game, self.reason, *self.rules),)
