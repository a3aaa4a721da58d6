""" "Does A stop B?": B is asked about with A there, and again without it."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Group,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Thing,
    is_quantity,
)
from rules_core.english.story import features, referents, telling, when
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.abilities import Keyword, Triggered
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_card

VERBS = ("stop", "prevent", "save")


def applies(clause: Clause) -> bool:
    damage = any(is_quantity(each, "damage") for each in clause.objects)
    return clause.verb in VERBS and isinstance(clause.subject, Thing) and not clause.passive and not damage


def plain_question(story: Story, clause: Clause) -> Clause:
    """Set the obstacle up, unless this is the playing without it, and return the question of whether B goes ahead."""
    frame = Frame(clause)
    obstacle, what = clause.subject, frame.object()
    assert isinstance(obstacle, Thing)
    doing, threat = frame.linked("from"), frame.prep("from|against")
    if story.answers:
        raise Unclear
    story.inverted = True
    if not obstacle.headed:
        return _keyword_against(story, frame, obstacle, threat or what, what if threat else None)
    if what is None or threat is not None or referents.is_known(story, obstacle):
        raise Unclear
    if doing is not None:
        inner = doing.clauses[0]
        mood = "can" if inner.verb in ACTIONS and inner.verb not in ("trigger", "resolve") and not inner.passive else ""
        doer = Person("controller", what) if inner.verb in ("use", "activate") and isinstance(what, Thing) else what
        question = replace(inner, subject=doer, form="plain", mood=mood, asked=True)
    elif (isinstance(what, AbilityOf) and not {"triggered", "enters", "leaves"}.isdisjoint(what.which)) or (
        isinstance(what, Thing) and what.card is not None and _only_triggers(story, what.card)
    ):
        question = Clause("trigger", subject=what, asked=True)
    else:
        raise Unclear
    _place(story, obstacle, what, Zone.HAND if question.verb in ("copy", "enter") else Zone.BATTLEFIELD)
    return replace(question, adjuncts=(*question.adjuncts, *frame.adjuncts))


def _only_triggers(story: Story, card: int) -> bool:
    face = compile_card(story.mentioned[card].card).faces[0]
    kinds = {type(each) for each in face.abilities if not isinstance(each, Keyword)}
    return kinds == {Triggered}


def _place(story: Story, obstacle: Thing, victim: Phrase, zone: Zone) -> None:
    source = victim.source if isinstance(victim, AbilityOf) else victim
    when.foreshadow(story, source, zone)
    victims = list(story.focus[-1]) if isinstance(source, Thing) else []
    holder = victims[0].holder if victims else story.speaker
    if story.unobstructed:
        if victims and obstacle.card is not None and re.search("Instant|Sorcery", story.face(obstacle.card).type_line):
            telling.tell_of(story, victims[0], "die")
        return
    item = referents.one(story, obstacle, Role(story.opponent(holder), new=True, prominence=0))
    if item.is_spell and victims:
        aim = (Prep("on", Pronoun(victims[0].label)),) * item.says(r"\btarget\b")
        telling.tell(
            story, Clause("cast", subject=Person(item.holder.word), objects=(Pronoun(item.label),), adjuncts=aim)
        )
    if item.is_a("Aura") and victims:
        features.attach(item, victims[0].label)


def _keyword_against(story: Story, frame: Frame, keyword: Thing, threat: Phrase | None, saved: Phrase | None) -> Clause:
    """ "Does hexproof stop X?" asks whether X gets rid of a creature with it."""
    if not keyword.keywords or not isinstance(threat, Thing) or threat.card is None or story.actions:
        raise Unclear
    if saved is not None and not (isinstance(saved, Thing) and saved.card is None and saved.noun == "Creature"):
        raise Unclear
    having = () if story.unobstructed else (Prep("having", Group((keyword,))),)
    victim = Thing(noun="Creature", kinds=("Creature",), size=(1, 1), determiner="a", details=having)
    doomed = replace(victim, owner=Person("opponent"))
    return Clause("leave", subject=doomed, adjuncts=(Prep("to", threat), *frame.adjuncts), asked=True)
