"""What a noun phrase refers to: something already in the story, or something new."""

import re
from dataclasses import replace

from rules_core.engine.trace import listed
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    AbilityOf,
    Group,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Some,
    Thing,
    members,
    word_of,
)
from rules_core.english.story import features, parties, unnamed
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, permanent
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.model import Placement

_MOST_RIVALS = 4
_MAKES_TOKENS = r"create|populate|amass|embalm|eternalize|investigate|token"


def is_person(phrase: Phrase | None, story: Story) -> bool:
    """Whether the phrase is best taken for players."""
    if isinstance(phrase, Pronoun):
        return phrase.word in ("he", "themselves") or (
            phrase.word == "they" and not (story.text.first_person and plural_in_focus(story))
        )
    return isinstance(phrase, Person) or (isinstance(phrase, Group) and isinstance(phrase.parts[0], Person))


def may_be_person(phrase: Phrase | None, story: Story) -> bool:
    return phrase == Pronoun("they") or is_person(phrase, story)


def plural_in_focus(story: Story) -> bool:
    recent = next((each for each in reversed(story.focus) if each), {})
    return sum(permanent(item) and prominence > 0 for item, prominence in recent.items()) > 1


def plural_name_in_focus(story: Story) -> bool:
    """Whether "they" could be a creature whose name is a plural."""
    recent = next((each for each in reversed(story.focus) if each), {})
    return any(
        item.named and item.name.endswith("s") and item.is_a("Creature") and rank for item, rank in recent.items()
    )


def players(story: Story, phrase: Phrase | None) -> list[Actor]:
    actors, third_person = story.actors, story.actors[0].name != "you"
    match phrase:
        case None | Pronoun("themselves"):
            return [story.speaker]
        case Pronoun("they" | "he"):
            return [story.speaker if third_person or story.speaker is not actors[0] else story.opponent(actors[0])]
        case Person("opponent"):
            return [story.opponent(story.speaker if third_person else actors[0])]
        case Person("both" | "nobody"):
            return list(actors)
        case Person("controller" | "owner", of) if of is not None:
            item = one(story, of, Role())
            owner = item.placement.owner if item.placement and phrase.word == "owner" else ""
            return [next((actor for actor in actors if actor.name == owner), item.holder)]
        case Person(word) if found := [actor for actor in actors if actor.word == word]:
            return found
        case Group(parts):
            return [actor for part in parts for actor in players(story, part)]
    raise Unclear


def player(story: Story, phrase: Phrase | None) -> Actor:
    found = players(story, phrase)
    if len(found) != 1:
        raise Unclear
    return found[0]


def one(story: Story, phrase: Phrase, role: Role) -> Item:
    found = things(story, phrase, role)
    if len(found) != 1:
        raise Unclear
    return found[0]


def things(story: Story, phrase: Phrase, role: Role) -> list[Item]:
    match phrase:
        case Group(parts):
            found: list[Item] = []
            for part in _sharing_place(parts):
                found += things(story, part, role.without(*found))
            return found
        case Some(count, among):
            among = (
                replace(among, determiner="all", count=None)
                if isinstance(among, Thing) and is_known(story, among)
                else among
            )
            found = things(story, among, replace(role, new=False, prominence=0))
            twins = [item for item in found if sum(other.name == item.name for other in found) > 1]
            if count is not None and len({item.name for item in twins or found}) > 1:
                raise Unclear("say which of them is meant")
            found = sorted(twins if twins and count else found, key=lambda item: item.used)[:count]
        case Quantity("", count) if count:
            return things(story, Some(count, Pronoun("they")), role)
        case Pronoun(word) if word.startswith("#"):
            found = [item for item in story.items if item.label == word]
        case Pronoun("it" | "itself" | "they" | "he"):
            found = _antecedent(story, phrase.word, role)
            role = replace(role, prominence=max(2, role.prominence))
        case Thing() if phrase.headed and phrase.determiner not in ("no", "how many", "most", "least"):
            found = _thing(story, phrase, role)
        case _:
            raise Unclear
    story.notice(found, role.prominence)
    return found


def is_known(story: Story, thing: Thing) -> bool:
    return any(_describes(story, thing, item) for item in story.items)


def _sharing_place(parts: tuple[Phrase, ...]) -> list[Phrase]:
    """In "A and B in my graveyard", both are there."""
    last = parts[-1]
    where = [d for d in last.details if _is_location(d)] if isinstance(last, Thing) else []
    return [
        replace(part, details=(*part.details, *where))
        if isinstance(part, Thing) and not any(map(_is_location, part.details))
        else part
        for part in parts
    ]


def _is_location(detail: object) -> bool:
    return isinstance(detail, Prep) and detail.word == "in"


