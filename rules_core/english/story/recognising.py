"""Which of the things already in the story a noun phrase picks out."""

from dataclasses import replace

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import Thing, word_of
from rules_core.english.story import (
    bridging,
    features,
    inventory,
    prelude,
    referents,
    scrutiny,
    statuses,
    stock,
    unnamed,
)
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role, creature, permanent
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.terms import Zone
from rules_core.model.type_words import SUBTYPES, plural

DEFINITE = ("the", "all", "each")
_BRINGS_IN = r"(card|it) [\w ]*to the battlefield|cascade|discover|without paying"
_MATCHED = ("enchanted", "equipped", "merged")  # `describes` and `_select` see to these.


def recognise(story: Story, thing: Thing, role: Role, holder: Actor | None, zone: Zone | None) -> list[Item]:
    """Empty if the phrase brings in something new. `holder` and `zone` are those that it states."""
    if thing.determiner not in DEFINITE and (role.new or thing.determiner == "another"):
        return []
    if (thing.owner is not None and holder is None) or thing.noun == "target" or bridging.is_targeted(story, thing):
        return []
    known = [
        item
        for item in story.items
        if describes(story, thing, item) and role.fits(item) and zone in (None, item.zone)
        if holder in (None, item.holder) or (thing.owner and holder is item.owner and not _has_own(story, item, holder))
    ]
    if thing.card is None and thing.determiner == "any" and story.doer is not None:
        known = [item for item in known if item is not story.doer]
    if thing.card is None and thing.determiner == "a" and role.guessed:  # Not what the same clause has just named.
        known = [item for item in known if not (item.named and item in story.focus[-1])]
    if thing.card is None and story.casual and not story.denies:
        known = _without_the_named(story, thing, known)
    anyones = story.asking and (thing.determiner in ("all", "each") or (story.casual and thing.determiner == "the"))
    if holder is None and role.holder is not None and not anyones:
        own = [item for item in known if item.holder is role.holder]
        known = own or (known if role.guessed or thing.determiner not in ("a", "any") else [])
    if thing.card is None and thing.determiner in ("a", "any", "") and not thing.owner:
        if thing.size or thing.keywords or thing.details or (thing.count or 0) > len(known):
            return []
        known = [item for item in known if all(_seems(item, state) for state in thing.states)]
        known = [item for item in known if not (item.used and role.zone is Zone.HAND)]
        if story.doer is None and not story.denies and all(map(_is_an_onlooker, known)):
            return []
        if known and thing.determiner == "a" and story.doer is None and not story.asking:
            ways = {f"it is {known[0].name}": known, "it is some other one": []}
            known = story.unknown(f"which {unnamed.words_for(thing)} is meant", ways)
    if known and _may_be_a_newer_token(story, thing, known):
        ways = {f"it is {known[0].name}": known, "it is one that has just been made": []}
        known = [] if "new" in thing.states else story.unknown("which token is meant", ways)
    if not known or ("other" in thing.states and thing.plural and len(known) == 1):
        return []
    known = [item for item in known if all(_seems(item, state) for state in thing.states)] or known
    found = _select(story, thing, known, role)
    for item in found:
        _confirm(story, item, thing)
    return found


def _may_be_a_newer_token(story: Story, thing: Thing, known: list[Item]) -> bool:
    """The tokens that it could be were only said to be there, and a card may since have made another."""
    if thing.noun != "token" or thing.determiner != "the" or not story.questioning or not story.actions:
        return False
    idle = all(item.stated and not item.role and inventory.is_unspoken_of(story, item) for item in known)
    return idle and any(unnamed.tokens_made_by(card, thing) for card in scrutiny.named_cards(story))


def _without_the_named(story: Story, thing: Thing, known: list[Item]) -> list[Item]:
    """ "My creature" and "my Knights" aren't the one card that was named for what it does about such things."""
    by_kind = thing.noun in (*thing.kinds, "permanent", "card") and set(thing.states) <= {"other"}
    if not by_kind or len(known) != 1 or not known[0].named or known[0].role or thing.determiner == "each":
        return known
    (item,) = known
    if thing.determiner == "the" and not thing.states and item.name.endswith(plural(thing.noun)):
        return known  # It is short for the name.
    if thing.plural or thing.states or (thing.determiner == "a" and story.questioning and item.used):
        return []
    aimed = any(item.label in (entry.targets or ()) for entry in story.script)
    return [] if thing.owner and not aimed and item.card and scrutiny.affects_others(item.card) else known


