"""When a staging in which a card makes no difference may be answered with "no"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_core.english.asking import near_misses
from rules_core.english.asking.queries import Query, Side, Staging
from rules_core.english.reading.tree import Clause, Linked, Moment, as_thing
from rules_core.english.story import bearings, powers, props, prospects, staging, workings
from rules_core.english.story.prospects import Prospect
from rules_core.english.story.staging import Use
from rules_core.english.story.state import Item, Story
from rules_core.model import modifications
from rules_core.model.abilities import Ability, Triggered, expanded
from rules_core.model.amounts import NumberOf, Stat, X
from rules_core.model.cards import Card
from rules_core.model.casting import AlternativeCost, MayPlay, PlayNow
from rules_core.model.changes import Boost
from rules_core.model.continuous import Establish, Toll
from rules_core.model.effects import Counters, Move
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, Measures
from rules_core.model.node import Effect, Modification, Node, walk
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card

_FORESEEN = (
    modifications.AsItEnters, modifications.EntersAsCopy, modifications.EntersTapped, modifications.EntersWith,
    modifications.Provided, modifications.Together,
)  # fmt: skip


def expected(story: Story, plan: Staging) -> frozenset[Kind] | None:
    """What the doer must be seen to do for a "no" to count, or None if the staging is too much of a guess."""
    query, use = plan.query, plan.use
    if not _shows_all_it_can_do(story, plan):
        return None
    if query.doer is None:
        saving = isinstance(query.victim, Item) and query.kind is None
        return frozenset([Kind.MOVE] * saving) if story.actions else None
    if use is not None and _leaves_something_untried(plan, query.doer, use):
        return None
    if use is None and query.relation == "stop" and query.victim is None and workings.all_nodes(query.card.item, Boost):
        return None  # Making a creature outlast the damage may be called stopping it.
    if use is None or query.victim is not None or query.kind is not None:
        return frozenset(filter(None, [query.kind]))
    if use.how == "copy":
        return frozenset({Kind.COPY_SPELL})
    covered = (
        query.doer.which is not None
        or (query.relation == "change" and bearings.only_reshapes(query.card.item))
        or use.how == "stand"
        or bearings.is_all_staged(query.doer.item, query.card.item)
    )
    kinds = powers.events_of(use.abilities) - {Kind.UNTAP}  # What is made up for it isn't tapped.
    return kinds if covered and all(map(powers.is_plain, use.abilities)) else None


def _shows_all_it_can_do(story: Story, plan: Staging) -> bool:
    query, action = plan.query, plan.action
    card = query.card.item
    if query.verb == "stack" or (query.verb == "interact" and not (bearings.hinders(card) or bearings.helps(card))):
        return False
    if query.card.keyword:
        return True
    if not card.stated and any(workings.does(each, "sacrifice") for each in workings.on_arrival(card)):
        return False  # It may not be there by then.
    works = action is not None or card.used or bool(bearings.standing(card))
    return works and bearings.is_ready(story, card) and bearings.is_fully_used(card, action)


def _leaves_something_untried(plan: Staging, doer: Side, use: Use) -> bool:
    """Whether the card might bear on the doer with other objects, at another moment or with another target."""
    query = plan.query
    if query.victim is not None and not doer.item.is_spell and use.how != "activate" and staging.target_of(use):
        return True  # A trigger may not have happened, or been aimed at the victim.
    if query.victim is not None and staging.target_of(use) and not all(map(powers.is_plain, use.abilities)):
        return True  # What it does to its target may not show.
    replaces = doer.which is None and any(each.is_replacement for each in staging.uses(doer.item))
    if replaces and query.relation in ("stop", "trigger"):
        return True
    if query.kind is Kind.CREATE_TOKEN and query.relation != "double" and not bearings.amplifies(query.card.item):
        return True  # It may bear on the tokens later, rather than on their making.
    if _is_idle(doer, use) or _hides_its_events(use):
        return True
    if query.relation == "help" and bearings.adjusts_costs(query.card.item):
        return True
    abilities = _bearing(plan)
    if query.verb == "save" and _may_save_otherwise(query, abilities, use):
        return True
    if plan.action is not None and not _only_sets_up(plan.action):
        return _might_be_used_otherwise(query, plan.action, doer.item, use)
    if query.card.keyword and not abilities:
        return True
    if _turns_on_made_up_numbers(query, abilities):
        return True
    found = [each for each in _prospects(query, doer, use) if query.kind in (None, each.kind)]
    aimed = query.victim is not None
    if _comes_to_any_player(use):
        found = [replace(each, staged=each.staged and each.awaited) for each in found]
    has_triggers = bool(workings.all_nodes(doer.item, Triggered))
    for watch in near_misses.watches(abilities):
        meant = [each for each in found if each.awaited] if watch.of_triggers and has_triggers else found
        if any(near_misses.may_be_missed(watch, each, doer.item, aimed=aimed) for each in meant):
            return True
    return query.relation != "trigger" and (
        not near_misses.is_understood(abilities)
        or (not aimed and near_misses.may_reshape_unseen(abilities, doer.item, found))
        or (not doer.item.is_spell and near_misses.may_act_unseen(abilities))
    )


def _turns_on_made_up_numbers(query: Query, abilities: Sequence[Ability]) -> bool:
    """Whether the card counts or compares, and one of the parties has only the size and types that it was given."""
    parties = (query.card.item, query.doer and query.doer.item, query.victim)
    if all(each.named for each in parties if isinstance(each, Item)):
        return False
    return any(isinstance(part, Stat | NumberOf) for each in abilities for part in walk(each))


def _may_save_otherwise(query: Query, abilities: Sequence[Ability], use: Use) -> bool:
    """Whether it would save a bigger creature than the one made up, or brings back the one that is lost."""
    victim = query.victim
    if not isinstance(victim, Item):
        return False
    plain = not victim.named and as_thing(victim.introduced_by).size in (None, (1, 1))
    plain &= use.how == "attack" or any(_wears_down(part) for each in use.abilities for part in walk(each))
    parts = [part for each in abilities for part in walk(each)]
    returns = any(isinstance(each, Move) and each.to is Zone.BATTLEFIELD for each in parts)
    return (returns and query.card.item is victim) or (plain and any(isinstance(each, Boost) for each in parts))


def _wears_down(part: Node) -> bool:
    """Whether a creature's size decides what it does to it."""
    return isinstance(part, Boost | Counters | Measures | Stat) or powers.event_of(part) is Kind.DAMAGE


