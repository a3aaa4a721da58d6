"""Text boxes with parts: Sagas (714), levelers (711), Classes (716), Cases (719), station cards (721) and backup."""

from collections.abc import Collection
from dataclasses import replace

from rules_core.model.abilities import Ability, Activated, Keyword, Static, Triggered
from rules_core.model.amounts import Tally
from rules_core.model.casting import MayPlay, PlayNow
from rules_core.model.changes import AddTypes, Grant, SetStats
from rules_core.model.conditions import And, Compare, Did, Is, Negated
from rules_core.model.continuous import END_OF_TURN, Establish, Modify
from rules_core.model.costs import Either, Times
from rules_core.model.effects import Counters, Move
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import HasStatus
from rules_core.model.flow import NOTHING, If, May, Noting, in_order
from rules_core.model.keywords import Chapter, ChooseProtector, ClassLevel, GainClassLevel, ReadAhead, Speed
from rules_core.model.modifications import AsItEnters, EntersWith, as_this_enters
from rules_core.model.node import Change, Condition, Count, node
from rules_core.model.selectors import THIS, Target, Targeted
from rules_core.model.terms import Step, Zone
from rules_core.oracle.keywords.building import (
    ANOTHER,
    CREATURE,
    ENTERS,
    SELF,
    YOUR_UPKEEP,
    Costs,
    Parts,
    as_sorcery,
    becomes,
    counters_here,
    defines,
    enters_with,
    plain,
    put_counters,
    when,
)
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, deed, verb, with_condition
from rules_core.oracle.triggers.states import last_counter_removed


@node
class Heading(Ability):
    """The permanent has the abilities printed between this and the next heading while `condition` holds."""

    condition: Condition


@node
class SizeBox(Ability):
    size: SetStats


_DEFEATED = in_order(
    Noting(Move(THIS, Zone.EXILE), "defeated"),
    If(Did("defeated"), May(PlayNow(MayPlay(THIS, instead=(), transformed=True)))),
)
_SIEGE = (
    replace(as_this_enters(AsItEnters(ChooseProtector())), rule="310.12a"),
    Triggered(last_counter_removed("defense", SELF), None, _DEFEATED, rule="310.12b"),
)


def fold(abilities: Parts, size: SetStats | None = None, subtypes: Collection[str] = ()) -> Parts:
    """A face's abilities, given in printed order, with those that belong to a heading or to backup put inside it.

    The intrinsic abilities of a Saga or a Siege are added. `size` is the box beside a station card's last symbol.
    """
    if "Siege" in subtypes:
        abilities = (*_SIEGE, *abilities)
    if any(isinstance(each, Triggered) and each.keyword == "chapter ability" for each in abilities):
        abilities = (replace(enters_with(1, "lore"), rule="714.3a"), *abilities)
    if other_ways := [each for each in abilities if isinstance(each, Activated) and each.keyword == "crew"]:
        abilities = tuple(_crewed_either_way(each, other_ways[0]) for each in abilities if each is not other_ways[0])
    folded: list[Ability] = []
    section: list[Ability] = []
    for ability in reversed(abilities):
        if isinstance(ability, Heading):
            animation = (AddTypes(("Creature",)), size) if size and not folded else ()  # 721.2b
            folded.insert(0, _section(ability, section, animation))
            section = []
        elif isinstance(ability, Activated) and isinstance(ability.effect, GainClassLevel):
            folded.insert(0, ability)
        elif isinstance(ability, Keyword) and ability.name == "backup":
            section.insert(0, _backing_up(ability, section))
        else:
            section.insert(0, ability)
    return (*section, *folded)


def _crewed_either_way(ability: Ability, other: Activated) -> Ability:
    """Another way to pay for crew is an option of that one ability (118.9)."""
    if not (
        isinstance(ability, Keyword) and ability.name == "crew" and isinstance(crew := ability.parts[0], Activated)
    ):
        return ability
    return replace(ability, parts=(replace(crew, costs=(Either((*crew.costs, Times(other.costs, 1))),)),))


def _section(heading: Heading, abilities: list[Ability], changes: tuple[Change, ...]) -> Ability:
    sizes = [each.size for each in abilities if isinstance(each, SizeBox)]
    granted = Grant(tuple(each for each in abilities if not isinstance(each, SizeBox)))
    return Static(Modify(THIS, (*changes, granted, *sizes)), heading.condition, text=heading.text, rule=heading.rule)


