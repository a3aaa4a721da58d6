"""Telling the kinds of question apart, and those that ask whether or how much something happens."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_core.english.asking import ability, descriptions, stopping, timing
from rules_core.english.reading.tree import (
    AbilityOf,
    Attribute,
    Clause,
    Linked,
    Person,
    Phrase,
    Place,
    Prep,
    Quantity,
    Thing,
    as_thing,
    is_mana,
    phrases_in,
    word_of,
)
from rules_core.english.story import clock, parties, telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import ACTIONS, Meaning
from rules_core.model.terms import Step
from rules_core.scenario.questions.claims import Amounts, Every, ManaMade
from rules_core.scenario.questions.descriptions import Describe
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.standing import Has
from rules_core.scenario.questions.verdicts import HowMany, WhatMana, Whether, Who

_GAINS = ("draw", "gain", "create", "search", "scry")
_LATER_THIS_TURN = r"end step|end of combat|cleanup step"
_NEXT_TURN = r"upkeep|draw step|beginning of combat"


def take_in(story: Story, clauses: Sequence[Clause], following: Sequence[Clause]) -> None:
    """Understand one sentence. The next may be "Is that legal?", which makes its last action only an attempt."""
    told = [clause for clause in clauses if not clause.asked]
    asked = [clause for clause in clauses if clause.asked]
    queried = any(clause.verb == "do so" for clause in (*asked, *following[:1]))
    if queried and told and told[-1].verb in ACTIONS and not story.wish and not any(clause.mood for clause in told):
        told[-1] = replace(told[-1], mood="want")
    if told and story.answers and any(clause.verb not in ("control", "have", "be", "exist") for clause in told):
        raise Unclear("tell me everything that happens first, and then ask")
    telling.tell_all(story, told)
    while asked:
        together = [clause for clause in asked if (clause.subject, clause.mood) == (asked[0].subject, asked[0].mood)]
        together = together if together == asked[: len(together)] and not _wanted(asked[0]) else asked[:1]
        _ask(story, together if asked[0].verb not in descriptions.VERBS else together[:1])
        asked = asked[len(together) if asked[0].verb not in descriptions.VERBS else 1 :]


def _wanted(clause: Clause) -> str:
    """ "how many", "most", "least" or "what", if the clause has a gap for an amount."""
    own = (clause.subject, clause.objects, tuple(each for each in clause.adjuncts if not isinstance(each, Linked)))
    for part in phrases_in(own):
        if isinstance(part, Quantity) and part.asked:
            return part.asked
        if isinstance(part, Thing) and part.determiner in ("how many", "most", "least"):
            return part.determiner
    return ""


def _ask(story: Story, clauses: Sequence[Clause]) -> None:
    first = clauses[0]
    if first.verb in ("go", "be", "put") and any(
        isinstance(each, Place) and each.end == "or exile" for each in phrases_in(first)
    ):
        times = tuple(each for each in first.adjuncts if not isinstance(each, Prep))
        clauses = [first := Clause("describe", objects=(Attribute("zone", first.subject),), adjuncts=times, asked=True)]
    if first.verb == "affect" or (first.verb == "stop" and _is_counterspell(story, first.subject)):
        clauses = [first := _effect_on(story, first)]
    if first.verb == "begin" and any(word_of(each) == "with" for each in first.adjuncts):
        clauses = [first := replace(first, verb="enter")]
    if first.verb == "evolve":
        clauses = [first := replace(first, verb="trigger", subject=AbilityOf(first.subject, ("evolve",)))]
    keywords = as_thing(first.subject).keywords if not as_thing(first.subject).headed else ()
    if (
        first.verb == "save"
        and keywords
        and story.actions
        and story.mentions(keywords[0].name)
        and len(first.objects) == 1
    ):
        clauses = [first := replace(first, verb="survive", subject=first.objects[0], objects=())]
    if first.verb == "keep" and first.mood == "can":
        clauses = [first := replace(first, mood="")]
    if stopping.applies(first) and len(clauses) == 1:
        clauses = [first := stopping.plain_question(story, first)]
    if first.verb != "do so":
        telling.grant_wishes(story)
    if first.verb in descriptions.VERBS or descriptions.asks_cost(first):
        descriptions.ask(story, first)
    elif timing.applies(first):
        timing.ask(story, first)
    elif wanted := _wanted(first):
        _how_many(story, first, wanted)
    elif first.subject == Person("who"):
        _who(story, first)
    elif first.mood == "can":
        ability.ask(story, clauses)
    else:
        _whether(story, clauses)


def _is_counterspell(story: Story, phrase: Phrase | None) -> bool:
    card = as_thing(phrase).card
    return card is not None and story.mentioned[card].card.faces[0].oracle_text.startswith("Counter target")


def _effect_on(story: Story, clause: Clause) -> Clause:
    """ "Does it work on…?" asks about the one thing that the spell does."""
    tool = clause.subject
    if isinstance(tool, Thing) and tool.card is not None and not clause.passive:
        text = story.mentioned[tool.card].card.faces[0].oracle_text.lower()
        if found := re.match(r"(counter|destroy|exile) (target|all) ", text):
            return replace(clause, verb=found[1], mood="can" if found[2] == "target" else "")
    raise Unclear("ask what it would do to it, such as whether it destroys it")


def _meaning(story: Story, clause: Clause) -> Meaning:
    with telling.scene(story, clause) as frame:
        telling.do_the_means(story, frame)
        if frame.verb == "tap" and (mana := frame.prep("for", is_mana)):
            frame.verb, frame.objects = "produce", [mana]
        meaning = telling.mean(story, frame)
        _play_far_enough(story, meaning)
    _check_occasion(story, meaning)
    _take_what_is_offered(story, meaning)
    return meaning


def _check_occasion(story: Story, meaning: Meaning) -> None:
    """An event isn't denied unless something in the story might have brought it about."""
    fighting = any(entry.do in ("attack", "happen") for entry in story.script)
    cue = meaning.cue.removesuffix("|.")
    doers = [item for item in story.items if item.label in meaning.subject.labels and meaning.verb == "deal"]
    idle = (
        doers
        and not any(each.role or each.says("deal|fight") for each in doers)
        and not story.mentions("fight|deals damage equal")
    )
    uncued = (
        cue not in ("", ".", "trigger")
        and not story.mentions(cue)
        and not fighting
        and meaning.verb not in ("die", "survive", "get", "add")
    )
    if idle or uncued:
        raise Unclear("I can't see what in the question would make that happen")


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
    return not meaning.cue and story.settled


