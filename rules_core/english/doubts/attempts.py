"""Doubts about a verdict on what can be done."""

from rules_core.engine.lacks import Lack
from rules_core.engine.mana import is_mana_ability
from rules_core.english.doubts.signs import animates, attempts, could_be_animated, is_negative
from rules_core.english.reading.tree import Quantity, as_thing
from rules_core.english.story import features, workings
from rules_core.english.story.means import says
from rules_core.english.story.state import Item, Story
from rules_core.judgement import Judgement
from rules_core.model.abilities import Ability, Activated, Keyword
from rules_core.model.amounts import Arithmetic, Stat, X
from rules_core.model.casting import Divided
from rules_core.model.conditions import Did
from rules_core.model.costs import Loyalty, TapSymbol
from rules_core.model.effects import Fight, Sacrifice
from rules_core.model.flow import If, OnlyIf
from rules_core.model.node import Amount, Node, walk
from rules_core.model.selectors import THIS, Each
from rules_core.model.terms import Zone
from rules_core.scenario.decisions import PAYERS
from rules_core.scenario.model import Entry

# The rules by which something is forbidden, whatever the board: "can't", hexproof, indestructible and the like.
_PROHIBITIONS = (
    "101.2", "115.1", "115.5", "117.1a", "118.6", "118.9a", "302.6", "602.5", "605.3b", "702.11", "702.12", "702.16",
    "702.18",
)  # fmt: skip

_FALLING_SHORT = ("704.5g", "613.4c", "701.21a")  # Lethal damage, a change of size, a sacrifice.


def unsafe_refusal(story: Story, judgement: Judgement) -> str:
    """Why the verdict on what can be done isn't one on what was asked, if it isn't."""
    if doubt := _dropped_state(story) or _unsafe_consent(story, judgement):
        return doubt
    refused = story.tried is not None and is_negative(judgement)
    return (_untried_means(story, judgement) or _unsafe_refusal(story, judgement)) if refused else ""


def _untried_means(story: Story, judgement: Judgement) -> str:
    """A "can't" doesn't stand if a card was brought up that might have been used to do it, and wasn't."""
    tried = [each for each in attempts(story) if each.tried]
    casts = [each.card for each in tried if each.do == "cast"]
    twice = any(isinstance(each, Quantity) and each.unit == "time" for each in story.phrases)
    if len(casts) > len(set(casts)) and not twice and not says(story, "again|recast|both|second|another"):
        return "I can't tell which card would do each of those."
    rules = {rule for step in judgement.steps for rule in step.rules}
    helpers = {story.tried, story.actors[0]} if story.text.first_person else {story.tried}
    if "601.3" in rules and not story.mentioned:
        return "Name the card: what it says may let it be cast."
    said = " ".join([*(each.sentence for each in judgement.verdicts), *(step.text for step in judgement.steps)])
    forbidden = any(rule.startswith(_PROHIBITIONS) for rule in rules)
    activated = {each.card for each in attempts(story) if each.do == "activate"}
    for item in (each for each in story.items if each.named and each.placement and each.label not in activated):
        if "506.3" in rules and animates(item):
            return f"The question doesn't say whether {item.name} is a creature then."
        if (
            not item.used
            and item.holder in helpers
            and (not tried or item.name not in said)
            and _is_left_idle(item, forbidden)
        ):
            return f"Say what is done with {item.name}."
    return "" if forbidden else _half_hearted(story, tried, rules)


def _half_hearted(story: Story, tried: list[Entry], rules: set[str]) -> str:
    """That something wasn't killed shows nothing if it was hit just once, or by a creature that was made up."""
    if rules and rules.isdisjoint(_FALLING_SHORT):
        return ""
    for item in (each for each in story.items if any(e.do == "activate" and e.card == each.label for e in tried)):
        if any(_is_repeatable(each) and workings.does(each, "kill") for each in item.activated):
            return f"Say how many times {item.name}'s ability is activated."
    fights = any(workings.all_nodes(item, Fight) or item.says("damage equal to its power") for item in story.items)
    if fights and any(item.stand_in and item.is_a("Creature") for item in story.items):
        return "Say which creatures are targeted."
    return ""


def _is_repeatable(ability: Ability) -> bool:
    once = (part for cost in getattr(ability, "costs", ()) for part in walk(cost))
    return not any(isinstance(part, TapSymbol | Loyalty) or part == Sacrifice(THIS) for part in once)


