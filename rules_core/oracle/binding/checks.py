"""Tests of an ability's shape that decide whether, or in what order, it can be bound."""

from rules_core.model.abilities import Keyword, Triggered
from rules_core.model.amounts import X
from rules_core.model.continuous import Establish
from rules_core.model.events import EventPattern, Kind
from rules_core.model.flow import May
from rules_core.model.node import Condition, Selector, walk
from rules_core.model.selectors import Chosen
from rules_core.model.terms import ON_BATTLEFIELD
from rules_core.model.triggers import EventIs
from rules_core.oracle.binding.referents import Unbound
from rules_core.oracle.pronouns import IT, PRONOUNS


def already_bound(keyword: Keyword) -> Keyword:
    """A keyword's parts are built bound, but the cost or quality written after it could hold a pronoun."""
    if any(isinstance(part, PRONOUNS) for part in walk(keyword)):
        raise Unbound
    return keyword


def chooses_x(ability: Triggered) -> bool:
    """In "you may tap X creatures" the player picks X, which only a mana payment provides for."""
    options = (part for part in walk(ability) if isinstance(part, May))
    return any(isinstance(part, Chosen) and part.count == X() for option in options for part in walk(option))


def asks_of_another_event(ability: Triggered) -> bool:
    """ "If it was the second spell you cast" can't be asked of a permanent's entering."""
    asked = (
        {part.pattern.kind for part in walk(ability.condition) if type(part) is EventIs} if ability.condition else set()
    )
    return not asked <= {each.kind for each in ability.events}


def is_entering(pattern: EventPattern) -> bool:
    return pattern.kind is Kind.MOVE and pattern.destination == ON_BATTLEFIELD


def lasts_for_each(establish: Establish) -> bool:
    """Said of several things, "for as long as it has a counter" would end for each at a time of its own."""
    return IT in walk(establish.duration)


def opens_with_it(condition: Condition) -> bool:
    return next((part for part in walk(condition) if isinstance(part, Selector)), None) == IT
