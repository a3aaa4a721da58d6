"""A permanent that is said to phase in does so in its controller's next untap step (502.1)."""

from rules_core.english.reading.tree import Pronoun, as_thing
from rules_core.english.story import clock, features, means, parties, referents, roles
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.rewording import become, rewords
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS
from rules_core.model.events import Kind
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import Happened


@rewords("phase in")
def _told(story: Story, frame: Frame) -> bool:
    return not story.questioning and story.trying is None and become(frame, "await phasing")


@ACTIONS.of("await phasing")
def _await_phasing(story: Story, frame: Frame) -> str:
    cause = frame.prep("from", lambda phrase: as_thing(phrase).card is not None)
    if frame.subject is None or (story.stop is not None and story.actions):
        raise Unclear
    if frame.subject == Pronoun("everything"):
        items = [item for item in story.items if item.holder is story.speaker and item.zone is Zone.BATTLEFIELD]
    else:
        items = referents.things(story, frame.subject, Role(story.speaker, fits=roles.permanent, prominence=3))
    if not items:
        raise Unclear
    if cause is not None:
        means.bring_about(story, frame, cause, [*items])
    if story.actions:
        clock.next_turn(story, items[0].holder)
        story.step = Step.UPKEEP
        story.stop = (story.turn, story.step)
    else:
        for item in (each for each in items if "phased out" not in each.states):
            features.set_state(story, item, "phased out")
        clock.reach(story, Step.UNTAP, items[0].holder)
    party = parties.party(story, items)
    story.require(Happened(Kind.PHASE, party, label="in"), f"{party.name} phases in")
    return ""
