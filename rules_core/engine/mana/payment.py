"""Paying the mana in a total cost: mana abilities first, then the pool and any substitutes (601.2g, 601.2h)."""

from collections.abc import Iterable, Iterator

from rules_core.engine import activation, mana, pipeline, zones
from rules_core.engine.choices import Option, choose_one, choose_some
from rules_core.engine.costs import total
from rules_core.engine.dispatch import AMOUNTS, CONDITIONS, matches, run, select
from rules_core.engine.forces import in_force
from rules_core.engine.mana import adding, named, sources
from rules_core.engine.mana.planner import Employ, Pip, Plan, Spend, Unit, pips_of, plans, spent_by
from rules_core.engine.state import Context, Event, GameObject, InForce, Mana, Outcome
from rules_core.engine.trace import Weight, listed
from rules_core.errors import Illegal, TooComplex, Unsupported
from rules_core.model.abilities import Triggered, expanded
from rules_core.model.casting import ManaSpent, NotWhilePaying
from rules_core.model.costs import Substitution
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.model.node import walk
from rules_core.model.producing import SPENT_ON, SpendAsAny, WhenSpent
from rules_core.model.selectors import ExiledWith
from rules_core.model.terms import COLORS, Zone

UNKNOWN_TYPE = "?"  # Of mana that was paid freely, where any type would have done.
_MAX_PLANS = 24


def _spends_as_any(context: Context, force: InForce) -> bool:
    if not matches(force.node.players, context.actor, force.context):
        return False
    if force.node.borrowed and any(each is context.ability for each in expanded(context.source.printed.abilities)):
        return False
    return force.node.spells is None or (context.paying and matches(force.node.spells, context.source, force.context))


def _pips(context: Context, cost: "total.Total") -> list[Pip]:
    freed = any(_spends_as_any(context, force) for force in in_force(context.game, SpendAsAny))
    pips = pips_of(cost.mana, "color" if freed and cost.any_mana != "type" else cost.any_mana)
    for substitution, limit in cost.substitutions:
        payable = [at for at, pip in enumerate(pips) if pip.generic or (substitution.pays_colors and not pip.snow)]
        for at in payable if limit is None else payable[::-1][:limit]:
            pips[at] = pips[at]._replace(substitutes=(*pips[at].substitutes, substitution.name))
    return pips


def _supply(context: Context, cost: "total.Total", thorough: bool) -> "sources.Supply":
    context.game.notes[adding.NEEDED] = "".join(symbol[0] for symbol in cost.mana.symbols)
    try:
        return sources.available(context, [each for each, _ in cost.substitutions], cost.reserved(context), thorough)
    finally:
        context.game.notes.pop(adding.NEEDED, None)


def _plans(context: Context, cost: "total.Total", supply: "sources.Supply", exact: bool = False) -> Iterator[Plan]:
    pool = [sources.unit_of(each, context) for each in context.actor.pool]
    return plans(_pips(context, cost), pool, supply.sources, context.game.budget, exact)


def first_plan(context: Context, cost: "total.Total") -> Plan | None:
    """The most natural way to pay, or None if there is certainly none."""
    for thorough in (False, True):
        supply = _supply(context, cost, thorough)
        if (plan := next(_plans(context, cost, supply), None)) is not None:
            return plan
    if supply.doubt is not None:
        raise supply.doubt
    return None


def capacity(context: Context, cost: "total.Total") -> int:
    """A bound on how much mana the actor could pay."""
    supply = _supply(context, cost, thorough=True)
    if supply.doubt is not None:
        raise supply.doubt
    return len(context.actor.pool) + sum(len(source.objects) * source.most for source in supply.sources)


