"""Conditions: what follows "if", "unless" and "as long as"."""

from typing import Any

from rules_core.model.amounts import (
    Arithmetic,
    CountersOn,
    Extreme,
    MostAlike,
    NumberOf,
    PartySize,
    Stat,
    TurnsBegun,
    Variety,
)
from rules_core.model.conditions import And, Compare, During, InAnExtraTurn, Is, Negated, Or
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasStatus,
    HasType,
    InZone,
    IsOpponent,
    IsPlayer,
    Jointly,
    Measures,
    Not,
    OwnedBy,
    Satisfies,
    WasCast,
    all_of,
    conjuncts,
)
from rules_core.model.node import Condition, Count, Filter, Node, Selector, map_children
from rules_core.model.selectors import CANDIDATE, THIS, Chosen, DefendingPlayer, Each, ExiledWith, Now
from rules_core.model.terms import COMBAT_STEPS, MAIN_PHASES, Step, Zone
from rules_core.oracle.nouns.heads import PERMANENT, Noun, other
from rules_core.oracle.nouns.objects import PARTICIPLES, this_way
from rules_core.oracle.nouns.possessions import Bound
from rules_core.oracle.nouns.qualifiers import IS_YOU, among, in_zone
from rules_core.oracle.nouns.quantities import every
from rules_core.oracle.pronouns import THAT_PLAYER
from rules_core.oracle.syntax import oracle

Tallied = tuple[Filter, Bound]


def opposite(condition: Condition) -> Condition:
    return condition.part if isinstance(condition, Negated) else Negated(condition)


def _for(subject: Selector, tree: Any) -> Any:
    """A fact about CANDIDATE, said of `subject`. A filter's own measures keep their candidate."""

    def substitute(part: Node) -> Node:
        if part == CANDIDATE:
            return subject
        return part if isinstance(part, Satisfies | Measures | Extreme) else map_children(part, substitute)

    return substitute(tree)


@oracle.rule("condition", "<fact>")
def _fact(fact: Condition) -> Condition:
    return fact


@oracle.rule("condition", "<first:fact> [,] joint=(and | or) [if] <last:fact>", penalty=1)
@oracle.rule("condition", "<first:fact> , <second:fact> , joint=(and | or) <last:fact>", penalty=1)
@oracle.rule("player_fact", "<first:player_fact> joint=(and | or) <last:player_fact>", penalty=1)
def _joined(joint: str, **parts: Condition) -> Condition:
    return (And if joint == "and" else Or)(tuple(parts.values()))


# How many things there are.


@oracle.rule("tallied", "<how_many> <noun:any_nominal>")
def _tallied(how_many: Bound, noun: Noun) -> Tallied:
    return noun.filter, how_many


@oracle.rule("tallied", "another <noun:nominal>")
def _another(noun: Noun) -> Tallied:
    return other(noun).filter, (">=", 1)


def _count(tallied: Tallied, *also: Filter) -> Condition:
    return Compare(NumberOf(Each(all_of(tallied[0], *also))), *tallied[1])


@oracle.rule("fact", "there (is | 's | are | were) <how_many> <count:per>")
def _there_are(how_many: Bound, count: Count) -> Condition:
    return Compare(count, *how_many)


@oracle.rule("fact", "there (is | 's) another <noun:nominal>")
def _there_is_another(noun: Noun) -> Condition:
    return _count(_another(noun))


@oracle.rule("fact", "<tallied> (is | are) (in <place> | on the battlefield)")
def _are_in(tallied: Tallied, place: Filter = PERMANENT) -> Condition:
    return _count(tallied, place)


@oracle.rule(
    "fact",
    "there (is | 's | are) <first:tallied> and <second:tallied> in <place>",
    "<first:tallied> and <second:tallied> are in <place>",
)
def _both_are_in(first: Tallied, second: Tallied, place: Filter) -> Condition:
    return And((_count(first, place), _count(second, place)))


@oracle.rule("fact", "<tallied> (is | are) <complement>", penalty=1)
def _some_are(tallied: Tallied, complement: Filter) -> Condition:
    return _count(tallied, complement)


