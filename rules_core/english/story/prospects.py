"""Every event that a use of a card could lead to or depend on, whatever it is used on and whatever else is there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules_core.english.story import powers, props, workings
from rules_core.english.story.state import Item
from rules_core.model import changes, effects, modifications
from rules_core.model.abilities import Ability, Activated, Keyword, Triggered, expanded
from rules_core.model.amounts import CountersOn
from rules_core.model.casting import AlternativeCost, Enchant, MayPlay, PlayNow
from rules_core.model.costs import Loyalty, PayLife, Substitution, TapSymbol
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, Among, InZone, IsPlayer
from rules_core.model.library import Dig, Search
from rules_core.model.mana import ManaCost
from rules_core.model.node import Filter, Node, walk
from rules_core.model.selectors import THIS, Chosen, Each, Target, TopOfLibrary
from rules_core.model.terms import Zone

PERMANENT = InZone(Zone.BATTLEFIELD)
PLAYER = IsPlayer()


@dataclass(frozen=True)
class Prospect:
    """A role is None if the card itself, or a token that it describes, fills it. Otherwise it is what could."""

    kind: Kind
    subject: Filter | None = None
    source: Filter | None = None
    origin: Zone | None = None  # None is any.
    destination: Zone | None = None
    tags: frozenset[str] | None = None  # None is any.
    token: bool = False  # It is the token that fills the role, and not the card.
    awaited: bool = False  # The card watches for it.
    staged: bool = True  # Playing the use out is sure to show it.


def _unstaged(found: Iterable[Prospect]) -> Iterator[Prospect]:
    return (replace(each, staged=False) for each in found)


def _dying(subject: Filter | None) -> Prospect:
    return Prospect(Kind.MOVE, subject, origin=Zone.BATTLEFIELD, destination=Zone.GRAVEYARD)


_LEADS_TO_THE_GRAVEYARD = {
    Kind.DESTROY: Zone.BATTLEFIELD,
    Kind.SACRIFICE: Zone.BATTLEFIELD,
    Kind.DISCARD: Zone.HAND,
    Kind.MILL: Zone.LIBRARY,
    Kind.COUNTER_SPELL: Zone.STACK,
}
_AWAY = (Zone.GRAVEYARD, Zone.EXILE, Zone.HAND, Zone.LIBRARY)
_OF_PLAYERS = (Kind.GAIN_LIFE, Kind.LOSE_LIFE, Kind.DRAW, Kind.ADD_MANA, Kind.MILL)
_DAMAGE_RESULTS = {
    "lifelink": Prospect(Kind.GAIN_LIFE),
    **dict.fromkeys(("infect", "wither", "toxic"), Prospect(Kind.ADD_COUNTERS, ANYTHING)),
}


def of_playing(item: Item) -> Iterator[Prospect]:
    """It is cast or played, and then arrives or is spent."""
    yield Prospect(Kind.PLAY_LAND if item.is_a("Land") else Kind.CAST, origin=Zone.HAND)
    origin = Zone.HAND if item.is_a("Land") else Zone.STACK
    yield Prospect(Kind.MOVE, origin=origin, destination=Zone.GRAVEYARD if item.is_spell else Zone.BATTLEFIELD)
    yield Prospect(Kind.COUNTER_SPELL, source=ANYTHING, staged=False)
    cost = item.traits.mana_cost
    if cost is not None and any("P" in symbol for symbol in cost.symbols):
        yield Prospect(Kind.LOSE_LIFE, staged=False)


def of_attacking(item: Item) -> Iterator[Prospect]:
    yield Prospect(Kind.ATTACK, source=ANYTHING)
    yield Prospect(Kind.TAP)
    yield from _of_damage(item, None, ANYTHING)


def of_being_there(item: Item) -> Iterator[Prospect]:
    """What a permanent may come to do without any ability."""
    found = [Prospect(Kind.MOVE, origin=Zone.BATTLEFIELD, destination=to) for to in _AWAY]
    found += [Prospect(Kind.TAP), Prospect(Kind.UNTAP)]
    if item.is_a("Creature") or changes_shape(item):
        found += [Prospect(Kind.BLOCK, source=PERMANENT), *of_attacking(item)]
    if item.is_a("Land"):
        found += [Prospect(Kind.ADD_MANA), Prospect(Kind.ACTIVATE)]
    if not item.named:  # It stands for cards that may have any ability.
        found += map(Prospect, (Kind.ACTIVATE, Kind.ADD_MANA, Kind.ADD_COUNTERS, Kind.DAMAGE))
    return _unstaged(found)


def changes_shape(item: Item) -> bool:
    """Whether what it is like on the battlefield turns on a choice or on the state of the game."""
    shifts = (changes.AddTypes, changes.SetTypes, changes.RemoveTypes, changes.CopyOf, effects.TurnOver)
    own = (part for each in workings.abilities(item) if THIS in walk(each) for part in walk(each, effects.TokenSpec))
    return any(isinstance(part, (*shifts, modifications.EntersAsCopy)) for part in own)


def of_ability(item: Item, ability: Ability) -> Iterator[Prospect]:
    if isinstance(ability, Activated):
        yield Prospect(Kind.ACTIVATE)
    for part in powers.parts(ability):
        yield from _of_part(item, ability, part)
    for part in walk(ability):
        if isinstance(part, Ability) and part is not ability:
            yield from _unstaged(map(_of_anything, _of_granted(item, part)))


def _of_granted(item: Item, ability: Ability) -> Iterator[Prospect]:
    if isinstance(ability, Keyword) and ability.name in _DAMAGE_RESULTS:
        yield _DAMAGE_RESULTS[ability.name]
    for each in expanded((ability,)):
        yield from of_ability(item, each)


def _of_anything(prospect: Prospect) -> Prospect:
    return replace(prospect, subject=prospect.subject or ANYTHING, source=prospect.source or ANYTHING)


def _of_part(item: Item, ability: Ability, part: Node) -> Iterator[Prospect]:
    match part:
        case Target(test) | Enchant(test):
            yield Prospect(Kind.TARGET, test)
            yield from [Prospect(Kind.ATTACH, test)] * isinstance(part, Enchant)
        case EventPattern():
            waited_for = isinstance(ability, Triggered) and part in ability.events
            found = _with_results(_like(part))
            yield from found if waited_for else _unstaged(found)
        case effects.Move(objects, to):
            for origin in _origins(ability, part):
                yield Prospect(Kind.MOVE, _filling(objects), origin=origin, destination=to)
        case effects.DealDamage(source, _, recipients):
            yield from _of_damage(item, _filling(source), _filling(recipients) or PERMANENT)
        case effects.Fight():
            yield from _of_damage(item, PERMANENT, PERMANENT)
        case effects.CreateTokens(_, token):
            subject = None if isinstance(token, effects.TokenSpec) else PERMANENT
            arrives = Prospect(Kind.MOVE, subject, origin=Zone.STACK, destination=Zone.BATTLEFIELD)
            later = _unstaged([_dying(subject), Prospect(Kind.ATTACK, subject, ANYTHING)])
            yield from (replace(each, token=True) for each in (Prospect(Kind.CREATE_TOKEN, subject), arrives, *later))
        case effects.LoseLife():
            yield from _with_results(Prospect(Kind.LOSE_LIFE, tags=frozenset()))
        case PlayNow() | MayPlay():
            yield from _unstaged(Prospect(kind, ANYTHING) for kind in (Kind.CAST, Kind.PLAY_LAND))
        case Search():
            yield Prospect(Kind.ACTION, ANYTHING, staged=False)  # It may or may not find what it is for.
        case _:
            yield from _of_a_cost(part)
            yield from _of_a_plain_event(part)
    if _may_shrink(part):
        yield replace(_dying(PERMANENT), staged=False)


def _may_shrink(part: Node) -> bool:
    lowers = isinstance(part, changes.Boost | effects.Counters) and workings.does(part, "kill")
    return lowers or isinstance(part, changes.SetStats | changes.SwitchStats)


def _of_a_cost(part: Node) -> Iterator[Prospect]:
    match part:
        case TapSymbol():
            yield Prospect(Kind.TAP)
        case PayLife():
            yield Prospect(Kind.LOSE_LIFE)
        case Loyalty(change):
            yield Prospect(Kind.ADD_COUNTERS if isinstance(change, int) and change > 0 else Kind.REMOVE_COUNTERS)
        case ManaCost() if any("P" in symbol for symbol in part.symbols):
            yield Prospect(Kind.LOSE_LIFE, staged=False)
        case AlternativeCost(zone=zone):
            yield Prospect(Kind.CAST, origin=zone or Zone.HAND)
        case Substitution(exiles=True):
            yield Prospect(Kind.MOVE, ANYTHING, origin=Zone.GRAVEYARD, destination=Zone.EXILE, staged=False)
        case Substitution():
            yield Prospect(Kind.TAP, PERMANENT, staged=False)


def _of_a_plain_event(part: Node) -> Iterator[Prospect]:
    kind = powers.event_of(part)
    if kind is not None:
        held = (getattr(part, name, None) for name in ("objects", "holders", "cards", "spells", "originals"))
        holder = next(filter(None, held), None)
        itself = kind in _OF_PLAYERS or isinstance(part, modifications.EntersWith)
        yield from _with_results(Prospect(kind, None if itself else _filling(holder)))


def _with_results(prospect: Prospect) -> Iterator[Prospect]:
    yield prospect
    if origin := _LEADS_TO_THE_GRAVEYARD.get(prospect.kind):
        subject = ANYTHING if prospect.kind is Kind.MILL else prospect.subject
        yield Prospect(Kind.MOVE, subject, origin=origin, destination=Zone.GRAVEYARD, staged=prospect.staged)
        if prospect.kind is Kind.DISCARD:  # As by madness.
            yield Prospect(Kind.MOVE, subject, origin=origin, destination=Zone.EXILE, staged=False)
    elif prospect.kind is Kind.LOSE_LIFE:
        yield Prospect(Kind.LOSE_GAME, staged=False)
    elif prospect.kind is Kind.LOSE_GAME:
        yield Prospect(Kind.WIN_GAME)


def _of_damage(item: Item, source: Filter | None, recipient: Filter) -> Iterator[Prospect]:
    yield Prospect(Kind.DAMAGE, recipient, source)
    results = [*_DAMAGE_RESULTS.values()] if source is not None else results_of_keywords(item)
    if may_be_a_player(recipient):
        results += _with_results(Prospect(Kind.LOSE_LIFE))
    if may_be_an_object(recipient):
        results += [*_with_results(Prospect(Kind.DESTROY, PERMANENT)), Prospect(Kind.REMOVE_COUNTERS, PERMANENT)]
    yield from _unstaged(results)


def results_of_keywords(item: Item) -> list[Prospect]:
    """What its damage brings about besides the usual."""
    return [each for name, each in _DAMAGE_RESULTS.items() if item.traits.has(name)]


def _like(pattern: EventPattern) -> Prospect:
    def role(test: Filter | None) -> Filter | None:
        return None if test == Among(THIS) else test or ANYTHING

    origin, destination = (zones[0] if len(zones) == 1 else None for zones in (pattern.origin, pattern.destination))
    return Prospect(pattern.kind, role(pattern.subject), role(pattern.source), origin, destination, awaited=True)


def _filling(selector: Node | None) -> Filter | None:
    if selector == THIS:
        return None
    return selector.filter if isinstance(selector, Target | Chosen | Each) else ANYTHING


def _origins(ability: Ability, move: effects.Move) -> list[Zone | None]:
    """Where what it moves may be. What it calls "it" is somewhere that the ability looks or has put things."""
    if isinstance(move.objects, TopOfLibrary):
        return [Zone.LIBRARY]
    if isinstance(move.objects, Target | Chosen | Each):
        return [*zones_of(move.objects.filter)] or [None]
    before = [*powers.parts(ability)]
    before = before[: before.index(move)]
    put = [each.to for each in before if isinstance(each, effects.Move)]
    searched = [zone for each in before if isinstance(each, Search) for zone in each.zones]
    searched += [Zone.LIBRARY] * any(isinstance(each, Dig) for each in before)
    return [*searched, *put[-1:]] or [None]


def zones_of(test: Filter) -> list[Zone]:
    return [each.zone for each in workings.asked_of(test) if isinstance(each, InZone)]


def may_be_a_player(test: Filter) -> bool:
    return test == ANYTHING or "player" in props.sketch(test).nouns or PLAYER in getattr(test, "parts", ())


def may_be_an_object(test: Filter) -> bool:
    return "player" not in props.sketch(test).nouns or bool(zones_of(test))


def needs(item: Item) -> Iterator[Prospect]:
    """What must have happened beforehand for it to have anything to work with."""
    own = workings.abilities(item)
    every = [part for each in own for part in walk(each)]
    buried = any(Zone.GRAVEYARD in each.zones for each in own) or any(
        part == InZone(Zone.GRAVEYARD)
        or (isinstance(part, Substitution) and part.exiles)
        or (isinstance(part, AlternativeCost) and part.zone is Zone.GRAVEYARD)
        for part in every
    )
    if buried:
        yield Prospect(Kind.MOVE, ANYTHING, destination=Zone.GRAVEYARD, staged=False)
    if any(isinstance(part, CountersOn | effects.RemoveCounters) for part in every):
        yield Prospect(Kind.ADD_COUNTERS, ANYTHING, staged=False)
