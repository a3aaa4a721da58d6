"""Activating abilities, tapping for mana, equipping and crewing."""

import re
from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Flag,
    Linked,
    Mode,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
)
from rules_core.english.story import casting, clock, details, features, gaps, referents, roles, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Ability, Activated
from rules_core.model.costs import Loyalty
from rules_core.model.events import Kind
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone
from rules_core.scenario.model import Entry
from rules_core.scenario.questions.claims import Happened, ManaMade


@ACTIONS.of("activate", "cycle", "suspend", "unmorph")
def _activate(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    if what is None or frame.clause.negated:
        raise Unclear
    actor = referents.player(story, who)
    which = {"cycle": ("cycling",), "suspend": ("suspend",), "unmorph": ("morph",)}.get(frame.verb, ())
    if isinstance(what, Pronoun) and Flag("again") in frame.adjuncts and story.activation is not None:
        source, which = story.activation
        story.notice([source], 3)
    else:
        source, which = source_of(story, actor, what, which)
    if frame.verb == "unmorph" and source.says("\nmanifested"):
        raise Unclear("I can't set up a manifested card so that it can be turned face up")
    if frame.verb == "unmorph" and source.placement is not None and not source.used:
        source.placement.face_down = True
    frame.flag("again")
    frame.flag("already")
    times = frame.prep("", lambda phrase: isinstance(phrase, Quantity) and phrase.unit == "time")
    for _ in range((times.count or 1) - 1 if isinstance(times, Quantity) else 0):
        activate(story, actor, source, Frame(replace(frame.clause, objects=(), adjuncts=tuple(frame.adjuncts))), which)
    activate(story, actor, source, frame, which)
    kind = f"{which[0]} " if which and which[0] not in ("activated",) else ""
    return f"{frame.verb} {source.name}" if frame.verb != "activate" else f"activate {source.name}'s {kind}ability"


def source_of(story: Story, actor: Actor, what: Phrase, which: tuple[str, ...] = ()) -> tuple[Item, tuple[str, ...]]:
    """The object whose ability a phrase means, and the words that say which ability."""
    if isinstance(what, AbilityOf) and what.giver is not None:
        giver = referents.one(story, what.giver, Role(actor, prominence=0))
        host = giver.placement.attached_to if giver.placement else ""
        quoted = re.search(r'"([^"]*:[^"]*)"', giver.text)
        if quoted is None and giver.is_a("Land") and what.source is not None:
            return referents.one(story, what.source, Role(actor, prominence=3)), ("mana",)
        if quoted is not None and giver.is_a("Aura") and not (what.source or host):
            kind = "Land" if giver.says("^enchant land") else "Creature"
            host = referents.one(story, Thing(noun=kind, kinds=(kind,), determiner="a"), Role(actor, new=True)).label
            features.attach(giver, host)
        if quoted is None or not (what.source or host):
            raise Unclear(f"I can't tell which ability {giver.name} grants, and to what")
        return referents.one(story, what.source or Pronoun(host), Role(actor, prominence=3)), (f'"{quoted[1]}',)
    if isinstance(what, Mode) and what.of is not None:
        what = what.of
    if isinstance(what, AbilityOf):
        what, which = what.source or Pronoun("it"), what.which
    keyword = next(
        (
            word
            for word in which
            if word.isalpha()
            and len(word) > 4
            and word not in (*ORDINALS, "activated", "triggered", "loyalty", "enters", "leaves")
        ),
        "",
    )

    def has_it(item: Item) -> bool:
        if not isinstance(what, Pronoun):
            return True
        return (
            bool(item.activated or "triggered" in which) or (item.is_a("Land") and item.zone is Zone.BATTLEFIELD)
        ) and keyword in item.text

    known = len(story.items)
    try:
        source = referents.one(story, what, Role(actor, fits=has_it, prominence=3))
    except Unclear:
        if not isinstance(what, Pronoun):
            raise
        source = referents.one(story, what, Role(actor, fits=roles.permanent, prominence=3))
    candidates = [each for each in source.activated if keyword in f"{each.keyword} {each.text}".lower()]
    if (
        len(story.items) > known and source.placement is not None and candidates and (not getattr(what, "details", ()))
    ) and (
        all(Zone.BATTLEFIELD not in each.zones for each in candidates)
        or (source.is_a("Land") and "channel" in source.text and ("mana" not in which))
    ):
        source.zone = source.placement.zone = candidates[-1].zones[0]
    return source, which


def activate(story: Story, actor: Actor, source: Item, frame: Frame, which: tuple[str, ...] = ()) -> Entry:
    if "triggered" in which:
        raise Unclear
    entry = Entry("activate", actor.name, using="nonmana")
    abilities = _narrow(source, which, entry)
    if len(abilities) > 1:
        abilities = _narrow_by_purpose(frame, abilities, entry)
    if abilities and all(map(_is_slow, abilities)):
        clock.main_phase(story, actor)
    deed = details.Deed(actor, source, entry, targets_itself=True)
    details.read_before(story, frame, deed)
    if len(abilities) == 1:
        gaps.right_moment(story, actor, abilities[0].text.lower())
        gaps.something_to_target(story, actor, source, abilities[0].text.lower(), entry)
    entry.card = story.label(source)
    story.place(entry)
    story.note_use(source, story.top if entry.using == "mana" else Response(source.label, ability=True), source.zone)
    story.activation = source, which
    details.read(story, frame, deed)
    return entry


def _narrow_by_purpose(frame: Frame, abilities: list[Ability], entry: Entry) -> list[Ability]:
    """ "…to draw a card" picks out the ability that says "draw"."""
    verbs = [each.clauses[0].verb for each in frame.adjuncts if isinstance(each, Linked) and each.word in ("to", "by")]
    for verb in verbs:
        fitting = [each for each in abilities if re.search(details.RESTATED.get(verb, verb), each.text.lower())]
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


@ACTIONS.of("tap")
def _tap(story: Story, frame: Frame) -> str:
    """Tapping for mana, tapping to use an ability, or being tapped by something else."""
    mana = frame.prep("for", lambda phrase: isinstance(phrase, ManaCost | Quantity | Thing))
    if mana is None and any(isinstance(each, Prep) and each.word in ("with", "by") for each in frame.adjuncts):
        return telling.narrate(story, frame)
    if referents.may_be_person(frame.subject, story) and frame.objects:
        actor, what = referents.player(story, frame.subject), frame.needed_object()
    elif frame.subject is not None:
        actor, what = None, frame.subject
    else:
        raise Unclear
    items = referents.things(story, what, Role(actor, fits=roles.permanent, prominence=3))
    purpose = next((a for a in frame.adjuncts if getattr(a, "word", "") == "to" and not isinstance(a, Prep)), None)
    pays = purpose is not None and purpose.clauses[0].verb in (
        "cast",
        "activate",
        "pay",
        "produce",
        "add",
        "make",
        "get",
    )
    for item in items:
        for_mana = (
            mana is not None or pays or (purpose is None and (item.is_a("Land") or item.says(r"\{t\}[^:]*: add")))
        )
        if not for_mana and not item.says(r"\{t\}"):
            raise Unclear(f"I can't tell what taps {item.name}")
        own = frame if item is items[-1] else Frame(Clause("tap"))
        activate(story, actor or item.holder, item, own, ("mana",) if for_mana else ())
    party = referents.party(story, items)
    if mana is not None and (types := mana_types(mana)):
        made = ManaMade(Kind.ADD_MANA, source=referents.or_its_like(story, items), types=types, since=story.mark)
        story.require(made, f"{party.name} makes {mana_words(types)}")
        return f"tap {party.name} for {mana_words(types)}"
    return f"tap {party.name}" + " for mana" * (mana is not None)


def mana_types(phrase: Phrase) -> tuple[str, ...]:
    """The types in "{G}{G}", "green mana" or "green". None are named in "mana"."""
    if isinstance(phrase, ManaCost) and not phrase.generic:
        return phrase.symbols
    if isinstance(phrase, Quantity) and phrase.unit in ("mana", "") and (phrase.kind or phrase.count is None):
        return (phrase.kind,) * (phrase.count or 1) if phrase.kind else ()
    if isinstance(phrase, Thing) and phrase.colors and not phrase.headed:
        return phrase.colors
    raise Unclear


def mana_words(types: tuple[str, ...]) -> str:
    return "".join(f"{{{each}}}" for each in types) or "mana"


@ACTIONS.of("equip", "attach", "enchant", "crew")
def _attach(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    other = frame.prep("with|to|on|by")
    if what is None:
        raise Unclear
    if not referents.may_be_person(who, story) and who is not None:
        who, other = None, who
    if story.resolving or (frame.verb == "attach" and not story.mentions(r"\bequip\b|reconfigure")):
        raise Unclear
    actor = referents.player(story, who)
    word = "crew" if frame.verb == "crew" else "enchant" if frame.verb == "enchant" else "equip"
    tool_first = (
        frame.verb == "crew"
        or other is None
        or _names_one_with(story, what, word)
        or (isinstance(what, Pronoun) and not _names_one_with(story, other, word))
    )
    tool_phrase, host = (what, other) if tool_first else (other, what)
    assert tool_phrase is not None
    hosts = (
        referents.things(
            story,
            host,
            Role(actor, word == "enchant", fits=lambda i: roles.permanent(i) and not i.is_a("Equipment"), prominence=3),
        )
        if host
        else []
    )
    zone = Zone.HAND if word == "enchant" else Zone.BATTLEFIELD
    tool = referents.one(
        story, tool_phrase, Role(actor, zone=zone, fits=lambda item: word in item.text, new=word == "enchant")
    )
    if hosts and word != "crew":
        frame.adjuncts.append(Prep("on", Pronoun(hosts[0].label)))
    elif not hosts and not any(
        each.holder is actor and roles.creature(each) and each is not tool for each in story.items
    ):
        referents.things(
            story,
            Thing(noun="Creature", kinds=("Creature",), size=(9, 9), determiner="a"),
            Role(actor, new=True, prominence=0),
        )
    if word == "enchant":
        casting.cast(story, actor, tool, frame)
    else:
        activate(story, actor, tool, frame, (word,) if frame.verb != "attach" else ())
    if word == "crew" and hosts:
        crew = referents.or_its_like(story, hosts)
        story.require(Happened(Kind.TAP, crew, since=story.mark), f"{crew.name} crews {tool.name}")
        story.notice([tool], 4)
    host_name = f" {referents.party(story, hosts).name}" if hosts else ""
    return f"crew {tool.name}" if word == "crew" else f"{word}{host_name}{' with' * bool(hosts)} {tool.name}"


def _names_one_with(story: Story, phrase: Phrase | None, word: str) -> bool:
    if not isinstance(phrase, Thing) or phrase.card is None:
        return False
    return re.search(rf"(?m)^{word}\b", story.mentioned[phrase.card].card.faces[0].oracle_text.lower()) is not None


@ACTIONS.of("turn")
def _turn_face_up(story: Story, frame: Frame) -> str:
    if not frame.flag("face up"):
        raise Unclear
    frame.verb = "unmorph"
    _activate(story, frame)
    return "turn it face up"
