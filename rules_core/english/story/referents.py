"""What a noun phrase refers to: something already in the story, or something new."""

from dataclasses import replace
from itertools import takewhile

from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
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
    Some,
    Thing,
    as_thing,
    word_of,
)
from rules_core.english.story import (
    bridging,
    introducing,
    inventory,
    lists,
    newcomers,
    pronouns,
    props,
    recognising,
    seating,
    unnamed,
)
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, anything, creature, permanent
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.cards import PrintedFace
from rules_core.model.node import Filter
from rules_core.model.terms import Zone


def is_person(phrase: Phrase | None, story: Story) -> bool:
    """Whether the phrase is best taken for players."""
    if isinstance(phrase, Pronoun):
        if phrase.word == "he" and _only_a_card_could_be_meant(story):
            return False
        if phrase.word == "they" and _fights_alone(story, phrase) and plural_name_in_focus(story):
            return False
        if phrase.word == "they" and (pronouns.means_new_tokens(story) or pronouns.means_several(story)):
            return False
        return phrase.word in ("he", "themselves") or (
            phrase.word == "they" and not (story.text.first_person and plural_in_focus(story))
        )
    return isinstance(phrase, Person) or (isinstance(phrase, Group) and isinstance(phrase.parts[0], Person))


def _only_a_card_could_be_meant(story: Story) -> bool:
    """By "he" or "she", where it attacks or blocks with nothing, or a legend and no other player is in the question."""
    if _fights_alone(story, Pronoun("he")):
        return True
    if _speaks_of_others(story):
        return False
    own = (each for each in story.phrases if isinstance(each, Clause) and each.subject == Pronoun("he"))
    if any(each.verb in ("enter", "resolve", "transform") for each in own):
        return True
    return any(pronouns.is_a_legend(story.face(at)) for at in range(len(story.mentioned)))


def _fights_alone(story: Story, subject: Pronoun) -> bool:
    """The subject attacks or blocks, and not with anything, and only the asker has creatures."""
    fights = (each for each in story.phrases if isinstance(each, Clause) and _is_a_fight(each))
    own = (each for each in fights if each.subject == subject and (each.asked or not _speaks_of_others(story)))
    alone = any(all(word_of(adjunct) != "with" for adjunct in each.adjuncts) for each in own)
    sides = {item.holder for item in story.items if item.is_a("Creature")}
    return alone and story.text.first_person and sides == {story.actors[0]}


def _is_a_fight(clause: Clause) -> bool:
    states = (state for each in clause.objects for state in as_thing(each).states) if clause.verb == "be" else ()
    return clause.verb in ("attack", "block") or not {"attacking", "blocking"}.isdisjoint(states)


def _speaks_of_others(story: Story) -> bool:
    return bool(story.text.players) or any(isinstance(each, Person) and each.word != "you" for each in story.phrases)


def may_be_person(phrase: Phrase | None, story: Story) -> bool:
    return phrase == Pronoun("they") or is_person(phrase, story)


def plural_in_focus(story: Story) -> bool:
    recent = next((each for each in reversed(story.focus) if each), {})
    loose = (item for item in recent if not (item.is_a("Aura") or item.is_a("Equipment")))
    return sum(permanent(item) and recent[item] > 0 for item in loose) > 1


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
        case Pronoun("they") if pronouns.means_new_tokens(story) or pronouns.means_several(story):
            raise Unclear
        case Pronoun("they" | "he"):
            return [story.speaker if third_person or story.speaker is not actors[0] else story.opponent(actors[0])]
        case Person("opponent"):
            return [story.opponent(story.speaker if third_person else actors[0])]
        case Person("third"):
            return [seating.third_player(story)]
        case Person("opponents"):
            seating.check_number_of_opponents(story)
            return [actor for actor in actors if actor is not (story.speaker if third_person else actors[0])]
        case Person("a player"):
            named = [actor for actor in actors if not actor.bystander]
            return [story.unknown("which player that is", {f"it is {each.name}": each for each in reversed(named)})]
        case Person("defending"):
            attacker = next((item.holder for item in story.items if item.role == "attacker"), None)
            if story.victim or attacker:
                return [story.victim or story.opponent(attacker or story.speaker)]
        case Person("both" | "nobody"):
            return list(actors)
        case Person("controller" | "owner", of) if of is not None:
            someone_else = story.text.first_person and len(actors) == 2  # The asker would have said "I".
            item = one(story, of, Role(actors[1], guessed=True, probable=True) if someone_else else Role())
            owner = item.placement.owner if item.placement and phrase.word == "owner" else ""
            return [next((actor for actor in actors if actor.name == owner), item.holder)]
        case Person(word) if found := [actor for actor in actors if actor.word == word]:
            return found
        case Thing(card=int(card)) if _acts(story.face(card)) or is_known(story, phrase):
            return [
                one(story, phrase, Role(story.speaker, prominence=3)).holder
            ]  # A permanent acts for its controller.
        case Group(parts):
            return [actor for part in parts for actor in players(story, part)]
    raise Unclear


