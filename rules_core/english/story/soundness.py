"""Starting positions that no player can have meant, which show that a phrase was taken for the wrong thing."""

from rules_core.english.reading.tree import as_thing
from rules_core.english.story import roles
from rules_core.english.story.state import Item, Story
from rules_core.model.terms import Zone


def flaw(story: Story) -> str:
    """What is wrong with the position, if anything is."""
    return next(filter(None, (_flaw_in(story, item) for item in story.items)), "")


def _flaw_in(story: Story, item: Item) -> str:
    start = item.placement
    if start is None:
        return ""
    if start.token and start.zone is not Zone.BATTLEFIELD:
        return f"say what creates {item.name}"
    if item.said_to_be_in not in (None, Zone.BATTLEFIELD, item.starts_in):
        return f"say what moves {item.name} from where it is"
    if "manifested" in item.states and not item.named and item.traits.has("morph"):
        return "name the card that is manifested"
    if item.named and item.is_a("Legendary") and _is_a_late_twin(story, item):
        return f"I can't tell whether that is the same {item.name}"
    host = next((each for each in story.items if each.label == start.attached_to), None)
    if host is item or (host is not None and item.is_a("Equipment") and not roles.creature(host)):
        return f"I can't tell what {item.name} is attached to"
    return ""


def _is_a_late_twin(story: Story, item: Item) -> bool:
    """It is on the battlefield from the start, though it comes up only after its namesake has been brought there."""
    earlier = (each for each in story.items[: story.items.index(item)] if each.name == item.name)
    brought = any(each.owner is item.owner and each.starts_in is not Zone.BATTLEFIELD for each in earlier)
    phrase = as_thing(item.introduced_by)
    return brought and item.starts_in is Zone.BATTLEFIELD and not (phrase.determiner or phrase.states or phrase.details)
