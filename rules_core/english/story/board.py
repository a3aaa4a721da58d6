"""Statements of how things stand: what players control and have, and what things are."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    Attribute,
    Clause,
    Group,
    Linked,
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
    members,
    word_of,
)
from rules_core.english.story import features, prelude, referents, roles, seating, surroundings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import STATES
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone


@STATES.of("control", "have", "own", "exist", "wear", "hold")
def _have(story: Story, frame: Frame) -> None:
    if frame.passive:
        holder, held = frame.roles()
    else:
        holder, held = frame.subject, frame.needed_object()
    assert held is not None
    if isinstance(holder, Place):
        frame.prep("in")
        frame.subject, frame.adjuncts = holder.owner, [*frame.adjuncts, Prep("in", holder)]
        holder = holder.owner
    if frame.verb != "exist" and not referents.may_be_person(holder, story):
        _item_has(story, frame, holder, held)
        return
    if isinstance(held, Thing) and (host := frame.prep("on", lambda phrase: isinstance(phrase, Thing | Pronoun))):
        held = replace(held, details=(*held.details, Prep("attached to", host)))
    place = frame.prep("in", is_place)
    place = place or (Place(Zone.HAND) if frame.verb == "hold" else None)
    in_pool, only = frame.flag("in pool"), frame.flag("only")
    story.ordered |= frame.flag("in that order")
    frame.flag("already")
    frame.prep("in", lambda phrase: phrase == Pronoun("it"))
    nothing = frame.clause.negated or holder == Person("nobody")
    actors = referents.players(story, holder)
    if frame.verb == "exist" and isinstance(held, Thing) and held.determiner == "no":
        actors = story.actors
    if isinstance(place, Place) and place.owner == Person("both"):
        place = replace(place, owner=None)
    held = _with_details(story, frame, held)
    for actor in actors:
        story.speaker = actor if frame.verb != "exist" else story.speaker
        parts = list(members(held))
        where = place or next(
            (d.phrase for d in as_thing(parts[-1]).details if isinstance(d, Prep) and _is_place(d)), None
        )
        # In "has Banner and two cards in hand", only the cards are in hand.
        counts_cards = _is_bare_count(parts[-1]) and len(parts) > 1
        for part in parts:
            if isinstance(part, Quantity | ManaCost):
                have_amount(story, actor, part, in_pool=in_pool, nothing=nothing)
            elif isinstance(part, Thing) and part.noun == "emblem" and not nothing:
                prelude.emblem(story, actor, next(each.phrase for each in part.details if isinstance(each, Prep)))
            elif isinstance(part, Thing) and part.noun in surroundings.ABILITY_WORDS and not nothing:
                actor.has_enough_for.append(part.noun)
            elif isinstance(part, Thing):
                _things(
                    story,
                    actor,
                    part,
                    None if counts_cards and part is not parts[-1] and not _is_nonpermanent(story, part) else where,
                    guessed=frame.verb == "exist",
                    nothing=nothing,
                    controls=frame.verb == "control",
                )
                actor.seat.pays_freely &= not only and "only" not in part.states
            elif part != Pronoun("nothing"):
                raise Unclear
            else:
                actor.seat.pays_freely = False


def _with_details(story: Story, frame: Frame, held: Phrase) -> Phrase:
    """In "I have it with two counters" and "…at 3 loyalty", the last words are about the thing."""
    *others, last = members(held)
    details = [each for each in frame.adjuncts if word_of(each) in ("with", "at", "by")]
    if not isinstance(last, Thing) or not details:
        return held
    frame.adjuncts = [each for each in frame.adjuncts if each not in details]
    match details:
        case [Prep("with", Thing(card=int(card)) as tool)] if last.owner and frame.verb == "control":
            if "control" in story.face(card).oracle_text:
                details = [Linked("that", (Clause("steal", "past", frame.subject, (), (Prep("with", tool),)),))]
    return Group((*others, replace(last, details=(*last.details, *details))))


def _is_bare_count(phrase: Phrase) -> bool:
    thing = as_thing(phrase)
    return thing.noun == "card" and not thing.kinds and not thing.states and thing.determiner != "another"


def _is_nonpermanent(story: Story, thing: Thing) -> bool:
    return thing.card is not None and not {"Instant", "Sorcery"}.isdisjoint(story.face(thing.card).type_line.split())


def _is_place(detail: object) -> bool:
    return isinstance(detail, Prep) and isinstance(detail.phrase, Place)


def _things(
    story: Story,
    actor: Actor,
    thing: Thing,
    where: Phrase | None,
    *,
    guessed: bool,
    nothing: bool,
    controls: bool = False,
) -> None:
    place = next((d.phrase for d in thing.details if isinstance(d, Prep) and _is_place(d)), where)
    place = place if isinstance(place, Place) else Place(Zone.HAND if thing.noun == "card" else Zone.BATTLEFIELD)
    holder = referents.player(story, place.owner) if place.owner not in (None, Person("both")) else actor
    whole = place.zone is not Zone.LIBRARY or (thing.card is None and not thing.kinds and not place.end)
    if whole and (thing.card is None or place.zone is not Zone.HAND or thing.count or "only" in thing.states):
        holder.known.add(place.zone)
    story.denies |= "only" in thing.states
    if nothing or thing.determiner == "no" or thing.count == 0:
        story.denies = True
        if place.zone is Zone.BATTLEFIELD and (
            thing.kinds == ("Land",) or (thing.noun == "permanent" and "colored" not in thing.states)
        ):
            actor.seat.pays_freely, actor.plays_unpaid = False, "other" in thing.states
        return
    thing = replace(thing, details=tuple(detail for detail in thing.details if not _is_place(detail)))
    text = story.face(thing.card).oracle_text.lower() if thing.card is not None else ""
    guessed = guessed and not place.owner and not thing.owner and ("you" not in text or "opponent" in text)
    role = Role(holder, guessed, place.zone, new=True)
    if thing.determiner == "the" and thing.card is None:
        raise Unclear
    for item in referents.things(story, thing, role):
        if item.is_spell and place.zone is Zone.BATTLEFIELD and item.zone is Zone.HAND and controls:
            raise Unclear(f"{item.name} can't be on the battlefield: say when it is cast")
        if place.end not in ("", "top"):
            raise Unclear("I can't tell where that card is")
        item.on_top, item.stated = bool(place.end), True


def have_amount(story: Story, actor: Actor, quantity: Quantity | ManaCost, *, in_pool: bool, nothing: bool) -> None:
    seat = actor.seat
    if isinstance(quantity, ManaCost):
        seat.pool, seat.pays_freely = seat.pool + "C" * quantity.generic + "".join(quantity.symbols), False
        return
    count = 0 if nothing else quantity.count
    if count is None or quantity.more:
        raise Unclear
    if quantity.unit in ("life", ""):
        if story.actions and story.mentions("life|damage") and story.focus[-1]:
            story.assume(f"{actor.possessive} life total is given as it was at the start")
        seat.life = count
        actor.known.add("life")
    elif quantity.unit == "counter" and quantity.kind:
        seat.counters[quantity.kind] = count
    elif quantity.unit == "devotion":
        actor.devotion = (quantity.kind, count)
    elif quantity.unit == "mana":
        limit_mana(story, actor, quantity.kind, count, in_pool=in_pool)
    else:
        raise Unclear


def limit_mana(story: Story, actor: Actor, color: str, count: int, *, in_pool: bool = False) -> None:
    """The player has that much mana and no more. Unless it is in the pool, it is of whatever colours are needed."""
    if not color and count:
        wanted = [s for m in story.mentioned for face in m.card.faces for s in face.mana_cost + face.oracle_text]
        costs = "".join(wanted)
        colors = [each for each in "WUBRG" if f"{{{each}}}" in costs]
        if len(colors) > 1 or in_pool:
            ways = {f"that mana is {{{each}}}": each for each in colors or "C"}
            color = story.unknown(f"the color of {actor.possessive} mana", ways)
        else:
            color = colors[0] if colors else "C"
            story.assume("that mana is of the color needed")
    actor.seat.pool += color * count
    actor.seat.pays_freely = False


def _item_has(story: Story, frame: Frame, holder: Phrase | None, held: Phrase) -> None:
    if holder is None or frame.clause.negated:
        raise Unclear
    frame.prep("on", is_pronoun)
    frame.flag("already")
    causes = frame.prep("from")
    fits = roles.anything if causes else roles.permanent
    for item in referents.things(story, holder, Role(fits=fits, prominence=3)):
        if causes is not None:
            prelude.affected_by(story, item, causes)
        for part in members(held):
            if causes is not None and as_thing(part).keywords and not as_thing(part).details:
                prelude.made_so(story, item, as_thing(part))
            elif isinstance(part, Thing) and part.headed:
                features.apply(story, item, Thing(details=(Prep("wearing", part),)))
            else:
                features.give(story, item, part)


@STATES.of("be")
def _be(story: Story, frame: Frame) -> None:
    subject, complement = frame.subject, frame.object()
    if subject is None:
        raise Unclear
    if isinstance(subject, Attribute) and subject.name == "life":
        subject, frame.adjuncts = (
            subject.of or Person("you"),
            [*frame.adjuncts, *([Prep("at", complement)] if complement else [])],
        )
        complement = None
    if isinstance(life := frame.prep("at|on", lambda phrase: isinstance(phrase, Quantity)), Quantity):
        if referents.may_be_person(subject, story):
            for actor in referents.players(story, subject):
                story.speaker = actor
                have_amount(story, actor, life, in_pool=False, nothing=False)
            if isinstance(beside := frame.prep("with", lambda phrase: as_thing(phrase).card is not None), Thing):
                _things(story, story.speaker, beside, None, guessed=False, nothing=False, controls=True)
        else:
            _item_has(story, frame, subject, replace(life, unit=life.unit or "counter"))
    elif isinstance(subject, Thing) and complement is None and (host := frame.prep("on")):
        _item_has(story, frame, host, subject)
    elif isinstance(subject, Place):
        _place_is(story, subject, complement)
    elif isinstance(place := frame.prep("in"), Place):
        actor = referents.player(story, place.owner)
        for part in members(subject):
            if isinstance(part, Pronoun) and place.zone is not Zone.STACK:
                item = referents.one(story, part, Role())
                item.zone = features.starting(item).zone = place.zone
            elif isinstance(part, Thing) and place.zone is not Zone.STACK:
                _things(story, actor, part, place, guessed=True, nothing=frame.clause.negated)
            else:
                raise Unclear
    elif complement is None:
        raise Unclear
    elif (
        isinstance(subject, Thing)
        and subject.card is None
        and ("only" in subject.states or subject.noun == "commander")
        and (as_thing(complement).headed or isinstance(complement, Group))
    ):
        _identify(story, subject, complement)
    elif (
        isinstance(complement, Thing)
        and complement.owner
        and (complement.noun == "commander" or "only" in complement.states)
    ):
        _identify(story, complement, subject)
    elif isinstance(complement, Thing):
        _described(story, frame, subject, complement)
    else:
        raise Unclear


def _place_is(story: Story, place: Place, complement: Phrase | None) -> None:
    actor = referents.player(story, place.owner)
    if complement == Thing(states=("empty",)):
        actor.known.add(place.zone)
    elif place.zone is Zone.HAND and complement is not None:
        actor.known.add(Zone.HAND)
        referents.things(story, complement, Role(actor, zone=Zone.HAND, new=True))
    elif isinstance(complement, Thing) and place.end:
        _things(story, actor, complement, place, guessed=False, nothing=False)
    else:
        raise Unclear


def _identify(story: Story, description: Thing, named: Phrase) -> None:
    """ "My only lands are…", "my commander is…"."""
    actor = story.speaker = referents.player(story, description.owner)
    if description.noun == "commander":
        seating.play_commander(story)
        for item in referents.things(story, named, Role(actor, zone=Zone.COMMAND, prominence=3)):
            features.starting(item).commander = True
        return
    zone = next(
        (d.phrase.zone for d in description.details if isinstance(d, Prep) and isinstance(d.phrase, Place)),
        Zone.BATTLEFIELD,
    )
    actor.known.add(zone)
    story.denies = True
    actor.seat.pays_freely &= description.noun not in ("Land", "permanent")
    referents.things(
        story,
        named,
        Role(actor, zone=zone, new=True),
    )


def _described(story: Story, frame: Frame, subject: Phrase, complement: Thing) -> None:
    if frame.clause.negated and complement.states in (("tapped",), ("summoning sick",)):
        return
    if complement.states == ("unblocked",) and not frame.clause.negated:
        return
    if frame.clause.negated:
        raise Unclear
    if complement.states in (("enchanted",), ("equipped",)) and (worn := frame.prep("with|by")):
        complement = replace(complement, states=(), details=(*complement.details, Prep("wearing", worn)))
    stated = next((d.phrase for d in complement.details if isinstance(d, Prep) and d.word == "due to"), None)
    causes = stated or frame.prep("from")
    complement = replace(complement, details=tuple(d for d in complement.details if word_of(d) != "due to"))
    for item in referents.things(story, subject, Role(fits=roles.permanent, prominence=3)):
        if causes is not None and not complement.details and not complement.states and complement.card is None:
            prelude.affected_by(story, item, causes)
            prelude.made_so(story, item, complement)
        elif causes is not None:
            raise Unclear
        else:
            _describe(story, item, complement)


def _describe(story: Story, item: Item, description: Thing) -> None:
    traits, other_types = item.traits, not all(map(item.is_a, description.kinds))
    copy = next((d.phrase for d in description.details if isinstance(d, Prep) and d.word == "copy"), None)
    resized = description.size not in (None, (traits.power, traits.toughness))
    if copy is not None and description.noun == "copy":
        features.make_copy(story, item, copy)
    elif description.size and not item.named and item.placement is not None:
        traits.power, traits.toughness = description.size
        story.unknowns.pop(f"the size of {item.name}", None)
    elif (resized or other_types) and not description.details and not story.actions:
        if not item.is_a("Creature") and prelude.animates_itself(item):
            prelude.animated(story, item)
        item.stated_size = description.size
        prelude.made_so(story, item, description)
    elif (
        resized
        or other_types
        or not traits.colors >= set(description.colors)
        or (description.card is not None and "back face" not in description.states)
        or description.noun == "token"
    ):
        raise Unclear(f"I can't tell what has changed {item.name}")
    else:
        features.apply(story, item, description)
        for keyword in description.keywords:
            features.give(story, item, Thing(keywords=(keyword,)))


def doubt_other_mana(story: Story, actor: Actor) -> None:
    if actor.seat.pays_freely:
        ways = {f"{actor.name} can get other mana": True, "those are the only sources of mana": False}
        actor.seat.pays_freely = story.unknown("whether there is other mana", ways)
