"""Choosing what a pronoun stands for, by the conventions of Oracle's templating.

The most recent thing that fits is meant. "That creature" is never the card itself, and neither is "its controller"
while anything else could be. A verb's object isn't its own subject, or the text would say "itself".
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules_core.model.filters import (
    ANYTHING,
    AnyOf,
    ControlledBy,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsOpponent,
    IsPlayer,
    Not,
    OwnedBy,
    all_of,
    conjuncts,
)
from rules_core.model.node import Filter, Node, Selector, walk
from rules_core.model.terms import Zone
from rules_core.oracle.binding.referents import Origin, Referent, Unbound, describes_players, type_words, zone_of
from rules_core.oracle.pronouns import IT, Mention

_SYNONYMS = {"buried": ("destroyed", "milled", "sacrificed", "discarded"), "returned": ("entered", "taken")}


class Place(NamedTuple):
    """Where in the sentence a pronoun stands."""

    zones: tuple[Zone, ...] = ()  # Where a thing has to be for the verb to make sense, if it matters.
    partners: tuple[Selector | None, ...] = ()  # The verb's other arguments.
    possesses_player: bool = False  # "Its controller".
    actor: Selector | None = None  # The player whose instruction it is.
    open_from: int | None = None  # The referents from this one on are in the same clause.
    kinds: tuple[Filter, ...] = ()  # What the sentence shows it to be: a "card", or an attachment.


def _fits_noun(sort: Filter, thing: Referent, strictly: bool) -> bool:
    if thing.origin is Origin.THIS:
        return False
    if isinstance(sort, AnyOf):
        options = (option for option in sort.parts if not describes_players(option))
        return thing.is_player is None or any(_fits_noun(option, thing, strictly) for option in options)
    parts, said = conjuncts(sort), conjuncts(thing.description)
    if thing.is_mixed and any(isinstance(part, HasType) or part == IsA("permanent card") for part in parts):
        return False
    if strictly and thing.is_player is None and thing.origin is Origin.TARGET and HasType("Creature") in parts:
        return False  # "Any target" is called a creature only if nothing else is.
    if IsA("token") in parts and IsA("token") not in said and strictly:
        return False
    if any(isinstance(part, ControlledBy | OwnedBy | Not | HasStatus) and part not in said for part in parts):
        return False
    types = type_words(thing.description)
    wanted = [part.name for part in parts if isinstance(part, HasType)]
    if (types and wanted and not types.intersection(wanted)) or any(Not(HasType(name)) in said for name in wanted):
        return False
    was, now = zone_of(thing.description), thing.zone
    if IsA("card") in parts:
        return now not in (Zone.BATTLEFIELD, Zone.STACK) or (not strictly and IsA("token") not in said)
    if (zone := zone_of(sort)) is not None:
        if thing.weak and thing.description == IsA("card"):
            return False  # A card that was drawn isn't "that creature".
        return zone in (was, now) or (was is None and now is None) or (not strictly and zone is Zone.BATTLEFIELD)
    return True


def _is_another_player(test: Node) -> bool:
    return isinstance(test, IsPlayer | IsOpponent)


def _fits(mention: Mention, thing: Referent, strictly: bool) -> bool:
    if mention.participle or thing.participle:
        said = (mention.participle, *_SYNONYMS.get(mention.participle, ()))
        return bool(thing.participle) and thing.participle in said
    wants_player = describes_players(mention.sort)
    if wants_player:
        if strictly and mention.sort == IsOpponent() and IsOpponent() not in walk(thing.description):
            return False
        only_you = thing.is_player is None and not any(map(_is_another_player, walk(thing.description, ControlledBy)))
        could_be_one = thing.is_player is not False and not (only_you and thing.description != ANYTHING)
        return could_be_one and not (mention.plural and thing.plural is False)
    if thing.is_player:
        return wants_player is None
    if thing.plural is not None and thing.plural != mention.plural:
        return False
    return not mention.definite or _fits_noun(mention.sort, thing, strictly)


def _suits(mention: Mention, thing: Referent, place: Place) -> bool:
    if mention.participle or describes_players(mention.sort):
        return True
    if thing.selector in place.partners and thing.selector is not None:
        return False
    return mention.definite or not (_is_misplaced(thing, place) or _is_of_another_kind(thing, place))


def _is_of_another_kind(thing: Referent, place: Place) -> bool:
    said = conjuncts(thing.description)
    if IsA("card") in place.kinds:
        return IsA("token") in said
    return HasType("Equipment") in place.kinds and type_words(thing.description) == {"Creature"}


def _is_misplaced(thing: Referent, place: Place) -> bool:
    """Whether the verb can't be done to it where it is."""
    zone = thing.zone or (Zone.BATTLEFIELD if thing.origin is Origin.HOST else None)
    return bool(place.zones) and zone is not None and zone not in place.zones


