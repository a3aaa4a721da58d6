"""Whether characteristics pass a card's filter, and the nearest ones that do, judged without playing."""

from collections.abc import Collection
from dataclasses import replace

from rules_core.engine.evaluate.filters import COMPARISONS
from rules_core.model.abilities import Keyword
from rules_core.model.amounts import Stat
from rules_core.model.cards import Characteristics
from rules_core.model.filters import AllOf, AnyOf, HasColor, HasKeyword, HasType, IsOpponent, IsPlayer, Measures, Not
from rules_core.model.mana import ManaCost
from rules_core.model.node import Filter
from rules_core.model.selectors import CANDIDATE
from rules_core.model.terms import COLOR_NAMES
from rules_core.model.type_words import CARD_TYPES, SUBTYPES, SUPERTYPES
from rules_core.oracle.compiler import compile_line

_STATS = ("power", "toughness", "mana value")


def passes(traits: Characteristics, test: Filter) -> bool | None:
    """None where it turns on more than the characteristics, such as where the object is or whose."""
    match test:
        case AllOf(parts) | AnyOf(parts):
            decisive = isinstance(test, AnyOf)
            results = [passes(traits, part) for part in parts]
            return decisive if decisive in results else None if None in results else not decisive
        case Not(part):
            return None if (result := passes(traits, part)) is None else not result
        case IsPlayer() | IsOpponent():
            return False
        case HasType(name):
            return name in traits.types or name in traits.subtypes or name in traits.supertypes
        case HasColor(color):
            return color in traits.colors
        case HasKeyword(name):
            return traits.has(name)
        case Measures(Stat(stat, of), operator, int(bound)) if stat in _STATS and of == CANDIDATE:
            return (value := _stat(traits, stat)) is not None and COMPARISONS[operator](value, bound)
    return None


def shaped(
    traits: Characteristics, test: Filter, fixed: Collection[str] = (), *, passing: bool = True
) -> Characteristics | None:
    """The characteristics, changed as little as it takes to pass the test, or to fail it. None if they can't be.

    `fixed` names what may not change: "types", "subtypes", "supertypes", "colors", "abilities", or a stat.
    """
    if passes(traits, test) in (passing, None):
        return traits
    if isinstance(test, Not):
        return shaped(traits, test.part, fixed, passing=not passing)
    if not isinstance(test, AllOf | AnyOf):
        return _flipped(traits, test, fixed)
    if isinstance(test, AnyOf) == passing:
        return next(filter(None, (shaped(traits, part, fixed, passing=passing) for part in test.parts)), None)
    for part in sorted(test.parts, key=lambda part: not (isinstance(part, HasType) and part.name in CARD_TYPES)):
        if (changed := shaped(traits, part, fixed, passing=passing)) is None:
            return None
        traits = changed
    return traits if passes(traits, test) in (passing, None) else None


def _flipped(traits: Characteristics, test: Filter, fixed: Collection[str]) -> Characteristics | None:
    match test:
        case HasType(name) if name in CARD_TYPES:
            return None if "types" in fixed else _with_types(traits, traits.types ^ {name})
        case HasType(name) if name in SUPERTYPES:
            possible = "supertypes" not in fixed and (name != "Basic" or "Land" in traits.types)
            return replace(traits, supertypes=traits.supertypes ^ {name}) if possible else None
        case HasType(name) if "subtypes" not in fixed:
            kinds = frozenset(kind for kind, subtypes in SUBTYPES.items() if name in subtypes)
            if not traits.types and "types" not in fixed:
                traits = _with_types(traits, frozenset(sorted(kinds)[:1]))
            return replace(traits, subtypes=traits.subtypes ^ {name}) if kinds & traits.types else None
        case HasColor(color) if "colors" not in fixed and "Land" not in traits.types:
            return replace(traits, colors=traits.colors ^ {color})
        case HasKeyword(name) if "abilities" not in fixed and "Creature" in traits.types:
            changed = replace(traits, abilities=traits.abilities + compile_line(name))
            return changed if changed.has(name) and not traits.has(name) else None
        case Measures(Stat(stat), operator, int(bound)) if stat not in fixed:
            return _across(traits, stat, operator, bound)
    return None


def _with_types(traits: Characteristics, types: frozenset[str]) -> Characteristics:
    size = 2 if "Creature" in types and traits.power is None else None
    return replace(traits, types=types, power=size or traits.power, toughness=size or traits.toughness)


def _stat(traits: Characteristics, stat: str) -> int | None:
    if stat == "mana value":
        return traits.mana_cost.value() if traits.mana_cost else 0
    return traits.power if stat == "power" else traits.toughness


def _across(traits: Characteristics, stat: str, operator: str, bound: int) -> Characteristics | None:
    """With the stat just on the other side of the threshold."""
    if (now := _stat(traits, stat)) is None or (stat == "mana value" and traits.mana_cost is None):
        return None
    compare = COMPARISONS[operator]
    near = (n for n in (bound, bound + 1, bound - 1) if n >= (stat == "toughness"))
    value = next((n for n in near if compare(n, bound) != compare(now, bound)), None)
    if value is None:
        return None
    if stat == "mana value":
        return replace(traits, mana_cost=ManaCost(value))
    return replace(traits, power=value) if stat == "power" else replace(traits, toughness=value)


def difference(plain: Characteristics, changed: Characteristics) -> str:
    """What has changed, in words: "legendary, power 4"."""
    words = [
        *(f"not {kind.lower()}" for kind in sorted(plain.supertypes - changed.supertypes)),
        *(kind.lower() for kind in sorted(changed.supertypes - plain.supertypes)),
        *(COLOR_NAMES[color] for color in sorted(changed.colors - plain.colors)),
        *(f"of type {kind}" for kind in sorted((changed.types | changed.subtypes) - plain.types - plain.subtypes)),
        *(f"with {each.name}" for each in changed.abilities if isinstance(each, Keyword) and not plain.has(each.name)),
        *(f"of {stat} {_stat(changed, stat)}" for stat in _STATS if _stat(changed, stat) != _stat(plain, stat)),
    ]
    return ", ".join(words)
