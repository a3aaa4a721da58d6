"""What clauses claim in which something dies, leaves, survives or stays."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.english.reading.tree import (
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Some,
    as_thing,
    is_place,
    is_pronoun,
    is_quantity,
)
from rules_core.english.story import features, parties, referents, roles
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import DIED, DIES, alive, for_each, meant, subjects
from rules_core.english.story.means import (
    bring_about,
    is_description,
    is_only_damage_fatal,
    says,
)
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.effects import Move
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import (
    Amounts,
    Denied,
    Every,
    Happened,
)
from rules_core.scenario.questions.parties import Called
from rules_core.scenario.questions.whereabouts import NotRevived


def _mortal(story: Story, frame: Frame) -> Callable[[Item], bool]:
    """The "it" that dies or survives is a creature, if there are any."""
    if frame.subject == Pronoun("he") and any(item.is_a("Planeswalker") for item in story.items):
        return lambda item: "Legendary" in item.traits.supertypes or item.is_a("Planeswalker")
    vague = frame.verb in ("die", "survive") and frame.subject in (Pronoun("it"), Pronoun("they"))
    return roles.creature if vague and any(item.is_a("Creature") for item in story.items) else roles.permanent


def _is_player(story: Story, frame: Frame) -> bool:
    """The "he" or "they" that dies is a permanent if there is one that it could be, and may be the player as well."""
    if frame.subject not in (Pronoun("he"), Pronoun("they")):
        return referents.is_person(frame.subject, story)
    mortals = [i for i in story.items if (roles.creature(i) or i.is_a("Planeswalker")) and i.zone is not Zone.HAND]
    several = len(mortals) > 1 or referents.plural_in_focus(story) or any(i.name.endswith("s") for i in mortals)
    if not mortals or (frame.subject == Pronoun("they") and not several):
        return True
    return story.unknown(
        "who or what is meant", {"that is a permanent": False, "that is the player": True}, when="negative"
    )


@MEANINGS.of("die", "leave")
def _die(story: Story, frame: Frame) -> Meaning:
    if frame.verb == "die" and _is_player(story, frame):
        frame.verb = "lose"
        return MEANINGS["lose"](story, frame)
    if is_description(frame.subject) and frame.clause.asked and story.actions:
        frame.verb, frame.passive = "kill", True
        return MEANINGS["kill"](story, frame)
    if frame.verb == "leave" and frame.object() not in (None, Place(Zone.BATTLEFIELD)):
        raise Unclear
    if story.asking and isinstance(frame.subject, Some) and frame.subject.count == 1 and frame.verb == "die":
        among = parties.party(story, referents.things(story, frame.subject.among, Role(fits=roles.permanent)))
        died = replace(DIED, subject=among)
        return Meaning(Amounts(died, 1), replace(among, name=f"one of {among.name}", plural=False), "die", cue=DIES)
    items = subjects(story, frame, _mortal(story, frame))
    if not frame.clause.asked:
        frame.flag("together")
    if not frame.clause.asked and (counters := frame.prep("with", lambda phrase: is_quantity(phrase, "counter"))):
        frame.prep("on", is_pronoun)
        _had_counters(story, items, counters)
    tool = _threat(story, frame.prep("to|from"))
    bring_about(story, frame, tool, [*items])
    party = parties.party(story, items)
    pattern = DIED if frame.verb == "die" else Happened(Kind.MOVE, origin=Zone.BATTLEFIELD)
    if (
        story.asking
        and says(story, r"(from|to|of) (the )?(\w+ )?damage")
        and story.mentions("wither|infect|-1/-1|gets? -")
    ):
        raise Unclear("ask what happens to it")
    claim = for_each(story, (replace(pattern, subject=meant(story, frame.subject, item)) for item in items))
    effect = Move(Called(tuple(map(story.label, items)) if not frame.clause.asked else ()), Zone.GRAVEYARD)
    return Meaning(claim, party, frame.verb, "the battlefield" * (frame.verb == "leave"), DIES, effect=effect)


def _threat(story: Story, phrase: Phrase | None) -> Phrase | None:
    """ "The damage" adds nothing where nothing else could be fatal."""
    told = (
        is_quantity(phrase, "damage")
        and phrase == Quantity("damage", phrase.count)
        and story.mentions(f"deals {phrase.count} damage")
    )
    return None if (told or phrase == Quantity("damage")) and is_only_damage_fatal(story) else phrase


def _had_counters(story: Story, items: list[Item], counters: Phrase) -> None:
    """ "It dies with no counters on it" says how it stood."""
    for item in items:
        if is_quantity(counters, "counter") and counters.count == 0:
            features.starting(item).counters[counters.kind or "+1/+1"] = 0
        else:
            features.give(story, item, counters)


@MEANINGS.of("survive", "stay")
def _survive(story: Story, frame: Frame) -> Meaning:
    if _is_player(story, frame):
        frame.verb = "lose"
        lost = MEANINGS["lose"](story, frame)
        return replace(lost, claim=Denied(lost.claim), verb="survive", rest="")
    if frame.verb == "stay" and (frame.objects or Prep("in", Place(Zone.BATTLEFIELD)) not in frame.adjuncts):
        return _stays_so(story, frame)
    frame.prep("in", lambda phrase: phrase == Place(Zone.BATTLEFIELD))
    items = subjects(story, frame, _mortal(story, frame))
    threat = frame.object() or frame.prep("from", lambda each: story.asking and as_thing(each).card is not None)
    bring_about(story, frame, _threat(story, threat), [*items])
    party = parties.party(story, items)
    if story.asking and items[0].described is not None:
        story.require(Happened(Kind.MOVE, party, destination=Zone.BATTLEFIELD), f"there are {party.name}")
    claim = (
        Every((alive(story, items), NotRevived(party)))
        if frame.verb == "survive" and story.asking
        else alive(story, items)
    )
    meaning = Meaning(claim, party, "survive", cue=DIES + "|exile|return")
    meaning.lasting = frame.verb == "stay" and story.asking and bool(story.actions) and story.stop is None
    return meaning


def _stays_so(story: Story, frame: Frame) -> Meaning:
    """To ask whether it stays dead, or in exile, takes for granted that it gets there."""
    places = [each.phrase.zone for each in frame.adjuncts if isinstance(each, Prep) and is_place(each.phrase)]
    states = {state for each in frame.objects for state in as_thing(each).states}
    zone = next(iter(places), Zone.GRAVEYARD if "dead" in states else Zone.EXILE if "exiled" in states else None)
    meaning = MEANINGS["be"](story, frame)
    asked_of = [item for item in story.items if item.label in meaning.subject.labels]
    if story.asking and zone not in (None, Zone.BATTLEFIELD) and any(item.starts_in is not zone for item in asked_of):
        story.require(Happened(Kind.MOVE, meaning.subject, destination=zone), f"{meaning.subject.name} goes there")
    meaning.lasting |= story.asking and zone not in (None, Zone.BATTLEFIELD) and story.stop is None
    return meaning
