"""An action whose details are being read."""

from dataclasses import dataclass, field

from rules_core.english.story.state import Actor, Item
from rules_core.model.node import Cost, Effect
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
    effect: Effect | None = None  # What goes on the stack, if that is known: just the mode, once one is picked out.
    costs: list[Cost] = field(default_factory=list)  # An ability's, or those that a spell has besides its mana cost.

    def decide(self, kind: str, *answers: Answer) -> None:
        queues = self.entry.decisions if self.entry else self.actor.seat.decisions
        queues.setdefault(kind, []).extend(answers)

    def use(self, cost: str) -> None:
        """Add to the alternative and optional costs that the spell is cast with."""
        assert self.entry is not None
        self.entry.using = "+".join(dict.fromkeys((*self.uses, cost)))

    @property
    def uses(self) -> list[str]:
        return self.entry.using.split("+") if self.entry and self.entry.using else []

    @property
    def casts(self) -> bool:
        return self.entry is not None and self.entry.do == "cast"
