"""An action whose details are being read."""

from dataclasses import dataclass

from rules_core.english.story.state import Actor, Item
from rules_core.scenario.model import Answer, Entry


@dataclass
class Deed:
    """With no `entry`, it is a trigger of `source`."""

    actor: Actor
    source: Item
    entry: Entry | None
    targets_itself: bool  # Targets are chosen as the action is taken, not later by a trigger.
    aims_trigger: bool = False
    trigger_source: Item | None = None

    def decide(self, kind: str, *answers: Answer) -> None:
        queues = self.entry.decisions if self.entry else self.actor.seat.decisions
        queues.setdefault(kind, []).extend(answers)
