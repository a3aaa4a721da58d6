"""What a response is a response to, and getting that onto the stack if the question hasn't."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    phrases_in,
    source_in,
)
from rules_core.english.story import casting, lists, referents, stacking, when, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Response, Story
from rules_core.model.abilities import Activated, Triggered

_ABILITIES = r"When|At the beginning|: (?!Add)"
_AIMS = r"[Tt]arget|^Enchant"
_USED_UP = ("cast", "play", "use", "activate")  # The object of these is the response itself.


def in_response_to(story: Story, frame: Frame, phrase: Phrase) -> Response:
    """In "I kill their creature in response to its ability", the pronoun is for something in the clause."""
    if isinstance(phrase, AbilityOf) and phrase.source is None and not story.actions and story.stop is None:
        return when.response_to(story, replace(phrase, source=_sole_source(story)))
    if isinstance(phrase, AbilityOf) and isinstance(phrase.source, Person):  # "My upkeep trigger."
        return in_response_to(story, frame, replace(phrase, source=None))
    if any(each in (Pronoun("it"), Pronoun("he")) for each in phrases_in(phrase)) and not (
        story.latest and _may_be_answered(story.latest)
    ):
        preps = (each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word in ("on", "with"))
        own = (*(() if frame.verb == "cast" else (frame.subject, *frame.objects)), *preps)
        cards = (part for part in phrases_in(own) if isinstance(part, Thing) and part.card is not None)
        if main := next((each for each in cards if not lists.is_nonpermanent(story, each)), None):
            when.foreshadow(story, main)
    return when.response_to(story, phrase)


def _sole_source(story: Story) -> Thing | None:
    """The one permanent in the question that has an ability to respond to."""
    things = (each for each in story.phrases if isinstance(each, Thing) and not lists.is_nonpermanent(story, each))
    faces = {story.face(each.card): each for each in reversed([*things]) if each.card is not None}
    able = [each for face, each in faces.items() if re.search(_ABILITIES, face.oracle_text)]
    return able[0] if len(able) == 1 else None


def _may_be_answered(item: Item) -> bool:
    return not item.is_spell and any(isinstance(each, Activated | Triggered) for each in workings.abilities(item))


def to_what_is_aimed(story: Story, frame: Frame) -> Response:
    """With nothing told yet, "in response" answers the one card in the question that has a target."""
    preps = (each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word in ("with", "by", "to"))
    means = {referents.name_for(story, each) for each in map(as_thing, map(source_in, preps)) if each.card is not None}
    if frame.verb in _USED_UP:
        means |= {referents.name_for(story, each) for each in map(as_thing, frame.objects) if each.card is not None}
    named = [each for each in story.phrases if isinstance(each, Thing) and each.card is not None]
    aimed = [each for each in named if each.card is not None and re.search(_AIMS, story.face(each.card).oracle_text)]
    aimed = [each for each in aimed if referents.name_for(story, each) not in means]
    if story.actions or not story.text.first_person or len({referents.name_for(story, each) for each in aimed}) != 1:
        raise Unclear("I can't tell what that is in response to")
    responder = referents.player(story, frame.subject) if referents.is_person(frame.subject, story) else None
    holder = story.opponent(responder) if responder else story.actors[0]
    story.focus.append({})
    item = referents.one(story, Thing(aimed[0].card, owner=aimed[0].owner), Role(holder, prominence=0))
    if item.is_spell or item.is_a("Aura"):
        casting.cast_unannounced(story, item)
        return Response(item.label)
    return stacking.ability_of(story, item)
