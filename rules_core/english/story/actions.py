"""Using a card in whatever way befits it, responding, and letting things resolve."""

from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Linked,
    Mode,
    Person,
    Phrase,
    Prep,
    Pronoun,
    Thing,
    as_thing,
    is_mana,
    source_in,
)
from rules_core.english.story import (
    activating,
    casting,
    choosing,
    clock,
    details,
    occasions,
    parties,
    paying,
    referents,
    siding,
    telling,
    when,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import find_prep, peek
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.options import PicksMode
from rules_core.scenario.questions.verdicts import Told

_PARTS_OF_A_DEED = ("target", "find", "discard", "name", "choose")  # As in "by cracking it and fetching a land".


@ACTIONS.of("use")
def _use(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    if what is None:
        raise Unclear
    actor = referents.player(story, who)
    frame.flag("already")
    frame.flag("again")
    if isinstance(what, Mode) and story.trying is not None and story.actions and not frame.adjuncts:
        story.require(PicksMode(actor.name, what.numbers[0]), "")
        return "choose that mode"
    what = activating.from_its_place(frame, what) if isinstance(what, AbilityOf) else what
    source = use(story, actor, what, frame)
    if aims := casting.targets_in_words(story, source):
        return f"use {source.name} on {aims}"
    manner = any(isinstance(each, Prep) and each.word != "with" for each in frame.clause.adjuncts)
    return f"use {source.name}" + " that way" * manner


def use(story: Story, actor: Actor, what: Phrase, frame: Frame, *, anew: bool = True) -> Item:
    """Cast or activate whatever the phrase means, as befits it. A permanent that acts by itself is left to."""
    card = peek(story, what)
    if (card is None or paying.makes_mana(card)) and (mana := frame.prep("for", is_mana)):
        frame.objects, frame.verb = [source_in(what)], "tap"
        frame.adjuncts.insert(0, Prep("for", mana))
        ACTIONS["tap"](story, frame)
        assert story.activation is not None
        return story.activation[0]
    known = len(story.items)
    if isinstance(what, Mode):
        frame.adjuncts.append(Prep("with", replace(what, of=None)))
    source, which = activating.source_of(story, actor, what)
    is_new = len(story.items) > known
    actor = source.holder if siding.acts_by_itself(story, as_thing(source.introduced_by)) else actor
    arrives = source.is_a("Aura") or bool(workings.on_arrival(source)) or source.says("when you cast this spell")
    arrives |= choosing.only_copies(source)
    unplaced = is_new and (not as_thing(what).owner or not (source.activated or story.actions))
    aims_only_then = find_prep(frame, "on") and not any(workings.targets(each) for each in source.activated)
    triggered = "triggered" in which or "enters" in which or bool(is_new and arrives and aims_only_then)
    from_hand = isinstance(what, AbilityOf) and bool(source.activated)
    if source.is_spell and not source.used and not from_hand:
        casting.cast(story, source.holder, source, frame)
    elif unplaced and arrives and (triggered or not source.activated) and source.placement:
        source.zone = source.placement.zone = Zone.HAND
        (casting.play_land if source.is_a("Land") else casting.cast)(story, actor, source, frame)
    elif (
        (source.activated or (source.is_a("Aura") and activating.grants_an_ability(source)))
        and not triggered
        and (not source.is_spell or (from_hand and not source.used))
        and (anew or source is not story.latest)
        and not (source is story.latest and arrives and story.activation is None)
    ):
        activating.activate(story, actor if anew else source.holder, source, frame, which)
    else:
        when.await_trigger(story, source)
        if triggered and not story.actions and story.stop is None and occasions.set_off(story, source, ()):
            story.asks.append(Told(Happened(Kind.TRIGGER, parties.party(story, [source])), f"{source.name} triggers"))
        details.read(story, frame, Deed(source.holder, source, None, targets_itself=False))
    return source


@ACTIONS.of("respond")
def _respond(story: Story, frame: Frame) -> str:
    to = frame.prep("to")
    if story.trying is None and (frame.subject == Person("nobody") or frame.clause.negated) and not frame.adjuncts:
        return ""
    story.response = when.response_to(story, to) if to else story.top
    if story.response is None and not any(item.role for item in story.items):
        raise Unclear("I can't tell what that is in response to")
    if (tool := frame.prep("with")) is not None:
        known = len(story.items)
        item, _ = activating.source_of(story, story.speaker, tool)
        if len(story.items) > known and item.placement is not None and item.traits.has("flash"):
            item.zone = item.placement.zone = Zone.HAND
            casting.cast(story, story.speaker, item, frame)
        else:
            use(
                story,
                story.speaker,
                replace(tool, source=Pronoun(item.label)) if isinstance(tool, AbilityOf) else Pronoun(item.label),
                frame,
            )
        return f"respond with {item.name}"
    if (how := frame.linked("by")) is None:
        raise Unclear
    inner = Frame(replace(how.clauses[0], subject=frame.subject))
    while more := frame.take(Linked, lambda each: each.word == "by" and each.clauses[0].verb in _PARTS_OF_A_DEED):
        inner.adjuncts.append(more)
    said = telling.perform(story, inner)
    inner.finish()
    return f"{said} in response"


@ACTIONS.of("wait", "pass", "resolve", "trigger")
def _let_happen(story: Story, frame: Frame) -> str:
    if frame.verb == "trigger" and isinstance(frame.subject, Thing | AbilityOf):
        source = frame.subject.source if isinstance(frame.subject, AbilityOf) else frame.subject
        if source is not None:
            item = referents.one(story, source, Role(clock.active(story) if story.timed else None, prominence=3))
            when.await_trigger(story, item)
            story.top = Response(item.label, ability=True)
            story.require(Happened(Kind.TRIGGER, parties.party(story, [item])), f"{item.name} triggers")
    elif frame.verb == "pass" and story.stack and story.stack[-1][1] != story.speaker.name and not frame.clause.objects:
        if len(story.stack) > 1:
            raise Unclear("say what has resolved by then")
        story.response, story.top, story.settled = None, None, True
    elif frame.verb == "resolve":
        what, caster = frame.object(), story.speaker
        if what is None and (card := peek(story, frame.subject)) and card.is_spell and isinstance(frame.subject, Thing):
            what = frame.subject
            if not referents.is_known(story, what) and what.owner is None:
                caster = story.unknown("who cast that spell", {f"it is {each.name}": each for each in story.actors})
        if isinstance(what, Thing) and what.card is not None:
            item = referents.one(story, what, Role(caster, zone=Zone.HAND, prominence=2))
            if not item.used:
                casting.cast(story, item.holder, item, frame)
        story.response, story.settled = None, True
    return ""
