"""What difference one card makes: the scenario is played as it is, and again with that card's text blank."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_core.engine.pipeline import COST
from rules_core.engine.state import Entity, Event, Game, GameObject
from rules_core.judgement import Judgement, Line, Value, Verdict
from rules_core.model.abilities import Ability, Static
from rules_core.model.events import Kind
from rules_core.model.terms import Zone
from rules_core.scenario import explain
from rules_core.scenario.asks import ASKS, Finding, Table
from rules_core.scenario.model import Ask, Scenario
from rules_core.scenario.questions import blanking, provisos
from rules_core.scenario.questions.changes import WhatHappens
from rules_core.scenario.questions.descriptions import size_of, type_line
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.prices import Price
from rules_core.scenario.questions.verdicts import Told

_BOOKKEEPING = (Kind.TARGET, Kind.BEGIN_STEP, Kind.BEGIN_TURN, Kind.UNBLOCKED, Kind.BLOCKED)
_LOOKS, _ABILITIES = "permanent", "abilities"
_DEED, _DETAIL, _SETS_OFF, _LEAVES = "deed", "detail", "sets off", "leaves"


class Fact(NamedTuple):
    """Something that happened in a playing. A deed is what a card does; a detail is how that turns out."""

    sort: str
    kind: str
    what: str


Facts = dict[Fact, int]
_GOES_AHEAD = Fact(_DEED, "", "")


@dataclass(slots=True)
class Doings(Ask):
    """What `doer`, or else anything, does and how that turns out. `onto` and `kind` narrow it."""

    doer: Party | None
    other: Party  # The card whose influence is in question.
    onto: Party | None = None
    kind: Kind | None = None
    besides: tuple[Ability, ...] = ()  # The doer's abilities that aren't asked about.


@dataclass(slots=True)
class Contrast(Ask):
    """Turns the scenario's one other ask into the question of what `label`, or only its `keyword`, does to that."""

    relation: str  # One of _RELATIONS; or of a number, "raise" or "lower".
    label: str
    yes: str
    no: str
    keyword: str = ""
    reversed: bool = False  # The question is whether the relation doesn't hold.
    by: int | None = None  # How much it is said to raise or lower the number.
    counts: bool = False  # The answer is by how much it does, which stands for "#" in `yes`.
    describes: bool = False  # A second ask says what happens, and that is the answer if the relation holds.
    active: bool = False  # The card acts by being cast or activated, which isn't done in the playing without it.
    narrow: bool = True  # The question says which result is meant, so that any other difference is beside the point.
    refusable: bool = False  # If anything is refused, it is that.
    expected: frozenset[Kind] | None = frozenset()  # What has to happen for a "no" to count. None: no "no" does.
    reason: Line | None = None  # Why it would make no difference.


@ASKS.of(Contrast)
def _left_to_judge(ask: Contrast, table: Table) -> None:
    """No single playing answers it."""


@ASKS.of(Doings)
def _doings(ask: Doings, table: Table) -> Finding:
    game = table.game
    facts: Counter[Fact] = Counter()
    for fact, amount in (*_events(ask, game), *_results(ask, game)):
        facts[fact] += amount
    parties = [each for each in (ask.doer, ask.other, ask.onto) if each]
    about = tuple(entity for party in parties for entity in party.involved(game))
    return Finding([[*fact, amount] for fact, amount in sorted(facts.items())], about=about)


