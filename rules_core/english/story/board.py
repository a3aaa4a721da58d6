"""Statements of what players and permanents have."""

import re
from dataclasses import replace
from itertools import product

from rules_core.english.reading.tree import (
    Clause,
    Flag,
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
    members,
    phrases_in,
    word_of,
)
from rules_core.english.story import (
    belongings,
    inventory,
    lists,
    prelude,
    referents,
    roles,
    scrutiny,
    seating,
    surroundings,
    telling,
    unnamed,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import STATES
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone
from rules_core.model.type_words import CARD_TYPES
from rules_core.oracle.compiler import compile_card

_MOST_COPIES = 4
_FORMERLY = (Flag("last turn"), Flag("this turn"), Flag("beforehand"))


@STATES.of("control", "have", "own", "exist", "wear", "hold")
def _have(story: Story, frame: Frame) -> None:
    if frame.passive:
        holder, held = frame.roles()
    else:
        holder, held = frame.subject, frame.needed_object()
    assert held is not None
    if frame.clause.form == "past" and any(each in _FORMERLY for each in frame.clause.adjuncts):
        raise Unclear("say how things stand now")
    if isinstance(holder, Place):
        frame.prep("in")
        frame.subject, frame.adjuncts = holder.owner, [*frame.adjuncts, Prep("in", holder)]
        holder = holder.owner
    if frame.verb != "exist" and not referents.may_be_person(holder, story):
        belongings.item_has(story, frame, holder, held)
        return
    if any(word_of(each) == "with" for each in frame.adjuncts):
        frame.prep("on", lambda phrase: phrase == Pronoun("he"))  # "…with an Aura on him."
    if isinstance(held, Thing) and (host := frame.prep("on", lambda phrase: isinstance(phrase, Thing | Pronoun))):
        held = replace(held, details=(*held.details, Prep("attached to", host)))
    place = frame.prep("in", is_place)
    place = place or (Place(Zone.HAND) if frame.verb == "hold" else None)
    in_pool, only = frame.flag("in pool"), frame.flag("only")
    story.ordered |= frame.flag("in that order")
    frame.flag("already")
    frame.flag("together")
    frame.prep("in", lambda phrase: phrase == Pronoun("it"))
    if others := frame.prep("along with") or frame.prep("with", lambda phrase: _are_companions(story, held, phrase)):
        held = Group((*members(held), *members(others)))
    if isinstance(held, Thing) and (size := frame.prep("as", lambda phrase: as_thing(phrase).size is not None)):
        held = replace(held, details=(*held.details, Linked("that", (Clause("be", objects=(size,)),))))
    nothing = frame.clause.negated or holder == Person("nobody")
    if holder in (Person("opponents"), Person("both")):
        seating.seat_everyone(story)
    actors = referents.players(story, holder)
    if frame.verb == "exist" and isinstance(held, Thing) and held.determiner == "no":
        actors = story.actors
    if isinstance(place, Place) and place.owner == Person("both"):
        place = replace(place, owner=None)
    held = lists.sharing_features(story, lists.without_heading(story, _with_details(story, frame, held), closed=True))
    for actor, parts in product(actors, lists.runs(held)):
        story.speaker = actor if frame.verb != "exist" else story.speaker
        where = place or next(
            (d.phrase for d in as_thing(parts[-1]).details if isinstance(d, Prep) and _is_place(d)), None
        )
        apart = lists.standing_apart(story, parts, where)
        for part in parts:
            if isinstance(part, Quantity) and not part.unit and not _is_life_total(story, part):
                part = Thing(noun="same", count=part.count)
            if isinstance(part, Quantity | ManaCost):
                have_amount(story, actor, part, in_pool=in_pool, nothing=nothing)
            elif isinstance(part, Thing) and part.noun == "emblem" and not nothing:
                prelude.emblem(story, actor, next(each.phrase for each in part.details if isinstance(each, Prep)))
            elif isinstance(part, Thing) and part.noun in surroundings.ABILITY_WORDS and not nothing:
                actor.has_enough_for.append(part.noun)
            elif isinstance(part, Thing) and part.keywords and not part.headed and not nothing:
                _have_keyword(story, actor, part)
            elif isinstance(part, Thing) and frame.verb == "own" and part.details and not nothing:
                owned = replace(part, details=(*part.details, Prep("owned", Person(actor.word))))
                have_things(story, actor, owned, where, guessed=False, nothing=False)
            elif isinstance(part, Thing):
                have_things(
                    story,
                    actor,
                    part,
                    None if any(part is each for each in apart) else where,
                    guessed=frame.verb == "exist",
                    nothing=nothing,
                    controls=frame.verb == "control",
                )
                if (only or "only" in part.states) and where is None:
                    inventory.note(story, actor, Zone.BATTLEFIELD, Thing() if part.card is not None else part, [])
                if isinstance(where, Place) and where.zone is not Zone.BATTLEFIELD:
                    actor.known |= {where.zone} if only else set()
                elif (only or "only" in part.states) and story.mentions(r"lands? you control"):
                    doubt_other_mana(story, actor)
                elif part.card is not None or not part.kinds or "Land" in inventory.card_types(part.kinds):
                    actor.seat.pays_freely &= not only and "only" not in part.states
            elif part == Pronoun("nothing"):
                zone = where.zone if is_place(where) else story.items[-1].zone if story.focus[-1] else Zone.BATTLEFIELD
                actor.seat.pays_freely &= zone is not Zone.BATTLEFIELD
                inventory.note(story, actor, zone, Thing(), [])
            elif isinstance(part, Pronoun) and not nothing and frame.verb != "exist":
                frame.flag("for good")
                _have_it(story, actor, part, where)
            else:
                raise Unclear


def _have_it(story: Story, actor: Actor, pronoun: Pronoun, where: Phrase | None) -> None:
    """It says where something is, or that it has been theirs for a while, as is assumed anyway."""
    if is_place(where):
        placed = Prep("in", replace(where, owner=where.owner or Person(actor.word)))
        telling.tell(story, Clause("be", subject=pronoun, adjuncts=(placed,)), inner=True)
    items = referents.things(
        story, pronoun, Role(actor, prominence=3, fits=roles.anything if where else roles.permanent)
    )
    if any(item.holder is not actor or item.used for item in items):
        raise Unclear


def _are_companions(story: Story, held: Phrase | None, others: Phrase) -> bool:
    """In "I control X with two Forests", lands that can't be attached or exiled under it are simply there as well."""
    lands = [as_thing(each) for each in members(others)]
    card = as_thing(held).card
    if card is None or re.search("exile|copy|control of|name", story.face(card).oracle_text, re.IGNORECASE):
        return False
    return all("Land" in (story.face(each.card).type_line if each.card is not None else each.kinds) for each in lands)


def _have_keyword(story: Story, actor: Actor, keywords: Thing) -> None:
    """A player has hexproof, say, from a permanent of theirs that says so."""
    stated = [each.phrase for each in keywords.details if isinstance(each, Prep) and each.word in ("from", "due to")]
    for giver in stated:
        referents.one(story, giver, Role(actor))
    own = [item for item in story.items if item.holder is actor and item.zone is Zone.BATTLEFIELD]
    for keyword in keywords.keywords:
        if len(keywords.details) > len(stated) or not any(
            item.says(rf"\byou\b[\w, ]* have {keyword.name}\.") for item in own
        ):
            raise Unclear(f"I can't tell what gives {actor.name} {keyword.name}")


def _is_life_total(story: Story, number: Quantity) -> bool:
    """In "I have 5 life and they have 3" it is, and in "I have an Elf and they have two" it isn't."""
    units = [each.unit for each in story.phrases if isinstance(each, Quantity) and each.unit]
    if units and units[0] != "life" and not (number.count and number.count > _MOST_COPIES):
        raise Unclear
    if "life" not in units and any((as_thing(each).count or 0) > _MOST_COPIES for each in story.phrases):
        raise Unclear
    return bool(units) or (number.count or 0) > _MOST_COPIES


def _with_details(story: Story, frame: Frame, held: Phrase) -> Phrase:
    """In "I have it with two counters" and "…at 3 loyalty", the last words are about the thing."""
    *others, last = members(held)
    details = [each for each in frame.adjuncts if word_of(each) in ("with", "at", "by", "from")]
    if not isinstance(last, Thing) or not details:
        return held
    frame.adjuncts = [each for each in frame.adjuncts if each not in details]
    match details, last.details[-1:]:
        case [Prep("with" | "from", Thing(card=int(card)) as tool)], _ if last.owner and frame.verb == "control":
            if "control" in story.face(card).oracle_text:
                details = [Linked("that", (Clause("steal", "past", frame.subject, (), (Prep("with", tool),)),))]
        case _, (Linked("that", (clause,)),) if word_of(details[0]) != "with":
            last = replace(last, details=last.details[:-1])
            details = [Linked("that", (replace(clause, adjuncts=(*clause.adjuncts, *details)),))]
    return Group((*others, replace(last, details=(*last.details, *details))))


def _is_place(detail: object) -> bool:
    return isinstance(detail, Prep) and isinstance(detail.phrase, Place)


def have_things(
    story: Story,
    actor: Actor,
    thing: Thing,
    where: Phrase | None,
    *,
    guessed: bool,
    nothing: bool,
    controls: bool = False,
) -> None:
    possessed = not guessed and thing.owner is not None and where is None
    place = next((d.phrase for d in thing.details if isinstance(d, Prep) and _is_place(d)), where)
    located = place is not None
    place = place if isinstance(place, Place) else Place(Zone.HAND if thing.noun == "card" else Zone.BATTLEFIELD)
    holder = referents.player(story, place.owner) if place.owner not in (None, Person("both")) else actor
    if nothing or thing.determiner == "no" or thing.count == 0:
        _have_none(story, holder, thing, place.zone)
        return
    if _may_have_just_been_made(story, thing):
        raise Unclear("say what was there to begin with, and then what happens")
    whole = place.zone is not Zone.LIBRARY or (thing.card is None and not thing.kinds and not place.end)
    if whole and (thing.card is None or place.zone is not Zone.HAND or thing.count or "only" in thing.states):
        holder.known.add(place.zone)
    story.denies |= "only" in thing.states
    thing = replace(thing, details=tuple(detail for detail in thing.details if not _is_place(detail)))
    guessed = (
        guessed
        and place.zone is not Zone.HAND
        and not place.owner
        and not thing.owner
        and not _serves_its_controller(story, thing)
    )
    impartial = thing.card is not None and "opponent" not in story.face(thing.card).oracle_text
    alone = guessed and all(entry.player == holder.name for entry in story.actions)
    alone = alone and not _tells_only_of_the_opponent(story)
    role = Role(holder, guessed, place.zone, new=True, probable=impartial and alone and story.text.first_person)
    role = replace(role, placed=located or controls, new=located or not _is_said_again(story, thing, holder))
    if thing.determiner == "the" and thing.card is None:
        raise Unclear
    thing, counted = _apart_from_those_included(story, thing, role)
    items = [*(referents.things(story, thing, role) if thing.count != 0 else ()), *counted]
    if (thing.count is not None and not thing.determiner) or "only" in thing.states:
        inventory.note(story, holder, place.zone, thing, items)
    for item in items:
        if item.is_spell and place.zone is Zone.BATTLEFIELD and item.zone is Zone.HAND and controls:
            raise Unclear(f"{item.name} can't be on the battlefield: say when it is cast")
        if place.end not in ("", "top", "bottom"):
            raise Unclear("I can't tell where that card is")
        worn = item.placement is not None and bool(item.placement.attached_to)
        if possessed and item.holder is not actor and item.zone is Zone.BATTLEFIELD and not worn:
            prelude.stolen(story, item, actor, None, item.holder)
        item.on_top, item.on_bottom, item.stated = place.end == "top", place.end == "bottom", True
        item.adrift = not (located or controls) and item.zone is Zone.BATTLEFIELD and not thing.details


def _may_have_just_been_made(story: Story, thing: Thing) -> bool:
    """After a card that makes Soldiers, "I control two Soldiers" may be its result."""
    if thing.card is not None or thing.noun in (*CARD_TYPES, "permanent", "card") or "other" in thing.states:
        return False
    return any(unnamed.tokens_made_by(item.card, thing) for item in story.items if item.used and item.card)


def _is_said_again(story: Story, thing: Thing, holder: Actor) -> bool:
    """A bare name, or "my" one, is the card of that name that the player has already been said to have."""
    earlier = (item for item in story.items if item.holder is holder and item not in story.focus[-1])
    there = (item for item in earlier if thing.owner or (item.stated and item.zone is Zone.BATTLEFIELD))
    same = (item for item in there if referents.names(story, thing, item) and not item.is_a("Basic"))
    return thing == Thing(thing.card, owner=thing.owner) and any(same)


def _apart_from_those_included(story: Story, thing: Thing, role: Role) -> tuple[Thing, list[Item]]:
    """ "Four lands, including X" are X and three others."""
    included = [each.phrase for each in thing.details if isinstance(each, Prep) and each.word == "including"]
    if not included:
        return thing, []
    rest = replace(thing, details=tuple(each for each in thing.details if word_of(each) != "including"))
    items = referents.things(story, included[0], replace(role, new=False, prominence=2))
    others = (thing.count or 0) - len(items)
    if len(included) > 1 or others < 0 or not all(item.is_a(kind) for item in items for kind in thing.kinds):
        raise Unclear
    return replace(rest, count=others, states=(*rest.states, "other")), items


def _have_none(story: Story, actor: Actor, thing: Thing, zone: Zone) -> None:
    """With no cards of some kind in a zone, there may still be others."""
    story.denies = True
    inventory.note(story, actor, zone, thing, [])
    states = set(thing.states) - {"other", "untapped", "extra"}
    qualified = bool(states or thing.colors or thing.keywords or thing.size or thing.card is not None)
    if zone is Zone.LIBRARY and (qualified or thing.kinds):
        actor.searched = True
    elif zone is not Zone.HAND or not (qualified or thing.kinds) or not story.mentions(r"cards in [\w' ]*hand"):
        actor.known.add(zone)
    if (
        zone is Zone.BATTLEFIELD
        and not qualified
        and (thing.kinds == ("Land",) or (thing.noun == "permanent" and not thing.kinds))
    ):
        actor.seat.pays_freely, actor.plays_unpaid = False, "other" in thing.states


def _serves_its_controller(story: Story, thing: Thing) -> bool:
    """Whether "with it out" can only mean on the speaker's side."""
    if thing.card is None:
        counted = story.mentions("you control") and not story.mentions("opponents? control|don't control|defending")
        counted &= not any(re.search(r"(?i)\bthere\b|battlefield|in play", each.text) for each in story.text.sentences)
        return counted and story.text.first_person and story.speaker is story.actors[0] and thing.count is not None
    watching, text = (
        scrutiny.watching(compile_card(story.mentioned[thing.card].card)),
        story.face(thing.card).oracle_text,
    )
    others_act = (story.text.first_person and story.speaker is not story.actors[0]) or any(
        entry.player != story.speaker.name for entry in story.actions
    )
    others_act |= _tells_only_of_the_opponent(story)
    return not (watching.opponents or others_act) and (watching.controller or "you" in text.lower())


def _tells_only_of_the_opponent(story: Story) -> bool:
    told = tuple(each for each in story.phrases if isinstance(each, Clause) and not each.asked)
    return Person("opponent") in (each.subject for each in told) and Person("you") not in phrases_in(told)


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
        story.denies |= quantity.kind == "energy"  # Nobody has any that isn't spoken of.
    elif quantity.unit == "devotion":
        actor.devotion = (quantity.kind, count)
    elif quantity.unit == "mana":
        for entry in story.actions if not count else ():  # It has gone on what they have done.
            entry.free |= entry.player == actor.name and not entry.tried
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


def doubt_other_mana(story: Story, actor: Actor) -> None:
    if actor.seat.pays_freely:
        ways = {f"{actor.name} can get other mana": True, "those are the only sources of mana": False}
        actor.seat.pays_freely = story.unknown("whether there is other mana", ways)
