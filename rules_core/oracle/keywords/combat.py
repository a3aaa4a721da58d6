"""Keywords that trigger in combat."""

from dataclasses import replace

from rules_core.model.abilities import Static, Triggered
from rules_core.model.amounts import Arithmetic, NumberOf, Stat
from rules_core.model.conditions import Is, Negated
from rules_core.model.continuous import Establish, Forbid, Require, UntilEndOfCombat
from rules_core.model.damage import Toxic
from rules_core.model.effects import CreateTokens, LoseLife, Move, Sacrifice, TokenSpec, Untap
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, ControlledBy, HasKeyword, HasStatus, Measures, Not, Related, all_of
from rules_core.model.flow import By, May, Noting, in_order
from rules_core.model.keywords import Announce, Myriad, OpponentsAttacked
from rules_core.model.node import Count, Node
from rules_core.model.producing import AddMana, Lasting, Listed
from rules_core.model.selectors import (
    CANDIDATE,
    THIS,
    Chosen,
    DefendingPlayer,
    Each,
    Ref,
    Target,
    Targeted,
    TopOfLibrary,
)
from rules_core.model.terms import Step, Zone
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.keywords.building import (
    ANOTHER,
    ATTACKS,
    BECOMES_BLOCKED,
    CREATURE,
    HITS_A_PLAYER,
    PERMANENT,
    SELF,
    THE_SUBJECT,
    YOUR_CREATURE,
    Parts,
    at_next,
    becomes,
    defines,
    plain,
    pump,
    put_counters,
    when,
)
from rules_core.oracle.pronouns import IT
from rules_core.oracle.triggers.combat import ALONE, HAS_MOST_LIFE, other_attackers

_DEFENDER = DefendingPlayer()
_THEIRS = ControlledBy(Among(_DEFENDER))
_ATTACKER = all_of(CREATURE, HasStatus("attacking"))
_BLOCKS = EventPattern(Kind.BLOCK, subject=SELF, once_per=("subject",))
_ITS_POWER, _OWN_POWER = Stat("power", CANDIDATE), Stat("power", THIS)

_FLANKED = EventPattern(Kind.BLOCK, subject=Not(HasKeyword("flanking")), source=SELF)
plain("flanking", "702.25a", when(_FLANKED, pump(THE_SUBJECT, -1, -1)))

_MUST_BLOCK = Require(EventPattern(Kind.BLOCK, subject=Among(Targeted(0)), source=SELF))
_PROVOKE = in_order(Untap(Target(all_of(CREATURE, _THEIRS), slot=0)), Establish(_MUST_BLOCK, UntilEndOfCombat()))
plain("provoke", "702.39a", when(ATTACKS, May(_PROVOKE)))

_ATTACKS_ALONE = EventPattern(Kind.ATTACK, subject=YOUR_CREATURE, condition=ALONE)
plain("exalted", "702.83a", when(_ATTACKS_ALONE, pump(THE_SUBJECT, 1, 1)))
plain("battle cry", "702.91a", when(ATTACKS, pump(Each(all_of(_ATTACKER, ANOTHER)), 1, 0)))

plain("dethrone", "702.105a", when(replace(ATTACKS, source=HAS_MOST_LIFE), put_counters()))
plain("ingest", "702.115a", when(HITS_A_PLAYER, By(THE_SUBJECT, Move(TopOfLibrary(THE_SUBJECT), Zone.EXILE))))

_EXILE_TOKENS = at_next(Step.END_COMBAT, Move(Ref("tokens"), Zone.EXILE))
plain("myriad", "702.116a", when(ATTACKS, Myriad("tokens", _EXILE_TOKENS)))
plain("melee", "702.121a", when(ATTACKS, pump(THIS, OpponentsAttacked(), OpponentsAttacked())))

_PUPIL = Target(all_of(_ATTACKER, Measures(_ITS_POWER, "<", _OWN_POWER)), slot=0)
plain("mentor", "702.134a", when(ATTACKS, put_counters(on=_PUPIL)))
plain(
    "decayed",
    "702.147a",
    Static(Forbid(EventPattern(Kind.BLOCK, subject=SELF))),
    when(ATTACKS, at_next(Step.END_COMBAT, Sacrifice(THIS))),
)

_WITH_A_STRONGER = other_attackers(Measures(_ITS_POWER, ">", _OWN_POWER), ">=", 1)
plain("training", "702.149a", when(replace(ATTACKS, condition=_WITH_A_STRONGER), put_counters()))


@defines("rampage", "702.23a", "<number>")
def _rampage(number: Count) -> Parts:
    blockers = NumberOf(Each(all_of(CREATURE, Related("blocking", SELF))))
    bonus = Arithmetic("*", number, Arithmetic("max", 0, Arithmetic("-", blockers, 1)))
    return (when(BECOMES_BLOCKED, pump(THIS, bonus, bonus)),)


@defines("bushido", "702.45a", "<number>")
def _bushido(number: Count) -> Parts:
    return (Triggered((_BLOCKS, BECOMES_BLOCKED), None, pump(THIS, number, number)),)


@defines("frenzy", "702.68a", "<number>")
def _frenzy(number: Count) -> Parts:
    return (when(EventPattern(Kind.UNBLOCKED, subject=SELF), pump(THIS, number, 0)),)


@defines("poisonous", "702.70a", "<number>")
def _poisonous(number: Count) -> Parts:
    return (when(HITS_A_PLAYER, put_counters(number, THE_SUBJECT, "poison")),)


@defines("annihilator", "702.86a", "<number>")
def _annihilator(number: Count) -> Parts:
    return _annihilator_of(number)


def _annihilator_of(number: Count) -> Parts:
    return (when(ATTACKS, By(_DEFENDER, Sacrifice(Chosen(all_of(PERMANENT, _THEIRS), number)))),)


@defines("annihilator", "702.86a", "x , where x is <amount>")
def _variable_annihilator(amount: Count) -> Parts:
    return _annihilator_of(replacing(amount, IT, THIS) if isinstance(amount, Node) else amount)


@defines("renown", "702.112a", "<number>")
def _renown(number: Count) -> Parts:
    gains_renown = in_order(put_counters(number), becomes("renowned"))
    return (when(HITS_A_PLAYER, gains_renown, Negated(Is(THIS, HasStatus("renowned")))),)


@defines("afflict", "702.130a", "<number>")
def _afflict(number: Count) -> Parts:
    return (when(BECOMES_BLOCKED, By(_DEFENDER, LoseLife(number))),)


@defines("toxic", "702.164c", "<numeral>")
def _toxic(numeral: str) -> Parts:
    return (Static(Toxic(int(numeral))),)


@defines("mobilize", "702.181a", "<size:keyword_number>")
def _mobilize(size: Count) -> Parts:
    warrior = TokenSpec(frozenset({"Creature"}), ("Warrior",), frozenset("R"), 1, 1)
    create = Noting(CreateTokens(size, warrior, tapped=True, attacking=True), "tokens")
    return (when(ATTACKS, in_order(create, at_next(Step.END, Sacrifice(Ref("tokens"))))),)


@defines("firebending", "702.189a", "<size:keyword_number>")
def _firebending(size: Count) -> Parts:
    flames = AddMana(Listed(("R",)), size, riders=(Lasting("end of combat"),))
    return (when(ATTACKS, in_order(flames, Announce("firebend"))),)
