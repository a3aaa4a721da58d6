"""Keeping a record of events that were stopped, abilities that nearly applied and instructions that were followed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product, takewhile
from typing import TypeVar

from rules_core.engine import layers
from rules_core.engine.dispatch import EFFECTS
from rules_core.engine.patterns import has_shape
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, InForce, Outcome, Player
from rules_core.engine.trace import Note, Weight, listed, with_article
from rules_core.engine.triggers import timing
from rules_core.engine.triggers.near_misses import Index
from rules_core.engine.witness import abilities, failures, grounds, instructions, lookalikes, obstacles, phrases
from rules_core.engine.witness.records import UNRELATED, Aimless, Failure, Followed, Miss, Offer, Stopped, Told
from rules_core.errors import Unsupported
from rules_core.model.abilities import Static, Triggered
from rules_core.model.casting import AlternativeCost
from rules_core.model.changes import Boost, SetStats
from rules_core.model.conditions import Compare, Negated
from rules_core.model.continuous import AboutEvents, Forbid, Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.node import Condition, Effect, Filter, Modification, Node, walk
from rules_core.model.terms import Zone
from rules_core.model.triggers import TriggersAgain

_NEAR = 2  # An event that is further than this from a pattern has nothing to do with it.
_MOST_RECORDS, _MOST_OBJECTS, _MOST_EVENTS = 400, 24, 12
Record = TypeVar("Record")


def _after_a_colon(clause: Callable[[], str]) -> str:
    with suppress(Unsupported):
        if words := clause():
            return f": {words}"
    return ""


class Witness:
    """Its records are among the game's notes, so that undoing a hypothetical undoes them too."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # These outlast a hypothetical, which is where "can I…?" is tried.
        self.allowed: dict[object, Miss] = {}
        self.allowing: dict[object, tuple[Event, list[Note]]] = {}
        self.places: dict[Event, int] = {}  # How long the trace was as each event was about to happen.
        self.depth = 0  # How many instructions are being followed.

    def records(self, kind: type[Record]) -> list[Record]:
        return [each for each in self.game.notes.get(Witness, ()) if isinstance(each, kind)]

    def forget(self) -> None:
        self.game.notes.pop(Witness, None)
        self.allowed.clear()
        self.allowing.clear()

    def _keep(self, record: Aimless | Stopped | Miss | Followed | Offer | Told | None) -> None:
        if record and len(kept := self.game.notes.get(Witness, ())) < _MOST_RECORDS and not self.game.setting_up:
            self.game.notes[Witness] = (*kept, record)

    def _note(self, text: str, *rules: str, about: tuple[object, ...] = ()) -> Note:
        return Note(text, rules, about, Weight.KEY, self.game.turn, self.game.step, len(self.game.trace))

    def objects(self, *, in_libraries: bool = False) -> list[GameObject]:
        """The objects that the question may speak of. Of a library's cards, one of each."""
        game = self.game
        every = [*game.battlefield, *game.stack, *game.exile, *game.command, *game.phased_out]
        for player in game.players:
            every += player.graveyard + player.hand
            every += {id(card.card): card for card in player.library}.values() if in_libraries else ()
        known = [each for each in every if not each.card.unknown and each.ability is None]
        return known if len(known) <= _MOST_OBJECTS else sorted(known, key=lambda each: each.is_token)[:_MOST_OBJECTS]

    def why_false(self, condition: Condition, context: Context) -> str:
        """A clause to add to the step that says that it is, or nothing."""
        with suppress(Unsupported):
            why = failures.of_condition(condition, context).text
            return f", as {why}" * (failures.UNMET not in why and phrases.UNNAMED not in why)
        return ""

    def why_true(self, condition: Condition, context: Context) -> str:
        why = self.why_false(Negated(condition), context)
        return why * failures.is_worded(why)

    def why_unfit(self, test: Filter, entity: Entity, context: Context) -> str:
        """A clause about "it", or nothing."""
        with suppress(Unsupported):
            failure = failures.of_filter(test, entity, context) if isinstance(entity, GameObject) else None
            if failure and isinstance(entity, GameObject) and failures.is_worded(failure.text):
                return failure.about(entity)
        return ""

    def how_much(self, part: Node, context: Context) -> str:
        """A clause that says how its first number is worked out, or nothing."""
        with suppress(Unsupported):
            if (number := instructions.number(part, context)) and failures.is_worded(number[1]):
                return number[1]
        return ""

    def why_not_playable(self, player: Player, card: GameObject) -> str:
        return _after_a_colon(lambda: obstacles.to_playing(self.game, player, card))

    def why_not_usable(self, cost: AlternativeCost, context: Context) -> str:
        return _after_a_colon(lambda: obstacles.to_using(cost, context))

    def why_unpaid(self, cost: Effect, context: Context) -> str:
        return _after_a_colon(lambda: obstacles.to_paying(cost, context))

    def why_unattached(self, attached: GameObject, host: Entity) -> str:
        with suppress(Unsupported):
            if why := obstacles.to_attaching(self.game, attached, host):
                return f" ({why})"
        return ""

    def wanting(self, test: Filter) -> str:
        return f" (it needs {with_article(words)})" if (words := phrases.nouns(test, 1)) else ""

    def shield_from(self, pattern: EventPattern) -> str:
        return phrases.shield_from(pattern)

    def given_by(self, holder: GameObject, keyword: str) -> str:
        """Words that name what gives a permanent a keyword that it isn't printed with, or nothing."""
        given = holder.zone is Zone.BATTLEFIELD and not (holder.copiable or holder.printed).has(keyword)
        gifts = (
            (each for each in layers.explain(self.game, holder) if keyword in each.text.partition(" gives ")[2])
            if given
            else ()
        )
        return next((f", thanks to {each.about[-1]}" for each in gifts if each.about[-1] is not holder), "")

    def sized_by(self, creature: GameObject) -> str:
        """Words that name the static abilities that change its size, and what its own goes by, or nothing."""
        notes = layers.explain(self.game, creature) if creature.traits is not creature.printed else ()
        sources = (note.about[-1] for note in notes if note.text.startswith("in layer 7"))
        others = dict.fromkeys(str(each) for each in sources if each is not creature and each in self.game.battlefield)
        statics = (each for each in creature.traits.abilities if isinstance(each, Static))
        own = (part for each in statics for part in walk(each) if isinstance(part, SetStats | Boost))
        how = [
            self.how_much(part, Context(self.game, creature, creature.controller, candidate=creature)) for part in own
        ]
        clauses = [*[f"counting {listed(others)}"] * bool(others), *[*filter(None, how)][:1]]
        return f" ({'; '.join(clauses)})" if clauses else ""

    def stopped(self, proposed: Event, since: int, event: Event, instead: list[Event]) -> None:
        self._keep(Stopped(proposed, tuple(self.game.trace[since:]), event, instead))

    def committed(self, event: Event, since: int) -> None:
        if notes := self.game.trace[since:]:
            self._keep(Told(event, tuple(notes)))

    def follow(self, effect: Effect, context: Context) -> Outcome:
        """Carry out the instruction."""
        game, at, paying = self.game, self._note(""), context.paying
        said, done, passed_over = (
            len(game.trace),
            len(game.history),
            self._passed_over(instructions.descriptions(effect), context),
        )
        lost: tuple[GameObject, ...] = ()
        branch = number = None
        with suppress(Unsupported):
            branch, lost = instructions.branch(effect, context), instructions.lost(effect, context)
            number = instructions.number(effect, context)
        self.depth += 1
        try:
            outcome = EFFECTS[type(effect)](effect, context)
        finally:
            self.depth -= 1
        notes, events = tuple(game.trace[said:]), tuple(game.history[done:])
        for event in events[:1] if paying else ():
            self._keep_payment(event, instructions.descriptions(effect), context)
        self._keep(
            Followed(effect, context, outcome, notes, events, passed_over, branch, lost, number, paying, done, at)
        )
        return outcome

    def _passed_over(self, tests: Sequence[Filter], context: Context) -> dict[GameObject, Failure]:
        """The objects that fit none of the descriptions, each with how it comes nearest to one."""
        found = {}
        for obj in self.objects(in_libraries=True) if tests else ():
            with suppress(Unsupported):
                failed = [failure for test in tests if (failure := failures.of_filter(test, obj, context))]
                if len(failed) == len(tests):
                    found[obj] = min(failed, key=lambda failure: failure.distance)
        return found

    def offering(self, how: Modification, context: Context) -> None:
        """A replacement effect is about to apply, and may have its controller pick something."""
        passed_over = self._passed_over(instructions.descriptions(how), context)
        static = context.ability if isinstance(context.ability, Static) else None
        own = static.effect.pattern.condition if static and isinstance(static.effect, Replace) else None
        condition = (static and static.condition) or (
            own if isinstance(own.part if isinstance(own, Negated) else own, Compare) else None
        )
        why = self.why_true(condition, context) if condition is not None else ""
        met = f"the condition of {context.source}'s ability is met{why}" * bool(why)
        self._keep(Offer(how, context.source, passed_over, self._note(met, "614.1", about=(context.source,))))

    def unreplaced(self, event: Event) -> None:
        """The event is about to happen as it is. Record the replacement effects that nearly applied."""
        game, entering = self.game, has_shape(lookalikes.ENTERING, event)
        if game.setting_up:
            return
        self.keep_grounds(event)
        unused: list[tuple[AboutEvents, Context]] = [
            (f.node, f.context) for f in game.effects if type(f.node) is Replace and f.key not in event.applied
        ]
        for obj in (*self.objects(), *filter(None, [event.result])):
            for ability in abilities.near(obj, event.kind) if not (entering and obj is event.subject) else ():
                node = ability.effect if isinstance(ability, Static) else ability
                holder = event.subject if obj is event.result and isinstance(event.subject, GameObject) else obj
                if isinstance(node, AboutEvents) and event.applied.isdisjoint(
                    (e.id, id(ability), 0) for e in (obj, holder)
                ):
                    unused.append((node, Context(game, obj, obj.controller, ability)))
        for force in game.forces.get((Forbid, Kind.CAST), ()) if event.kind is not Kind.CAST else ():
            self.allow(event, force, "601.2")
        for node, context in unused:
            with suppress(Unsupported):
                failure = lookalikes.of_event(node.pattern, event, context) or abilities.inactive(context, event)
                rules = (*["614.12"] * entering, "614.1") if type(node) is Replace else ("601.2f",)
                self._keep(self._miss(node, event, context, failure, *rules))

    def keep_grounds(self, event: Event) -> None:
        """Record what allows the event, if it is part of a player's action."""
        self.places[event] = len(self.game.trace)
        with suppress(Unsupported):
            if found := grounds.of(event, self.game):
                about = (grounds.doer(event), event.subject)
                notes = [self._note(text, *rules, about=about)._replace(weight=weight) for text, rules, weight in found]
                self.allowing[event.kind, *map(str, about)] = (event, notes)

    def _keep_payment(self, event: Event, tests: Sequence[Filter], context: Context) -> None:
        with suppress(Unsupported):
            for text, rules, weight in grounds.of_payment(event, tests, context):
                note = self._note(text, *rules, about=(context.source, event.subject))
                self.allowing["payment", str(event.subject)] = (event, [note._replace(weight=weight)])

    def untriggered(self, events: Sequence[Event], before: Index, since: int) -> None:
        """Record what the events nearly triggered. The trace from `since` tells of what they did trigger."""
        game = self.game
        self._keep_triggers(since)
        moves = [event for event in events if event.kind is Kind.MOVE and event.origin]
        left = [event.subject for event in moves if isinstance(event.subject, GameObject)]
        arrived, holders = [event.result for event in moves], (*left, *self.objects())
        delayed = [(force.node, force.context) for force in game.effects if type(force.node) is Triggered]
        for event in events[:_MOST_EVENTS]:
            own = [
                (ability, Context(game, obj, obj.controller, ability))
                for obj in holders
                for ability in abilities.near(obj, event.kind)
                if isinstance(ability, Triggered)
            ]
            for ability, context in (*own, *delayed):
                for pattern in (each for each in ability.events if lookalikes.is_near(each.kind, event.kind)):
                    back = timing.looks_back(pattern)
                    unseen = pattern.kind is event.kind and context.source in (arrived if back else left)
                    if context.ability is not ability or not unseen:
                        forces = (before if back else game.forces).get((Triggered, pattern.kind), ())
                        with suppress(Unsupported):
                            self._check_trigger(ability, pattern, event, context, forces, since)

    def _keep_triggers(self, since: int) -> None:
        for trigger in takewhile(lambda event: event.kind is Kind.TRIGGER, reversed(self.game.history)):
            words = f"{trigger.detail.ability.keyword or 'ability'} trigger"
            notes = (each for each in self.game.trace[since:] if words in each.text or "603.2d" in each.rules)
            own = [each for each in notes if trigger.subject in each.about[: 2 if "603.2d" in each.rules else 1]]
            self._keep(Told(trigger, (*own, *self._why_true(trigger.detail), *self._how_it_fits(trigger.detail))))
            context, effect = trigger.detail, trigger.detail.ability.effect
            passed_over = self._passed_over(instructions.targets(effect), context)
            if passed_over and all(each in passed_over for each in self.objects()):
                self._keep(Aimless(effect, context.source, passed_over, self._note("")))

    def _why_true(self, trigger: Context) -> list[Note]:
        """What meets a triggered ability's "if"."""
        ability = trigger.ability
        with suppress(Unsupported):
            if isinstance(ability, Triggered) and ability.condition is not None and not ability.keyword:
                why = failures.of_condition(Negated(ability.condition), trigger).text
                text = f"the “if” of {trigger.source}'s ability is true, as {why}"
                return [self._note(text, "603.4", about=(trigger.source,))] * failures.is_worded(why)
        return []

    def _how_it_fits(self, trigger: Context) -> list[Note]:
        """Where the object that sets it off passes by a number, or only as effects have made it."""
        ability = trigger.ability
        assert isinstance(ability, Triggered)
        for event, pattern in product(trigger.events[:1], ability.events if not ability.keyword else ()):
            obj, test = lookalikes.roles(pattern, event)[0] if pattern.kind is event.kind else None, pattern.subject
            with suppress(Unsupported):
                if isinstance(obj, GameObject) and test and grounds.fits_narrowly(test, obj, trigger):
                    why = failures.fitting(test, obj, trigger)
                    text = f"{obj} fits that as it is at that moment: {why}"
                    return [self._note(text, "603.2", "603.10", about=(trigger.source, obj))] * bool(why)
        return []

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
        said = [each for each in self.game.trace[since:] if each.about[:1] == (source,)]
        if (
            failure is not None
            and failure.distance <= _NEAR
            and (told := [each for each in said if "700.4" in each.rules])
        ):
            self._keep(Miss(source, ability, event, failure.distance, tuple(told)))
            return
        if failure is None and any(force.node == ability and force.context.source is source for force in forces):
            if pattern.at_least > 1 or pattern.least_amount:
                failure = Failure(f"it takes at least {max(pattern.at_least, pattern.least_amount)}")
            if said or failure is None:
                fired = any(
                    e.kind is Kind.TRIGGER and e.detail.ability == ability and event in e.detail.events
                    for e in self.game.history
                )
                self._keep(None if fired else Miss(source, ability, event, 0, tuple(said)))
                return
        rules = timing.rules_for(pattern, event, source.gone) if pattern.kind is event.kind else ()
        if failure is None:
            moment = "603.10a" if timing.looks_back(pattern) else "603.10"
            absent = abilities.absence(context)
            failure = absent and absent._replace(rules=(moment, *absent.rules))
        self._keep(self._miss(ability, event, context, failure, *rules, "603.2"))

    def allow(self, event: Event, force: InForce, rule: str) -> None:
        """A prohibition doesn't cover the event."""
        key = (force.key, event.subject, event.source)
        if key not in self.allowed and len(self.allowed) < _MOST_RECORDS and not self.game.setting_up:
            with suppress(Unsupported):
                failure = lookalikes.of_event(force.node.pattern, event, force.context)
                if miss := self._miss(force.node, event, force.context, failure, rule):
                    self.allowed[key] = miss

    def overlook(self, effect: InForce, triggered: GameObject, event: Event) -> None:
        """An effect about triggered abilities doesn't concern this one."""
        node, context = effect.node, effect.context
        with suppress(Unsupported):
            ways = [lookalikes.of_event(cause, event, context) for cause in node.causes]
            nearest = min(filter(None, ways), key=lambda each: each.distance) if ways and all(ways) else None
            if nearest and nearest.distance >= UNRELATED and (what := timing.happening(event)):
                nearest = Failure(f"that ability triggers as {what}, which isn't what it asks for")
            failure = failures.together([*filter(None, (nearest, failures.of_filter(node.source, triggered, context)))])
            self._keep(self._miss(node, event, context, failure, "603.2d" if type(node) is TriggersAgain else "603.2"))

    def _miss(self, node: Node, event: Event, context: Context, failure: Failure | None, *rules: str) -> Miss | None:
        if failure is None or failure.distance > _NEAR:
            return None
        source, ability = context.source, context.ability
        why = failure.about(source) if event.subject is source else failure.text
        verb = "trigger" if isinstance(node, Triggered) else "apply"
        text = f"{abilities.called(source, node, ability)} doesn't {verb}: {why}"
        own = ability.rule if ability else ""
        cited = dict.fromkeys(filter(None, (*failure.rules, own, *rules)))
        note = self._note(text, *cited, about=(source, event.subject))
        return Miss(source, node, event, failure.distance, (note,), own)
