"""What clauses about changing zones claim: that something returns, goes somewhere or enters."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    Clause,
    Place,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.english.story import referents, roles, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import DIES, Done, patients, subjects
from rules_core.english.story.means import bring_about, number_words, tool_of
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.effects import Move
from rules_core.model.events import Kind
from rules_core.model.filters import HasStatus
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import (
    Amounts,
    Claim,
    Denied,
    EnteredTapped,
    EnteredWith,
    Every,
    Happened,
    Returned,
)
from rules_core.scenario.questions.parties import Called, Party
from rules_core.scenario.questions.standing import CountIn, Is


@MEANINGS.of("return", "put", "go", "move", "shuffle")
def _goes_to(story: Story, frame: Frame) -> Meaning:
    agent, patient = frame.roles()
    if patient is None:
        agent, patient = None, agent
    if isinstance(patient, Quantity):
        return MEANINGS["put counters"](story, frame, patient)
    place = frame.prep("to|in", lambda phrase: isinstance(phrase, Place))
    to = place.zone if isinstance(place, Place) else Zone.BATTLEFIELD if frame.verb == "return" else None
    if patient is None or to is None:
        raise Unclear
    tool = tool_of(story, frame, agent)
    if frame.flag("again") and sum(entry.do != "ask" for entry in story.script) > 2:
        raise Unclear("I can't tell which time is meant")
    text = story.doer.text if story.doer else story.latest.text if story.latest else story.cards_text
    zone = Zone.BATTLEFIELD
    if to is Zone.BATTLEFIELD or (to is Zone.HAND and "graveyard" in text) or "search" in text:
        zone = (
            Zone.LIBRARY
            if "search" in text
            else Zone.HAND
            if "hand" in text and "graveyard" not in text
            else Zone.GRAVEYARD
        )
        if (
            zone is Zone.GRAVEYARD
            and "graveyard" not in text
            and not isinstance(patient, Pronoun)
            and isinstance(patient, Thing)
            and not referents.is_known(story, patient)
            and "library" in text
        ):
            raise Unclear("I can't tell where that card is")
    done = Done(Happened(Kind.MOVE, destination=to), "", "", zone, own=zone is not Zone.BATTLEFIELD, to=to)
    speaker, known = story.speaker, len(story.items)
    if to is Zone.GRAVEYARD and re.search("surveil|mill", text):
        done = done._replace(zone=Zone.LIBRARY)
    if isinstance(patient, Thing) and referents.is_known(story, patient):
        done = done._replace(zone=Zone.GRAVEYARD if zone is not Zone.BATTLEFIELD else zone)
    items = patients(
        story,
        frame,
        patient,
        done._replace(zone=Zone.GRAVEYARD) if isinstance(patient, Pronoun) and to is not Zone.BATTLEFIELD else done,
    )
    if frame.clause.asked and isinstance(patient, Pronoun) and to is Zone.BATTLEFIELD and not roles.permanent(items[0]):
        raise Unclear
    bring_about(story, frame, tool, [*items])
    party = referents.party(story, items)
    under = frame.prep("under")
    if frame.clause.asked and items[0] in story.items[known:] and tool is None and story.trying is None:
        raise Unclear(f"the question doesn't say how {items[0].name} left")
    claims: list[Claim] = [replace(done.pattern, subject=referents.party(story, [item])) for item in items]
    if frame.verb == "return" and to is Zone.BATTLEFIELD and frame.clause.asked:
        claims = [Returned(referents.party(story, [item]), anywhere=place is None) for item in items]
    if under is not None:
        claims.append(CountIn(party, to, telling.speaker_party(story, under)))
    words = {Zone.BATTLEFIELD: "the battlefield", Zone.EXILE: "exile", Zone.COMMAND: "the command zone"}.get(
        to, f"its owner's {to}"
    )
    rest, more = _manner(story, frame, party)
    if not frame.clause.asked:
        for item in items:
            item.zone = to
    elif place is None:
        return Meaning(Every((*claims, *more)), party, "come", f"back{rest}", "return|.", chooser=speaker.name)
    meaning = Meaning(
        Every((*claims, *more)),
        party,
        "return" if frame.verb == "return" else "go",
        f"to {words}{rest}",
        str(to) if to is not Zone.GRAVEYARD else DIES + "|graveyard|counter",
        chooser=speaker.name,
    )
    meaning.effect = Move(Called(tuple(item.label for item in items)), to)
    return meaning


def _manner(story: Story, frame: Frame, party: Party) -> tuple[str, list[Claim]]:
    """How something enters: tapped, or with counters."""
    if frame.flag("tapped"):
        return " tapped", [EnteredTapped(party)]
    if frame.flag("untapped"):
        return " untapped", [Denied(EnteredTapped(party))]
    if frame.flag("transformed"):
        return " transformed", [Is(party, HasStatus("transformed"))]
    counters = frame.prep("with", lambda phrase: isinstance(phrase, Quantity) and phrase.unit == "counter")
    if isinstance(counters, Quantity):
        frame.prep("on", lambda phrase: isinstance(phrase, Pronoun))
        if counters.more:
            raise Unclear("ask how many counters it enters with in all")
        measure = EnteredWith(party, counters.kind)
        claim = Amounts(measure, counters.count) if counters.count not in (None, 1) and counters.count else measure
        return f" with {number_words(counters, f'{counters.kind} counter(s)'.strip())}", [claim]
    return "", []


@MEANINGS.of("enter")
def _enter(story: Story, frame: Frame) -> Meaning:
    if frame.object() not in (None, Place(Zone.BATTLEFIELD)):
        raise Unclear
    frame.prep("to|in", lambda phrase: phrase == Place(Zone.BATTLEFIELD))
    frame.flag("again")
    frame.flag("together")
    if (under := frame.prep("under")) is not None:
        if frame.clause.asked:
            raise Unclear
        story.speaker = referents.player(story, under)
    known = len(story.items)
    arriving = story.latest is not None and roles.permanent(story.latest) and isinstance(frame.subject, Pronoun)
    items = subjects(
        story, frame, (lambda item: item is story.latest) if arriving and story.activation is None else roles.permanent
    )
    for item in items:
        if item in story.items[known:] and item.placement is not None:
            item.zone = item.placement.zone = Zone.HAND
            if frame.clause.asked:
                telling.tell(story, Clause("play", objects=(Pronoun(item.label),)), inner=True)
    party = referents.party(story, items)
    rest, claims = _manner(story, frame, party)
    claim = Every(tuple(claims)) if claims else Happened(Kind.MOVE, party, destination=Zone.BATTLEFIELD)
    meaning = Meaning(
        claim,
        party,
        "enter",
        f"the battlefield{rest}",
        "" if claims else "battlefield|token|.",
        chooser=items[0].holder.name,
    )
    meaning.measure = claims[0] if claims and isinstance(claims[0], EnteredWith) else None
    if items[0].zone is Zone.HAND and not claims:
        meaning.effect, meaning.cue = (
            Move(Called(tuple(item.label for item in items)), Zone.BATTLEFIELD),
            "onto the battlefield",
        )
        for item in items:
            item.zone = Zone.BATTLEFIELD
    return meaning
