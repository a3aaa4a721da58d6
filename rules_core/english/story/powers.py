"""What a card's compiled abilities can bring about, and what they concern."""

from collections.abc import Iterable, Iterator

from rules_core.english.story.state import Item
from rules_core.model import actions, effects, flow, library
from rules_core.model.abilities import Ability, expanded
from rules_core.model.casting import Copy, PlayNow
from rules_core.model.changes import Grant
from rules_core.model.continuous import AboutEvents, Establish, Modify
from rules_core.model.events import EventPattern, Kind
from rules_core.model.modifications import EntersWith
from rules_core.model.node import Effect, Node, walk
from rules_core.model.producing import AddMana
from rules_core.model.terms import Zone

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
    effects.Attach: Kind.ATTACH,
    PlayNow: Kind.CAST,
    Copy: Kind.COPY_SPELL,
    AddMana: Kind.ADD_MANA,
    library.Search: Kind.ACTION,
    library.Scry: Kind.ACTION,
}
# Effects that arrange others, or whose happening or not changes nothing that another card could care about.
_UNEVENTFUL = (
    effects.Simultaneously, effects.Reveal, effects.Untap, library.Shuffle, library.Look, library.Dig,
    actions.KeywordAction, actions.ChooseFrom, actions.ChooseValue,
)  # fmt: skip


def parts(ability: Ability) -> Iterator[Node]:
    """Its own nodes, without those of the abilities that it grants, sets up for later or gives to tokens."""
    return walk(ability, (Ability, effects.TokenSpec))


def abilities_of(item: Item) -> list[Ability]:
    return list(expanded(item.traits.abilities + (item.copied.traits.abilities if item.copied else ())))


def events_of(abilities: Iterable[Ability]) -> frozenset[Kind]:
    """The kinds of event that their instructions and costs call for."""
    return frozenset(_EVENTS[type(part)] for each in abilities for part in parts(each) if type(part) in _EVENTS)


def is_plain(ability: Ability) -> bool:
    """Whether all that it does shows at once, in those events or in what permanents are like."""
    return all(_is_plain(part) for part in parts(ability) if isinstance(part, Effect))


def _is_plain(effect: Effect) -> bool:
    if isinstance(effect, Establish):
        granted = (each for part in walk(effect) if isinstance(part, Grant) for each in expanded(part.abilities))
        return isinstance(effect.effect, Modify) and all(Zone.BATTLEFIELD in each.zones for each in granted)
    return type(effect) in _EVENTS or isinstance(effect, _UNEVENTFUL) or type(effect).__module__ == flow.__name__


def patterns_of(item: Item) -> list[EventPattern]:
    """The events that it replaces, forbids or taxes."""
    return [part.pattern for each in abilities_of(item) for part in walk(each) if isinstance(part, AboutEvents)]