def _acts(face: PrintedFace) -> bool:
    return face.power is not None or "Planeswalker" in face.type_line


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
        case Group():
            found: list[Item] = []
            phrase = lists.sharing_features(story, lists.without_heading(story, phrase))
            for part in lists.sharing_place(lists.sharing_owner(story, phrase)):
                if found and part == Pronoun("nothing") and role.fits is not anything:
                    continue  # Nothing else does it unless the question says so.
                if found and as_thing(part).determiner == "no" and "other" in as_thing(part).states:
                    story.denies = True
                    inventory.note(story, found[0].holder, found[0].zone, as_thing(part), [])
                else:
                    found += things(story, part, role.without(*found))
            if role.fits in (permanent, creature) and not all(map(permanent, found)):
                raise Unclear
            return found
        case Some(count, among):
            found = _some(story, count, among, role)
        case Quantity("", count) if count:
            return things(story, Some(count, Pronoun("they")), role)
        case Pronoun(word) if word.startswith("#"):
            found = [item for item in story.items if item.label == word]
        case Pronoun("it" | "itself" | "they" | "he"):
            found = pronouns.antecedent(story, phrase.word, role)
            role = replace(role, prominence=max(2, role.prominence))
        case Thing() if phrase.headed and phrase.determiner not in ("no", "how many", "most", "least"):
            found = _thing(story, phrase, role)
        case _:
            raise Unclear
    for item in found:
        _moor(story, item, role)
        item.states |= {"animated"} if role.animates else set()
    story.notice(found, role.prominence)
    return found


def _some(story: Story, count: int | None, among: Phrase, role: Role) -> list[Item]:
    if isinstance(among, Thing) and among.card is None and not (among.plural or among.noun == "same"):
        raise Unclear
    if isinstance(among, Thing) and sum(names(story, among, item) for item in story.items) > (among.card is None):
        among = replace(among, determiner="all", count=None)
    elif isinstance(among, Thing) and count and among.count is None and among.card is not None:
        among = replace(among, count=count)
    elif isinstance(among, Thing) and count and among.count is None:
        ways = {f"there are {n}": n for n in (max(2, count), count + 2)}
        swept = count > 1 and story.mentions(r"destroy (all|each)|damage to each creature")  # Any others would go too.
        when = "needed" if swept else "always"
        among = replace(among, count=story.unknown(f"how many {unnamed.words_for(among)}s there are", ways, when=when))
    noticed = dict(story.focus[-1])
    found = things(story, among, replace(role, new=False, prominence=0))
    story.focus[-1] = dict.fromkeys(found, 0) | noticed  # Only those picked out are in focus.
    if count is None or count == len(found):
        return found
    twins = [item for item in found if sum(other.name == item.name for other in found) > 1]
    distinct = {item.name: item for item in twins or found}
    if len(distinct) == 1:
        return sorted(twins or found, key=lambda item: item.used)[:count]
    if count > 1:
        raise Unclear("say which of them is meant")
    return [story.unknown("which of them is meant", {f"it is {name}": item for name, item in distinct.items()})]


