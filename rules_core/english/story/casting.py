"""Casting spells and playing lands."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.engine.trace import listed
from rules_core.english.reading.deeds import CASTING_VERBS
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_place,
    is_quantity,
    phrases_in,
    word_of,
)
from rules_core.english.story import (
    activating,
    aiming,
    clock,
    details,
    features,
    gaps,
    means,
    offers,
    parties,
    paying,
    payments,
    referents,
    rewording,
    selecting,
    stacking,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.casting import MayPlay
from rules_core.model.continuous import INDEFINITELY, Establish
from rules_core.model.terms import Zone
from rules_core.scenario.model import Earlier, Entry
from rules_core.scenario.questions.parties import Called

_WAYS = {"kick": "kicker"} | {
    verb: verb for verb in ("evoke", "dash", "overload", "flashback", "morph", "buyback", "mutate", *CASTING_VERBS)
}
_FROM_GRAVEYARD = frozenset({"flashback", "escape", "disturb", "retrace", "jump-start"})
_OPTIONAL_MANA_COSTS = r"(?m)^(multikicker|kicker|buyback|entwine|offspring|replicate|squad) \{"


@ACTIONS.of("cast", "play", *_WAYS)
def _cast_or_play(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    if what is None and frame.verb in _WAYS and as_thing(who).card is not None:
        who, what = None, who
    if what is None or frame.clause.negated:
        raise Unclear
    if who is None and isinstance(what, Thing) and what.owner:
        who = what.owner
    actor, what = referents.player(story, who), activating.card_named(story, what)
    ways = [*filter(None, [_WAYS.get(frame.verb)]), *details.ways_of_casting(frame, what)]
    ways += _ways_it_has(story, what)
    manner = _manner(ways)
    if "free" in ways and not story.mentions(r"without paying (its|their|that)|pay \{0\}|cascade|discover"):
        ways.remove("free")  # Nothing waives the cost, so it would have to come to nothing.
        actor.seat.pays_freely = False
    using = "+".join(dict.fromkeys(ways)) or None
    place = frame.prep("from", is_place)
    is_new = isinstance(what, Thing) and not referents.is_known(story, what)
    if place is None and is_new and frame.flag("from there") and not (place := referents.place_just_mentioned(story)):
        raise Unclear
    if as_thing(what).noun == "commander" and place is None:
        place = Place(Zone.COMMAND)
    zone = (
        place.zone if isinstance(place, Place) else Zone.GRAVEYARD if _FROM_GRAVEYARD.intersection(ways) else Zone.HAND
    )
    again = frame.flag("again") | frame.flag("from there")
    frame.flag("already")
    if frame.prep("as", _is_the_last_card):
        actor.known.add(Zone.HAND)
    _play_earlier_lands(story, actor, as_thing(what))
    _cast_a_first(story, frame, as_thing(what))
    tool = frame.prep("with|from", lambda phrase: _gives_permission(story, phrase))
    tool = tool or _implied_permission(story, who)
    if tool is not None:
        items = selecting.lead_up_to(story, actor, what, tool, place)
        story.top = story.response  # What gives the permission has to resolve, so it isn't what the spell answers.
    else:
        holder = referents.player(story, place.owner) if isinstance(place, Place) and place.owner else actor
        items = _cards_to_cast(story, holder, what, zone, ways, again=again)
    if isinstance(place, Place):
        _check_place(story, items, place)
    if Flag("again") in frame.clause.adjuncts and zone is Zone.COMMAND:
        _count_the_first_time(items[0])
    for way in ways:
        stacking.give_sample(items[0], way)
        _check_way(story, items[0], way)
    as_a_verb = frame.flag("as a verb")
    frame.flag("face up")
    if len(items) == 1:
        frame.flag("together")  # It is said of what pays for it.
    if is_place(place) and tool is None and not ways and story.trying is None:
        _let_it_be_played(story, actor, items, place)
    times = (
        None
        if {"kicker", "replicate"}.intersection(ways)
        else frame.prep("|", lambda phrase: is_quantity(phrase, "time"))
    )
    if isinstance(times, Quantity) and story.trying is None:
        return _cast_before(story, items, times, zone)
    if isinstance(times, Quantity):
        if times.count != 2 or len(items) > 1 or not items[0].is_spell:
            raise Unclear
        items *= 2
    if offers.take_up(story, frame, actor, items, ways, led_up_to=tool is not None) or (
        not again and _amends(story, frame, items[0], ways)
    ):
        return f"cast {parties.party(story, items).name}{manner}"
    if (
        len(items) > 1
        and not items[0].named
        and story.trying is not None
        and rewording.find_prep(frame, "with|mana from")
    ):
        raise Unclear("say what those spells cost")
    for at, item in enumerate(items, 1):
        item.on_top |= zone is Zone.LIBRARY
        own = frame if at == len(items) else Frame(replace(frame.clause, objects=(), adjuncts=tuple(frame.adjuncts)))
        if own is not frame and "X" not in str(item.traits.mana_cost):
            own.prep("with|for|at|", lambda phrase: is_quantity(phrase, "x"))
        if item.is_a("Land") and not using and (frame.verb == "play" or story.trying is None):
            play_land(story, actor, item, own)
        else:
            cast(story, actor, item, own, using)
    if as_a_verb and (aims := targets_in_words(story, items[0])):
        return f"cast {items[0].name}{manner} on {aims}"
    verb = "play" if items[0].is_a("Land") and frame.verb == "play" else "cast"
    return f"{verb} {parties.party(story, items).name}{manner}"


def targets_in_words(story: Story, source: Item) -> str:
    """Those of the last action, if that used the source."""
    last = [entry for entry in story.actions[-1:] if entry.card in (source.name, source.label)]
    targets = [each for entry in last for each in entry.targets or ()]
    return listed(next((item.name for item in story.items if item.label == each), each) for each in targets)


def _let_it_be_played(story: Story, actor: Actor, items: list[Item], place: Place) -> None:
    """What is said to be played from exile or a graveyard can be, if need be by something that goes unnamed."""
    about_cost = any(isinstance(each, Clause) and each.verb.startswith(("cost", "pay")) for each in story.phrases)
    if place.zone not in (Zone.EXILE, Zone.GRAVEYARD) or about_cost or any(item.used for item in items):
        return
    if any(item.starts_in is not place.zone or paying.ways_to_pay(item) for item in items):
        return
    ways = {"a card in the question allows that": False, "something else allows it": True}
    if story.unknown(f"what lets that be played from the {place.zone}", ways, when="needed"):
        terms = MayPlay(Called(tuple(item.label for item in items)), lands=True)
        story.earlier_effects.append(Earlier(actor.name, Establish(terms, INDEFINITELY)))
        story.assume(f"something lets {items[0].name} be played from there")


def _ways_it_has(story: Story, what: Phrase) -> list[str]:
    """A named card that is cast "with" a keyword of its own that is a cost is cast for that."""
    card = rewording.peek(story, what)
    had = (part for each in as_thing(what).details if word_of(each) == "having" for part in phrases_in(each))
    names = {keyword.name for part in had for keyword in as_thing(part).keywords}
    return [each.label for each in paying.ways_to_pay(card) if each.label in names] if card and names else []


def _is_the_last_card(phrase: Phrase) -> bool:
    thing = as_thing(phrase)
    in_hand = all(
        isinstance(each, Prep) and is_place(each.phrase) and each.phrase.zone is Zone.HAND for each in thing.details
    )
    return thing.noun == "card" and thing.states in (("last",), ("only",)) and not thing.kinds and in_hand


def _check_place(story: Story, items: list[Item], place: Place) -> None:
    for item in items:
        if item.zone is not place.zone and item.stated and not item.used and item.zone is not Zone.BATTLEFIELD:
            raise Unclear(f"the question has {item.name} in two places")
        if place.zone is Zone.COMMAND and item.placement is not None and not item.placement.commander:
            if any(each.placement and each.placement.commander and each.holder is item.holder for each in story.items):
                raise Unclear(f"I can't tell whether {item.name} is that commander")
            item.placement.commander = True


def _check_way(story: Story, item: Item, way: str) -> None:
    """A cost that neither the card nor anything that could grant it speaks of belongs to some other clause."""
    givers = (each for each in story.items if not each.traits.has(way) or each.says(f"gains {way}"))
    others = "\n".join(each.text for each in givers if each is not item)
    if way == "cascade" or (way not in ("free", "alternative") and way not in item.text and way not in others):
        raise Unclear(f"I can't find that cost on {item.name}")


def _gives_permission(story: Story, phrase: Phrase) -> bool:
    card = rewording.peek(story, phrase)
    return card is not None and not paying.makes_mana(card) and selecting.permission(card) is not None


def _implied_permission(story: Story, who: Phrase | None) -> Phrase | None:
    """The card in "can X cast it?" and "does X let me cast it?", where X has to be used for that."""
    if story.trying is None or story.actions:
        return None
    if who is not None and _gives_permission(story, who):
        return who
    idle = [item for item in story.items if item.named and item.holder is story.speaker and selecting.permission(item)]
    if len(idle) != 1 or not means.says(story, "lets?|allows?"):
        return None
    idle[0].stated = False  # It is only what the question is about, and may have yet to be played.
    return Pronoun(idle[0].label)


def _amends(story: Story, frame: Frame, item: Item, ways: list[str]) -> bool:
    """ "If I cast it, can I pay its kicker?" is about that same casting, as is a bare "can I cast it?"."""
    entry = story.actions[-1] if story.actions else None
    if entry is None or entry.do != "cast" or item is not story.latest or story.timed:
        return False
    if story.trying is None:
        return _adds_a_cost(story, frame, item, ways)
    deed = Deed(item.holder, item, entry, targets_itself=True, effect=workings.spell_effect(item))
    if _FROM_GRAVEYARD.intersection(ways) or (ways and set(ways) <= set(deed.uses)) or story.settled:
        return False
    more = (frame.adjuncts or frame.clause.adjuncts) and frame.clause.verb != "pay"
    if not ways and (entry.tried or entry.free or more or story.response):
        return False
    entry.tried = True
    for way in ways:
        payments.choose_cost(story, deed, way)
    details.read(story, frame, deed)
    gaps.after(story, deed)
    return True


def _adds_a_cost(story: Story, frame: Frame, item: Item, ways: list[str]) -> bool:
    """ "I cast it and replicate it twice" tells of one casting."""
    if ways not in (["kicker"], ["replicate"], ["entwine"], ["buyback"]) or frame.verb in ("cast", "play"):
        return False
    deed = Deed(item.holder, item, story.actions[-1], targets_itself=True, effect=workings.spell_effect(item))
    if deed.uses or story.settled or item.holder is not story.speaker:
        return False
    payments.choose_cost(story, deed, ways[0])
    _so_many_times(frame, deed)
    details.read(story, frame, deed)
    return True


def _so_many_times(frame: Frame, deed: Deed) -> None:
    if deed.source.says(r"(?m)^(multikicker|replicate|squad) \{"):
        times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
        deed.decide("yes_no", *[True] * ((times.count or 1) - 1 if isinstance(times, Quantity) else 0), False)


def _manner(ways: list[str]) -> str:
    return "".join(" for free" if way == "free" else f" using {way}" for way in ways)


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


def _cast_a_first(story: Story, frame: Frame, spell: Thing) -> None:
    """ "A second spell" comes after a first, which is cast in the same way."""
    is_second = "second" in spell.states or (spell.determiner == "another" and means.says(story, "second"))
    if not is_second or spell.noun == "Land" or story.trying is None or any(e.do == "cast" for e in story.actions):
        return
    first = replace(
        spell, determiner="a", states=tuple(each for each in spell.states if each not in ("second", "other"))
    )
    places = tuple(each for each in frame.clause.adjuncts if isinstance(each, Prep) and is_place(each.phrase))
    with stacking.meanwhile(story):
        _cast_or_play(story, Frame(Clause("cast", objects=(first,), adjuncts=places)))


def _cards_to_cast(story: Story, actor: Actor, what: Phrase, zone: Zone, ways: list[str], *, again: bool) -> list[Item]:
    definite = again or isinstance(what, Pronoun) or as_thing(what).determiner == "the"

    another_copy = story.trying is None and zone is Zone.HAND and as_thing(what).determiner != "the"
    another_copy &= isinstance(what, Thing) and not story.mentions("graveyard|buyback|rebound|return|instead|exile")
    having = [item for item in story.items if any(item.traits.has(way) for way in ways)]

    def castable(item: Item) -> bool:
        if having and isinstance(what, Pronoun) and item not in having:
            return False
        if "flashback" in ways and isinstance(what, Pronoun) and not item.is_spell:
            return not any(each.is_spell for each in story.items)
        if item.is_spell and item.used and another_copy and not ways:
            return False
        waits = any(each.zone in (Zone.EXILE, Zone.LIBRARY) and each.introduced_by for each in story.items)
        if isinstance(what, Pronoun) and waits and item.zone is Zone.BATTLEFIELD and item.starts_in is item.zone:
            return False
        if isinstance(what, Pronoun) and item.starts_in is item.zone is Zone.BATTLEFIELD and item.holder is not actor:
            return not any(each.holder is actor for each in story.items)
        waiting = item.zone not in (Zone.BATTLEFIELD, Zone.STACK) and not item.used
        if waiting and not definite:
            return item.holder is actor or item.zone is not Zone.HAND
        tried_again = story.trying is not None and item.holder is actor and as_thing(what).determiner != "a"
        tried_again &= as_thing(what).card is not None or bool(as_thing(what).owner)
        return item.placement is not None and (definite or tried_again)

    items = referents.things(story, what, Role(actor, zone=zone, fits=castable, prominence=2))
    for item in items:
        if item.card is None or item.card.unknown:
            raise Unclear(f"I can't tell which card {item.name} is")
        if isinstance(what, Thing) and what.card is not None:
            mention = story.mentioned[-1 if "back face" in what.states else what.card]
            face = mention.card.faces[mention.face]
            item.face, item.name, item.text = mention.face, face.name, face.oracle_text.lower()
        retold = item is story.latest and bool(ways) and not again
        if (
            story.trying is not None
            and item.zone is Zone.BATTLEFIELD
            and not retold
            and (zone is Zone.HAND or len(story.actions) < 2)
            and (item is story.latest or not story.actions)
        ):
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


def _count_the_first_time(commander: Item) -> None:
    if commander.placement is not None and not commander.used and commander.starts_in is Zone.COMMAND:
        commander.placement.times_cast = commander.placement.times_cast or 1


def play_land(story: Story, actor: Actor, item: Item, frame: Frame) -> None:
    clock.main_phase(story, actor)
    frame.flag("for the turn")
    frame.prep("as", lambda phrase: as_thing(phrase).noun == "Land" and as_thing(phrase).owner is not None)
    entry = story.write("play", actor, card=item.name)
    story.note_use(item, Response("*", ability=True), Zone.BATTLEFIELD)
    details.read(story, frame, Deed(actor, item, entry, targets_itself=False))


def cast(
    story: Story, actor: Actor, item: Item, frame: Frame, using: str | None = None, *, aimless: bool = False
) -> Entry:
    """With `aimless`, nothing is made up for it to target: the question may yet name something."""
    using = using or next((way for state, way in features.CAST_AS.items() if state in item.states), None)
    face_down = using in ("morph", "disguise")
    out_of_turn = story.first is not None and clock.active(story) is not actor and story.mentions("had flash")
    if not (item.is_a("Instant") or item.traits.has("flash") or out_of_turn) or face_down:
        clock.main_phase(story, actor)
    entry = Entry("cast", actor.name, card=item.name, using=using)
    if item.placement is not None:
        entry.decisions, item.placement.decisions = item.placement.decisions, {}
    aims = item.is_spell or (item.is_a("Aura") and not face_down) or item.says(r"\bbestow\b|\bmutate\b")
    deed = Deed(actor, item, entry, targets_itself=aims, effect=workings.spell_effect(item) if aims else None)
    aiming.read_targets(story, frame, deed)
    if item.says(r"\bbestow\b") and entry.targets and using is None:
        entry.using = "bestow"
    gaps.give_a_host(deed)
    cost = re.search(_OPTIONAL_MANA_COSTS, item.text)
    if cost and cost[1].removeprefix("multi") not in deed.uses and story.trying is None:
        entry.decisions.setdefault("yes_no", []).insert(0, False)
        story.assume(f"{item.name}'s {cost[1]} cost isn't paid")
    elif deed.uses:
        _so_many_times(frame, deed)
    gaps.right_moment(story, actor, "\n".join(line for line in item.text.splitlines() if line.startswith("cast this")))
    gaps.before(story, deed)
    story.place(entry)
    top = Response(item.label, ability=True) if deed.aims_trigger else Response(item.label)
    story.note_use(item, top, Zone.GRAVEYARD if item.is_spell else Zone.BATTLEFIELD)
    item.holder = actor
    details.read(story, frame, deed)
    gaps.after(story, deed, aimless=aimless)
    return entry


def recall_how(story: Story, frame: Frame, item: Item) -> None:
    """In "a spell that was cast with X = 2" or "…with flashback", it is cast that way now."""
    x = frame.prep("with|for", lambda phrase: is_quantity(phrase, "x"))
    ways = details.ways_of_casting(frame, Thing())
    if x is not None or ways:
        cast_unannounced(story, item, Frame(Clause("cast", adjuncts=(Prep("with", x),) if x else ())), ways)


def _is_a_new_spell(story: Story, item: Item) -> bool:
    spoken_of = any(item in each for each in story.focus[:-2])
    return not spoken_of and (item.is_spell or as_thing(item.introduced_by).noun == "spell")


def cast_unannounced(story: Story, item: Item, frame: Frame | None = None, ways: Sequence[str] = ()) -> None:
    """The question speaks of the card as a spell without saying that it is cast."""
    if item.placement is None or item.zone not in (Zone.HAND, Zone.BATTLEFIELD) or item.is_a("Land"):
        raise Unclear(f"the question doesn't say that {item.name} is cast")
    arrived_otherwise = item.zone is not item.placement.zone
    if arrived_otherwise or (
        story.actions and (story.mentions("onto the battlefield") if item.named else not _is_a_new_spell(story, item))
    ):
        raise Unclear(f"the question doesn't say that {item.name} is cast")
    item.zone = item.placement.zone = Zone.HAND
    aimless = story.trying is not None
    with stacking.meanwhile(story):
        frame = frame or Frame(Clause("cast"))
        ways = [*ways, *details.ways_of_casting(frame, as_thing(item.introduced_by))]
        if _FROM_GRAVEYARD.intersection(ways):
            item.zone = item.placement.zone = Zone.GRAVEYARD
        for way in ways:
            stacking.give_sample(item, way)
        cast(story, item.holder, item, frame, "+".join(ways) or None, aimless=aimless)
