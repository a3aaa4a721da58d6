"""What clauses about changing zones claim: that something returns, goes somewhere or enters."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules_core.engine.trace import with_article
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_place,
    is_pronoun,
    is_quantity,
    phrases_in,
)
from rules_core.english.story import parties, referents, remaking, roles, telling, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import DIES, FROM_THE_TOP, Done, meant, origin_asked, patients, subjects
from rules_core.english.story.means import bring_about, counted, is_extra, kind_of, number_words, tool_of
from rules_core.english.story.rewording import find_prep, peek
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.abilities import Triggered
from rules_core.model.effects import Move
from rules_core.model.events import Kind
from rules_core.model.filters import HasStatus, HasType, all_of
from rules_core.model.terms import PILES, Zone
from rules_core.scenario.questions.claims import (
    Amounts,
    Claim,
    Denied,
    EnteredTapped,
    EnteredWith,
    Every,
    Given,
    Happened,
    Returned,
)
from rules_core.scenario.questions.parties import Called, Party
from rules_core.scenario.questions.standing import Attached, CountIn, Is
from rules_core.scenario.questions.whereabouts import InLibrary, Owned

_ZONES = {Zone.EXILE: "exile", Zone.COMMAND: "the command zone"}


@MEANINGS.of("return", "put", "go", "move", "shuffle")
def _goes_to(story: Story, frame: Frame) -> Meaning:
    if frame.verb == "shuffle" and story.asking and not frame.adjuncts and all(map(is_place, frame.objects)):
        frame.objects.clear()
        who = parties.people(story, frame.subject)
        shuffled = Happened(Kind.ACTION, player=who, label="shuffle")
        return Meaning(shuffled, who, "shuffle", cue="shuffle", chooser=who.players[0])
    agent, patient = frame.roles()
    agent, patient = (agent, patient) if patient else (None, agent)
    if patient is not None and frame.verb == "put" and (way := remaking.way_to_put_on(story, frame, patient)):
        return remaking.puts_on(story, frame, patient, way)
    if is_quantity(patient, "mana") and frame.verb == "return" and story.asking and story.actions:
        return _refunded(story, agent)
    if isinstance(patient, Quantity):
        if frame.verb == "move" and story.trying is not None:
            raise Unclear("say what happens that would move the counter")
        return MEANINGS["put counters"](story, frame, patient)
    if frame.verb in ("put", "go") and patient is not None and (placed := _goes_on(story, frame, patient)):
        return placed
    place, asked = frame.prep("to|in", is_place), frame.clause.asked
    if (
        frame.verb in ("return", "go")
        and asked
        and _is_stolen(story)
        and (to_whom := frame.prep("to", lambda p: referents.may_be_person(p, story)))
    ):
        agent = to_whom
        frame.verb = "return"
    patient = _the_one_that_left(story, patient) if frame.verb == "return" else patient
    if patient is None or not (is_place(place) or frame.verb == "return"):
        raise Unclear
    frame.flag("together")
    frame.prep("with|from", lambda phrase: frame.verb == "return" and _is_the_only_way_back(story, phrase))
    marked = any(item.placement and item.placement.counters for item in story.items)
    if frame.flag("again") and (len(story.actions) > 2 or (asked and len(story.actions) < 2 and not marked)):
        raise Unclear("I can't tell which time is meant")
    if place is None and story.doer is not None and story.doer.says(r"return [^.]* to [\w' ]*hand"):
        place = Place(Zone.HAND)
    to = place.zone if is_place(place) else Zone.BATTLEFIELD
    tool, chooser, known = tool_of(story, frame, agent), story.speaker.name, len(story.items)
    digger = peek(story, tool)
    if digger and not digger.used and not asked and story.trying is None and _digs(digger):
        bring_about(story, frame, tool, [])  # What it turns up is on top of the library.
        tool = None
    origin = _origin(story, patient, to)
    moved = Happened(Kind.MOVE, origin=origin_asked(story, frame), destination=to)
    done = Done(moved, "", "", origin, own=origin is not Zone.BATTLEFIELD, to=to)
    items = patients(story, frame, patient, done)
    if asked and any(_is_mistaken_for(patient, item) for item in items):
        raise Unclear("say which card that is, and where it is")
    waits = items[0].moved_to or (moved.origin is Zone.GRAVEYARD and _returns_by_itself(items[0]))
    if story.asking and to is Zone.BATTLEFIELD and tool is None and items[0] in story.items[known:] and not waits:
        raise Unclear(f"the question doesn't say how {items[0].name} left")
    for item in items if to is Zone.BATTLEFIELD and not story.actions and not asked else ():
        if item.placement and item.placement.zone is Zone.BATTLEFIELD and not item.stated:
            item.zone = item.placement.zone = Zone.GRAVEYARD if story.mentions("graveyard") else Zone.HAND
    bring_about(story, frame, tool, [*items])
    party, each = parties.party(story, items), [meant(story, patient, item) for item in items]
    returning = frame.verb == "return" and to is Zone.BATTLEFIELD and asked
    heir = (
        parties.people(story, agent) if referents.is_person(agent, story) and story.asking and place is None else None
    )
    claims = [Returned(one, place is None, heir) if returning else replace(done.pattern, subject=one) for one in each]
    manner, more = _manner(story, frame, party)
    side = place.owner if is_place(place) and to is Zone.BATTLEFIELD and asked else None
    if frame.verb == "put" and to is Zone.BATTLEFIELD and asked and referents.is_person(agent, story):
        side = side or agent
    if (under := frame.prep("under") or side) is not None:
        more.append(CountIn(party, to, parties.people(story, under)))
    measure = next((each for each in more if isinstance(each, EnteredWith)), None)
    if asked and is_place(place) and to in PILES and _says_whose(story, place.owner):
        more.append(Owned(party, parties.people(story, place.owner)))
    whose = (
        referents.player(story, place.owner).possessive
        if is_place(place) and more[-1:] and isinstance(more[-1], Owned)
        else "the"
    )
    end = place.end if is_place(place) and to is Zone.LIBRARY else ""
    if asked and to is Zone.LIBRARY and (end or frame.verb == "shuffle"):
        more += [InLibrary(one, end) for one in each]
    claim = Every((*claims, *more))
    if asked and place is None and referents.may_be_person(agent, story) and _is_stolen(story):
        who = parties.people(story, agent)
        return Meaning(CountIn(party, to, who), who, "control", party.name, others=(party,), lasting=story.asking)
    if asked and place is None:
        return Meaning(claim, party, "come", f"back{manner}", "return|until|.", measure=measure, chooser=chooser)
    for item in () if asked else items:
        item.zone = to
    words = f"to {f'the {end} of ' * bool(end)}{_ZONES.get(to, f'{whose} {to}')}{manner}"
    cue = f"{DIES}|graveyard|counter" if to is Zone.GRAVEYARD else f"{to}|until"
    effect = Move(Called(tuple(item.label for item in items)), to, -(end == "bottom"), shuffled=frame.verb == "shuffle")
    return Meaning(
        claim,
        party,
        "return" if frame.verb == "return" else "go",
        words,
        cue,
        measure=measure,
        effect=effect,
        chooser=chooser,
    )


def _is_mistaken_for(phrase: Phrase, item: Item) -> bool:
    """ "A card" or "two cards" isn't a permanent, nor is "a creature" the spell that would move one."""
    thing = as_thing(phrase)
    if thing.card is not None or not (thing.determiner == "a" or (thing.count and not thing.determiner)):
        return False
    return (thing.noun == "card" and item.starts_in is Zone.BATTLEFIELD) or (item.named and item.used)


