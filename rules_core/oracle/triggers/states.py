"""Deeds that change a permanent or a player where it is: status, counters, life and keyword actions."""

from dataclasses import replace

from rules_core.model.amounts import CountersOn, EventAmount
from rules_core.model.conditions import And, Compare, Is, Or
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, ControlledBy, all_of
from rules_core.model.node import Condition, Count, Filter
from rules_core.model.selectors import YOU, EventRole
from rules_core.model.terms import ON_BATTLEFIELD
from rules_core.model.triggers import CausedBy, EventIs, Nth, Reaches
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Party, Patterns, deed, done_to, either, verb, verbs

_LOSES_LIFE = deed("player", Kind.LOSE_LIFE, once_per=("player",))
_OWN = Is(EventRole("subject"), Among(EventRole("player")))
verbs(
    {
        "{become} tapped": deed("subject", Kind.TAP),
        "{become} untapped": deed("subject", Kind.UNTAP),
        "{be} turned face up": deed("subject", Kind.TURN, label="face up"),
        "{transform}": deed("subject", Kind.TURN, label="transform"),
        "{phase} in": deed("subject", Kind.PHASE, label="in"),
        "{phase} out": deed("subject", Kind.PHASE, label="out"),
        "{gain} life": deed("player", Kind.GAIN_LIFE),
        "{lose} life": _LOSES_LIFE,
        "{gain} or {lose} life": either(deed("player", Kind.GAIN_LIFE), _LOSES_LIFE),
        "{pay} life": deed("player", Kind.LOSE_LIFE, tags=frozenset({"payment"})),
        "{win} a clash": deed("player", Kind.ACTION, label="clash", condition=Compare(EventAmount(), "==", 1)),
        "{search} (your | their) library": deed("player", Kind.ACTION, label="search", condition=_OWN),
        "{lose} the game": deed("player", Kind.LOSE_GAME),
        "{get} one or more {E}": deed("subject", Kind.ADD_COUNTERS, label="energy"),
    }
)

_PLAYER_ACTIONS = {
    "{scry}": "scry",
    "{surveil}": "surveil",
    "{proliferate}": "proliferate",
    "{investigate}": "investigate",
    "{shuffle} (your | their) library": "shuffle",
    "{flip} a coin": "flip a coin",
    "{win} a coin flip": "win a flip",
    "{lose} a coin flip": "lose a flip",
    "{roll} a die": "roll a die",
    "{clash}": "clash",
    "{become} the monarch": "become the monarch",
    "{collect} evidence": "collect evidence",
    "{discover}": "discover",
    "{foretell} a card": "foretell",
    "{firebend}": "firebend",
    "{earthbend}": "earthbend",
    "{airbend}": "airbend",
    "{give} a gift": "give a gift",
    "{forage}": "forage",
    "{manifest} dread": "manifest dread",
    "{solve} a case": "solved",
}
_PERMANENT_ACTIONS = {
    "{explore}": "explore",
    "{connive}": "connive",
    "{fight}": "fight",
    "{become} monstrous": "monstrosity",
    "{become} renowned": "renowned",
    "{become} saddled": "saddled",
    "{become} crewed": "crewed",
}
verbs({words: deed("player", Kind.ACTION, label=label) for words, label in _PLAYER_ACTIONS.items()})
verbs({words: deed("subject", Kind.ACTION, label=label) for words, label in _PERMANENT_ACTIONS.items()})


@verb("{transform} into <some>")
def _transforms_into(some: Filter) -> Deed:
    return deed("subject", Kind.TURN, subject=some, label="transform")


@verb("{become} attached to <some>")
def _becomes_attached(some: Filter) -> Deed:
    return deed("source", Kind.ATTACH, subject=some)


@verb("{become} unattached from <some>")
def _becomes_unattached(some: Filter) -> Deed:
    return deed("source", Kind.UNATTACH, subject=some)


@verb("{tap} <party>")
def _taps(party: Party) -> Deed:
    return done_to(Kind.TAP, party)


@verb("{untap} <party>")
def _untaps(party: Party) -> Deed:
    return done_to(Kind.UNTAP, party)


@verb("{roll} a <numeral> [more=(or higher)]")
def _rolls(numeral: str, more: str = "") -> Deed:
    result = Compare(EventAmount(), ">=" if more else "==", int(numeral))
    return deed("player", Kind.ACTION, label="roll a die", condition=result)


@verb("{roll} a <first:numeral> or <second:numeral>")
def _rolls_either(first: str, second: str) -> Deed:
    results = tuple(Compare(EventAmount(), "==", int(each)) for each in (first, second))
    return deed("player", Kind.ACTION, label="roll a die", condition=Or(results))


