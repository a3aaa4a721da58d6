"""What an ordinal takes for granted: a second spell comes after a first."""

from dataclasses import replace
from itertools import pairwise

from rules_core.english.reading.noun_phrases import ORDINALS
from rules_core.english.reading.tree import Clause, Clauses, Pronoun, Thing, members
from rules_core.english.story import casting, referents, stacking
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Actor, Story
from rules_core.model.terms import Zone
from rules_core.scenario.questions.verdicts import Begin


def how_many_before(thing: Thing) -> int:
    another = thing.determiner == "another" and thing.card is not None and not thing.noun
    return next((ORDINALS.index(each) for each in thing.states if each in ORDINALS), int(another))


def supply(story: Story, thing: Thing, holder: Actor, zone: Zone) -> None:
    """Bring in those that come before the new thing, and that the question hasn't told of."""
    if not (count := how_many_before(thing)):
        return
    like = replace(thing, states=tuple(each for each in thing.states if each not in ORDINALS), details=(), owner=None)
    like = replace(like, determiner="a")
    earlier = [item for item in story.items if referents.names(story, like, item)]
    if thing.noun == "spell":
        _cast(story, like, holder, count - sum(item.holder is holder for item in earlier))
    elif len(earlier) < count:
        if thing.card is None or zone not in (Zone.HAND, Zone.BATTLEFIELD) or story.denies:
            raise Unclear("say what came before that one")
        for _ in range(count - len(earlier)):
            item = referents.one(story, like, Role(holder, new=True, prominence=0))
            if item.is_spell:
                raise Unclear(f"say what is done with the first {item.name}")


def not_yet_told(story: Story, frame: Frame, clauses: Clauses) -> Clauses:
    """ "As my third spell" is read as "after casting two spells", but those may be the ones that are named."""
    match clauses:
        case (
            Clause("cast", "past", Pronoun("themselves"), (Thing(None, "spell", count=int(count)) as spells,)) as first,
        ):
            told = sum(entry.do == "cast" and entry.player == story.speaker.name for entry in story.actions)
            left = count - told - sum(len([*members(each)]) - 1 for each in frame.objects)
            return (replace(first, objects=(replace(spells, count=left),)),) if left > 0 else ()
    return clauses


def aim_alike(story: Story) -> None:
    """A spell that is cast again with no target given is aimed as the first was."""
    casts = [entry for entry in story.actions if entry.do == "cast" and not entry.tried]
    for first, second in pairwise(casts):
        alike = (first.card, first.player) == (second.card, second.player) and first.targets and not second.targets
        if alike and not second.decisions.get("targets"):
            second.targets = first.targets
            story.assume(f"the second {second.card} has the same target")


def _cast(story: Story, spell: Thing, holder: Actor, count: int) -> None:
    """They are over and done with, so nothing that they brought about is asked after."""
    if count <= 0:
        return
    if story.response is not None or not all(entry.free for entry in story.actions):
        raise Unclear("say which spells were cast before that one")
    with stacking.meanwhile(story):
        for _ in range(count):
            item = referents.one(story, spell, Role(holder, zone=Zone.HAND, new=True, prominence=0))
            casting.cast(story, holder, item, Frame(Clause("cast"))).free = True
        story.write("ask", holder, ask=Begin())
    story.top = None
