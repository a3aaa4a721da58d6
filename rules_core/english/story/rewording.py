"""The registry of ways to reword a clause as a plain action, and the tools that they share."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from rules_core.english.reading.tree import Adjunct, Clause, Linked, Phrase, Prep, as_thing, source_in
from rules_core.english.story import referents
from rules_core.english.story.frames import Frame
from rules_core.english.story.state import Item, Story
from rules_core.oracle.compiler import compile_card
from rules_core.scenario.model import Placement

# (story, frame): reword the frame, and say whether it was. A verb may have several, tried by rank.
Rewording = Callable[[Story, Frame], bool]
REWORDINGS: dict[str, list[tuple[int, Rewording]]] = {}
AS_A_COST, BY_ITS_EFFECT, OTHERWISE = range(3)


def rewords(*verbs: str, rank: int = OTHERWISE) -> Callable[[Rewording], Rewording]:
    def register(rewording: Rewording) -> Rewording:
        for verb in verbs:
            REWORDINGS[verb] = sorted((*REWORDINGS.get(verb, ()), (rank, rewording)), key=lambda pair: pair[0])
        return rewording

    return register


def become(frame: Frame, verb: str, objects: Sequence[Phrase] | None = None, *adjuncts: Adjunct) -> bool:
    frame.verb, frame.objects = verb, frame.objects if objects is None else list(objects)
    frame.adjuncts += adjuncts
    return True


def sole_object(frame: Frame) -> Phrase | None:
    return frame.objects[0] if len(frame.objects) == 1 and not frame.passive else None


def told_clauses(story: Story) -> list[Clause]:
    return [clause for sentence in story.text.sentences for clause in sentence.readings[0]]


def following(story: Story, clause: Clause) -> Clause | None:
    """The next clause of the question, on its likeliest reading."""
    return next((second for first, second in pairwise(told_clauses(story)) if first is clause), None)


def find_prep(frame: Frame, words: str, wanted: Callable[[Phrase], object] = lambda phrase: True) -> Prep | None:
    """The first such phrase, by the order of the words, left where it is."""
    preps = [each for each in frame.adjuncts if isinstance(each, Prep) and wanted(each.phrase)]
    return next((each for word in words.split("|") for each in preps if each.word == word), None)


def find_purpose(frame: Frame, *verbs: str) -> Linked | None:
    """ "To…" with one of those verbs, or with any, left where it is."""
    every = (
        each
        for each in frame.adjuncts
        if isinstance(each, Linked) and each.word == "to" and not each.clauses[0].negated
    )
    return next((each for each in every if not verbs or each.clauses[0].verb in verbs), None)


def take_purpose(frame: Frame, *verbs: str) -> Clause | None:
    if (found := find_purpose(frame, *verbs)) is None:
        return None
    frame.adjuncts.remove(found)
    return found.clauses[0]


def by_doing(verb: str, what: Phrase, *adjuncts: Adjunct) -> Linked:
    return Linked("by", (Clause(verb, "ing", objects=(what,), adjuncts=adjuncts),))


def peek(story: Story, phrase: Phrase | None) -> Item | None:
    """The card that the phrase names, or whose ability it is, without bringing it into the story."""
    thing = as_thing(source_in(phrase) if phrase else None)
    if thing.card is None:
        return None
    if known := [item for item in story.items if referents.names(story, thing, item)]:
        return known[-1]
    mention, face, holder = story.mentioned[thing.card], story.face(thing.card), story.speaker
    placement = Placement(compile_card(mention.card))
    return Item("", face.name, holder, holder, placement, face.oracle_text.lower(), mention.face)
