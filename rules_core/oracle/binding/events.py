"""What the event of a trigger or a replacement gives pronouns to stand for."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.model.actions import about_to
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, Among, HasStatus, InZone, Not, Related, all_of, any_of, conjuncts
from rules_core.model.node import Filter, Selector
from rules_core.model.selectors import (
    THIS,
    YOU,
    Both,
    ControllerOf,
    DefendingPlayer,
    EventRole,
    HostOf,
    Matching,
    OwnerOf,
    TargetsOf,
)
from rules_core.model.terms import Zone
from rules_core.oracle.binding.referents import Origin, Referent, describes_players, implied_player, zone_of

_HAVE_AN_AMOUNT = (
    Kind.DAMAGE, Kind.GAIN_LIFE, Kind.LOSE_LIFE, Kind.ADD_COUNTERS, Kind.REMOVE_COUNTERS, Kind.MILL, Kind.CREATE_TOKEN,
)  # fmt: skip
_COUNTED_ACTIONS = ("roll a die", *map(about_to, ("draw", "scry", "copy", "roll", "flip a coin")))
_TO_GRAVEYARD = (Kind.DISCARD, Kind.SACRIFICE, Kind.DESTROY, Kind.COUNTER_SPELL)
_COMBAT_ROLES = {
    (Kind.ATTACK, "subject"): "attacking",
    (Kind.BLOCK, "subject"): "blocking",
    (Kind.BLOCK, "source"): "attacking",
    (Kind.BLOCKED, "subject"): "attacking",
    (Kind.UNBLOCKED, "subject"): "attacking",
}
_UNSTATED_PARTIES = {Kind.DRAW: ("subject", Zone.HAND), Kind.PLAY_LAND: ("subject", Zone.BATTLEFIELD)}


def has_amount(patterns: Sequence[EventPattern]) -> bool:
    """Whether "that much" or "that many" can speak of the event."""
    return bool(patterns) and all(
        each.kind in _HAVE_AN_AMOUNT
        or each.label in _COUNTED_ACTIONS
        or (each.once_per is not None and "subject" not in each.once_per)
        for each in patterns
    )


def _topic(pattern: EventPattern) -> str:
    """The role that is the subject of the sentence, and so what "it" means. Empty if the pattern doesn't show."""
    if pattern.source is None or describes_players(pattern.source):
        return "subject"
    if pattern.subject is None or describes_players(pattern.subject):
        return "source"
    if pattern.kind is Kind.BLOCK:
        return next((role for role in ("subject", "source") if _is_particular(getattr(pattern, role))), "")
    return "source" if pattern.kind in (Kind.DAMAGE, Kind.ATTACH, Kind.UNATTACH) else "subject"


def _is_particular(test: Filter) -> bool:
    return any(isinstance(part, Among) for part in conjuncts(test))


def _zone_after(pattern: EventPattern, role: str, test: Filter) -> Zone | None:
    if role == "subject" and pattern.kind is Kind.MOVE:
        return pattern.destination[0] if pattern.destination else Zone.GRAVEYARD
    if role == "subject" and pattern.kind in _TO_GRAVEYARD:
        return Zone.GRAVEYARD
    if (pattern.kind, role) in ((Kind.TARGET, "source"), (Kind.CAST, "subject"), (Kind.COPY_SPELL, "subject")):
        return Zone.STACK
    return Zone.BATTLEFIELD if Among(HostOf(THIS)) in conjuncts(test) else zone_of(test)


def _party(pattern: EventPattern, role: str, depth: int) -> Referent | None:
    test = getattr(pattern, role)
    if test is None or test == Among(YOU):
        return None
    is_player = role == "player" or describes_players(test)
    batched = pattern.once_per is not None and role not in pattern.once_per and not _is_particular(test)
    in_combat = _COMBAT_ROLES.get((pattern.kind, role))
    description = test if in_combat is None else all_of(test, HasStatus(in_combat))
    party = Referent(EventRole(role), Origin.EVENT, description, is_player, batched and not is_player, depth=depth)
    if is_player is not True:
        party.zone, party.topical = _zone_after(pattern, role, test), _topic(pattern) == role
    if Among(THIS) in conjuncts(test):
        return replace(party, selector=THIS, origin=Origin.THIS, depth=None)
    return replace(party, origin=Origin.HOST) if Among(HostOf(THIS)) in conjuncts(test) else party


def related_to(subject: Selector, test: Filter) -> list[Referent]:
    """What "attached to a creature" and "targets one or more permanents" give "that creature" and "those" to mean."""
    if not isinstance(test, Related) or zone_of(test.other) is not Zone.BATTLEFIELD:
        return []
    if test.relation == "attached to":
        return [Referent(HostOf(subject), Origin.OTHER, test.other, zone=Zone.BATTLEFIELD, topical=False, weak=True)]
    aims = Referent(Matching(TargetsOf(subject), test.other), Origin.OTHER, test.other, plural=True, weak=True)
    return {"targeting": [aims], "targeting only": [replace(aims, plural=False)]}.get(test.relation, [])


