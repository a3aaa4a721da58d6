"""What "other" and "another" leave out."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_core.model.filters import Among, AnyOf, HasType, IsA, Not, conjuncts
from rules_core.model.node import Filter, walk
from rules_core.model.selectors import THIS, YOU
from rules_core.model.terms import Zone
from rules_core.oracle.binding.referents import Origin, Referent, Unbound, describes_players, type_words, zone_of
from rules_core.oracle.pronouns import IT, Mention

ITSELF = Referent(THIS, Origin.THIS)


class Setting(NamedTuple):
    """The sentence around the word."""

    subject: Referent | None
    beside: Referent | None  # What the phrase is joined to by "and".
    is_target: bool
    in_spell: bool


def _could_include(description: Filter, thing: Referent, before_moving: bool) -> bool:
    if thing.weak or thing.participle or thing.origin is Origin.THIS:
        return False
    if thing.is_player:
        return describes_players(description) is not False
    zone, types, wanted = zone_of(description), type_words(thing.description), type_words(description)
    is_typed = any(isinstance(part, HasType) for part in walk(description))
    if thing.origin is Origin.HOST and is_typed and wanted.isdisjoint(("Creature", "Land")):
        return False  # "Each other Aura" and "another snow permanent" are other than this one.
    zones = (thing.zone, thing.moved_from) if before_moving else (thing.zone,)
    if describes_players(description) or (zone and thing.zone and zone not in zones):
        return False
    return not (types and wanted and types.isdisjoint(wanted) and "Land" in types | wanted)


def _is_set_aside(thing: Referent) -> bool:
    """A group of permanents, or "~ or another creature", doesn't compete with the card itself."""
    options = (option for part in conjuncts(thing.description) if isinstance(part, AnyOf) for option in part.parts)
    is_group = thing.origin is Origin.GROUP and thing.plural is True and thing.zone is not Zone.EXILE
    return is_group or Among(THIS) in options


def _is_unlike(description: Filter, thing: Referent) -> bool:
    types, wanted = type_words(thing.description), type_words(description)
    return bool(types and wanted) and types.isdisjoint(wanted)


def excluded(description: Filter, referents: Sequence[Referent], setting: Setting) -> list[Referent]:
    """Earlier targets, the subject, or whatever else the text has singled out; failing those, the card itself."""
    subject, beside, is_target, in_spell = setting
    # Targets are chosen before any instruction has moved anything.
    unmoved = tuple(Origin) if in_spell else (Origin.TARGET, Origin.EVENT) if is_target else ()
    rivals = [thing for thing in referents if _could_include(description, thing, thing.origin in unmoved)]
    if describes_players(description):
        return rivals[-1:] or [Referent(YOU, Origin.OTHER)]
    own = [subject] if subject is not None and _could_include(description, subject, False) else []
    if is_target and (targets := [thing for thing in rivals if thing.origin is Origin.TARGET]):
        return [ITSELF] if not in_spell and all(_is_unlike(description, each) for each in targets) else targets + own
    if beside is not None and (beside.origin is Origin.THIS or (beside in rivals and not beside.is_player)):
        return [beside]
    if own:
        return [ITSELF] if _is_unlike(description, own[0]) and not (in_spell or is_target) else own
    rivals = [thing for thing in rivals if not thing.is_player and (in_spell or not _is_set_aside(thing))]
    host = next((each for each in referents if each.origin is Origin.HOST and each.weak), None)
    if not rivals and host is not None and type_words(description) == {"Creature"}:
        return [host, ITSELF]  # An Aura isn't what "another creature" is other than.
    if not rivals or (not in_spell and subject is not None and subject.origin is Origin.THIS):
        return [ITSELF]
    if in_spell or _outweighs_the_card(description, rivals, referents):
        return rivals[-1:]
    raise Unbound


def _outweighs_the_card(description: Filter, rivals: list[Referent], referents: Sequence[Referent]) -> bool:
    """On a permanent, whether the latest rival is clearly what is meant."""
    latest = rivals[-1]
    if latest.origin is Origin.HOST:
        return not any(each.origin is Origin.EVENT for each in rivals)
    if latest.origin is Origin.OUTCOME and IsA("token") in conjuncts(description):
        return True  # "Create a token. Then exile all other tokens".
    if latest.origin is Origin.EACH or latest.zone is not Zone.BATTLEFIELD or IT in walk(description):
        return True
    # "Whenever a Mountain enters, if you control five other Mountains".
    if latest.origin is Origin.EVENT and Not(Among(THIS)) not in conjuncts(latest.description):
        return type_words(description) == type_words(latest.description)
    was_chosen = any(each.participle == "chosen" and each.selector == latest.selector for each in referents)
    return was_chosen or Mention in map(type, walk(description))
