"""How far to play before answering. An event can't be denied until the time at which the cards say it happens."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_core.english.story import clock, powers, workings
from rules_core.english.story.state import Item, Story
from rules_core.english.story.verbs import Meaning
from rules_core.model.abilities import Triggered, UnreadEffect
from rules_core.model.continuous import Establish
from rules_core.model.events import Kind
from rules_core.model.filters import Among
from rules_core.model.node import Selector, walk
from rules_core.model.selectors import THIS, YOU
from rules_core.model.terms import Step

_LATER_THIS_TURN = (Step.END_COMBAT, Step.END, Step.CLEANUP)
_NEXT_TURN = (Step.UPKEEP, Step.DRAW, Step.MAIN1, Step.BEGIN_COMBAT)
_HOW_FAR = "how far to look ahead"


class Timed(NamedTuple):
    """A triggered ability that waits for a step."""

    item: Item
    ability: Triggered
    step: str
    delayed: bool
    own_turn: bool  # Only the step of its controller's turn.


def _timed(story: Story) -> Iterator[Timed]:
    for item in story.items:
        for own in workings.abilities(item):
            every = list(walk(own))
            delayed = [each.effect for each in every if isinstance(each, Establish)]
            for part in (each for each in every if isinstance(each, Triggered)):
                for event in (each for each in part.events if each.kind is Kind.BEGIN_STEP):
                    yield Timed(item, part, event.label or "", part in delayed, event.player == Among(YOU))


def _has_a_prompt_trigger(item: Item) -> bool:
    triggers = (each for each in workings.abilities(item) if isinstance(each, Triggered) and not each.keyword)
    return any(event.kind is not Kind.BEGIN_STEP for each in triggers for event in each.events)


def _bears_on(story: Story, timed: Timed, meaning: Meaning) -> bool:
    wanted = powers.kinds_in(meaning.claim)
    own = timed.item.label in meaning.subject.labels
    if Kind.TRIGGER in wanted:
        return own and not (timed.ability.keyword and story.actions and _has_a_prompt_trigger(timed.item))
    every = list(walk(timed.ability.effect))
    if any(isinstance(part, UnreadEffect) for part in every):
        return True
    selectors = {part for part in every if isinstance(part, Selector)} - {YOU}
    concerned = any(timed.item.label in party.labels for party in (meaning.subject, *meaning.others))
    if selectors == {THIS} and not timed.delayed and meaning.subject.labels and not concerned:
        return False
    return not wanted.isdisjoint(powers.with_results(powers.events_of([timed.ability])))


def _happens_sooner(story: Story, meaning: Meaning) -> bool:
    """Damage that something just done sets off isn't waited for."""
    untimed = (each for item in story.items for each in workings.abilities(item) if isinstance(each, Triggered))
    prompt = [each for each in untimed if all(event.kind is not Kind.BEGIN_STEP for event in each.events)]
    return meaning.verb == "deal" and bool(story.actions) and Kind.DAMAGE in powers.events_of(prompt)


def _is_only_promised(story: Story, meaning: Meaning, timed: list[Timed]) -> bool:
    """Whether nothing could bring it about but a delayed trigger."""
    sooner = powers.with_results(powers.events_of(each for item in story.items for each in workings.abilities(item)))
    return all(each.delayed for each in timed) and sooner.isdisjoint(powers.kinds_in(meaning.claim))


def _turns_to_wait(story: Story, meaning: Meaning, timed: list[Timed]) -> int:
    """ "Your end step" is in the next turn if this one is another player's."""
    whose = {*meaning.subject.players} or {each.item.holder.name for each in timed}
    return int(all(each.own_turn for each in timed) and clock.active(story).name not in whose)


def look_ahead(story: Story, meaning: Meaning, *, same_turn: bool = False) -> None:
    if story.stop is not None and not (meaning.lasting and story.stop[1] in (Step.END, Step.CLEANUP)):
        return
    if meaning.lasting:
        story.stop = (story.turn + 1, Step.UPKEEP)
        story.assume("play goes on to the next turn")
        return
    if not meaning.cue or _happens_sooner(story, meaning):
        return
    timed = [each for each in _timed(story) if _bears_on(story, each, meaning)]
    if any(each.step in _LATER_THIS_TURN for each in timed):
        recurs = meaning.measure is not None and story.actions and not all(each.delayed for each in timed)
        end = (story.turn + _turns_to_wait(story, meaning, timed), Step.CLEANUP)
        if meaning.verb in ("die", "survive") or recurs:
            ways = {"you mean by the end of the turn": end, "you mean straight away": None}
            story.stop = story.unknown(_HOW_FAR, ways)
        else:
            story.stop = end
            story.assume(f"play goes on to the end of the {'next ' * (end[0] > story.turn)}turn")
    elif any(each.step in _NEXT_TURN for each in timed) and not story.settled and not (same_turn and story.actions):
        ahead = (story.turn + len(story.actors), Step.BEGIN_COMBAT)
        ways = {"you mean straight away": None, "you mean by the next turn": ahead}
        only_then = meaning.measure is not None and (not story.actions or _is_only_promised(story, meaning, timed))
        story.stop = ahead if only_then else story.unknown(_HOW_FAR, ways)
