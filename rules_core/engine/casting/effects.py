"""Instructions to cast or play cards while a spell or ability resolves (608.2g), and preparing (722)."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.engine import casting, lands, layers, pipeline, zones
from rules_core.engine.casting import ways
from rules_core.engine.choices import choose_one, confirm
from rules_core.engine.dispatch import EFFECTS, POSSIBLE, SELECTORS, amount, matches, present, run
from rules_core.engine.effects import acting
from rules_core.engine.state import NOT_DONE, Context, GameObject, InForce, Outcome
from rules_core.errors import Illegal, Unsupported
from rules_core.model.casting import Encode, EncodedCard, GainInExile, MayPlay, PlayNow, Prepare
from rules_core.model.changes import Grant
from rules_core.model.conditions import Is
from rules_core.model.continuous import AsLongAs, Establish, Modify
from rules_core.model.filters import ANYTHING
from rules_core.model.node import Node, map_children, walk
from rules_core.model.selectors import Chosen, Each, Ref
from rules_core.model.terms import Zone


def _lands(terms: MayPlay, card: GameObject, context: Context) -> list[GameObject]:
    faces = lands.land_faces(context.game, context.actor, card) if terms.lands else []
    return [land for land in faces if matches(terms.quality, land, context)]


def _castable(terms: MayPlay, card: GameObject, context: Context) -> bool:
    return bool(ways.ways_to_cast(context.game, context.actor, card, InForce(terms, context, 0)))


def _is_playable(terms: MayPlay, card: GameObject, context: Context) -> bool:
    return _castable(terms, card, context) or bool(_lands(terms, card, context))


@POSSIBLE.of(PlayNow)
def _can_play(node: PlayNow, context: Context) -> bool:
    cards, _ = acting.available(node.terms.cards, context)
    return any(_is_playable(node.terms, card, context) for card in cards if isinstance(card, GameObject))


@EFFECTS.of(PlayNow)
def _play(node: PlayNow, context: Context) -> Outcome:
    played = [obj for view in context.each_actor() for obj in _play_in_turn(replace(node.terms, player=None), view)]
    return Outcome(bool(played), tuple(played), len(played))


def _play_in_turn(terms: MayPlay, context: Context) -> Iterator[GameObject]:
    """Of several cards, the actor picks one at a time, and may stop after any."""
    game, player, wanted = context.game, context.actor, terms.cards
    if isinstance(wanted, Chosen) and not wanted.at_random:
        cards = present(Each(wanted.filter), context)
        most = len(cards) if wanted.count is None else amount(wanted.count, context)
    else:
        cards = present(wanted, context)
        most = len(cards)
    for done in range(most):
        cards = [card for card in cards if not card.gone and _is_playable(terms, card, context)]
        another = f"whether to cast another card for {context.source}"
        if not cards or (done and not confirm(game, player, another, cards)):
            return
        card = choose_one(game, player, "picks", "the card to cast", cards)
        cards.remove(card)
        if result := _play_one(terms, card, context):
            yield result


def _play_one(terms: MayPlay, card: GameObject, context: Context) -> GameObject | None:
    faces = _lands(terms, card, context)
    if not faces or _castable(terms, card, context):
        return casting.cast_card(context.game, context.actor, card, terms, context)
    try:
        lands.put_into_play(context.game, card, faces[0])
    except Illegal as problem:
        context.game.say(problem.reason, *problem.rules, about=(card,))
        return None
    return faces[0]


def _is_a_copy_that_prepares(permanent: GameObject) -> bool:
    """Its prepare spell is part of what it copied (722.2b)."""
    copied = permanent.copiable or (permanent.printed if permanent.is_token else None)
    return copied is not None and any(type(part) is Prepare for each in copied.abilities for part in walk(each))


@EFFECTS.of(Prepare)
def _prepare(node: Prepare, context: Context) -> Outcome:
    """The permanent may be one that is about to enter."""
    changed = []
    for permanent in present(node.permanents, context):
        if node.prepared and _is_a_copy_that_prepares(permanent):
            raise Unsupported(f"I can't follow the prepare spell of what {permanent} is a copy of")
        if permanent.card.layout == "prepare" and (ways.PREPARED in permanent.notes) != node.prepared:
            if node.prepared:
                permanent.notes[ways.PREPARED] = True
            else:
                del permanent.notes[ways.PREPARED]
            state, rule = ("prepared", "722.3a") if node.prepared else ("unprepared", "722.3b")
            context.game.say(f"{permanent} becomes {state}", rule, about=(permanent,))
            changed.append(permanent)
    return Outcome(bool(changed), tuple(changed))


@EFFECTS.of(GainInExile)
def _gain_in_exile(node: GainInExile, context: Context) -> Outcome:
    game, name = context.game, node.keyword.name
    cards = [card for card in present(node.cards, context) if card.zone is Zone.EXILE and not card.traits.has(name)]
    for card in cards:
        card.printed = card.traits = replace(card.printed, abilities=(*card.printed.abilities, node.keyword))
        if card not in game.elsewhere:
            game.elsewhere.append(card)
        game.say(f"{card} gains {name}", node.keyword.rule, about=(card,))
    game.stale = True
    layers.refresh(game)
    return Outcome(bool(cards), tuple(cards))


@EFFECTS.of(Encode)
def _encode(node: Encode, context: Context) -> Outcome:
    game, spell, player = context.game, context.source, context.actor
    creatures = [] if spell.is_copy or spell.gone else list(acting.available(node.creature, context)[0])
    if not creatures or not confirm(game, player, f"whether to encode {spell}", creatures):
        return NOT_DONE
    (creature,) = present(node.creature, context)
    move = zones.moving(game, spell, Zone.EXILE, context)
    pipeline.perform(game, [move])
    card = move.result
    assert card is not None
    game.say(f"{card} is encoded on {creature}", "702.99a", about=(card, creature))

    def filled_in(part: Node) -> Node:
        return EncodedCard(card.id) if isinstance(part, EncodedCard) else map_children(part, filled_in)

    granted = Modify(Ref("bearer"), (Grant((map_children(node.ability, filled_in),)),))
    context.bindings["bearer"] = Outcome(entities=(creature,))
    return run(Establish(granted, AsLongAs(Is(EncodedCard(card.id), ANYTHING))), context)


@SELECTORS.of(EncodedCard)
def _encoded_card(node: EncodedCard, context: Context) -> list[GameObject]:
    return [card for card in context.game.exile if card.id == node.id]
