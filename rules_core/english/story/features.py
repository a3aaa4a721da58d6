"""What a noun phrase says of an object's starting state: tapped, with counters, enchanted, and so on."""

import re
from dataclasses import replace

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Clause,
    Flag,
    Group,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Quote,
    Thing,
    as_thing,
    members,
)
from rules_core.english.story import (
    consequences,
    likeness,
    parties,
    prelude,
    recalling,
    referents,
    roles,
    statuses,
    unnamed,
)
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.model.amounts import Stat
from rules_core.model.filters import IsA, Measures
from rules_core.model.mana import ManaCost
from rules_core.model.selectors import CANDIDATE
from rules_core.model.terms import COLOR_NAMES, Zone
from rules_core.oracle.compiler import compile_card, compile_line
from rules_core.scenario.model import Placement
from rules_core.scenario.questions.standing import Is

# The words that say how a spell was cast, and the cost that each stands for.
CAST_AS = {"kicked": "kicker", "overloaded": "overload", "bestowed": "bestow", "prototyped": "prototype"}
SAID_ELSEWHERE = (
    "other",
    "only",
    "untapped",
    "face up",
    "vanilla",
    "bestowed",
    "unpaired",
    "new",
    "extra",
    "kicked",
    "overloaded",
    "back face",
    "original",
    *ORDINALS,
)


def settle(story: Story, item: Item, thing: Thing) -> None:
    """Put a new item where it can be, as the phrase describes it."""
    placement = starting(item)
    placement.commander = thing.noun == "commander"
    placement.face_down = not {"face down", "manifested"}.isdisjoint(thing.states) and item.zone is Zone.BATTLEFIELD
    if item.zone is Zone.BATTLEFIELD and not roles.permanent(item):
        item.zone = placement.zone = Zone.HAND
    if item.zone is Zone.BATTLEFIELD:
        placement.face = item.face
    apply(story, item, thing)
    if thing.noun == "attacker" and item.zone is Zone.BATTLEFIELD:
        set_state(story, item, "attacking")
    blocks = (each for each in story.phrases if isinstance(each, Clause) and each.verb == "block")
    if thing.noun == "blocker" and thing.owner and item.zone is Zone.BATTLEFIELD and not any(blocks):
        set_state(story, item, "blocking")


def starting(item: Item) -> Placement:
    """The item's starting state, which can be described only until something has happened to it."""
    if item.placement is None or (item.used and item.placement.zone is not Zone.BATTLEFIELD):
        raise Unclear(f"I can't tell how {item.name} came to be that way")
    return item.placement


def apply(story: Story, item: Item, thing: Thing) -> None:
    for state in thing.states:
        set_state(story, item, state)
    for detail in thing.details:
        _detail(story, item, detail)


def set_state(story: Story, item: Item, state: str) -> None:
    if state in CAST_AS and item.named:
        if not item.says(CAST_AS[state]):
            raise Unclear(f"I can't tell what is {state}")
        item.states.add(state)
    if state == "kicked" and item.zone is Zone.BATTLEFIELD and not item.used:
        starting(item).paid = "kicker"
    if state == "new" and item.starts_in is Zone.BATTLEFIELD and item.placement and not item.placement.summoning_sick:
        ways = {f"{item.name} arrived this turn": True, f"{item.name} was there before": False}
        item.placement.summoning_sick = story.unknown(f"when {item.name} arrived", ways)
    if state == "untapped" and not story.actions:
        item.states.add(state)
    if state in SAID_ELSEWHERE or (state == "face down" and item.zone is Zone.HAND):
        return
    if state in statuses.STATUSES:
        starting(item)
        item.states.add(state)
        statuses.STATUSES[state](story, item)
        item.posed |= item.starts_in is Zone.BATTLEFIELD and state not in ("face down", "transformed", "prototyped")
    elif not is_not(item, state):
        raise Unclear(f"I can't tell what makes {item.name} {state}")


def is_not(item: Item, state: str) -> bool:
    """Whether the word is one such as "nonblack", and true of it."""
    test = unnamed.denied_by(state)
    if test == IsA("token"):
        return not (item.placement and item.placement.token)
    return test is not None and not likeness.passes(item.traits, test)


