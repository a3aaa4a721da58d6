"""What the doubts look for in a judgement and its story."""

from rules_core.english.story import workings
from rules_core.english.story.state import Item, Story
from rules_core.judgement import Judgement
from rules_core.model.changes import AddTypes
from rules_core.scenario.model import Entry


def is_negative(judgement: Judgement) -> bool:
    return any(verdict.value in ("no", "0") for verdict in judgement.verdicts)


def attempts(story: Story) -> list[Entry]:
    return [getattr(entry.ask, "action", entry) for entry in story.script]


def could_be_animated(item: Item) -> bool:
    return not item.used and animates(item)


def animates(item: Item) -> bool:
    changes = (change for each in item.activated for change in workings.nodes(each, AddTypes))
    return not item.is_a("Creature") and any("Creature" in each.names for each in changes)
