"""Giving an event its occasion, where a question asks about a card without saying what is done with it."""

from rules_core.english.story import powers, staging
from rules_core.english.story.staging import Use
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.events import Kind
from rules_core.model.node import Condition
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Amounts, Claim, Happened
from rules_core.scenario.questions.provisos import OnlyIfSo


def give(story: Story, claim: Claim) -> bool:
    """Use the one card of the current clause that could bring the claim about, and say whether there is one."""
    kinds = powers.kinds_in(claim)
    able = {item: found for item in story.focus[-1] if item.named and (found := _uses_for(item, kinds))}
    if len(able) != 1:
        return False
    ((item, uses),) = able.items()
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


def _use(story: Story, item: Item, uses: list[Use], player: Actor | None = None) -> None:
    ways = {f"it is {use.words or 'cast'}{f', on {use.pattern.kind}' if use.pattern else ''}": use for use in uses}
    use = story.unknown(f"which ability of {item.name} is meant", ways) if len(ways) > 1 else uses[0]
    outer = story.trying, story.response
    story.trying, story.response = None, None
    if use.how == "play":
        story.assume(f"{item.name} is {'played' if item.is_a('Land') else 'cast'}")
    conditional = any(isinstance(part, Condition) for each in use.abilities for part in powers.parts(each))
    timed = use.pattern is not None and use.pattern.kind is Kind.BEGIN_STEP
    in_place_of_another = not timed and use.how == "trigger" and len(story.focus[-1]) > 1
    if in_place_of_another or (conditional and story.items == [item] and not story.denies):
        story.asks.append(OnlyIfSo(f"What {item.name} does turns on things that the question doesn't say."))
    staging.put_to_use(story, item, use, player if timed else None, compared=False)
    story.trying, story.response = outer


def _uses_for(item: Item, kinds: frozenset[Kind]) -> list[Use]:
    def brings_about(use: Use) -> bool:
        loyalty = use.how == "play" and item.traits.loyalty is not None and Kind.ADD_COUNTERS in kinds
        return loyalty or not kinds.isdisjoint(powers.with_results(powers.events_of(use.abilities)))

    found = [use for use in staging.uses(item) if brings_about(use) and _is_open(item, use) and use.way is None]
    return [use for use in found if not use.is_replacement and use.how != "activate"] or found


def _is_open(item: Item, use: Use) -> bool:
    """What is said to be on the battlefield isn't played again."""
    return not item.used and not (use.how == "play" and item.stated and item.zone is Zone.BATTLEFIELD)
