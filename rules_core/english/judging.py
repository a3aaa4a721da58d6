"""From a question to a judgement: read it, play it under each way of filling in its gaps, and compare."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rules_core.english import doubts, polarity
from rules_core.english.asking import questions
from rules_core.english.reading import sentences
from rules_core.english.reading.sentences import Text
from rules_core.english.reading.tree import Clause, Mention
from rules_core.english.story import powers, scenario
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Story
from rules_core.errors import TooComplex, Unsupported
from rules_core.judgement import Branch, Judgement
from rules_core.model.events import Kind
from rules_core.scenario import controls, explain
from rules_core.scenario.model import Scenario
from rules_core.scenario.questions import contrasts
from rules_core.scenario.questions.claims import Claim, Every, Returned
from rules_core.scenario.questions.verdicts import Whether
from rules_core.scenario.verdicts import judge_scenario

MAX_LENGTH = 1200
MAX_CARDS = 16
MAX_VARIANTS = 12
MAX_ATTEMPTS = 24
_WHAT_IT_IS = "what “it” is among"
MOST_STRAIN = 4  # A reading whose penalty is further than this from the best is never fallen back on.
MOST_RIVALS, NEARLY_AS_GOOD = 3, 2  # How many other readings of a sentence are checked, and within what penalty.


class Reading(NamedTuple):
    """One reading of each sentence, by its index, and the story that they make."""

    choices: tuple[int, ...]
    story: Story
    scenario: Scenario


def judge(text: str, mentions: Sequence[Mention]) -> Judgement:
    """The answer to a question whose card names have been found. It declines unless every word is accounted for."""
    try:
        parsed = _read(text, mentions)
        judgement = polarity.framed(_judge(parsed), parsed.framing)
        parsed.effort.spend(0)  # A check that ran out of effort has checked nothing.
    except Unsupported as gap:
        judgement = Judgement.declined(explain.sentence(str(gap)))
    if judgement.status == "illegal":
        reason = f"As I read it, that can't happen. {judgement.reason}"
        judgement = replace(judgement, status="unsupported", reason=reason)
    return judgement


def _read(text: str, mentions: Sequence[Mention]) -> Text:
    if not text.strip():
        raise Unsupported("describe the situation and ask about it: “I cast a spell on their 2/2. Does it die?”")
    if len(text) > MAX_LENGTH:
        raise TooComplex(f"that is too long to play out: keep to what matters, in under {MAX_LENGTH} characters")
    if len({mention.card.name for mention in mentions}) > MAX_CARDS:
        raise TooComplex(f"that is too many cards to play out: keep to the {MAX_CARDS} or fewer that matter")
    return sentences.read(text, mentions)


def _understand(
    text: Text, choices: Sequence[int], variant: Mapping[str, int]
) -> tuple[Story, int, Unsupported | None]:
    """The story, with how many sentences made sense, and why the next didn't."""
    story = Story(text, variant)
    for at, (sentence, choice) in enumerate(zip(text.sentences, choices, strict=True)):
        story.last_question = (
            at == len(choices) - 1 and sum(c.asked and c.mood != "can" for c in sentence.readings[choice]) == 0
        )
        following = text.sentences[at + 1].readings[choices[at + 1]] if at + 1 < len(choices) else ()
        try:
            questions.take_in(story, sentence.readings[choice], following)
        except Unclear as gap:
            return story, at, gap if gap.args else Unclear(f"I couldn't follow “{sentence.text}”")
    if problem := scenario.loose_end(story):
        return story, len(choices) - 1, Unclear(problem)
    return story, len(choices), None


def _first_sensible(text: Text) -> Reading:
    """The likeliest readings that make sense together."""
    choices = [0] * len(text.sentences)
    complaints: dict[int, Unsupported] = {}
    for _ in range(MAX_ATTEMPTS):
        story, at, gap = _understand(text, choices, {})
        if gap is None:
            if not story.answers:
                raise Unsupported("I can't find a question about the game in that")
            return Reading(tuple(choices), story, scenario.build(story))
        complaints.setdefault(at, gap)
        choices[at] += 1
        penalties = text.sentences[at].penalties
        if choices[at] == len(penalties) or penalties[choices[at]] > penalties[0] + MOST_STRAIN:
            break
    raise complaints[max(complaints)]


