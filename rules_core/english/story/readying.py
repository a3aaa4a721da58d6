"""Making a permanent a creature, where a player has it attack or block and takes that for granted."""

from rules_core.english.reading.tree import Clause
from rules_core.english.story import activating, stacking, workings
from rules_core.english.story.frames import Frame
from rules_core.english.story.state import Item, Story
from rules_core.model.abilities import Ability, Activated
from rules_core.model.changes import AddTypes
from rules_core.model.mana import ManaCost
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_line


def animate(story: Story, items: list[Item]) -> None:
    """By its own ability, unless the question has spoken of that, or denies anything."""
    if not story.casual or any(isinstance(each, Clause) and each.negated for each in story.phrases):
        return
    if story.response is not None or story.denies or story.earlier_effects:
        return
    for item in (each for each in items if each.named and not each.is_a("Creature") and not each.role):
        own = [each for each in item.activated if _animates(each)]
        touched = any(entry.card == item.label or item.label in (entry.targets or ()) for entry in story.actions)
        others = any(workings.all_nodes(each, AddTypes) for each in story.items if each is not item)
        if len(own) == 1 and not touched and not others and not item.states and item.zone is Zone.BATTLEFIELD:
            with stacking.meanwhile(story):
                activating.activate(story, item.holder, item, Frame(Clause("activate")), (f'"{own[0].text}',))
            story.assume(f"{item.name} is made a creature first")


def _animates(ability: Ability) -> bool:
    """For mana alone: what crews a Vehicle, or when a planeswalker's ability is used, may be the point."""
    if not isinstance(ability, Activated) or not all(isinstance(cost, ManaCost) for cost in ability.costs):
        return False
    changes = workings.nodes(ability.effect, AddTypes)
    return any("Creature" in each.names for each in changes) and not workings.targets(ability.effect)


def let_it_reach(story: Story, blocker: Item, attacker: Item) -> None:
    """Where a flier is only said to be blocked, whatever blocks it can."""
    plain = blocker.stand_in and not blocker.traits.abilities and not any(map(_is_only_meant, story.phrases))
    if plain and story.trying is None and attacker.traits.has("flying") and not story.mentions(r"\b(loses?|reach)\b"):
        blocker.traits.abilities += compile_line("Reach")
        story.assume(f"{blocker.name} has reach")


def _is_only_meant(phrase: object) -> bool:
    return isinstance(phrase, Clause) and phrase.verb == "block" and bool(phrase.mood)