def _goes_on(story: Story, frame: Frame, what: Phrase) -> Meaning | None:
    """What an Aura that is put onto the battlefield is attached to is chosen as it enters (303.4f)."""
    brought = [item for item in story.items if item.is_a("Aura") and not item.used and _arrives(item)]
    if len(brought) != 1 or story.trying is None or not story.actions or not find_prep(frame, "on"):
        return None
    (aura,) = brought
    if what != Pronoun("it") and not referents.names(story, what, aura):
        return None
    role = Role(story.speaker, guessed=True, fits=roles.permanent).without(aura)
    wearer = referents.one(story, frame.prep("on") or what, role)
    if _arrives(wearer) and not wearer.used:
        raise Unclear("say which of them enters first")
    host, party = parties.party(story, [wearer]), parties.party(story, [aura])
    return Meaning(Attached(party, host), party, "go", f"on {host.name}", ".", (host,), chooser=aura.holder.name)


def _digs(card: Item) -> bool:
    return card.is_spell and card.says(FROM_THE_TOP) and not card.says("search|graveyard to|from your hand")


def _is_the_only_way_back(story: Story, phrase: Phrase) -> bool:
    names = [each.name for each in as_thing(phrase).keywords if not as_thing(phrase).headed]
    others = {"undying", "persist"}.difference(names)
    return len(others) == 1 and story.mentions(names[0]) and not story.mentions(rf"{others.pop()}|(?m:^[^(]*\breturn)")


def _returns_by_itself(item: Item) -> bool:
    return any(isinstance(each, Triggered) and each.zones == (Zone.GRAVEYARD,) for each in workings.abilities(item))


def _is_stolen(story: Story) -> bool:
    return story.mentions("gain control|you control enchanted|exchange control")


