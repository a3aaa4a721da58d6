"""Keyword actions (701), each as the instructions that its rule spells out."""

from rules_core.model.abilities import Triggered
from rules_core.model.actions import DOER, ChooseWithTotal, Designate, KeywordAction, Manifest, Proliferate
from rules_core.model.amounts import CountersOn, NumberOf, Stat
from rules_core.model.casting import MayPlay
from rules_core.model.changes import AddTypes, Grant, SetStats
from rules_core.model.conditions import Compare, Did, Is, Negated
from rules_core.model.continuous import INDEFINITELY, AsLongAs, Establish, Forbid, Modify, Require, UntilNextTurn
from rules_core.model.effects import (
    Counters,
    CreateTokens,
    Discard,
    Draw,
    Move,
    RemoveCounters,
    Reveal,
    Sacrifice,
    TokenSpec,
    Untap,
)
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsOpponent,
    IsPlayer,
    Measures,
    Not,
    all_of,
    any_of,
)
from rules_core.model.flow import Either, ForEach, If, Let, May, Noting, in_order
from rules_core.model.library import Look, Seen
from rules_core.model.mana import ManaCost
from rules_core.model.node import Continuous, Count, Duration, Effect, Filter, Selector
from rules_core.model.selectors import (
    ACTOR,
    CANDIDATE,
    SUBJECT,
    THIS,
    YOU,
    Chosen,
    Each,
    EventRole,
    Now,
    OwnerOf,
    Ref,
    Target,
    TopOfLibrary,
)
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.model.type_words import SUBTYPES
from rules_core.oracle.effects.moving import cards_in
from rules_core.oracle.effects.tokens import abilities_of, predefined
from rules_core.oracle.keywords.building import ANOTHER, CREATURE, PERMANENT, YOURS, put_counters
from rules_core.oracle.syntax import oracle

_OWN = ControlledBy(Among(ACTOR))
_OWN_CREATURE = all_of(CREATURE, _OWN)
_IT = Ref("acted on")
_CARD = Ref("card")
_ARMY = Ref("amassed army")
_A_CREATURE = frozenset({"Creature"})
_NONLAND_DISCARDS = NumberOf(Each(all_of(Among(_CARD), Not(HasType("Land")))))
_UNTIL_YOUR_TURN = UntilNextTurn(YOU)


def _looting(count: Count) -> Effect:
    return in_order(Draw(count), Noting(Discard(Chosen(cards_in(Zone.HAND, ACTOR), count)), _CARD.name))


def _lasting(duration: Duration, *effects: Continuous) -> Effect:
    return in_order(*(Establish(effect, duration) for effect in effects))


def _its(kind: Kind, source: Filter | None = None) -> EventPattern:
    return EventPattern(kind, subject=Among(_IT), source=source)


oracle.phrases(
    "action",
    {
        "proliferate+s": KeywordAction("proliferate", Proliferate()),
        "populate+s": KeywordAction("populate", CreateTokens(1, Chosen(all_of(_OWN_CREATURE, IsA("token"))))),
        "forage+s": KeywordAction(
            "forage",
            Either(
                (
                    Move(Chosen(cards_in(Zone.GRAVEYARD, ACTOR), 3), Zone.EXILE),
                    Sacrifice(Chosen(all_of(HasType("Food"), PERMANENT, _OWN))),
                )
            ),
        ),
        # Nothing is outside the game, so there is no Lesson to fetch.
        "learn+s": KeywordAction(
            "learn",
            in_order(Noting(May(Discard(Chosen(cards_in(Zone.HAND, ACTOR)))), "learned"), If(Did("learned"), Draw(1))),
        ),
        "recruit+s": KeywordAction(
            "recruit",
            in_order(
                _looting(1),
                CreateTokens(_NONLAND_DISCARDS, TokenSpec(_A_CREATURE, ("Human", "Soldier"), frozenset("W"), 1, 1)),
            ),
        ),
    },
)


@oracle.rule("action", "investigate+s")
def _investigate() -> Effect:
    return KeywordAction("investigate", CreateTokens(1, predefined("Clue")))


