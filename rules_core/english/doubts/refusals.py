"""A "can't" stands only on a rule that bars the action, or on a game that the question has described."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from rules_core.engine.lacks import Lack
from rules_core.engine.mana import is_mana_ability
from rules_core.english.doubts.signs import animates, attempts
from rules_core.english.reading.tree import Clause, Quantity, as_thing
from rules_core.english.story import workings
from rules_core.english.story.means import says
from rules_core.english.story.state import Item, Story
from rules_core.judgement import Judgement
from rules_core.model.abilities import Ability, Activated, Keyword, Triggered
from rules_core.model.amounts import Arithmetic, Stat, X
from rules_core.model.casting import Divided, MayPlay
from rules_core.model.conditions import Did
from rules_core.model.continuous import Establish, Forbid, Waive
from rules_core.model.costs import Discount, Loyalty, Substitution, TapSymbol
from rules_core.model.effects import Draw, Fight, GainLife, Sacrifice
from rules_core.model.filters import Measures
from rules_core.model.flow import If, OnlyIf
from rules_core.model.node import Amount, Node, walk
from rules_core.model.producing import ColorsAmong, CouldProduce, Devoted
from rules_core.model.selectors import THIS, Each
from rules_core.model.terms import Zone
from rules_core.scenario.decisions import PAYERS
from rules_core.scenario.model import Entry

# The rules that bar something whatever else is in the game: timing, summoning sickness, hexproof and the like.
_BARS = (
    "101.2", "115.1", "115.5", "116.2f", "117.1a", "118.6", "118.9a", "302.6", "305.7", "602.5a", "602.5d", "613.1f",
    "702.11", "702.12", "702.16", "702.18", "702.62c",
)  # fmt: skip
_REMOVALS = ("kill", "get rid of", "destroy")
_FALLING_SHORT = {"704.5f", "704.5g", "704.5i", "613.4c", "701.21a"}  # Toughness, loyalty, a sacrifice.


@dataclass
class _Refusal:
    story: Story
    judgement: Judgement

    @cached_property
    def tried(self) -> list[Entry]:
        return [each for each in attempts(self.story) if each.tried]

    @cached_property
    def tools(self) -> list[Item]:
        return [item for item in self.story.items if any(e.card in (item.label, item.name) for e in self.tried)]

    @cached_property
    def aimed(self) -> list[Item]:
        labels = [label for entry in self.tried for label in (*(entry.targets or ()), *entry.decisions.get(PAYERS, ()))]
        return [item for item in self.story.items if item.label in labels]

    @cached_property
    def rules(self) -> set[str]:
        return {rule for step in self.judgement.steps for rule in step.rules}

    @cached_property
    def is_barred(self) -> bool:
        """Whether a rule or a card forbids it."""
        return any(rule.startswith(_BARS) for rule in self.rules) or self.cites("605.3b")

    def cites(self, *rules: str) -> bool:
        return any(step.rules == rules for step in self.judgement.steps)

    def names(self, item: Item) -> bool:
        """Whether the verdict or one of its steps has the item do something."""
        steps = (step.text for step in self.judgement.steps if "doesn't apply" not in step.text)
        return any(item.name in text for text in (*(each.sentence for each in self.judgement.verdicts), *steps))


def doubt(story: Story, judgement: Judgement) -> str:
    """Why the "can't" says more about how the question was filled in than about the rules, if it does."""
    refusal = _Refusal(story, judgement)
    checks = (_done_twice, _untried_means, _unweighed_permission, _half_hearted, _undescribed, _unmet_precondition)
    return next(filter(None, (check(refusal) for check in (*checks, _one_deed_in_two_parts))), "")


def _one_deed_in_two_parts(refusal: _Refusal) -> str:
    """ "Can I do this and that?" often tells one deed twice, and then fails only by getting in its own way."""
    story = refusal.story
    parts = sum(isinstance(each, Clause) and each.asked and each.mood == "can" for each in story.phrases)
    apart = says(story, "both|also|same|too|as well|twice")
    if min(parts, len(refusal.tried)) > story.answers and story.casual and not apart and not refusal.is_barred:
        return "Say what is done first, and then ask whether the last thing can be done."
    return ""


def _done_twice(refusal: _Refusal) -> str:
    """Two things that one use of a card does have been taken for two uses."""
    story = refusal.story
    casts = [each.card for each in refusal.tried if each.do == "cast"]
    uses = [(e.card, e.using, e.ability, e.turn, e.step) for e in attempts(story)[-4:] if e.do == "activate"]
    repeated = len(casts) > len(set(casts)) or (
        len(uses) > len(set(uses)) and "107.5" in refusal.rules and bool(story.wording)
    )
    twice = any(isinstance(each, Quantity) and each.unit == "time" for each in story.phrases)
    if repeated and not twice and not says(story, "again|recast|both|second|another|too|also"):
        return "I can't tell which card would do each of those."
    unaimed = repeated and not refusal.aimed and not refusal.is_barred
    if unaimed and any("object" in workings.sorts(workings.targets(workings.spell_effect(t))) for t in refusal.tools):
        return "Say what it targets each time."  # The first may have removed what allows the second.
    return ""


def _untried_means(refusal: _Refusal) -> str:
    """A card was brought up that might have been used to do it, and wasn't."""
    story = refusal.story
    removes = any(isinstance(each, Clause) and each.mood == "can" and each.verb in _REMOVALS for each in story.phrases)
    if removes and not refusal.tried and not any(item.named and item.holder is story.tried for item in story.items):
        return "Say what that would be done with."
    rivals = any(item.named and item.holder is not story.tried for item in story.items)
    if "118.6" in refusal.rules and not story.actions[:-1] and story.casual and (rivals or story.answers > 1):
        return "That has no mana cost, so say how it comes to be cast."
    if "601.3" in refusal.rules and not story.mentioned:
        return "Name the card: what it says may let it be cast."
    helpers = {story.tried, story.actors[0]} if story.text.first_person else {story.tried}
    beforehand = takewhile(lambda entry: not (entry.tried and entry.do in ("attack", "block")), attempts(story))
    activated = {entry.card for entry in beforehand if entry.do == "activate"}
    for item in (each for each in story.items if each.named and each.placement and each.label not in activated):
        if (
            "506.3" in refusal.rules
            and animates(item)
            and not (item.used and refusal.tried[-1:] and refusal.tried[-1].do == "attack")
        ):
            return f"The question doesn't say whether {item.name} is a creature then."
        unmentioned = not refusal.tried or not refusal.names(item)
        if (
            item.holder in helpers
            and not item.used
            and unmentioned
            and _is_left_idle(item, own=item.holder is story.tried)
        ):
            return f"Say what is done with {item.name}."
    return ""


