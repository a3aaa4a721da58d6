"""Doubts about a "no" whose reason is something that the question never said."""

import re

from rules_core.english.doubts.signs import is_negative
from rules_core.english.reading.tree import Linked, as_thing
from rules_core.english.story.state import Item, Story
from rules_core.judgement import Judgement, Line
from rules_core.model.terms import Zone
from rules_core.scenario.reasons.non_events import STEP_IS_PAST

_SIDES = frozenset({"109.5", "108.3"})
_MISS = re.compile(r"doesn't (trigger|apply|affect)|can't (target|pick)|does that for")
_DENIED = re.compile(r"n't|\b(not|without|instead of)\b")
_OTHER_PLAYER = re.compile(r"\b(opp|(he|she|they|him|his|her|their|them)\b|friend|player|someone|enemy)")
_TOO_FEW = re.compile(r"it counts [^:;]*, not (\d+ or more|more than)")
_COUNTING = re.compile(
    r"\d|\b(only|no|one|two|three|four|five|six|seven|eight|nine|ten|first|second"
    r"|other|alone|single|lone|command zone|counts?)\b"
)
_NONE = re.compile(r"resolves, it counts no ([\w ]+?)( in \w+ \w+)?\.$")
_NOTHING_ELSE = re.compile(r"n't|\b(only|no|none|empty|without|alone|lone)\b")
_BURIED = re.compile(r"(is|activate) in [\w' ]*graveyard")
_BURYING = re.compile(r"yard|\b(die[sd]?|dead|discard|mill|kill|destroy|sacrific|cycl|counter|gy\b|bin\b)")
_UNPAID = re.compile(r"its ([\w -]+) cost wasn't paid|no ([\w -]+) cost was paid")


def unfounded(story: Story, judgement: Judgement) -> str:
    """Why the reason for the "no" was made up in reading the question, if it was."""
    steps = judgement.steps if is_negative(judgement) else ()
    that_turn = any(isinstance(each, Linked) and each.word == "the turn" for each in story.phrases)
    if not that_turn and any(STEP_IS_PAST in each.text for each in steps):
        return "Say which turn you mean."
    if not story.casual:
        return ""
    checks = (_guessed_side, _guessed_zone, _guessed_life, _empty_count, _none_counted, _may_untap, _dropped_cost)
    return next(filter(None, (check(story, each) for each in steps for check in checks)), "")


def _guessed_side(story: Story, step: Line) -> str:
    if not _MISS.search(step.text) or (_SIDES.isdisjoint(step.rules[:1]) and " does that for " not in step.text):
        return ""
    if "does that for your opponent" in step.text and not _OTHER_PLAYER.search(_words(story)):
        return "The question doesn't say who controls each card."
    for item in (each for each in story.items if each.name.lower() in step.text.lower() and _is_unsided(story, each)):
        chosen = f"{item.name.lower()}:" in step.text.lower() and " can't " in step.text
        if chosen or not item.named or item.holder is not story.actors[0]:  # Otherwise it is likely the asker's.
            return f"The question doesn't say who controls {item.name if item.named else 'each card'}."
    return ""


def _is_unsided(story: Story, item: Item) -> bool:
    told = item.stated or item.used or item.role or as_thing(item.introduced_by).owner
    tried_both_ways = f"whose {item.name} is" in story.unknowns
    return item.placement is not None and item.introduced_by is not None and not (told or tried_both_ways)


def _guessed_zone(story: Story, step: Line) -> str:
    """A card is put in a graveyard for the sake of a word such as "return", and then found to be in the wrong place."""
    if not _BURIED.search(step.text) or _BURYING.search(_words(story)):
        return ""
    buried = (
        each for each in story.items if each.starts_in is Zone.GRAVEYARD and each.name.lower() in step.text.lower()
    )
    return "The question doesn't say where that card is." if any(buried) else ""


def _guessed_life(story: Story, step: Line) -> str:
    tried = any(what.endswith("life total") for what in story.unknowns)
    untold = not tried and not any("life" in actor.known for actor in story.actors)
    short = f"life is {story.starting_life}, not" in step.text
    return "The question doesn't say what the life totals are." if untold and short else ""


def _empty_count(story: Story, step: Line) -> str:
    """There are too few of something, and the question never says how many there are."""
    if not _TOO_FEW.search(step.text) or story.denies or story.listings or _COUNTING.search(_words(story)):
        return ""
    told = any(actor.known for actor in story.actors) or sum(bool(each.introduced_by) for each in story.items) > 2
    return "" if told else "That turns on how many there are, which the question doesn't say."


def _none_counted(story: Story, step: Line) -> str:
    """It counts things of a kind that the question never mentions, and never says that there are none of."""
    none = _NONE.search(step.text)
    if none is None or story.denies or story.listings or _NOTHING_ELSE.search(_words(story)):
        return ""
    kinds = [word.removesuffix("s").title() for word in none[1].split()]
    mentioned = any(item.is_a(kind) for item in story.items for kind in kinds)
    return "" if mentioned else "That turns on how many there are, which the question doesn't say."


def _may_untap(story: Story, step: Line) -> str:
    """It is used twice, and the question speaks of its untapping in between."""
    between = "is already tapped" in step.text and re.search(r"\buntaps?\b", _words(story))
    return "Say in what order it is tapped and untapped." if between else ""


def _words(story: Story) -> str:
    return " ".join(each.text for each in story.text.sentences).lower()


def _dropped_cost(story: Story, step: Line) -> str:
    """The question speaks of the cost, and nothing was cast with it."""
    unpaid = _UNPAID.search(step.text)
    if unpaid is None:
        return ""
    label, text = unpaid[1] or unpaid[2], _words(story)
    used = any(label in (entry.using or "") for entry in story.actions)
    dropped = (
        not used and re.search(rf"\b(with|using|via|for its|paying its) {label}\b", text) and not _DENIED.search(text)
    )
    return f"I can't tell whether its {label} cost was paid." if dropped else ""
