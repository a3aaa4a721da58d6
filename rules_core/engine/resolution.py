"""Resolving spells and abilities (608)."""

from functools import lru_cache

from rules_core.engine import attachment, bestow, layers, pipeline, rooms, targeting, zones
from rules_core.engine.casting import ways
from rules_core.engine.dispatch import holds, run, select
from rules_core.engine.memo import by_identity
from rules_core.engine.state import Context, Game, GameObject, Outcome
from rules_core.engine.trace import Weight
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, Activated, SpellAbility, Triggered, expanded
from rules_core.model.cards import Card, Characteristics
from rules_core.model.casting import RESOLVED, AlternativeCost, MayPlay, Merge
from rules_core.model.continuous import INDEFINITELY, Establish
from rules_core.model.effects import Attach, Move
from rules_core.model.filters import Among, HasType, InZone, Not, OwnedBy, all_of
from rules_core.model.flow import in_order
from rules_core.model.node import Effect, Filter
from rules_core.model.selectors import THIS, OwnerOf, Target
from rules_core.model.terms import Zone

_ABILITY = Card.of(Characteristics())
_NON_HUMAN_CREATURE = all_of(HasType("Creature"), InZone(Zone.BATTLEFIELD), Not(HasType("Human")))
_MUTATE = Merge(Target(all_of(_NON_HUMAN_CREATURE, OwnedBy(Among(OwnerOf(THIS)))), slot=0))
_GO_ON_AN_ADVENTURE = in_order(
    Move(THIS, Zone.EXILE), Establish(MayPlay(THIS, Not(HasType("Adventure")), lands=True), INDEFINITELY)
)


def stack_ability(context: Context) -> GameObject:
    """Put `context.ability` on the stack, as an object with no characteristics (602.2a, 603.3)."""
    obj = context.on_stack = context.game.new_object(_ABILITY, context.controller, Zone.STACK)
    obj.context, obj.ability = context, context.ability
    zones.place(context.game, obj)
    return obj


@by_identity
def _spell_effect(abilities: tuple[Ability, ...]) -> Effect:
    """A keyword's instructions come after the spell's own, except those of gift (702.174j) and ascend."""
    parts = [each for each in expanded(abilities) if isinstance(each, SpellAbility)]
    return in_order(
        *(each.effect for each in sorted(parts, key=lambda each: each.keyword not in ("", "gift", "ascend")))
    )


@lru_cache(maxsize=256)
def _aura_effect(host: Filter) -> Effect:
    return Attach(THIS, Target(host, slot=0))


def instructions(obj: GameObject) -> Effect:
    """What the spell or ability does. An Aura spell's stands only for its target (303.4a)."""
    if isinstance(obj.ability, Activated | Triggered):
        return obj.ability.effect
    if obj.context is not None and "mutate" in obj.context.paid:
        return _MUTATE
    if "Aura" in obj.traits.subtypes and (host := attachment.enchantable(obj)) is not None:
        return _aura_effect(host)
    return _spell_effect(obj.traits.abilities)


def carry_out(context: Context, effect: Effect) -> Outcome:
    return run(targeting.as_announced(context, effect), context)


def resolve_top(game: Game) -> None:
    obj = game.stack[-1]
    context = obj.context
    if context is None:
        raise Unsupported(f"{obj} is on the stack, but the question doesn't say how it was cast")
    context.controller = obj.controller
    ability, effect = obj.ability, instructions(obj)
    about = (obj, context.source)
    if isinstance(ability, Triggered) and ability.events and not holds(ability.condition, context):
        why = game.witness.why_false(ability.condition, context) if game.witness and ability.condition else ""
        text = f"{obj} does nothing: its “if” is no longer true{why}"
        game.say(text, "603.4", "608.2a", about=about, weight=Weight.KEY)
    elif effect is _MUTATE:
        _mutate_or_enter(game, obj, context)
    elif context.targets and not targeting.recheck(context, effect) and not bestow.cease(game, obj):
        text = f"all of its targets are illegal, so {obj} doesn't resolve"
        game.say(text, "608.2b", about=about, weight=Weight.KEY)
    elif ability is None and obj.traits.types.isdisjoint(("Instant", "Sorcery")):
        _enter(game, obj, context)
    else:
        game.say(f"{obj} resolves", "608.2", "405.5", about=about)
        carry_out(context, effect)
        if ability is None and not obj.gone:
            _leave_resolved(game, obj, context)
    if obj.gone:
        return
    if ability is not None:
        zones.remove(game, obj)
        layers.refresh(game)
    else:
        pipeline.perform(game, [zones.moving(game, obj, Zone.GRAVEYARD)])


def _mutate_or_enter(game: Game, spell: GameObject, context: Context) -> None:
    if targeting.recheck(context, _MUTATE):
        run(_MUTATE, context)
    else:
        game.say(f"{spell} has nothing to merge with, so it enters as a creature", "702.140b", about=(spell,))
        _enter(game, spell, context)


def _leave_resolved(game: Game, spell: GameObject, context: Context) -> None:
    """An instant or sorcery's last step (608.2n), which differs for an Adventure or an Omen."""
    subtypes = frozenset() if spell.is_copy else spell.traits.subtypes
    if "Adventure" in subtypes:
        game.say(
            f"{spell} is an Adventure, so the card is exiled and may be played from there", "715.3d", about=(spell,)
        )
        run(_GO_ON_AN_ADVENTURE, context)
        return
    event = zones.moving(game, spell, Zone.LIBRARY if "Omen" in subtypes else Zone.GRAVEYARD)
    event.tags = frozenset({RESOLVED})
    pipeline.perform(game, [event])
    if "Omen" in subtypes:
        game.say(f"{spell} is an Omen, so it is shuffled into its owner's library", "720.3d", about=(spell,))
        zones.shuffle(spell.owner)


def _enter(game: Game, spell: GameObject, context: Context) -> None:
    """A permanent spell becomes a permanent that remembers how it was cast (608.3, 400.7d)."""
    game.say(f"{spell} resolves", "608.3", about=(spell,), weight=Weight.ROUTINE)
    event = zones.moving(game, spell, Zone.BATTLEFIELD, controller=spell.controller)
    permanent = event.result
    assert permanent is not None
    permanent.context, permanent.face, permanent.face_down = context, spell.face, spell.face_down
    permanent.printed = permanent.traits = spell.printed
    permanent.notes = dict(spell.notes)
    if spell.is_copy:
        permanent.is_copy, permanent.is_token = False, True  # 608.3f
    if "Aura" in spell.traits.subtypes and context.targets:
        permanent.attached_to = context.targets[0][0]
    statics = ways.statics_of(spell.traits, AlternativeCost) if context.paid else []
    paid = {cost.label: (cost, static) for cost, static in statics if cost.label in context.paid}.values()
    for cost, _ in paid:
        for attacker in select(cost.attacks_for, context) if cost.attacks_for else ():
            assert isinstance(attacker, GameObject)
            permanent.tapped, permanent.attacking = True, attacker.attacking
    pipeline.perform(game, [event, *rooms.door_cast(spell, permanent)])
    for cost, static in paid:
        if cost.on_arrival is not None and permanent in game.battlefield:
            run(cost.on_arrival, Context(game, permanent, spell.controller, static))
