"""What an action needs that the question takes for granted: a value for X, something to target, the right moment."""

import re

from rules_core.english.reading.tree import Linked
from rules_core.english.story import casting, clock, referents
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.roles import permanent, target_role
from rules_core.english.story.state import Actor, Item, Story
from rules_core.model.terms import Step, Zone
from rules_core.scenario.model import Entry

_STEPS = {
    "upkeep": Step.UPKEEP,
    "end of combat": Step.END_COMBAT,
    "declare attackers": Step.DECLARE_ATTACKERS,
    "declare blockers": Step.DECLARE_BLOCKERS,
    "end step": Step.END,
    "during combat": Step.BEGIN_COMBAT,
}
_TARGET = re.compile(
    r"\b(?:target|enchant) (?:[\w-]+,? ){0,2}?"
    r"(creature|artifact|enchantment|land|permanent|planeswalker|spell)\b( card)?"
)


_ANY_INSTANT = re.compile(r"target (noncreature |instant or sorcery )?spell(\.| unless| with a single target)")


def value_of_x(story: Story, item: Item, entry: Entry) -> None:
    cost = item.traits.mana_cost
    if (
        cost
        and "X" in cost.symbols
        and "numbers" not in entry.decisions
        and not entry.using
        and item.holder.seat.pays_freely
    ):
        ways = {f"X is {x}": x for x in (3, 1, 10)}
        entry.decisions["numbers"] = [story.unknown(f"the value of X for {item.name}", ways)]


def something_to_target(story: Story, frame: Frame, actor: Actor, source: Item, text: str, entry: Entry) -> None:
    """A question that names no target, and nothing that could be one, isn't about targets."""
    wanted = _TARGET.search(re.sub(r"\(.*?\)", "", text))
    still_to_come = any(isinstance(each, Linked) and _may_name_a_target(each, text) for each in frame.adjuncts)
    if wanted is None or entry.using == "overload" or entry.targets or still_to_come or story.denies or "up to" in text:
        return
    kind = "Artifact" if wanted[1] == "permanent" else wanted[1].capitalize()
    if wanted[1] == "spell" and story.response is None and not story.actions and _ANY_INSTANT.search(text):
        casting.cast_unannounced(story, referents.stand_in(story, "Instant", story.opponent(actor), zone=Zone.HAND))
        story.response = story.top
        story.assume(f"{source.name} has something to target")
    elif wanted[1] == "spell" or wanted[2]:
        if (
            story.trying is not None
            and story.response is None
            and not any(i.zone is Zone.GRAVEYARD for i in story.items)
        ):
            raise Unclear(f"the question doesn't say what {source.name} would target")
    elif not any(
        item is not source and (item.is_a(kind) or (wanted[1] == "permanent" and permanent(item)))
        for item in story.items
    ):
        role = target_role(story, actor, source)
        size = (4, 4) if kind == "Creature" and story.trying is not None else None
        referents.stand_in(story, kind, role.holder or actor, size)
        story.assume(f"{source.name} has something to target")


def _may_name_a_target(detail: Linked, text: str) -> bool:
    clause = detail.clauses[0]
    is_cost = clause.verb in ("pay", "sacrifice", "discard", "tap", "exile") and f"{clause.verb} target" not in text
    return bool(clause.objects) and not is_cost


def right_moment(story: Story, actor: Actor, text: str) -> None:
    """Move on to the only time at which the text allows the action, unless the question says when."""
    limit = re.search(r"only (during|before|after) [^.]*", text)
    if limit is None or story.timed or story.response is not None:
        return
    step = next((step for words, step in _STEPS.items() if words in limit[0]), None)
    if "your turn" in limit[0]:
        clock.own_turn(story, actor)
    elif step is not None and limit[1] == "during":
        clock.reach(story, step, actor if "your" in limit[0] else None)
    elif story.trying is not None:
        raise Unclear("the question doesn't say when that is")
