"""Questions of whether something happens, how much, and to whom."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.asking import comparing, timing
from rules_core.english.reading.tree import (
    Clause,
    Linked,
    Person,
    Quantity,
    Thing,
    is_mana,
    phrases_in,
)
from rules_core.english.story import clock, occasions, referents, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import Meaning, More
from rules_core.model.terms import Step
from rules_core.scenario.questions.claims import Amounts, Every, ManaMade
from rules_core.scenario.questions.descriptions import Describe
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.standing import Has
from rules_core.scenario.questions.verdicts import HowMany, WhatMana, Whether, Who

_GAINS = ("draw", "gain", "create", "search", "scry")
_PAID_FOR = ("cast", "play", "activate", "cycle", "equip", "attack", "block")
_LATER_THIS_TURN = r"end step|end of combat|cleanup step"
_NEXT_TURN = r"upkeep|draw step|beginning of combat"


def wanted(clause: Clause) -> str:
    """ "how many", "most", "least" or "what", if the clause has a gap for an amount."""
    own = (clause.subject, clause.objects, tuple(each for each in clause.adjuncts if not isinstance(each, Linked)))
    for part in phrases_in(own):
        if isinstance(part, Quantity) and part.asked:
            return part.asked
        if isinstance(part, Thing) and part.determiner in ("how many", "most", "least"):
            return part.determiner
    return ""


def _meaning(story: Story, clause: Clause) -> Meaning:
    with telling.scene(story, clause) as frame:
        telling.do_the_means(story, frame)
        if frame.verb == "tap" and (mana := frame.prep("for", is_mana)):
            frame.verb, frame.objects = "produce", [mana]
        _do_the_purpose(story, frame)
        doubled = frame.flag("doubled")
        meaning = telling.mean(story, frame)
        if doubled:
            meaning.more, meaning.rest = More("double"), f"twice the {meaning.rest}"
        if not story.actions and story.stop is None and meaning.cue:
            occasions.give(story, meaning.claim)
        _play_far_enough(story, meaning)
    _take_what_is_offered(story, meaning)
    return meaning


def _do_the_purpose(story: Story, frame: Frame) -> None:
    """ "Do I have to sacrifice a land to cast it?" is asked of a game in which it is cast."""
    if frame.verb not in ("pay", "sacrifice", "discard", "exile", "tap") or not referents.is_person(
        frame.subject, story
    ):
        return
    purpose = frame.take(Linked, lambda each: each.word == "to" and each.clauses[0].verb in _PAID_FOR)
    if purpose is not None:
        telling.tell(story, replace(purpose.clauses[0], subject=frame.subject), inner=True)
        story.asking = story.questioning = True


def _take_what_is_offered(story: Story, meaning: Meaning) -> None:
    """Nobody asks whether they draw a card in order to hear that they may decline to."""
    if (
        meaning.chooser in meaning.subject.players
        and story.mentions(rf"may {meaning.verb}\b")
        and meaning.verb in _GAINS
    ):
        meaning.sought = True
        story.assume(f"{meaning.chooser} would choose to {meaning.verb}")
    trampler = next((item for item in story.items if item.role == "attacker" and item.says("trample")), None)
    hit = next((party for party in (meaning.subject, *meaning.others) if party.players), None)
    if (
        trampler
        and hit
        and any(item.role == "blocker" for item in story.items)
        and re.search("damage|poison", meaning.rest + meaning.cue)
    ):
        meaning.chooser, meaning.sought = trampler.holder.name, True
        story.assume("as much damage as possible tramples over")


def _play_far_enough(story: Story, meaning: Meaning) -> None:
    """An event can't be denied unless play has gone as far as the time at which the cards say it happens."""
    if not meaning.cue or story.stop is not None:
        return
    own = [item.text for item in story.items if item.label in meaning.subject.labels]
    cue = "" if meaning.cue == "trigger" else meaning.cue.removesuffix("|.")
    lines = [
        line
        for line in ("\n".join(own) if not cue else story.cards_text).splitlines()
        if cue != "." and re.search(cue, line)
    ]
    timed = [found[0] for line in lines if (found := re.search(r"at (the beginning|end) of [^,.]*", line))]
    if meaning.verb == "deal" and story.actions and any(re.search(r"\bwhen", line) for line in lines):
        timed = []
    if any(re.search(_LATER_THIS_TURN, each) for each in timed):
        if meaning.verb in ("die", "survive") or (
            meaning.measure is not None and any("next" not in each for each in timed) and story.actions
        ):
            ways = {"you mean by the end of the turn": (story.turn, Step.CLEANUP), "you mean straight away": None}
            story.stop = story.unknown("how far to look ahead", ways)
        else:
            story.stop = (story.turn, Step.CLEANUP)
            story.assume("play goes on to the end of the turn")
    elif any(re.search(_NEXT_TURN, each) for each in timed) and not story.settled:
        ahead = (story.turn + len(story.actors), Step.BEGIN_COMBAT)
        ways = {"you mean straight away": None, "you mean by the next turn": ahead}
        story.stop = story.unknown("how far to look ahead", ways) if story.actions or meaning.measure is None else ahead
    if not story.actions and story.stop is None and meaning.verb not in ("win", "lose", "die", "survive"):
        raise Unclear("the question doesn't say what happens first")
    if not story.actions and story.stop is None and len(story.items) < 2 and meaning.verb in ("die", "survive"):
        raise Unclear("the question doesn't say what happens first")