def _seems(item: Item, state: str) -> bool:
    """Whether the story so far has it in that state. True of a word that isn't a state."""
    start = item.placement
    if start is None:
        return True
    tapped = start.tapped or item.role == "attacker" or (item.used and start.zone is Zone.BATTLEFIELD)
    return {
        "tapped": tapped,
        "untapped": not start.tapped,
        "attacking": item.role == "attacker",
        "blocking": item.role == "blocker",
        "unblocked": item.role == "attacker",
        "returned": item.named,
        "face down": start.face_down or item.used,
        "transformed": bool(item.face),
        "exiled": item.zone is Zone.EXILE,
        "summoning sick": start.summoning_sick or item.used,
        "animated": item.used,
    }.get(state, state in (*features.SAID_ELSEWHERE, *_MATCHED) or features.is_not(item, state))


def _confirm(story: Story, item: Item, thing: Thing) -> None:
    """What a later mention adds is part of the starting position, if nothing can have changed it since."""
    if item.placement is None:
        return
    if thing.card is not None and not (item.used or item.stated or item.posed):
        _turn_to_the_spell(story, item, thing.card)
    states = [state for state in thing.states if not _seems(item, state) and state not in item.states]
    keywords = [keyword for keyword in thing.keywords if not item.traits.has(keyword.name)]
    resized = thing.size not in (None, (item.traits.power, item.traits.toughness), item.stated_size)
    if not item.traits.colors >= set(thing.colors) and not story.mentions(
        r"(becomes?|is|are) [\w ]*(color|white|blue|black|red|green)"
    ):
        raise Unclear(f"I can't tell what has changed {item.name}")
    if not story.actions or states == ["attacking"]:
        features.apply(story, item, Thing(states=tuple(states)))
        for keyword in keywords:
            features.give(story, item, Thing(keywords=(keyword,)))
        if resized:
            statuses.set_size(story, item, Thing(size=thing.size))
    elif states or keywords or resized:
        prelude.is_so_by_now(story, item, Thing(size=thing.size, keywords=tuple(keywords), states=tuple(states)))


def _turn_to_the_spell(story: Story, item: Item, card: int) -> None:
    """A card that came up by its creature's name, and is now called by its spell's, is that spell."""
    mention, start = story.mentioned[card], features.starting(item)
    if mention.card.name == start.card.name and start.card.faces[mention.face].types & {"Instant", "Sorcery"}:
        item.face, item.name, item.text = mention.face, story.face(card).name, story.face(card).oracle_text.lower()
        if item.zone is Zone.BATTLEFIELD:
            item.zone = start.zone = Zone.HAND


def _is_an_onlooker(item: Item) -> bool:
    """Whoever names a card for what it does about creatures, and then says "a creature", means another one."""
    return item.named and item.card is not None and scrutiny.looks_at_others(item.card)


def _has_own(story: Story, stolen: Item, holder: Actor | None) -> bool:
    return any(item.name == stolen.name and item.holder is holder for item in story.items)


