"""Binding whole abilities: their events, conditions, costs and continuous effects."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from rules_core.model.abilities import Ability, Activated, Keyword, SpellAbility, Static, Triggered
from rules_core.model.actions import KeywordAction
from rules_core.model.amounts import Arithmetic, CountersOn, EventAmount, NumberOf, ThisTurn
from rules_core.model.casting import ManaSpent, MayPlay
from rules_core.model.changes import CopyOf
from rules_core.model.conditions import Compare, Is
from rules_core.model.continuous import AboutEvents, Establish, Modify
from rules_core.model.costs import Do
from rules_core.model.effects import Simultaneously
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, IsA, Measures, Related, Satisfies, WasPaid, all_of, conjuncts
from rules_core.model.flow import (
    By,
    Either,
    ForEach,
    If,
    Let,
    May,
    Modal,
    Noting,
    OnlyIf,
    Pay,
    Repeat,
    Steps,
    Unless,
    Where,
)
from rules_core.model.node import (
    Condition,
    Count,
    Duration,
    Effect,
    Filter,
    Node,
    Selector,
    field_names,
    map_children,
    walk,
)
from rules_core.model.selectors import (
    CANDIDATE,
    SUBJECT,
    THIS,
    YOU,
    Each,
    EndOfGraveyard,
    EventRole,
    ExiledWith,
    Matching,
    Now,
    Ref,
    Target,
    Targeted,
    TopOfLibrary,
)
from rules_core.model.terms import Zone
from rules_core.model.triggers import Reflexive
from rules_core.oracle.binding import checks, events, verbs
from rules_core.oracle.binding.antecedents import Place
from rules_core.oracle.binding.instructions import InstructionBinder
from rules_core.oracle.binding.phrases import Quantity, described
from rules_core.oracle.binding.referents import Origin, Referent, Unbound, zone_of
from rules_core.oracle.binding.zones import in_its_zones
from rules_core.oracle.pronouns import DIFFERENCE, IT, ChosenBy, Mention, OfYourChoice, Other, PerPlayer, ThatMuch


class Binder(InstructionBinder):
    has_event = False

    def visit(self, part: Node) -> Any:
        kind: type = type(part)
        return _handler(kind)(self, part)

    def inside(self, part: Node) -> Node:
        return map_children(part, self.visit)

    def unresolved(self, part: Node) -> Node:
        raise Unbound

    def event_amount(self, amount: EventAmount) -> Count:
        return amount if self.has_event else self.that_much(ThatMuch())

    def granted(self, ability: Ability) -> Ability:
        bound = bind_line((ability,))[0]
        parts = list(walk(bound))
        if ExiledWith(THIS) in parts and not any(verbs.zone_after(part) is Zone.EXILE for part in parts):
            raise Unbound  # It is linked to an ability of whatever granted it (607.2a).
        return bound

    def cost(self, cost: Do) -> Node:
        if participle := verbs.participle_of(cost.effect):
            return Do(self.instruction(cost.effect, paid_as=getattr(cost.effect, "participle", participle)))
        return self.inside(cost)

    def condition(self, condition: Condition) -> Node:
        """What a condition is about can be the "it" of what follows."""
        start = len(self.referents)
        if isinstance(condition, Is):
            kinds = (IsA("card"),) if IsA("card") in conjuncts(condition.filter) else ()
            subject, thing = self.phrase(self._subject_of(condition), Place(open_from=self.open_from, kinds=kinds))
            if thing is not None and thing.plural and isinstance(condition.subject, Mention) and not thing.is_player:
                raise Unbound  # It could ask about any of them, all of them or each in turn.
            if thing is not None and isinstance(subject, TopOfLibrary | EndOfGraveyard):
                self.introduce(replace(thing, selector=subject, origin=Origin.OTHER))
            elif thing is not None and isinstance(subject, Each):  # It doesn't say which of them passed.
                self.referents.append(replace(thing, selector=None, weak=True))
            elif thing is not None:
                self.introduce(thing)
            test = condition.filter
            if isinstance(test, Related):  # Nothing is attached to, or blocks, itself.
                itself = subject.things if isinstance(subject, Now) else subject
                test = replace(test, other=self._role(test.other, Among(itself)))
                self.referents += events.related_to(subject, test)
                return Is(subject, test)
            if isinstance(test, Measures) and isinstance(held := test.measure, CountersOn) and test.operator == ">=":
                self.quantities.append(Quantity(CountersOn(held.kind, subject), varies=False))
            return Is(subject, self._test_of(subject, test))
        bound = self.inside(condition)
        if isinstance(bound, Compare):
            self._compared(bound)
            if isinstance(bound.left, ThisTurn):  # "If that creature entered this turn, untap it."
                self.bring_forward(start)
        if all(each.weak or each.is_player for each in self.referents[:start]):
            self.referents[start:] = [replace(each, weak=False) for each in self.referents[start:]]
        return bound

    def _test_of(self, subject: Selector, test: Filter) -> Filter:
        outer, self.tested = self.tested, Targeted(subject.slot) if isinstance(subject, Target) else subject
        bound: Filter = self.visit(test)
        self.tested = outer
        return bound

    def _subject_of(self, condition: Is) -> Selector:
        """ "It was kicked" is said of the card itself, unless the text speaks of some other spell."""
        if condition.subject != IT or not isinstance(condition.filter, WasPaid):
            return condition.subject
        has_itself = self.in_spell or any(each.origin is Origin.THIS for each in self.referents)
        return THIS if has_itself and not any(each.zone is Zone.STACK for each in self.referents) else IT

    def _compared(self, comparison: Compare) -> None:
        left, operator, right = comparison.left, comparison.operator, comparison.right
        if operator in ("<", ">"):
            difference = Arithmetic("-", left, right) if operator == ">" else Arithmetic("-", right, left)
            self.quantities.append(Quantity(difference, DIFFERENCE))
        elif operator == ">=" and isinstance(left, ManaSpent):
            self.quantities.append(Quantity(left))
        elif (operator, right) == (">=", 1) and isinstance(left, NumberOf) and self._is_part_of_tally(left.things):
            self.quantities.append(Quantity(left))  # "If one or more land cards are milled this way, … that many".
        elif operator == ">=" and isinstance(left, NumberOf) and isinstance(left.things, Each):
            if zone_of(left.things.filter) is Zone.EXILE:  # "If there are cards exiled with ~, put them…".
                self.introduce(replace(described(left.things, Origin.OTHER, left.things.filter, None), weak=True))
        elif (operator, right) == ("==", 1) and isinstance(left, NumberOf) and isinstance(left.things, Each):
            self.introduce(described(left.things, Origin.OTHER, left.things.filter, 1))  # "Exactly one creature".

    def _is_part_of_tally(self, things: Selector) -> bool:
        last = self.quantities[-1] if self.quantities else None
        counts_objects = last is not None and last.participle not in ("dealt", "lost", "gained")
        return counts_objects and last is not None and isinstance(things, Matching) and things.things == Ref(last.name)

    def modify(self, modify: Modify) -> Node:
        affected, thing = self.phrase(modify.affected, Place(open_from=self.open_from))
        if affected == YOU or (thing is not None and thing.is_player):
            raise Unbound  # The layers apply only to objects.
        if thing is not None and thing.selector is not None:
            self.introduce(thing)
        outer, thing = self.subject, thing or self.subject
        each_in_turn = None
        if thing is not None and thing.plural:
            each_in_turn = replace(
                thing, selector=CANDIDATE, origin=Origin.EACH, plural=None, name="", depth=None, is_each=False
            )
        self.subject = each_in_turn or thing
        with self.meanwhile(each_in_turn):
            changes = self.value(modify.changes)
        self.subject = outer
        if thing is not None and thing.selector is None and isinstance(affected, Each):
            self.groups.append(replace(thing, selector=affected))
        return Modify(affected, changes)

    def copy_of(self, change: CopyOf) -> Node:
        """Nothing becomes a copy of itself."""
        copier = self.subject.selector if self.subject else THIS
        original, thing = self.phrase(change.original, Place(partners=(copier,)))
        if thing is not None and thing.origin is Origin.TARGET:
            self.introduce(thing)
        return CopyOf(original, self.value(change.exceptions))

    def permission(self, permission: MayPlay) -> Node:
        cards, thing = self.phrase(permission.cards, Place(verbs.zones_acted_on(permission)))
        quality = self._test_of(cards, permission.quality)
        if thing is not None:
            self.introduce(thing)
        rest = {name: self.value(getattr(permission, name)) for name in ("instead", "extra", "then", "player", "gains")}
        return replace(permission, cards=cards, quality=quality, **rest)

    def patterns(self, patterns: Sequence[EventPattern]) -> tuple[EventPattern, ...]:
        """Bind the events of a trigger or a rule, whose parties then become referents."""
        outer, self.open_from, self.has_event, self.actor = self.open_from, None, True, None
        bound = [self._in_either_order(partial(self._roles, each)) for each in patterns]
        self.referents += events.parties([pattern for pattern, _ in bound], self.depth)
        if events.has_amount(patterns):
            self.quantities.append(
                Quantity(EventAmount(), "dealt" * (patterns[0].kind is Kind.DAMAGE), depth=self.depth)
            )
        done = tuple(p if finished else replace(p, condition=self.value(p.condition)) for p, finished in bound)
        self.open_from = outer
        return done

    def _roles(self, pattern: EventPattern, condition_first: bool) -> tuple[EventPattern, bool]:
        changes = {"condition": self.value(pattern.condition)} if condition_first else {}
        if pattern.kind in (Kind.ATTACK, Kind.BLOCK) and pattern.player is None and self._is_a_player(pattern.subject):
            pattern = replace(pattern, subject=None, player=pattern.subject)  # They do it with their creatures.
        actor = None
        if pattern.player is not None and not isinstance(pattern.player, Among):
            actor = Referent(EventRole("player"), Origin.EACH, is_player=True)
        with self.meanwhile(actor):
            blocks = pattern.kind is Kind.BLOCK
            self.opposite = EventRole("source") if blocks else None
            changes["subject"] = self._role(pattern.subject, pattern.source)
            self.opposite = EventRole("subject") if blocks else None
            changes["source"] = self._role(pattern.source, changes["subject"])
            self.opposite = None
        return replace(pattern, player=self.value(pattern.player), **changes), condition_first

    def _is_a_player(self, test: Filter | None) -> bool:
        if isinstance(test, Among) and isinstance(test.group, Mention):
            is_player = bool(self._resolve(test.group, Place()).is_player)
            if is_player and any(each.plural and each.is_player is False and not each.weak for each in self.referents):
                raise Unbound  # "They" are those creatures.
            return is_player
        return test == Among(YOU) or (test == Among(SUBJECT) and bool(self.subject and self.subject.is_player))

    def _role(self, test: Filter | None, other: Filter | None) -> Any:
        """In "target creature blocks it", the pronoun isn't the other party."""
        if not (isinstance(test, Among) and isinstance(test.group, Mention) and isinstance(other, Among)):
            return self.value(test)
        partner = self.subject.selector if other.group == SUBJECT and self.subject else other.group
        return Among(self.phrase(test.group, Place(partners=(partner,)))[0])

    def _in_either_order(self, bind: Callable[[bool], Any]) -> Any:
        """A static ability's node doesn't show whether its condition came first, so try it last and then first."""
        before = list(self.referents), self.slots, self.names, self.subject, self.open_from, self.depth
        try:
            return bind(False)
        except Unbound:
            self.referents, self.slots, self.names, self.subject, self.open_from, self.depth = before
            return bind(True)

    def about_events(self, rule: AboutEvents) -> Node:
        self._check_yet_to_enter(rule.pattern)
        before, quantities = len(self.referents), list(self.quantities)
        self.depth += 1
        (pattern,) = self.patterns((rule.pattern,))
        self._compete(before)
        if pattern.kind is Kind.DRAW:  # No card has been drawn yet.
            self.referents[before:] = [each for each in self.referents[before:] if each.is_player is not False]
        subject, self.subject, outer, self.open_from = self.subject, None, self.open_from, None
        rest = {name: self.value(getattr(rule, name)) for name in field_names(rule) if name != "pattern"}
        self.depth -= 1
        self.subject, self.open_from = subject, outer
        self._close_event(before, quantities)
        return replace(rule, pattern=pattern, **rest)

    def _compete(self, start: int) -> None:
        """After "choose a creature", "damage to creatures is dealt to that creature" isn't about the event's one."""
        singled_out = (Origin.TARGET, Origin.GROUP)
        earlier = next((each for each in reversed(self.referents[:start]) if each.origin in singled_out), None)
        for party in self.referents[start:] if earlier is not None else ():
            if party.origin is Origin.EVENT and not any(
                isinstance(each, Among) for each in conjuncts(party.description)
            ):
                party.rival = party.rival or earlier

    def _check_yet_to_enter(self, pattern: EventPattern) -> None:
        """ "It enters with…", said after the instruction that puts it there, would come too late as an effect."""
        if (
            checks.is_entering(pattern)
            and pattern.subject == Among(SUBJECT)
            and self.subject
            and self.subject.zone is Zone.BATTLEFIELD
        ):
            raise Unbound

    def _close_event(self, start: int, quantities: list[Quantity]) -> None:
        """Outside a rule or a delayed trigger, only what it targeted or named can be spoken of."""
        lasting = (Origin.TARGET, Origin.THIS, Origin.HOST)
        self.referents[start:] = [
            replace(each, weak=each.weak and self.in_spell and each.origin is Origin.THIS)
            if each.origin in lasting and each.depth is None
            else replace(each, selector=None, weak=True)
            for each in self.referents[start:]
        ]
        self.quantities = quantities

    def establish(self, establish: Establish | Reflexive) -> Node:
        def part(inner: Node) -> Any:
            if isinstance(inner, Duration):
                return self._duration(inner)
            return self._delayed(inner) if isinstance(inner, Triggered) else self.visit(inner)

        rule = getattr(establish, "effect", None)
        if isinstance(rule, AboutEvents) and checks.is_entering(rule.pattern) and rule.pattern.subject == Among(THIS):
            raise Unbound  # What enters is a new object, which the effect wouldn't recognise.
        if (
            isinstance(establish, Establish)
            and self.subject
            and self.subject.plural
            and checks.lasts_for_each(establish)
        ):
            raise Unbound
        groups = len(self.groups)
        bound = map_children(establish, part)
        if len(self.groups) > groups:  # "Gain control of all creatures. Untap them."
            group, name = self.groups.pop(), self.fresh_name()
            self.referents.append(replace(group, selector=Ref(name), name=name))
            if name in self.needed and group.selector is not None:
                return Let(name, group.selector, bound)
        return bound

    def _duration(self, duration: Duration) -> Any:
        """ "For as long as ~ remains on the battlefield" doesn't make the card the "it" of what follows."""
        if self.subject is not None and IT in walk(duration):
            self.referents.append(self.subject)  # The duration may have come before the rest of the sentence.
        start, bound = len(self.referents), self.visit(duration)
        self.referents[start:] = [
            replace(each, weak=True) if each.selector == THIS else each for each in self.referents[start:]
        ]
        return bound

    def _delayed(self, ability: Triggered) -> Triggered:
        """One that waits for a step, or a reflexive one, has no event of its own to hide its maker's."""
        if all(pattern.kind is Kind.BEGIN_STEP for pattern in ability.events):
            return map_children(ability, self.visit)
        before, quantities = len(self.referents), list(self.quantities)
        self.depth += 1
        bound = self.triggered(ability)
        self.depth -= 1
        self._close_event(before, quantities)
        return bound

    def triggered(self, ability: Triggered) -> Triggered:
        if (
            not self.in_spell
            and checks.chooses_x(ability)
            and not any(isinstance(part, Where) for part in walk(ability))
        ):
            raise Unbound
        if checks.asks_of_another_event(ability):
            raise Unbound
        patterns = self.patterns(ability.events)
        condition = self.value(ability.condition)
        return replace(ability, events=patterns, condition=condition, effect=self.visit(ability.effect))

    def static(self, ability: Static) -> Static:
        def bind(condition_first: bool) -> Static:
            condition = self.value(ability.condition) if condition_first else None
            effect = self.visit(ability.effect)
            return replace(
                ability, effect=effect, condition=condition if condition_first else self.value(ability.condition)
            )

        effect, condition = ability.effect, ability.condition
        if (
            isinstance(effect, Modify)
            and isinstance(effect.affected, Each)
            and condition
            and checks.opens_with_it(condition)
        ):
            # "Each creature has flying as long as it's untapped" is a test of each one.
            with self.meanwhile(Referent(CANDIDATE, Origin.EACH)):
                affected = Each(all_of(self.visit(effect.affected.filter), Satisfies(self.visit(condition))))
            return replace(ability, effect=self.visit(replace(effect, affected=affected)), condition=None)
        result: Static = self._in_either_order(bind)
        self.referents += self.groups
        return result

    def ability(self, ability: Ability) -> Ability:
        self.whole = ability
        if isinstance(ability, Static):
            bound: Ability = self.static(ability)
        else:
            self.referents, self.quantities, self.slots = [], [], 0
            bound = self.triggered(ability) if isinstance(ability, Triggered) else map_children(ability, self.visit)
        for name, selector in self.pinned.items():
            if not isinstance(bound, Triggered):
                raise Unbound
            bound = replace(bound, effect=Let(name, selector, bound.effect))
        self.pinned = {}
        return in_its_zones(bound) if isinstance(bound, Activated | Triggered | Static) else bound


