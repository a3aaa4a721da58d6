"""What clauses about objects claim: that one is destroyed, sacrificed, tapped, and so on."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from rules_core.english.reading.tree import (
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Some,
    Thing,
    as_thing,
    is_place,
    is_pronoun,
    is_quantity,
    members,
    source_in,
)
from rules_core.english.story import clock, features, parties, powers, props, referents, roles, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import (
    bring_about,
    counted,
    is_description,
    is_only_damage_fatal,
    number_words,
    says,
    tool_of,
)
from rules_core.english.story.roles import Role, target_role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.changes import SetController
from rules_core.model.continuous import INDEFINITELY, Establish, Modify
from rules_core.model.effects import Destroy, Discard, Move, Sacrifice, Tap, Untap
from rules_core.model.events import Kind
from rules_core.model.modifications import GoesTo
from rules_core.model.node import Effect
from rules_core.model.selectors import YOU
from rules_core.model.terms import Step, Zone
from rules_core.model.turn_rules import UntapsWithOthers
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.decisions import PAYERS
from rules_core.scenario.questions.claims import (
    Alike,
    Claim,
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


DIED = Happened(Kind.MOVE, origin=Zone.BATTLEFIELD, destination=Zone.GRAVEYARD)
_DESTROYED = Happened(Kind.MOVE, origin=Zone.BATTLEFIELD, tag=Kind.DESTROY)
_DREDGED = Happened(Kind.MOVE, origin=Zone.GRAVEYARD, destination=Zone.HAND)
_DONE = {
    "kill": Done(DIED, "killed", DIES, to=Zone.GRAVEYARD),
    "destroy": Done(Happened(Kind.DESTROY), "destroyed", "destroy|damage", to=Zone.GRAVEYARD),
    "sacrifice": Done(
        Happened(Kind.SACRIFICE), "sacrificed", "sacrifice|devour|exploit|emerge", own=True, to=Zone.GRAVEYARD
    ),
    "get rid of": Done(Happened(Kind.MOVE, origin=Zone.BATTLEFIELD), "removed", f"{DIES}|exile|return|library"),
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
    "untap": Done(Happened(Kind.UNTAP), "untapped", "untap"),
    "steal": Done(Happened(Kind.GAIN_CONTROL), "taken", "control"),
    "transform": Done(Happened(Kind.TURN, label="transform"), "transformed", "transform|daybound|nightbound", own=True),
    "flip": Done(Happened(Kind.TURN), "flipped", "transform|flip|daybound|nightbound", own=True),
    "phase out": Done(Happened(Kind.PHASE, label="out"), "phased out", "phase"),
}
_EFFECTS: dict[str, Callable[[Called], Effect]] = {
    "destroy": Destroy,
    "sacrifice": Sacrifice,
    "discard": Discard,
    "tap": Tap,
    "untap": Untap,
    "steal": lambda called: Establish(Modify(called, (SetController(YOU),)), INDEFINITELY),
}
_FOUND_FOR = (Place(Zone.BATTLEFIELD), Place(Zone.HAND, Person("you")), Place(Zone.GRAVEYARD, Person("you")))
_INTRANSITIVE = ("tap", "untap", "transform", "flip", "phase out")


def origin_asked(story: Story, frame: Frame) -> Zone | None:
    """The zone in "is it exiled from the graveyard?"."""
    places = (each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word == "from")
    return next((each.zone for each in places if is_place(each)), None) if story.questioning else None


def patients(story: Story, frame: Frame, phrase: Phrase, done: Done) -> list[Item]:
    """What it is done to. Anything new is put where the verb, or the card that does it, would find it."""
    place = frame.prep("from|in", is_place)
    if (owner := _turned_up_from(story, frame, phrase, place)) is not None:
        return on_top_of_library(story, phrase, owner)
    role = _whose_and_where(story, frame, phrase, done)
    if is_place(place):
        role = Role(referents.player(story, place.owner), zone=place.zone, placed=True)
    zone, holder = role.zone, role.holder or story.speaker
    on_board = (zone is Zone.BATTLEFIELD and frame.verb != "exile") or (
        done.to is Zone.BATTLEFIELD and is_pronoun(phrase)
    )

    def fits(item: Item) -> bool:
        is_tool = item is story.doer and (item.is_spell or (is_pronoun(phrase) and frame.verb != "sacrifice"))
        gone = item.used and zone in (Zone.HAND, Zone.LIBRARY)
        return not is_tool and not gone and (roles.permanent(item) or not on_board)

    known = len(story.items)
    items = referents.things(story, phrase, replace(role, fits=fits, new=zone is Zone.LIBRARY, prominence=3))
    if is_place(place) and not story.actions and not frame.clause.asked and any(i.zone is not zone for i in items):
        raise Unclear(f"say how {items[0].name} comes to be there")
    holder.searched |= zone is Zone.LIBRARY
    if zone is Zone.HAND and len(story.items) > known:
        holder.known.add(Zone.HAND)
    return items


def _whose_and_where(story: Story, frame: Frame, phrase: Phrase, done: Done) -> Role:
    doer = story.doer
    if doer is not None and frame.verb in ("sacrifice", "discard") and isinstance(frame.subject, Person):
        return Role(referents.player(story, frame.subject), zone=done.zone)
    if doer is None or done.own or done.zone is not Zone.BATTLEFIELD:
        own = done.own or frame.subject is phrase
        return Role(
            story.speaker if own else story.opponent(story.speaker),
            not own and not doer and frame.clause.asked,
            done.zone,
        )
    if (
        frame.verb == "exile"
        and not doer.says(r"exile (up to \w+ |another )?target")
        and doer.says("graveyard|from your hand")
    ):
        return Role(story.speaker, zone=Zone.GRAVEYARD if doer.says("graveyard") else Zone.HAND)
    return target_role(story, story.speaker, doer)


def _turned_up_from(story: Story, frame: Frame, phrase: Phrase, place: Phrase | None) -> Actor | None:
    """The player from the top of whose library a newly named card comes, if that is where it comes from."""
    cause = story.doer or story.latest or next((item for item in story.items if item.role == "attacker"), None)
    if cause is None or not cause.says(FROM_THE_TOP) or cause.says(r"target (?!player|opponent)|search"):
        return None
    is_new = all(
        as_thing(each).card is not None and not referents.is_known(story, as_thing(each)) for each in members(phrase)
    )
    if not is_new or frame.verb not in ("exile", "put") or (is_place(place) and place.zone is not Zone.LIBRARY):
        return None
    return (
        story.opponent(cause.holder) if cause.says(r"of (that player's|their|target \w+'s) library") else cause.holder
    )


@MEANINGS.of(*_DONE)
def _done_to(story: Story, frame: Frame) -> Meaning:
    done, asked = _DONE[frame.verb], frame.clause.asked
    actor, tool, patient = _who_does_what(story, frame)
    if story.asking and frame.verb == "kill" and isinstance(patient, Person):
        return _kills_a_player(story, frame, tool, patient)
    if (
        story.asking
        and frame.verb in ("kill", "destroy")
        and is_quantity(tool, "damage")
        and is_only_damage_fatal(story)
    ):
        tool = None
    if story.asking and patient == Pronoun("everything") and tool is not None and says(story, "anything"):
        patient = Thing(noun="card", determiner="any")
    if frame.flag("again") and story.asking and len(story.actions) > 1:  # Otherwise the first time isn't told.
        if not story.mark:
            raise Unclear("I can't tell which time is meant")
        done = done._replace(pattern=replace(done.pattern, since=story.mark))
    if done.pattern.kind is Kind.MOVE and (origin := origin_asked(story, frame)):
        done = done._replace(pattern=replace(done.pattern, origin=origin))
    robbed = (
        frame.prep("from", lambda phrase: referents.may_be_person(phrase, story)) if frame.verb == "steal" else None
    )
    if frame.verb == "find" and is_place(place := frame.prep("to", lambda each: each in _FOUND_FOR)):
        done = done._replace(pattern=replace(done.pattern, destination=place.zone))
    if not asked and frame.verb in ("destroy", "kill", "sacrifice", "exile", "discard"):
        frame.flag("together")  # As one instruction does it to all of them.
    if frame.verb == "find" and as_thing(patient).determiner == "any":
        raise Unclear("name a card, and say where in the library it is")
    if asked and as_thing(patient).noun == "token" and tool is not None and not story.items:
        patient = replace(as_thing(patient), plural=False, determiner="the", size=as_thing(patient).size or (1, 1))
    unowned = (
        asked
        and (frame.verb == "sacrifice" or (tool is None and bool(story.actions)))
        and _is_any_at_all(story, patient)
    )
    if (
        isinstance(patient, Thing)
        and (is_description(patient) or unowned)
        and (asked or story.doer or patient.noun == "card")
    ):
        bring_about(story, frame, tool, [])
        return _done_to_any(story, frame, actor, patient)
    items = patients(story, frame, patient, done)
    if robbed is not None and any(item.holder is not referents.player(story, robbed) for item in items):
        raise Unclear("say who owns it, and who controls it now")
    source = bring_about(story, frame, tool, [] if done.own and frame.verb != "blink" else [*items])
    party = parties.party(story, items)
    each = [meant(story, patient, item) if asked else parties.or_its_like(story, [item]) for item in items]
    pattern = replace(_DESTROYED, since=done.pattern.since) if frame.verb == "destroy" and asked else done.pattern
    if frame.verb == "bounce" and asked and source is not None and source.says("return target spell"):
        pattern = replace(pattern, origin=None)
    whose_is_known = all(item.stated or item.used for item in items)
    if story.asking and actor and frame.verb in ("sacrifice", "discard") and frame.subject and whose_is_known:
        pattern = replace(pattern, player=actor.party)
    if frame.verb == "kill" and (asked or story.trying is not None) and source is not None and _only_moves(source):
        raise Unclear(f"ask whether {source.name} gets rid of it, or whether it dies")
    if frame.verb == "kill" and asked and any(workings.all_nodes(item, GoesTo) for item in story.items):
        ways = {
            "you mean that it dies": pattern,
            "you mean that it leaves the battlefield": replace(pattern, destination=None),
        }
        pattern = story.unknown("what is meant by killing it", ways, when="negative")
    claim = for_each(story, (replace(pattern, subject=one) for one in each))
    meaning = Meaning(claim, party, "be", done.participle, done.cue, (party,), chooser=(actor or items[0].holder).name)
    if actor is not None and (done.own or story.trying is not None):
        meaning.subject, meaning.verb = actor.party, frame.verb.replace("steal", "gain control of")
        meaning.rest = f"{party.name} with {source.name}" if source and story.trying is not None else party.name
    elif frame.verb == "kill" or (frame.verb in _INTRANSITIVE and not frame.passive):
        meaning.verb, meaning.rest = frame.verb.replace("kill", "die"), ""
    called = Called(tuple(item.label for item in items))
    meaning.effect = (
        _EFFECTS[frame.verb](called) if frame.verb in _EFFECTS else Move(called, done.to) if done.to else None
    )
    if source is not None and (frame.verb == "steal" or (tool and as_thing(source_in(tool)).card is not None)):
        if frame.verb == "steal" and not any(workings.does(each, "steal") for each in workings.abilities(source)):
            raise Unclear
        meaning.effect = None  # It is that card that does it, in its own way, or nothing does.
    for item in () if asked else items:
        item.zone, item.holder = done.to or item.zone, actor if actor and frame.verb == "steal" else item.holder
    if frame.verb == "untap":
        _await_untapping(story, items, meaning, source)
    return meaning


def _kills_a_player(story: Story, frame: Frame, tool: Phrase | None, victim: Person) -> Meaning:
    actor = referents.player(story, victim)
    if "life" not in actor.known:
        raise Unclear(f"the question doesn't say what {actor.possessive} life total is")
    bring_about(story, frame, tool, [actor.name])
    frame.verb, frame.subject, frame.passive = "lose", victim, False
    return MEANINGS["lose"](story, frame)


def _only_moves(item: Item) -> bool:
    """It exiles or returns things, which players may or may not call killing them."""
    own = workings.abilities(item)
    lethal = any(workings.does(each, verb) for each in own for verb in ("kill", "sacrifice"))
    return not lethal and not item.role and Kind.MOVE in powers.events_of(own)


def _is_any_at_all(story: Story, phrase: Phrase) -> bool:
    thing = as_thing(phrase)
    plain = thing.card is None and thing.headed and not (thing.size or thing.owner or thing.details or thing.keywords)
    return story.asking and plain and thing.determiner in ("a", "")


def _who_does_what(story: Story, frame: Frame) -> tuple[Actor | None, Phrase | None, Phrase]:
    """The player who does it, the card that does it, and what it is done to."""
    agent, patient = frame.roles()
    if patient is None and frame.verb == "dredge":
        patient = next((Pronoun(item.label) for item in story.items if item.says("dredge")), None)
    if patient is None and frame.verb == "discard" and story.questioning:
        patient = Thing(noun="card", plural=True)
    if patient is None and frame.verb in _INTRANSITIVE and agent is not None:
        return None, tool_of(story, frame, None), agent
    if patient is None:
        raise Unclear
    by_player = not frame.passive and (agent is None or referents.may_be_person(agent, story))
    return referents.player(story, agent) if by_player else None, tool_of(story, frame, agent), patient


def _done_to_any(story: Story, frame: Frame, actor: Actor | None, things: Thing) -> Meaning:
    """ "Discards a card", "exiles all cards in their graveyard", "how many creatures die"."""
    done = _DONE[frame.verb]
    if frame.verb == "sacrifice" and not frame.clause.asked:
        raise Unclear
    if frame.verb == "sacrifice" and actor:
        _plenty_to_sacrifice(story, actor, things)
    places = [frame.prep("from|in", is_place), *(each.phrase for each in things.details if isinstance(each, Prep))]
    owner = next((each.owner for each in places if is_place(each) and each.owner), None)
    if owner and story.actions and story.doer is not None and story.doer.says("target (player|opponent)"):
        story.actions[-1].targets = (referents.player(story, owner).name,)
    if things.card is not None and (name := story.face(things.card).name) in BASIC_LAND_TYPES:
        things = replace(things, card=None, noun=name, kinds=(name,))
    described = parties.describe(story, replace(things, details=()) if things.determiner == "all" else things)
    pattern = replace(done.pattern, subject=described, player=actor.party if actor and done.own else None)
    words = number_words(things, described.name.removeprefix("the ").removesuffix("s") + "(s)")
    if actor is not None:
        return counted(Meaning(pattern, actor.party, frame.verb, words, done.cue), pattern, things)
    return counted(Meaning(pattern, Party(words, plural=True), "be", done.participle, done.cue), pattern, things)


def _plenty_to_sacrifice(story: Story, actor: Actor, things: Thing) -> None:
    """A player who isn't said to have any such permanents has more than enough."""
    own = [item for item in story.items if item.holder is actor and item.zone is Zone.BATTLEFIELD]
    if story.denies or any(item.stated and all(map(item.is_a, things.kinds)) for item in own):
        return
    kinds = [*things.kinds] or [
        kind for kind in BASIC_LAND_TYPES if things.card is not None and story.face(things.card).name == kind
    ]
    if things.card is not None and not kinds:
        raise Unclear(f"the question doesn't say what {actor.name} would have to sacrifice")
    if story.mentions(r"(destroy|exile|return) all|damage to each|creatures[\w ]* get -"):
        raise Unclear(f"the question doesn't say what {actor.name} would have left to sacrifice")
    count = story.unknown(f"how many permanents {actor.name} would have", {f"there are {n}": n for n in (7, 10)})
    for _ in range(count):
        props.make(story, props.Sketch(kinds or ["Land"]), actor, Zone.BATTLEFIELD)


