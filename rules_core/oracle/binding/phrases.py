"""Binding the noun phrases and quantities of one ability, in the order of its text."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from rules_core.model.actions import BroughtBy
from rules_core.model.amounts import Stat
from rules_core.model.conditions import Compare
from rules_core.model.filters import (
    ANYTHING,
    AllOf,
    Among,
    AnyOf,
    HasChosen,
    HasStatus,
    InZone,
    IsA,
    Jointly,
    JointTotal,
    Measures,
    Not,
    PickedBy,
    Satisfies,
    Shares,
    all_of,
    conjuncts,
)
from rules_core.model.flow import ReachedGraveyard
from rules_core.model.library import Seen
from rules_core.model.node import Count, Filter, Node, Selector, map_children, walk
from rules_core.model.selectors import (
    ACTOR,
    CANDIDATE,
    SUBJECT,
    THIS,
    YOU,
    ActivePlayer,
    Actor,
    AttackedBy,
    Both,
    Candidate,
    Chosen,
    ChosenObjects,
    ChosenPlayer,
    ControllerOf,
    DefendingPlayer,
    Each,
    EventRole,
    ExiledWith,
    HostOf,
    Matching,
    Now,
    OwnerOf,
    Ref,
    SourceOf,
    Target,
    Targeted,
    This,
    TopOfLibrary,
)
from rules_core.model.terms import Zone
from rules_core.model.triggers import FromSource
from rules_core.oracle.binding.antecedents import Place, antecedent
from rules_core.oracle.binding.others import Setting, excluded
from rules_core.oracle.binding.referents import (
    Origin,
    Referent,
    Unbound,
    describes_players,
    implied_player,
    zone_of,
)
from rules_core.oracle.pronouns import DIFFERENCE, IT, THAT_PLAYER, THEM, ChosenBy, Mention, Other, ThatChoice, ThatMuch

ANYWHERE = Place()
_PLACED = (Not(InZone(Zone.BATTLEFIELD)), HasStatus("commander"))
_PAID_EARLIER = ("sacrificed", "discarded", "revealed", "tapped", "exiled", "returned")


class Quantity(NamedTuple):
    """Something that "that much" could mean."""

    value: Count
    participle: str = ""
    name: str = ""
    varies: bool = True
    depth: int | None = None

    def answers_to(self, phrase: ThatMuch) -> bool:
        return phrase.participle == self.participle or (not phrase.participle and self.participle != DIFFERENCE)


class PhraseBinder:
    """`needed` names the bindings that are used. It is found by one pass, and a second pass makes them."""

    def __init__(self, needed: set[str], in_spell: bool) -> None:
        self.needed = needed
        self.in_spell = in_spell
        self.whole: Node = THIS  # The ability that is being bound.
        self.referents: list[Referent] = []
        self.damage_source: Referent | None = None
        self.quantities: list[Quantity] = []
        self.subject: Referent | None = None
        self.beside: Referent | None = None
        self.actor: Referent | None = None
        self.tested: Selector | None = None  # What the condition at hand is about.
        self.opposite: Selector | None = None  # The other party to the event whose party is being described.
        self.open_from: int | None = None
        self.others_act = False  # Whether the instruction at hand is for anyone but the controller.
        self.has_seen = False
        self.in_scope: list[str] = []
        self.depth = 0
        self.pinned: dict[str, Selector] = {}  # Parties to the outer event that an inner event would hide.
        self.groups: list[Referent] = []  # What earlier static abilities of the line apply to.
        self.choices: set[str] = set()  # "Color", "type" and "name", once the ability has had one chosen.
        self.slots = 0
        self.names = 0

    def visit(self, part: Node) -> Any:
        raise NotImplementedError

    def fresh_name(self) -> str:
        self.names += 1
        return f"#{self.names}"

    def use(self, thing: Referent) -> Selector:
        if thing.selector is None:
            raise Unbound
        if thing.name:
            self.needed.add(thing.name)
        if thing.depth is not None and thing.depth < self.depth:
            name = next(
                (name for name, old in self.pinned.items() if old == thing.selector), f"event {len(self.pinned)}"
            )
            self.pinned[name] = thing.selector
            return Ref(name)
        return thing.selector

    def introduce(self, thing: Referent) -> None:
        if thing.is_player is not True and (player := implied_player(thing)):
            self.referents.append(player)
        if thing.selector is not None and any(isinstance(part, FromSource) for part in conjuncts(thing.description)):
            source = Referent(SourceOf(thing.selector), Origin.OTHER, zone=Zone.BATTLEFIELD, topical=False, weak=True)
            self.referents.append(source)
        self.referents.append(thing)

    def bring_forward(self, start: int) -> None:
        """What has been named since `start` as "that creature" or the like is what "it" now means."""
        self.referents[start:] = [
            replace(each, weak=False) if each.origin in (Origin.TARGET, Origin.EVENT) else each
            for each in self.referents[start:]
        ]

    @contextmanager
    def meanwhile(self, thing: Referent | None) -> Iterator[None]:
        """Within this part of the sentence only, a pronoun can mean `thing`."""
        if thing is not None:
            self.referents.append(thing)
        yield
        self.referents = [each for each in self.referents if each is not thing and not _is_copy(each, thing)]

    def in_passing(
        self, selector: Selector, possesses_player: bool = False, partners: tuple[Selector | None, ...] = ()
    ) -> Selector:
        """A phrase that is part of a description or a quantity."""
        bound, thing = self.phrase(selector, Place((), partners, possesses_player, open_from=self.open_from))
        if thing is not None and isinstance(selector, Mention):
            if selector.definite and not thing.is_player:
                self.referents.append(replace(thing, weak=True))
        elif thing is not None and thing.selector is not None:
            named = thing.origin is Origin.TARGET or (thing.is_player and not thing.plural)
            self.introduce(thing if named else replace(thing, weak=True))
        return bound

    def phrase(self, selector: Selector, place: Place = ANYWHERE) -> tuple[Selector, Referent | None]:
        """The bound phrase, and what it gives later pronouns. A referent with no selector is yet to be named."""
        match selector:
            case Mention():
                thing = self._resolve(selector, place)
                if selector.plural and selector.participle:
                    thing = replace(thing, plural=True)
                return self.use(thing), replace(
                    thing, weak=False, topical=True, rival=None, participle="", is_each=False
                )
            case Target():
                return self._target(selector)
            case Chosen() | Each():
                test = self._without_chooser(selector.filter) if isinstance(selector, Chosen) else selector.filter
                bound = replace(selector, filter=self.visit(test))
                if isinstance(bound, Chosen) and isinstance(bound.count, Node):
                    bound = replace(bound, count=self.visit(bound.count))
                if isinstance(bound, Each) and _limits_a_choice(bound.filter):
                    raise Unbound  # There is none.
                if isinstance(bound, Each) and _is_nowhere(bound.filter):
                    raise Unbound
                if isinstance(bound, Each) and describes_players(bound.filter):
                    return bound, described(bound, Origin.OTHER, bound.filter, None)
                group = described(None, Origin.GROUP, bound.filter, getattr(bound, "count", None))
                return bound, replace(group, is_each=isinstance(bound, Each))
            case ControllerOf(objects=objects) | OwnerOf(objects=objects):
                inner = self.in_passing(objects, possesses_player=True)
                again = Targeted(inner.slot) if isinstance(inner, Target) else inner
                later = None if isinstance(inner, Chosen | Each) else type(selector)(again)
                return type(selector)(inner), Referent(later, Origin.OTHER, is_player=True, depth=self._depth_of(inner))
            case Now(things=things) | Matching(things=things):
                inner, found = self.phrase(things, place._replace(zones=()))
                test = all_of(*(Not(Among(THIS)) if each == Other() else each for each in conjuncts(selector.filter)))
                if isinstance(things, Mention) and things.participle == "buried":
                    test = all_of(test, ReachedGraveyard())
                narrowed = replace(selector, things=inner, filter=self.visit(test))
                if _limits_a_choice(test):
                    raise Unbound
                if _excludes_itself(test):
                    raise Unbound  # "Creatures except creatures chosen this way" has been split in the wrong place.
                if isinstance(selector, Matching):
                    return narrowed, described(narrowed, Origin.OUTCOME, narrowed.filter, None)
                return narrowed, found
            case Seen(rest=rest) if not self.has_seen:
                if rest:
                    raise Unbound
                return self.phrase(THEM)
            case Ref(name=SUBJECT.name) if SUBJECT.name not in self.in_scope:
                raise Unbound
            case AttackedBy(attacker=attacker):
                attacked = AttackedBy(self.in_passing(attacker, possesses_player=True))
                return attacked, Referent(attacked, Origin.OTHER, is_player=None)
            case Both():
                return self._both(selector, place)
            case HostOf(attachment=This()):  # "Enchanted creature" doesn't mention the Aura.
                return selector, self._fixed(selector)
        whole = map_children(selector, self.visit)
        return whole, self._fixed(whole)

    def _without_chooser(self, test: Filter) -> Filter:
        parts = conjuncts(test)
        expected = ChosenBy(you=not self.others_act)
        return all_of(*(part for part in parts if part != expected)) if expected in parts else test

    def _depth_of(self, selector: Selector) -> int | None:
        return next((each.depth for each in reversed(self.referents) if each.selector == selector), None)

    def _fixed(self, selector: Selector) -> Referent | None:
        if selector == THIS:
            return Referent(THIS, Origin.THIS, weak=self.in_spell)
        if isinstance(selector, HostOf):
            return Referent(selector, Origin.HOST, is_player=None)
        if isinstance(selector, DefendingPlayer | ActivePlayer):
            return Referent(selector, Origin.OTHER, is_player=True)
        if isinstance(selector, TopOfLibrary):
            return Referent(
                None,
                Origin.GROUP,
                plural=None if isinstance(selector.player, Each) else _is_plural(selector.count),
                zone=Zone.LIBRARY,
            )
        if selector == YOU or isinstance(selector, Ref | Actor | Candidate | EventRole | Targeted):
            return None
        return Referent(None, Origin.GROUP, plural=None, weak=selector == Seen(rest=True))

    def _resolve(self, mention: Mention, place: Place) -> Referent:
        if mention == THAT_PLAYER and self.actor is not None:  # "They" and "their" follow the sentence's subject.
            return self.actor
        if (
            thing := antecedent(
                mention, self.referents, place._replace(actor=self.actor.selector if self.actor else None)
            )
        ) is not None:
            return thing
        # What another ability of the card did, or what was paid for this spell (607.2).
        if mention.participle == "chosen" and describes_players(mention.sort):
            return Referent(ChosenPlayer(), Origin.OTHER, is_player=True)
        if mention.participle == "chosen" and not self.in_spell and zone_of(mention.sort) is Zone.BATTLEFIELD:
            return Referent(ChosenObjects(), Origin.OTHER, mention.sort, plural=None, zone=Zone.BATTLEFIELD)
        if not (self.in_spell or mention.participle) and mention.sort == all_of(InZone(Zone.BATTLEFIELD), IsA("token")):
            return Referent(BroughtBy(THIS), Origin.OTHER, mention.sort, plural=None, zone=Zone.BATTLEFIELD)
        if self.in_spell and mention.participle in _PAID_EARLIER:
            return Referent(Ref(mention.participle), Origin.OTHER, plural=None)
        if mention.participle == "exiled" and mention.sort != ANYTHING:
            return Referent(ExiledWith(THIS), Origin.OTHER, plural=None, zone=Zone.EXILE)
        raise Unbound

    def _target(self, target: Target) -> tuple[Selector, Referent]:
        slot = target.slot
        if slot < 0:
            slot, self.slots = self.slots, self.slots + 1
        parts = (PickedBy(THAT_PLAYER) if part == ChosenBy(you=False) else part for part in conjuncts(target.filter))
        test = self.description(all_of(*parts), is_target=True)
        count = self.visit(target.count) if isinstance(target.count, Node) else target.count
        if (self.others_act and ACTOR in walk(test)) or _is_nowhere(test):  # Targets are chosen before anyone acts.
            raise Unbound
        return Target(test, count, target.least, slot), described(Targeted(slot), Origin.TARGET, test, count)

    def _both(self, both: Both, place: Place) -> tuple[Selector, Referent]:
        parts, things = [], []
        for part in both.parts:
            bound, thing = self.phrase(part, place)
            parts.append(bound)
            things.append(thing or (self.subject if part == SUBJECT else None) or Referent(bound, Origin.OTHER))
            if thing is not None and thing.selector is not None:
                self.introduce(thing)
            place = place._replace(partners=(*place.partners, things[-1].selector))
            self.beside = thing
        self.beside = None
        again = tuple(thing.selector for thing in things if thing.selector is not None and not thing.name)
        kinds = {True if part == YOU else thing.is_player for part, thing in zip(parts, things, strict=True)}
        origin = Origin.OTHER if len(again) == len(things) else Origin.GROUP
        whole = Both(again) if origin is Origin.OTHER else None
        return Both(tuple(parts)), Referent(
            whole, origin, is_player=kinds.pop() if len(kinds) == 1 else None, plural=True
        )

    def description(self, test: Filter, is_target: bool = False) -> Filter:
        if isinstance(test, ThatChoice):
            if test.quality in self.choices:
                return HasChosen(test.quality)
            if test.quality != "name":
                raise Unbound
            return Shares("name", self.in_passing(Mention(InZone(Zone.BATTLEFIELD), definite=True)))
        if isinstance(test, Measures) and IT in walk(test) and antecedent(IT, self.referents, ANYWHERE) is None:
            if isinstance(test.measure, Stat) and test.bound == Stat(test.measure.stat, IT):
                if self.opposite is None:  # "With greater power", but than what?
                    raise Unbound
                return replace(test, bound=Stat(test.measure.stat, self.opposite))
            comparison = Compare(test.measure, test.operator, test.bound)
            with self.meanwhile(Referent(CANDIDATE, Origin.EACH)):  # "It" is the very thing described.
                return Satisfies(map_children(comparison, self.visit))
        match test:
            case Shares(others=Mention() as rival):
                return replace(test, others=self._compared_with(rival))
            case Measures(Stat(stat=stat), _, Stat(of=Mention() as rival) as bound) if bound.stat == stat:
                return replace(test, bound=replace(bound, of=self._compared_with(rival)))
        if not isinstance(test, AllOf) or Other() not in test.parts:
            return map_children(test, self.visit)
        rest = all_of(*(part for part in test.parts if part != Other()))
        left_out = excluded(rest, self.referents, Setting(self.subject, self.beside, is_target, self.in_spell))
        return all_of(self.description(rest), *(Not(Among(self.use(thing))) for thing in left_out))

    def _compared_with(self, mention: Mention) -> Selector:
        """Nothing is compared with itself."""
        return self.in_passing(mention, partners=(self.tested,))

    def that_much(self, phrase: ThatMuch) -> Count:
        fitting = [each for each in reversed(self.quantities) if each.answers_to(phrase)]
        best = min(fitting, key=lambda each: not each.varies and not phrase.participle, default=None)
        if best is None or (best.depth is not None and best.depth < self.depth):
            raise Unbound
        if best.name:
            self.needed.add(best.name)
        return best.value


def _is_copy(thing: Referent, of: Referent | None) -> bool:
    return of is not None and thing.origin is of.origin and thing.selector == of.selector


def _is_plural(count: Count | None) -> bool | None:
    return count != 1 if isinstance(count, int) else True


def described(selector: Selector | None, origin: Origin, test: Filter, count: Count | None) -> Referent:
    plural = None if origin is Origin.OUTCOME and not isinstance(count, int) else _is_plural(count)
    return Referent(selector, origin, test, describes_players(test), plural, zone_of(test))


def _limits_a_choice(test: Filter) -> bool:
    return any(isinstance(part, Jointly | JointTotal) for part in conjuncts(test))


def _excludes_itself(test: Filter) -> bool:
    parts = conjuncts(test)
    return any(Not(part) in parts or Not(all_of(InZone(Zone.BATTLEFIELD), part)) in parts for part in parts)


def _is_nowhere(test: Filter) -> bool:
    """A description of cards says where they are. If it doesn't, those words have been attached to something else."""
    if IsA("card") not in conjuncts(test):
        return False
    return not any(isinstance(part, InZone | Among) or part in _PLACED for part in _leaves(test))


def _leaves(test: Filter) -> Iterator[Filter]:
    if isinstance(test, AllOf | AnyOf):
        for part in test.parts:
            yield from _leaves(part)
    else:
        yield test