def shortfall(context: Context, cost: "total.Total") -> Illegal:
    reason, rules = f"{context.actor} can't pay {cost.mana} for {context.source}", ["601.2h", "118.3"]
    for substitution, limit in cost.substitutions:
        rules.insert(0, substitution.rule)
        if limit is not None and limit < cost.mana.generic:
            reason += f": {substitution.name} pays for only {limit} of it, however the cost is increased"
            rules.insert(0, "701.67b")
        elif not substitution.exiles:
            reason += f", even with {substitution.name}: what is tapped or sacrificed for mana can't be tapped for it"
    if any(not sources.unit_of(each, context).usable for each in context.actor.pool):
        rules.insert(0, "106.6")
    return Illegal(reason, *rules)


def pay(context: Context, cost: "total.Total") -> tuple[Mana, ...]:
    """Pay the cost's mana, and return the mana that was spent."""
    _exile_for_its_own_sake(context, cost)
    tapped = named.tap_sources(context, cost.mana)
    _use_named_substitutes(context, cost)
    if context.actor.pays_freely:
        spent = _pay_freely(context, cost)
    elif concerns := sources.concerns(context):
        spent = _pay_exactly(context, cost, concerns)
    elif (plan := first_plan(context, cost)) is None:
        raise shortfall(context, cost)
    else:
        spent = _follow(context, cost, _choose_plan(context, cost, plan))
    named.check_spent(context, tapped, spent, cost.mana)
    for each in spent:
        for rider in each.riders:
            if isinstance(rider, WhenSpent) and each.context and context.paying and context.source.zone is Zone.STACK:
                view = each.context.but(bindings={SPENT_ON.name: Outcome(entities=(context.source,))})
                if matches(rider.spells, context.source, view):
                    run(rider.effect, view)
    return spent


def _exile_for_its_own_sake(context: Context, cost: "total.Total") -> None:
    """A spell that refers to the cards exiled with it makes delving an open choice, settled before the mana."""
    for how, limit in list(cost.substitutions):
        if how.exiles and any(isinstance(p, ExiledWith) for a in context.source.traits.abilities for p in walk(a)):
            cost.substitutions.remove((how, limit))
            if cards := _cards_to_exile(context, how, 0, cost.mana.generic):
                cost.mana = ManaCost(cost.mana.generic - len(cards), cost.mana.symbols)
                _substitute(context, cost, how, cards)
                context.source.notes["exiled"] = tuple(card.successor for card in cards)


def _use_named_substitutes(context: Context, cost: "total.Total") -> None:
    """What the player names for convoke, delve and the like is used, even if mana could pay instead."""
    game, player = context.game, context.actor
    for at, (how, limit) in enumerate(cost.substitutions):
        yours = [each for each in game.battlefield if each.controller is player and not each.tapped]
        able = [each for each in (player.graveyard if how.exiles else yours) if matches(how.payers, each, context)]
        most = cost.mana.generic + how.pays_colors * len(cost.mana.symbols)
        most = most if limit is None else min(most, limit)
        used = choose_some(game, player, "named", f"what to use for {how.name}", able, 0, most, context=context)
        for each in sorted(used, key=lambda each: len(each.traits.colors)):
            cost.mana = _less_one(context, cost, each.traits.colors if how.pays_colors else frozenset())
        if used:
            _substitute(context, cost, how, list(used))
            cost.substitutions[at] = how, None if limit is None else limit - len(used)


def _less_one(context: Context, cost: "total.Total", colors: frozenset[str]) -> ManaCost:
    """The mana left to pay once something of those colors has paid for one of it."""
    generic, symbols = cost.mana.generic, cost.mana.symbols
    fitting = [symbols.index(each) for each in dict.fromkeys(symbols) if not colors.isdisjoint(each.split("/"))]
    left = [ManaCost(generic, symbols[:at] + symbols[at + 1 :]) for at in fitting]
    left += [ManaCost(generic - 1, symbols)] if generic else []
    if not left:
        raise shortfall(context, cost)
    options = [Option(str(each), each) for each in left]
    return choose_one(context.game, context.actor, "payment", _prompt(context, cost), options).value


def _cards_to_exile(context: Context, how: Substitution, least: int, most: int) -> list[GameObject]:
    player, prompt = context.actor, f"the cards to exile for {how.name}"
    cards = [card for card in player.graveyard if matches(how.payers, card, context)]
    return list(choose_some(context.game, player, "picks", prompt, cards, least, most, context=context))


