"""What a card's compiled abilities can bring about, and what they concern."""

from collections.abc import Iterable, Iterator

from rules_core.english.reading.tree import AbilityOf, Attribute, Phrase, Thing
from rules_core.english.story import workings
from rules_core.english.story.state import Item
from rules_core.model import actions, changes, effects, flow, library
from rules_core.model.abilities import Ability, Activated, Keyword, Triggered, expanded
from rules_core.model.casting import Copy, PlayNow
from rules_core.model.continuous import AboutEvents, Establish, Modify
from rules_core.model.events import EventPattern, Kind
from rules_core.model.modifications import EntersWith
from rules_core.model.node import Effect, Node, walk
from rules_core.model.producing import AddMana
from rules_core.model.terms import Zone
from rules_core.oracle.compiler import compile_line
from rules_core.scenario.questions.claims import Amounts, Claim, Denied, Either, EnteredWith, Every, Happened, Returned
from rules_core.scenario.questions.standing import CountIn, Ends

_EVENTS: dict[type[Node], Kind] = {
    effects.Move: Kind.MOVE,
    effects.Destroy: Kind.DESTROY,
    effects.Sacrifice: Kind.SACRIFICE,
    effects.Discard: Kind.DISCARD,
    effects.Draw: Kind.DRAW,
    effects.Mill: Kind.MILL,
    effects.DealDamage: Kind.DAMAGE,
    effects.Fight: Kind.DAMAGE,
    effects.GainLife: Kind.GAIN_LIFE,
    effects.LoseLife: Kind.LOSE_LIFE,
    effects.PutCounters: Kind.ADD_COUNTERS,
    effects.MatchCounters: Kind.ADD_COUNTERS,
    actions.Proliferate: Kind.ADD_COUNTERS,
    EntersWith: Kind.ADD_COUNTERS,
    effects.RemoveCounters: Kind.REMOVE_COUNTERS,
    effects.CreateTokens: Kind.CREATE_TOKEN,
    effects.CounterSpell: Kind.COUNTER_SPELL,
    effects.Tap: Kind.TAP,
    effects.Untap: Kind.UNTAP,
    effects.Attach: Kind.ATTACH,
    PlayNow: Kind.CAST,
    Copy: Kind.COPY_SPELL,
    AddMana: Kind.ADD_MANA,
    effects.TurnOver: Kind.TURN,
    effects.PhaseOut: Kind.PHASE,
    actions.EndGame: Kind.LOSE_GAME,
    library.Search: Kind.ACTION,
    library.Scry: Kind.ACTION,
}
_RESULTS = {
    Kind.DAMAGE: (Kind.LOSE_LIFE, Kind.DESTROY, Kind.MOVE),
    Kind.DESTROY: (Kind.MOVE,),
    Kind.SACRIFICE: (Kind.MOVE,),
    Kind.DISCARD: (Kind.MOVE,),
    Kind.MILL: (Kind.MOVE,),
    Kind.ADD_COUNTERS: (Kind.MOVE,),
}
# Effects that arrange others, or whose happening or not changes nothing that another card could care about.
_UNEVENTFUL = (
    effects.Simultaneously, effects.Reveal, library.Shuffle, library.Look, library.Dig,
    actions.KeywordAction, actions.ChooseFrom, actions.ChooseValue,
)  # fmt: skip


def parts(ability: Node) -> Iterator[Node]:
    """Its own nodes, without those of the abilities that it grants, sets up for later or gives to tokens."""
    return walk(ability, (Ability, effects.TokenSpec))


def event_of(part: Node) -> Kind | None:
    return _EVENTS.get(type(part))


def events_of(abilities: Iterable[Node]) -> frozenset[Kind]:
    """The kinds of event that their instructions and costs call for."""
    return frozenset(filter(None, (event_of(part) for each in abilities for part in parts(each))))


def is_plain(ability: Ability) -> bool:
    """Whether all that it does shows at once, in those events or in what permanents are like."""
    return not passes_on_abilities(ability) and all(
        _is_plain(part) for part in parts(ability) if isinstance(part, Effect)
    )


def passes_on_abilities(ability: Ability) -> bool:
    """Whether it gives tokens or permanents abilities that do something in their turn."""
    given = (part.abilities for part in walk(ability) if isinstance(part, effects.TokenSpec | changes.Grant))
    return any(isinstance(each, Activated | Triggered) for abilities in given for each in expanded(abilities))


def _is_plain(effect: Effect) -> bool:
    if isinstance(effect, Establish):
        granted = (
            each for part in walk(effect) if isinstance(part, changes.Grant) for each in expanded(part.abilities)
        )
        return isinstance(effect.effect, Modify) and all(Zone.BATTLEFIELD in each.zones for each in granted)
    return type(effect) in _EVENTS or isinstance(effect, _UNEVENTFUL) or type(effect).__module__ == flow.__name__


def patterns_of(item: Item) -> list[EventPattern]:
    """The events that it replaces, forbids or taxes."""
    return [part.pattern for each in workings.abilities(item) for part in walk(each) if isinstance(part, AboutEvents)]


def with_results(kinds: frozenset[Kind]) -> frozenset[Kind]:
    return kinds.union(*(_RESULTS.get(kind, ()) for kind in kinds))


def kinds_in(claim: Claim) -> frozenset[Kind]:
    """The kinds of event that would settle the claim."""
    match claim:
        case Happened(Kind.MOVE) if claim.tag:
            return frozenset({Kind(claim.tag)})
        case Happened():
            return frozenset({claim.kind})
        case EnteredWith():
            return frozenset({Kind.ADD_COUNTERS})
        case Returned() | CountIn():
            return frozenset({Kind.MOVE})
        case Ends():
            return frozenset({Kind.LOSE_GAME})
        case Amounts(part) | Denied(part):
            return kinds_in(part)
        case Every(claims) | Either(claims):
            return frozenset[Kind]().union(*map(kinds_in, claims))
    return frozenset()


def takes_away(item: Item) -> bool:
    """Whether it can overwrite what a permanent is like, or move it."""
    overwriting = (changes.LoseAllAbilities, changes.SetTypes, changes.SetStats, changes.CopyOf, effects.Move)
    return any(isinstance(part, overwriting) for each in workings.abilities(item) for part in parts(each))


def keyword_in(phrase: Phrase | None) -> Keyword | None:
    """The keyword that the phrase names by itself. One that takes a cost or a number is given a small one."""
    match phrase:
        case Thing(keywords=(keyword,)) if not phrase.headed:
            return keyword
        case AbilityOf(None, (word,) | (word, "triggered" | "activated")):
            pass
        case Attribute(name, None) if name.endswith(" cost"):
            word = name.removesuffix(" cost")
        case _:
            return None
    readings = (compile_line(f"{word}{rest}") for rest in ("", " {1}", " 1"))
    return next((each[0] for each in readings if len(each) == 1 and isinstance(each[0], Keyword)), None)