def _antecedent(story: Story, word: str, role: Role) -> list[Item]:
    if word == "itself" and story.latest is not None:
        return [story.latest]
    unseen = [item for item in story.items if item.stated and not item.used and item.zone in (Zone.HAND, Zone.LIBRARY)]
    if role.zone is Zone.BATTLEFIELD and any(role.fits(item) and item.zone is Zone.BATTLEFIELD for item in story.items):
        role = role.without(*unseen)
    for mentioned in reversed(story.focus):
        fitting = {item: prominence for item, prominence in mentioned.items() if role.fits(item)}
        fitting = {
            item: rank for item, rank in fitting.items() if item.named or item.zone is Zone.BATTLEFIELD
        } or fitting
        best = [item for item, prominence in fitting.items() if prominence == max(fitting.values())]
        if word == "they":
            several = best if len(best) > 1 or (best and best[0].name.endswith("s")) else list(fitting)
            if len(several) > 1 or (several and several[0].name.endswith("s")) or (several and several[0].described):
                return several
        elif (
            len(best) > 1
            and len({item.name for item in best}) == 1
            and any(role.fits(i) and i.name != best[0].name for i in story.items)
        ):
            continue
        elif len(names := {item.name: item for item in best}) == 1:
            return [_unless_another(story, best[-1], role) if story.questioning else best[-1]]
        elif best:
            return [story.unknown(f"what “it” is among {listed(names)}", {f"“it” is {n}": i for n, i in names.items()})]
    raise Unclear(f"I can't tell what “{word}” refers to")


def _unless_another(story: Story, likely: Item, role: Role) -> Item:
    """A "no" about "it" stands only if it is also "no" for the other things that it might mean."""
    at = max(at for at, mentioned in enumerate(story.focus) if likely in mentioned)
    others = [item for each in story.focus[: at + 1] for item, rank in each.items() if rank and role.fits(item)][
        -_MOST_RIVALS:
    ]
    ways = {f"“it” is {item.name}": item for item in (likely, *others) if item is likely or item.name != likely.name}
    if len(ways) < 2:
        return likely
    return story.unknown(f"what “it” is among {listed(item.name for item in ways.values())}", ways, when="negative")


def _thing(story: Story, thing: Thing, role: Role) -> list[Item]:
    original, thing = thing, _spelt_out(story, thing)
    holder, zone, thing = _whereabouts(story, thing)
    made_by = None
    if thing.owner is not None and not may_be_person(thing.owner, story):
        made_by = one(story, thing.owner, Role(prominence=0))
    if again := [item for item in story.items if item.introduced_by is original and not role.new]:
        return again
    refers_back = thing.determiner in ("the", "all", "each") or (not role.new and thing.determiner != "another")
    known = [item for item in story.items if _describes(story, thing, item) and role.fits(item)]
    known = [item for item in known if holder in (None, item.holder) and zone in (None, item.zone)]
    if holder is None and role.holder is not None and not (story.asking and thing.determiner in ("all", "each")):
        own = [item for item in known if item.holder is role.holder]
        known = own or (known if role.guessed or thing.determiner not in ("a", "any") else [])
    if (
        thing.card is None
        and thing.determiner in ("a", "any", "")
        and not thing.owner
        and (thing.size or thing.keywords or thing.details)
    ):
        known = []
    if (
        refers_back
        and known
        and thing.card is None
        and thing.determiner == "a"
        and story.doer is None
        and not story.asking
    ):
        ways = {f"it is {known[0].name}": known, "it is some other one": []}
        known = story.unknown(f"which {unnamed.words_for(thing)} is meant", ways)
    if refers_back and known and made_by is None:
        return _select(story, thing, known)
    if _is_made_in_play(story, thing, role):
        item = story.add(name_for(story, thing), holder or role.holder or story.speaker, None)
        item.described = parties.describe(story, replace(thing, determiner="the"), holder, new_only=True)
        return [item]
    if made_by is not None or (thing.card is None and thing.determiner in ("the", "all", "each") and not thing.size):
        raise Unclear(f"I can't tell which {unnamed.words_for(thing)} is meant")
    found = _introduce(story, thing, holder or _guess_holder(story, thing, role), zone or role.zone)
    for item in found:
        item.introduced_by = original
    return found


