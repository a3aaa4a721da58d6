"""Playing a scenario under every open choice, and merging the outcomes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rules_core.engine.explore import Explorer, Fork
from rules_core.engine.state import Budget, Event, GameObject, Player
from rules_core.engine.trace import Note, Weight, listed
from rules_core.engine.witness import Witness
from rules_core.errors import Illegal, TooComplex, Unsupported
from rules_core.judgement import Branch, Judgement, Status, Value, Verdict
from rules_core.model.events import Kind
from rules_core.scenario import explain, views
from rules_core.scenario.finding import Finding
from rules_core.scenario.model import Ask, Scenario
from rules_core.scenario.reasons import bystanders
from rules_core.scenario.script import Refused
from rules_core.scenario.table import Table

MAX_WORK = 20_000
MAX_WORK_FOR_A_QUESTION = 8_000  # A question may be played several times, to fill in what it leaves out.
MAX_OUTCOMES = 24
MAX_WITNESSED = 32  # The playings of a question in which near misses are recorded.


class Playing(NamedTuple):
    table: Table
    findings: list[Finding]
    forks: list[Fork]
    asks: tuple[Ask, ...] = ()  # One for each finding; none if the action asked about was refused.


def playings(scenario: Scenario, explorer: Explorer[Playing], tables: list[Table]) -> list[Playing]:
    """Every way that the scenario can go. `tables` keeps the first and the last begun, even if they raised."""
    budget = Budget(MAX_WORK_FOR_A_QUESTION if scenario.sequential else MAX_WORK)
    refused: list[Playing] = []
    begun = count()

    def play() -> Playing:
        budget.spend(20 + sum(placement.count for seat in scenario.seats for placement in seat.cards) // 8)
        table = Table(scenario, explorer, budget)
        tables[1:] = [table]
        if scenario.sequential and next(begun) < MAX_WITNESSED:
            table.game.witness = Witness(table.game)
        try:
            found = table.play()
        except Refused as why:
            finding = Finding(False, scenario.refusal, notes=(_note(why, table),))
            refused.append(Playing(table, [finding], explorer.path()))
            raise
        return Playing(table, [finding for _, finding in found], explorer.path(), tuple(ask for ask, _ in found))

    try:
        legal = list(explorer.outcomes(play))
    except RecursionError:
        raise TooComplex("this sets off a chain of effects with no end") from None
    triers = {entry.player for entry in scenario.script if entry.tried}

    def avoidable(playing: Playing) -> bool:
        budget.spend(len(legal) // 8)
        partings = (playing.forks[_parting(playing, other)] for other in legal)
        return any(fork.any_will_do or fork.chooser in triers for fork in partings)

    return legal + [playing for playing in refused if not avoidable(playing)]


def _parting(one: Playing, other: Playing) -> int:
    """The depth of the first fork at which two different playings differ."""
    return next(at for at, (a, b) in enumerate(zip(one.forks, other.forks, strict=False)) if a.taken != b.taken)


def _note(why: Illegal, table: Table) -> Note:
    return Note(why.reason, why.rules, (), Weight.KEY, table.game.turn, table.game.step)


def judge_scenario(scenario: Scenario, understood: Sequence[str] = (), assumptions: Sequence[str] = ()) -> Judgement:
    explorer: Explorer[Playing] = Explorer()
    tables: list[Table] = []
    try:
        found = playings(scenario, explorer, tables)
        judgement = _merge(found) if found else _illegal(explorer, tables[0])
    except Unsupported as gap:
        judgement = _stopped("unsupported", str(gap), tables[-1], [])
    judgement.understood, judgement.assumptions = tuple(understood), tuple(assumptions)
    return judgement


def _illegal(explorer: Explorer[Playing], table: Table) -> Judgement:
    why = explorer.failures[0]
    for card in (placement.card for seat in table.scenario.seats for placement in seat.cards):
        if card.unread:  # It might be what makes the script legal.
            raise Unsupported(f"I can't read this text of {card.name}: “{card.unread[0]}”")
    return _stopped("illegal", why.reason, table, [_note(why, table)])


def _stopped(status: Status, reason: str, table: Table, notes: list[Note]) -> Judgement:
    trace = table.game.trace
    order = explain.ranked(trace, [Finding(None, notes=tuple(notes))])
    story = explain.lines([*trace, *notes])
    steps = explain.lines(notes)
    return Judgement(status, explain.sentence(reason), (), steps, story, explain.rules(order), before=table.before)


def _merge(found: list[Playing]) -> Judgement:
    groups: dict[str, list[Playing]] = {}
    for playing in _seek(found):
        groups.setdefault(repr([finding.value for finding in playing.findings]), []).append(playing)
    if len(groups) > MAX_OUTCOMES:
        raise TooComplex("there are too many possible results: say which choices the players make")
    shown = [min(group, key=_awkwardness) for group in groups.values()]
    if len(shown) == 1 and _is_unexplained(shown[0]):
        reason = "I may have misread the question: it comes out as no, but I find no rule that says why"
        declined = _stopped("unsupported", reason, shown[0].table, [])
        return replace(declined, unexplained=[[finding.value for finding in shown[0].findings]])
    deciders = _deciders(list(groups.values()))
    told = [_tell(playing, group, deciders) for playing, group in zip(shown, groups.values(), strict=True)]
    judgement = Judgement(
        "computed",
        steps=told[0][0].steps,
        trace=told[0][0].trace,
        rules=tuple(dict.fromkeys(rule for _, rules in told for rule in rules)),
        outcomes=[[finding.value for finding in playing.findings] for playing in shown],
        before=shown[0].table.before,
        after=views.board(shown[0].table.game),
    )
    if len(shown) == 1:
        judgement.verdicts = told[0][0].verdicts
    else:
        judgement.status, judgement.branches = "depends", tuple(branch for branch, _ in told)
        judgement.reason = f"It depends on {listed(_whose_choice(*decider) for decider in deciders)}."
    return judgement


def _awkwardness(playing: Playing) -> tuple[bool, int, int]:
    """Of playings with one outcome, that shown has a reason, is short, and has nobody harm themselves for nothing."""
    game = playing.table.game
    self_harm = sum(
        event.kind in (Kind.DAMAGE, Kind.LOSE_LIFE)
        and event.cause is not None
        and event.cause.controller is _hurt(event)
        for event in game.history
    )
    return _is_unexplained(playing), self_harm, len(game.trace)


def _hurt(event: Event) -> Player | None:
    return event.subject.controller if isinstance(event.subject, GameObject) else event.subject or event.player


def _is_unexplained(playing: Playing) -> bool:
    return any(finding.unexplained for finding in playing.findings)


def _seek(found: list[Playing]) -> list[Playing]:
    """Keep the playings in which a player who seeks the most or the least has chosen so as to get it."""
    if any(len(playing.asks) != len(found[0].asks) for playing in found):
        return found
    for at, ask in enumerate(found[0].asks):
        if ask.seeker and len(found) > 1:
            avoidable = ask.least and any(playing.findings[at].value for playing in found)
            found = _best_for(ask, at, found, 0)
            for playing in found if avoidable else ():  # The player's own choice is the reason.
                playing.findings[at] = playing.findings[at]._replace(unexplained=False)
    return found


def _best_for(ask: Ask, at: int, found: list[Playing], depth: int) -> list[Playing]:
    if len(found) == 1 or depth >= len(found[0].forks):
        return found
    by_option: dict[int, list[Playing]] = {}
    for playing in found:
        by_option.setdefault(playing.forks[depth].taken, []).append(playing)
    subtrees = [_best_for(ask, at, group, depth + 1) for group in by_option.values()]
    if ask.seeker not in ("*", found[0].forks[depth].chooser):
        return [playing for subtree in subtrees for playing in subtree]

    def prospects(subtree: list[Playing]) -> tuple[int, int, bool]:
        values = [_number(playing.findings[at].value) * (-1 if ask.least else 1) for playing in subtree]
        return min(values), max(values), not all(map(_is_unexplained, subtree))

    return max(subtrees, key=prospects)


def _number(value: Value) -> int:
    if not isinstance(value, int):
        raise Unsupported("I can't compare the possible results")
    return value


def _deciders(groups: list[list[Playing]]) -> list[tuple[str, str]]:
    """The choices at which playings with different outcomes part."""
    deciders: dict[tuple[str, str], None] = {}
    for other in groups[1:]:
        fork = other[0].forks[max(_parting(one, other[0]) for one in groups[0])]
        deciders[fork.chooser, fork.prompt] = None
    return list(deciders)


def _whose_choice(chooser: str, prompt: str) -> str:
    whose = "your" if chooser == "you" else f"{chooser}'s"
    return f"{whose} choice of {prompt}" if chooser else prompt


def _tell(playing: Playing, agreeing: list[Playing], deciders: list[tuple[str, str]]) -> tuple[Branch, tuple[str, ...]]:
    trace, findings = playing.table.game.trace, playing.findings
    # A step that rests on an arbitrary choice doesn't explain a result that holds without it.
    texts = set.intersection(*({note.text for note in each.table.game.trace} for each in agreeing))
    applied = set.intersection(*({note.rules for note in each.table.game.trace} for each in agreeing))
    arbitrary = [note for note in trace if note.text not in texts and (note.rules not in applied or _is_choice(note))]
    remarks = [*bystanders.asides(playing.table.game, findings), *_either_order(trace, arbitrary)]
    order = explain.ranked(trace, findings, remarks, arbitrary)
    story = explain.story(trace, findings, remarks)
    branch = Branch(
        tuple(
            explain.sentence(f"{fork.prompt}: {fork.selection}")
            for fork in playing.forks
            if (fork.chooser, fork.prompt) in deciders
        ),
        tuple(Verdict(_short(finding.value), explain.sentence(finding.sentence)) for finding in findings),
        explain.deciding(order, story),
        explain.lines(story),
    )
    return branch, explain.rules(order, findings)


def _is_choice(note: Note) -> bool:
    return not {"601.2c", "608.2d", "616.1"}.isdisjoint(note.rules[:2])


def _either_order(trace: list[Note], arbitrary: list[Note]) -> list[Note]:
    """Where replacement effects compete and the choice between them makes no difference to the answer."""
    note = next((each for each in arbitrary if "616.1" in each.rules), None)
    if note is None:
        return []
    text = f"{note.text.partition(', and as')[0]}, and the answer is the same whichever applies first"
    return [note._replace(text=text, place=trace.index(note))]


def _short(value: Value) -> str:
    if isinstance(value, list):
        return ", ".join(map(_short, value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
