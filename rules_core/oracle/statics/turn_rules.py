"""Changes to the rules of untapping, of declaring attackers and blockers, and of assigning combat damage."""

from rules_core.model.abilities import Static
from rules_core.model.events import Kind
from rules_core.model.filters import ANYTHING, Among
from rules_core.model.node import Count, Duration, Filter, Selector
from rules_core.model.selectors import THIS, HostOf
from rules_core.model.turn_rules import (
    AssignsNoDamage,
    AssignsToughness,
    AsThoughUnblocked,
    BeginsOnBattlefield,
    BlockerCount,
    CombatLimit,
    ExtraBlocks,
    KeepsDamage,
    LethalByPower,
    MayStayTapped,
    NeedsCompany,
    NoLegendRule,
    UntapLimit,
    UntapsWithOthers,
)
from rules_core.oracle.statics.qualities import IT, Quality, as_filter, is_described
from rules_core.oracle.syntax import oracle

oracle.phrases(
    "fighting", {"attack": (Kind.ATTACK,), "block": (Kind.BLOCK,), "attack or block": (Kind.ATTACK, Kind.BLOCK)}
)
oracle.phrases(
    "quality",
    {
        "assign+s combat damage equal to (its | their) toughness rather than (its | their) power": Quality(
            (AssignsToughness(IT),)
        ),
        "can only attack alone": Quality((CombatLimit(Kind.ATTACK, 1, if_among=IT),)),
        "assign+s no combat damage": Quality((AssignsNoDamage(IT),)),
        "can block an additional creature [each combat]": Quality((ExtraBlocks(IT),)),
        "can block any number of creatures": Quality((ExtraBlocks(IT, None),)),
    },
)


@oracle.rule("fixed_number", "<number>")
def _fixed(number: Count) -> int | None:
    return number if isinstance(number, int) else None


@oracle.rule("quality", "can block (an additional | up_to=(up to)) <fixed_number> creatures [each combat]")
def _extra_blocks(fixed_number: int, up_to: str = "") -> Quality:
    return Quality((ExtraBlocks(IT, fixed_number - bool(up_to)),))


@oracle.rule("quality", "can't be blocked by more than <fixed_number> creature+s [each combat]")
def _few_blockers(fixed_number: int) -> Quality:
    return Quality((BlockerCount(IT, most=fixed_number),))


@oracle.rule("quality", "can't be blocked [<duration>] except by <fixed_number> or more creatures")
def _many_blockers(fixed_number: int, duration: Duration | None = None) -> Quality:
    return Quality((BlockerCount(IT, least=fixed_number),), duration)


@oracle.rule(
    "quality",
    "can't <fighting> alone",
    "can't <fighting> unless at least <others:fixed_number> other creatures (attack | block)",
)
def _needs_company(fighting: tuple[Kind, ...], others: int = 1) -> Quality:
    return Quality(tuple(NeedsCompany(IT, kind, others) for kind in fighting))


@oracle.rule("decree", "no more than <fixed_number> creature+s can <fighting> [<some>] each combat")
def _combat_limit(fixed_number: int, fighting: tuple[Kind, ...], some: Filter | None = None) -> Quality:
    return Quality(tuple(CombatLimit(kind, fixed_number, some) for kind in fighting))


@oracle.rule("described", "<objects>")
def _described(objects: Selector) -> Filter | None:
    return as_filter(objects) if is_described(objects) else None


@oracle.rule(
    "decree",
    "you may have <described> assign (its | their) combat damage [<duration>] as though (it | they) weren't blocked",
)
def _as_though_unblocked(described: Filter, duration: Duration | None = None) -> Quality:
    return Quality((AsThoughUnblocked(described),), duration)


@oracle.rule("decree", "you may choose not to untap <described> during your untap step")
def _may_stay_tapped(described: Filter) -> Quality:
    return Quality((MayStayTapped(described),))


@oracle.rule("decree", "untap <described> during each other player 's untap step")
def _untaps_with_others(described: Filter) -> Quality:
    return Quality((UntapsWithOthers(described),))


@oracle.rule("quality", "can't untap more than <fixed_number> <noun> during (their | your) untap step+s")
def _untap_limit(fixed_number: int, noun: Filter) -> Quality:
    return Quality((UntapLimit(IT, noun, fixed_number),))


@oracle.rule("decree", 'the " legend rule " doesn\'t apply [to <described>]')
def _no_legend_rule(described: Filter = ANYTHING) -> Quality:
    return Quality((NoLegendRule(described),))


@oracle.rule(
    "line", "if ~ is in your opening hand , you may begin the game with (it | ~ | him | her) on the battlefield ."
)
def _begins_on_battlefield() -> tuple[Static]:
    return (Static(BeginsOnBattlefield(), zones=()),)


@oracle.rule("decree", "lethal damage dealt to <described> is determined by their power rather than their toughness")
def _lethal_by_power(described: Filter) -> Quality:
    return Quality((LethalByPower(described),))


@oracle.rule("decree", "damage isn't removed from <described> during cleanup steps")
def _keeps_damage(described: Filter) -> Quality:
    return Quality((KeepsDamage(described),))


@oracle.rule(
    "decree",
    "for each <noun> , you may have that creature assign its combat damage as though it weren't blocked",
    penalty=-8,
)
def _each_as_though_unblocked(noun: Filter) -> Quality:
    return _as_though_unblocked(noun)


@oracle.rule(
    "decree", "enchanted creature 's controller may have it assign its combat damage as though it weren't blocked"
)
def _host_as_though_unblocked() -> Quality:
    return _as_though_unblocked(Among(HostOf(THIS)))
