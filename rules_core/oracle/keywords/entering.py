"""Keywords that act as or when a permanent enters, or when it dies."""

from dataclasses import replace

from rules_core.model.abilities import Static
from rules_core.model.amounts import Arithmetic, CountersOn, Stat, Tally, ThisTurn, X
from rules_core.model.changes import Grant
from rules_core.model.conditions import And, Compare, Did, Is, Negated, Or
from rules_core.model.continuous import Forbid
from rules_core.model.effects import Counters, CreateTokens, Draw, Move, MoveCounters, Reveal, Sacrifice, TokenSpec
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasType, InZone, IsOpponent, OwnedBy, Shares, all_of
from rules_core.model.flow import By, If, May, Noting, Unless, in_order
from rules_core.model.keywords import Devour, OfferCounters, Remember, Remembered
from rules_core.model.modifications import AsItEnters, EntersChanged, EntersWith, as_this_enters
from rules_core.model.node import Count, Filter
from rules_core.model.selectors import THIS, YOU, Chosen, OwnerOf, Target
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.model.triggers import CausedBy
from rules_core.oracle.keywords.building import (
    ANOTHER,
    CREATURE,
    DIES,
    ENTERS,
    IS_YOU,
    SELF,
    THE_SUBJECT,
    YOUR_CREATURE,
    YOURS,
    Parts,
    counters_here,
    defines,
    enters_with,
    in_words,
    keyword,
    plain,
    put_counters,
    spelled,
    when,
)
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Patterns, deed, verb

HASTE = keyword("haste", "702.10")
_PLUS = "+1/+1"


def _with(count: Count) -> EntersWith:
    return EntersWith((Counters(_PLUS, count),))


def _comes_back(kind: str) -> Parts:
    returns = Move(THIS, Zone.BATTLEFIELD, controller=OwnerOf(THIS), counters=(Counters(kind),))
    return (when(DIES, returns, counters_here(kind, "==", 0)),)


plain("persist", "702.79a", *_comes_back("-1/-1"))
plain("undying", "702.93a", *_comes_back(_PLUS))
plain(
    "unleash",
    "702.98a",
    as_this_enters(AsItEnters(OfferCounters(), _with(1))),
    Static(Forbid(EventPattern(Kind.BLOCK, subject=SELF)), counters_here(_PLUS, ">=", 1)),
)
_RIOT = AsItEnters(OfferCounters(), _with(1), EntersChanged((Grant((HASTE,)),)))
plain("riot", "702.136a", as_this_enters(_RIOT))
plain("ravenous", "702.156a", enters_with(X()), when(ENTERS, Draw(1), Compare(X(), ">=", 5)))

_IS_BIGGER = Or(tuple(Compare(Stat(stat, THE_SUBJECT), ">", Stat(stat, THIS)) for stat in ("power", "toughness")))
_EVOLVES = And((Is(THIS, HasType("Creature")), _IS_BIGGER))
plain("evolve", "702.100a", when(replace(ENTERS, subject=YOUR_CREATURE), put_counters(), _EVOLVES))
plain("exploit", "702.110a", when(ENTERS, May(Sacrifice(Chosen(YOUR_CREATURE)))))


@verb("{exploit} <some>", past=False)
def _exploits(some: Filter) -> Deed:
    return deed("source", Kind.SACRIFICE, subject=some, condition=CausedBy(keyword="exploit"))


@defines("amplify", "702.38a", "<number>")
def _amplify(number: Count) -> Parts:
    kin = Chosen(all_of(InZone(Zone.HAND), OwnedBy(IS_YOU), Shares("creature type", THIS)), None)
    return (as_this_enters(AsItEnters(Noting(Reveal(kin), "kin"), _with(Arithmetic("*", number, Tally("kin"))))),)


@defines("modular", "702.43a", "<number>")
def _modular(number: Count) -> Parts:
    heir = Target(all_of(HasType("Artifact"), CREATURE), slot=0)
    return enters_with(number), when(DIES, May(put_counters(CountersOn(_PLUS, THIS), heir)))


