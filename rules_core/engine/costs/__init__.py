"""Paying costs (118, 601.2h)."""

from collections.abc import Sequence

from rules_core.engine import allowances, pipeline, prohibitions
from rules_core.engine.checkpoint import checkpoint
from rules_core.engine.choices import choose_number
from rules_core.engine.costs import total
from rules_core.engine.dispatch import holds, possible, run
from rules_core.engine.effects import acting
from rules_core.engine.lacks import Lacking, of_cost
from rules_core.engine.mana import named, payment
from rules_core.engine.state import Context, Event, Mana, Outcome
from rules_core.engine.trace import Weight
from rules_core.errors import Illegal
from rules_core.model.abilities import Ability
from rules_core.model.amounts import X
from rules_core.model.costs import Announce, Do, Either, Requires, TapSymbol, UntapSymbol
from rules_core.model.events import Kind
from rules_core.model.filters import Measures
from rules_core.model.flow import Noting
from rules_core.model.mana import ManaCost
from rules_core.model.node import Cost, children, walk
from rules_core.model.selectors import Ref

_UNLIMITED = 10_000
_MAX_COUNTED = 200
_MAX_MEASURED = 16


def can_pay(context: Context, costs: Sequence[Cost], ignore_mana: bool = False) -> bool:
    """Whether the actor could pay, during the resolution of a spell or ability or for a special action."""
    for at, part in enumerate(costs):
        if isinstance(part, Announce):  # What follows it depends on a choice that isn't made yet.
            return acting.enough(part.choice, context) and can_pay(context, costs[:at], ignore_mana)
        if isinstance(part, Either):
            rest = (*costs[:at], *costs[at + 1 :])
            return any(can_pay(context, (option, *rest), ignore_mana) for option in part.options)
    cost = total.Total()
    cost.add(costs, context)
    if obstacle(context, cost) is not None:
        return False
    if ignore_mana or context.actor.pays_freely:
        return True
    # A Phyrexian symbol is taken as paid with life where there is life to spare, and {2/W} by its colour.
    life = context.actor.life - cost.life
    symbols = []
    for symbol in allowances.with_life_options(context.game, context.actor, cost.mana).symbols:
        if symbol.endswith("/P") and life >= 2:
            life -= 2
        else:
            symbols.append(symbol.removeprefix("2/").removesuffix("/P"))
    cost.mana = ManaCost(cost.mana.generic, tuple(symbols))
    cost.reduce()
    return not cost.mana.value() or payment.first_plan(context, cost) is not None


def pay(context: Context, costs: Sequence[Cost]) -> bool:
    """The actor pays all of it, or nothing if they can't."""
    if not can_pay(context, costs):
        return False
    cost = total.Total()
    cost.add(costs, context)
    cost.settle(context)
    rewind = checkpoint(context.game)
    try:
        pay_total(context, cost)
    except named.Misspent as why:
        rewind()
        context.game.say(why.reason, *why.rules, about=(context.source, context.actor), weight=Weight.KEY)
        return False
    return True


def mentions_x(costs: Sequence[Cost]) -> bool:
    return any(
        "X" in cost.symbols if type(cost) is ManaCost else any(type(part) is X for part in walk(cost, skip=Ability))
        for cost in costs
    )


def choose_x(context: Context, costs: Sequence[Cost], event: Event | None = None) -> int:
    """Announce X (107.3a), from the values that aren't plainly beyond the actor's means."""
    fixed = [cost for cost in costs if not isinstance(cost, Either)]

    def with_x(x: int) -> "total.Total":
        cost = total.Total()
        cost.add(fixed, context.but(x=x))
        return cost

    base, most = with_x(0), _UNLIMITED
    if (step := with_x(1).mana.value() - base.mana.value()) and not context.actor.pays_freely:
        if event is not None:
            base.adjust(event)
            base.substitutions += total.substitutions_of(context)
        relief = sum(discount.mana.value() * discount.times for discount in base.discounts)
        needed = base.mana.generic + sum(not symbol.endswith("/P") for symbol in base.mana.symbols)
        most = max(payment.capacity(context, base) + relief - needed, 0) // step
    if any(isinstance(part, Measures) and part.bound == X() for cost in fixed for part in walk(cost)):
        most = min(most, _MAX_MEASURED)  # "With mana value X": one value can work where a lesser one doesn't.
    elif mentions_x([cost for cost in fixed if not isinstance(cost, ManaCost)]):
        beyond = (x for x in range(1, min(most, _MAX_COUNTED) + 1) if obstacle(context.but(x=x), with_x(x)))
        most = next(beyond, most + 1) - 1
    return choose_number(context.game, context.actor, f"the value of X for {context.source}", 0, most)


