"""Searching, looking at, revealing and arranging cards."""

from collections.abc import Sequence

from rules_core.engine import pipeline, zones
from rules_core.engine.choices import choose_order, choose_some, confirm
from rules_core.engine.dispatch import EFFECTS, POSSIBLE, SELECTORS, matches, present, run
from rules_core.engine.effects import acting, moving
from rules_core.engine.evaluate.groups import joint_test
from rules_core.engine.forces import in_force
from rules_core.engine.state import DONE, NOT_DONE, Context, Entity, GameObject, InForce, Outcome, Player
from rules_core.engine.trace import Weight, counted, listed
from rules_core.model.effects import Move, Reveal
from rules_core.model.filters import ANYTHING, IsA
from rules_core.model.library import (
    FOUND,
    KEPT_ON_TOP,
    OTHER_PILE,
    PILE,
    ChoosePile,
    Dig,
    Look,
    Scry,
    Search,
    SearchRule,
    Seen,
    Separate,
    Shuffle,
    Surveil,
)
from rules_core.model.selectors import ACTOR, Both, Chosen, Ref, TopOfLibrary
from rules_core.model.terms import Zone


def _find(wanted: Chosen, pool: list[GameObject], context: Context, finder: Player) -> tuple[GameObject, ...]:
    """A card of a stated quality needn't be found (701.23b), but "a card" must be (701.23d)."""
    cards = [card for card in pool if matches(wanted.filter, card, context)]
    most = len(cards) if wanted.count is None else acting.size(wanted.count, context)
    optional = wanted.up_to or wanted.count is None or wanted.filter not in (ANYTHING, IsA("card"))
    prompt, least = f"what to find with {context.source}", 0 if optional else most
    valid = joint_test(wanted.filter, context)
    return choose_some(context.game, finder, "picks", prompt, cards, least, most, valid=valid, context=context)


def _searches_library(node: Search, owner: Player, context: Context) -> bool:
    """With "and/or", a player who can find the card elsewhere may leave the library alone."""
    game = context.game
    if node.library_optional and isinstance(node.wanted, Chosen):
        elsewhere = (card for zone in node.zones if zone is not Zone.LIBRARY for card in game.zone(zone, owner))
        has_choice = any(matches(node.wanted.filter, card, context) for card in elsewhere)
        if has_choice and not confirm(game, context.actor, "whether to search the library too"):
            return False
    searched = acting.announce(context, "search", owner)
    context.bindings[Search.IN_LIBRARY] = Outcome(searched)
    return searched


def _rules_of_search(owner: Player, context: Context) -> list[InForce]:
    """Those that speak of a player's own library leave their search of another's alone."""
    rules = (
        each for each in in_force(context.game, SearchRule) if matches(each.node.players, context.actor, each.context)
    )
    return [each for each in rules if each.node.depth is not None or owner is context.actor]


def _searchable(zone: Zone, owner: Player, rules: list[InForce], context: Context) -> list[GameObject]:
    game = context.game
    limits = [each for each in rules if each.node.depth is not None and zone is Zone.LIBRARY]
    if not limits:
        return game.zone(zone, owner)
    limit = min(limits, key=lambda each: each.node.depth)
    text = f"because of {limit.context.source}, only the top {limit.node.depth} cards of the library are searched"
    game.say(text, "701.23f", "614.1a", about=(context.actor, limit.context.source), weight=Weight.KEY)
    return zones.top_cards(game, owner, limit.node.depth)


def _seize(cards: list[GameObject], rules: list[InForce], context: Context) -> list[GameObject]:
    """The cards that are left for the instruction that searched."""
    rule = next((each for each in rules if each.node.instead is not None), None)
    if rule is None or not cards:
        return cards
    text = f"because of {rule.context.source}, what {context.actor.does('find')} is exiled instead"
    context.game.say(text, "614.1a", about=(*cards, rule.context.source), weight=Weight.KEY)
    run(rule.node.instead, rule.context.but(bindings={FOUND.name: Outcome(entities=tuple(cards))}))
    return []


@EFFECTS.of(Search)
def _search(node: Search, context: Context) -> Outcome:
    game, found, searched = context.game, [], False
    for view in context.each_actor():
        for owner in acting.players(node.whose, view):
            allowed = [z for z in node.zones if z is not Zone.LIBRARY or _searches_library(node, owner, view)]
            rules = _rules_of_search(owner, view) if Zone.LIBRARY in allowed else []
            finder = next((each.context.controller for each in reversed(rules) if each.node.controlled), view.actor)
            within = [card for zone in allowed for card in _searchable(zone, owner, rules, view)]
            cards: list[GameObject] = []
            for wanted in node.wanted.parts if isinstance(node.wanted, Both) else (node.wanted,):
                assert isinstance(wanted, Chosen)
                if node.every and Zone.GRAVEYARD in allowed:
                    cards += [card for card in owner.graveyard if matches(wanted.filter, card, view)]
                cards += _find(wanted, [card for card in within if card not in cards], view, finder)
            if allowed:
                text = f"{view.actor.does('search')} {owner.possessive} {listed(allowed)}"
                rule = "701.23a" if cards else "701.23b"
                game.say(f"{text}, finding {listed(cards) or 'nothing'}", rule, about=(view.actor, *cards))
            found += _seize(cards, rules, view)
            searched |= bool(allowed)
    return acting.seen(context, Outcome(searched, tuple(found), len(found)))


