"""Conditions about one object: what it is, where it is, and how it was cast."""

from rules_core.model.amounts import NumberOf, TimesPaid
from rules_core.model.conditions import And, Compare, Is, Negated
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ArrivedThisTurn,
    ControlledBy,
    HasStatus,
    InZone,
    OwnedBy,
    Related,
    WasCast,
    WasPaid,
    all_of,
    any_of,
    negation,
)
from rules_core.model.node import Condition, Filter, Selector
from rules_core.model.selectors import THIS, YOU, Each, EndOfGraveyard, Now, TopOfLibrary
from rules_core.model.terms import Zone
from rules_core.oracle.nouns.heads import PERMANENT
from rules_core.oracle.pronouns import IT
from rules_core.oracle.syntax import oracle

_BE = "(is | 's | are | 're | was | were)"
_BE_NOT = "(isn't | aren't | wasn't | weren't | (is | 's | are) not)"
_PAID_COSTS = {"kicked": "kicker", "bargained": "bargain", "foretold": "foretell"}


@oracle.rule("fact", f"<things:known> ({_BE} | negated={_BE_NOT}) <test:complement>")
@oracle.rule("fact", "<things:known> (has | have | had | negated=(doesn't have | didn't have)) <test:possessions>")
@oracle.rule("fact", "<things:known> <test:sharing>")
def _is(things: Selector, test: Filter, negated: str = "") -> Condition:
    return Is(things, negation(test) if negated else test)


@oracle.rule("fact", "the top card of <whose> zone=(library | graveyard) is <test:complement>")
def _top_card_is(whose: Selector, zone: str, test: Filter) -> Condition:
    return Is(TopOfLibrary(whose) if zone == "library" else EndOfGraveyard(whose, ANYTHING), test)


@oracle.rule("whereabouts", "in <place>")
def _in(place: Filter) -> Filter:
    return place


oracle.phrases(
    "whereabouts",
    {
        "on the battlefield": PERMANENT,
        "exiled": InZone(Zone.EXILE),
        "on the stack": InZone(Zone.STACK),
        "in the command zone or on the battlefield": any_of(InZone(Zone.COMMAND), PERMANENT),
    },
)


@oracle.rule(
    "fact", f"<things:known> ((is | 's | are) [still] | remain+s | negated={_BE_NOT}) <whereabouts>", penalty=-1
)
def _is_in(things: Selector, whereabouts: Filter, negated: str = "") -> Condition:
    there = Is(Now(things, whereabouts), ANYTHING)
    return Negated(there) if negated else there


@oracle.rule("fact", "<things:known> remain+s <test:complement>")
def _remains(things: Selector, test: Filter) -> Condition:
    return Is(Now(things, PERMANENT), test)


@oracle.rule("fact", "<things:known> target+s [only=(only) | one or more] <aim:some_of>")
def _targets(things: Selector, aim: Filter, only: str = "") -> Condition:
    return Is(things, Related("targeting only" if only else "targeting", aim))


@oracle.rule("fact", "<things:known> ('s | is) attacking alone")
def _attacks_alone(things: Selector) -> Condition:
    attacking = all_of(PERMANENT, HasStatus("attacking"))
    return And((Is(things, attacking), Compare(NumberOf(Each(attacking)), "==", 1)))


# How a spell was cast.


def _was_paid(things: Selector, label: str, negated: str = "") -> Condition:
    paid = Compare(TimesPaid(label), ">=", 1) if things == THIS else Is(things, WasPaid(label))
    return Negated(paid) if negated else paid


@oracle.rule("fact", f"<things:known> (was | negated=(wasn't)) how=({' | '.join(_PAID_COSTS)})", penalty=-1)
def _was_kicked(things: Selector, how: str, negated: str = "") -> Condition:
    return _was_paid(things, _PAID_COSTS[how], negated)


@oracle.rule("fact", "<things:known> was cast for its label=(warp) cost")
@oracle.rule(
    "fact",
    "<things:possessor> label=(surge | spectacle | prowl | madness | dash | blitz | emerge | evoke | freerunning"
    " | sneak | warp | mayhem | additional) cost (was | negated=(wasn't)) paid",
)
def _cost_was_paid(things: Selector, label: str, negated: str = "") -> Condition:
    return _was_paid(things, label, negated)


@oracle.rule("fact", "(~ | it) was kicked twice")
def _was_kicked_twice() -> Condition:
    return Compare(TimesPaid("kicker"), ">=", 2)


@oracle.rule("fact", "the gift (was | negated=(wasn't)) promised")
def _gift_was_promised(negated: str = "") -> Condition:
    return _was_paid(THIS, "gift", negated)


@oracle.rule("fact", "<things:known> (escaped | negated=(didn't escape))")
def _escaped(things: Selector, negated: str = "") -> Condition:
    return _was_paid(things, "escape", negated)


@oracle.rule(
    "fact",
    "(caster=(you) [negated=(didn't)] cast <things:known> | <things:known> (was | negated=(wasn't)) cast)"
    " [from (<zone:cast_zone> | anywhere other than <but:cast_zone>)]",
)
def _was_cast(
    things: Selector, caster: str = "", negated: str = "", zone: Zone | None = None, but: Zone | None = None
) -> Condition:
    zones = (zone,) if zone else tuple(each for each in Zone if each is not but) if but else ()
    return _is(things, WasCast(zones, by_you=bool(caster)), negated)


@oracle.rule("fact", "<things:known> entered from (a | own=(your)) graveyard")
def _entered_from_a_graveyard(things: Selector, own: str = "") -> Condition:
    return Is(things, all_of(ArrivedThisTurn((Zone.GRAVEYARD,)), OwnedBy(Among(YOU)) if own else ANYTHING))


@oracle.rule("fact", "it entered under your control")
def _entered_as_yours() -> Condition:
    return Is(Now(IT, all_of(PERMANENT, ControlledBy(Among(YOU)))), ANYTHING)