def _unweighed_permission(refusal: _Refusal) -> str:
    """Nothing is said to allow it, yet no step says why the player's own card that allows such things doesn't."""
    if refusal.is_barred or refusal.rules.isdisjoint({"601.3", "602.5"}):
        return ""
    for item in (each for each in refusal.story.items if each.named and each.holder is refusal.story.tried):
        allows = any((workings.statics(item, MayPlay), workings.statics(item, Waive), item.card and item.card.unread))
        if allows and item not in refusal.tools and not any(item.name in s.text for s in refusal.judgement.steps):
            return f"I can't tell what difference {item.name} makes to that."
    return ""


def _is_left_idle(item: Item, *, own: bool) -> bool:
    """What it could do to help takes being used, or being attached."""
    assert item.placement is not None
    if item.is_a("Equipment"):
        return not item.placement.attached_to and item.zone is Zone.BATTLEFIELD
    if item.is_spell:
        return item.zone is Zone.HAND and item.is_a("Instant")
    printed = [each for each in item.traits.abilities if not isinstance(each, Keyword) and not is_mana_ability(each)]
    usable = [each for each in printed if isinstance(each, Activated) and not isinstance(each.effect, Draw | GainLife)]
    enables = own and any(workings.nodes(each, Establish) for each in usable)
    nothing_else = bool(usable) and usable == printed and not item.is_a("Planeswalker")
    return item.zone is Zone.BATTLEFIELD and (enables or nothing_else)


def _half_hearted(refusal: _Refusal) -> str:
    """That something wasn't killed shows nothing if it was hit just once, or if a made-up creature had a part in it."""
    story = refusal.story
    if refusal.is_barred or (refusal.rules and refusal.rules.isdisjoint(_FALLING_SHORT)):
        return ""
    for item in (each for each in refusal.tools if any(e.do == "activate" for e in refusal.tried)):
        if any(_is_repeatable(each) and workings.does(each, "kill") for each in item.activated):
            return f"Say how many times {item.name}'s ability is activated."
    fights = any(workings.all_nodes(item, Fight) or item.says("damage equal to its power") for item in story.items)
    short = [
        step.text.lower() for step in refusal.judgement.steps if any(rule.startswith("704.5") for rule in step.rules)
    ]
    for item in (each for each in story.items if each.stand_in and each.is_a("Creature")):
        if fights or any(item.name.lower() in text for text in short):
            return "Say which creatures are targeted."
    return ""


