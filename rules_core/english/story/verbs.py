"""The registries that verbs join. A verb can be in several."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rules_core.model.node import Effect
from rules_core.scenario.questions.claims import Claim, Measure
from rules_core.scenario.questions.parties import Party

Result = TypeVar("Result")
Reader = TypeVar("Reader", bound=Callable[..., Any])
_IRREGULAR = {
    "be": "is",
    "have": "has",
    "do": "does",
    "go": "goes",
    "scry": "scries",
    "copy": "copies",
    "apply": "applies",
}


class More(NamedTuple):
    """The clause asks for more than there would otherwise be: `by` that many, if it says, or twice as much."""

    relation: str = "raise"
    by: int | None = None


@dataclass
class Meaning:
    """What a clause claims, and the words to say it back with. In `rest`, "#" stands for the number asked for."""

    claim: Claim
    subject: Party
    verb: str
    rest: str = ""
    cue: str = ""  # A pattern that the text of a card that brings this about would have. Empty for a state.
    others: tuple[Party, ...] = ()
    measure: Measure | None = None
    effect: Effect | None = None  # How to make it happen when nothing in the question does.
    chooser: str = ""  # The player who would choose to.
    sought: bool = False  # That player chooses so as to make the most of it.
    more: More | None = None
    lasting: bool = False  # It is to be looked at once this turn's effects have ended.
    fleeting: bool = False  # It is to be looked at before combat damage.

    def said(self, holds: bool = True, modal: str = "") -> str:
        verb, plural = self.verb, self.subject.plural
        if modal:
            words = f"{modal} {verb}" if holds else f"{modal}'t {verb}"
        elif verb == "be":
            words = ("are" if plural else "is") + ("" if holds else "n't")
        elif not holds:
            words = f"{'do' if plural else 'does'}n't {verb}"
        else:
            words = verb if plural else _IRREGULAR.get(verb, verb + ("es" if verb.endswith(("s", "h")) else "s"))
        return " ".join(filter(None, [self.subject.name, words, self.rest]))


class Readers(dict[str, Callable[..., Result]], Generic[Result]):
    def of(self, *verbs: str) -> Callable[[Reader], Reader]:
        def register(reader: Reader) -> Reader:
            self.update(dict.fromkeys(verbs, reader))
            return reader

        return register


STATES: Readers[None] = Readers()  # (story, frame): describe the starting position.
ACTIONS: Readers[str] = Readers()  # (story, frame): write what a player does; returns it in words, "cast Shock".
MEANINGS: Readers[Meaning] = Readers()  # (story, frame): what the clause claims of a playing.
