"""Giving an event its occasion, where a question asks about a card without saying what is done with it."""

from collections.abc import Sequence

from rules_core.english.story import bearings, features, likeness, powers, props, staging, workings
from rules_core.english.story.staging import Use
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.abilities import Static, Triggered
from rules_core.model.amounts import EventAmount, Stat, X
from rules_core.model.continuous import Modify
from rules_core.model.events import Kind
from rules_core.model.node import Amount
from rules_core.model.selectors import THIS
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Amounts, Claim, Happened
from rules_core.scenario.questions.provisos import OnlyIfSo, OnlyWhether


def give(story: Story, claim: Claim, *, unasked: bool) -> bool:
    """Use the one card of the current clause that could bring the claim about, and say whether there is one.

    What has to happen `unasked` doesn't come of activating an ability.
    """
    kinds = powers.kinds_in(claim)
    able = {item: found for item in story.focus[-1] if item.named and (found := _uses_for(item, kinds))}
    if len(able) != 1:
        return False
    ((item, uses),) = able.items()
    if unasked and all(use.how == "activate" for use in uses):
        return False
    _use(story, item, uses, _player_in(story, claim))
    return True


def set_off(story: Story, item: Item, which: tuple[str, ...]) -> bool:
    """Bring about what its triggered ability waits for."""
    uses = [use for use in staging.narrowed(staging.uses(item), ("triggered", *which)) if _is_open(item, use)]
    if uses:
        _use(story, item, uses)
    return bool(uses)


def _player_in(story: Story, claim: Claim) -> Actor | None:
    """The player to whom it would happen."""
    events = claim.measure if isinstance(claim, Amounts) else claim
    party = (events.subject if events.kind is Kind.DAMAGE else events.player) if isinstance(events, Happened) else None
    return next((each for each in story.actors if party and party.players == (each.name,)), None)


def let_it_reshape(story: Story, item: Item, other: Item) -> None:
    """ "Does it give that flying?" is asked with it attached, or with its trigger set off."""
    statics = [each for each in workings.abilities(item) if isinstance(each, Static) and workings.nodes(each, Modify)]
    triggers = [use for use in staging.uses(item) if use.how != "activate" and _reshapes_later(use)]
    if item.is_loose_aura and other is not item:
        features.attach(item, other.label)
    elif triggers and not statics and not item.stated:
        _use(story, item, triggers, other if other is not item else None)
    elif all(item.zone in each.zones for each in statics):
        return
    story.asks.append(OnlyIfSo(_unsaid(item)))


def _reshapes_later(use: Use) -> bool:
    return any(isinstance(each, Triggered) and workings.nodes(each, Modify) for each in use.abilities)


def _use(story: Story, item: Item, uses: list[Use], aim: Item | Actor | None = None) -> None:
    ways = {f"it is {use.words or 'cast'}{f', on {use.pattern.kind}' if use.pattern else ''}": use for use in uses}
    use = story.unknown(f"which ability of {item.name} is meant", ways) if len(ways) > 1 else uses[0]
    outer = story.trying, story.response
    story.trying, story.response = None, None
    if use.how == "play":
        story.assume(f"{item.name} is {'played' if item.is_a('Land') else 'cast'}")
    timed = use.pattern is not None and use.pattern.kind is Kind.BEGIN_STEP
    if use.how == "trigger" and not timed and len(story.focus[-1]) > 1:  # The event may be meant of the other.
        story.asks.append(OnlyIfSo(_unsaid(item)))
    else:
        doubt_a_no(story, item)
    known = len(story.items)
    staging.put_to_use(story, item, use, aim if timed or isinstance(aim, Item) else None, compared=False)
    amounts = [part for each in use.abilities for part in powers.parts(each) if isinstance(part, Amount)]
    if any(_is_made_up(each, with_props=len(story.items) > known) for each in amounts):
        story.asks.append(OnlyWhether(_unsaid(item)))
    story.trying, story.response = outer


def offer_a_plain_target(story: Story, spell: Item) -> None:
    """A permanent that is named for what it does to a spell needn't be that spell's target."""
    test = staging.target_of(staging.uses(spell)[0]) if spell.is_spell else None
    wanted = props.sketch(test)
    if test is None or wanted.zone is not Zone.BATTLEFIELD or story.denies:
        return
    there = (each for each in story.items if each.named and each.zone is Zone.BATTLEFIELD and bearings.standing(each))
    if rival := next((each for each in there if likeness.passes(each.traits, test) is not False), None):
        props.make(story, wanted, rival.holder, Zone.BATTLEFIELD)


def doubt_a_no(story: Story, item: Item, aims: Sequence[object] = ()) -> None:
    """Where it is only supposed to be used, a "no" needs another card or a stated fact as its reason."""
    others = [each for each in story.items if each is not item and each.placement]
    hindering = [each for each in others if each.named and any(not a.keyword for a in bearings.standing(each))]
    facts = any(each not in hindering and each not in aims for each in others) or any(a.known for a in story.actors)
    if not (story.denies or facts or story.answers or (item.placement and item.placement.counters) or item.states):
        story.asks.append(OnlyIfSo(_unsaid(item), tuple(each.label for each in hindering)))


def _unsaid(item: Item) -> str:
    return f"What {item.name} does turns on things that the question doesn't say."


def _is_made_up(amount: Amount, *, with_props: bool) -> bool:
    if isinstance(amount, Stat):
        return amount.of != THIS and (with_props or amount.stat == "life")
    return isinstance(amount, X | EventAmount)


def _uses_for(item: Item, kinds: frozenset[Kind]) -> list[Use]:
    def brings_about(use: Use) -> bool:
        loyalty = use.how == "play" and item.traits.loyalty is not None and Kind.ADD_COUNTERS in kinds
        return loyalty or not kinds.isdisjoint(powers.with_results(powers.events_of(use.abilities)))

    found = [use for use in staging.uses(item) if brings_about(use) and _is_open(item, use) and use.way is None]
    return [use for use in found if not use.is_replacement and use.how != "activate"] or found


def _is_open(item: Item, use: Use) -> bool:
    """What is said to be on the battlefield isn't played again."""
    return not item.used and not (use.how == "play" and item.stated and item.zone is Zone.BATTLEFIELD)
