"""How one card can bear on what other cards do, going by its compiled abilities."""

from rules_core.engine.mana import is_mana_ability
from rules_core.english.story import powers, props, staging, workings
from rules_core.english.story.staging import Use
from rules_core.english.story.state import Item, Story
from rules_core.judgement import Line
from rules_core.model import modifications
from rules_core.model.abilities import Ability, Activated, Static, Triggered
from rules_core.model.actions import ChooseValue
from rules_core.model.amounts import Arithmetic, CountersOn
from rules_core.model.casting import AdjustCost, Copy
from rules_core.model.changes import Grant, LoseAllAbilities
from rules_core.model.continuous import AboutEvents, Establish, Forbid, Modify, Replace, Toll
from rules_core.model.costs import Discount
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasChosen, HasStatus, IsA
from rules_core.model.flow import Modal
from rules_core.model.modifications import ChosenSource
from rules_core.model.node import Node, walk
from rules_core.model.producing import MultiplyMana
from rules_core.model.selectors import THIS, YOU, ExiledWith
from rules_core.model.terms import Zone
from rules_core.model.triggers import AboutTriggers, DoesNotTrigger, TriggersAgain

_AMPLIFYING = (modifications.ChangeAmount, modifications.CreateOthers, MultiplyMana, TriggersAgain)
_HINDERING = (
    Forbid, Toll, DoesNotTrigger, LoseAllAbilities, modifications.Skip, modifications.Prevent, modifications.GoesTo,
)  # fmt: skip
_ONLY_RULES = (Modify, Forbid, AdjustCost, DoesNotTrigger, TriggersAgain)  # Statics that give nothing to do.
_RULES: dict[type[Node], str] = {
    TriggersAgain: "603.2d", DoesNotTrigger: "603.2", Replace: "614.1", Forbid: "101.2", AdjustCost: "601.2f",
    Modify: "611.3a", Triggered: "603.2",
}  # fmt: skip


def standing(item: Item) -> list[Ability]:
    """The abilities with which it bears on other cards by just being there."""
    played = staging.uses(item)[0].abilities
    return [
        each
        for each in workings.abilities(item)
        if isinstance(each, Static | Triggered) and Zone.BATTLEFIELD in each.zones and each not in played
    ]


def _printed(item: Item) -> list[Node]:
    return [part for each in standing(item) if not each.keyword for part in walk(each)]


def hinders(item: Item) -> bool:
    statics = (each for each in standing(item) if isinstance(each, Static) and not each.keyword)
    of_others = (each for each in statics if THIS not in walk(each) or YOU in walk(each))
    return any(isinstance(part, _HINDERING) for each in of_others for part in walk(each))


def helps(item: Item) -> bool:
    """It makes more of what other cards do, or waits for them to do something."""
    watches = any(
        pattern.kind is not Kind.BEGIN_STEP
        and {"this", "host"}.isdisjoint([*props.sketch(pattern.subject).nouns, *props.sketch(pattern.source).nouns])
        for each in standing(item)
        if isinstance(each, Triggered)
        for pattern in each.events
    )
    copies = any(isinstance(part, Copy) for use in actions(item) for part in walk(use.abilities[0]))
    return (
        watches
        or copies
        or any(isinstance(part, (*_AMPLIFYING, Discount)) or _repeats(part) for part in _printed(item))
    )


def amplifies(item: Item) -> bool:
    """It makes more of an event, or has other permanents enter with something."""
    if any(isinstance(each, Triggered) and is_mana_ability(each) for each in standing(item)):
        return True
    return any(isinstance(part, (*_AMPLIFYING, modifications.EntersWith)) or _repeats(part) for part in _printed(item))


def _repeats(part: Node) -> bool:
    """ "If you would draw a card, draw two cards instead." """
    if not (isinstance(part, Replace) and isinstance(part.how, modifications.Instead)):
        return False
    return part.pattern.player == Among(YOU) and powers.event_of(part.how.effect) is part.pattern.kind


def adjusts_costs(item: Item) -> bool:
    return any(isinstance(part, AdjustCost) for each in workings.abilities(item) for part in walk(each))


def actions(item: Item) -> list[Use]:
    """The ways to use it on purpose, if it does nothing by just being there."""
    found = staging.uses(item)
    if item.is_spell:
        return found[:1] if found[0].abilities else []
    if any(not each.keyword for each in standing(item)):
        return []
    return [
        use
        for use in found
        if use.how == "activate" and not use.abilities[0].keyword and not is_mana_ability(use.abilities[0])
    ]


def _sorts_targeted(use: Use) -> set[str]:
    return workings.sorts(target for each in use.abilities for target in workings.targets(each)[:1])


def answers_the_stack(use: Use) -> bool:
    return not _sorts_targeted(use).isdisjoint({"spell", "ability"})


def answers_abilities(use: Use) -> bool:
    return "ability" in _sorts_targeted(use)


def is_precaution(use: Use) -> bool:
    """It sets up a rule for the rest of the turn, or is too slow to be a response."""
    every = [part for each in use.abilities for part in walk(each)]
    lasting = any(isinstance(part, Establish) and isinstance(part.effect, AboutEvents) for part in every)
    slow = any(isinstance(each, Activated) and each.sorcery_speed for each in use.abilities)
    return slow or (lasting and staging.target_of(use) is None)