class Played(NamedTuple):
    """The question with its gaps filled in as `variant` says, and otherwise in the first way."""

    variant: dict[str, int]
    story: Story
    scenario: Scenario
    judgement: Judgement


def _judge(text: Text) -> Judgement:
    choices, story, first = _first_sensible(text)
    played = _made_playable(text, choices, Played({}, story, first, _play(story, first)))
    played = _what_it_must_mean(text, choices, _best_staging(text, choices, played))
    base, story, _, judgement = played
    if judgement.status in ("unsupported", "depends"):
        return judgement
    for check in (doubts.unsafe_refusal, doubts.unsafe_denial, doubts.untimely):
        if doubt := check(story, judgement):
            return Judgement.declined(doubt, judgement.rules)
    _check_other_readings(text, choices, story, judgement, base)
    if text.says_still and doubts.is_negative(judgement) and not _could_have_been(played):
        reason = "I may have misread the question: as I read it, that wouldn't have been so in any case."
        return Judgement.declined(reason, judgement.rules)
    tried = ("always", "negative") if doubts.is_negative(judgement) else ("always",)
    gaps = {
        what: each.ways
        for what, each in story.unknowns.items()
        if each.when in tried or (what in base and each.when == "unseen")
    }
    if sum(len(ways) - 1 for ways in gaps.values()) > MAX_VARIANTS:
        raise TooComplex("the question leaves too much unsaid: name the cards, or give their sizes")
    results = {}
    for what, ways in gaps.items():
        start = base.get(what, 0)
        results[what] = [(ways[start], judgement)]
        for at in range(start + 1, len(ways)):
            other = _variant(text, choices, base | {what: at})
            if other is None or _is_beside_the_point(what, other.judgement, judgement):
                continue
            if other.judgement.status == "unsupported":
                return other.judgement
            results[what].append((ways[at], other.judgement))
    return _agreed(judgement, results)


def _could_have_been(played: Played) -> bool:
    """ "Does it still…?" is answered no only if, without one of the deeds or cards, the answer would be different."""
    story = played.story
    denied = any(isinstance(each, Clause) and each.negated for each in story.phrases)
    described = denied or story.denies or story.earlier_effects or any(item.states for item in story.items)
    if described or story.turn > 1 or any(actor.known for actor in story.actors):
        return True  # What makes the difference may be how things stand.
    results = (_play(story, each) for each in controls.each_without_one_thing(played.scenario))
    outcomes = (outcome for each in results for outcome in each.outcomes or each.unexplained)
    return any(outcome not in played.judgement.outcomes for outcome in outcomes)


def _is_beside_the_point(what: str, other: Judgement, judgement: Judgement) -> bool:
    """A "no" with no reason that agrees, or that takes a pronoun for something on which nothing in the story bears."""
    return bool(other.unexplained) and (other.unexplained == judgement.outcomes or what.startswith(_WHAT_IT_IS))


def _best_staging(text: Text, choices: Sequence[int], first: Played) -> Played:
    """One card bears on another if it does in any staging. That it doesn't needs every staging to have been played."""
    best = first
    for what, unknown in first.story.unknowns.items():
        for at in range(1, len(unknown.ways) if unknown.when == "any" else 0):
            if contrasts.is_found(best.story.asks, best.judgement):
                break
            staged = _variant(text, choices, {what: at})
            other = _made_playable(text, choices, staged) if staged else first._replace(judgement=contrasts.undecided())
            if other.judgement.status != "computed" or contrasts.is_found(other.story.asks, other.judgement):
                best = other
    return best


def _made_playable(text: Text, choices: Sequence[int], first: Played) -> Played:
    return _with_unseen_cards(text, choices, _first_playable(text, choices, first))


def _first_playable(text: Text, choices: Sequence[int], first: Played) -> Played:
    """What the question says happens, does: so a gap is filled in the first way that lets it."""
    unknowns = first.story.unknowns.items() if first.judgement.status == "illegal" else ()
    gaps = (
        (what, at) for what, each in unknowns if each.when not in ("any", "unseen") for at in range(1, len(each.ways))
    )
    others = (_variant(text, choices, first.variant | {what: at}) for what, at in islice(gaps, MAX_VARIANTS))
    return next((each for each in others if each and each.judgement.status != "illegal"), first)