def _detail(story: Story, item: Item, detail: Adjunct) -> None:
    match detail:
        case Prep("having" | "with" | "at", Quantity() | Group() as phrase) | Prep("having", phrase):
            for feature in members(phrase):
                give(story, item, feature)
        case Prep("wearing" | "with", phrase):
            for part in members(phrase):
                for worn in referents.things(story, part, _worn_by(story, item, as_thing(part))):
                    attach(worn, item.label)
        case Prep("naming" | "attached to", Thing(headed=False, colors=(_,)) as color):
            _name(story, item, color)
        case Prep("attached to", phrase):
            role = Role(item.holder, fits=lambda other: other is not item and roles.permanent(other))
            (host,) = referents.entities(story, phrase, role)[:1]
            attach(item, host.label if isinstance(host, Item) else host.name)
        case Prep("naming", phrase):
            _name(story, item, phrase)
        case Prep("owned", phrase):
            starting(item).owner = referents.player(story, phrase).name
        case Prep("copy", phrase):
            make_copy(story, item, phrase)
        case Linked("that", (clause,)):
            recalling.recall(story, item, clause)
        case Linked("by", (clause,)) if clause.verb in ("exile", "copy", "name"):
            recalling.recall(story, item, clause)
        case Prep("merged over" | "merged under" | "merged with" as words, phrase):
            statuses.merge(story, item, phrase, words.split()[1])
        case Prep("arrived before" | "arrived after" as words, phrase):
            statuses.set_order(story, item, phrase, before=words.endswith("before"))
        case Flag("no copy"):
            starting(item).decisions.setdefault("yes_no", []).append(False)
        case Prep("paired", phrase):
            statuses.pair(story, item, phrase)
        case Prep("level", Quantity(count=int(level))):
            statuses.set_level(story, item, level)
        case Prep("lacking", Thing(keywords=(keyword,))) if not item.traits.has(keyword.name):
            pass
        case Flag("own"):
            pass
        case _:
            raise Unclear


def _worn_by(story: Story, host: Item, worn: Thing) -> Role:
    """A player who says only what is on a creature may mean the other player's Aura. A harmful one probably is."""
    face = story.face(worn.card) if worn.card is not None else None
    text = re.sub(r'"[^"]*"|\(.*?\)', "", face.oracle_text.lower()) if face and "Aura" in face.type_line else ""
    if not story.text.first_person or not text or "you control\n" in text:
        return Role(host.holder, new=True, prominence=0)
    steals, hostile = "you control enchanted" in text, bool(re.search(r"can't|gets -|doesn't untap|loses", text))
    matters = hostile or bool(re.search(r"\byour?\b|: ", text))
    return Role(
        story.opponent(host.holder) if hostile else host.holder, matters, probable=not steals, new=True, prominence=0
    )


def _name(story: Story, item: Item, choice: Phrase) -> None:
    decisions = starting(item).decisions
    if isinstance(choice, Quantity) and not choice.unit and item.says(r"enters with x \w+ counters"):
        give(story, item, replace(choice, unit="counter"))
        return
    if isinstance(choice, Quantity) and not choice.unit:
        decisions.setdefault("numbers", []).append(choice.count)
        return
    if isinstance(choice, Pronoun):
        named = referents.one(story, choice, Role(fits=lambda each: each.named and each is not item, prominence=0))
        decisions.setdefault("picks", []).append(named.name)
        return
    decisions.setdefault("picks", []).append(choice_named(story, choice))
    if as_thing(choice).card is not None:
        prelude.prop(story, choice, item.holder, Zone.EXILE)  # Only the names of cards in the game are offered.


