"""Deeds that move an object between zones (603.6)."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from rules_core.model.abilities import Triggered
from rules_core.model.conditions import And, During, Negated
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, Among, ControlledBy, HasStatus, IsOpponent, Not, OwnedBy, all_of
from rules_core.model.node import Condition, Effect, Filter
from rules_core.model.selectors import YOU, EventRole
from rules_core.model.terms import EVERYWHERE, ON_BATTLEFIELD, Step, Zone
from rules_core.model.triggers import CausedBy, Nth
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns, deed, done_to, either, verb, verbs, with_condition

_GRAVEYARD = (Zone.GRAVEYARD,)


class Place(NamedTuple):
    """Some zones, and a test of the owner of the cards there. No zones means anywhere."""

    zones: tuple[Zone, ...]
    owner: Filter = ANYTHING

    def holding(self, cards: Filter = ANYTHING) -> Filter:
        return cards if self.owner == ANYTHING else all_of(cards, OwnedBy(self.owner))


ANYWHERE = Place(())
oracle.phrases(
    "event_place",
    {
        "anywhere": ANYWHERE,
        "the battlefield": Place(ON_BATTLEFIELD),
        "exile": Place((Zone.EXILE,)),
        "the command zone": Place((Zone.COMMAND,)),
        "graveyards": Place(_GRAVEYARD),
    },
)


@oracle.rule("event_place", "<holder> zone=(graveyard | hand | library)", "<holder> zones=(graveyards | hands)")
def _a_players_zone(holder: Filter, zone: str = "", zones: str = "") -> Place:
    return Place((Zone(zone or zones[:-1]),), holder)


@oracle.rule("event_place", "anywhere other than <event_place>")
def _anywhere_else(event_place: Place) -> Place:
    return Place(tuple(zone for zone in EVERYWHERE if zone not in event_place.zones))


@oracle.rule("event_place", "<event_place> (or | and/or) (<other:event_place> | zone=(hand | library | graveyard))")
def _either_place(event_place: Place, other: Place | None = None, zone: str = "") -> Place | None:
    other = other or Place((Zone(zone),), event_place.owner)
    simple = len(event_place.zones) == len(other.zones) == 1 and event_place.owner == other.owner
    return Place(event_place.zones + other.zones, other.owner) if simple else None


def _moves(origin: Place, destination: Place, cards: Filter = ANYTHING) -> Deed:
    subject = destination.holding(origin.holding(cards))
    return deed(
        "subject",
        Kind.MOVE,
        subject=None if subject == ANYTHING else subject,
        origin=origin.zones,
        destination=destination.zones,
    )


_BATTLEFIELD = Place(ON_BATTLEFIELD)
_ARRIVING = {
    "": ANYTHING,
    "tapped": HasStatus("tapped"),
    "untapped": Not(HasStatus("tapped")),
    "attacking": HasStatus("attacking"),
}


@verb("{enter} [the battlefield] [state=(tapped | untapped | attacking)] [under <holder> control] [from <event_place>]")
def _enters(state: str = "", holder: Filter = ANYTHING, event_place: Place = ANYWHERE) -> Deed:
    controlled = ANYTHING if holder == ANYTHING else ControlledBy(holder)
    return _moves(event_place, _BATTLEFIELD, all_of(_ARRIVING[state], controlled))


@verb("{leave} <event_place>")
def _leaves(event_place: Place) -> Deed:
    return _moves(event_place, ANYWHERE)


@verb("{be} put into <to:event_place> [from <event_place>]")
def _is_put(to: Place, event_place: Place = ANYWHERE) -> Deed:
    return _moves(event_place, to)


@verb("{be} put into an opponent 's graveyard from their zone=(library | hand)")
def _is_put_from_their(zone: str) -> Deed:
    return _moves(Place((Zone(zone),)), Place(_GRAVEYARD, IsOpponent()))


@verb("{be} returned to <to:event_place> [from <event_place>]")
def _is_returned(to: Place, event_place: Place = ANYWHERE) -> Deed:
    return _moves(event_place, to)


@verb("{be} exiled [from <event_place>]")
def _is_exiled(event_place: Place = ANYWHERE) -> Deed:
    return _moves(event_place, Place((Zone.EXILE,)))


verbs(
    {
        "{die}": _moves(_BATTLEFIELD, Place(_GRAVEYARD)),
        "{leave} the battlefield without dying": _moves(
            _BATTLEFIELD, Place(tuple(zone for zone in EVERYWHERE if zone is not Zone.GRAVEYARD))
        ),
        "{be} returned to hand": _moves(ANYWHERE, Place((Zone.HAND,))),
        "{be} destroyed": deed("subject", Kind.DESTROY),
        "{be} sacrificed": deed("subject", Kind.SACRIFICE),
        "{be} sacrificed or destroyed": either(deed("subject", Kind.SACRIFICE), deed("subject", Kind.DESTROY)),
        "{be} discarded": deed("subject", Kind.DISCARD),
        "{be} countered": deed("subject", Kind.COUNTER_SPELL),
        "{be} milled": deed("subject", Kind.MOVE, origin=(Zone.LIBRARY,), tags=frozenset({Kind.MILL})),
        "{draw} a card": deed("player", Kind.DRAW),
    }
)


@verb("{draw} (your | their) <nth> card <each_turn>", past=False)
def _draws_nth(nth: int, each_turn: tuple[Condition, ...]) -> Deed:
    return reduce(Deed.where, each_turn, nth_each_turn(deed("player", Kind.DRAW), nth))


def nth_each_turn(done: Deed, nth: int, or_later: bool = False) -> Deed:
    return Deed(tuple((role, replace(each, condition=Nth(each, nth, role, or_later))) for role, each in done.options))


@oracle.rule("event", "<some> draws a card except the first one they draw in each of their draw steps")
@oracle.rule(
    "prospect",
    "<some> would draw a card except the first one (you | they) draw in"
    " (each of (your | their) draw steps | (your | their) draw step each turn)",
)
def _draws_an_extra_card(some: Filter) -> Patterns:
    in_draw_step = During(Among(EventRole("player")), (Step.DRAW,))
    first = Nth(EventPattern(Kind.DRAW), 1, this_step=True)
    return deed("player", Kind.DRAW, condition=Negated(And((in_draw_step, first)))).by(some)


@verb("{put} <party> onto the battlefield")
def _puts_onto_the_battlefield(party: Party) -> Deed:
    return done_to(Kind.MOVE, party, destination=ON_BATTLEFIELD)


@verb("{sacrifice} <party>")
def _sacrifices(party: Party) -> Deed:
    return done_to(Kind.SACRIFICE, party)


@verb("{discard} <party>", "{cycle} or {discard} <party>")  # Cycling discards, and that triggers once (702.29d).
def _discards(party: Party) -> Deed:
    return done_to(Kind.DISCARD, party)


@verb("{cycle} <party>")
def _cycles(party: Party) -> Deed:
    return done_to(Kind.DISCARD, party, condition=CausedBy(keyword="cycling"))


@verb("{cast} or {cycle} <some>")
def _casts_or_cycles(some: Filter) -> Deed | None:
    cycles = _cycles(Party(some))
    return cycles and either(deed("player", Kind.CAST, subject=some), cycles)


@verb("{mill} <party>")
def _mills(party: Party) -> Deed:
    return done_to(Kind.MOVE, party, origin=(Zone.LIBRARY,), tags=frozenset({Kind.MILL}))


@verb("{create} <party>")
def _creates(party: Party) -> Deed:
    return done_to(Kind.MOVE, party, destination=ON_BATTLEFIELD, tags=frozenset({Kind.CREATE_TOKEN}))


@verb("{create} or {sacrifice} <party>")
def _creates_or_sacrifices(party: Party) -> Deed | None:
    created = _creates(party)
    return created and either(created, done_to(Kind.SACRIFICE, party))


@oracle.rule("event", "a spell or ability an opponent controls causes you to verb=(discard | sacrifice) <party>")
def _an_opponent_forces(verb: str, party: Party) -> Patterns:
    return done_to(Kind(verb), party, condition=CausedBy(IsOpponent())).by(Among(YOU))


@oracle.rule("event", "a spell or ability <controller:ally_or_foe> verb=(counters | destroys) <some>")
def _an_effect_removes(controller: Filter, verb: str, some: Filter) -> Patterns:
    return (EventPattern(Kind(verb[:-1]), subject=some, player=controller, condition=CausedBy(controller)),)


oracle.phrases("ally_or_foe", {"you control": Among(YOU), "an opponent controls": IsOpponent()})


@oracle.rule("first_reveal", "whenever you reveal <some> this way , <effects>")
def _on_revealing(some: Filter, effects: Effect) -> Triggered:
    first = Nth(EventPattern(Kind.DRAW), 1)
    return Triggered((EventPattern(Kind.DRAW, some, Among(YOU), condition=first),), None, effects)


@oracle.rule(
    "line",
    "reveal the first card you draw when=(each turn | on each of your turns) . <first_reveal> [<second:first_reveal>]",
)
def _reveals_first_draw(when: str, first_reveal: Triggered, second: Triggered | None = None) -> tuple[Triggered, ...]:
    """A static ability and the triggered abilities linked to it (603.11)."""
    turns = During(ANYTHING if when == "each turn" else Among(YOU))
    linked = (each for each in (first_reveal, second) if each is not None)
    return tuple(replace(each, events=(with_condition(each.events[0], turns),)) for each in linked)
