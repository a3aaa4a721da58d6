"""Permission to cast or play cards: from other zones, at other times, or without paying (601.3)."""

from dataclasses import replace

from rules_core.model.abilities import Ability, Static
from rules_core.model.actions import ChooseWithTotal
from rules_core.model.amounts import NumberOf, Stat, ThisTurn
from rules_core.model.casting import CastOnly, CastWithFlash, ExtraLands, MayPlay, PlayNow, Prepare
from rules_core.model.conditions import Compare, During, Is
from rules_core.model.continuous import END_OF_TURN, INDEFINITELY, Establish, Waive
from rules_core.model.costs import Times
from rules_core.model.events import EventPattern, Kind
from rules_core.model.filters import (
    ANYTHING,
    Among,
    ControlledBy,
    HasStatus,
    HasType,
    InZone,
    IsA,
    IsPlayer,
    Jointly,
    JointTotal,
    Measures,
    OwnedBy,
    WasCast,
    all_of,
    any_of,
)
from rules_core.model.flow import Let, May
from rules_core.model.library import Seen
from rules_core.model.mana import ManaCost
from rules_core.model.modifications import AsItEnters, as_this_enters
from rules_core.model.node import Condition, Count, Duration, Effect, Filter, Selector, walk
from rules_core.model.selectors import CANDIDATE, SUBJECT, THIS, YOU, Chosen, Each, Now, Ref, Target, TopOfLibrary
from rules_core.model.terms import Zone
from rules_core.model.type_words import PERMANENT_TYPES
from rules_core.oracle.casting.costs import Costs, other_than_this
from rules_core.oracle.effects.moving import cards_in
from rules_core.oracle.effects.rewriting import mentions
from rules_core.oracle.pronouns import Mention
from rules_core.oracle.statics.qualities import Quality, is_described
from rules_core.oracle.syntax import oracle

Line = tuple[Ability, ...]
_IS_YOU = Among(YOU)
_IN_PLAY = (InZone(Zone.STACK), InZone(Zone.BATTLEFIELD), IsA("spell"))
_JOINT = (Jointly, JointTotal, ChooseWithTotal)  # Cards are cast one by one, so these limits can't be kept.
_ANY_NUMBER = 10_000
_PLAYABLE = Ref("playable")


def _in_yours(zone: Zone) -> Filter:
    return all_of(InZone(zone), OwnedBy(_IS_YOU))


oracle.phrases(
    "play_source",
    {
        "from your hand": Each(_in_yours(Zone.HAND)),
        "from your graveyard": Each(_in_yours(Zone.GRAVEYARD)),
        "from your hand or graveyard": Each(any_of(_in_yours(Zone.HAND), _in_yours(Zone.GRAVEYARD))),
        "from your hand or the top of your library": Each(any_of(_in_yours(Zone.HAND), Among(TopOfLibrary(YOU)))),
        "from any graveyard": Each(InZone(Zone.GRAVEYARD)),
        "from the top of your library": TopOfLibrary(YOU),
    },
)


@oracle.rule("play_source", "from among <objects>")
def _among(objects: Selector) -> Selector | None:
    return None if isinstance(objects, Chosen | Target) or mentions(objects, _JOINT) else objects


@oracle.rule("play_source", "from among <objects:this_way>")
def _among_those(objects: Selector) -> Selector:
    return objects


@oracle.rule("play_source", "from <whose> zone=(hand | graveyard)", penalty=2)
def _from_anothers(whose: Selector, zone: str) -> Selector | None:
    return None if whose == YOU or not is_described(whose) else Each(cards_in(Zone(zone), whose))


@oracle.rule("play_kind", "<noun>")
def _kind(noun: Filter) -> Filter | None:
    """What the card is as a spell or land."""
    named = [part for part in walk(noun, skip=Selector) if isinstance(part, InZone) or part == IsA("spell")]
    if mentions(noun, _JOINT):
        return None
    return noun if named and all(part in _IN_PLAY for part in named) else None


@oracle.rule("playing", "[look at and] (verb=(cast | play) | casts) (<objects> | <objects:this_way>)")
def _those_cards(objects: Selector, verb: str = "cast") -> MayPlay | None:
    if isinstance(objects, Chosen | Each | Target) and any(p in _IN_PLAY for p in walk(objects.filter, skip=Selector)):
        return None
    return None if mentions(objects, _JOINT) else MayPlay(objects, lands=verb == "play")