def _is_idle(doer: Side, use: Use) -> bool:
    """A keyword is asked about, and a plain attack is all that is staged of it."""
    return bool(doer.keyword) and use.how == "attack" and not prospects.results_of_keywords(doer.item)


def _hides_its_events(use: Use) -> bool:
    """It changes an event in a way of its own, of which nothing is foreseen."""
    parts = (part for each in use.abilities for part in powers.parts(each))
    return any(isinstance(part, Modification) and not isinstance(part, _FORESEEN) for part in parts)


def _comes_to_any_player(use: Use) -> bool:
    """It waits for something of any player's, and only one player's is staged."""
    if use.pattern is None or use.pattern.subject == Among(THIS):
        return False
    return all(props.sketch(each).own is None for each in (use.pattern.player, use.pattern.subject))


def _only_sets_up(action: Use) -> bool:
    """It has no target, and from then on works like a permanent."""
    done = [part for each in action.abilities for part in workings.nodes(each, Effect)]
    lasting = any(isinstance(part, Establish) for part in done) and staging.target_of(action) is None
    return lasting and powers.events_of(action.abilities) <= {Kind.DRAW, Kind.SACRIFICE, Kind.GAIN_LIFE}


def _might_be_used_otherwise(query: Query, action: Use, doer: Item, use: Use) -> bool:
    """For a card that is cast or activated at the doer."""
    if bearings.answers_the_stack(action):
        sized = any(X() in walk(each) for each in (*use.abilities, *action.abilities))
        return (sized and not near_misses.asks_only_for_a_kind(action.abilities)) or (
            bearings.answers_the_stack(use) and query.relation == "stop"  # It might answer the same spell.
        )
    if query.relation == "stop":
        return query.victim is None
    return prospects.changes_shape(doer) or not all(map(near_misses.is_printed, action.abilities))


