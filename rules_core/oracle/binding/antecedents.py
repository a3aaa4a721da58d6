"""Choosing what a pronoun stands for, by the conventions of Oracle's templating.

The most recent thing that fits is meant. "That creature" is never the card itself, and neither is "its controller"
while anything else could be. A verb's object isn't its own subject, or the text would say "itself".
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules_core.model.filters import (
    ANYTHING,
    Among,
    AnyOf,
    ControlledBy,
    HasStatus,
    HasType,
    IsA,
    Not,
    OwnedBy,
    conjuncts,
)
from rules_core.model.node import Filter, Selector, walk
from rules_core.model.selectors import THIS, YOU
from rules_core.model.terms import Zone
from rules_core.oracle.binding.referents import Origin, Referent, Unbound, describes_players, type_words, zone_of
from rules_core.oracle.pronouns import IT, Mention

_SYNONYMS = {"buried": ("destroyed", "milled", "sacrificed", "discarded"), "returned": ("entered",)}


class Place(NamedTuple):
    """Where in the sentence a pronoun stands."""

    zones: tuple[Zone, ...] = ()  # Where a thing has to be for the verb to make sense, if it matters.
    partners: tuple[Selector | None, ...] = ()  # The verb's other arguments.
    possesses_player: bool = False  # "Its controller".
    open_from: int | None = None  # The referents from this one on are in the same clause.


def _fits_noun(sort: Filter, thing: Referent, strictly: bool) -> bool:
    if thing.origin is Origin.THIS:
        return False
    if isinstance(sort, AnyOf):
        return any(_fits_noun(option, thing, strictly) for option in sort.parts if not describes_players(option))
    parts, said = conjuncts(sort), conjuncts(thing.description)
    if IsA("token") in parts and IsA("token") not in said and strictly:
        return False
    if any(isinstance(part, ControlledBy | OwnedBy | Not | HasStatus) and part not in said for part in parts):
        return False
    types = type_words(thing.description)
    wanted = [part.name for part in parts if isinstance(part, HasType)]
    if types and wanted and not types.intersection(wanted):
        return False
    was, now = zone_of(thing.description), thing.zone
    if IsA("card") in parts:
        return now not in (Zone.BATTLEFIELD, Zone.STACK) or (not strictly and IsA("token") not in said)
    if (zone := zone_of(sort)) is not None:
        return zone in (was, now) or (was is None and now is None) or (not strictly and zone is Zone.BATTLEFIELD)
    return True


def _fits(mention: Mention, thing: Referent, strictly: bool) -> bool:
    if mention.participle or thing.participle:
        said = (mention.participle, *_SYNONYMS.get(mention.participle, ()))
        return bool(thing.participle) and thing.participle in said
    wants_player = describes_players(mention.sort)
    if wants_player:
        return thing.is_player is not False and not (mention.plural and thing.plural is False)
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
    return mention.definite or not place.zones or thing.zone is None or thing.zone in place.zones


def _is_worded_alike(sort: Filter, thing: Referent) -> bool:
    """ "That creature" repeats the word "creature", and "that source" the word "source"."""
    said = conjuncts(thing.description)
    if sort == ANYTHING:
        return zone_of(thing.description) is None
    return all(part in said for part in conjuncts(sort))


def _of_two_parties(mention: Mention, first: Referent, second: Referent) -> Referent:
    alike = [party for party in (first, second) if mention.definite and _is_worded_alike(mention.sort, party)]
    if len(alike) != 1 or first.is_player:
        raise Unbound
    return alike[0]


def antecedent(mention: Mention, referents: Sequence[Referent], place: Place) -> Referent | None:
    """What the pronoun stands for, or None if nothing fits. Raises Unbound if that is in doubt."""
    is_it = not (mention.definite or mention.plural) and mention.sort == ANYTHING
    if is_it and place.open_from is not None:
        latest = next((each for each in reversed(referents[place.open_from :]) if not each.is_player), None)
        if latest is not None and latest.is_each:
            raise Unbound  # It may mean each of them in turn.
    for strictly in (True, False):
        fitting = [t for t in reversed(referents) if _fits(mention, t, strictly) and _suits(mention, t, place)]
        if not fitting:
            continue
        if is_it and any(each.origin is Origin.TARGET and each.is_player is False for each in fitting):
            fitting = [each for each in fitting if each.is_player is False]  # A creature, rather than "any target".
        best = min(
            fitting,
            key=lambda thing: (
                place.possesses_player and thing.origin is Origin.THIS,
                thing.weak,
                is_it and not thing.topical,
            ),
        )
        if (
            best.rival is not None
            and best.rival in fitting
            and (mention.definite or not best.topical or best.is_player)
        ):
            best = _of_two_parties(mention, best, best.rival)
        several = best.is_player and best.plural and mention.definite and not mention.plural
        if best.selector is None or several:
            raise Unbound
        return best
    return None


def _could_include(description: Filter, thing: Referent) -> bool:
    if thing.weak or thing.participle or thing.origin is Origin.THIS:
        return False
    if thing.is_player:
        return describes_players(description) is not False
    zone, types, wanted = zone_of(description), type_words(thing.description), type_words(description)
    if thing.origin is Origin.HOST and wanted and wanted.isdisjoint(("Creature", "Land")):
        return False  # "Each other Aura" is other than this one.
    if describes_players(description) or (zone and thing.zone and zone is not thing.zone):
        return False
    return not (types and wanted and types.isdisjoint(wanted) and "Land" in types | wanted)


def excluded(
    description: Filter, referents: Sequence[Referent], subject: Referent | None, is_target: bool, in_spell: bool
) -> list[Referent]:
    """What "other" or "another" leaves out of a description."""
    rivals = [thing for thing in referents if _could_include(description, thing)]
    if describes_players(description):
        return rivals[-1:] or [Referent(YOU, Origin.OTHER)]
    own = [subject] if subject is not None and _could_include(description, subject) else []
    if is_target and (targets := [thing for thing in rivals if thing.origin is Origin.TARGET]):
        return targets + own
    types, wanted = (type_words(subject.description) if subject else set()), type_words(description)
    if own and not (in_spell or is_target) and types and wanted and types.isdisjoint(wanted):
        return [Referent(THIS, Origin.THIS)]
    if own:
        return own
    rivals = [thing for thing in rivals if not thing.is_player and (in_spell or not _is_set_aside(thing))]
    this = Referent(THIS, Origin.THIS)
    if not rivals or (not in_spell and subject is not None and subject.origin is Origin.THIS):
        return [this]
    latest = rivals[-1]
    if in_spell or latest.origin in (Origin.HOST, Origin.EACH) or latest.zone is not Zone.BATTLEFIELD:
        return [latest]
    was_chosen = any(each.participle == "chosen" and each.selector == latest.selector for each in referents)
    could_be_this = latest.origin is Origin.EVENT and Not(Among(THIS)) not in conjuncts(latest.description)
    if could_be_this and type_words(description) == type_words(latest.description):
        return [latest]  # "Whenever a Mountain enters, if you control five other Mountains".
    if was_chosen or IT in walk(description):
        return [latest]
    if latest is referents[-1] and latest.origin is Origin.TARGET:  # "Target creature and each other creature".
        return [latest]
    raise Unbound


def _is_set_aside(thing: Referent) -> bool:
    """A group, or "~ or another creature", doesn't compete with the card itself."""
    options = (option for part in conjuncts(thing.description) if isinstance(part, AnyOf) for option in part.parts)
    return (thing.origin is Origin.GROUP and thing.plural is True) or Among(THIS) in options