def _with_unseen_cards(text: Text, choices: Sequence[int], first: Played) -> Played:
    if first.judgement.status != "unsupported" or "question doesn't name" not in first.judgement.reason:
        return first
    seen = {what: 1 for what, unknown in first.story.unknowns.items() if unknown.when == "unseen"}
    return _variant(text, choices, first.variant | seen) or first


def _what_it_must_mean(text: Text, choices: Sequence[int], first: Played) -> Played:
    """If nothing in the story bears on the likeliest "it", it is the one other thing on which something does."""
    unknowns = first.story.unknowns.items() if first.judgement.unexplained else ()
    gaps = ((what, at) for what, each in unknowns if what.startswith(_WHAT_IT_IS) for at in range(1, len(each.ways)))
    others = (_variant(text, choices, first.variant | {what: at}) for what, at in islice(gaps, MAX_VARIANTS))
    bearing = [each for each in others if each and not each.judgement.unexplained]
    if len(bearing) != 1:
        return first
    # That nothing could kill it may be the answer. That nothing could trigger it or bring it back isn't asked.
    claims = [each.claim for each in first.story.asks if isinstance(each, Whether)]
    idle = bool(claims) and all(map(_needs_a_cause, claims))
    return bearing[0] if idle or bearing[0].judgement.outcomes == first.judgement.unexplained else first


def _needs_a_cause(claim: Claim) -> bool:
    kinds = powers.kinds_in(claim)
    returns = isinstance(claim, Every) and any(isinstance(each, Returned) for each in claim.claims)
    return returns or (bool(kinds) and kinds <= {Kind.ADD_COUNTERS, Kind.TRIGGER})


def _check_other_readings(
    text: Text, choices: tuple[int, ...], story: Story, judgement: Judgement, base: Mapping[str, int]
) -> None:
    """Where a sentence reads nearly as well another way, that way must give the same answer."""
    told = (scenario.understood(story), repr(story.script))
    for at, (sentence, choice) in enumerate(zip(text.sentences, choices, strict=True)):
        for rival in range(choice + 1, min(choice + 1 + MOST_RIVALS, len(sentence.readings))):
            if sentence.penalties[rival] > sentence.penalties[choice] + NEARLY_AS_GOOD:
                break
            other, _, gap = _understand(text, (*choices[:at], rival, *choices[at + 1 :]), base)
            if gap is None and other.answers and (scenario.understood(other), repr(other.script)) != told:
                result = _play(other, scenario.build(other))
                if result.status == "computed" and result.outcomes != judgement.outcomes:
                    raise Unsupported(f"“{sentence.text}” can be read in two ways: try shorter sentences")


def _variant(text: Text, choices: Sequence[int], variant: dict[str, int]) -> Played | None:
    story, _, gap = _understand(text, choices, variant)
    if gap:
        return None
    built = scenario.build(story)
    return Played(variant, story, built, _play(story, built))


def _play(story: Story, built: Scenario) -> Judgement:
    understood, assumptions = scenario.understood(story), scenario.assumptions(story)
    return contrasts.judge(built, lambda each: judge_scenario(each, understood, assumptions, story.text.effort))


def _agreed(first: Judgement, results: Mapping[str, list[tuple[str, Judgement]]]) -> Judgement:
    """One judgement, if what the question leaves out makes no difference. A way that can't be played is no way."""
    playable = {what: [pair for pair in ways if pair[1].status != "illegal"] for what, ways in results.items()}
    every = [judgement for ways in playable.values() for _, judgement in ways]
    if not every:
        return first
    for what, ways in playable.items():
        if any(judgement.outcomes != every[0].outcomes for _, judgement in ways):
            if len(ways) < 2 or any(judgement.status != "computed" for _, judgement in ways):
                return replace(Judgement.declined(f"The question doesn't say {what}."), rules=every[0].rules)
            distinct = {repr(each.outcomes): (way, each) for way, each in reversed(ways)}
            branches = [Branch((explain.sentence(way),), j.verdicts, j.steps, j.trace) for way, j in distinct.values()]
            outcomes = [each.outcomes[0] for _, each in distinct.values()]
            reason = f"It depends on {what}, which the question doesn't say."
            return replace(
                every[0],
                status="depends",
                reason=reason,
                verdicts=(),
                outcomes=outcomes[::-1],
                branches=tuple(branches[::-1]),
            )
    return every[0]
