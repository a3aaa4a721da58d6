"""Bringing something new into the story, and settling whose it is."""

import re
from dataclasses import replace
from itertools import islice

from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Linked,
    Person,
    Place,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    phrases_in,
    source_in,
    word_of,
)
from rules_core.english.story import (
    features,
    forerunners,
    recognising,
    referents,
    siding,
    statuses,
    tokens,
    unnamed,
)
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, creature
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.abilities import Static, Triggered, expanded
from rules_core.model.casting import AlternativeCost, MayPlay
from rules_core.model.filters import HasStatus, conjuncts
from rules_core.model.node import walk
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.model import Placement

_ON_THE_BATTLEFIELD = ("attack", "block", "die", "survive", "kill", "destroy", "sacrifice", "bounce", "target", "tap")
_SUPPLIES_PERMANENTS = r"token|to the battlefield|becomes? a|search|reveal|cascade|discover|manifest|enchant |equip"


def introduce(story: Story, thing: Thing, role: Role, holder: Actor | None, zone: Zone | None) -> list[Item]:
    """`holder` and `zone` are those that the phrase states."""
    if made := tokens.made_by_a_card(story, thing, role, holder):
        return made
    if thing.noun == "target":
        raise Unclear("I can't tell which target is meant")
    if (
        thing.card is None
        and thing.determiner in recognising.DEFINITE
        and not _stands_alone(story, thing, role, holder)
    ):
        raise Unclear(f"I can't tell which {unnamed.words_for(thing)} is meant")
    holder = holder or siding.guess_holder(story, thing, role)
    where = zone or _guess_zone(story, thing, role)
    forerunners.supply(story, thing, holder, where)
    found = _new(story, thing, holder, where, role)
    for item in found:
        set_aside = bool(item.states) and item.zone is Zone.EXILE
        item.stated |= zone is Zone.BATTLEFIELD or set_aside
        item.said_to_be_in = Zone.EXILE if set_aside else zone
    return found


def _guess_zone(story: Story, thing: Thing, role: Role) -> Zone:
    """A card with an ability that works only in a graveyard may be there, if the question doesn't say where it is."""
    if thing.card is None or role.placed:
        return role.zone
    if thing.noun == "spell" and role.zone is Zone.BATTLEFIELD:
        return Zone.HAND
    returned = (each for each in story.phrases if isinstance(each, Clause) and each.verb == "return")
    if role.zone is Zone.LIBRARY and any(thing in each.objects for each in returned):
        if not re.search(r"return this \w+ to its owner's hand", story.face(thing.card).oracle_text, re.IGNORECASE):
            raise Unclear(f"say where {referents.name_for(story, thing)} is")
        return Zone.BATTLEFIELD
    abilities = compile_card(story.mentioned[thing.card].card).default.abilities
    zones = {each.zones for each in expanded(abilities) if isinstance(each, Triggered)}
    if story.asking and role.zone in (Zone.HAND, Zone.LIBRARY):
        return Zone.GRAVEYARD if (Zone.GRAVEYARD,) in zones else role.zone
    clauses = [each for each in story.phrases if isinstance(each, Clause)]
    triggering = (source_in(each.subject) for each in clauses if each.verb == "trigger" and each.subject)
    if story.asking and zones == {(Zone.GRAVEYARD,)} and thing in triggering:
        return Zone.GRAVEYARD
    buried = [each for each in abilities if isinstance(each, Triggered | Static) and each.zones == (Zone.GRAVEYARD,)]
    if not buried or not story.casual or thing.states or thing.details:
        return role.zone
    name = referents.name_for(story, thing)
    ways = {f"{name} is in the {zone}": zone for zone in (role.zone, Zone.GRAVEYARD)}
    if role.zone is Zone.HAND:
        castable = any(isinstance(part, MayPlay | AlternativeCost) for each in buried for part in walk(each))
        unsaid = castable and story.trying is not None and Place(Zone.HAND, Person("you")) not in story.phrases
        return story.unknown(f"where {name} is", ways) if unsaid else role.zone
    mentions = [at for at in range(len(story.mentioned)) if story.face(at).name == name]
    if role.zone is not Zone.BATTLEFIELD or role.wanted or role.fits is creature or _is_in_play(clauses, mentions):
        return role.zone
    if len(buried) == len(abilities) or any(each.asked and each.verb == "return" for each in clauses):
        ways = dict(reversed(ways.items()))
    return story.unknown(f"where {name} is", ways, when="negative")


