"""Additional and alternative costs, and cost increases and reductions (118.7 to 118.9)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Static
from rules_core.model.amounts import Arithmetic, NumberOf, ThisTurn, TimesPaid
from rules_core.model.casting import (
    AdditionalCost,
    AdjustCost,
    AlternativeCost,
    CastOnly,
    CommanderCasts,
    LifeForMana,
    PaidOnlyWith,
    TargetCount,
)
from rules_core.model.conditions import And, Compare, During, Is
from rules_core.model.continuous import END_OF_TURN, Forbid
from rules_core.model.costs import Announce, AtLeast, Discount, Do, OnlyOnX, PayLife, Provided, Times
from rules_core.model.effects import Discard, Move, Sacrifice, Tap
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    InZone,
    IsA,
    IsOpponent,
    Not,
    OwnedBy,
    Shares,
    WasCast,
    all_of,
    conjuncts,
)
from rules_core.model.mana import ManaCost
from rules_core.model.node import Condition, Continuous, Count, Duration, Effect, Filter, Selector, walk
from rules_core.model.selectors import ACTOR, THIS, YOU, Chosen, EventRole, Ref
from rules_core.model.terms import ON_STACK, Zone
from rules_core.oracle.casting.costs import X_IS_POSITIVE, Costs
from rules_core.oracle.casting.timing import all_hold
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.statics.qualities import Quality, Statics
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import zones_named

Line = tuple[Ability, ...]
HELPER = Ref("helper")  # What is announced as paying for part of a spell.
_IS_YOU = Among(YOU)


def own(rule: Continuous) -> Static:
    """A spell's rule about casting it (113.6d)."""
    return Static(rule, zones=ON_STACK)


def _change(mana: ManaCost, way: str, times: Count) -> Costs:
    return (Discount(mana, times) if way == "less" else Times((mana,), times),)


@oracle.rule("plain_change", "<mana> way=(less | more) [to (cast | activate)] [for each <per>]")
def _plain_change(mana: ManaCost, way: str, per: Count = 1) -> Costs | None:
    return None if "X" in mana.symbols else _change(mana, way, per)


@oracle.rule("plain_change", "{x} way=(less | more) [to (cast | activate)] , where x is <amount>")
def _variable_change(way: str, amount: Count) -> Costs | None:
    return _change(ManaCost(1), way, amount)


@oracle.rule("plain_change", "<mana> way=(less | more) to (cast | activate) for each target beyond the first")
def _per_extra_target(mana: ManaCost, way: str) -> Costs | None:
    return _change(mana, way, Arithmetic("-", TargetCount(), 1))


@oracle.rule("plain_change", "<mana> way=(less | more) to (cast | activate) if it targets <some>", penalty=-1)
def _if_it_targets(mana: ManaCost, way: str, some: Filter) -> Costs | None:
    return _change(mana, way, Arithmetic("min", TargetCount(some), 1))


@oracle.rule("plain_change", "an additional <count:number> life to (cast | activate)")
def _more_life(count: Count) -> Costs:
    return (PayLife(count),)


@oracle.rule("cost_change", "<plain_change>")
def _unconditional(plain_change: Costs) -> Costs:
    return plain_change


@oracle.rule("cost_change", "<plain_change> <proviso>", penalty=1)
def _provided(plain_change: Costs, proviso: Condition) -> Costs:
    return (Provided(plain_change, proviso),)


@oracle.rule(
    "cost_change",
    "<cost_change> . this effect (can't reduce the mana in that cost to less than floor=(one) mana"
    " | reduces only the amount of colored mana you pay)",
)
def _bounded(cost_change: Costs, floor: str = "") -> Costs | None:
    (change,) = cost_change
    if not isinstance(change, Discount):
        return None
    return (replace(change, floor=1) if floor else replace(change, colored_only=True),)


@oracle.rule("line", "~ costs <cost_change> . [it also costs <further:cost_change> .]", penalty=-1)
def _own_change(cost_change: Costs, further: Costs = ()) -> Line:
    return (own(AdditionalCost("", cost_change + further)),)


@oracle.rule("line", "<proviso> , ~ costs <plain_change> .", penalty=-1)
def _own_change_if(proviso: Condition, plain_change: Costs) -> Line | None:
    return _own_change(_provided(plain_change, proviso))


oracle.phrases("caster", {"you": _IS_YOU, "(your opponents | an opponent)": IsOpponent()})


