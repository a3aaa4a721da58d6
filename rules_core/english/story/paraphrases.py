"""Actions that are told by their results: "sacrifices it" for its own ability, "deals combat damage" for an attack."""

import re

from rules_core.english.reading.tree import (
    AbilityOf,
    Clause,
    Flag,
    Group,
    Linked,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    source_in,
    word_of,
)
from rules_core.english.story import casting, parties, referents, roles
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.model.cards import PrintedFace
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Denied, Happened


def as_action(story: Story, frame: Frame) -> Frame | None:
    """The frame, reworded as the action that it tells of, if it tells of one."""
    what = frame.objects[0] if len(frame.objects) == 1 and not frame.passive and not frame.clause.negated else None
    purpose = next((each for each in frame.adjuncts if isinstance(each, Linked) and _is_paid_for(each)), None)
    if Flag("as a verb") in frame.adjuncts and isinstance(what, Thing) and what.card is not None:
        return _card_as_verb(frame, story.face(what.card))
    if (
        frame.verb in ("sacrifice", "exile", "discard", "tap")
        and what is not None
        and purpose
        and (frame.verb != "tap" or purpose.clauses[0].verb == "convoke")
    ):
        inner, cost = purpose.clauses[0], Linked("by", (Clause(frame.verb, "ing", objects=(what,)),))
        frame.adjuncts.remove(purpose)
        frame.verb, frame.objects, frame.adjuncts = (
            inner.verb.replace("convoke", "cast"),
            list(inner.objects),
            [*inner.adjuncts, cost, *frame.adjuncts],
        )
    elif frame.verb == "sacrifice" and what is not None and _sacrifices_itself(story, frame, what):
        frame.verb = "activate"
    elif frame.verb == "deal" and what == Quantity("damage", kind="combat") and not any(i.role for i in story.items):
        defender = frame.prep("to")
        frame.verb, frame.objects = "attack", [defender] if defender else []
        frame.then_damage = True
    elif frame.verb == "ping" and frame.passive and _hit_in_combat(story, frame):
        frame.verb, frame.then_damage = "attack", True
    elif frame.verb == "fight" and frame.subject and what and (tool := frame.prep("with|from")):
        frame.adjuncts.append(Prep("on", Group((frame.subject, what))))
        frame.verb, frame.objects, frame.subject = "use", [tool], None
    elif (
        frame.verb == "pay"
        and story.trying is not None
        and not story.actions
        and not frame.objects
        and (paid := frame.prep("for"))
    ):
        frame.verb, frame.objects = "activate" if isinstance(paid, AbilityOf) else "cast", [paid]
    elif frame.verb == "use" and isinstance(what, AbilityOf) and Flag("again") in frame.adjuncts:
        frame.verb = "activate"
    elif frame.verb == "activate" and (found := frame.prep("for", lambda each: as_thing(each).headed)):
        frame.adjuncts.append(Linked("to", (Clause("find", objects=(found,)),)))
    elif frame.verb == "activate" and is_mana(mana := frame.prep("for", is_mana)):
        frame.verb, frame.adjuncts = "tap", [*frame.adjuncts, Prep("for", mana)]
    elif (
        frame.verb == "regenerate" and what is not None and story.trying is not None and (threat := frame.prep("from"))
    ):
        _threaten(story, what, threat)
        frame.verb, frame.objects = "activate", [AbilityOf(Pronoun("it"), ("regenerate",))]
    elif frame.verb == "enter" and story.trying is not None and as_thing(model := frame.prep("as")).noun == "copy":
        frame.verb, frame.objects = "copy", [each.phrase for each in as_thing(model).details if isinstance(each, Prep)]
    elif frame.verb == "sacrifice" and is_mana(mana := frame.prep("for", is_mana)):
        frame.verb, frame.adjuncts = "tap", [*frame.adjuncts, Prep("for", mana)]
    elif frame.verb == "animate" and what is not None and story.doer is None and not frame.adjuncts:
        frame.verb, frame.adjuncts = "activate", [Linked("to", (Clause("become"),))]
    elif frame.verb == "regenerate" and what is not None and not frame.adjuncts and story.doer is None:
        frame.verb, frame.objects = "activate", [AbilityOf(what, ("regenerate",))]
    elif frame.verb == "suffer spell" and frame.subject is not None and isinstance(what, Thing):
        victim = referents.one(story, frame.subject, Role(story.speaker, fits=roles.permanent, prominence=3))
        frame.verb, frame.subject = "cast", Person(story.opponent(victim.holder).word)
        frame.adjuncts.append(Prep("on", Pronoun(victim.label)))
    elif (
        frame.verb in ("use", "cast")
        and what is not None
        and story.trying is not None
        and (rescue := frame.take(Linked, _is_rescue))
    ):
        inner = Frame(rescue.clauses[0])
        _threaten(story, inner.needed_object(), inner.prep("from") or Pronoun("it"))
        inner.finish()
        frame.adjuncts += [Prep("on", Pronoun("it"))] * (
            not any(word_of(each) == "on" for each in frame.adjuncts) and _targets(story, what)
        )
    elif frame.verb in ("use", "tap") and what is not None and (purpose := frame.take(Linked, _is_done_with)):
        inner = purpose.clauses[0]
        frame.verb, frame.objects = inner.verb, list(inner.objects)
        frame.adjuncts += [*inner.adjuncts, Prep("with", what)]
    elif frame.verb == "flip" and frame.adjuncts and word_of(frame.adjuncts[0]) == "face up":
        frame.verb = "turn"
    else:
        return None
    return frame


