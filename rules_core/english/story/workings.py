"""What a card does, as far as reading a question needs to know, from its compiled abilities."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from rules_core.english.story.state import Item
from rules_core.model import changes, effects, library, modifications
from rules_core.model.abilities import Ability, Activated, SpellAbility, Static, Triggered, expanded
from rules_core.model.actions import ExtraTurns
from rules_core.model.casting import ChangeTargets, Copy, Enchant
from rules_core.model.continuous import ExchangeControl
from rules_core.model.filters import Among, HasType, InZone, IsA, IsOpponent, IsPlayer, Not
from rules_core.model.flow import Modal, Steps
from rules_core.model.node import Effect, Filter, Node, walk
from rules_core.model.producing import AddMana
from rules_core.model.selectors import THIS, Ref, Target, Targeted
from rules_core.model.terms import Zone

N = TypeVar("N", bound=Node)
_Test = Callable[[Node], bool]


def abilities(item: Item) -> list[Ability]:
    return list(expanded(item.traits.abilities + (item.copied.traits.abilities if item.copied else ())))


def nodes(root: Node | None, kind: type[N]) -> list[N]:
    """Those of its own instructions, and not of abilities that it grants."""
    return [] if root is None else [each for each in walk(root, skip=Ability) if isinstance(each, kind)]


def all_nodes(item: Item, kind: type[N]) -> list[N]:
    """Those anywhere on the card."""
    return [each for ability in abilities(item) for each in walk(ability) if isinstance(each, kind)]


def statics(item: Item, kind: type[N]) -> list[N]:
    return [each.effect for each in abilities(item) if isinstance(each, Static) and isinstance(each.effect, kind)]


def spell_effect(item: Item) -> Effect:
    """What it does as a spell. An Aura's stands only for its target."""
    hosts = [effects.Attach(Ref("it"), Target(each.host, slot=0)) for each in statics(item, Enchant)]
    return Steps((*hosts, *(each.effect for each in abilities(item) if isinstance(each, SpellAbility))))


def effects_of(item: Item) -> list[Effect]:
    """One for each thing that it does that goes on the stack."""
    own = [each.effect for each in abilities(item) if isinstance(each, Activated | Triggered)]
    return [spell_effect(item), *own] if item.is_spell or item.is_a("Aura") else own


def on_arrival(item: Item) -> list[Effect]:
    """What its triggers do when it enters."""
    triggers = (each for each in abilities(item) if isinstance(each, Triggered))
    own = (Zone.BATTLEFIELD,), Among(THIS)
    return [each.effect for each in triggers if any((e.destination, e.subject) == own for e in each.events)]


def modes(effect: Node | None) -> tuple[Effect, ...]:
    return next((each.modes for each in nodes(effect, Modal)), ())


def targets(effect: Node | None) -> list[Target]:
    return list({each.slot: each for each in nodes(effect, Target)}.values())


def asked_of(test: Filter) -> Iterator[Node]:
    """The parts of a filter that something can pass it by having."""
    return (each for each in walk(test, skip=Not) if not isinstance(test, Not))


def kinds_in(test: Filter) -> list[str]:
    return [each.name for each in asked_of(test) if isinstance(each, HasType)]


def sorts(wanted: Iterable[Target]) -> set[str]:
    """Which of "spell", "ability", "player" and "object" they can be."""
    found = set()
    for part in (each for target in wanted for each in asked_of(target.filter)):
        match part:
            case IsA("spell") | InZone(Zone.STACK):
                found.add("spell")
            case IsA("activated ability" | "triggered ability"):
                found.add("ability")
            case InZone():
                found.add("object")
    players = (each for target in wanted for each in _alternatives(target.filter))
    return found | {"player" for each in players if isinstance(each, IsPlayer | IsOpponent)}


def _alternatives(test: Filter) -> Iterator[Filter]:
    yield test
    for part in getattr(test, "parts", ()):
        yield from _alternatives(part)


def _is(*kinds: type[Node]) -> _Test:
    return lambda part: isinstance(part, kinds)