@oracle.rule("action", "incubate+s <count:number>")
def _incubate(count: Count) -> Effect:
    token = CreateTokens(1, predefined("Incubator"), counters=(Counters("+1/+1", count),))
    return KeywordAction("incubate", token, count)


@oracle.rule("predicate", "explore+s")
def _explore() -> Effect:
    otherwise = in_order(put_counters(1, DOER), May(Move(_CARD, Zone.GRAVEYARD)))
    reveal = Noting(Reveal(TopOfLibrary(ACTOR)), _CARD.name)
    steps = in_order(reveal, If(Is(_CARD, HasType("Land")), Move(_CARD, Zone.HAND), otherwise))
    return KeywordAction("explore", steps, doer=SUBJECT)


@oracle.rule("predicate", "connive+s [<count:number>]")
def _connive(count: Count = 1) -> Effect:
    return KeywordAction("connive", in_order(_looting(count), put_counters(_NONLAND_DISCARDS, DOER)), doer=SUBJECT)


@oracle.rule("predicate", "endure+s <count:number>")
def _endure(count: Count) -> Effect:
    spirit = CreateTokens(1, TokenSpec(_A_CREATURE, ("Spirit",), frozenset("W"), count, count))
    steps = in_order(Noting(May(put_counters(count, DOER)), "endured"), If(Negated(Did("endured")), spirit))
    return If(Compare(count, ">", 0), KeywordAction("endure", steps, count, SUBJECT))


@oracle.rule("action", "monstrosity <count:number>")
def _monstrosity(count: Count) -> Effect:
    steps = in_order(put_counters(count), Designate(THIS, "monstrous"))
    return If(
        Is(THIS, all_of(PERMANENT, Not(HasStatus("monstrous")))), KeywordAction("monstrosity", steps, count, THIS)
    )


@oracle.rule("action", "adapt <count:number>")
def _adapt(count: Count) -> Effect:
    return KeywordAction("adapt", If(Compare(CountersOn("+1/+1", THIS), "==", 0), put_counters(count)), count, THIS)


@oracle.rule("action", "bolster+s <count:number>")
def _bolster(count: Count) -> Effect:
    weakest = Measures(Stat("toughness", CANDIDATE), "==", Stat("toughness", Each(_OWN_CREATURE), "min"))
    return KeywordAction("bolster", put_counters(count, Chosen(all_of(_OWN_CREATURE, weakest))), count)


@oracle.rule("action", "support <count:number>")
def _support(count: Count) -> Effect:
    return put_counters(1, Target(all_of(CREATURE, ANOTHER), count, least=0))


@oracle.rule("action", "blight+s <count:number>")
def _blight(count: Count) -> Effect:
    return KeywordAction("blight", put_counters(count, Chosen(_OWN_CREATURE), "-1/-1"), count)


oracle.phrases("known", {"the (amassed army | army you amassed)": _ARMY})  # 701.47c
oracle.phrases("army_type", {f"{name.lower()}s": name for name in SUBTYPES["Creature"]})


@oracle.rule("action", "amass+es <army_type> <count:number>")
def _amass(army_type: str, count: Count) -> Effect:
    armies = all_of(_OWN_CREATURE, HasType("Army"))
    token = CreateTokens(1, TokenSpec(_A_CREATURE, (army_type, "Army"), frozenset("B"), 0, 0))
    typed = If(Negated(Is(_ARMY, HasType(army_type))), _lasting(INDEFINITELY, Modify(_ARMY, (AddTypes((army_type,)),))))
    grown = Let(_ARMY.name, Chosen(armies), in_order(put_counters(count, _ARMY), typed))
    return KeywordAction("amass", in_order(If(Compare(NumberOf(Each(armies)), "==", 0), token), grown), count)


@oracle.rule("action", "collect+s evidence <count:number>")
def _collect_evidence(count: Count) -> Effect:
    cards = ChooseWithTotal(cards_in(Zone.GRAVEYARD, ACTOR), "mana value", ">=", count)
    return KeywordAction("collect evidence", Move(cards, Zone.EXILE), count)


