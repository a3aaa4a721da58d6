"""How permanents enter the battlefield (614.1c, 614.1d)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Static, Triggered
from rules_core.model.amounts import Arithmetic, X
from rules_core.model.changes import Grant, SetStats
from rules_core.model.conditions import Is, Negated
from rules_core.model.continuous import INDEFINITELY, Arriving, Establish, Modify, Replace
from rules_core.model.costs import Do
from rules_core.model.effects import Counters, Move, PutCounters, Reveal
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasType, conjuncts
from rules_core.model.flow import May, Pay
from rules_core.model.modifications import (
    COPIED,
    Afterwards,
    AsItEnters,
    EntersAsCopy,
    EntersChanged,
    EntersControlledBy,
    EntersTapped,
    EntersWith,
    GoesTo,
    OneOf,
    Provided,
    Together,
    as_this_enters,
)
from rules_core.model.node import (
    Change,
    Condition,
    Count,
    Effect,
    Filter,
    Modification,
    Node,
    Selector,
    map_children,
    walk,
)
from rules_core.model.selectors import THIS, Chosen
from rules_core.model.terms import ON_BATTLEFIELD, Zone
from rules_core.model.triggers import Reflexive
from rules_core.oracle.effects.rewriting import replacing
from rules_core.oracle.statics.becoming import Guise
from rules_core.oracle.statics.qualities import IT, Qualities, Quality, established
from rules_core.oracle.syntax import oracle

Kinds = tuple[Counters, ...]
Terms = tuple[Change | Modification, ...]

_ON_IT = "on (it | them | him | her)"
_ENTERS = "enter+s [the battlefield]"


def entering(subject: Filter, how: Modification, optional: bool = False) -> Quality:
    return Quality((Replace(EventPattern(Kind.MOVE, subject=subject, destination=ON_BATTLEFIELD), how, optional),))


def together(*parts: Modification) -> Modification:
    flat = tuple(each for part in parts for each in (part.parts if isinstance(part, Together) else (part,)))
    return flat[0] if len(flat) == 1 else Together(flat)


@oracle.rule("original", "<objects>")
def _original(objects: Selector) -> Selector:
    return objects


@oracle.rule("original", "any <noun>")
def _any_original(noun: Filter) -> Selector:
    return Chosen(noun)


oracle.phrases("manner", {"tapped": EntersTapped(), "untapped": EntersTapped(False)})


@oracle.rule("arrival_counters", f"<counters> {_ON_IT}")
def _counters(counters: Kinds) -> Kinds:
    return counters


@oracle.rule("arrival_counters", f"an additional <number> <counter_kind> counter+s {_ON_IT}")
@oracle.rule("arrival_counters", f"a number of [additional] <counter_kind> counters {_ON_IT} equal to <number:amount>")
def _so_many(number: Count, counter_kind: str) -> Kinds:
    return (Counters(counter_kind, number),)


@oracle.rule("arrival_counters", "<arrival_counters> (and | plus) <more:arrival_counters>")
def _and_more(arrival_counters: Kinds, more: Kinds) -> Kinds:
    return arrival_counters + more


@oracle.rule("arrival_counters", "<arrival_counters> for each <per>")
def _for_each(arrival_counters: Kinds, per: Count) -> Kinds | None:
    if len({each.kind for each in arrival_counters}) < len(arrival_counters):
        return None  # Only the last lot is "for each".
    return tuple(
        replace(each, count=per if each.count == 1 else Arithmetic("*", each.count, per)) for each in arrival_counters
    )


@oracle.rule("manner", "with <arrival_counters>")
def _with_counters(arrival_counters: Kinds) -> Modification:
    return EntersWith(arrival_counters)


@oracle.rule("manner", f"with your choice of <first:counter_lot> or <last:counter_lot> {_ON_IT}")
def _with_either_counter(first: Counters, last: Counters) -> Modification:
    return OneOf(tuple(EntersWith((lot,)) for lot in (first, last)), (first.kind, last.kind))


@oracle.rule(
    "manner",
    f"with your choice of a <first:counter_name> , <middle:counter_name> , or <last:counter_kind> counter {_ON_IT}",
)
def _with_one_of_three(**kinds: str) -> Modification:
    return OneOf(tuple(EntersWith((Counters(kind),)) for kind in kinds.values()), tuple(kinds.values()))


@oracle.rule("manner", "with <abilities>")
def _with_abilities(abilities: tuple[Ability, ...]) -> Modification:
    return EntersChanged((Grant(abilities),))


@oracle.rule("manner", "under (the control of <players> [of your choice] | <players:whose> control)")
def _under_control(players: Selector) -> Modification:
    return EntersControlledBy(players)


@oracle.rule("manner", "<manner> [and] <other:manner>", penalty=1)
def _in_both_ways(manner: Modification, other: Modification) -> Modification:
    return together(manner, other)


@oracle.rule("quality", f"{_ENTERS} <manner>")
def _enters(manner: Modification) -> Quality:
    return entering(IT, manner)


@oracle.rule("copy_term", "<exception>")
def _copied_differently(exception: tuple[Change, ...]) -> Terms:
    return exception


@oracle.rule("copy_term", "(it | he | she) enters <manner> [if it 's (a | an) <type_word>]")
def _and_enters(manner: Modification, type_word: str = "") -> Terms:
    return (Provided(Is(THIS, HasType(type_word)), manner) if type_word else manner,)


@oracle.rule("copy_terms", "<copy_term>", "<copy_terms> (, | and | , and) <copy_term>")
def _copy_terms(copy_term: Terms, copy_terms: Terms = ()) -> Terms:
    return copy_terms + copy_term


@oracle.rule(
    "decree", f"[may=(you may have)] <whom> {_ENTERS} [<manner>] as a copy of <original> [[,] except <copy_terms>]"
)
def _as_a_copy(
    whom: Filter, original: Selector, may: str = "", manner: Modification | None = None, copy_terms: Terms = ()
) -> Quality:
    exceptions = tuple(each for each in copy_terms if isinstance(each, Change))
    manners = [each for each in (manner, *copy_terms) if isinstance(each, Modification)]
    return entering(whom, EntersAsCopy(original, exceptions, together(*manners) if manners else None), bool(may))


@oracle.rule("static", "<static> when you do , exile that card .", penalty=-1)
def _original_is_exiled(static: tuple[Static, ...]) -> tuple[Static, ...] | None:
    copying = next((part for part in walk(static[0]) if isinstance(part, EntersAsCopy)), None)
    if len(static) > 1 or copying is None or copying.also is not None:
        return None
    reflex = Afterwards(Reflexive(Triggered((), None, Move(COPIED, Zone.EXILE))))
    return (replacing(static[0], copying, replace(copying, also=reflex)),)


@oracle.rule("static", "as ~ enters , it becomes your choice of <first:guise> , <second:guise> , or <third:guise> .")
def _takes_a_shape(**shapes: Guise) -> tuple[Static, ...]:
    """The shape is part of its copiable values (707.2)."""
    options = tuple(EntersAsCopy(THIS, shape.changes()) for shape in shapes.values())
    sizes = (change for shape in shapes.values() for change in shape.others if isinstance(change, SetStats))
    return (as_this_enters(OneOf(options, tuple(f"{size.power}/{size.toughness}" for size in sizes))),)


@oracle.rule("decree", f"as <whom> {_ENTERS} , <effects>")
def _as_it_enters(whom: Filter, effects: Effect) -> Quality:
    return entering(whom, AsItEnters(effects))


@oracle.rule(
    "decree",
    f"as <whom> {_ENTERS} , <clause> . [if you do , (it | ~) enters <then:manner> [.]]"
    " [if you don't , (it | ~) enters <otherwise:manner>]",
)
def _as_it_enters_or_else(
    whom: Filter, clause: Effect, then: Modification | None = None, otherwise: Modification | None = None
) -> Quality | None:
    return entering(whom, AsItEnters(clause, then, otherwise)) if then or otherwise else None


@oracle.rule(
    "decree",
    f"if <whom> would {_ENTERS} , <clause> instead . if you do , put ~ onto the battlefield ."
    " if you don't , put it into its owner 's graveyard",
)
def _price_of_entering(whom: Filter, clause: Effect) -> Quality:
    price = clause if isinstance(clause, May) else Pay((Do(clause),))  # Half of it is never paid.
    return entering(whom, AsItEnters(price, None, GoesTo(Zone.GRAVEYARD)))


@oracle.rule("decree", f"you may have <whom> {_ENTERS} <manner> [. if you do , <clause>]")
def _may_enter(whom: Filter, manner: Modification, clause: Effect | None = None) -> Quality:
    return entering(whom, manner if clause is None else Afterwards(clause, manner), optional=True)


@oracle.rule("manner", "as <guise>", penalty=1)
def _as_something_more(guise: Guise) -> Modification | None:
    return EntersChanged(guise.changes()) if guise.keeps_types else None


@oracle.rule("decree", f"as <whom> {_ENTERS} , <effects> (it | ~) enters <manner>")
def _as_it_enters_and_so(whom: Filter, effects: Effect, manner: Modification) -> Quality:
    return entering(whom, AsItEnters(effects, manner, manner))


@oracle.rule("static", "as ~ (is turned face=(face) up | transforms into ~) , <effects>")
def _as_it_turns(effects: Effect, face: str = "") -> tuple[Static, ...]:
    """614.1e."""
    turning = EventPattern(Kind.TURN, subject=Among(THIS), label="face up" if face else "transform")
    return (Static(Replace(turning, Afterwards(effects))),)


@oracle.rule("static", "as ~ becomes attached to a creature , <effects>")
def _as_it_is_attached(effects: Effect) -> tuple[Static, ...]:
    return (Static(Replace(EventPattern(Kind.ATTACH, source=Among(THIS)), Afterwards(effects))),)


oracle.scanner("being", ("is", "are", "'s", "'re").__contains__, lambda tokens, at: [(True, at)])


@oracle.rule(
    "sentences",
    "<earlier:sentences> (it | they | he | she | that (creature | permanent) | those"
    " creatures | each of (them | those creatures))"
    " <being> <quality_series> [.]",
    penalty=-1,
)
def _is_so_on_arrival(earlier: tuple[Effect, ...], being: bool, quality_series: Qualities) -> tuple[Effect, ...] | None:
    """ "It's a black Zombie" holds as the permanent enters, unlike "it becomes" (611.2e)."""
    effect = established(quality_series)
    if not isinstance(effect, Establish) or not isinstance(effect.effect, Modify) or effect.duration != INDEFINITELY:
        return None
    changes = effect.effect.changes

    def wrapped(part: Node) -> Node:
        if isinstance(part, Move) and part.to is Zone.BATTLEFIELD and not part.face_down:
            return Arriving(part, changes)
        return part if isinstance(part, Ability) and not isinstance(part, Triggered) else map_children(part, wrapped)

    last = wrapped(earlier[-1])
    return (*earlier[:-1], last) if isinstance(last, Effect) and last is not earlier[-1] else None


@oracle.rule("decree", f"as <whom> {_ENTERS} , <first:clause> . then <clause> . if you don't , it enters <manner>")
def _chooses_and_then_may(whom: Filter, first: Effect, clause: Effect, manner: Modification) -> Quality:
    return entering(whom, Together((AsItEnters(first), AsItEnters(clause, None, manner))))


@oracle.rule("static", "as ~ enters or is turned face up , put <counters> on it , where x is <amount> .")
def _counters_either_way(counters: Kinds, amount: Count) -> tuple[Static, ...]:
    lots = tuple(replacing(each, X(), amount) for each in counters)
    return (as_this_enters(EntersWith(lots)), *_as_it_turns(PutCounters(lots, THIS), "face"))


@oracle.rule(
    "decree",
    f"as <whom> {_ENTERS} , <clause> . ~ enters tapped unless you revealed <shown:some> this way or <condition>",
    penalty=-2,
)
def _tapped_unless_either(whom: Filter, clause: Effect, shown: Filter, condition: Condition) -> Quality | None:
    match clause:
        case May(Reveal(Chosen(filter=offered))) if set(conjuncts(shown)) <= set(conjuncts(offered)):
            return entering(whom, AsItEnters(clause, None, Provided(Negated(condition), EntersTapped())))
    return None
