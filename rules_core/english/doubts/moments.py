"""Verdicts that hold of another moment than the one that the question has in mind."""

from itertools import pairwise

from rules_core.english.doubts.signs import attempts, is_negative
from rules_core.english.reading.tree import Clause, Thing, is_mana
from rules_core.english.story import forerunners, workings
from rules_core.english.story.means import says
from rules_core.english.story.state import Story
from rules_core.judgement import Judgement
from rules_core.model.abilities import Triggered


def untimely(story: Story, judgement: Judgement) -> str:
    """Why the answer may be about the wrong moment, if it may."""
    clauses = [each for each in story.phrases if isinstance(each, Clause)]
    doubt = _hand_after_a_draw(clauses) or _spell_never_cast(story)
    return doubt or ("" if is_negative(judgement) else _put_off(story, clauses))


def _hand_after_a_draw(clauses: list[Clause]) -> str:
    """A hand is laid out as it is at the start, so a size that is given after a draw would count that card twice."""
    for first, then in pairwise(each for each in clauses if not each.asked):
        sized = any(isinstance(each, Thing) and each.noun == "card" and each.count for each in then.objects)
        if (first.verb, first.form, then.verb) == ("draw", "plain", "have") and sized:
            return "Say how many cards are in hand before the draw."
    return ""


def _spell_never_cast(story: Story) -> str:
    """A "second spell" has been taken for the only one."""
    spells = (each for each in story.phrases if isinstance(each, Thing) and each.noun == "spell")
    before = max(map(forerunners.how_many_before, spells), default=0)
    casts = sum(entry.do == "cast" for entry in attempts(story))
    return "Say that each of those spells is cast." if 0 < casts <= before else ""


def _put_off(story: Story, clauses: list[Clause]) -> str:
    """A trigger's offer and its mana are there only for a moment, which a "yes" has to be about."""
    triggers = [each for item in story.items if item.named for each in workings.all_nodes(item, Triggered)]
    for clause in (each for each in clauses if each.asked and each.mood == "can" and triggers):
        if clause.verb == "pay" and says(story, "later|afterwards?"):
            return "Say what that payment is for, and when it is offered."
        spends = any(map(is_mana, clause.objects)) and says(story, r"(the|that) (\w+ ){0,2}mana")
        made = any(workings.does(each, "add") for each in triggers)
        if spends and made and all(entry.tried for entry in attempts(story) if entry.do != "ask"):
            return "Say when that mana is added."
    return ""
