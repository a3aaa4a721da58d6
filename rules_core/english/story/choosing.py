"""The choices made for a spell or ability: modes, names, payments and what to copy."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Group,
    Linked,
    Mode,
    Phrase,
    Place,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    as_thing,
    is_place,
    is_quantity,
    members,
)
from rules_core.english.story import (
    actions,
    aiming,
    casting,
    details,
    features,
    parties,
    payments,
    referents,
    roles,
    stacking,
    telling,
    workings,
)
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import peek
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.errors import Unsupported
from rules_core.model.events import Kind
from rules_core.model.flow import Modal, Pay
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Copies, Denied, Every, Happened
from rules_core.scenario.questions.options import Names, Picks, PicksMode, RepeatsMode


def choice(story: Story, frame: Frame, deed: Deed) -> bool:
    """Read the clause as a choice made for the action, if it is one."""
    what = frame.objects[0] if frame.objects else None
    if (frame.verb == "target" and what is not None) or (
        frame.verb in ("choose", "have") and as_thing(what).noun == "target" and deed.targets_itself
    ):
        aiming.targeting(story, frame, deed)
    elif frame.verb == "pay":
        payments.pay(story, frame, deed)
    elif frame.verb == "copy" and what is not None and deed.source.says("as a copy of"):
        copy(story, deed, frame.needed_object())
    elif frame.verb in ("enter", "become") and (
        model := frame.prep("as", is_copy) or (what if what and is_copy(what) else None)
    ):
        frame.objects.clear()
        copy(story, deed, next(each.phrase for each in as_thing(model).details if isinstance(each, Prep)))
    elif (
        frame.verb == "choose"
        and isinstance(what, Mode)
        and story.trying is not None
        and not (deed.entry and deed.entry.tried)
    ):
        frame.object()
        story.require(PicksMode(deed.actor.name, what.numbers[0]), "")
        story.wording = "choose that mode"
    elif frame.verb == "choose" and what is not None and (numbers := _modes_named(deed, what)):
        frame.object()
        deed.decide("modes", *numbers)
    elif frame.verb == "choose" and _is_an_object(as_thing(what), deed):
        _choose_object(story, frame, deed)
    elif (
        frame.verb == "choose"
        and as_thing(what).noun == "target"
        and (as_thing(what).count == 0 or as_thing(what).determiner == "no")
    ):
        frame.object()
        source = parties.party(story, [deed.source])
        story.require(
            Every((Happened(Kind.TRIGGER, source), Denied(Happened(Kind.TARGET, source=source)))), "nothing is targeted"
        )
        story.wording = "choose no targets"
    elif frame.verb == "choose" and as_thing(what).keywords and deed.entry and "modes" in deed.entry.decisions:
        frame.object()  # It has picked out the mode.
    elif frame.verb in ("choose", "use") and isinstance(what, Mode):
        frame.object()
        times = frame.prep("", lambda phrase: is_quantity(phrase, "time"))
        count = (times.count or 1) if isinstance(times, Quantity) else 1
        if (
            count > 1
            and story.trying is not None
            and not any(m.repeats for m in workings.all_nodes(deed.source, Modal))
        ):
            _the_same_mode(story, deed)
        else:
            deed.decide("modes", *what.numbers * count)
    elif frame.verb == "choose" and what == Attribute("same mode", None) and story.trying is not None:
        frame.object()
        most = max((each.most for each in workings.all_nodes(deed.source, Modal) if type(each.most) is int), default=2)
        frame.prep("", lambda phrase: is_quantity(phrase, "time") and (phrase.count or 0) <= most)
        _the_same_mode(story, deed)
    elif frame.verb == "choose" and isinstance(what, Quantity) and what.unit in ("x", ""):
        frame.object()
        deed.decide("numbers", what.count)
    elif frame.verb == "name" or (
        frame.verb == "choose" and isinstance(what, Thing) and what.card is None and not what.determiner
    ):
        _name(story, deed, frame.needed_object())
    else:
        return False
    return True


def _modes_named(deed: Deed, phrase: Phrase) -> list[int]:
    """ "Choosing artifacts and graveyards", where each word is in just one mode."""
    modes, numbers = [line for line in deed.source.text.splitlines() if line.startswith("•")], []
    for part in members(phrase):
        thing = as_thing(part)
        is_bare = thing.plural and replace(thing, states=()) == Thing(noun=thing.noun, kinds=thing.kinds, plural=True)
        is_bare &= set(thing.states) <= {"only"}
        word = "graveyard" if part == Place(Zone.GRAVEYARD) else thing.noun.lower() if is_bare else ""
        having = [at for at, mode in enumerate(modes, 1) if word and re.search(rf"\ball {word}s\b", mode)]
        if len(having) != 1:
            return []
        numbers += having
    return numbers


def _the_same_mode(story: Story, deed: Deed) -> None:
    story.require(RepeatsMode(deed.actor.name), "")
    story.wording = f"choose the same mode more than once for {deed.source.name}"


def _is_an_object(what: Thing, deed: Deed) -> bool:
    if what.card is not None:
        return not deed.source.says("card name")
    return bool(what.determiner) and deed.source.says("as a copy of")


def _name(story: Story, deed: Deed, what: Phrase) -> None:
    """A name can be chosen only if the card is in the game, so one that isn't is put in a hand."""
    if story.trying is None:
        deed.decide("picks", features.choice_named(story, what))
        return
    if deed.source.says("card name"):
        name = referents.one(story, what, Role(story.opponent(deed.actor), zone=Zone.HAND, prominence=0)).name
    else:
        name = features.choice_named(story, what)
    story.require(Names(parties.party(story, [deed.source]), name), "")
    story.wording = f"choose {name} for {deed.source.name}"


