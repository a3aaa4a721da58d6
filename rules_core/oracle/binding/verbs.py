"""What binding needs to know about each verb: what it can act on, and what it leaves behind."""

from dataclasses import replace

from rules_core.model import effects
from rules_core.model.abilities import Keyword
from rules_core.model.actions import ChooseFrom, Designate, KeywordAction, Manifest
from rules_core.model.casting import ChangeTargets, Copy, MayPlay, PlayNow
from rules_core.model.changes import Boost
from rules_core.model.continuous import Establish
from rules_core.model.filters import ANYTHING, HasType, InZone, IsA, all_of
from rules_core.model.library import Dig, Look, Search
from rules_core.model.node import Amount, Count, Effect, Node, Selector, children, walk
from rules_core.model.selectors import Chosen, Each, Target, TopOfLibrary
from rules_core.model.terms import EVERYWHERE, ON_BATTLEFIELD, ON_STACK, Zone
from rules_core.oracle.binding.phrases import described
from rules_core.oracle.binding.referents import Origin, Referent
from rules_core.oracle.pronouns import ThatMuch

_ON_PERMANENTS = (
    effects.Destroy, effects.Sacrifice, effects.Tap, effects.Untap, effects.Attach, effects.Fight, effects.PhaseOut,
    effects.TurnOver, effects.RemoveFromCombat, Designate,
)  # fmt: skip
_ELSEWHERE = tuple(zone for zone in EVERYWHERE if zone not in (Zone.BATTLEFIELD, Zone.STACK))
_ZONES: dict[type, tuple[Zone, ...]] = {
    **dict.fromkeys(_ON_PERMANENTS, ON_BATTLEFIELD),
    effects.PutCounters: (Zone.BATTLEFIELD, Zone.EXILE),
    effects.CounterSpell: ON_STACK,
    ChangeTargets: ON_STACK,
    Copy: (Zone.STACK, *_ELSEWHERE),
    MayPlay: _ELSEWHERE,
    effects.Reveal: _ELSEWHERE,
    effects.Discard: _ELSEWHERE,
}
_MOVED_TO = {Zone.GRAVEYARD: "buried", Zone.BATTLEFIELD: "entered", Zone.HAND: "taken"}
_INTO_GRAVEYARD = (effects.Destroy, effects.Sacrifice, effects.Discard, effects.CounterSpell)


def zones_acted_on(verb: Node) -> tuple[Zone, ...]:
    if isinstance(verb, effects.PutCounters) and all("/" in each.kind for each in verb.counters):
        return ON_BATTLEFIELD
    return _ZONES.get(type(verb), ())


def zones_of_subject(predicate: Effect) -> tuple[Zone, ...]:
    """Only permanents and spells get or gain things, apart from a card in exile that gains suspend."""
    parts = list(walk(predicate))
    suspends = any(isinstance(part, Keyword) and part.name == "suspend" for part in parts)
    if suspends or not any(isinstance(part, Establish | KeywordAction | effects.Fight) for part in parts):
        return ()
    return ON_BATTLEFIELD if any(isinstance(part, Boost) for part in parts) else (Zone.BATTLEFIELD, Zone.STACK)


def zone_after(verb: Node) -> Zone | None:
    """Where the instruction puts its object, if it moves it."""
    if isinstance(verb, effects.Move):
        return verb.to
    return Zone.GRAVEYARD if isinstance(verb, _INTO_GRAVEYARD) else None


def participle_of(verb: Node) -> str:
    if isinstance(verb, effects.Move) and verb.to in _MOVED_TO:
        return _MOVED_TO[verb.to]
    if isinstance(verb, Dig):
        return "exiled" if verb.exile else "revealed"
    return getattr(verb, "participle", "")


def reports_objects(verb: Node) -> bool:
    """Whether the instruction's outcome lists what it was carried out on."""
    return bool(participle_of(verb)) or isinstance(verb, Look)


def product(verb: Effect, selector: Selector) -> Referent | None:
    """The new things that the instruction makes or finds."""
    on_battlefield = InZone(Zone.BATTLEFIELD)
    count: Count | None = getattr(verb, "count", None)
    match verb:
        case effects.CreateTokens(token=effects.TokenSpec() as token):
            test = all_of(on_battlefield, IsA("token"), *map(HasType, (*sorted(token.types), *token.subtypes)))
        case effects.CreateTokens():
            test = all_of(on_battlefield, IsA("token"))
        case Manifest():
            test = on_battlefield
        case Search(wanted=Chosen() as wanted):
            test, count = all_of(IsA("card"), wanted.filter), wanted.count
        case Dig(exile=True):
            test = all_of(IsA("card"), InZone(Zone.EXILE))
        case Search() | Dig() | effects.Mill():
            test = IsA("card")
        case effects.Draw():
            return replace(described(selector, Origin.OUTCOME, IsA("card"), count), weak=True, topical=False)
        case effects.Reveal() | Look():
            return None
        case PlayNow():  # "That spell" is what was cast, but "it" is still the card.
            return replace(described(selector, Origin.OUTCOME, InZone(Zone.STACK), count), topical=False)
        case Copy():  # The text would say "the copy".
            return replace(described(selector, Origin.OUTCOME, ANYTHING, count), weak=True)
        case _ if getattr(verb, "yields", ""):
            test = ANYTHING
        case _:
            return None
    return described(selector, Origin.OUTCOME, test, count)


def quantity_varies(verb: Effect) -> bool | None:
    """Whether the text leaves open how much the instruction does. None if it only repeats an earlier quantity."""
    if any(isinstance(part, ThatMuch) for part in walk(verb)):
        return None
    for part in (each for child in children(verb) for each in (child, *children(child))):
        if isinstance(part, Chosen | Target) and (part.count is None or getattr(part, "up_to", False)):
            return True
        if isinstance(part, Amount) or (isinstance(part, Each) and not isinstance(verb, effects.DealDamage)):
            return True
    return isinstance(verb, effects.RemoveAllCounters)


def shows_cards(verb: Effect) -> bool:
    """Whether the instruction sets out cards for "from among them" and "the rest"."""
    exiles_top = isinstance(verb, effects.Move) and isinstance(verb.objects, TopOfLibrary)
    return exiles_top or isinstance(verb, Look | Dig | Search | ChooseFrom | effects.Reveal | effects.Mill)
