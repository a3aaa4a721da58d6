"""Cards for things that the question only describes: "a 5/5 with trample", "a Treasure", "a land"."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.engine.trace import with_article
from rules_core.english.reading.tree import (
    Group,
    Prep,
    Quantity,
    Quote,
    Thing,
    as_thing,
    phrases_in,
)
from rules_core.english.story import likeness, scrutiny, stock
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.abilities import Ability, Keyword, SpellAbility
from rules_core.model.cards import Card, Characteristics, PrintedCard
from rules_core.model.effects import TokenSpec
from rules_core.model.filters import HasColor, HasKeyword, HasType, InZone, IsA, IsPlayer, any_of
from rules_core.model.flow import NOTHING, Let
from rules_core.model.mana import ManaCost
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import Target
from rules_core.model.terms import COLOR_NAMES, COLORS, ON_STACK, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES, CARD_TYPES, SUBTYPES, SUPERTYPES
from rules_core.oracle.compiler import compile_card, compile_line
from rules_core.scenario.questions.verdicts import Try

UNKNOWN_CARD = Card(
    "an unknown card", (Characteristics("an unknown card"),), Characteristics("an unknown card"), unknown=True
)
_COLOR_WORDS = (
    r"\b(white|blue|black|red|green|colou?r(s|ed|less)?|multicolored|monocolored|nonblack|nonwhite|fear|intimidate)\b"
)

_INHERENT = {"Land": "{T}: Add {C}.", "Aura": "Enchant creature", "Equipment": "Equip {1}", "Vehicle": "Crew 1"}
# Those always tried, and those tried if a card asks about them.
_SPELL_TYPES = ("Instant", "Creature"), ("Sorcery", "Artifact", "Enchantment")
_PERMANENT_TYPES = ("Creature", "Artifact", "Land"), ("Enchantment", "Planeswalker")
_BASIC = HasType("Basic")
_MOST_LIKENESSES = 3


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
    kinds = [] if noun in stock.KINDS_OF_CARD else kinds
    size = "{}/{}".format(*thing.size) if thing.size else ""
    return " ".join(filter(None, [size, *(COLOR_NAMES[color] for color in thing.colors), *kinds, noun]))


def invent(
    thing: Thing, abilities: tuple[Ability, ...], holder: Actor, story: Story, wanted: Filter | None = None
) -> tuple[Card, bool]:
    """A card with only what is stated or `wanted`, and whether it is a token. What else could matter is tried."""
    name = f"{holder.possessive} {words_for(thing)}"
    if face := stock.KINDS_OF_CARD.get(thing.noun):
        story.assume(f"{name} says “{face.oracle_text.splitlines()[-1]}”")
        return Card.of(replace(compile_card(PrintedCard(name, (replace(face, name=name),))).default)), False
    if traits := _known_token(thing, name, story):
        extra = tuple(each for each in abilities if each not in traits.abilities)
        return Card.of(replace(traits, abilities=traits.abilities + extra)), True
    if not (types := _types(thing, name, story, wanted)):
        return UNKNOWN_CARD, False
    subtypes = frozenset(_subtypes(thing))
    for trait in _implied(thing, name, story):
        if trait in CARD_TYPES:
            types |= {trait}
        else:
            abilities += tuple(each for each in compile_line(trait) if each not in abilities)
    if not abilities:
        story.assume(f"{name} has no abilities")
    for kind, line in _INHERENT.items():
        if kind in types | subtypes and not (kind == "Land" and subtypes.intersection(BASIC_LAND_TYPES)):
            abilities += compile_line(line)
    token = thing.noun == "token"
    traits = Characteristics(
        name,
        None if token or "Land" in types else ManaCost(_mana_value(thing, name, story)),
        _colors(thing, name, story) if "Land" not in types else frozenset(),
        SUPERTYPES.intersection(thing.kinds) | ({"Legendary"} if thing.noun == "commander" else set()),
        types,
        subtypes,
        abilities,
    )
    if "Creature" in types or "Vehicle" in subtypes:
        sizes = {f"{name} is {n}/{n}": (n, n) for n in (2, 1, 12, *scrutiny.shifting_thresholds(story, "power")) if n}
        traits.power, traits.toughness = thing.size or story.unknown(f"the size of {name}", sizes)
    if "Planeswalker" in types:
        traits.loyalty = story.unknown(f"the loyalty of {name}", {f"{name} has {n} loyalty": n for n in (4, 1, 12)})
    return Card.of(_as_cards_would_have_it(traits, thing, story, wanted)), token


def denied_by(state: str) -> Filter | None:
    """The test that "nonblack", "nonland" or "nontoken" says is failed."""
    word = state.removeprefix("non")
    if word == state:
        return None
    colors = [color for color, name in COLOR_NAMES.items() if name == word]
    return HasColor(colors[0]) if colors else IsA(word) if word == "token" else HasType(word.capitalize())


def _subtypes(thing: Thing) -> list[str]:
    return [kind for kind in thing.kinds if kind not in CARD_TYPES and kind not in SUPERTYPES]


def _implied(thing: Thing, name: str, story: Story) -> Iterator[str]:
    """Nobody says that an Angel flies."""
    lacking = [each.name for detail in phrases_in(thing.details) for each in as_thing(detail).keywords]
    for trait, surely in dict.fromkeys(stock.COMES_WITH[kind] for kind in thing.kinds if kind in stock.COMES_WITH):
        said = trait in lacking or trait in thing.kinds or {"vanilla", f"non{trait.lower()}"} & set(thing.states)
        words = f"is {with_article(trait.lower())}" if trait in CARD_TYPES else f"has {trait}"
        if not said and surely:
            story.assume(f"{name} {words}, as is usual")
            yield trait
        elif not said and story.unknown(f"whether {name} {words}", {"that isn't so": False, f"it {words}": True}):
            yield trait


def _types(thing: Thing, name: str, story: Story, wanted: Filter | None) -> frozenset[str]:
    types = {kind for kind in thing.kinds if kind in CARD_TYPES} | {
        of for of, kinds in SUBTYPES.items() if of != "Planeswalker" and kinds.intersection(_subtypes(thing))
    }
    if thing.size or (not types and thing.noun in ("token", "commander", "attacker", "blocker")):
        types.add("Creature")
    if types or thing.noun == "card":
        return frozenset(types)
    usual, rare = _SPELL_TYPES if thing.noun == "spell" else _PERMANENT_TYPES
    tested = {part.name for test in scrutiny.tests(story) for part in walk(test) if isinstance(part, HasType)}
    kinds = [k for k in (*usual, *(k for k in rare if k in tested)) if f"non{k.lower()}" not in thing.states]
    if wanted is not None:
        kinds = [k for k in kinds if likeness.shaped(_bare(k), wanted, ("types",))] or kinds
    return frozenset({story.unknown(f"the type of {name}", {f"{name} is of type {kind}": kind for kind in kinds})})


def _bare(kind: str) -> Characteristics:
    return Characteristics(mana_cost=ManaCost(2), types=frozenset({kind}), power=2, toughness=2)


def _stated(thing: Thing) -> list[str]:
    """The characteristics that the phrase settles."""
    settled = {
        "subtypes": _subtypes(thing),
        "supertypes": SUPERTYPES.intersection(thing.kinds),
        "colors": thing.colors,
        "power": thing.size,
        "toughness": thing.size,
        "mana value": _stated_mana_value(thing) is not None,
        "abilities": "vanilla" in thing.states,
    }
    return ["types", *(name for name, said in settled.items() if said)]


def _as_cards_would_have_it(
    plain: Characteristics, thing: Thing, story: Story, wanted: Filter | None
) -> Characteristics:
    """It is tried plain, and as each thing that a named card looks for. Nobody leaves out that it is an exception."""
    name, stated = plain.name, _stated(thing)
    lacking = (as_thing(each.phrase) for each in thing.details if isinstance(each, Prep) and each.word == "lacking")
    denied = [*filter(None, map(denied_by, thing.states)), *(HasKeyword(each.keywords[0].name) for each in lacking)]
    plain = likeness.shaped(plain, any_of(*denied), passing=False) or plain
    if wanted is not None and (fitting := likeness.shaped(plain, wanted, stated)) not in (None, plain):
        story.assume(f"{name} is one that can be chosen for that")
        plain = fitting or plain
    sought = [*scrutiny.tests(story), *[_BASIC] * story.mentions("nonbasic")]
    ways = {f"there is nothing special about {name}": plain}
    for test in sought:
        changed = likeness.shaped(plain, test, stated)
        if changed is None or any(likeness.passes(changed, each) for each in denied):
            continue
        if (words := likeness.difference(plain, changed)) and len(ways) <= _MOST_LIKENESSES:
            ways[f"{name} is {words}"] = changed
    return story.unknown(f"what {name} is like", ways) if len(ways) > 1 else plain


def _known_token(thing: Thing, name: str, story: Story) -> Characteristics | None:
    """A token of a kind that a named card makes, or that is always or usually the same."""
    subtypes = _subtypes(thing)
    usual = stock.token(subtypes[-1]) if subtypes else None
    predefined = usual is not None and usual.power is None
    if not subtypes:
        return None
    made = [traits for card in scrutiny.named_cards(story) for traits in tokens_made_by(card, thing)]
    if not (thing.noun == "token" or predefined or subtypes[-1] in stock.ONLY_TOKENS):
        if not made or thing.noun != subtypes[-1] or "nontoken" in thing.states:
            return None
        if not story.unknown(f"whether {name} is a token", {"it isn't": False, "it is one": True}, when="negative"):
            return None
    traits = next((each for each in (*made[:1], usual and stock.traits_of(usual)) if each and _is(each, thing)), None)
    if traits is None or predefined:
        return traits
    if not made and thing.size and subtypes[-1] not in stock.ONLY_TOKENS:
        return None  # Whoever gives its size would give its abilities too.
    story.assume(f"{name} is {'the usual ' * (not made)}{_in_words(traits)}")
    return traits


def tokens_made_by(card: Card, thing: Thing) -> list[Characteristics]:
    """The tokens in the card's text that fit the description."""
    specs = (p for face in card.faces for ability in face.abilities for p in walk(ability) if isinstance(p, TokenSpec))
    return [traits for traits in map(stock.traits_of, dict.fromkeys(specs)) if traits and _is(traits, thing)]