def _spelt_out(story: Story, thing: Thing) -> Thing:
    """ "Mine" is my one of what was last mentioned, and "its back face" is another mention of the card."""
    if thing.noun == "same":
        last = next((item for each in reversed(story.focus) for item in reversed(each)), None)
        if last is None:
            raise Unclear
        cards = (at for at, mention in enumerate(story.mentioned) if last.card and mention.card.name == last.card.name)
        card = next(cards, None)
        twins = card is not None and (
            thing.determiner == "another" or sum(i.name == last.name for i in story.items) > 1
        )
        return (
            replace(thing, noun="", card=card)
            if twins
            else replace(thing, noun="Creature", kinds=("Creature",), determiner="the")
        )
    if "back face" in thing.states and thing.card is not None and len(story.mentioned[thing.card].card.faces) == 2:
        story.mentioned.append(replace(story.mentioned[thing.card], face=1))
        return replace(thing, card=len(story.mentioned) - 1, states=())
    return thing


def _whereabouts(story: Story, thing: Thing) -> tuple[Actor | None, Zone | None, Thing]:
    """Whose the phrase says it is and where, and the rest of the phrase."""
    holder = player(story, thing.owner) if thing.owner and may_be_person(thing.owner, story) else None
    zone, details = None, []
    for detail in thing.details:
        if isinstance(detail, Prep) and isinstance(detail.phrase, Place):
            zone = detail.phrase.zone
            holder = player(story, detail.phrase.owner) if detail.phrase.owner else holder
        elif isinstance(detail, Prep) and detail.word == "controlled":
            holder = player(story, detail.phrase)
        elif (
            isinstance(detail, Linked)
            and (c := detail.clauses[0]).verb in ("control", "have")
            and c.subject
            and not c.adjuncts
        ):
            holder = player(story, c.subject)
        else:
            details.append(detail)
    return holder, zone, replace(thing, details=tuple(details))


def _guess_holder(story: Story, thing: Thing, role: Role) -> Actor:
    likely = role.holder or story.speaker
    if not role.guessed and story.asking and thing.card is not None and role.zone is Zone.BATTLEFIELD:
        return _holder_worth_asking_about(story, thing.card, likely)
    if not role.guessed:
        return likely
    name = name_for(story, thing)
    ways = {f"{name} is {'yours' if a.name == 'you' else a.possessive}": a for a in (likely, story.opponent(likely))}
    return story.unknown(f"whose {name} is", ways)


def _holder_worth_asking_about(story: Story, card: int, likely: Actor) -> Actor:
    """A permanent that first comes up in the question itself is whoever's it takes for it to matter."""
    face = story.mentioned[card].card.faces[0]
    actor = next((each for each in story.actors if story.actions and each.name == story.actions[-1].player), None)
    if actor is None or "Instant" in face.type_line or "Sorcery" in face.type_line:
        return likely
    text = face.oracle_text.lower()
    if re.search(r"(an|each|your) opponents? (casts?|draws?|controls?|would|can't|plays?)", text):
        return story.opponent(actor)
    return (
        actor
        if re.search(r"\byou (cast|draw|control|would|gain)", text)
        else story.actors[0]
        if story.text.first_person
        else likely
    )


def name_for(story: Story, thing: Thing) -> str:
    if thing.card is None:
        return f"the {unnamed.words_for(thing)}"
    return story.face(thing.card).name


def _is_made_in_play(story: Story, thing: Thing, role: Role) -> bool:
    if role.new or not (story.actions or story.stop) or not story.mentions(_MAKES_TOKENS):
        return False
    if thing.noun in ("token", "copy"):
        return thing.determiner != "a"
    subtype = thing.card is None and thing.kinds and story.mentions(rf"{thing.kinds[-1].lower()}[\w ]* token")
    return bool(subtype) and thing.determiner in ("the", "all", "each")


def _describes(story: Story, thing: Thing, item: Item) -> bool:
    placement, traits = item.placement, item.traits
    if thing.card is not None:
        mention = story.mentioned[thing.card]
        same = placement is not None and item.named and placement.card.name == mention.card.name
        return same and (thing.noun != "token" or bool(placement and placement.token))
    if placement is None:
        return item.name == name_for(story, thing)
    nouns = {
        "token": placement.token,
        "copy": placement.token and item.named,
        "commander": placement.commander,
        "attacker": item.role == "attacker",
        "blocker": item.role == "blocker",
        "spell": item.used and (item.is_spell or item.zone is Zone.STACK or placement.zone is Zone.HAND),
        "permanent": permanent(item),
        "card": item.zone is not Zone.BATTLEFIELD and not item.used,
    }
    states = {
        "attacking": item.role == "attacker",
        "blocking": item.role == "blocker",
        "face down": placement.face_down,
        "enchanted": any(each.placement and each.placement.attached_to == item.label for each in story.items),
    }
    return (
        nouns.get(thing.noun, item.zone is Zone.BATTLEFIELD or item.used)
        and all(states.get(state, True) for state in thing.states)
        and all(item.is_a(kind) or (kind == "Creature" and placement.face_down) for kind in thing.kinds)
        and traits.colors >= set(thing.colors)
        and thing.size in (None, (traits.power, traits.toughness))
        and all(traits.has(keyword.name) for keyword in thing.keywords)
    )


