"""Statements that add nothing to the position, because they follow from the cards or from what has been told."""

import re
from dataclasses import replace

from rules_core.english.reading.tree import Clause, Flag, Prep, Thing, is_quantity
from rules_core.english.story import prelude, referents
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Keyword
from rules_core.model.terms import Step

# What the text of a card that forbids each thing would have.
_BANS = {
    "target": r"hexproof|shroud|protection from|can't be the target",
    "attack": r"can't attack|defender",
    "block": r"can't block|can't be blocked",
    "cast": r"can't cast|can't be cast",
    "activate": r"can't be activated|can't activate",
    "use": r"can't be activated|can't activate",
    **{verb: f"can't [\\w ]*{verb}" for verb in ("play", "lose", "win", "search", "gain", "draw", "counter")},
}


def repeats_a_ban(story: Story, clause: Clause) -> bool:
    """Whether "I can't…" only says what one of the named cards does."""
    forbids = clause.mood == "can" and clause.negated and not clause.asked and clause.verb in _BANS
    return forbids and story.mentions(_BANS[clause.verb])


def note_what_is_named(story: Story, clause: Clause) -> None:
    """A clause that is left out may still give a later pronoun its meaning."""
    named = [
        item
        for item in story.items
        for each in (clause.subject, *clause.objects)
        if each and referents.names(story, each, item)
    ]
    story.focus.append(dict.fromkeys(named, 3))


def dated(story: Story, clause: Clause) -> Clause:
    """In "they hit me, so I'm at 3", that is the total afterwards."""
    amounts = (*clause.objects, *(each.phrase for each in clause.adjuncts if isinstance(each, Prep)))
    if clause.verb not in ("be", "have") or not any(is_quantity(each, "life", "") for each in amounts):
        return clause
    texts = (each.text for each in story.text.sentences if any(clause in reading[1:] for reading in each.readings))
    follows = story.actions and any(re.search(r"\b(so|down to)\b", text) for text in texts)
    if follows and Flag("then") not in clause.adjuncts:
        clause = replace(clause, adjuncts=(*clause.adjuncts, Flag("then")))
    if Flag("then") in clause.adjuncts and story.actions and story.actions[-1].do in ("attack", "block"):
        story.step = Step.COMBAT_DAMAGE  # It is what the attack leaves them with.
    return clause


def has_keyword(story: Story, item: Item, keyword: Keyword) -> None:
    """A keyword that another permanent gives comes from that, and goes when it goes."""
    there = (each for each in story.items if each.named and each.stated and each is not item)
    given = any(each.says(rf"\b(have|has) [\w, ]*{keyword.name}") for each in there) and not story.actions
    ways = {"another card gives it that": True, "it has that anyway": False}
    if given and story.unknown(f"why {item.name} has {keyword.name}", ways, when="needed"):
        prelude.made_so(story, item, Thing(keywords=(keyword,)))
    else:
        prelude.granted(story, item, (keyword,))
