"""Statements of what and where things are: "it is tapped", "my commander is…", "I am at 3 life"."""

from dataclasses import replace

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    Adjunct,
    Attribute,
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
    members,
    word_of,
)
from rules_core.english.story import (
    belongings,
    board,
    features,
    forerunners,
    inventory,
    lists,
    prelude,
    referents,
    roles,
    seating,
    statuses,
    telling,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import STATES
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Denied

_STANDING_BOOST = r"\bgets? [-+]\d+/[-+]\d+(?![^.]*until end of turn)"
_FIGHTERS = {"attacker": "attacking", "blocker": "blocking"}


@STATES.of("be")
def _be(story: Story, frame: Frame) -> None:
    subject, complement = frame.subject, frame.object()
    if subject is None:
        raise Unclear
    frame.flag("already")
    if isinstance(subject, Thing | Group) and complement is None and (others := frame.prep("along with")):
        subject = Group((*members(subject), *members(others)))
        frame.flag("together")
    if as_thing(subject).noun == "spell" and complement is not None and as_thing(complement).card is not None:
        subject, complement = complement, subject
    complement = _as_the_only_one(frame, complement)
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
                board.have_amount(story, actor, life, in_pool=False, nothing=False)
            if isinstance(beside := frame.prep("with", lambda phrase: as_thing(phrase).card is not None), Thing):
                board.have_things(story, story.speaker, beside, None, guessed=False, nothing=False, controls=True)
        else:
            belongings.item_has(story, frame, subject, replace(life, unit=life.unit or "counter"))
    elif isinstance(subject, Pronoun) and complement is None and (host := frame.prep("on")):
        worn = referents.one(story, subject, Role(fits=lambda item: item.is_a("Aura") or item.is_a("Equipment")))
        features.apply(story, worn, Thing(details=(Prep("attached to", host),)))
    elif isinstance(subject, Thing | Group) and complement is None and (host := frame.prep("on")):
        belongings.item_has(story, frame, host, subject)
    elif isinstance(subject, Place):
        _place_is(story, subject, complement)
    elif isinstance(place := frame.prep("in"), Place):
        _is_in(story, frame, subject, complement, place)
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
    elif isinstance(complement, Group) and not frame.clause.negated and (whole := _all_at_once(complement)):
        _described(story, frame, subject, whole)
    else:
        raise Unclear


def _all_at_once(descriptions: Group) -> Thing | None:
    """ "Tapped and attacking", "an artifact and an enchantment"."""
    parts = [as_thing(each) for each in descriptions.parts]
    if all(each.states and each == Thing(states=each.states) for each in parts):
        return Thing(states=tuple(state for each in parts for state in each.states))
    if all(each.kinds and each == Thing(noun=each.noun, kinds=each.kinds, determiner="a") for each in parts):
        return replace(parts[-1], kinds=tuple(kind for each in parts for kind in each.kinds))
    return None


def _as_the_only_one(frame: Frame, complement: Phrase | None) -> Phrase | None:
    """The last card in a hand is the only one, and "in my hand" or "that I control" says where the subject is."""
    if not isinstance(complement, Thing) or complement.card is not None or complement.determiner == "a":
        return complement
    if complement.states not in (("only",), ("last",)):
        return complement
    match complement.details:
        case (Prep("in", Place(Zone.HAND | Zone.GRAVEYARD | Zone.BATTLEFIELD)) as place,) if not complement.owner:
            frame.adjuncts.append(place)
        case (Linked("that", (Clause("control" | "have", _, Person() as who, (), (), False),)),):
            return replace(complement, states=("only",), details=(), owner=who)
        case ():
            pass
        case _:
            return complement
    return replace(complement, states=("only",), details=())


def _is_in(story: Story, frame: Frame, subject: Phrase, complement: Phrase | None, place: Place) -> None:
    actor = referents.player(story, place.owner)
    if place.zone is Zone.STACK:
        _is_being_cast(story, frame, subject, complement)
        return
    if "only" in as_thing(complement).states:
        story.denies = True
        for each in [actor] if place.owner not in (None, Person("both")) else story.actors:
            each.known.add(place.zone)
            inventory.note(story, each, place.zone, as_thing(complement), [])
    for part in lists.sharing_owner(story, subject):
        there = (
            each for each in story.items if each.adrift or (each.zone in (place.zone, Zone.COMMAND) and not each.stated)
        )
        known = [
            each for each in there if as_thing(part).determiner in ("", "the") and referents.names(story, part, each)
        ]
        if isinstance(part, Pronoun) or (known and not frame.clause.negated):
            item = known[0] if known else referents.one(story, part, Role())
            if frame.clause.negated:
                raise Unclear
            if item.zone is not place.zone:
                item.zone = features.starting(item).zone = place.zone
            item.adrift, item.stated = False, True
            story.notice([item], 3)
        elif isinstance(part, Thing):
            board.have_things(story, actor, part, place, guessed=True, nothing=frame.clause.negated)
        else:
            raise Unclear
    if complement is not None and "only" not in as_thing(complement).states:
        _described(story, frame, subject, as_thing(complement))


def _is_being_cast(story: Story, frame: Frame, spell: Phrase, complement: Phrase | None) -> None:
    """It stays on the stack only for what is said to be a response."""
    thing, responds = as_thing(spell), Flag("in response") in story.phrases
    if thing.owner is None or complement is not None or frame.clause.negated or story.actions or not responds:
        raise Unclear
    telling.tell(story, Clause("cast", subject=thing.owner, objects=(spell,)), inner=True)


def _place_is(story: Story, place: Place, complement: Phrase | None) -> None:
    actor = referents.player(story, place.owner)
    if complement == Thing(states=("empty",)):
        actor.known.add(place.zone)
    elif place.zone is Zone.HAND and complement is not None:
        actor.known.add(Zone.HAND)
        referents.things(story, complement, Role(actor, zone=Zone.HAND, new=True))
    elif isinstance(complement, Thing) and place.end:
        board.have_things(story, actor, complement, place, guessed=False, nothing=False)
    else:
        raise Unclear


def _identify(story: Story, description: Thing, named: Phrase) -> None:
    """ "My only lands are…", "my commander is…"."""
    relatives = (each.clauses[0] for each in description.details if isinstance(each, Linked))
    controller = next((each.subject for each in relatives if each.verb in ("control", "have")), None)
    actor = story.speaker = referents.player(story, description.owner or controller)
    if description.noun == "commander":
        seating.play_commander(story)
        for item in referents.things(story, named, Role(actor, zone=Zone.COMMAND, prominence=3)):
            features.starting(item).commander = True
            item.adrift = item.zone is Zone.COMMAND
        return
    zone = next(
        (d.phrase.zone for d in description.details if isinstance(d, Prep) and isinstance(d.phrase, Place)),
        Zone.BATTLEFIELD,
    )
    actor.known.add(zone)
    story.denies = True
    actor.seat.pays_freely &= description.noun not in ("Land", "permanent") or _is_narrowed(description)
    if isinstance(named, Thing) and named.owner is None:
        named = replace(named, owner=Person(actor.word))
    items = referents.things(story, named, Role(actor, zone=zone, fits=lambda item: item.holder is actor))
    if any(item.holder is not actor for item in items):
        raise Unclear
    inventory.note(story, actor, zone, replace(description, details=()), items)


def _is_narrowed(permanents: Thing) -> bool:
    return bool(permanents.colors) or "nonland" in permanents.states


def _described(story: Story, frame: Frame, subject: Phrase, complement: Thing) -> None:
    if complement.states == ("unblocked",) and not frame.clause.negated:
        return
    if complement.noun == "spell" and complement.states[:1] and complement.states[0] in ORDINALS and not story.actions:
        _was_cast_as(story, frame, subject, complement)
        return
    if frame.clause.negated:
        _is_not(story, subject, complement)
        return
    if complement.states in (("enchanted",), ("equipped",)) and (worn := frame.prep("with|by")):
        complement = replace(complement, states=(), details=(*complement.details, Prep("wearing", worn)))
    if referents.is_person(subject, story) and [word_of(each) for each in complement.details] == ["wearing"]:
        _cursed(story, referents.player(story, subject), complement.details[0])
        return
    stated = next((d.phrase for d in complement.details if isinstance(d, Prep) and d.word == "due to"), None)
    causes = stated or frame.prep("from")
    complement = replace(complement, details=tuple(d for d in complement.details if word_of(d) != "due to"))
    if complement.states == ("tapped",) and causes == Thing(states=("attacking",)) and not story.mentions("attack"):
        causes = None  # No card cares how it came to be tapped.
    fits = roles.anything if set(complement.states) & features.CAST_AS.keys() else roles.permanent
    for item in referents.things(story, subject, Role(fits=fits, prominence=3)):
        if causes is not None and not complement.details and not complement.states and complement.card is None:
            prelude.affected_by(story, item, causes)
            prelude.made_so(story, item, complement)
        elif causes is not None and complement == Thing(states=("phased out",)) and as_thing(causes).card is not None:
            prelude.targeted_by(story, prelude.means(story, causes, item.holder), [item])
        elif causes is not None:
            raise Unclear
        else:
            _describe(story, item, complement)


def _was_cast_as(story: Story, frame: Frame, spell: Phrase, nth: Thing) -> None:
    """ "It is my second spell", or "the second spell that I cast this turn"."""
    match nth.details:
        case () if nth.owner is not None:
            caster = nth.owner
        case (Linked("that", (Clause("cast", _, Person() as caster, (), () | (Flag("this turn"),), False),)),):
            pass
        case _:
            raise Unclear
    if frame.clause.negated:
        raise Unclear
    forerunners.supply(story, nth, referents.player(story, caster), Zone.HAND)
    telling.tell(story, Clause("cast", subject=caster, objects=(spell,)), inner=True)


def _cursed(story: Story, actor: Actor, wearing: Adjunct) -> None:
    assert isinstance(wearing, Prep)
    for aura in referents.things(story, wearing.phrase, Role(story.opponent(actor), new=True)):
        features.attach(aura, actor.name)


def _is_not(story: Story, subject: Phrase, description: Thing) -> None:
    """Nothing is so unless the question says it is, and play confirms that no card makes it so."""
    if description.states in (("tapped",), ("summoning sick",)) and not description.headed:
        if description.states == ("tapped",) and isinstance(subject, Thing) and not story.actions:
            _described(story, Frame(Clause("be")), subject, Thing(states=("untapped",)))
        return
    if description == Thing(states=("blocked",)) and not any(item.role == "blocker" for item in story.items):
        return
    if description.details or story.actions:
        raise Unclear
    story.denies = True
    for item in referents.things(story, subject, Role(fits=roles.permanent, prominence=3)):
        prelude.check(story, Denied(prelude.is_so(story, item, description)), f"{item.name} isn't that")


def _describe(story: Story, item: Item, description: Thing) -> None:
    traits, other_types = item.traits, not all(map(item.is_a, description.kinds))
    copy = next((d.phrase for d in description.details if isinstance(d, Prep) and d.word == "copy"), None)
    resized = description.size not in (None, (traits.power, traits.toughness))
    if description.determiner == "no" or (description.count or 1) > 1:
        raise Unclear
    if description.owner is not None and referents.player(story, description.owner) is not item.holder:
        raise Unclear(f"say at the start whose {item.name} is")
    if forerunners.how_many_before(description) or (description.noun == "spell" and not item.is_spell):
        raise Unclear
    if description.noun in _FIGHTERS:
        description = replace(description, noun="", states=(*description.states, _FIGHTERS[description.noun]))
    if copy is not None and description.noun == "copy":
        if description.size or description.colors or description.keywords or description.kinds:
            raise Unclear(f"I can't tell how the copy differs from what {item.name} copies")
        features.apply(story, item, Thing(states=description.states))
        features.make_copy(story, item, copy)
    elif description.size and not item.named and not story.actions and story.mentions(_STANDING_BOOST):
        prelude.made_so(story, item, Thing(size=description.size))  # That is its size with the boost, if it gets it.
        _describe(story, item, replace(description, size=None))
    elif description.size and not item.named and item.placement is not None:
        traits.power, traits.toughness = description.size
        story.unknowns.pop(f"the size of {item.name}", None)
        _describe(story, item, replace(description, size=None))
    elif story.actions and (resized or other_types or _is_a_result(story, item, description)):
        if description.details or description.card is not None or description.noun == "token":
            raise Unclear(f"I can't tell what has changed {item.name}")
        prelude.is_so_by_now(story, item, description)
    elif (resized or other_types) and not description.details:
        features.apply(story, item, Thing(states=description.states))
        statuses.set_size(story, item, replace(description, states=()))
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


def _is_a_result(story: Story, item: Item, description: Thing) -> bool:
    """What has been activated, and is then said to be tapped, was tapped for that if that is its cost."""
    activated = any(entry.do == "activate" and entry.card == item.label for entry in story.actions)
    return description == Thing(states=("tapped",)) and activated and item.says(r"\{t\}|^\(|^$")


@STATES.of("be next")
def _be_next(story: Story, frame: Frame) -> None:
    above = next((item for item in reversed(story.items) if item.on_top), None)
    if above is None or above.starts_in is None:
        raise Unclear
    place = Place(above.starts_in, end="top")
    board.have_things(story, above.holder, as_thing(frame.object()), place, guessed=False, nothing=False)


@STATES.of("have exiled")
def _have_exiled(story: Story, frame: Frame) -> None:
    if frame.subject is None or story.actions:
        raise Unclear
    exiler = referents.one(story, frame.subject, Role(fits=roles.permanent, prominence=3))
    prelude.exiled_by(story, exiler, frame.needed_object())


@STATES.of("have chosen")
def _have_chosen(story: Story, frame: Frame) -> None:
    role = Role(referents.player(story, frame.subject), fits=lambda item: item.says("choose") and not item.used)
    item = referents.one(story, frame.needed_object(), role)
    features.apply(story, item, Thing(details=(Prep("naming", frame.needed_object()),)))


@STATES.of("be recast")
def _cast_before(story: Story, frame: Frame) -> None:
    """A commander that has died twice has been cast twice, and is back in the command zone."""
    times = frame.needed_object()
    if frame.subject is None or story.actions or not isinstance(times, Quantity) or times.count is None:
        raise Unclear
    item = referents.one(story, frame.subject, Role(story.speaker, zone=Zone.COMMAND, prominence=3))
    placement = features.starting(item)
    if not placement.commander or item.zone is not Zone.COMMAND:
        raise Unclear
    frame.prep("from", lambda phrase: phrase == Place(Zone.COMMAND))
    placement.times_cast, item.adrift = times.count, False