def obstacle(context: Context, cost: "total.Total") -> Illegal | None:
    """Why the parts of the cost other than mana can't be paid now, if they can't."""
    player, source = context.actor, context.source
    if cost.life:
        if cost.life > player.life:
            return Illegal(f"{player} can't pay {cost.life} life with a life total of {player.life}", "119.4")
        if refusal := prohibitions.refusal(context.game, _life_payment(context, cost.life)):
            return Illegal(refusal.reason, "119.8", *refusal.rules)
    if cost.loyalty is not None and source.counters.get("loyalty", 0) + cost.loyalty < 0:
        return Illegal(f"{source} doesn't have {-cost.loyalty} loyalty counters to remove", "606.6")
    parts = (part for part in cost.others if not _awaits_another(part, context))
    return next(filter(None, (_part_obstacle(context, part) for part in parts)), None)


def _awaits_another(part: Cost, context: Context) -> bool:
    """In "reveal a card and exile it", the second part can be checked only once the first has been paid."""
    return isinstance(part, Do) and any(
        isinstance(each, Ref) and each.name not in context.bindings for each in children(part.effect)
    )


def _part_obstacle(context: Context, part: Cost) -> Illegal | None:
    source = context.source
    if isinstance(part, Do):
        if not possible(part.effect, context):
            why = context.game.witness.why_unpaid(part.effect, context) if context.game.witness else ""
            reason = f"{context.actor} can't pay the whole cost for {source}{why}"
            return Lacking(of_cost(part), reason, "118.3", "601.2h")
    elif isinstance(part, Requires):
        if not holds(part.condition, context):
            return Illegal(f"{source} doesn't allow that value of X", "107.3a")
    elif isinstance(part, TapSymbol):
        if source.tapped or source.gone:
            return Illegal(f"{source} is already tapped, so it can't be tapped to pay {{T}}", "107.5", "118.3")
    elif not source.tapped or source.gone:
        return Illegal(f"{source} is already untapped, so it can't be untapped to pay {{Q}}", "107.6", "118.3")
    return None


def _life_payment(context: Context, life: int) -> Event:
    return Event(Kind.LOSE_LIFE, player=context.actor, amount=life, tags=frozenset({"payment"}), cause=context)


def pay_total(context: Context, cost: "total.Total", mana_paid: bool = False) -> tuple[Mana, ...]:
    """Pay a total cost and return the mana spent. Illegal if it can't all be paid, perhaps after paying some."""
    game, player, source = context.game, context.actor, context.source
    spent: tuple[Mana, ...] = ()
    if not mana_paid and (cost.mana.generic or cost.mana.symbols):
        if problem := obstacle(context, cost):
            raise problem
        spent = payment.pay(context, cost)
    view = context if context.paying else context.but(paying=True)
    if cost.life or cost.loyalty:
        if problem := obstacle(context, total.Total(life=cost.life, loyalty=cost.loyalty)):
            raise problem
        if cost.life:
            pipeline.perform(game, [_life_payment(view, cost.life)])
        if cost.loyalty:
            kind = Kind.ADD_COUNTERS if cost.loyalty > 0 else Kind.REMOVE_COUNTERS
            pipeline.perform(game, [Event(kind, source, player, amount=abs(cost.loyalty), label="loyalty", cause=view)])
    for part in cost.others:
        if problem := _part_obstacle(view, part):
            raise problem
        if isinstance(part, Do):
            _carry_out(part, view)
        elif not isinstance(part, Requires):
            kind = Kind.UNTAP if isinstance(part, UntapSymbol) else Kind.TAP
            pipeline.perform(game, [Event(kind, source, player, cause=view)])
    return spent


def _carry_out(cost: Do, context: Context) -> None:
    """The outcome is bound for "the sacrificed creature", which may be on another line than the cost."""
    outcome = run(cost.effect, context)
    effect = cost.effect.effect if isinstance(cost.effect, Noting) else cost.effect
    if name := getattr(effect, "participle", ""):
        earlier = context.bindings.get(name, Outcome())
        context.bindings[name] = Outcome(True, earlier.entities + outcome.entities, earlier.amount + outcome.amount)
