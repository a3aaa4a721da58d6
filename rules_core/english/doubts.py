"""A verdict stands only if it rests on what the question says, and not on what it leaves out or what was dropped."""

from rules_core.engine.lacks import Lack
from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.tree import Quantity, as_thing
from rules_core.english.story import features, inventory, workings
from rules_core.english.story.means import says
from rules_core.english.story.state import Item, Story
from rules_core.judgement import Judgement
from rules_core.model.abilities import Ability, Activated, Keyword
from rules_core.model.amounts import Arithmetic, Stat, X
from rules_core.model.casting import AlternativeCost, Divided, MayPlay
from rules_core.model.changes import AddTypes
from rules_core.model.conditions import Did
from rules_core.model.costs import Loyalty, TapSymbol
from rules_core.model.effects import Fight, Sacrifice
from rules_core.model.flow import If, OnlyIf
from rules_core.model.node import Amount, Node, walk
from rules_core.model.selectors import THIS, Each
from rules_core.model.terms import Zone
from rules_core.scenario.decisions import MANA_FROM, PAYERS
from rules_core.scenario.model import Entry

# The rules by which something is forbidden, whatever the board: "can't", hexproof, indestructible and the like.
_PROHIBITIONS = (
    "101.2", "115.1", "115.5", "117.1a", "118.6", "118.9a", "302.6", "602.5", "605.3b", "702.11", "702.12", "702.16",
    "702.18",
)  # fmt: skip
_FALLING_SHORT = ("704.5g", "613.4c", "701.21a")  # Lethal damage, a change of size, a sacrifice.


def is_negative(judgement: Judgement) -> bool:
    return any(verdict.value in ("no", "0") for verdict in judgement.verdicts)


def stated_lacks(story: Story, entry: Entry, *, timed: bool) -> frozenset[Lack]:
    """The kinds of absence that the question has said enough about for them to be reasons."""
    aims = (*(entry.targets or ()), *(a for k in ("targets", PAYERS, MANA_FROM) for a in entry.decisions.get(k, ())))
    named = [item for item in story.items if item.label in aims]
    source = next((item for item in story.items if entry.card in (item.label, item.name)), None)
    earlier = story.actions[: next(at for at, each in enumerate(story.actions) if each is entry)]
    spoken_of = (item for item in story.items if item.introduced_by and not item.stand_in)
    own = [item for item in spoken_of if item.holder.name == entry.player and _starts_in_play(item)]
    listed = any(actor.known - {Zone.HAND} or actor.seat.counters for actor in story.actors)
    hands = any(Zone.HAND in actor.known for actor in story.actors) and PAYERS not in entry.decisions
    told = story.denies or bool(earlier) or len(own) > 1 or listed or hands
    stated = {
        Lack.TARGET: (source is not None and _is_denied_targets(story, source))
        or (timed and source is not None and _answers_spells(source))
        or (source is not None and source.says("graveyard") and _lists_graveyards(story)),
        Lack.STANDING: all(map(_is_placed, named)),
        Lack.TRAIT: all(item.named or item.stated or _is_described(item) for item in named),
        Lack.COST: told or PAYERS in entry.decisions,
        Lack.GRAVEYARD: _lists_graveyards(story) or PAYERS in entry.decisions,
        Lack.CONDITION: told or timed,
        Lack.ABILITY: (source is not None and _is_known_by_heart(story, source, entry))
        or _is_offered_free(story, entry),
        Lack.PERMISSION: not any(_might_have_permitted(item) for item in story.items),
        Lack.OBJECT: bool(earlier) and story.mentions("onto the battlefield|exile|sacrifice|destroy"),
    }
    return frozenset(lack for lack, holds in stated.items() if holds)


def _is_denied_targets(story: Story, source: Item) -> bool:
    wanted = [target for effect in workings.effects_of(source) for target in workings.targets(effect)]
    return any(inventory.rules_out(story, target.filter) for target in wanted)


def _might_have_permitted(item: Item) -> bool:
    """It was there from the start, and something that it did earlier could have let a card be played."""
    effects = (part for effect in workings.effects_of(item) for part in walk(effect))
    return not item.used and not item.role and any(isinstance(each, MayPlay | AlternativeCost) for each in effects)


def _answers_spells(source: Item) -> bool:
    return any(workings.sorts(workings.targets(each)) == {"spell"} for each in workings.effects_of(source))


def _lists_graveyards(story: Story) -> bool:
    return any(Zone.GRAVEYARD in actor.known for actor in story.actors)


def _is_offered_free(story: Story, entry: Entry) -> bool:
    """Something lets some spells be cast for nothing, so the question is whether this is one."""
    offers = (each for item in story.items for each in workings.statics(item, MayPlay))
    return entry.using == "free" and any(each.instead == () for each in offers)


def _starts_in_play(item: Item) -> bool:
    return item.stated or item.placement is None or item.placement.zone is Zone.BATTLEFIELD


def _is_moved(item: Item) -> bool:
    return item.placement is not None and item.placement.zone is not item.zone


def _is_placed(item: Item) -> bool:
    phrase = as_thing(item.introduced_by)
    return (
        _is_moved(item)
        or item.stated
        or item.used
        or bool(item.role or phrase.owner or phrase.states or phrase.details)
    )


def _is_described(item: Item) -> bool:
    phrase = as_thing(item.introduced_by)
    return bool(
        phrase.size or phrase.colors or phrase.keywords or phrase.details or phrase.noun == "token" or phrase.owner
    )