def _bearing(plan: Staging) -> list[Ability]:
    """The abilities by which the card could bear on the doer."""
    card = plan.query.card
    if plan.action is not None:
        return [*plan.action.abilities]
    own = workings.abilities(card.item)
    if card.keyword:
        return [each for each in own if each.keyword == card.keyword]
    if plan.query.relation == "trigger":
        return [each for each in own if isinstance(each, Triggered)]
    arrival = [each for each in staging.uses(card.item)[0].abilities if isinstance(each, Triggered)]
    return [*bearings.standing(card.item), *arrival * (plan.query.relation == "help")]


def _prospects(query: Query, doer: Side, use: Use) -> Iterator[Prospect]:
    item = doer.item
    if use.how == "play":
        yield from prospects.of_playing(item)
    elif use.how == "attack":
        yield from prospects.of_attacking(item)
    for ability in use.abilities:
        yield from prospects.of_ability(item, ability)
    if query.relation == "stop":
        yield from prospects.needs(item)
    tried = [ability for each in staging.uses(item) for ability in each.abilities]
    left = [each for each in workings.abilities(item) if each not in tried]
    for ability in (each for each in left if doer.which is None or each.keyword in doer.which):
        yield from (replace(each, staged=False) for each in prospects.of_ability(item, ability))
    if doer.which is None and not item.is_spell and query.kind is None:
        attacks = item.is_a("Creature") and bearings.concerns_combat(query.card.item)
        staged = {Kind.ATTACK} if attacks else set()
        yield from (each for each in prospects.of_being_there(item) if each.kind not in staged)


def one_try_settles(story: Story, card: Item, target: Item | None, doing: Clause) -> bool:
    """Whether a card that doesn't stop something being done once, in the plainest way, never does."""
    patterns = powers.patterns_of(card)
    if not bearings.is_ready(story, card) or any(
        each.pattern.kind == doing.verb for each in workings.all_nodes(card, Toll)
    ):
        return False
    if doing.verb == "use" and any(each.kind is Kind.CAST for each in patterns):
        return False  # Using a card may go on to cast a spell.
    placed = bool(story.actions) or any(isinstance(each, Moment | Linked) for each in doing.adjuncts)
    if not placed and (not all(map(near_misses.is_timeless, patterns)) or _may_go_otherwise(story, patterns, doing)):
        return False
    if target is None:
        return True
    if prospects.changes_shape(target) and not placed and doing.verb not in ("copy", "enter"):
        return False
    if not (doing.mood or target.used or target.role):
        return not _may_miss_an_occasion(card, target)
    if doing.verb not in ("attack", "block"):
        return True
    later = any(each.kind is Kind.UNTAP or not near_misses.is_timeless(each) for each in patterns)
    return not later and (target.stated or not bearings.changes_arrivals(card))


def _may_go_otherwise(story: Story, patterns: Sequence[EventPattern], doing: Clause) -> bool:
    """Whether the card minds where a spell is cast from, and the question leaves that open."""
    if doing.adjuncts or doing.verb not in ("cast", "play") or not any(each.origin for each in patterns):
        return False
    spells = (as_thing(each).card for each in doing.objects)
    return any(at is None or len(_ways_to_cast(compile_card(story.mentioned[at].card))) > 1 for at in spells)


def _ways_to_cast(card: Card) -> list[object]:
    parts = (part for each in expanded(card.default.abilities) for part in walk(each))
    return [*card.faces, *(each for each in parts if isinstance(each, AlternativeCost | MayPlay | PlayNow))]


def _may_miss_an_occasion(card: Item, doer: Item) -> bool:
    """Whether the card could get in the way of the doer's abilities on another occasion than the one made up."""
    found = [each for use in staging.uses(doer) for a in use.abilities for each in prospects.of_ability(doer, a)]
    return any(
        near_misses.may_be_missed(watch, each, doer, aimed=False)
        for watch in near_misses.watches(bearings.standing(card))
        for each in found
        if each.staged and (each.awaited or not watch.of_triggers)
    )
