"""What has happened this turn, as conditions, quantities and descriptions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from rules_core.model.amounts import THIS_COMBAT, THIS_GAME, Arithmetic, AttackingPower, ThisTurn, TurnNumber, Variety
from rules_core.model.conditions import And, Compare, During, Negated
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    IsA,
    IsPlayer,
    Not,
    OwnedBy,
    Satisfies,
    Shares,
    all_of,
    conjuncts,
)
from rules_core.model.node import Condition, Count, Filter, Selector
from rules_core.model.selectors import CANDIDATE, THIS, YOU, Last, SubjectsThisTurn
from rules_core.model.terms import COMBAT_STEPS, ON_BATTLEFIELD, Step, Zone
from rules_core.model.triggers import EventIs, Nth
from rules_core.oracle.nouns.conditions import Tallied
from rules_core.oracle.nouns.possessions import Bound
from rules_core.oracle.nouns.qualifiers import among
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Patterns, either

_THE_OBJECT = Among(CANDIDATE)
_THE_PLAYER = all_of(IsPlayer(), _THE_OBJECT)
_HAVE = "[has | have | 've | 's | had]"
_HAVE_NOT = "(hasn't | haven't | didn't)"
_TALLIES = {  # What a player can have done so much of: the verb, the noun and the event.
    ("gained", "life"): Kind.GAIN_LIFE,
    ("lost", "life"): Kind.LOSE_LIFE,
    ("drawn | drew", "card+s"): Kind.DRAW,
}

oracle.phrases(
    "turns_ago", {"this turn": 0, "last turn": 1, "this combat": THIS_COMBAT, "(this game | yet)": THIS_GAME}
)


def _times(patterns: Patterns, turns_ago: int = 0, distinct: str = "") -> Count | None:
    """How often it happened. A pattern that tests the game as it is now can't be asked of the past."""
    if not patterns or any(pattern.condition is not None for pattern in patterns):
        return None
    counts: list[Count] = [ThisTurn(pattern, False, distinct, turns_ago) for pattern in patterns]
    return reduce(lambda left, right: Arithmetic("+", left, right), counts)


@oracle.rule("fact", "<patterns:past_event> <turns_ago>", penalty=1)
def _happened(patterns: Patterns, turns_ago: int = 0) -> Condition | None:
    times = _times(patterns, turns_ago, "subject" if any(each.at_least > 1 for each in patterns) else "")
    return None if times is None else Compare(times, ">=", max(pattern.at_least for pattern in patterns))


def _if_there_was_such_a_turn(condition: Condition, turns_ago: int) -> Condition:
    return And((Compare(TurnNumber(), ">", turns_ago), condition)) if turns_ago > 0 else condition


@oracle.rule("past_deeds", "<deed:past_deed>")
def _one_deed(deed: Deed) -> Deed:
    return deed


@oracle.rule("past_deeds", "<first:past_deed> or <second:past_deed>", penalty=1)
def _either_deed(first: Deed, second: Deed) -> Deed:
    return either(first, second)


@oracle.rule("past_deeds", "<deed:past_deed> under <whose> control", penalty=1)
def _under_control(deed: Deed, whose: Selector) -> Deed | None:
    if any(role != "subject" or pattern.origin != ON_BATTLEFIELD for role, pattern in deed.options):
        return None
    controlled = ControlledBy(among(whose))
    return Deed(
        tuple((role, replace(p, subject=all_of(p.subject or ANYTHING, controlled))) for role, p in deed.options)
    )


oracle.phrases(
    "past_deeds",
    {"gained or lost life": Deed(tuple(("player", EventPattern(kind)) for kind in (Kind.GAIN_LIFE, Kind.LOSE_LIFE)))},
)


@oracle.rule("fact", f"<some> {_HAVE} <deed:past_deeds> <turns_ago>", penalty=2)
def _someone_did(some: Filter, deed: Deed, turns_ago: int) -> Condition | None:
    return _happened(deed.by(some), turns_ago)


def _entered(test: Filter, player: Selector, turns_ago: int) -> Count:
    entering = EventPattern(Kind.MOVE, all_of(test, ControlledBy(among(player))), destination=ON_BATTLEFIELD)
    return ThisTurn(entering, turns_ago=turns_ago)


@oracle.rule("player_fact", "had <tallied> enter the battlefield under (your | their) control <turns_ago>")
def _had_enter(tallied: Tallied, turns_ago: int) -> Condition:
    return Compare(_entered(tallied[0], CANDIDATE, turns_ago), *tallied[1])


