"""Copies of spells: whether they are made, and what "the copy" is."""

from dataclasses import replace

from rules_core.english.reading.tree import Phrase, Thing, word_of
from rules_core.english.story import means, parties, referents, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Actor, Item, Story
from rules_core.english.story.verbs import Meaning
from rules_core.model.casting import Copy
from rules_core.model.events import Kind
from rules_core.scenario.questions.claims import COPIES, Happened, Triggers
from rules_core.scenario.questions.parties import Party


def made(story: Story, frame: Frame, agent: Phrase | None, wanted: Thing) -> Meaning:
    """ "Do I get a copy?", "how many storm copies do I get?" """
    by_storm = [each.name for each in wanted.keywords] == ["storm"] and not story.mentions("copy target")
    wanted = replace(wanted, keywords=()) if by_storm else wanted
    if not means.is_plain(replace(wanted, details=tuple(each for each in wanted.details if word_of(each) != "copy"))):
        raise Unclear
    player = parties.people(story, agent) if referents.may_be_person(agent, story) else None
    storm = next((item for item in story.items if item.used and item.traits.has("storm")), None)
    if storm is not None and wanted.determiner == "the" and story.actions[0].card == storm.name:
        return _storm_triggers(story, storm, player)
    copier = means.bring_about(story, frame, means.tool_of(story, frame, agent), [])
    copies = means.credited(story, Happened(Kind.COPY_SPELL, player=player), copier)
    words = means.number_words(wanted, "copy").replace("# copy", "# of those copies")
    return means.counted(Meaning(copies, story.speaker.party, "get", words, "copy|storm|replicate"), copies, wanted)


def _storm_triggers(story: Story, spell: Item, player: Party | None) -> Meaning:
    """ "The copies" takes for granted earlier spells that aren't told, so only the trigger can be looked for."""
    if story.mentions("triggered abilit|end the turn|exile all"):
        raise Unclear("say which spells were cast before it")
    triggers = Triggers(Kind.TRIGGER, parties.party(story, [spell]), player, words="storm")
    return Meaning(triggers, story.speaker.party, "get", "the storm copies", "storm")


def the_copy(story: Story, thing: Thing, holder: Actor | None) -> Item | None:
    """ "The copy", where one card copies the one other spell that has been cast."""
    if not story.asking or replace(thing, owner=None, determiner="") != Thing(noun="copy"):
        return None
    copiers = [item for item in story.items if workings.all_nodes(item, Copy)]
    spells = [item for item in story.items if item.is_spell and item.used and item not in copiers]
    if len(copiers) != 1 or len(spells) != 1 or story.mentions("token|as a copy|storm|replicate"):
        return None
    if holder not in (None, copiers[0].holder) or (holder is None and thing.determiner != "the"):
        return None
    item = story.add(COPIES.name, copiers[0].holder, None)
    item.described, item.text = COPIES, spells[0].text
    return item
