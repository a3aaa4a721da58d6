"""Whether a staging that shows no difference proves that there is none.

It does only if each event that the one card watches, and that the other could lead to, is sure to come up in the
staging with the cards themselves in the roles that are tested. Then it is missed for a reason that lies in the cards,
and not in the plain objects, the life totals or the moment that were made up for them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeGuard

from rules_core.english.story import likeness, props, prospects, workings
from rules_core.english.story.prospects import Prospect
from rules_core.english.story.state import Item
from rules_core.model import conditions, modifications
from rules_core.model.abilities import Ability, Keyword, Triggered
from rules_core.model.amounts import Stat
from rules_core.model.changes import Grant
from rules_core.model.continuous import AboutEvents, HandSize, Modify, OutsidePlay
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    AllOf,
    Among,
    AnyOf,
    HasColor,
    HasKeyword,
    HasStatus,
    HasType,
    Measures,
    Not,
    Related,
    Satisfies,
    Shares,
)
from rules_core.model.library import SearchRule
from rules_core.model.node import Condition, Continuous, Filter, Node, walk
from rules_core.model.selectors import THIS, Chosen, Each, EventRole, Target
from rules_core.model.terms import Zone
from rules_core.model.triggers import AboutTriggers, CausedBy
from rules_core.model.turn_rules import BeginsOnBattlefield

# Conditions that only say more about the event itself.
_OF_THE_EVENT = (
    conditions.And, conditions.Or, conditions.Negated, CausedBy,
    modifications.FromAnEffect, modifications.PaysForSpellOrAbility, modifications.Departing,
)  # fmt: skip
_FAMILIES = {
    "Land": "land", "Instant": "spell", "Sorcery": "spell",
    **dict.fromkeys(("Artifact", "Battle", "Creature", "Enchantment", "Planeswalker"), "permanent"),
}  # fmt: skip
_FINER = (HasColor, HasKeyword, Measures)
_BEARS_ON_NOTHING = (BeginsOnBattlefield, HandSize, OutsidePlay)


class Watch(NamedTuple):
    """Events that a card triggers on, replaces, forbids or taxes."""

    pattern: EventPattern
    own: bool  # “This” in it is the card, and not something that it gives the ability to.
    of_triggers: bool = False  # It concerns only what such events set off.


def watches(abilities: Sequence[Ability]) -> Iterator[Watch]:
    for ability in abilities:
        own = [*walk(ability, Ability)]
        for part in walk(ability):
            if isinstance(part, Triggered):
                yield from (Watch(each, part is ability) for each in part.events)
            elif isinstance(part, AboutEvents) and not (ability.keyword and part.pattern.kind is Kind.BLOCK):
                yield Watch(part.pattern, part in own)
            elif isinstance(part, AboutTriggers):
                causes = part.causes or [EventPattern(kind, ANYTHING) for kind in Kind]
                yield from (Watch(each, own=False, of_triggers=True) for each in causes)
            elif isinstance(part, SearchRule):
                yield Watch(EventPattern(Kind.ACTION), own=False)


def is_understood(abilities: Sequence[Ability]) -> bool:
    """Whether watching events and reshaping objects is all that they do by being there."""
    known = (AboutEvents, AboutTriggers, Modify, SearchRule, *_BEARS_ON_NOTHING)
    effects = (part for each in abilities if not each.keyword for part in walk(each) if isinstance(part, Continuous))
    state_triggers = any(isinstance(each, Triggered) and not each.events for each in abilities)
    return not state_triggers and all(isinstance(each, known) for each in effects)


def may_be_missed(watch: Watch, prospect: Prospect, doer: Item, *, aimed: bool) -> bool:
    """Whether the prospect might be such an event in some game, though it isn't in the staging.

    If it is `aimed`, the question says what the event is to happen to.
    """
    pattern = watch.pattern
    if not _has_shape(pattern, prospect):
        return False
    made_up = False
    for test, filler, given in zip(_tests(pattern), (prospect.subject, prospect.source), (aimed, False), strict=True):
        if test is None:
            continue
        if _never_fills(filler, test, pattern.kind) if filler else _is_not_the_doer(watch, test, prospect, doer):
            return False
        made_up |= not given if filler else _is_left_open(doer, test)
    if watch.of_triggers:
        return made_up or not (doer.named or doer.traits.abilities)  # The doer's own triggers are each staged.
    return made_up or not prospect.staged or not is_timeless(pattern)


def _tests(pattern: EventPattern) -> tuple[Filter | None, Filter | None]:
    departing = (each.filter for each in walk(pattern) if isinstance(each, modifications.Departing))
    return next(departing, pattern.subject), pattern.source


def _has_shape(pattern: EventPattern, prospect: Prospect) -> bool:
    departing = pattern.condition.filter if isinstance(pattern.condition, modifications.Departing) else ANYTHING
    origins = pattern.origin or prospects.zones_of(departing)
    return (
        pattern.kind is prospect.kind
        and (not origins or prospect.origin in (None, *origins))
        and (prospect.tags is None or pattern.tags <= prospect.tags)
        and (not pattern.destination or prospect.destination in (None, *pattern.destination))
    )


def _is_not_the_doer(watch: Watch, test: Filter, prospect: Prospect, doer: Item) -> bool:
    if (watch.own and test == Among(THIS)) or not prospects.may_be_an_object(test):
        return True
    if prospect.token or prospects.changes_shape(doer) or _is_left_open(doer, test):
        return False
    return likeness.passes(doer.traits, test) is False and not _measures(test)


def _is_left_open(doer: Item, test: Filter) -> bool:
    """Whether the test is of a color, size or the like that is only made up for it."""
    finer = (
        isinstance(part, _FINER) or (isinstance(part, HasType) and part.name not in _FAMILIES) for part in walk(test)
    )
    return not doer.named and any(finer)


def _never_fills(filler: Filter, test: Filter, kind: Kind) -> bool:
    """Whether nothing that could fill the role passes the test."""
    if prospects.may_be_a_player(test) and prospects.may_be_a_player(filler):
        return False
    if not (prospects.may_be_an_object(test) and prospects.may_be_an_object(filler)):
        return True
    zones, others = prospects.zones_of(test), prospects.zones_of(filler)
    elsewhere = kind is Kind.TARGET and bool(zones and others) and set(zones).isdisjoint(others)
    return elsewhere or _families(test).isdisjoint(_families(filler))


def _families(test: Filter) -> set[str]:
    """Lands, other permanents, and instants and sorceries are as good as never the same cards."""
    every = {*_FAMILIES.values()}
    match test:
        case AllOf(parts):
            return every.intersection(*map(_families, parts))
        case AnyOf(parts):
            return set[str]().union(*map(_families, parts))
        case HasType(name) if name in _FAMILIES:
            return {_FAMILIES[name]}
        case Not(HasType("Land")):
            return every - {"land"}
    return every


def is_timeless(pattern: EventPattern) -> bool:
    """Whether it is decided by what takes part in the event, whenever that happens and whatever has gone before."""
    asked = (part for part in walk(pattern) if isinstance(part, Condition) and not _is_of_a_role(part))
    several = pattern.at_least > 1 or pattern.least_amount > 0
    return not several and all(isinstance(each, _OF_THE_EVENT) for each in asked) and is_printed(pattern)


def _is_of_a_role(condition: Condition) -> bool:
    return isinstance(condition, conditions.Is) and isinstance(condition.subject, EventRole)


def is_printed(test: Node) -> bool:
    """Whether it asks of an object only what can be read off its card."""
    return not any(map(_turns_on_the_game, walk(test)))


def asks_only_for_a_kind(abilities: Sequence[Ability]) -> bool:
    """Whether no number, such as a mana value, decides what they can be used on."""
    return not any(map(_measures, abilities))


def _measures(root: Node) -> bool:
    return any(isinstance(part, Measures | Stat) for part in walk(root))


def _turns_on_the_game(part: Node) -> bool:
    if isinstance(part, Measures):
        return not isinstance(part.bound, int) or not isinstance(part.measure, Stat)
    return isinstance(part, HasStatus | Satisfies | Shares | Related)


def may_reshape_unseen(abilities: Sequence[Ability], doer: Item, found: Sequence[Prospect]) -> bool:
    """Whether they might change the doer in another state, or something that it is used on."""
    effects = (part for each in abilities for part in workings.nodes(each, Modify))
    reaching = [each.affected for each in effects if isinstance(each.affected, Each) and not _gives_only_shields(each)]
    if not reaching:
        return False
    handled = (filler for each in found if each.staged for filler in (each.subject, each.source) if filler)
    return (
        prospects.changes_shape(doer)
        or not all(map(is_printed, reaching))
        or any(map(prospects.may_be_an_object, handled))
    )


def _gives_only_shields(effect: Modify) -> bool:
    """Such as hexproof, which does nothing but watch for events."""
    granted = [each for change in effect.changes if isinstance(change, Grant) for each in change.abilities]
    shields = all(isinstance(each, Keyword) and any(watches(each.parts)) for each in granted)
    return shields and all(isinstance(each, Grant) for each in effect.changes)


def may_act_unseen(abilities: Sequence[Ability]) -> bool:
    """Whether a trigger that the staging needn't set off does something to permanents or spells."""
    triggers = (each for each in abilities if isinstance(each, Triggered) and not each.keyword)
    picked = (part.filter for each in triggers for part in workings.nodes(each.effect, Node) if _picks(part))
    return any(props.sketch(each).zone in (Zone.BATTLEFIELD, Zone.STACK) for each in picked)


def _picks(part: Node) -> TypeGuard[Target | Chosen | Each]:
    return isinstance(part, Target | Chosen | Each)