def _events(ask: Doings, game: Game) -> Iterator[tuple[Fact, int]]:
    for event in (each for each in game.history if not _comes_of(each, ask.besides)):
        if event.kind is Kind.TRIGGER and ask.other.has(event.subject, game):
            causes = [each for each in event.detail.events if _is_of_kind(each, ask.kind)]
            if any(_is_by(ask.doer, each, game) or _is_about(ask.doer, each, game) for each in causes):
                yield Fact(_SETS_OFF, "", ""), 1
            continue
        if event.kind is Kind.COPY_SPELL and _is_by(ask.other, event, game):
            yield Fact(_DETAIL, event.kind, ""), 1
        if ask.doer is None and ask.other.has(event.subject, game) and _is_part_of_using(event):
            continue
        if ask.doer and not ask.onto and event.kind is not Kind.ADD_COUNTERS and ask.other.has(event.subject, game):
            continue  # With its text blank, the card itself may be a different thing to do it to.
        by = _is_by(ask.doer, event, game)
        if ask.onto and not ask.kind and _is_about(ask.onto, event, game) and event.origin is Zone.BATTLEFIELD:
            rescued = event.cause is not None and ask.other.has(event.cause.root.source, game)
            yield from [(Fact(_LEAVES, "", ""), 1)] * (not rescued)
        if event.kind in _BOOKKEEPING or not (by or _is_about(ask.doer, event, game)):
            continue
        if ask.kind not in (None, event.kind) or (ask.onto is not None and not _is_about(ask.onto, event, game)):
            continue
        what = " ".join(map(_name, (event.subject if event.kind is not Kind.DRAW else None, event.player)))
        fact = Fact(
            _DEED if by and (ask.kind or _is_deed(event)) else _DETAIL,
            event.kind,
            f"{what} {event.label} {event.destination}",
        )
        yield fact, event.amount or 1
        if event.kind in (Kind.CAST, Kind.ACTIVATE) and event.cause is not None:
            yield Fact(_DETAIL, "cost", what), len(event.cause.mana_spent)


def _comes_of(event: Event, abilities: tuple[Ability, ...]) -> bool:
    context = event.detail if event.kind is Kind.TRIGGER else event.cause and event.cause.root
    if context is not None and context.ability in abilities:
        return True
    return bool(abilities) and event.parent is not None and _comes_of(event.parent, abilities)


def _is_of_kind(event: Event, kind: Kind | None) -> bool:
    """Or a part or result of one: a token enters as it is created."""
    return kind in (None, event.kind, *event.tags) or (event.parent is not None and _is_of_kind(event.parent, kind))


def _is_by(doer: Party | None, event: Event, game: Game) -> bool:
    if doer is None or (event.parent is not None and _is_by(doer, event.parent, game)):
        return True
    if any(_is_by(doer, each, game) for each in _in_place_of(event)):
        return True
    own = event.kind in (Kind.TRIGGER, Kind.ATTACK, Kind.PLAY_LAND) and doer.has(event.subject, game)
    dealt = event.kind in (Kind.DAMAGE, Kind.ADD_MANA) and doer.has(event.source, game)
    return own or dealt or (event.cause is not None and doer.has(event.cause.root.source, game))


def _in_place_of(event: Event) -> list[Event]:
    """The like event that it replaces: two draws instead of one are still the doing of what called for that one."""
    cause = event.cause
    replaced = cause.events if cause is not None and isinstance(cause.ability, Static) else ()
    return [each for each in replaced if each.kind is event.kind and not each.turn]


def _is_about(party: Party | None, event: Event, game: Game) -> bool:
    return party is None or party.has(event.subject, game) or (bool(party.players) and party.has(event.player, game))


def _is_part_of_using(event: Event) -> bool:
    announced = event.kind in (Kind.CAST, Kind.ACTIVATE, Kind.COUNTER_SPELL)
    return announced or Zone.STACK in (event.origin, event.destination) or COST in event.tags


def _is_deed(event: Event) -> bool:
    """Not a cost, a consequence, a step on the way or a spent spell's going to the graveyard."""
    spent = event.origin is Zone.STACK and event.destination is not Zone.BATTLEFIELD
    shuffling = event.kind is Kind.ACTION and event.label in ("shuffle", "reveal", "look")
    arrival = event.parent if event.kind is Kind.ADD_COUNTERS else None
    on_arrival = arrival is not None and arrival.kind is Kind.MOVE and arrival.origin is not Zone.GRAVEYARD
    return (event.parent is None or on_arrival) and not (
        spent or shuffling or not event.tags.isdisjoint((COST, "payment"))
    )


def _name(entity: Entity | None) -> str:
    return entity.card.name if isinstance(entity, GameObject) else str(entity or "")


