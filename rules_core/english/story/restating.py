"""A result that is told after its cause, as in "I cast it, and two Goblins enter", mustn't happen a second time."""

import re

from rules_core.english.reading.tree import Quantity, Thing
from rules_core.english.story import referents
from rules_core.english.story.frames import Frame
from rules_core.english.story.rewording import find_prep, rewords, sole_object
from rules_core.english.story.state import Story
from rules_core.errors import Unsupported

_GIVEN_BY = {"poison": r"infect|toxic|poison", "energy": r"\{e\}"}


def _has_no_cause(story: Story, frame: Frame) -> bool:
    return not (story.questioning or story.trying is not None or find_prep(frame, "from|with|by") or story.doer)


@rewords("get", "gain")
def _gets(story: Story, frame: Frame) -> bool:
    what = sole_object(frame)
    if not isinstance(what, Quantity) or not _has_no_cause(story, frame):
        return False
    if what.unit == "boost":
        cue = rf"gets? {re.escape(what.kind[:1])}" + "|exalted|prowess" * what.kind.startswith("+")
    else:
        cue = _GIVEN_BY.get(what.kind or what.unit, "")
    if cue and any(item.says(cue) for item in story.items):
        raise Unsupported("I can't tell whether that is what the cards do, or comes on top of it")
    return False


@rewords("enter")
def _enters(story: Story, frame: Frame) -> bool:
    what, cause = frame.subject, story.latest
    if not isinstance(what, Thing) or what.card is not None or cause is None or not _has_no_cause(story, frame):
        return False
    is_new = not referents.is_known(story, what) and "another" not in (what.determiner, *what.states)
    if is_new and cause.says(r"\bcreate|(on)?to the battlefield"):
        raise Unsupported(f"I can't tell whether that is what {cause.name} does, or comes on top of it")
    return False
