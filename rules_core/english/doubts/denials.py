"""Doubts about a "no" that comes from how a gap in the question was filled."""

from rules_core.english.doubts.grounds import unfounded
from rules_core.english.doubts.signs import attempts, could_be_animated, is_negative
from rules_core.english.story import workings
from rules_core.english.story.means import says
from rules_core.english.story.state import Story
from rules_core.judgement import Judgement
from rules_core.model.terms import Zone


def unsafe_denial(story: Story, judgement: Judgement) -> str:
    """Why a "no" comes from how a gap in the question was filled, if it does."""
    if not is_negative(judgement):
        return ""
    if doubt := unfounded(story, judgement):
        return doubt
    rules = {rule for step in judgement.steps for rule in step.rules}
    named = [item for item in story.items if item.named]
    for item in named if len(named) > 1 and not story.denies else ():
        about = any(item.name in verdict.sentence for verdict in judgement.verdicts)
        idle = item.starts_in is Zone.BATTLEFIELD and not any(entry.card == item.label for entry in attempts(story))
        if about and idle and could_be_animated(item) and (not item.stated or "611.3a" in rules):
            return f"The question doesn't say whether {item.name} is a creature then."
    made_up = (item for item in story.items if not item.named and (item.stand_in or item.introduced_by is None))
    if says(story, "the only") and any(item.starts_in is Zone.BATTLEFIELD for item in made_up):
        return "Say what each player controls, and what is targeted."
    unaimed = {entry.card for entry in story.actions if entry.do == "cast" and not entry.targets}
    for item in (each for each in named if each.name in unaimed and "113.6" in rules):
        if "object" in workings.sorts(workings.targets(workings.spell_effect(item))):
            return f"The question doesn't say what {item.name} targets."  # It may have removed what is asked about.
    return ""