def _moor(story: Story, item: Item, role: Role) -> None:
    """What "I have" is in hand if I go on to cast it, and my commander is on the battlefield if it attacks.

    What was only brought in for a pronoun's sake is wherever the pronoun's clause needs it.
    """
    if not item.adrift or item.placement is None:
        return
    if item.zone is Zone.COMMAND and role.zone is Zone.BATTLEFIELD and role.fits is anything:
        return
    item.adrift = False
    if item.zone is Zone.COMMAND:
        moves = role.zone is Zone.BATTLEFIELD
    elif item.stated:
        moves = role.zone is Zone.HAND and not story.actions and item.named
    else:
        moves = (role.zone is Zone.HAND or role.placed) and not item.placement.token
        if moves and role.holder is not None and not as_thing(item.introduced_by).owner:
            props.hand_over(item, role.holder)
    if moves:
        item.zone = item.placement.zone = role.zone


def is_known(story: Story, thing: Thing) -> bool:
    return any(recognising.describes(story, thing, item) for item in story.items)


def _thing(story: Story, original: Thing, role: Role) -> list[Item]:
    if again := [item for item in story.items if item.introduced_by is original and not role.new]:
        return again
    holder, zone, thing = _whereabouts(story, _spelt_out(story, original))
    known = recognising.recognise(story, thing, role, holder, zone)
    definite = thing.determiner == "the" or (holder is not None and not thing.determiner and bool(known))
    if definite and zone is None and not thing.plural and newcomers.may_be_meant(story, thing):
        ways = {"it is the new one": True} | {f"it is {item.name}": False for item in known[:1] if item.placement}
        if "new" in thing.states or (len(ways) > 1 and story.unknown(f"which {thing.noun.lower()} is meant", ways)):
            return [newcomers.introduce(story, thing)]
        if not known and not story.mentions("token"):
            return [newcomers.introduce(story, thing)]
    if not known and story.asking and _is_already_there(story, thing) and not role.new and zone is None:
        known = recognising.recognise(story, thing, replace(role, fits=anything), holder, zone)
    if known:
        if "other" in thing.states:  # Looked at again, it mustn't become the other of itself.
            known = story.others.setdefault((original, len(story.focus)), known)
        return known
    found = bridging.implied(story, thing, role) or introducing.introduce(story, thing, role, holder, zone)
    for item in found:
        item.introduced_by = original
    return found


def _is_already_there(story: Story, thing: Thing) -> bool:
    """A spell that has been cast, and is asked about by name, isn't a second card of that name."""
    again = thing.card is not None and thing.determiner in ("", "the") and not thing.states
    return again and any(item.used and item.is_spell and names(story, thing, item) for item in story.items)


def _spelt_out(story: Story, thing: Thing) -> Thing:
    """ "Mine" is my one of what was last mentioned, and "its back face" is another mention of the card."""
    if thing.noun == "same" and "original" in thing.states and (copied := _model_of_the_copy(story)) is not None:
        return replace(thing, noun="", card=copied)
    if thing.noun == "same" and (model := _done_before(story, thing)):
        return replace(thing, noun=model.noun, kinds=model.kinds, card=model.card)
    if thing.noun == "same":
        last = next((item for each in reversed(story.focus) for item in reversed(each)), None)
        if last is None and len({mention.card.name for mention in story.mentioned}) == 1:
            return replace(thing, noun="", card=0)
        if last is None:
            raise Unclear
        cards = (at for at, mention in enumerate(story.mentioned) if last.card and mention.card.name == last.card.name)
        card = next(cards, None)
        twins = card is not None and (
            thing.determiner == "another"
            or thing.count is not None
            or sum(i.name == last.name for i in story.items) > 1
        )
        return (
            replace(thing, noun="", card=card)
            if twins
            else replace(thing, noun="Creature", kinds=("Creature",), determiner="the")
        )
    if "last" in thing.states and thing.owner is not None and thing.card is None and not thing.plural:
        if thing.noun == "spell" or is_known(story, replace(thing, states=())):
            raise Unclear
        return replace(thing, states=tuple("only" if each == "last" else each for each in thing.states))
    if "back face" in thing.states and thing.card is not None and len(story.mentioned[thing.card].card.faces) == 2:
        story.mentioned.append(replace(story.mentioned[thing.card], face=1))
        return replace(thing, card=len(story.mentioned) - 1, states=())
    return thing


