"""Instructions that deal damage or change life totals."""

from rules_core.engine import durations, layers, prohibitions
from rules_core.engine.dispatch import EFFECTS, POSSIBLE, amount, holds
from rules_core.engine.effects import acting
from rules_core.engine.events.damage import EXCESS, dealing, lethal_to
from rules_core.engine.state import DONE, NOT_DONE, Context, Event, GameObject, Outcome, Player
from rules_core.engine.trace import Weight
from rules_core.model.changes import SetStats
from rules_core.model.effects import (
    EXCESS_DEALT,
    DealDamage,
    ExchangeLife,
    ExchangeLifeWithStat,
    Fight,
    GainLife,
    LoseLife,
    SetLife,
    Simultaneously,
)
from rules_core.model.events import Kind
from rules_core.model.selectors import Both, Ref
from rules_core.model.terms import Zone


@acting.PROPOSALS.of(DealDamage)
def _proposals(node: DealDamage, context: Context) -> list[Event]:
    """With several sources, the rest of the sentence speaks of each in turn. CANDIDATE is the recipient."""
    game, events = context.game, []
    sources = acting.agents(node.source, context)
    for source in sources:
        view = context
        if len(sources) > 1 and isinstance(node.source, Ref):
            view = context.but(bindings={**context.bindings, node.source.name: Outcome(entities=(source,))})
        if source is not context.source:
            text = f"the source of the damage is {source}, not {context.source}"
            game.say(text, "120.7", "120.2b", about=(source, context.source))
        if source.gone and source.zone is Zone.BATTLEFIELD:
            text = f"{source} has left the battlefield, so it deals the damage as it last existed there"
            game.say(text, "608.2h", "113.7a", about=(source,), weight=Weight.KEY)
        for recipient in acting.recipients(node.recipients, view):
            actors = (recipient,) if isinstance(recipient, Player) else view.actors
            count = acting.size(node.amount, view.but(candidate=recipient, actors=actors))
            spills = node.spills is not None and holds(node.spills, view)
            if (
                spills
                and isinstance(recipient, GameObject)
                and count > (lethal := lethal_to(context.game, recipient, source))
            ):
                game.say(f"only {lethal} of the damage is needed to be lethal to {recipient}", "120.4a")
                events.append(dealing(game, source, recipient.controller, count - lethal, context))
                count = lethal
            events.append(dealing(game, source, recipient, count, context))
    return events


def _deal(context: Context, events: list[Event]) -> Outcome:
    dealt = acting.happen(context, events, Kind.DAMAGE)
    context.bindings[EXCESS_DEALT.name] = Outcome(amount=sum(each.detail for each in dealt if EXCESS in each.tags))
    return acting.outcome_of(dealt)._replace(done=bool(events))


@EFFECTS.of(DealDamage)
def _deal_damage(node: DealDamage, context: Context) -> Outcome:
    return _deal(context, _proposals(node, context))


@EFFECTS.of(Simultaneously)
def _deal_together(node: Simultaneously, context: Context) -> Outcome:
    return _deal(context, [event for part in node.parts for event in _proposals(part, context)])


@EFFECTS.of(Fight)
def _fight(node: Fight, context: Context) -> Outcome:
    game = context.game
    parts = node.fighters.parts if isinstance(node.fighters, Both) else (node.fighters,)
    fighters = [obj for part in parts for obj in acting.permanents(part, context) if obj.is_a("Creature")]
    if len(fighters) != 2:
        text = "there aren't two creatures to fight, so no damage is dealt"
        game.say(text, "701.14b", about=tuple(fighters), weight=Weight.KEY)
        return NOT_DONE
    first, second = fighters
    game.say(f"{first} fights {second}", "701.14c" if first is second else "701.14a", about=(first, second))
    blows = [dealing(game, a, b, a.traits.power or 0, context) for a, b in ((first, second), (second, first))]
    if first is second:
        blows = [dealing(game, first, first, 2 * blows[0].amount, context)]
    fights = [Event(Kind.ACTION, f, f.controller, label="fight", cause=context) for f in dict.fromkeys(fighters)]
    return _deal(context, fights + blows)


def _life_change(player: Player, change: int, context: Context) -> Event:
    kind = Kind.GAIN_LIFE if change > 0 else Kind.LOSE_LIFE
    return Event(kind, None, player, context.source, abs(change), cause=context)


@EFFECTS.of(GainLife, LoseLife)
def _change_life(node: GainLife | LoseLife, context: Context) -> Outcome:
    sign, kind = (1, Kind.GAIN_LIFE) if isinstance(node, GainLife) else (-1, Kind.LOSE_LIFE)
    events = [_life_change(view.actor, sign * acting.size(node.amount, view), view) for view in context.each_actor()]
    changed = acting.happen(context, events, kind)
    return Outcome(True, tuple(e.player for e in changed if e.player), sum(event.amount for event in changed))


@POSSIBLE.of(GainLife)
def _gain_possible(node: GainLife, context: Context) -> bool:
    return prohibitions.refusal(context.game, _life_change(context.actor, 1, context)) is None


@EFFECTS.of(SetLife)
def _set_life(node: SetLife, context: Context) -> Outcome:
    events = []
    for view in context.each_actor():
        player, total = view.actor, amount(node.total, view)
        text = f"{player.possessive} life total is to become {total}, by gaining or losing the difference"
        context.game.say(text, "119.5", about=(player,))
        events.append(_life_change(player, total - player.life, view))
    return acting.outcome_of(acting.happen(context, events, Kind.LOSE_LIFE))._replace(done=True)


@EFFECTS.of(ExchangeLife)
def _exchange_life(node: ExchangeLife, context: Context) -> Outcome:
    game, pair = context.game, acting.players(node.players, context)
    if len(pair) != 2:
        return NOT_DONE
    events = [_life_change(one, other.life - one.life, context) for one, other in (pair, pair[::-1])]
    for event in events:
        if event.amount and (refusal := prohibitions.refusal(game, event)):
            text = f"{refusal.reason}, so the life totals aren't exchanged"
            game.say(text, "701.12c", "701.12a", about=tuple(pair), weight=Weight.KEY)
            return NOT_DONE
    game.say(f"{pair[0]} and {pair[1]} exchange life totals", "701.12c", about=tuple(pair))
    return acting.outcome_of(acting.happen(context, events, Kind.LOSE_LIFE))._replace(done=True)


@EFFECTS.of(ExchangeLifeWithStat)
def _exchange_with_stat(node: ExchangeLifeWithStat, context: Context) -> Outcome:
    game, players = context.game, acting.players(node.player, context)
    creatures = [each for each in acting.permanents(node.creature, context) if each.is_a("Creature")]
    if players and creatures:
        player, life = players[0], players[0].life
        change = _life_change(player, getattr(creatures[0].traits, node.stat) - life, context)
        if not change.amount or prohibitions.refusal(game, change) is None:
            text = f"{player.possessive} life total is exchanged with {creatures[0]}'s {node.stat}"
            game.say(text, "701.12g", "613.4b", about=(player, creatures[0]))
            stats = SetStats(life, None) if node.stat == "power" else SetStats(None, life)
            durations.attach(context, creatures[0], (stats,))
            layers.refresh(game)
            acting.happen(context, [change], change.kind)
            return DONE
    game.say("the whole exchange can't be made, so none of it is", "701.12a", weight=Weight.KEY)
    return NOT_DONE
