"""What can't happen (101.2)."""

from dataclasses import replace
from typing import Any

from rules_core.model.amounts import Tally, ThisTurn
from rules_core.model.conditions import And, Compare, During, Negated
from rules_core.model.continuous import (
    END_OF_TURN,
    Establish,
    Forbid,
    InALaterTurn,
    OutOfSorceryTiming,
    Until,
    UntilNextTurn,
    Waive,
)
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasType,
    IsA,
    IsOpponent,
    Not,
    all_of,
    any_of,
)
from rules_core.model.flow import ForEach, Where, in_order
from rules_core.model.modifications import Departing, PaysForSpellOrAbility
from rules_core.model.node import Count, Duration, Effect, Filter, Selector
from rules_core.model.selectors import SUBJECT, THIS, YOU, Chosen, ControllerOf, Each, EventRole, Ref
from rules_core.model.terms import ON_BATTLEFIELD, Step, Zone
from rules_core.model.triggers import CausedBy, FromSource
from rules_core.oracle.pronouns import said_again
from rules_core.oracle.statics.qualities import IT, Quality, about, as_filter
from rules_core.oracle.syntax import oracle
from rules_core.oracle.triggers.deeds import Deed, Patterns, with_condition
from rules_core.oracle.triggers.zone_changes import ANYWHERE, Place

ATTACKS = EventPattern(Kind.ATTACK, subject=IT)
BLOCKS = EventPattern(Kind.BLOCK, subject=IT)
IS_BLOCKED = EventPattern(Kind.BLOCK, source=IT)
_UNTAPS = EventPattern(Kind.UNTAP, subject=IT, tags=frozenset({"untap step"}))
_NOT_MANA = frozenset({"mana"})
_FORBIDDABLE = (
    Kind.CAST, Kind.PLAY_LAND, Kind.GAIN_LIFE, Kind.LOSE_LIFE, Kind.LOSE_GAME, Kind.COUNTER_SPELL, Kind.SACRIFICE,
    Kind.UNTAP, Kind.TAP, Kind.TURN, Kind.PHASE, Kind.DESTROY,
)  # fmt: skip


@oracle.rule("whom", "<some>")
def _a_description(some: Filter) -> Filter:
    return some


@oracle.rule("whom", "<entities>", penalty=1)
def _particular_things(entities: Selector) -> Filter | None:
    return None if isinstance(entities, Chosen) else as_filter(entities)


@oracle.rule("whom", "any <noun>", "one or more <noun>")
def _any(noun: Filter) -> Filter:
    return noun


oracle.phrases("whom", {"yourself": Among(YOU)})


@oracle.rule("whom", "<whom> (or | and | and/or) [by | to | on] <other:whom>", penalty=2)
def _either(whom: Filter, other: Filter) -> Filter:
    return any_of(whom, other)


def forbidding(*patterns: EventPattern, duration: Duration | None = None) -> Quality:
    return Quality(tuple(Forbid(pattern) for pattern in patterns), duration)


oracle.phrases(
    "ban",
    {
        "attack": (ATTACKS,),
        "block": (BLOCKS,),
        "be blocked": (IS_BLOCKED,),
        "be copied": (EventPattern(Kind.COPY_SPELL, subject=IT),),
        "be played": (EventPattern(Kind.PLAY_LAND, subject=IT),),
        "untap": (EventPattern(Kind.UNTAP, subject=IT),),
        "crew vehicles": (EventPattern(Kind.ACTION, subject=IT, label="crew"),),
        "win the game": (EventPattern(Kind.WIN_GAME, player=IT),),
        "be enchanted": (EventPattern(Kind.ATTACH, subject=IT, source=HasType("Aura")),),
        "be enchanted by other auras": (
            EventPattern(Kind.ATTACH, subject=IT, source=all_of(HasType("Aura"), Not(Among(THIS)))),
        ),
        "be equipped": (EventPattern(Kind.ATTACH, subject=IT, source=HasType("Equipment")),),
        "play lands": (EventPattern(Kind.PLAY_LAND, player=IT),),
        "draw cards": (EventPattern(Kind.DRAW, player=IT),),
        "search libraries": (EventPattern(Kind.ACTION, player=IT, label="search"),),
        "activate abilities": (EventPattern(Kind.ACTIVATE, player=IT),),
        "activate abilities that aren't mana abilities": (
            EventPattern(Kind.ACTIVATE, player=IT, without_tags=_NOT_MANA),
        ),
        "activate planeswalkers ' loyalty abilities": (
            EventPattern(Kind.ACTIVATE, player=IT, tags=frozenset({"loyalty"})),
        ),
        "activate abilities that aren't mana abilities or loyalty abilities": (
            EventPattern(Kind.ACTIVATE, player=IT, without_tags=_NOT_MANA | {"loyalty"}),
        ),
        "become the monarch": (EventPattern(Kind.ACTION, player=IT, label="become the monarch"),),
        "be attacked": (EventPattern(Kind.ATTACK, source=IT),),
    },
)


