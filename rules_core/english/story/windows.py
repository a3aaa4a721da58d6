"""The last chance to act before something happens: "sacrifice it before it dies"."""

import re

from rules_core.english.reading.tree import Clause, Linked, Prep, is_place
from rules_core.english.story import clock, parties, referents, when, workings
from rules_core.english.story.frames import Unclear
from rules_core.english.story.roles import Role
from rules_core.english.story.state import Item, Response, Story
from rules_core.model.abilities import Triggered
from rules_core.model.events import Kind
from rules_core.model.terms import STEPS, Step, Zone
from rules_core.scenario.questions.claims import Happened
from rules_core.scenario.questions.verdicts import Told

# What the text of a card that brings each event about would have.
_HARM = r"destroy|damage|sacrifice|gets? -|-1/-1|fight"
_CUES = {
    "die": _HARM, "kill": _HARM, "destroy": "destroy|damage", "sacrifice": "sacrifice|evoke", "exile": "exile",
    "leave": _HARM + "|exile|return", "bounce": "return", "return": "return", "discard": "discard",
    "lose": "lose|damage", "take": "damage", "deal": "damage", "ping": "damage", "tap": r"\btap\b", "draw": "draw",
    "steal": "gain control|you control enchanted", "gain": "gain", "counter": "counter target",
}  # fmt: skip
_IN_COMBAT = ("die", "kill", "destroy", "take", "deal", "ping", "lose")


def before(story: Story, linked: Linked) -> None:
    """Move the story to the last moment at which a player has priority ahead of the event."""
    event = linked.clauses[0]
    if len(linked.clauses) > 1 or event.negated or any(isinstance(each, Told) for each in story.asks):
        raise Unclear
    if event.verb in ("attack", "block") and not event.adjuncts:
        _before_declaring(story, event)
        return
    only_where = all(isinstance(each, Prep) and is_place(each.phrase) for each in event.adjuncts)
    if event.verb not in _CUES or event.mood not in ("", "must") or not only_where:
        raise Unclear
    cue, last = _CUES[event.verb], story.latest
    sources = [item for item in story.items if _trigger_lines(item, cue)]
    waiting = story.top is not None and not story.settled
    if waiting and last is not None and last not in sources and _does_it(story, last, cue):
        story.response = story.top
    elif any(item.role for item in story.items) and event.verb in _IN_COMBAT and not sources:
        story.step = max(story.step, Step.DECLARE_BLOCKERS, key=STEPS.index)
    elif len(sources) == 1 and not story.settled:
        _before_trigger(story, sources[0], cue)
    elif event.verb == "die" and last is not None and _is_doomed(story, last, event):
        story.response = None
    else:
        raise Unclear("I can't tell what would bring that about")


def _trigger_lines(item: Item, cue: str) -> list[str]:
    lines = re.findall(r"(?m)^(?:[\w ]+ — )?((?:when|at the beginning|evoke).*)", item.text)
    return [line for line in lines if re.search(cue, line.partition(",")[2] or line)]


def _does_it(story: Story, last: Item, cue: str) -> bool:
    """Whether the spell or ability on the stack is the cause. A creature spell isn't the cause of its own death."""
    in_use = last.is_spell or (story.activation is not None and story.activation[0] is last)
    return last.says(cue) and (in_use or last.holder is not story.speaker)


def _is_doomed(story: Story, last: Item, event: Clause) -> bool:
    """Whether what dies has only just arrived, and so dies before anyone has priority. That has to be borne out."""
    if last.is_spell or story.activation is not None or event.subject is None:
        return False
    if referents.one(story, event.subject, Role(prominence=0)) is not last:
        return False
    died = Happened(Kind.MOVE, parties.party(story, [last]), origin=Zone.BATTLEFIELD, destination=Zone.GRAVEYARD)
    story.write("ask", story.speaker, ask=Told(died, f"{last.name} dies"))
    return True


def _before_trigger(story: Story, source: Item, cue: str) -> None:
    if all(line.startswith("at the beginning") for line in _trigger_lines(source, cue)) and story.actions:
        return  # Its step is still to come.
    rivals = any(workings.all_nodes(item, Triggered) for item in story.items if item is not source)
    if story.trying is not None and rivals and story.latest is source:
        raise Unclear("say which triggers have resolved by then")
    when.await_trigger(story, source)
    story.response = Response(source.label, ability=True)


def _before_declaring(story: Story, event: Clause) -> None:
    if event.verb == "block":
        if not any(item.role == "attacker" for item in story.items) or any(i.role == "blocker" for i in story.items):
            raise Unclear
        story.timed = True
        return
    if any(item.role for item in story.items):
        raise Unclear
    if event.subject is None:
        attacker = story.speaker
    elif referents.is_person(event.subject, story):
        attacker = referents.player(story, event.subject)
    else:
        attacker = referents.one(story, event.subject, Role(story.opponent(story.speaker), prominence=2)).holder
    clock.reach(story, Step.BEGIN_COMBAT, attacker)
    story.timed = True