@verb("[each] {lose} exactly <number> life", past=False)
def _loses_exactly(number: Count) -> Deed:
    return deed("player", Kind.LOSE_LIFE, condition=Compare(EventAmount(), "==", number))


oracle.phrases(
    "event", {"the ring tempts you": (EventPattern(Kind.ACTION, player=Among(YOU), label="the ring tempts"),)}
)
oracle.phrases(
    "intervening",
    {
        ", if it isn't being declared as an attacker ,": (
            EventIs(EventPattern(Kind.TAP, without_tags=frozenset({"attack"}))),
        )
    },
)


@verb("{turn} <party> face up")
def _turns_up(party: Party) -> Deed:
    return done_to(Kind.TURN, party, label="face up")


@verb("{gain} <number> or more life", past=False)
def _gains_at_least(number: Count) -> Deed:
    return deed("player", Kind.GAIN_LIFE, condition=Compare(EventAmount(), ">=", number))


@oracle.rule("counters_placed", "many=(one or more) [<counter_kind>] counters", "(a | an) [<counter_kind>] counter")
def _counters_placed(counter_kind: str | None = None, many: str = "") -> EventPattern:
    if many:
        return EventPattern(Kind.ADD_COUNTERS, label=counter_kind, once_per=("subject",))
    return EventPattern(Kind.ADD_COUNTERS, label=counter_kind, each_unit=True)


@oracle.rule("event", "<counters_placed> (is | are) put on <party>")
@oracle.rule("past_event", "<counters_placed> (was | were) put on <party>")
def _counters_are_put(counters_placed: EventPattern, party: Party) -> Patterns:
    return Deed((("subject", counters_placed),)).by(*party)


@verb("{put} <counters_placed> on <party>")
def _puts_counters(counters_placed: EventPattern, party: Party) -> Deed:
    return Deed(tuple(("player", pattern) for pattern in _counters_are_put(counters_placed, party)))


@oracle.rule("event", "<counters_placed> (is | are) removed from <some>")
def _counters_are_removed(counters_placed: EventPattern, some: Filter) -> Patterns:
    return (replace(counters_placed, kind=Kind.REMOVE_COUNTERS, subject=some),)


@verb("{remove} <counters_placed> from <some>")
def _removes_counters(counters_placed: EventPattern, some: Filter) -> Deed:
    return Deed((("player", _counters_are_removed(counters_placed, some)[0]),))


def last_counter_removed(counter_kind: str, some: Filter) -> Patterns:
    none_left = Compare(CountersOn(counter_kind, EventRole("subject")), "==", 0)
    return (EventPattern(Kind.REMOVE_COUNTERS, subject=some, label=counter_kind, condition=none_left),)


def counter_reached(nth: int, counter_kind: str, some: Filter) -> Patterns:
    return (EventPattern(Kind.ADD_COUNTERS, subject=some, label=counter_kind, condition=Reaches(nth)),)


oracle.rule("event", "the last <counter_kind> counter is removed from <some>")(last_counter_removed)
oracle.rule("event", "the <nth> <counter_kind> counter is put on <some>")(counter_reached)


@oracle.rule("event", "<counters_placed> (is | are) put on <some> for the first time each turn")
def _first_counters(counters_placed: EventPattern, some: Filter) -> Patterns:
    put = replace(counters_placed, subject=some)
    return (replace(put, condition=Nth(put, 1, "subject")),)


@oracle.rule("event", "<source:aimer> causes <some> to <deed:forced_deed>")
def _an_effect_causes(source: Filter, some: Filter, deed: Deed) -> Patterns | None:
    return deed.where(CausedBy(source=source)).by(some) or None


oracle.phrases(
    "forced_deed",
    {
        "gain life": deed("player", Kind.GAIN_LIFE),
        "shuffle their library": deed("player", Kind.ACTION, label="shuffle"),
    },
)


@oracle.rule("event", "you lose control of <some>")
def _you_lose_control(some: Filter) -> Patterns:
    leaves = EventPattern(Kind.MOVE, subject=all_of(some, ControlledBy(Among(YOU))), origin=ON_BATTLEFIELD)
    return EventPattern(Kind.GAIN_CONTROL, subject=some, source=Among(YOU)), leaves


@verb("{gain} control of <some> [from another player]")
def _gains_control(some: Filter) -> Deed:
    return deed("player", Kind.GAIN_CONTROL, subject=some)


@oracle.rule(
    "intervening",
    ", if it 's the first time [<counter_kind>] counters have been put on that (creature | permanent) this turn ,",
)
def _first_counters_this_turn(counter_kind: str | None = None) -> tuple[Condition, ...]:
    put = EventPattern(Kind.ADD_COUNTERS, label=counter_kind)
    return (And((EventIs(put), Nth(put, 1, "subject"))),)
