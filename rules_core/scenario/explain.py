"""Ranking the steps of a playing, and their rules, by how much they decide the answer."""

from collections.abc import Iterable, Iterator, Sequence

from rules_core.engine.state import GameObject, Player
from rules_core.engine.trace import Note, Weight
from rules_core.judgement import Line
from rules_core.model.terms import Step
from rules_core.scenario.finding import Finding

MOST_STEPS = 6
# The importance that earns a step its place, and that of a step on the way to a "yes", a near miss that is beside the
# question, an ask's own key step, and the reason for the answer.
TELLING, _CAUSE, _ASIDE, _OWN, _REASON = 4, 7, 8, 9, 10
# Casting, activating, resolving, entering and the like: said only when there is room.
GOES_WITHOUT_SAYING = frozenset({"400.7", "601.2", "601.2c", "602.2", "603.3", "605.3b", "608.2", "608.3", "701.20a"})
NOTHING_TO_TARGET = frozenset({"603.3d", "601.2c", "115.1"})  # The question may just not have mentioned the target.
_TIDYING = frozenset({"704.5d", "704.5n"})  # A token ceases to exist, or an Equipment comes off.
_NO_CHANGE = "as they are"
TOTAL = ", going to "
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
        Line(sentence(with_pronouns(n)), tuple(dict.fromkeys(n.rules)), f"Turn {n.turn}, {_STEP_NAMES[n.step]}")
        for n in notes
    )


def with_pronouns(note: Note) -> str:
    """ "Alex searches their library"."""
    for each in note.about:
        player = each.controller if isinstance(each, GameObject) else each
        if isinstance(player, Player) and player.name != "you" and note.text.startswith(f"{player} "):
            return note.text.replace(f" {player.possessive} ", " their ")
    return note.text


def parties(things: Iterable[object]) -> set[object]:
    """A card is the same party to the story in every zone."""
    return {thing.identity if isinstance(thing, GameObject) else thing for thing in things if thing is not None}


def ranked(
    trace: Sequence[Note], findings: Sequence[Finding], asides: Sequence[Note] = (), arbitrary: Sequence[Note] = ()
) -> list[tuple[int, Note]]:
    """The notes with their importance, most decisive first. Those that are `arbitrary` are left out."""
    own = [(_OWN if note.weight is Weight.KEY else TELLING, note) for finding in findings for note in finding.notes]
    for finding in findings:
        decisive = [note for note in finding.reasons if note.weight is Weight.KEY or not finding.value]
        own += [(_REASON if note in decisive else _CAUSE, note) for note in finding.reasons]
    own = [(2 if note.text.endswith(_NO_CHANGE) and len(own) > 1 else score, note) for score, note in own]
    own += [(_ASIDE, note) for note in asides]
    first_of_each: dict[str, tuple[int, Note]] = {}
    for score, note in sorted([*own, *_by_bearing(trace, findings)], key=lambda pair: -pair[0]):
        if note not in arbitrary or (score == _REASON and not any(finding.value for finding in findings)):
            first_of_each.setdefault(gist(note), (score, note))
    return list(first_of_each.values())


def _by_bearing(trace: Sequence[Note], findings: Sequence[Finding]) -> Iterator[tuple[int, Note]]:
    """The trace from its end, by weight and by how nearly each step concerns what was asked."""
    asked = parties(thing for finding in findings for thing in finding.about)
    reasons = [note for finding in findings for note in finding.reasons]
    own = [note for finding in findings for note in finding.notes if note.weight is Weight.KEY]
    in_layers = any(note.text.startswith("in layer") for note in own)
    accounted = bool(reasons) and all(each.reasons and isinstance(each.value, int) for each in findings)
    settled = max(_place(note, trace) for note in reasons) if accounted else len(trace)
    involved = asked | {each for note in reasons for each in parties(note.about) if not isinstance(each, Player)}
    for at, note in reversed(list(enumerate(trace))):
        concerned, rule = parties(note.about), note.rules[0] if note.rules else ""
        bearing = 2 if concerned & asked else 1 if concerned & involved else 0
        if accounted and note.weight is Weight.NORMAL and _is_incidental(note, concerned & involved):
            bearing = 0
        if bearing and note.weight > Weight.ROUTINE and at <= settled:  # What led to this step bears on the answer too.
            involved |= {party for party in concerned if not isinstance(party, Player)}
        score = 3 * note.weight + bearing - 2 * (rule in GOES_WITHOUT_SAYING and note.weight is Weight.NORMAL)
        if note.rules and NOTHING_TO_TARGET.issuperset(note.rules):
            score = min(score, TELLING - 1)
        elif at > settled or (accounted and not bearing):
            score -= 2 + 3 * (note.weight is Weight.KEY)
        elif own and note.weight is Weight.NORMAL:
            score = 0 if in_layers and rule == "611.2c" else score - 2
        yield max(score, 0) if note.weight else 0, note


def _is_incidental(note: Note, shared: set[object]) -> bool:
    """It is tidying up, or has no more to do with the answer than that the same player takes part."""
    return not _TIDYING.isdisjoint(note.rules[:1]) or all(isinstance(each, Player) for each in shared)


def gist(note: Note) -> str:
    """The same for steps that differ only in the life total that they lead to."""
    return note.text.partition(TOTAL)[0].removesuffix(".")


def _place(note: Note, trace: Sequence[Note]) -> int:
    """The index of the last step that isn't after it."""
    if note in trace:
        return len(trace) - 1 - trace[::-1].index(note)
    return _steps_before(note, trace) - 1


def _steps_before(note: Note, trace: Sequence[Note]) -> int:
    """Play may go on after the moment that is asked about."""
    if note.place >= 0:
        return note.place
    meanwhile = (at + 1 for at, step in enumerate(trace) if (step.turn, step.step) == (note.turn, note.step))
    return max(meanwhile, default=len(trace))


def story(trace: Sequence[Note], findings: Sequence[Finding], asides: Sequence[Note] = ()) -> list[Note]:
    """The trace, with the asks' own steps where they belong."""
    added = (*(note for each in findings for note in (*each.notes, *each.reasons)), *asides)
    own = {note.text: note for note in added if not any(note.text == step.text for step in trace)}.values()
    placed = [(_steps_before(note, trace), 0, note) for note in own]
    placed += [(at, 1, note) for at, note in enumerate(trace)]
    return [note for _, _, note in sorted(placed, key=lambda each: each[:2])]


def rules(order: Sequence[tuple[int, Note]], findings: Sequence[Finding] = ()) -> tuple[str, ...]:
    """Every rule cited. The main rules of the key steps come before the lesser ones, and those before the rest."""
    key = [note.rules for score, note in order if note.weight is Weight.KEY or score == _REASON]
    stated = [rule for finding in findings for rule in finding.rules]
    main = [rule for cited in key for rule in cited[:1]] + [rule for cited in key for rule in cited[1:2]]
    return tuple(dict.fromkeys([*stated, *main, *(rule for _, note in order for rule in note.rules)]))