def concerns_combat(item: Item) -> bool:
    return any(
        (isinstance(part, EventPattern) and part.kind in (Kind.ATTACK, Kind.DAMAGE)) or part == HasStatus("attacking")
        for each in workings.abilities(item)
        if not each.keyword
        for part in walk(each, Grant)
    )


def needs_a_name(item: Item) -> bool:
    return HasChosen("name") in _printed(item) and item.placement is not None and not item.placement.decisions


def is_ready(story: Story, item: Item) -> bool:
    """Whether it would show all that it can do here, with no counters, choice or earlier event left unsaid."""
    start = item.placement
    if start is None or start.card.unread:
        return False
    if workings.all_nodes(item, ExiledWith):
        return False
    for part in _printed(item):
        unsaid = (
            (isinstance(part, Static | Triggered) and part.condition is not None)
            or (isinstance(part, CountersOn) and not start.counters)
            or (isinstance(part, HasChosen) and not start.decisions)
        )
        if unsaid:
            return False
    # What starts in a graveyard might never have got there.
    barred = {zone for pattern in powers.patterns_of(item) for zone in pattern.destination} - {Zone.BATTLEFIELD}
    return not any(not each.named and each.placement and each.placement.zone in barred for each in story.items)


def is_all_staged(item: Item, other: Item) -> bool:
    """Whether its uses cover everything of its that the other card could bear on."""
    staged = [each for use in staging.uses(item) for each in use.abilities]
    reshapes = any(isinstance(part, Modify) and not _only_grants(part) for part in _printed(other))
    left = [each for each in workings.abilities(item) if each not in staged and not each.keyword]
    if any(map(powers.passes_on_abilities, left)):
        return False
    return all(isinstance(each, Static) and isinstance(each.effect, _ONLY_RULES) and not reshapes for each in left)


def changes_arrivals(item: Item) -> bool:
    """Whether it changes how other permanents enter."""
    patterns = (part.pattern for part in _printed(item) if isinstance(part, Replace))
    return any(Zone.BATTLEFIELD in each.destination for each in patterns)


def _only_grants(effect: Modify) -> bool:
    return all(isinstance(change, Grant) for change in effect.changes)


def why_not(item: Item, keyword: str, what: str) -> Line | None:
    """That what it looks for isn't in `what`."""
    own = [each for each in item.traits.abilities if getattr(each, "name", "") == keyword]
    if keyword == "protection":
        text = (
            "Protection stops only targeting, damage, enchanting or equipping, and blocking, by what has that quality."
        )
        return Line(text, ("702.16b", "702.16e", "115.10a"))
    if keyword:
        rules = tuple(each.rule for each in own if each.rule)[:1]
        return Line(f"Nothing in {what} is something that {keyword} stops.", rules)
    abilities = [each for each in standing(item) if not each.keyword] or standing(item)
    if not abilities:
        return None
    kinds = (type(each.effect if isinstance(each, Static) else each) for each in abilities)
    rules = tuple(dict.fromkeys(_RULES[kind] for kind in kinds if kind in _RULES))
    said = " or ".join(f"“{text}”" for text in dict.fromkeys(each.text or each.keyword for each in abilities))
    return Line(f"Nothing in {what} comes under {item.name}'s {said}", rules)


def shields(item: Item) -> bool:
    return any(isinstance(each, Static) and isinstance(each.effect, Forbid | Replace) for each in standing(item))


def only_reshapes(item: Item) -> bool:
    """All that it does to other cards shows in what they are like."""
    return all(
        isinstance(each, Static) and isinstance(each.effect, Modify) for each in standing(item) if not each.keyword
    )


def why_no_trigger(item: Item, doer: Item) -> Line | None:
    """A card that concerns triggered abilities does nothing to one that changes how a permanent enters."""
    played = staging.uses(doer)[0].abilities
    entering = [each for each in played if isinstance(each, Static) and isinstance(each.effect, Replace)]
    if len(entering) < max(len(played), 1) or not any(isinstance(part, AboutTriggers) for part in _printed(item)):
        return None
    text = f"{doer.name}'s ability is a replacement effect, and {item.name} concerns only triggered abilities."
    return Line(text, ("603.6d", "614.1c"))


def is_fully_used(item: Item, action: Use | None) -> bool:
    """Whether being there, or that one use with no mode or source to choose, is all that it could do about it."""
    if action is not None:
        return not any(
            isinstance(part, Modal | ChosenSource | ChooseValue) for each in action.abilities for part in walk(each)
        )
    quick = (each for each in item.activated if isinstance(each, Activated) and not each.keyword)
    return item.used or item.is_a("Planeswalker") or all(map(is_mana_ability, quick))


def stops_every_spell(item: Item) -> bool:
    bans = (each.pattern for each in workings.all_nodes(item, Forbid) if each.pattern.kind is Kind.CAST)
    return any(each.subject in (None, IsA("spell")) and not each.origin for each in bans)


def only_taxes(item: Item) -> bool:
    own = [each for each in standing(item) if not each.keyword]
    return bool(own) and all(isinstance(each, Static) and isinstance(each.effect, AdjustCost) for each in own)


def only_adds(item: Item) -> bool:
    """It adds a fixed number, which makes twice as much only by chance."""
    changed = [part.amount for part in _printed(item) if isinstance(part, modifications.ChangeAmount)]
    return bool(changed) and all(isinstance(each, Arithmetic) and each.operator == "+" for each in changed)
