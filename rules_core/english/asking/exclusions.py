"""What an asked clause denies along the way, with "instead of" or "without"."""

from dataclasses import replace

from rules_core.english.reading.tree import Clause, Linked, Prep, Pronoun, Quantity, as_thing, is_place
from rules_core.english.story import telling
from rules_core.english.story.frames import Frame, Unclear
from rules_core.english.story.state import Story
from rules_core.english.story.verbs import Meaning
from rules_core.model.events import Kind
from rules_core.scenario.questions.claims import Claim, Denied, Every, Happened

_ANYTHING = (Pronoun("everything"),)


def take(story: Story, frame: Frame) -> Clause | None:
    """The clause that is said not to hold."""
    clause = frame.clause
    if (linked := frame.linked("instead of")) is not None:
        other = linked.clauses[0]
        if len(linked.clauses) > 1 or other.subject or other.verb == "resolve":
            raise Unclear
        amounts = tuple(replace(each, count=None) for each in clause.objects if isinstance(each, Quantity))
        objects = amounts if amounts and other.objects == (Pronoun("it"),) else other.objects
        return replace(other, subject=clause.subject, objects=objects, asked=True)
    if clause.verb in ("go", "put") and not clause.objects and (place := frame.prep("instead of", is_place)):
        return Clause("go", subject=clause.subject, adjuncts=(Prep("to", place),), asked=True)
    if clause.verb == "get" and (token := frame.prep("instead of", lambda each: bool(as_thing(each).kinds))):
        return Clause("get", subject=clause.subject, objects=(token,), asked=True)
    if clause.verb == "keep" and frame.take(Linked, _is_without_sacrificing):
        return Clause("sacrifice", subject=clause.subject, objects=_ANYTHING, asked=True)
    return None


def _is_without_sacrificing(linked: Linked) -> bool:
    other = linked.clauses[0]
    return (linked.word, other.verb, other.negated, other.objects) == ("by", "sacrifice", True, _ANYTHING)


def joined(story: Story, meaning: Meaning, denied: Clause | None) -> Meaning:
    if denied is None:
        return meaning
    if not story.actions or "#" in meaning.rest or meaning.more:
        raise Unclear
    if denied.objects == _ANYTHING:
        claim: Claim = Happened(Kind.SACRIFICE, player=meaning.subject)
    else:
        frame = Frame(denied)
        claim = telling.mean(story, frame).claim
        frame.finish()
    return replace(meaning, claim=Every((meaning.claim, Denied(claim))), measure=None)
