"""The targets of a spell or ability."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Linked,
    Mode,
    Phrase,
    Pronoun,
    Quantity,
    Thing,
    members,
)
from rules_core.english.story import casting, parties, referents, roles, when
from rules_core.english.story.deeds import Deed
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import TARGETS_SPELLS, Role, target_role
from rules_core.english.story.state import Actor, Item, Response, Story
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Targets

_THIRD_PERSON = (Pronoun("they"), Pronoun("he"))


def read_targets(story: Story, frame: Frame, deed: Deed) -> None:
    """The details that bear on when the action is taken, or that must be labelled before it: its targets."""
    while aimed := frame.prep("on|at|against|to", lambda phrase: not isinstance(phrase, Quantity | Attribute)):
        target(story, deed, aimed)
    while linked := frame.take(Linked, lambda each: each.word in ("by", "to") and each.clauses[0].verb == "target"):
        inner = Frame(linked.clauses[0])
        targeting(story, inner, deed)
        frame.adjuncts += inner.adjuncts
    for adjunct in frame.adjuncts:
        clause = adjunct.clauses[0] if isinstance(adjunct, Linked) and adjunct.word in ("by", "to") else None
        if clause and clause.verb == "counter" and clause.objects and deed.targets_itself:
            target(story, deed, clause.objects[0])
    if (
        deed.source.says(rf"(?m)^(counter|change the target of) {TARGETS_SPELLS}")
        and story.response is None
        and story.top
        and not story.timed
    ):
        story.response = story.top


def targeting(story: Story, frame: Frame, deed: Deed) -> None:
    means = frame.prep("with", lambda phrase: isinstance(phrase, AbilityOf | Mode))
    if isinstance(means, Mode):
        deed.decide("modes", *means.numbers)
    elif (means is None and _aims_another_trigger(story, deed)) or (
        isinstance(means, AbilityOf) and (deed.source.is_spell or not deed.targets_itself or "triggered" in means.which)
    ):
        named = means.source if isinstance(means, AbilityOf) else None
        source = referents.one(story, named, Role(prominence=0)) if isinstance(named, Thing) else None
        trigger = Deed(deed.actor, source or source_of_trigger(story, deed.source), deed.entry, targets_itself=False)
        target(story, trigger, frame.needed_object())
        deed.aims_trigger, deed.trigger_source = True, trigger.source
        return
    target(story, deed, frame.needed_object())


def _aims_another_trigger(story: Story, deed: Deed) -> bool:
    """A card with no target of its own is "cast targeting" what the trigger that it sets off targets."""
    aimless = not deed.targets_itself and not deed.source.says(r"\btarget")
    return aimless and source_of_trigger(story, deed.source) is not deed.source


def source_of_trigger(story: Story, default: Item) -> Item:
    pattern = r"(when|whenever|at the beginning)[^\n]*\btarget"
    return default if default.says(pattern) else next((i for i in reversed(story.items) if i.says(pattern)), default)


def target(story: Story, deed: Deed, phrase: Phrase) -> None:
    role = target_role(story, deed.actor, deed.source)
    for part in members(phrase):
        if isinstance(part, AbilityOf):
            story.response = when.response_to(story, part)
            if story.response.to != "*":
                _aim(story, deed, story.response.to)
            continue
        if part == Pronoun("everything"):
            continue
        if isinstance(part, Pronoun) and part.word == "itself":
            part = Pronoun(deed.source.label)
        elif part == Pronoun("it"):
            role = role.without(deed.source)
            role = _of_the_type_wanted(story, deed.source, role)
        person = _means_the_other_player(story, deed, part)
        found: list[Actor | Item] = [story.opponent(deed.actor)]
        if not person:
            found = (
                [*referents.things(story, part, role)]
                if part in _THIRD_PERSON
                else referents.entities(story, part, role)
            )
        for each in found:
            if isinstance(each, Item):
                _put_on_stack(story, deed, each)
            elif each is not deed.actor:
                story.victim = each
            _aim(story, deed, story.label(each) if isinstance(each, Item) else each.name)
        if not deed.targets_itself:
            aimed = parties.party_of(story, found)
            story.require(
                Targets(Kind.TARGET, aimed, source=parties.party(story, [deed.source])), f"{aimed.name} is targeted"
            )
            deed.aims_trigger = True


def _of_the_type_wanted(story: Story, source: Item, role: Role) -> Role:
    """The "it" that a card targets is something of a type that it can target, if there is such a thing."""
    phrases = re.findall(r"\btarget ((?:\w+,? ){0,4}\w+)", re.sub(r"\(.*?\)", "", source.text))
    if not phrases or source.says(r"any target|target (\w+ )?(permanent|player)"):
        return role
    words = set(" ".join(phrases).replace(",", "").split())

    def wanted(item: Item) -> bool:
        if "spell" in words:
            return item is story.latest
        return bool({kind.lower() for kind in item.traits.types} & words) or (
            "creature" in words and roles.creature(item)
        )

    found = [item for item in story.items if item is not source and wanted(item)]
    return replace(role, fits=found.__contains__) if found else role


def _means_the_other_player(story: Story, deed: Deed, phrase: Phrase) -> bool:
    """Whoever targets "them" or "her" doesn't target themselves."""
    if phrase not in _THIRD_PERSON or not deed.source.says("any target|target (player|opponent)"):
        return False
    by_the_other_player = story.text.first_person and deed.actor.name != "you"
    return not by_the_other_player and referents.is_person(phrase, story) and not referents.plural_name_in_focus(story)


def _put_on_stack(story: Story, deed: Deed, item: Item) -> None:
    """Something that targets spells is a response to the one that it targets."""
    source = deed.source
    if source.says(r"target (activated|triggered)") and not source.says(TARGETS_SPELLS) and story.response is None:
        if not item.used:
            raise Unclear(f"say which ability of {item.name} is on the stack, and how it got there")
        story.response = Response(item.label, ability=True)
    if not source.says(TARGETS_SPELLS):
        return
    only_spells = not source.says(r"any target|target (?!(\w+ ){0,4}spell)|spell or (\w+ )?(permanent|creature)")
    unplaced = item.zone is Zone.HAND or (only_spells and item in story.items[-1:])
    if not item.used and unplaced and not item.is_a("Land"):
        casting.cast_unannounced(story, item)
    if (
        item.used
        and story.settled
        and (item.is_spell or only_spells or deed.source.says("^(• )?counter|\n• counter"))
        and story.response is None
    ):
        raise Unclear(f"I can't tell whether {item.name} is still on the stack")
    was_cast = item.used and item.placement is not None and item.placement.zone is not Zone.BATTLEFIELD
    if was_cast and not story.settled and (item.is_spell or only_spells or story.response or item is story.latest):
        story.response = story.response or Response(item.label)


def _aim(story: Story, deed: Deed, name: str) -> None:
    if deed.targets_itself and deed.entry is not None:
        deed.entry.targets = (*(deed.entry.targets or ()), name)
    elif story.trying is None:
        deed.decide("targets", name)
