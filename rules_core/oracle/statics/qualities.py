"""How continuous effects are put into sentences.

A `quality` is a verb phrase about SUBJECT: "gets +1/+1", "can't block". A `decree` is a whole sentence: "damage can't
be prevented". Either one is a static ability as it stands, and an instruction when it has a duration.
"""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rules_core.model.abilities import Ability, Keyword, Static
from rules_core.model.amounts import X
from rules_core.model.changes import AddTypes, EverySubtype, Grant, SetColors, SetStats
from rules_core.model.conditions import And, Is, Negated
from rules_core.model.continuous import (
    INDEFINITELY,
    AboutEvents,
    Establish,
    Forbid,
    Modify,
)
from rules_core.model.events import Kind
from rules_core.model.filters import ANYTHING, Among, InZone, any_of, conjuncts
from rules_core.model.flow import Let, in_order
from rules_core.model.modifications import EntersAsCopy
from rules_core.model.node import (
    Change,
    Condition,
    Continuous,
    Count,
    Duration,
    Effect,
    Filter,
    Node,
    Selector,
    map_children,
    walk,
)
from rules_core.model.selectors import SUBJECT, THIS, Both, Chosen, ControllerOf, Each, Now, Target, This
from rules_core.model.terms import EVERYWHERE, ON_BATTLEFIELD, ON_STACK, Zone
from rules_core.model.type_words import CARD_TYPES, SUPERTYPES
from rules_core.oracle.effects.rewriting import mentions, not_negative, replacing
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import is_player, with_condition

NodeType = TypeVar("NodeType", bound=Node)
Statics = tuple[Static, ...]

IT = Among(SUBJECT)


class Quality(NamedTuple):
    effects: tuple[Continuous, ...]
    duration: Duration | None = None
    uses: int | None = None
    condition: Condition | None = None


Qualities = tuple[Quality, ...]


def changing(*changes: Change, duration: Duration | None = None) -> Quality:
    return Quality((Modify(SUBJECT, changes),), duration)


def as_filter(selector: Selector) -> Filter:
    """A test for being one of the things. A description stays a description, so it covers what fits it later."""
    if isinstance(selector, Both):
        return any_of(*(as_filter(part) for part in selector.parts))
    return selector.filter if isinstance(selector, Each) else Among(selector)


def about(subject: Selector, tree: NodeType) -> NodeType:
    """The tree with `subject` in place of SUBJECT."""

    def substitute(part: Node) -> Node:
        if part == IT:
            return as_filter(subject)
        return subject if part == SUBJECT else part if isinstance(part, Ability) else map_children(part, substitute)

    return map_children(tree, substitute)


def is_described(selector: Selector) -> bool:
    """Whether it picks things out with no choice, as a static ability must."""
    return not any(isinstance(part, Target | Chosen) for part in walk(selector))


def both(first: Condition | None, second: Condition | None) -> Condition | None:
    return And((first, second)) if first and second else first or second


@oracle.rule("quality_series", "<quality>")
def _one_quality(quality: Quality) -> Qualities:
    return (quality,)


@oracle.rule("quality_series", "<quality_series> (, | and | , and) <quality>")
@oracle.rule("quality_series", "<quality_series> (and | , and | ,) (it | they | he | she) <quality>", penalty=1)
def _another_quality(quality_series: Qualities, quality: Quality) -> Qualities:
    return _lasting((*quality_series, quality), quality.duration)


@oracle.rule("quality_series", "<quality_series> <duration>")
def _for_a_duration(quality_series: Qualities, duration: Duration) -> Qualities | None:
    return None if quality_series[-1].duration else _lasting(quality_series, duration)


def _lasting(qualities: Qualities, duration: Duration | None) -> Qualities:
    """A duration covers the qualities before it that have none."""
    return tuple(each if each.duration else each._replace(duration=duration) for each in qualities)


@oracle.rule("quality_series", "<quality_series> <proviso>", penalty=1)
def _provided(quality_series: Qualities, proviso: Condition) -> Qualities | None:
    """It covers the qualities since the last proviso: "gets +1/+1 as long as…, and has flying as long as…"."""
    if quality_series[-1].condition or quality_series[-1].duration:
        return None
    return tuple(each if each.condition else each._replace(condition=proviso) for each in quality_series)


def _merged(qualities: Qualities) -> Qualities:
    """The changes of one sentence are one effect, which applies to the same objects in every layer (613.6)."""
    groups: dict[tuple[Any, ...], list[Continuous]] = {}
    for quality in qualities:
        group = groups.setdefault(quality[1:], [])
        for effect in quality.effects:
            earlier = next((each for each in group if isinstance(each, Modify)), None)
            if isinstance(effect, Modify) and earlier is not None and earlier.affected == effect.affected:
                group[group.index(earlier)] = Modify(effect.affected, earlier.changes + effect.changes)
            else:
                group.append(effect)
    return tuple(Quality(tuple(effects), *rest) for rest, effects in groups.items())


