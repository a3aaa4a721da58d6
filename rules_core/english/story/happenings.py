"""What clauses about objects claim: that one dies, survives, is sacrificed, is tapped, and so on."""

from dataclasses import replace
from typing import NamedTuple

from rules_core.english.reading.tree import (
    AbilityOf,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Thing,
)
from rules_core.english.story import clock, features, referents, roles
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import bring_about, counted, is_description, number_words, tool_of
from rules_core.english.story.roles import Role, target_role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.effects import Destroy, Discard, Move, Sacrifice, Tap, Untap
from rules_core.model.events import Kind
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import (
    Claim,
    Denied,
    Every,
    Happened,
)
from rules_core.scenario.questions.parties import Called, Party
from rules_core.scenario.questions.standing import CountIn

DIES = r"destroy|damage|sacrifice|gets? [-+]\w+/-|-1/-1|fight"
FROM_THE_TOP = r"top (\w+ )?cards? of|from the top of|surveil|\bmills?\b|explore"


class Done(NamedTuple):
    """Something done to an object: how it shows in the history, and how it is said."""

    pattern: Happened
    participle: str
    cue: str
    zone: Zone = Zone.BATTLEFIELD  # Where the object is, if it is new to the story.
    own: bool = False  # It is the doer's own.
    to: Zone | None = None


_DIED = Happened(Kind.MOVE, origin=Zone.BATTLEFIELD, destination=Zone.GRAVEYARD)
_DREDGED = Happened(Kind.MOVE, origin=Zone.GRAVEYARD, destination=Zone.HAND)
_DONE = {
    "kill": Done(_DIED, "killed", DIES, to=Zone.GRAVEYARD),
    "destroy": Done(Happened(Kind.DESTROY), "destroyed", "destroy|damage", to=Zone.GRAVEYARD),
    "sacrifice": Done(
        Happened(Kind.SACRIFICE), "sacrificed", "sacrifice|devour|exploit|emerge", own=True, to=Zone.GRAVEYARD
    ),
    "devour": Done(Happened(Kind.SACRIFICE), "devoured", "devour", own=True, to=Zone.GRAVEYARD),
    "dredge": Done(_DREDGED, "dredged", "dredge", Zone.GRAVEYARD, own=True),
    "discard": Done(Happened(Kind.DISCARD), "discarded", "discard", Zone.HAND, own=True, to=Zone.GRAVEYARD),
    "exile": Done(Happened(Kind.MOVE, destination=Zone.EXILE), "exiled", "exile", to=Zone.EXILE),
    "bounce": Done(
        Happened(Kind.MOVE, origin=Zone.BATTLEFIELD, destination=Zone.HAND), "returned to hand", "hand", to=Zone.HAND
    ),
    "blink": Done(
        Happened(Kind.MOVE, origin=Zone.EXILE, destination=Zone.BATTLEFIELD),
        "exiled and returned",
        "exile.*return",
        own=True,
    ),
    "find": Done(Happened(Kind.MOVE, origin=Zone.LIBRARY), "found", "search", Zone.LIBRARY, own=True),
    "tap": Done(Happened(Kind.TAP), "tapped", r"\btap\b|convoke|improvise|crew|waterbend"),
    "untap": Done(Happened(Kind.UNTAP), "untapped", ""),
    "steal": Done(Happened(Kind.GAIN_CONTROL), "taken", "control"),
    "transform": Done(Happened(Kind.TURN, label="transform"), "transformed", "transform|daybound|nightbound", own=True),
    "flip": Done(Happened(Kind.TURN), "flipped", "transform|flip|daybound|nightbound", own=True),
    "phase out": Done(Happened(Kind.PHASE, label="out"), "phased out", "phase"),
}
_EFFECTS = {"destroy": Destroy, "sacrifice": Sacrifice, "discard": Discard, "tap": Tap, "untap": Untap}
_INTRANSITIVE = ("tap", "untap", "transform", "flip", "phase out")