def _is_fleeting(meaning: Meaning, story: Story) -> bool:
    """Whether to look before combat damage is dealt."""
    return (meaning.fleeting or (not meaning.cue and story.settled)) and not timing.waits_for_the_end(story)


def whether(story: Story, clauses: Sequence[Clause]) -> None:
    if any(clause.negated for clause in clauses):
        raise Unclear("ask that without “not”, so that a yes or no is clear")
    meanings = [_meaning(story, clause) for clause in clauses]
    first = meanings[0]
    if any(each.more for each in meanings):
        if len(meanings) > 1:
            raise Unclear("ask that by itself")
        comparing.more_of(story, first, how_many=False)
        return
    ask = Whether(
        Every(tuple(each.claim for each in meanings)),
        " and ".join(each.said() for each in meanings),
        first.said(False),
        tuple(party for each in meanings for party in (each.subject, *each.others)),
        tuple((each.claim, each.said(False)) for each in meanings[1:] and meanings),
        seeker=first.chooser * first.sought,
    )
    if isinstance(first.claim, Amounts) and len(meanings) == 1 and (number := re.search(r"\b(\d+|an?) ", first.rest)):
        rest = re.sub(
            r"(card|counter|token|time|trigger)s?\b", r"\1(s)", first.rest.replace(number[0], "# ", 1), count=1
        )
        ask.actually = HowMany(first.claim.measure, replace(first, rest=rest).said(), ask.parties)
    if clauses[0].mood == "must":
        if not first.cue:
            raise Unclear
        ask.seeker, ask.least = "" if story.mentions("unless") else first.chooser or story.speaker.name, True
        ask.yes, ask.no = first.said(modal="must"), first.said(False, "needn")
    story.ask(ask, now=_is_fleeting(first, story))


def how_many(story: Story, clause: Clause, wanted: str) -> None:
    actions = len(story.actions)
    meaning = _meaning(story, clause)
    if wanted == "most" and any(entry.do == "activate" and entry.using != "mana" for entry in story.actions[actions:]):
        raise Unclear("say how many times the ability is activated")
    if meaning.measure is None or clause.negated:
        raise Unclear
    if meaning.more is not None:
        if wanted != "how many":
            raise Unclear
        comparing.more_of(story, meaning, how_many=True)
        return
    if wanted == "what":
        if isinstance(meaning.measure, ManaMade):
            story.ask(WhatMana(meaning.measure, meaning.said()))
        elif isinstance(meaning.measure, Has) and meaning.subject.labels:
            story.ask(Describe(meaning.subject, "counters"))
        else:
            raise Unclear
        return
    ask = HowMany(meaning.measure, meaning.said(), (meaning.subject, *meaning.others))
    if wanted in ("most", "least") or clause.mood in ("can", "must") or meaning.sought:
        ask.least = wanted == "least" or clause.mood == "must"
        ask.seeker = meaning.chooser or clock.active(story).name
    if wanted in ("most", "least") or clause.mood == "can":
        ask.sentence = (
            meaning.said().replace("#", "at least #")
            if ask.least
            else meaning.said(modal="can").replace("#", "at most #")
        )
    story.ask(ask, now=_is_fleeting(meaning, story))


def who(story: Story, clause: Clause) -> None:
    candidates = []
    others: list[Party] = []
    with telling.scene(story, clause) as frame:
        for actor in story.actors:
            own = Frame(replace(clause, subject=Person(actor.word), adjuncts=tuple(frame.adjuncts)))
            meaning = telling.mean(story, own)
            own.finish()
            if meaning.more:
                raise Unclear
            candidates.append((actor.name, meaning.claim, meaning.said()))
            others += meaning.others
        frame.objects, frame.adjuncts = [], []
        _play_far_enough(story, meaning)
    nobody = "nobody wins yet" if clause.verb == "win" else ""
    story.ask(Who(tuple(candidates), nobody, tuple(others)))
