"""Equipping and enchanting."""

import re

from rules_core.english.reading.tree import (
    Phrase,
    Prep,
    Pronoun,
    as_thing,
    is_pronoun,
)
from rules_core.english.story import (
    activating,
    casting,
    parties,
    referents,
    roles,
)
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.terms import Zone
from rules_core.scenario.questions.standing import Attached


@ACTIONS.of("equip", "attach", "enchant")
def _attach(story: Story, frame: Frame) -> str:
    word = "equip" if frame.verb == "attach" else frame.verb
    by_effect = story.mentions(r"enters, you may attach") and bool(story.actions)
    if story.resolving or (frame.verb == "attach" and (by_effect or not story.mentions(r"\bequip\b|reconfigure"))):
        return _as_it_arrives(story, frame)
    actor, tool_phrase, other = _parts(story, frame, word)
    casts = word == "enchant"
    role = Role(actor, casts, fits=lambda i: roles.permanent(i) and not i.is_a("Equipment"), prominence=3)
    hosts = referents.things(story, other, role) if other else []
    role = Role(actor, zone=Zone.HAND if casts else Zone.BATTLEFIELD, fits=lambda i: word in i.text, new=casts)
    tool = referents.one(story, tool_phrase, role)
    if hosts:
        frame.adjuncts.append(Prep("on", Pronoun(hosts[0].label)))
    elif frame.verb == "attach" and not any(each.holder is actor and roles.creature(each) for each in story.items):
        referents.stand_in(story, "Creature", actor)
    if casts:
        casting.cast(story, actor, tool, frame)
    else:
        activating.activate(story, actor, tool, frame, (word,) if frame.verb != "attach" else ())
    return f"{word} {parties.party(story, hosts).name} with {tool.name}" if hosts else f"{word} {tool.name}"


@ACTIONS.of("put on")
def _put_on(story: Story, frame: Frame) -> str:
    """To put an Aura on something is to cast it, unless something else could be bringing it in."""
    kinds = [word for word in ("enchant", "equip") if _has_keyword(story, frame.objects[0], word)]
    if not kinds or (story.actions and story.mentions("(on)?to the battlefield|attach")):
        raise Unclear
    frame.verb = kinds[0]
    return _attach(story, frame)


def _as_it_arrives(story: Story, frame: Frame) -> str:
    """An Aura that arrives without being cast is attached to whatever its controller chooses (303.4f)."""
    _, what = frame.roles()
    host = frame.prep("to")
    if what is None or host is None or not story.actions:
        raise Unclear
    auras = referents.things(story, what, Role(story.speaker, fits=lambda i: i.is_a("Aura") or i.is_a("Equipment")))
    hosts = parties.party(
        story, referents.things(story, host, Role(story.speaker, fits=lambda item: item not in auras))
    )
    for aura in auras:
        story.require(Attached(parties.party(story, [aura]), hosts), f"{aura.name} is attached to {hosts.name}")
    return f"attach {parties.party(story, auras).name} to {hosts.name}"


def _parts(story: Story, frame: Frame, word: str) -> tuple[Actor, Phrase, Phrase | None]:
    """Who does it, the Equipment or Aura, and the creature. The last two come in either order."""
    who, what = frame.roles()
    tool = frame.prep("with|by", lambda phrase: _has_keyword(story, phrase, word))
    other = tool or frame.prep("with|to|on|by")
    if what is None:
        raise Unclear
    if who is not None and not referents.may_be_person(who, story):
        who, other = None, who
    actor = referents.player(story, who)
    if tool is not None:
        return actor, tool, what
    if other is None or _has_keyword(story, what, word):
        return actor, what, other
    return (actor, what, other) if is_pronoun(what) and not _has_keyword(story, other, word) else (actor, other, what)


def _has_keyword(story: Story, phrase: Phrase, word: str) -> bool:
    card = as_thing(phrase).card
    return card is not None and re.search(rf"(?mi)^{word}\b", story.face(card).oracle_text) is not None
