"""Keeping a record of events that were stopped, abilities that nearly applied and instructions that were followed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from rules_core.engine.dispatch import EFFECTS, amount, holds, present, select
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Event, Game, GameObject, InForce, Outcome
from rules_core.engine.trace import Note, Weight, place_of
from rules_core.engine.triggers import timing
from rules_core.engine.triggers.near_misses import Index
from rules_core.engine.witness import failures, lookalikes
from rules_core.engine.witness.failures import Failure
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, Static, Triggered, expanded
from rules_core.model.conditions import Negated
from rules_core.model.continuous import Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.flow import If, May, OnlyIf, PickNumber
from rules_core.model.node import Amount, Condition, Effect, Filter, Modification, Node, Selector, walk
from rules_core.model.selectors import Chosen, Each, EventRole, Ref, Target, Targeted, This, TopOfLibrary
from rules_core.model.terms import ON_BATTLEFIELD, Zone

_NEAR = 2  # An event that is further than this from a pattern has nothing to do with it.
_MOST_RECORDS, _MOST_OBJECTS, _MOST_EVENTS = 400, 24, 12
Record = TypeVar("Record")


class Stopped(NamedTuple):
    """An event as it was proposed, with the steps that say what stopped or changed it."""

    event: Event
    notes: tuple[Note, ...]


class Miss(NamedTuple):
    """A triggered ability or a replacement effect that an event nearly set off."""

    source: GameObject
    node: Triggered | Replace
    event: Event
    distance: int
    notes: tuple[Note, ...]


class Followed(NamedTuple):
    """An instruction, with what was said and done meanwhile, and why its descriptions or its condition weren't met."""

    effect: Effect
    context: Context
    outcome: Outcome
    notes: tuple[Note, ...]
    events: tuple[Event, ...]
    passed_over: dict[GameObject, Failure]
    branch: tuple[bool, Failure] | None  # Whether its condition held, and why it wasn't otherwise.
    lost: tuple[GameObject, ...]  # What it refers to and can no longer find.
    zero: str  # What makes its number 0, if it is.
    done: int  # How long the history was as it began.
    at: Note  # Without words: only when it was.


class Offer(NamedTuple):
    """A replacement effect that applied, with the objects that couldn't be picked for it."""

    how: Modification
    source: GameObject
    passed_over: dict[GameObject, Failure]
    at: Note