def _is_worded_alike(sort: Filter, thing: Referent) -> bool:
    """ "That creature" repeats the word "creature", and "that source" the word "source"."""
    said = conjuncts(thing.description)
    if sort == ANYTHING:
        return zone_of(thing.description) is None
    return all(part in said for part in conjuncts(sort))


def _repeats_type(sort: Filter, thing: Referent) -> bool:
    return any(isinstance(part, HasType) and part in walk(thing.description) for part in conjuncts(sort))


def _of_two_parties(mention: Mention, first: Referent, second: Referent) -> Referent:
    alike = [party for party in (first, second) if mention.definite and _is_worded_alike(mention.sort, party)]
    if len(alike) != 1 or first.is_player:
        raise Unbound
    return alike[0]


def _unlikeliness(mention: Mention, thing: Referent, place: Place) -> tuple[bool, ...]:
    """Reasons to pass over something for an earlier thing that also fits, the strongest first."""
    of_player = bool(describes_players(mention.sort))
    return (
        not of_player and _is_misplaced(thing, place),
        place.possesses_player and thing.origin is Origin.THIS,
        of_player and thing.origin is Origin.HOST and thing.is_player is None,
        thing.weak,
        mention == IT and not thing.topical,
        # The text would repeat "equipped creature" or "that token".
        mention.definite and not of_player and thing.origin is Origin.HOST,
        mention.definite and _is_a_new_token(thing) and not _is_a_token(mention.sort) and not mention.plural,
    )


def _is_a_token(description: Filter) -> bool:
    return IsA("token") in conjuncts(description)


def _is_a_new_token(thing: Referent) -> bool:
    return thing.origin is Origin.OUTCOME and thing.description == all_of(InZone(Zone.BATTLEFIELD), IsA("token"))


def _best(mention: Mention, fitting: list[Referent], place: Place) -> Referent:
    """Of the things that fit, which are given the latest first."""
    if mention == IT and any(each.origin is Origin.TARGET and each.is_player is False for each in fitting):
        fitting = [each for each in fitting if each.is_player is False]  # A creature, rather than "any target".
    best = min(fitting, key=lambda thing: _unlikeliness(mention, thing, place))
    if best.rival is not None and best.rival in fitting and (mention.definite or not best.topical or best.is_player):
        return _of_two_parties(mention, best, best.rival)
    if mention.participle == "buried" and len({each.participle for each in fitting}) > 1:
        raise Unbound  # Several instructions put things into graveyards, and all of them are meant.
    if not mention.definite or mention.participle:
        return best
    others = [each for each in fitting if each.selector != best.selector and not each.weak]
    if best.is_player:
        others = [each for each in others if each.is_player and not each.plural]
        if (best.plural and not mention.plural) or (
            others and place.actor is not None and best.selector == place.actor
        ):
            raise Unbound  # One of several; or the sentence's own subject, who would be "they".
    elif best.origin in (Origin.EVENT, Origin.TARGET) and not _is_worded_alike(mention.sort, best):
        alike = (each for each in others if each.origin is best.origin and _is_worded_alike(mention.sort, each))
        return next(alike, best)
    elif best.origin is Origin.EACH and not _repeats_type(mention.sort, best):
        return next(
            (each for each in others if each.origin is Origin.TARGET and _repeats_type(mention.sort, each)), best
        )
    return best


def _earliest(fitting: list[Referent]) -> Referent:
    return next((each for each in reversed(fitting) if not each.weak), fitting[-1])


def antecedent(mention: Mention, referents: Sequence[Referent], place: Place) -> Referent | None:
    """What the pronoun stands for, or None if nothing fits. Raises Unbound if that is in doubt."""
    if mention == IT and place.open_from is not None:
        latest = next((each for each in reversed(referents[place.open_from :]) if not each.is_player), None)
        if latest is not None and latest.is_each:
            raise Unbound  # It may mean each of them in turn.
    for strictly in (True, False):
        if fitting := [t for t in reversed(referents) if _fits(mention, t, strictly) and _suits(mention, t, place)]:
            best = _earliest(fitting) if mention.first else _best(mention, fitting, place)
            if best.selector is None:
                raise Unbound
            return best
    return None