@oracle.rule("fact", "<place> (has | contains) <tallied> [in it]")
def _place_has(place: Filter, tallied: Tallied) -> Condition | None:
    one_zone = any(isinstance(part, OwnedBy) and isinstance(part.player, Among) for part in conjuncts(place))
    if place in (InZone(Zone.GRAVEYARD), InZone(Zone.LIBRARY)):
        return Is(Each(IsPlayer()), Satisfies(_count(tallied, place, OwnedBy(Among(CANDIDATE)))))
    return _count(tallied, place) if one_zone else None


@oracle.rule("fact", "<tallied> (is | are) exiled with <exiler:known>")
def _are_exiled_with(tallied: Tallied, exiler: Selector) -> Condition:
    return _count(tallied, Among(ExiledWith(exiler)))


@oracle.rule("fact", "you have <how_many> opponent+s")
def _opponents(how_many: Bound) -> Condition:
    return Compare(NumberOf(Each(IsOpponent())), *how_many)


@oracle.rule(
    "player_fact",
    "control+s the <noun:nominal> with the <extreme> <measure> or tied for the <again:extreme> <same:measure>",
)
def _controls_the_most(noun: Noun, extreme: str, measure: Stat, again: str, same: Stat) -> Condition | None:
    if again != extreme or same != measure:
        return None
    return _controls(
        (all_of(noun.filter, Measures(measure, "==", Extreme(extreme, measure, Each(noun.filter)))), (">=", 1))
    )


@oracle.rule("player_fact", "control+s the way=(most | fewest) <noun>")
def _controls_most(way: str, noun: Filter) -> Condition:
    count = NumberOf(Each(all_of(noun, _THEIRS)))
    return Compare(count, "==", Extreme("max" if way == "most" else "min", count, Each(IsPlayer())))


@oracle.rule("fact", "<left:amount> (is | was) (<limit:threshold> | <count:cardinal>)")
def _compared(left: Count, limit: Bound | None = None, count: Count = 0) -> Condition | None:
    return None if isinstance(left, int) else Compare(left, *(limit or ("==", count)))


@oracle.rule("fact", "<objects> have total <measure> <limit:threshold>")
def _total(objects: Selector, measure: Stat, limit: Bound) -> Condition:
    return Compare(Stat(measure.stat, objects), *limit)


@oracle.rule("fact", f"<tallied> (is | are | was | were) participle={PARTICIPLES} this way")
@oracle.rule("fact", "<tallied> (is | are | was | were) participle=(dealt) damage this way")
@oracle.rule("fact", "<tallied> (is | are | was | were) put into (a | your | their) participle=(graveyard) this way")
@oracle.rule("fact", f"<doer:player> participle={PARTICIPLES} <tallied> this way")
def _done_this_way(tallied: Tallied, participle: str, doer: Selector | None = None) -> Condition:
    parts = conjuncts(tallied[0])
    alike = next((part for part in parts if isinstance(part, Jointly) and part.how == "same"), None)
    test = all_of(*(part for part in parts if part is not alike))
    things = this_way(test, "buried" if participle == "graveyard" else participle, doer)
    return Compare(NumberOf(things) if alike is None else MostAlike(alike.quality, things), *tallied[1])


@oracle.rule(
    "fact", "<doer:player> verb=(discard+s | exile+s | sacrifice+s | reveal+s | mill+s | return+s) <tallied> this way"
)
def _do_this_way(doer: Selector, verb: str, tallied: Tallied) -> Condition:
    return _done_this_way(tallied, verb.removesuffix("s").removesuffix("e") + "ed", doer)


# Facts about a player, who stands in them as CANDIDATE.

_THEIRS = ControlledBy(Among(CANDIDATE))
_EARLY_TURN = And((During(IS_YOU), Compare(TurnsBegun(), "<=", 3)))
oracle.phrases(
    "circumstance",
    {"during your first , second , or third turns of the game": _EARLY_TURN, "during extra turns": InAnExtraTurn()},
)


@oracle.rule("fact", "<player> <fact:player_fact>")
def _of_a_player(player: Selector, fact: Condition) -> Condition | None:
    if isinstance(player, Chosen):
        return Is(Each(player.filter), Satisfies(fact))
    if isinstance(player, Each):
        return None
    result: Condition = _for(player, fact)
    return result