def _backing_up(backup: Keyword, below: list[Ability]) -> Keyword:
    (trigger,) = backup.parts
    assert isinstance(trigger, Triggered)
    lent = Grant(tuple(each for each in below if not (isinstance(each, Keyword) and each.name == "backup")))
    lends = If(Is(Targeted(0), ANOTHER), Establish(Modify(Targeted(0), (lent,)), END_OF_TURN))
    return replace(backup, parts=(replace(trigger, effect=in_order(trigger.effect, lends)),))


@defines("backup", "702.165a", "<number>")
def _backup(number: Count) -> Parts:
    return (when(ENTERS, put_counters(number, Target(CREATURE, slot=0))),)


oracle.phrases("chapters", {numeral: (at,) for at, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi"), 1)})


@oracle.rule("chapters", "<chapters> , <more:chapters>")
def _more_chapters(chapters: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    return chapters + more


@oracle.rule("trigger_head", "<chapters> —")
def _chapter_head(chapters: tuple[int, ...]) -> Triggered:
    events = (EventPattern(Kind.ADD_COUNTERS, subject=SELF, label="lore", condition=Chapter(n)) for n in chapters)
    return Triggered(tuple(events), None, NOTHING, keyword="chapter ability", rule="714.2b")


_SKIPPED = EntersWith((Counters("lore", Tally("skipped")),))
plain("read ahead", "702.155b", as_this_enters(AsItEnters(Noting(ReadAhead(), "skipped"), _SKIPPED)))


def _two_numbers(token: str, separator: str) -> tuple[int, int] | None:
    first, _, second = token.partition(separator)
    return (int(first), int(second)) if first.isdecimal() and second.isdecimal() else None


oracle.token("level_range", lambda token: _two_numbers(token, "-"))
oracle.token("level_size", lambda token: _two_numbers(token, "/"))


@oracle.rule("line", "level <level_range>")
def _levels(level_range: tuple[int, int]) -> Parts:
    least, most = level_range
    return (Heading(And((counters_here("level", ">=", least), counters_here("level", "<=", most))), rule="711.2a"),)


@oracle.rule("line", "level <numeral> +")
def _top_levels(numeral: str) -> Parts:
    return (Heading(counters_here("level", ">=", int(numeral)), rule="711.2b"),)


@oracle.rule("line", "<level_size>")
def _size_box(level_size: tuple[int, int]) -> Parts:
    return (SizeBox(SetStats(*level_size)),)


@oracle.rule("line", "<costs> : level <numeral>")
def _class_level(costs: Costs, numeral: str) -> Parts:
    level = int(numeral)
    gain = replace(as_sorcery(costs, GainClassLevel(level)), only_if=Compare(ClassLevel(), "==", level - 1))
    return replace(gain, rule="716.2a"), Heading(Compare(ClassLevel(), ">=", level), rule="716.2a")


@verb("{become} level <numeral>")
def _becomes_level(numeral: str) -> Deed:
    return deed("subject", Kind.ACTION, label=f"level {numeral}")


oracle.token("bar", lambda token: token if token == "|" else None)


@oracle.rule("line", "<numeral> + <bar> <line>")
def _station_symbol(numeral: str, bar: str, line: Parts) -> Parts:
    return (Heading(counters_here("charge", ">=", int(numeral)), rule="721.2a"), *line)


_SOLVED = Is(THIS, HasStatus("solved"))


@oracle.rule("line", "to solve — <condition> .")
def _to_solve(condition: Condition) -> Parts:
    solve = becomes("solved")
    return (
        replace(when(replace(YOUR_UPKEEP, label=Step.END), solve, And((condition, Negated(_SOLVED)))), rule="719.3a"),
    )


oracle.phrases(
    "gate",
    {"solved": _SOLVED, "max speed": Compare(Speed(), "==", 4), "∞": Is(THIS, HasStatus("harnessed"))},
)


@oracle.rule("line", "<gate> — <line>")
def _gated(gate: Condition, line: Parts) -> Parts:
    return tuple(_only_while(gate, ability) for ability in line)


def _only_while(gate: Condition, ability: Ability) -> Ability:
    if isinstance(ability, Static):
        return replace(ability, condition=And((gate, ability.condition)) if ability.condition else gate)
    if isinstance(ability, Activated):
        return replace(ability, only_if=And((gate, ability.only_if)) if ability.only_if else gate)
    if isinstance(ability, Triggered) and ability.events:
        return replace(ability, events=tuple(with_condition(each, gate) for each in ability.events))
    return Static(Modify(THIS, (Grant((ability,)),)), gate)