@oracle.rule("castings", "[each] <noun>")
def _castings(noun: Filter) -> EventPattern:
    return EventPattern(Kind.CAST, subject=noun)


@oracle.rule("castings", "<noun> <circumstance>", penalty=1)
def _castings_at_times(noun: Filter, circumstance: Condition) -> EventPattern:
    return EventPattern(Kind.CAST, subject=noun, condition=circumstance)


@oracle.rule("castings", "the <nth> <noun> each turn", penalty=-1)
def _nth_casting(nth: int, noun: Filter) -> EventPattern:
    pattern = _castings(noun)
    return replace(pattern, condition=Compare(ThisTurn(pattern), "==", nth - 1))


@oracle.rule(
    "activations",
    "(activated abilities | abilities) [of <noun>]",
    "sort=(equip | cycling | ninjutsu | loyalty | exhaust | power-up | unearth | boast) (abilities | costs) [of <noun>]"
    " [<caster> (activate | pay)]",
)
def _activations(noun: Filter | None = None, sort: str = "", caster: Filter | None = None) -> EventPattern:
    return EventPattern(Kind.ACTIVATE, subject=noun, player=caster, tags=frozenset([sort] if sort else []))


@oracle.rule("activations", "<whose> activated abilities")
def _activations_of(whose: Selector) -> EventPattern:
    return _activations(Among(whose))


@oracle.rule("activations", "abilities <caster> activate")
def _activations_by(caster: Filter) -> EventPattern:
    return _activations(caster=caster)


@oracle.rule("decree", "<castings> costs <plain_change> except during its controller 's turn")
def _off_turn(castings: EventPattern, plain_change: Costs) -> Quality | None:
    return _adjustment(replace(castings, condition=During(Not(Among(EventRole("player"))))), plain_change)


@oracle.rule("activations", "<activations> that aren't mana abilities")
def _not_mana(activations: EventPattern) -> EventPattern:
    return replace(activations, without_tags=frozenset({"mana"}))


@oracle.rule("activations", "<activations> that target <some>")
def _that_target(activations: EventPattern, some: Filter) -> EventPattern:
    return replace(activations, condition=Compare(TargetCount(some), ">=", 1))


@oracle.rule("decree", "(<pattern:castings> | <pattern:activations>) [<duration>] cost+s <cost_change>")
def _adjustment(pattern: EventPattern, cost_change: Costs, duration: object = None) -> Quality | None:
    if duration not in (None, END_OF_TURN):
        return None
    return Quality((AdjustCost(pattern, cost_change),), END_OF_TURN if duration else None)


@oracle.rule("decree", "<castings> cost <plain_change> <duration>")
def _adjustment_for_a_while(castings: EventPattern, plain_change: Costs, duration: Duration) -> Quality:
    return Quality((AdjustCost(castings, plain_change),), duration)


@oracle.rule("decree", "<noun> cost <plain_change> and can't be countered")
def _adjusted_and_safe(noun: Filter, plain_change: Costs) -> Quality:
    return Quality((AdjustCost(_castings(noun), plain_change), Forbid(EventPattern(Kind.COUNTER_SPELL, noun))))


@oracle.rule("decree", "<noun> this turn that are <complement> cost <cost_change>")
def _some_this_turn(noun: Filter, complement: Filter, cost_change: Costs) -> Quality | None:
    return _adjustment(_castings(all_of(noun, complement)), cost_change, END_OF_TURN)


@oracle.rule("decree", "<noun> this turn can't be countered")
def _safe_this_turn(noun: Filter) -> Quality:
    return Quality((Forbid(EventPattern(Kind.COUNTER_SPELL, noun)),), END_OF_TURN)


@oracle.rule("decree", "for each <mana> in a cost , you may pay 2 life rather than pay that mana")
def _life_for_symbols(mana: ManaCost) -> Quality | None:
    return Quality((LifeForMana(mana.symbols[0]),)) if mana.value() == len(mana.symbols) == 1 else None


@oracle.rule("decree", "<activations> cost <plain_change> unless they 're mana abilities")
def _adjustment_except_mana(activations: EventPattern, plain_change: Costs) -> Quality | None:
    return _adjustment(_not_mana(activations), plain_change)


@oracle.rule(
    "decree", "planeswalkers ' loyalty abilities you activate cost an additional <costs:bracketed> to activate"
)
def _more_loyalty(costs: Costs) -> Quality:
    return Quality((AdjustCost(_activations(sort="loyalty", caster=_IS_YOU), costs),))


