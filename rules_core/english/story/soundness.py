"""Starting positions that no player can have meant, which show that a phrase was taken for the wrong thing."""

from rules_core.english.reading.tree import Thing, as_thing
from rules_core.english.story import roles, unnamed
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
    if _is_an_unmeant_twin(story, item):
        return f"I can't tell whether that is the same {item.name}"
    if start.token and _may_be_made_in_play(story, item):
        return f"I can't tell whether {item.name} was there to begin with"
    host = next((each for each in story.items if each.label == start.attached_to), None)
    if host is item or (host is not None and item.is_a("Equipment") and not roles.creature(host)):
        return f"I can't tell what {item.name} is attached to"
    return ""


def _is_an_unmeant_twin(story: Story, item: Item) -> bool:
    """A player has a second card of one name only if a number or a word such as "another" says so, or it is cast."""
    phrase = as_thing(item.introduced_by)
    bare = phrase.card is not None and phrase == Thing(phrase.card, determiner=phrase.determiner, owner=phrase.owner)
    if not bare or phrase.determiner not in ("", "the") or item.is_a("Basic") or item.is_spell:
        return False
    earlier = story.items[: story.items.index(item)]
    twins = (each for each in earlier if (each.name, each.owner) == (item.name, item.owner) and each.placement)
    together = next((each for each in story.focus if item in each), {})
    apart = [
        each for each in twins if not (each.stated and item.stated and (each in together or each.zone != item.zone))
    ]
    return bool(apart) and (phrase.determiner == "the" or item.starts_in is Zone.BATTLEFIELD)


def _may_be_made_in_play(story: Story, token: Item) -> bool:
    """It is counted out only after a spell that makes just such tokens has been cast."""
    phrase = as_thing(token.introduced_by)
    cast = (each for each in story.items[: story.items.index(token)] if each.used and each.holder is token.holder)
    counted = bool(phrase.count) and "other" not in phrase.states and not token.stated
    return counted and any(unnamed.tokens_made_by(each.card, phrase) for each in cast if each.card and each.is_spell)