def _choose_object(story: Story, frame: Frame, deed: Deed) -> None:
    if deed.source.says("as a copy of"):
        copy(story, deed, frame.needed_object())
        return
    place = frame.prep("from|in", is_place)
    what = frame.needed_object()
    if isinstance(what, Thing) and place is not None:
        what = replace(what, details=(*what.details, Prep("in", place)))
    if isinstance(what, Thing) and not referents.is_known(story, what) and not what.details and not what.owner:
        raise Unclear("I can't tell where that card is")
    chosen = referents.things(story, what, Role(deed.actor, prominence=3))
    for item in chosen:
        if item.zone is Zone.HAND:
            item.holder.known.add(Zone.HAND)
    party = parties.party(story, chosen)
    story.require(Picks(story.speaker.name, party), f"{party.name} is chosen")
    story.wording = f"choose {party.name}"


def copy(story: Story, deed: Deed, phrase: Phrase) -> None:
    if phrase == Pronoun("everything"):
        phrase = Thing(noun="Creature", kinds=("Creature",), determiner="a")
    model = referents.one(
        story, phrase, Role(deed.actor, fits=lambda item: item is not deed.source and roles.permanent(item))
    )
    if as_thing(model.introduced_by).noun == "spell" and not model.used:
        raise Unsupported("say whether that spell has resolved by then")
    story.notice([deed.source], 4)
    deed.source.text += f"\n{model.text}"
    if story.trying is None and model.placement is not None:
        deed.decide("picks", model.label)
    else:
        story.require(
            Copies(parties.party(story, [deed.source]), parties.party(story, [model])), f"{model.name} is copied"
        )
        story.wording = f"have {deed.source.name} copy {model.name}"


