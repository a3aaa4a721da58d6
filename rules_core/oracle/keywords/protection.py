"""Keywords that shield a permanent or player: hexproof, shroud, protection, ward and indestructible."""

from rules_core.model.abilities import Ability, Keyword, Static
from rules_core.model.amounts import Stat, Variety
from rules_core.model.continuous import Establish, Forbid, Replace
from rules_core.model.effects import CounterSpell, Destroy
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ArrivedThisTurn,
    HasColor,
    HasType,
    InCommandersIdentity,
    InZone,
    IsA,
    Measures,
    Not,
    WasCast,
    all_of,
    any_of,
)
from rules_core.model.flow import in_order
from rules_core.model.keywords import HealDamage
from rules_core.model.modifications import Instead, Prevent
from rules_core.model.node import Cost, Count, Duration, Effect, Filter, walk
from rules_core.model.selectors import CANDIDATE, THIS, ControllerOf, HostOf
from rules_core.model.terms import COLORS, Zone
from rules_core.model.triggers import FromSource
from rules_core.oracle.keywords.building import (
    IS_YOU,
    OPPONENTS,
    SELF,
    THE_SOURCE,
    defines,
    is_bound,
    keyword,
    plain,
    unless_paid,
    when,
)
from rules_core.oracle.nouns.heads import Noun, anywhere
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import zones_named


def hexproof(holder: Filter, quality: Filter | None = None) -> tuple[Ability, ...]:
    by = OPPONENTS if quality is None else all_of(OPPONENTS, FromSource(quality))
    rule = "702.11d" if quality is not None else "702.11b" if holder == SELF else "702.11c"
    return (Static(Forbid(EventPattern(Kind.TARGET, subject=holder, source=by)), keyword="hexproof", rule=rule),)


def shroud(holder: Filter) -> tuple[Ability, ...]:
    return (Static(Forbid(EventPattern(Kind.TARGET, subject=holder)), keyword="shroud", rule="702.18a"),)


def protection(holder: Filter, quality: Filter) -> tuple[Ability, ...]:
    aura = HasType("Aura")
    effects = {
        "702.16b": Forbid(EventPattern(Kind.TARGET, subject=holder, source=FromSource(quality))),
        "702.16c": Forbid(EventPattern(Kind.ATTACH, subject=holder, source=all_of(aura, quality))),
        "702.16d": Forbid(EventPattern(Kind.ATTACH, subject=holder, source=all_of(Not(aura), quality))),
        "702.16e": Replace(EventPattern(Kind.DAMAGE, subject=holder, source=quality), Prevent()),
        "702.16f": Forbid(EventPattern(Kind.BLOCK, subject=quality, source=holder)),
    }
    return tuple(Static(effect, keyword="protection", rule=rule) for rule, effect in effects.items())


plain("hexproof", "702.11b", *hexproof(SELF))
plain("shroud", "702.18a", *shroud(SELF))
plain("indestructible", "702.12b", Static(Forbid(EventPattern(Kind.DESTROY, subject=SELF))))

_COLORED = any_of(*(HasColor(color) for color in COLORS))
oracle.phrases(
    "shield_quality",
    {
        "everything": ANYTHING,
        "(all colors | each color)": _COLORED,
        "colorless": Not(_COLORED),
        "each color that 's not in your commander 's color identity": InCommandersIdentity(outside=True),
        "(each of your opponents | your opponents)": OPPONENTS,
        "spells": IsA("spell"),
        "permanents that were cast this turn": all_of(InZone(Zone.BATTLEFIELD), WasCast(), ArrivedThisTurn()),
    },
)


@oracle.rule("shield_quality", "<color>")
def _a_color(color: str) -> Filter:
    return HasColor(color)


@oracle.rule("shield_quality", "<type_word>")
def _a_type(type_word: str) -> Filter:
    return HasType(type_word)


@oracle.rule("shield_quality", "<noun:plural_nominal>", penalty=1)
def _things(noun: Noun) -> Filter | None:
    """A quality is had in any zone: protection from creatures is also from creature cards and spells (702.16a)."""
    quality = anywhere(noun.filter)
    of_abilities = any(isinstance(part, IsA) and "ability" in part.kind for part in walk(quality))
    return quality if is_bound(quality) and not zones_named(quality) and not of_abilities else None


@oracle.rule("shield_quality", "word=(multicolored | monocolored)")
def _by_number_of_colors(word: str) -> Filter:
    return Measures(Variety("color", CANDIDATE), *((">=", 2) if word == "multicolored" else ("==", 1)))


@oracle.rule("shield_quality", "mana value <numeral> or end=(greater | less)")
def _by_mana_value(numeral: str, end: str) -> Filter:
    return Measures(Stat("mana value", CANDIDATE), ">=" if end == "greater" else "<=", int(numeral))


@oracle.rule("shield_qualities", "from <shield_quality>", "<shield_qualities> (, | , and | and) from <shield_quality>")
def _qualities(shield_quality: Filter, shield_qualities: Filter | None = None) -> Filter:
    return shield_quality if shield_qualities is None else any_of(shield_qualities, shield_quality)


@oracle.rule("keyword", "protection <shield_qualities>")
def _protection(shield_qualities: Filter) -> Keyword:
    return keyword("protection", "702.16", *protection(SELF, shield_qualities))


@defines("hexproof", "702.11d", "<shield_qualities>")
def _hexproof_from(shield_qualities: Filter) -> tuple[Ability, ...]:
    return hexproof(SELF, shield_qualities)


@defines("hexproof", "702.11d", "from activated and triggered abilities")
def _hexproof_from_abilities() -> tuple[Ability, ...]:
    return (Static(Forbid(EventPattern(Kind.TARGET, subject=SELF, source=all_of(OPPONENTS, Not(IsA("spell")))))),)


@defines("ward", "702.21a", "<price>")
def _ward(price: tuple[Cost, ...]) -> tuple[Ability, ...]:
    targeted = EventPattern(Kind.TARGET, subject=SELF, source=OPPONENTS, once_per=("source",))
    return (when(targeted, unless_paid(price, CounterSpell(THE_SOURCE), ControllerOf(THE_SOURCE))),)


@defines("absorb", "702.64a", "<number>")
def _absorb(number: Count) -> tuple[Ability, ...]:
    return (Static(Replace(EventPattern(Kind.DAMAGE, subject=SELF), Prevent(number))),)


@oracle.rule("player_shields", "hexproof [<shield_qualities>]")
def _your_hexproof(shield_qualities: Filter | None = None) -> tuple[Ability, ...]:
    return hexproof(IS_YOU, shield_qualities)


@oracle.rule("player_shields", "protection <shield_qualities>")
def _your_protection(shield_qualities: Filter) -> tuple[Ability, ...]:
    return protection(IS_YOU, shield_qualities)


oracle.phrases("player_shields", {"shroud": shroud(IS_YOU)})


@oracle.rule("static", "you have <player_shields> .")
def _you_have(player_shields: tuple[Ability, ...]) -> tuple[Ability, ...]:
    return player_shields


@oracle.rule("clause", "you gain <player_shields> <duration>", "<duration> , you gain <player_shields>")
def _you_gain(player_shields: tuple[Static, ...], duration: Duration) -> Effect:
    return in_order(*(Establish(shield.effect, duration) for shield in player_shields))


_ARMOR = Instead(in_order(HealDamage(HostOf(THIS)), Destroy(THIS)))
plain("umbra armor", "702.89a", Static(Replace(EventPattern(Kind.DESTROY, subject=Among(HostOf(THIS))), _ARMOR)))
