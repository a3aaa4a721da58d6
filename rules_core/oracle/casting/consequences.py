"""What follows from casting a spell in some way: "if you cast a spell this way…", "the next spell you cast…"."""

from dataclasses import replace
from typing import TypeVar

from rules_core.model.abilities import Ability, Static
from rules_core.model.amounts import NumberOf, Stat, ThisTurn, TimesPaid
from rules_core.model.casting import (
    AlternativeCost,
    AsYouCast,
    CastAtInstantSpeed,
    CastWithFlash,
    ComesFrom,
    MayPlay,
    WhenCast,
)
from rules_core.model.changes import Grant
from rules_core.model.conditions import Compare, Or
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Forbid, Modify, Replace
from rules_core.model.costs import PayLife
from rules_core.model.effects import Counters, Sacrifice
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, WasCast, all_of
from rules_core.model.flow import in_order
from rules_core.model.mana import ManaCost
from rules_core.model.modifications import AsItEnters, EntersTapped, EntersWith, GoesTo, as_this_enters
from rules_core.model.node import Condition, Count, Effect, Filter, Modification, Node, Selector, map_children
from rules_core.model.selectors import THIS, Each
from rules_core.model.terms import ON_BATTLEFIELD, ON_STACK, Step, Zone
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.keywords.building import SELF, YOURS, at_next
from rules_core.oracle.keywords.lines import Keywords
from rules_core.oracle.statics.qualities import Quality
from rules_core.oracle.syntax import oracle

N = TypeVar("N", bound=Node)
_TO_EXILE = Establish(
    Replace(EventPattern(Kind.MOVE, SELF, origin=ON_STACK, destination=(Zone.GRAVEYARD,)), GoesTo(Zone.EXILE)),
    INDEFINITELY,
    uses=1,
)


def uncounterable(spell: Selector) -> Effect:
    return Establish(Forbid(EventPattern(Kind.COUNTER_SPELL, subject=Among(spell))), INDEFINITELY)


def as_it_enters(spell: Selector, how: Modification) -> Effect:
    """Change how the permanent that the spell becomes enters."""
    entering = EventPattern(Kind.MOVE, destination=ON_BATTLEFIELD, condition=ComesFrom(spell))
    return Establish(Replace(entering, how), INDEFINITELY, uses=1)


@oracle.rule("additional_counters", "<count:number> [additional] <counter_kind> counter+s")
def _additional_counters(count: Count, counter_kind: str) -> tuple[Counters, ...]:
    return (Counters(counter_kind, count),)


@oracle.rule("way_of_entering", "tapped", "with <counters:additional_counters> on it")
def _way_of_entering(counters: tuple[Counters, ...] = ()) -> Modification:
    return EntersWith(counters) if counters else EntersTapped()


# A `further_term` is a MayPlay that holds only what the sentence adds to the permission before it.
_CAST_THIS_WAY = "if you (cast (a spell | it | ~) this way | do) ,"
_BINNED = "would be put into (a | your) graveyard [this turn] , exile it instead"
oracle.phrases(
    "further_term",
    {
        f"if (that spell | a spell cast this way) {_BINNED}": MayPlay(THIS, then=_TO_EXILE),
        f"if an instant or sorcery spell cast this way {_BINNED}": MayPlay(THIS, then=_TO_EXILE),
        f"if you cast ~ this way and it {_BINNED}": MayPlay(THIS, then=_TO_EXILE),
        f"{_CAST_THIS_WAY} you may cast it as though it had flash": MayPlay(THIS, flash=True),
        f"{_CAST_THIS_WAY} pay life equal to (its | that spell 's) mana value rather than pay+ing its mana cost": (
            MayPlay(THIS, instead=(PayLife(Stat("mana value", THIS)),))
        ),
        "mana of any type can be spent to cast (a spell | spells) this way": MayPlay(THIS, any_mana="type"),
        f"{_CAST_THIS_WAY} you may spend mana as though it were mana of any type to cast it": (
            MayPlay(THIS, any_mana="type")
        ),
        f"{_CAST_THIS_WAY} you may spend mana as though it were mana of any color to cast it": (
            MayPlay(THIS, any_mana="color")
        ),
        f"{_CAST_THIS_WAY} mana of any type can be spent to cast it": MayPlay(THIS, any_mana="type"),
    },
)


@oracle.rule("further_term", f"{_CAST_THIS_WAY} (it | ~ | that (artifact | creature)) enters <way_of_entering>")
def _enters(way_of_entering: Modification) -> MayPlay:
    return MayPlay(THIS, then=as_it_enters(THIS, way_of_entering))