def _is_in_play(clauses: list[Clause], mentions: list[int]) -> bool:
    """Whether it may be what is said to fight, to be aimed at, or to leave the battlefield."""
    inner = (phrases_in((each.subject, each.objects)) for each in clauses if each.verb in _ON_THE_BATTLEFIELD)
    aims = (each.phrase for clause in clauses for each in clause.adjuncts if isinstance(each, Prep))
    parts = [*(part for found in inner for part in found), *aims]
    return Pronoun("it") in parts or any(as_thing(part).card in mentions for part in parts)


def _stands_alone(story: Story, thing: Thing, role: Role, holder: Actor | None) -> bool:
    """Whether "the creature" needs no earlier mention: it is described further, or nothing else could supply one."""
    if thing.size or any(word_of(each) == "wearing" or _is_recalled(each) for each in thing.details):
        return True
    if holder is not None and thing.plural and (thing.kinds or thing.noun == "card") and not story.actions:
        return True
    if thing.determiner != "the" or not thing.kinds or thing.details or thing.states:
        return False
    if role.new and role.zone is Zone.LIBRARY:
        return True  # It is what a search is for.
    rivals = any(creature(item) if "Creature" in thing.kinds else item.is_a(thing.kinds[-1]) for item in story.items)
    return not rivals and not (story.mentions(_SUPPLIES_PERMANENTS) and (story.items or story.questioning))


def _is_recalled(detail: Adjunct) -> bool:
    return (
        isinstance(detail, Linked) and detail.clauses[0].verb in ("exile", "steal") and detail.clauses[0].form == "past"
    )


def _new(story: Story, thing: Thing, holder: Actor, zone: Zone, role: Role) -> list[Item]:
    count = how_many(story, thing)
    copied = next((d.phrase for d in thing.details if isinstance(d, Prep) and d.word == "copy"), None)
    if isinstance(copied, Thing) and copied.card is not None and thing.noun in ("token", "copy"):
        thing = replace(thing, card=copied.card, details=tuple(d for d in thing.details if word_of(d) != "copy"))
        if thing.noun == "copy" and zone is Zone.BATTLEFIELD and count == 1 and thing.determiner == "a":
            ways = {"the copy is a card": "copy", "the copy is a token": "token"}
            thing = replace(thing, noun=story.unknown("whether the copy is a token", ways))
    if thing.card is None:
        rest, abilities = unnamed.absorb_features(thing, story)
        card, token = unnamed.invent(rest, abilities, holder, story, role.wanted)
        name, text = card.name, unnamed.text_of(card.default.abilities)
    else:
        mention, name = story.mentioned[thing.card], referents.name_for(story, thing)
        if (thing.size and zone is not Zone.BATTLEFIELD) or not compile_card(mention.card).faces[
            mention.face
        ].colors >= set(thing.colors):
            raise Unclear(f"I can't tell what has changed {name}")
        rest, card, token = thing, compile_card(mention.card), thing.noun == "token"
        text = mention.card.faces[mention.face].oracle_text
    subsets = [as_thing(each.phrase) for each in rest.details if isinstance(each, Prep) and each.word == "some"]
    rest = replace(rest, details=tuple(each for each in rest.details if word_of(each) != "some"))
    found = [add(story, name, holder, Placement(card, zone, token=token), text, rest) for _ in range(count)]
    undescribed = iter(found)
    for subset in subsets:
        for item in islice(undescribed, subset.count):
            features.apply(story, item, subset)
    if role.wanted is not None and HasStatus("attacking") in conjuncts(role.wanted) and story.response is None:
        for item in found:
            features.set_state(story, item, "attacking")
    return found


def add(story: Story, name: str, holder: Actor, placement: Placement, text: str, thing: Thing) -> Item:
    item = story.add(name, holder, placement)
    item.text, item.named = text.lower(), thing.card is not None
    item.face = 0 if thing.card is None else story.mentioned[thing.card].face
    features.settle(story, item, thing)
    if item.named and thing.size:
        statuses.set_size(story, item, Thing(size=thing.size))
    for keyword in thing.keywords:
        features.give(story, item, Thing(keywords=(keyword,)))
    return item


def how_many(story: Story, thing: Thing) -> int:
    if thing.count is not None:
        return thing.count
    generic = story.questioning and thing.card is None and not thing.owner
    if not thing.plural or generic or thing.determiner == "another":
        return 1
    name = referents.name_for(story, thing).removeprefix("the ")
    return story.unknown(f"how many of {name} there are", {f"there are {n}": n for n in (2, 5)})