@oracle.rule("decree", "the next <noun> this turn costs <plain_change>", penalty=-1)
def _next_spell(noun: Filter, plain_change: Costs) -> Quality:
    return Quality((AdjustCost(_castings(noun), plain_change),), END_OF_TURN, uses=1)


@oracle.rule("decree", "each spell that would cost less than <number> mana to cast costs <same:number> mana to cast")
def _minimum(number: Count, same: Count) -> Quality | None:
    if not isinstance(number, int) or same != number:
        return None
    return Quality((AdjustCost(EventPattern(Kind.CAST), (AtLeast(number),)),))


@oracle.rule("line", "as an additional cost to cast ~ , [optional=(you may)] <costs> .")
def _additional(costs: Costs, optional: str = "") -> Line:
    return (own(AdditionalCost("additional", costs, optional=bool(optional))),)


@oracle.rule(
    "line",
    "as an additional cost to cast ~ , [you may] <action> . ~ costs <mana> less to cast for each <noun>"
    " (sacrificed | exiled | tapped) this way .",
    penalty=-3,
)
def _cheaper_for_what_is_spent(action: Effect, mana: ManaCost, noun: Filter) -> Line | None:
    if not isinstance(action, Sacrifice | Move | Tap) or not isinstance(action.objects, Chosen):
        return None
    if action.objects.count is not None:
        return None
    paying = (Announce(HELPER.name, action.objects), Discount(mana, NumberOf(HELPER)))
    spending = Times((Do(replace(action, objects=HELPER)),), Arithmetic("min", NumberOf(HELPER), 1))
    return (own(AdditionalCost("", (*paying, spending))),)


@oracle.rule(
    "line",
    "as an additional cost to cast <noun> , you may <costs> . those spells cost <mana> less to cast if you paid life"
    " this way . this effect reduces only the amount of <color> mana you pay .",
)
def _life_for_mana(noun: Filter, costs: Costs, mana: ManaCost, color: str) -> Line:
    trade = (*costs, Discount(mana, colored_only=True))
    return (Static(AdditionalCost("life", trade, optional=True, spells=noun)),)


@oracle.rule("plain_change", "<mana> way=(less | more) to cast for each (<noun> it targets | target)", penalty=-1)
def _per_target(mana: ManaCost, way: str, noun: Filter = ANYTHING) -> Costs | None:
    return _change(mana, way, TargetCount(noun))


oracle.phrases(
    "fact",
    {
        "~ was cast using teamwork": Compare(TimesPaid("teamwork"), ">=", 1),
        "evidence was collected": Compare(TimesPaid("additional"), ">=", 1),
        "it 's bargained": Compare(TimesPaid("bargain"), ">=", 1),
    },
    penalty=-1,
)
oracle.phrases("per", {"time you 've cast (your | a) commander from the command zone this game": CommanderCasts()})


@oracle.rule("fact", "(a | an) <noun> was beheld")
def _was_beheld(noun: Filter) -> Condition:
    return _additional_paid()


@oracle.rule("line", "x can't be 0 .")
def _x_is_positive() -> Line:
    return (own(AdditionalCost("", (X_IS_POSITIVE,))),)


@oracle.rule("line", "spend only <color> mana on x .")
def _x_is_colored(color: str) -> Line:
    return (own(AdditionalCost("", (OnlyOnX(color),))),)


@oracle.rule("condition", "~ 's additional cost was paid", penalty=1)
def _additional_paid() -> Condition:
    return Compare(TimesPaid("additional"), ">=", 1)


@oracle.rule(
    "own_alternative",
    "you may <costs> rather than pay ~ 's mana cost",
    "rather than pay ~ 's mana cost , you may <costs>",
    "you may cast ~ without paying its mana cost [flash=(and as though it had flash)]",
    "you may pay <costs:payable> to cast ~",
)
def _own_alternative(costs: Costs = (), flash: str = "") -> AlternativeCost:
    return AlternativeCost("alternative", costs, offered=True, flash=bool(flash))


@oracle.rule(
    "line", "[(if | as long as) <condition> ,] <own_alternative> .", "<own_alternative> if <condition> .", penalty=-3
)
def _alternative(own_alternative: AlternativeCost, condition: Condition | None = None) -> Line:
    return (own(replace(own_alternative, only_if=condition)),)


