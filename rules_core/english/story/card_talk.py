"""Deeds told by way of a card: "it sacrifices itself to its ability", "I hit it off that", "play it as a land"."""

from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Group,
    Linked,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    is_place,
    is_quantity,
)
from rules_core.english.story import done_with, implied, means, paying, referents, selecting, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import (
    AS_A_COST,
    OTHERWISE,
    become,
    by_doing,
    find_prep,
    find_purpose,
    peek,
    rewords,
    sole_object,
)
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Activated
from rules_core.model.library import Search
from rules_core.model.terms import Zone

_ITS = (Pronoun("it"), Pronoun("he"), Pronoun("they"))


def _is_its_ability(phrase: Phrase) -> bool:
    return isinstance(phrase, AbilityOf) and phrase.source in _ITS and phrase.giver is None


@rewords(
    "target", "find", "get", "put", "return", "exile", "destroy", "kill", "bounce", "untap", "copy", rank=AS_A_COST
)
def _with_its_ability(story: Story, frame: Frame) -> bool:
    """ "Can X do that with its -3?" is "can X's -3 do that?"."""
    card = frame.subject
    if isinstance(card, Thing) and card.card is not None and story.trying is not None and not frame.passive:
        ability = frame.prep("with", _is_its_ability)
        if isinstance(ability, AbilityOf):
            frame.subject = replace(ability, source=card)
            frame.objects = [
                card if each in (Pronoun("itself"), Pronoun("themselves")) else each for each in frame.objects
            ]
    return False


@rewords("sacrifice", "exile", "tap", "discard", "return", rank=AS_A_COST)
def _pays_with_itself(story: Story, frame: Frame) -> bool:
    """ "It sacrifices itself to its own ability" and "it returns an Elf to untap that" tell of its ability's cost."""
    phrase, card, what = frame.subject, peek(story, frame.subject), sole_object(frame)
    if card is None or what is None or not isinstance(phrase, Thing) or story.asking:
        return False
    what = Pronoun("itself") if what == Pronoun("themselves") else what
    goal = find_purpose(frame, "pay")
    ability = (Frame(goal.clauses[0]) if goal else frame).prep("to|for", _is_its_ability)
    if not isinstance(ability, AbilityOf):
        paid = [each for each in card.activated if paying.doing(getattr(each, "costs", ()), frame.verb)]
        does_it = any(workings.does(each, frame.verb) for each in workings.effects_of(card))
        if len(paid) != 1 or does_it or not (find_purpose(frame) or find_prep(frame, "for", is_mana)):
            return False
        frame.prep("for", lambda each: each == Quantity("mana") and is_mana_ability(paid[0]))
        ability = AbilityOf(phrase, (f'"{paid[0].text}',))
    frame.subject, frame.adjuncts = None, [each for each in frame.adjuncts if each is not goal]
    places = [each for each in frame.adjuncts if isinstance(each, Prep) and is_place(each.phrase)]
    frame.adjuncts = [by_doing(frame.verb, what, *places), *(each for each in frame.adjuncts if each not in places)]
    return become(frame, "use", [replace(ability, source=phrase)])


@rewords("exile", "return", "bounce", "blink", "untap", "pump", "transform", "animate", rank=AS_A_COST)
def _with_its_own_ability(story: Story, frame: Frame) -> bool:
    """ "I exile it with its own ability" is that ability activated."""
    what, prep = sole_object(frame), find_prep(frame, "with", _is_its_ability)
    card = peek(story, what)
    if card is None or prep is None or story.asking or not referents.may_be_person(frame.subject, story):
        return False
    own = [
        each
        for each in card.activated
        if isinstance(each, Activated) and implied.done_to_itself(each.effect, frame.verb)
    ]
    places = [each for each in frame.adjuncts if isinstance(each, Prep) and is_place(each.phrase)]
    if len(own) != 1 or places or story.trying is not None:
        return False
    frame.adjuncts.remove(prep)
    return become(frame, "activate", [AbilityOf(what, (f'"{own[0].text}',))])


@rewords("use", "activate", rank=AS_A_COST)
def _one_ability_and_another(story: Story, frame: Frame) -> bool:
    """ "Use its +2 and then its -1" is one activation after the other."""
    what = sole_object(frame)
    parts = [each for each in what.parts if isinstance(each, AbilityOf)] if isinstance(what, Group) else []
    if (
        not isinstance(what, Group)
        or len(parts) != len(what.parts)
        or frame.adjuncts
        or not all(p.which for p in parts)
    ):
        return False
    if not means.says(story, "then|both|(same|one) turn"):
        return False  # Each may be asked about by itself.
    *earlier, last = (replace(each, source=parts[0].source) if each.source in (None, *_ITS) else each for each in parts)
    for each in earlier:
        ACTIONS["activate"](story, Frame(Clause("activate", subject=frame.subject, objects=(each,))))
    return become(frame, "activate", [last])


@rewords("name", rank=AS_A_COST)
def _names(story: Story, frame: Frame) -> bool:
    """ "Can X name it?" is "can I name it with X?"."""
    card = peek(story, frame.subject)
    if card is not None and frame.subject is not None and story.trying is not None and not card.used:
        frame.adjuncts.append(Prep("with", frame.subject))
        frame.subject = None
    return False


