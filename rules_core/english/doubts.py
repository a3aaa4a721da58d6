"""A misread question tends to come out as "no". These are the signs that a "no" only reflects how it was set up."""

from rules_core.english.story.state import Story
from rules_core.judgement import Judgement

_ARTEFACTS = ("nothing of that kind on the stack", "isn't there", "to activate an ability of", " to cast.")
_FOR_WANT_OF_THINGS = ("can't pay the whole cost", "condition for activating", "can't be cast now")


def is_negative(judgement: Judgement) -> bool:
    return any(verdict.value in ("no", "0") for verdict in judgement.verdicts)


def unsafe_refusal(story: Story, judgement: Judgement) -> str:
    """Why a "can't" says more about what the question leaves out than about the rules, if it does."""
    if not story.tried or not is_negative(judgement):
        return ""
    reasons = " ".join(step.text for step in judgement.steps)
    aimed = any(entry.targets for entry in story.script) or (story.aims and "removed from the stack" in reasons)
    if any(words in reasons for words in _ARTEFACTS) and not story.mentions(
        "onto the battlefield|exile|sacrifice|destroy"
    ):
        return "I can't tell what that would be done to, or with."
    if "nothing of that kind on the stack" in reasons:
        return "I can't tell what would be on the stack."
    if "no legal target." in reasons and not aimed and not story.denies:
        return "The question doesn't say what it would target."
    if "no such ability" in reasons and not story.mentions(r"\blos(e|es)\b|\b(is an?|are) \w+s?\.|face.down|copy"):
        return "I can't tell which ability that is."
    if any(words in reasons for words in _FOR_WANT_OF_THINGS) and not story.denies and _says_little(story):
        return "The question doesn't say what else the player has."
    return ""


def _says_little(story: Story) -> bool:
    known = any(actor.known for actor in story.actors)
    return not known and sum(item.holder is story.tried for item in story.items) < 2 and len(story.actions) < 1