@oracle.rule(
    "playing",
    "verb=(cast | play) [one=(a | an) | many=(any number of) | up to <most:number>] <play_kind> <play_source>",
    penalty=-1,
)
def _of_a_kind(
    verb: str, play_kind: Filter, play_source: Selector, one: str = "", many: str = "", most: Count | None = None
) -> MayPlay:
    cards = play_source
    if one or many or most:
        among = cards.filter if isinstance(cards, Each) else Among(cards)
        cards = Chosen(among, 1 if one else most, up_to=most is not None)
    return MayPlay(cards, play_kind, lands=verb == "play")


@oracle.rule("playing", "<playing> with <possession>", penalty=1)
def _qualified(playing: MayPlay, possession: Filter) -> MayPlay | None:
    """ "A spell from your hand with mana value 3 or less"."""
    if playing.quality == ANYTHING or mentions(possession, _JOINT):
        return None
    return replace(playing, quality=all_of(playing.quality, possession))


def _lands_or(play_kind: Filter, adjective: Filter) -> Filter:
    return any_of(all_of(InZone(Zone.BATTLEFIELD), adjective), play_kind)


@oracle.rule("playing", "play a [<adjective>] land or cast a <play_kind> <play_source>", penalty=-1)
def _land_or_spell(play_kind: Filter, play_source: Selector, adjective: Filter = ANYTHING) -> MayPlay:
    return _of_a_kind("play", _lands_or(play_kind, adjective), play_source, one="a")


@oracle.rule("playing", "play a land <first:play_source> or cast a <play_kind> <play_source>", penalty=-1)
def _land_or_spell_from_one_place(first: Selector, play_kind: Filter, play_source: Selector) -> MayPlay | None:
    return _land_or_spell(play_kind, play_source) if first == play_source else None


@oracle.rule("playing", "play [<adjective>] lands and cast <play_kind> <play_source>", penalty=-1)
def _lands_and_spells(play_kind: Filter, play_source: Selector, adjective: Filter = ANYTHING) -> MayPlay:
    return MayPlay(play_source, _lands_or(play_kind, adjective), lands=True)


@oracle.rule("playing", "cast your commander from the command zone", penalty=-1)
def _your_commander() -> MayPlay:
    return MayPlay(Chosen(all_of(HasStatus("commander"), _in_yours(Zone.COMMAND))))


@oracle.rule("playing", "<playing> without paying (its mana cost | their mana cost+s)")
def _free(playing: MayPlay) -> MayPlay:
    return replace(playing, instead=())


@oracle.rule("playing", "<playing> by <costs:by_paying> rather than (paying | pay) its mana cost")
def _instead(playing: MayPlay, costs: Costs) -> MayPlay:
    return replace(playing, instead=costs)


@oracle.rule("playing", "<playing> by <costs:by_paying> in addition to [paying] (its | their) other costs")
def _in_addition(playing: MayPlay, costs: Costs) -> MayPlay:
    return replace(playing, extra=costs)


@oracle.rule(
    "any_mana",
    "[,] and (you may spend mana as though it were mana of any what=(color | type) | mana of any type can be spent)"
    " to cast (it | them | that spell | those spells)",
)
def _any_mana(what: str = "type") -> str:
    return what


oracle.phrases(
    "any_mana",
    {", and you may spend mana from snow sources as though it were mana of any color to cast those spells": "snow"},
)


@oracle.rule("action", "<playing> [if able | <any_mana>]")
def _now(playing: MayPlay, any_mana: str = "") -> Effect:
    cards = playing.cards
    if isinstance(cards, Each) and playing.quality != ANYTHING:
        cards = Chosen(cards.filter, None)
    return PlayNow(replace(playing, cards=cards, any_mana=any_mana))


@oracle.rule("core", "you may <playing> if it ('s (a | an) <play_kind> | has <play_kind:possession>)", penalty=-3)
@oracle.rule(
    "core", "you may <playing> if (its | that spell 's) mana value is <play_kind:mana_value_bound>", penalty=-3
)
def _now_if_it_is(playing: MayPlay, play_kind: Filter) -> Effect:
    """What counts is the spell that the card would be (601.3e)."""
    return May(_now(replace(playing, quality=all_of(playing.quality, play_kind))))


@oracle.rule("mana_value_bound", "<limit:threshold>")
def _mana_value_bound(limit: tuple[str, Count]) -> Filter:
    return Measures(Stat("mana value", CANDIDATE), *limit)


