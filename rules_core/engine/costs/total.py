"""Working out a total cost (601.2f)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules_core.engine import allowances, costs
from rules_core.engine.choices import choose_one, confirm
from rules_core.engine.dispatch import amount, holds, select
from rules_core.engine.forces import in_force
from rules_core.engine.lacks import Lack, Lacking
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Context, Event, GameObject, InForce, Outcome
from rules_core.engine.trace import Weight
from rules_core.errors import Illegal, TooComplex
from rules_core.model.abilities import Activated, Static, expanded
from rules_core.model.casting import AdjustCost
from rules_core.model.costs import (
    Announce,
    AtLeast,
    Discount,
    Either,
    Loyalty,
    ManaCostOf,
    OnlyOnX,
    PayLife,
    Provided,
    Substitutable,
    Substitution,
    TapSymbol,
    Times,
)
from rules_core.model.mana import ManaCost
from rules_core.model.node import Cost

_NO_MANA = ManaCost()
_MAX_REPEATS = 1000


class Reduction(NamedTuple):
    """A Discount with its amounts worked out."""

    mana: ManaCost
    times: int
    floor: int
    colored_only: bool


@dataclass(slots=True)
class Total:
    """A cost as it builds up. Amounts in it are locked in when they are added."""

    mana: ManaCost = _NO_MANA
    life: int = 0
    loyalty: int | None = None
    others: list[Cost] = field(default_factory=list)
    substitutions: list[tuple[Substitution, int | None]] = field(default_factory=list)  # With the most each can pay.
    discounts: list[Reduction] = field(default_factory=list)
    at_least: int = 0
    colored_x: tuple[str, ...] = ()  # For each generic mana that only one colour can pay, that colour.
    any_mana: str = ""  # As in MayPlay.

    def reserved(self, context: Context) -> GameObject | None:
        """The permanent that the cost itself taps."""
        return context.source if TapSymbol() in self.others else None

    def add(self, parts: Iterable[Cost], context: Context, times: int = 1) -> None:
        for part in parts:
            if isinstance(part, ManaCost):
                variable = part.symbols.count("X")
                fixed = tuple(symbol for symbol in part.symbols if symbol != "X") if variable else part.symbols
                self.mana += ManaCost((part.generic + variable * context.x) * times, fixed * _bounded(times, fixed))
            elif isinstance(part, Times):
                self.add(part.costs, context, times * max(amount(part.count, context), 0))
            elif isinstance(part, PayLife):
                self.life += times * max(amount(part.amount, context), 0)
            elif isinstance(part, Loyalty):
                self.loyalty = (self.loyalty or 0) + times * amount(part.change, context)  # 606.5
            elif isinstance(part, Discount):
                self._add_discount(part, context, times * max(amount(part.times, context), 0))
            elif isinstance(part, Provided):
                self.add(part.costs if holds(part.condition, context) else (), context, times)
            elif isinstance(part, OnlyOnX):
                self.colored_x = (part.color,) * _bounded(context.x, part)
            elif isinstance(part, AtLeast):
                self.at_least = max(self.at_least, part.mana)
            elif isinstance(part, Substitutable):
                before = self.mana.generic
                self.add(part.costs, context, times)
                self.substitutions.append((part.substitution, self.mana.generic - before))
            elif isinstance(part, ManaCostOf):
                self.add(_mana_costs(part, context), context, times)
            elif isinstance(part, Announce):
                _announce(part, context)
            elif isinstance(part, Either):
                for _ in range(_bounded(times, part)):
                    self.add((_choose_option(part, context),), context)
            else:
                self.others += [part] * _bounded(times, part)

    def _add_discount(self, part: Discount, context: Context, times: int) -> None:
        if isinstance(part.mana, ManaCost):
            self.discounts.append(Reduction(part.mana, times, part.floor, part.colored_only))
            return
        for card in select(part.mana.card, context):
            if isinstance(card, GameObject) and (printed := card.traits.mana_cost):
                mana = ManaCost(printed.generic, tuple(symbol for symbol in printed.symbols if symbol != "X"))
                self.discounts.append(Reduction(mana, times, part.floor, part.colored_only))

    def adjust(self, event: Event) -> list[InForce]:
        """Add the increases and reductions that apply to the proposed casting or activation, and return those."""
        assert event.cause is not None
        game = event.cause.game
        forces = [f for f in in_force(game, AdjustCost, event.kind) if _applies(f, event)]
        for force in forces:
            self.add(force.node.costs, force.context.but(events=(event,), targets=event.cause.targets))
        return forces

    def settle(self, context: Context) -> None:
        """Choose how to pay {2/W} and Phyrexian symbols, then apply the reductions and any minimum."""
        self.mana = allowances.with_life_options(context.game, context.actor, self.mana)
        if any("/" in symbol for symbol in self.mana.symbols):
            self._choose_halves(context)
        self.reduce()

    def reduce(self) -> None:
        generic = self.mana.generic
        for discount in sorted(self.discounts, key=lambda each: -each.floor):
            self.mana = _reduced(self.mana, discount)
        if colored := self.colored_x[generic - self.mana.generic : generic]:
            self.mana = ManaCost(self.mana.generic - len(colored), self.mana.symbols + colored)
        self.discounts, self.colored_x = [], ()
        if self.at_least > self.mana.value():
            self.mana += ManaCost(self.at_least - self.mana.value())

    def _choose_halves(self, context: Context) -> None:
        game, player = context.game, context.actor
        generic, symbols = self.mana.generic, []
        for symbol in self.mana.symbols:
            if symbol.startswith("2/"):
                prompt = f"whether to pay {{{symbol}}} with colored mana"
                if choose_one(game, player, "payment", prompt, (True, False)):
                    symbols.append(symbol[2:])
                else:
                    generic += 2
            elif not symbol.endswith("/P"):
                symbols.append(symbol)
            elif self._pays_life_for(symbol, context):
                self.life += 2
                context.paid["phyrexian"] = context.paid.get("phyrexian", 0) + 1
                game.say(f"{player.does('pay')} 2 life for {{{symbol}}}", "107.4f", about=(player, context.source))
            else:
                symbols.append(symbol[:-2])
        self.mana = ManaCost(generic, tuple(symbols))

    def _pays_life_for(self, symbol: str, context: Context) -> bool:
        game, player = context.game, context.actor
        if player.life < self.life + 2:
            text = f"{player} can't pay {self.life + 2} life with a life total of {player.life}"
            game.say(text, "119.4", "107.4f", about=(player, context.source), weight=Weight.KEY)
            return False
        return confirm(game, player, f"whether to pay 2 life for {{{symbol}}}")


def determine(cost: Total, event: Event) -> None:
    """Finish the total cost of the spell or ability that `event` proposes, and record it there."""
    context = event.cause
    assert context is not None
    before = cost.mana
    forces = cost.adjust(event)
    for force in forces:
        if force.uses is not None:
            force.uses -= 1
    changed = bool(forces or cost.discounts)
    generic_only = bool(forces and cost.discounts) and not any(
        getattr(each.mana, "symbols", ()) for each in cost.discounts
    )
    cost.settle(context)
    event.amount, event.label = cost.mana.value(), str(cost.mana)
    if changed and cost.mana != before:
        names = dict.fromkeys(
            str(force.context.source) for force in forces if force.context.source is not context.source
        )
        because = f" because of {' and '.join(names)}" if names else ""
        context.game.say(
            f"the total cost for {context.source} is {cost.mana} rather than {before}{because}",
            "601.2f",
            "118.7",
            about=(context.source, *(force.context.source for force in forces)),
            weight=Weight.KEY,
        )
    elif generic_only and cost.mana.value() and not cost.mana.generic and context.game.witness is not None:
        reducer = forces[0].context.source
        text = f"{reducer} reduces only generic mana, and {context.source} has none in its cost"
        context.game.say(text, "118.7a", "601.2f", about=(context.source, reducer), weight=Weight.KEY)


def _applies(force: InForce, event: Event) -> bool:
    assert event.cause is not None
    return event_matches(force.node.pattern, event, force.context.but(targets=event.cause.targets))


def _bounded(times: int, part: object) -> int:
    if part and times > _MAX_REPEATS:
        raise TooComplex("that cost is paid too many times to keep track of")
    return times


def _mana_costs(part: ManaCostOf, context: Context) -> list[ManaCost]:
    found = []
    for card in select(part.card, context):
        if not isinstance(card, GameObject) or card.traits.mana_cost is None:
            raise Illegal(f"{card} has no mana cost, and a cost based on it can't be paid", "118.6")
        found.append(card.traits.mana_cost)
    return found


def _announce(part: Announce, context: Context) -> None:
    chosen = tuple(select(part.choice, context.but(paying=True)))
    if not chosen and not part.choice.up_to and part.choice.count is not None:
        raise Lacking(Lack.COST, f"{context.actor} can't pay the whole cost for {context.source}", "118.3", "601.2h")
    context.bindings[part.name] = Outcome(bool(chosen), chosen, len(chosen))


def _choose_option(part: Either, context: Context) -> Cost:
    """The options are offered in turn. Whether the mana can be found is settled when the whole cost is paid."""
    payable = [each for each in part.options if costs.can_pay(context, (each,), ignore_mana=True)]
    *offered, last = payable or part.options[:1]
    for option in offered:
        which = f"the {('first', 'second')[part.options.index(option)]} of the costs"
        if confirm(context.game, context.actor, f"whether to pay {which} for {context.source}"):
            return option
    return last


def _reduced(cost: ManaCost, discount: Reduction) -> ManaCost:
    times = discount.times
    symbols, generic = list(cost.symbols), discount.mana.generic * times
    for symbol in discount.mana.symbols * min(times, _MAX_REPEATS):
        halves = set(symbol.split("/"))
        paid = [each for each in symbols if not halves.isdisjoint(each.split("/"))]
        if paid:
            symbols.remove(min(paid, key=len))
        elif not discount.colored_only:
            generic += 1  # 118.7b, 118.7c
    least = min(cost.generic, max(discount.floor - len(symbols), 0))
    return ManaCost(max(cost.generic - generic, least), tuple(symbols))


def substitutions_of(context: Context) -> list[tuple[Substitution, int | None]]:
    """The spell's convoke, improvise and delve, which can pay for any amount."""
    if isinstance(context.ability, Activated):
        return []
    statics = (each.effect for each in expanded(context.source.traits.abilities) if isinstance(each, Static))
    return [(each, None) for each in statics if isinstance(each, Substitution)]