def _refunded(story: Story, who: Phrase | None) -> Meaning:
    if story.mentions(r"\badd\b|\buntap\b"):
        raise Unclear
    claim = Given(
        False, "costs that have been paid aren't refunded, whatever becomes of the spell or ability", ("701.6b",)
    )
    return Meaning(claim, parties.people(story, who), "get", "the mana back")


def _the_one_that_left(story: Story, phrase: Phrase | None) -> Phrase | None:
    """ "Do I get my creature back?" is about the one that has gone."""
    thing = as_thing(phrase)
    rebought = [item for item in story.items if item.used and item.traits.has("buyback")]
    if story.asking and phrase == Pronoun("it") and len(rebought) == 1:
        return Pronoun(rebought[0].label)
    if (
        not story.asking
        or thing.card is not None
        or not thing.kinds
        or thing.plural
        or referents.is_known(story, thing)
    ):
        return phrase
    began = [item for item in story.items if item.placement and item.placement.zone is Zone.BATTLEFIELD]
    gone = [item for item in began if item.zone is not Zone.BATTLEFIELD and all(map(item.is_a, thing.kinds))]
    if thing.owner is not None and referents.may_be_person(thing.owner, story):
        gone = [item for item in gone if item.first_holder is referents.player(story, thing.owner)]
    return Pronoun(gone[0].label) if len(gone) == 1 else phrase


def _says_whose(story: Story, owner: Phrase | None) -> bool:
    """ "Their graveyard" may only mean that of whoever owns them, unless control is at issue."""
    stolen = (
        _is_stolen(story)
        or story.mentions("under your control")
        or any(item.placement and item.placement.owner for item in story.items)
    )
    return isinstance(owner, Person) or ((stolen or story.text.first_person) and referents.is_person(owner, story))


def _origin(story: Story, patient: Phrase, to: Zone) -> Zone:
    """Where the card that does it would take it from."""
    text = story.doer.text if story.doer else story.latest.text if story.latest else story.cards_text
    controlled = any(isinstance(each, Clause) and each.verb == "control" for each in phrases_in(patient))
    if controlled and to is not Zone.BATTLEFIELD:
        return Zone.BATTLEFIELD
    if not isinstance(patient, Thing) or referents.is_known(story, patient):
        return Zone.GRAVEYARD
    if (
        "search" in text
        or (story.latest and _digs(story.latest))
        or (to is Zone.GRAVEYARD and re.search("surveil|mill", text))
    ):
        return Zone.LIBRARY
    if to in (Zone.BATTLEFIELD, Zone.HAND) and "graveyard" in text:
        return Zone.GRAVEYARD
    if to is not Zone.BATTLEFIELD:
        return Zone.BATTLEFIELD
    if "hand" not in text and "library" in text:
        raise Unclear("I can't tell where that card is")
    return Zone.HAND if "hand" in text else Zone.GRAVEYARD


def _manner(story: Story, frame: Frame, party: Party) -> tuple[str, list[Claim]]:
    """How something enters: tapped, or with counters."""
    if frame.flag("tapped"):
        words, more = _manner(story, frame, party)
        return f" tapped{words}", [EnteredTapped(party), *more]
    if frame.flag("untapped"):
        return " untapped", [Denied(EnteredTapped(party))]
    if frame.flag("transformed"):
        return " transformed", [Is(party, HasStatus("transformed"))]
    if story.asking and (form := as_thing(frame.prep("as", _is_a_kind))).kinds:
        return f" as {with_article(' '.join(form.kinds).lower())}", [Is(party, all_of(*map(HasType, form.kinds)))]
    counters = frame.prep("with", lambda phrase: is_quantity(phrase, "counter"))
    if isinstance(counters, Quantity):
        frame.prep("on", is_pronoun)
        if is_extra(counters) and frame.verb != "enter":
            raise Unclear("ask how many counters it enters with in all")
        measure = EnteredWith(party, kind_of(counters))
        exact = counters.count is not None and not counters.article
        claim: Claim = (
            Denied(measure) if counters.count == 0 else Amounts(measure, counters.count or 0) if exact else measure
        )
        return f" with {number_words(counters, f'{kind_of(counters)} counter(s)'.strip())}", [claim]
    return "", []


def _is_a_kind(phrase: Phrase) -> bool:
    thing = as_thing(phrase)
    return bool(thing.kinds) and thing == Thing(noun=thing.noun, kinds=thing.kinds, determiner="a")