@rewords("ping", "stop", rank=AS_A_COST)
def _answers(story: Story, frame: Frame) -> bool:
    """To "stop" something with a counterspell is to counter it, and a removal spell "hits" what it is used on."""
    prep = find_prep(frame, "with", lambda phrase: peek(story, phrase))
    card, what = peek(story, prep.phrase if prep else frame.subject), sole_object(frame)
    if card is None or what is None or story.trying is None or card.says("damage") or card.role:
        return False
    if frame.verb == "stop" and (not isinstance(what, Thing | AbilityOf | Pronoun) or frame.linked("from")):
        raise Unclear
    if frame.verb == "stop":
        return done_with.could_do(card, "counter") and become(frame, "counter")
    if prep is not None or not any(
        done_with.could_do(card, verb) for verb in ("counter", "destroy", "exile", "bounce")
    ):
        return False
    tool, frame.subject = frame.subject or what, None
    return become(frame, "use", [tool], Prep("on", what))


@rewords("add", rank=AS_A_COST)
def _adds_a_counter(story: Story, frame: Frame) -> bool:
    if is_quantity(sole_object(frame), "counter") and (holder := frame.prep("to|on")):
        become(frame, "put", None, Prep("on", holder))
    return False


@rewords("boast", "warp", rank=AS_A_COST)
def _with_the_card(story: Story, frame: Frame) -> bool:
    if not frame.objects and (card := frame.prep("with|in", lambda phrase: peek(story, phrase) is not None)):
        frame.objects = [card]
    return False


@rewords("put", rank=AS_A_COST)
def _put_in(story: Story, frame: Frame) -> bool:
    """To "put in" a card is to put it onto the battlefield."""
    if not frame.objects and (card := frame.prep("in", lambda phrase: isinstance(phrase, Thing))):
        frame.objects = [card]
        frame.adjuncts.insert(0, Prep("to", Place(Zone.BATTLEFIELD)))
    return False


@rewords("cast", "play", "transmute", "cycle", rank=OTHERWISE)
def _for_what_it_finds(story: Story, frame: Frame) -> bool:
    """A card that searches is used "for" what it finds."""
    card = peek(story, sole_object(frame))
    searches = card is not None and workings.all_nodes(card, Search) and not paying.makes_mana(card)
    if (searches or frame.verb == "transmute") and (found := frame.prep("for", lambda each: as_thing(each).headed)):
        frame.adjuncts.append(Linked("to", (Clause("find", objects=(found,)),)))
    return False


@rewords("play", "cast", rank=AS_A_COST)
def _as_one_face(story: Story, frame: Frame) -> bool:
    """A card with two faces is played "as" one of them, or "as a land"."""
    what, prep = as_thing(sole_object(frame)), find_prep(frame, "as", lambda phrase: as_thing(phrase).headed)
    if what.card is None or prep is None or len(faces := story.mentioned[what.card].card.faces) != 2:
        return False
    face = as_thing(prep.phrase)
    if face.card is not None and story.mentioned[face.card].card == story.mentioned[what.card].card:
        frame.objects = [replace(what, card=face.card)]
    elif face.noun == "Land" and face.owner is None and "Land" in faces[1].type_line and frame.verb == "play":
        frame.objects = [replace(what, states=(*what.states, "back face"))]
    else:
        return False
    frame.adjuncts.remove(prep)
    return False


@rewords("ping", "flip", "enter", rank=AS_A_COST)
def _turned_up_by(story: Story, frame: Frame) -> bool:
    """To "hit" a card "off" another is to have that one put it onto the battlefield, or offer to cast it."""
    prep = find_prep(frame, "from|with" if frame.verb == "enter" else "from", lambda phrase: peek(story, phrase))
    tool = peek(story, prep.phrase) if prep else None
    what = frame.subject if frame.verb == "enter" and not frame.objects else sole_object(frame)
    if prep is None or tool is None or not isinstance(what, Thing | Group) or story.questioning or tool.used:
        return False
    if frame.verb != "enter" and not referents.may_be_person(frame.subject, story):
        return False
    if tool.traits.has("cascade") and frame.verb != "enter":
        return become(frame, "cascade into")
    casts = frame.verb != "enter" and selecting.permission(tool) is not None
    if not casts and not selecting.reach(tool, "put", (), Place(Zone.BATTLEFIELD)):
        return False
    frame.adjuncts.remove(prep)
    frame.subject = None if frame.verb == "enter" else frame.subject
    frame.flag("together")
    place = () if casts else (Prep("to", Place(Zone.BATTLEFIELD)),)
    return become(frame, "cast" if casts else "put", [what], *place, Prep("with", prep.phrase))


@rewords("pay", rank=AS_A_COST)
def _to_have_it_enter(story: Story, frame: Frame) -> bool:
    """ "Pay 2 life to have it enter untapped" is done in the course of playing it."""
    goal = find_purpose(frame, "cause")
    caused = Frame(goal.clauses[0]).linked("to") if goal else None
    arrival, what = caused.clauses[0] if caused else None, sole_object(frame)
    card = peek(story, arrival.subject) if arrival and arrival.verb == "enter" else None
    if card is None or arrival is None or arrival.subject is None or what is None or card.used or card.stated:
        return False
    frame.adjuncts = [each for each in frame.adjuncts if each is not goal]
    how = by_doing(frame.verb, what, Linked("to", (arrival,)))
    return card.says(r"as this \w+ enters") and become(frame, "play", [arrival.subject], how)
