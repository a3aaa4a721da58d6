"""One pass through the layers: timestamps (613.7), dependency (613.8) and effects that span layers (613.6)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rules_core.engine.dispatch import amount, holds, matches, select
from rules_core.engine.layers.changes import CHANGES, Copied, duplicate
from rules_core.engine.layers.granting import as_granted
from rules_core.engine.layers.plans import Layer, Plan, modifiers, plan_of, plan_of_granted
from rules_core.engine.state import Context, Game, GameObject, InForce, Player
from rules_core.model.abilities import Static
from rules_core.model.cards import Characteristics
from rules_core.model.changes import KEYWORD_COUNTERS, Boost, Grant, LoseKeywords, SetController
from rules_core.model.continuous import Modify
from rules_core.model.node import Amount, Change, Selector, children
from rules_core.model.selectors import THIS, Both, Each, This
from rules_core.model.terms import Zone

_STAT_COUNTER = re.compile(r"([+-]\d+)/([+-]\d+)")


@dataclass(slots=True, eq=False)
class Applying:
    """A continuous effect on its way through the layers."""

    plan: Plan
    context: Context
    timestamp: int
    static: Static | None = None
    affected: list[GameObject] | None = None  # Fixed once it has begun to apply (613.6).
    counter: str = ""  # The kind of counter that it stands for, if any.

    def exists(self) -> bool:
        """Whether its source still has the ability."""
        return any(each is self.static for each in modifiers(self.context.source.traits.abilities))

    def current_context(self) -> Context:
        """ "You" in a static ability is whoever controls its source so far (109.5)."""
        if self.static is not None:
            self.context.controller = self.context.source.controller
        return self.context


class Applied(NamedTuple):
    """One effect's turn in one layer, kept only for an explanation."""

    layer: Layer
    effect: Applying
    results: dict[GameObject, tuple[Characteristics, Player]]
    waited_for: list[Applying]


