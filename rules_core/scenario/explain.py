"""Choosing, from the trace, the steps and rules that decide an answer. Nothing is composed afterwards."""

from collections.abc import Iterable, Sequence

from rules_core.engine.state import GameObject, Player
from rules_core.engine.trace import Note, Weight
from rules_core.judgement import Line
from rules_core.model.terms import Step
from rules_core.scenario.finding import Finding

MOST_STEPS = 6
_FEWEST_STEPS = 3
_TELLING, _OWN, _REASON = 4, 9, 10  # The importance that earns a step its place, of an ask's own, and of a reason.
# Casting, activating, resolving, entering and the like: said only when there is room.
_GOES_WITHOUT_SAYING = frozenset({"400.7", "601.2", "601.2c", "602.2", "603.3", "605.3b", "608.2", "608.3", "701.20a"})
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
    return tuple(Line(sentence(n.text), n.rules, f"Turn {n.turn}, {_STEP_NAMES[n.step]}") for n in notes)


def _who(things: Iterable[object]) -> set[object]:
    """A card is the same party to the story in every zone."""
    return {thing.identity if isinstance(thing, GameObject) else thing for thing in things if thing is not None}


def ranked(trace: Sequence[Note], findings: Sequence[Finding]) -> list[tuple[int, Note]]:
    """The notes with their importance, most decisive first: by weight, and by bearing on what was asked."""
    asked = _who(thing for finding in findings for thing in finding.about)
    involved = set(asked)
    scored = []
    for note in reversed(trace):
        parties = _who(note.about)
        bearing = 2 if parties & asked else 1 if parties & involved else 0
        if bearing and note.weight > Weight.ROUTINE:  # What led to this step bears on the answer too.
            involved |= {party for party in parties if not isinstance(party, Player)}
        expected = bool(note.rules) and note.rules[0] in _GOES_WITHOUT_SAYING and note.weight is Weight.NORMAL
        scored.append((3 * note.weight + bearing - 2 * expected if note.weight else 0, note))
    own = [(_OWN if note.weight is Weight.KEY else _TELLING, note) for finding in findings for note in finding.notes]
    own += [(_REASON, note) for finding in findings for note in finding.reasons]
    first_of_each: dict[str, tuple[int, Note]] = {}
    for score, note in sorted(own + scored, key=lambda pair: -pair[0]):
        first_of_each.setdefault(note.text, (score, note))
    return list(first_of_each.values())


def story(trace: Sequence[Note], findings: Sequence[Finding]) -> list[Note]:
    """The trace, with the asks' own steps where they belong."""
    own = dict.fromkeys(note for each in findings for note in (*each.notes, *each.reasons) if note not in trace)
    placed = [(note.place if note.place >= 0 else len(trace), 0, note) for note in own]
    placed += [(at, 1, note) for at, note in enumerate(trace)]
    return [note for _, _, note in sorted(placed, key=lambda each: each[:2])]


def deciding(order: Sequence[tuple[int, Note]], story: Sequence[Note]) -> tuple[Line, ...]:
    """The few that matter most, in the order in which they happen in `story`."""
    chosen = {
        note.text
        for place, (score, note) in enumerate(order[:MOST_STEPS])
        if score >= _TELLING or (score and place < _FEWEST_STEPS)
    }
    repeats: dict[str, list[Note]] = {}
    for note in story:
        if note.text in chosen:
            repeats.setdefault(note.text, []).append(note)
    return lines(_once(notes) for notes in repeats.values())


def _once(repeats: list[Note]) -> Note:
    """A step that recurs is told where it first happens, with how often."""
    first, count = repeats[0], len(repeats)
    often = "twice" if count == 2 else f"{count} times"
    is_a_reason = first.weight is Weight.KEY  # A reason is no truer for being repeated.
    return first if count == 1 or is_a_reason else first._replace(text=f"{first.text.removesuffix('.')} ({often})")


def rules(order: Sequence[tuple[int, Note]], findings: Sequence[Finding] = ()) -> tuple[str, ...]:
    """Every rule cited. The main rules of the key steps come before the lesser ones, and those before the rest."""
    key = [note.rules for score, note in order if note.weight is Weight.KEY or score == _REASON]
    stated = [rule for finding in findings for rule in finding.rules]
    main = [rule for cited in key for rule in cited[:1]] + [rule for cited in key for rule in cited[1:2]]
    return tuple(dict.fromkeys([*stated, *main, *(rule for _, note in order for rule in note.rules)]))
