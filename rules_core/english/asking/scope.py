"""Which of a story's events a question is about, and whether it is about several things together or each."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules_core.english.reading.tree import (
    Clause,
    Flag,
    Linked,
    Moment,
    Phrase,
    Pronoun,
    Quantity,
    Some,
    Thing,
    as_thing,
    word_of,
)
from rules_core.english.story import bearings, parties, referents, stack
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.means import is_extra, kind_of, says
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import Meaning
from rules_core.model.continuous import Establish
from rules_core.model.effects import Move
from rules_core.model.events import Kind
from rules_core.model.terms import Step, Zone
from rules_core.scenario.questions.claims import COPIES, Amounts, Claim, Denied, Every, Happened, Measure, Returned
from rules_core.scenario.questions.order import NotSooner
from rules_core.scenario.questions.parties import Party
from rules_core.scenario.questions.tallies import ForEach
from rules_core.scenario.questions.verdicts import Mark

_GETTING = ("draw", "gain", "lose", "get", "create", "make", "mill", "scry")
_LEAVING = Happened(Kind.MOVE, origin=Zone.BATTLEFIELD)
_OCCASIONS = {
    "enter": Happened(Kind.MOVE, destination=Zone.BATTLEFIELD),
    "attack": Happened(Kind.ATTACK),
    **dict.fromkeys(("die", "leave", "exile", "destroy", "kill", "bounce"), _LEAVING),
}
_STEPS = (Step.UPKEEP, Step.DRAW, Step.END_COMBAT, Step.END, Step.CLEANUP)
_WHICH = "which events are meant"


def take_repetition(story: Story, frame: Frame) -> bool:
    """Take "again", "another" and "more", if they mean from the last thing done as well as from something earlier."""
    if frame.verb not in _GETTING or not (Flag("again") in frame.adjuncts or any(map(_is_further, frame.objects))):
        return False
    if any(map(bearings.amplifies, story.items)) and Flag("again") not in frame.adjuncts:
        frame.objects = [
            replace(as_thing(each), states=("extra",), determiner="a") if _is_another(each) else each
            for each in frame.objects
        ]
        return False
    if not story.mark:
        if len(story.actions) > 1 and any(map(_is_another, frame.objects)):
            raise Unclear("ask how many there are in all")
        return False
    frame.flag("again")
    frame.objects = [*map(_plain, frame.objects)]
    return True


def take_occasion(story: Story, frame: Frame) -> Thing | None:
    """The things in "do I get a token for the copy?" or "…for each Goblin"."""
    if frame.verb not in (*_GETTING, "give", "deal", "take") or not story.actions:
        return None
    if len(story.actions) == 1 and story.actions[0].do == "cast" and says(story, "for that"):
        frame.prep("for", lambda each: each in (Pronoun("it"), Thing(noun="spell", determiner="the")))
    several = frame.prep("for", lambda each: isinstance(each, Some) and each.count is None and _are_made(each.among))
    if isinstance(several, Some):
        return replace(as_thing(several.among), determiner="each", count=None, details=(), plural=False)
    found = frame.prep("for", lambda each: as_thing(each).headed and as_thing(each).determiner in ("the", "each"))
    return found if isinstance(found, Thing) else None


def _are_made(phrase: Phrase) -> bool:
    """ "The two tokens", or "the tokens that they create"."""
    return as_thing(phrase).noun == "token" and all(word_of(each) == "created" for each in as_thing(phrase).details)


def tie_to(story: Story, meaning: Meaning, things: Thing | None) -> None:
    """Only what those things set off counts. With "each", there has to be that much for every one of them."""
    if things is None:
        return
    if not isinstance(meaning.measure, Happened) or meaning.measure.occasion or meaning.more:
        raise Unclear
    if things.noun == "copy" and not story.mentions("token[^.]* cop(y|ies)|as a copy"):
        party = COPIES
    elif referents.is_known(story, known := replace(things, determiner="the")):
        party = parties.party_of(story, [*referents.things(story, known, Role(prominence=0))])
    elif things.noun == "token" or (things.kinds and story.mentions("token")):
        party = parties.describe(story, things, new_only=True)
    else:
        raise Unclear
    _rewrite(meaning, lambda each: replace(each, occasion=party))
    meaning.rest += f" for {'each of ' * (things.determiner == 'each')}{party.name}"
    if things.determiner == "each":
        if "#" in meaning.rest or (not party.filter and len(party.labels) < 2):
            raise Unclear
        apiece = meaning.claim.count if isinstance(meaning.claim, Amounts) else 1
        meaning.claim = Every((meaning.measure, ForEach(meaning.measure, party, apiece)))
        meaning.measure = None


def _is_another(phrase: Phrase) -> bool:
    return isinstance(phrase, Thing) and phrase.determiner == "another"


def _is_further(phrase: Phrase) -> bool:
    return _is_another(phrase) or (isinstance(phrase, Thing | Quantity) and is_extra(phrase))


def _plain(phrase: Phrase) -> Phrase:
    if isinstance(phrase, Quantity):
        return replace(phrase, more=False, kind=kind_of(phrase))
    if isinstance(phrase, Thing):
        states = tuple(each for each in phrase.states if each != "extra")
        return replace(phrase, states=states, determiner="a" if _is_another(phrase) else phrase.determiner)
    return phrase


def narrow(story: Story, clause: Clause, meaning: Meaning, told: int, *, anew: bool) -> None:
    """`told` is how long the script was before the clause, and `anew` whether that asks for something further."""
    measure = meaning.measure
    if isinstance(measure, Happened) and not measure.since and measure.origin is not Zone.BATTLEFIELD:
        since = story.mark if anew else "" if clause.form == "past" else _starting_point(story, meaning, told)
        upon = _occasion(story, clause)
        _rewrite(meaning, lambda each: replace(each, since=each.since or since, upon=upon))
    elif anew:
        raise Unclear
    if clause.form != "past" and meaning.verb != "survive" and _ends_with_a_deed_of_its_own(story):
        _rewrite(meaning, lambda each: _with_the_last_deed(each, story.mark), story.mark)
    start = _start_of_the_time(story, clause)
    if start and meaning.cue and meaning.verb != "survive" and not isinstance(meaning.claim, Amounts):
        meaning.claim = Every((meaning.claim, NotSooner(_events_of(meaning.claim), *start)))
    if not says(story, "total|in all|altogether|combined"):
        _rewrite(meaning, lambda each: _for_each(story, meaning, each))


def _start_of_the_time(story: Story, clause: Clause) -> tuple[int, Step] | None:
    """Of the step, or the later turn, in which it is asked to happen."""
    moments = [each for each in clause.adjuncts if isinstance(each, Moment)]
    if story.stop is None or says(story, "by|after|before"):
        return None
    if any(each.step in _STEPS for each in moments):
        return story.stop
    later = story.actions and story.stop[0] > story.actions[-1].turn
    return (story.stop[0], Step.UNTAP) if later and any(each.step is None for each in moments) else None


def _with_the_last_deed(events: Happened, mark: str) -> Happened:
    """What is over before the last thing told is done isn't what is asked about, unless its cause is named."""
    pinned = events.since or events.cause or events.occasion or events.source or events.upon
    return events if pinned else replace(events, lately=mark)


