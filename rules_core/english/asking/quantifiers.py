"""Words such as "any", "all", "only" and "other", which a made-up board would not put to the test."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Person, Thing, as_thing, phrases_in
from rules_core.english.story import referents
from rules_core.english.story.frames import Unclear
from rules_core.english.story.means import says
from rules_core.english.story.state import Story
from rules_core.scenario.questions.provisos import OnlyIfNot


def weigh(story: Story, clause: Clause) -> None:
    _check_others_are_not_the_host(story, clause)
    if (
        clause.verb == "be"
        and any(as_thing(each).determiner == "the" for each in clause.objects)
        and says(story, "the same")
    ):
        raise Unclear("ask whether it is a new object")
    parts = (clause.subject, *clause.objects)
    if any(_is_sweeping(story, as_thing(each)) for each in parts) or _is_of_every_opponent(story, clause):
        story.asks.append(OnlyIfNot("One example can't show that: name the cards, and say what happens."))


def _is_sweeping(story: Story, thing: Thing) -> bool:
    if "only" in thing.states and thing.owner is None and thing.count is None:
        return True
    if thing.card is not None or not thing.kinds + (thing.noun,) * (thing.noun in ("token", "spell", "permanent")):
        return False
    if story.actions or referents.is_known(story, replace(thing, determiner="the")):
        return False
    owned = thing.plural and thing.owner is not None and says(story, "all (of )?(my|his|her|their)")
    return owned or thing.determiner in ("all", "each") or (thing.determiner == "any" and not thing.plural)


def _is_of_every_opponent(story: Story, clause: Clause) -> bool:
    """With two players, the one who is targeted is every opponent."""
    each = len(story.actors) == 2 and Person("opponents") in phrases_in(clause) and says(story, "each|every|all")
    return each and story.mentions("target (player|opponent)|any target")


def _check_others_are_not_the_host(story: Story, clause: Clause) -> None:
    """An Aura or Equipment that is new to the story would be attached to whatever the question is about."""
    worn = as_thing(clause.subject)
    if worn.card is None or referents.is_known(story, worn) or worn.details:
        return
    others = any("other" in as_thing(each).states for each in clause.objects)
    if others and not {"Aura", "Equipment"}.isdisjoint(story.face(worn.card).type_line.split()):
        raise Unclear(f"say what {story.face(worn.card).name} is attached to")
