"""Passing up what a spell or ability offers: "and find nothing", "I didn't exile anything"."""

from dataclasses import replace

from rules_core.english.reading.tree import Pronoun, source_in
from rules_core.english.story import parties, referents
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario.questions.options import Avoids

_EVENTS = {
    "find": Avoids(Kind.MOVE, origin=Zone.LIBRARY),
    "exile": Avoids(Kind.MOVE, destination=Zone.EXILE),
    "imprint": Avoids(Kind.MOVE, destination=Zone.EXILE),
}


def applies(story: Story, frame: Frame) -> bool:
    nothing = Pronoun("everything" if frame.clause.negated else "nothing")
    return frame.verb in _EVENTS and frame.objects == [nothing] and not story.asking and story.latest is not None


@ACTIONS.of(*(f"{verb} nothing" for verb in _EVENTS))
def _forgo(story: Story, frame: Frame) -> str:
    source, verb = story.latest, frame.verb.split()[0]
    if source is None or not source.says("search" if verb == "find" else "exile"):
        raise Unclear
    frame.prep("with", lambda phrase: phrase == Pronoun("it") or referents.names(story, source_in(phrase), source))
    story.require(replace(_EVENTS[verb], cause=parties.party(story, [source])), "")
    return frame.verb
