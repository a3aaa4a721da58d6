"""What a noun phrase says of an object's starting state: tapped, with counters, enchanted, and so on."""

import re
from dataclasses import replace

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Flag,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    members,
)
from rules_core.english.story import prelude, referents, roles, telling
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.terms import COLOR_NAMES, Zone
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.model import Placement

_SAID_ELSEWHERE = (
    "other",
    "only",
    "untapped",
    "face up",
    "vanilla",
    "new",
    "extra",
    "kicked",
    "overloaded",
    "back face",
    *ORDINALS,
)


def settle(story: Story, item: Item, thing: Thing) -> None:
    """Put a new item where it can be, as the phrase describes it."""
    placement = starting(item)
    placement.commander = thing.noun == "commander"
    placement.face_down = not {"face down", "manifested"}.isdisjoint(thing.states) and item.zone is Zone.BATTLEFIELD
    item.text += "\nmanifested" * ("manifested" in thing.states)
    if item.zone is Zone.BATTLEFIELD and not roles.permanent(item):
        item.zone = placement.zone = Zone.HAND
    if item.zone is Zone.BATTLEFIELD:
        placement.face = item.face
    apply(story, item, thing)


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
    if state in _SAID_ELSEWHERE or (state == "face down" and item.zone is Zone.HAND):
        return
    placement = starting(item)
    if state == "tapped":
        placement.tapped = True
    elif state == "summoning sick":
        placement.summoning_sick = True
    elif state in ("face down", "manifested"):
        placement.face_down = True
    elif state == "transformed" and len(placement.card.faces) == 2:
        placement.face = item.face = 1
    elif state == "exiled":
        placement.zone = item.zone = Zone.EXILE
    elif state == "animated":
        prelude.animated(story, item)
    elif state == "attacking":
        telling.tell_of(story, item, "attack")
    elif not (state.startswith("non") and not item.is_a(state[3:].capitalize())):
        raise Unclear(f"I can't tell what makes {item.name} {state}")


def _detail(story: Story, item: Item, detail: Adjunct) -> None:
    match detail:
        case Prep("having", phrase):
            for feature in members(phrase):
                give(story, item, feature)
        case Prep("wearing", phrase):
            for worn in referents.things(story, phrase, Role(item.holder, new=True, prominence=0)):
                attach(worn, item.label)
        case Prep("attached to", phrase):
            role = Role(item.holder, fits=lambda other: other is not item)
            (host,) = referents.entities(story, phrase, role)[:1]
            attach(item, host.label if isinstance(host, Item) else host.name)
        case Prep("naming", Quantity("", number)):
            starting(item).decisions.setdefault("numbers", []).append(number)
        case Prep("naming", phrase):
            starting(item).decisions.setdefault("picks", []).append(choice_named(story, phrase))
        case Prep("owned", phrase):
            starting(item).owner = referents.player(story, phrase).name
        case Linked("that", (clause,)) if clause.verb in ("cast", "play") and clause.subject is not None:
            if clause.adjuncts not in ((Flag("this turn"),), (Flag("last turn"),), ()):
                raise Unclear
            starting(item).summoning_sick = clause.adjuncts == (Flag("this turn"),)
        case Linked("that", (clause,)) if clause.verb == "enter" and Flag("in that order") in clause.adjuncts:
            story.ordered = True
        case Linked("that", (clause,)) if clause.verb == "enter" and Flag("this turn") in clause.adjuncts:
            starting(item).summoning_sick = True
        case Linked("that", (Clause("exile", _, None, (), (Prep("by" | "with", exiler),), False, True),)):
            prelude.exiled_by(story, referents.one(story, exiler, Role(prominence=0)), Pronoun(item.label))
        case Linked("that", (clause,)) if clause.subject is None and (
            clause.verb in ("be", "have", "wear") or clause.passive
        ):
            telling.tell(story, replace(clause, subject=Pronoun(item.label)), inner=True)
        case Linked("that", (Clause("exile", _, None, (what,), (), False, False),)):
            prelude.exiled_by(story, item, what)
        case Prep("copy", phrase):
            make_copy(story, item, phrase)
        case Linked("that", (Clause("steal", _, _, (), (Prep("from", owner), *_)),)) if not story.mentions(
            "until end of turn"
        ):
            starting(item).owner = referents.player(story, owner).name
        case Linked("that", (Clause("steal", _, thief, (), (Prep("with", tool),)),)) if not story.actions:
            _stolen(story, item, referents.player(story, thief), tool)
        case Flag("own"):
            pass
        case _:
            raise Unclear


def _stolen(story: Story, item: Item, thief: Actor, tool: Phrase) -> None:
    """It starts on the other side, and is taken as the story begins."""
    item.holder = item.first_holder = story.opponent(thief)
    theft = Clause("steal", "past", Person(thief.word), (Pronoun(item.label),), (Prep("with", tool),))
    if isinstance(tool, Thing) and tool.card is not None and "Aura" in story.face(tool.card).type_line:
        attach(referents.one(story, tool, Role(thief, new=True, prominence=0)), item.label)
        item.holder = thief
    else:
        trying, story.trying = story.trying, None
        telling.tell(story, theft, inner=True)
        story.trying = trying


def give(story: Story, item: Item, feature: Phrase) -> None:
    match feature:
        case Quantity("counter", count, kind):
            starting(item).counters[kind or _own_counter(item)] = _how_many(story, item, count)
        case Quantity("damage", count) if count is not None:
            starting(item).damage = count
        case Thing(states=("summoning sick",)):
            starting(item).summoning_sick = True
        case Thing(keywords=(keyword,)) if not feature.headed:
            if keyword not in item.traits.abilities:
                prelude.granted(story, item, (keyword,))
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
    if attachment.zone is not Zone.BATTLEFIELD or not any(map(attachment.is_a, ("Aura", "Equipment", "Fortification"))):
        raise Unclear
    starting(attachment).attached_to = host


def choice_named(story: Story, phrase: Phrase) -> str:
    """The colour, type or card name in "naming blue"."""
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
