"""Casting spells and playing lands."""

import re
from dataclasses import replace

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    Clause,
    Phrase,
    Place,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_place,
    is_quantity,
)
from rules_core.english.story import aiming, clock, details, gaps, parties, referents
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.events import Kind
from rules_core.model.filters import Named
from rules_core.model.terms import Zone
from rules_core.scenario.model import Entry
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.parties import Party

_WAYS = {
    "evoke": "evoke",
    "dash": "dash",
    "overload": "overload",
    "kick": "kicker",
    "flashback": "flashback",
    "morph": "morph",
}
_OFFER = (
    r"(?<!this turn, you )(?<!of turn, you )(?<!exiled, you )may cast (it|that card|an? |the|target)"
    r"(?![^.]*(this turn|as long as|until))[^.]*without paying"
)
_FROM_GRAVEYARD = ("flashback", "escape", "disturb")
_OPTIONAL_MANA_COSTS = r"(?m)^(multikicker|kicker|buyback|entwine|offspring|replicate|squad) \{"


@ACTIONS.of("cast", "play", *_WAYS)
def _cast_or_play(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    if what is None or frame.clause.negated:
        raise Unclear
    if who is None and isinstance(what, Thing) and what.owner:
        who = what.owner
    actor = referents.player(story, who)
    using = _WAYS.get(frame.verb) or details.way_of_casting(frame, what)
    place = frame.prep("from", is_place)
    if as_thing(what).noun == "commander" and place is None:
        place = Place(Zone.COMMAND)
    zone = place.zone if isinstance(place, Place) else Zone.GRAVEYARD if using in _FROM_GRAVEYARD else Zone.HAND
    again = frame.flag("again") | frame.flag("from there")
    frame.flag("already")
    _play_earlier_lands(story, actor, as_thing(what))
    items = _cards_to_cast(story, actor, what, zone, again=again)
    if frame.flag("as a verb") and story.trying is not None and items[0].says("^counter target"):
        story.require(Happened(Kind.COUNTER_SPELL), "it is countered")
        story.wording = f"counter it with {items[0].name}"
    times = frame.prep("|", lambda phrase: is_quantity(phrase, "time"))
    if isinstance(times, Quantity):
        return _cast_before(story, items, times, zone)
    if story.trying is not None and _is_offered(story, items[0], using):
        party = parties.party(story, items)
        as_named = Party(party.name, filter=Named(items[0].name)) if items[0].face else party
        story.require(Happened(Kind.CAST, as_named, actor.party, tag=using or ""), "")
        return f"cast {party.name}" + f" using {using}" * bool(using)
    for item in items:
        item.on_top |= zone is Zone.LIBRARY
        own = frame if item is items[-1] else Frame(replace(frame.clause, objects=(), adjuncts=tuple(frame.adjuncts)))
        if item.is_a("Land") and not using and (frame.verb == "play" or story.trying is None):
            play_land(story, actor, item, own)
        else:
            cast(story, actor, item, own, using)
    verb = "play" if items[0].is_a("Land") and frame.verb == "play" else "cast"
    return f"{verb} {parties.party(story, items).name}" + f" using {using}" * bool(using)


def _play_earlier_lands(story: Story, actor: Actor, land: Thing) -> None:
    """ "A second land" comes after a first."""
    nth = next((ORDINALS.index(each) for each in land.states if each in ORDINALS), int(land.determiner == "another"))
    if land.noun != "Land" or any(entry.do == "play" for entry in story.actions):
        return
    trying, story.trying = story.trying, None
    for _ in range(nth):
        earlier = referents.stand_in(story, "Land", actor, zone=Zone.HAND)
        earlier.stand_in = False
        play_land(story, actor, earlier, Frame(Clause("play")))
    story.trying = trying


def _is_offered(story: Story, item: Item, using: str | None) -> bool:
    """Whether the chance to cast it would come in the middle of a spell or ability, which play explores by itself."""
    offers = (each for each in story.items if each is not item and (each.used or each.role or item.on_top))
    offered = any(each.says(_OFFER) for each in offers) and (story.actions or story.stop)
    discarded = item.says("madness") and item.zone is Zone.GRAVEYARD and bool(story.actions)
    if using in ("madness", "miracle") or discarded or (offered and story.response is None) or story.resolving:
        if not (story.actions or story.stop) or story.mentions(r"\bcopy (it|that card|the exiled card)"):
            raise Unclear("I can't see what in the question would let that happen")
        return True
    return False


def _cards_to_cast(story: Story, actor: Actor, what: Phrase, zone: Zone, *, again: bool) -> list[Item]:
    definite = again or isinstance(what, Pronoun) or as_thing(what).determiner == "the"

    def castable(item: Item) -> bool:
        waiting = item.zone not in (Zone.BATTLEFIELD, Zone.STACK) and not item.used
        if waiting and not definite:
            return item.holder is actor or item.zone is not Zone.HAND
        tried_again = story.trying is not None and item.holder is actor and as_thing(what).determiner != "a"
        return item.placement is not None and (definite or tried_again)

    items = referents.things(story, what, Role(actor, zone=zone, fits=castable, prominence=2))
    for item in items:
        if item.card is None or item.card.unknown:
            raise Unclear(f"I can't tell which card {item.name} is")
        if isinstance(what, Thing) and what.card is not None:
            mention = story.mentioned[-1 if "back face" in what.states else what.card]
            face = mention.card.faces[mention.face]
            item.face, item.name, item.text = mention.face, face.name, face.oracle_text.lower()
        if story.trying is not None and item.zone is Zone.BATTLEFIELD and (item is story.latest or not story.actions):
            raise Unclear(f"I can't tell whether that is the same {item.name}")
    return items


def _cast_before(story: Story, items: list[Item], times: Quantity, zone: Zone) -> str:
    """ "I have cast it twice from the command zone"."""
    placement = items[0].placement
    if (
        placement is None
        or not placement.commander
        or zone not in (Zone.COMMAND, Zone.HAND)
        or story.trying is not None
    ):
        raise Unclear
    placement.times_cast = times.count or 0
    return ""


def play_land(story: Story, actor: Actor, item: Item, frame: Frame) -> None:
    clock.main_phase(story, actor)
    entry = story.write("play", actor, card=item.name)
    story.note_use(item, Response("*", ability=True), Zone.BATTLEFIELD)
    details.read(story, frame, Deed(actor, item, entry, targets_itself=False))


def cast(story: Story, actor: Actor, item: Item, frame: Frame, using: str | None = None) -> Entry:
    face_down = using in ("morph", "disguise")
    if not (item.is_a("Instant") or item.traits.has("flash")) or face_down:
        clock.main_phase(story, actor)
    entry = Entry("cast", actor.name, card=item.name, using=using)
    if item.placement is not None:
        entry.decisions, item.placement.decisions = item.placement.decisions, {}
    aims = item.is_spell or (item.is_a("Aura") and not face_down) or item.says(r"\bbestow\b|\bmutate\b")
    deed = Deed(actor, item, entry, targets_itself=aims)
    aiming.read_targets(story, frame, deed)
    if item.says(r"\bbestow\b") and entry.targets and using is None:
        entry.using = "bestow"
    if entry.using is None and (cost := re.search(_OPTIONAL_MANA_COSTS, item.text)) and story.trying is None:
        entry.decisions.setdefault("yes_no", []).insert(0, False)
        story.assume(f"{item.name}'s {cost[1]} cost isn't paid")
    gaps.right_moment(story, actor, "\n".join(line for line in item.text.splitlines() if line.startswith("cast this")))
    if aims and (item.is_spell or item.is_a("Aura")):
        gaps.something_to_target(story, frame, actor, item, item.text, entry)
    story.place(entry)
    top = Response(item.label, ability=True) if deed.aims_trigger else Response(item.label)
    story.note_use(item, top, Zone.GRAVEYARD if item.is_spell else Zone.BATTLEFIELD)
    item.holder = actor
    details.read(story, frame, deed)
    gaps.value_of_x(story, item, entry)
    return entry


def cast_unannounced(story: Story, item: Item) -> None:
    """The question speaks of the card as a spell without saying that it is cast."""
    if item.placement is None or item.zone not in (Zone.HAND, Zone.BATTLEFIELD) or item.is_a("Land"):
        raise Unclear(f"the question doesn't say that {item.name} is cast")
    arrived_otherwise = item.zone is not item.placement.zone
    if arrived_otherwise or (story.actions and (not item.named or story.mentions("onto the battlefield"))):
        raise Unclear(f"the question doesn't say that {item.name} is cast")
    outer = story.trying, story.response, story.speaker, story.doer, story.timed
    story.trying, story.response, story.doer, story.timed = None, None, None, False
    item.zone = item.placement.zone = Zone.HAND
    cast(story, item.holder, item, Frame(Clause("cast")))
    story.trying, story.response, story.speaker, story.doer, story.timed = outer