def _select(story: Story, thing: Thing, known: list[Item]) -> list[Item]:
    """Those of the things that fit the phrase that it picks out."""
    if any(not isinstance(detail, Prep) or detail.word != "having" for detail in thing.details) or (
        thing.details and thing.card is not None
    ):
        features.apply(story, known[-1], replace(thing, states=()))
    if ordinal := next((state for state in thing.states if state in ORDINALS), None):
        return known[ORDINALS.index(ordinal) :][:1] or known[-1:]
    if "original" in thing.states:
        return known[:1]
    if "new" in thing.states:
        return known[-1:]
    if "other" in thing.states:
        recent = next((each for each in reversed(story.focus) if set(each) & set(known)), {})
        known = [item for item in known if item not in recent or not recent[item]] or known
    if thing.count is not None and thing.count > len(known):
        raise Unclear
    if thing.count is not None or thing.plural or thing.determiner in ("all", "each"):
        return known[: thing.count]
    if thing.determiner in ("a", "any"):
        known = [item for item in known if not item.used and not (item.placement and item.placement.tapped)] or known
    distinct = {(item.name, item.holder.possessive): item for item in reversed(known)}
    if len(distinct) == 1:
        recent_first = (item for each in reversed(story.focus) for item in each if item in known and each[item])
        return [next(recent_first, known[0]) if thing.determiner != "a" else known[0]]
    ways = {f"it is {whose + ' ' if item.named else ''}{name}": item for (name, whose), item in distinct.items()}
    return [story.unknown(f"which {name_for(story, thing).removeprefix('the ')} is meant", ways)]


def _introduce(story: Story, thing: Thing, holder: Actor, zone: Zone) -> list[Item]:
    count = thing.count
    if (
        count is None
        and thing.plural
        and not (story.questioning and thing.card is None and not thing.owner)
        and thing.determiner != "another"
    ):
        name = name_for(story, thing).removeprefix("the ")
        count = story.unknown(f"how many of {name} there are", {f"there are {n}": n for n in (2, 5)})
    copied = next((d.phrase for d in thing.details if isinstance(d, Prep) and d.word == "copy"), None)
    if isinstance(copied, Thing) and copied.card is not None and thing.noun in ("token", "copy"):
        thing = replace(thing, card=copied.card, details=tuple(d for d in thing.details if word_of(d) != "copy"))
    if thing.card is None:
        rest, abilities = unnamed.absorb_features(thing, story)
        card, token = unnamed.invent(rest, abilities, holder, story)
        name, face, text = (
            card.name,
            0,
            unnamed.text_of(card.default.abilities),
        )
    else:
        mention = story.mentioned[thing.card]
        if thing.size or thing.colors:
            raise Unclear(f"I can't tell what has changed {name_for(story, thing)}")
        rest, card, token, face = thing, compile_card(mention.card), thing.noun == "token", mention.face
        name, text = name_for(story, thing), mention.card.faces[face].oracle_text
    found = []
    for _ in range(1 if count is None else count):
        item = story.add(name, holder, Placement(card, zone, token=token))
        item.text, item.face, item.named = text.lower(), face, thing.card is not None
        features.settle(story, item, rest)
        for keyword in rest.keywords:
            features.give(story, item, Thing(keywords=(keyword,)))
        found.append(item)
    return found


def entities(story: Story, phrase: Phrase, role: Role) -> list[Actor | Item]:
    """Players and objects alike."""
    found: list[Actor | Item] = []
    for part in members(phrase):
        if isinstance(part, AbilityOf):
            raise Unclear
        found += players(story, part) if is_person(part, story) else things(story, part, role)
    return found


def counter_holders(story: Story, phrase: Phrase, kind: str, role: Role) -> list[Actor | Item]:
    """With counters that players don't get, "he" and "they" are permanents."""
    if isinstance(phrase, Pronoun) and kind and kind not in ("poison", "energy", "experience", "rad"):
        return [*things(story, phrase, role)]
    return entities(story, phrase, role)


def names(story: Story, phrase: Phrase, item: Item) -> bool:
    return isinstance(phrase, Thing) and _describes(story, phrase, item)


def stand_in(
    story: Story, kind: str, holder: Actor, size: tuple[int, int] | None = None, zone: Zone = Zone.BATTLEFIELD
) -> Item:
    """Something of that type, which the question implies without mentioning it."""
    item = one(
        story,
        Thing(noun=kind, kinds=(kind,), size=size, determiner="a"),
        Role(holder, zone=zone, new=True, prominence=0),
    )
    item.stand_in = True
    return item
