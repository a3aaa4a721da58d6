"""Choosing, from the trace, the steps and rules that decide an answer. Nothing is composed afterwards."""

from collections.abc import Iterable, Iterator, Sequence

from rules_core.engine.state import GameObject, Player
from rules_core.engine.trace import Note, Weight
from rules_core.judgement import Line
from rules_core.model.terms import Step
from rules_core.scenario.finding import Finding

MOST_STEPS = 6
_FEWEST_STEPS = 2
# The importance that earns a step its place, and that of a step on the way to a "yes", a near miss that is beside the
# question, an ask's own key step, and the reason for the answer.
_TELLING, _CAUSE, _ASIDE, _OWN, _REASON = 4, 7, 8, 9, 10
# Steps that only record the result of the one before: a move, a change of counters or life, coming unattached.
_RESULTS = frozenset({"400.7", "700.4", "701.8a", "701.13a", "701.3d", "701.26a", "122.1", "122.6"})
# Steps whose words already give that result.
_COMPLETE = frozenset(
    {
        "614.6",
        "614.1c",
        "614.12",
        "701.8a",
        "701.19a",
        "701.21a",
        "704.5f",
        "704.5g",
        "704.5h",
        "704.5i",
        "704.5j",
        "704.5m",
        "704.5n",
        "704.5q",
        "122.1c",
    }
)
# Casting, activating, resolving, entering and the like: said only when there is room.
_GOES_WITHOUT_SAYING = frozenset({"400.7", "601.2", "601.2c", "602.2", "603.3", "605.3b", "608.2", "608.3", "701.20a"})
_TOTAL = ", going to "
_STEP_NAMES = {step: step.replace("_", " ") for step in Step} | {
    Step.MAIN1: "first main phase",
    Step.MAIN2: "second main phase",
    Step.BEGIN_COMBAT: "beginning of combat",
    Step.END_COMBAT: "end of combat",
    Step.END: "end step",
}


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return text[:1].upper() + text[1:] + ("" if not text or text.endswith((".", "?", ".”", '."')) else ".")


def lines(notes: Iterable[Note]) -> tuple[Line, ...]:
    return tuple(
        Line(sentence(n.text), tuple(dict.fromkeys(n.rules)), f"Turn {n.turn}, {_STEP_NAMES[n.step]}") for n in notes
    )


def parties(things: Iterable[object]) -> set[object]:
    """A card is the same party to the story in every zone."""
    return {thing.identity if isinstance(thing, GameObject) else thing for thing in things if thing is not None}


def ranked(
    trace: Sequence[Note], findings: Sequence[Finding], asides: Sequence[Note] = (), arbitrary: Sequence[Note] = ()
) -> list[tuple[int, Note]]:
    """The notes with their importance, most decisive first. Those that are `arbitrary` are left out."""
    own = [(_OWN if note.weight is Weight.KEY else _TELLING, note) for finding in findings for note in finding.notes]
    for finding in findings:
        decisive = [note for note in finding.reasons if note.weight is Weight.KEY or not finding.value]
        own += [(_REASON if note in decisive else _CAUSE, note) for note in finding.reasons]
    own += [(_ASIDE, note) for note in asides]
    first_of_each: dict[str, tuple[int, Note]] = {}
    for score, note in sorted([*own, *_by_bearing(trace, findings)], key=lambda pair: -pair[0]):
        if note not in arbitrary or (score == _REASON and not any(finding.value for finding in findings)):
            first_of_each.setdefault(_gist(note), (score, note))
    return list(first_of_each.values())


def _by_bearing(trace: Sequence[Note], findings: Sequence[Finding]) -> Iterator[tuple[int, Note]]:
    """The trace from its end, by weight and by how nearly each step concerns what was asked."""
    asked = parties(thing for finding in findings for thing in finding.about)
    reasons = [note for finding in findings for note in finding.reasons]
    in_layers = [note for finding in findings for note in finding.notes if note.text.startswith("in layer")]
    accounted = bool(reasons) and all(each.reasons and isinstance(each.value, bool) for each in findings)
    settled = max(_place(note, trace) for note in reasons) if accounted else len(trace)
    involved = asked | {each for note in reasons for each in parties(note.about) if not isinstance(each, Player)}
    for at, note in reversed(list(enumerate(trace))):
        concerned, rule = parties(note.about), note.rules[0] if note.rules else ""
        bearing = 2 if concerned & asked else 1 if concerned & involved else 0
        if bearing and note.weight > Weight.ROUTINE and at <= settled:  # What led to this step bears on the answer too.
            involved |= {party for party in concerned if not isinstance(party, Player)}
        score = 3 * note.weight + bearing - 2 * (rule in _GOES_WITHOUT_SAYING and note.weight is Weight.NORMAL)
        if at > settled or (accounted and not bearing):
            score -= 2 + 3 * (note.weight is Weight.KEY)
        elif in_layers and note.weight is Weight.NORMAL:
            score = 0 if rule == "611.2c" else score - 2
        yield max(score, 0) if note.weight else 0, note