@oracle.rule("further_term", "(a | each) spell cast this way costs <mana> more to cast")
def _costs_more(mana: ManaCost) -> MayPlay:
    return MayPlay(THIS, extra=(mana,))


@oracle.rule("static", "<earlier:static> if you do , it gains <quoted> .", penalty=-4)
def _gains(earlier: tuple[Ability, ...], quoted: tuple[Ability, ...]) -> tuple[Ability, ...] | None:
    return _amended(earlier, MayPlay(THIS, gains=quoted))


def _with_term(tree: N, term: MayPlay) -> N:
    def amend(part: Node) -> Node:
        if not isinstance(part, MayPlay):
            return map_children(part, amend)
        afterwards = [each for each in (part.then, term.then) if each is not None]
        return replace(
            part,
            instead=part.instead if term.instead is None else term.instead,
            extra=part.extra + term.extra,
            any_mana=part.any_mana or term.any_mana,
            flash=part.flash or term.flash,
            gains=part.gains + term.gains,
            then=in_order(*afterwards) if afterwards else None,
        )

    return map_children(tree, amend)


@oracle.rule("sentences", "<earlier:sentences> <further_term> .", penalty=-4)
@oracle.rule("static", "<earlier:static> <further_term> .", penalty=-4)
@oracle.rule("own_permission", "<earlier:own_permission> <further_term> .")
def _amended(earlier: tuple[N, ...], further_term: MayPlay) -> tuple[N, ...] | None:
    *before, last = earlier
    return (*before, _with_term(last, further_term)) if mentions(last, MayPlay) else None


@oracle.rule("gift_to_spell", "has <keywords>")
def _has(keywords: Keywords) -> Effect:
    return Establish(Modify(THIS, (Grant(keywords),)), INDEFINITELY)


oracle.phrases("gift_to_spell", {"can't be countered": uncounterable(THIS)})


@oracle.rule("decree", "the next <noun> this turn <gift_to_spell>", penalty=-1)
def _next_spell(noun: Filter, gift_to_spell: Effect) -> Quality:
    return Quality((AsYouCast(noun, gift_to_spell),), END_OF_TURN, uses=1)


@oracle.rule(
    "line",
    "you may cast ~ as though it had flash . if you cast it any time a sorcery couldn't have been cast , the controller"
    " of the permanent it becomes sacrifices it at the beginning of the next cleanup step .",
)
def _flash_at_a_price() -> tuple[Ability, ...]:
    doomed = as_this_enters(AsItEnters(at_next(Step.CLEANUP, Sacrifice(THIS))), CastAtInstantSpeed())
    return (Static(CastWithFlash(), zones=ON_STACK), doomed)


@oracle.rule("standing", "the first <noun> each turn <gift_to_spell>", penalty=-1)
def _first_spell(noun: Filter, gift_to_spell: Effect) -> tuple[Static, ...]:
    none_yet = Compare(ThisTurn(EventPattern(Kind.CAST, noun)), "==", 0)
    return (Static(AsYouCast(noun, gift_to_spell), none_yet),)


@oracle.rule("amount", "<quantity> as you cast ~")
def _when_cast(quantity: Count) -> Count:
    return WhenCast(quantity)


@oracle.rule("per", "<noun> you controlled as you cast ~")
def _controlled_when_cast(noun: Filter) -> Count:
    return WhenCast(NumberOf(Each(all_of(noun, YOURS))))


@oracle.rule("fact", "you [revealed (a | an) <shown:noun> or] controlled (a | an) <noun> as you cast ~")
def _controlled_one_when_cast(noun: Filter, shown: Filter | None = None) -> Condition:
    controlled = Compare(_controlled_when_cast(noun), ">=", 1)
    return Or((Compare(TimesPaid("additional"), ">=", 1), controlled)) if shown else controlled


@oracle.rule(
    "decree",
    "<noun> gain <keywords> as you cast them",
    "as you cast <noun> from <cast_zone> brief=(this turn) , they gain <keywords>",
)
def _gains_as_cast(noun: Filter, keywords: Keywords, cast_zone: Zone | None = None, brief: str = "") -> Quality | None:
    """An alternative cost has to be there before the spell is."""
    spells = noun if cast_zone is None else all_of(noun, WasCast((cast_zone,)))
    is_too_late = any(mentions(each, AlternativeCost) for each in keywords)
    return None if is_too_late else Quality((AsYouCast(spells, _has(keywords)),), END_OF_TURN if brief else None)
