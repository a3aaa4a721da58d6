"""What clauses about revealing cards claim."""

from rules_core.english.reading.tree import (
    AbilityOf,
    Linked,
    Phrase,
    Place,
    as_thing,
)
from rules_core.english.story import parties, referents
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.happenings import FROM_THE_TOP, on_top_of_library
from rules_core.english.story.means import bring_about
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Story
from rules_core.english.story.verbs import MEANINGS, Meaning
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import (
    Every,
)
from rules_core.scenario.questions.options import Picks


@MEANINGS.of("reveal")
def _reveal(story: Story, frame: Frame) -> Meaning:
    """Only what is turned up from a library: it says what was there."""
    who, cards = frame.roles()
    frame.prep("with|from", lambda phrase: isinstance(phrase, AbilityOf | Place))
    frame.prep("for", lambda phrase: bool(as_thing(phrase).keywords))
    if (tool := frame.prep("with|to|for", lambda phrase: as_thing(phrase).card is not None)) is not None:
        bring_about(story, frame, tool, [])
    if story.trying is not None and as_thing(cards).card is not None and cards is not None and story.mentions("reveal"):
        return _reveal_by_choice(story, frame, referents.player(story, who), cards)
    if frame.clause.asked or cards is None or story.trying is not None or not story.mentions(FROM_THE_TOP):
        raise Unclear
    actor = referents.player(story, who)
    party = parties.party(story, on_top_of_library(story, cards, actor))
    return Meaning(Every(()), actor.party, "reveal", party.name)


def _reveal_by_choice(story: Story, frame: Frame, actor: Actor, cards: Phrase) -> Meaning:
    frame.take(Linked, lambda each: each.word == "to" and each.clauses[0].verb == "put" and not each.clauses[0].objects)
    if story.mentions(FROM_THE_TOP):
        items = on_top_of_library(story, cards, actor)
    else:
        items = referents.things(story, cards, Role(actor, zone=Zone.HAND))
        actor.known.add(Zone.HAND)
    party = parties.party(story, items)
    return Meaning(Picks(actor.name, party), actor.party, "reveal", party.name, "reveal", (party,))