def _place(note: Note, trace: Sequence[Note]) -> int:
    """The index of the last step that isn't after it."""
    if note in trace:
        return len(trace) - 1 - trace[::-1].index(note)
    return note.place - 1 if note.place >= 0 else len(trace)


def story(trace: Sequence[Note], findings: Sequence[Finding], asides: Sequence[Note] = ()) -> list[Note]:
    """The trace, with the asks' own steps where they belong."""
    added = (*(note for each in findings for note in (*each.notes, *each.reasons)), *asides)
    own = {note.text: note for note in added if not any(note.text == step.text for step in trace)}.values()
    placed = [(note.place if note.place >= 0 else len(trace), 0, note) for note in own]
    placed += [(at, 1, note) for at, note in enumerate(trace)]
    return [note for _, _, note in sorted(placed, key=lambda each: each[:2])]


def deciding(order: Sequence[tuple[int, Note]], story: Sequence[Note]) -> tuple[Line, ...]:
    """The few that matter most, in the order in which they happen in `story`."""
    wanted = [
        note
        for place, (score, note) in enumerate(order)
        if score >= _TELLING or (score > 2 * bool(place) and place < _FEWEST_STEPS)
    ]
    echoes = _echoes(story, {note.text for note in wanted[: MOST_STEPS + 2]})
    chosen = [_gist(note) for note in wanted if note.text not in echoes][:MOST_STEPS]
    repeats: dict[str, list[Note]] = {}
    for note in story:
        if _gist(note) in chosen:
            repeats.setdefault(_gist(note), []).append(note)
    return lines(_once(notes) for notes in repeats.values())


def _echoes(story: Sequence[Note], told: set[str]) -> set[str]:
    """The steps that say again what a step just before them has said: "is exiled" after "goes to exile instead"."""
    echoes: dict[str, bool] = {}
    for at, note in enumerate(story):
        subject = parties(note.about[:1])
        earlier = (
            each for each in story[max(at - 6, 0) : at] if each.text in told and parties(each.about[:1]) == subject
        )
        records = bool(note.rules) and note.rules[0] in _RESULTS and note.weight is not Weight.KEY
        is_echo = records and any(_gives(each, note) for each in earlier)
        is_echo = is_echo or any(text.startswith(f"{note.text.removesuffix(' the battlefield')}, so ") for text in told)
        echoes[note.text] = echoes.get(note.text, True) and is_echo
    losses = any(text.endswith(("lose the game", "loses the game")) for text in told)
    return {text for text, always in echoes.items() if always} | {
        note.text for note in story if losses and "104.2a" in note.rules
    }


def _gives(step: Note, result: Note) -> bool:
    """An arrival isn't the result of a departure, though the same card makes both."""
    same_object = step.about[0] in result.about if step.about else False
    return (
        same_object
        and not _COMPLETE.isdisjoint(step.rules)
        and not step.text.endswith(("never happens", "isn't lethal"))
    )


def _gist(note: Note) -> str:
    """The same for steps that differ only in the life total that they lead to."""
    return note.text.partition(_TOTAL)[0].removesuffix(".")


def _once(repeats: list[Note]) -> Note:
    """A step that recurs is told where it first happens, with how often."""
    first, count = repeats[0], len(repeats)
    if count == 1 or "n't" in first.text:  # A reason is no truer for being repeated.
        return first
    total = "".join(repeats[-1].text.partition(_TOTAL)[1:])
    return first._replace(text=f"{_gist(first)}{how_often(count)}{total}")


def how_often(count: int) -> str:
    return "" if count == 1 else " (twice)" if count == 2 else f" ({count} times)"


def rules(order: Sequence[tuple[int, Note]], findings: Sequence[Finding] = ()) -> tuple[str, ...]:
    """Every rule cited. The main rules of the key steps come before the lesser ones, and those before the rest."""
    key = [note.rules for score, note in order if note.weight is Weight.KEY or score == _REASON]
    stated = [rule for finding in findings for rule in finding.rules]
    main = [rule for cited in key for rule in cited[:1]] + [rule for cited in key for rule in cited[1:2]]
    return tuple(dict.fromkeys([*stated, *main, *(rule for _, note in order for rule in note.rules)]))
