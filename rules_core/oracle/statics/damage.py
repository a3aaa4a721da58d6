"""Preventing, redirecting and changing damage (614.9, 615)."""

from dataclasses import replace
from typing import Any, NamedTuple

from rules_core.model.abilities import Static, Triggered
from rules_core.model.amounts import Arithmetic, EventAmount
from rules_core.model.casting import Divided
from rules_core.model.conditions import And, Compare, Is
from rules_core.model.continuous import DealtAsThough, Forbid, Replace, Unpreventable, WithoutPrevention
from rules_core.model.effects import DealDamage
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import ANYTHING, AllOf, Among, AnyOf, Not, all_of
from rules_core.model.flow import If, May, in_order
from rules_core.model.modifications import ChangeAmount, ChosenSource, Instead, Prevent, Redirect, Shield
from rules_core.model.node import Condition, Count, Duration, Effect, Filter, Modification, Selector, walk
from rules_core.model.selectors import THIS, Each, EventRole, Target
from rules_core.model.terms import ON_STACK
from rules_core.model.triggers import Reflexive
from rules_core.oracle.effects.rewriting import mentions, replacing, scaled
from rules_core.oracle.pronouns import ThatMuch, said_again
from rules_core.oracle.statics.qualities import Quality, Statics, standing
from rules_core.oracle.syntax import oracle

THAT_MUCH = EventAmount()
_PREVENTED = ThatMuch("prevented")
_COMBAT = frozenset({"combat"})
_IT = "(it | that source | that creature | that spell | ~ | he | she)"
_SAME_RECIPIENT = (
    "[to (that (permanent or player | player or permanent | creature or player | player | creature | permanent"
    " | player or planeswalker) | it | you | them | ~ | equipped creature | enchanted creature)]"
)


class Harm(NamedTuple):
    """Some damage that would be dealt, and for how long it is looked out for."""

    patterns: tuple[EventPattern, ...]
    duration: Duration | None = None

    def having(self, **roles: Any) -> "Harm | None":
        if any(getattr(pattern, role) is not None for pattern in self.patterns for role in roles):
            return None
        return self._replace(patterns=tuple(replace(pattern, **roles) for pattern in self.patterns))

    def replaced(self, how: Modification, uses: int | None = None, optional: bool = False) -> Quality:
        return Quality(tuple(Replace(pattern, how, optional) for pattern in self.patterns), self.duration, uses)


oracle.phrases(
    "damage_sort",
    {
        "damage": EventPattern(Kind.DAMAGE),
        "combat damage": EventPattern(Kind.DAMAGE, tags=_COMBAT),
        "noncombat damage": EventPattern(Kind.DAMAGE, without_tags=_COMBAT),
    },
)


@oracle.rule("dealer", "<whom>", penalty=1)
def _any_such_source(whom: Filter) -> Filter:
    return whom


@oracle.rule("dealer", "(a | an) <noun> of your choice [<description>]")
def _a_chosen_source(noun: Filter, description: Filter = ANYTHING) -> Filter:
    """It must still fit the description when it deals the damage (609.7b)."""
    noun = all_of(noun, description)
    return all_of(Among(ChosenSource(noun)), noun)


@oracle.rule("harm", "<damage_sort> [that] would be dealt")
def _would_be_dealt(damage_sort: EventPattern) -> Harm:
    return Harm((damage_sort,))


@oracle.rule("harm", "<damage_sort> [that] <dealer> would deal", "<dealer> would deal <damage_sort>")
def _would_deal(damage_sort: EventPattern, dealer: Filter) -> Harm:
    return Harm((replace(damage_sort, source=dealer),))


@oracle.rule("harm", "<whom> would be dealt <damage_sort>")
def _would_be_hurt(damage_sort: EventPattern, whom: Filter) -> Harm:
    return Harm((replace(damage_sort, subject=whom),))


@oracle.rule("harm", "<dealer> would deal <least:number> or more <damage_sort>")
@oracle.rule("harm", "<dealer> would deal <most:number> or less <damage_sort>")
@oracle.rule("harm", "<dealer> would deal an amount of <damage_sort> less than <limit:amount>")
def _would_deal_so_much(dealer: Filter, damage_sort: EventPattern, **bound: Count) -> Harm:
    ((name, value),) = bound.items()
    condition = Compare(THAT_MUCH, {"least": ">=", "most": "<=", "limit": "<"}[name], value)
    return Harm((replace(damage_sort, source=dealer, condition=condition),))


@oracle.rule("harm", "<harm> to <whom>")
def _to(harm: Harm, whom: Filter) -> Harm | None:
    return harm.having(subject=whom)


@oracle.rule("harm", "<harm> by <dealer>")
def _by(harm: Harm, dealer: Filter) -> Harm | None:
    return harm.having(source=dealer)


