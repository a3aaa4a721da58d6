"""Mana symbols and costs (107.4, 118)."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rules_core.model.abilities import Ability
from rules_core.model.amounts import Arithmetic, Stat, X
from rules_core.model.conditions import Compare
from rules_core.model.costs import (
    Discount,
    Do,
    Either,
    Loyalty,
    ManaCostOf,
    PayLife,
    Requires,
    Substitutable,
    Substitution,
    TapSymbol,
    Times,
    UntapSymbol,
)
from rules_core.model.effects import Counters, RemoveCounters, Reveal
from rules_core.model.filters import (
    Among,
    ControlledBy,
    HasType,
    InZone,
    IsPlayer,
    Not,
    OwnedBy,
    all_of,
    any_of,
    conjuncts,
)
from rules_core.model.flow import May, Pay
from rules_core.model.mana import ManaCost, parse_mana_cost
from rules_core.model.node import Cost, Count, Effect, Filter, Node, Selector, walk
from rules_core.model.selectors import ACTOR, THIS, Chosen, Target
from rules_core.model.terms import Zone
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.pronouns import Other
from rules_core.oracle.syntax import Tokens, oracle

N = TypeVar("N", bound=Node)
Costs = tuple[Cost, ...]

_GERUNDS = {
    "discarding": "discard",
    "sacrificing": "sacrifice",
    "exiling": "exile",
    "removing": "remove",
    "foraging": "forage",
}
_ENERGY = re.compile(r"\{e\}")
_SYMBOL = re.compile(r"\{(\d+|[wubrgcsx]|[wubrgc2]/[wubrg]|([wubrg]/){1,2}p)\}")
WATERBEND = Substitution(
    "waterbend", all_of(any_of(HasType("Artifact"), HasType("Creature")), ControlledBy(Among(ACTOR))), "701.67a"
)


X_IS_POSITIVE = Requires(Compare(X(), ">", 0))


def _run_end(tokens: Sequence[str], at: int, fits: "re.Pattern[str]") -> int:
    return next((end for end in range(at, len(tokens)) if not fits.fullmatch(tokens[end])), len(tokens))


def _scan_mana(tokens: Sequence[str], at: int) -> Iterator[tuple[ManaCost | None, int]]:
    end = _run_end(tokens, at, _SYMBOL)
    yield parse_mana_cost("".join(tokens[at:end])), end


def _scan_energy(tokens: Sequence[str], at: int) -> Iterator[tuple[int, int]]:
    end = _run_end(tokens, at, _ENERGY)
    yield end - at, end


oracle.scanner("mana", _SYMBOL.fullmatch, _scan_mana)
oracle.scanner("energy_symbols", "{e}".__eq__, _scan_energy)


def as_costs(mana: ManaCost) -> Costs:
    """The mana with each {X} as an amount, so that "where X is" can define it."""
    if "X" not in mana.symbols:
        return (mana,)
    rest = ManaCost(mana.generic, tuple(symbol for symbol in mana.symbols if symbol != "X"))
    return (Times((ManaCost(mana.symbols.count("X")),), X()), *([rest] if rest.value() else []))


def other_than_this(tree: N) -> N:
    """In a cost or a keyword, "other" objects are other than the object itself."""
    return tree if IsPlayer() in walk(tree) else replacing(tree, Other(), Not(Among(THIS)))


def bundled(costs: Costs) -> Cost:
    return costs[0] if len(costs) == 1 else Times(costs, 1)


oracle.rule("payable", "<mana>")(as_costs)


@oracle.rule("payable", "<amount> life", "life equal to <amount>")
def _life(amount: Count) -> Costs:
    return (PayLife(amount),)


@oracle.rule("payable", "half your life , rounded up")
def _half_life() -> Costs:
    return (PayLife(Arithmetic("/up", Stat("life", ACTOR), 2)),)


@oracle.rule("payable", "<amount:energy_symbols>", "<amount:number> {e}", "an amount of {e} equal to <amount>")
def _energy(amount: Count) -> Costs:
    return (Do(RemoveCounters((Counters("energy", amount),), ACTOR)),)


@oracle.rule("payable", "<count:number> <mana>", penalty=1)
def _several_of(count: Count, mana: ManaCost) -> Costs:
    return (Times((mana,), count),)


@oracle.rule("payable", "<objects:possessor> mana cost reduced by <mana>")
def _reduced_mana_cost(objects: Selector, mana: ManaCost) -> Costs:
    return (ManaCostOf(objects), Discount(mana))


@oracle.rule("payable", "<objects:possessor> mana cost")
def _mana_cost_of(objects: Selector) -> Costs:
    return (ManaCostOf(objects),)


oracle.rule("cost", "<mana>")(as_costs)
oracle.phrases("cost", {"{t}": (TapSymbol(),), "{q}": (UntapSymbol(),)})


@oracle.rule("cost", "<action>")
def _instruction(action: Effect) -> Costs | None:
    if isinstance(action, Pay):
        return action.costs
    if isinstance(action, May) or any(isinstance(part, Target | Pay) for part in walk(action, skip=Ability)):
        return None
    return (Do(other_than_this(action)),)


@oracle.rule("action", "waterbend+s <mana>")
def _waterbend(mana: ManaCost) -> Effect:
    return Pay((Substitutable(as_costs(mana), WATERBEND),))


@oracle.rule("costs", "<cost>")
def _one(cost: Costs) -> Costs:
    return cost


@oracle.rule("costs", "<costs> (, | and | , and) <cost>")
def _more(costs: Costs, cost: Costs) -> Costs:
    return costs + cost


@oracle.rule("costs", "<first:cost> or <last:cost>", "<first:cost> , <middle:cost> , or <last:cost>")
def _either(first: Costs, last: Costs, middle: Costs = ()) -> Costs | None:
    if TapSymbol() in first:
        return None
    return (Either(tuple(bundled(option) for option in (first, middle, last) if option)),)


@oracle.rule("loyalty_cost", "sign=(+ | -) <number>", "0")
def _loyalty(sign: str = "+", number: Count = 0) -> Costs:
    if sign == "-":
        number = -number if isinstance(number, int) else Arithmetic("*", -1, number)
    return (Loyalty(number),)


def _scan_bracketed(tokens: Sequence[str], at: int) -> Iterator[tuple[Costs, int]]:
    """A loyalty cost inside a sentence, "[+1]". A pattern can't spell a bracket."""
    if written := re.fullmatch(r"\[([+-]\d+)\]", "".join(tokens[at : at + 4])):
        yield (Loyalty(int(written[1])),), at + 4