@oracle.rule("per", "<noun> <player> had enter the battlefield under (your | their) control <turns_ago>")
def _that_entered(noun: Filter, player: Selector, turns_ago: int) -> Count:
    return _entered(noun, player, turns_ago)


@oracle.rule("player_fact", "attacked with creatures with total power <limit:threshold> this combat")
def _attacked_with_power(limit: Bound) -> Condition:
    return Compare(AttackingPower(CANDIDATE), *limit)


@oracle.rule("player_fact", f"{_HAVE} <deed:past_deeds> <turns_ago>", penalty=3)
def _has_done(deed: Deed, turns_ago: int) -> Condition | None:
    return _happened(deed.by(_THE_PLAYER), turns_ago)


@oracle.rule("fact", f"<some> {_HAVE_NOT} (<deed:past_deed> | <deed:event_verb>) <turns_ago>")
def _did_not(some: Filter, deed: Deed, turns_ago: int) -> Condition | None:
    happened = _happened(deed.by(some), turns_ago)
    is_particular = any(isinstance(part, Among) for part in conjuncts(some))
    return Negated(happened) if happened and is_particular else None


@oracle.rule("player_fact", f"{_HAVE_NOT} (<deed:past_deed> | <deed:event_verb>) <turns_ago>", penalty=2)
def _has_not_done(deed: Deed, turns_ago: int) -> Condition | None:
    return _did_not(_THE_PLAYER, deed, turns_ago)


@oracle.rule("per", f"<noun> that {_HAVE} <deed:past_deeds> <turns_ago>")
def _things_that_did(noun: Filter, deed: Deed, turns_ago: int) -> Count | None:
    role, patterns = next((role for role, _ in deed.options if role != "player"), ""), deed.by(noun)
    return _times(patterns, turns_ago, role) if len(patterns) == 1 else None  # One thing could have done both.


@oracle.rule("fact", f"<tallied> {_HAVE} <deed:past_deeds> <turns_ago>")
def _so_many_did(tallied: Tallied, deed: Deed, turns_ago: int) -> Condition | None:
    count = _things_that_did(tallied[0], deed, turns_ago)
    return None if count is None else _if_there_was_such_a_turn(Compare(count, *tallied[1]), turns_ago)


@oracle.rule("description", f"that {_HAVE} <deed:past_deeds> <turns_ago>", penalty=1)
def _that_did(deed: Deed, turns_ago: int) -> Filter | None:
    """An object that left a zone is no longer there to be described."""
    patterns = deed.by(_THE_OBJECT)
    leaving = (Kind.SACRIFICE, Kind.DESTROY, Kind.DISCARD, Kind.COUNTER_SPELL, Kind.CAST)
    if any(p.kind in leaving or (p.kind is Kind.MOVE and p.destination != ON_BATTLEFIELD) for p in patterns):
        return None
    happened = _happened(patterns, turns_ago)
    return None if happened is None else Satisfies(happened)


@oracle.rule("description", f"that {_HAVE_NOT} (<deed:past_deed> | <deed:event_verb>) <turns_ago>")
def _that_did_not(deed: Deed, turns_ago: int) -> Filter | None:
    did = _that_did(deed, turns_ago)
    return did and Not(did)


@oracle.rule("description", "dealt damage [by <some>] this turn", penalty=1)
@oracle.rule("open_description", "dealt damage this turn by <some>", penalty=1)
@oracle.rule("description", "dealt damage by <some> <dies_this_turn>", penalty=1)
def _damaged(some: Filter | None = None, dies_this_turn: bool = False) -> Filter:
    return Satisfies(Compare(ThisTurn(EventPattern(Kind.DAMAGE, _THE_OBJECT, source=some)), ">=", 1))


def _before_would_die(tokens: Sequence[str], at: int) -> Iterator[tuple[bool, int]]:
    if list(tokens[at : at + 4]) == ["would", "die", "this", "turn"]:
        yield True, at


oracle.scanner("dies_this_turn", "would".__eq__, _before_would_die, reach=4)


def _register_tally(verb: str, noun: str, kind: Kind) -> None:
    def total(player: Filter, turns_ago: int) -> Count:
        return ThisTurn(EventPattern(kind, player=player), summed=True, turns_ago=turns_ago)

    @oracle.rule("per", f"{noun} <players> {_HAVE} ({verb}) <turns_ago>")
    @oracle.rule("quantity", f"the [[total] amount of] {noun} <players> {_HAVE} ({verb}) <turns_ago>")
    @oracle.rule("quantity", f"the total {noun} ({verb}) by <players> <turns_ago>")
    def _how_much(players: Selector, turns_ago: int) -> Count:
        return total(among(players), turns_ago)

    @oracle.rule("player_fact", f"{_HAVE} ({verb}) <how_many> {noun} <turns_ago>", penalty=-1)
    def _so_much(how_many: Bound, turns_ago: int) -> Condition:
        return Compare(total(_THE_OBJECT, turns_ago), *how_many)


