"""Instructions one after another (608.2c), where several players may be following them (608.2e)."""

from collections import defaultdict
from itertools import takewhile

from rules_core.engine.dispatch import EFFECTS, POSSIBLE, possible, run
from rules_core.engine.effects import acting
from rules_core.engine.state import DONE, Context, Outcome, Player
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability
from rules_core.model.actions import ChooseNumber, ChooseValue, FlipCoin, RollDie
from rules_core.model.amounts import Extreme, Tally
from rules_core.model.conditions import Did
from rules_core.model.effects import CreateTokens, Discard, Move, PutCounters, RemoveCounters, Sacrifice, Tap
from rules_core.model.flow import Noting, Pay, PayFreely, Steps
from rules_core.model.library import Seen, Separate
from rules_core.model.node import Amount, Condition, Effect, children, walk
from rules_core.model.selectors import Ref
from rules_core.model.terms import Zone


def _own_share(outcome: Outcome, actor: Player) -> Outcome:
    if outcome.amount not in (0, len(outcome.entities)):
        raise Unsupported("the rules core can't tell how much of that each player did")
    own = tuple(each for each in outcome.entities if actor is (each if isinstance(each, Player) else each.controller))
    return Outcome(bool(own), own, len(own))


def _names_measured(effect: Effect) -> list[str]:
    """The bindings that the instruction's quantities and conditions speak of."""
    compared = (Ability, Extreme)  # "The greatest number" looks at what they all did.
    measures = (part for part in walk(effect, compared) if isinstance(part, Amount | Condition))
    return [
        part.name for measure in measures for part in walk(measure, compared) if isinstance(part, Tally | Did | Ref)
    ]


def _step(effect: Effect, earlier: dict[str, Outcome], context: Context) -> Outcome:
    """When several players act, "that many" and "that card's" speak of what each did in an earlier step."""
    bindings = context.bindings
    names = _names_measured(effect) if len(context.actors) > 1 else ()
    shared = {name: now for name in names if (now := bindings.get(name)) and now is not earlier.get(name)}
    if not shared:
        return run(effect, context)
    outcomes, made = [], defaultdict(list)
    for view in context.each_actor():
        before = bindings | {name: _own_share(outcome, view.actor) for name, outcome in shared.items()}
        own = view.but(bindings=dict(before))
        outcomes.append(run(effect, own))
        for name, outcome in own.bindings.items():
            if outcome is not before.get(name):
                made[name].append(outcome)
    bindings.update({name: acting.merged(parts) for name, parts in made.items()})
    return acting.merged(outcomes)


def _is_for_one_at_a_time(node: Steps) -> bool:
    """Whether a later step uses a choice or a result that is each actor's own, and not shown by who controls it."""
    parts = list(walk(node, skip=Ability))
    if any(isinstance(part, ChooseValue | ChooseNumber | FlipCoin | RollDie | PayFreely | Separate) for part in parts):
        return True
    users = (part for part in parts if isinstance(part, PutCounters | CreateTokens))
    return any(isinstance(each, Ref) for user in users for each in children(user))


@EFFECTS.of(Steps)
def _steps(node: Steps, context: Context) -> Outcome:
    if len(context.actors) > 1 and _is_for_one_at_a_time(node):
        return acting.merged([_steps(node, view) for view in context.each_actor()])
    earlier = dict(context.bindings)
    outcomes = [_step(effect, earlier, context) for effect in node.effects]
    return outcomes[-1]._replace(done=all(each.done for each in outcomes[: _up_front(node)])) if outcomes else DONE


def _up_front(node: Steps) -> int:
    """How many steps decide whether it can be and was done: the first, and any others given up along with it."""
    return max(sum(1 for _ in takewhile(gives_up, node.effects)), 1)


def gives_up(effect: Effect) -> bool:
    if isinstance(effect, Noting):
        return gives_up(effect.effect)
    spends = isinstance(effect, Pay | Sacrifice | Discard | RemoveCounters | Tap)
    exiles = isinstance(effect, Move) and effect.to is Zone.EXILE
    return (spends or exiles) and not any(isinstance(part, Ref | Seen | Tally) for part in walk(effect))


@POSSIBLE.of(Steps)
def _steps_possible(node: Steps, context: Context) -> bool:
    return all(possible(effect, context) for effect in node.effects[: _up_front(node)])