def _whether(story: Story, clauses: Sequence[Clause]) -> None:
    if any(clause.negated for clause in clauses):
        raise Unclear("ask that without “not”, so that a yes or no is clear")
    meanings = [_meaning(story, clause) for clause in clauses]
    first = meanings[0]
    ask = Whether(
        Every(tuple(each.claim for each in meanings)),
        " and ".join(each.said() for each in meanings),
        first.said(False),
        tuple(party for each in meanings for party in (each.subject, *each.others)),
        tuple((each.claim, each.said(False)) for each in meanings[1:] and meanings),
        _awaited(story, meanings[-1]),
        seeker=first.chooser * first.sought,
    )
    if isinstance(first.claim, Amounts) and len(meanings) == 1 and (number := re.search(r"\b(\d+|an?) ", first.rest)):
        rest = re.sub(
            r"(card|counter|token|time|trigger)s?\b", r"\1(s)", first.rest.replace(number[0], "# ", 1), count=1
        )
        ask.actually = HowMany(first.claim.measure, replace(first, rest=rest).said(), ask.parties)
    if clauses[0].mood == "must":
        if not first.cue or not story.mentions(first.cue.removesuffix("|.")):
            raise Unclear
        ask.seeker, ask.least = "" if story.mentions("unless") else first.chooser or story.speaker.name, True
        ask.yes, ask.no = first.said(modal="must"), first.said(False, "needn")
    story.ask(ask, now=_is_fleeting(first, story))


def _awaited(story: Story, meaning: Meaning) -> tuple[Party, ...]:
    if meaning.cue == "trigger":
        return (meaning.subject,)
    cue = meaning.cue.removesuffix("|.")
    named = (
        item
        for item in story.items
        if item.named and cue.strip(".") and item.says(rf"(?m)^when[^\n]*, [^\n]*(?:{cue})")
    )
    return tuple(parties.party(story, [item]) for item in named)


def _how_many(story: Story, clause: Clause, wanted: str) -> None:
    actions = len(story.actions)
    meaning = _meaning(story, clause)
    if wanted == "most" and any(entry.do == "activate" and entry.using != "mana" for entry in story.actions[actions:]):
        raise Unclear("say how many times the ability is activated")
    if meaning.measure is None or clause.negated:
        raise Unclear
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


def _who(story: Story, clause: Clause) -> None:
    candidates = []
    others: list[Party] = []
    with telling.scene(story, clause) as frame:
        for actor in story.actors:
            own = Frame(replace(clause, subject=Person(actor.word), adjuncts=tuple(frame.adjuncts)))
            meaning = telling.mean(story, own)
            own.finish()
            candidates.append((actor.name, meaning.claim, meaning.said()))
            others += meaning.others
        frame.objects, frame.adjuncts = [], []
        _play_far_enough(story, meaning)
    nobody = "nobody wins yet" if clause.verb == "win" else ""
    story.ask(Who(tuple(candidates), nobody, tuple(others)))
