"""Flash, enchant, and keywords that act while a spell is on the stack."""

from rules_core.model.abilities import SpellAbility, Static, Triggered
from rules_core.model.actions import KeywordAction
from rules_core.model.amounts import Arithmetic, Stat, Tally, ThisTurn
from rules_core.model.casting import Copy, Enchant, Encode, EncodedCard, MayPlay, PlayNow, SpellsCastBefore
from rules_core.model.changes import LoseKeywords
from rules_core.model.conditions import Did
from rules_core.model.continuous import INDEFINITELY, Establish, Forbid, Replace
from rules_core.model.effects import Move, Reveal
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasType, IsOpponent, IsPlayer, Measures, Not, Shares, all_of
from rules_core.model.flow import NOTHING, By, If, May, Noting, Where, in_order
from rules_core.model.library import Dig, Seen
from rules_core.model.modifications import Instead
from rules_core.model.node import Count, Effect, Filter, Selector
from rules_core.model.selectors import CANDIDATE, THIS, YOU, Chosen, Ref, TopOfLibrary
from rules_core.model.terms import ON_BATTLEFIELD, ON_STACK, Zone
from rules_core.oracle.casting.additional_keywords import CAST_THIS, RESOLVING
from rules_core.oracle.casting.alternative_keywords import Parts, cast_from
from rules_core.oracle.casting.costs import other_than_this
from rules_core.oracle.keywords.building import (
    ANOTHER,
    HITS_A_PLAYER,
    IS_YOU,
    YOUR_CREATURE,
    YOUR_UPKEEP,
    defines,
    plain,
    when,
)
from rules_core.oracle.syntax import oracle

_REST_TO_THE_BOTTOM = Move(Seen(rest=True), Zone.LIBRARY, -1)
_FOUND = Ref("found")


def _on_casting(effect: Effect) -> Triggered:
    return Triggered((CAST_THIS,), None, effect, zones=ON_STACK)


def _dig_and_cast(most: Count, if_not_cast: Effect) -> Effect:
    cheap = Measures(Stat("mana value", CANDIDATE), "<=", most)
    return in_order(
        Noting(Dig(all_of(Not(HasType("Land")), cheap), exile=True), _FOUND.name),
        May(PlayNow(MayPlay(_FOUND, cheap, instead=()))),
        if_not_cast,
        _REST_TO_THE_BOTTOM,
    )


plain("flash", "702.8a")
plain("storm", "702.40a", _on_casting(Copy(THIS, SpellsCastBefore(THIS), new_targets=True)))
plain(
    "gravestorm",
    "702.69a",
    _on_casting(
        Copy(THIS, ThisTurn(EventPattern(Kind.MOVE, origin=ON_BATTLEFIELD, destination=(Zone.GRAVEYARD,))), True)
    ),
)
plain("cascade", "702.85a", _on_casting(_dig_and_cast(Arithmetic("-", Stat("mana value", THIS), 1), NOTHING)))
plain(
    "split second",
    "702.61a",
    Static(Forbid(EventPattern(Kind.CAST, ANOTHER)), zones=ON_STACK),
    Static(Forbid(EventPattern(Kind.ACTIVATE, without_tags=frozenset({"mana"}))), zones=ON_STACK),
)
plain(
    "rebound",
    "702.88a",
    Static(
        Replace(
            RESOLVING,
            Instead(
                in_order(
                    Move(THIS, Zone.EXILE),
                    Establish(when(YOUR_UPKEEP, May(PlayNow(MayPlay(THIS, instead=())))), INDEFINITELY, uses=1),
                )
            ),
        ),
        cast_from(Zone.HAND),
        zones=ON_STACK,
    ),
)


plain(
    "demonstrate",
    "702.144a",
    _on_casting(May(in_order(Copy(THIS, new_targets=True), By(Chosen(IsOpponent()), Copy(THIS, new_targets=True))))),
)


plain(
    "epic",
    "702.50a",
    SpellAbility(
        in_order(
            Establish(Forbid(EventPattern(Kind.CAST, player=IS_YOU)), INDEFINITELY),
            Establish(
                when(YOUR_UPKEEP, Copy(THIS, new_targets=True, exceptions=(LoseKeywords(("epic",)),))), INDEFINITELY
            ),
        ),
        zones=ON_STACK,
    ),
)


def _copy_and_cast(card: Selector) -> Effect:
    return in_order(Noting(Copy(card), _FOUND.name), May(PlayNow(MayPlay(_FOUND, instead=()))))


plain(
    "cipher",
    "702.99a",
    SpellAbility(Encode(Chosen(YOUR_CREATURE), when(HITS_A_PLAYER, _copy_and_cast(EncodedCard()))), zones=ON_STACK),
)


@defines("ripple", "702.60a", "<number>")
def _ripple(number: Count) -> Parts:
    namesakes = Chosen(all_of(Among(Seen()), Shares("name", THIS)), None)
    casting = May(PlayNow(MayPlay(namesakes, instead=())))
    revealing = Noting(May(Reveal(TopOfLibrary(YOU, number))), "rippled")
    return (_on_casting(in_order(revealing, If(Did("rippled"), in_order(casting, _REST_TO_THE_BOTTOM)))),)


@oracle.rule("action", "discover+s <number>")
def _discover(number: Count) -> Effect:
    limit = Tally("discover")
    digging = _dig_and_cast(limit, Move(_FOUND, Zone.HAND))
    return KeywordAction("discover", Where(digging, number, limit.name), number)


oracle.phrases("enchantable", {"player": IsPlayer(), "opponent": IsOpponent()})


@defines("enchant", "702.5a", "<host:noun>", "<host:enchantable>")
def _enchant(host: Filter) -> Parts:
    return (Static(other_than_this(Enchant(host)), zones=()),)