@oracle.rule("harm", "<harm> to and dealt by <whom>")
def _to_and_by(harm: Harm, whom: Filter) -> Harm | None:
    again = Among(said_again(whom.group)) if isinstance(whom, Among) else whom
    to, by = harm.having(subject=whom), harm.having(source=again)
    return to and by and to._replace(patterns=to.patterns + by.patterns)


@oracle.rule("harm", "<harm> <duration>")
def _for_a_while(harm: Harm, duration: Duration) -> Harm | None:
    return None if harm.duration else harm._replace(duration=duration)


@oracle.rule("decree", "prevent all <harm> [. <aftermath>]")
def _prevent_all(harm: Harm, aftermath: Effect | None = None) -> Quality:
    return harm.replaced(Prevent(None, aftermath))


@oracle.rule("decree", "prevent the next <number> <harm> [. <aftermath>]")
def _prevent_the_next(number: Count, harm: Harm, aftermath: Effect | None = None) -> Quality | None:
    return _shield(harm, Shield(number, aftermath))


@oracle.rule("decree", "prevent the next <number> <harm> , divided as you choose")
def _prevent_divided(number: Count, harm: Harm) -> Quality | None:
    return _shield(harm, Shield(Divided(number)))


def _shield(harm: Harm, shield: Shield) -> Quality | None:
    """Each of a group has a shield of its own (615.11), but "you and/or permanents you control" share one."""
    pattern, *others = harm.patterns
    if others or harm.duration is None:
        return None
    if isinstance(pattern.subject, AnyOf) and mentions(pattern.subject, Target):
        return None
    if isinstance(pattern.subject, AllOf):
        harm = harm._replace(patterns=(replace(pattern, subject=Among(Each(pattern.subject))),))
    return harm.replaced(shield)


@oracle.rule("decree", "all <harm> is dealt to <entities> instead")
def _redirect_all(harm: Harm, entities: Selector) -> Quality:
    return harm.replaced(Redirect(entities))


@oracle.rule("decree", "the next <number> <harm> is dealt to <entities> instead")
def _redirect_the_next(number: Count, harm: Harm, entities: Selector) -> Quality | None:
    return _shield(harm, Shield(number, redirect=entities))


@oracle.rule("decree", "if <harm> [<proviso>] , [may=(you may)] <remedy>")
def _if_damage(harm: Harm, remedy: Modification, proviso: Condition | None = None, may: str = "") -> Quality:
    return harm.replaced(remedy, optional=bool(may))._replace(condition=proviso)


@oracle.rule("decree", "the next time <harm> , <remedy>")
def _the_next_time(harm: Harm, remedy: Modification) -> Quality | None:
    return harm.replaced(remedy, uses=1) if harm.duration and len(harm.patterns) == 1 else None


oracle.phrases(
    "share",
    {
        "half that damage , rounded down": Arithmetic("/down", THAT_MUCH, 2),
        "half that damage , rounded up": Arithmetic("/up", THAT_MUCH, 2),
    },
)


@oracle.rule("share", "[but=(all but)] <number> of that damage")
def _some_of_it(number: Count, but: str = "") -> Count:
    return Arithmetic("-", THAT_MUCH, number) if but else number


@oracle.rule("remedy", "prevent (that damage | <share>) [(and | , then | ,) <clause> | . <aftermath>]")
def _prevent_it(
    share: Count | None = None, clause: Effect | None = None, aftermath: Effect | None = None
) -> Modification:
    return Prevent(share, clause or aftermath, share is None and clause is not None and ThatMuch() in walk(clause))


@oracle.rule("standing", "if <harm> [<proviso>] , prevent that damage . <statement>", penalty=1)
def _prevent_it_and(harm: Harm, statement: Effect, proviso: Condition | None = None) -> Statics | None:
    """In a static ability, whatever follows is part of the prevention effect (615.5)."""
    return standing((harm.replaced(Prevent(None, statement))._replace(condition=proviso),))


@oracle.rule("aftermath", "if damage is prevented this way , <statement>")
def _if_prevented(statement: Effect) -> Effect:
    return If(Compare(THAT_MUCH, ">", 0), statement)


@oracle.rule(
    "aftermath", "for each 1 damage prevented this way , <action>", "<action> for each 1 damage prevented this way"
)
def _for_each_prevented(action: Effect) -> Effect | None:
    return scaled(action, THAT_MUCH)


@oracle.rule("aftermath", "if damage from (a | an) <noun> is prevented this way , <statement>")
def _if_prevented_from(noun: Filter, statement: Effect) -> Effect:
    return If(And((Compare(THAT_MUCH, ">", 0), Is(EventRole("source"), noun))), statement)