def _of(subject: Selector, qualities: Qualities) -> Qualities:
    return tuple(each._replace(effects=tuple(about(subject, e) for e in each.effects)) for each in qualities)


def _is_about_own_spell(effect: Node) -> bool:
    """ "This spell can't be countered" works on the stack (113.6g), and is never an instruction."""
    return (
        isinstance(effect, Forbid)
        and effect.pattern.kind in (Kind.COUNTER_SPELL, Kind.COPY_SPELL)
        and effect.pattern.subject in (IT, Among(THIS))
    )


def established(qualities: Qualities) -> Effect | None:
    effects = [
        Establish(effect, each.duration or INDEFINITELY, each.uses)
        for each in _merged(qualities)
        for effect in each.effects
    ]
    if any(each.condition for each in qualities):
        return None
    return None if any(_is_about_own_spell(each.effect) for each in effects) else in_order(*effects)


def _has_duration(qualities: Qualities) -> bool:
    return all(each.duration for each in qualities)


@oracle.rule("predicate", "<quality_series>", penalty=1)
def _for_a_while(quality_series: Qualities) -> Effect | None:
    return established(quality_series) if _has_duration(quality_series) else None


@oracle.rule("predicate", "<quality_series>", penalty=3)
def _from_now_on(quality_series: Qualities) -> Effect | None:
    return None if _has_duration(quality_series) else established(quality_series)


@oracle.rule("core", "<entities:objects> <quality_series>")
def _rule_for_a_group(entities: Selector, quality_series: Qualities) -> Effect | None:
    """An effect that changes the rules also covers what joins the group later (611.2c)."""
    rules = [effect for each in quality_series for effect in each.effects if not isinstance(effect, Modify)]
    on_a_spell = entities != THIS and any(map(_is_about_own_spell, rules))
    said_once = len(rules) == 1 == len(quality_series) and isinstance(entities, Each)  # It may then hold a target.
    group = isinstance(entities, Each | Both) and (is_described(entities) or said_once)
    if any(SUBJECT in walk(each.duration) for each in quality_series if each.duration):
        return None
    return established(_of(entities, quality_series)) if on_a_spell or (rules and group) else None


@oracle.rule("core", "<players> [and <objects>] <quality_series>")
def _rule_for_players(players: Selector, quality_series: Qualities, objects: Selector | None = None) -> Effect | None:
    players = players if objects is None else Both((players, objects))
    if any(isinstance(effect, Modify) for each in quality_series for effect in each.effects):
        return None
    if any(
        part == Among(ControllerOf(SUBJECT)) for each in quality_series if each.duration for part in walk(each.duration)
    ):
        return None  # A player has no controller.
    if any(
        isinstance(e, Forbid) and e.pattern.kind is Kind.UNTAP and e.pattern.subject == IT
        for q in quality_series
        for e in q.effects
    ):
        return None
    if is_described(players):
        return established(_of(players, quality_series))
    effect = established(quality_series)
    return effect and Let(SUBJECT.name, players, effect)


@oracle.rule("core", "<decree>")
def _decreed(decree: Quality) -> Effect | None:
    return established((decree,)) if decree.duration else None


@oracle.rule("core", "<decree>", penalty=3)
def _decreed_from_now_on(decree: Quality) -> Effect | None:
    return None if decree.duration else established((decree,))


def standing(qualities: Qualities) -> Statics | None:
    if any(each.duration or each.uses for each in qualities):
        return None
    statics = [_static(effect, each.condition) for each in _merged(qualities) for effect in each.effects]
    return None if any(isinstance(part, Target) for s in statics for part in walk(s, Ability)) else tuple(statics)


def _static(effect: Continuous, condition: Condition | None) -> Static:
    static = Static(effect, zones=_zones_of(effect), defines=condition is None and _defines(effect))
    static = replace(static, zones=EVERYWHERE) if static.defines else static
    return static if condition is None else _conditional(static, condition)


def _zones_of(effect: Continuous) -> tuple[Zone, ...]:
    """An ability about its own object's countering, casting or moving works where that can happen (113.6)."""
    if _is_about_own_spell(effect):
        return ON_STACK
    if isinstance(effect, AboutEvents) and Among(THIS) in conjuncts(effect.pattern.subject or ANYTHING):
        pattern = effect.pattern
        if pattern.kind is Kind.CAST or (pattern.kind is Kind.MOVE and pattern.destination != ON_BATTLEFIELD):
            return pattern.origin or EVERYWHERE
    if isinstance(effect, Modify) and effect.affected == THIS and all(map(_helps_to_cast, effect.changes)):
        return EVERYWHERE  # 113.6e
    return ON_BATTLEFIELD


