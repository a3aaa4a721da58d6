"""Replacing a keyword action before it starts (614.1a)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Static
from rules_core.model.actions import about_to
from rules_core.model.amounts import Arithmetic, EventAmount
from rules_core.model.casting import MayPlay
from rules_core.model.conditions import Compare
from rules_core.model.continuous import Establish, Replace
from rules_core.model.effects import Move
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import IsA
from rules_core.model.flow import in_order
from rules_core.model.library import FOUND, SearchRule
from rules_core.model.modifications import ChangeAmount, Instead
from rules_core.model.node import Count, Duration, Effect, Filter
from rules_core.model.terms import Zone
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.pronouns import ThatMuch
from rules_core.oracle.statics.qualities import Statics
from rules_core.oracle.syntax import oracle


@oracle.rule(
    "line",
    "if <subject:some> would verb=(explore | connive) , <alternative> .",
    "if <player:some> would verb=(proliferate | scry a number of cards) , <alternative> .",
)
def _replaced(
    verb: str, alternative: Effect, subject: Filter | None = None, player: Filter | None = None
) -> tuple[Ability, ...]:
    pattern = EventPattern(Kind.ACTION, subject, player, label=about_to(verb.split()[0]))
    return (Static(Replace(pattern, Instead(alternative))),)


def _about_to(label: str, player: Filter, least: Count = 1) -> EventPattern:
    enough = None if least == 1 else Compare(EventAmount(), ">=", least)
    return EventPattern(Kind.ACTION, player=player, label=about_to(label), condition=enough)


@oracle.rule("standing", "if <some> would draw <least:number> or more cards , <alternative>")
def _draws_several(some: Filter, least: Count, alternative: Effect) -> Statics | None:
    """It replaces the instruction, before any one of the draws is considered (121.2a)."""
    return (
        None
        if mentions(alternative, ThatMuch)
        else (Static(Replace(_about_to("draw", some, least), Instead(alternative))),)
    )


@oracle.rule("standing", "if <some> would draw one or more cards , (you | they) draw <multiple> [cards] instead")
def _draws_another_number(some: Filter, multiple: Count) -> Statics:
    return (Static(Replace(_about_to("draw", some), ChangeAmount(multiple))),)


@oracle.rule("standing", "if <some> would label=(flip a coin) , instead flip two coins and ignore one")
@oracle.rule(
    "standing",
    "if <some> would label=(roll) one or more dice , instead roll that many dice plus one and ignore the lowest roll",
)
def _one_more_try(some: Filter, label: str) -> Statics:
    return (Static(Replace(_about_to(label, some), ChangeAmount(Arithmetic("+", EventAmount(), 1)))),)


@oracle.rule(
    "standing",
    "if <some> would search a library , that player searches the top <depth:fixed_number> cards of that library"
    " instead",
)
def _shallow_search(some: Filter, depth: int) -> Statics:
    return (Static(SearchRule(some, depth)),)


@oracle.rule("standing", "you control <some> while they 're searching their libraries")
def _controlled_search(some: Filter) -> Statics:
    return (Static(SearchRule(some, controlled=True)),)


@oracle.rule(
    "static",
    "while <some> is searching their library , they exile each card they find . you may play those cards"
    " <while_exiled> [<any_mana>] .",
)
def _seized_search(some: Filter, while_exiled: Duration, any_mana: str = "") -> Statics:
    seizure = in_order(Move(FOUND, Zone.EXILE), Establish(MayPlay(FOUND, lands=True, any_mana=any_mana), while_exiled))
    return (Static(SearchRule(some, instead=seizure)),)


@oracle.rule(
    "static",
    "if <some> would copy a spell one or more times , instead copy it that many times plus an additional time . you"
    " may choose new targets for the additional copy .",
)
def _one_more_copy(some: Filter) -> Statics:
    copying = replace(_about_to("copy", some), subject=IsA("spell"))
    return (Static(Replace(copying, ChangeAmount(Arithmetic("+", EventAmount(), 1)))),)
