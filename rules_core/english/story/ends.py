"""Whether "can I…?" asks only if an action is allowed, or also if it achieves its end."""

from rules_core.english.reading.deeds import CASTING_VERBS
from rules_core.english.reading.tree import Clause, Flag
from rules_core.english.story import parties, workings
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Triggered
from rules_core.model.continuous import Forbid, Replace
from rules_core.model.events import Kind
from rules_core.model.filters import Among
from rules_core.model.modifications import Shield
from rules_core.model.selectors import THIS
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.efficacy import TakesEffect, has_a_proviso

# These name the action alone, and those name its result. Any other word, such as "use", may mean either.
_ACTS = ("cast", "play", "activate", "target", "pay", "respond", "tap", "sacrifice", "discard", "do so", *CASTING_VERBS)
_RESULTS = ("equip", "attach", "enchant", "put", "pump", "animate", "move")
_BEFOREHAND = (Kind.TARGET, Kind.CAST, Kind.ACTIVATE, Kind.ATTACK, Kind.BLOCK)  # Forbidding these makes it illegal.


def require(story: Story, clause: Clause) -> None:
    """The last thing tried has to work, if the clause may mean that and something in the question could thwart it."""
    source, last = story.latest, story.actions[-1] if story.actions else None
    if story.trying != [] or source is None or last is None or not last.tried or last.do not in ("cast", "activate"):
        return
    if (clause.verb in _ACTS and Flag("as a verb") not in clause.adjuncts) or last.using == "mana":
        return
    if clause.verb == "equip" and last.targets and (story.earlier_effects or len(story.actions) > 1):
        story.require(Happened(Kind.ATTACH, source=parties.party(story, [source]), since=story.mark), "")
        return
    others = (item for item in story.items if item is not source or clause.verb in _RESULTS)
    if not any(map(_could_thwart, others)) and not (
        last.targets and any(map(has_a_proviso, workings.effects_of(source)))
    ):
        return
    ways = {"it only has to be allowed": False, "it has to work": True}
    if clause.verb in _RESULTS:
        story.require(TakesEffect(parties.party(story, [source])), "")
    elif story.unknown(f"whether {source.name} only has to be allowed or has to work", ways):
        story.require(TakesEffect(parties.party(story, [source])), "it works")


def _could_thwart(item: Item) -> bool:
    forbids = any(each.pattern.kind not in _BEFOREHAND for each in workings.all_nodes(item, Forbid))
    replaces = any(
        each.pattern.kind is not Kind.MOVE or each.pattern.subject != Among(THIS)
        for each in workings.all_nodes(item, Replace)
    )
    answers = any(
        workings.does(each.effect, "counter") or any(event.kind is Kind.TARGET for event in each.events)
        for each in workings.all_nodes(item, Triggered)
    )
    return forbids or replaces or answers or bool(workings.all_nodes(item, Shield))