@MEANINGS.of("enter")
def _enter(story: Story, frame: Frame) -> Meaning:
    if frame.objects == [Thing(states=("attacking",))] and story.asking:
        frame.verb = "be"
        return MEANINGS["be"](story, frame)
    if frame.objects in ([Thing(states=("tapped",))], [Thing(states=("untapped",))]):
        frame.adjuncts.append(Flag(as_thing(frame.object()).states[0]))
    if frame.object() not in (None, Place(Zone.BATTLEFIELD)):
        raise Unclear
    if not referents.is_known(story, as_thing(frame.subject)) and (
        owner := frame.prep("for", lambda phrase: isinstance(phrase, Person))
    ):
        story.speaker = referents.player(story, owner)
    frame.prep("to|in", lambda phrase: phrase == Place(Zone.BATTLEFIELD))
    frame.flag("again")
    frame.flag("together")
    side = frame.prep("in", lambda phrase: is_place(phrase) and phrase.zone is Zone.BATTLEFIELD)
    if (
        under := frame.prep("under") or (side.owner if is_place(side) else None)
    ) is not None and not frame.clause.asked:
        story.speaker = referents.player(story, under)
    known = len(story.items)
    elsewhere = any(item.zone is not Zone.BATTLEFIELD and roles.permanent(item) for item in story.items)
    arriving = (
        not elsewhere
        and story.latest is not None
        and roles.permanent(story.latest)
        and isinstance(frame.subject, Pronoun)
    )
    fits: Callable[[Item], bool] = roles.permanent
    brought = [item for item in story.items if _arrives(item) and item.placement and not item.used]
    if arriving and brought:
        fits = brought.__contains__
    elif arriving and story.activation is None:
        fits = [story.latest].__contains__
    elif (
        frame.subject == Pronoun("it")
        and story.asking
        and any(map(_arrives, story.items))
        and not story.mentions("exile")
    ):
        fits = _arrives
    items = subjects(story, frame, fits)
    for item in items:
        foreseen = (
            not (item.stated or item.used or story.actions or frame.clause.asked) and item.zone is Zone.BATTLEFIELD
        )
        waiting = story.asking and item.zone is Zone.HAND and not (item.used or item.stated or story.actions)
        if (item in story.items[known:] or foreseen or waiting) and item.placement is not None:
            item.zone = item.placement.zone = Zone.HAND
            if frame.clause.asked:
                telling.tell(story, Clause("play", objects=(Pronoun(item.label),)), inner=True)
    party = parties.party(story, items)
    amounts = (each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word == "with")
    extra = next((each for each in amounts if isinstance(each, Quantity) and is_extra(each)), None)
    rest, claims = _manner(story, frame, party)
    if under is not None and frame.clause.asked:
        controller = referents.player(story, under)
        rest += f" under {controller.possessive} control"
        claims.append(Happened(Kind.MOVE, party, destination=Zone.BATTLEFIELD))
        claims.append(CountIn(party, Zone.BATTLEFIELD, controller.party))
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
    if extra is not None:
        return counted(meaning, EnteredWith(party, kind_of(extra)), extra, story)
    if items[0].zone is Zone.HAND and not claims and items[0].is_a("Aura") and not frame.clause.asked:
        telling.tell(story, Clause("cast", objects=(Pronoun(items[0].label),)), inner=True)
    elif items[0].zone is Zone.HAND and not claims:
        meaning.effect, meaning.cue = (
            Move(Called(tuple(item.label for item in items)), Zone.BATTLEFIELD),
            "onto the battlefield",
        )
        for item in items:
            item.zone, story.latest = Zone.BATTLEFIELD, story.latest if frame.clause.asked else item
    return meaning


def _arrives(item: Item) -> bool:
    return roles.permanent(item) and (item.placement is None or {item.zone, item.placement.zone} != {Zone.BATTLEFIELD})


@MEANINGS.of("stay attached")
def _stays_attached(story: Story, frame: Frame) -> Meaning:
    party, host = parties.party(story, subjects(story, frame, _is_attachment)), frame.object()
    on = parties.party(story, referents.things(story, host, Role(fits=roles.creature))) if host else None
    if not story.asking or any(not _is_attachment(item) for item in story.items if item.label in party.labels):
        raise Unclear
    return Meaning(Every((Attached(party), *[Attached(party, on)] * bool(on))), party, "stay", "attached", ".")


def _is_attachment(item: Item) -> bool:
    return item.is_a("Aura") or item.is_a("Equipment") or item.traits.has("bestow")


@MEANINGS.of("fall off")
def _falls_off(story: Story, frame: Frame) -> Meaning:
    party = parties.party(story, subjects(story, frame, _is_attachment))
    if story.actions and all(entry.using == "equip" for entry in story.actions):
        raise Unclear("say what it is attached to, and what happens then")
    return Meaning(Denied(Attached(party)), party, "fall", "off", ".")
