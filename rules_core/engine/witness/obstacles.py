"""What in particular keeps a card from being played or a cost from being paid. Each gives a clause, or nothing."""

from collections.abc import Iterator

from rules_core.engine import attachment, prohibitions
from rules_core.engine.casting import ways
from rules_core.engine.dispatch import amount, holds, matches, select
from rules_core.engine.pipeline import COST
from rules_core.engine.state import Context, Entity, Event, Game, GameObject, InForce, Player
from rules_core.engine.trace import with_article
from rules_core.engine.witness import abilities, failures, instructions, phrases
from rules_core.engine.witness.lookalikes import anywhere, origin_of
from rules_core.model.abilities import Ability
from rules_core.model.casting import AlternativeCost, MayPlay
from rules_core.model.effects import Counters, Discard, PutCounters, Sacrifice
from rules_core.model.events import Kind
from rules_core.model.filters import HasType, InZone, conjuncts
from rules_core.model.node import Effect, Filter, walk
from rules_core.model.selectors import THIS, Chosen, Each


def to_playing(game: Game, player: Player, card: GameObject) -> str:
    """How the permission that comes nearest to letting the card be played from where it is falls short."""
    forces = sorted(
        game.forces.get((MayPlay, None), ()), key=lambda e: not matches(anywhere(e.node.quality), card, e.context)
    )
    near = (why for force in forces for why in _of_permission(force, player, card))
    return next(near, "") or next(_of_own_way(game, player, card), "")


def _of_permission(force: InForce, player: Player, card: GameObject) -> Iterator[str]:
    terms, context, game = force.node, force.context, force.context.game
    group = terms.cards.filter if isinstance(terms.cards, Each) else None
    if terms.player is None and context.controller is not player:
        yield from [f"{context.source} allows that only to its controller"] * (group is not None)
        return
    unfit = failures.of_filter(group, card, context) if group else None
    if (unfit and unfit.misplaced) or (group is None and card not in select(terms.cards, context)):
        return
    lead = f"{context.source} doesn't allow it"
    if terms.later and force.turn == game.turn:
        yield "that is allowed only on a later turn"
    elif card.is_a("Land") and not terms.lands:
        yield f"{context.source} allows only casting spells, and a land is played, not cast"
    elif not card.is_a("Land") and not terms.spells:
        yield f"{context.source} allows only playing lands"
    elif (why := unfit or failures.of_filter(anywhere(terms.quality), card, context)) and not why.misplaced:
        yield from [f"{lead}, as {why.about(card)}"] * failures.is_worded(why.text)
    elif terms.only_if is not None and not holds(terms.only_if, context):
        why = failures.of_condition(terms.only_if, context)
        yield from [f"{lead} now, as {why.text}"] * failures.is_worded(why.text)
    elif ways.is_used_up(game, force):
        yield f"{context.source} allows it only once each turn"


def _of_own_way(game: Game, player: Player, card: GameObject) -> Iterator[str]:
    for face in card.card.faces:
        for cost, static in ways.statics_of(face, AlternativeCost):
            if cost.zone is not None and cost.zone is not card.zone:
                yield f"its {cost.label} works only from {origin_of(cost.zone)}"
            elif cost.zone is not None and card.owner is not player:
                yield f"only its owner can use its {cost.label}"
            elif cost.zone is not None and card.traits.abilities != card.printed.abilities:
                yield abilities.taken_away(card, game).text.replace("that ability", static.keyword or "that ability")
            elif cost.zone is not None:
                yield from filter(None, [to_using(cost, Context(game, card, player))])


def to_using(cost: AlternativeCost, context: Context) -> str:
    came_from = context.cast_from
    if cost.zone is not None and came_from not in (None, cost.zone):
        return f"that works only from {origin_of(cost.zone)}"
    if cost.only_if is None or holds(cost.only_if, context):
        return ""
    why = failures.of_condition(cost.only_if, context).text
    return f"the condition for that isn't met, as {why}" * failures.is_worded(why)


def to_attaching(game: Game, attached: GameObject, host: Entity) -> str:
    if refusal := prohibitions.refusal(game, Event(Kind.ATTACH, host, attached.controller, attached)):
        return refusal.reason.partition(", because ")[2]
    if isinstance(host, Player) or host.gone:
        return ""
    wanted = attachment.enchantable(attached) or HasType("Creature")
    why = failures.of_filter(wanted, host, Context(game, attached, attached.controller))
    return why.text if why and failures.is_worded(why.text) else ""


def to_paying(cost: Effect, context: Context) -> str:
    pick = next((part for part in walk(cost, skip=Ability) if isinstance(part, Chosen)), None)
    if isinstance(cost, Discard) and not context.actor.hand:
        return "there is no card in hand to discard"
    if refusal := next(
        filter(None, (prohibitions.refusal(context.game, each) for each in _payments(cost, context))), None
    ):
        return refusal.reason
    if pick is None or pick.count is None or not instructions.is_plain(pick.filter):
        return ""
    needed, nouns = amount(pick.count, context), phrases.nouns(pick.filter, amount(pick.count, context))
    takes = f"it takes {with_article(nouns) if needed == 1 else f'{needed} {nouns}'}" * bool(nouns)
    fitting = select(Each(pick.filter), context)
    short = f"there {'is' if len(fitting) == 1 else 'are'} only {len(fitting)}" if fitting else ""
    return ", and ".join(filter(None, [takes, short or next(_nearly_pays(pick.filter, context), "")]))


def _payments(cost: Effect, context: Context) -> Iterator[Event]:
    """Those that something might forbid."""
    if isinstance(cost, PutCounters) and cost.holders == THIS:
        for part in (each for each in walk(cost) if isinstance(each, Counters)):
            yield Event(Kind.ADD_COUNTERS, context.source, context.actor, amount=1, label=part.kind, cause=context)
    elif isinstance(cost, Sacrifice):
        group = Each(cost.objects.filter) if isinstance(cost.objects, Chosen) else cost.objects
        for each in select(group, context) if instructions.is_plain(group) else ():
            yield Event(Kind.SACRIFICE, each, context.actor, tags=frozenset({COST}), cause=context.but(paying=True))


def _nearly_pays(test: Filter, context: Context) -> Iterator[str]:
    game = context.game
    zones = [part.zone for part in conjuncts(test) if isinstance(part, InZone)]
    for event in (each for each in game.history if each.origin in zones and COST in each.tags):
        yield f"{event.subject} has gone to pay another cost"
    for obj in (each for zone in zones for each in game.zone(zone, context.actor) if not each.card.unknown):
        why = failures.of_filter(test, obj, context)
        if why and why.distance == 1 and failures.is_worded(why.text) and obj.identity != context.source.identity:
            yield why.text