@defines("sunburst", "702.44a", "")
def _sunburst() -> Parts | None:
    line = "~ enters with a {} counter on it for each color of mana spent to cast it."
    parts = spelled(line.format(_PLUS), line.format("charge"))
    creature = Is(THIS, HasType("Creature"))
    conditions = (creature, Negated(creature))
    statics = [part for part in parts or () if isinstance(part, Static)]
    return parts and tuple(replace(part, condition=only) for part, only in zip(statics, conditions, strict=True))


in_words(
    "soulshift",
    "702.46a",
    "When ~ dies, you may return target Spirit card with mana value # or less from your graveyard to your hand.",
)
_DAMAGE_TO_OPPONENTS = ThisTurn(EventPattern(Kind.DAMAGE, subject=IsOpponent()), summed=True)


@defines("bloodthirst", "702.54a", "<number>")
def _bloodthirst(number: Count) -> Parts:
    count = _DAMAGE_TO_OPPONENTS if number == X() else number
    return (enters_with(count, condition=Compare(_DAMAGE_TO_OPPONENTS, ">=", 1)),)


@defines("graft", "702.58a", "<number>")
def _graft(number: Count) -> Parts:
    another_enters = EventPattern(Kind.MOVE, subject=all_of(CREATURE, ANOTHER), destination=ON_BATTLEFIELD)
    graft = May(MoveCounters(_PLUS, 1, THIS, THE_SUBJECT))
    return enters_with(number), when(another_enters, graft, counters_here(_PLUS, ">=", 1))


@defines("champion", "702.72a", "(a | an) <noun>")
def _champion(noun: Filter) -> Parts | None:
    exile = Move(Chosen(all_of(noun, ANOTHER, YOURS)), Zone.EXILE)
    line = "When ~ leaves the battlefield, return the exiled card to the battlefield under its owner's control."
    returns = spelled(line)
    return returns and (when(ENTERS, Unless(Sacrifice(THIS), YOU, exile)), *returns)


@oracle.rule("events", "<some> is championed with ~")
def _is_championed(some: Filter) -> Patterns:
    """702.72c."""
    by_it = CausedBy(source=SELF, keyword="champion")
    return (EventPattern(Kind.MOVE, some, origin=ON_BATTLEFIELD, destination=(Zone.EXILE,), condition=by_it),)


@defines("devour", "702.82a", "[<type_word>] <numeral>")
def _devour(numeral: str, type_word: str = "Creature") -> Parts:
    return (as_this_enters(Devour(all_of(HasType(type_word), YOURS), int(numeral))),)


@defines("tribute", "702.104a", "<number>")
def _tribute(number: Count) -> Parts:
    offer = Noting(By(Chosen(IsOpponent()), OfferCounters()), "tribute")
    return (as_this_enters(AsItEnters(in_order(offer, Remember("tribute")), _with(number))),)


@defines("fabricate", "702.123a", "<number>")
def _fabricate(number: Count) -> Parts:
    servos = CreateTokens(number, TokenSpec(frozenset({"Artifact", "Creature"}), ("Servo",), frozenset(), 1, 1))
    return (when(ENTERS, in_order(Noting(May(put_counters(number)), "grown"), If(Negated(Did("grown")), servos))),)


in_words("afterlife", "702.135a", "When ~ dies, create # 1/1 white and black Spirit creature tokens with flying.")
in_words(
    "hideaway",
    "702.75a",
    "When ~ enters, look at the top # cards of your library. "
    "Exile one of them face down and put the rest on the bottom of your library in a random order.",
)


oracle.phrases("condition", {"tribute wasn't paid": Compare(Remembered("tribute"), "==", 0)})
oracle.phrases("condition", {"(it | ~) devoured a creature": Compare(Remembered("devoured"), ">=", 1)})
oracle.phrases("per", {"creature (it | ~) devoured": Remembered("devoured")})
oracle.phrases("amount", {"the number of creatures (it | ~) devoured": Remembered("devoured")})


@oracle.rule("event", "~ verb=(evolves | trains)")
def _grows(verb: str) -> Patterns:
    """702.100b, 702.149c."""
    by_keyword = CausedBy(keyword="evolve" if verb == "evolves" else "training")
    return (EventPattern(Kind.ADD_COUNTERS, subject=SELF, condition=by_keyword),)
