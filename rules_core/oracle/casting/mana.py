"""Adding mana, restrictions on spending it, and abilities about tapping for mana (106)."""

from dataclasses import replace

from rules_core.model.abilities import Static
from rules_core.model.amounts import Arithmetic, EventAmount, ThisTurn
from rules_core.model.changes import GrantActivatedOf
from rules_core.model.conditions import Compare
from rules_core.model.continuous import Replace
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import Among, HasType, IsPlayer
from rules_core.model.flow import Depending
from rules_core.model.mana import ManaCost
from rules_core.model.node import Condition, Continuous, Count, Effect, Filter, Modification, Selector
from rules_core.model.producing import (
    ANY_COLOR,
    MANA_TYPES,
    TAPPED_FOR_MANA,
    AddMana,
    ChosenColor,
    ColorsAmong,
    CommanderColors,
    ConvertMana,
    CouldProduce,
    Devoted,
    JustProduced,
    KeepMana,
    Listed,
    LoseMana,
    MultiplyMana,
    Palette,
    ProducesChosenColor,
    SpendAsAny,
    Unspent,
    UnspentMana,
)
from rules_core.model.selectors import THIS, YOU, Each
from rules_core.model.terms import COLORS
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.effects.sentences import amended
from rules_core.oracle.pronouns import ThatMuch
from rules_core.oracle.statics.qualities import Quality
from rules_core.oracle.syntax import oracle

_PAIRS = tuple(first + second for at, first in enumerate(COLORS) for second in COLORS[at + 1 :])


@oracle.rule("mana_run", "<mana>")
def _run(mana: ManaCost) -> str | None:
    return "C" * mana.generic + "".join(mana.symbols) if set(mana.symbols) <= set(MANA_TYPES) else None


@oracle.rule(
    "mana_runs",
    "<first:mana_run>",
    "<first:mana_run> (or | and/or) <last:mana_run>",
    "<first:mana_run> , <middle:mana_run> , (or | and/or) <last:mana_run>",
)
def _runs(first: str, middle: str = "", last: str = "") -> Listed:
    return Listed(tuple(run for run in (first, middle, last) if run))


oracle.phrases(
    "palette",
    {
        "any [one] color": ANY_COLOR,
        "a color of your choice": ANY_COLOR,
        "(the chosen | that) color": ChosenColor(),
        "any color in your commander 's color identity": CommanderColors(),
        "any type that (land | permanent) produced": JustProduced(),
    },
)


@oracle.rule("palette", "any what=(type | color) that <some> could produce")
def _could_produce(what: str, some: Filter) -> Palette:
    return CouldProduce(Each(some), colors_only=what == "color")


@oracle.rule("palette", "any what=(type | color) <objects> could produce")
def _that_could_produce(what: str, objects: Selector) -> Palette:
    return CouldProduce(objects, colors_only=what == "color")


@oracle.rule("palette", "any color among <objects>", "any of <objects> 's colors")
def _color_among(objects: Selector) -> Palette:
    return ColorsAmong(objects)


@oracle.rule("mana_added", "<mana_runs>", "<amount:number> <mana_runs>", "an amount of <mana_runs> equal to <amount>")
def _listed(mana_runs: Listed, amount: Count = 1) -> AddMana:
    return AddMana(mana_runs, amount)


@oracle.rule("mana_added", "<amount:number> <first:mana_run> or <same:number> <second:mana_run>")
def _so_much_of_either(amount: Count, first: str, same: Count, second: str) -> AddMana | None:
    return AddMana(Listed((first, second)), amount) if amount == same else None


@oracle.rule("sentences", "<earlier:sentences> if <condition> , add <count:number> mana of that type instead .")
def _more_of_that_type(earlier: tuple[Effect, ...], condition: Condition, count: Count) -> tuple[Effect, ...] | None:
    return amended(earlier, AddMana, count=Depending(condition, count, 1))


@oracle.rule("fact", "you haven't added mana with this ability this turn")
def _has_not_added() -> Condition:
    return Compare(ThisTurn(EventPattern(Kind.ADD_MANA, source=Among(THIS))), "==", 0)


@oracle.rule("mana_added", "that (much | many) <mana_runs>")
def _that_much(mana_runs: Listed) -> AddMana:
    return AddMana(mana_runs, ThatMuch())


@oracle.rule("mana_added", "<amount> mana of <palette>", "an amount of mana of <palette> equal to <amount>")
def _of_palette(amount: Count, palette: Palette) -> AddMana:
    return AddMana(palette, amount, mixed=isinstance(palette, JustProduced))


@oracle.rule("mana_added", "<amount> mana in any combination of (colors | <mana_runs>)")
def _combination(amount: Count, mana_runs: Listed = ANY_COLOR) -> AddMana:
    return AddMana(mana_runs, amount, mixed=True)


oracle.phrases("mana_added", {"two mana of different colors": AddMana(Listed(_PAIRS))})


@oracle.rule("mana_added", "<mana_run> or one mana of the chosen color")
def _or_chosen(mana_run: str) -> AddMana:
    return AddMana(ChosenColor((mana_run,)))


@oracle.rule("action", "add+s [an additional] <added:mana_added> [for each <per>]")
def _add(added: AddMana, per: Count | None = None) -> Effect | None:
    if per is None:
        return added
    if added.count != 1:
        return replace(added, count=Arithmetic("*", added.count, per))
    return replace(added, count=per, mixed=not isinstance(added.palette, ChosenColor) and not _is_fixed(added.palette))