def _results(ask: Doings, game: Game) -> Iterator[tuple[Fact, int]]:
    """The lasting effects that the doer made, and what it and the permanents that it brought are like."""
    if ask.kind is not None:
        return
    for effect in game.effects:
        concerns = ask.onto is None or any(ask.onto.has(each, game) for each in effect.affected or ())
        if concerns and (ask.doer is None or ask.doer.has(effect.context.root.source, game)):
            yield Fact(_DEED, "effect", type(effect.node).__name__), 1
    brought = {event.result for event in game.history if _is_by(ask.doer, event, game)}
    for each in game.battlefield:
        if (ask.doer is None or each in brought or ask.doer.has(each, game)) and not ask.other.has(each, game):
            traits = each.traits
            looks = (type_line(each), size_of(each), sorted(traits.colors), each.tapped)
            yield Fact(_DETAIL, _LOOKS, f"{each.card.name} {each.controller} {traits.name} {looks}"), 1
            yield Fact(_DETAIL, _ABILITIES, each.card.name), len(traits.abilities)


def judge(scenario: Scenario, play: Callable[[Scenario], Judgement]) -> Judgement:
    """The judgement of a scenario, which is played twice if it asks for a contrast."""
    ask = next((each for each in scenario.asks if isinstance(each, Contrast)), None)
    actual = play(scenario)
    if ask is not None and actual.unexplained:  # If the card makes the difference, it is the reason.
        actual = replace(actual, status="computed", outcomes=actual.unexplained, unexplained=[])
    if ask is None:
        return provisos.checked(scenario, actual, play)
    if not actual.outcomes:
        return actual
    blanked = blanking.without(scenario, ask.label, ask.keyword, active=ask.active)
    others = [each for each in blanked.asks if not isinstance(each, Told | WhatHappens)]
    control = play(replace(blanked, asks=others))
    if not control.outcomes:
        return control if control.status == "unsupported" else undecided(actual.rules)
    before, after = ([_facts(outcome) for outcome in each.outcomes] for each in (control, actual))
    if ask.relation in ("raise", "lower"):
        return _difference(
            ask, control, actual, may_be_free=any(isinstance(each.ask, Price) for each in scenario.script)
        )
    refused = ask.refusable and actual.outcomes == [[False]]
    holds = not refused and _RELATIONS[ask.relation](before, after)
    if not holds and not (ask.expected is not None if refused else _had_its_chance(ask, before, after)):
        return undecided(actual.rules)
    shown = _most_telling(actual, before, after)
    if not (refused or _changes(before, after)):
        shown = _with_reason(shown, ask.reason)
    value = holds != ask.reversed
    verdict = Verdict("yes" if value else "no", explain.sentence(ask.yes if value else ask.no))
    if ask.describes:
        told = shown.verdicts[1:] if holds else ()
        verdict = told[0] if told else verdict._replace(value="it stops it" if holds else "no effect")
    judgement = replace(shown, status="computed", reason="", verdicts=(verdict,), outcomes=[[value]])
    return provisos.checked(scenario, judgement, play, provisos.OnlyIfNot)


def _difference(ask: Contrast, control: Judgement, actual: Judgement, *, may_be_free: bool) -> Judgement:
    numbers = [outcome[0] for each in (control, actual) for outcome in each.outcomes]
    if (
        len(numbers) != 2
        or not (isinstance(numbers[0], int) and isinstance(numbers[1], int))
        or not (may_be_free or any(numbers))
    ):
        return Judgement.declined("Ask how much there is in all.", actual.rules)
    change = max((numbers[1] - numbers[0]) * (1 if ask.relation == "raise" else -1), 0)
    holds = change > 0 and ask.by in (None, change)
    words = ask.yes.replace("#", str(change)).replace("(s)", "s" * (change != 1)) if holds else ask.no
    verdict = Verdict(str(change) if ask.counts else "yes" if holds else "no", explain.sentence(words))
    shown = actual if change else _with_reason(actual, ask.reason)
    return replace(shown, verdicts=(verdict,), outcomes=[[change if ask.counts else holds]])


