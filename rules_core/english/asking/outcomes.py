"""Questions of whether something happens, how much, and to whom."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.engine.mana import is_mana_ability
from rules_core.english.asking import comparing, horizon, timing
from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Linked,
    Person,
    Prep,
    Pronoun,
    Quantity,
    Thing,
    is_mana,
    is_quantity,
    phrases_in,
)
from rules_core.english.story import clock, occasions, powers, referents, telling, workings
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import counted, number_words
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import Meaning, More
from rules_core.model.abilities import Activated
from rules_core.model.continuous import END_OF_TURN
from rules_core.model.costs import TapSymbol
from rules_core.model.events import Kind
from rules_core.model.flow import May
from rules_core.model.node import walk
from rules_core.model.terms import Zone
from rules_core.scenario.questions.claims import Amounts, Claim, Denied, Every, Happened, ManaMade
from rules_core.scenario.questions.descriptions import Describe
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.standing import Has, HasAbility
from rules_core.scenario.questions.tallies import Occasions
from rules_core.scenario.questions.verdicts import HowMany, Mark, WhatMana, Whether, Who

_GAINS = ("draw", "gain", "create", "search", "scry", "get", "come", "return", "untap")
_PAID_FOR = ("cast", "play", "activate", "cycle", "equip", "attack", "block")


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
    told = len(story.script)
    with telling.scene(story, clause) as frame:
        telling.do_the_means(story, frame)
        if frame.verb == "tap" and (mana := frame.prep("for", is_mana)):
            frame.verb, frame.objects = "produce", [mana]
        _do_the_purpose(story, frame)
        _tap_everything(story, frame)
        doubled = frame.flag("doubled")
        for_good = frame.flag("for good")
        meaning = telling.mean(story, frame)
        if isinstance(times := frame.prep("", lambda each: is_quantity(each, "time")), Quantity):
            meaning = _so_many_times(meaning, times)
        # With one thing done, what is kept can only be lost to the end of the turn.
        meaning.lasting |= for_good or (clause.verb in ("keep", "stay") and not meaning.cue and _is_temporary(story))
        if doubled:
            meaning.more, meaning.rest = More("double"), f"twice the {meaning.rest}"
        if not story.actions and story.stop is None and meaning.cue:
            occasions.give(story, meaning.claim)
        _play_far_enough(story, meaning, at_once=Flag("now") in clause.adjuncts and bool(story.actions))
    _take_what_is_offered(story, meaning)
    if clause.form != "past":
        _leave_out_the_past(story, meaning, told)
    return meaning


def _leave_out_the_past(story: Story, meaning: Meaning, told: int) -> None:
    """ "I have cast two spells. If I cast a third, how many do I get?" counts only what the third brings."""
    measure = meaning.measure
    if not isinstance(measure, Happened) or measure.since or measure.origin is not None:
        return
    marks = [(at, entry.ask.name) for at, entry in enumerate(story.script) if isinstance(entry.ask, Mark)]
    past = [at for at, entry in enumerate(story.script) if entry.free and entry.do != "ask"]
    since = next((name for at, name in marks if past and at > past[-1]), "")
    supposed = next((name for at, name in marks if at == told), "")
    if not since and supposed and any(entry.do != "ask" for entry in story.script[:told]):
        since = story.unknown("which events are meant", {"it is all of them": "", "it is only the last": supposed})
    if since:
        meaning.measure = replace(measure, since=since)
        if meaning.claim == measure:
            meaning.claim = meaning.measure
        elif isinstance(meaning.claim, Amounts):
            meaning.claim = replace(meaning.claim, measure=meaning.measure)


def _so_many_times(meaning: Meaning, times: Quantity) -> Meaning:
    """ "Does it deal damage twice?" """
    if not isinstance(meaning.claim, Happened) or meaning.claim.kind not in (
        Kind.DAMAGE,
        Kind.GAIN_LIFE,
        Kind.LOSE_LIFE,
    ):
        raise Unclear
    measure = Occasions(meaning.claim)
    return counted(replace(meaning, rest=f"{meaning.rest} {number_words(times, 'time(s)')}"), measure, times)


def _is_temporary(story: Story) -> bool:
    used = [item for item in story.items if item.used]
    lasting = (part for item in used for each in workings.abilities(item) for part in walk(each))
    return len(story.actions) == 1 and END_OF_TURN in lasting and not any(map(powers.takes_away, used))


def _tap_everything(story: Story, frame: Frame) -> None:
    """ "How much mana can I make?" is asked with each of the player's sources tapped."""
    wants_mana = any(is_quantity(each, "mana") and each.asked and each.source is None for each in frame.objects)
    if not wants_mana or story.actions or frame.adjuncts or not referents.is_person(frame.subject, story):
        return
    actor = referents.player(story, frame.subject)
    own = [item for item in story.items if item.holder is actor and item.zone is Zone.BATTLEFIELD]
    abilities = [each for item in own for each in item.activated if isinstance(each, Activated)]
    if any(each.costs != (TapSymbol(),) or not is_mana_ability(each) for each in abilities):
        raise Unclear("say which abilities are activated")
    for item in (each for each in own if each.activated or each.is_a("Land")):
        telling.tell(
            story,
            Clause("tap", "plain", frame.subject, (Pronoun(item.label),), (Prep("for", Quantity("mana")),)),
            inner=True,
        )
    story.asking = story.questioning = True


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
    wanted = powers.kinds_in(meaning.claim)
    offers = [
        item
        for item in story.items
        for offer in workings.all_nodes(item, May)
        if not wanted.isdisjoint(powers.events_of([offer]))
    ]
    takers = {meaning.chooser} if meaning.chooser in meaning.subject.players else {item.holder.name for item in offers}
    if offers and len(takers) == 1 and meaning.verb in _GAINS and "-1/-1" not in meaning.rest:
        meaning.sought, meaning.chooser = True, takers.pop()
        story.assume(f"{meaning.chooser} would choose to do what is optional")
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


def _play_far_enough(story: Story, meaning: Meaning, *, at_once: bool = False) -> None:
    if not at_once:
        horizon.look_ahead(story, meaning)
    by_itself = meaning.verb in ("win", "lose") or (meaning.verb in ("die", "survive") and len(story.items) > 1)
    if meaning.cue and not story.actions and story.stop is None and not by_itself:
        raise Unclear("the question doesn't say what happens first")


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