@oracle.rule(
    "decree", "[once=(once each turn ,)] you may <costs> rather than pay the mana cost for [a | an] <noun>", penalty=-1
)
def _alternative_for_others(costs: Costs, noun: Filter, once: str = "") -> Quality:
    return Quality((AlternativeCost("alternative", costs, offered=True, spells=noun, once_each_turn=bool(once)),))


@oracle.rule("decree", "any player may cast <noun> without paying their mana costs and as though they had flash")
def _free_for_anyone(noun: Filter) -> Quality:
    return Quality((AlternativeCost("alternative", (), flash=True, offered=True, spells=noun, anyone=True),))


@oracle.rule("line", "you can't spend mana to cast ~ .")
def _no_mana() -> Line:
    return (own(PaidOnlyWith(Not(ANYTHING))),)


@oracle.rule("line", "cast ~ <only_when> [and <also:only_when>] .")
def _cast_only(only_when: Condition, also: Condition | None = None) -> Line | None:
    condition = all_hold(only_when, also)
    return (own(CastOnly(condition)),) if condition else None


@oracle.rule("line", "you may cast ~ as though it had flash if you pay <mana> more to cast it .", penalty=-3)
def _flash_for_more(mana: ManaCost) -> Line:
    return (own(AdditionalCost("flash", (mana,), optional=True, flash=True)),)


@oracle.rule("line", "if <condition> , you may cast it without paying its mana cost .", penalty=-3)
def _free_if(condition: Condition) -> Line | None:
    about_itself = Among(THIS) in walk(condition) and not mentions(condition, Mention)
    return _alternative(_own_alternative(), condition) if about_itself else None


@oracle.rule("fact", "the <mana> cost was paid")
def _alternative_was_paid(mana: ManaCost) -> Condition:
    return Compare(TimesPaid("alternative"), ">=", 1)


@oracle.rule(
    "standing",
    "you may cast <noun> (without paying their mana costs | by <costs:by_paying> rather than paying their mana costs)",
    penalty=2,
)
def _others_for_another_cost(noun: Filter, costs: Costs = ()) -> Statics | None:
    if IsA("spell") not in conjuncts(noun) or zones_named(noun) or Among in map(type, conjuncts(noun)):
        return None
    return (Static(AlternativeCost("alternative", costs, offered=True, spells=noun)),)


@oracle.rule(
    "standing",
    "rather than pay the mana cost for a spell , its controller may discard a card that shares a color with that spell",
)
def _discard_to_cast() -> Statics:
    card = Chosen(all_of(InZone(Zone.HAND), OwnedBy(Among(ACTOR)), Not(Among(THIS)), Shares("color", THIS)))
    return (Static(AlternativeCost("alternative", (Do(Discard(card)),), offered=True, spells=ANYTHING, anyone=True)),)


@oracle.rule("plain_change", 'an additional " <costs> " to (cast | activate)')
def _quoted_cost(costs: Costs) -> Costs:
    return costs


@oracle.rule("activations", "<whose:possessor> sort=(equip) ability")
def _its_ability(whose: Selector, sort: str) -> EventPattern:
    return _activations(Among(whose), sort)


@oracle.rule("castings", "label=(dash | blitz | flashback) costs [<caster> pay]")
def _alternative_castings(label: str, caster: Filter | None = None) -> EventPattern:
    return EventPattern(Kind.CAST, player=caster, tags=frozenset({label}))


@oracle.rule("cost_change", "<first:plain_change> if <one:condition> and <second:plain_change> if <other:condition>")
def _each_provided(first: Costs, one: Condition, second: Costs, other: Condition) -> Costs:
    return Provided(first, one), Provided(second, other)


@oracle.rule("plain_change", "<count:number> life more to cast for each target")
def _life_per_target(count: Count) -> Costs:
    return (Times((PayLife(count),), TargetCount()),)


@oracle.rule("line", "you can't choose <some> as ~ 's target as you cast it .")
def _barred_as_it_is_cast(some: Filter) -> Line:
    """Its target can be changed to such a thing later, and it stays legal if it becomes one."""
    unfinished = Compare(ThisTurn(EventPattern(Kind.CAST, Among(THIS))), "==", 0)
    being_cast = And((Is(THIS, WasCast()), unfinished))
    return (own(Forbid(EventPattern(Kind.TARGET, some, source=Among(THIS), condition=being_cast))),)