def _moves_to(*zones: Zone) -> _Test:
    return lambda part: isinstance(part, effects.Move) and part.to in zones


def _shrinks(part: Node) -> bool:
    if isinstance(part, effects.Counters):
        return part.kind.startswith("-")
    return isinstance(part, changes.Boost) and not (isinstance(part.toughness, int) and part.toughness >= 0)


def _makes_a_copy(part: Node) -> bool:
    return isinstance(part, effects.CreateTokens) and not isinstance(part.token, effects.TokenSpec)


def _any(*tests: _Test) -> _Test:
    return lambda part: any(test(part) for test in tests)


_GIVES = _is(changes.Grant, changes.Boost)
_BECOMES = _is(
    changes.AddTypes, changes.SetTypes, changes.SetStats, changes.SetColors, changes.CopyOf, effects.TurnOver
)
_DOES: dict[str, _Test] = {
    "destroy": _is(effects.Destroy),
    "kill": _any(_is(effects.Destroy, effects.DealDamage, effects.Fight), _shrinks),
    "exile": _moves_to(Zone.EXILE),
    "blink": _moves_to(Zone.EXILE),
    "bounce": _moves_to(Zone.HAND),
    "return": _moves_to(Zone.HAND, Zone.BATTLEFIELD),
    "put": _is(effects.Move, effects.PutCounters),
    "remove": _is(effects.RemoveCounters, effects.RemoveAllCounters, effects.RemoveFromCombat),
    "sacrifice": _is(effects.Sacrifice),
    "discard": _is(effects.Discard),
    "tap": _is(effects.Tap),
    "untap": _is(effects.Untap),
    "counter": _is(effects.CounterSpell),
    "copy": _any(_is(Copy, changes.CopyOf), _makes_a_copy),
    "retarget": _is(ChangeTargets),
    "steal": _is(changes.SetController, ExchangeControl),
    "draw": _is(effects.Draw),
    "mill": _is(effects.Mill),
    "scry": _is(library.Scry),
    "shuffle": _is(library.Shuffle),
    "take a turn": _is(ExtraTurns),
    "fight": _is(effects.Fight),
    "transform": _is(effects.TurnOver),
    "phase out": _is(effects.PhaseOut),
    "regenerate": _is(modifications.Regenerate),
    "prevent": _is(modifications.Prevent, modifications.Shield),
    "gain": _any(_is(effects.GainLife), _GIVES),
    "create": _is(effects.CreateTokens),
    "make": _any(_is(effects.CreateTokens, AddMana), _BECOMES),
    "get": _any(_is(effects.CreateTokens, AddMana, library.Search), _GIVES),
    "save": _any(
        _moves_to(Zone.EXILE, Zone.HAND),
        _is(modifications.Prevent, modifications.Shield, modifications.Regenerate, effects.PhaseOut),
        _GIVES,
    ),
    **dict.fromkeys(("deal", "ping"), _is(effects.DealDamage)),
    **dict.fromkeys(("find", "search"), _is(library.Search)),
    **dict.fromkeys(("add", "produce"), _is(AddMana)),
    **dict.fromkeys(("give", "pump"), _any(_GIVES, _is(effects.PutCounters))),
    **dict.fromkeys(("become", "turn", "animate"), _BECOMES),
    **dict.fromkeys(("attach", "equip", "enchant"), _is(effects.Attach)),
}


def does(root: Node | None, verb: str) -> bool:
    """Whether some instruction in it is one that the verb could tell of."""
    test = _DOES.get(verb)
    return test is not None and any(map(test, nodes(root, Node)))


def does_to_its_target(effect: Node | None, verb: str) -> bool:
    """Whether it has one target, and does that to it."""
    if verb not in _DOES or [each.count for each in targets(effect)] != [1]:
        return False
    for instruction in nodes(effect, Effect):
        inside = list(walk(instruction, skip=(Effect, Ability)))
        if any(map(_DOES[verb], inside)) and any(map(_is_aim, inside)):
            return True
    return False


def _is_aim(part: Node) -> bool:
    return isinstance(part, Target | Targeted) or part == Ref("subject")