@oracle.rule("ban", "<deed:event_verb>", penalty=1)
def _any_deed(deed: Deed) -> Patterns | None:
    if len(deed.options) != 1 or deed.options[0][1].kind not in _FORBIDDABLE or deed.options[0][1].condition:
        return None
    role, pattern = deed.options[0]
    filled: dict[str, Any] = {role: all_of(IT, getattr(pattern, role) or ANYTHING)}
    return (replace(pattern, **filled),)


@oracle.rule("ban", "attack <whom>")
def _attack(whom: Filter) -> Patterns:
    return (replace(ATTACKS, source=whom),)


@oracle.rule("ban", "be attacked except by <whom>")
def _be_attacked_except_by(whom: Filter) -> Patterns:
    return (EventPattern(Kind.ATTACK, subject=Not(whom), source=IT),)


@oracle.rule("ban", "block <whom>")
def _block(whom: Filter) -> Patterns:
    return (replace(BLOCKS, source=whom),)


@oracle.rule("ban", "be blocked [only=(except)] by <whom>")
def _be_blocked_by(whom: Filter, only: str = "") -> Patterns:
    return (replace(IS_BLOCKED, subject=Not(whom) if only else whom),)


@oracle.rule("ban", "block or be blocked by <whom>")
def _block_or_be_blocked_by(whom: Filter) -> Patterns:
    return (replace(BLOCKS, source=whom), replace(IS_BLOCKED, subject=whom))


@oracle.rule("ban", "be (enchanted | equipped) by <whom>", penalty=1)
def _be_attached(whom: Filter) -> Patterns:
    return (EventPattern(Kind.ATTACH, subject=IT, source=whom),)


@oracle.rule("ban", "(have [<counter_kind>] counters put on (it | them) | get [<counter_kind>] counters)")
def _get_counters(counter_kind: str | None = None) -> Patterns:
    return (EventPattern(Kind.ADD_COUNTERS, subject=IT, label=counter_kind),)


@oracle.rule("ban", "activate abilities of <whom>")
def _activate(whom: Filter) -> Patterns:
    return (EventPattern(Kind.ACTIVATE, player=IT, subject=whom),)


@oracle.rule("ban", "(cast more than <number> <noun> | draw more than <number> card+s) each turn")
def _more_than(number: Count, noun: Filter | None = None) -> Patterns:
    done = EventPattern(Kind.DRAW if noun is None else Kind.CAST, subject=noun, player=Among(EventRole("player")))
    return (replace(done, player=IT, condition=Compare(ThisTurn(done), ">=", number)),)


@oracle.rule("ban", "pay life or sacrifice <whom> to cast spells or activate abilities")
def _pay_with(whom: Filter) -> Patterns:
    as_a_cost = EventPattern(Kind.LOSE_LIFE, player=IT, condition=PaysForSpellOrAbility())
    return as_a_cost, replace(as_a_cost, kind=Kind.SACRIFICE, subject=whom)


@oracle.rule("ban", "pay life to cast spells or to activate abilities that aren't mana abilities")
def _pay_life() -> Patterns:
    return (EventPattern(Kind.LOSE_LIFE, player=IT, condition=PaysForSpellOrAbility(except_mana=True)),)


@oracle.rule("ban", "enter [the battlefield] [from <event_place>]")
def _enter(event_place: Place = ANYWHERE) -> Patterns:
    """It is the card as it is in its old zone that is described, unlike for other effects on entering (614.17d)."""
    fits = Departing(event_place.holding(IT))
    return (EventPattern(Kind.MOVE, origin=event_place.zones, destination=ON_BATTLEFIELD, condition=fits),)


@oracle.rule("ban", "verb=(attack | block) with <noun>")
def _fight_with(verb: str, noun: Filter) -> Patterns:
    return (EventPattern(Kind(verb), subject=noun, player=IT),)


@oracle.rule("ban", "play (lands | land cards) from <event_place>")
def _play_lands_from(event_place: Place) -> Patterns:
    return (EventPattern(Kind.PLAY_LAND, subject=event_place.holding(), player=IT, origin=event_place.zones),)


