"""Activating abilities."""

import re
from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.abilities import KEYWORDS
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    AbilityOf,
    Flag,
    Linked,
    Mode,
    Phrase,
    Pronoun,
    Quantity,
    Thing,
    is_quantity,
)
from rules_core.english.story import aiming, clock, details, features, gaps, referents, roles
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Ability, Activated
from rules_core.model.costs import Loyalty
from rules_core.model.terms import Zone
from rules_core.scenario.model import Entry


@ACTIONS.of("activate", "cycle", "suspend", "unmorph", "unearth")
def _activate(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    if what is None or frame.clause.negated:
        raise Unclear
    actor = referents.player(story, who)
    which: tuple[str, ...] = {
        "cycle": ("cycling",),
        "suspend": ("suspend",),
        "unearth": ("unearth",),
        "unmorph": ("morph",),
    }.get(frame.verb, ())
    if isinstance(what, Pronoun) and Flag("again") in frame.adjuncts and actor.name in story.activations:
        source, which = story.activations[actor.name]
        story.notice([source], 3)
    else:
        source, which = source_of(story, actor, what, which)
    if frame.verb == "unmorph" and source.says("\nmanifested"):
        raise Unclear("I can't set up a manifested card so that it can be turned face up")
    if frame.verb == "unmorph" and source.placement is not None and not source.used:
        source.placement.face_down = True
    frame.flag("again")
    frame.flag("already")
    times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
    for _ in range((times.count or 1) - 1 if isinstance(times, Quantity) else 0):
        activate(story, actor, source, Frame(replace(frame.clause, objects=(), adjuncts=tuple(frame.adjuncts))), which)
    activate(story, actor, source, frame, which)
    kind = f"{which[0]} " if which and which[0] not in ("activated",) else ""
    return f"{frame.verb} {source.name}" if frame.verb != "activate" else f"activate {source.name}'s {kind}ability"


def source_of(story: Story, actor: Actor, what: Phrase, which: tuple[str, ...] = ()) -> tuple[Item, tuple[str, ...]]:
    """The object whose ability a phrase means, and the words that say which ability."""
    if isinstance(what, AbilityOf) and what.giver is not None:
        return _granted(story, actor, what.source, referents.one(story, what.giver, Role(actor, prominence=0)))
    if isinstance(what, Mode) and what.of is not None:
        what = what.of
    if isinstance(what, AbilityOf):
        which, what = what.which, what.source or Pronoun("it")
    keyword = next((word for word in which if word in KEYWORDS), "")

    def has_it(item: Item) -> bool:
        usable = any(item.zone in each.zones for each in item.activated)
        is_land = item.is_a("Land") and item.zone is Zone.BATTLEFIELD
        return (usable or is_land or "triggered" in which) and keyword in item.text

    fits = roles.anything
    if isinstance(what, Pronoun) and not what.word.startswith("#"):
        fits = has_it if any(map(has_it, story.items)) else roles.permanent
    known = len(story.items)
    source = referents.one(story, what, Role(actor, fits=fits, prominence=3))
    if source in story.items[known:] and isinstance(what, Thing) and not what.details:
        _place_for_use(source, keyword, which)
    return source, which


def _granted(story: Story, actor: Actor, holder: Phrase | None, giver: Item) -> tuple[Item, tuple[str, ...]]:
    quoted = re.search(r'"([^"]*:[^"]*)"', giver.text)
    if holder is None and quoted is not None and giver.is_a("Aura") and giver.placement is not None:
        if not giver.placement.attached_to:
            kind = "Land" if giver.says("^enchant land") else "Creature"
            host = referents.stand_in(story, kind, actor)
            features.attach(giver, host.label)
        holder = Pronoun(giver.placement.attached_to)
    if holder is None or (quoted is None and not giver.is_a("Land")):
        raise Unclear(f"I can't tell which ability {giver.name} grants, and to what")
    return referents.one(story, holder, Role(actor, prominence=3)), (f'"{quoted[1]}' if quoted else "mana",)


def _place_for_use(source: Item, keyword: str, which: tuple[str, ...]) -> None:
    """A card that comes up only to be cycled, say, is in the zone where that works."""
    abilities = [each for each in source.activated if keyword in f"{each.keyword} {each.text}".lower()]
    channels = source.is_a("Land") and source.says("channel") and "mana" not in which
    if abilities and source.placement and (channels or all(Zone.BATTLEFIELD not in each.zones for each in abilities)):
        source.zone = source.placement.zone = abilities[-1].zones[0]


def activate(story: Story, actor: Actor, source: Item, frame: Frame, which: tuple[str, ...] = ()) -> Entry:
    if "triggered" in which:
        raise Unclear
    entry = Entry("activate", actor.name, using="nonmana")
    abilities = _narrow(source, which, entry)
    if len(abilities) > 1:
        abilities = _narrow_by_purpose(frame, abilities, entry)
    elif abilities and not _serving(frame, abilities) and _serving(frame, list(source.activated)):
        raise Unclear(f"That ability of {source.name} isn't the one that does what the question says")
    if len(abilities) == 1 and source.is_a("Land") and entry.using == "nonmana" and not is_mana_ability(abilities[0]):
        entry.ability, entry.using = abilities[0].text, None
    if abilities and all(map(_is_slow, abilities)):
        clock.main_phase(story, actor)
    deed = Deed(actor, source, entry, targets_itself=True)
    aiming.read_targets(story, frame, deed)
    if len(abilities) == 1:
        gaps.right_moment(story, actor, abilities[0].text.lower())
        gaps.something_to_target(story, frame, actor, source, abilities[0].text.lower(), entry)
    entry.card = story.label(source)
    story.place(entry)
    story.note_use(source, story.top if entry.using == "mana" else Response(source.label, ability=True), source.zone)
    story.activation = story.activations[actor.name] = source, which
    details.read(story, frame, deed)
    return entry


def _serving(frame: Frame, abilities: list[Ability]) -> list[Ability]:
    """Those that do what the frame says they are activated to do."""
    verbs = [each.clauses[0].verb for each in frame.adjuncts if isinstance(each, Linked) and each.word == "to"]
    return [each for each in abilities if any(_does(each, verb) for verb in verbs)]


def _does(ability: Ability, verb: str) -> bool:
    wording = r"\b(?:gets?|gains?)\b" if verb == "give" else details.RESTATED.get(verb, verb)
    return bool(re.search(wording, ability.text.lower()))


def _narrow_by_purpose(frame: Frame, abilities: list[Ability], entry: Entry) -> list[Ability]:
    """ "…to draw a card" picks out the ability that says "draw"."""
    verbs = [each.clauses[0].verb for each in frame.adjuncts if isinstance(each, Linked) and each.word in ("to", "by")]
    for verb in verbs:
        fitting = [each for each in abilities if _does(each, verb)]
        if len(fitting) == 1:
            entry.ability, entry.using = fitting[0].text, None
            return fitting
    return abilities


def _is_slow(ability: Ability) -> bool:
    return isinstance(ability, Activated) and (
        ability.sorcery_speed or any(isinstance(c, Loyalty) for c in ability.costs)
    )


def _narrow(source: Item, which: tuple[str, ...], entry: Entry) -> list[Ability]:
    """Set the entry to the ability that the words pick out, and return those that it could be."""
    abilities = [each for each in source.activated if source.zone in each.zones]
    if not any(word in (*ORDINALS, "last", "mana") for word in which):
        abilities = [each for each in abilities if not is_mana_ability(each)] or abilities
    for word in which:
        if word in ORDINALS or word == "last":
            at = -1 if word == "last" else ORDINALS.index(word)
            lines = [line for line in source.text.splitlines() if not line.startswith("(")]
            line = lines[at] if "activated" not in which and at < len(lines) else ""
            abilities = [each for each in abilities if each.text and each.text.lower() in line] or abilities[at:][:1]
        elif word[0] in "+-0":
            abilities = [
                a
                for a in abilities
                if re.match(re.escape(word) + (r"\b" if word[-1].isdigit() else ""), a.text.replace("−", "-"))
            ]
        elif word[0] == '"':
            entry.ability, entry.using = word[1:], None
            return []
        elif word == "{q}":
            abilities = [each for each in abilities if re.search(r"\{q\}|untap", each.text.lower())]
        elif word in ("waterbend", "transform", "forecast", "channel", "regenerate"):
            abilities = [each for each in abilities if word in f"{each.keyword} {each.text}".lower()]
        elif word != "activated":
            entry.using = word
            abilities = [each for each in abilities if word in each.keyword or word == "loyalty"]
            continue
        else:
            continue
        if not abilities:
            raise Unclear(f"I can't tell which ability of {source.name} that is")
        if len(abilities) == 1:
            entry.ability, entry.using = abilities[0].text, None
    return abilities


@ACTIONS.of("turn")
def _turn_face_up(story: Story, frame: Frame) -> str:
    if not frame.flag("face up"):
        raise Unclear
    frame.verb = "unmorph"
    _activate(story, frame)
    return "turn it face up"