def _lasting(playing: MayPlay, duration: Duration | None) -> Quality | None:
    """ "A spell" becomes a permission that can be used once."""
    cards = playing.cards
    if not isinstance(cards, Chosen):
        return Quality((playing,), duration)
    if cards.count is not None and not isinstance(cards.count, int):
        return None
    return Quality((replace(playing, cards=Each(cards.filter)),), duration, cards.count)


@oracle.rule("while_exiled", "for as long as (it | they | that card | those cards | ~) remain+s exiled", penalty=-2)
def _while_exiled() -> Duration:
    """A card that leaves exile is a new object, which the permission doesn't cover anyway (400.7)."""
    return INDEFINITELY


@oracle.rule(
    "core",
    "<players> may <playing> (<duration> | <duration:while_exiled>)"
    " [free=(without paying (its mana cost | their mana costs))] [<any_mana>]",
    "(<duration> | <duration:while_exiled>) , <players> may <playing> [<any_mana>]",
    penalty=-2,
)
def _for_a_while(
    players: Selector, playing: MayPlay, duration: Duration, free: str = "", any_mana: str = ""
) -> Effect | None:
    playing = replace(playing, any_mana=any_mana, player=None if players == YOU else players)
    quality = _lasting(_free(playing) if free else playing, duration)
    if quality is None:
        return None
    (terms,) = quality.effects
    assert isinstance(terms, MayPlay)
    if isinstance(terms.cards, Each | TopOfLibrary):
        return Establish(terms, duration, quality.uses)
    return Let(_PLAYABLE.name, terms.cards, Establish(replace(terms, cards=_PLAYABLE), duration, quality.uses))


@oracle.rule("core", "(<duration> | <duration:while_exiled>) , you may <playing> if you control <some>", penalty=-5)
def _while_you_control(playing: MayPlay, duration: Duration, some: Filter) -> Effect | None:
    """The condition is checked when the card is played, not when the permission is given."""
    yours = Each(all_of(some, InZone(Zone.BATTLEFIELD), ControlledBy(_IS_YOU)))
    return _for_a_while(YOU, replace(playing, only_if=Compare(NumberOf(yours), ">=", 1)), duration)


@oracle.rule(
    "core",
    "<duration:while_exiled> , you may [look at that card and you may] <playing> if it 's (a | an) <play_kind>",
    penalty=-5,
)
def _for_a_while_if_it_is(duration: Duration, playing: MayPlay, play_kind: Filter) -> Effect | None:
    return _for_a_while(YOU, replace(playing, quality=all_of(playing.quality, play_kind)), duration)


@oracle.rule("core", "during any turn you attacked with <some> , you may <playing> [<any_mana>]", penalty=-2)
def _on_turns_of_attack(some: Filter, playing: MayPlay, any_mana: str = "") -> Effect | None:
    attacked = Compare(ThisTurn(EventPattern(Kind.ATTACK, some, _IS_YOU)), ">=", 1)
    return _for_a_while(YOU, replace(playing, only_if=attacked), INDEFINITELY, any_mana=any_mana)


@oracle.rule("known", "(the | all) how=(exiled | revealed) cards (that weren't | not) cast this way")
@oracle.rule("known", "all cards how=(exiled | revealed) this way that weren't cast")
def _not_cast(how: str) -> Selector:
    return Seen(rest=True) if how == "revealed" else Now(Mention(IsA("card"), True, True, how), InZone(Zone.EXILE))


@oracle.rule("decree", "the next <noun> this turn can be cast as though it had flash", penalty=-1)
def _next_as_though_flash(noun: Filter) -> Quality:
    return Quality((Waive(EventPattern(Kind.CAST, noun), "timing"),), END_OF_TURN, uses=1)


@oracle.rule("standing", "you may <playing> [<any_mana>]")
def _always(playing: MayPlay, any_mana: str = "") -> tuple[Static, ...] | None:
    if isinstance(playing.cards, Chosen | Target) or playing.cards == THIS:
        return None
    return (Static(replace(playing, any_mana=any_mana)),)


@oracle.rule("standing", "once (each turn | yours=(during each of your turns)) , you may <playing> [if it <sharing>]")
def _once_a_turn(playing: MayPlay, yours: str = "", sharing: Filter = ANYTHING) -> tuple[Static, ...] | None:
    if not isinstance(playing.cards, Chosen) or playing.cards.count != 1:
        return None
    quality = all_of(playing.quality, sharing)
    terms = replace(playing, cards=Each(playing.cards.filter), quality=quality, once_each_turn=True)
    return (Static(terms, During(_IS_YOU) if yours else None),)


