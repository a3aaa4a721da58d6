"""What clauses about how things stand claim: "is a creature", "has flying", "controls it"."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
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
    members,
)
from rules_core.english.story import features, parties, referents, roles, staging, unnamed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import alive, for_each, subjects
from rules_core.english.story.means import is_description, keywords_together, number_words, says
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.abilities import Static
from rules_core.model.filters import HasColor, HasKeyword, HasStatus, HasType, InZone, IsA, Named, Not, all_of
from rules_core.model.node import Filter
from rules_core.model.terms import COLORS, Zone
from rules_core.model.type_words import BASIC_LAND_TYPES
from rules_core.scenario.questions.claims import Amounts, Claim, Denied, Every, Measure
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.standing import (
    Attached,
    CountIn,
    Grown,
    Has,
    HasAbility,
    Is,
    KeepsAbilities,
    SummoningSick,
)
from rules_core.scenario.questions.whereabouts import Gone, LegendRule, NewObject

_NUMBERS = ("life", "power", "toughness", "loyalty", "mana value")
_STATES: dict[str, Filter] = {
    "tapped": HasStatus("tapped"),
    "untapped": Not(HasStatus("tapped")),
    "face down": HasStatus("face-down"),
    "face up": Not(HasStatus("face-down")),
    "attacking": HasStatus("attacking"),
    "blocking": HasStatus("blocking"),
    "blocked": HasStatus("blocked"),
    "unblocked": all_of(HasStatus("attacking"), Not(HasStatus("blocked"))),
    "enchanted": HasStatus("enchanted"),
    "equipped": HasStatus("equipped"),
    "modified": HasStatus("modified"),
}


@MEANINGS.of("be", "become", "count")
def _is(story: Story, frame: Frame) -> Meaning:
    complement = frame.object() or frame.prep("as")
    if isinstance(life := frame.prep("at"), Quantity):
        frame.objects = [replace(life, unit=life.unit or "life")]
        return _has(story, frame)
    if isinstance(frame.subject, Attribute):
        return _attribute_is(story, frame.subject, complement)
    place = frame.prep("in", is_place)
    if as_thing(complement) == Thing(states=("exiled",)):
        place, complement = Place(Zone.EXILE), None
    if isinstance(frame.subject, Quantity) and (holder := frame.prep("on")):
        frame.subject, frame.objects = holder, [frame.subject]
        return _has(story, frame)
    if is_place(place) and complement is not None and isinstance(frame.subject, Thing) and not story.items:
        frame.subject = replace(frame.subject, details=(*frame.subject.details, Prep("in", place)))
    items = subjects(story, frame, roles.anything if place else roles.permanent)
    if is_place(place) and complement is not None and any(item.zone is not place.zone for item in items):
        raise Unclear(f"the question doesn't say that it is in the {place.zone}")
    if items[0].stated or items[0].used:
        frame.prep("for", lambda phrase: as_thing(phrase).card is not None)  # It is what it is for any card.
    party = parties.party(story, items)
    if isinstance(place, Place) and complement is None:
        if place.end:
            raise Unclear
        if place.owner is not None and referents.is_person(place.owner, story) and place.zone is not Zone.EXILE:
            who = parties.people(story, place.owner)
            theirs = (CountIn(parties.party(story, [item]), place.zone, who) for item in items)
            whose = referents.player(story, place.owner).possessive
            where = f"on {whose} side" if place.zone is Zone.BATTLEFIELD else f"in {whose} {place.zone}"
            return Meaning(for_each(story, theirs), party, "be", where)
        words = (
            "on the battlefield"
            if place.zone is Zone.BATTLEFIELD
            else f"in {'the ' * (place.zone is not Zone.EXILE)}{place.zone}"
        )
        return Meaning(
            for_each(story, (CountIn(parties.party(story, [item]), place.zone) for item in items)), party, "be", words
        )
    if complement is None:
        raise Unclear
    if as_thing(complement).states == ("new",) and story.asking and story.actions:
        return Meaning(NewObject(party), party, "be", "a new object")
    if story.asking and says(story, "instead|just an?|nothing but"):
        raise Unclear("ask what its types or colors are")
    claims: list[Claim] = []
    said = []
    for part in members(complement):
        if frame.verb == "become" and (model := _model(part)) is not None:
            name = referents.one(story, model, Role(story.speaker)).name
            return Meaning(Is(party, Named(name)), party, "become", f"a copy of {name}", "becomes? a copy")
        if isinstance(part, Thing) and part.card is not None and referents.names(story, part, items[0]):
            name = story.face(part.card).name
            return Meaning(Is(party, Named(name)), party, "be", name)
        if (
            isinstance(part, Thing)
            and part.card is not None
            and story.mentioned[part.card].card.name in BASIC_LAND_TYPES
        ):
            land_type = story.mentioned[part.card].card.name
            part = replace(part, card=None, noun=land_type, kinds=(*part.kinds, land_type))
        if (
            not isinstance(part, Thing)
            or part.card is not None
            or part.details
            or part.count not in (None, 1)
            or part.determiner not in ("", "a", "the")
            or part.noun in ("copy", "commander", "spell")
        ):
            raise Unclear
        claims += _claims(story, party, part, alive(story, items))
        words = " ".join([*part.states, *(each.name for each in part.keywords), unnamed.words_for(part)]).strip()
        said.append(f"{'an' if words[0] in 'aeiouAEIOU8' else 'a'} {words}" if part.headed else words)
    in_combat = any(
        {"attacking", "blocking", "blocked", "unblocked"} & set(as_thing(part).states) for part in members(complement)
    )
    return Meaning(Every(tuple(claims)), party, "be", " and ".join(said), fleeting=in_combat)


def _attribute_is(story: Story, attribute: Attribute, value: Phrase | None) -> Meaning:
    """ "Is its power 3?" """
    if attribute.name == "life":
        party = parties.people(story, attribute.of)
        assume_life(story, party)
    else:
        fits = roles.anything if attribute.name == "mana value" else roles.permanent
        party = parties.party(
            story, referents.things(story, attribute.of or Pronoun("it"), Role(fits=fits, prominence=3))
        )
    if attribute.name not in _NUMBERS or not is_quantity(value, "", "life") or value.count is None:
        raise Unclear
    measure = Has(party, "counter", "loyalty") if attribute.name == "loyalty" else Has(party, attribute.name)
    words = f"{value.count} {attribute.name}" if attribute.name != "mana value" else f"mana value {value.count}"
    return Meaning(Amounts(measure, value.count), party, "have", words, measure=measure)


@MEANINGS.of("cease to exist", "be new")
def _ceases_or_is_new(story: Story, frame: Frame) -> Meaning:
    party = parties.party(story, subjects(story, frame, roles.anything))
    if not story.asking or not story.actions:
        raise Unclear
    if frame.verb == "be new":
        return Meaning(NewObject(party), party, "be", "a new object")
    return Meaning(Gone(party), party, "cease", "to exist", ".")


@MEANINGS.of("legend rule")
def _legend_rule(story: Story, frame: Frame) -> Meaning:
    if not story.asking or len(story.items) < 2:
        raise Unclear
    return Meaning(LegendRule(), Party("the legend rule"), "apply")


@MEANINGS.of("grow")
def _grows(story: Story, frame: Frame) -> Meaning:
    items = subjects(story, frame, roles.creature)
    if not story.asking or any(item.placement and item.placement.counters for item in items):
        raise Unclear("ask how big it is")
    if story.actions and any(item.says(r"gets? [-+]") and not item.used for item in story.items if item not in items):
        raise Unclear("ask how big it is")
    if any(isinstance(each, Static) and each.defines for item in items for each in item.traits.abilities):
        raise Unclear("ask how big it is")
    party = parties.party(story, items)
    return Meaning(Grown(party), party, "get", "bigger", fleeting=True)


def _model(phrase: Phrase) -> Phrase | None:
    """The X of "a copy of X"."""
    details = as_thing(phrase).details if as_thing(phrase).noun == "copy" else ()
    return details[0].phrase if len(details) == 1 and isinstance(details[0], Prep) else None


def _claims(story: Story, party: Party, thing: Thing, living: Claim) -> list[Claim]:
    tests: list[Filter] = [*map(HasType, thing.kinds), *(HasKeyword(each.name) for each in thing.keywords)]
    tests += [
        all_of(*(Not(HasColor(c)) for c in COLORS)) if color == "C" else HasColor(color) for color in thing.colors
    ]
    claims: list[Claim] = []
    if thing.noun == "token":
        tests.append(IsA("token"))
    if thing.noun == "permanent":
        tests.append(InZone(Zone.BATTLEFIELD))
    if thing.noun == "card":
        tests.append(Not(IsA("token")))
    if thing.size:
        claims += [
            Amounts(Has(party, stat), value) for stat, value in zip(("power", "toughness"), thing.size, strict=True)
        ]
    for state in thing.states:
        if state in ("alive", "dead"):
            claims.append(living if state == "alive" else Denied(living))
        elif state == "summoning sick":
            _check_arrival(story, party)
            claims.append(SummoningSick(party))
        elif state in ("nonbasic", "nonland", "noncreature"):
            tests.append(Not(HasType(state[3:].capitalize())))
        elif state in _STATES:
            tests.append(_STATES[state])
        else:
            raise Unclear
    return [*claims, Is(party, all_of(*tests))] if tests else claims


@MEANINGS.of("have", "keep", "control")
def _has(story: Story, frame: Frame) -> Meaning:
    holder, what = frame.roles()
    what = keywords_together(what)
    if story.asking and story.actions and as_thing(what).keywords:
        frame.flag("again")  # It has it again if it has it.
    if isinstance(what, Quantity) and what.unit in ("life", "counter", "mana", "power", "toughness", "damage"):
        frame.prep("on", is_pronoun)
        frame.flag("in pool")
        kind = what.kind if what.unit == "counter" else ""
        found = referents.counter_holders(
            story, holder or Pronoun("it"), kind, Role(story.speaker, fits=roles.permanent, prominence=3)
        )
        party = parties.party_of(story, found)
        if what.unit == "life":
            assume_life(story, party)
        if what.unit == "mana" and (what.kind or not story.actions):
            raise Unclear
        noun = f"{what.kind} counter(s)".strip() if what.unit == "counter" else what.unit
        return _measured(
            Meaning(Every(()), party, "have", number_words(what, noun)), Has(party, what.unit, what.kind), what
        )
    if (
        referents.may_be_person(holder, story)
        and isinstance(what, Thing | Pronoun)
        and (isinstance(what, Pronoun) or what.headed)
    ):
        return _controls(story, frame, holder, what)
    frame.subject = holder
    if is_quantity(what, "boost"):
        frame.objects = [what]
        return MEANINGS["get"](story, frame)
    if not isinstance(what, AbilityOf | Thing):
        raise Unclear
    creatures = isinstance(holder, Pronoun) and any(item.is_a("Creature") for item in story.items)
    party = parties.party(story, subjects(story, frame, roles.creature if creatures else roles.permanent))
    if isinstance(what, AbilityOf):
        own = [item for item in story.items if item.label in party.labels]
        if what.source not in (None, Pronoun("it"), Pronoun("they"), Pronoun("he")) or len(own) != 1:
            raise Unclear
        if what.which:
            uses = [staging.Use("any", (each,)) for each in own[0].traits.abilities]
            if not (meant := tuple(use.abilities[0] for use in staging.narrowed(uses, what.which))):
                raise Unclear
            return Meaning(KeepsAbilities(party, meant), party, "have", "that ability")
        return Meaning(KeepsAbilities(party), party, "have", "its abilities")
    if what.headed:
        worn = referents.one(story, what, Role(fits=lambda item: item.is_a("Aura") or item.is_a("Equipment")))
        if not (worn.is_a("Aura") or worn.is_a("Equipment")) or not (worn.used or features.starting(worn).attached_to):
            raise Unclear
        return Meaning(Attached(parties.party(story, [worn]), party), party, "have", f"{worn.name} attached")
    if what.states == ("summoning sick",):
        _check_arrival(story, party)
        return Meaning(SummoningSick(party), party, "have", "summoning sickness")
    if not what.keywords or what.kinds or what.colors or what.states:
        raise Unclear
    claim = Every(tuple(HasAbility(party, keyword) for keyword in what.keywords))
    return Meaning(claim, party, "have", " and ".join(each.text.lower() or each.name for each in what.keywords))


def _check_arrival(story: Story, party: Party) -> None:
    """Whether it is summoning sick can't be told from the assumption that it has been there all along."""
    for item in (each for each in story.items if each.label in party.labels and each.placement):
        known = any(item in each for each in story.focus[:-1]) and (story.actions or story.stop)
        if not (known or item.used or (item.placement and item.placement.summoning_sick)):
            raise Unclear("the question doesn't say when it arrived")