_HANDLERS: list[tuple[type | tuple[type, ...], Callable[[Any, Any], Any]]] = [
    (Keyword, lambda binder, keyword: checks.already_bound(keyword)),
    (EventAmount, Binder.event_amount),
    (Ability, Binder.granted),
    (Selector, Binder.in_passing),
    ((Other, ChosenBy, OfYourChoice, PerPlayer), Binder.unresolved),
    (Filter, Binder.description),
    (ThatMuch, Binder.that_much),
    (Condition, Binder.condition),
    (Do, Binder.cost),
    (Modify, Binder.modify),
    (CopyOf, Binder.copy_of),
    (MayPlay, Binder.permission),
    (AboutEvents, Binder.about_events),
    ((Establish, Reflexive), Binder.establish),
    (Let, Binder.let),
    (By, Binder.by),
    (Unless, Binder.unless),
    (ForEach, Binder.for_each),
    (Modal, Binder.modal),
    (Where, Binder.where),
    ((If, OnlyIf), Binder.branches),
    (Simultaneously, Binder.simultaneously),
    (KeywordAction, Binder.keyword_action),
    (Either, Binder.either),
    ((Steps, May, Noting, Repeat, Pay), Binder.inside),
    (Effect, Binder.instruction),
]


@cache
def _handler(kind: type) -> Callable[[Any, Any], Any]:
    return next((handle for kinds, handle in _HANDLERS if issubclass(kind, kinds)), Binder.inside)


def bind_line(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """The abilities of one line, bound. Raises Unbound if a pronoun's meaning isn't certain."""
    needed: set[str] = set()

    def one_pass() -> tuple[Ability, ...]:
        binder = Binder(needed, in_spell=any(isinstance(each, SpellAbility) for each in abilities))
        return tuple(
            checks.already_bound(each) if isinstance(each, Keyword) else binder.ability(each) for each in abilities
        )

    bound = one_pass()
    return one_pass() if needed else bound
