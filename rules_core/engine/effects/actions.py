"""Keyword actions (701) and designations."""

from dataclasses import replace

from rules_core.engine import layers, zones
from rules_core.engine.choices import choose_some
from rules_core.engine.dispatch import EFFECTS, POSSIBLE, SELECTORS, amount, possible, present, run, select
from rules_core.engine.effects import acting
from rules_core.engine.evaluate.groups import chooser
from rules_core.engine.events.counters import adding
from rules_core.engine.state import NOT_DONE, Context, Entity, GameObject, Outcome, Player
from rules_core.engine.trace import listed
from rules_core.model.actions import (
    DOER,
    UNCHOSEN,
    ChooseFrom,
    ChooseWithTotal,
    Designate,
    KeywordAction,
    Manifest,
    Proliferate,
)
from rules_core.model.amounts import Stat
from rules_core.model.events import Kind
from rules_core.model.node import walk
from rules_core.model.selectors import CANDIDATE, Both, Chosen, ChosenObjects, Each
from rules_core.model.terms import Zone

_RULES = {
    "investigate": "701.16a",
    "goad": "701.15a",
    "proliferate": "701.34a",
    "detain": "701.35a",
    "populate": "701.36a",
    "monstrosity": "701.37a",
    "bolster": "701.39a",
    "explore": "701.44a",
    "adapt": "701.46a",
    "amass": "701.47a",
    "learn": "701.48a",
    "connive": "701.50a",
    "incubate": "701.53a",
    "time travel": "701.56a",
    "discover": "701.57a",
    "collect evidence": "701.59a",
    "suspect": "701.60a",
    "forage": "701.61a",
    "manifest dread": "701.62a",
    "endure": "701.63a",
    "airbend": "701.65a",
    "earthbend": "701.66a",
    "blight": "701.68a",
    "recruit": "701.70a",
    "foretell": "702.143a",
    "give a gift": "702.174b",
}
_PHRASES = {"monstrosity": "use monstrosity", "time travel": "time-travel"}  # Where the label isn't a verb.


def _carry_out(node: KeywordAction, doer: GameObject | None, context: Context) -> Outcome:
    count = acting.size(node.amount, context)
    if not acting.goes_ahead(context, node.label, doer, count):
        return NOT_DONE
    verb, *rest = _PHRASES.get(node.label, node.label).split()
    subject = f"{doer} {verb}s" if doer else context.actor.does(verb)
    text = " ".join((subject, *rest, *([str(count)] if node.amount else [])))
    context.game.say(text, _RULES[node.label], about=(doer or context.actor,))
    outcome = run(node.effect, context)
    acting.announce(context, node.label, doer, count)
    return outcome._replace(done=True)


@EFFECTS.of(KeywordAction)
def _keyword_action(node: KeywordAction, context: Context) -> Outcome:
    if node.doer is None:
        return acting.merged([_carry_out(node, None, view) for view in context.each_actor()])
    outcomes, order = [], context.game.in_turn_order()
    doers = [each for each in acting.agents(node.doer, context) if each.controller in order]
    for doer in sorted(doers, key=lambda each: order.index(each.controller)):
        context.bindings[DOER.name] = Outcome(entities=(doer,))
        outcomes.append(_carry_out(node, doer, context.but(actors=(doer.controller,))))
    return acting.merged(outcomes)


@POSSIBLE.of(KeywordAction)
def _keyword_action_possible(node: KeywordAction, context: Context) -> bool:
    return node.doer is not None or possible(node.effect, context)


@EFFECTS.of(Proliferate)
def _proliferate(node: Proliferate, context: Context) -> Outcome:
    game, player = context.game, context.actor
    holders: list[Entity] = [*game.battlefield, *game.in_turn_order()]
    holders = [each for each in holders if any(each.counters.values())]
    chosen = choose_some(game, player, "picks", "what to proliferate", holders, 0, len(holders), context=context)
    events = [adding(each, kind, 1, player, context) for each in chosen for kind, n in each.counters.items() if n]
    return acting.outcome_of(acting.happen(context, events, Kind.ADD_COUNTERS))


@EFFECTS.of(Designate)
def _designate(node: Designate, context: Context) -> Outcome:
    game = context.game
    holders = [e for e in acting.recipients(node.holders, context) if (node.designation in e.notes) == node.lost]
    for holder in holders:
        if node.lost:
            del holder.notes[node.designation]
        else:
            holder.notes[node.designation] = True
        subject = holder.does("are") if isinstance(holder, Player) else f"{holder} is"
        game.say(f"{subject} {'no longer' if node.lost else 'now'} {node.designation}", "608.2c", about=(holder,))
    game.stale = True
    layers.refresh(game)
    return Outcome(bool(holders), tuple(holders))


@EFFECTS.of(Manifest)
def _manifest(node: Manifest, context: Context) -> Outcome:
    """One card at a time (701.40e)."""
    game, moves = context.game, []
    for card, view in acting.picked(node.cards, context):
        move = zones.moving(game, card, Zone.BATTLEFIELD, view, controller=view.actor)
        assert move.result is not None
        zones.hide_face(move.result, replace(zones.FACE_DOWN, abilities=node.abilities))
        move.result.notes["manifested"] = True
        game.say(f"{card} is put onto the battlefield face down, as a 2/2 creature", "701.40a", about=(card,))
        moves += acting.happen(view, [move], Kind.MOVE)
    return acting.arrivals(moves)


@EFFECTS.of(ChooseFrom)
def _choose_from(node: ChooseFrom, context: Context) -> Outcome:
    chosen: list[Entity] = []
    offered: list[Entity] = []
    for view in context.each_actor():
        parts = node.things.parts if isinstance(node.things, Both) else (node.things,)
        for part in parts:
            offered += acting.available(part, view)[0]
        if picks := select(node.things, view):
            player = chooser(parts[0].filter, view) if isinstance(parts[0], Chosen) else view.actor
            context.game.say(f"{player.does('choose')} {listed(picks)}", "608.2d", about=tuple(picks))
        chosen += picks
    context.bindings[UNCHOSEN.name] = Outcome(entities=tuple(e for e in dict.fromkeys(offered) if e not in chosen))
    if len(chosen) == 1 and isinstance(chosen[0], Player):  # A linked ability may speak of "the chosen player".
        context.source.notes["chosen", "player"] = chosen[0]
    elif ChosenObjects() in (part for ability in context.source.traits.abilities for part in walk(ability)):
        context.source.notes["chosen", "objects"], context.game.stale = tuple(chosen), True
    outcome = Outcome(bool(chosen), tuple(chosen), len(chosen))
    return outcome if any(isinstance(each, Player) for each in chosen) else acting.seen(context, outcome, True)


@POSSIBLE.of(ChooseFrom)
def _choose_possible(node: ChooseFrom, context: Context) -> bool:
    return acting.enough(node.things, context)


@SELECTORS.of(ChooseWithTotal)
def _with_total(node: ChooseWithTotal, context: Context) -> tuple[GameObject, ...]:
    options, bound = present(Each(node.filter), context), amount(node.bound, context)
    values = {each: amount(Stat(node.stat, CANDIDATE), context.but(candidate=each)) for each in options}

    def valid(chosen: tuple[GameObject, ...]) -> bool:
        total = sum(values[each] for each in chosen)
        return total >= bound if node.operator == ">=" else total <= bound

    prompt = f"which to use for {context.source}"
    return choose_some(context.game, context.actor, "picks", prompt, options, 0, len(options), valid=valid)