def _helps_to_cast(change: Change) -> bool:
    return isinstance(change, Grant) and all(
        isinstance(each, Keyword) and (each.name == "flash" or any(Zone.BATTLEFIELD not in p.zones for p in each.parts))
        for each in change.abilities
    )


def _defines(effect: Continuous) -> bool:
    """ "This creature is all colors" is a characteristic-defining ability (604.3a)."""
    if not isinstance(effect, Modify) or effect.affected != THIS:
        return False
    return all(
        isinstance(change, SetColors) or change == EverySubtype() or _adds_subtypes(change) for change in effect.changes
    )


def _adds_subtypes(change: Change) -> bool:
    return isinstance(change, AddTypes) and (CARD_TYPES | SUPERTYPES).isdisjoint(change.names)


def _zones_required(condition: Condition) -> tuple[Zone, ...]:
    """An ability that says where its object isn't works everywhere else (113.6c)."""
    match condition:
        case Negated(Is(Now(This(), InZone(excluded)))):
            return tuple(zone for zone in Zone if zone is not excluded)
    return ()


def _conditional(static: Static, condition: Condition) -> Static:
    """A condition on a rule about events is tested with the event at hand, as it may speak of "defending player"."""
    static = replace(static, zones=_zones_required(condition) or (ON_BATTLEFIELD if static.defines else static.zones))
    if isinstance(effect := static.effect, AboutEvents):
        return replace(static, effect=replace(effect, pattern=with_condition(effect.pattern, condition)))
    return replace(static, condition=both(condition, static.condition), defines=False)


@oracle.rule("standing", "<entities> [each | also] <quality_series>")
def _standing_qualities(entities: Selector, quality_series: Qualities) -> Statics | None:
    changes_them = any(isinstance(effect, Modify) for each in quality_series for effect in each.effects)
    if not is_described(entities) or (changes_them and _includes_players(entities)):
        return None
    return standing(_of(entities, quality_series))


def _includes_players(things: Selector) -> bool:
    return any(map(_includes_players, things.parts)) if isinstance(things, Both) else is_player(as_filter(things))


@oracle.rule("standing", "<decree> [<proviso>]")
def _standing_decree(decree: Quality, proviso: Condition | None = None) -> Statics | None:
    if proviso is not None and any(mentions(effect, EntersAsCopy) for effect in decree.effects):
        return None  # It belongs to the last exception.
    return standing((decree._replace(condition=both(decree.condition, proviso)),))


@oracle.rule("standing", "<proviso> , <standing>")
def _fronted_proviso(proviso: Condition, standing: Statics) -> Statics:
    return tuple(_conditional(static, proviso) for static in standing)


@oracle.rule("standing", "<standing> (and | , and) <other:standing>", penalty=3)
def _two_standing(standing: Statics, other: Statics) -> Statics | None:
    """A condition that opens the sentence covers both halves, so that reading is left to `_fronted_proviso`."""
    return None if _condition_of(standing[0]) and not _condition_of(other[0]) else standing + other


def _condition_of(static: Static) -> Condition | None:
    return static.effect.pattern.condition if isinstance(static.effect, AboutEvents) else static.condition


@oracle.rule("static", "<standing> . otherwise , <other:standing> .")
def _otherwise(standing: Statics, other: Statics) -> Statics | None:
    condition = _condition_of(standing[-1])
    return None if condition is None else standing + _fronted_proviso(Negated(condition), other)


@oracle.rule("standing", "<standing> , where x is <amount>")
def _where_x_is(standing: Statics, amount: Count) -> Statics | None:
    values = (amount if mentions(static, SetStats) else not_negative(amount) for static in standing)
    defined = tuple(replacing(static, X(), value) for static, value in zip(standing, values, strict=True))
    return None if defined == standing else defined


@oracle.rule("static", "<standing> . the same is true for <objects> .")
def _and_likewise(standing: Statics, objects: Selector) -> Statics | None:
    static, effect = standing[0], standing[0].effect
    if len(standing) > 1 or not isinstance(effect, Modify) or not is_described(objects):
        return None
    return (replace(static, effect=Modify(Both((effect.affected, objects)), effect.changes)),)


@oracle.rule("static", "<standing> [.]")
@oracle.rule("static", "<static> <standing> [.]", penalty=1)
def _static_line(standing: Statics, static: Statics = ()) -> Statics:
    return static + standing
