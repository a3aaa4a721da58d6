"""Plain cards and tokens made to fit what an ability looks for, so that it has something to work on."""

from dataclasses import dataclass, field

from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.abilities import Ability, Keyword, SpellAbility
from rules_core.model.amounts import Stat
from rules_core.model.cards import Card, Characteristics
from rules_core.model.filters import (
    AllOf,
    Among,
    AnyOf,
    ControlledBy,
    HasColor,
    HasKeyword,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsOpponent,
    IsPlayer,
    Measures,
    Not,
    OwnedBy,
)
from rules_core.model.flow import NOTHING
from rules_core.model.mana import ManaCost
from rules_core.model.node import Filter
from rules_core.model.selectors import THIS, YOU, HostOf
from rules_core.model.terms import COLOR_NAMES, Zone
from rules_core.model.triggers import FromSource
from rules_core.model.type_words import CARD_TYPES, SUBTYPES, SUPERTYPES
from rules_core.scenario.model import Placement

_NEAREST = {"<": -1, ">": 1, "!=": 1}


@dataclass
class Sketch:
    """One way to pass a filter. What it can't express is left out, so play has to confirm that it does pass."""

    kinds: list[str] = field(default_factory=list)
    not_kinds: list[str] = field(default_factory=list)
    colors: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    statuses: list[str] = field(default_factory=list)
    stats: dict[str, int] = field(default_factory=dict)
    nouns: list[str] = field(default_factory=list)  # As in IsA, and "player", "this" or "host".
    zone: Zone | None = None
    own: bool | None = None  # Whether it is, or belongs to, the ability's controller.


def sketch(test: Filter | None) -> Sketch:
    found = Sketch()
    if test is not None:
        _add(found, test)
    return found


def _add(found: Sketch, test: Filter) -> None:
    match test:
        case AllOf(parts):
            for part in parts:
                _add(found, part)
        case AnyOf(parts):
            _add(found, next((part for part in parts if part not in (IsPlayer(), Among(THIS))), parts[0]))
        case FromSource(quality):
            _add(found, quality)
        case HasType(name):
            found.kinds.append(name)
        case Not(HasType(name)):
            found.not_kinds.append(name)
        case HasColor(color):
            found.colors.append(color)
        case HasKeyword(name):
            found.keywords.append(name)
        case HasStatus(status):
            found.statuses.append(status)
        case IsA(noun):
            found.nouns.append(noun)
        case InZone(zone):
            found.zone = zone
        case Measures(Stat(stat), operator, bound):
            found.stats[stat] = bound + _NEAREST.get(operator, 0) if isinstance(bound, int) else 0
        case IsPlayer() | IsOpponent():
            found.nouns.append("player")
            found.own = False if test == IsOpponent() else found.own
        case Among(HostOf()):
            found.nouns.append("host")
        case Among(group) if group in (THIS, YOU):
            found.nouns.append("this" if group == THIS else "player")
            found.own = True
        case ControlledBy(player) | OwnedBy(player):
            found.own = sketch(player).own
        case Not(ControlledBy(player)) if sketch(player).own:
            found.own = False


def make(story: Story, wanted: Sketch, holder: Actor, zone: Zone) -> Item:
    """A card, or a token if it has to be one, with nothing to it but what is wanted."""
    types = _types(wanted)
    subtypes = [kind for kind in wanted.kinds if kind not in CARD_TYPES and kind not in SUPERTYPES]
    supertypes = [kind for kind in wanted.kinds if kind in SUPERTYPES]
    if "Basic" in supertypes and not subtypes:
        subtypes = ["Forest"]
    token = "token" in wanted.nouns
    words = [*(COLOR_NAMES[color] for color in wanted.colors), *subtypes, *(kind.lower() for kind in types)]
    name = " ".join([holder.possessive, *words, *["token"] * token])
    if zone not in (Zone.BATTLEFIELD, Zone.STACK):
        name += " card" if "spell" not in wanted.nouns else " spell"
    abilities: list[Ability] = [Keyword(keyword) for keyword in wanted.keywords]
    if not {"Instant", "Sorcery"}.isdisjoint(types):
        abilities.append(SpellAbility(NOTHING, zones=(Zone.STACK,)))
    traits = Characteristics(
        name,
        None if token or "Land" in types else ManaCost(max(wanted.stats.get("mana value", 2), 0)),
        frozenset(wanted.colors),
        frozenset(supertypes),
        frozenset(types),
        frozenset(subtypes),
        tuple(abilities),
        loyalty=4 if "Planeswalker" in types else None,
    )
    if "Creature" in types:
        traits.power, traits.toughness = (max(wanted.stats.get(stat, 2), 1) for stat in ("power", "toughness"))
    placement = Placement(Card.of(traits), zone, token=token, tapped="tapped" in wanted.statuses)
    placement.commander = "commander" in wanted.statuses
    return story.add(name, holder, placement)


def _types(wanted: Sketch) -> list[str]:
    types = [kind for kind in wanted.kinds if kind in CARD_TYPES]
    implied = [of for of, kinds in SUBTYPES.items() if of in CARD_TYPES and not kinds.isdisjoint(wanted.kinds)]
    usual = ("Instant", "Creature") if "spell" in wanted.nouns else ("Creature", "Artifact", "Land")
    return types or implied[:1] or [kind for kind in usual if kind not in wanted.not_kinds][:1] or ["Enchantment"]


def hand_over(item: Item, holder: Actor) -> None:
    """Have it start as another player's."""
    if not item.named and item.card is not None and item.name.startswith(item.holder.possessive):
        item.name = holder.possessive + item.name.removeprefix(item.holder.possessive)
        item.card.name = item.traits.name = item.name
    item.holder = item.first_holder = holder
