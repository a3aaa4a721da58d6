"""Which absences a question has stated, so that they can be the reason why something can't be done."""

from rules_core.engine.lacks import Lack
from rules_core.english.reading.tree import as_thing
from rules_core.english.story import inventory, workings
from rules_core.english.story.state import Item, Story
from rules_core.model.casting import AlternativeCost, MayPlay
from rules_core.model.node import walk
from rules_core.model.terms import Zone
from rules_core.scenario.decisions import MANA_FROM, PAYERS
from rules_core.scenario.model import Entry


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
        Lack.OBJECT: bool(earlier)
        and (source is None or source.holder.name == entry.player or _is_moved(source))
        and story.mentions("onto the battlefield|exile|sacrifice|destroy"),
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
    placed = source.stated or source.zone in (Zone.GRAVEYARD, Zone.EXILE, Zone.LIBRARY)
    buried = placed and not source.adrift and not _is_moved(source)
    meant = [each for each in source.activated if each.keyword == entry.using] or source.activated
    if buried and meant and all(source.zone not in each.zones for each in meant):
        return True
    givers = [item for item in story.items if item is not source and item.says(r'"[^"]*: |\b(is a|are) lands?\b')]
    changed |= bool(givers) and entry.using == "mana" and not any(each.activated or each.is_spell for each in givers)
    return source.named and (changed or (entry.using == "mana" and source.is_a("Land")))