def _ends_with_a_deed_of_its_own(story: Story) -> bool:
    """Rather than with more of the same, or with the rest of what went before."""
    if not story.mark or len(story.actions) < 2 or stack.is_sequel(story):
        return False
    before, last = story.actions[-2:]
    again = last.do != "happen" and (before.do, before.player, before.using) == (last.do, last.player, last.using)
    to_command = isinstance(last.effect, Move) and last.effect.to is Zone.COMMAND
    return not (
        to_command
        or isinstance(last.effect, Establish)
        or (again and (last.using == "mana" or before.card == last.card))
    )


def _events_of(claim: Claim) -> tuple[Happened, ...]:
    match claim:
        case Happened():
            return (claim,)
        case Returned(subject):
            return tuple(Happened(Kind.MOVE, subject, destination=zone) for zone in (Zone.BATTLEFIELD, Zone.HAND))
        case Every(parts):
            return tuple(each for part in parts for each in _events_of(part))
    return ()


def _starting_point(story: Story, meaning: Meaning, told: int) -> str:
    """ "I have cast two spells. If I cast a third, how many do I get?" counts only what the third brings."""
    marks = [(at, entry.ask.name) for at, entry in enumerate(story.script) if isinstance(entry.ask, Mark)]
    past = [at for at, entry in enumerate(story.script) if entry.free and entry.do != "ask"]
    if since := next((name for at, name in marks if past and at > past[-1]), ""):
        return since
    supposed = next((name for at, name in marks if at == told), "")
    if supposed and any(entry.do != "ask" for entry in story.script[:told]):
        return story.unknown(_WHICH, {"it is all of them": "", "it is only the last": supposed})
    if isinstance(meaning.claim, Amounts) and story.mark and not says(story, "total|in all|altogether"):
        return story.unknown(_WHICH, {"it is all of them": "", "it is only the last": story.mark}, when="negative")
    return ""


def _occasion(story: Story, clause: Clause) -> Happened | None:
    """ "Does it trigger when it dies?" isn't answered by a triggering for something else."""
    verbs = [each.clauses[-1].verb for each in clause.adjuncts if isinstance(each, Linked) and each.word == "when"]
    return _OCCASIONS.get(verbs[-1]) if verbs and story.mark else None


def _for_each(story: Story, meaning: Meaning, events: Happened) -> Happened:
    """What several players lose, or several creatures take, is asked of each."""
    described = [item.described for item in story.items if item.described is not None]
    if events.subject in described and events.kind is not Kind.TRIGGER and events.destination is not Zone.BATTLEFIELD:
        return replace(events, apiece="subject")
    each = says(story, "each")
    if each and events.source and len(events.source.labels) > 1:
        role = "source"
    else:
        role = "subject" if events.kind is Kind.DAMAGE or (each and events.kind is Kind.TRIGGER) else "player"
    party: Party = getattr(events, role) or Party("")
    if len(party.players) + len(party.labels) < 2 or any(item.any_of for item in story.items):
        return events
    if re.search(r"[#\d]", meaning.rest) and "each" not in meaning.said().lower():
        meaning.rest += " each"
    return replace(events, apiece=role)


def _rewrite(meaning: Meaning, change: Callable[[Happened], Happened], lately: str = "") -> None:
    def rewritten(claim: Claim) -> Claim:
        match claim:
            case Happened():
                return change(claim)
            case Returned() if lately:
                return replace(claim, lately=lately)
            case Amounts(measure):
                return replace(claim, measure=measured(measure))
            case Denied(part):
                return Denied(rewritten(part))
            case Every(parts):
                return replace(claim, claims=tuple(map(rewritten, parts)))
        return claim

    def measured(measure: Measure) -> Measure:
        found = rewritten(measure)
        assert isinstance(found, Measure)
        return found

    meaning.claim = rewritten(meaning.claim)
    meaning.measure = meaning.measure and measured(meaning.measure)
