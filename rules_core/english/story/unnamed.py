"""Cards for things that the question only describes: "a 5/5 with trample", "a Treasure", "a land"."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    Group,
    Prep,
    Quantity,
    Quote,
    Thing,
)
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Actor, Story
from rules_core.model.abilities import Ability, Keyword
from rules_core.model.cards import Card, Characteristics
from rules_core.model.effects import TokenSpec
from rules_core.model.mana import ManaCost
from rules_core.model.terms import COLOR_NAMES, COLORS
from rules_core.model.type_words import CARD_TYPES, SUBTYPES, SUPERTYPES
from rules_core.oracle.compiler import compile_line
from rules_core.oracle.syntax import Tokens, oracle

UNKNOWN_CARD = Card(
    "an unknown card", (Characteristics("an unknown card"),), Characteristics("an unknown card"), unknown=True
)
_COLOR_WORDS = (
    r"\b(white|blue|black|red|green|colou?r(s|ed|less)?|multicolored|monocolored|nonblack|nonwhite|fear|intimidate)\b"
)


def absorb_features(thing: Thing, story: Story) -> tuple[Thing, tuple[Ability, ...]]:
    """The thing without the features that are part of its card, and the abilities among them."""
    abilities: list[Ability] = list(thing.keywords)
    details = []
    for detail in thing.details:
        if isinstance(detail, Prep) and detail.word == "having" and isinstance(detail.phrase, Group):
            rest = []
            for feature in detail.phrase.parts:
                if isinstance(feature, Quote):
                    abilities += compile_line(story.text.quotes[feature.index])
                elif isinstance(feature, Thing) and feature.keywords:
                    abilities += feature.keywords
                elif isinstance(feature, Quantity) and feature.unit in ("power", "toughness"):
                    thing = _with_stat(thing, feature, detail.phrase, story)
                else:
                    rest.append(feature)
            detail = Prep("having", Group(tuple(rest)))
        details.append(detail)
    return replace(thing, keywords=(), details=tuple(details)), tuple(abilities)


def _with_stat(thing: Thing, stat: Quantity, features: Group, story: Story) -> Thing:
    stated = {each.unit: each.count for each in features.parts if isinstance(each, Quantity)}
    if stat.count is None:
        raise Unclear
    size = [
        stated.get(unit)
        or (0 if unit in stated else story.unknown(f"its {unit}", {f"its {unit} is {n}": n for n in (2, 1, 12)}))
        for unit in ("power", "toughness")
    ]
    return replace(thing, size=(size[0], size[1]))


def words_for(thing: Thing) -> str:
    """ "5/5", "Soldier token", "creature"."""
    kinds = [kind.lower() if kind in CARD_TYPES or kind in SUPERTYPES else kind for kind in thing.kinds]
    noun = thing.noun if thing.noun.islower() else ""
    size = "{}/{}".format(*thing.size) if thing.size else ""
    return " ".join(filter(None, [size, *(COLOR_NAMES[color] for color in thing.colors), *kinds, noun]))


def invent(thing: Thing, abilities: tuple[Ability, ...], holder: Actor, story: Story) -> tuple[Card, bool]:
    """A card with only what is stated, and whether it is a token. What else could matter is tried several ways."""
    subtypes = [kind for kind in thing.kinds if kind not in CARD_TYPES and kind not in SUPERTYPES]
    if len(subtypes) == 1 and not thing.size and (spec := _predefined(subtypes[0])):
        name = f"{subtypes[0]} Token"
        traits = Characteristics(name, None, spec.colors, spec.supertypes, spec.types, frozenset(spec.subtypes))
        return Card.of(replace(traits, abilities=spec.abilities + abilities)), True
    token = thing.noun == "token"
    name = f"{holder.possessive} {words_for(thing)}"
    types = {kind for kind in thing.kinds if kind in CARD_TYPES} | {
        of for of, kinds in SUBTYPES.items() if of != "Planeswalker" and kinds.intersection(subtypes)
    }
    if thing.size or (not types and thing.noun in ("token", "commander", "attacker", "blocker")):
        types.add("Creature")
    if not types and thing.noun == "card":
        return UNKNOWN_CARD, False
    if not types:
        choices = ("Instant", "Creature") if thing.noun == "spell" else ("Creature", "Artifact", "Land")
        types = {story.unknown(f"the type of {name}", {f"{name} is of type {kind}": kind for kind in choices})}
    if "Land" in types and not subtypes:
        abilities += compile_line("{T}: Add {C}.")
    if not abilities:
        story.assume(f"{name} has no abilities")
    traits = Characteristics(
        name,
        None if token or "Land" in types else ManaCost(_mana_value(name, story)),
        _colors(thing, name, story) if "Land" not in types else frozenset(),
        frozenset(kind for kind in thing.kinds if kind in SUPERTYPES)
        | {"Legendary" for _ in "." if thing.noun == "commander"},
        frozenset(types),
        frozenset(subtypes),
        abilities,
    )
    if "Creature" in types:
        sizes = {f"{name} is {size}/{size}": (size, size) for size in (2, 1, 12)}
        traits.power, traits.toughness = thing.size or story.unknown(f"the size of {name}", sizes)
    if "Planeswalker" in types:
        traits.loyalty = story.unknown(f"the loyalty of {name}", {f"{name} has {n} loyalty": n for n in (4, 1, 12)})
    return Card.of(traits), token


def _predefined(subtype: str) -> TokenSpec | None:
    readings = oracle.parse("token", Tokens(f"{subtype} token"))
    spec = readings[0].value if readings else None
    return spec if isinstance(spec, TokenSpec) and spec.power is None and "Creature" not in spec.types else None


def _mana_value(name: str, story: Story) -> int:
    if not story.mentions("mana value"):
        return 2
    return story.unknown(f"the mana value of {name}", {f"{name} has mana value {n}": n for n in (2, 0, 9)})


def _colors(thing: Thing, name: str, story: Story) -> frozenset[str]:
    if thing.colors or not story.mentions(_COLOR_WORDS):
        return frozenset(thing.colors) - {"C"}
    ways = {f"{name} is colorless": frozenset[str](), f"{name} is every color": frozenset(COLORS)}
    return story.unknown(f"the color of {name}", ways)


def text_of(abilities: tuple[Ability, ...]) -> str:
    return "\n".join(each.name if isinstance(each, Keyword) else each.text for each in abilities)
