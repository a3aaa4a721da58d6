"""Questions of whether something happens, how much, and to whom."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.asking import claiming, comparing, timing
from rules_core.english.doubts.lacks import stated_lacks
from rules_core.english.reading.tree import (
    Clause,
    Linked,
    Person,
    Quantity,
    Thing,
    as_thing,
    is_quantity,
    phrases_in,
)
from rules_core.english.story import clock, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import says
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import Meaning
from rules_core.scenario.questions.claims import Amounts, Claim, Denied, Every, ManaMade
from rules_core.scenario.questions.descriptions import Describe
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.provisos import OnlyIfSo
from rules_core.scenario.questions.standing import Has, HasAbility
from rules_core.scenario.questions.verdicts import HowMany, WhatMana, Whether, Who

_AIMED = ("kill", "destroy", "exile", "bounce", "counter", "get rid of")


def wanted(clause: Clause) -> str:
    """ "how many", "most", "least" or "what", if the clause has a gap for an amount."""
    own = (clause.subject, clause.objects, tuple(each for each in clause.adjuncts if not isinstance(each, Linked)))
    for part in phrases_in(own):
        if isinstance(part, Quantity) and part.asked:
            return part.asked
        if isinstance(part, Thing) and part.determiner in ("how many", "most", "least"):
            return part.determiner
    return ""


def _is_of_characteristics(claim: Claim) -> bool:
    match claim:
        case Every(claims):
            return bool(claims) and all(map(_is_of_characteristics, claims))
        case Amounts(part) | Denied(part):
            return _is_of_characteristics(part)
    return isinstance(claim, HasAbility) or (isinstance(claim, Has) and claim.what in ("power", "toughness"))


def _is_fleeting(meaning: Meaning, story: Story) -> bool:
    """Whether to look before combat damage is dealt."""
    in_combat = _is_of_characteristics(meaning.claim) and not meaning.lasting and timing.is_about_the_combat(story)
    return (meaning.fleeting or in_combat or (not meaning.cue and story.settled)) and not timing.waits_for_the_end(
        story
    )


def whether(story: Story, clauses: Sequence[Clause]) -> None:
    if any(clause.negated for clause in clauses):
        raise Unclear("ask that without “not”, so that a yes or no is clear")
    untold = not story.actions and not story.answers
    meanings = [claiming.meaning_of(story, clause) for clause in clauses]
    first = meanings[0]
    if untold and len(clauses) == 1:
        _allow_a_refusal(story, clauses[0], first)
        _use_it_to_that_end(story, clauses[0], first)
    if any(each.more for each in meanings):
        if len(meanings) > 1:
            raise Unclear("ask that by itself")
        comparing.more_of(story, first, how_many=False)
        return
    if isinstance(first.claim, Amounts) and first.verb != "trigger" and not says(story, "just|only|exactly|total"):
        first.claim = replace(first.claim, or_a_share=True)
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
        ask.seeker, ask.least = (
            "" if story.mentions("unless|search your") else first.chooser or story.speaker.name,
            True,
        )
        ask.yes, ask.no = first.said(modal="must"), first.said(False, "needn")
    story.ask(ask, now=_is_fleeting(first, story))


def _allow_a_refusal(story: Story, clause: Clause, meaning: Meaning) -> None:
    """A spell doesn't kill or counter what it can't even target."""
    tool, patient = as_thing(clause.subject), as_thing(next(iter(clause.objects), None))
    if clause.verb not in _AIMED or tool.card is None or story.latest is None or not story.latest.is_spell:
        return
    entry, spell = story.actions[-1], story.latest
    if spell.says("that targets"):
        return
    if entry.using is None and any(map(spell.traits.has, ("kicker", "overload", "cleave", "bargain"))):
        story.asks.append(OnlyIfSo(f"Say in which way {spell.name} is cast."))
    elif (
        entry.card == story.face(tool.card).name and (patient.card is not None or patient.size) and not clause.adjuncts
    ):
        entry.tried, entry.stated = True, stated_lacks(story, entry, timed=False)
        story.tried, story.refusal = spell.holder, meaning.said(False)


def _use_it_to_that_end(story: Story, clause: Clause, meaning: Meaning) -> None:
    """Whether a card kills something is asked of the mode or ability that would, aimed at that."""
    card, user = as_thing(clause.subject).card, story.latest
    others = [each for each in clause.objects if as_thing(each).headed]
    if card is None or user is None or user.name != story.face(card).name or not others or clause.mood:
        return
    if clause.verb in (*_AIMED, "tap", "untap", "find", "make", "create", "give") and not user.says(
        r"its controller|that player"
    ):
        meaning.sought, meaning.chooser = True, user.holder.name


def how_many(story: Story, clause: Clause, wanted: str) -> None:
    actions = len(story.actions)
    meaning = claiming.meaning_of(story, clause)
    if wanted == "most" and any(entry.do == "activate" and entry.using != "mana" for entry in story.actions[actions:]):
        raise Unclear("say how many times the ability is activated")
    if clause.mood == "can" and any(
        is_quantity(each, "time") for each in phrases_in(clause) if isinstance(each, Quantity)
    ):
        raise Unclear("ask whether it can be done a given number of times")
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
        claiming.play_far_enough(story, meaning)
    nobody = "nobody wins yet" if clause.verb == "win" else ""
    story.ask(Who(tuple(candidates), nobody, tuple(others)))