@oracle.rule("fact", "quantifier=(no | each | any) <test:player_kind> <fact:player_fact>")
def _of_every_player(quantifier: str, test: Filter, fact: Condition) -> Condition:
    someone = Is(Each(test), Satisfies(opposite(fact) if quantifier == "each" else fact))
    return someone if quantifier == "any" else Negated(someone)


@oracle.rule("player_fact", "participle=(discarded | sacrificed | drew | milled) <tallied> this way", penalty=1)
def _did_this_way(participle: str, tallied: Tallied) -> Condition:
    return _done_this_way(tallied, "drawn" if participle == "drew" else participle, CANDIDATE)


@oracle.rule("fact", "your opponents control <tallied>")
def _opponents_control(tallied: Tallied) -> Condition:
    return _count(tallied, ControlledBy(IsOpponent()))


@oracle.rule("player_fact", "control+s <tallied>")
def _controls(tallied: Tallied) -> Condition:
    """A commander in any other zone has no controller (108.4a)."""
    return _count(tallied, _THEIRS, *([PERMANENT] if HasStatus("commander") in conjuncts(tallied[0]) else []))


@oracle.rule("player_fact", "control+s [both] <first:tallied> [, <second:tallied> ,] joint=(and | or) <last:tallied>")
def _controls_several(joint: str, **parts: Tallied) -> Condition:
    return _joined(joint, **{name: _controls(part) for name, part in parts.items()})


@oracle.rule("player_fact", "(don't | doesn't) control <tallied>")
def _does_not_control(tallied: Tallied) -> Condition:
    return Negated(_controls(tallied))


@oracle.rule("player_fact", "[negated=(don't | doesn't)] control+s <things:known>")
def _controls_it(things: Selector, negated: str = "") -> Condition:
    controls = Is(Now(things, PERMANENT), _THEIRS)
    return Negated(controls) if negated else controls


@oracle.rule("player_fact", "controlled <things:known>")
def _controlled_it(things: Selector) -> Condition:
    return Is(things, _THEIRS)


@oracle.rule("player_fact", "control+s <how_many> <noun> with different <quality:shared_quality>")
def _controls_different(how_many: Bound, noun: Filter, quality: str) -> Condition:
    return Compare(Variety(quality, Each(all_of(noun, _THEIRS))), *how_many)


@oracle.rule("player_fact", "control+s <noun> with total <measure> <limit:threshold>", penalty=-1)
def _controls_total(noun: Filter, measure: Stat, limit: Bound) -> Condition:
    return _total(Each(all_of(noun, _THEIRS)), measure, limit)


@oracle.rule("holding", "life")
def _life() -> Count:
    return Stat("life", CANDIDATE)


@oracle.rule("holding", "<noun> in (<zone:held_zone> | (your | their) <zone>)")
def _cards_in(noun: Filter, zone: Zone) -> Count:
    return NumberOf(Each(all_of(noun, in_zone(zone, CANDIDATE))))


oracle.phrases("held_zone", {"hand": Zone.HAND})


@oracle.rule("holding", "<counter_kind> counter+s")
def _counters(counter_kind: str) -> Count:
    return CountersOn(counter_kind, CANDIDATE)


@oracle.rule("player_fact", "(has | have) <how_many> <holding>")
def _has(how_many: Bound, holding: Count) -> Condition:
    return Compare(holding, *how_many)


@oracle.rule("player_fact", "(has | have) way=(more | less | fewer) <holding> than <rival:player> [do | does]")
def _has_more(way: str, holding: Count, rival: Selector) -> Condition:
    if not isinstance(rival, Chosen | Each):
        return Compare(holding, ">" if way == "more" else "<", _for(rival, holding))
    hardest = "max" if (way == "more") == isinstance(rival, Each) else "min"
    return Compare(holding, ">" if way == "more" else "<", Extreme(hardest, holding, every(rival)))


@oracle.rule("player_fact", "control+s way=(more | fewer) <noun> than <rival:player> [do | does]")
def _controls_more(way: str, noun: Filter, rival: Selector) -> Condition:
    return _has_more(way, NumberOf(Each(all_of(noun, _THEIRS))), rival)


@oracle.rule("player_fact", "(has | have) the most <holding> or (is | are) tied for [the] most <again:holding>")
def _has_most(holding: Count, again: Count) -> Condition | None:
    return Compare(holding, ">=", Extreme("max", holding, Each(IsPlayer()))) if again == holding else None


