"""Choosing, from the trace, the steps and rules that decide an answer. Nothing is composed afterwards."""

from collections.abc import Iterable, Sequence

from rules_core.engine.state import GameObject
from rules_core.engine.trace import Note, Weight
from rules_core.judgement import Line
from rules_core.model.terms import Step
from rules_core.scenario.finding import Finding

MOST_STEPS = 6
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


def ranked(trace: Sequence[Note], findings: Sequence[Finding]) -> list[Note]:
    """The notes, most decisive first: the findings' own, then by weight and by bearing on what was asked."""
    asked = _who(thing for finding in findings for thing in finding.about)

    def importance(place: int) -> tuple[int, int]:
        note = trace[place]
        return 3 * note.weight + 2 * (not asked.isdisjoint(_who(note.about))), place

    own = sorted((note for finding in findings for note in finding.notes), key=lambda note: -note.weight)
    notes = own + [trace[place] for place in sorted(range(len(trace)), key=importance, reverse=True)]
    first_of_each: dict[str, Note] = {}
    for note in notes:
        first_of_each.setdefault(note.text, note)
    return list(first_of_each.values())


def deciding(order: Sequence[Note], story: Sequence[Note]) -> tuple[Line, ...]:
    """The first few of `order`, in the order in which they happen in `story`."""
    chosen = {id(note) for note in [note for note in order if note.weight > Weight.ROUTINE][:MOST_STEPS]}
    return lines({id(note): note for note in story if id(note) in chosen}.values())


def rules(order: Sequence[Note], findings: Sequence[Finding] = ()) -> tuple[str, ...]:
    """Every rule cited. A key step's rules all come before an ordinary step's."""
    key = [rule for note in order if note.weight is Weight.KEY for rule in note.rules[:2]]
    stated = [rule for finding in findings for rule in finding.rules]
    return tuple(dict.fromkeys([*stated, *key, *(rule for note in order for rule in note.rules)]))