@oracle.rule("ban", "play lands or cast spells from <event_place>", penalty=-1)
def _play_anything_from(event_place: Place) -> Patterns:
    casts = EventPattern(Kind.CAST, subject=event_place.holding(IsA("spell")), player=IT, origin=event_place.zones)
    return (*_play_lands_from(event_place), casts)


@oracle.rule("ban", "cast additional <noun>")
def _cast_more(noun: Filter) -> Patterns:
    return (EventPattern(Kind.CAST, subject=noun, player=IT),)


@oracle.rule("ban", "cast <noun> from <first:zone> or <second:zone>")
def _cast_from(noun: Filter, first: Zone, second: Zone) -> Patterns:
    return (EventPattern(Kind.CAST, subject=noun, player=IT, origin=(first, second)),)


@oracle.rule("ban", "be the target+s of <aimers>")
def _be_targeted(aimers: Filter) -> Patterns:
    return (EventPattern(Kind.TARGET, subject=IT, source=aimers),)


oracle.phrases("aimers", {"spells or abilities": ANYTHING, "abilities": Not(IsA("spell"))})


@oracle.rule("aimers", "<noun>", penalty=1)
def _spells(noun: Filter) -> Filter:
    return noun


@oracle.rule("aimers", "<aimers> (your opponents control | an opponent controls)", penalty=2)
def _of_opponents(aimers: Filter) -> Filter:
    return all_of(aimers, ControlledBy(IsOpponent()))


@oracle.rule("aimers", "[<aimers> (or | and)] abilities from <sources:noun>")
def _or_abilities_from(sources: Filter, aimers: Filter | None = None) -> Filter:
    abilities = all_of(Not(IsA("spell")), FromSource(sources))
    return abilities if aimers is None else any_of(aimers, abilities)


@oracle.rule("bans", "<ban>")
@oracle.rule("bans", "<bans> (, | or | , or) <ban>", penalty=1)
def _bans(ban: Patterns, bans: Patterns = ()) -> Patterns:
    return bans + ban


@oracle.rule("quality", "can't <bans>")
def _cannot(bans: Patterns) -> Quality:
    return forbidding(*bans)


@oracle.rule("quality", "can't be blocked <duration> [only=(except)] by <whom>")
def _cannot_be_blocked_for_now(duration: Duration, whom: Filter, only: str = "") -> Quality:
    return forbidding(*_be_blocked_by(whom, only), duration=duration)


@oracle.rule("quality", "can't be countered [<duration>] by <aimers> [<duration>]")
def _cannot_be_countered_by(aimers: Filter, duration: Duration | None = None) -> Quality:
    return forbidding(EventPattern(Kind.COUNTER_SPELL, subject=IT, source=aimers), duration=duration)


_CASTS = EventPattern(Kind.CAST, player=IT)
_OFF_TURN = Negated(During(Among(EventRole("player"))))
oracle.phrases(
    "quality",
    {
        "can cast spells only any time they could cast a sorcery": forbidding(
            replace(_CASTS, condition=OutOfSorceryTiming())
        ),
        "can cast spells only during (your turn | their own turn+s)": forbidding(replace(_CASTS, condition=_OFF_TURN)),
        "can cast spells and activate abilities only during their own turns": forbidding(
            replace(_CASTS, condition=_OFF_TURN), EventPattern(Kind.ACTIVATE, player=IT, condition=_OFF_TURN)
        ),
        "(don't | doesn't) lose the game for having 0 or less life": forbidding(
            EventPattern(Kind.LOSE_GAME, player=IT, label="life")
        ),
    },
)


@oracle.rule("quality", "can cast no more than <number> <noun> each turn")
def _no_more_than(number: Count, noun: Filter) -> Quality:
    return forbidding(*_more_than(number, noun))


@oracle.rule(
    "decree",
    "spells and abilities your opponents control can't cause you to [discard=(discard cards or)] sacrifice permanents",
)
def _cannot_be_made_to(discard: str = "") -> Quality:
    kinds = (Kind.DISCARD, Kind.SACRIFICE) if discard else (Kind.SACRIFICE,)
    return forbidding(*(EventPattern(kind, player=Among(YOU), condition=CausedBy(IsOpponent())) for kind in kinds))


@oracle.rule("quality", "can be attached only to <whom>")
def _attached_only_to(whom: Filter) -> Quality:
    return forbidding(EventPattern(Kind.ATTACH, subject=Not(whom), source=IT))


@oracle.rule("quality", "can block <whom> [<duration>] as though (it had | they didn't have) name=(shadow | reach)")
def _can_block_as_though(whom: Filter, name: str, duration: Duration | None = None) -> Quality:
    return Quality((Waive(replace(BLOCKS, source=whom), "flying" if name == "reach" else name),), duration)