class Witness:
    """Its records are among the game's notes, so that undoing a hypothetical undoes them too."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def records(self, kind: type[Record]) -> list[Record]:
        return [each for each in self.game.notes.get(Witness, ()) if isinstance(each, kind)]

    def forget(self) -> None:
        self.game.notes.pop(Witness, None)

    def _keep(self, record: Stopped | Miss | Followed | Offer) -> None:
        if len(kept := self.game.notes.get(Witness, ())) < _MOST_RECORDS and not self.game.setting_up:
            self.game.notes[Witness] = (*kept, record)

    def _note(self, text: str, *rules: str, about: tuple[object, ...] = ()) -> Note:
        return Note(text, rules, about, Weight.KEY, self.game.turn, self.game.step, len(self.game.trace))

    def objects(self) -> list[GameObject]:
        """The objects that the question may speak of."""
        game = self.game
        held = (card for player in game.players for card in (*player.graveyard, *player.hand))
        hidden = {id(card.card): card for player in game.players for card in player.library}  # One of each.
        every = (*game.battlefield, *game.stack, *game.exile, *game.command, *held, *game.phased_out, *hidden.values())
        known = [each for each in every if not each.card.unknown and each.ability is None]
        return sorted(known, key=lambda each: each.is_token)[:_MOST_OBJECTS]

    def stopped(self, event: Event, since: int) -> None:
        self._keep(Stopped(event, tuple(self.game.trace[since:])))

    def follow(self, effect: Effect, context: Context) -> Outcome:
        """Carry out the instruction."""
        game, at = self.game, self._note("")
        said, done, branch = len(game.trace), len(game.history), None
        passed_over = self._passed_over(effect, context)
        lost: tuple[GameObject, ...] = ()
        zero = ""
        with suppress(Unsupported):
            if isinstance(effect, If | OnlyIf) and _is_plain(effect.condition):
                held = holds(effect.condition, context)
                branch = held, failures.of_condition(Negated(effect.condition) if held else effect.condition, context)
            lost, zero = _lost(effect, context), _zero(effect, context)
        outcome = EFFECTS[type(effect)](effect, context)
        notes, events = tuple(game.trace[said:]), tuple(game.history[done:])
        self._keep(Followed(effect, context, outcome, notes, events, passed_over, branch, lost, zero, done, at))
        return outcome

    def _passed_over(self, node: Node, context: Context) -> dict[GameObject, Failure]:
        """The objects that fit none of its descriptions, each with how it comes nearest to one."""
        found = {}
        for obj in self.objects() if (tests := _descriptions(node)) else ():
            with suppress(Unsupported):
                failed = [failure for test in tests if (failure := failures.of_filter(test, obj, context))]
                if len(failed) == len(tests):
                    found[obj] = min(failed, key=lambda failure: failure.distance)
        return found

    def offering(self, how: Modification, context: Context) -> None:
        """A replacement effect is about to apply, and may have its controller pick something."""
        self._keep(Offer(how, context.source, self._passed_over(how, context), self._note("")))

    def unreplaced(self, event: Event) -> None:
        """The event is about to happen as it is. Record the replacement effects that nearly applied."""
        resolved = [(force.node, force.context) for force in self.game.effects if type(force.node) is Replace]
        holders = [*self.objects(), *([event.result] if event.result else ())]
        statics = [
            (ability.effect, Context(self.game, obj, obj.controller, ability))
            for obj in holders
            if not (obj is event.subject and event.destination is Zone.BATTLEFIELD)
            for ability in ever_had(obj)
            if type(ability) is Static and type(ability.effect) is Replace
        ]
        for node, context in (*statics, *resolved):
            if lookalikes.is_near(node.pattern.kind, event.kind):
                with suppress(Unsupported):
                    failure = lookalikes.of_event(node.pattern, event, context) or _inactive(context, event)
                    self._missed(node, event, context, failure, "doesn't apply", "614.1")

    def untriggered(self, events: Sequence[Event], before: Index, since: int) -> None:
        """Record what the events nearly triggered. The trace from `since` tells of what they did trigger."""
        game, events = self.game, events[:_MOST_EVENTS]
        left = [e.subject for e in events if e.kind is Kind.MOVE and e.origin and isinstance(e.subject, GameObject)]
        arrived = [e.result for e in events if e.kind is Kind.MOVE and e.origin]
        delayed = [(force.node, force.context) for force in game.effects if type(force.node) is Triggered]
        own = [
            (ability, Context(game, obj, obj.controller, ability))
            for obj in (*left, *self.objects())
            for ability in ever_had(obj)
            if type(ability) is Triggered
        ]
        for ability, context in (*own, *delayed):
            for pattern in ability.events:
                back = timing.looks_back(pattern)
                if context.ability is ability and context.source in (arrived if back else left):
                    continue
                forces = (before if back else game.forces).get((Triggered, pattern.kind), ())
                for event in events:
                    if lookalikes.is_near(pattern.kind, event.kind):
                        with suppress(Unsupported):
                            self._check_trigger(ability, pattern, event, context, forces, since)

    def _check_trigger(
        self,
        ability: Triggered,
        pattern: EventPattern,
        event: Event,
        context: Context,
        forces: Sequence[InForce],
        since: int,
    ) -> None:
        source, failure = context.source, lookalikes.of_event(pattern, event, context)
        said = [each for each in self.game.trace[since:] if each.about[:1] == (source,) and each.weight is Weight.KEY]
        if failure is not None and failure.distance <= _NEAR and any("700.4" in each.rules for each in said):
            self._keep(Miss(source, ability, event, failure.distance, tuple(said)))
            return
        if failure is None and any(force.node == ability and force.context.source is source for force in forces):
            if pattern.at_least > 1 or pattern.least_amount:
                failure = Failure(f"it takes at least {max(pattern.at_least, pattern.least_amount)}")
            if said or failure is None:
                self._keep(Miss(source, ability, event, 0, tuple(said)))
                return
        rules = timing.rules_for(pattern, event, source.gone) if pattern.kind is event.kind else ()
        if failure is None:
            moment = "603.10a" if timing.looks_back(pattern) else "603.10"
            absent = absence(context)
            failure = absent and absent._replace(rules=(moment, *absent.rules))
        self._missed(ability, event, context, failure, "doesn't trigger", *rules, "603.2")

    def _missed(
        self, node: Triggered | Replace, event: Event, context: Context, failure: Failure | None, verb: str, *rules: str
    ) -> None:
        if failure is not None and failure.distance <= _NEAR:
            source, ability = context.source, context.ability
            text = f"{_called(source, node, ability)} {verb}: {failure.text}"
            cited = (*failure.rules, *filter(None, [ability and ability.rule]), *rules)
            note = self._note(text, *dict.fromkeys(cited), about=(source, event.subject))
            self._keep(Miss(source, node, event, failure.distance, (note,)))


def _called(source: GameObject, node: Node, ability: Ability | None) -> str:
    """The ability, by its keyword or by the words that say when it triggers."""
    name = source.card.name if source.face_down else source
    if ability is not None and ability.keyword:
        return f"{name}'s {ability.keyword}"
    if node is ability and (opening := re.search(r"\b(When|At ).*", ability.text)):
        when = re.split(r", (?!\w+, or|or )", opening[0].replace(str(source), "~"))[0].replace("~", str(source))
        return f"{name}'s “{when[0].lower()}{when[1:]}”"
    return f"{name}'s {'ability' if node is ability else 'effect'}"


def ever_had(obj: GameObject) -> Iterator[Ability]:
    """Its abilities, with those that it has lost or that are hidden while it is face down."""
    own = obj.card.default if obj.face_down else obj.copiable or obj.printed
    yield from expanded(obj.traits.abilities)
    if own.abilities is not obj.traits.abilities:
        yield from expanded(tuple(each for each in own.abilities if each not in obj.traits.abilities))


def absence(context: Context) -> Failure | None:
    """Why the source doesn't have the ability, or has it to no effect, if that is so."""
    source, ability = context.source, context.ability
    if ability is None:
        return None
    if source.phased_out:
        return Failure("it is phased out", ("702.26b",), 0)
    if source.zone not in ability.zones:
        works = "on the battlefield" if ability.zones == ON_BATTLEFIELD else f"in the {ability.zones[0]}"
        return Failure(f"at that moment it is {place_of(source)}, and the ability works only {works}", ("113.6",), 0)
    if ability not in expanded(source.traits.abilities):
        if source.face_down:
            return Failure("it is face down, so it has no abilities", ("708.2a",), 0)
        return Failure(f"{place_of(source)}, it has lost that ability", ("613.1f",), 0)
    return None


