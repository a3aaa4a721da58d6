"""What "it", "he" and "they" stand for, when they aren't players."""

import re

from rules_core.engine.trace import listed
from rules_core.english.reading.tree import Person, Thing
from rules_core.english.story import referents
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, creature
from rules_core.english.story.state import Item, Story
from rules_core.model.terms import Zone

_MOST_RIVALS = 4


def antecedent(story: Story, word: str, role: Role) -> list[Item]:
    """The most prominent thing that fits, in the latest clause that has one."""
    if word == "itself" and story.latest is not None:
        return [story.latest]
    role = role.without(*_out_of_place(story, role))
    if word == "he" and any(map(_is_a_character, story.items)):
        role = role.without(*(item for item in story.items if not _is_a_character(item)))
    for mentioned in reversed(story.focus):
        ranks = {item: rank for item, rank in mentioned.items() if role.fits(item)}
        ranks = {item: rank for item, rank in ranks.items() if item.named or item.zone is Zone.BATTLEFIELD} or ranks
        best = [item for item, rank in ranks.items() if rank == max(ranks.values())]
        names = {item.name: item for item in best}
        if word == "they":
            several = best if len(best) > 1 or any(map(_sounds_plural, best)) else list(ranks)
            if len(several) > 1 or any(_sounds_plural(item) or item.described for item in several):
                return several
        elif len(names) > 1 and len(named := [item for item in best if item.named]) == 1 and story.questioning:
            return [_unless_another(story, named[0], role)]
        elif len(names) > 1:
            return [story.unknown(f"what “it” is among {listed(names)}", {f"“it” is {n}": i for n, i in names.items()})]
        elif len(best) == 1 or (best and not any(role.fits(i) and i.name not in names for i in story.items)):
            likely = _in_combat(story, best[-1], role)
            return [_unless_another(story, likely, role) if story.questioning else likely]
    pair = dict.fromkeys(item for each in story.focus for item, rank in each.items() if rank and role.fits(item))
    if word == "they" and len(pair) == 2:
        return list(pair)
    if word in ("it", "he", "itself") and (ahead := _named_further_on(story, role)):
        return [ahead]
    raise Unclear(f"I can't tell what “{word}” refers to")


def _in_combat(story: Story, likely: Item, role: Role) -> Item:
    """Of an attacker and its blocker, a spell is cast on the one that it would help or harm."""
    recent = next(each for each in reversed(story.focus) if likely in each)
    rivals = [item for item in recent if item.role and item.holder is not likely.holder and role.fits(item)]
    if story.questioning or not likely.role or len(rivals) != 1 or role.holder is None:
        return likely
    if role.probable:
        return likely if likely.holder is role.holder else rivals[0]
    if likely.holder is role.holder or not story.casual:
        return likely
    ways = {f"“it” is {item.name}": item for item in (likely, *rivals)}
    return story.unknown(f"which of {listed(item.name for item in ways.values())} is meant", ways)


def _named_further_on(story: Story, role: Role) -> Item | None:
    """In "if it is countered, does X…", the pronoun comes before the name."""
    written = any(re.search(r"\b(its?|itself|his|her)\b", each.text, re.IGNORECASE) for each in story.text.sentences)
    cards = {story.face(at).name: at for at in reversed(range(len(story.mentioned)))}
    unnamed = any(isinstance(each, Thing) and each.card is None and each.kinds for each in story.phrases)
    cards = {name: at for name, at in cards.items() if not referents.is_known(story, Thing(at))}
    if unnamed or not written or not cards or story.actions or any(map(role.fits, story.items)):
        return None
    ways = {f"“it” is {name}": at for name, at in sorted(cards.items(), key=lambda pair: pair[1])}
    at = story.unknown(f"what “it” is among {listed(cards)}", ways) if len(ways) > 1 else max(cards.values())
    phrase = next((each for each in story.phrases if isinstance(each, Thing) and each.card == at), Thing())
    return referents.one(story, Thing(at, owner=phrase.owner if isinstance(phrase.owner, Person) else None), role)


def _is_a_character(item: Item) -> bool:
    return creature(item) or item.is_a("Planeswalker")


def _sounds_plural(item: Item) -> bool:
    return item.name.endswith("s") and not item.is_spell


def _out_of_place(story: Story, role: Role) -> list[Item]:
    """What can't be meant, because it is in the wrong zone for the verb and something else is in the right one."""
    fitting = [item for item in story.items if role.fits(item)]
    if role.zone is Zone.BATTLEFIELD:
        unseen = [item for item in fitting if item.stated and not item.used and item.zone in (Zone.HAND, Zone.LIBRARY)]
        return unseen if any(item.zone is Zone.BATTLEFIELD for item in fitting) else []
    if not any(not item.stand_in and not item.used and item.zone is not Zone.BATTLEFIELD for item in fitting):
        return []
    stays = (item for item in fitting if item.zone is Zone.BATTLEFIELD)
    return [item for item in stays if not story.actions or (item is story.latest and item.is_a("Land"))]


def _unless_another(story: Story, likely: Item, role: Role) -> Item:
    """A "no" about "it" stands only if it is also "no" for the other things that it might mean."""
    at = max(at for at, mentioned in enumerate(story.focus) if likely in mentioned)
    others = [item for each in story.focus[: at + 1] for item, rank in each.items() if rank and role.fits(item)]
    rivals = [item for item in others[-_MOST_RIVALS:] if item.name != likely.name]
    if not rivals:
        return likely
    ways = {f"“it” is {item.name}": item for item in (likely, *rivals)}
    return story.unknown(f"what “it” is among {listed(item.name for item in ways.values())}", ways, when="negative")
