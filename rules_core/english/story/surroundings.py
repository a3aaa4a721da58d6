"""Cards that the question doesn't list, but that a named card counts: the Swamps, the other artifacts."""

from collections.abc import Iterator

from rules_core.english.story import likeness
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.abilities import Ability, Keyword, Static
from rules_core.model.amounts import NumberOf, Variety
from rules_core.model.cards import Card, Characteristics
from rules_core.model.changes import SetStats
from rules_core.model.conditions import Compare
from rules_core.model.filters import ControlledBy, InZone, IsOpponent, OwnedBy, conjuncts
from rules_core.model.mana import ManaCost
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import Each
from rules_core.model.terms import Zone
from rules_core.scenario.model import Placement

# Where the cards are, how many it takes, and the types to give them in turn.
ABILITY_WORDS = {
    "threshold": (Zone.GRAVEYARD, 7, ("Sorcery",)),
    "metalcraft": (Zone.BATTLEFIELD, 3, ("Artifact",)),
    "delirium": (Zone.GRAVEYARD, 4, ("Land", "Instant", "Sorcery", "Creature")),
}
_ASSORTED = ("Land", "Instant", "Sorcery", "Creature", "Artifact", "Enchantment")
_PLENTY = 7


def fill_in(story: Story) -> None:
    for actor in story.actors:
        for word in actor.has_enough_for:
            _make_up(story, actor, *ABILITY_WORDS[word])
    for item in [each for each in story.items if each.named and each.placement]:
        for ability in item.traits.abilities:
            for test in dict.fromkeys(_counted(ability)):
                _doubt(story, item, test, ability)


def _blank(*types: str) -> Characteristics:
    size = 1 if "Creature" in types else None
    cost = None if "Land" in types else ManaCost(1)
    return Characteristics("another card", cost, types=frozenset(types), power=size, toughness=size)


def _in(story: Story, actor: Actor | None, zone: Zone) -> list[Item]:
    placed = (item for item in story.items if item.placement and item.placement.zone is zone)
    return [item for item in placed if actor in (None, item.first_holder)]


def _make_up(story: Story, actor: Actor, zone: Zone, needed: int, types: tuple[str, ...]) -> None:
    there = _in(story, actor, zone)
    if len(types) > 1:
        present = {kind for item in there for kind in item.traits.types}
        missing = [kind for kind in types if kind not in present][: max(0, needed - len(present))]
    else:
        missing = [*types] * (needed - sum(zone is Zone.GRAVEYARD or item.is_a(types[0]) for item in there))
    actor.seat.cards += [Placement(Card.of(_blank(kind)), zone) for kind in missing]


def _counted(ability: Ability) -> Iterator[Filter]:
    """What the ability counts in order to set a size, or to see whether a condition holds."""
    parts = () if isinstance(ability, Keyword) else walk(ability, Ability)
    for part in (each for outer in parts if isinstance(outer, SetStats | Compare) for each in walk(outer)):
        if isinstance(part, NumberOf | Variety) and isinstance(part.things, Each):
            yield part.things.filter


def _doubt(story: Story, item: Item, test: Filter, ability: Ability) -> None:
    """A player who mentions none of what a card counts may have taken it for granted. A judge lists everything."""
    parts = conjuncts(test)
    zone = next((part.zone for part in parts if isinstance(part, InZone)), None)
    whose = next((part.player for part in parts if isinstance(part, ControlledBy | OwnedBy)), None)
    if zone not in (Zone.BATTLEFIELD, Zone.GRAVEYARD) or story.denies or zone is None:
        return
    actor = story.opponent(item.holder) if whose == IsOpponent() else item.holder
    counted = [e for e in _in(story, whose and actor, zone) if likeness.passes(e.traits, test) is not False]
    defines = isinstance(ability, Static) and ability.defines
    vanishes = defines and not counted and _needs_some(item, ability)
    said = any(each is not item for each in counted) or (zone is Zone.GRAVEYARD and zone in actor.known)
    if said or not (story.text.first_person or not story.text.players or vanishes or item.stated_size):
        return
    kinds = _ASSORTED if zone is Zone.GRAVEYARD else ("Artifact", "Creature", "Land", "Enchantment")
    shapes = (likeness.shaped(_blank(kind), test, ("types",)) for kind in kinds)
    fitting = [each for each in shapes if each][: None if zone is Zone.GRAVEYARD else 1]
    if not fitting:
        return
    if defines and item.stated_size:
        count = item.stated_size[0] - len(counted)
        if len(fitting) > 1:
            ways = {
                "no instant or sorcery is among them": fitting[::-1][:3] + fitting[:3],
                "some are": fitting[1:] + fitting[:1],
            }
            fitting = story.unknown(f"which cards {item.name} counts", ways)
    else:
        ways = {f"there are {n or 'no'} other cards for {item.name} to count": n for n in (2 * vanishes, _PLENTY)}
        count = story.unknown(
            f"what else there is for {item.name} to count", ways, when="always" if defines else "negative"
        )
    actor.seat.cards += [Placement(Card.of(fitting[at % len(fitting)]), zone) for at in range(count)]


def _needs_some(item: Item, ability: Ability) -> bool:
    """Whether it would have no toughness with nothing to count."""
    sizes = (part for part in walk(ability) if isinstance(part, SetStats))
    placed = item.placement is not None and item.placement.zone is Zone.BATTLEFIELD
    return placed and any(isinstance(size.toughness, NumberOf | Variety) for size in sizes)