def _pay_freely(context: Context, cost: "total.Total") -> tuple[Mana, ...]:
    pool, spent = context.actor.pool, []
    for pip in _pips(context, cost):
        at = next((at for at, each in enumerate(pool) if sources.unit_of(each, context).pays(pip)), None)
        spent.append(Mana(pip.types if len(pip.types) == 1 else UNKNOWN_TYPE) if at is None else pool.pop(at))
    if any(each.source is None for each in spent) and _sources_matter(context):
        raise Unsupported(f"the question doesn't say what is tapped to pay for {context.source}, and that matters here")
    return tuple(spent)


def _sources_matter(context: Context) -> bool:
    """Whether tapping for mana, or spending a certain source's mana, would do more than pay."""
    watchers = in_force(context.game, Triggered, Kind.ADD_MANA)
    if any(not mana.is_mana_ability(force.node) for force in watchers):
        return True
    return any(isinstance(each, WhenSpent) for each in sources.concerns(context))


def _pay_exactly(context: Context, cost: "total.Total", concerns: list[ManaSpent | WhenSpent]) -> tuple[Mana, ...]:
    """Which mana is spent is an open choice, as far as anything can tell the difference."""
    game, asked = context.game, [each for each in concerns if isinstance(each, ManaSpent)]
    game.notes[sources.WATCHED_SOURCES] = tuple(each.source for each in asked if each.source is not None)
    supply = _supply(context, cost, thorough=True)
    if supply.doubt is not None:
        raise supply.doubt
    by_type = any(each.what for each in asked)
    kinds: dict[str, list[Plan]] = {}
    for plan in _plans(context, cost, supply, exact=True):
        told_apart = (unit for unit in spent_by(plan) if by_type or unit.notable)
        kinds.setdefault("".join(f"{{{unit.type}}}{'*' * unit.notable}" for unit in told_apart), []).append(plan)
    if not kinds:
        raise shortfall(context, cost)
    options = [Option(mana_spent or "ordinary mana", alike) for mana_spent, alike in kinds.items()]
    alike = choose_one(game, context.actor, "order", f"the mana to spend on {context.source}", options).value
    spent = _follow(context, cost, _choose_among(context, cost, alike))
    del game.notes[sources.WATCHED_SOURCES]
    return spent


def _choose_plan(context: Context, cost: "total.Total", first: Plan) -> Plan:
    """Other plans are worked out only if the first leads nowhere."""
    if choose_one(context.game, context.actor, "payment", _prompt(context, cost), (True, False)):
        return first
    every = _plans(context, cost, _supply(context, cost, thorough=True))
    return _choose_among(context, cost, (plan for plan in every if _employed(plan) != _employed(first)))


def _prompt(context: Context, cost: "total.Total") -> str:
    return f"how to pay {cost.mana} for {context.source}"


def _choose_among(context: Context, cost: "total.Total", candidates: Iterable[Plan]) -> Plan:
    distinct: dict[object, Plan] = {}
    for plan in candidates:
        distinct.setdefault(_employed(plan), plan)
        if len(distinct) == _MAX_PLANS:
            break
    options = [Option(f"plan {at}", plan) for at, plan in enumerate(distinct.values())]
    if not options:
        raise Illegal(f"there is no other way to pay {cost.mana} for {context.source}", "601.2h")
    taken = choose_one(context.game, context.actor, "payment", _prompt(context, cost), options)
    if len(options) == _MAX_PLANS and taken is options[-1]:
        raise TooComplex(f"there are too many ways to choose {_prompt(context, cost)}")
    return taken.value


def _employed(plan: Plan) -> tuple[object, ...]:
    """What the plan uses up and what it leaves floating, which is all that later payments can tell."""
    steps = [step for step in plan if isinstance(step, Employ)]
    change = [unit.type for step in steps for unit in step.use.output]
    from_pool = []
    for step in plan:
        if isinstance(step, Spend):
            if step.unit.type in change:
                change.remove(step.unit.type)
            else:
                from_pool.append(step.unit.type)
    return (*sorted(step.obj.id for step in steps), "".join(sorted(change)), "".join(sorted(from_pool)))