def _is_left_idle(item: Item, forbidden: bool) -> bool:
    """It has to be used or attached to help. Against a prohibition, one with other abilities is there for those."""
    assert item.placement is not None
    if item.is_a("Equipment"):
        return not item.placement.attached_to
    if item.is_spell:
        return item.zone is Zone.HAND and item.is_a("Instant")
    own = [each for each in item.traits.abilities if not isinstance(each, Keyword) and not is_mana_ability(each)]
    used = [isinstance(each, Activated) for each in own]
    usable = any(used) and (all(used) or not forbidden)
    return item.zone is Zone.BATTLEFIELD and usable and not item.is_a("Planeswalker")


def _dropped_state(story: Story) -> str:
    """A card is said to have been cast in some way, and nothing in the story has it so."""
    for item in story.items:
        for state in (*as_thing(item.introduced_by).states, *sorted(item.states)):
            if state in features.CAST_AS and not _was_cast_with(story, item, features.CAST_AS[state]):
                return f"I can't tell how {item.name} came to be {state}."
    return ""


def _was_cast_with(story: Story, item: Item, way: str) -> bool:
    start = item.placement
    if start and start.zone is Zone.BATTLEFIELD and (start.attached_to if way == "bestow" else start.paid == way):
        return True
    casts = (entry for entry in attempts(story) if entry.card in (item.label, item.name))
    return any(way in (entry.using or "") for entry in casts)


def _unsafe_consent(story: Story, judgement: Judgement) -> str:
    """A card can be picked out, but a permanent that the question brings up changes where cards go."""
    if story.tried is None or is_negative(judgement) or "608.2d" not in judgement.rules:
        return ""
    diverted = [step.text for step in judgement.trace if "614.6" in step.rules]
    for item in story.items:
        idle = item.named and not item.used and item.starts_in is Zone.BATTLEFIELD
        if idle and any(item.name in text for text in diverted):
            return f"{item.name} changes where cards go, so ask what happens instead."
    return ""


def _unsafe_refusal(story: Story, judgement: Judgement) -> str:
    """Why a "can't" says more about what the question leaves out than about the rules, if it does."""
    if story.denies:
        return ""
    cited = [step.rules for step in judgement.steps]
    rules = {rule for each in cited for rule in each}
    if not story.aims and ("603.3d", "601.2c", "115.1") in cited and "608.2d" not in rules:
        return f"The question doesn't say {Lack.TARGET}."
    tried = [each for each in attempts(story) if each.tried]
    labels = [label for entry in tried for label in (*(entry.targets or ()), *entry.decisions.get(PAYERS, ()))]
    aimed = [item for item in story.items if item.label in labels]
    if rules & {"115.1", "118.3"} and (asleep := next(filter(could_be_animated, aimed), None)):
        return f"The question doesn't say whether {asleep.name} is a creature then."
    tools = [item for item in story.items if any(entry.card in (item.label, item.name) for entry in tried)]
    bare = len(tried) == len(story.actions) and not any(item.stated for item in story.items)
    forbidden = any(rule.startswith(_PROHIBITIONS) for rule in rules)
    if bare and not forbidden and (tool := next(filter(_turns_on_the_board, tools), None)):
        return f"What {tool.name} does turns on things that the question doesn't say."
    return _unmet_precondition(story, tools, rules)


def _unmet_precondition(story: Story, tools: list[Item], rules: set[str]) -> str:
    """The card could do it in another state, and the question doesn't say which state it is in."""
    if story.earlier_effects or any(item.stated for item in story.items):
        return ""
    told = [entry for entry in story.actions if not entry.tried]
    if any(entry.do != "attack" for entry in told):
        return ""
    named = [item for item in story.items if item.named]
    for item in named if rules & {"506.3", "601.3"} else ():
        if item.starts_in is Zone.BATTLEFIELD and animates(item) and (item in tools or "601.3" in rules):
            return f"The question doesn't say whether {item.name} is a creature then."
    for item in (each for each in tools if each.named and each.placement and not each.placement.counters):
        unless = "101.2" in rules and item.says(r"can't (attack|block)[^.]* unless [^.]*control")
        conditional = (unless or "611.3a" in rules) and len(named) == 1 and not as_thing(item.introduced_by).details
        if conditional or {"700.4", "506.3"} <= rules:
            return f"What {item.name} can do turns on things that the question doesn't say."
    return ""


def _turns_on_the_board(item: Item) -> bool:
    """It counts something, or does more under some condition, and the question gives it no counters."""
    parts = (part for effect in workings.effects_of(item) for part in walk(effect))
    counts = any(map(_varies, parts))
    return counts and not (item.placement and item.placement.counters)


def _varies(part: Node) -> bool:
    if isinstance(part, If | OnlyIf):
        return not isinstance(part.condition, Did)
    if isinstance(part, Stat):
        return isinstance(part.of, Each)
    return isinstance(part, Amount) and not isinstance(part, X | Divided | Arithmetic)