def _is_known_by_heart(story: Story, source: Item, entry: Entry) -> bool:
    """It is a named card, and one that might be thought to have the ability."""
    changed = story.mentions(r"\blos(e|es)\b|\b(is an?|are) \w+s?\.|face.down|copy")
    buried = source.zone in (Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY) and not _is_moved(source)
    meant = [each for each in source.activated if each.keyword == entry.using] or source.activated
    if buried and meant and all(source.zone not in each.zones for each in meant):
        return True
    return source.named and (changed or (entry.using == "mana" and source.is_a("Land")))


def unsafe_refusal(story: Story, judgement: Judgement) -> str:
    """Why the verdict on what can be done isn't one on what was asked, if it isn't."""
    if doubt := _dropped_state(story) or _unsafe_consent(story, judgement):
        return doubt
    refused = story.tried is not None and is_negative(judgement)
    return (_untried_means(story, judgement) or _unsafe_refusal(story, judgement)) if refused else ""


def _untried_means(story: Story, judgement: Judgement) -> str:
    """A "can't" doesn't stand if a card was brought up that might have been used to do it, and wasn't."""
    tried = [each for each in _attempts(story) if each.tried]
    casts = [each.card for each in tried if each.do == "cast"]
    twice = any(isinstance(each, Quantity) and each.unit == "time" for each in story.phrases)
    if len(casts) > len(set(casts)) and not twice and not says(story, "again|recast|both|second|another"):
        return "I can't tell which card would do each of those."
    rules = {rule for step in judgement.steps for rule in step.rules}
    helpers = {story.tried, story.actors[0]} if story.text.first_person else {story.tried}
    if "601.3" in rules and not story.mentioned:
        return "Name the card: what it says may let it be cast."
    said = " ".join([*(each.sentence for each in judgement.verdicts), *(step.text for step in judgement.steps)])
    for item in (each for each in story.items if each.named and not each.used and each.placement):
        if "506.3" in rules and _animates(item):
            return f"The question doesn't say whether {item.name} is a creature then."
        if item.holder in helpers and (not tried or item.name not in said) and _is_left_idle(item):
            return f"Say what is done with {item.name}."
    return "" if any(rule.startswith(_PROHIBITIONS) for rule in rules) else _half_hearted(story, tried, rules)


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


def _is_left_idle(item: Item) -> bool:
    """All that it does takes being used, or what it does for a creature takes being attached."""
    assert item.placement is not None
    if item.is_a("Equipment"):
        return not item.placement.attached_to
    if item.is_spell:
        return item.zone is Zone.HAND and item.is_a("Instant")
    own = [each for each in item.traits.abilities if not isinstance(each, Keyword) and not is_mana_ability(each)]
    return (
        item.zone is Zone.BATTLEFIELD
        and not item.is_a("Planeswalker")
        and bool(own)
        and all(isinstance(each, Activated) for each in own)
    )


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
    casts = (entry for entry in _attempts(story) if entry.card in (item.label, item.name))
    return any(way in (entry.using or "") for entry in casts)


def _unsafe_consent(story: Story, judgement: Judgement) -> str:
    """A card can be picked out, but a permanent that the question brings up changes where cards go."""
    if story.tried is None or is_negative(judgement) or not any("608.2d" in step.rules for step in judgement.steps):
        return ""
    diverted = [step.text for step in judgement.steps if "614.6" in step.rules]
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
    tried = [each for each in _attempts(story) if each.tried]
    labels = [label for entry in tried for label in (*(entry.targets or ()), *entry.decisions.get(PAYERS, ()))]
    aimed = [item for item in story.items if item.label in labels]
    if rules & {"115.1", "118.3"} and (asleep := next(filter(_could_be_animated, aimed), None)):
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
        if item.starts_in is Zone.BATTLEFIELD and _animates(item) and (item in tools or "601.3" in rules):
            return f"The question doesn't say whether {item.name} is a creature then."
    for item in (each for each in tools if each.named and each.placement and not each.placement.counters):
        unless = "101.2" in rules and item.says(r"can't (attack|block)[^.]* unless [^.]*control")
        conditional = (unless or "611.3a" in rules) and len(named) == 1 and not as_thing(item.introduced_by).details
        if conditional or {"700.4", "506.3"} <= rules:
            return f"What {item.name} can do turns on things that the question doesn't say."
    return ""


def unsafe_denial(story: Story, judgement: Judgement) -> str:
    """Why a "no" comes from how a gap in the question was filled, if it does."""
    if not is_negative(judgement):
        return ""
    rules = {rule for step in judgement.steps for rule in step.rules}
    named = [item for item in story.items if item.named]
    for item in named if len(named) > 1 and not story.denies else ():
        about = any(item.name in verdict.sentence for verdict in judgement.verdicts)
        idle = item.starts_in is Zone.BATTLEFIELD and not any(entry.card == item.label for entry in _attempts(story))
        if about and idle and _could_be_animated(item) and (not item.stated or "611.3a" in rules):
            return f"The question doesn't say whether {item.name} is a creature then."
    made_up = (item for item in story.items if not item.named and (item.stand_in or item.introduced_by is None))
    if says(story, "the only") and any(item.starts_in is Zone.BATTLEFIELD for item in made_up):
        return "Say what each player controls, and what is targeted."
    unaimed = {entry.card for entry in story.actions if entry.do == "cast" and not entry.targets}
    for item in (each for each in named if each.name in unaimed and "113.6" in rules):
        if "object" in workings.sorts(workings.targets(workings.spell_effect(item))):
            return f"The question doesn't say what {item.name} targets."  # It may have removed what is asked about.
    return ""


def _attempts(story: Story) -> list[Entry]:
    return [getattr(entry.ask, "action", entry) for entry in story.script]


def _could_be_animated(item: Item) -> bool:
    return not item.used and _animates(item)


def _animates(item: Item) -> bool:
    changes = (change for each in item.activated for change in workings.nodes(each, AddTypes))
    return not item.is_a("Creature") and any("Creature" in each.names for each in changes)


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
