"""Actions that are told by their results: "sacrifices it" for its own ability, "deals combat damage" for an attack."""

import re
from collections.abc import Callable, Sequence

from rules_core.english.reading.abilities import KEYWORDS
from rules_core.english.reading.tree import (
    AbilityOf,
    Adjunct,
    Attribute,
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
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Denied, Happened

# (story, frame): reword the frame as an action, and say whether it was. A verb may have several, tried in order.
_Rewording = Callable[[Story, Frame], bool]
_REWORDINGS: dict[str, list[_Rewording]] = {}


def as_action(story: Story, frame: Frame) -> bool:
    """Reword the frame as the action that it tells of, if it tells of one."""
    return not frame.clause.negated and any(reword(story, frame) for reword in _REWORDINGS.get(frame.verb, ()))


def _rewords(*verbs: str) -> Callable[[_Rewording], _Rewording]:
    def register(rewording: _Rewording) -> _Rewording:
        for verb in verbs:
            _REWORDINGS.setdefault(verb, []).append(rewording)
        return rewording

    return register


def _become(frame: Frame, verb: str, objects: Sequence[Phrase] | None = None, *adjuncts: Adjunct) -> bool:
    frame.verb, frame.objects = verb, frame.objects if objects is None else list(objects)
    frame.adjuncts += adjuncts
    return True


def _object(frame: Frame) -> Phrase | None:
    return frame.objects[0] if len(frame.objects) == 1 and not frame.passive else None


def _purpose(frame: Frame, *verbs: str) -> Clause | None:
    """Take "to…" with one of those verbs."""
    found = frame.take(Linked, lambda each: each.word == "to" and each.clauses[0].verb in verbs)
    return found.clauses[0] if found else None


@_rewords("cast")
def _card_as_verb(story: Story, frame: Frame) -> bool:
    """A permanent's name stands for using it, and the object of some spells' names is what is sacrificed to them."""
    card = as_thing(_object(frame)).card
    if card is None or Flag("as a verb") not in frame.adjuncts:
        return False
    face = story.face(card)
    if not re.search("Instant|Sorcery|Aura", face.type_line):
        return frame.flag("as a verb") and _become(frame, "use")
    if face.oracle_text.startswith("As an additional cost to cast this spell, sacrifice") and (
        what := frame.prep("on")
    ):
        frame.adjuncts.append(Linked("by", (Clause("sacrifice", "ing", objects=(what,)),)))
    return False


@_rewords("sacrifice", "exile", "discard", "tap")
def _as_a_cost(story: Story, frame: Frame) -> bool:
    """ "Exile it to cast that" is "cast that by exiling it"."""
    what = _object(frame)
    verbs = ("convoke",) if frame.verb == "tap" else ("cast", "activate", "evoke")
    if what is None or (action := _purpose(frame, *verbs)) is None:
        return False
    cost = Linked("by", (Clause(frame.verb, "ing", objects=(what,)),))
    return _become(frame, action.verb.replace("convoke", "cast"), action.objects, *action.adjuncts, cost)


@_rewords("sacrifice", "activate")
def _for_mana(story: Story, frame: Frame) -> bool:
    mana = frame.prep("for", is_mana)
    return mana is not None and _become(frame, "tap", None, Prep("for", mana))


@_rewords("sacrifice")
def _for_its_own_ability(story: Story, frame: Frame) -> bool:
    what = _object(frame)
    return what is not None and _sacrifices_itself(story, frame, what) and _become(frame, "activate")


@_rewords("activate")
def _to_find(story: Story, frame: Frame) -> bool:
    found = frame.prep("for", lambda each: as_thing(each).headed)
    return found is not None and _become(frame, "activate", None, Linked("to", (Clause("find", objects=(found,)),)))


@_rewords("deal", "ping")
def _attack_as_far_as_damage(story: Story, frame: Frame) -> bool:
    if _object(frame) == Quantity("damage", kind="combat") and not any(item.role for item in story.items):
        frame.objects = [defender] if (defender := frame.prep("to")) else []
    elif not (frame.verb == "ping" and frame.passive and _hit_in_combat(story, frame)):
        return False
    frame.then_damage = True
    return _become(frame, "attack")


@_rewords("fight")
def _fight_with(story: Story, frame: Frame) -> bool:
    fighter, other = frame.subject, _object(frame)
    if fighter is None or other is None or (tool := frame.prep("with|from")) is None:
        return False
    frame.subject = None
    return _become(frame, "use", [tool], Prep("on", Group((fighter, other))))


@_rewords("pay")
def _pay_for(story: Story, frame: Frame) -> bool:
    what = _object(frame)
    if story.actions:
        return False
    if isinstance(what, Attribute) and (keyword := what.name.removesuffix(" cost")) in KEYWORDS:
        return _become(frame, "activate", [AbilityOf(what.of, (keyword,))])
    paid = frame.prep("for") if story.trying is not None and what is None else None
    return paid is not None and _become(frame, "activate" if isinstance(paid, AbilityOf) else "cast", [paid])


@_rewords("use", "tap")
def _use_to(story: Story, frame: Frame) -> bool:
    """ "Use it to block" is "block with it"."""
    what = _object(frame)
    if what is not None and (action := _purpose(frame, "crew", "block", "attack", "target")):
        return _become(frame, action.verb, action.objects, *action.adjuncts, Prep("with", what))
    own_ability = Linked("to", (Clause("activate", objects=(AbilityOf(Pronoun("it")),)),))
    if frame.take(Linked, lambda each: each == own_ability):
        return _become(frame, "activate")
    return isinstance(what, AbilityOf) and Flag("again") in frame.adjuncts and _become(frame, "activate")


@_rewords("use", "cast")
def _to_the_rescue(story: Story, frame: Frame) -> bool:
    tool = _object(frame)
    if tool is None or story.trying is None or (rescue := frame.take(Linked, _is_rescue)) is None:
        return False
    inner = Frame(rescue.clauses[0])
    _threaten(story, inner.needed_object(), inner.prep("from") or Pronoun("it"))
    inner.finish()
    unaimed = _targets(story, tool) and not any(word_of(each) == "on" for each in frame.adjuncts)
    return _become(frame, frame.verb, None, *[Prep("on", Pronoun("it"))] * unaimed)


@_rewords("regenerate")
def _regenerate(story: Story, frame: Frame) -> bool:
    what = _object(frame)
    if what is not None and story.trying is not None and (threat := frame.prep("from")):
        _threaten(story, what, threat)
        what = Pronoun("it")
    return what is not None and not frame.adjuncts and _become(frame, "activate", [AbilityOf(what, ("regenerate",))])


@_rewords("animate")
def _animate(story: Story, frame: Frame) -> bool:
    return _become(frame, "activate", None, Linked("to", (Clause("become"),)))


@_rewords("enter")
def _enter_as_a_copy(story: Story, frame: Frame) -> bool:
    model = (
        as_thing(frame.prep("as", lambda each: as_thing(each).noun == "copy")) if story.trying is not None else Thing()
    )
    return bool(model.details) and _become(
        frame, "copy", [each.phrase for each in model.details if isinstance(each, Prep)]
    )


@_rewords("suffer spell")
def _spell_suffered(story: Story, frame: Frame) -> bool:
    victim = referents.one(
        story, frame.subject or Pronoun("it"), Role(story.speaker, fits=roles.permanent, prominence=3)
    )
    frame.subject = Person(story.opponent(victim.holder).word)
    return _become(frame, "cast", None, Prep("on", Pronoun(victim.label)))


@_rewords("flip")
def _flip_face_up(story: Story, frame: Frame) -> bool:
    return Flag("face up") in frame.adjuncts and _become(frame, "turn")


def _is_rescue(purpose: Linked) -> bool:
    clause = purpose.clauses[0]
    return purpose.word == "to" and clause.verb == "save" and any(word_of(each) == "from" for each in clause.adjuncts)


def _targets(story: Story, tool: Phrase) -> bool:
    card = as_thing(source_in(tool)).card
    return card is not None and re.search(r"target (?!spell)", story.face(card).oracle_text.lower()) is not None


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
