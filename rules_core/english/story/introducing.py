"""Bringing something new into the story, and settling whose it is."""

from dataclasses import replace

from rules_core.english.reading.tree import Prep, Thing, word_of
from rules_core.english.story import features, parties, recognising, referents, scrutiny, unnamed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.cards import Card
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.model import Placement

_MAKES_TOKENS = r"create|populate|amass|embalm|eternalize|investigate|token"


def introduce(story: Story, thing: Thing, role: Role, holder: Actor | None, zone: Zone | None) -> list[Item]:
    """`holder` and `zone` are those that the phrase states."""
    if thing.owner is not None and holder is None:
        maker = referents.one(story, thing.owner, Role(prominence=0))
        if not _is_made_in_play(story, thing, role):
            raise Unclear(f"I can't tell which {unnamed.words_for(thing)} of {maker.name}'s is meant")
    if _is_made_in_play(story, thing, role):
        item = story.add(referents.name_for(story, thing), holder or role.holder or story.speaker, None)
        item.described = parties.describe(story, replace(thing, determiner="the"), holder, new_only=True)
        return [item]
    if thing.card is None and thing.determiner in recognising.DEFINITE and not thing.size:
        raise Unclear(f"I can't tell which {unnamed.words_for(thing)} is meant")
    return _new(story, thing, holder or _guess_holder(story, thing, role), zone or role.zone, role)


def _is_made_in_play(story: Story, thing: Thing, role: Role) -> bool:
    if role.new or not (story.actions or story.stop) or not story.mentions(_MAKES_TOKENS):
        return False
    if thing.noun in ("token", "copy"):
        return thing.determiner != "a"
    subtype = thing.card is None and thing.kinds and story.mentions(rf"{thing.kinds[-1].lower()}[\w ]* token")
    return bool(subtype) and thing.determiner in recognising.DEFINITE


def _guess_holder(story: Story, thing: Thing, role: Role) -> Actor:
    likely = role.holder or story.speaker
    if not role.guessed and story.asking and thing.card is not None and role.zone is Zone.BATTLEFIELD:
        return _holder_worth_asking_about(story, thing, compile_card(story.mentioned[thing.card].card), likely)
    return either_side(story, referents.name_for(story, thing), likely) if role.guessed else likely


def either_side(story: Story, name: str, likely: Actor, when: str = "always") -> Actor:
    ways = {f"{name} is {'yours' if a.name == 'you' else a.possessive}": a for a in (likely, story.opponent(likely))}
    return story.unknown(f"whose {name} is", ways, when=when)


def _holder_worth_asking_about(story: Story, thing: Thing, card: Card, likely: Actor) -> Actor:
    """A permanent that first comes up in the question itself is whoever's it takes for it to matter."""
    actor = next((each for each in story.actors if story.actions and each.name == story.actions[-1].player), None)
    if actor is None or not card.faces[0].types.isdisjoint({"Instant", "Sorcery"}):
        return likely
    watching = scrutiny.watching(card)
    if watching.opponents:
        return story.opponent(actor)
    if not watching.controller:
        return story.actors[0] if story.text.first_person else likely
    if story.text.first_person and actor is not story.actors[0]:
        return either_side(story, referents.name_for(story, thing), story.actors[0])
    return actor


def _new(story: Story, thing: Thing, holder: Actor, zone: Zone, role: Role) -> list[Item]:
    count = _how_many(story, thing)
    copied = next((d.phrase for d in thing.details if isinstance(d, Prep) and d.word == "copy"), None)
    if isinstance(copied, Thing) and copied.card is not None and thing.noun in ("token", "copy"):
        thing = replace(thing, card=copied.card, details=tuple(d for d in thing.details if word_of(d) != "copy"))
    if thing.card is None:
        rest, abilities = unnamed.absorb_features(thing, story)
        card, token = unnamed.invent(rest, abilities, holder, story, role.wanted)
        name, face, text = card.name, 0, unnamed.text_of(card.default.abilities)
    else:
        mention, name = story.mentioned[thing.card], referents.name_for(story, thing)
        if thing.size or thing.colors:
            raise Unclear(f"I can't tell what has changed {name}")
        rest, card, token, face = thing, compile_card(mention.card), thing.noun == "token", mention.face
        text = mention.card.faces[face].oracle_text
    found = []
    for _ in range(count):
        item = story.add(name, holder, Placement(card, zone, token=token))
        item.text, item.face, item.named = text.lower(), face, thing.card is not None
        features.settle(story, item, rest)
        for keyword in rest.keywords:
            features.give(story, item, Thing(keywords=(keyword,)))
        found.append(item)
    return found


def _how_many(story: Story, thing: Thing) -> int:
    if thing.count is not None:
        return thing.count
    generic = story.questioning and thing.card is None and not thing.owner
    if not thing.plural or generic or thing.determiner == "another":
        return 1
    name = referents.name_for(story, thing).removeprefix("the ")
    return story.unknown(f"how many of {name} there are", {f"there are {n}": n for n in (2, 5)})