def patients(story: Story, frame: Frame, phrase: Phrase, done: Done) -> list[Item]:
    place = frame.prep("from|in", lambda each: isinstance(each, Place))
    zone, holder = done.zone, story.speaker if done.own else story.opponent(story.speaker)
    guessed = not done.own and story.doer is None and frame.clause.asked
    if frame.subject is phrase:
        holder, guessed = story.speaker, False
    if story.doer is not None and zone is Zone.BATTLEFIELD and not done.own:
        role = target_role(story, story.speaker, story.doer)
        zone, holder, guessed = role.zone, role.holder or holder, role.guessed
        if frame.verb == "exile" and not story.doer.says(r"exile (up to \w+ |another )?target"):
            zone = (
                Zone.GRAVEYARD
                if story.doer.says("graveyard")
                else Zone.HAND
                if story.doer.says("from your hand")
                else zone
            )
            holder, guessed = (story.speaker, False) if zone is not Zone.BATTLEFIELD else (holder, guessed)
    cause = story.doer or story.latest or next((item for item in story.items if item.role == "attacker"), None)
    turned_up = cause is not None and cause.says(FROM_THE_TOP) and not cause.says(r"target (?!player|opponent)|search")
    turned_up = (
        turned_up and frame.verb in ("exile", "put") and (place is None or getattr(place, "zone", None) is Zone.LIBRARY)
    )
    if (
        cause
        and turned_up
        and isinstance(phrase, Thing)
        and phrase.card is not None
        and not referents.is_known(story, phrase)
    ):
        theirs = cause.says(r"of (that player's|their|target \w+'s) library")
        return on_top_of_library(story, phrase, story.opponent(cause.holder) if theirs else cause.holder)
    if isinstance(place, Place):
        zone, holder, guessed = place.zone, referents.player(story, place.owner), False
    on_board = (zone is Zone.BATTLEFIELD and frame.verb != "exile") or (
        done.to is Zone.BATTLEFIELD and isinstance(phrase, Pronoun)
    )

    def fits(item: Item) -> bool:
        spent = item is story.doer and (item.is_spell or isinstance(phrase, Pronoun))
        return (
            not spent
            and (roles.permanent(item) or not on_board)
            and (zone not in (Zone.HAND, Zone.LIBRARY) or not item.used)
        )

    known = len(story.items)
    role = Role(holder, guessed, zone, fits, new=zone is Zone.LIBRARY, prominence=3)
    items = referents.things(story, phrase, role)
    if zone is Zone.LIBRARY:
        holder.searched = True
    if zone is Zone.HAND and len(story.items) > known:
        holder.known.add(Zone.HAND)
    return items


@MEANINGS.of(*_DONE)
def _done_to(story: Story, frame: Frame) -> Meaning:
    done = _DONE[frame.verb]
    agent, patient = frame.roles()
    if frame.verb == "dredge" and patient is None:
        patient = next((Pronoun(item.label) for item in story.items if item.says("dredge")), None)
    if patient is None and frame.verb in _INTRANSITIVE:
        agent, patient = None, agent
    if patient is None:
        raise Unclear
    by_player = (
        not frame.passive and frame.subject is not patient and (agent is None or referents.may_be_person(agent, story))
    )
    actor = referents.player(story, agent) if by_player else None
    tool = tool_of(story, frame, agent)
    frame.flag("again")
    if (
        frame.clause.asked
        and frame.verb in ("sacrifice", "discard", "exile")
        and not story.mentions(done.cue)
        and story.trying is None
    ):
        raise Unclear(f"nothing in the question has anything {done.participle}")
    if is_description(patient) and (frame.clause.asked or story.doer or getattr(patient, "noun", "") == "card"):
        assert isinstance(patient, Thing)
        described = referents.describe(story, replace(patient, details=()) if patient.determiner == "all" else patient)
        place = frame.prep("from|in", lambda each: isinstance(each, Place))
        places = [place, *(getattr(each, "phrase", None) for each in patient.details)]
        owners = [referents.player(story, each.owner).name for each in places if isinstance(each, Place) and each.owner]
        if owners and story.actions and story.doer is not None and story.doer.says("target (player|opponent)"):
            story.actions[-1].targets = (owners[0],)
        if frame.verb == "sacrifice" and not frame.clause.asked:
            raise Unclear
        pattern = replace(done.pattern, subject=described, player=actor.party if actor and done.own else None)
        bring_about(story, frame, tool, [])
        noun = number_words(patient, described.name.removeprefix("the ").removesuffix("s") + "(s)")
        meaning = Meaning(
            pattern,
            actor.party if actor else Party(noun, plural=True),
            frame.verb if actor else "be",
            noun if actor else done.participle,
            done.cue,
        )
        return counted(meaning, pattern, patient)
    items = patients(story, frame, patient, done)
    source = bring_about(story, frame, tool, [] if done.own and frame.verb != "blink" else [*items])
    party = referents.party(story, items)
    claims = [
        replace(
            done.pattern,
            subject=referents.or_its_like(story, [item]) if not frame.clause.asked else referents.party(story, [item]),
        )
        for item in items
    ]
    if frame.verb == "destroy" and frame.clause.asked:
        claims = [replace(each, kind=Kind.MOVE, origin=Zone.BATTLEFIELD, tag=Kind.DESTROY) for each in claims]
    if done.to is not None and not frame.clause.asked:
        for item in items:
            item.zone = done.to
    if frame.verb == "steal" and actor is not None:
        for item in items if not frame.clause.asked else ():
            item.holder = actor
    subject, verb, rest = (party, "be", done.participle)
    if actor is not None and (done.own or story.trying is not None):
        subject, verb, rest = (
            actor.party,
            frame.verb.replace("steal", "gain control of"),
            party.name + f" with {source.name}" * bool(source and story.trying is not None) if source else party.name,
        )
    elif frame.verb == "kill" or (frame.verb in _INTRANSITIVE and not frame.passive):
        verb, rest = "die" if frame.verb == "kill" else frame.verb, ""
    meaning = Meaning(
        Every(tuple(claims)),
        subject,
        verb,
        rest,
        done.cue or "untap",
        (party,),
        chooser=actor.name if actor else items[0].holder.name,
    )
    if frame.verb == "untap" and frame.clause.asked and not story.actions and len(items) == 1:
        features.starting(items[0]).tapped = True
        if story.stop is None:
            clock.reach(story, Step.UNTAP, items[0].holder)
    if frame.verb == "untap":
        meaning.cue = "untap" if story.stop is None else ""
    called = Called(tuple(item.label for item in items))
    if frame.verb in _EFFECTS:
        meaning.effect = _EFFECTS[frame.verb](called)
    elif done.to is not None:
        meaning.effect = Move(called, done.to)
    return meaning


