"""Whose a card is, where the question doesn't say."""

import re

from rules_core.english.reading.tree import (
    Clause,
    Person,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    is_place,
    phrases_in,
    source_in,
)
from rules_core.english.story import (
    means,
    referents,
    scrutiny,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Story
from rules_core.model.cards import Card
from rules_core.model.terms import PILES, Zone
from rules_core.oracle.compiler import compile_card

_GOING_HOME = ("return", "go", "put", "shuffle")
_HARMS = ("kill", "destroy", "exile", "bounce", "die", "survive", "ping", "deal", "target", "counter", "get rid of")


def guess_holder(story: Story, thing: Thing, role: Role) -> Actor:
    asked_of = (each.subject for each in story.phrases if isinstance(each, Clause) and each.asked)
    if thing.card is not None and thing in asked_of and means.says(story, "my own") and not story.actions:
        return story.actors[0]
    if (affected := _side_affected(story, thing)) is not None:
        return _against(story, thing, affected)
    if (owner := _taken_back_by(story, thing)) is not None:
        return owner
    name, likely = referents.name_for(story, thing), _likeliest(story, thing, role)
    clause = _clause_without_a_player(story, thing) if story.casual else None
    others = _others_taking_sides(story, thing) if clause else []
    partial = thing.card is not None and "opponent" in story.face(thing.card).oracle_text and _names_a_side(story)
    if clause is None or not (others or partial) or role.guessed or f"whose {name} is" in story.unknowns:
        return likely
    is_subject = any(_is_same(part, thing) for part in phrases_in(clause.subject or clause.objects))
    always, stated = False, [(card, side) for card in others if (side := _stated_side(story, card))]
    for card, side in stated if is_subject else ():
        watching = scrutiny.watching(card)
        always |= (watching.opponents and side is likely) or (side is not story.actors[0] and watching.controller)
    holder = either_side(story, name, likely, "always" if always else "negative")
    story.speaker = holder if is_subject and holder is not likely else story.speaker
    return holder


def _names_a_side(story: Story) -> bool:
    return any(as_thing(each).owner == Person("you") for each in story.phrases)


def _taken_back_by(story: Story, thing: Thing) -> Actor | None:
    """What goes "to my hand" is mine, unless some card puts that in doubt."""
    clauses = [each for each in story.phrases if isinstance(each, Clause)]
    undergoes = any(each.passive and not each.asked and each.subject == thing for each in clauses)
    for clause in (each for each in clauses if each.verb in _GOING_HOME):
        preps = [each for each in clause.adjuncts if isinstance(each, Prep)]
        owners = [each.phrase.owner for each in preps if is_place(each.phrase) and each.phrase.zone in PILES]
        patient = clause.objects[0] if clause.objects else clause.subject
        meant = patient == thing or (undergoes and patient == Pronoun("it"))
        if meant and owners == [Person("you")] and not story.mentions("control of|you control enchanted"):
            return story.actors[0]
    return None


def _clause_without_a_player(story: Story, thing: Thing) -> Clause | None:
    """The clause that brings it up, unless a player is its subject, and so has or uses it."""
    clauses = (each for each in story.phrases if isinstance(each, Clause))
    *_, clause = None, *(c for c in clauses if any(_is_same(part, thing) for part in phrases_in(c)))
    if clause is None or (
        not clause.asked and (clause.subject is None or (clause.verb == "be" and as_thing(clause.subject).owner))
    ):
        return None
    return None if referents.may_be_person(clause.subject, story) else clause


def _is_same(part: object, thing: Thing) -> bool:
    return as_thing(part).card == thing.card if thing.card is not None else part == thing


def _others_taking_sides(story: Story, thing: Thing) -> list[Card]:
    """The other cards in the question that treat their controller's things and an opponent's differently."""
    own = None if thing.card is None else compile_card(story.mentioned[thing.card].card)
    return [card for card in scrutiny.named_cards(story) if card is not own and scrutiny.takes_sides(card)]


def _stated_side(story: Story, card: Card) -> Actor | None:
    """Whose the card is, if it is already in the story or is "my" or "my opponent's" further on."""
    if placed := next((item for item in story.items if item.card is card), None):
        return placed.holder
    for each in (part for part in story.phrases if isinstance(part, Thing) and part.card is not None):
        if each.owner in (Person("you"), Person("opponent")) and referents.name_for(story, each) == card.name:
            return referents.player(story, each.owner)
    return None


def _likeliest(story: Story, thing: Thing, role: Role) -> Actor:
    likely = role.holder or story.speaker
    if not role.guessed and story.asking and thing.card is not None and role.zone is Zone.BATTLEFIELD:
        return _holder_worth_asking_about(story, thing, compile_card(story.mentioned[thing.card].card), likely)
    if not role.guessed:
        return likely
    return either_side(story, referents.name_for(story, thing), likely, "negative" if role.probable else "always")


def either_side(story: Story, name: str, likely: Actor, when: str = "always") -> Actor:
    ways = {f"{name} is {'yours' if a.name == 'you' else a.possessive}": a for a in (likely, story.opponent(likely))}
    return story.unknown(f"whose {name} is", ways, when=when)


def _holder_worth_asking_about(story: Story, thing: Thing, card: Card, likely: Actor) -> Actor:
    """A permanent that first comes up in the question itself is whoever's it takes for it to matter."""
    actor = next((each for each in story.actors if story.actions and each.name == story.actions[-1].player), None)
    if actor is None or not card.faces[0].types.isdisjoint({"Instant", "Sorcery"}):
        return likely
    watching = scrutiny.watching(card)
    if story.text.first_person and (watching.opponents or len({entry.player for entry in story.actions}) > 1):
        if any(watching):
            return either_side(story, referents.name_for(story, thing), story.actors[0], "negative")
    elif watching.opponents:
        return story.opponent(actor)
    if not watching.controller:
        return story.actors[0] if story.text.first_person else likely
    if story.text.first_person and actor is not story.actors[0]:
        return either_side(story, referents.name_for(story, thing), story.actors[0])
    return actor


def acts_by_itself(story: Story, thing: Thing) -> Clause | None:
    """The question in which the card does something with no player to use it: "will it kill…?", "does … die to it?"."""
    asked = (each for each in story.phrases if isinstance(each, Clause) and each.asked and each.verb in _HARMS)
    for clause in asked if thing.card is not None and story.casual and not story.actions else ():
        causes = [each.phrase for each in clause.adjuncts if isinstance(each, Prep) and each.word in ("to", "by")]
        suffered = clause.passive or clause.verb in ("die", "survive")
        agents = [*causes, *clause.objects] if suffered else [clause.subject]
        if any(each and as_thing(source_in(each)).card == thing.card for each in agents):
            return clause
    return None


def _side_affected(story: Story, thing: Thing) -> Actor | None:
    clause = acts_by_itself(story, thing)
    for part in phrases_in((clause.subject, clause.objects)) if clause else ():
        if isinstance(part, Person) and part.word in ("you", "opponent"):
            return referents.player(story, part)
        if part == Pronoun("it") and len(sides := {item.holder for item in story.items}) == 1:
            return sides.pop()
        if isinstance(part, Thing) and part.card != thing.card:
            known = [item for item in story.items if referents.names(story, part, item)]
            if known and part.owner is None:
                return known[0].holder
    return None


def _against(story: Story, thing: Thing, affected: Actor) -> Actor:
    """Nobody asks whether they can be harmed by targeting themselves. What has no target might be on either side."""
    assert thing.card is not None
    if means.says(story, "own|myself"):
        return affected
    face, other = story.face(thing.card), story.opponent(affected)
    aimed = re.search(r"\btarget\b", face.oracle_text) and not re.search("you control|overload", face.oracle_text, re.I)
    return (
        other
        if aimed or (story.text.first_person and other is story.actors[0])
        else either_side(story, face.name, other)
    )
