"""Activating abilities."""

import re
from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.abilities import KEYWORDS
from rules_core.english.reading.deeds import ABILITY_VERBS
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    AbilityOf,
    Flag,
    Mode,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_place,
    is_quantity,
    source_in,
    substituted,
)
from rules_core.english.story import (
    aiming,
    clock,
    details,
    features,
    gaps,
    likeness,
    props,
    purposes,
    referents,
    roles,
    stacking,
    telling,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import find_prep, find_purpose
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.errors import Unsupported
from rules_core.model.abilities import Ability, Activated
from rules_core.model.continuous import Modify
from rules_core.model.costs import Loyalty
from rules_core.model.mana import ManaCost
from rules_core.model.node import walk
from rules_core.model.selectors import Each, HostOf
from rules_core.model.terms import Zone
from rules_core.scenario.model import Entry

_KEYWORD_OF = {"cycle": "cycling", "unmorph": "face up"} | {
    verb: verb for verb in ("suspend", "unearth", *ABILITY_VERBS)
}


_USED_FROM = dict.fromkeys(("unearth", "scavenge", "embalm", "encore"), Zone.GRAVEYARD) | dict.fromkeys(
    ("cycling", "ninjutsu", "foretell"), Zone.HAND
)


@ACTIONS.of("activate", *_KEYWORD_OF)
def _activate(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    if what is None and frame.verb != "activate" and not referents.may_be_person(who, story):
        who, what = None, who
    if what is None or frame.clause.negated:
        raise Unclear
    actor = referents.player(story, who)
    which: tuple[str, ...] = (_KEYWORD_OF[frame.verb],) if frame.verb in _KEYWORD_OF else ()
    what = from_its_place(frame, what)
    if isinstance(what, Pronoun) and Flag("again") in frame.adjuncts and actor.name in story.activations:
        source, which = story.activations[actor.name]
        story.notice([source], 3)
    else:
        source, which = source_of(story, actor, what, which)
    if frame.verb == "unmorph" and source.placement is not None and not source.used and not source.moved_to:
        source.placement.face_down = True
    if frame.flag("again") and story.trying is not None and not story.actions and not story.earlier_effects:
        raise Unclear("say what happened the first time")
    frame.flag("already")
    activate(story, actor, source, frame, which)
    kind = f"{which[0]} " if which and which[0] != "activated" and which[0][0] != '"' else ""
    return f"{frame.verb} {source.name}" if frame.verb != "activate" else f"activate {source.name}'s {kind}ability"


def from_its_place(frame: Frame, what: Phrase) -> Phrase:
    """In "activate it from my graveyard", that is where the card is."""
    card = source_in(what)
    if not isinstance(card, Thing) or (place := frame.prep("from", is_place)) is None:
        return what
    return substituted(what, card, replace(card, details=(*card.details, Prep("in", place))))


def source_of(story: Story, actor: Actor, what: Phrase, which: tuple[str, ...] = ()) -> tuple[Item, tuple[str, ...]]:
    """The object whose ability a phrase means, and the words that say which ability."""
    if isinstance(what, AbilityOf) and what.giver is not None:
        return _granted(story, actor, what.source, referents.one(story, what.giver, Role(actor, prominence=0)))
    if isinstance(what, Mode) and what.of is not None:
        what = what.of
    if isinstance(what, AbilityOf):
        if what.source is None and what.which and not story.items:
            return stacking.sample(story, (*what.which, "activated")[0], actor), what.which
        which, what = what.which, what.source or Pronoun("it")
    keyword = next((word for word in which if word in (*KEYWORDS, *ABILITY_VERBS)), "")
    what = card_named(story, what)

    def has_it(item: Item) -> bool:
        usable = any(item.zone in each.zones for each in item.activated)
        is_land = item.is_a("Land") and item.zone is Zone.BATTLEFIELD
        if is_land and not item.named and any(each.named and each.activated for each in story.items):
            return False
        return (usable or is_land or "triggered" in which) and keyword in item.text

    fits = roles.anything
    if isinstance(what, Pronoun) and not what.word.startswith("#"):
        fits = has_it if any(map(has_it, story.items)) else roles.permanent
    known = len(story.items)
    source = referents.one(story, what, Role(actor, fits=fits, prominence=3))
    is_new = source in story.items[known:] and isinstance(what, Thing)
    if is_new and (which or not source.is_a("Land")) and not source.is_spell and not story.mentions('"'):
        stacking.give_sample(source, (*which, "activated")[0])
    if (is_new or keyword) and not (source.stated or source.used or source.role or as_thing(what).details):
        place_for_use(source, which)
    if keyword == "level up" and source.is_a("Class"):
        return source, (f'"{next((a.text for a in source.activated if "level" in a.text.lower()), "level")}',)
    if keyword and keyword not in story.cards_text and keyword not in source.text:
        raise Unclear(f"I can't tell which ability of {source.name} that is")
    return source, which


def card_named(story: Story, what: Phrase) -> Phrase:
    """After "naming X", the "it" that is used is X, although no such object has come up yet."""
    names = {name for item in story.items if item.placement for name in item.placement.decisions.get("picks", ())}
    names |= {name for entry in story.actions for name in entry.decisions.get("picks", ())}
    cards = (at for at in range(len(story.mentioned)) if story.face(at).name in names)
    unmet = [Thing(card=at) for at in cards if not referents.is_known(story, Thing(card=at))]
    return unmet[0] if what in (Pronoun("it"), Pronoun("he")) and len(unmet) == 1 and len(story.items) == 1 else what


def _granted(story: Story, actor: Actor, holder: Phrase | None, giver: Item) -> tuple[Item, tuple[str, ...]]:
    quoted = re.search(r'"([^"]*:[^"]*)"', giver.text)
    if holder is None and quoted is not None and grants_an_ability(giver) and giver.placement is not None:
        if not giver.placement.attached_to:
            kind = "Land" if giver.says("^enchant land") else "Creature"
            host = referents.stand_in(story, kind, actor)
            features.attach(giver, host.label)
        holder = Pronoun(giver.placement.attached_to)
    if holder is None or (quoted is None and not giver.is_a("Land")):
        raise Unclear(f"I can't tell which ability {giver.name} grants, and to what")
    return referents.one(story, holder, Role(actor, prominence=3)), (f'"{quoted[1]}' if quoted else "mana",)


def place_for_use(source: Item, which: tuple[str, ...]) -> None:
    """A card that comes up only to be cycled, say, is in the zone where that works."""
    keyword = next((word for word in which if word in (*KEYWORDS, *ABILITY_VERBS)), "")
    abilities = [each for each in source.activated if keyword in f"{each.keyword} {each.text}".lower()]
    if not abilities and keyword in _USED_FROM and source.placement:  # Another card grants it.
        source.zone = source.placement.zone = _USED_FROM[keyword]
    channels = source.is_a("Land") and source.says("channel") and "mana" not in which
    if abilities and source.placement and (channels or all(Zone.BATTLEFIELD not in each.zones for each in abilities)):
        source.zone = source.placement.zone = abilities[-1].zones[0]


def activate(story: Story, actor: Actor, source: Item, frame: Frame, which: tuple[str, ...] = ()) -> Entry:
    """As many times as the frame says. Returns the last entry."""
    if "triggered" in which:
        raise Unclear
    times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
    for _ in range((times.count or 1) - 1 if isinstance(times, Quantity) else 0):
        activate(story, actor, source, Frame(replace(frame.clause, objects=(), adjuncts=tuple(frame.adjuncts))), which)
    if story.timed and story.trying is None and not source.stated and source.is_a("Planeswalker"):
        actor = clock.active(story)
    _take_if_unclaimed(source, actor)
    if not source.named and ("face up" in which or (source.is_a("Planeswalker") and not source.activated)):
        stacking.give_sample(source, "face up" if "face up" in which else "loyalty")
    if not which and grants_an_ability(source):
        return _activate_what_it_grants(story, actor, source, frame)
    entry = Entry("activate", actor.name, using="nonmana")
    meant = _abilities_meant(source, frame, which, entry)
    if story.trying is not None and frame.clause.verb != "attach" and not purposes.serve(frame, meant):
        meant = _each_in_turn(story, source, meant, entry)
    ability = meant[0] if len(meant) == 1 else None
    if (better := _improved(story, source, ability)) is not None:
        entry.ability, entry.using = better.text, None
    deed = Deed(actor, source, entry, targets_itself="face up" not in which)
    if isinstance(ability, Activated) and deed.targets_itself:
        deed.effect, deed.costs = ability.effect, [*ability.costs]
    if all(map(_is_slow, [ability] if ability else source.activated)) and source.activated:
        clock.main_phase(story, actor)
    aiming.read_targets(story, frame, deed)
    if ability is not None:
        gaps.right_moment(story, actor, ability.text.lower())
    _check_the_copy_has_a_target(story, source)
    gaps.before(story, deed)
    entry.card = story.label(source)
    story.place(entry)
    story.note_use(source, story.top if entry.using == "mana" else Response(source.label, ability=True), source.zone)
    story.activation = story.activations[actor.name] = source, which
    details.read(story, frame, deed)
    if ability is None and story.trying is not None and meant and isinstance(meant[0], Activated):
        deed.effect, deed.costs = meant[0].effect, [*meant[0].costs]  # One of them must be usable.
    gaps.after(story, deed)
    return entry


def _check_the_copy_has_a_target(story: Story, source: Item) -> None:
    answers = any(item.zone is Zone.EXILE and item.says(r"target (\w+ )?spell") for item in story.items)
    if answers and source.says("copy the exiled card") and story.response is None and story.trying is None:
        raise Unsupported("say what spell that is in response to")


def _improved(story: Story, source: Item, own: Ability | None) -> Activated | None:
    """What another permanent gives a token for the very cost of its own mana ability, which is used instead."""
    if not isinstance(own, Activated) or source.named or not is_mana_ability(own) or len(own.costs) < 2:
        return None
    givers = (item for item in story.items if item.holder is source.holder and item.zone is Zone.BATTLEFIELD)
    changes = ((each, each.affected) for item in givers for each in workings.statics(item, Modify))
    fitting = (
        each for each, on in changes if isinstance(on, Each) and likeness.passes(source.traits, on.filter) is not False
    )
    granted = (part for each in fitting for part in walk(each) if isinstance(part, Activated))
    return next((each for each in granted if each.costs == own.costs and is_mana_ability(each)), None)


def grants_an_ability(source: Item) -> bool:
    worn = [each for each in workings.statics(source, Modify) if isinstance(each.affected, HostOf)]
    return any(isinstance(part, Activated) for each in worn for part in walk(each))


def _activate_what_it_grants(story: Story, actor: Actor, giver: Item, frame: Frame) -> Entry:
    """The ability of an Aura or attached Equipment that has none but the one that it gives to what it is on."""
    own = [
        each
        for each in giver.activated
        if each.keyword != "equip" or not (giver.placement and giver.placement.attached_to)
    ]
    if own or giver.placement is None or find_prep(frame, "on|at|to"):
        raise Unclear(f"I can't tell whether that is {giver.name}'s own ability or the one that it grants")
    host, which = _granted(story, actor, None, giver)
    return activate(story, actor, host, frame, which)


def _take_if_unclaimed(source: Item, actor: Actor) -> None:
    """What a player activates is theirs, unless the question has said otherwise."""
    phrase, worn = as_thing(source.introduced_by), source.placement and source.placement.attached_to
    claimed = source.stated or source.used or source.role or worn or phrase.owner or phrase.details
    if source.holder is not actor and source.named and not claimed:
        props.hand_over(source, actor)


def _abilities_meant(source: Item, frame: Frame, which: tuple[str, ...], entry: Entry) -> list[Ability]:
    """Those that the words and the rest of the frame leave. If that is just one, the entry is set to it."""
    named = _narrow(source, which, entry)
    if not which and not purposes.serve(frame, named):
        named = [
            each for each in source.activated if source.zone in each.zones and purposes.serve(frame, [each])
        ] or named
        entry.using = None if named and all(map(is_mana_ability, named)) else entry.using
    elif len(named) == 1 and not purposes.serve(frame, named) and purposes.serve(frame, source.activated):
        raise Unclear(f"That ability of {source.name} isn't the one that does what the question says")
    found = purposes.narrow(frame, named)
    if len(found) > 1 and any(isinstance(each, Prep) and each.word in ("on", "at") for each in frame.adjuncts):
        found = [each for each in found if not isinstance(each, Activated) or workings.targets(each.effect)] or found
    if len(found) > 1 and any(isinstance(each, Prep) and each.word in ("with", "mana from") for each in frame.adjuncts):
        found = [each for each in found if any(isinstance(c, ManaCost) for c in getattr(each, "costs", ()))] or found
    prepares = (each for each in named if each not in found and isinstance(each, Activated))
    if any(workings.does_to_its_target(each.effect, "become") for each in prepares) and find_purpose(frame):
        raise Unclear(f"say which abilities of {source.name} are used, and in what order")
    if len(found) != 1:
        return found
    land = source.is_a("Land") and entry.using == "nonmana" and not is_mana_ability(found[0])
    if found[0].text and (len(named) > 1 or land or entry.using is None):
        entry.ability, entry.using = found[0].text, None
    return found


def _each_in_turn(story: Story, source: Item, meant: list[Ability], entry: Entry) -> list[Ability]:
    """That one of its abilities can be activated is no answer about "its ability" if another can't."""
    if len(meant) < 2 or entry.using != "nonmana" or source.is_a("Planeswalker") or not all(a.text for a in meant):
        return meant
    ability = story.unknown(f"which ability of {source.name} is meant", {f"it is “{a.text}”": a for a in meant})
    entry.ability, entry.using = ability.text, None
    return [ability]


def _only_in_text(abilities: list[Ability], word: str) -> bool:
    """ "Its trample ability" is the one that gives it that."""
    return any(word in each.text.lower() for each in abilities) and all(word not in each.keyword for each in abilities)


def _is_slow(ability: Ability) -> bool:
    return isinstance(ability, Activated) and (
        ability.sorcery_speed or any(isinstance(c, Loyalty) for c in ability.costs)
    )


def _narrow(source: Item, which: tuple[str, ...], entry: Entry) -> list[Ability]:
    """Set the entry to the ability that the words pick out, and return those that it could be."""
    abilities = [each for each in source.activated if source.zone in each.zones]
    if which and not any(which[0] in f"{each.keyword} {each.text}".lower() for each in abilities):
        elsewhere = [each for each in source.activated if each.text.lower().startswith(which[0])]
        abilities = elsewhere or abilities
    if "mana" in which:
        abilities = [each for each in abilities if is_mana_ability(each)]
    elif not any(word in (*ORDINALS, "last") for word in which):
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
                if re.match(re.escape(word) + (r"\b" if word[-1].isdigit() else ""), a.text.replace("−", "-").lower())
            ]
            abilities = (
                abilities[:-1] if word == "-" and len(abilities) == 2 else abilities
            )  # The other is its "ultimate".
        elif word[0] == '"':
            entry.ability, entry.using = word[1:], None
            return [each for each in source.activated if each.text == word[1:]][:1]
        elif word == "{q}":
            abilities = [each for each in abilities if re.search(r"\{q\}|untap", each.text.lower())]
        elif word in ("waterbend", "transform", "forecast", "channel", "regenerate", "boast", "adapt", "monstrosity"):
            abilities = [each for each in abilities if word in f"{each.keyword} {each.text}".lower()]
        elif word not in ("activated", "loyalty", "mana") and _only_in_text(abilities, word):
            abilities = [each for each in abilities if word in each.text.lower()]
        elif word != "activated":
            entry.using = word
            abilities = [each for each in abilities if word in each.keyword or word in ("loyalty", "mana")]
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
        return telling.narrate(story, frame)
    frame.verb = "unmorph"
    _activate(story, frame)
    return "turn it face up"
