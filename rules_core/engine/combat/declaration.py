"""What declaring attackers and declaring blockers share: restrictions on the whole, requirements and costs."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, product

from rules_core.engine import costs
from rules_core.engine.choices import Option, choose_one, go_ahead
from rules_core.engine.dispatch import matches
from rules_core.engine.forces import in_force
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Entity, Event, Game, GameObject, InForce, Player
from rules_core.engine.trace import Weight, listed
from rules_core.errors import Illegal
from rules_core.model.continuous import Require, Toll
from rules_core.model.events import Kind
from rules_core.model.turn_rules import CombatLimit, NeedsCompany

Pair = tuple[GameObject, Entity]  # An attacker and what it attacks, or a blocker and what it blocks.
Declaration = tuple[Pair, ...]

_RESTRICTIONS = {Kind.ATTACK: "508.1c", Kind.BLOCK: "509.1b"}
_REQUIREMENTS = {Kind.ATTACK: "508.1d", Kind.BLOCK: "509.1c"}
_COSTS = {Kind.ATTACK: "508.1h", Kind.BLOCK: "509.1d"}


def event_of(kind: Kind, pair: Pair) -> Event:
    return Event(kind, pair[0], pair[0].controller, pair[1])


def matching(game: Game, node_type: type, event: Event) -> list[InForce]:
    forces = in_force(game, node_type, event.kind)
    return [force for force in forces if event_matches(force.node.pattern, event, force.context)]


def group_refusal(game: Game, kind: Kind, pairs: Sequence[Pair]) -> Illegal | None:
    """Why these creatures can't attack, or block, together."""
    creatures = list(dict.fromkeys(creature for creature, _ in pairs))
    for force in in_force(game, NeedsCompany):
        if force.node.kind is kind and len(creatures) <= force.node.others:
            for creature in creatures:
                if matches(force.node.creatures, creature, force.context):
                    return Illegal(f"{creature} can't {kind} without more creatures", _RESTRICTIONS[kind], "506.5")
    for force in in_force(game, CombatLimit):
        limit = force.node
        if limit.if_among is not None and not any(matches(limit.if_among, each, force.context) for each in creatures):
            continue
        counted = {c for c, other in pairs if limit.against is None or matches(limit.against, other, force.context)}
        if limit.kind is kind and len(counted) > limit.most:
            return Illegal(f"{force.context.source} lets no more than {limit.most} {kind}", _RESTRICTIONS[kind])
    return None


def _obeyed(game: Game, kind: Kind, pairs: Iterable[Pair]) -> dict[tuple[InForce, Entity], None]:
    """The requirements that the pairs obey, each with the creature that it is about."""
    obeyed: dict[tuple[InForce, Entity], None] = {}
    for pair in pairs:
        obeyed.update({(force, pair[0]): None for force in matching(game, Require, event_of(kind, pair))})
        if kind is Kind.BLOCK:
            blocked = Event(Kind.BLOCKED, pair[1], game.active)
            obeyed.update({(force, pair[1]): None for force in matching(game, Require, blocked)})
    return obeyed


def has_requirements(game: Game, kind: Kind) -> bool:
    return bool(in_force(game, Require, kind) or (kind is Kind.BLOCK and in_force(game, Require, Kind.BLOCKED)))


def complete(
    game: Game,
    kind: Kind,
    player: Player,
    wanted: Sequence[Pair],
    ways: dict[GameObject, list[Declaration]],
    refusal: Callable[[Sequence[Pair]], Illegal | None],
) -> Declaration:
    """The legal declaration nearest to `wanted` that obeys the most requirements (508.1d, 509.1c).

    `ways` has everything that each creature could do, taken by itself.
    """

    def merit(pairs: Declaration) -> tuple[int, int, int]:
        return len(_obeyed(game, kind, pairs)), sum(pair in wanted for pair in pairs), -len(pairs)

    def free(way: Declaration) -> bool:
        return all(pair in wanted or not matching(game, Toll, event_of(kind, pair)) for pair in way)

    def best_of(options: list[list[Declaration]]) -> list[Declaration]:
        legal = []
        for combination in product(*options):
            game.budget.spend()
            if refusal(pairs := tuple(chain.from_iterable(combination))) is None:
                legal.append(pairs)
        return _best(legal, merit)

    options = [[(), *filter(free, each)] for each in ways.values()]
    # Each creature's own best is the best overall, unless a restriction or "must be blocked" ties them together.
    independent = kind is Kind.ATTACK or not in_force(game, Require, Kind.BLOCKED)
    best = (independent and best_of([_best(each, merit) for each in options])) or best_of(options)
    named = [Option("", pairs, description=listed(f"{a} {kind}s {b}" for a, b in pairs)) for pairs in best]
    chosen = choose_one(game, player, "order", f"how to {kind}", named).value
    rule = _REQUIREMENTS[kind]
    for pair in chosen:
        if pair not in wanted:
            sources = listed(dict.fromkeys(str(force.context.source) for force, _ in _obeyed(game, kind, chosen)))
            game.say(f"{pair[0]} has to {kind}, because of {sources}", rule, about=pair, weight=Weight.KEY)
    for creature, own in ways.items():
        tolled = own and not any(map(free, own)) and _obeyed(game, kind, own[0])
        if tolled and all(pair[0] is not creature for pair in chosen):
            text = f"{creature} must {kind} if able, but nobody has to pay a cost so that it can"
            game.say(text, rule, about=(creature,), weight=Weight.KEY)
    for pair in wanted:
        if pair not in chosen:
            why = refusal(wanted) or Illegal(f"that {kind} by {pair[0]} would leave a requirement unmet", rule)
            game.director.refused(pair[0], why)
    return chosen


def _best(options: list[Declaration], merit: Callable[[Declaration], tuple[int, int, int]]) -> list[Declaration]:
    merits = [merit(option) for option in options]
    top = max(merits, default=None)
    return [option for option, own in zip(options, merits, strict=True) if own == top]


def pay_tolls(game: Game, kind: Kind, pairs: Sequence[Pair]) -> list[Pair]:
    """Pay what it costs to attack or block. Returns the pairs that were paid for."""
    paid = []
    for pair in pairs:
        event = event_of(kind, pair)
        for force in matching(game, Toll, event):
            context = force.context.but(actors=(pair[0].controller,), events=(event,))
            source = force.context.source
            payable = costs.can_pay(context, force.node.costs)
            if payable and not go_ahead(game, pair[0].controller, f"whether to pay for {pair[0]} to {kind}"):
                game.say(f"{source}'s cost isn't paid, so {pair[0]} doesn't {kind}", _COSTS[kind], about=pair)
                break
            if not (payable and costs.pay(context, force.node.costs)):
                why = Illegal(f"{source}'s cost for {pair[0]} to {kind} can't be paid", _COSTS[kind])
                game.director.refused(pair[0], why)
                break
            game.say(f"{source}'s cost for {pair[0]} to {kind} is paid", _COSTS[kind], about=pair, weight=Weight.KEY)
        else:
            paid.append(pair)
    return paid
