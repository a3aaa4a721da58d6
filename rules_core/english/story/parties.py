"""The parties that asks speak of, made from what phrases refer to."""

from dataclasses import replace

from rules_core.engine.trace import listed
from rules_core.english.reading.tree import (
    Phrase,
    Prep,
    Thing,
    as_thing,
    members,
    word_of,
)
from rules_core.english.story import referents, unnamed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.amounts import Stat
from rules_core.model.filters import HasColor, HasKeyword, HasStatus, HasType, InZone, IsA, Measures, Named, Not, all_of
from rules_core.model.node import Filter
from rules_core.model.selectors import CANDIDATE
from rules_core.model.terms import COLORS, Zone
from rules_core.scenario.questions.parties import Party

_SIZE = ("power", "toughness")
_STATUSES: dict[str, Filter] = {
    **{word: HasStatus(word) for word in ("tapped", "attacking", "blocking", "transformed", "enchanted", "equipped")},
    "untapped": Not(HasStatus("tapped")),
    "face down": HasStatus("face-down"),
    "animated": HasType("Creature"),
    "exiled": InZone(Zone.EXILE),
}


def party(story: Story, items: list[Item]) -> Party:
    if len(items) == 1 and items[0].described is not None:
        return items[0].described
    if any(item.described for item in items):
        raise Unclear
    names = dict.fromkeys(_distinctive_name(story, item) for item in items)
    name = f"each {items[0].name}" if len(items) > 1 and len(names) == 1 and items[0].named else listed(names)
    labels = tuple(dict.fromkeys(each.label for item in items for each in item.any_of or [item]))
    return Party(name, labels, plural=len(names) > 1)


def _distinctive_name(story: Story, item: Item) -> str:
    shared = any(other.name == item.name and other.holder is not item.holder for other in story.items)
    return f"{item.holder.possessive} {item.name}" if shared and item.named else item.name


def or_its_like(story: Story, items: list[Item]) -> Party:
    """The items, or their twins: play doesn't tell apart things that are alike."""
    alike = [
        other.label
        for other in story.items
        if any((other.name, other.holder, other.zone) == (item.name, item.holder, item.zone) for item in items)
    ]
    found = party(story, items)
    return found if found.filter else replace(found, labels=tuple(alike))


def party_of(story: Story, found: list[Actor | Item]) -> Party:
    people = [each for each in found if isinstance(each, Actor)]
    items = [each for each in found if isinstance(each, Item)]
    if not people:
        return party(story, items)
    rest = party(story, items) if items else Party("")
    name = listed(filter(None, [*(each.name for each in people), rest.name]))
    return replace(rest, name=name, players=tuple(each.name for each in people), plural=len(found) > 1 or name == "you")


def describe(story: Story, thing: Thing, holder: Actor | None = None, *, new_only: bool = False) -> Party:
    """Whatever the phrase is true of, for "a Zombie token" or "any cards", which introduce nothing."""
    tests = [test_for(story, thing), *[IsA("token")] * (thing.noun in ("token", "copy") or new_only)]
    for detail in thing.details:
        if isinstance(detail, Prep) and detail.word == "having":
            tests += [test_for(story, each) for each in map(_as_feature, members(detail.phrase))]
        elif isinstance(detail, Prep) and detail.word == "copy" and as_thing(detail.phrase).card is not None:
            tests.append(Named(referents.name_for(story, as_thing(detail.phrase))))
        elif word_of(detail) not in ("created", "copy"):
            raise Unclear
    besides = tuple(item.label for item in story.items if item.placement and item.placement.token) if new_only else ()
    name = referents.name_for(story, thing) + "s" * thing.plural
    return Party(
        name, filter=all_of(*tests), controller=holder.name if holder else "", besides=besides, plural=thing.plural
    )


def _as_feature(phrase: Phrase) -> Thing:
    if not isinstance(phrase, Thing):
        raise Unclear
    return phrase


def test_for(story: Story, thing: Thing) -> Filter:
    """What the phrase's noun and adjectives say."""
    tests: list[Filter] = [*map(HasType, thing.kinds), *(HasColor(c) for c in thing.colors if c != "C")]
    tests += [Not(HasColor(color)) for color in COLORS if "C" in thing.colors]
    tests += [HasKeyword(keyword.name) for keyword in thing.keywords]
    tests += [Measures(Stat(stat, CANDIDATE), "==", n) for stat, n in zip(_SIZE, thing.size or (), strict=False)]
    if thing.card is not None:
        tests.append(Named(referents.name_for(story, thing)))
    for state in thing.states:
        if state in _STATUSES:
            tests.append(_STATUSES[state])
        elif (denied := unnamed.denied_by(state)) is not None:
            tests.append(Not(denied))
        elif state not in ("extra", "new"):
            raise Unclear
    return all_of(*tests)


def people(story: Story, phrase: Phrase | None) -> Party:
    return party_of(story, [*referents.players(story, phrase)])