def _implied(pattern: EventPattern, objects: list[Referent], depth: int) -> list[Referent]:
    found = [player for each in objects if (player := implied_player(each))]
    if not found and pattern.player is None:
        if pattern.subject is None and pattern.source is None:
            found.append(Referent(EventRole("player"), Origin.EVENT, is_player=True, depth=depth))
        elif pattern.kind is Kind.MOVE:
            role = ControllerOf if pattern.destination == (Zone.BATTLEFIELD,) else OwnerOf
            found.append(Referent(role(EventRole("subject")), Origin.EVENT, is_player=True, depth=depth))
    if pattern.kind in _UNSTATED_PARTIES and pattern.subject is None:
        name, zone = _UNSTATED_PARTIES[pattern.kind]
        found.append(Referent(EventRole(name), Origin.EVENT, zone=zone, depth=depth))
    if Kind.MILL in pattern.tags:
        found.append(Referent(EventRole("subject"), Origin.EVENT, plural=None, participle="milled", depth=depth))
    if pattern.kind is Kind.UNBLOCKED and not found:
        found.append(Referent(DefendingPlayer(), Origin.OTHER, is_player=True))
    if pattern.kind is Kind.CAST and pattern.subject is not None:
        found += (each for part in conjuncts(pattern.subject) for each in related_to(EventRole("subject"), part))
    if pattern.kind in (Kind.ACTIVATE, Kind.TRIGGER):
        found.append(Referent(EventRole("result"), Origin.EVENT, zone=Zone.STACK, depth=depth))
    return [replace(each, weak=True) for each in found]


def _parties(pattern: EventPattern, depth: int) -> list[Referent]:
    """The most salient last."""
    stated = [party for role in ("player", "source", "subject") if (party := _party(pattern, role, depth))]
    players, objects = [p for p in stated if p.is_player], [p for p in stated if not p.is_player]
    objects.sort(key=lambda party: party.topical)
    for pair in (players, objects):
        if len(pair) == 2 and pair[0].origin is pair[1].origin:
            pair[1].rival = pair[0]
    return [*_implied(pattern, objects, depth), *players, *objects]


def _merged(same: Sequence[Referent], anchor: Referent | None) -> Referent:
    """One party to each of several events: "that creature", after "blocks or becomes blocked by a creature"."""
    first = same[0]
    merged = replace(
        first,
        description=ANYTHING
        if any(p.description == ANYTHING for p in same)
        else any_of(*(p.description for p in same)),
        zone=first.zone if all(p.zone is first.zone for p in same) else None,
    )
    if all(party.selector == first.selector for party in same):
        return merged
    if all(party.origin is Origin.HOST for party in same):
        return replace(merged, selector=HostOf(THIS))
    if anchor is not None and not first.is_player and all(p.origin is Origin.EVENT for p in same):
        both = Both((EventRole("subject"), EventRole("source")))
        return replace(
            merged, selector=Matching(both, Not(Among(THIS if anchor.origin is Origin.THIS else HostOf(THIS))))
        )
    if all(isinstance(party.selector, EventRole) or party.selector == THIS for party in same):
        roles = {party.selector for party in same} - {THIS}
        return replace(merged, selector=roles.pop() if roles == {EventRole("subject")} else None, origin=Origin.EVENT)
    return replace(merged, selector=None)


def parties(patterns: Sequence[EventPattern], depth: int) -> list[Referent]:
    """What can be referred to whichever of the events happened."""
    lists = [_parties(pattern, depth) for pattern in patterns]
    if len(lists) < 2:
        return lists[0] if lists else []
    found = []
    for is_player in (True, False):
        columns = [[p for p in each if bool(p.is_player) is is_player and not p.weak][::-1] for each in lists]
        shared = min(map(len, columns))
        anchor = columns[0][0] if shared == 2 and columns[0][0].origin in (Origin.THIS, Origin.HOST) else None
        spare = [replace(p, selector=None) for column in columns for p in column[shared:] if p.selector != THIS]
        found += [*spare, *reversed([_merged(same, anchor) for same in zip(*columns, strict=False)])]
    weak = [p for p in lists[0] if p.weak and all(any(q.selector == p.selector for q in each) for each in lists)]
    if {pattern.kind for pattern in patterns} == {Kind.CAST, Kind.ACTIVATE}:  # "That spell or ability".
        either = Matching(Both((EventRole("subject"), EventRole("result"))), InZone(Zone.STACK))
        found.append(Referent(either, Origin.EVENT, InZone(Zone.STACK), zone=Zone.STACK, depth=depth))
    if {pattern.kind for pattern in patterns} == {Kind.CAST, Kind.PLAY_LAND}:
        found.append(Referent(EventRole("subject"), Origin.EVENT, depth=depth))
    return weak + found