@oracle.rule("quality", "can block only <whom>")
def _can_block_only(whom: Filter) -> Quality:
    return forbidding(replace(BLOCKS, source=Not(whom)))


@oracle.rule("quality", "can't be regenerated <duration>")
def _cannot_regenerate(duration: Duration) -> Quality:
    return forbidding(EventPattern(Kind.ACTION, subject=IT, label="regenerate"), duration=duration)


@oracle.rule("quality", "(its | their) activated abilities can't be activated [but=(unless they 're mana abilities)]")
def _abilities_are_locked(but: str = "") -> Quality:
    return forbidding(EventPattern(Kind.ACTIVATE, subject=IT, without_tags=_NOT_MANA if but else frozenset()))


@oracle.rule(
    "decree",
    "(activated abilities of <objects> | <objects:whose> activated abilities) can't be activated"
    " [<duration>] [but=(unless they 're mana abilities)]",
)
def _abilities_of_are_locked(objects: Selector, but: str = "", duration: Duration | None = None) -> Quality:
    return Quality(tuple(about(objects, effect) for effect in _abilities_are_locked(but).effects), duration)


@oracle.rule("decree", "[<counter_kind>] counters can't be put on <whom>")
def _no_counters(whom: Filter, counter_kind: str | None = None) -> Quality:
    return forbidding(EventPattern(Kind.ADD_COUNTERS, subject=whom, label=counter_kind))


@oracle.rule("quality", "can't <bans> during (its controller 's | their [controller 's]) next turn")
def _cannot_next_turn(bans: Patterns) -> Quality:
    theirs = ControllerOf(SUBJECT)
    then = And((InALaterTurn(), During(Among(theirs))))
    return forbidding(*(with_condition(each, then) for each in bans), duration=UntilNextTurn(theirs, through=True))


@oracle.rule("decree", "your life total can't change")
def _life_is_fixed() -> Quality:
    return forbidding(*(EventPattern(kind, player=Among(YOU)) for kind in (Kind.GAIN_LIFE, Kind.LOSE_LIFE)))


_CONTROLLERS = "(its controller 's | their controller 's | their controllers ' | yours=(your))"


@oracle.rule("quality", f"(doesn't | don't) untap during {_CONTROLLERS} [next=(next)] untap step+s")
def _does_not_untap(yours: str = "", next: str = "") -> Quality:
    pattern = replace(_UNTAPS, player=Among(YOU)) if yours else _UNTAPS
    over = EventPattern(Kind.BEGIN_STEP, player=Among(YOU if yours else ControllerOf(SUBJECT)), label=Step.UPKEEP)
    return forbidding(pattern, duration=Until((over,)) if next else None)


@oracle.rule("quality", "(doesn't | don't) untap during <whose> next untap step+s", penalty=1)
def _does_not_untap_then(whose: Selector) -> Quality:

    return forbidding(replace(_UNTAPS, player=Among(whose)), duration=UntilNextTurn(said_again(whose), through=True))


@oracle.rule("core", "you can cast only one more spell this turn")
def _one_more_spell() -> Effect:
    cast, so_far = EventPattern(Kind.CAST, player=Among(YOU)), Tally("cast so far")
    limit = Forbid(replace(cast, condition=Compare(ThisTurn(cast), ">", so_far)))
    return Where(Establish(limit, END_OF_TURN), ThisTurn(cast), so_far.name)


@oracle.rule(
    "decree", "spells and abilities your opponents control can't cause their controller to search their library"
)
def _no_searching_for_themselves() -> Quality:
    searcher = Among(EventRole("player"))
    return forbidding(EventPattern(Kind.ACTION, searcher, IsOpponent(), label="search", condition=CausedBy(searcher)))


oracle.phrases("ban", {"cycle cards": (EventPattern(Kind.ACTIVATE, player=IT, tags=frozenset({"cycling"})),)})


@oracle.rule("decree", "damage doesn't cause you to lose life")
def _no_loss_from_damage() -> Quality:
    return forbidding(EventPattern(Kind.LOSE_LIFE, player=Among(YOU), tags=frozenset({"damage"})))


@oracle.rule("core", "each opponent can't <bans> during that player 's next turn")
def _each_cannot_next_turn(bans: Patterns) -> Effect:
    player = Ref("player")
    then = And((InALaterTurn(), During(Among(player))))
    rules = (about(player, Forbid(with_condition(each, then))) for each in bans)
    lasting = (Establish(rule, UntilNextTurn(player, through=True)) for rule in rules)
    return ForEach(Each(IsOpponent()), player.name, in_order(*lasting))