def _with_reason(judgement: Judgement, reason: Line | None) -> Judgement:
    if reason is None or any(re.search("doesn't (apply|trigger|forbid that):", each.text) for each in judgement.steps):
        return judgement
    steps = (*judgement.steps[-explain.MOST_STEPS + 1 :], reason)
    return replace(judgement, steps=steps, rules=tuple(dict.fromkeys(reason.rules + judgement.rules)))


def undecided(rules: tuple[str, ...] = ()) -> Judgement:
    return Judgement.declined("Describe what is played, and ask what happens.", rules)


def is_found(asks: Sequence[Ask], judgement: Judgement) -> bool:
    """Whether the judgement is that the relation holds."""
    return any(isinstance(ask, Contrast) and judgement.outcomes == [[not ask.reversed]] for ask in asks)


def _most_telling(actual: Judgement, before: list[Facts], after: list[Facts]) -> Judgement:
    """The way of playing it in which the most happens, among those that go differently without the card."""
    if not actual.branches:
        return actual
    at = max(range(len(after)), key=lambda at: (after[at] not in before, len(actual.branches[at].trace)))
    branch = actual.branches[at]
    return replace(actual, verdicts=branch.verdicts, steps=branch.steps, trace=branch.trace, branches=())


def _facts(outcome: Sequence[Value]) -> Facts:
    value = outcome[0]
    if not isinstance(value, list):
        return {_GOES_AHEAD: value} if value and isinstance(value, int) else {}
    rows = [row for row in value if isinstance(row, list)]
    return {Fact(*map(str, row[:-1])): row[-1] for row in rows if isinstance(row[-1], int)}


def _of_sort(playings: list[Facts], sort: str) -> set[Fact]:
    return {fact for facts in playings for fact in facts if fact.sort == sort}


def _stops(before: list[Facts], after: list[Facts]) -> bool:
    if _of_sort(before, _LEAVES):
        return not _of_sort(after, _LEAVES)
    return bool(_of_sort(before, _DEED) - _of_sort(after, _DEED))


def _changes(before: list[Facts], after: list[Facts]) -> bool:
    return any(facts not in before for facts in after) or any(facts not in after for facts in before)


def _helps(before: list[Facts], after: list[Facts]) -> bool:
    """Something more or different is done. That permanents look different isn't enough."""
    return _changes(*(_besides(each, _LOOKS, _ABILITIES) for each in (before, after))) and not _stops(before, after)


def _besides(playings: list[Facts], *kinds: str) -> list[Facts]:
    return [{fact: amount for fact, amount in facts.items() if fact.kind not in kinds} for facts in playings]


def _doubles(before: list[Facts], after: list[Facts]) -> bool:
    def most(playings: list[Facts], fact: Fact) -> int:
        return max(facts.get(fact, 0) for facts in playings)

    return any(most(after, fact) == 2 * most(before, fact) > 0 for facts in before for fact in facts)


_RELATIONS: dict[str, Callable[[list[Facts], list[Facts]], bool]] = {
    "stop": _stops,
    "change": _changes,
    "double": _doubles,
    "help": _helps,
    "add": lambda before, after: _changes(_besides(before, _ABILITIES), _besides(after, _ABILITIES)),
    "trigger": lambda before, after: bool(_of_sort(after, _SETS_OFF)),
}


def _had_its_chance(ask: Contrast, before: list[Facts], after: list[Facts]) -> bool:
    """Whether all that was expected happened without the card, and no choice would let the card stop some of it."""
    seen = {fact.kind for facts in before for fact in facts}
    if ask.expected is None or not seen or not ask.expected <= seen:
        return False
    if ask.relation != "trigger" and not ask.narrow and _changes(before, after):
        return False  # It does something to it, and a player might well call that stopping it or working with it.
    shapes = [{frozenset(f for f in facts if f.sort in (_DEED, _LEAVES)) for facts in each} for each in (before, after)]
    return ask.relation != "stop" or all(any(old <= new for old in shapes[0]) for new in shapes[1]) or len(after) == 1