class Derivation:
    """Derives every object, or only one that is about to enter, which then changes nothing else (614.12)."""

    def __init__(self, game: Game, entering: GameObject | None = None, log: list[Applied] | None = None) -> None:
        self.game = game
        self.entering = entering
        self.log = log
        self.effects: list[Applying] = []
        self.touched: dict[GameObject, None] = {}

    def run(self, objects: Sequence[GameObject], effects: list[Applying]) -> None:
        self.effects = effects
        self.game.budget.effort.spend(len(objects) + len(effects))
        for obj in objects:
            obj.traits, obj.controller, obj.copiable = obj.printed, obj.base_controller, None
        self._layer_one(objects)
        for obj in objects:
            if obj.traits.abilities and (statics := modifiers(obj.traits.abilities)):
                self._add_statics(obj, statics, obj.timestamp)
            if obj.counters:
                effects += _counter_effects(self.game, obj)
        if not effects:
            return
        self.game.budget.spend(len(effects) * len(objects) // 256)
        layer = Layer.COPY
        while later := [each for effect in effects for each in effect.plan.by_layer if each > layer]:
            layer = min(later)
            self._layer(layer)

    def _layer_one(self, objects: Sequence[GameObject]) -> None:
        other_halves: dict[GameObject, Characteristics | None] = {}
        for effect in self.effects:
            for change in effect.plan.by_layer.get(Layer.COPY, ()):
                assert isinstance(change, Copied)
                for obj in effect.affected or ():
                    obj.traits = obj.copiable = change.values
                    other_halves[obj] = change.flipped
                    self.touched[obj] = None
                self._record(Layer.COPY, effect, [])
        for obj in objects:
            if obj.face_down:  # What it is face down is its `printed`, and overrides any copy effect (613.2b).
                obj.traits, obj.copiable = obj.printed, None
            elif obj.flipped and obj not in other_halves:
                obj.copiable = obj.card.faces[0]
            elif obj.flipped and (half := other_halves[obj]):
                obj.traits = replace(half, mana_cost=obj.traits.mana_cost, colors=obj.traits.colors)  # 710.1c

    def _add_statics(self, obj: GameObject, statics: Iterable[Static], timestamp: int, granted: bool = False) -> None:
        plan = plan_of_granted if granted else plan_of
        self.effects += [
            Applying(plan(static), Context(self.game, obj, obj.controller, static), timestamp, static)
            for static in statics
            if obj.zone in static.zones
        ]

    def _layer(self, layer: Layer) -> None:
        pending: list[Applying] = []
        waited: dict[Applying, list[Applying]] = {}
        seen = 0
        while True:
            if seen < len(self.effects):  # An ability granted in layer 6 can have an effect in that same layer.
                pending += [effect for effect in self.effects[seen:] if layer in effect.plan.by_layer]
                pending.sort(key=lambda effect: (not effect.plan.defines, effect.timestamp))
                seen = len(self.effects)
            if not pending:
                break
            effect = self._next(layer, pending, waited)
            pending.remove(effect)
            if (objects := self._reach(effect)) is not None:
                effect.affected = objects
                self._apply(layer, effect, objects)
                if layer is Layer.ABILITY:
                    self._add_granted(effect, objects)
            self._record(layer, effect, waited.get(effect, []))
        if layer is Layer.ABILITY:
            self._deny_abilities()
        elif layer is Layer.TEXT:
            self._reread()

    def _record(self, layer: Layer, effect: Applying, waited_for: list[Applying]) -> None:
        if self.log is not None:
            results = {obj: (obj.traits, obj.controller) for obj in effect.affected or ()}
            self.log.append(Applied(layer, effect, results, waited_for))

    def _add_granted(self, effect: Applying, objects: list[GameObject]) -> None:
        for change in effect.plan.by_layer[Layer.ABILITY]:
            if type(change) is Grant and (statics := modifiers(as_granted(change.abilities, effect.context.source))):
                for obj in objects:
                    self._add_statics(obj, statics, max(obj.timestamp, effect.timestamp), granted=True)  # 613.7a

    def _reread(self) -> None:
        """A static ability whose text has changed takes the place of the one that was there."""
        for obj in dict.fromkeys(o for e in self.effects if Layer.TEXT in e.plan.by_layer for o in e.affected or ()):
            known = [effect.static for effect in self.effects if effect.context.source is obj]
            fresh = [each for each in modifiers(obj.traits.abilities) if not any(each is other for other in known)]
            self._add_statics(obj, fresh, obj.timestamp)

    def _deny_abilities(self) -> None:
        """ "Can't have" wins whatever the timestamps (113.11)."""
        for effect in self.effects:
            for change in effect.plan.by_layer.get(Layer.ABILITY, ()):
                if type(change) is LoseKeywords and change.for_good:
                    for obj in effect.affected or ():
                        obj.traits = duplicate(obj.traits)
                        CHANGES[LoseKeywords](change, obj.traits, effect.context)

    def _reach(self, effect: Applying) -> list[GameObject] | None:
        """What the effect would apply to now. None if its ability is gone or its condition is false."""
        if effect.affected is not None:
            return effect.affected
        static, context = effect.static, effect.current_context()
        assert static is not None
        assert isinstance(static.effect, Modify)
        if not effect.exists() or not holds(static.condition, context):
            return None
        if self.entering is not None:
            return [self.entering] if _would_select(static.effect.affected, self.entering, context) else []
        found = select(static.effect.affected, context)
        return [obj for obj in found if isinstance(obj, GameObject) and not obj.gone and not obj.phased_out]

    def _apply(self, layer: Layer, effect: Applying, objects: list[GameObject]) -> None:
        context, changes = effect.current_context(), effect.plan.by_layer[layer]
        self.game.budget.effort.spend(3 * (1 + len(objects)))
        results = []
        for obj in objects:  # Every value is worked out before any object changes.
            context.candidate = obj
            traits, controller = obj.traits, obj.controller
            if layer is Layer.CONTROL:
                controller = _new_controller(changes[-1], context) or controller
            else:
                traits = duplicate(traits)
                for change in changes:
                    CHANGES[type(change)](change, traits, context)
            results.append((obj, traits, controller))
            self.touched[obj] = None
        context.candidate = None
        for obj, traits, controller in results:
            obj.traits, obj.controller = traits, controller

    def _next(self, layer: Layer, pending: list[Applying], waited: dict[Applying, list[Applying]]) -> Applying:
        """The earliest effect that depends on no other, ignoring dependencies that form a loop (613.8b)."""
        if len(pending) == 1:
            return pending[0]
        known: dict[Applying, list[Applying]] = {}

        def needs(effect: Applying) -> list[Applying]:
            if effect not in known:
                known[effect] = self._dependencies(layer, effect, pending)
            return known[effect]

        def reachable(start: Applying) -> list[Applying]:
            found = list(needs(start))
            for each in found:
                found += [other for other in needs(each) if other not in found]
            return found

        for effect in pending:
            awaited = [other for other in reachable(effect) if effect not in reachable(other)]
            if not awaited:
                return effect
            waited.setdefault(effect, awaited)
        raise AssertionError("some effect is always free, or in a loop that depends on nothing outside it")

    def _dependencies(self, layer: Layer, effect: Applying, pending: list[Applying]) -> list[Applying]:
        """The effects whose trial application changes what this one does (613.8a)."""
        if effect.static is None:
            return []
        self.game.budget.effort.spend(len(pending) // 4)
        reads = layer in effect.plan.reads
        suspects = [
            other
            for other in pending
            if (reads or layer in other.plan.removes_abilities)
            and other is not effect
            and other.plan.defines == effect.plan.defines
        ]
        if not suspects:
            return []
        found, before = [], self._outlook(layer, effect)
        for other in suspects:
            if not (objects := self._reach(other)):
                continue
            self.game.budget.spend(len(objects) // 16)
            saved = [(obj, obj.traits, obj.controller) for obj in objects]
            self._apply(layer, other, objects)
            if self._outlook(layer, effect) != before:
                found.append(other)
            for obj, traits, controller in saved:
                obj.traits, obj.controller = traits, controller
        return found

    def _outlook(self, layer: Layer, effect: Applying) -> object:
        """Whether the effect exists, what it applies to, and what it does to those things."""
        objects, context = self._reach(effect), effect.current_context()
        if not objects:
            return None
        parts = [part for change in effect.plan.by_layer[layer] for part in children(change)]
        values: list[object] = []
        for obj in objects if effect.plan.per_object else objects[:1]:
            context.candidate = obj
            values += [amount(part, context) for part in parts if isinstance(part, Amount)]
            values += [list(select(part, context)) for part in parts if isinstance(part, Selector)]
        context.candidate = None
        return objects, values


def flipped_half(game: Game, obj: GameObject) -> Characteristics | None:
    """The other half of the flip card that it is, or is a copy of (707.2)."""
    half = obj.card.faces[1] if obj.card.layout == "flip" else None
    for force in game.effects:
        if type(force.node) is Modify and type(force.node.changes[0]) is Copied and obj in still_affected(force):
            half = force.node.changes[0].flipped
    return None if obj.face_down else half


def _new_controller(change: Change, context: Context) -> Player | None:
    assert isinstance(change, SetController)
    return next((each for each in select(change.player, context) if isinstance(each, Player) and not each.lost), None)


def _would_select(selector: Selector, entering: GameObject, context: Context) -> bool:
    if isinstance(selector, Each):
        return matches(selector.filter, entering, context)
    if isinstance(selector, Both):
        return any(_would_select(part, entering, context) for part in selector.parts)
    return isinstance(selector, This) and context.source is entering


@lru_cache(maxsize=256)
def _counter_plan(kind: str, count: int) -> Plan | None:
    if stats := _STAT_COUNTER.fullmatch(kind):
        return plan_of(Modify(THIS, (Boost(int(stats[1]) * count, int(stats[2]) * count),)))
    return plan_of(Modify(THIS, (KEYWORD_COUNTERS[kind](),))) if kind in KEYWORD_COUNTERS else None


def _counter_effects(game: Game, obj: GameObject) -> list[Applying]:
    """What its counters do (122.1a, 122.1b). A kind's timestamp is that of the latest one put on (613.7c)."""
    effects = []
    for kind, count in obj.counters.items():
        if count and (plan := _counter_plan(kind, count)):
            had, timestamp = obj.notes.get(("counters", kind), (0, 0))
            if count != had:
                timestamp = game.tick() if count > had else timestamp
                obj.notes["counters", kind] = (count, timestamp)
            effects.append(Applying(plan, Context(game, obj, obj.controller), timestamp, None, [obj], kind))
    return effects


def still_affected(force: InForce) -> list[GameObject]:
    """A resolved effect's objects. One on a permanent spell carries over to the permanent (400.7a)."""
    found = []
    for obj in force.affected or ():
        if isinstance(obj, GameObject):
            if obj.zone is Zone.STACK and obj.successor is not None and obj.successor.zone is Zone.BATTLEFIELD:
                obj = obj.successor
            if not obj.gone:
                found.append(obj)
    return found


def resolved_effects(game: Game) -> list[Applying]:
    return [
        Applying(plan_of(force.node), force.context, force.timestamp, None, [o for o in found if not o.phased_out])
        for force in game.effects
        if type(force.node) is Modify and (found := still_affected(force))
    ]


def preview(game: Game, entering: GameObject) -> None:
    """Give an object that is about to enter the characteristics that it would have on the battlefield (614.12)."""
    effects = [effect for effect in resolved_effects(game) if effect.affected == [entering]] if game.effects else []
    for force in game.forces.get((Modify, None), ()):
        if type(force.ability) is Static and type(force.node.affected) is not This:
            effects.append(Applying(plan_of(force.ability), force.context, force.timestamp, force.ability))
    Derivation(game, entering).run([entering], effects)
