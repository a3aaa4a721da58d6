"""The few steps that are shown with an answer."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules_core.engine.trace import Note, Weight
from rules_core.judgement import Line
from rules_core.scenario.credits import Cast, Doer
from rules_core.scenario.explain import (
    GOES_WITHOUT_SAYING,
    MOST_STEPS,
    TELLING,
    TOTAL,
    gist,
    lines,
    parties,
    with_pronouns,
)

_PICKING = ("can pick", "can target", "can't target")
_FEWEST_STEPS, _ROOM_TO_SPARE = 2, 5
# Steps that only record the result of the one before: a move, a change of counters or life, coming unattached.
_RESULTS = frozenset({"400.7", "700.4", "701.8a", "701.13a", "701.3d", "701.26a", "122.1", "122.6"})
# Steps whose words already give that result.
_STATE_BASED = ("704.5f", "704.5g", "704.5h", "704.5i", "704.5j", "704.5m", "704.5n", "704.5q")
_COMPLETE = frozenset({"614.6", "614.1c", "614.12", "701.8a", "701.19a", "701.21a", "122.1c", *_STATE_BASED})


_NOBODY = Doer()


def deciding(order: Sequence[tuple[int, Note]], story: Sequence[Note], cast: Cast) -> tuple[Line, ...]:
    """Those that matter most, in the order in which they happen in `story`.

    Each card of the `cast` gets a step if there is room.
    """
    doers = cast.doers
    wanted = [
        note
        for place, (score, note) in enumerate(order)
        if score >= TELLING or (score > 2 * bool(place) and place < _FEWEST_STEPS and not _trails(note, order, story))
    ]
    echoes = _echoes(story, {note.text for note in wanted[: MOST_STEPS + 2]})
    chosen = [note for note in wanted if note.text not in echoes][:MOST_STEPS]
    last = max((story.index(note) for note in chosen if note in story), default=len(story))
    spare = [note for _, note in order if note in story[:last] and note.text not in echoes and _is_eventful(note)]
    for name in cast.cards:
        told = any(name in note.text or name in doers.get(note, _NOBODY).name for note in chosen)
        own = (n for n in spare if name in doers.get(n, _NOBODY).name or (n.weight is Weight.KEY and name in n.text))
        chosen += () if told or len(chosen) >= _ROOM_TO_SPARE else islice(own, 1)
    repeats: dict[str, list[Note]] = {gist(note): [] for note in chosen}
    for note in story:
        repeats.get(gist(note), []).append(note)
    shown = sorted(filter(None, repeats.values()), key=lambda notes: story.index(notes[0]))
    return lines(_credited(shown, cast))


def _trails(note: Note, order: Sequence[tuple[int, Note]], story: Sequence[Note]) -> bool:
    """It goes without saying, and comes after the step that decides."""
    first = order[0][1]
    after = first.weight is Weight.KEY and first in story and note in story[story.index(first) + 1 :]
    return after and not GOES_WITHOUT_SAYING.isdisjoint(note.rules[:1])


def _is_eventful(note: Note) -> bool:
    return note.weight > Weight.ROUTINE and (
        note.rules[:1] == ("400.7",) or GOES_WITHOUT_SAYING.isdisjoint(note.rules[:1])
    )


def _credited(shown: list[list[Note]], cast: Cast) -> Iterator[Note]:
    """A spell or ability that no step names is named in the first thing that it does."""
    named = " ".join(notes[0].text for notes in shown)
    for notes in shown:
        first, (name, paying) = notes[0], cast.doers.get(notes[0], _NOBODY)
        note = _once([first._replace(text=cast.quoting.get(first.text, first.text)), *notes[1:]])
        if name.removesuffix("'s ability") not in named:
            named += name
            when = f"as a cost of {name}" if paying else f"as {name} resolves"
            note = note._replace(text=f"{when}, {with_pronouns(note)}")
        yield note


def _echoes(story: Sequence[Note], told: set[str]) -> set[str]:
    """The steps that say again what a step just before them has said: "is exiled" after "goes to exile instead"."""
    echoes: dict[str, bool] = {}
    for at, note in enumerate(story):
        subject = parties(note.about[:1])
        earlier = (
            each for each in story[max(at - 6, 0) : at] if each.text in told and parties(each.about[:1]) == subject
        )
        records = bool(note.rules) and note.rules[0] in _RESULTS and note.weight is not Weight.KEY
        is_echo = (records and any(_gives(each, note) for each in earlier)) or any(
            _includes(t, note.text) for t in told
        )
        echoes[note.text] = echoes.get(note.text, True) and is_echo
    losses = any(text.endswith(("lose the game", "loses the game")) for text in told)
    return {text for text, always in echoes.items() if always} | {
        note.text for note in story if losses and "104.2a" in note.rules
    }


def _includes(fuller: str, text: str) -> bool:
    """The one step says all that the other does, and why."""
    openings = (f"{text.removesuffix(' the battlefield')}, so ", f"{text.replace(' targets ', ' can target ')}:")
    picked = text.endswith(" asks for") and any(f" {verb} " in fuller for verb in _PICKING)
    picked = picked or fuller.endswith(f": {text}")
    lead, x, _ = text.partition(" resolves, X is ")
    return (
        fuller.startswith(openings)
        or picked
        or (bool(x) and fuller != text and fuller.startswith(f"{lead} resolves, "))
    )


def _gives(step: Note, result: Note) -> bool:
    """An arrival isn't the result of a departure, though the same card makes both."""
    same_object = step.about[0] in result.about if step.about else False
    return (
        same_object
        and not _COMPLETE.isdisjoint(step.rules)
        and not step.text.endswith(("never happens", "isn't lethal"))
    )


def _once(repeats: list[Note]) -> Note:
    """A step that recurs is told where it first happens, with how often."""
    first, count = repeats[0], len(repeats)
    if count == 1 or "n't" in first.text:  # A reason is no truer for being repeated.
        return first
    total = "".join(repeats[-1].text.partition(TOTAL)[1:])
    return first._replace(text=f"{gist(first)}{how_often(count)}{total}")


def how_often(count: int) -> str:
    return "" if count == 1 else " (twice)" if count == 2 else f" ({count} times)"
