"""A permanent that the latest spell or ability brings in unnamed, which "it" or "the creature" may then mean."""

from rules_core.english.reading.tree import Thing
from rules_core.english.story import inventory, likeness, parties, referents, stock, workings
from rules_core.english.story.state import Item, Story
from rules_core.model.effects import CreateTokens, Move, TokenSpec
from rules_core.model.filters import HasType, InZone, all_of
from rules_core.model.library import Dig, Search
from rules_core.model.node import Effect, Filter, walk
from rules_core.model.selectors import THIS, TopOfLibrary
from rules_core.model.terms import Zone
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.standing import CountIn
from rules_core.scenario.questions.verdicts import Told


def may_be_meant(story: Story, thing: Thing) -> bool:
    """Whether what has just been done can bring in such a permanent, which the question doesn't name."""
    source = story.latest
    if source is None or not story.questioning or story.response is not None or thing.card is not None:
        return False
    if thing.noun not in ("", "token", "permanent", *thing.kinds) or thing.details or set(thing.states) - {"new"}:
        return False
    return any(_makes(each, thing) or _fetches(story, each, thing) for each in _just_done(story, source))


def introduce(story: Story, thing: Thing) -> Item:
    """It is known by its description, and by not being any of the things that were there or were named."""
    name = referents.name_for(story, thing) if thing.noun else "the new permanent"
    if known := next((item for item in story.items if item.described and item.name == name), None):
        return known
    assert story.latest is not None
    holder = referents.player(story, thing.owner) if thing.owner else story.latest.holder
    older = tuple(item.label for item in story.items if item.placement and not _is_waiting(item))
    item = story.add(name, holder, None)
    test = all_of(parties.test_for(story, thing), InZone(Zone.BATTLEFIELD))
    whose = holder.name if thing.owner else ""
    item.described = Party(name, filter=test, controller=whose, besides=older, plural=thing.plural)
    story.write("ask", holder, ask=Told(CountIn(item.described, Zone.BATTLEFIELD), f"{name} arrives"))
    return item


def _is_waiting(item: Item) -> bool:
    return item.stand_in and item.starts_in is not Zone.BATTLEFIELD


def _just_done(story: Story, source: Item) -> list[Effect]:
    """What it does on being activated, if it was, and otherwise on being cast."""
    if story.activation is not None and story.activation[0] is source:
        return [effect for each in source.activated if (effect := getattr(each, "effect", None))]
    return [workings.spell_effect(source), *workings.on_arrival(source)]


def _makes(effect: Effect, thing: Thing) -> bool:
    for creation in workings.nodes(effect, CreateTokens):
        specs = [stock.traits_of(each) for each in workings.nodes(creation, TokenSpec)]
        kinds = all_of(*map(HasType, thing.kinds or ("Creature",)))
        if not specs or any(each is None or likeness.passes(each, kinds) for each in specs):
            return True
    return False


def _fetches(story: Story, effect: Effect, thing: Thing) -> bool:
    """Whether it puts a card onto the battlefield, and no card in the question is where that would come from."""
    moves = [each for each in workings.nodes(effect, Move) if each.to is Zone.BATTLEFIELD and each.objects != THIS]
    parts = [part for each in workings.nodes(effect, Effect) for part in walk(each) if isinstance(part, Filter)]
    zones = {part.zone for part in parts if isinstance(part, InZone)} - {Zone.BATTLEFIELD}
    zones |= {Zone.LIBRARY for each in walk(effect) if isinstance(each, Search | Dig | TopOfLibrary)}
    spoken_of = (item for item in story.items if not item.stand_in and item is not story.latest)
    if thing.noun == "token" or not moves or not zones or any(item.starts_in in zones for item in spoken_of):
        return False
    wanted = inventory.card_types([part.name for part in parts if isinstance(part, HasType)])
    return not wanted or not thing.kinds or not wanted.isdisjoint(inventory.card_types(thing.kinds))