@EFFECTS.of(Shuffle)
def _shuffle(node: Shuffle, context: Context) -> Outcome:
    for view in context.each_actor():
        for owner in acting.players(node.whose, view):
            moving.shuffle_library(owner, view)
    return DONE


@EFFECTS.of(Look, Reveal)
def _look(node: Look | Reveal, context: Context) -> Outcome:
    picked = acting.picked(node.cards, context)
    cards = tuple(card for card, _ in picked)
    for actor in dict.fromkeys(view.actor for _, view in picked):
        own = tuple(card for card, view in picked if view.actor is actor)
        if isinstance(node, Reveal):
            context.game.say(f"{actor.does('reveal')} {listed(own)}", "701.20a", about=own)
        else:
            context.game.say(f"{actor.does('look')} at {listed(own)}", "701.20e", about=own)
    picked_out = isinstance(node.cards, Chosen | Both)
    outcome = Outcome(bool(cards) or not picked_out, cards, len(cards))
    return outcome if not cards and isinstance(node.cards, Ref) else acting.seen(context, outcome, picked_out)


@POSSIBLE.of(Reveal)
def _reveal_possible(node: Reveal, context: Context) -> bool:
    return isinstance(node.cards, TopOfLibrary) or acting.enough(node.cards, context)


@SELECTORS.of(Seen)
def _seen(node: Seen, context: Context) -> list[Entity]:
    cards = context.bindings.get(acting.SEEN, NOT_DONE).entities
    if not node.rest:
        return list(cards)
    aside = context.bindings.get(acting.SET_ASIDE, NOT_DONE).entities
    return [card for card in cards if isinstance(card, GameObject) and not card.gone and card not in aside]


@EFFECTS.of(Dig)
def _dig(node: Dig, context: Context) -> Outcome:
    game, found = context.game, []
    passed: list[Entity] = []
    for view in context.each_actor():
        player, left, depth = view.actor, acting.size(node.count, view), 0
        while left > 0 and depth < len(player.library):
            depth += 1
            card = zones.top_cards(game, player, depth)[-1]
            left -= matches(node.wanted, card, view) and acting.size(node.worth, view.but(candidate=card))
        cards: Sequence[Entity] = player.library[:depth]
        if node.exile:
            cards = run(Move(TopOfLibrary(ACTOR, depth), Zone.EXILE), view).entities
        else:
            game.say(f"{player.does('reveal')} {counted(depth, 'card')}", "701.20a", about=(player,))
        passed += cards
        found += [card for card in cards if matches(node.wanted, card, view)]
    context.bindings.pop(acting.SEEN, None)
    acting.seen(context, Outcome(True, tuple(passed), len(passed)))
    return Outcome(bool(found), tuple(found), len(found))


@EFFECTS.of(Scry, Surveil)
def _scry(node: Scry | Surveil, context: Context) -> Outcome:
    game, scrying = context.game, isinstance(node, Scry)
    verb, place, rule = ("scry", "on the bottom", "701.22a") if scrying else ("surveil", "in the graveyard", "701.25a")
    for view in context.each_actor():
        player, count = view.actor, acting.size(node.count, view)
        if not count or not acting.goes_ahead(view, verb, None, count):
            continue
        cards = zones.top_cards(game, player, count)
        away = choose_some(game, player, "picks", f"the cards to put {place}", cards, 0, len(cards), context=view)
        kept = choose_order(game, player, "order", "the order of the cards on top", [c for c in cards if c not in away])
        game.say(f"{player.does(verb)} {count}, putting {listed(away) or 'nothing'} {place}", rule, about=(player,))
        below = player.library[len(cards) :]
        player.library[:] = [*kept, *below, *away] if scrying else [*away, *kept, *below]
        if not scrying:
            pipeline.perform(game, [zones.moving(game, card, Zone.GRAVEYARD, view) for card in away])
        context.bindings[KEPT_ON_TOP.name] = Outcome(entities=kept)
        acting.announce(view, verb, None, count)
    return DONE


@EFFECTS.of(Separate)
def _separate(node: Separate, context: Context) -> Outcome:
    game, player, objects = context.game, acting.sole_actor(context), present(node.objects, context)
    first = choose_some(game, player, "picks", "the first pile", objects, 0, len(objects), context=context)
    second = tuple(each for each in objects if each not in first)
    context.bindings[PILE.name], context.bindings[OTHER_PILE.name] = Outcome(entities=first), Outcome(entities=second)
    piles = f"one of {listed(first) or 'nothing'} and one of {listed(second) or 'nothing'}"
    game.say(f"{player.does('make')} two piles: {piles}", "700.3", about=(player,))
    return DONE


@EFFECTS.of(ChoosePile)
def _choose_pile(node: ChoosePile, context: Context) -> Outcome:
    bindings = context.bindings
    first, second = (bindings.get(pile.name, NOT_DONE) for pile in (PILE, OTHER_PILE))
    if not confirm(context.game, context.actor, f"whether to pick the pile of {listed(first.entities) or 'nothing'}"):
        bindings[PILE.name], bindings[OTHER_PILE.name] = second, first
    return DONE