def describes(story: Story, thing: Thing, item: Item) -> bool:
    placement, traits = item.placement, item.traits
    if thing.card is not None and any(describes(story, thing, part) for part in item.merged):
        return True
    if thing.card is not None:
        same = placement is not None and item.named and placement.card.name == story.mentioned[thing.card].card.name
        return same and (thing.noun != "token" or bool(placement and placement.token))
    if placement is None:
        return item.name == referents.name_for(story, thing)
    if thing.noun in stock.KINDS_OF_CARD:
        return item.name.endswith(thing.noun) or (item.named and all(map(item.is_a, thing.kinds)))
    nouns = {
        "token": placement.token,
        "copy": (placement.token and item.named) or item.copied is not None,
        "commander": placement.commander,
        "attacker": item.role == "attacker",
        "blocker": item.role == "blocker",
        "spell": item.used and (item.is_spell or item.zone is Zone.STACK or placement.zone is Zone.HAND),
        "permanent": permanent(item),
        "card": (item.zone is not Zone.BATTLEFIELD and not item.used) or (thing.determiner == "each" and item.named),
    }
    worn = [each for each in story.items if each.placement and each.placement.attached_to == item.label]
    states = {
        "attacking": item.role == "attacker",
        "blocking": item.role == "blocker",
        "face down": placement.face_down or (item.used and item.traits.has("morph")),
        "enchanted": any(each.is_a("Aura") for each in worn),
        "equipped": any(each.is_a("Equipment") for each in worn),
        "exiled": item.zone is Zone.EXILE,
        "merged": bool(item.merged) or any(e.using == "mutate" and e.targets == (item.label,) for e in story.script),
    }
    just_seen = item.named and any(each.get(item) for each in story.focus[-3:])
    buried = thing.determiner in DEFINITE and (item.zone in (Zone.GRAVEYARD, Zone.EXILE) or just_seen)
    if item.is_a("Kindred") and SUBTYPES["Creature"].intersection(thing.kinds) and not item.is_a("Creature"):
        return False  # To a player, "the Faerie" is a creature.
    not_yet_gone = story.response is not None and item.starts_in is Zone.BATTLEFIELD
    acted_on = any(each.get(item, 0) > 2 for each in story.focus[-3:]) and item.starts_in is Zone.BATTLEFIELD
    on_its_way = (
        just_seen and story.questioning and thing.determiner == "the" and (acted_on or story.mentions(_BRINGS_IN))
    )
    there = item.zone is Zone.BATTLEFIELD or item.used or not_yet_gone or on_its_way
    animated = thing.determiner == "the" and item.used and creature(item) and item.zone is Zone.BATTLEFIELD
    return (
        nouns.get(thing.noun, there or (buried and _is_sole(story, item, thing)))
        and all(states.get(state, True) for state in thing.states)
        and all(
            item.is_a(kind) or (kind == "Creature" and (placement.face_down or (animated and not _any_creature(story))))
            for kind in thing.kinds
        )
        and traits.colors >= set(thing.colors)
        and thing.size in (None, (traits.power, traits.toughness))
        and all(traits.has(keyword.name) for keyword in thing.keywords)
    )


def _any_creature(story: Story) -> bool:
    return any(item.is_a("Creature") for item in story.items)


def _is_sole(story: Story, item: Item, thing: Thing) -> bool:
    """Whether nothing of the phrase's kind is on the battlefield, so that "the creature" has to be this card."""
    rivals = (each for each in story.items if each.zone is Zone.BATTLEFIELD and each is not item)
    return "exiled" in thing.states or not any(all(map(each.is_a, thing.kinds)) for each in rivals)


def _select(story: Story, thing: Thing, known: list[Item], role: Role) -> list[Item]:
    """Those of the things that fit the phrase that it picks out."""
    if any(word_of(detail) != "having" for detail in thing.details) or (thing.details and thing.card is not None):
        features.apply(story, known[-1], replace(thing, states=()))
    if ordinal := next((state for state in thing.states if state in ORDINALS), None):
        return known[ORDINALS.index(ordinal) :][:1] or ([] if role.zone is Zone.HAND else known[-1:])
    if "original" in thing.states:
        return [item for item in known if not (item.copied or item.says("as a copy of"))][:1] or known[:1]
    if "new" in thing.states:
        return ([item for item in known if item.starts_in is not Zone.BATTLEFIELD] or known)[-1:]
    if "other" in thing.states:
        recent = next((each for each in reversed(story.focus) if set(each) & set(known)), {})
        known = [item for item in known if item not in recent or not recent[item]] or known
    if thing.count is not None and thing.count > len(known):
        raise Unclear
    if thing.count is not None or thing.plural or thing.determiner in ("all", "each"):
        plain = [item for item in known if not item.named]  # What has a name would be called by it.
        return (plain if thing.count and len(plain) >= thing.count else known)[: thing.count]
    if thing.determiner in ("a", "any") and not story.asking:
        known = [item for item in known if not item.used and not (item.placement and item.placement.tapped)] or known
    return [_one_of(story, thing, known)]


def _one_of(story: Story, thing: Thing, known: list[Item]) -> Item:
    what = f"which {referents.name_for(story, thing).removeprefix('the ')} is meant"
    distinct = {(item.name, item.holder.possessive): item for item in reversed(known)}
    if len(distinct) > 1:
        ways = {f"it is {whose + ' ' if item.named else ''}{name}": item for (name, whose), item in distinct.items()}
        return story.unknown(what, ways)
    if thing.determiner == "a":
        known[0].any_of = known if story.asking else []
        return known[0]
    likely = next((item for each in reversed(story.focus) for item in each if item in known and each[item]), known[0])
    arrived = likely.used and likely.starts_in is not Zone.BATTLEFIELD and len(known) > 1
    older = next((item for item in known if arrived and not item.used and item.zone is Zone.BATTLEFIELD), None)
    if older is None or not story.questioning:
        return likely
    return story.unknown(what, {"it is the later one": likely, "it is the earlier one": older}, when="negative")
