"""Copying spells and abilities, and changing their targets."""

from rules_core.english.reading.tree import AbilityOf, Clause, Phrase, Prep, Pronoun, as_thing
from rules_core.english.story import parties, referents, workings
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Story
from rules_core.model.casting import ChangeTargets, Copy
from rules_core.model.events import Kind
from rules_core.model.selectors import THIS
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.options import Retargeted


def applies(frame: Frame, deed: Deed) -> bool:
    """Whether the clause says what a card that copies spells or changes targets is used for."""
    if deed.entry is None:
        return False
    if not deed.targets_itself and deed.aims_trigger:
        deed.effect = next((each for each in workings.effects_of(deed.source) if workings.targets(each)), None)
    if frame.verb == "copy":
        return bool(workings.nodes(deed.effect, Copy))
    aims_anew = workings.does(deed.effect, "retarget") or any(c.new_targets for c in workings.nodes(deed.effect, Copy))
    return aims_anew and (
        frame.verb in ("redirect", "retarget") or (frame.verb in ("steal", "target") and _has_spell(frame, deed))
    )


def as_a_change(aiming: Clause) -> Clause:
    """ "Make that spell target it" is "redirect that spell to it"."""
    if aiming.subject is None or len(aiming.objects) != 1:
        raise Unclear
    new = as_thing(aiming.subject).owner if aiming.objects == (Pronoun("themselves"),) else aiming.objects[0]
    if new is None:
        raise Unclear
    return Clause("retarget", objects=(aiming.subject,), adjuncts=(Prep("to", new), *aiming.adjuncts))


def _has_spell(frame: Frame, deed: Deed) -> bool:
    return frame.subject is not None if frame.verb == "target" else workings.does(deed.effect, "retarget")


def read(story: Story, frame: Frame, deed: Deed) -> None:
    spell = _spell(story, deed)
    source = parties.party(story, [spell])
    new = frame.prep("to|at|on")
    if frame.verb in ("target", "redirect"):
        new = frame.needed_object()
    elif (what := frame.object()) is not None and not _is(story, what, spell):
        raise Unclear
    if frame.verb == "copy":
        if new is not None:
            raise Unclear
        if not (story.response and story.response.ability):
            story.require(Happened(Kind.COPY_SPELL, source=source), f"{spell.name} is copied")
        story.wording = f"copy {spell.name} with {deed.source.name}"
        return
    if new is None and any(each.to == THIS for each in workings.nodes(deed.effect, ChangeTargets)):
        new = Pronoun(deed.source.label)
    story.wording = f"use {deed.source.name} on {spell.name}"
    if new is not None:
        to_itself = any(each.to == THIS for each in workings.nodes(deed.effect, ChangeTargets))
        new = Pronoun((deed.source if to_itself else spell).label) if new == Pronoun("itself") else new
        aim = parties.party_of(story, referents.entities(story, new, Role(story.opponent(deed.actor), guessed=True)))
        story.require(Retargeted(source, aim), f"{spell.name} comes to target {aim.name}")
        story.wording = f"point {spell.name} at {aim.name} with {deed.source.name}"


def _spell(story: Story, deed: Deed) -> Item:
    """The one that the deed targets or responds to."""
    assert deed.entry is not None
    labels = (*(deed.entry.targets or ()), deed.entry.in_response_to)
    found = [item for label in labels for item in story.items if item.label == label]
    if not found:
        raise Unclear("I can't tell which spell that is")
    return found[0]


def _is(story: Story, phrase: Phrase, spell: Item) -> bool:
    return (
        isinstance(phrase, AbilityOf)
        or phrase in (Pronoun("it"), Pronoun(spell.label))
        or referents.names(story, phrase, spell)
    )