oracle.scanner("bracketed", "[".__eq__, _scan_bracketed)


@oracle.rule("by_paying", "paying <costs:payable>", "<earlier:by_paying> and paying <costs:payable>")
@oracle.rule("by_paying", "<costs:doing>", "<earlier:by_paying> and <costs:doing>")
def _by_paying(costs: Costs, earlier: Costs = ()) -> Costs:
    return earlier + costs


def _scan_gerund(tokens: Sequence[str], at: int) -> Iterator[tuple[Costs, int]]:
    """ "Discarding a card" is read as the cost "discard a card"."""
    plain = Tokens(" ".join((_GERUNDS[tokens[at]], *tokens[at + 1 :])))
    readings = oracle.chart(plain).starting("cost")
    for reading in readings:
        if reading.penalty == min(other.penalty for other in readings if other.end == reading.end):
            yield reading.value, at + reading.end


oracle.scanner("doing", _GERUNDS.__contains__, _scan_gerund)


@oracle.rule("action", "behold (a | an) <noun>")
def _behold(noun: Filter) -> Effect:
    """Reveal such a card from your hand, or choose such a permanent that you control (701.4a)."""
    quality = all_of(*(part for part in conjuncts(noun) if not isinstance(part, InZone)))
    held = all_of(InZone(Zone.HAND), OwnedBy(Among(ACTOR)), Not(Among(THIS)))
    controlled = all_of(InZone(Zone.BATTLEFIELD), ControlledBy(Among(ACTOR)))
    return Reveal(Chosen(all_of(quality, any_of(held, controlled))))
