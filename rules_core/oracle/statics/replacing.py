"""Replacement effects other than those on damage and on entering: "instead", "skip" and regeneration (614)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from rules_core.model.abilities import Static, Triggered
from rules_core.model.amounts import Arithmetic, Stat
from rules_core.model.conditions import And, Compare
from rules_core.model.continuous import END_OF_TURN, Establish, Replace
from rules_core.model.effects import Counters, TokenSpec
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasType, IsOpponent, IsPlayer, OwnedBy, any_of
from rules_core.model.flow import Let, May
from rules_core.model.modifications import (
    Afterwards,
    ChangeAmount,
    CreateOthers,
    EntersControlledBy,
    FromAnEffect,
    GoesTo,
    Instead,
    KeepsCounters,
    Regenerate,
    Skip,
)
from rules_core.model.node import Condition, Count, Duration, Effect, Filter, Modification, Selector, walk
from rules_core.model.selectors import THIS, YOU, Chosen, EventRole, Ref
from rules_core.model.terms import EVERYWHERE, ON_BATTLEFIELD, Step, Zone
from rules_core.model.triggers import CausedBy, Reflexive
from rules_core.oracle.effects.rewriting import replacing, steps_of
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.statics.damage import THAT_MUCH, Harm
from rules_core.oracle.statics.qualities import Quality, Statics, as_filter, standing
from rules_core.oracle.syntax import Tokens, oracle
from rules_core.oracle.triggers.deeds import Deed, Patterns, with_condition

_IT = "(it | them | ~ | that (card | creature | permanent | spell | creature card | token | land) | him | her)"
_THEY = "[you | they | that player | it]"

# The kinds of event that a modification makes sense for. Anything can be replaced by other instructions.
_SUITS: dict[type[Modification], tuple[Kind, ...]] = {
    GoesTo: (Kind.MOVE,),
    EntersControlledBy: (Kind.MOVE,),
    Regenerate: (Kind.DESTROY,),
    CreateOthers: (Kind.CREATE_TOKEN,),
    ChangeAmount: (Kind.GAIN_LIFE, Kind.LOSE_LIFE, Kind.ADD_COUNTERS, Kind.CREATE_TOKEN, Kind.MILL),
}
_REPLACEABLE = (
    *_SUITS[ChangeAmount], Kind.MOVE, Kind.DESTROY, Kind.DRAW, Kind.LOSE_GAME, Kind.UNTAP, Kind.BEGIN_TURN,
    Kind.BEGIN_STEP,
)  # fmt: skip


@oracle.rule("prospect", "<would_event>", penalty=1)
def _any_event(would_event: Patterns) -> Patterns | None:
    if any(Kind.CREATE_TOKEN in each.tags or each.each_unit for each in would_event):
        return None
    return would_event if all(each.kind in _REPLACEABLE for each in would_event) else None


@oracle.rule("prospect", "<entities> would <deed:event_verb>", penalty=2)
def _of_particular_things(entities: Selector, deed: Deed) -> Patterns | None:
    patterns = deed.by(as_filter(entities))
    return _any_event(patterns) if patterns and not isinstance(entities, Chosen) else None


@oracle.rule("prospect", "one or more [<counter_kind>] counters would be put on <whom>")
@oracle.rule("prospect", "<who:some> would put one or more [<counter_kind>] counters on <whom>")
@oracle.rule("prospect", "an effect=(effect) would put one or more [<counter_kind>] counters on <whom>")
def _counters(whom: Filter, counter_kind: str | None = None, who: Filter | None = None, effect: str = "") -> Patterns:
    condition = FromAnEffect() if effect else None
    return (EventPattern(Kind.ADD_COUNTERS, subject=whom, player=who, label=counter_kind, condition=condition),)


@oracle.rule("prospect", "one or more <noun> would be created [under <holder> control]")
@oracle.rule("prospect", "an effect would create one or more <noun> [under <holder> control]")
@oracle.rule("prospect", "<holder:some> would create one or more <noun>")
def _tokens(noun: Filter, holder: Filter | None = None) -> Patterns:
    return (EventPattern(Kind.CREATE_TOKEN, subject=noun, player=holder),)


@oracle.rule("prospect", "<prospect> and <condition>", penalty=1)
def _and_so(prospect: Patterns, condition: Condition) -> Patterns:
    return tuple(with_condition(each, condition) for each in prospect)


@oracle.rule("prospect", "<prospect> or <other:prospect>", penalty=1)
def _either_prospect(prospect: Patterns, other: Patterns) -> Patterns:
    return prospect + other


@oracle.rule("prospect", "<whom> would untap during (your | its controller 's) untap step")
def _untaps(whom: Filter) -> Patterns:
    return (EventPattern(Kind.UNTAP, subject=whom, tags=frozenset({"untap step"})),)


@oracle.rule("prospect", "<some> would get one or more ([<counter_kind>] counters | energy=({e}))")
def _player_gets_counters(some: Filter, counter_kind: str | None = None, energy: str = "") -> Patterns:
    return (EventPattern(Kind.ADD_COUNTERS, subject=some, label="energy" if energy else counter_kind),)


@oracle.rule("prospect", "<some> would mill one or more cards")
def _mills(some: Filter) -> Patterns:
    return (EventPattern(Kind.MILL, player=some),)


@oracle.rule("prospect", "<some> would begin an extra turn")
def _extra_turn(some: Filter) -> Patterns:
    return (EventPattern(Kind.BEGIN_TURN, player=some, tags=frozenset({"extra"})),)


def _replacing(prospect: Patterns, how: Modification, optional: bool = False) -> tuple[Replace, ...]:
    if isinstance(how, Instead) and any(each.destination == ON_BATTLEFIELD for each in prospect):
        return ()  # Its instructions would speak of a permanent that doesn't exist.
    kinds = _SUITS.get(type(how.how or how if isinstance(how, Afterwards) else how), _REPLACEABLE)
    return tuple(Replace(each, how, optional) for each in prospect) if all(p.kind in kinds for p in prospect) else ()


@oracle.rule("decree", "if <prospect> [<duration>] [<proviso>] , [may=(you may)] <substitute>")
def _if_it_would(
    prospect: Patterns,
    substitute: Modification,
    duration: Duration | None = None,
    proviso: Condition | None = None,
    may: str = "",
) -> Quality | None:
    effects = _replacing(prospect, substitute, bool(may))
    if proviso is not None:
        effects = tuple(replace(each, pattern=with_condition(each.pattern, proviso)) for each in effects)
    return Quality(effects, duration) if effects else None


@oracle.rule("decree", "the next time <prospect> <duration> , <substitute>")
def _the_next_time(prospect: Patterns, duration: Duration, substitute: Modification) -> Quality | None:
    effects = _replacing(prospect, substitute)
    return Quality(effects, duration, 1) if len(effects) == 1 else None


oracle.phrases(
    "diversion",
    {
        f"exile {_IT}": GoesTo(Zone.EXILE),
        f"(return {_IT} to | put {_IT} into) (its owner 's | your) hand": GoesTo(Zone.HAND),
        f"put {_IT} on top of its owner 's library": GoesTo(Zone.LIBRARY),
        f"put {_IT} on the bottom of (its owner 's | your) library": GoesTo(Zone.LIBRARY, -1),
        f"[reveal {_IT} and] shuffle {_IT} into its owner 's library": GoesTo(Zone.LIBRARY, shuffled=True),
        f"put {_IT} into its owner 's graveyard": GoesTo(Zone.GRAVEYARD),
    },
)


@oracle.rule("diversion", f"exile {_IT} with <counters> on it")
def _exiled_with(counters: tuple[Counters, ...]) -> Modification:
    return GoesTo(Zone.EXILE, counters=counters)


@oracle.rule("substitute", "<diversion> instead [of putting it anywhere else]", "instead <diversion>")
def _elsewhere(diversion: Modification) -> Modification:
    return diversion


@oracle.rule("substitute", "<diversion> instead . <statement>", penalty=-1)
def _elsewhere_for_a_while(diversion: Modification, statement: Effect) -> Modification | None:
    """A delayed ability that returns "it" is part of the replacement."""
    if not (
        isinstance(statement, Establish) and isinstance(statement.effect, Triggered) and Mention() in walk(statement)
    ):
        return None
    diverted = Ref("diverted")
    return Afterwards(Let(diverted.name, EventRole("result"), replacing(statement, Mention(), diverted)), diversion)


@oracle.rule("substitute", "<diversion> and <clause> instead", "instead <diversion> and <clause>")
@oracle.rule("substitute", "<diversion> instead and <clause>")
def _elsewhere_and(diversion: Modification, clause: Effect) -> Modification:
    return Afterwards(clause, diversion)


oracle.phrases(
    "multiple",
    {
        "twice that (much | many)": Arithmetic("*", THAT_MUCH, 2),
        "three times that (much | many)": Arithmetic("*", THAT_MUCH, 3),
        "no": 0,
    },
)


@oracle.rule("multiple", "that (much [life] | many [cards]) sign=(plus | minus) <number>")
def _more_or_fewer(sign: str, number: Count) -> Count:
    return Arithmetic("+" if sign == "plus" else "-", THAT_MUCH, number)


@oracle.rule(
    "substitute",
    f"{_THEY} (gain+s | lose+s | mill+s) <multiple> [life | cards] instead",
    f"{_THEY} get+s <multiple> (of each of those kinds of counters | {{e}}) instead",
    f"<multiple> (<counter_kind> | of each of those kinds of | of those) counters are put on {_IT} instead",
    f"{_THEY} put+s <multiple> (<counter_kind> | of each of those kinds of | of those) counters on"
    f" ({_IT} | that permanent or player) instead",
    f"({_THEY} create+s <multiple> of those tokens | <multiple> of those tokens are created) instead",
)
def _another_amount(multiple: Count, counter_kind: str = "") -> Modification:
    return ChangeAmount(multiple)


@oracle.rule(
    "substitute",
    f"{_THEY} put+s half that many of each of those kinds of counters on that"
    " permanent or player instead , rounded down",
)
def _half_as_many() -> Modification:
    return ChangeAmount(Arithmetic("/down", THAT_MUCH, 2))


@oracle.rule("substitute", f"that many <counter_kind> counters sign=(plus | minus) <number> are put on {_IT} instead")
def _counters_more_or_fewer(counter_kind: str, sign: str, number: Count) -> Modification:
    return ChangeAmount(_more_or_fewer(sign, number))


@oracle.rule("other_tokens", "[kept=(those tokens plus)] (that many | <number> | an additional=(additional)) <token>")
def _other_tokens(token: TokenSpec, kept: str = "", number: Count | None = None, additional: str = "") -> Modification:
    return CreateOthers((token,), 1 if additional else number, bool(kept))


@oracle.rule(
    "substitute",
    "<other_tokens> are created instead",
    f"{_THEY} create+s <other_tokens> instead",
    f"instead {_THEY} create+s <other_tokens>",
)
def _creates_others(other_tokens: Modification) -> Modification:
    return other_tokens


@oracle.rule(
    "decree",
    "if you would create a <first:type_word> , <second:type_word> , or"
    " <third:type_word> token , instead create one of each",
)
def _one_of_each(**types: str) -> Quality | None:
    tokens = [reading.value for name in types.values() for reading in oracle.parse("token", Tokens(f"{name} token"))]
    pattern = EventPattern(Kind.CREATE_TOKEN, subject=any_of(*map(HasType, types.values())), player=Among(YOU))
    return Quality((Replace(pattern, CreateOthers(tuple(tokens))),)) if len(tokens) == len(types) else None


@oracle.rule(
    "standing",
    "if a spell or ability an opponent controls causes you to discard ~ , put it onto the battlefield"
    " [with <counters> on it] instead of putting it into your graveyard",
)
def _discarded_into_play(counters: tuple[Counters, ...] = ()) -> Statics:
    discarded = EventPattern(Kind.MOVE, Among(THIS), tags=frozenset({Kind.DISCARD}), condition=CausedBy(IsOpponent()))
    return (Static(Replace(discarded, GoesTo(Zone.BATTLEFIELD, counters=counters)), zones=(Zone.HAND,)),)


@oracle.rule(
    "decree",
    "damage that would reduce your life total to less than <number> reduces it to <same:number> instead [<duration>]",
)
def _life_floor(number: Count, same: Count, duration: Duration | None = None) -> Quality | None:
    spare = Arithmetic("-", Stat("life", YOU), number)
    crosses = And((Compare(spare, ">=", 0), Compare(THAT_MUCH, ">", spare)))
    loss = EventPattern(Kind.LOSE_LIFE, player=Among(YOU), tags=frozenset({"damage"}), condition=crosses)
    return Quality((Replace(loss, ChangeAmount(spare)),), duration) if number == same else None


oracle.phrases(
    "substitute",
    {
        f"regenerate {_IT}": Regenerate(),
        "instead that card is revealed and put on the bottom of that player 's library": GoesTo(Zone.LIBRARY, -1),
        "it enters under your control instead": EntersControlledBy(YOU),
        f"{_THEY} skip+s that (draw | turn | step) instead": Skip(),
    },
)


@oracle.rule("substitute", "<clause> instead", "instead <clause>", penalty=4)
def _something_else(clause: Effect) -> Modification | None:
    return None if isinstance(clause, May) else Instead(clause)  # "You may" makes the replacement itself optional.


@oracle.rule("substitute", "instead <clause>", penalty=3)
def _all_of_this(clause: Effect) -> Modification | None:
    """ "Instead" covers every instruction that follows it."""
    return Instead(clause) if len(steps_of(clause)) > 1 else None


@oracle.rule("substitute", "instead that player skips that draw and <clause>")
@oracle.rule("substitute", "that player skips that draw and <clause> instead")
def _skipped_for(clause: Effect) -> Modification:
    return Instead(clause)


def _opens_a_replacement(tokens: Sequence[str], at: int) -> Iterator[tuple[bool, int]]:
    """It takes up no token, and holds after "would …," in a sentence that goes on to say "instead"."""
    after = list(takewhile(lambda token: token != ".", tokens[at:]))
    if (
        at
        and tokens[at - 1] in (",", "may")
        and "would" in tokens[:at]
        and "." not in tokens[:at]
        and "instead" in after
    ):
        yield True, at


oracle.scanner("in_its_place", bool, _opens_a_replacement)


@oracle.rule("sentences", "<in_its_place> (<statement> instead | instead <statement>) .")
def _first_thing_instead(in_its_place: bool, statement: Effect) -> tuple[Effect, ...]:
    return (statement,)


@oracle.rule("static", "if <prospect> [<proviso>] , [may=(you may)] <in_its_place> <effects>", penalty=6)
@oracle.rule("static", "if <prospect:harm_patterns> [<proviso>] , <in_its_place> <effects>", penalty=6)
def _several_things_instead(
    prospect: Patterns, in_its_place: bool, effects: Effect, proviso: Condition | None = None, may: str = ""
) -> Statics | None:
    """In a static ability, whatever follows is part of the replacement."""
    if any(each.kind is Kind.MOVE for each in prospect) or isinstance(steps_of(effects)[0], May):
        return None
    replacements = tuple(Replace(each, Instead(effects), bool(may)) for each in prospect)
    return standing((Quality(replacements, condition=proviso),))


@oracle.rule("harm_patterns", "<harm>")
def _harm_patterns(harm: Harm) -> Patterns | None:
    return None if harm.duration else harm.patterns


@oracle.rule("static", "if <prospect> , (<diversion> instead | instead <diversion>) . when you do , <effects>")
def _elsewhere_and_then(prospect: Patterns, diversion: Modification, effects: Effect) -> Statics | None:
    reflex = Afterwards(Reflexive(Triggered((), None, effects)), diversion)
    return standing((Quality(_replacing(prospect, reflex)),)) or None


@oracle.rule(
    "decree",
    "if an effect causes you to discard a card , discard it , but you may put it on top of your library"
    " instead of into your graveyard",
)
def _discards_to_the_library() -> Quality:
    discarded = EventPattern(
        Kind.MOVE,
        OwnedBy(Among(YOU)),
        destination=(Zone.GRAVEYARD,),
        tags=frozenset({Kind.DISCARD}),
        condition=FromAnEffect(),
    )
    return Quality((Replace(discarded, GoesTo(Zone.LIBRARY), optional=True),))


@oracle.rule("prospect", "you would begin your (turn | draw=(draw step))")
def _begins(draw: str = "") -> Patterns:
    pattern = EventPattern(Kind.BEGIN_STEP, label=Step.DRAW) if draw else EventPattern(Kind.BEGIN_TURN)
    return (replace(pattern, player=Among(YOU)),)


@oracle.rule("substitute", "skip that (turn | step) instead . if you do , <clause>")
def _skipped_and(clause: Effect) -> Modification:
    return Afterwards(clause, Skip())


@oracle.rule("action", "regenerate <objects>")
def _regenerate(objects: Selector) -> Effect:
    return Establish(Replace(EventPattern(Kind.DESTROY, subject=Among(objects)), Regenerate()), END_OF_TURN, 1)


oracle.phrases(
    "static",
    {
        "counters remain on ~ as it moves to any zone other than a player 's hand or library .": (
            Static(Replace(EventPattern(Kind.MOVE, Among(THIS)), KeepsCounters()), zones=EVERYWHERE),
        )
    },
)


@oracle.rule("prospect", "a spell or ability would cause its controller to gain life")
def _gains_by_own_effect() -> Patterns:
    return (EventPattern(Kind.GAIN_LIFE, player=IsPlayer(), condition=CausedBy(Among(EventRole("player")))),)
