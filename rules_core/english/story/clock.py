"""Whose turn it is, and how far through it the story has got."""

from rules_core.english.reading.tree import Clause, Flag
from rules_core.english.story.frames import Unclear
from rules_core.english.story.state import Actor, Story
from rules_core.model.terms import COMBAT_STEPS, MAIN_PHASES, STEPS, Step

_BEGINNING = STEPS[: STEPS.index(Step.MAIN1)]


def first_player(story: Story) -> Actor:
    """Whoever had to be active, or else the first to act."""
    acted = (actor for entry in story.actions for actor in story.actors if actor.name == entry.player)
    return story.first or next(acted, story.speaker)


def in_turn_order(story: Story) -> list[Actor]:
    at = story.actors.index(first_player(story))
    return story.actors[at:] + story.actors[:at]


def active(story: Story) -> Actor:
    return in_turn_order(story)[(story.turn - 1 - story.extra_turns) % len(story.actors)]


def next_turn(story: Story, whose: Actor | None = None, *, extra: bool = False) -> None:
    if not extra and not story.extra_turns and story.mentions(r"extra turn|skips? \w+ next turn"):
        raise Unclear("I can't tell whose turn comes next")
    story.first = first_player(story)
    story.turn += 1
    story.extra_turns += extra
    while whose is not None and active(story) is not whose:
        story.turn += 1
    story.step, story.top, story.response = Step.MAIN1, None, None
    for item in story.items:
        item.role = ""


def reach(story: Story, step: Step | None, whose: Actor | None, *, later: bool = False) -> None:
    """Move on to a step, or with none to a turn, of that player's or of anyone's."""
    if step is None and story.actions:
        story.first = first_player(story)
    if not story.actions and story.turn == 1 and story.first is whose is not None:
        story.first = None
    elif not story.actions and story.turn == 1 and story.first and whose is None and step in _BEGINNING:
        whose, story.first = story.first, None
    if story.first is None and story.turn == 1 and not (story.actions and (later or step in _BEGINNING)):
        story.first = whose
        if not story.actions and step is not None:
            story.first = whose or (None if step in COMBAT_STEPS else story.speaker)  # Whoever turns out to attack.
            story.start = story.step = step if step in _BEGINNING else Step.MAIN1
    if step is Step.BEGIN_COMBAT and story.step in COMBAT_STEPS and whose in (None, active(story)) and not later:
        return
    if step is Step.MAIN1 and story.step is Step.MAIN2 and not later:
        step = Step.MAIN2
    passed = later if step is None else STEPS.index(step) < STEPS.index(story.step)
    if passed or whose not in (None, active(story)):
        next_turn(story, whose)
    if step is not None:
        story.step = step
    story.stop = (story.turn, story.step)


def own_turn(story: Story, actor: Actor) -> None:
    """The action needs the player's own turn. Unless the question says when, that is when it happens."""
    if story.first is None:
        story.first = actor if story.response is None else first_player(story)
    elif active(story) is not actor and not story.timed and story.response is None:
        if story.questioning and story.mentions("additional combat"):
            raise Unclear("I can't tell which combat that is")
        if story.turn == 1 and _tells_of_this_turn(story) and story.mentions("this turn"):
            raise Unclear("say whose turn it is")
        if story.questioning and _is_asked_in_combat(story):
            story.timed = True
            return
        next_turn(story, actor)
        story.assume(f"play has moved on to {actor.possessive} turn")


def _tells_of_this_turn(story: Story) -> bool:
    told = (each for each in story.phrases if isinstance(each, Clause) and not each.asked)
    return any(Flag("this turn") in each.adjuncts for each in told)


def _is_asked_in_combat(story: Story) -> bool:
    """Whoever is being attacked, and asks about blocking, asks about this turn."""
    blocks = (each for each in story.phrases if isinstance(each, Clause) and each.asked and each.verb == "block")
    return any(item.role == "attacker" for item in story.items) and any(blocks)


def main_phase(story: Story, actor: Actor) -> None:
    own_turn(story, actor)
    if story.step in MAIN_PHASES or story.timed or story.response is not None:
        return
    if story.step in (Step.END, Step.CLEANUP):
        next_turn(story, actor)
    else:
        story.step = Step.MAIN2 if story.step in COMBAT_STEPS else Step.MAIN1


def combat_step(story: Story, attacker: Actor, step: Step) -> None:
    since = [each for each in STEPS[STEPS.index(step) :] if each in COMBAT_STEPS]
    done_since = (each for each in story.actions if each.turn == story.turn and each.step in since)
    if story.questioning and not story.timed and any(each.do in ("cast", "activate") for each in done_since):
        raise Unclear("that is after the declaration: say so if you mean a later combat")
    own_turn(story, attacker)
    if STEPS.index(story.step) > STEPS.index(step):
        being_blocked = story.step is Step.DECLARE_BLOCKERS and not story.questioning
        if story.timed or being_blocked or story.mentions("additional combat"):
            raise Unclear("I can't tell which combat that is")
        next_turn(story, attacker)
        story.assume("that is a later turn")
    story.step = step
