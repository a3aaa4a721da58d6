"""Doubts about a verdict on what can be done."""

from rules_core.english.doubts import refusals
from rules_core.english.doubts.signs import attempts, is_negative
from rules_core.english.reading.tree import as_thing
from rules_core.english.story import features
from rules_core.english.story.state import Item, Story
from rules_core.judgement import Judgement
from rules_core.model.terms import Zone


def unsafe_refusal(story: Story, judgement: Judgement) -> str:
    """Why the verdict on what can be done isn't one on what was asked, if it isn't."""
    if doubt := _dropped_state(story) or _unsafe_consent(story, judgement):
        return doubt
    refused = story.tried is not None and is_negative(judgement)
    return refusals.doubt(story, judgement) if refused else ""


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