def _is_repeatable(ability: Ability) -> bool:
    once = (part for cost in getattr(ability, "costs", ()) for part in walk(cost))
    return not any(isinstance(part, TapSymbol | Loyalty) or part == Sacrifice(THIS) for part in once)


def _undescribed(refusal: _Refusal) -> str:
    """The card goes by the rest of the game, and the question says nothing of that."""
    story, rules = refusal.story, refusal.rules
    if story.denies:
        unpaid = "118.3" in rules and not any(item.stated and not item.is_a("Land") for item in story.items)
        tools = [each for each in refusal.tools if unpaid and workings.all_nodes(each, Substitution)]
        return (
            f"The question doesn't say {Lack.COST}."
            if tools and all(each.kind.kinds == ("Land",) for each in story.listings)
            else ""
        )
    if not story.aims and refusal.cites("603.3d", "601.2c", "115.1") and "608.2d" not in rules:
        return f"The question doesn't say {Lack.TARGET}."
    asleep = (item for item in refusal.aimed if not item.used and animates(item))
    if rules & {"115.1", "118.3"} and (item := next(asleep, None)):
        return f"The question doesn't say whether {item.name} is a creature then."
    own = [item for item in story.items if item.named and item not in refusal.aimed and item.holder is story.tried]
    own = [item for item in own if item.zone is not Zone.COMMAND]
    tools = own if story.casual and len(story.actions) < 2 and story.aims else refusal.tools
    described = any(item.stated and (item not in tools or not story.casual) for item in story.items)
    told = any(
        not entry.tried and entry.do != "attack" and entry.card not in (tool.label for tool in tools)
        for entry in story.actions
    )
    if described or (told and bool(refusal.tried)) or any(actor.known - {Zone.HAND} for actor in story.actors):
        return ""
    for tool in (each for each in tools if not (each.placement and each.placement.counters)):
        if _is_held_back_by_the_board(refusal, tool):
            return f"What {tool.name} does turns on things that the question doesn't say."
    return ""


def _is_held_back_by_the_board(refusal: _Refusal, tool: Item) -> bool:
    """Whether the part of the card that the refusal comes from is one that counts something or has a condition."""
    rules = refusal.rules
    aims = (target for effect in workings.effects_of(tool) for target in workings.targets(effect))
    if "115.1" in rules and any(
        not isinstance(each.bound, int | X) for aim in aims for each in workings.nodes(aim, Measures)
    ):
        return True
    if "101.2" in rules and any(each.pattern.condition for each in workings.statics(tool, Forbid)):
        return True
    if refusal.is_barred:
        return False
    if "118.3" in rules:
        cheaper = any((workings.all_nodes(tool, Substitution), workings.all_nodes(tool, Discount)))
        return cheaper and not any(PAYERS in entry.decisions for entry in refusal.tried)
    conditional = "603.4" in rules and any(each.condition for each in workings.all_nodes(tool, Triggered))
    return conditional or any(_varies(part) for effect in workings.effects_of(tool) for part in walk(effect))


def _varies(part: Node) -> bool:
    if isinstance(part, If | OnlyIf):
        return not isinstance(part.condition, Did)
    if isinstance(part, Stat):
        return isinstance(part.of, Each)
    counts = isinstance(part, Amount) and not isinstance(part, X | Divided | Arithmetic)
    return counts or isinstance(part, CouldProduce | ColorsAmong | Devoted)


def _unmet_precondition(refusal: _Refusal) -> str:
    """The card could do it in another state, and the question doesn't say which state it is in."""
    story, rules = refusal.story, refusal.rules
    if story.denies or story.earlier_effects or any(item.stated for item in story.items) or "602.5d" in rules:
        return ""
    if any(entry.do != "attack" and not entry.tried for entry in story.actions):
        return ""
    named = [item for item in story.items if item.named]
    for item in named if "601.3" in rules else ():
        if item.starts_in is Zone.BATTLEFIELD and animates(item):
            return f"The question doesn't say whether {item.name} is a creature then."
    for item in (each for each in refusal.tools if each.named and each.placement and not each.placement.counters):
        conditional = "611.3a" in rules and len(named) == 1 and not as_thing(item.introduced_by).details
        if conditional or {"700.4", "506.3"} <= rules:
            return f"What {item.name} can do turns on things that the question doesn't say."
    return ""