def subjects(story: Story, frame: Frame, fits: object = roles.permanent) -> list[Item]:
    if frame.subject is None:
        raise Unclear
    return referents.things(story, frame.subject, Role(story.speaker, fits=fits, prominence=3))  # type: ignore[arg-type]


def _is_player(story: Story, frame: Frame) -> bool:
    several = frame.subject == Pronoun("they") and referents.plural_in_focus(story)
    return referents.is_person(frame.subject, story) and not several


@MEANINGS.of("die", "leave")
def _die(story: Story, frame: Frame) -> Meaning:
    if frame.verb == "die" and _is_player(story, frame):
        frame.verb = "lose"
        return MEANINGS["lose"](story, frame)
    if is_description(frame.subject) and frame.clause.asked:
        frame.verb, frame.passive = "kill", True
        return _done_to(story, frame)
    if frame.verb == "leave" and frame.object() not in (None, Place(Zone.BATTLEFIELD)):
        raise Unclear
    items = subjects(
        story,
        frame,
        roles.creature
        if isinstance(frame.subject, Pronoun) and any(i.is_a("Creature") for i in story.items) and frame.verb == "die"
        else roles.permanent,
    )
    tool = frame.prep("to|from")
    bring_about(story, frame, tool, [*items])
    party = referents.party(story, items)
    pattern = _DIED if frame.verb == "die" else Happened(Kind.MOVE, origin=Zone.BATTLEFIELD)
    claim = Every(tuple(replace(pattern, subject=referents.party(story, [item])) for item in items))
    effect = Move(Called(tuple(map(story.label, items)) if not frame.clause.asked else ()), Zone.GRAVEYARD)
    return Meaning(claim, party, frame.verb, "the battlefield" * (frame.verb == "leave"), DIES, effect=effect)


@MEANINGS.of("survive", "stay")
def _survive(story: Story, frame: Frame) -> Meaning:
    if _is_player(story, frame):
        frame.verb = "lose"
        lost = MEANINGS["lose"](story, frame)
        return replace(lost, claim=Denied(lost.claim), verb="survive", rest="")
    if frame.verb == "stay" and (frame.objects or Prep("in", Place(Zone.BATTLEFIELD)) not in frame.adjuncts):
        return MEANINGS["be"](story, frame)
    frame.prep("in", lambda phrase: phrase == Place(Zone.BATTLEFIELD))
    items = subjects(story, frame)
    bring_about(story, frame, frame.object(), [*items])
    return Meaning(alive(story, items), referents.party(story, items), "survive", cue=DIES + "|exile|return")


def alive(story: Story, items: list[Item]) -> Claim:
    return Every(tuple(CountIn(referents.party(story, [item]), Zone.BATTLEFIELD) for item in items))


def on_top_of_library(story: Story, phrase: Phrase, owner: Actor) -> list[Item]:
    """The cards that the question says turn up there, in that order."""
    cards = referents.things(story, phrase, Role(owner, zone=Zone.LIBRARY, new=True, prominence=3))
    for card in cards:
        card.on_top = True
    return cards


@MEANINGS.of("reveal")
def _reveal(story: Story, frame: Frame) -> Meaning:
    """Only what is turned up from a library: it says what was there."""
    who, cards = frame.roles()
    frame.prep("with|from", lambda phrase: isinstance(phrase, AbilityOf | Place))
    if frame.clause.asked or cards is None or story.trying is not None or not story.mentions(FROM_THE_TOP):
        raise Unclear
    actor = referents.player(story, who)
    party = referents.party(story, on_top_of_library(story, cards, actor))
    return Meaning(Every(()), actor.party, "reveal", party.name)
