"""Binding instructions: each one's arguments, and the scopes that "if", "for each" and their like make."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_core.model.actions import ChooseFrom, ChooseNumber, ChooseValue, Clash, KeywordAction
from rules_core.model.amounts import ChosenNumber, NumberOf, Tally
from rules_core.model.casting import MayPlay
from rules_core.model.effects import DealDamage, Draw, GainLife, Move, Reveal, Simultaneously, Unattach
from rules_core.model.filters import HasType, IsA, all_of, conjuncts
from rules_core.model.flow import By, Either, ForEach, If, Let, May, Modal, Noting, OnlyIf, Steps, Unless, Where
from rules_core.model.library import Dig, Look, Seen
from rules_core.model.node import Condition, Effect, Node, Selector, field_names, map_children, walk
from rules_core.model.selectors import (
    ACTOR,
    CANDIDATE,
    SUBJECT,
    THIS,
    YOU,
    ControllerOf,
    Each,
    Matching,
    OwnerOf,
    Ref,
    Target,
)
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.oracle.binding import verbs
from rules_core.oracle.binding.antecedents import Place
from rules_core.oracle.binding.phrases import PhraseBinder, Quantity, described
from rules_core.oracle.binding.referents import Origin, Referent, Unbound
from rules_core.oracle.pronouns import IT, ChosenBy

_FACING = Ref("facing")
_NOT_YET_MADE = (Origin.OUTCOME, Origin.GROUP)


class InstructionBinder(PhraseBinder):
    def argument(self, selector: Selector, place: Place) -> tuple[Selector, Referent | None]:
        """A phrase that a verb acts on. If it is picked by description, its referent is given a name."""
        bound, thing = self.phrase(selector, place)
        if thing is not None and thing.selector is None and thing.origin is Origin.GROUP:
            name = self.fresh_name()
            thing = replace(thing, selector=Ref(name), name=name)
        return bound, thing

    def instruction(self, verb: Effect, paid_as: str = "") -> Effect:
        """One verb and its arguments. What a cost does is bound by the engine, under the name `paid_as`."""
        if self.others_act and isinstance(verb, ChooseFrom) and isinstance(target := verb.things, Target):
            verb = ChooseFrom(replace(target, filter=all_of(target.filter, ChosenBy(you=False))))
        outer, self.open_from = self.open_from, len(self.referents) if self.open_from is None else self.open_from
        name = paid_as or self.fresh_name()
        bound, arguments = self._arguments(verb, name)
        self.open_from = outer
        self._leave_behind(verb, bound, name, arguments)
        if paid_as:
            return bound
        for field, thing in arguments.items():
            if thing.name in self.needed and thing.name != name and _is_described(selection := getattr(bound, field)):
                # A choice has to be made once; a description can be repeated, and then keeps its simultaneity.
                changes: dict[str, Any] = {} if isinstance(selection, Each) else {field: Ref(thing.name)}
                inner = replace(bound, **changes)
                return Let(thing.name, selection, Noting(inner, name) if name in self.needed else inner)
        return Noting(bound, name) if name in self.needed else bound

    def _arguments(self, verb: Effect, name: str) -> tuple[Effect, dict[str, Referent]]:
        changes: dict[str, Any] = {}
        things: dict[str, Referent] = {}
        partners: tuple[Selector | None, ...] = ()
        for field in field_names(verb):
            value = getattr(verb, field)
            if not isinstance(value, Selector):
                changes[field] = self.value(value)
                continue
            deals = isinstance(verb, DealDamage) and field == "source"
            zones = () if partners or deals else verbs.zones_acted_on(verb)
            kinds = (HasType("Equipment"),) if isinstance(verb, Unattach) else ()
            changes[field], thing = self.argument(value, Place(zones, partners, kinds=kinds))
            if thing is not None:
                if thing.name and _is_described(changes[field]) and not things and _is_its_outcome(verb, thing, name):
                    thing = replace(thing, selector=Ref(name), name=name)
                things[field] = thing
                self.introduce(thing)
            known = thing or (self.subject if value == SUBJECT else None)
            partners += (known.selector if known else None,)
            if deals:
                self.damage_source = known
        return replace(verb, **changes), things

    def value(self, value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(self.value, value))
        return self.visit(value) if isinstance(value, Node) else value

    def _leave_behind(self, verb: Effect, bound: Effect, name: str, arguments: dict[str, Referent]) -> None:
        acted_on = next(iter(arguments.values()), None)
        if acted_on is not None and (zone := verbs.zone_after(verb)):
            self._moved(acted_on, zone, is_returned=isinstance(verb, Move) and zone in (Zone.HAND, Zone.LIBRARY))
        made = verbs.product(bound, Ref(name))
        if participle := verbs.participle_of(verb):
            selector = Seen() if isinstance(verb, Dig) else Ref(name)
            about = made or (acted_on if not isinstance(verb, DealDamage) else None) or Referent(None, Origin.OUTCOME)
            self.referents.append(
                replace(
                    about,
                    selector=selector,
                    name=name,
                    participle=participle,
                    zone=verbs.zone_after(verb),
                    depth=None,
                    origin=Origin.OUTCOME,
                    weak=False,
                )
            )
            if (varies := verbs.quantity_varies(verb)) is not None or participle in ("lost", "gained", "dealt"):
                self.quantities.append(Quantity(Tally(name), participle, name, bool(varies)))
        self.has_seen |= verbs.shows_cards(verb)
        if isinstance(verb, ChooseValue):
            self.choices.add(verb.what.split()[-1])
        if isinstance(verb, ChooseNumber):
            self.quantities.append(Quantity(ChosenNumber()))
        if isinstance(verb, Clash):  # Nothing names the other player.
            self.referents.append(Referent(None, Origin.OTHER, is_player=True))
        if made is not None:
            self.referents.append(replace(made, name=name))
        if isinstance(verb, Dig):  # "Those cards" are all of them, unless the text goes on to "the rest".
            everything = Referent(Seen(), Origin.OUTCOME, plural=True, zone=Zone.LIBRARY, is_mixed=True)
            self.referents.insert(len(self.referents) - (Seen(rest=True) in walk(self.whole)), everything)

    def _moved(self, thing: Referent, zone: Zone, is_returned: bool) -> None:
        if is_returned and thing.selector is not None and not thing.plural:  # "To its owner's hand. That player…"
            owner = Referent(OwnerOf(thing.selector), Origin.OTHER, is_player=True, weak=True)
            self.referents.append(replace(owner, name=thing.name, depth=thing.depth))
        self.referents = [
            replace(each, zone=zone, moved_from=each.moved_from or each.zone)
            if each.selector == thing.selector and not each.participle
            else each
            for each in self.referents
        ]

    def simultaneously(self, verb: Simultaneously) -> Effect:
        name = self.fresh_name()
        parts: list[Any] = []
        for part in verb.parts:
            bound, things = self._arguments(part, name)
            self._forget_names(lambda thing, things=things: thing in things.values() and thing.origin is Origin.GROUP)
            parts.append(bound)
        whole = replace(verb, parts=tuple(parts))
        self._leave_behind(verb, whole, name, {})
        return Noting(whole, name) if name in self.needed else whole

    def _forget_names(self, lost: Callable[..., bool]) -> None:
        self.referents = [replace(each, selector=None) if lost(each) else each for each in self.referents]

    def keyword_action(self, action: KeywordAction) -> Effect:
        doer, thing = (None, None) if action.doer is None else self.phrase(action.doer, Place(ON_BATTLEFIELD))
        before, quantities, slots = list(self.referents), list(self.quantities), self.slots
        amount = self.value(action.amount)
        self.slots = slots  # A target in the amount is the same one as in the effect.
        bound = replace(action, doer=doer, amount=amount, effect=self.visit(action.effect))
        added = [each for each in self.referents if not any(each is old for old in before)]
        # Of the steps that the action stands for, later text can speak only of the targets and of a permanent.
        kept = [each for each in added if each.origin is Origin.TARGET or (doer is None and _is_a_result(each))]
        self.referents, self.quantities = before + kept, quantities
        if thing is not None:
            self.introduce(thing)
        return bound

    def let(self, let: Let) -> Effect:
        """The subject of a sentence, or something else that its verb mentions early."""
        deals = let.name == SUBJECT.name and any(
            isinstance(part, DealDamage) and part.source == SUBJECT for part in walk(let.effect)
        )
        thing: Referent | None
        if deals and let.selection == IT and self.subject is None and (thing := self._damage_source()):
            selection = self.use(thing)
        else:
            partners = (self.subject.selector if self.subject else THIS,) if let.name == "recipient" else ()
            zones = verbs.zones_of_subject(let.effect) if let.name == SUBJECT.name and not deals else ()
            selection, thing = self.argument(let.selection, Place(zones, partners))
            if deals and let.selection == IT and thing is not None:
                self._check_damage_source(thing)
        if isinstance(selection, Matching) and _lets_several_play(let.effect):
            raise Unbound  # Each would be allowed the others' cards too.
        outer = self.subject, self.open_from
        self.open_from = len(self.referents)
        each_in_turn = None
        if thing is not None:
            self.introduce(thing)
            if let.name == "recipient":
                self._check_recipient(let, thing)
            if thing.plural and (deals or let.name == "recipient"):
                one = SUBJECT if deals else CANDIDATE
                each_in_turn = replace(thing, selector=one, origin=Origin.EACH, plural=None, name="", is_each=False)
        if let.name == SUBJECT.name:
            self.subject = each_in_turn or thing
        self.in_scope.append(let.name)
        with self.meanwhile(each_in_turn):
            effect = self.visit(let.effect)
        self.in_scope.pop()
        self.subject, self.open_from = outer
        if thing is not None and thing.name in self.needed and _is_described(selection):
            effect = Let(thing.name, Ref(let.name), effect)
        return Let(let.name, selection, effect)

    def _damage_source(self) -> Referent | None:
        """In "it deals 3 damage instead", whatever dealt the damage before, or else a spell that mentions nothing."""
        alone = self.in_spell and all(each.origin is Origin.THIS for each in self.referents)
        return self.damage_source or (Referent(THIS, Origin.THIS, weak=True) if alone else None)

    def _check_damage_source(self, source: Referent) -> None:
        """After "sacrifice a creature", "it deals" could be said of that creature or of the card itself."""
        stayed = self.in_spell or any(each.origin is Origin.THIS and not each.weak for each in self.referents)
        if stayed and source.origin is not Origin.THIS and source.zone not in (None, Zone.BATTLEFIELD):
            raise Unbound

    def _check_recipient(self, let: Let, recipient: Referent) -> None:
        """In "deals damage to a creature equal to its power", "its" is clear only if the source is a spell."""
        dealt_by_spell = self.in_spell and self.subject is None
        in_doubt = isinstance(let.effect, DealDamage) and IT in walk(let.effect) and not dealt_by_spell
        if in_doubt and not recipient.is_player:
            raise Unbound

    def acting(self, players: Selector, effect: Effect) -> tuple[Selector, Effect, str]:
        """Bind the players, then what they do, in which "they" are the actors. Also gives a name to bind them to."""
        start = len(self.referents)
        bound, thing = self.argument(players, Place())
        if isinstance(players, ControllerOf | OwnerOf):  # "That creature's owner shuffles it".
            self.bring_forward(start)
        inside = None
        if thing is not None:
            self.introduce(thing)
            if thing.plural or thing.origin is Origin.GROUP:
                inside = Referent(ACTOR, Origin.EACH, is_player=True, plural=None)
        start, outer = len(self.referents), (self.others_act, self.actor)
        self.others_act, self.actor = players != YOU, inside or thing or self.actor
        with self.meanwhile(inside):
            done = self.visit(effect)
        self.others_act, self.actor = outer
        if thing is not None and thing.plural:  # Between them, they act on several things.
            self.referents[start:] = [
                replace(each, plural=None) if each.origin in _NOT_YET_MADE else each for each in self.referents[start:]
            ]
        return bound, done, thing.name if thing and thing.name in self.needed and _is_described(bound) else ""

    def by(self, by: By) -> Effect:
        if isinstance(by.players, Each) and isinstance(by.effect, Either) and by.effect.even_if_impossible:
            # Players face a villainous choice one at a time, and its options have subjects of their own.
            return self.for_each(ForEach(by.players, _FACING.name, By(_FACING, by.effect)))
        players, effect, name = self.acting(by.players, by.effect)
        return Let(name, players, By(Ref(name), effect)) if name else By(players, effect)

    def unless(self, unless: Unless) -> Effect:
        effect, (players, payment, name) = self.postponed(
            unless.effect, lambda: self.acting(unless.players, unless.payment), _is_picked
        )
        if name:
            raise Unbound
        return Unless(effect, players, payment)

    def for_each(self, loop: ForEach) -> Effect:
        things, thing = self.phrase(loop.things)
        one = replace(thing or Referent(None, Origin.EACH), selector=Ref(loop.name), origin=Origin.EACH, plural=False)
        before = list(self.referents)
        self.introduce(replace(one, name="", depth=None, is_each=False))
        effect = self.visit(loop.effect)
        name = self.fresh_name()
        made = [each for each in self.referents[len(before) :] if each.origin in _NOT_YET_MADE]
        deed = loop.effect
        while isinstance(deed, May | By):
            deed = deed.effect
        whole = Ref(name) if verbs.product(deed, Ref(name)) or verbs.reports_objects(deed) else None
        last = verbs.participle_of(deed.effects[-1]) if isinstance(deed, Steps) else ""  # Its outcome is theirs.
        self.referents = [
            *before,
            replace(one, selector=None, name=""),
        ]  # A later sentence may still be about each one.
        self.referents += [
            replace(each, selector=Ref(name) if last and each.participle == last else whole, name=name, plural=None)
            for each in made
        ]
        if isinstance(loop.effect, By) and loop.effect.players == ControllerOf(IT) and isinstance(things, Matching):
            self.referents.append(Referent(ControllerOf(things), Origin.OTHER, is_player=True, plural=True))
        bound = ForEach(things, loop.name, effect)
        return Noting(bound, name) if name in self.needed else bound

    def either(self, either: Either) -> Effect:
        """Whichever option was taken, "this way" means its results, and no one name covers them all."""
        start = len(self.referents)
        bound = map_children(either, self.visit)
        self.referents[start:] = [
            replace(each, selector=None) if each.participle else each for each in self.referents[start:]
        ]
        return bound

    def modal(self, modal: Modal) -> Effect:
        before, quantities, source = self.referents, self.quantities, self.damage_source

        def on_its_own(part: Node) -> Any:
            self.referents, self.quantities, self.damage_source = list(before), list(quantities), source
            return self.visit(part)

        return map_children(modal, on_its_own)

    def postponed(
        self, effect: Effect, bind_rest: Callable[[], Any], could_be_meant: Callable[[Referent], bool]
    ) -> tuple[Effect, Any]:
        """Bind `effect`, then something that follows it in the text but is worked out before it."""
        start, outer, quantities = len(self.referents), self.open_from, len(self.quantities)
        bound = self.visit(effect)
        after, later_quantities = self.referents, self.quantities
        self.referents, self.quantities = _without_results(after, start, could_be_meant), later_quantities[:quantities]
        known, self.open_from = len(self.referents), start if outer is None else outer
        value = bind_rest()
        targets = [each for each in self.referents[known:] if each.origin is Origin.TARGET or each.is_player]
        self.referents, self.quantities, self.open_from = after + targets, later_quantities, outer
        return bound, value

    def where(self, where: Where) -> Effect:
        effect, value = self.postponed(where.effect, lambda: self.value(where.value), _is_each)
        if isinstance(value, NumberOf) and isinstance(value.things, Each) and isinstance(where.effect, Draw | GainLife):
            self.referents.append(replace(described(value.things, Origin.OTHER, value.things.filter, None), weak=True))
        return Where(effect, value, where.name)

    def _forget_conditional_targets(self, start: int) -> None:
        """After "if you do, tap target creature", a sentence about that creature may or may not share the condition."""
        earlier = {each.selector for each in self.referents[:start]}
        self._forget_names(
            lambda each: each.origin is Origin.TARGET and each.selector not in earlier and each.moved_from is None
        )

    def branches(self, choice: If | OnlyIf) -> Effect:
        condition: Condition
        if isinstance(choice, If):
            condition = self.visit(choice.condition)
        start, before = len(self.referents), list(self.referents)
        if isinstance(choice, If):
            then = self.visit(choice.then)
        else:
            then, condition = self.postponed(choice.then, lambda: self.visit(choice.condition), _is_picked)
        for at, (old, new) in enumerate(zip(before, self.referents, strict=False)):
            if old.zone is not new.zone:  # It may or may not have moved.
                self.referents[at] = replace(new, zone=None)
        if choice.otherwise is None:
            if isinstance(choice, If):
                self._forget_conditional_targets(start)
            return replace(choice, condition=condition, then=then)
        first = self.referents[start:]
        self.referents = _without_results(
            self.referents, start, _is_each if isinstance(choice, If) else _is_picked_or_found
        )
        middle = len(self.referents)
        otherwise = self.visit(choice.otherwise)
        shared = {each.selector for each in self.referents[:middle]}
        # Whichever branch was taken, a later pronoun means its things, and no one name covers both.
        self.referents[middle:] = [
            each if each.selector in shared else replace(each, selector=None) for each in self.referents[middle:]
        ] + [replace(each, selector=None) for each in first if each.origin is Origin.OUTCOME and not each.weak]
        if isinstance(choice.then, Look | Reveal) and type(choice.otherwise) is type(choice.then):
            self.referents.append(Referent(Seen(), Origin.OUTCOME, plural=True, zone=Zone.LIBRARY))
        return replace(choice, condition=condition, then=then, otherwise=otherwise)


def _lets_several_play(effect: Effect) -> bool:
    return any(isinstance(part, MayPlay) and isinstance(part.player, Each) for part in walk(effect))


def _is_described(selector: Selector) -> bool:
    return not isinstance(selector, Ref)


def _without_results(
    referents: list[Referent], start: int, could_be_meant: Callable[[Referent], bool]
) -> list[Referent]:
    """The referents, as they are if the instructions from `start` on haven't been carried out.

    What those instructions pick or make is left out, or kept as an obstacle if a pronoun could be meant for it.
    """
    earlier = {each.selector for each in referents[:start]}
    kept = referents[:start]
    for each in referents[start:]:
        if not each.name or each.selector in earlier:
            kept.append(each)
        elif could_be_meant(each) and not each.participle:
            kept.append(replace(each, selector=None))
    return kept


def _is_each(thing: Referent) -> bool:
    return thing.is_each


def _is_picked(thing: Referent) -> bool:
    return thing.origin is Origin.GROUP


def _is_picked_or_found(thing: Referent) -> bool:
    return _is_picked(thing) or thing.zone is not Zone.BATTLEFIELD or IsA("card") in conjuncts(thing.description)


def _is_a_result(thing: Referent) -> bool:
    return thing.origin in _NOT_YET_MADE and thing.zone is Zone.BATTLEFIELD


def _is_its_outcome(verb: Effect, thing: Referent, name: str) -> bool:
    """ "Untap all creatures. They…" means all of them, and not only those that were tapped."""
    is_cost = not name.startswith("#")
    whole_group = thing.is_each and verbs.zone_after(verb) is None and not is_cost
    return verbs.reports_objects(verb) and not isinstance(verb, DealDamage) and not whole_group
