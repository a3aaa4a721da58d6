"""One outcome of a scenario: which playing stands for it, the choices that lead to it, and how it is told."""

from itertools import groupby
from typing import NamedTuple

from rules_core.engine import triggers
from rules_core.engine.explore import Fork
from rules_core.engine.state import Event, Game, GameObject, Player
from rules_core.engine.trace import Note, listed
from rules_core.judgement import Branch, Value, Verdict
from rules_core.model.events import Kind
from rules_core.scenario import explain, steps
from rules_core.scenario.credits import cast_of
from rules_core.scenario.finding import Finding
from rules_core.scenario.model import Ask
from rules_core.scenario.reasons import bystanders
from rules_core.scenario.reasons.causes import is_a_choice
from rules_core.scenario.table import Table


class Playing(NamedTuple):
    table: Table
    findings: list[Finding]
    forks: list[Fork]
    asks: tuple[Ask, ...] = ()  # One for each finding; none if the action asked about was refused.


def parting(one: Playing, other: Playing) -> int:
    """The depth of the first fork at which two different playings differ."""
    return next(at for at, (a, b) in enumerate(zip(one.forks, other.forks, strict=False)) if a.taken != b.taken)


def awkwardness(playing: Playing) -> tuple[int, int, int]:
    """Of playings with one outcome, that shown has a reason, is short, and has nobody harm themselves for nothing."""
    game = playing.table.game
    self_harm = sum(
        event.kind in (Kind.DAMAGE, Kind.LOSE_LIFE)
        and event.cause is not None
        and event.cause.controller is _hurt(event)
        for event in game.history
    )
    return doubtfulness(playing), self_harm, len(game.trace)


def _hurt(event: Event) -> Player | None:
    return event.subject.controller if isinstance(event.subject, GameObject) else event.subject or event.player


def is_unexplained(playing: Playing) -> bool:
    return any(finding.unexplained for finding in playing.findings)


def _is_by_choice(finding: Finding) -> bool:
    return bool(finding.reasons) and all(map(is_a_choice, finding.reasons))


def doubtfulness(playing: Playing) -> int:
    """A rule is a better reason than a player's choice, and either is better than none."""
    return 2 if is_unexplained(playing) else any(map(_is_by_choice, playing.findings))


def discount_choices(found: list[Playing]) -> None:
    """That a player declines is no reason if, for no reason that can be found, it doesn't happen when they accept."""
    for playing in found if any(map(is_unexplained, found)) else ():
        playing.findings[:] = [
            each._replace(unexplained=each.unexplained or _is_by_choice(each)) for each in playing.findings
        ]


def deciding_choices(groups: list[list[Playing]]) -> list[tuple[str, str]]:
    """The choices at which playings with different outcomes part."""
    deciders: dict[tuple[str, str], None] = {}
    for other in groups[1:]:
        fork = other[0].forks[max(parting(one, other[0]) for one in groups[0])]
        deciders[fork.chooser, fork.prompt] = None
    return list(deciders)


def named(deciders: list[tuple[str, str]]) -> str:
    """What an answer depends on: "your choice of the target and of whether to pay"."""
    prompts: dict[str, list[str]] = {}
    for chooser, prompt in deciders:
        prompts.setdefault(chooser, []).append(prompt)
    whose = {chooser: "your" if chooser == "you" else f"{chooser}'s" for chooser in prompts}
    return listed(
        f"{whose[who]} choice of {' and of '.join(each)}" if who else listed(each) for who, each in prompts.items()
    )


def _chosen(fork: Fork, game: Game) -> str:
    """The selection as a sentence."""
    player = next((each for each in game.players if each.name == fork.chooser), None)
    if player is None:
        return f"{fork.prompt} is {fork.selection}"
    if fork.prompt.startswith("whether to "):
        return f"{player.does('choose')} {'not ' * (fork.selection == 'no')}{fork.prompt.removeprefix('whether ')}"
    if fork.prompt == triggers.ORDER:
        last = fork.selection.rpartition(" then ")[2]
        return f"{player.does('stack')} {fork.selection}, so {last} resolves first"
    link = "as" if fork.prompt.startswith(("the ", "a ")) else "for"
    return f"{player.does('choose')} {fork.selection} {link} {fork.prompt}"


def _choices(playing: Playing, deciders: list[tuple[str, str]]) -> tuple[str, ...]:
    said = (_chosen(fork, playing.table.game) for fork in playing.forks if (fork.chooser, fork.prompt) in deciders)
    return tuple(explain.sentence(text + steps.how_often(len(list(same)))) for text, same in groupby(said))


def tell(playing: Playing, agreeing: list[Playing], deciders: list[tuple[str, str]]) -> tuple[Branch, tuple[str, ...]]:
    trace, findings = playing.table.game.trace, playing.findings
    # A step that rests on an arbitrary choice doesn't explain a result that holds without it.
    texts = set.intersection(*({note.text for note in each.table.game.trace} for each in agreeing))
    applied = set.intersection(*({note.rules for note in each.table.game.trace} for each in agreeing))
    arbitrary = [note for note in trace if note.text not in texts and (note.rules not in applied or _is_choice(note))]
    remarks = [*bystanders.asides(playing.table.game, findings), *_either_order(trace, arbitrary)]
    order = explain.ranked(trace, findings, remarks, arbitrary)
    story = explain.story(trace, findings, remarks)
    branch = Branch(
        _choices(playing, deciders),
        tuple(Verdict(_short(finding.value), explain.sentence(finding.sentence)) for finding in findings),
        steps.deciding(order, story, cast_of(playing.table.game)),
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