def give(story: Story, item: Item, feature: Phrase) -> None:
    item.posed |= item.named and item.starts_in is Zone.BATTLEFIELD
    match feature:
        case Quantity(more=True):
            raise Unclear
        case Quantity("counter", int(), "") if item.says("choose a number"):
            _name(story, item, replace(feature, unit=""))
        case Quantity("counter", count, kind):
            starting(item).counters[kind or _own_counter(item)] = _how_many(story, item, count)
        case Quantity("", count) if item.is_a("Planeswalker"):
            starting(item).counters["loyalty"] = _how_many(story, item, count)
        case Quantity("mana value", count) if count == (item.traits.mana_cost or ManaCost()).value():
            pass
        case Quantity("power" | "toughness" as stat, int(count)) if item.named and count == getattr(item.traits, stat):
            prelude.check(
                story,
                Is(parties.party(story, [item]), Measures(Stat(stat, CANDIDATE), "==", count)),
                f"{item.name} has {stat} {count}",
            )
        case Quantity("power" | "toughness" as stat, int(count)) if not item.named and item.is_a("Creature"):
            setattr(item.traits, stat, count)
        case Thing(keywords=(keyword,)) if not feature.headed and not item.named and not item.traits.has(keyword.name):
            item.traits.abilities += (keyword,)
            item.text += f"\n{keyword.name}"
            story.assumptions = [each for each in story.assumptions if each != f"{item.name} has no abilities"]
        case Quantity("damage", None, "lethal") if item.traits.toughness and not story.mentions(r"gets? \+"):
            starting(item).damage = item.traits.toughness
        case Quantity("damage", count) if count is not None:
            starting(item).damage = count
        case Thing(states=("summoning sick",)) if item.used and item.starts_in is Zone.HAND:
            pass  # Play sees to that.
        case Thing(keywords=(keyword,)) if not feature.headed and item.used and not item.traits.has(keyword.name):
            prelude.is_so_by_now(story, item, feature)
        case Thing(states=("summoning sick" | "shielded" as state,)):
            set_state(story, item, state)
        case Thing(keywords=(keyword,)) if not feature.headed:
            if not item.traits.has(keyword.name) or (keyword.parts and keyword not in item.traits.abilities):
                consequences.has_keyword(story, item, keyword)
        case AbilityOf(None, (keyword,)) if item.traits.has(keyword):
            pass
        case Quote(index):
            abilities = compile_line(story.text.quotes[index])
            if not all(each in item.traits.abilities for each in abilities):
                prelude.granted(story, item, abilities)
        case _:
            raise Unclear(f"I can't tell what gives {item.name} that")


def _how_many(story: Story, item: Item, count: int | None) -> int:
    if count is not None:
        return count
    return story.unknown(f"the counters on {item.name}", {f"{item.name} has {n} of those counters": n for n in (2, 7)})


def _own_counter(item: Item) -> str:
    """The one kind of counter that its text speaks of."""
    words = set(re.findall(r"(\S+) counters?\b(?! (?:that|target|it)\b)", item.text))
    kinds = words - {"a", "no", "those", "that", "more", "the"} | ({"loyalty"} if item.is_a("Planeswalker") else set())
    if len(kinds) != 1:
        raise Unclear(f"I can't tell what kind of counter is on {item.name}")
    return str(kinds.pop())


def attach(attachment: Item, host: str) -> None:
    attaches = any(map(attachment.is_a, ("Aura", "Equipment", "Fortification"))) or attachment.traits.has("bestow")
    if attachment.zone is not Zone.BATTLEFIELD or not attaches:
        raise Unclear
    starting(attachment).attached_to = host
    starting(attachment).paid = "bestow" if attachment.traits.has("bestow") else starting(attachment).paid


def choice_named(story: Story, phrase: Phrase) -> str:
    """The colour, type or card name in "naming blue"."""
    if isinstance(phrase, Person):
        return referents.player(story, phrase).name
    if isinstance(phrase, Thing) and phrase.plural and phrase.kinds and story.mentions(f"• {phrase.noun.lower()}s —"):
        return f"{phrase.noun}s"
    if isinstance(phrase, Thing) and not phrase.details and not phrase.states:
        if phrase.card is not None:
            return story.face(phrase.card).name
        if len(words := [*phrase.kinds, *(COLOR_NAMES[color] for color in phrase.colors)]) == 1:
            return words[0]
    raise Unclear


def make_copy(story: Story, item: Item, original: Phrase) -> None:
    """A token is given the card's text."""
    placement = starting(item)
    if placement.token and isinstance(original, Thing) and original.card is not None:
        mention = story.mentioned[original.card]
        face = mention.card.faces[mention.face]
        placement.card, placement.face, item.face = compile_card(mention.card), mention.face, mention.face
        item.name, item.text, item.named = face.name, face.oracle_text.lower(), True
        return
    prelude.copying(story, item, original)