@oracle.rule("player_fact", "have at least <count:cardinal> life more than your starting life total")
def _above_starting_life(count: Count) -> Condition:
    return Compare(_life(), ">=", Arithmetic("+", Stat("starting life", CANDIDATE), count))


oracle.phrases(
    "player_fact",
    {
        "(is | are | 're) the monarch": Is(CANDIDATE, HasStatus("monarch")),
        "is (your | an) opponent": Is(CANDIDATE, IsOpponent()),
        "is their opponent": Is(CANDIDATE, Not(Among(THAT_PLAYER))),
        "(is | are | 're) the defending player": Is(DefendingPlayer(), Among(CANDIDATE)),
        "(is | are | 're) poisoned": Compare(CountersOn("poison", CANDIDATE), ">=", 1),
    },
)
oracle.phrases(
    "fact",
    {
        "you have a full party": Compare(PartySize(), "==", 4),
        "there is no monarch": Negated(Is(Each(IsPlayer()), HasStatus("monarch"))),
        "it 's your main phase": During(IS_YOU, MAIN_PHASES),
        "you cast (~ | it) during your main phase": And((Is(THIS, WasCast()), During(IS_YOU, MAIN_PHASES))),
        "it isn't your main phase": Negated(During(IS_YOU, MAIN_PHASES)),
        "it 's your first , second , or third turn of the game": _EARLY_TURN,
        "it 's an extra turn": InAnExtraTurn(),
        "it 's your combat phase": During(IS_YOU, COMBAT_STEPS),
        "it 's your upkeep": During(IS_YOU, (Step.UPKEEP,)),
        "it 's combat": During(ANYTHING, COMBAT_STEPS),
    },
)


@oracle.rule("fact", "it ('s | is | negated=('s not | isn't | is not)) <whose> turn")
def _whose_turn(whose: Selector, negated: str = "") -> Condition:
    return During(Not(among(whose)) if negated else among(whose))


@oracle.rule("player_fact", "own+s <tallied>")
def _owns(tallied: Tallied) -> Condition:
    return _count(tallied, OwnedBy(Among(CANDIDATE)))


@oracle.rule("fact", "there are <noun:plural_nominal>", penalty=2)
def _there_are_some(noun: Noun) -> Condition:
    return _count((noun.filter, (">=", 1)))


@oracle.rule("fact", "(<how_many> | none) of <things:group> (is | are) <complement>")
def _so_many_of_them(things: Selector, complement: Filter, how_many: Bound = ("==", 0)) -> Condition:
    return Compare(NumberOf(Now(things, complement)), *how_many)


@oracle.rule("fact", "you both own and control ~ and (a | an) <noun>")
def _own_and_control_both(noun: Filter) -> Condition:
    yours = all_of(PERMANENT, OwnedBy(IS_YOU), ControlledBy(IS_YOU))
    return And((Is(Now(THIS, yours), ANYTHING), _count((noun, (">=", 1)), yours)))


@oracle.rule("fact", "<doer:player> (doesn't | don't | didn't) verb=(discard | sacrifice) (a | an) <noun> this way")
def _did_not_this_way(doer: Selector, verb: str, noun: Filter) -> Condition:
    return _do_this_way(doer, verb, (noun, ("==", 0)))


@oracle.rule("player_fact", "didn't verb=(discard | sacrifice) (a | an) <noun> this way", penalty=1)
def _they_did_not_this_way(verb: str, noun: Filter) -> Condition:
    return _did_not_this_way(CANDIDATE, verb, noun)


@oracle.rule(
    "fact",
    "you [negated=(didn't | don't)] put <tallied> (onto the place=(battlefield) | into your place=(hand)) this way",
)
@oracle.rule("fact", "you negated=(didn't) place=(create) <tallied> this way")
def _put_this_way(tallied: Tallied, place: str, negated: str = "") -> Condition:
    done = _done_this_way(tallied, {"battlefield": "entered", "hand": "taken", "create": "created"}[place])
    return Negated(done) if negated else done


@oracle.rule("fact", "(that creature | it | (a | an) <noun>) dies this way")
def _dies_this_way(noun: Filter | None = None) -> Condition:
    return _done_this_way((noun or HasType("Creature"), (">=", 1)), "graveyard")