for (_verb, _noun), _kind in _TALLIES.items():
    _register_tally(_verb, _noun, _kind)

oracle.phrases(
    "done_by_player",
    {
        "cast": Kind.CAST,
        "[cycled or] discarded": Kind.DISCARD,
        "sacrificed": Kind.SACRIFICE,
        "attacked with": Kind.ATTACK,
    },
)


@oracle.rule("per", f"<noun> <players> {_HAVE} <kind:done_by_player> <turns_ago>", penalty=-1)
def _things_done(noun: Filter, players: Selector, kind: Kind, turns_ago: int) -> Count:
    return ThisTurn(EventPattern(kind, noun, among(players)), distinct="subject", turns_ago=turns_ago)


@oracle.rule("player_fact", f"{_HAVE} <kind:done_by_player> <tallied> <turns_ago>", penalty=-1)
def _did_so_many(kind: Kind, tallied: Tallied, turns_ago: int) -> Condition:
    return Compare(_things_done(tallied[0], CANDIDATE, kind, turns_ago), *tallied[1])


@oracle.rule("per", "<noun> cast <turns_ago>")
def _spells_cast(noun: Filter, turns_ago: int) -> Count:
    return ThisTurn(EventPattern(Kind.CAST, noun), turns_ago=turns_ago)


@oracle.rule("quantity", "the [total] [amount of] <event_damage> [already] dealt to <some> [so far] this turn")
def _damage_taken(event_damage: dict[str, Any], some: Filter) -> Count:
    return ThisTurn(EventPattern(Kind.DAMAGE, some, **event_damage), summed=True)


@oracle.rule("per", "<noun> put into <owner:holder> graveyard from (anywhere | died=(the battlefield)) this turn")
def _buried(noun: Filter, owner: Filter, died: str = "") -> Count:
    origin = ON_BATTLEFIELD if died else ()
    return ThisTurn(EventPattern(Kind.MOVE, all_of(noun, OwnedBy(owner)), origin=origin, destination=(Zone.GRAVEYARD,)))


_DESCENTS = _buried(all_of(IsA("card"), IsA("permanent card")), Among(YOU))  # 700.11
_TOKENS_MADE = EventPattern(Kind.MOVE, player=Among(YOU), tags=frozenset({Kind.CREATE_TOKEN}))
_ATTACKS_ON_YOU = EventPattern(Kind.ATTACK, source=Among(YOU))
oracle.phrases(
    "per", {"time+s you descended this turn": _DESCENTS, "token+s you ['ve] created this turn": ThisTurn(_TOKENS_MADE)}
)
oracle.phrases(
    "fact",
    {
        "you descended this turn": Compare(_DESCENTS, ">=", 1),
        "a spell was warped this turn": Compare(ThisTurn(EventPattern(Kind.CAST, tags=frozenset({"warp"}))), ">=", 1),
        "you 've been attacked this step": Compare(ThisTurn(_ATTACKS_ON_YOU, turns_ago=THIS_COMBAT), ">=", 1),
        "it 's the first combat phase of the turn": And(
            (
                During(ANYTHING, COMBAT_STEPS),
                Compare(ThisTurn(EventPattern(Kind.BEGIN_STEP, label=Step.BEGIN_COMBAT)), "<=", 1),
            )
        ),
    },
)


@oracle.rule("per", f"time+s <things:known> {_HAVE} <deed:past_deed> <turns_ago>")
def _times_it_did(things: Selector, deed: Deed, turns_ago: int) -> Count | None:
    return _times(deed.by(Among(things)), turns_ago)


@oracle.rule("fact", f"<some> {_HAVE} dealt <limit:threshold> <event_damage> [to <victim:some>] this turn")
def _has_dealt(some: Filter, limit: Bound, event_damage: dict[str, Any], victim: Filter | None = None) -> Condition:
    return Compare(ThisTurn(EventPattern(Kind.DAMAGE, victim, source=some, **event_damage), summed=True), *limit)


@oracle.rule("player_fact", "(was | were | has been | 've been) dealt <limit:threshold> <event_damage> this turn")
def _was_dealt(limit: Bound, event_damage: dict[str, Any]) -> Condition:
    return Compare(ThisTurn(EventPattern(Kind.DAMAGE, _THE_OBJECT, **event_damage), summed=True), *limit)