@oracle.rule(
    "standing",
    "during each of your turns , you may play a land and cast a permanent spell of each permanent type <play_source>",
)
def _one_of_each_type(play_source: Selector) -> tuple[Static, ...]:
    types = (
        MayPlay(play_source, HasType(name), lands=name == "Land", once_each_turn=True)
        for name in sorted(PERMANENT_TYPES)
    )
    return tuple(Static(terms, During(_IS_YOU)) for terms in types)


@oracle.rule("standing", "you may look at <objects> , and you may play lands and cast spells from among those cards")
def _look_and_play(objects: Selector) -> tuple[Static, ...] | None:
    return _always(MayPlay(objects, lands=True))


@oracle.rule("own_permission", "you may cast ~ from your graveyard or from exile .", penalty=-4)
def _itself_from_either() -> Line:
    return (*_itself("graveyard"), *_itself("exile"))


@oracle.rule("own_permission", "you may cast ~ from your graveyard , but not from anywhere else .", penalty=-4)
def _itself_only_from_the_graveyard() -> Line:
    return (*_itself("graveyard"), Static(CastOnly(Is(THIS, WasCast((Zone.GRAVEYARD,)))), zones=(Zone.STACK,)))


@oracle.rule(
    "own_permission",
    "you may cast ~ from your graveyard if you pay <mana> more to cast it for each <per> .",
    penalty=-4,
)
def _itself_for_more(mana: ManaCost, per: Count) -> Line:
    return _itself("graveyard", extra=(other_than_this(Times((mana,), per)),))


@oracle.rule(
    "own_permission",
    "you may cast ~ from (your zone=(graveyard) | zone=(exile))"
    " [by <instead:by_paying> rather than paying its mana cost"
    " | by <extra:by_paying> in addition to [paying] its other costs]"
    " [<proviso>] .",
    penalty=-4,
)
def _itself(zone: str, instead: Costs | None = None, extra: Costs = (), proviso: Condition | None = None) -> Line:
    return (Static(MayPlay(THIS, instead=instead, extra=extra), proviso, zones=(Zone(zone),)),)


oracle.rule("line", "<own_permission>")(lambda own_permission: own_permission)


@oracle.rule(
    "own_permission", "you may cast ~ from your graveyard using its name=(bestow | blitz | mutate | warp) ability ."
)
def _itself_using(name: str) -> Line:
    return (Static(MayPlay(THIS, using=name), zones=(Zone.GRAVEYARD,)),)


oracle.phrases("caster_who_may", {"you may": _IS_YOU, "(any | each) player may": IsPlayer()})


@oracle.rule("decree", "<who:caster_who_may> cast <play_kind> [brief=(this turn)] as though they had flash", penalty=-1)
def _as_though_flash(who: Filter, play_kind: Filter, brief: str = "") -> Quality:
    return Quality((Waive(EventPattern(Kind.CAST, play_kind, who), "timing"),), END_OF_TURN if brief else None)


@oracle.rule(
    "line",
    "[<proviso> ,] you may cast ~ as though it had flash .",
    "you may cast ~ as though it had flash <proviso> .",
    penalty=-3,
)
def _itself_as_though_flash(proviso: Condition | None = None) -> Line:
    return (Static(CastWithFlash(proviso), zones=(Zone.STACK,)),)


@oracle.rule(
    "decree",
    "<who:caster_who_may> play [up to] <number> additional land+s"
    " ((on | during) each of (your | their) turns | brief=(this turn))",
    penalty=-1,
)
def _extra_lands(who: Filter, number: Count, brief: str = "") -> Quality:
    return Quality((ExtraLands(who, number),), END_OF_TURN if brief else None)


oracle.phrases(
    "decree", {"you may play any number of lands on each of your turns": Quality((ExtraLands(_IS_YOU, _ANY_NUMBER),))}
)


@oracle.rule("predicate", "become+s state=(prepared | unprepared)")
def _becomes_prepared(state: str) -> Effect:
    return Prepare(SUBJECT, state == "prepared")


oracle.phrases("line", {"~ enters prepared .": (as_this_enters(AsItEnters(Prepare(THIS))),)})