@ACTIONS.of("target", "pay", "copy", "choose", "name", "cause")
def _choice_told_apart(story: Story, frame: Frame) -> str:
    """ "I target it with the trigger", "they pay {2}": a choice for something already told."""
    if frame.verb == "target":
        return _target_with(story, frame)
    if frame.verb == "cause" and story.latest is None and (caused := frame.linked("to")):
        inner = Frame(caused.clauses[0])
        if referents.may_be_person(inner.subject, story):
            return _made_to(story, frame, inner)
        inner.adjuncts += frame.adjuncts
        frame.adjuncts = []
        said = telling.perform(story, inner)
        inner.finish()
        return said
    if frame.verb == "name" and frame.subject is not None and not referents.may_be_person(frame.subject, story):
        return _has_named(story, frame)
    if frame.verb == "copy" and not referents.may_be_person(frame.subject, story) and frame.subject is not None:
        story.latest = referents.one(
            story, frame.subject, Role(story.speaker, zone=Zone.HAND, fits=lambda i: i.says("copy"), prominence=3)
        )
        moved_on = story.latest.used and story.actions[-1].card != story.latest.name
        if story.trying is not None and moved_on and not story.latest.activated:
            raise Unsupported(f"what {story.latest.name} copies was chosen as it entered")
        if story.latest.zone is Zone.HAND:
            model = referents.one(story, frame.needed_object(), Role(story.speaker, fits=roles.permanent))
            frame.objects = [Pronoun(model.label)]
            ACTIONS["play"](story, Frame(Clause("play", objects=(Pronoun(story.latest.label),))))
    if frame.verb == "pay" and not story.actions and story.stop is None:
        payments.prompt_payment(story, frame)
    source = story.latest or next(
        (item for item in reversed(story.items) if item.role == "attacker" or story.stop or story.top), None
    )
    if source is None:
        raise Unclear
    entry = next((each for each in reversed(story.actions) if each.player == story.speaker.name), None)
    deed = Deed(story.speaker, source, entry, targets_itself=False)
    if frame.verb == "cause" and (caused := frame.linked("to")):
        details.follow(story, deed, replace(caused.clauses[0], adjuncts=(*caused.clauses[0].adjuncts, *frame.adjuncts)))
        frame.adjuncts = []
    elif not choice(story, frame, deed):
        return telling.narrate(story, frame)
    if frame.verb == "pay" and (aim := frame.take(Linked, lambda each: each.clauses[0].verb == "target")):
        details.follow(story, deed, aim.clauses[0])
    if frame.verb == "pay" and (goal := frame.linked("to")) is not None:
        paid_for = (each for item in story.items for each in workings.effects_of(item) if workings.nodes(each, Pay))
        if goal.clauses[0].verb == "copy" and any(workings.does(each, "copy") for each in paid_for):
            return story.wording
        if "more than once" in story.wording:
            return story.wording  # If it can't be paid for again, nothing comes of it again.
        wording = story.wording
        details.follow(story, deed, goal.clauses[0], purpose=True)
        story.wording = wording and f"{wording} for that"
    return story.wording


def _made_to(story: Story, frame: Frame, inner: Frame) -> str:
    """ "They make me discard it with X": they use X, and I do that."""
    tool = inner.prep("with") or frame.prep("with")
    if tool is None and inner.verb in ("mill", "discard", "sacrifice", "draw") and not frame.adjuncts:
        telling.tell(story, inner.clause, inner=True)
        return ""
    if tool is None:
        raise Unclear
    frame.adjuncts.append(Linked("to", (replace(inner.clause, adjuncts=tuple(inner.adjuncts)),)))
    actions.use(story, story.speaker, tool, frame)
    return ""


def _has_named(story: Story, frame: Frame) -> str:
    """ "It is naming that card" says what was chosen as it entered."""
    assert frame.subject is not None
    what = frame.needed_object()
    name = referents.one(story, what, Role()).name if what == Pronoun("it") else features.choice_named(story, what)
    role = Role(story.opponent(story.speaker), guessed=True, prominence=0)
    features.starting(referents.one(story, frame.subject, role)).decisions.setdefault("picks", []).append(name)
    return ""