def _await_untapping(story: Story, items: list[Item], meaning: Meaning, source: Item | None) -> None:
    """Nobody asks whether something untaps unless it is tapped. With nothing else to do it, an untap step does."""
    if story.trying is not None and len(story.actions) == 1 and not items[0].used:
        features.starting(items[0]).tapped = True
    elif story.asking:
        taps = any(workings.does(each, "tap") for item in story.items for each in workings.abilities(item))
        paid = {label for entry in story.actions for label in entry.decisions.get(PAYERS, ())}
        for item in items:
            idle = not (item.used or item.role or item.label in paid or (taps and story.actions))
            if item.placement and item.starts_in is Zone.BATTLEFIELD and idle:
                features.starting(item).tapped = True
        if story.stop is None and not story.actions:
            source = source or next((each for each in story.items if workings.all_nodes(each, Untap)), None)
            if source is None or source in items:
                clock.reach(story, Step.UNTAP, items[0].holder)
            elif workings.statics(source, UntapsWithOthers):
                clock.reach(story, Step.UNTAP, story.opponent(source.holder))
    if story.stop is not None:
        meaning.cue = ""


def subjects(story: Story, frame: Frame, fits: Callable[[Item], bool] = roles.permanent) -> list[Item]:
    if frame.subject is None:
        raise Unclear
    items = referents.things(story, frame.subject, Role(story.speaker, fits=fits, prominence=3))
    if isinstance(frame.subject, Some) and frame.subject.count is None and len(items) == 1 and not items[0].described:
        items = [item for item in story.items if item.role]  # "Both of them", after a block.
        if len(items) != 2:
            raise Unclear("I can't tell which those are")
    return items


def meant(story: Story, phrase: Phrase | None, item: Item) -> Party:
    """ "One of" several that are alike is any of them."""
    any_one = isinstance(phrase, Some) and phrase.count == 1
    return (parties.or_its_like if any_one else parties.party)(story, [item])


def for_each(story: Story, claims: Iterable[Claim]) -> Claim:
    return Alike(tuple(claims)) if story.asking and not says(story, "all|both|every") else Every(tuple(claims))


def alive(story: Story, items: list[Item]) -> Claim:
    return for_each(story, (CountIn(parties.party(story, [item]), Zone.BATTLEFIELD) for item in items))


def on_top_of_library(story: Story, phrase: Phrase, owner: Actor) -> list[Item]:
    """The cards that the question says turn up there, in that order."""
    cards = referents.things(story, phrase, Role(owner, zone=Zone.LIBRARY, new=True, prominence=3))
    for card in cards:
        card.on_top = True
    return cards