def _is_fixed(palette: Palette) -> bool:
    return isinstance(palette, Listed) and len(palette.options) == 1


@oracle.rule("action", "add+s an additional mana of <palette>")
def _add_one_more(palette: Palette) -> Effect:
    return AddMana(palette)


oracle.phrases("action", {"double the amount of each type of unspent mana you have": AddMana(Unspent())})


@oracle.rule("core", "choose a color of <some> . add one mana of that color", penalty=-2)
def _color_of_one(some: Filter) -> Effect:
    return AddMana(ColorsAmong(Each(some)))


@oracle.rule("core", "for each color among <objects> , add one mana of that color", penalty=-2)
def _each_color(objects: Selector) -> Effect:
    return AddMana(ColorsAmong(objects, each=True))


@oracle.rule("core", "for each <per> , add one mana of any type that (land | permanent) produced", penalty=-2)
def _each_of_the_same(per: Count) -> Effect:
    return AddMana(JustProduced(), per, mixed=True)


@oracle.rule(
    "tapping_for_mana",
    "<player:some> tap+s <some> for (mana | <mana_run>)",
    "<some> is tapped for (mana | <mana_run> | <least:number> or more mana)",
)
def _tapped(some: Filter, player: Filter | None = None, mana_run: str = "", least: Count = 0) -> EventPattern:
    condition = Compare(EventAmount(), ">=", least) if least else None
    return EventPattern(Kind.ADD_MANA, some, player, tags=frozenset({TAPPED_FOR_MANA, *mana_run}), condition=condition)


@oracle.rule("new_mana", "(twice | <factor:number> times) as much of that mana instead")
def _multiplied(factor: Count = 2) -> Modification | None:
    return MultiplyMana(factor) if isinstance(factor, int) else None


@oracle.rule(
    "new_mana",
    "(<palette:mana_runs> | [one] mana of <palette> | colorless mana) instead of any other "
    "what=(type | type and amount)",
)
def _converted(what: str, palette: Palette | None = None) -> Modification:
    return ConvertMana(palette or Listed(("C",)), keeps_amount=what == "type")


@oracle.rule("mana_rule", "if <pattern:tapping_for_mana> , it produces <new_mana>")
def _replacement(pattern: EventPattern, new_mana: Modification) -> Continuous:
    return Replace(pattern, new_mana)


@oracle.rule("mana_rule", "who=(you | players) don't lose unspent [<color>] mana as steps and phases end")
def _kept(who: str, color: str = "") -> Continuous:
    return KeepMana(Among(YOU) if who == "you" else IsPlayer(), (color,) if color else MANA_TYPES)


@oracle.rule("mana_rule", "if you would lose unspent mana , that mana becomes (colorless | <color>) instead")
def _kept_as(color: str = "C") -> Continuous:
    return KeepMana(Among(YOU), becomes=color)


@oracle.rule("mana_rule", "who=(you | players) may spend mana as though it were mana of any color")
def _any_color(who: str) -> Continuous:
    return SpendAsAny(Among(YOU) if who == "you" else IsPlayer())


@oracle.rule(
    "mana_rule",
    "you (may | can) spend mana (of any type | as though it were mana of any color) to (cast | activate abilities"
    " of) <noun>",
)
def _any_color_for(noun: Filter) -> Continuous:
    return SpendAsAny(Among(YOU), noun)


@oracle.rule("decree", "<mana_rule>")
def _mana_decree(mana_rule: Continuous) -> Quality:
    return Quality((mana_rule,))


@oracle.rule(
    "core", "choose a color . add an amount of mana of that color equal to your devotion to that color", penalty=-2
)
def _devoted() -> Effect:
    return AddMana(Devoted())


@oracle.rule("events", "<some> is tapped for mana of the chosen color")
def _tapped_for_chosen(some: Filter) -> tuple[EventPattern, ...]:
    return (replace(_tapped(some), condition=ProducesChosenColor()),)


@oracle.rule("events", "a land 's ability causes you to add one or more mana of the chosen color")
def _land_adds_chosen() -> tuple[EventPattern, ...]:
    return (EventPattern(Kind.ADD_MANA, HasType("Land"), Among(YOU), condition=ProducesChosenColor()),)


@oracle.rule("per", "unspent [<color>] mana you have")
@oracle.rule("quantity", "the amount of unspent [<color>] mana you have")
def _unspent(color: str = "") -> Count:
    return UnspentMana((color,)) if color else UnspentMana()


oracle.phrases("action", {"lose+s all unspent mana": LoseMana()})


@oracle.rule(
    "static", "<standing> . you may spend mana as though it were mana of any color to activate those abilities ."
)
def _any_color_for_those(standing: tuple[Static, ...]) -> tuple[Static, ...] | None:
    freed = Static(SpendAsAny(Among(YOU), Among(THIS), borrowed=True))
    return (*standing, freed) if mentions(standing[-1], GrantActivatedOf) else None


@oracle.rule(
    "mana_rule", "you may spend mana as though it were mana of any color to pay the activation costs of ~ 's abilities"
)
def _any_color_for_its_abilities() -> Continuous:
    return _any_color_for(Among(THIS))