def _model_of_the_copy(story: Story) -> int | None:
    """The one card that the question says is copied."""
    copying = [each.objects for each in story.phrases if isinstance(each, Clause) and each.verb == "copy"]
    copying += [(each.phrase,) for each in story.phrases if isinstance(each, Prep) and each.word == "copy"]
    aimed = {
        label for entry in story.actions for label in (*(entry.targets or ()), *entry.decisions.get("targets", ()))
    }
    copying += [(as_thing(item.introduced_by),) for item in story.items if item.label in aimed and not copying]
    cards = {
        story.face(card).name: card for each in copying for part in each if (card := as_thing(part).card) is not None
    }
    return max(cards.values()) if len(cards) == 1 else None


def _done_before(story: Story, one: Thing) -> Thing | None:
    """In "I have played a land… can I play another one?", it is what the same verb was done to."""
    if one.determiner not in ("a", "another"):
        return None
    clauses = [each for each in story.phrases if isinstance(each, Clause)]
    verbs = {each.verb for each in clauses if one in each.objects}
    if not story.questioning:  # What is told later can't be the model.
        clauses = list(takewhile(lambda each: one not in each.objects, clauses))
    objects = (as_thing(part) for each in clauses if each.verb in verbs for part in each.objects)
    models = {replace(each, owner=None) for each in objects if each.headed and each.noun != "same"}
    if len(models) > 1 and any(each.card is None for each in models):
        raise Unclear("I can't tell what that would be another of")
    return models.pop() if len(models) == 1 and not any(each.size or each.details for each in models) else None


def _whereabouts(story: Story, thing: Thing) -> tuple[Actor | None, Zone | None, Thing]:
    """Whose the phrase says it is and where, and the rest of the phrase."""
    holder = player(story, thing.owner) if thing.owner and may_be_person(thing.owner, story) else None
    zone: Zone | None = None
    details: list[Adjunct] = []
    for detail in thing.details:
        match detail:
            case Prep(_, Place() as place):
                zone = place.zone
                holder = player(story, place.owner) if place.owner else holder
            case Linked("that", (Clause("be", _, None, (), (Prep("in", Place() as place),), False),)):
                zone = place.zone
                holder = player(story, place.owner) if place.owner else holder
            case Prep("controlled", who):
                holder = player(story, who)
            case Linked(_, (Clause("control" | "have", _, who, (), since, negated),)) if who and _is_all_along(since):
                holder = story.opponent(player(story, who)) if negated else player(story, who)
            case Linked(_, (Clause("cast" | "play", _, Person() | Pronoun("he" | "they") as who, ()),)):
                holder = holder or player(story, who)
                details.append(detail)
            case _:
                details.append(detail)
    return holder, zone, replace(thing, details=tuple(details))


def _is_all_along(times: tuple[Adjunct, ...]) -> bool:
    """They say only that it has been there since before this turn, as is assumed anyway."""
    return all(each in (Flag("for good"), Flag("last turn"), Flag("already")) for each in times)


def place_just_mentioned(story: Story) -> Place | None:
    """What "from there" means: where the latest card that is off the battlefield is."""
    mentioned = (item for each in reversed(story.focus) for item in reversed(each))
    item = next((each for each in mentioned if each.zone is not Zone.BATTLEFIELD), None)
    return Place(item.zone, Person(item.owner.word)) if item else None


def name_for(story: Story, thing: Thing) -> str:
    if thing.card is None:
        return f"the {unnamed.words_for(thing)}"
    return story.face(thing.card).name


def entities(story: Story, phrase: Phrase, role: Role) -> list[Actor | Item]:
    """Players and objects alike."""
    found: list[Actor | Item] = []
    for part in lists.sharing_owner(story, phrase):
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
    return isinstance(phrase, Thing) and recognising.describes(story, phrase, item)


def stand_in(
    story: Story,
    kind: str,
    holder: Actor,
    size: tuple[int, int] | None = None,
    zone: Zone = Zone.BATTLEFIELD,
    wanted: Filter | None = None,
) -> Item:
    """Something of that type that passes `wanted`, which the question implies without mentioning it."""
    item = one(
        story,
        Thing(noun=kind, kinds=(kind,), size=size, determiner="a"),
        Role(holder, zone=zone, new=True, prominence=0, wanted=wanted),
    )
    item.stand_in = True
    return item