def _inactive(context: Context, event: Event) -> Failure | None:
    """Why a static ability whose pattern the event matches does nothing."""
    ability, entering = context.ability, context.source is event.result
    if absent := absence(context):
        return absent._replace(rules=("614.12" if entering else "614.4", *absent.rules))
    if isinstance(ability, Static) and ability.condition is not None and not holds(ability.condition, context):
        return failures.of_condition(ability.condition, context)
    return None


@by_identity
def _descriptions(effect: Node) -> list[Filter]:
    """The filters by which the instruction itself picks what it acts on."""
    if isinstance(effect, May):  # It may never be reached, for want of anything that fits.
        return [
            test
            for part in walk(effect.effect, skip=Ability)
            if isinstance(part, Effect)
            for test in _descriptions(part)
        ]
    parts = walk(effect, skip=(Effect, Ability, Amount, Condition, Filter))
    return [part.filter for part in parts if isinstance(part, Each | Chosen | Target) and _is_plain(part.filter)]


def _lost(effect: Effect, context: Context) -> tuple[GameObject, ...]:
    parts = walk(effect, skip=(Ability, Amount, Condition, Filter, *[Effect] * (not isinstance(effect, May))))
    missing = (
        each for each in parts if isinstance(each, This | Ref | EventRole | Targeted) and not present(each, context)
    )
    known = (each for part in missing for each in select(part, context))
    return tuple(each for each in known if isinstance(each, GameObject) and each.gone)


def _zero(effect: Effect, context: Context) -> str:
    number = next(
        (part for part in walk(effect, skip=(Effect, Ability, Selector, Condition)) if isinstance(part, Amount)), None
    )
    return failures.measured(number, context) if number and _is_plain(number) and amount(number, context) <= 0 else ""


def _is_plain(part: Node) -> bool:
    """Whether it can be worked out without anyone choosing, or a library's order being settled."""
    return not any(isinstance(each, Chosen | PickNumber | TopOfLibrary) for each in walk(part))