def _can_wait(step: Spend | Employ) -> bool:
    """What only taps goes first, before anything is sacrificed that it needs or counts."""
    if isinstance(step, Spend) or step.use.ability is None or step.use.input:
        return True
    return step.use.ability.costs != sources.ONLY_TAP


def _follow(context: Context, cost: "total.Total", plan: Plan) -> tuple[Mana, ...]:
    game, player = context.game, context.actor
    standing_in: dict[Substitution, list[GameObject]] = {}
    for step in sorted(plan, key=_can_wait):
        if isinstance(step, Spend):
            if step.feeds:
                _take(context, cost, step.unit)
        elif step.use.substitution is not None:
            standing_in.setdefault(step.use.substitution, []).append(step.obj)
        elif step.use.ability is not None:
            game.notes[adding.WANTED] = "".join(unit.type for unit in step.use.output)
            try:
                activation.perform(Context(game, step.obj, player, step.use.ability), step.use.ability, mana_paid=True)
            finally:
                game.notes.pop(adding.WANTED, None)
    spent = tuple(_take(context, cost, step.unit) for step in plan if isinstance(step, Spend) and not step.feeds)
    for substitution, objects in standing_in.items():
        if substitution.exiles:
            objects[:] = _cards_to_exile(context, substitution, len(objects), len(objects))
        _substitute(context, cost, substitution, objects)
    return spent


def _take(context: Context, cost: "total.Total", unit: Unit) -> Mana:
    pool = context.actor.pool
    for at, each in enumerate(pool):
        if each.type == unit.type and sources.unit_of(each, context) == unit:
            return pool.pop(at)
    raise shortfall(context, cost)


def _substitute(context: Context, cost: "total.Total", how: Substitution, objects: list[GameObject]) -> None:
    game, player = context.game, context.actor
    if how.exiles:
        events = [zones.moving(game, card, Zone.EXILE, context) for card in objects]
    else:
        events = [Event(Kind.TAP, obj, player, cause=context) for obj in objects if not (obj.gone or obj.tapped)]
    if len(events) < len(objects):
        raise shortfall(context, cost)
    text = f"{player.does('exile' if how.exiles else 'tap')} {listed(objects)} to pay {len(objects)} with {how.name}"
    if any(activation.summoning_sick(game, obj) for obj in objects):
        text += ", which isn't a {T} cost, so summoning sickness doesn't matter"
    limited = any(each is how and limit not in (None, cost.mana.generic) for each, limit in cost.substitutions)
    rules = (how.rule, "701.67b") if limited else (how.rule,)
    game.say(text, *rules, about=(context.source, *objects), weight=Weight.KEY)
    pipeline.perform(game, events)
    context.bindings[how.name] = Outcome(entities=tuple(objects))


@AMOUNTS.of(ManaSpent)
def _mana_spent(node: ManaSpent, context: Context) -> int:
    spells = [each for each in select(node.spell, context) if isinstance(each, GameObject)]
    spent = [each for spell in spells if spell.context for each in spell.context.mana_spent]
    if node.source is not None:
        if any(each.source is None for each in spent):
            raise Unsupported(f"the question doesn't say where the mana spent on {spells[0]} came from")
        spent = [each for each in spent if each.source is not None and matches(node.source, each.source, context)]
    types = [each.type for each in spent]
    if not node.what:
        return len(types)
    if UNKNOWN_TYPE in types:
        raise Unsupported(f"the question doesn't say what mana was spent on {spells[0]}")
    return len(set(types).intersection(COLORS)) if node.what == "colors" else types.count(node.what)


@CONDITIONS.of(NotWhilePaying)
def _not_while_paying(node: NotWhilePaying, context: Context) -> bool:
    return adding.WANTED not in context.game.notes
