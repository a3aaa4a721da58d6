"""The registry of questions that are other questions in disguise, by their verb."""

from rules_core.english.reading.tree import Clause
from rules_core.english.story.verbs import Readers

RESTATEMENTS: Readers[Clause | None] = Readers()  # (story, clause): the plainer question, if there is one.
