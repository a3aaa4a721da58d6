"""A clause being understood. Each part must be taken by some reader, or the clause isn't understood."""

from collections.abc import Callable
from typing import TypeVar

from rules_core.english.reading.tree import (
    Adjunct,
    Clause,
    Flag,
    Linked,
    Phrase,
    Prep,
    phrases_in,
    word_of,
)
from rules_core.errors import Unsupported

A = TypeVar("A", bound=Adjunct)


class Unclear(Unsupported):
    """This reading of a sentence doesn't make sense. With no message, the sentence is quoted instead."""


# Where "not" is understood. In a clause that is told in its own right, it is with all but a few verbs.
_DENIABLE = {
    "by": ("pay", "target", "block", "sacrifice", "discard", "exile", "lose"),
    "to": ("pay", "lose", "die", "take", "trigger", "be", "cause", "remove", "block", "sacrifice", "destroy", "draw"),
}
_TOLD = ("", "if", "when", "after", "while", "that")
_NEVER_DENIED = ("resolve", "wait", "play commander", "play multiplayer")


def check_negations(clause: Clause, link: str = "") -> None:
    """Refuse a "not" that the readers would pass over."""
    if clause.negated:
        is_life = clause.verb == "be" and any(word_of(each) in ("at", "on") for each in clause.adjuncts)
        told = link in _TOLD and clause.verb not in _NEVER_DENIED and not is_life
        if not told and clause.verb not in _DENIABLE.get(link, ()):
            raise Unclear
    for part in phrases_in((clause.subject, clause.objects, clause.adjuncts)):
        if isinstance(part, Linked):
            for inner in (each for each in part.clauses if each.negated):
                check_negations(inner, part.word)


class Frame:
    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.verb, self.subject, self.passive = clause.verb, clause.subject, clause.passive
        self.objects = list(clause.objects)
        self.adjuncts = list(clause.adjuncts)
        self.then_damage = False  # An attack that is told as far as its damage.

    def object(self) -> Phrase | None:
        return self.objects.pop(0) if self.objects else None

    def needed_object(self) -> Phrase:
        if not self.objects:
            raise Unclear
        return self.objects.pop(0)

    def take(self, kind: type[A], wanted: Callable[[A], bool] = lambda adjunct: True) -> A | None:
        for adjunct in self.adjuncts:
            if isinstance(adjunct, kind) and wanted(adjunct):
                self.adjuncts.remove(adjunct)
                return adjunct
        return None

    def prep(self, words: str, wanted: Callable[[Phrase], bool] = lambda phrase: True) -> Phrase | None:
        """The object of one of the prepositions, which are separated by "|"."""
        found = self.take(Prep, lambda prep: prep.word in words.split("|") and wanted(prep.phrase))
        return found.phrase if found else None

    def flag(self, word: str) -> bool:
        found = Flag(word) in self.adjuncts
        self.adjuncts = [each for each in self.adjuncts if each != Flag(word)]
        return found

    def linked(self, *words: str) -> Linked | None:
        return self.take(Linked, lambda linked: linked.word in words)

    def roles(self) -> tuple[Phrase | None, Phrase | None]:
        """Who does it and what it is done to, in either voice."""
        return (self.prep("by"), self.subject) if self.passive else (self.subject, self.object())

    def finish(self) -> None:
        if self.objects or self.adjuncts:
            raise Unclear
