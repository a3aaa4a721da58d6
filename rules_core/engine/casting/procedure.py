"""The steps of casting a spell, once a way to cast it is settled (601.2)."""

from rules_core.engine import costs, layers, pipeline, prohibitions, resolution, targeting, timing, zones
from rules_core.engine.casting import additional_costs, facts, ways
from rules_core.engine.choices import choose_number, choose_some
from rules_core.engine.costs import total
from rules_core.engine.dispatch import matches, run
from rules_core.engine.forces import in_force
from rules_core.engine.patterns import event_matches
from rules_core.engine.state import Context, Event, Game, GameObject, Mana, Outcome
from rules_core.engine.trace import Weight
from rules_core.errors import Illegal
from rules_core.model.casting import Assist, AsYouCast
from rules_core.model.continuous import Waive
from rules_core.model.costs import ManaCostOf
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.model.node import Cost
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone

_OWN_COST = ManaCostOf(THIS)


def _base_cost(way: "ways.Way") -> list[Cost]:
    terms = way.terms
    extra = terms.extra if terms else ()
    if terms is not None and terms.instead is not None:
        base = terms.instead
    elif way.alternative is not None:
        base = way.alternative.costs
    else:
        base = (_OWN_COST,)
    printed = way.spell.traits.mana_cost
    return [printed if printed is not None and part == _OWN_COST else part for part in (*base, *extra)]


def could_afford(game: Game, way: "ways.Way") -> bool:
    """False only if the part of the cost that isn't mana is out of reach. Mana may yet be reduced."""
    return costs.can_pay(Context(game, way.card, way.spell.controller), _base_cost(way), ignore_mana=True)


def carry_out(game: Game, way: "ways.Way", using: str | None, needs_flash: bool) -> GameObject:
    card, spell, player = way.card, way.spell, way.spell.controller
    context = spell.context
    assert context is not None
    if way.label:
        context.paid[way.label] = 1
    if timing.why_not_sorcery_timing(game, player):
        context.bindings[facts.AT_INSTANT_SPEED] = Outcome()
    _say_cast(game, way)
    move = zones.moving(game, card, Zone.STACK, controller=player)
    move.result = spell
    pipeline.perform(game, [move])
    if spell not in game.stack:
        raise Illegal(f"{card} can't be moved to the stack", "601.2a")
    ways.grant(way.gained + (way.terms.gains if way.terms else ()), context)
    for force in in_force(game, AsYouCast):
        if force.context.controller is player and matches(force.node.spells, spell, force.context):
            ways.spend_use(force)
            run(force.node.effect, context)
    for force in in_force(game, Waive, Kind.CAST):
        if force.uses and event_matches(force.node.pattern, Event(Kind.CAST, spell, player), force.context):
            ways.spend_use(force)
    facts.note_amounts(context)
    parts = _base_cost(way)
    parts += additional_costs.announce(context, using, needs_flash)
    parts += additional_costs.for_splicing(context)
    effect = resolution.instructions(spell)
    modal = targeting.modal_part(context, effect)
    event = Event(Kind.CAST, spell, player, origin=card.zone, tags=frozenset(context.paid), cause=context)
    if costs.mentions_x(parts):
        context.x = costs.choose_x(context, parts, event)
        game.say(f"X is {context.x} for {spell}", "107.3a", about=(spell,))
        _check_still_allowed(game, way)
    elif spell.traits.mana_cost is not None and "X" in spell.traits.mana_cost.symbols:
        game.say(f"{spell}'s mana cost isn't being paid, so X is 0", "107.3b", about=(spell,), weight=Weight.KEY)
    targeting.choose_modes(context, effect, len(modal.modes) if modal and "entwine" in context.paid else 0)
    parts += additional_costs.for_modes(context, modal)
    targeting.choose_targets(context, effect)
    if refusal := prohibitions.refusal(game, event):
        raise Illegal(refusal.reason, *refusal.rules, "601.2e")
    _pay(context, way, parts, event)
    for force in filter(None, (way.permission, way.offer)):
        ways.use_up(game, force)
    if way.terms is not None and way.terms.then is not None:
        run(way.terms.then, context)
    if permanent := card.notes.get(ways.PREPARED_BY):
        del permanent.notes[ways.PREPARED]
        game.say(f"{permanent} is no longer prepared", "722.3c", about=(permanent,))
    pipeline.perform(game, [event])
    return spell


def _check_still_allowed(game: Game, way: "ways.Way") -> None:
    """X counts towards the mana value, which may put the spell beyond what lets it be cast (601.2e)."""
    game.stale = True
    layers.refresh(game)
    for force in filter(None, (way.permission, way.offer)):
        wanted = force.node.quality if force is way.permission else force.node.spells
        if not matches(wanted, way.spell, force.context):
            reason = f"with that value of X, {way.spell} isn't a spell that {force.context.source} allows"
            raise Illegal(reason, "202.3e", "601.2e")


def _say_cast(game: Game, way: "ways.Way") -> None:
    player, terms = way.spell.controller, way.terms
    text, rules = f"{player.does('cast')} {way.spell}", ["601.2"]
    if way.card.zone is not Zone.HAND:
        text += " from exile" if way.card.zone is Zone.EXILE else f" from the {way.card.zone}"
        text += " zone" if way.card.zone is Zone.COMMAND else ""
    if way.alternative is not None:
        text += f" for its {way.label} cost"
        rules = [way.rule, "118.9"] if way.rule else ["118.9"]
    elif terms is not None and terms.instead == ():
        text += " without paying its mana cost"
        rules = ["118.9"]
    if way.spell.traits.has("flash") and (player is not game.active or game.stack):
        rules.insert(0, "702.8a")
    game.say(text, *rules, about=(way.spell, way.card, player))


def _pay(context: Context, way: "ways.Way", parts: list[Cost], event: Event) -> None:
    game, spell = context.game, context.source
    cost = total.Total(any_mana=way.terms.any_mana if way.terms else "")
    cost.add(parts, context)
    cost.substitutions += total.substitutions_of(context)
    if way.card.zone is Zone.COMMAND and spell.is_commander:
        key = (facts.COMMANDER_CASTS, spell.identity)
        if earlier := spell.owner.notes.get(key, 0):
            cost.mana += ManaCost(2 * earlier)
            text = f"{spell} costs {{{2 * earlier}}} more for its earlier castings from the command zone"
            game.say(text, "903.8", about=(spell,), weight=Weight.KEY)
        spell.owner.notes[key] = earlier + 1
    total.determine(cost, event)
    event.detail = cost.mana
    context.paying = True
    context.mana_spent = _assistance(context, cost) + costs.pay_total(context, cost)
    context.paying = False


def _assistance(context: Context, cost: "total.Total") -> tuple[Mana, ...]:
    """The mana that another player pays, which comes off what is left to pay (702.132a)."""
    game, spell, player = context.game, context.source, context.controller
    if not cost.mana.generic or not ways.statics_of(spell.traits, Assist):
        return ()
    for helper in choose_some(
        game, player, "picks", f"the player to assist with {spell}", game.opponents(player), 0, 1
    ):
        share = ManaCost(choose_number(game, helper, f"how much of {spell}'s cost to pay", 0, cost.mana.generic))
        game.say(f"{helper.does('pay')} {share} of the cost of {spell}", "702.132a", about=(spell, helper))
        cost.mana = ManaCost(cost.mana.generic - share.generic, cost.mana.symbols)
        return costs.pay_total(context.but(actors=(helper,)), total.Total(share))
    return ()
