"""Tests of one object or player."""

from rules_core.model.mana import ManaCost
from rules_core.model.node import Amount, Condition, Count, Filter, Selector, node
from rules_core.model.terms import Zone


@node
class AllOf(Filter):
    parts: tuple[Filter, ...]


@node
class AnyOf(Filter):
    parts: tuple[Filter, ...]


@node
class Not(Filter):
    part: Filter


@node
class IsPlayer(Filter):
    pass


@node
class IsOpponent(Filter):
    """An opponent of the ability's controller."""


@node
class InZone(Filter):
    """A bare "creature" is HasType and InZone(BATTLEFIELD) (109.2)."""

    zone: Zone


@node
class IsA(Filter):
    """The kind of object: "card", "token", "spell", "permanent card", "activated ability", "triggered ability"."""

    kind: str


@node
class HasType(Filter):
    """A supertype, card type or subtype, capitalised as on the type line."""

    name: str


@node
class HasColor(Filter):
    color: str


@node
class HasKeyword(Filter):
    name: str


@node
class HasStatus(Filter):
    """ "tapped", "attacking", "blocking", "blocked", "face-down", "enchanted", "equipped", "commander" and so on."""

    status: str


@node
class Named(Filter):
    name: str


@node
class Among(Filter):
    """One of the things selected. "Another" is Not(Among(THIS)); "you" as a filter is Among(YOU)."""

    group: Selector


@node
class ControlledBy(Filter):
    player: Filter


@node
class OwnedBy(Filter):
    player: Filter


@node
class Measures(Filter):
    """ "With power 2 or less": `measure` is an amount about CANDIDATE, and `operator` one of < <= == != >= >."""

    measure: Amount
    operator: str
    bound: Count


@node
class Satisfies(Filter):
    """The condition holds with the tested object or player as CANDIDATE."""

    condition: Condition


@node
class HasChosen(Filter):
    """Has the "color", "type" or "name" that was chosen for the source (607.2d)."""

    quality: str


@node
class Shares(Filter):
    """Has a "color", "name", "card type", "creature type" or the like in common with one of the others."""

    quality: str
    others: Selector


@node
class Related(Filter):
    """It is "attached to", "host of", "blocking", "blocked by", "attacking", "targeting" or "targeting only" one."""

    relation: str
    other: Filter


@node
class ArrivedThisTurn(Filter):
    """It was put into its zone this turn: from one of `origin` if any are given, and by an event with the `tags`."""

    origin: tuple[Zone, ...] = ()
    tags: frozenset[str] = frozenset()


@node
class WasCast(Filter):
    """A spell that was cast, or the permanent that it became. No zones means from anywhere."""

    zones: tuple[Zone, ...] = ()
    by_you: bool = False


@node
class DidThisWay(Filter):
    """A player who took the keyword action as part of this spell or ability."""

    label: str


@node
class CouldEnchant(Filter):
    host: Selector


@node
class WasPlayed(Filter):
    """A permanent that was cast, or played as a land."""


@node
class WasPaid(Filter):
    """A spell for which the optional or alternative cost was paid, or the permanent that it became."""

    label: str


@node
class Jointly(Filter):
    """Of things picked together: they have a "different" or the "same" quality. Any one of them passes alone."""

    how: str
    quality: str


@node
class JointTotal(Filter):
    """Of things picked together: their `stat` adds up to `most` or less."""

    stat: str
    most: Count


@node
class PickedBy(Filter):
    """Everything passes. It says who makes a choice that would otherwise be the actor's."""

    player: Selector


@node
class CostIncludes(Filter):
    symbol: str


@node
class HasManaCost(Filter):
    cost: ManaCost


@node
class HasAbility(Filter):
    """Has an "activated", "mana" or "nonmana" activated ability."""

    sort: str


@node
class InCommandersIdentity(Filter):
    """Has a colour that is, or with `outside` one that isn't, in the controller's commanders' colour identity."""

    outside: bool = False


@node
class WhenTargeted(Filter):
    """It has to pass as it is chosen as a target, and not again as the spell or ability resolves."""

    test: Filter


ANYTHING = AllOf(())


def all_of(*parts: Filter) -> Filter:
    """The conjunction, flattened so that equal meanings compare equal."""
    flat = tuple(dict.fromkeys(p for part in parts for p in (part.parts if isinstance(part, AllOf) else (part,))))
    return flat[0] if len(flat) == 1 else AllOf(flat)


def any_of(*parts: Filter) -> Filter:
    """The disjunction, flattened so that equal meanings compare equal."""
    flat = tuple(dict.fromkeys(p for part in parts for p in (part.parts if isinstance(part, AnyOf) else (part,))))
    return flat[0] if len(flat) == 1 else AnyOf(flat)


def conjuncts(test: Filter) -> tuple[Filter, ...]:
    return test.parts if isinstance(test, AllOf) else (test,)


def negation(test: Filter) -> Filter:
    return test.part if isinstance(test, Not) else Not(test)