def _target_with(story: Story, frame: Frame) -> str:
    who, what = frame.roles()
    tool = frame.prep("with") if who is None or referents.may_be_person(who, story) else who
    if what is None:
        raise Unclear
    if isinstance(what, Pronoun) and what.word != "itself" and not referents.is_person(what, story):
        role = Role(fits=roles.permanent, prominence=3).without(*(item for item in story.items if item.stand_in))
        if (card := peek(story, tool) or _just_cast(story, tool)) is not None:
            role = aiming.of_the_type_wanted(story, card, role)
        what = Pronoun(referents.one(story, what, role).label)
    if (spell := _just_cast(story, tool)) is not None and story.trying is not None:
        entry = story.actions[-1]
        entry.tried = True
        aiming.target(story, Deed(spell.holder, spell, entry, True, effect=workings.spell_effect(spell)), what)
        return f"target that with {spell.name}"
    unsaid = tool is None and not story.actions
    if tool is None or (isinstance(tool, AbilityOf) and tool.source is None):
        tool = _unnamed_tool(story, tool.which if isinstance(tool, AbilityOf) else ())
    if (
        (card := peek(story, tool))
        and card.role
        and card.says(r"whenever [^.]*(attacks|blocks)[^.]*target")
        and story.trying is None
    ):
        tool = AbilityOf(Pronoun(card.label), ("triggered",))
    if isinstance(what, Thing) and frame.prep("", lambda phrase: phrase == Quantity("time", 2)):
        once = referents.one(story, what, Role(story.opponent(story.speaker), guessed=True))
        what = Group((Pronoun(once.label),) * 2)
    frame.adjuncts.append(Prep("on", what))
    source = actions.use(story, story.speaker, tool, frame)
    if unsaid:
        story.focus[-1].pop(source, None)
    others = (item.name for item in reversed(story.focus[-1]) if item is not source)
    aimed = next(others, "that player" if referents.may_be_person(what, story) else "itself")
    if as_thing(what).details:  # Something that only describes the target may have been mentioned after it.
        aimed = casting.targets_in_words(story, source) or aimed
    return f"target {aimed} with {source.name}" + "'s ability" * (not source.is_spell and not source.is_a("Aura"))


def _just_cast(story: Story, tool: Phrase | None) -> Item | None:
    """In "I cast this spell. Can I target that?", the target is for that casting."""
    spell, last = story.latest, story.actions[-1] if story.actions else None
    if spell is None or last is None or last.do != "cast" or last.targets or story.timed or story.settled:
        return None
    same = tool is None or referents.names(story, tool, spell)
    return spell if same and spell.holder is story.speaker and workings.targets(workings.spell_effect(spell)) else None


def _unnamed_tool(story: Story, which: tuple[str, ...]) -> Phrase:
    """ "With the trigger" is one that the story has set off, and "with an activated ability" any."""
    cause = story.latest or next((item for item in story.items if item.role == "attacker"), None)
    if cause is not None and "activated" not in which:
        return AbilityOf(Pronoun(aiming.source_of_trigger(story, cause).label), (*which, "triggered"))
    own = [item for item in story.items if item.holder is story.speaker and any(map(workings.targets, item.activated))]
    if (
        not (story.actions or which or story.questioning)
        and len(own) == 1
        and own[0].stated
        and own[0].zone is Zone.BATTLEFIELD
    ):
        return Pronoun(own[0].label)
    if story.actions or which != ("activated",):
        raise Unclear
    return Pronoun(stacking.sample(story, "activated, with a target", story.speaker).label)


def only_copies(card: Item) -> bool:
    """It enters as a copy of what players say that it is used "on", as it has no target of its own."""
    return card.says("enter.* as a copy of") and not card.says(r"\btarget\b")


def is_copy(phrase: Phrase) -> bool:
    return isinstance(phrase, Thing) and phrase.noun == "copy" and len(phrase.details) == 1