def _is_rescue(purpose: Linked) -> bool:
    clause = purpose.clauses[0]
    return purpose.word == "to" and clause.verb == "save" and any(word_of(each) == "from" for each in clause.adjuncts)


def _targets(story: Story, tool: Phrase) -> bool:
    card = as_thing(source_in(tool)).card
    return card is not None and re.search(r"target (?!spell)", story.face(card).oracle_text.lower()) is not None


def _is_paid_for(purpose: Linked) -> bool:
    return (
        purpose.word == "to"
        and purpose.clauses[0].verb in ("cast", "activate", "evoke", "convoke")
        and bool(purpose.clauses[0].objects)
    )


def _card_as_verb(frame: Frame, face: PrintedFace) -> Frame | None:
    """A permanent's name stands for using it, and the object of some spells' names is what is sacrificed to them."""
    if not re.search("Instant|Sorcery|Aura", face.type_line):
        frame.flag("as a verb")
        frame.verb = "use"
        return frame
    if face.oracle_text.startswith("As an additional cost to cast this spell, sacrifice") and (
        what := frame.prep("on")
    ):
        frame.adjuncts.append(Linked("by", (Clause("sacrifice", "ing", objects=(what,)),)))
    return None


def _threaten(story: Story, victim: Phrase, threat: Phrase) -> None:
    """ "Can I save it from…?" asks whether it gets through that spell, if they respond."""
    item = referents.one(story, victim, Role(story.speaker, prominence=4))
    spell = referents.one(story, threat, Role(story.opponent(item.holder), zone=Zone.HAND, prominence=0))
    if not spell.is_spell or spell.used:
        raise Unclear
    casting.cast_unannounced(story, spell)
    story.actions[-1].targets = (item.label,) if spell.says(r"\btarget\b") else None
    story.response, story.wording = story.top, f"save {item.name} from {spell.name} that way"
    story.require(Denied(Happened(Kind.MOVE, parties.party(story, [item]), destination=Zone.GRAVEYARD)), "")
    if not spell.says("destroy|damage|gets? -"):
        raise Unclear


def _hit_in_combat(story: Story, frame: Frame) -> bool:
    by = next((each.phrase for each in frame.adjuncts if isinstance(each, Prep) and each.word == "by"), None)
    if not isinstance(by, Thing) or not referents.is_person(frame.subject, story) or story.actions:
        return False
    hitter = referents.one(story, by, Role(story.opponent(referents.player(story, frame.subject))))
    return hitter.is_a("Creature") and not hitter.says("damage to (any )?target")


def _is_done_with(purpose: Linked) -> bool:
    """ "Use it to block" is "block with it"."""
    return purpose.word == "to" and purpose.clauses[0].verb in ("crew", "block", "attack", "target")


def _sacrifices_itself(story: Story, frame: Frame, what: Phrase) -> bool:
    if story.resolving or any(isinstance(each, Prep) and each.word in ("to", "with") for each in frame.adjuncts):
        return False
    if isinstance(what, Thing) and what.card is not None:
        mention = story.mentioned[what.card]
        text = mention.card.faces[mention.face].oracle_text.lower()
    elif isinstance(what, Pronoun | Thing) and (isinstance(what, Pronoun) or referents.is_known(story, what)):
        text = referents.things(story, what, Role(story.speaker, fits=roles.permanent))[0].text
    else:
        return False
    forced = story.latest is not None and story.response is None and story.latest.says("sacrifices")
    return not forced and any("sacrifice this" in line.partition(":")[0] and ":" in line for line in text.splitlines())