@oracle.rule("aftermath", "<aftermath> . <more:aftermath>")
def _and_further(aftermath: Effect, more: Effect) -> Effect:
    return in_order(aftermath, more)


oracle.phrases("quantity", {"the [amount of] damage prevented this way": _PREVENTED})


@oracle.rule("aftermath", "<statement>", penalty=-1)
def _speaks_of_the_prevention(statement: Effect) -> Effect | None:
    return replacing(statement, _PREVENTED, THAT_MUCH) if _PREVENTED in walk(statement) else None


@oracle.rule("aftermath", "when damage is prevented this way , <statement>")
def _when_prevented(statement: Effect) -> Effect:
    return _if_prevented(Reflexive(Triggered((), None, statement)))


@oracle.rule("new_damage", "<share>")
def _a_share(share: Count) -> Count:
    return share


oracle.phrases(
    "new_damage",
    {
        "(double that | twice that much) damage": Arithmetic("*", THAT_MUCH, 2),
        "(triple that | three times that much) damage": Arithmetic("*", THAT_MUCH, 3),
    },
)


@oracle.rule("new_damage", "that much damage sign=(plus | minus) <amount>")
def _more_or_less(sign: str, amount: Count) -> Count:
    return Arithmetic("+" if sign == "plus" else "-", THAT_MUCH, amount)


@oracle.rule("new_damage", "<number> damage", "damage equal to <number:amount>")
def _exactly(number: Count) -> Count:
    return number


@oracle.rule("remedy", f"{_IT} deals <new_damage> [,] {_SAME_RECIPIENT} instead")
@oracle.rule("remedy", f"instead {_IT} deals <new_damage> {_SAME_RECIPIENT}")
def _deals_another_amount(new_damage: Count) -> Modification:
    return ChangeAmount(new_damage)


@oracle.rule("remedy", f"({_IT} deals that damage | that damage is dealt) to <entities> instead")
def _is_dealt_elsewhere(entities: Selector) -> Modification:
    return Redirect(entities)


@oracle.rule("remedy", "<clause> instead", "instead <clause>", penalty=4)
def _something_else(clause: Effect) -> Modification | None:
    return None if isinstance(clause, May) else Instead(clause)


@oracle.rule("decree", "<damage_sort> can't be prevented [<duration>]")
def _cannot_be_prevented(damage_sort: EventPattern, duration: Duration | None = None) -> Quality:
    return Quality((Unpreventable(damage_sort),), duration)


@oracle.rule("decree", "<harm> can't be prevented")
def _this_cannot_be_prevented(harm: Harm) -> Quality:
    return Quality(tuple(Unpreventable(pattern) for pattern in harm.patterns), harm.duration)


@oracle.rule("sentences", "<earlier:sentences> (the | this | that) damage can't be prevented .")
def _that_damage_cannot_be(earlier: tuple[Effect, ...]) -> tuple[Effect, ...] | None:
    last = _and_it_cannot_be(earlier[-1])
    return None if last is None else (*earlier[:-1], last)


@oracle.rule("clause", "<clause> and (the | that) damage can't be prevented")
def _and_it_cannot_be(clause: Effect) -> Effect | None:
    return WithoutPrevention(clause) if mentions(clause, DealDamage) else None


@oracle.rule("standing", "~ can't be countered and the damage can't be prevented")
def _unstoppable() -> Statics:
    itself = Among(THIS)
    effects = Forbid(EventPattern(Kind.COUNTER_SPELL, itself)), Unpreventable(EventPattern(Kind.DAMAGE, source=itself))
    return tuple(Static(effect, zones=ON_STACK) for effect in effects)


@oracle.rule("decree", "double all <harm>")
def _double_all(harm: Harm) -> Quality:
    return harm.replaced(ChangeAmount(Arithmetic("*", THAT_MUCH, 2)))


@oracle.rule("decree", "all damage is dealt [to <whom>] as though its source had name=(infect | wither)")
def _dealt_as_though(name: str, whom: Filter | None = None) -> Quality:
    return Quality((DealtAsThough(EventPattern(Kind.DAMAGE, subject=whom), name),))


@oracle.rule("share", "<number> damage that (spell | source) would deal to that permanent or player")
def _so_much_of_it(number: Count) -> Count:
    return number


@oracle.rule("new_damage", "that much damage plus an amount of damage equal to <amount>")
def _more_by(amount: Count) -> Count:
    return _more_or_less("plus", amount)


@oracle.rule("harm", "<harm> except <damage_sort> that would be dealt by <whom>", penalty=-2)
def _except_by(harm: Harm, damage_sort: EventPattern, whom: Filter) -> Harm | None:
    return harm.having(source=Not(whom)) if harm.patterns == (damage_sort,) else None
