"""Clauses on a noun that say what happened to it before the story begins: "that I stole", "that entered as a copy"."""

from dataclasses import replace

from rules_core.english.reading import chronology
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    source_in,
)
from rules_core.english.story import casting, features, prelude, referents, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role, target_role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import Readers
from rules_core.model.terms import Zone

_RECALLED: Readers[None] = Readers()  # (story, frame, item)
_OWN_OCCASIONS = ("enter", "transform", "resolve", "attack")


def recall(story: Story, item: Item, clause: Clause) -> None:
    if clause.verb in _RECALLED and not clause.negated and not clause.mood:
        frame = Frame(clause)
        frame.take(Linked, _is_own_occasion)
        _RECALLED[clause.verb](story, frame, item)
        frame.flag("already")
        frame.finish()
    elif clause.subject is None and (
        clause.verb in ("be", "have", "wear") or (clause.passive and clause.verb != "block")
    ):
        telling.tell(story, replace(clause, subject=Pronoun(item.label)), inner=True)
    else:
        raise Unclear


def as_a_state_if_needed(story: Story, clause: Clause) -> Clause:
    """ "I stole it with X" may be from so long ago that it can't be played now: then it says how things stand."""
    taken = as_thing(clause.objects[0] if len(clause.objects) == 1 else None)
    if clause.form != "past" or clause.negated or clause.mood or not taken.headed or story.actions:
        return clause
    tools = [each for each in clause.adjuncts if isinstance(each, Prep) and as_thing(each.phrase).card is not None]
    exiles = clause.verb == "exile" and as_thing(clause.subject).card is not None and not clause.adjuncts
    steals = clause.verb in ("steal", "take") and isinstance(clause.subject, Person) and len(tools) == 1
    ways = {"it is played out": False, "it was done earlier": True}
    if not (exiles or steals) or clause.adjuncts[1:] or not story.unknown("when that was taken", ways, when="needed"):
        return clause
    if exiles:
        return replace(clause, verb="have exiled")
    held = replace(taken, owner=None, details=(*taken.details, Linked("that", (replace(clause, objects=()),))))
    return Clause("control", subject=clause.subject, objects=(held,))


def _is_own_occasion(time: Linked) -> bool:
    """ "When it entered" only says which of its abilities did it."""
    first = time.clauses[0]
    plain = all(each == Place(Zone.BATTLEFIELD) for each in first.objects) and not first.adjuncts
    return time.word in ("when", "as") and first.subject == Pronoun("it") and first.verb in _OWN_OCCASIONS and plain


def _done_to_it(frame: Frame) -> bool:
    return frame.passive or (frame.subject is not None and not frame.objects)


def _tool(story: Story, frame: Frame) -> Phrase | None:
    """The card that did it."""
    if frame.subject is not None and not referents.may_be_person(frame.subject, story):
        return frame.subject
    if using := frame.take(Linked, lambda each: each.word == "by" and each.clauses[0].verb in ("use", "cast")):
        inner = Frame(using.clauses[0])
        tool = inner.needed_object()
        inner.finish()
        return source_in(tool)
    found = frame.prep("with|by|from|under|to", lambda phrase: as_thing(source_in(phrase)).card is not None)
    return found and source_in(found)


def _in_the_past(frame: Frame) -> None:
    frame.flag("this turn")
    frame.flag("last turn")


@_RECALLED.of("cast", "play", "enter")
def _arrived(story: Story, frame: Frame, item: Item) -> None:
    relatives = (each.clauses[0] for each in story.phrases if isinstance(each, Linked) and each.word == "that")
    if any(each.verb == frame.verb and any(map(chronology.is_later, each.adjuncts)) for each in relatives):
        raise Unclear("tell me what happens in the order in which it happens")
    dated = any(each in (Flag("this turn"), Flag("last turn"), Flag("now")) for each in frame.adjuncts)
    unheard_of = item.starts_in is Zone.BATTLEFIELD and not any(item in each for each in story.focus)
    if story.actions and story.asking and frame.clause.form == "plain" and unheard_of and not dated:
        raise Unclear("say when that arrives")  # It may well be after what has been told.
    if frame.verb == "enter":
        if frame.objects == [Place(Zone.BATTLEFIELD)]:
            frame.objects = []
    elif not _done_to_it(frame):
        raise Unclear
    if frame.verb == "cast":
        casting.recall_how(story, frame, item)
    copy = as_thing(frame.prep("as", lambda phrase: as_thing(phrase).noun == "copy"))
    features.apply(story, item, Thing(details=copy.details))
    story.ordered |= frame.flag("in that order")
    frame.flag("last turn")
    if frame.flag("this turn") or frame.flag("now"):
        features.starting(item).summoning_sick = True