@oracle.rule("player_fact", "(was | were | 've been) dealt <event_damage> by <number> or more <noun> this turn")
def _was_dealt_by_several(event_damage: dict[str, Any], number: Count, noun: Filter) -> Condition:
    pattern = EventPattern(Kind.DAMAGE, _THE_OBJECT, source=noun, **event_damage)
    return Compare(ThisTurn(pattern, distinct="source"), ">=", number)


@oracle.rule("description", "whose controller <fact:player_fact>")
def _whose_controller(fact: Condition) -> Filter:
    return ControlledBy(Satisfies(fact))


@oracle.rule(
    "fact",
    "it ('s | is | was | negated=(wasn't | isn't)) the <nth> <noun> you ['ve] verb=(cast | played) this turn",
    penalty=-1,
)
def _is_the_nth(nth: int, noun: Filter, verb: str, negated: str = "") -> Condition:
    """It speaks of the event that triggered the ability."""
    pattern = EventPattern(Kind.CAST if verb == "cast" else Kind.PLAY_LAND, noun, Among(YOU))
    is_nth = And((EventIs(pattern), Nth(pattern, nth)))
    return Negated(is_nth) if negated else is_nth


@oracle.rule("fact", "~ is the first spell you 've cast <turns_ago>")
def _is_your_first_spell(turns_ago: int) -> Condition:
    return Compare(ThisTurn(EventPattern(Kind.CAST, Not(Among(THIS)), Among(YOU)), turns_ago=turns_ago), "==", 0)


@oracle.rule("fact", "~ and <tallied> <deed:past_deed> <turns_ago>")
def _did_with_others(tallied: Tallied, deed: Deed, turns_ago: int) -> Condition | None:
    itself, others = _someone_did(Among(THIS), deed, turns_ago), _so_many_did(tallied, deed, turns_ago)
    return itself and others and And((itself, others))


@oracle.rule("player_fact", f"{_HAVE} cast [both] <first:tallied> and <second:tallied> <turns_ago>")
def _cast_both(first: Tallied, second: Tallied, turns_ago: int) -> Condition:
    return And(tuple(_did_so_many(Kind.CAST, each, turns_ago) for each in (first, second)))


@oracle.rule("player_kind", "<player_noun> <things:known> [has already] attacked this turn")
def _attacked_by_it(player_noun: Filter, things: Selector) -> Filter:
    return all_of(
        player_noun, Satisfies(Compare(ThisTurn(EventPattern(Kind.ATTACK, Among(things), source=_THE_OBJECT)), ">=", 1))
    )


@oracle.rule("description", "<things:known> blocked <turns_ago>")
def _blocked_by_it(things: Selector, turns_ago: int) -> Filter:
    blocks = ThisTurn(EventPattern(Kind.BLOCK, Among(things), source=_THE_OBJECT), turns_ago=turns_ago)
    return Satisfies(Compare(blocks, ">=", 1))


@oracle.rule("fact", "the ring has tempted you <how_many> times this game")
def _tempted(how_many: Bound) -> Condition:
    return Compare(
        ThisTurn(EventPattern(Kind.ACTION, player=Among(YOU), label="the ring tempts"), turns_ago=THIS_GAME), *how_many
    )


@oracle.rule("player_fact", "had <tallied> put into (your | their) graveyard from anywhere this turn")
def _had_buried(tallied: Tallied) -> Condition:
    return Compare(_buried(tallied[0], _THE_OBJECT), *tallied[1])


@oracle.rule("player_fact", f"{_HAVE} searched (your | their) library <turns_ago>")
def _searched(turns_ago: int) -> Condition:
    search = EventPattern(Kind.ACTION, _THE_PLAYER, _THE_PLAYER, label="search")
    return Compare(ThisTurn(search, turns_ago=turns_ago), ">=", 1)


@oracle.rule("per", f"<quality:shared_quality> among <noun> <players> {_HAVE} <kind:done_by_player> this turn")
def _variety_done(quality: str, noun: Filter, players: Selector, kind: Kind) -> Count:
    return Variety(quality, SubjectsThisTurn(EventPattern(kind, noun, among(players))))


_SPELLS_SO_FAR = SubjectsThisTurn(EventPattern(Kind.CAST))
oracle.phrases("object", {"the spell most recently cast this turn": Last(_SPELLS_SO_FAR)})
oracle.phrases("possession", {"the same name as a spell that was cast this turn": Shares("name", _SPELLS_SO_FAR)})


@oracle.rule("fact", "<things:known> wasn't dealt damage this turn")
def _is_unharmed(things: Selector) -> Condition:
    return Compare(ThisTurn(EventPattern(Kind.DAMAGE, Among(things))), "==", 0)