def assume_life(story: Story, party: Party) -> None:
    for actor in story.actors:
        if actor.name in party.players and "life" not in actor.known:
            story.assume(f"{actor.possessive} life total began at {actor.seat.life}")


def _measured(meaning: Meaning, measure: Measure, phrase: Quantity | Thing) -> Meaning:
    if phrase.count is None or (phrase.article if isinstance(phrase, Quantity) else phrase.determiner == "a"):
        return replace(meaning, claim=measure, measure=measure)
    return replace(meaning, claim=Amounts(measure, phrase.count) if phrase.count else Denied(measure), measure=measure)


def _is_any(thing: Thing) -> bool:
    return thing.card is None and thing.determiner == "a"


def _controls(story: Story, frame: Frame, holder: Phrase | None, what: Thing | Pronoun) -> Meaning:
    who = parties.people(story, holder)
    place = frame.prep("in", is_place)
    zone = place.zone if isinstance(place, Place) else Zone.BATTLEFIELD
    where = "" if zone is Zone.BATTLEFIELD else f" in {zone}"
    if isinstance(what, Thing) and (is_description(what) or what.count or (story.asking and _is_any(what))):
        if (zone in (Zone.HAND, Zone.LIBRARY) or (what.noun == "card" and zone is Zone.BATTLEFIELD)) and (
            not all(Zone.HAND in actor.known for actor in story.actors if actor.name in who.players)
            or zone is not Zone.HAND
        ):
            raise Unclear("the question doesn't say how many cards there were to begin with")
        party = parties.describe(story, what)
        noun = party.name.removeprefix("the ").removesuffix("s" * what.plural)
        meaning = Meaning(Every(()), who, "have", number_words(what, f"{noun}(s)") + where)
        return _measured(meaning, CountIn(party, zone, who), what)
    items = referents.things(story, what, Role(fits=roles.permanent, prominence=3))
    party, each = parties.party(story, items), [CountIn(parties.party(story, [item]), zone, who) for item in items]
    if frame.verb == "keep" and not where and any(item.zone is Zone.LIBRARY for item in items):
        raise Unclear("ask where that card ends up")
    verb = "have" if where else "control"
    lasting = frame.verb == "keep" and story.asking and bool(story.actions)
    return Meaning(
        each[0] if len(each) == 1 else Every(tuple(each)),
        who,
        verb,
        party.name + where,
        others=(party,),
        lasting=lasting,
    )