def _is(traits: Characteristics, thing: Thing) -> bool:
    return (
        all(likeness.passes(traits, HasType(kind)) for kind in thing.kinds)
        and thing.size in (None, (traits.power, traits.toughness))
        and (not thing.colors or traits.colors == set(thing.colors) - {"C"})
    )


def _in_words(traits: Characteristics) -> str:
    abilities = text_of(traits.abilities).replace("\n", ", ")
    return f"{traits.power}/{traits.toughness}" + f" with “{abilities}”" * bool(abilities)


def _stated_mana_value(thing: Thing) -> int | None:
    features = (each for each in phrases_in(thing.details) if isinstance(each, Quantity))
    return next((each.count for each in features if each.unit == "mana value"), None)


def _mana_value(thing: Thing, name: str, story: Story) -> int:
    if (stated := _stated_mana_value(thing)) is not None:
        return stated
    if not story.mentions("mana value"):
        return 2
    values = (2, 0, 9, *scrutiny.shifting_thresholds(story, "mana value"))
    return story.unknown(f"the mana value of {name}", {f"{name} has mana value {n}": n for n in values})


def _colors(thing: Thing, name: str, story: Story) -> frozenset[str]:
    if thing.colors or not story.mentions(_COLOR_WORDS):
        return frozenset(thing.colors) - {"C"}
    ways = {f"{name} is colorless": frozenset[str](), f"{name} is every color": frozenset(COLORS)}
    return story.unknown(f"the color of {name}", ways)


def let_it_target(story: Story, item: Item) -> None:
    """A nameless spell that is said to target something does, and does nothing to it."""
    if item.named or not item.is_spell or any(isinstance(each, SpellAbility) for each in item.traits.abilities):
        return
    for entry in (each.ask.action if isinstance(each.ask, Try) else each for each in story.script):
        if entry.do == "cast" and entry.card == item.name and item.placement:
            entry.targets = entry.targets or tuple(map(str, entry.decisions.pop("targets", ()))) or None
            if entry.targets:
                aim = Target(any_of(IsPlayer(), InZone(Zone.BATTLEFIELD)), len(entry.targets), slot=0)
                ability = SpellAbility(Let("targets", aim, NOTHING), zones=ON_STACK)
                item.placement.card = Card.of(replace(item.traits, abilities=(ability,)))


def text_of(abilities: tuple[Ability, ...]) -> str:
    return "\n".join(each.name if isinstance(each, Keyword) else each.text for each in abilities)
