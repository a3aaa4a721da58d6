"""Playing a scenario under every open choice, and merging the outcomes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from rules_core.engine.effort import LOOKS_IN_A_PLAYING, Effort
from rules_core.engine.explore import Explorer
from rules_core.engine.state import Budget
from rules_core.engine.trace import Note, Weight
from rules_core.engine.witness import Witness
from rules_core.errors import Illegal, TooComplex, Unsupported
from rules_core.judgement import Judgement, Status, Value
from rules_core.scenario import branches, explain, views
from rules_core.scenario.branches import Playing
from rules_core.scenario.finding import Finding
from rules_core.scenario.model import Ask, Scenario
from rules_core.scenario.reasons import despite
from rules_core.scenario.script import Refused
from rules_core.scenario.table import Table

MAX_WORK = 20_000
MAX_WORK_FOR_A_QUESTION = 8_000  # A question may be played several times, to fill in what it leaves out.
MAX_OUTCOMES = 24
MAX_WITNESSED = 32  # The playings of a question in which near misses are recorded.
_TOPICS = {
    "loyalty": ("loyalty", "damage to"),
    "life total": (" life", "the game"),
}


def playings(
    scenario: Scenario, explorer: Explorer[Playing], tables: list[Table], effort: Effort | None = None
) -> list[Playing]:
    """Every way that the scenario can go. `tables` keeps the first and the last begun, even if they raised."""
    budget = Budget(MAX_WORK_FOR_A_QUESTION if scenario.sequential else MAX_WORK, effort or Effort())
    refused: list[Playing] = []
    begun = count()

    def play() -> Playing:
        table = Table(scenario, explorer, budget)
        tables[1:] = [table]
        budget.effort.spend(LOOKS_IN_A_PLAYING)
        budget.spend(20 + sum(placement.count for seat in scenario.seats for placement in seat.cards) // 8)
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
        partings = (playing.forks[branches.parting(playing, other)] for other in legal)
        return any(fork.any_will_do or fork.chooser in triers for fork in partings)

    return legal + [playing for playing in refused if not avoidable(playing)]


def _note(why: Illegal, table: Table) -> Note:
    return Note(why.reason, why.rules, (), Weight.KEY, table.game.turn, table.game.step)


def judge_scenario(
    scenario: Scenario, understood: Sequence[str] = (), assumptions: Sequence[str] = (), effort: Effort | None = None
) -> Judgement:
    """`effort` is shared by the scenarios that one question is played as."""
    explorer: Explorer[Playing] = Explorer()
    tables: list[Table] = []
    try:
        found = playings(scenario, explorer, tables, effort)
        judgement = _merge(found) if found else _illegal(explorer, tables[0])
    except Unsupported as gap:
        judgement = _stopped("unsupported", str(gap), tables[-1], [])
    judgement.understood, judgement.assumptions = tuple(understood), _that_mattered(assumptions, judgement)
    return judgement


def _that_mattered(assumptions: Sequence[str], judgement: Judgement) -> tuple[str, ...]:
    """An assumption about something is left out if neither the verdict nor its steps touch on that."""
    if judgement.status != "computed":
        return tuple(assumptions)
    shown = " ".join(
        [*(each.sentence for each in judgement.verdicts), *(each.text for each in judgement.steps)]
    ).lower()
    idle = [topic for topic, words in _TOPICS.items() if not any(word in shown for word in words)]
    names = {view.name.lower() for player in judgement.before for view in player.battlefield}
    idle += [f"{name} has" for name in sorted(names) if name not in shown]
    return tuple(each for each in assumptions if not any(topic in each.lower() for topic in idle))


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
    branches.discount_choices(found)
    for playing in _seek(found):
        groups.setdefault(repr([finding.value for finding in playing.findings]), []).append(playing)
    if len(groups) > MAX_OUTCOMES:
        raise TooComplex("there are too many possible results: say which choices the players make")
    shown = [min(group, key=branches.awkwardness) for group in groups.values()]
    if len(shown) == 1 and branches.is_unexplained(shown[0]):
        reason = "I may have misread the question: nothing of the kind happens, but I find no rule that says why"
        declined = _stopped("unsupported", reason, shown[0].table, [])
        return replace(declined, unexplained=[[finding.value for finding in shown[0].findings]])
    deciders = branches.deciding_choices(list(groups.values()))
    told = [branches.tell(playing, group, deciders) for playing, group in zip(shown, groups.values(), strict=True)]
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
        judgement.reason = f"It depends on {branches.named(deciders)}."
    return judgement


def _seek(found: list[Playing]) -> list[Playing]:
    """Keep the playings in which a player who seeks the most or the least has chosen so as to get it."""
    if any(len(playing.asks) != len(found[0].asks) for playing in found):
        return found
    for at, ask in enumerate(found[0].asks):
        if ask.seeker:
            avoidable = ask.least and len(found) > 1 and any(playing.findings[at].value for playing in found)
            found = _best_for(ask, at, found, 0)
            for playing in found if avoidable else ():  # The player's own choice is the reason.
                playing.findings[at] = playing.findings[at]._replace(unexplained=False)
            for playing in found if ask.least else ():
                playing.findings[at] = despite.with_no_way_out(playing.findings[at], playing.table.game)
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

    def prospects(subtree: list[Playing]) -> tuple[int, int, int]:
        values = [_number(playing.findings[at].value) * (-1 if ask.least else 1) for playing in subtree]
        return min(values), max(values), -min(map(branches.doubtfulness, subtree))

    return max(subtrees, key=prospects)


def _number(value: Value) -> int:
    if not isinstance(value, int):
        raise Unsupported("I can't compare the possible results")
    return value