@_RECALLED.of("own")
def _owned(story: Story, frame: Frame, item: Item) -> None:
    features.starting(item).owner = referents.player(story, frame.prep("by") or frame.subject).name


@_RECALLED.of("exile", "imprint")
def _exiled(story: Story, frame: Frame, item: Item) -> None:
    frame.flag("last turn")
    if not _done_to_it(frame):
        prelude.exiled_by(story, item, frame.needed_object())
    elif (tool := _tool(story, frame)) is not None:
        exiled_under(story, item, tool)
    else:
        raise Unclear


def exiled_under(story: Story, item: Item, exiler: Phrase) -> None:
    """Whose the exiler is, if the question doesn't say, follows from whose cards it exiles."""
    text = story.face(card).oracle_text if (card := as_thing(exiler).card) is not None else ""
    holder = item.holder if "from your" in text or "you control" in text else story.opponent(item.holder)
    prelude.exiled_by(story, prelude.means(story, exiler, holder), Pronoun(item.label))


@_RECALLED.of("steal", "take")
def _stolen(story: Story, frame: Frame, item: Item) -> None:
    if frame.flag("this turn"):
        features.starting(item).summoning_sick = _done_to_it(frame)
    _in_the_past(frame)
    robbed = frame.prep("from", lambda phrase: referents.may_be_person(phrase, story))
    owner = referents.player(story, robbed) if robbed else None
    if _done_to_it(frame):
        who = frame.prep("by", lambda phrase: referents.may_be_person(phrase, story)) or frame.subject
        thief = referents.player(story, who) if referents.may_be_person(who, story) else item.holder
        prelude.stolen(story, item, thief, _tool(story, frame), owner)
        return
    role = Role(owner or story.opponent(item.holder), new=True)
    for taken in referents.things(story, frame.needed_object(), role):
        prelude.stolen(story, taken, item.holder, Pronoun(item.label), owner)


@_RECALLED.of("target", "tap")
def _targeted(story: Story, frame: Frame, item: Item) -> None:
    frame.flag("this turn")
    if frame.verb == "tap" and (_done_to_it(frame) or not frame.objects or not item.says("tap target")):
        features.set_state(story, item, "tapped")
    elif item.zone is Zone.HAND and not _done_to_it(frame):
        _aim_when_cast(story, item, frame.needed_object())
    elif not _done_to_it(frame):
        role = replace(target_role(story, item.holder, item), prominence=1)
        aims = referents.entities(story, frame.needed_object(), role)
        prelude.targeted_by(story, item, aims)
        for aim in (each for each in aims if isinstance(each, Item) and frame.verb == "tap"):
            features.set_state(story, aim, "tapped")
    elif (tool := _tool(story, frame)) is not None:
        prelude.targeted_by(story, prelude.means(story, tool, item.holder, guessed=True), [item])
    else:
        raise Unclear


def _aim_when_cast(story: Story, spell: Item, phrase: Phrase) -> None:
    if not spell.is_spell:
        raise Unclear
    role = replace(target_role(story, spell.holder, spell).without(spell), prominence=1)
    aims = (each.label if isinstance(each, Item) else each.name for each in referents.entities(story, phrase, role))
    features.starting(spell).decisions.setdefault("targets", []).extend(aims)


@_RECALLED.of("name", "choose")
def _named(story: Story, frame: Frame, item: Item) -> None:
    features.apply(story, item, Thing(details=(Prep("naming", frame.needed_object()),)))


@_RECALLED.of("copy")
def _copied(story: Story, frame: Frame, item: Item) -> None:
    _in_the_past(frame)
    features.make_copy(story, item, frame.needed_object())


@_RECALLED.of("animate", "crew")
def _animated(story: Story, frame: Frame, item: Item) -> None:
    frame.flag("this turn")
    if not _done_to_it(frame):
        raise Unclear
    if frame.verb == "animate" and (tool := _tool(story, frame)) is not None:
        prelude.affected_by(story, item, tool)
        prelude.made_so(story, item, Thing(noun="Creature", kinds=("Creature",)))
    else:
        prelude.animated(story, item)


@_RECALLED.of("transform", "flip")
def _transformed(story: Story, frame: Frame, item: Item) -> None:
    _in_the_past(frame)
    features.set_state(story, item, "transformed")