@oracle.rule("action", "goad+s <objects>")
def _goad(objects: Selector) -> Effect:
    elsewhere = _its(Kind.ATTACK, source=all_of(IsPlayer(), IsOpponent()))
    required = _lasting(_UNTIL_YOUR_TURN, Require(_its(Kind.ATTACK)), Require(elsewhere))
    return Let(_IT.name, objects, KeywordAction("goad", required))


@oracle.rule("action", "detain+s <objects>")
def _detain(objects: Selector) -> Effect:
    forbidden = (Forbid(_its(kind)) for kind in (Kind.ATTACK, Kind.BLOCK, Kind.ACTIVATE))
    return Let(_IT.name, objects, KeywordAction("detain", _lasting(_UNTIL_YOUR_TURN, *forbidden)))


@oracle.rule("action", "suspect+s <objects>")
def _suspect(objects: Selector) -> Effect:
    abilities = Modify(_IT, (Grant(abilities_of("Menace", "This creature can't block.")),))
    steps = in_order(Designate(_IT, "suspected"), _lasting(AsLongAs(Is(_IT, HasStatus("suspected"))), abilities))
    return Let(_IT.name, objects, KeywordAction("suspect", steps))


oracle.phrases("predicate", {"(is | are | 's | 're) no longer suspected": Designate(SUBJECT, "suspected", lost=True)})


@oracle.rule("action", "earthbend+s <count:number>")
def _earthbend(count: Count) -> Effect:
    animated = Modify(_IT, (AddTypes(("Creature",)), Grant(abilities_of("Haste")), SetStats(0, 0)))
    leaves = EventPattern(Kind.MOVE, Among(_IT), origin=ON_BATTLEFIELD, destination=(Zone.GRAVEYARD, Zone.EXILE))
    returns = Triggered((leaves,), None, Move(EventRole("subject"), Zone.BATTLEFIELD, tapped=True))
    steps = in_order(_lasting(INDEFINITELY, animated), put_counters(count, _IT), Establish(returns, INDEFINITELY, 1))
    return Let(_IT.name, Target(all_of(HasType("Land"), PERMANENT, YOURS)), KeywordAction("earthbend", steps, count))


@oracle.rule("action", "airbend+s <objects>")
def _airbend(objects: Selector) -> Effect:
    permission = MayPlay(_CARD, instead=(ManaCost(2),), player=OwnerOf(_CARD), label="airbend")
    steps = in_order(
        Move(_IT, Zone.EXILE), ForEach(Now(_IT, InZone(Zone.EXILE)), _CARD.name, _lasting(INDEFINITELY, permission))
    )
    return Let(_IT.name, objects, If(Is(_IT, ANYTHING), KeywordAction("airbend", steps)))


@oracle.rule("action", "time travel")
def _time_travel() -> Effect:
    own = any_of(all_of(PERMANENT, _OWN), all_of(cards_in(Zone.EXILE, ACTOR), HasStatus("suspended")))
    timed = Chosen(all_of(own, Measures(CountersOn("time", CANDIDATE), ">=", 1)), None)
    either = Either((put_counters(1, _IT, "time"), RemoveCounters((Counters("time"),), _IT)))
    return KeywordAction("time travel", ForEach(timed, _IT.name, either))


@oracle.rule(
    "action", "exile+s <objects> in a face-down pile , shuffle that pile , then verb=(manifest | cloak) those cards"
)
def _manifest_a_pile(objects: Selector, verb: str) -> Effect:
    return Let(_IT.name, objects, in_order(Move(_IT, Zone.EXILE), _manifest(verb, _IT)))


@oracle.rule("action", "verb=(manifest+s | cloak+s) <objects>")
def _manifest(verb: str, objects: Selector) -> Effect:
    return Manifest(objects, abilities_of("Ward {2}") if verb.startswith("cloak") else ())


@oracle.rule("action", "manifest+s dread")
def _manifest_dread() -> Effect:
    one = Noting(Manifest(Chosen(Among(Seen()))), _CARD.name)
    return KeywordAction(
        "manifest dread", in_order(Look(TopOfLibrary(ACTOR, 2)), one, Move(Seen(True), Zone.GRAVEYARD))
    )


@oracle.rule("action", "untap and goad <objects:known>")
def _untap_and_goad(objects: Selector) -> Effect:
    return in_order(Untap(objects), _goad(objects))
